//! What will happen: many futures from the present, each on fresh dice and with nothing that the colony cannot know.

use crate::base::text::capitalised;
use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use serde::Serialize;

use super::unknowns::forget_the_future;
use super::{Course, Progress};
use crate::base::english::{counted, in_words};
use crate::base::text::{spaced, tidy};
use crate::base::{TICKS_PER_DAY, Tick};
use crate::inspect::{Tally, Totals};
use crate::rules::{Input, Rules};
use crate::sim::Sim;
use crate::world::TeamId;

/// How many readings of each chart a future gives, after the one at its start.
const READINGS: u32 = 80;

#[derive(Clone, Debug, PartialEq)]
pub struct ForecastPlan {
    pub days: u32,
    pub futures: u32,
    /// A course to compare. Each future is run a second time with it, on the same dice.
    pub weighed: Option<Course>,
}

#[derive(Clone, Debug)]
pub struct Forecast {
    pub from: Tick,
    pub until: Tick,
    pub has_steward: bool,
    pub as_it_stands: Outlook,
    pub with_course: Option<Outlook>,
}

/// A set of futures and their summary. Scripts rely on its JSON fields.
#[derive(Clone, Debug, Serialize)]
pub struct Outlook {
    pub futures: Vec<Tally>,
    pub summary: Summary,
    /// For each future, how many of the colony leave it alive, or are taken.
    pub departures: Vec<u64>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    #[serde(flatten)]
    pub totals: Totals,
    /// In how many futures any of the colony dies.
    pub with_a_death: usize,
    /// The likeliest first.
    pub risks: Vec<Risk>,
    pub charts: Vec<Fan>,
}

/// One cause of death.
#[derive(Clone, Debug, Serialize)]
pub struct Risk {
    pub cause: String,
    /// The number of futures in which it kills anyone.
    pub futures: usize,
    /// The median number of deaths in those futures.
    pub deaths: u64,
    /// The median tick of the first such death.
    pub tick: Tick,
}

/// The spread of one chart, at even steps from the start to the end. Eight futures in ten lie from `low` to `high`.
#[derive(Clone, Debug, Serialize)]
pub struct Fan {
    pub title: String,
    pub low: Vec<f64>,
    pub median: Vec<f64>,
    pub high: Vec<f64>,
}

struct Future {
    tally: Tally,
    /// By step, and then by chart.
    readings: Vec<Vec<f32>>,
    /// When each cause first killed one of the colony.
    deaths: BTreeMap<String, Tick>,
    departures: u64,
}

impl Forecast {
    /// Runs the futures in parallel. `so_far` is called with the partial forecast as each one ends.
    pub fn of(
        sim: &Sim,
        plan: &ForecastPlan,
        progress: &Progress,
        so_far: Option<&(dyn Fn(Self) + Sync)>,
    ) -> Result<Self, String> {
        if sim.is_over() {
            return Err(format!("the game is {}, so there is nothing left to foresee", sim.outcome()));
        }
        if sim.world().members(TeamId::PLAYER).next().is_none() {
            return Err("no one in the colony is alive, so there is nothing to foresee".to_owned());
        }
        let (rules, ticks) = (sim.world().rules.unscheduled()?, plan.days * TICKS_PER_DAY);
        let charts = charts(&rules);
        progress.expect(u64::from(ticks) * u64::from(plan.futures) * (1 + u64::from(plan.weighed.is_some())));
        let sum_up = |futures: &BTreeMap<u32, (Future, Option<Future>)>| Self {
            from: sim.now(),
            until: sim.now() + ticks,
            has_steward: sim.world().state.teams[TeamId::PLAYER].has_steward,
            as_it_stands: Outlook::of(futures.values().map(|it| &it.0).collect(), &charts),
            with_course: plan
                .weighed
                .as_ref()
                .map(|_| Outlook::of(futures.values().flat_map(|it| &it.1).collect(), &charts)),
        };
        let futures = Mutex::new(BTreeMap::new());
        (0..plan.futures).into_par_iter().with_max_len(1).try_for_each(|number| {
            let start = sim.imagined(|world| forget_the_future(world, &rules, number));
            let with = |course: &Course| {
                let mut changed = start.clone();
                course.take(&mut changed).map_err(|reason| format!("the order is refused: {reason}"))?;
                Future::run(changed, ticks, &charts, progress)
            };
            let changed = plan.weighed.as_ref().map(with).transpose()?;
            let plain = Future::run(start, ticks, &charts, progress)?;
            let mut futures = futures.lock().unwrap_or_else(PoisonError::into_inner);
            futures.insert(number, (plain, changed));
            so_far.inspect(|show| show(sum_up(&futures)));
            Ok::<_, String>(())
        })?;
        Ok(sum_up(&futures.into_inner().unwrap_or_else(PoisonError::into_inner)))
    }

