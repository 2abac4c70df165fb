//! Changing the terrain, and finding ground that is free.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::activity::Burden;
use super::object::Object;
use super::{ObjectId, Party, TeamId, World};
use crate::base::{Facing, Pos, Rect};
use crate::rules::{Moment, TerrainId};

impl World {
    /// Whatever cannot stand on the new terrain falls apart, and what it held is left on the nearest ground.
    pub fn set_terrain(&mut self, at: Pos, terrain: TerrainId) {
        self.index.count_tile(self.state.terrain[at], -1);
        self.index.count_tile(terrain, 1);
        Arc::make_mut(&mut self.state.terrain)[at] = terrain;
        self.state.is_terrain_changed = true;
        self.note_reshaped(Rect::tile(at));
        while let Some((id, object)) = self.object_at(at)
            && !self.rules.kinds[object.kind].can_stand_on(terrain, &self.rules.terrains[terrain])
        {
            match (&object.site, object.team) {
                (Some(_), Some(team)) => self.cancel_site(id, team),
                (_, team) => self.wreck(id, at, team),
            }
        }
    }

    /// Destroys an object. What it stored is left on the ground, and what was growing on it is lost.
    pub fn wreck(&mut self, id: ObjectId, at: Pos, team: Option<TeamId>) {
        if let Some(party @ Party::Object(spot)) = self.party_of(id) {
            self.notice(Moment::Destroyed, spot.kind, party, None);
        }
        match self.object(id).is_some_and(|it| self.rules.kinds[it.kind].harvest.is_some()) {
            true => self.remove_object(id),
            false => self.break_up(id, at, team),
        }
    }

    /// Whether a pile could lie here.
    pub fn is_free(&self, at: Pos) -> bool {
        self.index.occupant(at).is_none() && self.footing(at).is_some()
    }

    /// Puts an object on the nearest ground that has room for it, if any has.
    pub fn set_down(
        &mut self,
        Burden { kind, team, flags, remains_of }: Burden,
        near: Pos,
    ) -> Option<ObjectId> {
        let size = self.rules.kinds[kind].size;
        let at = self.nearest_tile(near, |at| Rect { at, size }.tiles().all(|tile| self.is_free(tile)))?;
        Some(self.add_grown(Object { flags, remains_of, ..Object::new(kind, at, Facing::North, team) }))
    }

    /// The nearest tile that `suits`. The search crosses walls only when there is none on this side of them.
    pub fn nearest_tile(&self, at: Pos, suits: impl Fn(Pos) -> bool) -> Option<Pos> {
        let (mut open, mut walled) = (VecDeque::from([at]), VecDeque::new());
        let mut seen = FxHashSet::from_iter([at]);
        while let Some(tile) = open.pop_front().or_else(|| walled.pop_front()) {
            if suits(tile) {
                return Some(tile);
            }
            for next in tile.sides().filter(|&next| self.size().contains(next) && seen.insert(next)) {
                if self.footing(next).is_some() { &mut open } else { &mut walled }.push_back(next);
            }
        }
        None
    }
}
