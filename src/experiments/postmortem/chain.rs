//! The last days, run again and watched, and the chain of causes that they show.

use std::collections::{BTreeMap, BTreeSet};

use super::record::{NEARBY, Record, Sample, is_fighting, is_wreck};
use super::{Case, Link, Mishap};
use crate::base::english::{counted, listed, so_often, with_article};
use crate::base::text::{duration, spaced};
use crate::base::{Pos, TICKS_PER_DAY, Tick};
use crate::experiments::means::{answers_need, supplies};
use crate::experiments::{Progress, WhyNot};
use crate::inspect::Explanation;
use crate::inspect::phrases::plainly;
use crate::rules::{Condition, GaugeId, GoalId, Group, QuestionId};
use crate::sim::Sim;
use crate::systems::Watching;
use crate::world::{Event, NpcId, Order, World};

pub struct LastDays {
    /// The game at the end, with checkpoints all through these days.
    pub sim: Sim,
    pub from: Tick,
    /// When the last decline began.
    pub onset: Tick,
    /// The victim's goal and its target as the decline began.
    pub pursuit: Option<(GoalId, Option<Pos>)>,
    pub questions: Vec<(Tick, QuestionId)>,
    pub chain: Vec<Link>,
    /// What does most to explain the end.
    pub crux: Option<String>,
}

impl LastDays {
    pub fn replay(game: &Sim, case: &Case, progress: &Progress) -> Result<Self, String> {
        let from =
            Tick(case.tick.0.saturating_sub(case.lookback(&game.world().rules))).max(game.history().start());
        progress.expect(case.tick.since(from).into());
        let (mut rerun, rules) = (progress.rerun_to(game, from)?, &game.world().rules);
        let supplies = rules
            .items
            .ids()
            .filter(|&item| case.gauge.is_some_and(|need| supplies(item.into(), need, rules)));
        let mut record = Record { supplies: supplies.collect(), ..Record::default() };
        rerun.sim.keep_checkpoints_from_now();
        rerun.sim.watch(case.victim.map_or(Watching::NoOne, Watching::One));
        while rerun.sim.now() < case.tick {
            rerun.step()?;
            record.note(&mut rerun.sim, case);
            progress.advance(1)?;
        }
        let (sim, world) = (&rerun.sim, rerun.sim.world());
        if !case.has_happened(world) {
            return Err("the history does not lead to this end when it is run again".to_owned());
        }
        let best = record.samples.iter().map(|it| it.level).fold(0.0, f32::max);
        let onset = match case.gauge {
            // It was empty all through these days, so the decline is as old as they are.
            Some(_) if best == 0.0 => record.samples.first(),
            _ => record.samples.iter().rfind(|it| case.gauge.is_none() || it.level >= best * 0.75),
        };
        let asked = record.events.iter().filter_map(|(tick, event)| match event {
            Event::QuestionAsked { question, .. } => {
                Some((*tick, world.rules.names.questions.find(question)?))
            }
            _ => None,
        });
        let builder = case.victim.zip(onset).map(|(victim, onset)| ChainBuilder {
            world,
            record: &record,
            victim,
            onset,
        });
        let mut chain = builder.as_ref().map(|it| it.links(case.gauge)).unwrap_or_default();
        let crux = builder.and_then(|it| it.crux(case.gauge));
        chain.extend(super::colony::links(sim, case, from, onset.map_or(from, |it| it.tick)));
        chain.extend(onset.zip(case.victim).and_then(|(onset, victim)| long_shelter(game, onset, victim)));
        chain.sort_by_key(|link| link.tick);
        let mut told = BTreeSet::new();
        chain.retain(|link| told.insert(link.text.clone()));
        let (pursuit, onset) = (onset.and_then(|it| it.pursuit), onset.map_or(case.tick, |it| it.tick));
        Ok(Self { questions: asked.collect(), from, onset, pursuit, chain, crux, sim: rerun.sim })
    }
}

