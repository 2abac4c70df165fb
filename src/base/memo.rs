//! Answers that have been worked out before.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

/// Each question has one slot, which it takes from whatever was there. An answer must depend on its question
/// alone, and then what is remembered can affect no result.
pub struct Memo<Q, A>(Vec<Option<(Q, A)>>);

impl<Q: Hash + Eq + Clone, A: Clone> Memo<Q, A> {
    pub fn with_slots(slots: usize) -> Self {
        Self(vec![None; slots.next_power_of_two()])
    }

    pub fn answer(&mut self, question: Q, work_out: impl FnOnce() -> A) -> A {
        let slot = FxBuildHasher.hash_one(&question) as usize & (self.0.len() - 1);
        match &mut self.0[slot] {
            Some((asked, answer)) if *asked == question => answer.clone(),
            other => other.insert((question, work_out())).1.clone(),
        }
    }
}
