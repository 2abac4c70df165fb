//! Putting changes to the test. The same stretch of time is played with each and with none, on the same dice, and
//! what counts is how often the goal is carried through.

use rayon::prelude::*;
use serde::Serialize;

use super::{WhyNot, changes};
use crate::base::text::{duration, tidy};
use crate::base::{TICKS_PER_DAY, Tick};
use crate::experiments::branch::{self, Branch, earliest_moment};
use crate::experiments::{Course, Hours, HoursLog, Progress};
use crate::rules::{GoalId, Group};
use crate::sim::Sim;
use crate::world::{Ending, Event, TeamId};

const DICE: u32 = 4;
const MOST_CHANGES: usize = 6;

/// A stretch of time, to be played again.
pub struct Trial {
    branch: Branch,
    until: Tick,
}

/// The fields are a promise. The figures are means over the reruns.
#[derive(Clone, Debug, Serialize)]
pub struct Tried {
    pub text: String,
    /// Each is the body of an `[[orders]]` table, without `tick`. A change of weight has none.
    pub orders: Vec<String>,
    /// How often the goal is carried through with it, and without it.
    pub done: f64,
    pub untouched: f64,
    /// How many more of the colony die with it. It is less than 0 if it saves lives.
    pub more_deaths: f64,
    /// It gains more than luck would, or saves lives from the need that the goal meets.
    pub helps: bool,
    #[serde(skip)]
    pub course: Course,
}

/// Of one rerun.
#[derive(Clone, Copy, Default)]
struct Counts {
    done: u32,
    deaths: u32,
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
    /// Of the next `span` ticks.
    pub fn ahead(sim: &Sim, span: u32) -> Self {
        Self { branch: Branch::of(sim), until: sim.now() + span + ticks_to_add(sim, span) }
    }

    /// Of the time that some hours were counted in, which must be in the game's history.
    pub fn in_past(sim: &Sim, hours: &Hours, progress: &Progress) -> Result<Self, String> {
        let lead = ticks_to_add(sim, hours.until.since(hours.from));
        let from = Tick(hours.from.0.saturating_sub(lead)).max(earliest_moment(sim));
        if from >= hours.until {
            return Err("too little time has passed".to_owned());
        }
        Ok(Self { branch: Branch::at(sim, from..hours.until, progress)?, until: hours.until })
    }

    fn span(&self) -> u32 {
        self.until.since(self.branch.sim.now()).max(1)
    }

    /// Gives the tally the advice that does best in practice. It keeps what it has if there is nothing to try, or if
    /// the colony is too large for reruns.
    pub fn advise(&self, tally: WhyNot, progress: &Progress) -> Result<WhyNot, String> {
        let scene = self.branch.sim.scene();
        let (rules, has_people) = (&scene.world.rules, scene.world.members(TeamId::PLAYER).next().is_some());
        let Some(id) = rules.names.goals.find(&tally.goal).filter(|_| has_people) else { return Ok(tally) };
        let mut courses = changes::worth_trying(&tally, id, scene);
        if courses.is_empty() {
            return Ok(tally);
        }
        let affordable = (budget_for_each_set_of_dice(&self.branch.sim) / self.span()) as usize;
        courses.truncate(MOST_CHANGES.min(affordable.saturating_sub(1)));
        let Some(likeliest) = courses.first() else {
            let advice = format!("{} That is on paper, since reruns would take too long.", tally.advice);
            return Ok(WhyNot { advice, ..tally });
        };
        let tried = self.compare(id, &courses, progress)?;
        let verdict = match tried.first().filter(|best| best.helps) {
            Some(best) => format!("With {}, it is {}.", best.text, best.result()),
            None => {
                let next = self.next_obstacle(&tally, likeliest, progress)?;
                let next =
                    next.map(|it| format!(" With {}, what stands in its way is this: {it}.", likeliest.text));
                format!("No change that was tried makes a clear difference.{}", next.unwrap_or_default())
            }
        };
        let weight_helps = tried.iter().any(|it| it.helps && !it.course.is_for_players());
        let set = tally.better_weight(id, rules).filter(|_| weight_helps).map(|it| it.argument(id, rules));
        let tried_over = duration(self.span());
        Ok(WhyNot {
            advice: format!("{} {verdict}", tally.finding),
            verdict,
            tried,
            tried_over,
            set,
            ..tally
        })
    }

