//! Notices when the machine cannot run as many ticks as the player has asked for.

use std::time::{Duration, Instant};

use super::Rate;

/// Long enough that one slow tick, or an autosave, is not reported.
const WINDOW: Duration = Duration::from_secs(2);
/// Above this share of the rate that was asked for, the game counts as keeping up.
const KEEPING_UP: f32 = 0.8;

pub struct Speedometer {
    asked: Rate,
    since: Instant,
    ticks: u32,
    reached: Option<f32>,
}

impl Speedometer {
    pub fn new(asked: Rate, now: Instant) -> Self {
        Self { asked, since: now, ticks: 0, reached: None }
    }

    /// Counts the ticks that have just run. Returns the true ticks a second, if that is well short of `asked` or there is no limit.
    pub fn count(&mut self, ticks: u32, asked: Rate, now: Instant) -> Option<f32> {
        if asked != self.asked {
            *self = Self::new(asked, now);
        }
        self.ticks += ticks;
        let elapsed = now - self.since;
        if elapsed >= WINDOW {
            let is_behind = match asked {
                // The next tick may be about to fall due, which matters at the slowest speeds.
                Rate::EachSecond(rate) => {
                    (self.ticks + 1) as f32 / elapsed.as_secs_f32() < KEEPING_UP * rate as f32
                }
                Rate::Unlimited => true,
                Rate::Stopped => false,
            };
            let reached = is_behind.then(|| self.ticks as f32 / elapsed.as_secs_f32());
            *self = Self { reached, ..Self::new(asked, now) };
        }
        self.reached
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_rate_that_falls_well_short_is_reported_and_only_until_the_speed_changes() {
        let start = Instant::now();
        let after = |seconds| start + Duration::from_secs(seconds);
        let (fast, slow) = (Rate::EachSecond(48), Rate::EachSecond(1));
        let mut meter = Speedometer::new(fast, start);
        assert_eq!(meter.count(90, fast, after(2)), None);
        assert_eq!(meter.count(16, fast, after(3)), None);
        assert_eq!(meter.count(16, fast, after(4)), Some(16.0));
        assert_eq!(meter.count(16, fast, after(5)), Some(16.0));
        assert_eq!(meter.count(0, slow, after(6)), None);
        assert_eq!(meter.count(1, slow, after(8)), None);
        assert_eq!(meter.count(0, Rate::Unlimited, after(8)), None);
        assert_eq!(meter.count(600, Rate::Unlimited, after(10)), Some(300.0));
    }
}
