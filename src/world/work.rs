//! What the state keeps about any piece of work: how much it is wanted, and why it waits.

use serde::Serialize;

use super::TeamId;
use crate::base::Pos;
use crate::base::english::{is_plural, with_article};
use crate::base::text::spaced;
use crate::rules::{GaugeId, GoodsId, KindId, MarkKind, RecipeId, RoleId, Rules, TaskKind};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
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

/// A team's order to do something to an object, an NPC or a tile.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Mark {
    pub team: TeamId,
    pub kind: MarkKind,
    pub priority: Priority,
    pub waiting: Option<Waiting>,
}

/// Why a task cannot be done now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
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
    /// The recipe's requirement of this number does not hold.
    Locked(RecipeId, u8),
    /// No worker knows of anyone that the recipe can be done with.
    NoOneToWorkWith(RecipeId),
    /// No one with this job has the discovery that the recipe takes.
    NoKnower(RecipeId, RoleId),
    TooBulky,
    /// No worker knows where the marked NPC is.
    Unseen,
    InAPack(GoodsId),
    /// Finishing it now would cut off the site at this place.
    ForSite(Pos),
    /// Finishing it would cut off the last way to meet this need.
    VitalResource(GaugeId),
    /// Taking it down would remove the last.
    LastSource(GaugeId),
    /// Finishing it would cut off a building of this kind that the team cannot do without.
    ShutsIn(KindId),
}

impl Waiting {
    /// It will end with nothing done about it, so the player need not be told.
    pub fn is_passing(self) -> bool {
        matches!(self, Self::ForSite(_) | Self::Growing(_) | Self::NoOneToWorkWith(_))
    }

    pub fn describe(self, rules: &Rules) -> String {
        match self {
            Self::Unreachable => "no one can reach it".to_owned(),
            Self::NoSource(goods) => {
                let name = spaced(&rules.names.goods[goods]);
                format!("no {name} {} known within reach", if is_plural(&name) { "are" } else { "is" })
            }
            Self::Growing(goods) => format!("more {} must grow first", rules.plural_of(goods)),
            Self::NoWorker(TaskKind::Marked) => "no role has a goal that aims at this mark".to_owned(),
            Self::NoWorker(task) => {
                let does_it =
                    |goals: &[_]| goals.iter().any(|&goal| rules.goals[goal].target.task() == Some(task));
                match rules.roles.values().find(|role| does_it(&role.goals)) {
                    Some(role) => format!("it needs {}", with_article(&spaced(&role.name))),
                    None => format!("no role can {}", task.name()),
                }
            }
            Self::NoJob(role) => format!("it needs {}", with_article(&spaced(&rules.roles[role].name))),
            Self::NoWorkplace(kind) => format!("it needs {}", with_article(&spaced(&rules.kinds[kind].name))),
            Self::Locked(recipe, number) => {
                let requirement =
                    rules.actions[rules.recipes[recipe].action].requires.get(usize::from(number));
                format!("it needs {}", requirement.map_or("something more", |it| &it.about))
            }
            Self::NoKnower(recipe, role) => {
                let discovery = rules.discovery_for(recipe).map_or("how", |id| &rules.traits[id].name);
                format!(
                    "it needs {} who knows {}",
                    with_article(&spaced(&rules.roles[role].name)),
                    spaced(discovery)
                )
            }
            Self::NoOneToWorkWith(recipe) => {
                format!("none is ready for {}", rules.actions[rules.recipes[recipe].action].doing)
            }
            Self::Unseen => "no one knows where it is".to_owned(),
            Self::TooBulky => "no one has a pack that is large enough".to_owned(),
            Self::VitalResource(need) => {
                format!("it would shut off all {}; leave a door", spaced(&rules.gauges[need].name))
            }
            Self::LastSource(need) => {
                format!("it is the only source of {}", spaced(&rules.gauges[need].name))
            }
            Self::ShutsIn(kind) => {
                format!("it would shut off the {}; leave a door", spaced(&rules.kinds[kind].name))
            }
            Self::InAPack(goods) => {
                format!("whoever carries the {} has no job", spaced(&rules.names.goods[goods]))
            }
            Self::ForSite(at) => format!("the site at {at} must be built first"),
        }
    }
}
