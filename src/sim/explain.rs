//! Explaining a decision. Nothing here scores anything: it only reads out the working that the
//! deciding code kept.

use super::Sim;
use super::explanation::{Candidate, Considered, Effect, Explanation, Modifier, Term};
use crate::base::Tick;
use crate::base::text::{capitalised, spaced};
use crate::mind::{Deliberation, Notes, Reason, Working};
use crate::rules::{Goal, GoalId};
use crate::systems::{Decision, Watching};
use crate::utility::{Entry, Standing, Tier};
use crate::world::{NpcId, Priority, Target, World};

impl Sim {
    /// The NPC's latest decision. If no one was watching, the history is run again to recover it,
    /// provided that takes no more than `most_ticks`.
    pub fn explain(&self, npc: NpcId, most_ticks: u32) -> Option<Explanation> {
        let decided = self.world().npc(npc).decided?;
        match self.observer.latest.get(&npc).filter(|decision| decision.tick == decided) {
            Some(decision) => explain(self.world(), decision),
            None => explain(
                self.world(),
                self.rerun_to(decided, Watching::One(npc), most_ticks)?.observer.latest.get(&npc)?,
            ),
        }
    }

    /// How the NPC would rank its options if it were free to choose now.
    pub fn explain_now(&self, npc: NpcId) -> Option<Explanation> {
        let deliberation =
            self.world().npc(npc).is_alive().then(|| Deliberation::preview(&self.scene.view(npc)))?;
        let explanation = explain(self.world(), &Decision { tick: self.now(), deliberation, chosen: None })?;
        Some(Explanation { summary: String::new(), ..explanation })
    }
}

fn explain(world: &World, decision: &Decision) -> Option<Explanation> {
    let Decision { tick: Tick(tick), deliberation, chosen } = decision;
    let (notes, picked) = (deliberation.notes.as_deref()?, chosen.as_ref().map(|&(picked, _)| picked));
    let reader = Reader {
        world,
        notes,
        minimum: world.rules.types[world.npc(deliberation.npc).kind].temperament.choice.minimum,
    };
    let mut scored: Vec<Candidate> = (0..deliberation.candidates.len())
        .map(|index| Candidate { chosen: picked == Some(index), ..reader.scored(deliberation, index) })
        .collect();
    scored.sort_by(|a, b| {
        (b.chance > 0.0, b.score).partial_cmp(&(a.chance > 0.0, a.score)).unwrap_or(std::cmp::Ordering::Equal)
    });
    // What cannot apply at this age or in this state is of least interest.
    let mut filtered = notes.filtered.clone();
    filtered.sort_by_key(|(.., reason)| match reason {
        Reason::RoleInactive(_) | Reason::TagsDoNotMatch => 2,
        Reason::NoUsefulEffect | Reason::NothingLacking => 1,
        _ => 0,
    });
    let npc = world.npc(deliberation.npc).name.to_string();
    let goal = picked.map(|picked| &world.rules.goals[deliberation.candidates[picked].goal]);
    Some(Explanation {
        summary: summarise(&npc, goal, &scored, deliberation, world),
        chosen: goal.map(|goal| goal.name.clone()),
        plan: chosen.iter().flat_map(|(_, plan)| plan.clone()).collect(),
        candidates: scored
            .into_iter()
            .chain(filtered.into_iter().map(|(goal, target, reason)| reader.filtered(goal, target, reason)))
            .collect(),
        tick: *tick,
        npc,
    })
}

fn summarise(
    npc: &str,
    goal: Option<&Goal>,
    ranked: &[Candidate],
    deliberation: &Deliberation,
    world: &World,
) -> String {
    let (Some(goal), Some(chosen)) = (goal, ranked.iter().find(|candidate| candidate.chosen)) else {
        return format!("{npc} found nothing worth doing.");
    };
    let about = if chosen.about.is_empty() { String::new() } else { format!(" ({})", chosen.about) };
    let rival = ranked.iter().find(|other| other.chance > 0.0 && !other.chosen);
    let why = match (rival, chosen.tier) {
        (_, Some(Tier::Urgent)) if let Some(trip) = deliberation.foresaw => {
            format!("It would turn urgent halfway through {}.", world.rules.goals[trip].doing)
        }
        (Some(rival), _) if rival.score > chosen.score => {
            format!(
                "{} scored higher, but the dice fell on this {:.0}% chance.",
                capitalised(&spaced(&rival.goal)),
                chosen.chance * 100.0
            )
        }
        (Some(rival), _) => format!("It scored highest; {} came second.", spaced(&rival.goal)),
        (None, Some(Tier::Urgent)) => "It was urgent.".to_owned(),
        (None, Some(Tier::LastResort)) => "There was nothing better to do.".to_owned(),
        (None, _) if deliberation.is_reconsidering() => "It was worth switching for.".to_owned(),
        (None, _) => "Nothing else was in the draw.".to_owned(),
    };
    format!("{npc} is {}{about}. {why}", goal.doing)
}

struct Reader<'a> {
    world: &'a World,
    notes: &'a Notes,
    minimum: f32,
}

