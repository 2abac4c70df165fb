//! What the storyteller is weighing: its budget, part by part, and the chance of each incident.

use crate::base::text::{capitalised, spaced};
use crate::rules::{Derived, DerivedId, Input};
use crate::systems::Scene;
use crate::world::TeamId;

/// Inputs can be made of inputs to any depth, but a page has room for only so many.
const DEEPEST: usize = 2;

#[derive(Clone, Debug)]
pub struct BudgetLine {
    /// The whole budget is 0, its parts are 1, and theirs are 2.
    pub depth: usize,
    /// How it goes into what it is a part of, such as `+`.
    pub sign: &'static str,
    pub name: String,
    pub value: f32,
}

#[derive(Clone, Debug, Default)]
pub struct Storyteller {
    pub budget: Vec<BudgetLine>,
    /// Each incident that could be drawn now, with its chance, the likeliest first.
    pub chances: Vec<(String, f32)>,
}

impl Storyteller {
    pub(super) fn of(scene: &Scene) -> Self {
        let (rules, scores) = (&scene.world.rules, scene.incident_scores());
        let total: f32 = scores.iter().map(|&(_, score)| score).sum();
        let possible = scores.into_iter().filter(|&(_, score)| score > 0.0);
        let mut chances = Vec::from_iter(
            possible.map(|(id, score)| (capitalised(&spaced(&rules.incidents[id].name)), score / total)),
        );
        chances.sort_by(|a, b| b.1.total_cmp(&a.1));
        let budget = rules.story.budget.map(|id| itemised(scene, id, "", 0)).unwrap_or_default();
        Self { budget, chances }
    }
}

/// An input is broken down only if all of its parts have names of their own.
fn itemised(scene: &Scene, id: DerivedId, sign: &'static str, depth: usize) -> Vec<BudgetLine> {
    let rules = &scene.world.rules;
    let (name, value) =
        (capitalised(&spaced(&rules.names.derived[id])), scene.read_for(TeamId::PLAYER, &Input::Derived(id)));
    let joined_by = match rules.derived[id] {
        Derived::Sum(_) => Some("+"),
        Derived::Difference(_) => Some("-"),
        Derived::Product(_) => Some("×"),
        Derived::Ratio(_) => Some("/"),
        Derived::Least(_) | Derived::Most(_) | Derived::Mean(_) => None,
    };
    let own =
        |(_, input): &(String, Input)| if let Input::Derived(part) = *input { Some(part) } else { None };
    let parts: Option<Vec<DerivedId>> = rules.derived[id].operands().iter().map(own).collect();
    let mut lines = vec![BudgetLine { depth, sign, name, value }];
    if let Some((parts, joined_by)) = parts.zip(joined_by).filter(|_| depth < DEEPEST) {
        for (place, part) in parts.into_iter().enumerate() {
            lines.extend(itemised(scene, part, if place == 0 { "" } else { joined_by }, depth + 1));
        }
    }
    lines
}
