//! Motives and stats drift, conditions come and go, and a need that is neglected for too long kills.

use std::sync::Arc;

use super::endings::die;
use crate::base::english::in_words;
use crate::base::text::spaced;
use crate::base::{Id, TICKS_PER_DAY, prefetch};
use crate::rules::{ConditionId, Moment, Rules, Trigger};
use crate::world::{Event, Npc, NpcId, Occasion, Party, World};

pub fn run(world: &mut World) {
    let rules = Arc::clone(&world.rules);
    for (place, id) in world.state.npcs.present_ids().enumerate() {
        world.state.npcs.present().get(place + 8).inspect(|ahead| prefetch(&ahead.levels));
        if !world.npc(id).is_alive() {
            continue;
        }
        match drift(world.npc_mut(id), &rules) {
            Some(cause) => die(world, id, cause),
            None if world.npc(id).is_settled => {}
            None => update_conditions(world, id, &rules),
        }
    }
}

/// Gives everyone the conditions that their levels call for, without a tick passing.
pub fn settle(world: &mut World) {
    let rules = Arc::clone(&world.rules);
    for id in world.state.npcs.present_ids() {
        if world.npc(id).is_alive() {
            update_conditions(world, id, &rules);
        }
    }
}

/// Moves each level by its rate, and returns the cause of death if this tick brings one.
fn drift<'a>(npc: &mut Npc, rules: &'a Rules) -> Option<&'a str> {
    let (mut is_calm, mut is_empty) = (true, false);
    for level in npc.levels.iter_mut().flatten() {
        level.value = (level.value + level.rate).clamp(0.0, 100.0);
        level.empty_for = if level.value > 0.0 { 0 } else { level.empty_for.saturating_add(1) };
        is_calm &= (level.calm[0] < level.value) & (level.value < level.calm[1]);
        is_empty |= level.empty_for >= level.fatal_after;
    }
    npc.is_settled &= is_calm;
    if !is_empty {
        return None;
    }
    let levels = npc.levels.iter().zip(rules.gauges.values());
    let mut fatal =
        levels.filter(|(level, _)| level.is_some_and(|level| level.empty_for >= level.fatal_after));
    fatal.find_map(|(_, gauge)| {
        gauge.motive.as_ref().map(|motive| motive.death.as_str()).or(gauge.stat.death.as_deref())
    })
}

pub fn update_conditions(world: &mut World, id: NpcId, rules: &Rules) {
    let (now, global_tags, npc) = (world.now(), world.global_tags, world.npc_mut(id));
    // A condition that changes below unsettles it again, since others may follow from that one.
    npc.is_settled = true;
    for (level, gauge) in npc.levels.iter_mut().zip(rules.gauges.values()) {
        if let Some(level) = level.as_mut().filter(|level| !level.is_calm()) {
            level.calm = gauge.calm_around(level.value);
        }
    }
    for (condition, definition) in rules.conditions.iter() {
        let npc = world.npc_mut(id);
        let held = npc.conditions.contains(condition.index());
        if npc.is_due(condition, global_tags, rules) == held {
            continue;
        }
        npc.set_condition(condition, !held, rules);
        if !held
            && rules.cues.iter().any(|cue| matches!(cue.trigger, Trigger::Condition(it) if it == condition))
        {
            world.state.occasions.push((id, Occasion::Became(condition)));
        }
        world.notice(
            if held { Moment::ConditionEnded } else { Moment::ConditionStarted },
            condition,
            Party::Npc(id),
            None,
        );
        let npc = world.npc_mut(id);
        let forbids =
            |goal| definition.status_effect.multiplier_for(goal, rules.goals[goal].group) == Some(0.0);
        if !held && npc.goal().is_some_and(forbids) {
            npc.wake = now;
        }
        if definition.is_quiet {
            continue;
        }
        if held {
            world.emit(Event::ConditionEnded { npc: id, condition });
            continue;
        }
        // Something has happened to it, so it looks at its options again.
        npc.wake = now;
        if definition.alert {
            alert(world, id, condition);
        }
        world.emit(Event::ConditionStarted { npc: id, condition });
        let (npc, tale) = (world.npc(id), definition.tale.as_ref());
        let news = tale.filter(|_| npc.is_colonist()).map(|tale| tale.told(&[("name", &npc.name)]));
        if let Some(text) = news.filter(|text| !world.is_in_chronicle(text)) {
            world.tell_tale(text, Some(npc.at), false);
        }
    }
}

/// One alert names all who have a condition, and for some hours no one else's falling into it is news.
fn alert(world: &mut World, id: NpcId, condition: ConditionId) {
    const QUIET_FOR: u32 = 240;
    let (npc, name) = (world.npc(id), spaced(&world.rules.conditions[condition].name));
    let (team, at, own_topic) = (npc.team, npc.at, format!("{} is {name}.", npc.name));
    let topic = format!("someone is {name}");
    if world.has_alerted(team, &topic, QUIET_FOR) || world.has_alerted(team, &own_topic, TICKS_PER_DAY) {
        return;
    }
    let others = world
        .on_team(team)
        .filter(|&(other, it)| other != id && it.is_due(condition, world.global_tags, &world.rules));
    let text = match &Vec::from_iter(others.map(|(_, other)| &other.name))[..] {
        [] => own_topic.clone(),
        [other] => format!("{} and {other} are {name}.", npc.name),
        others => format!("{} and {} others are {name}.", npc.name, in_words(others.len())),
    };
    let now = world.now();
    world.state.teams[team].alerted.push((topic, now));
    world.alert(team, own_topic, text, Some(at));
}
