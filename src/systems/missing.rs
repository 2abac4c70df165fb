//! Keeping track of teammates, in a world where a death is news like any other: meeting them, missing them, finding
//! their bodies and mourning them.

use super::Scene;
use crate::base::{Id, TICKS_PER_DAY};
use crate::rules::Milestone;
use crate::world::{Deed, DeedId, Event, NpcId, ObjectId, Source, World};

const UPDATE_NEWS_EVERY: u32 = 10;
const LOOK_FOR_BODIES_EVERY: u32 = 3;
const MOST_KEPT_TRACK_OF: usize = 48;

pub fn run(scene: &mut Scene) {
    let now = scene.world.now();
    if scene.world.rules.rumours.death.is_none() {
        return;
    }
    for id in scene.world.state.npcs.present_ids().filter(|id| now.is_turn(UPDATE_NEWS_EVERY, id.index())) {
        update_last_news(&mut scene.world, id);
    }
    let mut unburied = std::mem::take(&mut scene.world.state.deeds.unburied);
    unburied.retain(|&deed| scene.look_at_death(deed).is_some());
    scene.world.state.deeds.unburied = unburied;
}

/// Notes whom it has had news of. Seeing a teammate for the first time is meeting them.
fn update_last_news(world: &mut World, id: NpcId) {
    let (npc, now) = (world.npc(id), world.now());
    if !npc.is_alive() || !npc.is_member() || npc.is_animal(&world.rules) {
        return;
    }
    let is_teammate = |other: NpcId| world.npc(other).team == npc.team && world.npc(other).is_member();
    let mut met = Vec::new();
    let mut last_news = npc.knowledge.last_news.clone();
    let is_bonded = |other: NpcId| npc.bonds_with(other).next().is_some();
    last_news.retain(|&(other, date)| {
        is_teammate(other) && (now.since(date) < world.rules.rumours.given_up_after || is_bonded(other))
    });
    for seen in npc.knowledge.people.iter().filter(|seen| is_teammate(seen.npc)) {
        let has_room = last_news.len() < MOST_KEPT_TRACK_OF || is_bonded(seen.npc);
        match last_news.iter_mut().find(|(other, _)| *other == seen.npc) {
            Some((_, date)) => *date = seen.date.max(*date),
            None if has_room && seen.source == Source::Seen && world.npc(seen.npc).is_alive() => {
                last_news.push((seen.npc, seen.date));
                met.push(seen.npc);
            }
            None => {}
        }
    }
    world.npc_mut(id).knowledge.last_news = last_news;
    met.into_iter().for_each(|other| world.emit(Event::Met { npc: id, other }));
}

/// Makes a member's death a deed, if the rules have one for that.
pub fn note_death(
    world: &mut World,
    id: NpcId,
    killer: Option<NpcId>,
    remains: Option<ObjectId>,
) -> Option<()> {
    let deed = Deed { remains, ..Deed::new(world.rules.rumours.death?, id, killer, world) };
    let deed = world.state.deeds.push(deed);
    world.state.deeds.unburied.push(deed);
    Some(())
}

/// Whoever knew the dead has the grief of their closest bond, and stops waiting for them.
pub fn mourn(world: &mut World, id: NpcId, dead: NpcId) {
    let (rules, npc) = (&world.rules, world.npc(id));
    let griefs = npc.bonds_with(dead).map(|bond| rules.bonds[bond].grief);
    let depth = |grief: &Option<_>| grief.map_or(0.0, |memory| rules.memories[memory].mood.abs());
    let grief = griefs.max_by(|a, b| depth(a).total_cmp(&depth(b))).unwrap_or(rules.defaults.grief);
    let grief = grief.filter(|_| npc.team == world.npc(dead).team);
    let knowledge = &mut world.npc_mut(id).knowledge;
    knowledge.forget(dead);
    knowledge.last_news.retain(|&(other, _)| other != dead);
    grief.into_iter().for_each(|grief| world.remember(id, Some(dead), grief));
}

impl Scene {
    /// Has whoever can see a death or its body learn of it. Returns `None` once there is no more to see.
    fn look_at_death(&mut self, id: DeedId) -> Option<()> {
        let (world, deed) = (&self.world, self.world.state.deeds.get(id)?);
        let (dead, is_fresh) = (deed.doer, deed.tick == world.now());
        let body = deed.remains.and_then(|body| world.object(body)).map(|body| body.at);
        let at = body.or((world.now().since(deed.tick) <= 1).then_some(deed.at))?;
        if !is_fresh && body.is_some() && !world.now().is_turn(LOOK_FOR_BODIES_EVERY, 0) {
            return Some(());
        }
        let is_ours = |id: &NpcId| world.npc(*id).team == world.npc(dead).team;
        let was_unknown = !deed.accounts.iter().any(|it| is_ours(&it.npc));
        let onlookers = self.onlookers(at, world.rules.deeds[deed.kind].seen_from);
        let finder = onlookers.iter().copied().find(is_ours);
        let is_long_after = world.now().since(deed.tick) > TICKS_PER_DAY / 4;
        if was_unknown && world.npc(dead).is_colonist() {
            let name = &world.npc(dead).name;
            let text = match finder {
                None if is_fresh => Some(format!("No one saw {name} die, and no one knows of it yet.")),
                Some(finder) if is_long_after => {
                    Some(format!("{} found {name}'s body.", world.npc(finder).name))
                }
                _ => None,
            };
            text.into_iter().for_each(|text| self.world.tell_tale(text, Some(at), false));
            if let Some(finder) = finder.filter(|_| is_long_after) {
                self.world.record_as(Milestone::Found, finder, Some(dead), "");
            }
        }
        onlookers.into_iter().for_each(|witness| _ = self.witness(witness, id));
        Some(())
    }
}
