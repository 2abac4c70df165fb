//! Cues that are never given, or that change something which nothing reads.

use super::Linter;
use crate::base::text::suggest;
use crate::rules::{Input, Prose, Trigger};

impl Linter<'_> {
    pub(super) fn check_cues(&self) {
        let rules = self.rules;
        let inputs = Vec::from_iter(
            rules.goals.values().flat_map(|goal| &goal.scoring.consider).flat_map(|it| rules.raw_inputs(it)),
        );
        let is_read = Vec::from_iter((0..rules.axes.len()).map(|axis| {
            rules.goals.values().any(|goal| goal.appeal.get(axis).is_some_and(|&amount| amount != 0.0))
                || inputs.iter().any(|(_, input)| **input == Input::Personality(axis))
        }));
        let memories = Vec::from_iter(rules.memories.values().map(|memory| Prose::of(&memory.about)));
        for (cue, written) in
            rules.cues.iter().zip(self.section("cues")).filter(|(_, written)| written.is_new)
        {
            for axis in cue
                .personality
                .iter()
                .filter(|&&(axis, _)| !is_read[axis])
                .map(|&(axis, _)| &rules.axes[axis])
            {
                let read = rules
                    .axes
                    .iter()
                    .zip(&is_read)
                    .filter(|&(_, &is_read)| is_read)
                    .map(|(name, _)| name.as_str());
                written
                    .at("personality")
                    .warn(format!("no rule appeals to the axis `{axis}`"), suggest(axis, read));
            }
            if matches!(&cue.trigger, Trigger::Recalls(words, _) if !memories.iter().any(|text| words.are_in(text)))
            {
                written
                    .at("recalls")
                    .warn("no memory has any of these words", "use a word from the `about` of one");
            }
        }
    }
}