impl Reader<'_> {
    fn named(&self, goal: &Goal, target: Target) -> Candidate {
        Candidate {
            goal: goal.name.clone(),
            group: goal.group.name(),
            combine: goal.combine.name(),
            target: target.at(),
            about: describe(self.world, target),
            ..Candidate::default()
        }
    }

    fn reason(&self, goal: &Goal, reason: Reason) -> String {
        reason.describe(goal, &self.notes.tags, &self.world.rules, |npc| self.world.npc(npc).name.to_string())
    }

    fn filtered(&self, goal: GoalId, target: Target, reason: Reason) -> Candidate {
        let goal = &self.world.rules.goals[goal];
        Candidate { reason: Some(self.reason(goal, reason)), ..self.named(goal, target) }
    }

    fn scored(&self, deliberation: &Deliberation, index: usize) -> Candidate {
        let (candidate, entry, working) =
            (&deliberation.candidates[index], &deliberation.entries[index], &self.notes.workings[index]);
        let (rules, goal) = (&self.world.rules, &self.world.rules.goals[candidate.goal]);
        let considered =
            goal.consider.iter().zip(&working.readings).map(|(consideration, reading)| Considered {
                name: consideration.name.clone(),
                reads: consideration.reads.clone(),
                input: reading.input,
                range: consideration.response.range,
                normalized: reading.normalized,
                curved: reading.curved,
                weight: consideration.response.weight,
                weighted: reading.weighted,
            });
        let effects = working.effects.iter().map(|effect| Effect {
            on: rules.gauges[effect.on].name.clone(),
            urgency: effect.urgency,
            weight: effect.weight,
            forecast: effect.forecast,
            perceived: effect.perceived,
            modifiers: effect
                .modifiers
                .iter()
                .map(|(from, by)| Modifier { from: from.clone(), by: *by })
                .collect(),
            value: effect.value,
        });
        let named = self.named(goal, candidate.lead.target);
        let item = candidate.lead.item.map(|item| spaced(&rules.items[item].name));
        let about: Vec<String> =
            item.into_iter().chain([named.about.clone()]).filter(|part| !part.is_empty()).collect();
        Candidate {
            about: about.join(", "),
            base: Some(entry.base),
            score: Some(entry.score),
            tier: Some(entry.tier),
            chance: entry.chance,
            reason: candidate
                .withdrawn
                .map(|reason| self.reason(goal, reason))
                .or_else(|| self.standing(goal, entry, working)),
            considerations: considered.collect(),
            effects: effects.collect(),
            terms: self.terms(goal, entry, working),
            is_runner_up: entry.standing == Standing::Represented,
            ..named
        }
    }

    fn standing(&self, goal: &Goal, entry: &Entry, working: &Working) -> Option<String> {
        Some(match entry.standing {
            Standing::InDraw | Standing::Withdrawn => return None,
            Standing::Vetoed => {
                match goal.consider.iter().zip(&working.readings).find(|(_, reading)| reading.weighted == 0.0)
                {
                    Some((consideration, _)) => format!("vetoed, as {} is 0", spaced(&consideration.name)),
                    None if goal.offer.is_some() && goal.weight > 0.0 => "not worth the walk".to_owned(),
                    None => "vetoed, as its weight is 0".to_owned(),
                }
            }
            Standing::BelowMinimum => format!("base under the minimum, {}", self.minimum),
            Standing::Represented => "a better target stands for this goal".to_owned(),
            Standing::Outranked(Tier::Urgent) => "something urgent comes first".to_owned(),
            Standing::Outranked(_) => "a last resort".to_owned(),
            Standing::Outscored => "outscored".to_owned(),
        })
    }

    fn terms(&self, goal: &Goal, entry: &Entry, working: &Working) -> Vec<Term> {
        let rules = &self.world.rules;
        let add = |name: &str, value: f32| (value != 0.0).then(|| Term::Add { name: name.to_owned(), value });
        let multiply =
            |name: &str, value: f32| (value != 1.0).then(|| Term::Multiply { name: name.to_owned(), value });
        let combined = if goal.consider.is_empty() { "unconditional" } else { "considerations" };
        let mut terms: Vec<Option<Term>> =
            working.effects.iter().map(|effect| add(&rules.gauges[effect.on].name, effect.value)).collect();
        terms.extend([add("company", working.company), add("distance", -working.remoteness)]);
        let offered = working.effects.iter().map(|effect| effect.value).sum::<f32>() + working.company
            - working.remoteness;
        terms.push(add("raised to 0", (-offered).max(0.0)));
        terms.push(if goal.offer.is_some() {
            multiply(combined, working.combined)
        } else {
            Some(Term::Add { name: combined.to_owned(), value: working.combined })
        });
        terms.push(multiply("weight", goal.weight));
        terms.extend(working.multipliers.iter().map(|&(origin, by)| multiply(origin.name(rules), by)));
        terms.push(multiply(
            if working.priority > Priority::Normal.multiplier(Priority::Normal) {
                "high priority"
            } else {
                "lower priority"
            },
            working.priority,
        ));
        terms.push(multiply("ceiling", working.held_to));
        if entry.base > 0.0 {
            terms.extend([
                add("personality", working.preference),
                add("incentive", working.incentive),
                add("opinion", working.opinion),
            ]);
            terms.push(add(
                "raised to the least score",
                entry.score - (entry.base + working.preference + working.incentive + working.opinion),
            ));
        }
        terms.into_iter().flatten().collect()
    }
}

/// "bush at 3,4", "Bo".
fn describe(world: &World, target: Target) -> String {
    match target {
        Target::None => String::new(),
        Target::Pack => "in the pack".to_owned(),
        Target::Object(spot) => format!("{} at {}", spaced(&world.rules.kinds[spot.kind].name), spot.area.at),
        Target::Npc(npc, _) => world.npc(npc).name.to_string(),
        Target::Tile(at) => format!("toward {at}"),
        Target::Edge(at) => {
            format!("{} at {at}", spaced(&world.rules.terrains[world.state.terrain[at]].name))
        }
    }
}
