//! Marks whose work no one could do.

use super::Linter;
use crate::base::text::spaced;
use crate::rules::{ActsOn, MarkedOn, TargetSpec, Verb};

impl Linter<'_> {
    pub(super) fn check_marks(&self) {
        let rules = self.rules;
        for ((id, mark), written) in rules.marks.iter().zip(self.section("marks")) {
            let name = &rules.names.marks[id];
            let goals = Vec::from_iter(
                rules
                    .goals
                    .iter()
                    .filter(|(_, goal)| matches!(goal.target, TargetSpec::Mark(aim) if aim == id)),
            );
            if goals.is_empty() {
                written.body.warn(
                    format!("no goal aims at the mark `{name}`"),
                    format!("give a goal the line: target = {{ mark = \"{name}\" }}"),
                );
            }
            for (goal, definition) in goals {
                if let Some(step) = definition.steps.first().filter(|step| matches!(step.verb, Verb::Work(_)))
                {
                    self.goals[goal].at("steps").warn(
                        format!("`{}` is done where the NPC stands, and not at the mark", step.label),
                        "put \"go\" before it",
                    );
                }
                // After a `find`, the steps have another target.
                let mut steps =
                    definition.steps.iter().take_while(|step| !matches!(step.verb, Verb::Find(_)));
                let misfit = steps.find(|step| match step.verb.acts_on() {
                    ActsOn::Nothing => false,
                    ActsOn::Person => mark.on != MarkedOn::Npc,
                    ActsOn::Contents if matches!(step.verb, Verb::Put(_)) => false,
                    ActsOn::Contents | ActsOn::Building => mark.on != MarkedOn::Object,
                });
                if let Some(step) = misfit {
                    self.goals[goal].at("steps").warn(
                        format!("`{}` cannot be done to what is marked to {}", step.label, spaced(name)),
                        "change the step, or the mark's `on`",
                    );
                }
            }
        }
    }
}
