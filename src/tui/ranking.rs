//! The selected NPC's goals in order, as both the dashboard and the inspector list them.

use super::shared::Shared;
use crate::inspect::{Candidate, Explanation};
use crate::rules::Group;

pub struct Ranking<'a> {
    pub explanation: Option<&'a Explanation>,
    /// One for each goal: its best target stands for it.
    pub candidates: Vec<&'a Candidate>,
    /// What was chosen, or among live scores, what is being done.
    pub current: Option<&'a str>,
}

impl<'a> Ranking<'a> {
    pub fn of(ui: &'a Shared, as_decided: bool, group: Option<Group>) -> Self {
        let profile = ui.profile();
        let explanation = profile.and_then(|it| if as_decided { &it.decision } else { &it.live }.as_ref());
        let mut candidates: Vec<&Candidate> = Vec::new();
        for candidate in explanation.into_iter().flat_map(|explanation| &explanation.candidates) {
            if candidates.iter().all(|other| other.goal != candidate.goal)
                && group.is_none_or(|it| it.name() == candidate.group)
            {
                candidates.push(candidate);
            }
        }
        let current = if as_decided {
            explanation.and_then(|it| it.chosen.as_deref())
        } else {
            profile.and_then(|it| it.goal.as_deref())
        };
        Self { explanation, candidates, current }
    }

    /// A goal's row. Until one is picked, that is the chosen or the best.
    pub fn row_of(&self, goal: Option<&str>) -> usize {
        let picked = self.candidates.iter().position(|candidate| Some(candidate.goal.as_str()) == goal);
        picked.or_else(|| self.candidates.iter().position(|candidate| candidate.chosen)).unwrap_or(0)
    }

    pub fn goal_at(&self, row: usize) -> Option<String> {
        self.candidates.get(row).map(|candidate| candidate.goal.clone())
    }

    /// The goal that is highlighted when the player has `picked` this one, or none.
    pub fn highlighted(&self, picked: Option<&str>) -> Option<String> {
        self.goal_at(self.row_of(picked)).or(picked.map(str::to_owned))
    }

    pub fn is_current(&self, candidate: &Candidate) -> bool {
        self.current == Some(&candidate.goal)
    }
}
