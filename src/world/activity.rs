//! What an NPC is in the middle of, as data: a plan, how far it has got, and how it ends.

use serde::Serialize;
use smallvec::SmallVec;

use super::flags::Flags;
use super::{NpcId, ObjectId, Priority, TeamId};
use crate::base::{Facing, Pos, Rect, Tick};
use crate::rules::{ActionId, GoalId, GoodsId, ItemId, KindId, RecipeId, Rules, Slot, Step};

/// An object as the NPC believes it to be. It may be gone.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Spot {
    pub object: ObjectId,
    pub kind: KindId,
    pub area: Rect,
    pub facing: Facing,
}

impl Spot {
    /// Where the user of one of its slots must be.
    pub fn reach_of(self, slot: &Slot, rules: &Rules) -> Reach {
        let turned =
            |offset| self.area.at.shifted(self.facing.turn_offset(offset, rules.kinds[self.kind].size));
        slot.at.map_or(Reach::Beside(self.area), |offset| Reach::Onto(turned(offset)))
    }
}

/// What a candidate aims at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    #[default]
    None,
    /// Something that the NPC carries.
    Pack,
    Object(Spot),
    /// Someone, and where they are believed to be.
    Npc(NpcId, Pos),
    /// A tile to stand on.
    Tile(Pos),
    /// A tile to stand beside.
    Edge(Pos),
}

impl Target {
    pub fn area(self) -> Option<Rect> {
        match self {
            Self::None | Self::Pack => None,
            Self::Object(spot) => Some(spot.area),
            Self::Npc(_, at) | Self::Tile(at) | Self::Edge(at) => Some(Rect::tile(at)),
        }
    }

    pub fn at(self) -> Option<Pos> {
        self.area().map(|area| area.at)
    }

    pub fn npc(self) -> Option<NpcId> {
        match self {
            Self::Npc(npc, _) => Some(npc),
            _ => None,
        }
    }

    pub fn spot(self) -> Option<Spot> {
        match self {
            Self::Object(spot) => Some(spot),
            _ => None,
        }
    }
}

/// Who wants a piece of work done, which limits how much of it is worth doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Demand {
    #[default]
    None,
    Site(GoodsId),
    Stock(GoodsId),
    Mark,
}

/// One way to pursue a goal: what a candidate binds, and what its inputs read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct TargetCandidate {
    pub target: Target,
    pub source: Option<Spot>,
    pub destination: Option<Spot>,
    pub item: Option<ItemId>,
    pub count: u32,
    pub recipe: Option<RecipeId>,
    pub demand: Demand,
    pub priority: Priority,
    /// Ticks of work, apart from walking.
    pub work: u32,
    /// The share of the target's slots that are taken.
    pub crowding: f32,
    /// For work: the share of what is wanted that is still missing.
    pub shortfall: f32,
    /// Ticks since the belief about the target was known to be true.
    pub staleness: u32,
}

impl TargetCandidate {
    pub fn at(target: Target) -> Self {
        Self { target, ..Self::default() }
    }

    /// The places that it goes to, in order.
    pub fn stops(&self) -> impl Iterator<Item = Rect> + use<> {
        [self.source.map(|spot| spot.area), self.target.area(), self.destination.map(|spot| spot.area)]
            .into_iter()
            .flatten()
    }
}

/// A place on a trip, and how many items to take or leave there.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Stop {
    pub spot: Spot,
    pub count: u32,
}

/// What the steps of one plan step act on. Stops are removed as they are served.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Binding {
    pub target: Target,
    pub item: Option<ItemId>,
    pub count: u32,
    pub slot: Option<u8>,
    pub sources: SmallVec<[Stop; 1]>,
    pub destinations: SmallVec<[Stop; 1]>,
}

/// One of the planner's actions, or with no action, the goal's own steps.
#[derive(Clone, Debug, Serialize)]
pub struct PlanStep {
    pub action: Option<ActionId>,
    pub binding: Binding,
}

impl PlanStep {
    pub fn steps<'a>(&self, goal: GoalId, rules: &'a Rules) -> &'a [Step] {
        self.action.map_or(&rules.goals[goal].steps, |action| &rules.actions[action].steps)
    }
}

/// Where a walk ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Reach {
    Onto(Pos),
    /// On it or next to it, but not through a closed corner.
    Beside(Rect),
}

