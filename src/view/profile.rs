//! Everything about the selected NPC.

use super::findings::{Findings, Flips};
use super::{Chart, Detail, Pace, Status, TunableRow, ViewRequest, tunables};
use crate::base::Pos;
use crate::base::text::spaced;
use crate::inspect::Explanation;
use crate::rules::Rules;
use crate::sim::Sim;
use crate::world::{Feeling, Npc, NpcId, Priority, World};

#[derive(Clone, Debug)]
pub struct Need {
    pub name: String,
    pub value: f32,
    /// The same, but turned round if the rules say that low is good.
    pub goodness: f32,
    /// Whether it is bad enough to matter.
    pub is_pressing: bool,
}

#[derive(Clone, Debug)]
pub struct Profile {
    pub id: NpcId,
    pub name: String,
    pub at: Pos,
    pub is_steered: bool,
    /// Neither steered nor dead.
    pub is_deciding: bool,
    pub goal: Option<String>,
    /// What it is doing this moment, as a sentence.
    pub status: String,
    /// Each step, and whether it is the one under way.
    pub plan: Vec<(String, bool)>,
    pub needs: Vec<Need>,
    /// Headed paragraphs: traits, opinions and so on.
    pub facts: Vec<(&'static str, String)>,
    pub live: Option<Explanation>,
    pub decision: Option<Explanation>,
    pub chart: Chart,
    /// These two are there only if the request asks for them.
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
    pub(super) fn of(
        sim: &Sim,
        id: NpcId,
        asked: &ViewRequest,
        status: &Status,
        findings: &mut Findings,
        chart: Chart,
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
        let doing = npc.activity.as_ref().map(|activity| {
            let action = activity.plan.get(activity.plan_step).and_then(|plan_step| plan_step.action);
            action.map_or(&rules.goals[activity.goal].doing, |action| &rules.actions[action].doing)
        });
        Profile {
            id,
            name: npc.name.to_string(),
            at: npc.at,
            is_steered: npc.steered,
            is_deciding: npc.is_alive() && !npc.steered,
            goal: npc.goal().map(|goal| rules.goals[goal].name.clone()),
            status: match (&npc.death, doing) {
                (Some(death), _) => format!("{} {death}.", npc.name),
                (None, Some(doing)) => format!("{} is {doing}.", npc.name),
                (None, None) if npc.steered => format!("{} waits for your word.", npc.name),
                (None, None) => format!("{} is about to decide.", npc.name),
            },
            plan: npc.activity.as_ref().map(|activity| activity.outline(rules)).unwrap_or_default(),
            needs: needs(npc, rules),
            facts: facts(world, npc).into_iter().filter(|(_, text)| !text.is_empty()).collect(),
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

fn facts(world: &World, npc: &Npc) -> Vec<(&'static str, String)> {
    let rules = &world.rules;
    let listed = |parts: &mut dyn Iterator<Item = String>| parts.collect::<Vec<_>>().join(", ");
    let explained = |name: &str, about: &str| {
        format!("{}{}", spaced(name), if about.is_empty() { String::new() } else { format!(": {about}") })
    };
    let (kind, age) = (&rules.types[npc.kind], &rules.ages[npc.age]);
    let mut stats = rules
        .gauges
        .iter()
        .filter(|(_, gauge)| gauge.motive.is_none() && !gauge.stat.is_shown)
        .filter_map(|(id, gauge)| {
            Some(format!("{} {:.0}", spaced(&gauge.name), npc.level(id).filter(|it| it.value >= 0.5)?.value))
        });
    let mut jobs =
        npc.roles.iter().filter(|&&(role, _)| rules.roles[role].is_job).map(|&(role, priority)| {
            let name = spaced(&rules.roles[role].name);
            if priority == Priority::Normal { name } else { format!("{name} ({})", priority.name()) }
        });
    let mut influences = npc.rate_modifiers.iter().map(|it| {
        format!(
            "{} {:+.1}/h from {}",
            spaced(&rules.gauges[it.on].name),
            it.rate * 60.0,
            spaced(it.origin.name(rules))
        )
    });
    let mut axes = rules
        .axes
        .iter()
        .zip(&npc.personality)
        .filter(|(_, amount)| **amount != 0.0)
        .map(|(axis, amount)| format!("{axis} {amount:+.1}"));
    let mut facts = vec![("Story", npc.backstory.to_string())];
    facts.extend(
        mood(world, npc)
            .into_iter()
            .enumerate()
            .map(|(line, text)| (if line == 0 { "Mood" } else { "" }, text)),
    );
    facts.extend([
        ("Team", world.state.teams[npc.team].name.clone()),
        ("Type", explained(&kind.name, &kind.about)),
        ("Age", explained(&age.name, &age.about)),
        ("Jobs", listed(&mut jobs)),
        ("Pack", format!("{} of {} full. {}", npc.pack.bulk(rules), npc.capacity, npc.pack.describe(rules))),
        ("Stats", listed(&mut stats)),
    ]);
    facts.extend(npc.traits.iter().map(|&(id, strength)| {
        let degree = if strength == 1.0 { String::new() } else { format!(" ({strength})") };
        ("Trait", explained(&format!("{}{degree}", rules.traits[id].name), &rules.traits[id].about))
    }));
    let (plain, told): (Vec<_>, Vec<_>) =
        npc.conditions().map(|id| &rules.conditions[id]).partition(|it| it.about.is_empty());
    facts.push(("Is", listed(&mut plain.into_iter().map(|it| spaced(&it.name)))));
    facts.extend(told.into_iter().map(|it| ("Is", explained(&it.name, &it.about))));
    let described = rules.gauges.iter().filter(|&(id, gauge)| {
        npc.level(id).is_some_and(|level| gauge.motive.is_some() || level.value > 0.0)
            && !gauge.about.is_empty()
    });
    facts.extend(described.map(|(_, gauge)| ("Has", explained(&gauge.name, &gauge.about))));
    facts.extend([
        ("Leans", listed(&mut axes)),
        ("Rates", listed(&mut influences)),
        ("Knows", knowledge(world, npc)),
    ]);
    facts.extend(
        npc.director
            .nudges
            .iter()
            .map(|nudge| ("Nudged", crate::inspect::Influence::of(nudge, world, rules).line())),
    );
    facts.extend(opinions(world, npc).map(|opinion| ("Thinks", opinion)));
    facts
}

/// The sum, and then each reason, the strongest first.
fn mood(world: &World, npc: &Npc) -> Vec<String> {
    let rules = &world.rules;
    let Some((start, level)) = rules
        .defaults
        .mood
        .filter(|_| npc.is_alive())
        .and_then(|mood| Some((rules.gauges[mood].start, npc.level(mood)?.value)))
    else {
        return Vec::new();
    };
    let mut feelings = Vec::from_iter(npc.feelings(world.now(), rules));
    feelings.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
    let due = feelings.iter().fold(start, |sum, (_, by)| sum + by).clamp(0.0, 100.0);
    let of = |other: Option<NpcId>, what: &str| {
        other.map_or(what.to_owned(), |other| format!("{} {what}", world.npc(other).name))
    };
    let reasons = feelings.into_iter().filter(|(_, by)| by.abs() >= 0.5).map(|(feeling, by)| {
        let reason = match feeling {
            Feeling::Being(origin) => spaced(origin.name(rules)),
            Feeling::Remembering(it) => of(it.of, &rules.memories[it.memory].about),
            Feeling::Bound(other, bond) => of(Some(other), &rules.bonds[bond].about),
        };
        format!("{by:+.0} {reason}")
    });
    [format!("{level:.0}, and heading for {due:.0}. It starts from {start:.0}.")]
        .into_iter()
        .chain(reasons)
        .collect()
}

fn knowledge(world: &World, npc: &Npc) -> String {
    let known = npc.knowledge.map_belief.known_area();
    format!("{}% of the map", known * 100 / world.size().area())
}

fn opinions(world: &World, npc: &Npc) -> impl Iterator<Item = String> {
    let (rules, now) = (&world.rules, world.now());
    let fresh = move || {
        npc.memories
            .iter()
            .filter(move |memory| memory.freshness(now, rules) * rules.memories[memory.memory].opinion != 0.0)
    };
    let acquaintances: std::collections::BTreeSet<NpcId> =
        fresh().filter_map(|memory| memory.of).chain(npc.bonds.iter().map(|&(other, _)| other)).collect();
    acquaintances.into_iter().map(move |other| {
        let deeds: std::collections::BTreeSet<&str> = fresh()
            .filter(|it| it.of == Some(other))
            .map(|it| rules.memories[it.memory].about.as_str())
            .collect();
        let bonds = npc
            .bonds
            .iter()
            .filter(|&&(to, _)| to == other)
            .map(|&(_, bond)| format!(" ({})", spaced(&rules.bonds[bond].name)));
        format!(
            "{}{} {:+.0}: {}",
            world.npc(other).name,
            String::from_iter(bonds),
            npc.opinion_of(other, now, rules),
            deeds.into_iter().collect::<Vec<_>>().join(", ")
        )
    })
}
