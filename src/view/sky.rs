//! The light, the season and the weather at one moment. They follow from the tick and the seed alone, so
//! the past looks as it did.

use crate::base::noise::speckle;
use crate::base::{Pos, Rgb, TICKS_PER_DAY, Tick};
use crate::rules::{Rules, Season, Weather};
use crate::world::World;

/// The hours that dusk and dawn take outside a dark time, and within it. Dawn comes early, so that
/// whoever rises as the night ends has light to work by.
const DUSK: [f32; 2] = [2.25, 0.75];
const DAWN: [f32; 2] = [0.5, 2.0];
/// In ticks: how long the weather holds, and how long one season takes to turn into the next.
const WEATHER_LASTS: u32 = 360;
const TURNING: u32 = 600;

/// How one season colours the land.
#[derive(Clone, Debug, Default)]
pub struct Tints {
    pub ground: Option<Rgb>,
    /// Empty where foliage keeps its own colour.
    pub leaves: Vec<Rgb>,
}

#[derive(Clone, Debug, Default)]
pub struct Sky {
    /// Multiplies every colour out of doors.
    pub light: Rgb,
    /// From 0 by day to 1 at night.
    pub darkness: f32,
    /// Where a shadow falls from what casts it.
    pub shadow: (i32, i32),
    /// The share of the ground that is under snow.
    pub snow: f32,
    /// The tints of the last season and of this one.
    pub tints: [Tints; 2],
    /// The share of the way from the first to the second.
    pub turned: f32,
    pub weather: Option<Weather>,
}

impl Sky {
    pub fn of(world: &World) -> Self {
        let (rules, now) = (&world.rules, world.now());
        let (darkness, looks) = (darkness(rules, now.hour()), &rules.looks);
        let seasons = [Tick(now.0.saturating_sub(TURNING)), now].map(|tick| rules.calendar.date(tick));
        let turned = seasons[1].map_or(1.0, |date| f32::min(date.minutes_in as f32 / TURNING as f32, 1.0));
        let [snow_before, snow_now] =
            seasons.map(|date| f32::from(date.is_some_and(|date| date.season.is_snowy())));
        let (weather, snow) =
            (weather(world, snow_now > 0.0), snow_before + (snow_now - snow_before) * turned);
        // Snow in a warm light would pass for sand.
        let twilight = looks.twilight.mixed(looks.daylight.mixed(looks.night, 0.5), 0.8 * snow);
        let light = match darkness {
            ..0.5 => looks.daylight.mixed(twilight, 2.0 * darkness),
            _ => twilight.mixed(looks.night, 2.0 * darkness - 1.0),
        };
        Self {
            light: weather.as_ref().map_or(light, |weather| light * weather.light),
            darkness,
            shadow: match now.hour() {
                ..10.0 => (-1, 0),
                ..15.0 => (0, 1),
                _ => (1, 0),
            },
            snow,
            tints: seasons.map(|date| date.map(|date| Tints::of(date.season)).unwrap_or_default()),
            turned,
            weather,
        }
    }

    /// This sky with steady daylight, for speeds at which day and night would flash.
    pub fn held_at_noon(self, rules: &Rules) -> Self {
        Self { light: rules.looks.daylight, darkness: 0.0, shadow: (0, 1), weather: None, ..self }
    }
}

impl Tints {
    fn of(season: &Season) -> Self {
        let colour = season.colour.filter(|_| !season.is_snowy() || !season.leaves.is_empty());
        let leaves = match (&season.leaves[..], colour) {
            ([], Some(colour)) => vec![colour.ink(), colour.ink() * 0.85],
            (leaves, _) => leaves.to_vec(),
        };
        Self { ground: colour.map(|colour| colour.ground()), leaves }
    }
}

fn darkness(rules: &Rules, hour: f32) -> f32 {
    let depth = |hours_in: f32, [outside, within]: [f32; 2]| {
        ((hours_in + outside) / (outside + within)).clamp(0.0, 1.0)
    };
    let depths = rules.times.iter().filter(|time| time.is_dark()).map(|time| {
        let [since, until] = [hour - time.hours.from, time.hours.to - hour].map(|span| span.rem_euclid(24.0));
        match time.hours.to - time.hours.from {
            24.0 => 1.0,
            length if since <= length.rem_euclid(24.0) => depth(since, DUSK).min(depth(until, DAWN)),
            _ => depth(since - 24.0, DUSK).max(depth(until - 24.0, DAWN)),
        }
    });
    depths.fold(0.0, f32::max)
}

fn weather(world: &World, is_snowy: bool) -> Option<Weather> {
    let (rules, now) = (&world.rules, world.now());
    let snowfall = (rules.weather.is_empty() && is_snowy).then(Weather::snowfall);
    let comes = |&(weather, number): &(&Weather, i32)| {
        // A game opens under a clear sky.
        let luck = if now.0 < TICKS_PER_DAY / 2 {
            0.99
        } else {
            speckle(Pos::new((now.0 / WEATHER_LASTS) as i32, number), world.state.seed as u32)
        };
        luck < weather.chance && weather.when.matches(&world.global_tags)
    };
    rules.weather.iter().chain(&snowfall).zip(0..).find(comes).map(|(weather, _)| weather.clone())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{load, run};

    #[test]
    fn night_falls_and_lifts_gradually() {
        let sim = load("map.rows = '.'");
        let darkness = [12.0, 21.25, 23.0, 2.0, 5.25, 7.0].map(|hour| darkness(&sim.world().rules, hour));
        assert_eq!(darkness, [0.0, 0.5, 1.0, 1.0, 0.5, 0.0]);
    }

    #[test]
    fn snow_gathers_in_winter_and_melts_in_spring() {
        let mut sim = load("map.rows = '.'");
        let mut snow_after = |ticks| {
            run(&mut sim, ticks);
            Sky::of(sim.world()).snow
        };
        let winter = 15 * TICKS_PER_DAY - 360;
        let covers = [1, winter + 299, 300, 5 * TICKS_PER_DAY - 300, 300].map(&mut snow_after);
        assert_eq!(covers, [0.0, 0.5, 1.0, 0.5, 0.0]);
    }
}
