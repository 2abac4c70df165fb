//! A model as the director of a running game. The game never waits for it.

use std::time::Duration;

use super::Game;
use crate::director::Director;

impl Game {
    pub fn directed_by(mut self, mut director: Option<Director>) -> Self {
        director.iter_mut().for_each(Director::start_afresh);
        self.director = director;
        self
    }

    pub(super) fn director_due_in(&self) -> Option<Duration> {
        self.director.as_ref().filter(|_| self.past.is_none())?.due_in()
    }

    /// While the player is in the past, the present stands still, and so do its answers.
    pub fn tend_director(&mut self) {
        let Some(director) = self.director.as_mut().filter(|_| self.past.is_none()) else { return };
        let commands = self.present.history().log().len();
        if let Some(problem) = director.tend(&mut self.present) {
            self.journal.warn(self.present.now(), problem.clone());
            self.complain(problem);
        }
        if self.present.history().log().len() != commands {
            self.record();
        }
    }
}
