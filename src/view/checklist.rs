//! How far each of a list of requirements has been met, and what is falling due.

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

    /// The first that is not met and counts something. It is named only if there are others.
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
