use std::io::Write;

use anyhow::{Context, anyhow};

use super::{WorldArgs, print_json};
use crate::base::Tick;
use crate::sim::{Candidate, Explanation};
use crate::systems::Watching;

/// Show an NPC's latest decision, with every number behind it
#[derive(clap::Args)]
pub struct Explain {
    #[command(flatten)]
    world: WorldArgs,
    /// Whose decision to show
    #[arg(long, value_name = "NAME")]
    npc: String,
    /// Show only this goal, and why it was or was not chosen
    #[arg(long)]
    goal: Option<String>,
    /// How many ticks to run first
    #[arg(long, value_name = "N", default_value_t = 1)]
    ticks: u32,
    /// Print the decision as JSON
    #[arg(long)]
    json: bool,
}

impl Explain {
    pub fn execute(self, out: &mut impl Write) -> anyhow::Result<()> {
        let mut sim = self.world.open()?;
        let npc = sim.scene().npc_named(&self.npc).map_err(|unknown| anyhow!(unknown))?;
        let goal = self
            .goal
            .as_deref()
            .map(|name| sim.world().rules.names.goals.lookup(name))
            .transpose()
            .map_err(|unknown| anyhow!(unknown))?;
        sim.watch(Watching::One(npc));
        for _ in 0..self.ticks {
            sim.step();
            sim.take_events();
        }
        let mut explanation = sim
            .explain(npc, u32::MAX)
            .with_context(|| format!("{} has not decided anything by tick {}", self.npc, sim.now().0))?;
        if let Some(goal) = goal {
            explanation.narrow_to(&sim.world().rules.goals[goal]);
        }
        if self.json { print_json(out, &explanation) } else { write_out(out, &explanation, goal.is_some()) }
    }
}

fn write_out(out: &mut impl Write, explanation: &Explanation, in_full: bool) -> anyhow::Result<()> {
    writeln!(out, "{}", explanation.summary)?;
    write!(out, "Decided on {} (tick {}).", Tick(explanation.tick), explanation.tick)?;
    if !explanation.plan.is_empty() {
        write!(out, " Plan: {}", explanation.plan.join(" → "))?;
    }
    writeln!(out, "\n")?;
    let (shown, others): (Vec<&Candidate>, Vec<&Candidate>) = explanation
        .candidates
        .iter()
        .partition(|candidate| candidate.score.is_some() && (in_full || candidate.chance > 0.0));
    shown.into_iter().try_for_each(|candidate| write_working(out, candidate))?;
    if !others.is_empty() {
        writeln!(out, "Not in the draw:")?;
    }
    let mut listed = Vec::new();
    for candidate in others.into_iter().filter(|candidate| in_full || !candidate.is_runner_up) {
        // One line for each goal and reason is enough until the goal is asked about.
        if in_full || !listed.contains(&(&candidate.goal, &candidate.reason)) {
            listed.push((&candidate.goal, &candidate.reason));
            let score = candidate.score.map_or(String::new(), |score| format!("{score:.3}"));
            writeln!(
                out,
                "  {:<44} {score:>5}  {}",
                candidate.title(),
                candidate.reason.as_deref().unwrap_or_default()
            )?;
        }
    }
    Ok(())
}

fn write_working(out: &mut impl Write, candidate: &Candidate) -> anyhow::Result<()> {
    let mark = if candidate.chosen { '>' } else { ' ' };
    writeln!(
        out,
        "{mark} {:<44} {:.3}  {}",
        candidate.title(),
        candidate.score.unwrap_or(0.0),
        candidate.standing()
    )?;
    candidate.working().iter().try_for_each(|line| writeln!(out, "      {line}"))?;
    Ok(writeln!(out)?)
}
