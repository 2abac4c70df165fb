//! Trying orders in the past. Almost any order changes what happens next, so one rerun proves nothing. An order must
//! work on the game's own dice, then do better than no order on a few other sets, and is at last counted on fresh ones.

use crate::experiments::branch::{self, Branch, OWN_DICE, earliest_moment};
use crate::experiments::means::serves;
use crate::world::TeamId;
use rayon::prelude::*;

use super::chain::LastDays;
use super::{Case, Mishap, Odds, Remedy, remedies};
use crate::base::{TICKS_PER_DAY, Tick};
use crate::experiments::{Course, Progress};
use crate::sim::Sim;
use crate::world::{Event, Npc, Order, World};

const SIFTING_DICE: std::ops::Range<u32> = 1..4;
const FIRST_COUNTING_DICE: u32 = 100;
const FIRST_RECHECKING_DICE: u32 = 1000;
const MOST_REMEDIES: usize = 3;
/// The most courses that are tried at one moment.
const MOST_COURSES: usize = 12;

/// The ticks that the search may simulate, which depends on the population at the time of the mishap.
pub fn budget(world: &World, case: &Case) -> u64 {
    let lately = Tick(case.tick.0.saturating_sub(TICKS_PER_DAY));
    let was_there = |npc: &Npc| {
        npc.is_member() && npc.aged <= case.tick && npc.death.as_ref().is_none_or(|it| it.tick > lately)
    };
    branch::budget(world.state.npcs.everyone().filter(|(_, npc)| was_there(npc)).count())
}

pub struct Finding {
    pub course: Course,
    pub tick: Tick,
    pub odds: Odds,
    pub untouched: Odds,
    /// If the course is to appoint the steward, what it then does.
    pub stewards_orders: Vec<String>,
}

pub struct Searched {
    /// The best first.
    pub remedies: Vec<Finding>,
    /// The game with the best remedy, played on well past the end on its own dice.
    pub sequel: Option<Sim>,
    /// If that game is lost too, one that the steward plays from the start.
    pub stewards_sequel: Option<Sim>,
    pub tried: usize,
    /// The odds with no new order, and the moment that they are from.
    pub untouched: Odds,
    pub from: Tick,
    /// The earliest moment that was tried.
    pub earliest: Tick,
}

/// What a first trial of some courses has shown.
struct Sifted {
    untouched: Odds,
    /// The courses that beat giving no order, or never fail, each with how many more reruns it survives.
    better: Vec<(u32, Course)>,
    reruns: usize,
}

/// A moment at which something could have been ordered.
struct Fork<'a> {
    case: &'a Case,
    branch: Branch,
    progress: &'a Progress,
}

impl<'a> Fork<'a> {
    fn at(game: &Sim, tick: Tick, case: &'a Case, progress: &'a Progress) -> Result<Self, String> {
        Ok(Self { case, branch: Branch::at(game, tick..case.tick, progress)?, progress })
    }

    /// The most ticks that one rerun takes.
    fn cost(&self) -> u64 {
        self.case.until.since(self.branch.sim.now()).into()
    }

    /// What a steward who is appointed here orders in its first day. Whatever bears on the need comes first.
    fn stewards_orders(&self, course: &Course) -> Vec<String> {
        const MOST: usize = 4;
        let (mut sim, mut given) = (self.branch.sim.imagined(|_| {}), Vec::new());
        course.take(&mut sim).unwrap_or_default();
        while sim.now() < self.case.tick.min(self.branch.sim.now() + TICKS_PER_DAY) {
            sim.step();
            for (_, event) in sim.take_events() {
                if let Event::StewardOrdered { policy, text, .. } = event
                    && given.iter().all(|(_, told)| *told != text)
                {
                    let rules = &sim.world().rules;
                    let order = rules.names.policies.find(&policy).map(|id| rules.policies[id].order);
                    let is_apt =
                        order.zip(self.case.gauge).is_some_and(|(order, need)| serves(order, need, rules));
                    given.push((is_apt, text));
                }
            }
        }
        given.sort_by_key(|&(is_apt, _)| !is_apt);
        given.into_iter().map(|(_, text)| text).take(MOST).collect()
    }

