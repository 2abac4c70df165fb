//! A range of seeds, as `sweep` and `test` take it.

use std::ops::RangeInclusive;

const MOST_SEEDS: u64 = 100_000;

pub fn parse(text: &str) -> Result<RangeInclusive<u64>, String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    match (first.trim().parse::<u64>(), last.trim_start_matches('=').trim().parse::<u64>()) {
        (Ok(first), Ok(last)) if first > last => Err("the first seed is above the last".to_owned()),
        (Ok(first), Ok(last)) if last - first >= MOST_SEEDS => {
            Err(format!("a sweep can have at most {MOST_SEEDS} seeds"))
        }
        (Ok(first), Ok(last)) => Ok(first..=last),
        _ => Err("write whole numbers as FIRST..LAST, such as 1..20".to_owned()),
    }
}
