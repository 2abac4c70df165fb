//! Explaining a decision. Nothing here scores anything: it only reads out the breakdown that the
//! deciding code kept.

use std::sync::Arc;

use super::explanation::{Candidate, Considered, Explanation, Flip, Modifier, Raw, Term, UseEffect};
use super::summary::Summary;
use crate::base::text::{reading, spaced};
use crate::beliefs::{NpcView, Reason};
use crate::mind::{self, Deliberation, Lever, Notes, ScoreBreakdown};
use crate::rules::{Consideration, Goal, GoalId, Input, Rules};
use crate::sim::Sim;
use crate::systems::{Decision, Watching};
use crate::utility::{Entry, Standing, Tier};
use crate::world::{Npc, NpcId, Order, Priority, Target, World};

impl Sim {
    /// The NPC's latest decision. If no one was watching, the history is run again to recover it,
    /// provided that takes no more than `most_ticks`.
    pub fn explain(&self, npc: NpcId, most_ticks: u32) -> Option<Explanation> {
        let decided = self.world().npc(npc).decided?;
        match self.watched_decision(npc).filter(|decision| decision.tick == decided) {
            Some(decision) => explain(self.world(), decision),
            None => {
                let past = self.rerun_watching(decided, Watching::One(npc), most_ticks)?;
                explain(self.world(), past.watched_decision(npc)?)
            }
        }
    }

    /// The decisions that were made in this tick by those who are watched.
    pub fn decisions(&self) -> impl Iterator<Item = (NpcId, Explanation)> {
        let fresh = self.watched_decisions().filter(|decision| decision.tick == self.now());
        fresh.filter_map(|decision| Some((decision.deliberation.npc, explain(self.world(), decision)?)))
    }

    /// The latest decision with its flips, however long that takes, or one goal's part in it.
    pub fn explain_fully(&self, npc: NpcId, goal: Option<&str>) -> Result<Explanation, String> {
        let missing = || match self.world().npc(npc) {
            Npc { name, decided: None, .. } => {
                format!("{name} has not decided anything by tick {}", self.now().0)
            }
            Npc { name, .. } => format!("{name} last decided before the history begins; run some more ticks"),
        };
        let mut explanation = self.explain(npc, u32::MAX).ok_or_else(missing)?;
        explanation.flips = self.flips_then(npc, goal, u32::MAX).unwrap_or_default();
        if let Some(death) = &self.world().npc(npc).death {
            explanation.summary =
                format!("{} {death}. The last decision: {}", explanation.npc, explanation.summary);
        }
        if let Some(goal) = goal {
            explanation.narrow_to(goal);
        }
        Ok(explanation)
    }

    /// How the NPC would rank its options if it were free to choose now.
    pub fn explain_now(&self, npc: NpcId) -> Option<Explanation> {
        let world = self.world();
        let deliberation =
            world.npc(npc).is_alive().then(|| Deliberation::preview(&self.scene().view(npc), true))?;
        let decision =
            Decision { tick: self.now(), rules: Arc::clone(&world.rules), deliberation, chosen: None };
        Some(Explanation { summary: String::new(), is_preview: true, ..explain(world, &decision)? })
    }

    /// What would change the top of [`Self::explain_now`], or bring the goal `toward` to it.
    pub fn flips_now(&self, npc: NpcId, toward: Option<&str>) -> Vec<Flip> {
        if self.world().npc(npc).is_alive() { flips(&self.scene().view(npc), toward) } else { Vec::new() }
    }

    /// What would have changed the NPC's latest decision. It runs the history again up to that moment.
    pub fn flips_then(&self, npc: NpcId, toward: Option<&str>, most_ticks: u32) -> Option<Vec<Flip>> {
        let past = self.rerun_watching(self.world().npc(npc).decided?, Watching::Closely(npc), most_ticks)?;
        let scene = past.watched_scene()?;
        let undecided = Npc { activity: None, ..scene.world.npc(npc).clone() };
        Some(flips(&scene.view(npc).as_if(&undecided), toward))
    }
}

