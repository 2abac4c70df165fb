//! Whom or what an effect is about.

use serde::Serialize;

use super::{NpcId, Object, ObjectId, Spot, Target, TeamId, World};
use crate::base::english::with_article;
use crate::base::text::spaced;
use crate::base::{Pos, Rect};

/// An NPC, object, tile or team. The NPC may since have died and the object may be gone, but their places are still
/// known.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Party {
    Npc(NpcId),
    Object(Spot),
    Tile(Pos),
    Team(TeamId),
}

impl Party {
    pub fn aimed_at(target: Target) -> Option<Self> {
        match target {
            Target::None | Target::Pack => None,
            Target::Object(spot) => Some(Self::Object(spot)),
            Target::Npc(id, _) => Some(Self::Npc(id)),
            Target::Tile(at) | Target::Edge(at) => Some(Self::Tile(at)),
        }
    }

    pub fn npc(self) -> Option<NpcId> {
        if let Self::Npc(id) = self { Some(id) } else { None }
    }

    pub fn spot(self) -> Option<Spot> {
        if let Self::Object(spot) = self { Some(spot) } else { None }
    }
}

/// What `self` and `target` stand for in a list of effects.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Scope {
    pub doer: Party,
    pub target: Option<Party>,
    /// The team of `self` at the time. A wild object has none.
    pub team: Option<TeamId>,
    /// The last NPC or object that the list has made.
    pub made: Option<Party>,
    /// What an accusation is about.
    pub deed: Option<super::DeedId>,
    /// These are the effects of an answer, so `self` is only whom it was about, and is to blame for none of them.
    pub is_answer: bool,
    /// The number of the happening that they follow from.
    pub follows: Option<u32>,
}

impl Scope {
    pub const COLONY: Self = Self {
        doer: Party::Team(TeamId::PLAYER),
        target: None,
        team: Some(TeamId::PLAYER),
        made: None,
        deed: None,
        is_answer: false,
        follows: None,
    };

    /// An object that has turned into another is still `self`, or the target.
    pub fn replace(&mut self, old: Party, new: Party) {
        let parties = [&mut self.doer].into_iter().chain(&mut self.target);
        parties.filter(|party| **party == old).for_each(|party| *party = new);
    }

    /// `self`, and then the target.
    pub fn parties(&self) -> impl Iterator<Item = Party> + use<> {
        [Some(self.doer), self.target].into_iter().flatten()
    }
}

impl World {
    pub fn scope(&self, doer: Party, target: Option<Party>) -> Scope {
        Scope { doer, target, team: self.team_of(doer), ..Scope::COLONY }
    }

    pub fn party_of(&self, object: ObjectId) -> Option<Party> {
        Some(Party::Object(self.object(object)?.spot(object, &self.rules)))
    }

    /// The object that a party is. It is `None` for any other sort of party, or if the object is gone.
    pub fn object_of(&self, party: Party) -> Option<&Object> {
        self.object(party.spot()?.object)
    }

    pub fn team_of(&self, party: Party) -> Option<TeamId> {
        match party {
            Party::Npc(id) => Some(self.npc(id).team),
            Party::Object(_) => self.object_of(party)?.team,
            Party::Tile(_) => None,
            Party::Team(team) => Some(team),
        }
    }

    pub fn flags_of(&self, party: Party) -> Option<&super::Flags> {
        match party {
            Party::Npc(id) => Some(&self.npc(id).flags),
            Party::Object(_) => Some(&self.object_of(party)?.flags),
            Party::Tile(_) => None,
            Party::Team(team) => Some(&self.state.teams[team].flags),
        }
    }

    /// A team is where its hearth is.
    pub fn area_of(&self, party: Party) -> Rect {
        let middle = Pos::new(self.size().width / 2, self.size().height / 2);
        match party {
            Party::Npc(id) => Rect::tile(self.npc(id).at),
            Party::Object(spot) => spot.area.clipped(self.size()),
            Party::Tile(at) => Rect::tile(at),
            Party::Team(team) => Rect::tile(self.centre_of(team).unwrap_or(middle)),
        }
    }

    /// "Ada", "a bed", "the grass", "the colony".
    pub fn name_of(&self, party: Party) -> String {
        match party {
            Party::Npc(id) => self.npc(id).name.to_string(),
            Party::Object(spot) => with_article(&spaced(&self.rules.kinds[spot.kind].name)),
            Party::Tile(at) => format!("the {}", spaced(&self.rules.terrains[self.state.terrain[at]].name)),
            Party::Team(team) => format!("the {}", spaced(&self.state.teams[team].name)),
        }
    }

    /// Whoever the party is, or whose remains it is.
    pub fn person_of(&self, party: Party) -> Option<NpcId> {
        party.npc().or_else(|| self.object_of(party)?.remains_of)
    }

    /// Fills `{name}` and `{other}`. Remains go by the name of whoever they were.
    pub fn told(&self, tale: &crate::rules::Tale, scope: &Scope) -> String {
        let name = |party| self.name_of(self.person_of(party).map_or(party, Party::Npc));
        let other = scope.target.map_or("someone".to_owned(), name);
        let names_a_deed = tale.tellings().any(|telling| telling.contains("{deed}"));
        let deed = if names_a_deed {
            self.deed_in(scope).unwrap_or("nothing had happened".to_owned())
        } else {
            String::new()
        };
        crate::base::text::capitalised(&tale.told(&[
            ("name", &name(scope.doer)),
            ("other", &other),
            ("deed", &deed),
        ]))
    }

    /// The charge as `self` believes it, or with no charge, the best story that `self` has.
    fn deed_in(&self, scope: &Scope) -> Option<String> {
        let (rumours, now) = (self.npc(scope.doer.npc()?).knowledge.rumours.iter(), self.now());
        let stir = |it: &super::Rumour| it.opinion(now, &self.rules).abs();
        let best = rumours
            .filter(|it| scope.deed.is_none_or(|deed| deed == it.deed))
            .max_by(|a, b| stir(a).total_cmp(&stir(b)));
        best.map(|rumour| self.rumour_in_words(rumour))
    }
}