    /// What the order that is weighed does to the chance of a death, and of each ending.
    pub fn verdict(&self) -> Option<String> {
        let (without, with) = (&self.as_it_stands, self.with_course.as_ref()?);
        let (mut saved, mut cost) = (0, 0);
        for (before, after) in without.losses().zip(with.losses()) {
            (saved, cost) = (saved + usize::from(after < before), cost + usize::from(after > before));
        }
        let is_lost = |it: &Outlook| it.futures.iter().all(|it| it.outcome == "lost");
        // The standard error of a count of coin tosses is its square root.
        let luck = if saved.abs_diff(cost).pow(2) < 4 * (saved + cost) { " That could be luck." } else { "" };
        let lives = match (saved, cost) {
            _ if is_lost(without) && is_lost(with) && cost > saved => {
                format!("The colony is lost in every future, either way, and it costs lives in {cost}.")
            }
            _ if is_lost(without) && is_lost(with) => {
                "The colony is lost in every future, either way.".to_owned()
            }
            (0, 0) => "It makes no difference to how many are lost.".to_owned(),
            _ => format!("It saves lives in {}, and costs lives in {cost}.{luck}", counted(saved, "future")),
        };
        let endings = ["lost", "won"].into_iter().filter_map(|outcome| {
            let [with, without] =
                [with, without].map(|it| it.summary.totals.outcomes.get(outcome).map_or(0, |&count| count));
            (with != without)
                .then(|| format!(" The game is {outcome} in {with} with it, and in {without} without."))
        });
        let charts = without
            .summary
            .charts
            .iter()
            .zip(&with.summary.charts)
            .filter(|(old, new)| new.ends_clear_of(old));
        let charts = charts.map(|(old, new)| {
            format!(
                " “{}” ends at {} in place of {}.",
                capitalised(&old.title),
                new.likeliest(),
                old.likeliest()
            )
        });
        Some(lives + &String::from_iter(endings.chain(charts).take(2)))
    }

    /// A warning, if the forecast ends before the next season of frost, when a colony is most at risk.
    pub fn caveat(&self, rules: &Rules) -> Option<String> {
        let (id, season) = rules.calendar.seasons.iter().find(|(_, season)| season.frost)?;
        let begins = self.from + u32::try_from(rules.calendar.ticks_until(id, self.from)).ok()?;
        (begins >= self.until).then(|| {
            format!("It stops short of {}, which begins on day {}.", spaced(&season.name), begins.day())
        })
    }

    pub fn who_plays(&self) -> &'static str {
        match self.has_steward {
            true => "The steward plays these futures.",
            false => "No one plays these futures: orders stand, and questions take their defaults.",
        }
    }
}

/// The charts to forecast: the headline ones first, then others, up to a limit.
fn charts(rules: &Rules) -> Vec<(String, Input)> {
    const MOST: usize = 4;
    let story = &rules.story;
    let headlines = story.headlines.iter().filter_map(|title| story.charts.iter().find(|it| it.0 == *title));
    headlines
        .chain(story.charts.iter().filter(|it| !story.headlines.contains(&it.0)))
        .take(MOST)
        .cloned()
        .collect()
}

impl Future {
    fn run(sim: Sim, ticks: u32, charts: &[(String, Input)], progress: &Progress) -> Result<Self, String> {
        let read = |sim: &Sim| {
            Vec::from_iter(charts.iter().map(|(_, input)| sim.scene().read_for(TeamId::PLAYER, input)))
        };
        let (start, mut readings, mut deaths) = (sim.now(), vec![read(&sim)], BTreeMap::new());
        let (seed, mut departures) = (sim.world().state.seed_at(start + 1), 0);
        let tally = Tally::of_run(sim, ticks, None, |sim| {
            if sim.now().since(start).is_multiple_of(ticks / READINGS) || sim.is_over() {
                readings.push(read(sim));
            }
            for npc in
                sim.world().state.npcs.present().iter().filter(|npc| !npc.is_alive() && npc.is_colonist())
            {
                npc.cause_of_death().map(|cause| deaths.entry(cause.to_owned()).or_insert(sim.now()));
                departures += u64::from(npc.cause_of_death().is_none());
            }
            progress.advance(1).is_ok()
        });
        progress.advance(ticks.saturating_sub(Tick(tally.tick).since(start)))?;
        // A game that is over stays as it ended.
        readings.resize(READINGS as usize + 1, readings[readings.len() - 1].clone());
        Ok(Self { tally: Tally { seed, ..tally }, readings, deaths, departures })
    }
}

