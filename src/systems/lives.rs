//! What changes slowly in a life: mood, bonds and age.

use std::sync::Arc;

use super::endings::leave;
use crate::base::Id;
use crate::rules::{AgeId, Milestone, Moment, Rules, TypeId};
use crate::world::{Ending, Event, HeldMemory, NpcId, Origin, Party, Priority, World};

const FEEL_EVERY: u32 = 10;
/// The share of the gap between a mood and its target that is closed at each update.
const MOOD_FOLLOWS: f32 = 0.12;
const REFLECT_EVERY: u32 = 120;

pub fn run(world: &mut World) {
    let (rules, now) = (Arc::clone(&world.rules), world.now());
    for id in world.state.npcs.present_ids().filter(|id| now.is_turn(FEEL_EVERY, id.index())) {
        if !world.npc(id).is_alive() {
            continue;
        }
        feel(world, id, &rules);
        world.npc_mut(id).director.expire(now);
        if now.is_turn(REFLECT_EVERY, id.index()) {
            for (other, _) in world.npc(id).bonds.clone() {
                world.review_bonds(id, other);
            }
        }
        grow(world, id, &rules);
        if world.npc(id).errand.is_some_and(|errand| errand.until <= now) {
            leave(world, id);
        }
    }
}

fn feel(world: &mut World, id: NpcId, rules: &Rules) {
    let (date, npc) = (world.now(), world.npc_mut(id));
    for memory in npc.conditions().filter_map(|condition| rules.conditions[condition].memory) {
        npc.remember(HeldMemory { of: None, memory, date }, rules);
    }
    if let Some(mood) = rules.defaults.mood.filter(|&mood| npc.level(mood).is_some()) {
        let due = npc.feelings(date, rules).fold(rules.gauges[mood].start, |sum, (_, by)| sum + by);
        npc.change(mood, (due - npc.value(mood, rules)) * MOOD_FOLLOWS);
    }
}

fn grow(world: &mut World, id: NpcId, rules: &Rules) {
    let (now, npc) = (world.now(), world.npc(id));
    let Some((_, age)) = rules.ages[npc.age]
        .lasts
        .zip(rules.ages[npc.age].becomes)
        .filter(|&(lasts, _)| now.since(npc.aged) >= lasts)
    else {
        return;
    };
    change_form(world, id, npc.kind, age);
}

/// Gives an NPC a type and an age, with the roles, traits and pack that go with them.
pub fn change_form(world: &mut World, id: NpcId, kind: TypeId, age: AgeId) {
    let (rules, now) = (&*Arc::clone(&world.rules), world.now());
    world.end_activity(id, Ending::Interrupted);
    let npc = world.npc_mut(id);
    npc.set_rates(Origin::Age(npc.age), [], rules);
    if npc.capacity == rules.usual_capacity(npc.kind, npc.age) {
        npc.capacity = rules.usual_capacity(kind, age).max(npc.pack.bulk(rules));
    }
    if npc.kind != kind {
        let (old, new) = (&rules.types[npc.kind], &rules.types[kind]);
        old.roles.iter().for_each(|&role| npc.set_role(role, None, rules));
        old.traits.iter().for_each(|&(id, _)| npc.set_trait(id, 0.0, rules));
        new.roles.iter().for_each(|&role| npc.set_role(role, Some(Priority::Normal), rules));
        new.traits.iter().for_each(|&(id, strength)| npc.set_trait(id, strength, rules));
    }
    let has_grown = npc.age != age || npc.kind == kind;
    (npc.kind, npc.age, npc.wake) = (kind, age, now);
    npc.fit_levels(rules);
    if !has_grown {
        return;
    }
    npc.aged = now;
    for &job in &rules.ages[age].jobs {
        if npc.roles.iter().all(|&(held, _)| held != job) {
            npc.set_role(job, Some(Priority::Normal), rules);
        }
    }
    let (at, tale) = (npc.at, rules.ages[age].tale.as_ref().filter(|_| npc.is_colonist()));
    if let Some(text) = tale.map(|tale| tale.told(&[("name", &npc.name)])) {
        world.tell_tale(text, Some(at), true);
    }
    world.emit(Event::Grew { npc: id, age });
    world.record(Milestone::Grew, id, None, |rules| &rules.ages[age].name);
    world.notice(Moment::Grew, age, Party::Npc(id), None);
}
