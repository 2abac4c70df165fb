//! Running the scripts of objects that several NPCs use together.

use std::sync::Arc;

use super::Scene;
use crate::rules::Turnover;
use crate::world::{Claimed, Event, NpcId, Party, ScriptRun, Subject};

/// A script takes at most one transition a tick, so no script can hang one.
pub fn run(scene: &mut Scene) {
    let (rules, now) = (Arc::clone(&scene.world.rules), scene.world.now());
    let (world, mut begun) = (&mut scene.world, Vec::new());
    for ((object, goal), before) in std::mem::take(&mut world.state.scripts) {
        let Some(at) = world.object(object).map(|object| object.at) else { continue };
        let claims = world.state.claims.on(Subject::Object(object)).iter();
        let mut holders = Vec::from_iter(claims.filter_map(|claim| match claim.what {
            Claimed::Slot(_, offer, slot) if offer == goal => Some((slot, claim.holder)),
            _ => None,
        }));
        holders.sort_unstable();
        let is_using = |&npc: &NpcId| world.npc(npc).activity.as_ref().is_some_and(|activity| activity.using);
        let users = Vec::from_iter(holders.into_iter().map(|(_, npc)| npc).filter(is_using));
        let script = &rules.goals[goal].usage.script;
        let mut run = ScriptRun { users: users.len() as u32, ..before };
        let transition = script[usize::from(before.phase)].next.iter().find(|transition| {
            let counted =
                users.iter().filter(|&&npc| transition.of.matches(&world.tags_of(world.npc(npc)))).count();
            (transition.at_least..=transition.at_most).contains(&(counted as u32))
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
            begun.push((&script[usize::from(transition.to)].then, users));
        }
        // With no one there, a script that has nowhere left to go is over, and starts afresh.
        let is_resting = run.phase == 0 || script[usize::from(run.phase)].next.is_empty();
        if run.users > 0 || !is_resting {
            world.state.scripts.insert((object, goal), run);
        }
    }
    for (effects, users) in begun.into_iter().filter(|(effects, _)| !effects.is_empty()) {
        for &user in &users {
            let lead = users.iter().find(|&&other| other != user).map(|&other| Party::Npc(other));
            scene.apply_effects(effects, &scene.world.scope(Party::Npc(user), lead));
        }
    }
}
