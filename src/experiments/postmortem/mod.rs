//! What would have prevented a death or a lost game? The last days are run again to find the [`chain`] of
//! causes. Then the orders that [`remedies`] suggests are tried at earlier moments, in a [`search`] with a
//! fixed budget of ticks.

mod chain;
mod colony;
mod record;
mod remedies;
mod search;

use serde::Serialize;

use super::{Course, Progress};
use crate::base::english::counted;
use crate::base::text::spaced;
use crate::base::{Pos, TICKS_PER_DAY, Tick};
use crate::rules::{GaugeId, Outcome, Rules, Verb};
use crate::sim::Sim;
use crate::world::{Npc, NpcId, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mishap {
    /// A colonist has died, or has left for good.
    Gone(NpcId),
    /// The game was lost.
    Loss,
}

/// What led to a mishap, and what would have prevented it. Scripts rely on its JSON fields.
#[derive(Clone, Debug, Serialize)]
pub struct Postmortem {
    /// Who died or left. `None` for a lost game.
    pub npc: Option<String>,
    pub tick: Tick,
    pub cause: String,
    /// The end and its chief cause, in a line or two. It is empty for a game that was lost with no one gone.
    pub gist: String,
    pub chain: Vec<Link>,
    /// The odds with no new order, from the moment of the best remedy, or else from the latest moment that
    /// was tried.
    pub untouched: Odds,
    /// The best first.
    pub remedies: Vec<Remedy>,
    /// How far the best remedy is known to hold. It is empty if there is none.
    pub outlook: String,
    /// Played on, the best remedy ends in the same way, only later.
    pub only_delays: bool,
    /// How many orders were tried.
    pub tried: usize,
    /// What it all comes to, in a sentence or two.
    pub verdict: String,
}

/// One step in the chain of causes.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Link {
    pub tick: Tick,
    pub text: String,
    pub at: Pos,
    /// Whom to watch.
    #[serde(skip)]
    pub npc: NpcId,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Odds {
    pub lived: u32,
    pub of: u32,
}

#[derive(Clone, Debug, Serialize)]
pub struct Remedy {
    pub text: String,
    pub tick: Tick,
    #[serde(flatten)]
    pub odds: Odds,
    /// The odds with no new order, from the same moment and on the same dice.
    pub untouched: Odds,
    pub orders: Vec<String>,
    #[serde(skip)]
    pub course: Course,
}

/// What is to be prevented.
struct Case {
    mishap: Mishap,
    tick: Tick,
    cause: String,
    /// Whose last days are followed. For a lost game, that is whoever died last, if it was lately.
    victim: Option<NpcId>,
    /// The motive or stat that ran out.
    gauge: Option<GaugeId>,
    /// A death that is only put off is not prevented, so a rerun goes on until this.
    until: Tick,
}

impl Mishap {
    /// A lost game, then the deaths, and then those who left. The latest of each sort is first.
    pub fn all(world: &World) -> Vec<Self> {
        let colonists = world.state.npcs.everyone().filter(|(_, npc)| npc.is_colonist());
        let mut gone = Vec::from_iter(
            colonists.filter_map(|(id, npc)| npc.death.as_ref().map(|it| (it.cause.is_some(), it.tick, id))),
        );
        gone.sort();
        let loss =
            world.state.story.result.as_ref().filter(|it| it.outcome == Outcome::Lost).map(|_| Self::Loss);
        loss.into_iter().chain(gone.into_iter().rev().map(|(.., id)| Self::Gone(id))).collect()
    }

    /// "Ada died of thirst", "Bo was carried off by slavers".
    pub fn told(self, world: &World) -> String {
        match self {
            Self::Gone(id) => match world.npc(id).cause_of_death() {
                Some(cause) => format!("{} died of {}", world.npc(id).name, spaced(cause)),
                None => format!("{} {}", world.npc(id).name, world.how_left(id).unwrap_or("left")),
            },
            Self::Loss => "The colony was lost".to_owned(),
        }
    }
}

fn is_struck(gauge: GaugeId, rules: &Rules) -> bool {
    let mut steps = rules.goals.values().flat_map(|goal| &goal.steps);
    steps.any(|step| matches!(&step.verb, Verb::Strike(blow) if blow.on == gauge))
}

/// For someone who left alive, the stat that blows had worn down, if they were hurt.
fn wounded_gauge(npc: &Npc, rules: &Rules) -> Option<GaugeId> {
    const HURT: f32 = 75.0;
    rules.gauges.ids().find(|&id| is_struck(id, rules) && npc.level(id).is_some_and(|it| it.value < HURT))
}

fn fatal_gauge(npc: &Npc, rules: &Rules) -> Option<GaugeId> {
    let is_empty = |id| npc.level(id).is_some_and(|level| level.value <= 0.0);
    let mut empty = rules.gauges.iter().filter(|&(id, _)| is_empty(id));
    let named = rules
        .gauges
        .position(|it| it.motive.as_ref().is_some_and(|it| Some(&*it.death) == npc.cause_of_death()));
    named.or_else(|| empty.find(|(_, gauge)| gauge.stat.death.is_some()).map(|(id, _)| id))
}

impl Case {
    fn of(world: &World, mishap: Mishap) -> Result<Self, String> {
        let (tick, cause, victim) = match mishap {
            Mishap::Gone(id) => match &world.npc(id).death {
                Some(crate::world::Death { tick, cause: Some(cause) }) => (*tick, cause.clone(), Some(id)),
                Some(gone) => (gone.tick, world.how_left(id).unwrap_or("left").to_owned(), Some(id)),
                None => return Err(format!("{} has not died", world.npc(id).name)),
            },
            Mishap::Loss => {
                let result = world
                    .state
                    .story
                    .result
                    .as_ref()
                    .filter(|it| it.outcome == Outcome::Lost)
                    .ok_or("the game is not lost")?;
                let died_lately = |id| {
                    world.npc(id).death.as_ref().is_some_and(|it| {
                        it.cause.is_some()
                            && it.tick <= result.tick
                            && result.tick.since(it.tick) < TICKS_PER_DAY
                    })
                };
                let last = Mishap::all(world).into_iter().find_map(|it| {
                    if let Mishap::Gone(id) = it { Some(id).filter(|&id| died_lately(id)) } else { None }
                });
                (result.tick, result.text.clone(), last)
            }
        };
        let gauge = victim.map(|id| world.npc(id)).and_then(|npc| match npc.cause_of_death() {
            Some(_) => fatal_gauge(npc, &world.rules),
            None => wounded_gauge(npc, &world.rules),
        });
        let is_slow = gauge.is_some_and(|id| world.rules.gauges[id].motive.is_some());
        Ok(Self { mishap, tick, cause, victim, gauge, until: tick + if is_slow { 720 } else { 240 } })
    }

    /// How long before the end its causes are looked for.
    fn lookback(&self, rules: &Rules) -> u32 {
        match self.gauge.map(|id| (rules.gauges[id].fatal_after(), id)) {
            Some((Some(ticks), _)) => ticks.saturating_add(2 * TICKS_PER_DAY).min(6 * TICKS_PER_DAY),
            // An illness takes days to wear down a stat that no blow touches.
            Some((None, stat)) if !is_struck(stat, rules) => 4 * TICKS_PER_DAY,
            _ => TICKS_PER_DAY,
        }
    }

    /// What to call a mishap that is mostly escaped. Days of hunger or illness are not luck, even if the end could have been put off.
    fn luck(&self, rules: &Rules) -> &'static str {
        if self.lookback(rules) > TICKS_PER_DAY { "a near thing by then" } else { "mostly bad luck" }
    }

    /// How far past the reruns the best remedy is followed.
    fn lookahead(&self) -> u32 {
        TICKS_PER_DAY * if self.mishap == Mishap::Loss { 10 } else { 3 }
    }

    /// How far the best remedy is known to hold. `sequel` is the game with it, played on.
    fn outlook(&self, sequel: &Sim) -> String {
        let (world, day) = (sequel.world(), sequel.now().day());
        let latest_death = Mishap::all(world).into_iter().find_map(|it| match it {
            Mishap::Gone(id) => world
                .npc(id)
                .death
                .as_ref()
                .filter(|it| sequel.now().since(it.tick) < TICKS_PER_DAY)?
                .cause
                .as_deref(),
            Mishap::Loss => None,
        });
        let of = latest_death.map_or(String::new(), |cause| format!(" of {}", spaced(cause)));
        let what = match (self.mishap, world.state.story.result.as_ref().map(|it| it.outcome)) {
            (Mishap::Gone(id), _) if !world.npc(id).is_alive() => {
                let fate = world
                    .npc(id)
                    .cause_of_death()
                    .map_or("is gone".to_owned(), |cause| format!("dies of {}", spaced(cause)));
                format!("{} {fate} on day {day}, so more is needed", world.npc(id).name)
            }
            (_, Some(Outcome::Won)) => format!("the game is won on day {day}"),
            (_, Some(Outcome::Lost)) if of.is_empty() => {
                format!("the colony is lost on day {day}, so more is needed")
            }
            (_, Some(Outcome::Lost)) => {
                format!("the colony is lost on day {day}, with people dying{of}, so more is needed")
            }
            (Mishap::Gone(id), None) => format!("{} is still alive on day {day}", world.npc(id).name),
            (Mishap::Loss, None) => format!("the colony still stands on day {day}"),
        };
        format!(
            "The reruns end {}. Played on once with the best remedy and no further order, {what}.",
            when(self.until)
        )
    }

    fn has_happened(&self, world: &World) -> bool {
        match self.mishap {
            Mishap::Gone(id) => world.state.npcs.get(id).is_some_and(|npc| !npc.is_alive()),
            Mishap::Loss => world.state.story.result.as_ref().is_some_and(|it| it.outcome == Outcome::Lost),
        }
    }

    /// Whether the mishap has been avoided so far. A victim who is carried off, or whose colony falls, has
    /// not been saved.
    fn is_avoided(&self, world: &World) -> bool {
        let is_there = match self.mishap {
            Mishap::Gone(id) => world.state.npcs.get(id).is_some_and(Npc::is_alive),
            Mishap::Loss => true,
        };
        is_there && !world.state.story.result.as_ref().is_some_and(|it| it.outcome == Outcome::Lost)
    }

    /// "Elin lives". If the end is known to come later all the same, it promises no more than the reruns show.
    fn good_end(&self, world: &World, only_delays: bool) -> String {
        match self.mishap {
            Mishap::Gone(id) if only_delays => {
                format!("{} lasts until day {}", world.npc(id).name, self.until.day())
            }
            Mishap::Gone(id) if world.npc(id).cause_of_death().is_none() => {
                format!("{} stays", world.npc(id).name)
            }
            Mishap::Gone(id) => format!("{} lives", world.npc(id).name),
            Mishap::Loss => format!("the colony gets past day {}", self.tick.day()),
        }
    }
}

