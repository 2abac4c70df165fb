//! Putting changes to the test. The same stretch of time is played with each and with none, on the same dice, and
//! what counts is how often the goal is carried through.

use rayon::prelude::*;

use super::branch::{self, Branch, earliest_moment};
use super::hours::Shortage;
use super::tried::{Counts, Tried};
use super::why_not::Kind;
use super::{Course, Hours, HoursLog, Progress, WhyNot, changes};
use crate::base::text::duration;
use crate::base::{TICKS_PER_DAY, Tick};
use crate::rules::GoalId;
use crate::sim::Sim;
use crate::world::{Ending, Event, Order, TeamId};

const DICE: u32 = 4;
const MOST_CHANGES: usize = 6;

/// A stretch of time, to be played again.
pub struct Trial {
    branch: Branch,
    until: Tick,
    /// Deaths are counted for this much longer, so that one which is only put off is not taken for a life saved.
    grace: u32,
}

fn budget_for_each_set_of_dice(sim: &Sim) -> u32 {
    (branch::budget(sim.world().living().filter(|(_, npc)| npc.is_member()).count()) / u64::from(DICE)) as u32
}

/// A building takes time to go up, so a short span is lengthened by as many whole days as can be afforded.
fn ticks_to_add(sim: &Sim, span: u32) -> u32 {
    const ENOUGH: u32 = 3 * TICKS_PER_DAY;
    const RERUNS: u32 = 5;
    let spare = (budget_for_each_set_of_dice(sim) / RERUNS).min(ENOUGH).saturating_sub(span);
    spare - spare % TICKS_PER_DAY
}

impl Trial {
    /// A trial over the next `span` ticks.
    pub fn ahead(sim: &Sim, span: u32) -> Self {
        Self { branch: Branch::of(sim), until: sim.now() + span + ticks_to_add(sim, span), grace: 0 }
    }

    /// A trial over the time that `hours` covers, which must be in the game's history.
    pub fn in_past(sim: &Sim, hours: &Hours, progress: &Progress) -> Result<Self, String> {
        let lead = ticks_to_add(sim, hours.until.since(hours.from));
        let from = Tick(hours.from.0.saturating_sub(lead)).max(earliest_moment(sim));
        if from >= hours.until {
            return Err("too little time has passed".to_owned());
        }
        // A game that is not over has a future, which must not be given away.
        let grace = if sim.is_over() { TICKS_PER_DAY } else { 0 };
        Ok(Self { branch: Branch::at(sim, from..hours.until, progress)?, until: hours.until, grace })
    }

    fn span(&self) -> u32 {
        self.until.since(self.branch.sim.now()).max(1)
    }

    /// Replaces the tally's estimated advice with the change that does best in reruns. The estimate stays if
    /// there is nothing to try, or if the colony is too large for reruns.
    pub fn advise(&self, mut tally: WhyNot, progress: &Progress) -> Result<WhyNot, String> {
        let scene = self.branch.sim.scene();
        let (rules, has_people) = (&scene.world.rules, scene.world.members(TeamId::PLAYER).next().is_some());
        let Some(id) = rules.names.goals.find(&tally.goal).filter(|_| has_people) else { return Ok(tally) };
        let mut courses = changes::worth_trying(&tally, id, scene);
        if courses.is_empty() || tally.needs_no_change(id, rules) {
            return Ok(tally);
        }
        let affordable = (budget_for_each_set_of_dice(&self.branch.sim) / self.span()) as usize;
        courses.truncate(MOST_CHANGES.min(affordable.saturating_sub(1)));
        let Some(likeliest) = courses.first() else {
            tally.advice += " That is on paper, since reruns would take too long.";
            return Ok(tally);
        };
        let tried = self.compare(id, &courses, progress)?;
        let verdict = match tried.first().filter(|best| best.helps) {
            Some(best) if !best.course.changes_the_rules() => {
                format!("The best order is {}: {}.", best.text, best.result())
            }
            Some(best) => format!("No order clearly helps, but {} does: {}.", best.text, best.result()),
            None => {
                let next = self.next_obstacle(&tally, likeliest, progress)?;
                let next =
                    next.map(|it| format!(" With {}, what stands in its way is this: {it}.", likeliest.text));
                format!("No change that was tried makes a clear difference.{}", next.unwrap_or_default())
            }
        };
        let weight_helps = tried.first().is_some_and(|it| it.helps && it.course.changes_the_rules());
        let set = tally.better_weight(id, rules).filter(|_| weight_helps).map(|it| it.argument(id, rules));
        tally.advice = format!("{} {verdict}", tally.finding);
        (tally.verdict, tally.tried, tally.tried_over, tally.set) =
            (verdict, tried, duration(self.span()), set);
        Ok(tally)
    }

