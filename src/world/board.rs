//! The open work of each team, net of claims. It is kept up as objects and claims change, so a
//! deciding NPC reads it and never works it out. `jobs` says what is posted.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Claim, Claimed, Mark, Object, ObjectId, Priority, State, Subject, TeamId, Waiting};
use crate::base::{Id, Pos, SpatialIndex};
use crate::rules::{GoodsId, ItemId, MarkId, Rules, TaskKind};

/// How soon a site should be given a material, so that scarce ones finish what is started.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    Begun,
    Fresh,
    /// It could not be finished anyway, for lack of something else.
    Stalled,
}

/// A subdivision of a kind of task, so that a search sees only the work that it could use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Topic {
    Any,
    Material(GoodsId, Stage),
    Mark(MarkId),
}

/// A heading on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Posting {
    pub task: TaskKind,
    pub topic: Topic,
    pub priority: Priority,
}

impl Posting {
    pub fn of(task: TaskKind, priority: Priority) -> Self {
        Self { task, topic: Topic::Any, priority }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Availability {
    Open,
    /// All of it is claimed.
    Taken,
    /// No one could do it, so it costs deciding NPCs nothing until a review finds otherwise.
    Asleep,
}

/// One piece of work that an object needs.
#[derive(Clone, Copy, Debug)]
pub struct Work {
    pub team: TeamId,
    pub posting: Posting,
    /// What is to be carried, if anything is.
    pub goods: Option<GoodsId>,
    /// How many of those are not claimed. Work that carries nothing counts as 1.
    pub unclaimed: u32,
    pub waiting: Option<Waiting>,
    pub is_asleep: bool,
}

/// An object, with the claims that are on it.
#[derive(Clone, Copy)]
pub struct Workplace<'a> {
    pub object: &'a Object,
    pub claims: &'a [Claim],
    pub rules: &'a Rules,
}

/// Calls back with each piece of work that an object needs.
pub type Post = fn(Workplace, &mut dyn FnMut(Work));

/// A capacity of an object that claims can use up. The board tracks these so that searches can skip busy objects
/// cheaply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Facility {
    /// The place at a workstation.
    Bench,
    /// The free space in a store.
    Space,
}

type Heading = (TeamId, Posting, Availability);

/// The objects that have work posted on them, filed by heading and by place.
#[derive(Clone, Debug)]
pub struct Board {
    post: Post,
    by_heading: FxHashMap<Heading, SpatialIndex<ObjectId>>,
    by_object: FxHashMap<ObjectId, (Pos, SmallVec<[Heading; 2]>)>,
    /// By object, whether each facility is used up.
    used_up: Vec<[bool; 2]>,
}

impl Board {
    pub(super) fn build(post: Post, state: &State, rules: &Rules) -> Self {
        let mut board = Self {
            post,
            by_heading: FxHashMap::default(),
            by_object: FxHashMap::default(),
            used_up: Vec::new(),
        };
        state.objects.iter().for_each(|(id, _)| board.repost(id, state, rules));
        board
    }

    pub fn posted(
        &self,
        team: TeamId,
        posting: Posting,
        availability: Availability,
    ) -> Option<&SpatialIndex<ObjectId>> {
        self.by_heading.get(&(team, posting, availability)).filter(|objects| !objects.is_empty())
    }

    pub fn is_taken(&self, id: ObjectId, team: TeamId, posting: Posting) -> bool {
        self.by_object
            .get(&id)
            .is_some_and(|(_, headings)| headings.contains(&(team, posting, Availability::Taken)))
    }

    pub fn is_used_up(&self, id: ObjectId, facility: Facility) -> bool {
        self.used_up.get(id.index()).is_some_and(|facilities| facilities[facility as usize])
    }

    /// The objects on which a team has work that no one has claimed, oldest first.
    pub fn unclaimed(&self, team: TeamId) -> Vec<ObjectId> {
        let is_unclaimed = |heading: &Heading| heading.0 == team && heading.2 != Availability::Taken;
        let posted = self.by_object.iter().filter(|(_, (_, headings))| headings.iter().any(is_unclaimed));
        let mut ids = Vec::from_iter(posted.map(|(&id, _)| id));
        ids.sort_unstable();
        ids
    }

    /// Calls `each` with every piece of work on an object.
    pub fn work_on(&self, id: ObjectId, state: &State, rules: &Rules, each: &mut dyn FnMut(Work)) {
        if let Some(object) = state.objects.get(id) {
            (self.post)(Workplace { object, claims: state.claims.on(Subject::Object(id)), rules }, each);
        }
    }

