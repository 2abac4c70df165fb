//! Changing how two teams stand, and what an NPC is to its own.

use crate::rules::{Access, Membership, Relation, RoleId, Rules};
use crate::world::{Ending, Npc, NpcId, Priority, TeamId, World};

/// Whoever was using the other team's things, or was on the way to, stops if they may no longer.
pub fn set_relation(world: &mut World, one: TeamId, other: TeamId, relation: Relation) {
    let before = world.state.relations.clone();
    world.state.relations.set(one, other, relation);
    let is_turned_out = |npc: &Npc| {
        let spots = npc
            .activity
            .iter()
            .flat_map(|it| &it.plan[it.plan_step..])
            .filter_map(|it| it.binding.target.spot());
        spots.filter_map(|spot| world.object(spot.object)).any(|object| {
            before.may(npc, Access::Use, object.team).is_ok()
                && world.state.relations.may(npc, Access::Use, object.team).is_err()
        })
    };
    let turned_out: Vec<NpcId> =
        world.living().filter(|(_, npc)| is_turned_out(npc)).map(|(id, _)| id).collect();
    turned_out.into_iter().for_each(|id| world.end_activity(id, Ending::Interrupted));
    [one, other].into_iter().for_each(|team| world.cancel_misfits(team));
}

/// `None` takes the role away, and with it any activity that only that role gave.
pub fn set_role(world: &mut World, id: NpcId, role: RoleId, priority: Option<Priority>) {
    let (rules, npc) = (&world.rules, &mut world.state.npcs[id]);
    npc.set_role(role, priority, rules);
    if priority.is_some() {
        note_new_role(npc, role, rules);
    }
    let still_holds = |goal| npc.roles.iter().any(|&(held, _)| rules.roles[held].goals.contains(&goal));
    if npc.goal().is_some_and(|goal| rules.roles[role].goals.contains(&goal) && !still_holds(goal)) {
        world.end_activity(id, Ending::Interrupted);
    }
}

/// One that was taken for an animal only because it had no work is a member once it is given some.
fn note_new_role(npc: &mut Npc, role: RoleId, rules: &Rules) {
    let was_guessed = rules.types[npc.kind].is_animal.is_none() && npc.errand.is_none();
    if was_guessed && rules.is_work(role) && matches!(npc.membership, Membership::Animal | Membership::Wild) {
        npc.membership = Membership::Member;
    }
}
