//! The built-in director, which follows the rules' cues. It always runs, and is worked out again in a
//! replay. A model's answer to the same occasion comes later, as a command, and takes its place.

mod answers;

use std::sync::Arc;

pub use answers::{Checked, apply, check};

use super::Scene;
use crate::base::Id;
use crate::base::text::spaced;
use crate::mind::distant_places;
use crate::rules::{Cue, CueId, GoalId, IncidentId, Prose, Trigger};
use crate::world::{
    Author, Directive, DirectorInfluence, Event, Hook, NpcId, Nudge, Occasion, TeamId, World,
};

pub fn run(scene: &mut Scene) {
    let rules = Arc::clone(&scene.world.rules);
    for (id, occasion) in std::mem::take(&mut scene.world.state.occasions) {
        if let (Occasion::Arrived, npc) = (occasion, scene.world.npc_mut(id)) {
            let given = rules
                .axes
                .iter()
                .zip(&npc.personality)
                .filter(|&(_, &amount)| amount != 0.0 && !npc.backstory.is_empty());
            npc.director.given_axes = given.map(|(axis, _)| axis.clone()).collect();
        }
        let (npc, now) = (scene.world.npc(id), scene.world.now());
        let other = if let Occasion::Remembered(_, of) = occasion { of } else { None };
        let backstory = matches!(occasion, Occasion::Arrived).then(|| Prose::of(&npc.backstory));
        let recalled = npc
            .memories
            .iter()
            .filter(|it| other.is_some() && it.of == other && it.freshness(now, &rules) > 0.0);
        let recalled = Vec::from_iter(recalled.map(|it| Prose::of(&rules.memories[it.memory].about)));
        let is_due = |cue: &Cue| match (&cue.trigger, occasion) {
            (Trigger::Backstory(words), _) => backstory.as_ref().is_some_and(|text| words.are_in(text)),
            (&Trigger::Memory(wanted), Occasion::Remembered(memory, _)) => wanted == memory,
            (&Trigger::Condition(wanted), Occasion::Became(condition)) => wanted == condition,
            // The newest must be one of them, or any chat would stir up an old grudge.
            (Trigger::Recalls(words, times), _) => {
                recalled.last().is_some_and(|newest| words.are_in(newest))
                    && recalled.iter().filter(|text| words.are_in(text)).count() >= *times as usize
            }
            _ => false,
        };
        for cue in cues_where(&rules.cues, is_due) {
            give(scene, id, cue, other, describe(&scene.world, occasion));
        }
    }
}

pub fn answer_incident(scene: &mut Scene, incident: IncidentId, is_over: bool) {
    let rules = Arc::clone(&scene.world.rules);
    for cue in cues_where(
        &rules.cues,
        |cue| matches!(cue.trigger, Trigger::Incident(it) if it == incident && cue.is_lesson() == is_over),
    ) {
        for id in Vec::from_iter(scene.world.members(TeamId::PLAYER).map(|(id, _)| id)) {
            give(
                scene,
                id,
                cue,
                None,
                format!("the colony met with: {}", spaced(&rules.incidents[incident].name)),
            );
        }
    }
}

fn cues_where(cues: &[Cue], is_due: impl Fn(&Cue) -> bool) -> impl Iterator<Item = CueId> {
    cues.iter().enumerate().filter(move |(_, cue)| is_due(cue)).map(|(place, _)| CueId::from_index(place))
}

/// What has happened, in the NPC's own words.
fn describe(world: &World, occasion: Occasion) -> String {
    let rules = &world.rules;
    match occasion {
        Occasion::Arrived => "I arrived".to_owned(),
        Occasion::Remembered(memory, of) => {
            format!("{} {}", of.map_or("I", |other| &world.npc(other).name), rules.memories[memory].about)
        }
        Occasion::Became(condition) => format!("I was {}", spaced(&rules.conditions[condition].name)),
    }
}

fn give(scene: &mut Scene, id: NpcId, which: CueId, other: Option<NpcId>, occasion: String) {
    let (rules, now, npc) = (Arc::clone(&scene.world.rules), scene.world.now(), scene.world.npc(id));
    let (cue, name) = (&rules.cues[which.index()], &rules.names.cues[which]);
    let is_too_soon = npc
        .director
        .cued
        .iter()
        .any(|(cued, about, until)| (&**cued, *about) == (name, other) && *until > now);
    if is_too_soon || !npc.is_alive() || !npc.is_member() {
        return;
    }
    let reason: Arc<str> = cue
        .reason
        .told(&[
            ("name", &npc.name),
            ("other", other.map_or("someone", |other| &scene.world.npc(other).name)),
        ])
        .into();
    let is_backstory = matches!(cue.trigger, Trigger::Backstory(_));
    let lasting = if is_backstory { Hook::Backstory } else { Hook::Reflection };
    let shifts = Vec::from_iter(cue.personality.iter().map(|&(axis, by)| (rules.axes[axis].clone(), by)));
    let visit = cue
        .visit
        .and_then(|offer| Some(Directive::Visit(offer, *distant_places(&scene.view(id), offer).first()?)));

    let mut directives =
        Vec::from_iter((!shifts.is_empty()).then_some((lasting, Directive::Personality(shifts))));
    let can_pursue = |goal: GoalId| {
        rules.goals[goal].offer.is_some()
            || npc.roles.iter().any(|&(role, _)| rules.roles[role].goals.contains(&goal))
    };
    let incentives = cue.incentives.iter().filter(|&&(goal, _)| is_backstory || can_pursue(goal));
    directives.extend(incentives.map(|&(goal, by)| (lasting, Directive::Incentive(goal, by))));
    directives.extend(
        cue.offers
            .iter()
            .map(|&(offer, by)| Directive::Offer(offer, by))
            .chain(visit)
            .map(|it| (Hook::Offers, it)),
    );
    directives.extend(other.zip(cue.bias).map(|(other, by)| (Hook::Bias, Directive::Bias(other, by))));

    let mut hooks = Vec::from_iter(directives.iter().map(|&(hook, _)| hook));
    hooks.dedup();
    let npc = scene.world.npc_mut(id);
    if !is_backstory {
        let cued = &mut npc.director.cued;
        cued.drain(..(cued.len() + 1).saturating_sub(DirectorInfluence::MOST));
        cued.push((name.into(), other, now + cue.cooldown.unwrap_or(cue.lasts)));
    }
    for (hook, directive) in directives {
        let until = (hook != lasting).then_some(now + cue.lasts);
        npc.nudge(
            Nudge {
                directive,
                hook,
                author: Author::BuiltIn,
                reason: Arc::clone(&reason),
                since: now,
                until,
            },
            &rules,
        );
    }
    // Backstories are told by the arrival itself, and a large world would begin with thousands.
    for hook in hooks.into_iter().filter(|&hook| hook != Hook::Backstory) {
        let (reason, occasion) = (Arc::clone(&reason), occasion.clone());
        scene.world.emit(Event::Directed { npc: id, hook, author: Author::BuiltIn, reason, occasion, other });
    }
}
