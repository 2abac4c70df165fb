//! What a world has in it, for the warnings about rules that cannot work there.

use crate::base::Id;
use crate::rules::Presence;
use crate::world::{Order, World};

pub fn of(world: &World) -> Presence {
    let (state, names) = (&world.state, &world.rules.names);
    let mut presence = Presence::default();
    for (_, object) in state.objects.iter() {
        presence.kinds.insert(object.kind);
        object.holds.iter().for_each(|(item, _)| presence.items.insert(item.index()));
    }
    for npc in state.npcs.everyone().map(|(_, npc)| npc) {
        presence.roles.extend(npc.roles.iter().map(|&(role, _)| (npc.kind, role)));
        npc.pack.iter().for_each(|(item, _)| presence.items.insert(item.index()));
        presence.facts |= npc.facts;
        presence.largest_pack = presence.largest_pack.max(npc.capacity);
    }
    let of_npcs = state.npcs.everyone().map(|(_, npc)| &npc.flags);
    let all_flags = state
        .objects
        .iter()
        .map(|(_, it)| &it.flags)
        .chain(of_npcs)
        .chain(state.teams.values().map(|it| &it.flags));
    presence.flags = all_flags.flat_map(|flags| flags.iter()).map(|(flag, _)| flag.index()).collect();
    for (_, command) in &state.script {
        match &command.order {
            Order::Place { kind, .. } => presence.kinds.extend(names.kinds.find(kind)),
            Order::Pursue { goal, .. } => presence.pursued.extend(names.goals.find(goal)),
            // Hopefully, as if it were given to someone of every type.
            Order::Role { role, .. } => presence.roles.extend(
                names
                    .roles
                    .find(role)
                    .into_iter()
                    .flat_map(|role| world.rules.types.ids().map(move |kind| (kind, role))),
            ),
            _ => {}
        }
    }
    presence
}
