//! Running the scripts of objects that several NPCs use together.

use std::sync::Arc;

use crate::rules::Turnover;
use crate::world::{Claimed, Event, NpcId, ScriptRun, Subject, World};

/// A script takes at most one transition a tick, so no script can hang one.
pub fn run(world: &mut World) {
    let (rules, now) = (Arc::clone(&world.rules), world.now());
    for ((object, goal), before) in std::mem::take(&mut world.state.scripts) {
        let Some(at) = world.object(object).map(|object| object.at) else { continue };
        let claims = world.state.claims.on(Subject::Object(object)).iter();
        let holders = claims
            .filter(|claim| matches!(claim.what, Claimed::Slot(_, offer, _) if offer == goal))
            .map(|claim| claim.holder);
        let users: Vec<NpcId> = holders
            .filter(|&npc| world.npc(npc).activity.as_ref().is_some_and(|activity| activity.using))
            .collect();
        let script = &rules.goals[goal].usage.script;
        let mut run = ScriptRun { users: users.len() as u32, ..before };
        let transition = script[usize::from(before.phase)].next.iter().find(|transition| {
            (transition.at_least..=transition.at_most).contains(&run.users)
                && now.since(before.since) >= transition.after
                && match transition.on {
                    None => true,
                    Some(Turnover::Join) => run.users > before.users,
                    Some(Turnover::Leave) => run.users < before.users,
                }
        });
        if let Some(transition) = transition {
            (run.phase, run.since) = (transition.to, now);
            world.emit(Event::PhaseStarted { goal, phase: transition.to, at });
            if let (Some(line), Some(&speaker)) =
                (&script[usize::from(transition.to)].say, users.iter().min())
            {
                world.say(speaker, line);
            }
        }
        // With no one there, a script that has nowhere left to go is over, and starts afresh.
        let is_resting = run.phase == 0 || script[usize::from(run.phase)].next.is_empty();
        if run.users > 0 || !is_resting {
            world.state.scripts.insert((object, goal), run);
        }
    }
}
