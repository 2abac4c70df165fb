//! What the inspector is looking at, which each of its views is drawn from.

use ratatui::text::Line;

use crate::inspect::Candidate;
use crate::inspect::phrases::plainly;
use crate::tui::kit::paragraph;
use crate::tui::ranking::Ranking;
use crate::tui::shared::Shared;

pub struct Subject<'a> {
    pub ui: &'a Shared,
    pub ranking: Ranking<'a>,
    /// The highlighted goal.
    pub goal: Option<String>,
    pub shows_decision: bool,
    pub has_rule_names: bool,
}

impl<'a> Subject<'a> {
    pub fn row(&self) -> usize {
        self.ranking.row_of(self.goal.as_deref())
    }

    /// The highlighted goal's candidates, best first.
    pub fn targets(&self) -> Vec<&'a Candidate> {
        self.ranking
            .explanation
            .zip(self.goal.as_ref())
            .map(|(it, goal)| it.of_goal(goal))
            .unwrap_or_default()
    }

    pub fn scored_targets(&self) -> Vec<&'a Candidate> {
        self.targets().into_iter().filter(|candidate| candidate.score.is_some()).collect()
    }

    /// Text that may name inputs or tags, as the player has asked to have them.
    pub fn worded(&self, text: &str) -> String {
        if self.has_rule_names { text.to_owned() } else { plainly(text) }
    }

    /// A goal as the list beside the view has it, or as the rules do.
    pub fn name_of(&self, goal: &str) -> String {
        let listed = self.ranking.candidates.iter().find(|it| it.goal == goal && !self.has_rule_names);
        listed.map_or(goal, |it| &it.label).to_owned()
    }

    pub fn note(&self, text: &str, width: usize) -> Vec<Line<'static>> {
        paragraph(&self.ui.with_keys(text), width, self.ui.theme.faint())
    }
}
