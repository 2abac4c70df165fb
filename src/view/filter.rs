//! Narrowing a list by what the player has typed.

use crate::base::text::{fold, spaced};

/// Whether every word of the filter is among the `words` for a row.
pub fn finds(filter: &str, words: impl FnOnce() -> String) -> bool {
    filter.trim().is_empty() || {
        let words = spaced(&fold(&words()));
        // A number must match whole, so that "Ada 1" does not find Ada 21.
        filter.split_whitespace().all(|word| match word.parse::<u32>() {
            Ok(_) => words.split(' ').any(|whole| whole == word),
            Err(_) => words.contains(&spaced(&fold(word))),
        })
    }
}
