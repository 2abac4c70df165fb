//! Counting a whole team.

use std::collections::BTreeSet;

use super::rooms::Room;
use super::{IndexKey, Npc, NpcId, Object, TeamId, World};
use crate::base::Pos;
use crate::rules::{ColonyInput, KindId};

impl World {
    /// Everyone living on a team, whatever they are to it.
    pub fn on_team(&self, team: TeamId) -> impl Iterator<Item = (NpcId, &Npc)> {
        self.living().filter(move |(_, npc)| npc.team == team)
    }

    /// The team's living people.
    pub fn members(&self, team: TeamId) -> impl Iterator<Item = (NpcId, &Npc)> {
        self.on_team(team).filter(|(_, npc)| npc.is_member())
    }

    /// The NPC whose view is used to read inputs for the whole team: its first living member, or else its first NPC
    /// ever.
    pub fn representative(&self, team: TeamId) -> Option<NpcId> {
        let ever = self.state.npcs.everyone().filter(|(_, npc)| npc.team == team);
        self.members(team).chain(ever).next().map(|(id, _)| id)
    }

    /// The team's oldest hearth, or failing that the home of its representative.
    pub fn centre_of(&self, team: TeamId) -> Option<Pos> {
        let hearth = self.index.list(team, IndexKey::MapKeepers).first().and_then(|&id| self.object(id));
        hearth.map(|hearth| hearth.at).or_else(|| Some(self.npc(self.representative(team)?).home))
    }

    fn filed(&self, team: TeamId, key: IndexKey) -> impl Iterator<Item = &Object> {
        self.index.filed(team, key).into_iter().flat_map(|ids| ids.iter()).filter_map(|id| self.object(id))
    }

    /// A building is worth its materials. Where several items will do, the first is counted.
    fn wealth(&self, team: TeamId) -> f32 {
        let rules = &self.rules;
        let price = |goods| rules.items_of(goods).next().map_or(0.0, |item| rules.items[item].price);
        let goods =
            rules.items.iter().map(|(id, item)| item.price * self.index.owned(team, id.into(), rules) as f32);
        let buildings = rules.kinds.iter().filter_map(|(id, kind)| {
            let each: f32 = kind
                .build
                .as_ref()?
                .materials
                .iter()
                .map(|&(goods, count)| price(goods) * count as f32)
                .sum();
            Some(each * self.filed(team, IndexKey::Built(id)).count() as f32)
        });
        goods.chain(buildings).sum()
    }

    /// The team's buildings and sites of one kind, in no fixed order.
    pub fn ordered(&self, team: TeamId, kind: KindId) -> impl Iterator<Item = &Object> {
        let sites =
            self.filed(team, IndexKey::Ordered).filter(move |it| it.kind == kind && it.site.is_some());
        self.filed(team, IndexKey::Built(kind)).chain(sites)
    }

    pub fn census(
        &self,
        team: TeamId,
        input: &ColonyInput,
        is_indoors: impl Fn(Pos) -> bool,
        floors: impl FnOnce() -> BTreeSet<Vec<Pos>>,
    ) -> f32 {
        let (rules, members) = (&self.rules, || self.members(team).map(|(_, npc)| npc));
        let count = match *input {
            ColonyInput::People => members().count(),
            ColonyInput::Tagged(ref tags) => {
                // A cow counts as a cow, but not as an adult or as someone who is hungry.
                let counts_as = |npc: &Npc| match npc.is_member() {
                    true => self.tags_of(npc),
                    false => npc
                        .roles
                        .iter()
                        .fold(rules.types[npc.kind].tags, |all, &(role, _)| all | rules.roles[role].tags),
                };
                self.on_team(team).filter(|(_, npc)| counts_as(npc).overlaps(tags)).count()
            }
            ColonyInput::Deaths => self.state.teams[team].deaths as usize,
            ColonyInput::Built(kind) => self.filed(team, IndexKey::Built(kind)).count(),
            ColonyInput::Ordered(kind) => self.ordered(team, kind).count(),
            ColonyInput::Indoors(kind) => {
                self.filed(team, IndexKey::Built(kind)).filter(|it| is_indoors(it.at)).count()
            }
            ColonyInput::OrderedIndoors(kind) => {
                self.ordered(team, kind).filter(|it| is_indoors(it.at)).count()
            }
            ColonyInput::Rooms(room) => {
                floors().iter().filter(|floor| Room::of(floor, self).kinds().any(|kind| kind == room)).count()
            }
            ColonyInput::Tiles(terrain) => return self.index.tiles(terrain) as f32,
            ColonyInput::Objects(kind) => return self.index.standing(kind) as f32,
            ColonyInput::Npcs(ref tags) => self.living().filter(|(_, npc)| npc.tags.overlaps(tags)).count(),
            ColonyInput::Zoned(zone) => {
                self.state.teams[team].zones.values().filter(|&&it| it == zone).count()
            }
            ColonyInput::Undiscovered => self.within_reach(team).len(),
            ColonyInput::Wealth => return self.wealth(team),
            ColonyInput::Difficulty => return rules.story.difficulty,
            ColonyInput::Progress(kind) => {
                let done = |it: &Object| {
                    it.site.as_ref().map_or(1.0, |site| site.work_done as f32 / it.total_work(rules) as f32)
                };
                return self.ordered(team, kind).map(done).fold(0.0, f32::max);
            }
            ColonyInput::Sites => self.filed(team, IndexKey::Ordered).filter(|it| it.site.is_some()).count(),
            ColonyInput::StockTarget(goods) => self.state.teams[team].target_of(goods) as usize,
            ColonyInput::Mean(gauge) => {
                // What no member has, such as milk, is read from the rest of the team.
                let is_of_members = members().any(|npc| npc.level(gauge).is_some());
                let counted = self.on_team(team).filter(|(_, npc)| npc.is_member() == is_of_members);
                let levels = counted.filter_map(|(_, npc)| npc.level(gauge));
                let (sum, count) =
                    levels.fold((0.0, 0.0), |(sum, count), level| (sum + level.value, count + 1.0));
                return sum / f32::max(count, 1.0);
            }
            ColonyInput::Supply(gauge) => {
                return rules.items.iter().fold(0.0, |sum, (id, item)| {
                    sum + item.effect_on(gauge).max(0.0) * self.index.owned(team, id.into(), rules) as f32
                });
            }
        };
        count as f32
    }
}
