//! Motives and stats drift, conditions come and go, and a need that is neglected for too long kills.

use std::sync::Arc;

use crate::base::Id;
use crate::base::text::spaced;
use crate::rules::Rules;
use crate::world::{Death, Ending, Event, Holder, Knowledge, Npc, NpcId, World};

pub fn run(world: &mut World) {
    let rules = Arc::clone(&world.rules);
    for id in world.state.npcs.ids() {
        if !world.npc(id).is_alive() {
            continue;
        }
        match drift(world.npc_mut(id), &rules) {
            Some(cause) => die(world, id, cause),
            None => update_conditions(world, id, &rules),
        }
    }
}

/// Gives everyone the conditions that their levels call for, without a tick passing.
pub fn settle(world: &mut World) {
    let rules = Arc::clone(&world.rules);
    for id in world.state.npcs.ids() {
        if world.npc(id).is_alive() {
            update_conditions(world, id, &rules);
        }
    }
}

/// Gives the cause of death, if this tick brings one.
fn drift<'a>(npc: &mut Npc, rules: &'a Rules) -> Option<&'a str> {
    let mut cause = None;
    for (level, gauge) in npc.levels.iter_mut().zip(rules.gauges.values()) {
        let Some(level) = level else { continue };
        level.value = (level.value + level.rate).clamp(0.0, 100.0);
        level.empty_for = if level.value > 0.0 { 0 } else { level.empty_for.saturating_add(1) };
        if level.empty_for > 0 && gauge.fatal_after().is_some_and(|ticks| level.empty_for >= ticks) {
            cause = gauge.motive.as_ref().map(|motive| motive.death.as_str());
        }
    }
    cause
}

pub fn update_conditions(world: &mut World, id: NpcId, rules: &Rules) {
    let now = world.now();
    for (condition, definition) in rules.conditions.iter() {
        let npc = world.npc_mut(id);
        let held = npc.conditions.contains(condition.index());
        if npc.is_due(condition, rules) == held {
            continue;
        }
        npc.set_condition(condition, !held, rules);
        if held {
            world.emit(Event::ConditionEnded { npc: id, condition });
            continue;
        }
        // Something has happened to it, so it looks at its options again.
        npc.wake = now;
        if definition.alert {
            let (team, at, text) =
                (npc.team, npc.at, format!("{} is {}.", npc.name, spaced(&definition.name)));
            world.alert(team, text.clone(), text, Some(at));
        }
        world.emit(Event::ConditionStarted { npc: id, condition });
    }
}

/// Frees all that it had claimed, and leaves its pack where others can fetch it.
pub fn die(world: &mut World, id: NpcId, cause: &str) {
    world.end_activity(id, Ending::Interrupted);
    let tick = world.now();
    let npc = world.npc_mut(id);
    npc.death = Some(Death { tick, cause: cause.to_owned() });
    npc.steered = false;
    npc.knowledge = Knowledge::default();
    let (at, team, pack) = (npc.at, npc.team, npc.pack.clone());
    for (item, count) in pack.iter() {
        world.transfer(Holder::Npc(id), Holder::Ground(at, Some(team)), item, count);
    }
    world.state.teams[team].review_soon(tick);
    world.emit(Event::Died { npc: id, cause: cause.to_owned() });
}
