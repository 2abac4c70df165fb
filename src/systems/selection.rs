//! What an order that covers a rectangle applies to.

use super::Scene;
use crate::base::text::spaced;
use crate::base::{Pos, Rect};
use crate::rules::{MarkKind, MarkedOn, ZoneId};
use crate::world::{Markable, Object, ObjectId, Team, TeamId};

impl Scene {
    /// The objects in a rectangle that suit. If there are none, it is an error, worded with `nothing`.
    pub(super) fn objects_in(
        &self,
        corners: [Pos; 2],
        nothing: &str,
        suits: impl Fn(&Object) -> bool,
    ) -> Result<Vec<ObjectId>, String> {
        self.at_least_one(self.objects_that(corners, suits), corners, nothing)
    }

    /// The team's sites, and whatever it has marked.
    pub(super) fn ordered_in(
        &self,
        team: TeamId,
        corners: [Pos; 2],
        on: Option<MarkedOn>,
    ) -> Result<Vec<Markable>, String> {
        let (world, area) = (&self.world, self.area_of(corners));
        let is_ordered =
            |it: &Object| (it.site.is_some() && it.team == Some(team)) || it.mark_of(team).is_some();
        let objects = self.objects_that(corners, is_ordered).into_iter().map(Markable::Object);
        let npcs = self
            .npcs_in(area)
            .into_iter()
            .map(Markable::Npc)
            .filter(|&npc| world.mark_on(team, npc).is_some());
        let tiles = world.state.teams[team].marked_tiles.keys().filter(|&&at| area.contains(at));
        let all = objects.chain(npcs).chain(tiles.map(|&at| Markable::Tile(at)));
        self.at_least_one(
            all.filter(|thing| on.is_none_or(|on| on == thing.sort())).collect(),
            corners,
            "no site or mark",
        )
    }

    /// All that a mark suits.
    pub(super) fn markable_in(
        &self,
        team: TeamId,
        kind: MarkKind,
        corners: [Pos; 2],
    ) -> Result<Vec<Markable>, String> {
        let (world, rules, area) = (&self.world, &self.world.rules, self.area_of(corners));
        let nothing = format!("nothing to {}", spaced(kind.name(rules)));
        let objects = |suits: &dyn Fn(&Object) -> bool| {
            let is_markable =
                |it: &Object| it.site.is_none() && it.team.is_none_or(|owner| owner == team) && suits(it);
            Vec::from_iter(self.objects_that(corners, is_markable).into_iter().map(Markable::Object))
        };
        let found = match kind {
            MarkKind::Chop | MarkKind::Mine | MarkKind::Forage => objects(&|it| {
                !it.holds.is_empty()
                    && rules.kinds[it.kind].harvest.is_some_and(|harvest| harvest.mark == kind)
            }),
            MarkKind::Dismantle => objects(&|it| it.team.is_some() && rules.kinds[it.kind].build.is_some()),
            MarkKind::Defined(mark) => {
                let suits = |&thing: &Markable| world.misfit(team, mark, thing).is_none();
                match rules.marks[mark].on {
                    MarkedOn::Object => objects(&|_| true).into_iter().filter(suits).collect(),
                    MarkedOn::Npc => match self.npcs_in(area)[..] {
                        [only] if let Some(key) = world.misfit(team, mark, Markable::Npc(only)) => {
                            return Err(format!(
                                "there is {nothing}: the mark's `{key}` leaves out {}",
                                world.npc(only).name
                            ));
                        }
                        ref npcs => npcs.iter().copied().map(Markable::Npc).filter(suits).collect(),
                    },
                    MarkedOn::Area => {
                        let elsewhere = world.state.teams[team]
                            .marked_tiles
                            .keys()
                            .filter(|&&at| !area.contains(at))
                            .count();
                        let tiles = Vec::from_iter(
                            area.tiles().map(Markable::Tile).filter(suits).take(Team::MOST_MARKED_TILES + 1),
                        );
                        if elsewhere + tiles.len() > Team::MOST_MARKED_TILES {
                            return Err(format!(
                                "a team can have at most {} marked tiles",
                                Team::MOST_MARKED_TILES
                            ));
                        }
                        tiles
                    }
                }
            }
        };
        self.at_least_one(found, corners, &nothing)
    }

    /// The part of a rectangle that is on the map, if a team's zones have room for it.
    pub(super) fn zonable_in(
        &self,
        team: TeamId,
        zone: Option<ZoneId>,
        corners: [Pos; 2],
    ) -> Result<Rect, String> {
        let (area, zoned) = (self.area_of(corners), &self.world.state.teams[team].zones);
        let inside = zoned.keys().filter(|&&at| area.contains(at)).count();
        match zone {
            _ if area.size.area() == 0 => Err(format!("{} is off the map", corners[0])),
            None if inside == 0 => Err("there is no zone there".to_owned()),
            Some(_) if zoned.len() - inside + area.size.area() > Team::MOST_ZONED_TILES => {
                Err(format!("a team's zones can cover at most {} tiles", Team::MOST_ZONED_TILES))
            }
            _ => Ok(area),
        }
    }

    fn area_of(&self, [at, to]: [Pos; 2]) -> Rect {
        Rect::spanning(at, to).clipped(self.world.size())
    }

    fn objects_that(&self, corners: [Pos; 2], suits: impl Fn(&Object) -> bool) -> Vec<ObjectId> {
        let found = self.area_of(corners).tiles().filter_map(|tile| self.world.object_at(tile));
        let mut ids = Vec::from_iter(found.filter(|(_, object)| suits(object)).map(|(id, _)| id));
        ids.sort_unstable();
        ids.dedup();
        ids
    }

    fn at_least_one<T>(&self, found: Vec<T>, [at, to]: [Pos; 2], nothing: &str) -> Result<Vec<T>, String> {
        match found.is_empty() {
            false => Ok(found),
            true if at != to => Err(format!("there is {nothing} between {at} and {to}")),
            true if self.world.size().contains(at) => Err(format!("there is {nothing} at {at}")),
            true => Err(format!("{at} is off the map")),
        }
    }
}