impl Outlook {
    fn of(futures: Vec<&Future>, charts: &[(String, Input)]) -> Self {
        let mut firsts = BTreeMap::<&String, Vec<Tick>>::new();
        futures
            .iter()
            .flat_map(|it| &it.deaths)
            .for_each(|(cause, &tick)| firsts.entry(cause).or_default().push(tick));
        let mut risks = Vec::from_iter(firsts.into_iter().map(|(cause, mut ticks)| {
            ticks.sort();
            let mut counts =
                Vec::from_iter(futures.iter().filter_map(|it| it.tally.deaths.get(cause).copied()));
            counts.sort();
            let deaths = counts.get(counts.len() / 2).copied().unwrap_or(1);
            Risk { cause: cause.clone(), deaths, futures: ticks.len(), tick: ticks[ticks.len() / 2] }
        }));
        risks.sort_by_key(|risk| (std::cmp::Reverse(risk.futures), risk.tick));
        let fan = |(chart, (title, _)): (usize, &(String, Input))| {
            let steps = Vec::from_iter((0..=READINGS as usize).map(|step| {
                let mut readings = Vec::from_iter(futures.iter().map(|it| it.readings[step][chart]));
                readings.sort_by(f32::total_cmp);
                readings
            }));
            let at = |share: f32| {
                steps.iter().map(|it| tidy(it[((it.len() - 1) as f32 * share).round() as usize])).collect()
            };
            Fan { title: title.clone(), low: at(0.1), median: at(0.5), high: at(0.9) }
        };
        let summary = Summary {
            totals: Totals::of(futures.iter().map(|it| &it.tally)),
            with_a_death: futures.iter().filter(|it| !it.deaths.is_empty()).count(),
            risks,
            charts: charts.iter().enumerate().map(fan).collect(),
        };
        Self {
            futures: futures.iter().map(|it| it.tally.clone()).collect(),
            summary,
            departures: futures.iter().map(|it| it.departures).collect(),
        }
    }

    /// For each future, how many die, leave or are taken.
    fn losses(&self) -> impl Iterator<Item = u64> {
        self.futures
            .iter()
            .zip(&self.departures)
            .map(|(tally, gone)| tally.deaths.values().sum::<u64>() + gone)
    }

    /// The outlook in words, with the gravest news first.
    pub fn sentences(&self, rules: &Rules) -> Vec<String> {
        let (all, summary) = (counted(self.futures.len(), "future"), &self.summary);
        let ended =
            |outcome, what| Some(format!("In {} of {all}, {what}.", summary.totals.outcomes.get(outcome)?));
        let risks = summary.risks.iter().map(|Risk { cause, futures, deaths, tick }| {
            let season = rules
                .calendar
                .date(*tick)
                .map_or(String::new(), |date| format!(", in {}", spaced(&date.season.name)));
            let who = if *deaths > 1 {
                format!("about {} die", in_words(*deaths as usize))
            } else {
                "someone dies".to_owned()
            };
            format!("In {futures} of {all}, {who} of {}, around day {}{season}.", spaced(cause), tick.day())
        });
        let emptied = summary.charts.iter().filter(|it| summary.risks.is_empty() && it.runs_out());
        let emptied =
            emptied.map(|it| format!("In most of them, “{}” is down to nothing by the end.", it.title));
        let parted = self.departures.iter().filter(|&&gone| gone > 0).count();
        let parted = (parted > 0).then(|| format!("In {parted} of {all}, someone leaves or is taken."));
        let calm = summary.risks.is_empty().then(|| format!("No one dies in any of {all}."));
        ended("lost", "the colony is lost")
            .into_iter()
            .chain(risks)
            .chain(parted)
            .chain(calm)
            .chain(emptied)
            .chain(ended("won", "the game is won"))
            .collect()
    }
}

impl Fan {
    /// Where it ends: "12 (9 to 14)".
    pub fn ending(&self) -> String {
        let [low, median, high] = [&self.low, &self.median, &self.high].map(|it| Self::figure(it.last()));
        if low == high { median } else { format!("{median} ({low} to {high})") }
    }

    /// Whether its median ends outside the band of `other`, and well away from the median of `other`.
    fn ends_clear_of(&self, other: &Self) -> bool {
        let [own, low, middle, high] = [&self.median, &other.low, &other.median, &other.high]
            .map(|it| it.last().copied().unwrap_or(0.0));
        !(low..=high).contains(&own) && (own - middle).abs() > (0.1 * middle.abs()).max(0.5)
    }

    fn runs_out(&self) -> bool {
        self.median.first() > Some(&0.0) && self.median.last() < Some(&0.05)
    }

    pub fn likeliest(&self) -> String {
        Self::figure(self.median.last())
    }

    pub fn beginning(&self) -> String {
        Self::figure(self.median.first())
    }

    fn figure(value: Option<&f64>) -> String {
        value
            .map_or(0.0, |&it| if it.abs() < 10.0 { (it * 10.0).round() / 10.0 } else { it.round() })
            .to_string()
    }
}
