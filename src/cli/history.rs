//! `hearthmind history`: telling a game's stories, or one person's life.

use std::io::Write;

use serde_json::json;

use super::{WorldArgs, print_json};
use crate::base::text::printable;
use crate::files;
use crate::inspect::lives::{self, Link, Section};

/// Tell the stories of a game, or one person's life
#[derive(clap::Args)]
pub struct History {
    #[command(flatten)]
    world: WorldArgs,
    /// Tell this person's life and opinions, with the trail of each rumour
    #[arg(long, value_name = "NAME")]
    npc: Option<String>,
    /// Print the whole history as a web page, to share
    #[arg(long, conflicts_with_all = ["npc", "json"])]
    html: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl History {
    pub fn execute(self, out: &mut impl Write) -> anyhow::Result<()> {
        let sim = self.world.open()?;
        let (scene, world) = (sim.scene(), sim.world());
        if self.html {
            return Ok(out.write_all(files::history_page(scene).as_bytes())?);
        }
        let sections = match &self.npc {
            Some(name) => {
                let id = scene.npc_named(name).map_err(anyhow::Error::msg)?;
                [lives::life_story(scene, id), lives::opinions(world, id)].concat()
            }
            None => lives::stories(world),
        };
        if self.json {
            return print_json(out, &json!({ "sections": sections }));
        } else if sections.is_empty() {
            return Ok(writeln!(out, "There is nothing to tell yet.")?);
        }
        for Section { heading, passages } in sections {
            writeln!(out, "{}", printable(&heading))?;
            for passage in passages {
                let lead = match (passage.amount, passage.tick) {
                    (Some(amount), _) => format!("{:+}", amount.round() as i32),
                    (None, tick) => tick.map_or(String::new(), |tick| format!("Day {}", tick.day())),
                };
                writeln!(out, "  {lead:<8}{}", printable(&passage.text))?;
                if let Some(Link::Rumour(deed, believer)) = passage.link {
                    let trail =
                        lives::trail(world, deed, believer).into_iter().take(1).flat_map(|it| it.passages);
                    trail
                        .into_iter()
                        .try_for_each(|step| writeln!(out, "{:12}{}", "", printable(&step.text)))?;
                }
            }
            writeln!(out)?;
        }
        Ok(())
    }
}
