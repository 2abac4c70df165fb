//! A team: what it wants, what it has written on its map, and why some of its work waits.

use serde::{Deserialize, Serialize};

use super::{ObjectId, TeamMap};
use crate::base::text::spaced;
use crate::base::{Chunk, Pages, Pos, TICKS_PER_DAY, Tick};
use crate::rules::{GaugeId, GoodsId, ItemId, KindId, RoleId, Rules, TaskKind};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Priority {
    High,
    #[default]
    Normal,
    Low,
}

impl Priority {
    /// Highest first.
    pub const NAMED: [(&str, Self); 3] = [("high", Self::High), ("normal", Self::Normal), ("low", Self::Low)];

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }

    pub fn all() -> impl Iterator<Item = Self> {
        Self::NAMED.into_iter().map(|(_, priority)| priority)
    }

    /// The multiplier for a task's priority and a role's together. Two highs are no higher than
    /// one, so that rules can keep work below the urgent tier whatever the player sets.
    pub fn multiplier(self, other: Self) -> f32 {
        let single = |priority| match priority {
            Self::High => 1.35,
            Self::Normal => 1.0,
            Self::Low => 0.7,
        };
        f32::min(single(self) * single(other), single(Self::High))
    }
}

/// Why a task cannot be done now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Waiting {
    Unreachable,
    NoSource(GoodsId),
    /// Plants will bear it, but have none now.
    Growing(GoodsId),
    NoWorker(TaskKind),
    /// The recipe is for those who have this job.
    NoJob(RoleId),
    NoWorkplace(KindId),
    TooBulky,
    InAPack(GoodsId),
    /// Finishing it now would cut off the site at this place.
    ForSite(Pos),
    /// Finishing it would cut off the last way to meet this need.
    VitalResource(GaugeId),
    /// Taking it down would remove the last.
    LastSource(GaugeId),
}

impl Waiting {
    pub fn describe(self, rules: &Rules) -> String {
        match self {
            Self::Unreachable => "no one can reach it".to_owned(),
            Self::NoSource(goods) => {
                let name = spaced(&rules.names.goods[goods]);
                format!("no {name} {} known within reach", if name.ends_with('s') { "are" } else { "is" })
            }
            Self::Growing(goods) => format!("the {} must grow first", spaced(&rules.names.goods[goods])),
            Self::NoWorker(task) => {
                let does_it =
                    |goals: &[_]| goals.iter().any(|&goal| rules.goals[goal].target.task() == Some(task));
                match rules.roles.values().find(|role| does_it(&role.goals)) {
                    Some(role) => format!("it needs a {}", spaced(&role.name)),
                    None => format!("no role can {}", task.name()),
                }
            }
            Self::NoJob(role) => format!("it needs a {}", spaced(&rules.roles[role].name)),
            Self::NoWorkplace(kind) => format!("it needs a {}", spaced(&rules.kinds[kind].name)),
            Self::TooBulky => "no one has a pack that is large enough".to_owned(),
            Self::VitalResource(need) => {
                format!("it would shut off all {}; leave a door", spaced(&rules.gauges[need].name))
            }
            Self::LastSource(need) => {
                format!("it is the only source of {}", spaced(&rules.gauges[need].name))
            }
            Self::InAPack(goods) => {
                format!("whoever carries the {} has no job", spaced(&rules.names.goods[goods]))
            }
            Self::ForSite(at) => format!("the site at {at} must be built first"),
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StockTarget {
    pub goods: GoodsId,
    pub count: u32,
    pub priority: Priority,
    pub waiting: Option<Waiting>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Harvested {
    pub date: Tick,
    pub left: u32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Team {
    pub name: String,
    pub targets: Vec<StockTarget>,
    /// The team map, kept at its hearths.
    pub map: TeamMap,
    /// Finished harvests stay on the board for a while, so that no one sets out for a tree that a
    /// teammate has felled. This can only lower what someone expects: it reveals no source.
    pub harvests: Pages<ObjectId, Harvested>,
    /// When its board is next reviewed.
    pub review_at: Tick,
    /// Where a review that is under way goes on from.
    pub reviewing: Option<Chunk>,
    /// The player has given an order since the last review.
    pub has_orders: bool,
    /// Places with new work, for which a few idle members nearby will be woken.
    pub new_work: Vec<Pos>,
    /// Recent alerts by topic, so that the player hears of each once.
    pub alerted: Vec<(String, Tick)>,
    /// The shelter order is in force.
    pub is_sheltering: bool,
    pub has_steward: bool,
    /// By item: the part of one that has spoilt in its stores, and worn out in its packs, so far.
    pub spoilt: Vec<(ItemId, f32)>,
    pub worn: Vec<(ItemId, f32)>,
}

impl Team {
    pub fn target_of(&self, goods: GoodsId) -> u32 {
        self.targets.iter().find(|target| target.goods == goods).map_or(0, |target| target.count)
    }

    pub fn forget_old_harvests(&mut self, now: Tick) {
        const KEPT_FOR: u32 = 4 * TICKS_PER_DAY;
        let recent: Vec<ObjectId> =
            self.harvests.iter().filter(|(_, it)| now.since(it.date) < KEPT_FOR).map(|(id, _)| id).collect();
        self.harvests.keep_only(recent.into_iter());
    }

    /// Something may have changed what can be done. In a large colony that is true in every tick,
    /// so changes are gathered for a few.
    pub fn review_soon(&mut self, now: Tick) {
        self.review_at = self.review_at.min(now + 6);
    }
}

/// How well everyone's time has been spent since the world began.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Effort {
    /// Every time that anyone ranked their goals, whether or not that led to a change.
    pub decisions: u64,
    pub routes: u64,
    pub started: u64,
    pub failed: u64,
    /// Left for another goal that was not urgent.
    pub dropped: u64,
    pub idle_ticks: u64,
    pub walking_ticks: u64,
    pub working_ticks: u64,
    /// Eating, sleeping, talking and playing.
    pub living_ticks: u64,
}
