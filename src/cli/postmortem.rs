//! `hearthmind postmortem`: what led to a death or a lost game, and what would have prevented it.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use serde_json::json;

use super::{SetArgs, WorldArgs, print_json};
use crate::base::text::printable;
use crate::experiments::{self, Mishap};
use crate::files;

/// Tell what led to a death or a lost game, and look for an order that would have prevented it
#[derive(clap::Args)]
pub struct Postmortem {
    /// A saved game
    save: PathBuf,
    /// Who died or left [default: the loss of the game, or else the latest death]
    #[arg(long, value_name = "NAME")]
    npc: Option<String>,
    /// Try the best remedy again, on this many more sets of dice
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1000))]
    recheck: Option<u32>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Postmortem {
    pub fn execute(self, out: &mut impl Write) -> anyhow::Result<()> {
        let sim = WorldArgs { world: self.save.clone(), seed: None, changes: SetArgs::default() }.open()?;
        ensure!(
            files::is_save(&self.save),
            "{} is a world, and has no past; make a save with `hearthmind run --save`",
            self.save.display()
        );
        let mishap = match &self.npc {
            Some(name) => Mishap::Gone(sim.scene().npc_named(name).map_err(anyhow::Error::msg)?),
            None => *Mishap::all(sim.world())
                .first()
                .context("no colonist has died or left in this game, and it is not lost")?,
        };
        let (found, recheck) = super::progress::shown("Post-mortem".to_owned(), |progress| {
            let found = experiments::Postmortem::of(&sim, mishap, progress, |_| {})?;
            let again =
                |(best, reruns)| experiments::Postmortem::recheck(&sim, mishap, best, reruns, progress);
            let recheck = found.remedies.first().zip(self.recheck).map(again).transpose()?;
            Ok::<_, String>((found, recheck))
        })?
        .map_err(anyhow::Error::msg)?;
        if self.json {
            let mut all = json!(found);
            all["recheck"] = json!(recheck.map(
                |[with, untouched]| json!({ "lived": with.lived, "of": with.of, "untouched": untouched })
            ));
            return print_json(out, &all);
        }
        if !found.gist.is_empty() {
            writeln!(out, "{}\n", printable(&found.gist))?;
        }
        writeln!(out, "What happened")?;
        for link in &found.chain {
            writeln!(
                out,
                "  Day {:<3} {}  {}",
                link.tick.day(),
                link.tick.time_of_day(),
                printable(&link.text)
            )?;
        }
        writeln!(out, "\nWhat would have {}", if found.only_delays { "put it off" } else { "helped" })?;
        if found.remedies.is_empty() {
            writeln!(out, "  {}", printable(&found.verdict))?;
        }
        for remedy in &found.remedies {
            writeln!(out, "  {}", printable(&remedy.text))?;
            // A plan is an order for each of its pieces, and one of each kind is enough to read.
            let mut shown = Vec::from_iter(&remedy.orders);
            let mut kinds = BTreeSet::new();
            shown.retain(|order| kinds.insert(order.split("\nat = ").next()));
            for order in &shown {
                writeln!(
                    out,
                    "    {{ tick = {}, {} }}",
                    remedy.tick.0,
                    printable(&order.replace('\n', ", "))
                )?;
            }
            if remedy.orders.len() > shown.len() {
                writeln!(
                    out,
                    "    and {} more like these, which --json lists",
                    remedy.orders.len() - shown.len()
                )?;
            }
        }
        if !found.outlook.is_empty() {
            writeln!(out, "  {}", printable(&found.outlook))?;
        }
        if let Some([with, untouched]) = recheck {
            writeln!(
                out,
                "\nOn {} more sets of dice, the best works in {}; untouched, {}.",
                with.of, with.lived, untouched.lived
            )?;
        }
        Ok(())
    }
}
