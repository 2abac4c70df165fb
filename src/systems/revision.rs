//! Changing the rules under a running world.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Scene, bodies};
use crate::rules::{Definitions, Membership, NpcType, Rules};
use crate::world::{Ending, Npc, ObjectId, Priority, World};

impl Scene {
    /// The same world under other rules. Activities that would now go differently start afresh.
    pub fn revised(&self, rules: Arc<Rules>) -> Result<Self, String> {
        let (mut world, old) = (self.world.clone(), &*self.world.rules);
        let changed = Definitions::of(old).changed_by(&Definitions::of(&rules));
        world.state.scripts.retain(|(_, goal), _| !changed.contains(goal));
        for (id, _) in self.world.state.npcs.everyone() {
            if world.npc(id).goal().is_some_and(|goal| changed.contains(&goal)) {
                world.end_activity(id, Ending::Interrupted);
            }
            world.npc_mut(id).last_goal = None;
            drop_roles_of_type(world.npc_mut(id), old, &rules);
        }

        let World { mut state, events, .. } = world;
        let (old_names, new_names) = (old.name_tables(), rules.name_tables());
        let numbers = old_names.leading_to(&new_names);
        state.adopt(&numbers, &rules)?;
        for (id, was) in self.world.state.npcs.everyone() {
            refit(&mut state.npcs[id], was, old, &rules);
        }
        let mut world = World::new(rules, state, crate::jobs::post);
        reclassify(&mut world, &self.world);

        world.events =
            events.into_iter().filter_map(|(tick, it)| Some((tick, it.renumbered(&numbers)?))).collect();
        world.state.teams.ids().for_each(|team| world.cancel_misfits(team));
        bodies::settle(&mut world);
        resume_growth(&mut world);
        for team in world.state.teams.values_mut() {
            team.review_soon(world.state.tick);
        }
        Ok(Self::new(world))
    }
}

fn role_names<'a>(kind: &NpcType, rules: &'a Rules) -> Vec<&'a str> {
    kind.roles.iter().map(|&role| &rules.names.roles[role]).collect()
}

/// Takes away the roles that the NPC's type gave it and gives no longer.
fn drop_roles_of_type(npc: &mut Npc, old: &Rules, new: &Rules) {
    let Some(kind) = new.names.types.find(&old.types[npc.kind].name) else { return };
    let still_given = role_names(&new.types[kind], new);
    for &role in &old.types[npc.kind].roles {
        if !still_given.contains(&&old.names.roles[role]) {
            npc.set_role(role, None, old);
        }
    }
}

/// Gives an NPC what the new rules would have given it, and keeps what is its own.
fn refit(npc: &mut Npc, was: &Npc, old: &Rules, rules: &Rules) {
    let kind = &rules.types[npc.kind];
    npc.fit_levels(rules);
    let given_before = role_names(&old.types[was.kind], old);
    for &role in kind.roles.iter().filter(|&&role| !given_before.contains(&&rules.names.roles[role])) {
        npc.set_role(role, Some(Priority::Normal), rules);
    }
    if was.capacity == old.usual_capacity(was.kind, was.age) {
        npc.capacity = rules.usual_capacity(npc.kind, npc.age).max(npc.pack.bulk(rules));
    }

    let traits_of = |kind: &NpcType, rules: &Rules| {
        Vec::from_iter(kind.traits.iter().map(|&(id, strength)| (rules.traits[id].name.clone(), strength)))
    };
    let (before, now) = (traits_of(&old.types[was.kind], old), traits_of(kind, rules));
    let lost = before.iter().filter(|it| !now.contains(it)).map(|(name, _)| (name, 0.0));
    for (name, strength) in
        lost.chain(now.iter().filter(|it| !before.contains(it)).map(|(name, it)| (name, *it)))
    {
        rules.names.traits.find(name).into_iter().for_each(|id| npc.set_trait(id, strength, rules));
    }
    for (id, strength) in npc.traits.clone() {
        npc.set_trait(id, strength, rules);
    }
    for id in npc.conditions() {
        npc.set_condition(id, true, rules);
    }
}

/// A plant that did not grow back before may do so now, or sooner.
fn resume_growth(world: &mut World) {
    let (state, rules) = (&mut world.state, &world.rules);
    let due: BTreeMap<ObjectId, _> =
        std::mem::take(&mut state.growth).into_iter().map(|(due, id)| (id, due)).collect();
    for (id, plant) in state.objects.iter().filter(|(_, plant)| plant.site.is_none()) {
        if let Some(harvest) = rules.kinds[plant.kind].harvest
            && let Some(ticks) = harvest.regrow
            && plant.holds.count(harvest.item) < harvest.count
        {
            let afresh = rules.calendar.after_growing(state.tick, ticks);
            state.growth.insert((due.get(&id).map_or(afresh, |&due| afresh.min(due)), id));
        }
    }
}

/// Those whose type has been said to be animals, or said not to be, take the membership that follows.
fn reclassify(world: &mut World, before: &World) {
    let rules = Arc::clone(&world.rules);
    for (id, was) in
        before.living().filter(|(_, npc)| !matches!(npc.membership, Membership::Guest | Membership::Prisoner))
    {
        let npc = world.npc(id);
        if rules.types[npc.kind].is_animal != before.rules.types[was.kind].is_animal {
            let is_kept = world.members(npc.team).any(|(_, other)| !other.is_animal(&rules));
            world.npc_mut(id).membership = npc.usual_membership(npc.is_animal(&rules), is_kept);
        }
    }
}
