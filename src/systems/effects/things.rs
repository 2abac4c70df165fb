//! Effects on objects.

use std::sync::Arc;

use super::Doing;
use crate::base::english::with_article;
use crate::base::text::spaced;
use crate::base::{Facing, Pos, Rect};
use crate::rules::{Input, ItemId, KindId, MarkedOn, Moment};
use crate::systems::{Scene, check_place};
use crate::world::{
    Cause, Change, Event, Holder, Inventory, Object, ObjectId, Order, Party, Priority, TeamId, World,
};

/// Each object that there has ever been costs a few bytes, so effects make none in a world that has had this many.
const MOST_EVER: usize = 10_000_000;
/// How far from its tile an object is put, if that is taken.
const ASIDE: i32 = 4;

impl Scene {
    /// Not even a pile gives way to what an effect places.
    pub(super) fn has_room_for(&self, kind: KindId, at: Pos) -> bool {
        let area = Rect { at, size: self.world.rules.kinds[kind].size };
        area.tiles().all(|tile| self.world.index.occupant(tile).is_none())
            && check_place(&self.world, kind, at, Facing::North).is_ok()
    }
}

impl Doing<'_> {
    /// Drops the doer's claims on the object and returns it, so that removing it does not end the doer's activity.
    fn release(&mut self) -> Option<(ObjectId, Object)> {
        let (id, object) = (self.party.spot()?.object, self.scene.world.object_of(self.party)?.clone());
        self.scope.doer.npc().into_iter().for_each(|npc| self.scene.world.let_go(npc, id));
        Some((id, object))
    }

    fn may_add(&mut self) -> Option<()> {
        if self.scene.world.state.objects.issued() >= MOST_EVER {
            self.scene.world.warn_of_limit(
                &self.effect.rule,
                &format!("a world can have had at most {MOST_EVER} objects"),
            );
            return None;
        }
        Some(())
    }

    fn add(
        &mut self,
        object: Object,
        contents: impl Iterator<Item = (ItemId, u32)>,
        cause: Cause,
    ) -> Option<()> {
        let (kind, team, world) = (object.kind, object.team, &mut self.scene.world);
        let id = world.add_over_piles(object, World::add_grown);
        self.party = world.party_of(id)?;
        world.notice(Moment::Placed, kind, self.party, None);
        contents.for_each(|(item, count)| self.give(self.party, team, item, count, cause));
        Some(())
    }

    pub(super) fn place(&mut self, kind: KindId, wild: Option<bool>, holds: &[(ItemId, u32)]) -> Option<()> {
        self.may_add()?;
        let (rules, wanted) = (Arc::clone(&self.scene.world.rules), self.scene.world.area_of(self.party).at);
        let nearby = Rect::tile(wanted).grown(if self.scene.has_room_for(kind, wanted) { 0 } else { ASIDE });
        let at = nearby
            .tiles()
            .filter(|&at| self.scene.has_room_for(kind, at))
            .min_by_key(|at| at.distance(wanted))?;
        let definition = &rules.kinds[kind];
        let is_wild = wild.unwrap_or(definition.build.is_none() && !definition.is_container());
        let team = self.scope.team.or(wild.map(|_| TeamId::PLAYER)).filter(|_| !is_wild);
        self.add(Object::new(kind, at, Facing::North, team), holds.iter().copied(), Cause::Gained)?;
        self.report(&definition.name, 1, "appeared")
    }

    pub(super) fn transform(&mut self, into: KindId, destroys: bool) -> Option<()> {
        self.may_add()?;
        let (world, rules, old) =
            (&self.scene.world, Arc::clone(&self.scene.world.rules), self.party.spot()?);
        let new = &rules.kinds[into];
        let suits = |at: Pos| {
            world
                .state
                .terrain
                .get(at)
                .is_some_and(|&ground| new.can_stand_on(ground, &rules.terrains[ground]))
                && world.object_at(at).is_none_or(|(id, it)| id == old.object || rules.kinds[it.kind].loose)
        };
        Rect { at: old.area.at, size: old.facing.turn_size(new.size) }.tiles().all(suits).then_some(())?;
        let (id, Object { at, facing, team, owner, flags, writings, remains_of, holds, .. }) =
            self.release()?;
        let how = if destroys { "was lost to" } else { "turned into" };
        self.report(&new.name, 1, &format!("{how} {}", with_article(&spaced(&new.name))));
        if destroys {
            self.scene.world.notice(Moment::Destroyed, old.kind, self.party, None);
        }
        self.scene.world.remove_object(id);
        // What was growing on it is lost. The rest goes off the books as it is removed, and comes back on under the same cause.
        let kept = if rules.kinds[old.kind].harvest.is_some() { Inventory::default() } else { holds };
        self.add(
            Object { owner, flags, writings, remains_of, ..Object::new(into, at, facing, team) },
            kept.iter(),
            Cause::Removed,
        )
    }

    pub(super) fn rebuild(&mut self) -> Option<()> {
        self.may_add()?;
        let (spot, team) = (self.scope.doer.spot()?, self.scope.team?);
        let (kind, at) = (self.scene.world.rules.kinds[spot.kind].name.clone(), spot.area.at);
        let order = Order::Build { kind: kind.clone(), at, to: at, facing: spot.facing, filled: false };
        self.scene.order_within_a_tick(team, &order).ok()?;
        // A room is no shelter while it has a gap.
        if self.scene.world.rules.kinds[spot.kind].opaque {
            let order =
                Order::Prioritise { at, to: at, on: Some(MarkedOn::Object), priority: Priority::High };
            self.scene.order_within_a_tick(team, &order).ok()?;
        }
        self.party = Party::Tile(at);
        self.report_as(&kind, 1, format!("{} is ordered again", with_article(&spaced(&kind))))
    }

    pub(super) fn damage(&mut self, by: &Input) -> Option<()> {
        let (spot, by) = (self.party.spot()?, self.scene.read_in(self.scope, by));
        let (rules, before) =
            (Arc::clone(&self.scene.world.rules), self.scene.world.object_of(self.party)?.damage);
        let kind = &rules.kinds[spot.kind];
        let damage = Some((before + by).max(0.0)).filter(|&damage| damage != before)?;
        if damage < kind.strength {
            self.scene.world.edit_object(spot.object, |object| object.damage = damage);
            return self.report(&kind.name, 1, if by < 0.0 { "was mended" } else { "was damaged" });
        }
        let (id, object) = self.release()?;
        let sentence = format!("{} was destroyed", self.scene.world.name_of(self.party));
        let is_news = object.team == Some(TeamId::PLAYER);
        let change = Change { is_news, is_loss: true, ..self.change_told(&kind.name, 1, sentence) };
        self.scene.world.emit(Event::Changed(Box::new(change)));
        // A pile is nothing but what is in it.
        if kind.loose {
            self.scene.world.destroy(Holder::Object(id), &object.holds, Cause::Removed);
        }
        self.scene.world.wreck(id, object.at, object.team);
        Some(())
    }

    pub(super) fn remove(&mut self) -> Option<()> {
        let (id, object) = self.release()?;
        self.report(&Arc::clone(&self.scene.world.rules).kinds[object.kind].name, 1, "is gone");
        self.scene.world.remove_object(id);
        Some(())
    }

    pub(super) fn own(&mut self) -> Option<()> {
        let (world, spot) = (&mut self.scene.world, self.party.spot()?);
        let owner = self.scope.parties().find_map(Party::npc).filter(|&id| world.npc(id).is_alive())?;
        world.object_of(self.party).filter(|object| object.owner != Some(owner))?;
        world.set_owner(spot.object, Some(owner));
        let (kind, name) = (world.rules.kinds[spot.kind].name.clone(), world.npc(owner).name.clone());
        self.report(&kind, 1, &format!("is {name}'s own now"))
    }

    pub(super) fn disown(&mut self) -> Option<()> {
        let world = &mut self.scene.world;
        match self.party {
            Party::Object(spot) => {
                world.object(spot.object)?.owner?;
                world.set_owner(spot.object, None);
                self.report("", 1, "is no one's own now")
            }
            party => {
                world.disown(party.npc()?);
                self.report("", 1, "owns nothing now")
            }
        }
    }
}
