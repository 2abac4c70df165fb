//! Putting marks on objects, NPCs and tiles, and taking them off.

use super::{Demand, Ending, Mark, NpcId, ObjectId, Subject, Target, TeamId, World};
use crate::base::Pos;
use crate::rules::{MarkKind, TargetSpec};

/// Something that a mark can be on. It has at most one of each team's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Markable {
    Object(ObjectId),
    Npc(NpcId),
    Tile(Pos),
}

impl Markable {
    pub fn of(target: Target) -> Option<Self> {
        match target {
            Target::Object(spot) => Some(Self::Object(spot.object)),
            Target::Npc(npc, _) => Some(Self::Npc(npc)),
            Target::Tile(at) | Target::Edge(at) => Some(Self::Tile(at)),
            Target::None | Target::Pack => None,
        }
    }

    fn subject(self) -> Subject {
        match self {
            Self::Object(id) => Subject::Object(id),
            Self::Npc(id) => Subject::Npc(id),
            Self::Tile(at) => Subject::Tile(at),
        }
    }
}

impl World {
    pub fn mark_on(&self, team: TeamId, thing: Markable) -> Option<Mark> {
        match thing {
            Markable::Object(id) => self.object(id)?.mark_of(team).copied(),
            Markable::Npc(id) => Some(self.npc(id))
                .filter(|npc| npc.is_alive())?
                .marks
                .iter()
                .find(|mark| mark.team == team)
                .copied(),
            Markable::Tile(at) => self.state.teams[team].marked_tiles.get(&at).copied(),
        }
    }

    /// Replaces a team's mark on something. `None` takes it off.
    pub fn set_mark(&mut self, team: TeamId, thing: Markable, mark: Option<Mark>) {
        let replace = |marks: &mut Vec<Mark>| {
            marks.retain(|mark| mark.team != team);
            marks.extend(mark);
        };
        match thing {
            Markable::Object(id) => drop(self.edit_object(id, |object| replace(&mut object.marks))),
            Markable::Npc(id) => replace(&mut self.npc_mut(id).marks),
            Markable::Tile(at) => {
                let tiles = &mut self.state.teams[team].marked_tiles;
                tiles.remove(&at);
                tiles.extend(mark.map(|mark| (at, mark)));
            }
        }
    }

    /// The first of a team who is doing what its mark on something asks.
    pub fn worker_on(&self, team: TeamId, thing: Markable) -> Option<NpcId> {
        let is_for_mark = |id| self.npc(id).activity.as_ref().is_some_and(|it| it.aim.demand == Demand::Mark);
        let claims = self.state.claims.on(thing.subject()).iter();
        claims.filter(|claim| claim.team == team && is_for_mark(claim.holder)).map(|claim| claim.holder).min()
    }

    /// Takes a mark off, and stops whoever is acting on it.
    pub fn cancel_mark(&mut self, team: TeamId, thing: Markable) {
        self.set_mark(team, thing, None);
        while let Some(worker) = self.worker_on(team, thing) {
            self.end_activity(worker, Ending::Interrupted);
        }
    }

    /// An NPC has taken the last step of its plan. If a mark asked for that, the mark has been met.
    pub fn meet_mark(&mut self, id: NpcId) {
        let npc = self.npc(id);
        if let Some(activity) = &npc.activity
            && let TargetSpec::Mark(mark) = self.rules.goals[activity.goal].target
            && let Some(thing) = Markable::of(activity.aim.target)
            && !self.rules.marks[mark].lasts
            && self.mark_on(npc.team, thing).is_some_and(|it| it.kind == MarkKind::Defined(mark))
        {
            self.set_mark(npc.team, thing, None);
        }
    }
}