    /// Plays one rerun, and returns whether the mishap is avoided.
    fn rerun(&self, course: Option<&Course>, dice: u32) -> Result<bool, String> {
        Ok(self.play(course, dice, self.case.until)?.is_some_and(|sim| self.case.is_avoided(sim.world())))
    }

    /// Plays until `until` or the mishap. Returns `None` if the course is refused.
    fn play(&self, course: Option<&Course>, dice: u32, until: Tick) -> Result<Option<Sim>, String> {
        self.branch.play((course, dice), until, self.progress, |sim| self.case.is_avoided(sim.world()))
    }

    /// The odds of each course, where `None` is no order.
    fn odds(&self, courses: &[Option<&Course>], dice: std::ops::Range<u32>) -> Result<Vec<Odds>, String> {
        Ok(self.outcomes(courses, dice)?.iter().map(|it| odds_of(it)).collect())
    }

    /// For each course, whether it works on each set of dice.
    fn outcomes(
        &self,
        courses: &[Option<&Course>],
        dice: std::ops::Range<u32>,
    ) -> Result<Vec<Vec<bool>>, String> {
        let trials =
            Vec::from_iter(courses.iter().flat_map(|&course| dice.clone().map(move |dice| (course, dice))));
        let lived: Result<Vec<bool>, String> =
            trials.into_par_iter().with_max_len(1).map(|(course, dice)| self.rerun(course, dice)).collect();
        Ok(lived?.chunks(dice.len()).map(<[bool]>::to_vec).collect())
    }

    fn sift(&self, courses: Vec<Course>, most_reruns: usize) -> Result<Sifted, String> {
        let (untouched, on_own_dice) = rayon::join(
            || self.odds(&[None], SIFTING_DICE),
            || self.odds(&Vec::from_iter(courses.iter().map(Some)), OWN_DICE..OWN_DICE + 1),
        );
        let (untouched, on_own_dice) = (untouched?[0], on_own_dice?);
        let affordable = (most_reruns.saturating_sub(courses.len()) / SIFTING_DICE.len()).max(1);
        let passing = courses
            .iter()
            .zip(on_own_dice)
            .filter(|(_, odds)| odds.lived > 0)
            .map(|(course, _)| Some(course));
        let passing = Vec::from_iter(passing.take(affordable));
        let odds = self.odds(&passing, SIFTING_DICE)?;
        let better = passing
            .iter()
            .flatten()
            .zip(odds)
            .filter(|(_, odds)| odds.lived > untouched.lived || odds.lived == odds.of);
        let better = better.map(|(&course, odds)| (odds.lived - untouched.lived, course.clone()));
        let reruns = courses.len() + (1 + passing.len()) * SIFTING_DICE.len();
        Ok(Sifted { untouched, better: better.collect(), reruns })
    }
}

/// The ticks at which to try orders. The latest come first, since they are the cheapest to rerun and need the
/// least foresight.
fn moments(game: &Sim, case: &Case, last_days: &LastDays) -> Vec<Tick> {
    const LEADS: [u32; 7] =
        [10, 120, 480, TICKS_PER_DAY, 3 * TICKS_PER_DAY, 6 * TICKS_PER_DAY, 12 * TICKS_PER_DAY];
    let (onset, decline) = (last_days.onset, case.tick.since(last_days.onset));
    let leads = if decline > 480 { &LEADS[2..] } else { &LEADS[..] };
    let during =
        [3 * decline / 4, decline / 3].into_iter().filter(|_| decline > 240).map(|ticks| onset + ticks);
    let before = leads.iter().map(|&lead| Tick(onset.0.saturating_sub(lead)));
    let earliest = earliest_moment(game);
    let mut moments =
        Vec::from_iter(during.chain(before).map(|tick| tick.max(earliest)).filter(|&tick| tick < case.tick));
    moments.dedup();
    moments
}