    /// The best first.
    fn compare(&self, goal: GoalId, courses: &[Course], progress: &Progress) -> Result<Vec<Tried>, String> {
        let all = [None].into_iter().chain(courses.iter().map(Some));
        let runs = Vec::from_iter(all.flat_map(|course| (0..DICE).map(move |dice| (course, dice))));
        progress.expect(runs.len() as u64 * u64::from(self.span()));
        let counts: Vec<_> = runs
            .into_par_iter()
            .with_max_len(1)
            .map(|run| self.count(goal, run, progress))
            .collect::<Result<_, _>>()?;
        let (untouched, changed) = counts.split_at(DICE as usize);
        let is_a_need = self.branch.sim.world().rules.goals[goal].group == Group::Needs;
        let tried = courses.iter().zip(changed.chunks(DICE as usize));
        let mut tried =
            Vec::from_iter(tried.map(|(course, with)| Tried::of(course, with, untouched, is_a_need)));
        tried.sort_by(|a, b| {
            let rank = |it: &Tried| (!it.helps, it.more_deaths.trunc() as i32);
            rank(a).cmp(&rank(b)).then(b.done.total_cmp(&a.done))
        });
        Ok(tried)
    }

    fn count(
        &self,
        goal: GoalId,
        run: (Option<&Course>, u32),
        progress: &Progress,
    ) -> Result<Counts, String> {
        let mut counts = Counts::default();
        self.branch.play(run, self.until, progress, |sim| {
            for (_, event) in sim.take_events() {
                match event {
                    Event::GoalEnded { goal: ended, ending: Ending::Done, .. } if ended == goal => {
                        counts.done += 1
                    }
                    Event::Died { npc, .. } if sim.world().npc(npc).is_colonist() => counts.deaths += 1,
                    _ => {}
                }
            }
            true
        })?;
        Ok(counts)
    }

    /// One obstacle often hides another.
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
        let reason = |tally: &WhyNot| tally.chief_obstacle().map(|it| it.reason.clone());
        Ok(after.and_then(reason).filter(|it| Some(it) != reason(before).as_ref()))
    }
}

impl Tried {
    fn of(course: &Course, with: &[Counts], without: &[Counts], is_a_need: bool) -> Self {
        let mean = |runs: &[Counts], of: fn(&Counts) -> u32| {
            runs.iter().map(of).sum::<u32>() as f32 / runs.len() as f32
        };
        let [done, untouched] = [with, without].map(|runs| mean(runs, |it| it.done));
        let more_deaths = mean(with, |it| it.deaths) - mean(without, |it| it.deaths);
        let pairs = || with.iter().zip(without);
        let gains = pairs().all(|(with, without)| with.done > without.done) && done >= 1.15 * untouched;
        let saves = is_a_need && pairs().all(|(with, without)| with.deaths < without.deaths);
        Self {
            text: course.text.clone(),
            orders: if course.is_for_players() { course.written() } else { Vec::new() },
            done: tidy(done),
            untouched: tidy(untouched),
            more_deaths: tidy(more_deaths),
            helps: gains || saves,
            course: course.clone(),
        }
    }

    /// "done 12 times in place of 3, and deaths fall by 2".
    pub fn result(&self) -> String {
        let figure = |mean: f64| if mean < 3.0 { (mean * 10.0).round() / 10.0 } else { mean.round() };
        let lives = match self.more_deaths.trunc() as i32 {
            0 => String::new(),
            more @ 1.. => format!(", but deaths rise by {more}"),
            fewer => format!(", and deaths fall by {}", -fewer),
        };
        let verb = if self.helps && self.done < self.untouched { "needed" } else { "done" };
        let times = if figure(self.done) == 1.0 { "time" } else { "times" };
        format!("{verb} {} {times} in place of {}{lives}", figure(self.done), figure(self.untouched))
    }
}