    /// Reruns each course beside no order, and returns the results with the best first.
    fn compare(&self, goal: GoalId, courses: &[Course], progress: &Progress) -> Result<Vec<Tried>, String> {
        let all = [None].into_iter().chain(courses.iter().map(Some));
        let runs = Vec::from_iter(all.flat_map(|course| (0..DICE).map(move |dice| (course, dice))));
        progress.expect(runs.len() as u64 * u64::from(self.span() + self.grace));
        let counts: Vec<_> = runs
            .into_par_iter()
            .with_max_len(1)
            .map(|run| self.count(run, progress))
            .collect::<Result<_, _>>()?;
        let (untouched, changed) = counts.split_at(DICE as usize);
        let rules = &self.branch.sim.world().rules;
        let tried = courses.iter().zip(changed.chunks(DICE as usize));
        let mut tried =
            Vec::from_iter(tried.map(|(course, with)| Tried::of(course, goal, [with, untouched], rules)));
        // Changes that help come first, then orders before tuning, then fewer deaths. Appointing the steward
        // comes after other orders, since it teaches the player least.
        tried.sort_by(|a, b| {
            let rank = |it: &Tried| {
                (
                    !it.helps,
                    it.course.changes_the_rules(),
                    it.more_deaths.trunc() as i32,
                    it.course.orders == [Order::Steward(true)],
                )
            };
            let by_gain = b.done.round().total_cmp(&a.done.round());
            rank(a).cmp(&rank(b)).then(by_gain).then(a.orders.len().cmp(&b.orders.len()))
        });
        Ok(tried)
    }

    fn count(&self, run: (Option<&Course>, u32), progress: &Progress) -> Result<Counts, String> {
        let mut counts = Counts::default();
        self.branch.play(run, self.until + self.grace, progress, |sim| {
            for (tick, event) in sim.take_events() {
                match event {
                    Event::GoalEnded { goal, ending: Ending::Done, .. } if tick <= self.until => {
                        *counts.done.entry(goal).or_default() += 1
                    }
                    Event::Died { npc, .. } if sim.world().npc(npc).is_colonist() => counts.deaths += 1,
                    _ => {}
                }
            }
            true
        })?;
        Ok(counts)
    }

    /// What still blocks the goal once `course` is taken, if that is something new.
    fn next_obstacle(
        &self,
        before: &WhyNot,
        course: &Course,
        progress: &Progress,
    ) -> Result<Option<String>, String> {
        let mut log = None::<HoursLog>;
        progress.expect(self.span().into());
        let end = self.branch.play((Some(course), branch::OWN_DICE), self.until, progress, |sim| {
            log.get_or_insert_with(|| HoursLog::begin(sim)).watch(sim);
            true
        })?;
        let hours = log.zip(end).map(|(log, end)| log.finish(&end));
        let after = hours.as_ref().and_then(|it| it.why_not(&before.goal)).filter(|it| it.is_held_up());
        // Goods that are not being made have a cause of their own, which the board knows.
        let mut stocks = course.orders.iter().filter_map(|it| {
            if let Order::Stock { item, .. } = it { Some(Shortage::of_stock(item)) } else { None }
        });
        let shortages = || hours.iter().flat_map(|it| &it.shortages);
        if let Some(shortage) = stocks.find_map(|work| shortages().find(|it| it.work.contains(&work))) {
            return Ok(Some(shortage.lack.clone()));
        }
        let reason = |tally: &WhyNot| {
            tally.most_in_the_way().filter(|it| it.kind != Kind::Outscored).map(|it| it.reason.clone())
        };
        Ok(after.and_then(reason).filter(|it| Some(it) != reason(before).as_ref()))
    }
}
