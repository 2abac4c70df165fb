//! Everything about the selected NPC.

use super::findings::{Findings, Flips};
use super::sheet::Sheet;
use super::token::{Token, Tokens};
use super::{Chart, Detail, Pace, Status, TunableRow, ViewRequest, tunables};
use crate::base::text::spaced;
use crate::base::{Pos, Tick};
use crate::inspect::{Explanation, phrases};
use crate::rules::Rules;
use crate::sim::Sim;
use crate::world::{Npc, NpcId, TeamId};

#[derive(Clone, Debug)]
pub struct Need {
    pub name: String,
    pub value: f32,
    /// `value`, reversed if the rules say that low is good.
    pub goodness: f32,
    /// Whether it is bad enough to matter.
    pub is_pressing: bool,
}

#[derive(Clone, Debug)]
pub struct Profile {
    pub id: NpcId,
    pub name: String,
    pub at: Pos,
    /// It is on the player's team.
    pub is_ours: bool,
    pub is_steered: bool,
    /// Neither steered nor dead.
    pub is_deciding: bool,
    /// The last decision is old enough that its reasons, such as a distance, may no longer be true.
    is_decision_old: bool,
    pub goal: Option<String>,
    /// What it is doing this moment, as a sentence.
    pub status: String,
    /// Each step, and whether it is the one under way.
    pub plan: Vec<(String, bool)>,
    pub needs: Vec<Need>,
    pub token: Token,
    /// When it died or left.
    pub ended: Option<Tick>,
    pub live: Option<Explanation>,
    pub decision: Option<Explanation>,
    pub chart: Chart,
    /// `sheet`, `flips` and `tunables` are filled in only if the request asks for them.
    pub sheet: Option<Sheet>,
    pub flips: Option<Flips>,
    pub tunables: Vec<TunableRow>,
}

pub fn needs(npc: &Npc, rules: &Rules) -> Vec<Need> {
    let motives = rules.gauges.iter().filter(|(_, gauge)| gauge.motive.is_some() || gauge.stat.is_shown);
    let need = |(id, gauge): (_, &crate::rules::Gauge)| {
        let value = npc.level(id).filter(|_| npc.is_alive())?.value;
        Some(Need {
            name: spaced(&gauge.name),
            value,
            goodness: gauge.goodness(value),
            is_pressing: gauge.urgency(value) > 0.0
                || gauge.stat.is_shown && gauge.goodness(value) < gauge.goodness(gauge.start) * 0.8,
        })
    };
    motives.filter_map(need).collect()
}

impl Profile {
    /// What it is doing and why. Its last decision is told if that still holds, or `as_decided` in any case.
    pub fn story(&self, as_decided: bool, has_time: bool) -> String {
        let holds = |decision: &&Explanation| {
            self.is_deciding && (decision.chosen == self.goal || self.goal.is_none())
        };
        let Some(decision) = self.decision.as_ref().filter(|decision| as_decided || holds(decision)) else {
            return self.status.clone();
        };
        let (time, summary) = (Tick(decision.tick).time_of_day(), phrases::plainly(&decision.summary));
        match (self.is_deciding, has_time || self.is_decision_old) {
            (true, true) => format!("At {time}: {summary}"),
            (true, false) => summary,
            (false, _) => format!("{} At {time}: {summary}", self.status),
        }
    }

    pub(super) fn of(
        sim: &Sim,
        id: NpcId,
        asked: &ViewRequest,
        status: &Status,
        findings: &mut Findings,
        chart: Chart,
        tokens: &Tokens,
    ) -> Self {
        let decision = if status.is_seeking { None } else { findings.decision(sim, id) };
        let live = sim.explain_now(id);
        let ranked = if asked.detail == (Detail::Flips { decided: true }) { &decision } else { &live };
        let first = ranked.as_ref().and_then(|it| it.candidates.first()).filter(|best| best.rank.is_some());
        // Flips take many rankings to find, so they wait until time stands still.
        let is_still = status.pace == Pace::Paused && !status.is_seeking;
        let flips =
            is_still.then(|| findings.flips(sim, asked, id, first.map(|best| best.goal.as_str()))).flatten();
        let (world, npc) = (sim.world(), sim.world().npc(id));
        let rules = &world.rules;
        let doing = npc.activity.as_ref().and_then(|_| phrases::doings(npc, world).into_iter().next());
        Profile {
            id,
            name: npc.name.to_string(),
            at: npc.at,
            is_ours: npc.team == TeamId::PLAYER,
            is_steered: npc.steered,
            is_decision_old: npc.decided.is_some_and(|tick| world.now().since(tick) > 5),
            is_deciding: npc.is_alive() && !npc.steered,
            goal: npc.goal().map(|goal| rules.goals[goal].name.clone()),
            status: match (&npc.death, doing) {
                (Some(death), _) => format!("{} {death}.", npc.name),
                (None, Some(doing)) => format!("{} is {doing}.", npc.name),
                (None, None) if npc.steered => format!("{} waits for your word.", npc.name),
                (None, None) => format!("{} is about to decide.", npc.name),
            },
            plan: npc.activity.as_ref().map(|activity| phrases::plan(activity, rules)).unwrap_or_default(),
            needs: needs(npc, rules),
            token: tokens.of(id, world),
            ended: npc.death.as_ref().map(|death| death.tick),
            sheet: asked.shows_sheet.then(|| Sheet::of(world, id, tokens)),
            live,
            decision,
            chart,
            flips,
            tunables: if asked.detail == Detail::Tunables {
                tunables::tunables(sim, id, asked.goal.as_deref())
            } else {
                Vec::new()
            },
        }
    }
}
