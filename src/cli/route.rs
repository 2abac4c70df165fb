//! `hearthmind route`: showing the route that a colonist would walk.

use std::io::Write;

use anyhow::ensure;
use serde_json::json;

use super::{WorldArgs, print_json};
use crate::base::Pos;
use crate::base::english::counted;
use crate::nav::PLAIN_STEP;
use crate::world::Reach;

/// Show the route that a colonist would walk
#[derive(clap::Args)]
pub struct Route {
    #[command(flatten)]
    world: WorldArgs,
    /// Where it starts
    #[arg(value_name = "X,Y", allow_hyphen_values = true)]
    from: Pos,
    /// Where it ends
    #[arg(value_name = "X,Y", allow_hyphen_values = true)]
    to: Pos,
    /// Print the route as JSON
    #[arg(long)]
    json: bool,
}

impl Route {
    pub fn execute(self, out: &mut impl Write) -> anyhow::Result<()> {
        let sim = self.world.open()?;
        let (nav, size) = (&sim.scene().nav, sim.world().size());
        for end in [self.from, self.to] {
            ensure!(size.contains(end), "{end} is off the map, which is {} by {}", size.width, size.height);
        }
        let route = nav.route(self.from, Reach::Onto(self.to));
        let cost =
            route.as_ref().map(|route| (route.effort as f64 / f64::from(PLAIN_STEP) * 1e3).round() / 1e3);
        let path = route.map(|route| route.path(self.from)).unwrap_or_default();
        if self.json {
            return print_json(out, &json!({ "cost": cost, "path": path }));
        }
        let places: Vec<String> = path.iter().map(Pos::to_string).collect();
        Ok(match (cost, [self.from, self.to].into_iter().find(|&end| !nav.is_open(end))) {
            (Some(cost), _) => {
                writeln!(out, "{}, {cost:.2} ticks\n{}", counted(path.len() - 1, "step"), places.join(" "))
            }
            (None, Some(blocked)) => writeln!(out, "There is no way: no one can stand at {blocked}."),
            (None, None) => writeln!(out, "There is no way from {} to {}.", self.from, self.to),
        }?)
    }
}
