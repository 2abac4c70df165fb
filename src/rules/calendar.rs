//! The seasons, and the arithmetic of a year. It is all a function of the tick, so it is common
//! knowledge: a colonist works out how much has grown back in the same way that the world does.

use super::compile::Context;
use super::source::{Fields, Value};
use super::{Colour, SeasonId, Tale};
use crate::base::{Bits, TICKS_PER_DAY, Table, Tick};

/// Growth is counted in hundredths of a tick, so that sums are exact.
const USUAL_GROWTH: u64 = 100;

#[derive(Debug)]
pub struct Season {
    pub name: String,
    pub about: String,
    pub days: u32,
    growth: u64,
    /// Multiplies how fast things spoil.
    pub spoilage: f32,
    /// Its first night strips every plant that `withers`.
    pub frost: bool,
    pub tags: Bits,
    /// Of the bare ground.
    pub colour: Option<Colour>,
    pub tale: Option<Tale>,
    /// An alert, two days before it begins.
    pub warning: Option<String>,
}

impl Season {
    pub(super) fn read(name: String, fields: &Fields, cx: &Context) -> Self {
        let factor = |key| fields.read(key, |value| value.number_in(0.0..=10.0)).unwrap_or(1.0);
        Self {
            about: fields.text("about"),
            days: fields.require("days", |value| value.whole_in(1..=1000)).unwrap_or(1),
            growth: (factor("growth") * USUAL_GROWTH as f32).round() as u64,
            spoilage: factor("spoilage"),
            frost: fields.flag("frost"),
            tags: cx.names.tags_given("season", &name, fields),
            colour: fields.read("colour", |value| value.word("colour", &Colour::NAMED)),
            tale: fields.read("tale", |value| Tale::read(value, &["year"])),
            warning: fields.read("warning", Value::text),
            name,
        }
    }

    fn minutes(&self) -> u64 {
        u64::from(self.days * TICKS_PER_DAY)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Date<'a> {
    pub season: &'a Season,
    /// Both count from 1, and the day from the start of the season.
    pub year: u32,
    pub day: u32,
    /// How long the season has lasted.
    pub minutes_in: u64,
}

/// With no seasons, things grow at their usual rate for ever.
#[derive(Debug, Default)]
pub struct Calendar {
    pub seasons: Table<SeasonId, Season>,
    /// In minutes.
    year: u64,
    growth_each_year: u64,
}

impl Calendar {
    pub(super) fn of(seasons: Table<SeasonId, Season>) -> Self {
        let growth_each_year = seasons.values().map(|season| season.growth * season.minutes()).sum();
        Self { year: seasons.values().map(Season::minutes).sum(), growth_each_year, seasons }
    }

    /// Each season, with the minute of the year that it begins at.
    fn starts(&self) -> impl Iterator<Item = (u64, &Season)> {
        self.seasons
            .values()
            .scan(0, |start, season| Some((std::mem::replace(start, *start + season.minutes()), season)))
    }

    pub fn date(&self, now: Tick) -> Option<Date<'_>> {
        let minute = now.minute().checked_rem(self.year)?;
        let (start, season) = self.starts().find(|(start, season)| minute < start + season.minutes())?;
        let minutes_in = minute - start;
        Some(Date {
            season,
            year: (now.minute() / self.year) as u32 + 1,
            day: minutes_in as u32 / TICKS_PER_DAY + 1,
            minutes_in,
        })
    }

    /// Until it next begins; 0 for as long as it lasts.
    pub fn ticks_until(&self, season: SeasonId, now: Tick) -> u64 {
        let (year, (start, season)) = (
            self.year,
            self.starts().nth(crate::base::Id::index(season)).unwrap_or((0, &self.seasons[season])),
        );
        let since_start = (now.minute() + year - start) % year;
        if since_start < season.minutes() { 0 } else { year - since_start }
    }

    /// When plants were last stripped. A world that begins in a frost begins with its plants whole.
    pub fn last_frost(&self, now: Tick) -> Option<Tick> {
        let frosts = self.starts().filter(|(_, season)| season.frost);
        let ago = frosts.map(|(start, _)| (now.minute() + self.year - start) % self.year).min()?;
        u64::from(now.0).checked_sub(ago).map(|tick| Tick(tick as u32))
    }

    /// All the growth there has been by this tick.
    fn growth_by(&self, tick: Tick) -> u64 {
        let Some(years) = tick.minute().checked_div(self.year) else { return tick.minute() * USUAL_GROWTH };
        let (mut left, mut growth) = (tick.minute() - years * self.year, years * self.growth_each_year);
        for season in self.seasons.values() {
            growth += season.growth * left.min(season.minutes());
            left = left.saturating_sub(season.minutes());
        }
        growth
    }

    /// How many ticks of usual growth lie between two moments.
    pub fn growth_between(&self, from: Tick, to: Tick) -> u32 {
        (self.growth_by(to).saturating_sub(self.growth_by(from)) / USUAL_GROWTH).min(u32::MAX.into()) as u32
    }

    /// When something that takes `ticks` of usual growth will have grown.
    pub fn after_growing(&self, from: Tick, ticks: u32) -> Tick {
        let wanted = self.growth_by(from) + u64::from(ticks) * USUAL_GROWTH;
        // Doubling first keeps the halving short, for it is seldom more than a year away.
        let spans = std::iter::successors(Some(ticks.max(1)), |span| span.checked_mul(2));
        let enough = spans.map(|span| from + span).find(|&late| self.growth_by(late) >= wanted);
        let (mut early, mut late) = (from.0, enough.map_or(u32::MAX, |late| late.0));
        while early < late {
            let middle = early + (late - early) / 2;
            if self.growth_by(Tick(middle)) >= wanted { late = middle } else { early = middle + 1 }
        }
        Tick(late)
    }
}
