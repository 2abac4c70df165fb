//! Reactions that set each other off for ever, and flags, questions and targets that come to nothing.

use std::collections::BTreeSet;

use super::Linter;
use crate::base::{Id, IdSet};
use crate::rules::source::Value;
use crate::rules::{
    At, Effect, EffectVerb, Input, Moment, Reaction, ReactionId, Reactor, Requirement, Verb, Who,
};

/// The event that an effect leads to straight away, with what it is of where that can be told.
fn raised_by(effect: &Effect) -> Option<(Moment, Option<usize>)> {
    Some(match effect.verb {
        EffectVerb::Place { object: kind, .. } | EffectVerb::Transform(kind, _) => {
            (Moment::Placed, Some(kind.index()))
        }
        EffectVerb::Bring { ref newcomer, .. } => (Moment::Arrived, Some(newcomer.kind.index())),
        EffectVerb::Set(flag, _) | EffectVerb::Add(flag, _) => (Moment::FlagSet, Some(flag.index())),
        EffectVerb::Start(incident) => (Moment::IncidentStarted, Some(incident.index())),
        EffectVerb::Kill(_) => (Moment::Died, None),
        _ => return None,
    })
}

/// Nothing holds it back once it has been set off.
fn is_certain(reaction: &Reaction) -> bool {
    reaction.chance >= 1.0
        && reaction.when.is_empty()
        && reaction.requires.is_empty()
        && reaction.near.is_none()
}

fn sets_off(effect: &Effect, reaction: &Reaction) -> bool {
    let aim = &effect.aim;
    let is_sure =
        aim.after == 0 && aim.chance >= 1.0 && aim.requires.is_empty() && aim.filter.when.is_empty();
    let is_its_own = |of: Option<usize>| match (reaction.reactor, reaction.on) {
        (Reactor::Object(kind), Some(Moment::Placed)) => of == Some(kind.index()),
        (Reactor::Type(kind), Some(Moment::Arrived)) => of == Some(kind.index()),
        (reactor, on) => reactor == Reactor::World || on != Some(Moment::Died),
    };
    // A flag is set only once, unless something clears it.
    let clears = |flag| {
        reaction
            .then
            .iter()
            .any(|it| matches!(it.verb, EffectVerb::Clear(cleared) if Some(cleared.index()) == flag))
    };
    raised_by(effect).is_some_and(|(moment, of)| {
        is_sure
            && reaction.on == Some(moment)
            && of.is_none_or(|of| reaction.is_about(of))
            && is_its_own(of)
            && (moment != Moment::FlagSet || clears(of))
    })
}

impl<'a> Linter<'a> {
    pub(super) fn check_effects(&self) {
        let rules = self.rules;
        let mut told = BTreeSet::new();
        for (id, reaction) in rules.reactions.all.iter() {
            let (name, Some(written)) = (&rules.names.reactions[id], self.reaction(id)) else { continue };
            if let Some(ring) = self.ring_through(id).filter(|_| !told.contains(&id)) {
                let names = Vec::from_iter(ring.iter().chain([&id]).map(|&it| &rules.names.reactions[it]));
                written.warn(
                    format!("these reactions set each other off for ever: {}", names.join(" → ")),
                    "give one of them a `chance`, a `when` or a `requires`, or give its effect an `after`",
                );
                told.extend(ring);
            }
            let needs_target = |it: &&std::sync::Arc<Effect>| {
                it.aim.who == Some(Who::Target) || it.aim.at == Some(At::Target)
            };
            if let Some(effect) = reaction
                .then
                .iter()
                .find(needs_target)
                .filter(|_| reaction.every.is_some() && reaction.near.is_none())
            {
                written.warn(
                    format!("`{name}` has no target, so its `{}` does nothing", effect.word),
                    "give the reaction a `near`, or give the effect a `within`",
                );
            }
            let mut inputs = reaction.requires.iter().flat_map(Requirement::inputs);
            if reaction.every.is_some()
                && reaction.near.is_none()
                && inputs.any(|it| matches!(it, Input::Target(_)))
            {
                written.warn(
                    format!("`{name}` has no target, so its `requires` reads nothing"),
                    "give the reaction a `near`, or read `item_count`, `damage` or `flag`, which are its own",
                );
            }
        }
        for ((id, name), written) in rules.names.flags.iter().zip(self.section("flags")) {
            let is_set = rules.effects().any(
                |it| matches!(it.verb, EffectVerb::Set(flag, _) | EffectVerb::Add(flag, _) if flag == id),
            );
            if written.is_new && !is_set && self.presence.is_some_and(|it| !it.flags.contains(id.index())) {
                written.body.warn(
                    format!("nothing sets the flag `{name}`, so it is always 0"),
                    format!("add the effect \"set:{name}\" somewhere"),
                );
            }
        }
        for ((id, name), written) in rules.names.questions.iter().zip(self.section("questions")) {
            if written.is_new
                && !rules.effects().any(
                    |it| matches!(it.verb, EffectVerb::Ask(asked) | EffectVerb::Accuse(asked) if asked == id),
                )
            {
                written.body.warn(
                    format!("nothing asks the question `{name}`"),
                    format!("add the effect \"ask:{name}\" somewhere"),
                );
            }
        }
    }

    pub(super) fn check_foes(&self) {
        let blows =
            self.rules.goals.values().flat_map(|goal| &goal.steps).filter_map(|step| match &step.verb {
                Verb::Strike(blow) => Some(blow.on.index()),
                _ => None,
            });
        let struck = IdSet::from_iter(blows);
        for (kind, written) in self.rules.types.values().zip(self.section("types")) {
            if written.is_new && kind.threat > 0.0 && !struck.is_empty() && !kind.gauges().overlaps(&struck) {
                written.at("threat").note(format!(
                    "no blow can hurt `{}`, so guards would fight one for ever; give it the stat `health`, or frighten with an aura in place of `threat`",
                    kind.name
                ));
            }
        }
    }

    /// Where a reaction is written.
    fn reaction(&self, id: ReactionId) -> Option<Value<'a>> {
        let name = &self.rules.names.reactions[id];
        let section = match self.rules.reactions.all[id].reactor {
            Reactor::World => return self.root.peek("reactions")?.peek(name),
            Reactor::Object(_) => "objects",
            Reactor::Type(_) => "types",
            Reactor::Trait(id) if self.rules.is_discovery(id) => "discoveries",
            Reactor::Trait(id) if !self.rules.is_character(id) => "ambitions",
            Reactor::Trait(_) => "traits",
            Reactor::Condition(_) => "conditions",
        };
        let (owner, own) = name.split_once('.')?;
        self.root.peek(section)?.peek(owner)?.peek("reactions")?.peek(own)
    }

    /// A chain of reactions that are each sure to set the next off, from this one and back to it.
    fn ring_through(&self, start: ReactionId) -> Option<Vec<ReactionId>> {
        let all = &self.rules.reactions.all;
        let next = |&id: &ReactionId| {
            let follows = move |(_, other): &(ReactionId, &Reaction)| {
                is_certain(other) && all[id].then.iter().any(|it| sets_off(it, other))
            };
            Vec::from_iter(all.iter().filter(follows).map(|(other, _)| other))
        };
        let mut ring = pathfinding::prelude::bfs_loop(&start, next)?;
        ring.pop();
        Some(ring)
    }
}