/// A shelter order that had stopped work for over a day when the decline began. It may be older than the last days.
fn long_shelter(game: &Sim, onset: &Sample, victim: NpcId) -> Option<Link> {
    let earlier =
        game.history().log().iter().filter(|(tick, command)| *tick < onset.tick && command.team.is_none());
    let (given, latest) = earlier.rev().find(|(_, command)| matches!(command.order, Order::Shelter(_)))?;
    let has_stood = latest.order == Order::Shelter(true) && onset.is_sheltering;
    let ticks = onset.tick.since(*given);
    (has_stood && ticks > TICKS_PER_DAY).then(|| Link {
        tick: *given,
        text: format!(
            "You gave the shelter order. It still stood {} later, when the decline began.",
            duration(ticks)
        ),
        at: onset.at,
        npc: victim,
    })
}

/// A decision in the inspector's own words.
fn told(decision: &Explanation) -> String {
    let first = decision.summary.split_inclusive(". ").next().unwrap_or_default();
    format!("The decision: “{}”", plainly(first.trim_end()))
}

/// Who was near the victim.
fn sides(sample: &Sample) -> String {
    match sample.sides {
        [0, _, enemies] => format!("{enemies} of the enemy, and no one of the colony"),
        [friends, fighting, enemies] => {
            format!("{enemies} of the enemy and {friends} of the colony, {fighting} of them fighting")
        }
    }
}

struct ChainBuilder<'a> {
    world: &'a World,
    record: &'a Record,
    victim: NpcId,
    onset: &'a Sample,
}

