//! A model as the director of a running game. The game never waits for it.

use std::time::Duration;

use super::Game;
use crate::director::{Director, News};

impl Game {
    pub fn directed_by(mut self, mut director: Option<Director>) -> Self {
        director.iter_mut().for_each(Director::start_afresh);
        self.director = director;
        self
    }

    pub(super) fn director_due_in(&self) -> Option<Duration> {
        self.director.as_ref().filter(|_| self.past.is_none())?.due_in()
    }

    /// Applies the model's answer and asks the next question. It does nothing while the past is shown.
    pub fn tend_director(&mut self) {
        let Some(director) = self.director.as_mut().filter(|_| self.past.is_none()) else { return };
        let commands = self.present.history().log().len();
        match director.tend(&mut self.present) {
            Some(News::Trouble(problem)) => {
                self.journal.warn(self.present.now(), problem.clone());
                self.complain(problem);
            }
            Some(News::Recovered) => self.tell("The model is answering again.".to_owned()),
            None => {}
        }
        if self.present.history().log().len() != commands {
            self.record();
        }
    }
}
