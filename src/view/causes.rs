//! What the rules have been doing to the world, and what they are about to do.

use std::collections::{BTreeMap, VecDeque};

use crate::base::english::counted;
use crate::base::text::{duration, reading, spaced};
use crate::base::{Pos, Tick};
use crate::rules::{ReactionId, Rules};
use crate::world::{Change, Event, Flags, TeamId, World};

const MOST_KEPT: usize = 2000;
const MOST_LISTED: usize = 40;

/// The latest reactions and changes, the oldest first.
#[derive(Clone, Default)]
pub struct CauseLog {
    reactions: VecDeque<(Tick, String)>,
    changes: VecDeque<(Tick, Change)>,
}

impl CauseLog {
    pub(super) fn note(&mut self, tick: Tick, event: &Event) {
        match event {
            Event::Reacted { reaction, .. } => self.reactions.push_back((tick, reaction.clone())),
            Event::Changed(change) => self.changes.push_back((tick, (**change).clone())),
            _ => return,
        }
        self.reactions.drain(..self.reactions.len().saturating_sub(MOST_KEPT));
        self.changes.drain(..self.changes.len().saturating_sub(MOST_KEPT));
    }

    pub(super) fn until(&self, tick: Tick) -> Self {
        let mut log = self.clone();
        log.reactions.retain(|&(when, _)| when <= tick);
        log.changes.retain(|&(when, _)| when <= tick);
        log
    }

    /// The last few changes at a place, the newest first.
    pub(super) fn at(&self, at: Pos, now: Tick) -> impl Iterator<Item = String> {
        self.changes
            .iter()
            .rev()
            .filter(move |(_, change)| change.at == at)
            .take(3)
            .map(move |it| told(it, now))
    }
}

fn ago(tick: Tick, now: Tick) -> String {
    if tick == now { "just now".to_owned() } else { format!("{} ago", duration(now.since(tick))) }
}

fn told((tick, change): &(Tick, Change), now: Tick) -> String {
    format!("{} That was {}, by the rule {}.", change.text, ago(*tick, now), change.rule)
}

/// Each flag's name and value, with its description from the rules.
pub(super) fn described_flags(flags: &Flags, rules: &Rules) -> Vec<(String, String)> {
    let described = flags.iter().map(|(flag, value)| {
        let amount = if value == 1.0 { String::new() } else { format!(" {}", reading(value)) };
        (spaced(&rules.names.flags[flag]) + &amount, rules.flags[flag].about.clone())
    });
    described.collect()
}

/// What sets a reaction off: "every 2 h, one time in 4".
pub(super) fn trigger(id: ReactionId, rules: &Rules) -> String {
    let reaction = &rules.reactions.all[id];
    let parts = [
        reaction.on.map(|moment| format!("on {}", spaced(moment.name()))),
        reaction.every.map(|ticks| format!("every {}", duration(ticks))),
        reaction.near.as_ref().map(|_| "with something near".to_owned()),
        (!reaction.when.is_empty()).then(|| format!("when {}", reaction.when.describe(&rules.names))),
        reaction.requires.first().map(|it| format!("needing {}", it.about)),
        (reaction.chance < 1.0).then(|| format!("with a chance of {}%", reading(reaction.chance * 100.0))),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(", ")
}

/// Headings, each with its entries: a name and some words about it.
pub type Causes = Vec<(&'static str, Vec<(String, String)>)>;

pub(super) fn causes(world: &World, log: &CauseLog) -> Causes {
    let (rules, now) = (&world.rules, world.now());
    let reactions = rules.names.reactions.iter().map(|(id, name)| {
        let mut times = log.reactions.iter().filter(|(_, reaction)| reaction == name).map(|&(tick, _)| tick);
        let lately = match times.next_back() {
            Some(last) => format!(
                "Lately it has happened {}, last {}.",
                counted(1 + times.count(), "time"),
                ago(last, now)
            ),
            None => "It has not happened lately.".to_owned(),
        };
        (format!("{name}: {}", trigger(id, rules)), format!("{} {lately}", rules.reactions.all[id].about))
    });
    let mut coming: BTreeMap<&str, (Tick, usize)> = BTreeMap::new();
    world.state.pending.delayed.iter().for_each(|it| coming.entry(&it.effect).or_insert((it.due, 0)).1 += 1);
    let coming = coming.into_iter().filter_map(|(source, (first, count))| {
        let effect = rules.delayed.get(source)?;
        let when = format!("{}, the first in {}.", counted(count, "time"), duration(first.since(now)));
        Some((format!("{}: {}", effect.rule, spaced(&effect.word)), when))
    });
    let changes = log.changes.iter().rev().take(MOST_LISTED).map(|it| (String::new(), told(it, now)));
    vec![
        ("The latest changes", changes.collect()),
        ("The colony's flags", described_flags(&world.state.teams[TeamId::PLAYER].flags, rules)),
        ("Still to come", coming.collect()),
        ("Reactions", reactions.collect()),
    ]
}