fn flips(view: &NpcView, toward: Option<&str>) -> Vec<Flip> {
    let (rules, names) = (view.rules, &view.rules.names);
    let named = |flip: mind::Flip| {
        let set = |levels, traits| {
            Some(Order::Set { npc: view.me.name.to_string(), levels, traits, leanings: Default::default() })
        };
        let setting = |name: &str| vec![(name.to_owned(), flip.value)];
        let (input, of, order) = match flip.lever {
            Lever::Gauge(id) => {
                let family = if rules.gauges[id].motive.is_some() { "motive" } else { "stat" };
                (format!("{family}:{}", &names.gauges[id]), None, set(setting(&names.gauges[id]), Vec::new()))
            }
            Lever::Trait(id) => {
                (format!("trait:{}", &names.traits[id]), None, set(Vec::new(), setting(&names.traits[id])))
            }
            Lever::Reading { ref name, of, .. } => {
                (name.clone(), of.map(|goal| names.goals[goal].to_owned()), None)
            }
        };
        Flip { input, of, order, now: flip.now, value: flip.value, goal: names.goals[flip.goal].to_owned() }
    };
    match toward.map(|name| names.goals.find(name)) {
        Some(None) => Vec::new(),
        goal => mind::flips(view, goal.flatten()).into_iter().map(named).collect(),
    }
}

fn explain(world: &World, decision: &Decision) -> Option<Explanation> {
    let Decision { tick, rules, deliberation, chosen } = decision;
    let (notes, picked) = (deliberation.notes.as_deref()?, chosen.as_ref().map(|&(picked, _)| picked));
    let ranking = deliberation.ranking();
    let reader = Reader { world, rules, deliberation, notes, ranking: &ranking };
    let mut scored: Vec<Candidate> = (0..deliberation.candidates.len())
        .map(|index| Candidate { chosen: picked == Some(index), ..reader.scored(index) })
        .collect();
    scored.sort_by(|a, b| {
        let place = |it: &Candidate| (it.rank.is_none(), it.rank, it.is_runner_up);
        place(a).cmp(&place(b)).then(b.score.unwrap_or(0.0).total_cmp(&a.score.unwrap_or(0.0)))
    });
    // What cannot apply at this age or in this state is of least interest.
    let mut filtered = notes.filtered.clone();
    filtered.sort_by_key(|(.., reason)| match reason {
        Reason::OnlyGiven => 4,
        Reason::NoRole => 3,
        Reason::RoleInactive(_) | Reason::TagsDoNotMatch => 2,
        Reason::NoUsefulEffect | Reason::NothingLacking => 1,
        _ => 0,
    });
    let npc = world.npc(deliberation.npc).name.to_string();
    let filtered = Vec::from_iter(
        filtered.into_iter().map(|(goal, target, reason)| reader.filtered(goal, target, reason)),
    );
    let summary = Summary { world, rules, deliberation, notes, ranked: &scored, filtered: &filtered };
    Some(Explanation {
        summary: summary.sentence(&npc, picked),
        chosen: picked.map(|picked| rules.goals[deliberation.candidates[picked].goal].name.clone()),
        plan: chosen.iter().flat_map(|(_, plan)| plan.clone()).collect(),
        candidates: scored.into_iter().chain(filtered).collect(),
        tick: tick.0,
        npc,
        influences: notes
            .nudges
            .iter()
            .map(|nudge| super::Influence::of(nudge, world, rules).weighed(deliberation, picked))
            .collect(),
        flips: Vec::new(),
        answer: None,
        is_preview: false,
    })
}

struct Reader<'a> {
    /// Used only to name people and terrain, since the world may have changed since the decision.
    world: &'a World,
    rules: &'a Rules,
    deliberation: &'a Deliberation,
    notes: &'a Notes,
    ranking: &'a [GoalId],
}