pub fn run(game: &Sim, case: &Case, last_days: &LastDays, progress: &Progress) -> Result<Searched, String> {
    let budget = budget(game.world(), case);
    let mut times = Vec::from_iter(moments(game, case, last_days).into_iter().map(|tick| (tick, None)));
    times.extend(
        last_days
            .questions
            .iter()
            .filter(|it| it.0 < case.tick && it.0 > Tick(1))
            .map(|&(tick, id)| (tick, Some(id))),
    );
    times.sort_by_key(|&(tick, _)| std::cmp::Reverse(tick));
    // Half is for the search, and half for counting what it finds.
    let (mut left, mut tried, mut forks, mut promising) = (budget / 2, 0, Vec::new(), Vec::new());
    for (tick, question) in times {
        let nearest = if tick > last_days.from { &last_days.sim } else { game };
        left = left.saturating_sub(tick.since(nearest.checkpoint_before(Tick(tick.0 - 1))).into());
        let reruns = (left / u64::from(case.until.since(tick))) as usize;
        if reruns < 2 && !forks.is_empty() {
            break;
        }
        let fork = Fork::at(nearest, tick, case, progress)?;
        let scene = fork.branch.sim.scene();
        // Before the victim arrives, an order might only keep them from coming, which is no rescue.
        if matches!(case.mishap, Mishap::Gone(id) if scene.world.state.npcs.get(id).is_none()) {
            break;
        }
        // If the budget is too small to sift, only the two likeliest orders are tried, on the game's own
        // dice.
        if reruns < 4 * SIFTING_DICE.len() && !forks.is_empty() {
            if question.is_none() && promising.is_empty() {
                let likeliest = Vec::from_iter(remedies::at(scene, case, last_days).take(2));
                let odds = fork.odds(&Vec::from_iter(likeliest.iter().map(Some)), OWN_DICE..OWN_DICE + 1)?;
                (tried, left) =
                    (tried + likeliest.len(), left.saturating_sub(fork.cost() * likeliest.len() as u64));
                let working = likeliest.into_iter().zip(odds).filter(|(_, odds)| odds.lived > 0);
                promising.extend(working.map(|(course, _)| (0, forks.len(), course)));
                forks.push(fork);
            }
            continue;
        }
        let share = (reruns / 3).max(SIFTING_DICE.len() + 2);
        let courses = match question.map(|id| scene.world.state.pending.question(id)) {
            Some(open) => open.map(|open| Course::answers(scene, open)).unwrap_or_default(),
            None => remedies::at(scene, case, last_days).take((share / 2).clamp(2, MOST_COURSES)).collect(),
        };
        tried += courses.len();
        let Sifted { untouched, better, reruns } = fork.sift(courses, share)?;
        left = left.saturating_sub(reruns as u64 * fork.cost());
        let is_settled = better.iter().any(|&(gain, _)| gain == untouched.of);
        promising.extend(better.into_iter().map(|(gain, course)| (gain, forks.len(), course)));
        forks.push(fork);
        // Earlier moments are skipped once a course always works, or the mishap is unlikely even with no
        // order.
        if is_settled || untouched.lived == untouched.of && !promising.is_empty() {
            break;
        }
    }
    promising.sort_by_key(|&(gain, ..)| std::cmp::Reverse(gain));
    let Some(fork) = promising.first().map(|&(_, fork, _)| &forks[fork]).or(forks.first()) else {
        return Ok(Searched {
            remedies: Vec::new(),
            sequel: None,
            stewards_sequel: None,
            tried,
            untouched: Odds::default(),
            from: case.tick,
            earliest: case.tick,
        });
    };
    let is_of_best_moment =
        |entry: &&(u32, usize, Course)| forks[entry.1].branch.sim.now() == fork.branch.sim.now();
    let courses = Vec::from_iter(promising.iter().filter(is_of_best_moment).map(|(.., course)| course));
    let until = case.until + (budget / 16).min(case.lookahead().into()) as u32;
    let play_on = |course| fork.play(Some(course), OWN_DICE, until);
    // Playing on takes as long as many reruns, so it starts for the likeliest course while the odds are
    // counted.
    let (likeliest, counted) = rayon::join(
        || courses.first().map(|&course| play_on(course)),
        || count(fork, &courses, ((budget / 2 + left) / fork.cost()) as usize, tried),
    );
    let counted = counted?;
    let sequel = match counted.remedies.first() {
        Some(best) if best.course == *courses[0] => likeliest.transpose()?.flatten(),
        Some(best) => play_on(&best.course)?,
        None => None,
    };
    let is_lost_again =
        case.mishap == Mishap::Loss && sequel.as_ref().is_some_and(|it| !case.is_avoided(it.world()));
    let (start, mut stewards_sequel) = (earliest_moment(game), None);
    if is_lost_again
        && !game.world().state.teams[TeamId::PLAYER].has_steward
        && u64::from(until.since(start)) <= budget / 8
    {
        let fork = Fork { case, branch: Branch::at(game, start..start, progress)?, progress };
        stewards_sequel =
            fork.play(Some(&Course::of(Order::Steward(true), &game.world().rules)), OWN_DICE, until)?;
    }
    Ok(Searched {
        earliest: forks.last().map_or(case.tick, |it| it.branch.sim.now()),
        sequel,
        stewards_sequel,
        ..counted
    })
}

