//! `explain` with no one named, which is about everyone.

use std::io::Write;

use super::print_json;
use crate::base::Tick;
use crate::base::english::counted;
use crate::base::text::{capitalised, printable};
use crate::experiments::{Hours, HoursLog, Progress, Sort, Trial, WhyNot};
use crate::sim::Sim;

const MOST_LISTED: usize = 20;
const MOST_REASONS: usize = 8;

pub fn explain(
    mut sim: Sim,
    goal: Option<&str>,
    ticks: u32,
    json: bool,
    out: &mut impl Write,
) -> anyhow::Result<()> {
    let looks_back = sim.is_over();
    let ahead = goal.filter(|_| !looks_back).map(|_| Trial::ahead(&sim, ticks));
    let hours = if looks_back {
        // There is no time left to watch, so it looks back.
        Hours::of_past(&sim, ticks, &Progress::default()).map_err(anyhow::Error::msg)?
    } else {
        let mut log = HoursLog::begin(&mut sim);
        for _ in 0..ticks {
            sim.step();
            sim.take_events();
            log.watch(&sim);
        }
        log.finish(&sim)
    };
    if looks_back && !json {
        writeln!(out, "The game is over, so this is of the time from {} to {}.", hours.from, hours.until)?;
    }
    if !looks_back && !json && goal.is_some() && hours.from > Tick(0) {
        writeln!(out, "The game was played on from {} to {}.", hours.from, hours.until)?;
    }
    let tested = goal.and_then(|goal| hours.why_not(goal)).map(|tally| {
        let found = super::progress::shown("Trying changes".to_owned(), |progress| {
            let trial = ahead.map_or_else(|| Trial::in_past(&sim, &hours, progress), Ok)?;
            trial.advise(tally.clone(), progress)
        });
        found?.map_err(anyhow::Error::msg)
    });
    match (tested.transpose()?, json) {
        (Some(why_not), true) => print_json(out, &why_not),
        (Some(why_not), false) => write_why_not(out, &why_not),
        (None, true) => print_json(out, &hours),
        (None, false) => write_hours(out, &hours),
    }
}

fn write_why_not(out: &mut impl Write, it: &WhyNot) -> anyhow::Result<()> {
    writeln!(
        out,
        "{} was chosen in {} of {}.",
        it.goal,
        it.chosen,
        counted(it.decisions as usize, "decision")
    )?;
    for sort in
        [Sort::InTheWay, Sort::NoCall, Sort::NotTheirs].into_iter().filter(|&sort| it.count_of(sort) > 0)
    {
        writeln!(out, "\n{}", sort.heading())?;
        for (count, reason) in it.rows(sort, MOST_REASONS) {
            let share = count as f32 * 100.0 / it.decisions as f32;
            writeln!(out, "{count:>6} {share:>4.0}%  {}", printable(&reason))?;
        }
    }
    if !it.tried.is_empty() {
        writeln!(out, "\nChanges, each tried in reruns of {}", it.tried_over)?;
    }
    for tried in &it.tried {
        let worth = if tried.helps {
            "helps"
        } else if tried.more_deaths >= 1.0 {
            "harms"
        } else {
            "unclear"
        };
        writeln!(out, "  {worth:<8} {}: {}", printable(&capitalised(&tried.text)), tried.result())?;
    }
    writeln!(out, "\n{}", printable(&it.advice))?;
    Ok(it.set.iter().try_for_each(|set| writeln!(out, "To try it on a world: --set {set}"))?)
}

fn write_hours(out: &mut impl Write, hours: &Hours) -> anyhow::Result<()> {
    writeln!(out, "The colony's hours, from {} to {}\n", hours.from, hours.until)?;
    for time in hours.goals.iter().take(MOST_LISTED) {
        writeln!(out, "  {:<20} {:>5.1}%  {}", time.goal, time.share_of(&hours.goals) * 100.0, time.group)?;
    }
    writeln!(out)?;
    for person in hours.people.iter().take(MOST_LISTED) {
        writeln!(out, "  {:<12} {}", person.name, person.chiefly(5))?;
    }
    writeln!(
        out,
        "\n{}",
        if hours.shortages.is_empty() { hours.without_shortage() } else { "What held work up".to_owned() }
    )?;
    hours.shortages.iter().take(MOST_LISTED).try_for_each(|it| writeln!(out, "  {}", it.sentence()))?;
    Ok(writeln!(out, "\n--goal says why a goal is not chosen more, and --npc shows one decision.")?)
}
