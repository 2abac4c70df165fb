//! How far each of a list of requirements has been met, and what is falling due.

use crate::base::TICKS_PER_DAY;
use crate::base::text::reading;
use crate::rules::{Input, Requirement};
use crate::systems::Scene;
use crate::world::TeamId;

#[derive(Clone, Debug)]
pub struct Step {
    pub label: String,
    /// "3/10", for one that counts something.
    pub count: Option<String>,
    pub is_met: bool,
}

impl Step {
    pub(super) fn all(requirements: &[Requirement], scene: &Scene) -> Vec<Self> {
        let read = |input: &Input| scene.read_for(TeamId::PLAYER, input);
        let step = |it: &Requirement| {
            let least = it.at_least.as_ref().map(read).filter(|&least| least > 1.0);
            let least = least.filter(|_| !matches!(it.input, Input::Year | Input::Tag(_)));
            Self {
                label: it.label.clone(),
                count: least
                    .map(|least| format!("{}/{}", reading(read(&it.input).floor()), reading(least.ceil()))),
                is_met: it.is_met(read),
            }
        };
        requirements.iter().map(step).collect()
    }

    /// The progress of the first unmet step that has a count. Its label is added only if there are other
    /// steps.
    pub fn progress(steps: &[Self]) -> Option<String> {
        let step = steps.iter().find(|step| !step.is_met && step.count.is_some())?;
        if steps.len() == 1 { step.count.clone() } else { Some(step.to_string()) }
    }
}

impl std::fmt::Display for Step {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{}", self.label)?;
        self.count.iter().try_for_each(|count| write!(out, " {count}"))
    }
}

/// An incident with a deadline, which is on its way.
#[derive(Clone, Debug)]
pub struct Due {
    pub text: String,
    pub about: String,
    pub ticks_left: u32,
    pub steps: Vec<Step>,
}

impl Due {
    /// The soonest first.
    pub(super) fn all(scene: &Scene) -> Vec<Self> {
        let (world, rules) = (&scene.world, &scene.world.rules);
        let mut all = Vec::from_iter(world.state.story.coming.iter().filter_map(|coming| {
            let deadline =
                rules.incidents[rules.names.incidents.find(&coming.incident)?].deadline.as_ref()?;
            Some(Self {
                text: deadline.text.clone(),
                about: deadline.about.clone(),
                ticks_left: coming.due.since(world.now()),
                steps: Step::all(&deadline.requires, scene),
            })
        }));
        all.sort_by_key(|due| due.ticks_left);
        all
    }

    /// "in 3 days", "in 5 h".
    pub fn when(&self) -> String {
        match (self.ticks_left + TICKS_PER_DAY / 2) / TICKS_PER_DAY {
            0 | 1 => format!("in {} h", self.ticks_left.div_ceil(60)),
            days => format!("in {days} days"),
        }
    }
}
