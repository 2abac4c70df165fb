//! What an order that covers a rectangle applies to.

use super::Scene;
use crate::base::text::spaced;
use crate::base::{Pos, Rect};
use crate::rules::{MarkKind, MarkedOn};
use crate::world::{Markable, Object, ObjectId, Team, TeamId};

impl Scene {
    /// At least one object. `nothing` says what there is none of.
    pub(super) fn objects_in(
        &self,
        corners: [Pos; 2],
        nothing: &str,
        suits: impl Fn(&Object) -> bool,
    ) -> Result<Vec<ObjectId>, String> {
        self.at_least_one(self.objects_that(corners, suits), corners, nothing)
    }

    /// The team's sites, and whatever it has marked.
    pub(super) fn ordered_in(&self, team: TeamId, corners: [Pos; 2]) -> Result<Vec<Markable>, String> {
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
        self.at_least_one(
            objects.chain(npcs).chain(tiles.map(|&at| Markable::Tile(at))).collect(),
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
        let rule = if let MarkKind::Defined(id) = kind { Some(&rules.marks[id]) } else { None };
        let suits = |object: &Object| {
            let definition = &rules.kinds[object.kind];
            let is_suited = match rule {
                Some(rule) => rule.objects.is_empty() || rule.objects.contains(&object.kind),
                None if kind == MarkKind::Dismantle => object.team.is_some() && definition.build.is_some(),
                None => !object.holds.is_empty() && definition.harvest.is_some_and(|it| it.mark == kind),
            };
            is_suited && object.site.is_none() && object.team.is_none_or(|owner| owner == team)
        };
        let found = match rule {
            Some(rule) if rule.on == MarkedOn::Npc => {
                let suited = self.npcs_in(area).into_iter().filter(|&id| {
                    let npc = world.npc(id);
                    rule.npcs.matches(&world.tags_of(npc))
                        && npc.membership.is_among(&rule.membership)
                        && world.state.relations.is_on(rule.side, team, npc.kind, npc.team, rules)
                });
                suited.map(Markable::Npc).collect()
            }
            Some(rule) if rule.on == MarkedOn::Area => {
                let elsewhere = world.state.teams[team].marked_tiles.keys().filter(|&&at| !area.contains(at));
                if elsewhere.count() + area.tiles().take(Team::MOST_MARKED_TILES + 1).count()
                    > Team::MOST_MARKED_TILES
                {
                    return Err(format!("a team can have at most {} marked tiles", Team::MOST_MARKED_TILES));
                }
                let suits = |&at: &Pos| match &rule.terrain[..] {
                    [] => world.footing(at).is_some(),
                    listed => listed.contains(&world.state.terrain[at]),
                };
                area.tiles().filter(suits).map(Markable::Tile).collect()
            }
            _ => self.objects_that(corners, suits).into_iter().map(Markable::Object).collect(),
        };
        self.at_least_one(found, corners, &format!("nothing to {}", spaced(kind.name(rules))))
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