    /// Whether the board matches one that is built afresh from the state.
    pub fn is_current(&self, state: &State, rules: &Rules) -> bool {
        let fresh = Self::build(self.post, state, rules);
        self.by_object == fresh.by_object
            && state.objects.iter().all(|(id, _)| self.used_up[id.index()] == fresh.used_up[id.index()])
    }

    /// Files an object again, after it or the claims on it have changed.
    pub(super) fn repost(&mut self, id: ObjectId, state: &State, rules: &Rules) {
        if let Some(object) = state.objects.get(id) {
            self.used_up.resize(self.used_up.len().max(id.index() + 1), [false; 2]);
            self.used_up[id.index()] =
                Workplace { object, claims: state.claims.on(Subject::Object(id)), rules }.used_up();
        }
        let mut headings = SmallVec::<[Heading; 2]>::new();
        self.work_on(id, state, rules, &mut |work| {
            let availability = match work.unclaimed {
                _ if work.is_asleep => Availability::Asleep,
                0 => Availability::Taken,
                _ => Availability::Open,
            };
            // A pile of many things is open while any of them is.
            match headings.iter_mut().find(|it| (it.0, it.1) == (work.team, work.posting)) {
                Some(heading) if availability == Availability::Open => heading.2 = availability,
                Some(_) => {}
                None => headings.push((work.team, work.posting, availability)),
            }
        });
        if self.by_object.get(&id).map_or(&[][..], |(_, before)| before) == &headings[..] {
            return;
        }
        if let Some((at, before)) = self.by_object.remove(&id) {
            before.into_iter().for_each(|heading| self.by_heading.entry(heading).or_default().remove(at, id));
        }
        if let Some(object) = state.objects.get(id).filter(|_| !headings.is_empty()) {
            headings
                .iter()
                .for_each(|&heading| self.by_heading.entry(heading).or_default().insert(object.at, id));
            self.by_object.insert(id, (object.at, headings));
        }
    }
}

impl<'a> Workplace<'a> {
    pub fn claims_of(self, team: TeamId) -> impl Iterator<Item = &'a Claim> {
        self.claims.iter().filter(move |claim| claim.team == team)
    }

    /// Whether its own team's claims have used up each [`Facility`], in the order of that enum.
    fn used_up(self) -> [bool; 2] {
        let (Some(team), rules) = (self.object.team, self.rules) else { return [false; 2] };
        let bulk_of = |claim: &Claim| match claim.what {
            Claimed::Deliver(_, item) => claim.count.saturating_mul(rules.items[item].size),
            _ => 0,
        };
        let (room, coming) = (rules.kinds[self.object.kind].room, self.claims_of(team).map(bulk_of));
        let is_store = room > 0 && self.object.site.is_none() && !rules.kinds[self.object.kind].loose;
        [
            self.unworked(team) == 0,
            is_store && coming.fold(self.object.holds.bulk(rules), u32::saturating_add) >= room,
        ]
    }

    /// How many of an item it holds that no one in a team is coming for.
    pub fn untaken(self, team: TeamId, item: ItemId) -> u32 {
        let takes = self
            .claims_of(team)
            .filter(|claim| matches!(claim.what, Claimed::Take(_, taken) if taken == item));
        self.object.holds.count(item).saturating_sub(takes.map(|claim| claim.count).sum())
    }

    /// How many more builders a site has room for.
    pub fn free_hands(self, team: TeamId) -> u32 {
        let crew = self.rules.kinds[self.object.kind].build.as_ref().map_or(1, |it| it.crew);
        let is_building = |claim: &&Claim| matches!(claim.what, Claimed::Work(_) | Claimed::Slot(..));
        u32::from(crew).saturating_sub(self.claims_of(team).filter(is_building).count() as u32)
    }

    /// 1 if no one in a team has claimed the work on it, and otherwise 0.
    pub fn unworked(self, team: TeamId) -> u32 {
        self.claims_of(team).all(|claim| !matches!(claim.what, Claimed::Work(_))).into()
    }
}

impl Mark {
    /// The work that it asks for, before any claims.
    pub fn work(&self, task: TaskKind) -> Work {
        let is_asleep = matches!(self.waiting, Some(Waiting::Unreachable | Waiting::LastSource(_)));
        Work {
            team: self.team,
            posting: Posting::of(task, self.priority),
            goods: None,
            unclaimed: 1,
            waiting: self.waiting,
            is_asleep,
        }
    }
}