impl ChainBuilder<'_> {
    fn name(&self) -> &str {
        &self.world.npc(self.victim).name
    }

    fn sample_at(&self, tick: Tick) -> &Sample {
        self.record.samples.iter().rfind(|it| it.tick <= tick).unwrap_or(&self.record.samples[0])
    }

    fn link(&self, tick: Tick, text: String) -> Link {
        Link { tick, text, at: self.sample_at(tick).at, npc: self.victim }
    }

    /// The events from shortly before the decline began, so that its cause is included.
    fn events_of_decline(&self) -> impl Iterator<Item = &(Tick, Event)> + Clone {
        self.record.events.iter().filter(|(tick, _)| *tick + 30 >= self.onset.tick)
    }

    fn links(&self, gauge: Option<GaugeId>) -> Vec<Link> {
        let (rules, mut links) = (&self.world.rules, self.incidents());
        links.extend(self.answers().chain(self.blows()).chain(self.capture()));
        match gauge {
            Some(need) if rules.gauges[need].motive.is_some() => links.extend(self.unmet_need(need)),
            _ => links.extend(self.changes()),
        }
        links.extend(gauge.iter().flat_map(|&gauge| self.afflictions(gauge)));
        links.extend(gauge.and_then(|gauge| self.breach(gauge)));
        links.extend(self.help(gauge));
        // A warning about another need, such as thirst in someone who froze, is left out.
        let is_beside_the_point = |text: &str| {
            let is_of_another_need = |it: &&Condition| {
                it.below.iter().any(|&(of, _)| Some(of) != gauge && rules.gauges[of].motive.is_some())
            };
            rules.conditions.values().filter(is_of_another_need).any(|it| text.contains(&spaced(&it.name)))
        };
        let warning = self.events_of_decline().find_map(|(tick, event)| match event {
            Event::Alert { text, .. } if text.contains(self.name()) && !is_beside_the_point(text) => {
                Some((*tick, text))
            }
            _ => None,
        });
        let npc = self.world.npc(self.victim);
        // A warning that left no time to act is not held against the player.
        let warning =
            warning.filter(|&(tick, _)| npc.death.as_ref().is_none_or(|it| it.tick.since(tick) >= 30));
        links.extend(warning.map(|(tick, text)| self.link(tick, format!("You were warned: “{text}”"))));
        let end = format!("{}.", Mishap::Gone(self.victim).told(self.world));
        links.extend(npc.death.as_ref().map(|death| self.link(death.tick, end)));
        links
    }

    /// Why a need went unmet, or else the answer that sent the victim away, the blows, or whatever wore them down.
    fn crux(&self, gauge: Option<GaugeId>) -> Option<String> {
        if let Some(need) = gauge.filter(|&it| self.world.rules.gauges[it].motive.is_some()) {
            return self.attempts(need).into_iter().next().map(|it| it.text);
        }
        let answer = self.answers().filter(|it| it.text.contains(self.name())).last().map(|it| it.text);
        if answer.is_some() && self.world.npc(self.victim).cause_of_death().is_none() {
            return answer;
        }
        if let Some((toll, (first, _))) = self.toll().zip(self.strikes().next()) {
            let odds = sides(self.sample_at(Tick(first.0 - 1)));
            if let Some(capture) = self.capture() {
                return Some(format!("{} {}", toll.text, capture.text));
            }
            return Some(format!("{} At the first, within {NEARBY} tiles were {odds}.", toll.text));
        }
        let affliction = gauge.and_then(|it| self.afflictions(it).into_iter().next());
        affliction.or_else(|| self.changes().pop()).map(|it| it.text).or(answer)
    }

    /// The incidents that were under way during the decline, in their own words. Harmless visits are left
    /// out.
    fn incidents(&self) -> Vec<Link> {
        let (events, rules) = (&self.record.events, &self.world.rules);
        let began = events.iter().enumerate().filter_map(|(place, (tick, event))| {
            let Event::IncidentStarted { incident: name } = event else { return None };
            let incident = &rules.incidents[rules.names.incidents.find(name)?];
            let was_over = events[place..].iter().any(|(end, it)| {
                *end < self.onset.tick && matches!(it, Event::IncidentEnded { incident } if incident == name)
            });
            let is_harmless = incident.arrival.as_ref().is_some_and(|it| !it.goes_by_difficulty());
            let tale =
                events[place..].iter().take_while(|(when, _)| when == tick).find_map(|(_, it)| match it {
                    Event::TaleTold { text, .. } => Some(text.clone()),
                    _ => None,
                });
            tale.filter(|_| !was_over && !is_harmless).map(|text| self.link(*tick, text))
        });
        began.collect()
    }

    /// When each blow of the decline fell, and who struck it.
    fn strikes(&self) -> impl Iterator<Item = (Tick, NpcId)> + Clone {
        self.events_of_decline().filter_map(|(tick, event)| match *event {
            Event::Struck { npc, .. } => Some((*tick, npc)),
            _ => None,
        })
    }

    fn blows(&self) -> Vec<Link> {
        let Some((first, attacker)) = self.strikes().next() else { return Vec::new() };
        let (name, then, mut links) = (self.name(), self.sample_at(Tick(first.0 - 1)), Vec::new());
        let before = self.record.decisions.iter().rfind(|it| it.tick < first.0 && it.chosen.is_some());
        let after = self.record.decisions.iter().find(|it| it.tick >= first.0 && it.chosen.is_some());
        let is_peaceful =
            |it: &&Explanation| it.candidates.iter().any(|it| it.chosen && it.group != Group::Danger.name());
        // The victim's last peaceful decision matters only if it put them in danger.
        let errand = self.record.decisions.iter().filter(|it| it.tick < first.0).rfind(is_peaceful);
        let errand = errand.filter(|_| before.is_none_or(|it| is_peaceful(&it)) || then.sides[0] == 0);
        let ordered = self
            .record
            .samples
            .windows(2)
            .rfind(|pair| pair[1].tick < first && pair[0].is_sheltering != pair[1].is_sheltering);
        links.extend(ordered.map(|pair| {
            let change = if pair[1].is_sheltering { "given" } else { "lifted" };
            self.link(
                pair[1].tick,
                format!("The shelter order was {change}, while {name} was {}.", pair[0].doing),
            )
        }));
        links.extend(
            errand.into_iter().chain(before).chain(after).map(|it| self.link(Tick(it.tick), told(it))),
        );
        let far = self
            .world
            .centre_of(self.world.npc(self.victim).team)
            .map(|centre| centre.steps(then.at) as usize);
        let place = far.map_or(String::new(), |steps| {
            format!(", {} from the heart of the colony", counted(steps, "tile"))
        });
        let order = if then.is_sheltering || ordered.is_some() { "" } else { " There was no shelter order." };
        let attacker = &self.world.npc(attacker).name;
        links.push(
            self.link(first, format!("{attacker} struck {name}, who was {}{place}.{order}", then.doing)),
        );
        links.push(self.link(first, self.readiness(then)));
        links.extend(self.toll());
        links
    }

    /// When an enemy picked the victim up, and how long they were held.
    fn capture(&self) -> Option<Link> {
        let mut held = self.record.samples.iter().filter_map(|it| Some((it.tick, it.captor?)));
        let (first, captor) = held.next()?;
        let time = duration(held.next_back().map_or(0, |(last, _)| last.since(first)) + 1);
        let (captor, name) = (&self.world.npc(captor).name, self.name());
        Some(self.link(first, format!("{captor} picked {name} up, and carried them for {time}.")))
    }

    /// What the blows came to, if they went on for some time.
    fn toll(&self) -> Option<Link> {
        let (first, _) = self.strikes().next()?;
        let (last, _) = self.strikes().last().filter(|&(last, _)| last > first)?;
        let attackers = BTreeSet::from_iter(self.strikes().map(|(_, npc)| &*self.world.npc(npc).name));
        let by = if attackers.len() > 3 {
            counted(attackers.len(), "attacker")
        } else {
            listed(&Vec::from_iter(attackers), "and")
        };
        let (count, time) = (counted(self.strikes().count(), "blow"), duration(last.since(first)));
        Some(self.link(last, format!("In {time}, {} had taken {count}, from {by}.", self.name())))
    }

    /// How well they were placed for a fight.
    fn readiness(&self, then: &Sample) -> String {
        let (rules, npc) = (&self.world.rules, self.world.npc(self.victim));
        let gear = Vec::from_iter(then.gear.iter().map(|&it| with_article(&rules.items[it].singular)));
        let gear = if gear.is_empty() { "no gear at all".to_owned() } else { listed(&gear, "and") };
        let mut blows = rules.goals.values().filter(|it| is_fighting(it));
        let skill = blows.find_map(|it| it.skill).map_or(String::new(), |skill| {
            format!(
                ", and a skill of {:.0} in {}",
                npc.value(skill, rules),
                spaced(&rules.gauges[skill].name)
            )
        });
        // One more or fewer is not worth a sentence.
        let has_changed = |it: &&Sample| it.sides.iter().zip(then.sides).any(|(a, b)| a.abs_diff(b) > 1);
        let last = self.record.samples.iter().rfind(|it| it.sides[2] > 0).filter(has_changed);
        let later = last.map(|it| format!(" By the end there were {}.", sides(it))).unwrap_or_default();
        format!("{} had {gear}{skill}. Within {NEARBY} tiles were {}.{later}", npc.name, sides(then))
    }

    /// The answers that were given just before the decline or during it, and any that names the victim.
    fn answers(&self) -> impl Iterator<Item = Link> {
        self.record.events.iter().filter_map(|(tick, event)| match event {
            Event::QuestionAnswered { question, text, .. } => {
                let asked = &self.world.rules.questions[self.world.rules.names.questions.find(question)?];
                let is_to_the_point = *tick + 30 >= self.onset.tick || text.contains(self.name());
                (is_to_the_point && asked.discoveries.is_none()).then(|| self.link(*tick, text.clone()))
            }
            _ => None,
        })
    }

    fn first_under(&self, level: f32) -> Option<&Sample> {
        self.record.samples.iter().find(|it| it.tick >= self.onset.tick && it.level <= level)
    }

    /// When the need began to press.
    fn pressing(&self) -> &Sample {
        const PRESSING: f32 = 30.0;
        self.first_under(PRESSING).unwrap_or(self.onset)
    }

    /// How a need came to run out, and why nothing was done about it.
    fn unmet_need(&self, need: GaugeId) -> Vec<Link> {
        let (rules, name, samples) = (&self.world.rules, self.name(), &self.record.samples);
        let (gauge, mut links) = (&rules.gauges[need], Vec::new());
        let pressing = self.pressing();
        let goods = match &self.record.supplies[..] {
            few @ ([_] | [_, _] | [_, _, _]) => {
                listed(&Vec::from_iter(few.iter().map(|&it| &rules.items[it].plural)), "or")
            }
            _ => spaced(&gauge.name),
        };
        let bare = samples
            .iter()
            .rev()
            .take_while(|it| it.stock <= 0)
            .last()
            .filter(|_| !self.record.supplies.is_empty());
        let little = (bare.is_none() && !self.record.supplies.is_empty()).then_some(pressing);
        links.extend(
            little.map(|it| self.link(it.tick, format!("Of {goods}, the colony had {} in all.", it.stock))),
        );
        links.extend(bare.map(|it| self.link(it.tick, format!("From here on, the colony had no {goods}."))));
        links.push(self.link(
            pressing.tick,
            format!("{name} was {}, and was {}.", gauge.feeling(pressing.level), pressing.doing),
        ));
        links.extend(self.attempts(need));
        links.extend(
            self.first_under(0.0).map(|it| {
                self.link(it.tick, format!("{name}'s {} was down to nothing.", spaced(&gauge.name)))
            }),
        );
        links
    }

    /// What came of each goal that could have met a need, the most relevant first.
    fn attempts(&self, need: GaugeId) -> Vec<Link> {
        const MOST_GOALS: usize = 3;
        let (rules, name, pressing, mut links) =
            (&self.world.rules, self.name(), self.pressing(), Vec::new());
        let decisions = Vec::from_iter(self.record.decisions.iter().filter(|it| it.tick >= pressing.tick.0));
        let tallies = rules.goals.values().filter(|goal| answers_need(goal, need, rules)).map(|goal| {
            let mut tally = WhyNot::new(goal, rules);
            decisions.iter().for_each(|it| {
                it.of_goal(&goal.name).first().into_iter().for_each(|best| tally.note(it, best))
            });
            (goal, tally)
        });
        let mut tallies =
            Vec::from_iter(tallies.filter(|(_, tally)| !tally.is_no_ones() && tally.was_timely()));
        // What a building offers is the usual way to meet a need, and the one that the player can do most about.
        tallies.sort_by_key(|(goal, tally)| {
            (tally.chosen == 0, goal.group != Group::Needs, goal.offer.is_none())
        });
        for (goal, tally) in tallies.into_iter().take(MOST_GOALS) {
            // It would be false to say that they never set out to do what they were doing already.
            if tally.chosen == 0 && pressing.pursuit.is_some_and(|(id, _)| rules.goals[id].name == goal.name)
            {
                continue;
            }
            let chosen = decisions.iter().find(|it| it.chosen.as_ref() == Some(&goal.name));
            let first = tally.chief_hindrance().map(|it| it.since).or(chosen.map(|it| it.tick));
            let label = goal.labelled(None);
            let why =
                if tally.chosen == 0 { tally.chief_hindrance() } else { tally.chief_obstacle() }.map(|it| {
                    let sort = if it.count == tally.decisions - tally.chosen { "only" } else { "chief" };
                    format!("The {sort} reason: {}.", plainly(&it.reason))
                });
            let text = match (tally.chosen, why) {
                (0, Some(why)) => format!("{name} never set out to {label}. {why}"),
                (times, Some(why)) => {
                    format!(
                        "{name} set out to {label} {}, and at other times could not. {why}",
                        so_often(times as u32)
                    )
                }
                (times, None) => {
                    format!("{name} set out to {label} {}, and it was not enough.", so_often(times as u32))
                }
            };
            links.extend(first.map(|tick| self.link(Tick(tick), text)));
        }
        links
    }

    /// The last start of each condition that drained the gauge.
    fn afflictions(&self, gauge: GaugeId) -> Vec<Link> {
        let (rules, mut seen) = (&self.world.rules, BTreeSet::new());
        let had_at_the_end = self.world.npc(self.victim).conditions;
        let starts = self.record.events.iter().rev().filter_map(|(tick, event)| {
            let Event::ConditionStarted { condition: id, .. } = *event else { return None };
            let condition = &rules.conditions[id];
            let drains = condition.status_effect.rates.iter().any(|&(on, rate)| on == gauge && rate < 0.0);
            let text = || {
                format!(
                    "{} was {}, and losing {} by it. {}",
                    self.name(),
                    spaced(&condition.name),
                    spaced(&rules.gauges[gauge].name),
                    condition.about
                )
                .trim_end()
                .to_owned()
            };
            (drains && had_at_the_end.contains(crate::base::Id::index(id)) && seen.insert(id))
                .then(|| self.link(*tick, text()))
        });
        starts.collect()
    }

    /// For a need that a room would have met: the last door or wall that was broken down.
    fn breach(&self, gauge: GaugeId) -> Option<Link> {
        let rules = &self.world.rules;
        let shuts_a_room = |name: &str| rules.names.kinds.find(name).is_some_and(|it| rules.kinds[it].opaque);
        let mut events =
            self.record.events.iter().rev().filter(|_| !rules.gauges[gauge].rates_by_place.is_empty());
        events.find_map(|(tick, event)| match event {
            Event::Changed(change) if is_wreck(change) && shuts_a_room(&change.name) => {
                Some(Link { at: change.at, ..self.link(*tick, change.text.clone()) })
            }
            _ => None,
        })
    }

    /// The last effect that changed or killed the victim during the decline.
    fn changes(&self) -> Vec<Link> {
        let changes = self.record.events.iter().rev().filter_map(|(tick, event)| match event {
            Event::Changed(change)
                if *tick >= self.onset.tick && ["change", "kill"].contains(&&*change.effect) =>
            {
                Some(
                    self.link(*tick, format!("{} That was the rule {}.", change.text, plainly(&change.rule))),
                )
            }
            _ => None,
        });
        changes.take(1).collect()
    }

    /// Who knew, and what they were doing, halfway through the decline.
    fn why_no_one_came(&self) -> String {
        const MOST_GOALS: usize = 3;
        let end = self.record.samples.last().unwrap_or(self.onset).tick;
        let then = self.sample_at(self.onset.tick + end.since(self.onset.tick) / 2);
        let knew = then.others.iter().filter(|(_, news)| news.is_some_and(|it| it > self.onset.tick));
        let mut doings = BTreeMap::<&str, usize>::new();
        for &(goal, _) in knew.clone() {
            *doings.entry(goal.map_or("idle", |it| &self.world.rules.goals[it].doing)).or_default() += 1;
        }
        let mut doings = Vec::from_iter(doings);
        doings.sort_unstable_by_key(|&(doing, count)| (std::cmp::Reverse(count), doing));
        let doings = doings.iter().take(MOST_GOALS).map(|(doing, count)| format!("{count} {doing}"));
        let (time, name) = (then.tick.time_of_day(), self.name());
        match (then.others.len(), knew.count()) {
            (0, _) => "There was no one else.".to_owned(),
            (_, 0) => format!("At {time}, no one had seen or heard {name} since the harm began."),
            (_, knew) => {
                let doings = listed(&Vec::from_iter(doings), "and");
                format!("At {time}, {} knew of it: {doings}.", counted(knew, "colonist"))
            }
        }
    }

    /// Who first came to help, and what became of the last who did. For a slow death from a hurt, that no one came.
    fn help(&self, gauge: Option<GaugeId>) -> Vec<Link> {
        const TIME_TO_HELP: u32 = 60;
        let (rules, name) = (&self.world.rules, self.name());
        let Some(end) = self.record.samples.last() else { return Vec::new() };
        let decline = self.record.samples.iter().filter(|it| it.tick >= self.onset.tick);
        let mut helped = decline.filter_map(|it| Some((it.tick, *it.helpers.first()?)));
        let Some(first) = helped.next() else {
            let is_hurt = gauge.is_some_and(|it| rules.gauges[it].motive.is_none());
            let is_slow = end.tick.since(self.onset.tick) > TIME_TO_HELP;
            let text = format!("No one had set out to help {name}. {}", self.why_no_one_came());
            return Vec::from_iter((is_hurt && is_slow).then(|| self.link(end.tick, text)));
        };
        let link = |(tick, (helper, goal)): (Tick, (NpcId, GoalId)), did: &str, rest: &str| {
            let (who, what) = (&self.world.npc(helper).name, rules.goals[goal].labelled(Some(name)));
            Link { npc: helper, ..self.link(tick, format!("{who} {did} to {what}{rest}.")) }
        };
        let last = helped.next_back().unwrap_or(first);
        let outcome = match end.tick.since(last.0) {
            0 => link(last, "was still trying", ", and was too late"),
            _ => link(last, "was the last who tried", ", and no one came after that"),
        };
        vec![link(first, "set out", ""), outcome]
    }
}
