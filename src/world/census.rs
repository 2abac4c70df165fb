//! Counting a whole team.

use super::{IndexKey, Npc, NpcId, Object, TeamId, World};
use crate::base::Pos;
use crate::rules::{ColonyInput, KindId};

impl World {
    pub fn members(&self, team: TeamId) -> impl Iterator<Item = (NpcId, &Npc)> {
        self.living().filter(move |(_, npc)| npc.team == team)
    }

    /// Whose eyes a question about the whole team is read through: its first member, living if any is.
    pub fn representative(&self, team: TeamId) -> Option<NpcId> {
        self.members(team)
            .next()
            .map(|(id, _)| id)
            .or_else(|| self.state.npcs.position(|npc| npc.team == team))
    }

    /// The team's oldest hearth, or failing that where its elder started.
    pub fn centre_of(&self, team: TeamId) -> Option<Pos> {
        let hearth = self.index.list(team, IndexKey::MapKeepers).first().and_then(|&id| self.object(id));
        hearth.map(|hearth| hearth.at).or_else(|| Some(self.npc(self.representative(team)?).home))
    }

    fn filed(&self, team: TeamId, key: IndexKey) -> impl Iterator<Item = &Object> {
        self.index.filed(team, key).into_iter().flat_map(|ids| ids.iter()).filter_map(|id| self.object(id))
    }

    /// The team's buildings and sites of one kind, in no fixed order.
    pub fn ordered(&self, team: TeamId, kind: KindId) -> impl Iterator<Item = &Object> {
        let sites =
            self.filed(team, IndexKey::Ordered).filter(move |it| it.kind == kind && it.site.is_some());
        self.filed(team, IndexKey::Built(kind)).chain(sites)
    }

    pub fn census(&self, team: TeamId, input: &ColonyInput, is_indoors: impl Fn(Pos) -> bool) -> f32 {
        let (rules, members) = (&self.rules, || self.members(team).map(|(_, npc)| npc));
        let count = match *input {
            ColonyInput::People => members().count(),
            ColonyInput::Tagged(ref tags) => members().filter(|npc| self.tags_of(npc).overlaps(tags)).count(),
            ColonyInput::Deaths => self
                .state
                .npcs
                .values()
                .filter(|npc| npc.team == team && npc.cause_of_death().is_some())
                .count(),
            ColonyInput::Built(kind) => self.filed(team, IndexKey::Built(kind)).count(),
            ColonyInput::Ordered(kind) => self.ordered(team, kind).count(),
            ColonyInput::Indoors(kind) => {
                self.filed(team, IndexKey::Built(kind)).filter(|it| is_indoors(it.at)).count()
            }
            ColonyInput::OrderedIndoors(kind) => {
                self.ordered(team, kind).filter(|it| is_indoors(it.at)).count()
            }
            ColonyInput::Sites => self.filed(team, IndexKey::Ordered).filter(|it| it.site.is_some()).count(),
            ColonyInput::StockTarget(goods) => self.state.teams[team].target_of(goods) as usize,
            ColonyInput::Mean(gauge) => {
                let levels = members().filter_map(|npc| npc.level(gauge));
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
