//! Game time. A tick is a minute, and tick 0 is 06:00 on day 1.

use std::fmt;
use std::ops::Add;

use serde::Serialize;

pub const TICKS_PER_DAY: u32 = 24 * 60;
const FIRST_MINUTE: u64 = 6 * 60;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Tick(pub u32);

impl Tick {
    /// Ticks since `earlier`, or 0 if that is still to come.
    pub fn since(self, earlier: Self) -> u32 {
        self.0.saturating_sub(earlier.0)
    }

    /// Since the midnight before the world began.
    pub fn minute(self) -> u64 {
        u64::from(self.0) + FIRST_MINUTE
    }

    pub fn day(self) -> u32 {
        (self.minute() / u64::from(TICKS_PER_DAY)) as u32 + 1
    }

    fn minute_of_day(self) -> u32 {
        (self.minute() % u64::from(TICKS_PER_DAY)) as u32
    }

    /// From 0 up to 24, with the minutes as a fraction.
    pub fn hour(self) -> f32 {
        self.minute_of_day() as f32 / 60.0
    }

    pub fn time_of_day(self) -> String {
        format!("{:02}:{:02}", self.minute_of_day() / 60, self.minute_of_day() % 60)
    }

    /// True once in every `period` ticks. Different offsets spread periodic work evenly.
    pub fn is_turn(self, period: u32, offset: usize) -> bool {
        self.0.wrapping_add(offset as u32).is_multiple_of(period)
    }
}

impl Add<u32> for Tick {
    type Output = Self;
    fn add(self, ticks: u32) -> Self {
        Self(self.0.saturating_add(ticks))
    }
}

impl fmt::Display for Tick {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "day {}, {}", self.day(), self.time_of_day())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_day_turns_at_midnight() {
        assert_eq!(Tick(0).to_string(), "day 1, 06:00");
        assert_eq!(Tick(1079).to_string(), "day 1, 23:59");
        assert_eq!(Tick(1080).to_string(), "day 2, 00:00");
    }
}
