//! Putting marks on objects, NPCs and tiles, and taking them off.

use super::{
    Claimed, Cooldown, Demand, Ending, IndexKey, Mark, NpcId, ObjectId, Subject, Target, TeamId, World,
};
use crate::base::Pos;
use crate::base::text::spaced;
use crate::rules::{MarkId, MarkKind, MarkedOn, TargetSpec};

/// Something that a mark can be on. It has at most one of each team's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Markable {
    Object(ObjectId),
    Npc(NpcId),
    Tile(Pos),
}

impl Markable {
    pub fn sort(self) -> MarkedOn {
        match self {
            Self::Object(_) => MarkedOn::Object,
            Self::Npc(_) => MarkedOn::Npc,
            Self::Tile(_) => MarkedOn::Area,
        }
    }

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

    /// A team's marks on NPCs and on tiles, each with its place. Those on objects are on the board.
    pub fn marks_off_objects(&self, team: TeamId) -> impl Iterator<Item = (Markable, Pos, Mark)> {
        let on_npcs = self
            .living()
            .flat_map(|(id, npc)| npc.marks.iter().map(move |&mark| (Markable::Npc(id), npc.at, mark)));
        let on_tiles =
            self.state.teams[team].marked_tiles.iter().map(|(&at, &mark)| (Markable::Tile(at), at, mark));
        on_npcs.filter(move |(.., mark)| mark.team == team).chain(on_tiles)
    }

    /// Why a mark cannot go on a thing, as the key of the mark's rule that forbids it. It is `None` if the mark
    /// fits.
    pub fn misfit(&self, team: TeamId, mark: MarkId, thing: Markable) -> Option<&'static str> {
        let (rules, rule) = (&self.rules, &self.rules.marks[mark]);
        let unless = |fits: bool, key| (!fits).then_some(key);
        match (thing, rule.on) {
            (Markable::Object(id), MarkedOn::Object) => unless(
                rule.objects.is_empty() || self.object(id).is_some_and(|it| rule.objects.contains(&it.kind)),
                "objects",
            ),
            (Markable::Npc(id), MarkedOn::Npc) => {
                let npc = self.npc(id);
                unless(self.state.relations.is_on(rule.side, team, npc.kind, npc.team, rules), "team")
                    .or(unless(npc.membership.is_among(&rule.membership), "membership"))
                    .or(unless(rule.npcs.matches(&self.tags_of(npc)), "npcs"))
            }
            (Markable::Tile(at), MarkedOn::Area) if rule.terrain.is_empty() => {
                unless(self.footing(at).is_some(), "terrain")
            }
            (Markable::Tile(at), MarkedOn::Area) => {
                unless(rule.terrain.contains(&self.state.terrain[at]), "terrain")
            }
            _ => Some("on"),
        }
    }

    /// Cancels the marks on things that they no longer suit, as after a truce or a change of the rules, and says so.
    pub fn cancel_misfits(&mut self, team: TeamId) {
        if self.rules.marks.values().next().is_none() {
            return;
        }
        let on_objects = self.index.list(team, IndexKey::Ordered).into_iter().map(Markable::Object);
        for thing in Vec::from_iter(on_objects.chain(self.marks_off_objects(team).map(|(thing, ..)| thing))) {
            if let Some(Mark { kind: MarkKind::Defined(mark), .. }) = self.mark_on(team, thing)
                && self.misfit(team, mark, thing).is_some()
            {
                self.cancel_mark(team, thing);
                let text = format!(
                    "A mark to {} was cancelled, since what it was on has changed.",
                    spaced(&self.rules.names.marks[mark])
                );
                self.alert(team, text.clone(), text, None);
            }
        }
    }

    /// Replaces a team's mark on something. `None` takes it off.
    pub fn set_mark(&mut self, team: TeamId, thing: Markable, mark: Option<Mark>) {
        let replace = |marks: &mut thin_vec::ThinVec<Mark>| {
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
        if let Markable::Object(id) = thing {
            self.interrupt_claimants(id, |holders, what| {
                holders == team && matches!(what, Claimed::Work(_) | Claimed::Take(..))
            });
        }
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
            && self.mark_on(npc.team, thing).is_some_and(|it| it.kind == MarkKind::Defined(mark))
        {
            let (goal, at, until) =
                (activity.goal, activity.aim.target.at(), self.now() + self.rules.marks[mark].again_after);
            match thing {
                _ if !self.rules.marks[mark].lasts => self.set_mark(npc.team, thing, None),
                Markable::Tile(_) | Markable::Object(_) => {
                    self.npc_mut(id).cooldowns.push(Cooldown { at, ..Cooldown::of_goal(goal, until) })
                }
                Markable::Npc(_) => {}
            }
        }
    }
}
