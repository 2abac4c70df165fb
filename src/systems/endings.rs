//! How a life in the world ends: by dying, or by leaving the map.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::base::text::spaced;
use crate::rules::{Membership, Milestone, Moment};
use crate::world::{
    Burden, Cause, Death, Ending, Event, Flags, Holder, Knowledge, Npc, NpcId, OpenQuestion, Party, TeamId,
    World,
};

/// Kills an NPC, freeing its claims and leaving its pack where others can fetch it.
pub fn die(world: &mut World, id: NpcId, cause: &str) {
    die_by(world, id, cause, None);
}

/// Like [`die`], with a killer. What a wild thing leaves belongs to the team of the member who killed it.
pub fn die_by(world: &mut World, id: NpcId, cause: &str, killer: Option<NpcId>) {
    let rules = Arc::clone(&world.rules);
    let npc = world.npc(id);
    let (at, team, pack) = (npc.at, npc.team, npc.pack.clone());
    let heir = match npc.membership {
        // What it leaves belongs to those that it came for.
        _ if npc.errand.is_some() => Some(TeamId::PLAYER),
        Membership::Visitor | Membership::Wild => {
            killer.map(|id| world.npc(id)).filter(|it| it.is_member()).map(|it| it.team)
        }
        Membership::Member | Membership::Animal | Membership::Guest | Membership::Prisoner => Some(team),
    };
    let is_member = npc.is_member();
    // The team cannot know of a pack that lies beside someone whom it takes to be alive.
    let is_news = is_member && rules.rumours.death.is_some() && !npc.is_animal(&rules);
    let ground = Holder::Ground(at, heir.filter(|_| !is_news));
    let acquaintances =
        npc.knowledge.people.iter().map(|seen| seen.npc).chain(npc.memories.iter().filter_map(|it| it.of));
    let mourners: BTreeSet<NpcId> = acquaintances.chain(npc.bonds.iter().map(|&(other, _)| other)).collect();
    if team == TeamId::PLAYER {
        world.write_down(format!("{} died of {}.", npc.name, spaced(cause)), !npc.is_animal(&rules));
    }
    world.record_as(Milestone::Died, id, killer, cause);
    end(world, id, Some(cause.to_owned()));
    world.state.teams[team].deaths += u32::from(is_member);
    let mut remains = None;
    if let Some(kind) = rules.types[world.npc(id).kind].remains {
        let body =
            world.set_down(Burden { kind, team: heir, flags: Flags::default(), remains_of: Some(id) }, at);
        remains = body;
        if let Some(body) = body.and_then(|body| world.party_of(body)) {
            world.notice(Moment::Placed, kind, body, Some(Party::Npc(id)));
        }
    }
    for (item, count) in pack.iter() {
        world.transfer(Holder::Npc(id), ground, item, count);
    }
    for &(item, count) in &rules.types[world.npc(id).kind].drops {
        world.create(ground, item, count, Cause::Dropped);
    }
    world.emit(Event::Died { npc: id, cause: cause.to_owned() });
    world.notice(Moment::Died, world.npc(id).kind, Party::Npc(id), killer.map(Party::Npc));
    if is_news {
        super::missing::note_death(world, id, killer, remains);
        return;
    }

    // Word of a death reaches the whole team, so no one goes looking for the dead.
    for teammate in world.state.npcs.present_mut().iter_mut().filter(|it| it.team == team) {
        teammate.knowledge.people.retain(|seen| seen.npc != id);
    }
    for other in mourners {
        let mourner = world.npc(other);
        let bound = mourner.bonds.iter().find(|&&(to, _)| to == id).map(|&(_, bond)| rules.bonds[bond].grief);
        if let Some(grief) =
            bound.unwrap_or(rules.defaults.grief).filter(|_| mourner.is_alive() && mourner.team == team)
        {
            world.remember(other, Some(id), grief);
        }
    }
}

/// Goes off the map for good, with whatever it carries.
pub fn leave(world: &mut World, id: NpcId) {
    leave_as(world, id, "left the colony");
}

/// `how` follows the name: "was banished".
pub fn leave_as(world: &mut World, id: NpcId, how: &str) {
    let pack = world.npc(id).pack.clone();
    if world.npc(id).team == TeamId::PLAYER {
        world.write_down(format!("{} {how}.", world.npc(id).name), true);
    }
    world.record_as(Milestone::Left, id, None, how);
    let absence = |npc: &Npc| npc.bonds_with(id).find_map(|bond| world.rules.bonds[bond].absence);
    if world.npc(id).is_member() {
        let left_behind =
            Vec::from_iter(world.living().filter_map(|(other, npc)| Some((other, absence(npc)?))));
        for (other, memory) in left_behind {
            world.remember(other, Some(id), memory);
        }
    }
    end(world, id, None);
    world.destroy(Holder::Npc(id), &pack, Cause::CarriedOff);
    if let Some(incident) = world.state.story.under_way.iter_mut().find(|it| it.visitors.contains(&id)) {
        let loot = pack.iter().filter(|&(item, _)| world.rules.items[item].grants.is_empty());
        loot.for_each(|(item, count)| incident.carried_off.add(item, count));
    }
    world.emit(Event::Left { npc: id });
}

/// No answer is taken to a question about someone who is no longer there.
fn withdraw_questions(world: &mut World, id: NpcId) {
    let is_about_them = |open: &mut OpenQuestion| open.scope.parties().any(|it| it == Party::Npc(id));
    for open in Vec::from_iter(world.state.pending.questions.extract_if(.., is_about_them)) {
        let (title, name) = (&world.rules.questions[open.question].title, &world.npc(id).name);
        world.write_down(format!("With {name} gone, “{title}” needed no answer."), true);
    }
}

fn end(world: &mut World, id: NpcId, cause: Option<String>) {
    withdraw_questions(world, id);
    // Whoever leaves is seen to go.
    for other in world.state.npcs.present_mut().iter_mut().filter(|_| cause.is_none()) {
        other.knowledge.last_news.retain(|&(awaited, _)| awaited != id);
    }
    world.end_activity(id, Ending::Interrupted);
    world.disown(id);
    let tick = world.now();
    let npc = world.npc_mut(id);
    (npc.death, npc.steered, npc.knowledge) = (Some(Death { tick, cause }), false, Knowledge::default());
    // Its record stays for ever, and should be small.
    (npc.memories, npc.cooldowns, npc.director, npc.marks) = Default::default();
    let (team, was_member) = (npc.team, npc.is_member());
    world.state.teams[team].review_soon(tick);
    if team == TeamId::PLAYER && was_member {
        world.tell_of_lost_discoveries(id);
    }
}