fn when(tick: Tick) -> String {
    format!("on day {} at {}", tick.day(), tick.time_of_day())
}

impl Postmortem {
    /// `so_far` is shown the chain of causes, before the search for a remedy begins.
    pub fn of(sim: &Sim, mishap: Mishap, progress: &Progress, so_far: impl Fn(Self)) -> Result<Self, String> {
        let (world, case) = (sim.world(), Case::of(sim.world(), mishap)?);
        if case.tick <= sim.history().start() {
            return Err(format!(
                "the history begins on {}, so what led up to {} cannot be run again",
                sim.history().start(),
                case.tick
            ));
        }
        progress.expect(search::budget(world, &case));
        let last_days = chain::LastDays::replay(sim, &case, progress)?;
        let mut found = Self {
            npc: if let Mishap::Gone(id) = mishap { Some(world.npc(id).name.to_string()) } else { None },
            tick: case.tick,
            cause: case.cause.clone(),
            gist: match (mishap, &last_days.crux) {
                (Mishap::Loss, _) => colony::gist(world, &case),
                (_, Some(crux)) => format!("{}. {crux}", mishap.told(world)),
                (_, None) => format!("{}.", mishap.told(world)),
            },
            chain: last_days.chain.clone(),
            untouched: Odds::default(),
            remedies: Vec::new(),
            outlook: String::new(),
            only_delays: false,
            tried: 0,
            verdict: String::new(),
        };
        so_far(found.clone());
        let result = search::run(sim, &case, &last_days, progress)?;
        found.outlook = result.sequel.as_ref().map(|it| case.outlook(it)).unwrap_or_default();
        found.only_delays = result.sequel.as_ref().is_some_and(|it| !case.is_avoided(it.world()));
        if let Some(sim) = result.stewards_sequel.as_ref().filter(|it| case.is_avoided(it.world())) {
            let end = if sim.is_over() { "the game is won" } else { "the colony still stands" };
            found.outlook += &format!(
                " With the steward in charge from the start, {end} on day {}, so its advice is worth following.",
                sim.now().day()
            );
        }
        let (good_end, luck) = (case.good_end(world, found.only_delays), case.luck(&world.rules));
        found.remedies.extend(result.remedies.into_iter().map(
            |search::Finding { course, tick, odds, untouched, stewards_orders }| {
                let (what, when, Odds { lived, of }) = (&course.text, when(tick), odds);
                let mut text = format!(
                    "With {what} {when}, {good_end} in {lived} of {of} reruns; without it, in {}.",
                    untouched.lived
                );
                if 4 * untouched.lived >= 3 * untouched.of {
                    text += &format!(" So it was {luck}.");
                }
                if !stewards_orders.is_empty() {
                    text += &format!(" Among its first orders: “{}”", stewards_orders.join("” “"));
                }
                Remedy { text, tick, odds, untouched, orders: course.written(), course }
            },
        ));
        let nothing = format!(
            "Of {} that were tried, the earliest {}, none helps much.",
            counted(result.tried, "order"),
            when(result.earliest)
        );
        let (Odds { lived, of }, when) = (result.untouched, when(result.from));
        found.verdict = match found.remedies.first() {
            Some(best) => best.text.clone(),
            None if 4 * lived > of => format!(
                "{}: played again from how things stood {when}, {good_end} in {lived} of {of} reruns with no new order. {nothing}",
                if 4 * lived >= 3 * of {
                    format!("It was {luck}")
                } else {
                    "It could have gone either way".to_owned()
                }
            ),
            None => format!(
                "{nothing} Untouched from how things stood {when}, {good_end} in {lived} of {of} reruns. It may have been settled earlier."
            ),
        };
        if found.remedies.is_empty() && mishap != Mishap::Loss && Mishap::all(world).contains(&Mishap::Loss) {
            found.verdict += " The post-mortem of the whole colony may find more.";
        }
        Ok(Self { untouched: result.untouched, tried: result.tried, ..found })
    }

    /// Tries a remedy on dice that have not been used yet. Gives its odds, and the odds without it.
    pub fn recheck(
        sim: &Sim,
        mishap: Mishap,
        remedy: &Remedy,
        reruns: u32,
        progress: &Progress,
    ) -> Result<[Odds; 2], String> {
        search::recheck(sim, &Case::of(sim.world(), mishap)?, remedy, reruns, progress)
    }
}