/// Measures the odds of the best few courses, on dice that played no part in picking them.
fn count(fork: &Fork, courses: &[&Course], most_reruns: usize, tried: usize) -> Result<Searched, String> {
    let reruns = if most_reruns >= 16 * (1 + courses.len().min(1)) { 16 } else { 8 };
    let courses =
        &courses[..courses.len().min((most_reruns / reruns).saturating_sub(1).clamp(1, MOST_REMEDIES))];
    let all = Vec::from_iter([None].into_iter().chain(courses.iter().copied().map(Some)));
    let outcomes = fork.outcomes(&all, FIRST_COUNTING_DICE..FIRST_COUNTING_DICE + reruns as u32)?;
    let (tick, untouched) = (fork.branch.sim.now(), odds_of(&outcomes[0]));
    let helpful =
        courses.iter().zip(&outcomes[1..]).filter(|(_, with)| is_more_than_luck(with, &outcomes[0]));
    let mut remedies = Vec::from_iter(helpful.map(|(&course, with)| Finding {
        course: course.clone(),
        tick,
        odds: odds_of(with),
        stewards_orders: if course.orders == [Order::Steward(true)] {
            fork.stewards_orders(course)
        } else {
            Vec::new()
        },
        untouched,
    }));
    remedies.sort_by_key(|it| std::cmp::Reverse(it.odds.lived));
    Ok(Searched {
        remedies,
        sequel: None,
        stewards_sequel: None,
        tried,
        untouched,
        from: tick,
        earliest: tick,
    })
}

fn odds_of(lived: &[bool]) -> Odds {
    Odds { lived: lived.iter().filter(|&&it| it).count() as u32, of: lived.len() as u32 }
}

/// The sign test. On the dice where the two differ, a useless order would be the better one half of the time.
fn is_more_than_luck(with: &[bool], without: &[bool]) -> bool {
    const AT_MOST_BY_LUCK: f64 = 1.0 / 16.0;
    let differing = Vec::from_iter(with.iter().zip(without).filter(|(with, without)| with != without));
    let (all, losses) = (differing.len() as i32, differing.iter().filter(|(with, _)| !**with).count() as i32);
    let ways = |losses: i32| (0..losses).fold(1.0, |ways, k| ways * f64::from(all - k) / f64::from(k + 1));
    (0..=losses).map(ways).sum::<f64>() / 2f64.powi(all) <= AT_MOST_BY_LUCK
}

pub fn recheck(
    game: &Sim,
    case: &Case,
    remedy: &Remedy,
    reruns: u32,
    progress: &Progress,
) -> Result<[Odds; 2], String> {
    let fork = Fork::at(game, remedy.tick, case, progress)?;
    progress.expect(2 * fork.cost() * u64::from(reruns));
    let odds =
        fork.odds(&[Some(&remedy.course), None], FIRST_RECHECKING_DICE..FIRST_RECHECKING_DICE + reruns)?;
    Ok([odds[0], odds[1]])
}
