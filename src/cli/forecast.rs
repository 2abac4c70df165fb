//! `hearthmind forecast`: running many futures and summing them up.

use std::io::Write;

use serde_json::json;

use super::{StewardArgs, WorldArgs, print_json};
use crate::base::english::counted;
use crate::base::text::printable;
use crate::experiments::{self, Course, ForecastPlan, Outlook};
use crate::files;
use crate::rules::Rules;

/// Run many futures of a world or a save on fresh dice, and say what is likely
#[derive(clap::Args)]
pub struct Forecast {
    #[command(flatten)]
    world: WorldArgs,
    #[command(flatten)]
    steward: StewardArgs,
    /// How far to look
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..=1000))]
    days: u32,
    /// How many futures to run
    #[arg(long, value_name = "K", default_value_t = 32, value_parser = clap::value_parser!(u32).range(1..=1000))]
    futures: u32,
    /// Run each future with this order too, such as '{ do = "stock", item = "firewood", count = 200 }'; it can be given again
    #[arg(long, value_name = "TOML")]
    order: Vec<String>,
    /// Print every future and the summary as JSON
    #[arg(long)]
    json: bool,
}

impl Forecast {
    pub fn execute(self, out: &mut impl Write) -> anyhow::Result<()> {
        let mut sim = self.world.open()?;
        self.steward.appoint(&mut sim)?;
        let (rules, mut orders) = (&sim.world().rules, Vec::new());
        for text in &self.order {
            anyhow::ensure!(
                text.contains('='),
                "an order is a table of TOML, such as '{{ do = \"steward\" }}'"
            );
            let command = files::parse_command(text, sim.world())?;
            anyhow::ensure!(
                command.team.is_none() && command.order.is_for_players(),
                "a forecast weighs only orders that a player can give, and to their own team"
            );
            sim.scene()
                .check(&command)
                .map_err(|reason| anyhow::anyhow!("the order is refused: {reason}"))?;
            orders.push(command.order);
        }
        let weighed = match orders.len() {
            0 | 1 => orders.pop().map(|order| Course::of(order, rules)),
            _ => Some(Course { text: "these orders".to_owned(), orders }),
        };
        let plan = ForecastPlan { days: self.days, futures: self.futures, weighed };
        let label = counted(self.futures as usize, "future");
        let found =
            super::progress::shown(label, |progress| experiments::Forecast::of(&sim, &plan, progress, None))?;
        let found = found.map_err(anyhow::Error::msg)?;
        if self.json {
            let mut all = json!(found.as_it_stands);
            all["played_by"] = json!(if found.has_steward { "steward" } else { "no one" });
            all["with_orders"] = json!(found.with_course);
            return print_json(out, &all);
        }
        writeln!(
            out,
            "{}, from {} to {}\n\nAs things stand",
            sim.world().state.name,
            found.from,
            found.until
        )?;
        writeln!(out, "  {}", found.who_plays())?;
        write_outlook(out, &found.as_it_stands, rules)?;
        if let (Some(course), Some(outlook), Some(verdict)) =
            (&plan.weighed, &found.with_course, found.verdict())
        {
            writeln!(out, "\nWith {}", printable(&course.text))?;
            write_outlook(out, outlook, rules)?;
            writeln!(out, "\n{verdict}")?;
        }
        Ok(())
    }
}

fn write_outlook(out: &mut impl Write, outlook: &Outlook, rules: &Rules) -> anyhow::Result<()> {
    outlook.sentences(rules).iter().try_for_each(|sentence| writeln!(out, "  {sentence}"))?;
    for fan in &outlook.summary.charts {
        writeln!(out, "  {:<16} {:>6} → {}", fan.title, fan.beginning(), fan.ending())?;
    }
    Ok(())
}