impl Reader<'_> {
    fn named(&self, goal: &Goal, target: Target) -> Candidate {
        Candidate {
            goal: goal.name.clone(),
            label: goal.labelled(None),
            group: goal.group.name(),
            combine: goal.scoring.combine,
            target: target.at(),
            aimed_at: target,
            about: self.world.describe(target, self.rules),
            ..Candidate::default()
        }
    }

    fn reason(&self, goal: &Goal, reason: Reason) -> String {
        reason.describe(goal, &self.notes.tags, self.rules, self.world)
    }

    fn filtered(&self, id: GoalId, target: Target, cause: Reason) -> Candidate {
        let goal = &self.rules.goals[id];
        let useless =
            self.notes.useless.iter().rfind(|(offer, _)| *offer == id && cause == Reason::NoUsefulEffect);
        let effects = useless.map(|(_, breakdown)| self.effects(breakdown)).unwrap_or_default();
        let reason = match (effects.iter().find(|effect| effect.urgency > 0.0), effects.first()) {
            (Some(wanted), _) => {
                format!("no useful effect, as it seems to do nothing for {}", spaced(&wanted.on))
            }
            (None, Some(first)) => format!("no useful effect, as they have no need of {}", spaced(&first.on)),
            (None, None) => self.reason(goal, cause),
        };
        Candidate { reason: Some(reason), cause: Some(cause), effects, ..self.named(goal, target) }
    }

    fn scored(&self, index: usize) -> Candidate {
        let (candidate, entry) = (&self.deliberation.candidates[index], &self.deliberation.entries[index]);
        let (goal, breakdown) = (&self.rules.goals[candidate.goal], &self.notes.breakdowns[index]);
        let named = self.named(goal, candidate.aim.target);
        let item = candidate.aim.item.map(|item| spaced(&self.rules.items[item].name));
        let about: Vec<String> =
            item.into_iter().chain([named.about.clone()]).filter(|part| !part.is_empty()).collect();
        let place = self.ranking.iter().position(|&ranked| ranked == candidate.goal);
        Candidate {
            about: about.join(", "),
            label: super::phrases::choice(goal, &candidate.aim, self.rules, self.world),
            base: Some(entry.base),
            score: Some(entry.score),
            tier: Some(entry.tier),
            rank: place.filter(|_| entry.is_ranked()).map(|place| place + 1),
            chance: entry.chance,
            reason: candidate
                .withdrawn
                .map(|reason| self.reason(goal, reason))
                .or_else(|| self.standing(goal, entry, breakdown)),
            considerations: self.considered(goal, breakdown),
            effects: self.effects(breakdown),
            terms: self.terms(goal, entry, breakdown),
            is_runner_up: entry.standing == Standing::Represented,
            aim: Some(candidate.aim),
            cause: candidate.withdrawn,
            ..named
        }
    }

    fn considered(&self, goal: &Goal, breakdown: &ScoreBreakdown) -> Vec<Considered> {
        let stages = goal.scoring.consider.iter().zip(&breakdown.readings).zip(&breakdown.raw);
        let considered = stages.map(|((consideration, reading), raw)| {
            let sources = self.rules.raw_inputs(consideration).into_iter().zip(raw);
            Considered {
                name: consideration.name.clone(),
                reads: consideration.reads.clone(),
                from: sources
                    .filter(|_| matches!(consideration.input, Input::Derived(_)))
                    .map(|((reads, _), &input)| Raw { reads: reads.to_owned(), input })
                    .collect(),
                input: reading.input,
                range: consideration.response.range,
                normalized: reading.normalized,
                curve: consideration.response.curve.clone(),
                curved: reading.curved,
                weight: consideration.response.weight,
                weighted: reading.weighted,
                part: goal.scoring.combine.part(reading.weighted, goal.scoring.consider.len()),
            }
        });
        considered.collect()
    }

    fn effects(&self, breakdown: &ScoreBreakdown) -> Vec<UseEffect> {
        let effects = breakdown.effects.iter().filter_map(|effect| {
            let gauge = &self.rules.gauges[effect.on];
            let motive = gauge.motive.as_ref()?;
            Some(UseEffect {
                on: gauge.name.clone(),
                level: effect.level,
                threshold: motive.threshold,
                curve: motive.urgency.clone(),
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
            })
        });
        effects.collect()
    }

    fn standing(&self, goal: &Goal, entry: &Entry, breakdown: &ScoreBreakdown) -> Option<String> {
        let first =
            || self.ranking.first().map(|&goal| spaced(&self.rules.goals[goal].name)).unwrap_or_default();
        Some(match entry.standing {
            Standing::InDraw | Standing::Withdrawn => return None,
            Standing::Vetoed if breakdown.favour == 0.0 => "hidden by the director".to_owned(),
            Standing::Vetoed => {
                match goal
                    .scoring
                    .consider
                    .iter()
                    .zip(&breakdown.readings)
                    .find(|(_, reading)| reading.weighted == 0.0)
                {
                    Some((Consideration { input: Input::Urgency(need), .. }, read)) if read.input == 0.0 => {
                        format!("vetoed, as they have no need of {}", spaced(&self.rules.gauges[*need].name))
                    }
                    Some((it, read)) if it.name == it.reads => {
                        format!("vetoed, as “{}” is {}", it.reads, reading(read.input))
                    }
                    Some((it, read)) => format!(
                        "vetoed, as “{}” scores 0 ({} is {})",
                        spaced(&it.name),
                        it.reads,
                        reading(read.input)
                    ),
                    None if let Some((origin, _)) = breakdown.multipliers.iter().find(|it| it.1 == 0.0) => {
                        format!("vetoed, as “{}” rules it out", spaced(origin.name(self.rules)))
                    }
                    None if goal.offer.is_some() && goal.scoring.weight > 0.0 => {
                        "not worth the walk".to_owned()
                    }
                    None => "vetoed, as its weight is 0".to_owned(),
                }
            }
            Standing::BelowMinimum => format!(
                "base under the minimum: {:.3} against {}",
                (entry.base * 1e3).floor() / 1e3,
                self.deliberation.selector.minimum
            ),
            Standing::Represented => "a better target stands for this goal".to_owned(),
            Standing::Outranked(Tier::Urgent) => format!("{} is urgent, and comes first", first()),
            Standing::Outranked(_) => "a last resort".to_owned(),
            Standing::PassedOver => "the director advised another".to_owned(),
            Standing::Outscored => format!("outscored by {}", first()),
        })
    }

    fn terms(&self, goal: &Goal, entry: &Entry, breakdown: &ScoreBreakdown) -> Vec<Term> {
        let rules = self.rules;
        let add = |name: &str, value: f32| (value != 0.0).then(|| Term::Add { name: name.to_owned(), value });
        let multiply =
            |name: &str, value: f32| (value != 1.0).then(|| Term::Multiply { name: name.to_owned(), value });
        let combined = if goal.scoring.consider.is_empty() { "unconditional" } else { "considerations" };
        let mut terms: Vec<Option<Term>> =
            breakdown.effects.iter().map(|effect| add(&rules.gauges[effect.on].name, effect.value)).collect();
        terms.extend([add("others there", breakdown.company), add("distance", -breakdown.remoteness)]);
        let offered = breakdown.effects.iter().map(|effect| effect.value).sum::<f32>() + breakdown.company
            - breakdown.remoteness;
        terms.push(add("raised to 0", (-offered).max(0.0)));
        terms.push(if goal.offer.is_some() {
            multiply(combined, breakdown.combined)
        } else {
            Some(Term::Add { name: combined.to_owned(), value: breakdown.combined })
        });
        terms.push(multiply("weight", goal.scoring.weight));
        terms.extend(breakdown.multipliers.iter().map(|&(origin, by)| multiply(origin.name(rules), by)));
        terms.push(multiply(
            if breakdown.priority > Priority::Normal.multiplier(Priority::Normal) {
                "high priority"
            } else {
                "lower priority"
            },
            breakdown.priority,
        ));
        terms.push(multiply("ceiling", breakdown.held_to));
        terms.push(multiply("director", breakdown.favour));
        if entry.base > 0.0 {
            terms.extend([
                add("personality", breakdown.preference),
                add("incentive", breakdown.incentive),
                add("director", breakdown.urging),
                add("opinion", breakdown.opinion),
            ]);
            terms.push(add(
                "raised to the least score",
                entry.score
                    - (entry.base
                        + breakdown.preference
                        + breakdown.incentive
                        + breakdown.urging
                        + breakdown.opinion),
            ));
        }
        terms.into_iter().flatten().collect()
    }
}
