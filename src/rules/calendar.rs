//! Times of day, the seasons, and the arithmetic of a year. It is all a function of the tick, so it is common
//! knowledge: a colonist works out how much has grown back in the same way that the world does.

use super::SeasonId;
use super::colour::{Colour, colour};
use super::declare::*;
use super::sky::ink;
use super::tags::given_tags;
use super::tale::{Tale, tale};
use crate::base::Rgb;
use crate::base::{IdSet, TICKS_PER_DAY, Table, Tick};

/// Growth is counted in hundredths of a tick, so that sums are exact.
const USUAL_GROWTH: u64 = 100;

/// A stretch of each day, which may run past midnight.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hours {
    pub from: f32,
    pub to: f32,
}

impl Hours {
    pub fn include(self, now: Tick) -> bool {
        let hour = now.hour();
        if self.from <= self.to {
            self.from <= hour && hour < self.to
        } else {
            self.from <= hour || hour < self.to
        }
    }
}

pub(super) fn hours() -> Shape<Hours> {
    let ends = number_in(0.0..=24.0).pair("hours, [from, to]");
    ends.unless(
        |[from, to]| from == to,
        "these hours are empty: the two ends must differ",
        "for the whole day, write [0, 24]",
    )
    .map(|[from, to]| Hours { from, to })
}

table! {
    /// Part of each day, during which everyone has the tag `time.NAME`.
    #[derive(Debug)]
    pub struct TimeOfDay("Time of day") {
        /// A note for readers of the file.
        _about as "about": String = text().or_empty(),
        /// When it begins and ends. It may run past midnight.
        hours: Hours = hours().required(),
        /// More tags that everyone has meanwhile.
        tags: IdSet = given_tags(),
        /// Multiplies how far everyone sees.
        sight: f32 = share().or(1),
        /// The map is dark meanwhile. Left out, it is if `sight` is less than 1.
        dark: Option<bool> = flag().optional(),
    }
}

impl TimeOfDay {
    pub fn is_dark(&self) -> bool {
        self.dark.unwrap_or(self.sight < 1.0)
    }

    pub(super) fn define(entry: &Entry, cx: &Context) -> Option<Self> {
        let read = Self::read_entry(entry, cx)?;
        Some(Self { tags: read.tags | cx.names.own_tag("time", &entry.name), ..read })
    }
}

table! {
    /// Part of the year, during which everyone has the tag `season.NAME`. Seasons come in the order written.
    #[derive(Debug)]
    pub struct Season("Season") {
        /// A line that the screen shows.
        about: String = text().or_empty(),
        /// How many days it lasts.
        days: u32 = whole_in(1..=1000).required(),
        /// Multiplies how fast plants grow back.
        growth: u64 = factor().map(|by| (by * USUAL_GROWTH as f32).round() as u64).or(1),
        /// Multiplies how fast things spoil.
        spoilage: f32 = factor().or(1),
        /// It begins by stripping every plant that `withers`.
        frost: bool = switch(),
        /// More tags that everyone has meanwhile.
        tags: IdSet = given_tags(),
        /// The bare ground is tinted with this.
        colour: Option<Colour> = colour().optional(),
        /// The colours of foliage, one of which is picked by the place. Left out, foliage is tinted with `colour`.
        leaves: Vec<Rgb> = ink().list_up_to(32).or_empty(),
        /// Snow lies on the ground. Left out, it does if the season has a `frost`.
        snow: Option<bool> = flag().optional(),
        /// A line for the chronicle when it begins, with `{year}`.
        tale: Option<Tale> = tale(&["year"]).optional(),
        /// An alert, two days before it begins.
        warning: Option<String> = text().optional(),
    }
    derived { name: String, }
}

impl Season {
    pub(super) fn define(entry: &Entry, cx: &Context) -> Option<Self> {
        let read = Self::read_entry(entry, cx)?;
        Some(Self {
            name: entry.name.clone(),
            tags: read.tags | cx.names.own_tag("season", &entry.name),
            ..read
        })
    }

    pub fn is_snowy(&self) -> bool {
        self.snow.unwrap_or(self.frost)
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
    /// The length of a year, in minutes.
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

    /// The ticks until a season next begins, or 0 while it lasts.
    pub fn ticks_until(&self, season: SeasonId, now: Tick) -> u64 {
        let (year, (start, season)) = (
            self.year,
            self.starts().nth(crate::base::Id::index(season)).unwrap_or((0, &self.seasons[season])),
        );
        let since_start = (now.minute() + year - start) % year;
        if since_start < season.minutes() { 0 } else { year - since_start }
    }

    /// How long before a season begins its warning is given.
    pub const NOTICE: u32 = 2 * TICKS_PER_DAY;

    /// Whether a season that begins with a frost is close enough to have been warned of.
    pub fn is_frost_near(&self, now: Tick) -> bool {
        let mut frosts = self.seasons.iter().filter(|(_, season)| season.frost);
        frosts.any(|(id, _)| (1..=Self::NOTICE.into()).contains(&self.ticks_until(id, now)))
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