/// A route in progress. It is state, so a loaded game walks the very same way.
#[derive(Clone, Debug, Serialize)]
pub struct Walk {
    pub to: Reach,
    /// Indexes into [`crate::base::NEIGHBOURS`], the next step last.
    pub steps: Vec<u8>,
    /// How far it has got toward the next tile, in the units of a route's effort.
    pub stride: u32,
}

/// An object that is being carried, and so is off the map.
#[derive(Clone, Debug, Serialize)]
pub struct Burden {
    pub kind: KindId,
    pub team: Option<TeamId>,
    pub flags: Flags,
    pub remains_of: Option<NpcId>,
}

/// What an NPC is doing: a goal, the plan for it, and how far it has got.
#[derive(Clone, Debug, Serialize)]
pub struct Activity {
    pub goal: GoalId,
    pub aim: TargetCandidate,
    pub plan: Vec<PlanStep>,
    pub plan_step: usize,
    pub step: usize,
    pub started: Tick,
    /// The best score in the draw that chose it. A challenger must beat this too, or a lucky low
    /// draw would be undone at the next look.
    pub best_in_draw: f32,
    /// How many times a failed step has led to a new plan.
    pub replans: u8,
    /// How many times it has changed course, for a person who has moved on or a source that is gone.
    pub detours: u32,
    pub walk: Option<Walk>,
    /// Ticks spent on the present step, or on its present item.
    pub worked: u32,
    /// Work that has been done, but does not yet make a whole tick's worth.
    pub effort: f32,
    /// Whether it occupies its slot.
    pub using: bool,
    /// Who is on their way to it and has called to it to stand still, and when they last did.
    pub hailed: Option<(NpcId, Tick)>,
    /// The object that it has lifted. That is set down when the activity ends, however it does.
    pub burden: Option<Box<Burden>>,
    /// The person that it is carrying.
    pub passenger: Option<NpcId>,
}

impl Activity {
    pub fn new(
        goal: GoalId,
        aim: TargetCandidate,
        plan: Vec<PlanStep>,
        started: Tick,
        best_in_draw: f32,
    ) -> Self {
        Self {
            goal,
            aim,
            plan,
            plan_step: 0,
            step: 0,
            started,
            best_in_draw,
            replans: 0,
            detours: 0,
            walk: None,
            worked: 0,
            effort: 0.0,
            using: false,
            hailed: None,
            burden: None,
            passenger: None,
        }
    }

    pub fn binding(&self) -> Option<&Binding> {
        self.plan.get(self.plan_step).map(|plan_step| &plan_step.binding)
    }

    /// The teammate who has just hailed it, and for whom it stands still.
    pub fn awaited(&self, now: Tick) -> Option<NpcId> {
        self.hailed.filter(|&(_, when)| now.since(when) <= 1).map(|(by, _)| by)
    }

    /// The names of the planner's actions, then the goal's own steps, each with whether it is under way.
    pub fn outline(&self, rules: &Rules) -> Vec<(String, bool)> {
        let mut outline = Vec::new();
        for (number, plan_step) in self.plan.iter().enumerate() {
            match plan_step.action {
                Some(action) => outline.push((rules.actions[action].name.clone(), number == self.plan_step)),
                None => outline.extend((plan_step.steps(self.goal, rules).iter().enumerate()).map(
                    |(step, written)| (written.label.clone(), (number, step) == (self.plan_step, self.step)),
                )),
            }
        }
        outline
    }
}

/// Why a step could not be done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Failure {
    NoRoute,
    Gone,
    Empty,
    NotCarried,
    NoRoom,
    NothingFound,
    Unavailable,
    NoTarget,
    Dangerous,
    Cornered,
    Watched,
}

impl Failure {
    pub fn describe(self) -> &'static str {
        match self {
            Self::NoRoute => "there is no way there",
            Self::Gone => "it is no longer there",
            Self::Empty => "nothing is left there",
            Self::NotCarried => "the item is not in the pack",
            Self::NoRoom => "there is no room",
            Self::NothingFound => "none is known",
            Self::Unavailable => "it is not available",
            Self::NoTarget => "the step has no suitable target",
            Self::Dangerous => "the way there is not safe",
            Self::Cornered => "there is nowhere to run",
            Self::Watched => "someone is watching",
        }
    }
}

/// How an activity came to an end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Done,
    Failed(Failure),
    Interrupted,
}
