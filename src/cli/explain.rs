//! `hearthmind explain`: printing the numbers behind an NPC's decision.

use std::io::Write;

use anyhow::anyhow;

use super::{WorldArgs, print_json};
use crate::base::Tick;
use crate::beliefs::Reason;
use crate::inspect::{Candidate, Explanation};

/// Show every number behind an NPC's latest decision, or what everyone made of a goal
#[derive(clap::Args)]
pub struct Explain {
    #[command(flatten)]
    world: WorldArgs,
    /// Whose decision to show [default: sum up the decisions of everyone]
    #[arg(long, value_name = "NAME")]
    npc: Option<String>,
    /// Show only this goal: why it was or was not chosen, and what would put it first
    #[arg(long)]
    goal: Option<String>,
    /// How many ticks to run first [default: 1 for an NPC, and a day for everyone]
    #[arg(long, value_name = "N")]
    ticks: Option<u32>,
    #[command(flatten)]
    steward: super::StewardArgs,
    /// Print the decision as JSON
    #[arg(long)]
    json: bool,
}

impl Explain {
    pub fn execute(self, out: &mut impl Write) -> anyhow::Result<()> {
        let mut sim = self.world.open()?;
        let goals = &sim.world().rules.names.goals;
        let rules = &sim.world().rules;
        // The screen shows a goal by its label, or by its name with spaces.
        let as_shown = |name: &str| {
            rules
                .goals
                .position(|it| it.labelled(None) == name || crate::base::text::spaced(&it.name) == name)
        };
        let goal = self.goal.map(|name| {
            goals
                .lookup(&name)
                .or_else(|unknown| as_shown(&name).ok_or(unknown))
                .map(|id| goals[id].to_owned())
        });
        let goal = goal.transpose().map_err(|unknown| anyhow!(unknown))?;
        self.steward.appoint(&mut sim)?;
        let Some(name) = self.npc else {
            return super::hours::explain(
                sim,
                goal.as_deref(),
                self.ticks.unwrap_or(crate::base::TICKS_PER_DAY),
                self.json,
                out,
            );
        };
        sim.keep_checkpoints();
        for _ in 0..self.ticks.unwrap_or(1) {
            sim.step();
            sim.take_events();
        }
        // It may be someone who has arrived during the run.
        let npc = sim.scene().npc_named(&name).map_err(|unknown| anyhow!(unknown))?;
        let explanation = sim.explain_fully(npc, goal.as_deref()).map_err(|missing| anyhow!(missing))?;
        if self.json {
            return print_json(out, &explanation);
        }
        write_candidates(out, &explanation, goal.is_some())?;
        if !explanation.influences.is_empty() {
            writeln!(out, "\nThe director:")?;
            explanation
                .influences
                .iter()
                .try_for_each(|influence| writeln!(out, "  {}", influence.line()))?;
        }
        write_flips(out, &explanation, goal.as_deref())
    }
}

fn write_flips(out: &mut impl Write, explanation: &Explanation, goal: Option<&str>) -> anyhow::Result<()> {
    let is_first = explanation.candidates.first().is_some_and(|best| best.rank == Some(1));
    let wanted = goal.filter(|_| !is_first).unwrap_or("another goal");
    if explanation.flips.is_empty() {
        return Ok(writeln!(out, "\nNo one input would put {wanted} first.")?);
    }
    writeln!(out, "\nWhat would put {wanted} first:")?;
    for flip in &explanation.flips {
        writeln!(out, "  {:<36} {:<14} {}", flip.subject(), flip.change(), flip.goal)?;
    }
    Ok(())
}

fn write_candidates(out: &mut impl Write, explanation: &Explanation, in_full: bool) -> anyhow::Result<()> {
    writeln!(out, "{}", explanation.summary)?;
    write!(out, "Decided on {} (tick {}).", Tick(explanation.tick), explanation.tick)?;
    if !explanation.plan.is_empty() {
        write!(out, " Plan: {}", explanation.plan.join(" → "))?;
    }
    writeln!(out)?;
    if let Some(answer) = &explanation.answer {
        writeln!(out, "\n{answer}")?;
    }
    let (shown, others): (Vec<&Candidate>, Vec<&Candidate>) = explanation
        .candidates
        .iter()
        .partition(|candidate| candidate.score.is_some() && (in_full || candidate.chance > 0.0));
    shown.into_iter().try_for_each(|candidate| write_working(out, candidate))?;
    if !others.is_empty() {
        writeln!(out, "\nNot in the draw:")?;
    }
    let mut listed = Vec::new();
    for candidate in others
        .into_iter()
        .filter(|candidate| in_full || !(candidate.is_aside() || candidate.cause == Some(Reason::OnlyGiven)))
    {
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
            for line in candidate.breakdown().iter().filter(|_| in_full) {
                writeln!(out, "      {line}")?;
            }
        }
    }
    Ok(())
}

fn write_working(out: &mut impl Write, candidate: &Candidate) -> anyhow::Result<()> {
    let mark = if candidate.chosen { '>' } else { ' ' };
    writeln!(
        out,
        "\n{mark} {:<44} {:.3}  {}",
        candidate.title(),
        candidate.score.unwrap_or(0.0),
        candidate.standing()
    )?;
    Ok(candidate.breakdown().iter().try_for_each(|line| writeln!(out, "      {line}"))?)
}
