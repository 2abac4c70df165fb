//! The kinds of work that a team shares, one file for each.
//!
//! A [`Job`] says what is open, who could take it, how it is claimed and why it waits. What it posts
//! is kept on the world's [`Board`](crate::world::Board), where deciding NPCs, the task panel and
//! "who would?" all read it. How much an NPC wants to do the work is not here: a goal in the rules
//! aims at a kind of task, and is scored like any other.

mod build;
mod craft;
mod destinations;
mod dismantle;
mod gather;
mod haul;
mod labour;
mod marked;
mod salvage;
mod sharing;
mod supply;
mod survey;
mod tidy;
mod trips;
mod unload;

use smallvec::SmallVec;

pub use craft::recipes_for;
pub use supply::supplied;
pub use survey::{Hazards, Survey};
pub use trips::{DETOUR, substitute, total};

use crate::beliefs::{NpcView, Reason, Search};
use crate::rules::{Goal, GoalId, GoodsId, Rules, TaskKind};
use crate::world::{Binding, Claim, NpcId, Object, ObjectId, TargetCandidate, Waiting, Work, Workplace};

pub type Claims = SmallVec<[Claim; 4]>;

/// What is named when a task is put into words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// Goods, and the place that they are for or from: "Haul 4 wood for a bed".
    Goods,
    /// Only the place: "Build a bed".
    Place,
    /// Only what is being moved: "Put away 2 spears".
    Load,
}

/// One kind of task.
pub trait Job {
    fn subject(&self) -> Subject;

    /// The verb that a player would use, where that is not the task's name.
    fn verb(&self) -> Option<&'static str> {
        None
    }

    /// Calls `each` with the work of this kind that an object needs. It is asked whenever the object or the claims
    /// on it change.
    fn post(&self, _place: Workplace, _each: &mut dyn FnMut(Work)) {}

    /// Adds the nearest few pieces of work that one NPC could take, as far as it knows.
    fn candidates(&self, search: &mut Search);

    /// Settles the details of a candidate that has been picked, and lists the claims that it takes.
    fn claim(
        &self,
        view: &NpcView,
        goal: GoalId,
        candidate: &TargetCandidate,
    ) -> Result<(Binding, Claims), Reason>;

    /// Why the work on a site or a marked object cannot be done by those in a `region` that reaches it.
    fn waits(&self, _survey: &mut Survey, _region: u32, _id: ObjectId, _object: &Object) -> Option<Waiting> {
        None
    }

    /// Whether this kind of work could have anything to do with an object.
    fn concerns(&self, object: &Object, rules: &Rules) -> bool;

    /// Whether it is a way to get more of some goods.
    fn supplies(&self, _goods: GoodsId, _rules: &Rules) -> bool {
        false
    }

    /// Why those who are `asked` cannot get more that way, looking `depth` recipes deep.
    fn supply_waits(
        &self,
        _survey: &Survey,
        _asked: &[NpcId],
        _goods: GoodsId,
        _depth: u32,
    ) -> Option<Waiting> {
        None
    }

    /// Whether its sources are wild, so that an NPC which knows of none goes looking.
    fn needs_wild_sources(&self) -> bool {
        false
    }

    /// Whether it turns a site into a building, which may wall someone in.
    fn finishes_sites(&self) -> bool {
        false
    }

    /// Whether it puts away what is in the pack, which another activity may still need.
    fn empties_pack(&self) -> bool {
        false
    }

    /// Whether it is done at one place, and so can be offered to a colonist whom the player has taken over.
    fn is_done_on_the_spot(&self) -> bool {
        false
    }

    /// Whether work that is posted is worth showing to the player.
    fn is_listed(&self, _work: &Work, _survey: &Survey) -> bool {
        true
    }
}

pub fn of(task: TaskKind) -> &'static dyn Job {
    match task {
        TaskKind::Gather => &gather::Gather,
        TaskKind::Haul => &haul::Haul,
        TaskKind::Build => &build::Build,
        TaskKind::Craft => &craft::Craft,
        TaskKind::Tidy => &tidy::Tidy,
        TaskKind::Unload => &unload::Unload,
        TaskKind::Dismantle => &dismantle::Dismantle,
        TaskKind::Salvage => &salvage::Salvage,
        TaskKind::Marked => &marked::Marked,
        TaskKind::Supply => &supply::Supply,
    }
}

/// The job whose work a goal does, if it does any.
pub fn of_goal(goal: &Goal) -> Option<&'static dyn Job> {
    goal.target.task().map(of)
}

/// Every job, in the order in which they are asked why work waits.
fn all() -> impl Iterator<Item = (TaskKind, &'static dyn Job)> {
    TaskKind::NAMED.into_iter().map(|(_, task)| (task, of(task)))
}

/// All the work that an object needs.
pub fn post(place: Workplace, each: &mut dyn FnMut(Work)) {
    all().for_each(|(_, job)| job.post(place, each));
}

/// The first kind of task that gets more of some goods. With none, someone would have to make them.
pub fn way_to_get(goods: GoodsId, rules: &Rules) -> TaskKind {
    all().find(|(_, job)| job.supplies(goods, rules)).map_or(TaskKind::Craft, |(task, _)| task)
}
