//! The past, as checkpoints and a log of commands. Any tick since the oldest checkpoint can be had
//! again by running forward from one, which is why traces cost nothing while no one looks.

use crate::world::Npc;
use std::collections::BTreeSet;
use std::collections::VecDeque;
use std::sync::Arc;

use super::Sim;
use crate::base::{TICKS_PER_DAY, Tick};
use crate::rules::Rules;
use crate::systems::Watching;
use crate::world::{Command, Event, State, World};

#[derive(Clone, Debug)]
pub struct History {
    /// Oldest first. The first is where the history begins, and the others are shortcuts.
    checkpoints: Vec<Checkpoint>,
    log: Vec<(Tick, Command)>,
    takes_checkpoints: bool,
}

#[derive(Clone, Debug)]
pub struct Checkpoint {
    pub rules: Arc<Rules>,
    pub state: Arc<State>,
    /// How many of the log's commands it already includes.
    pub commands: usize,
    bytes: usize,
}

impl Checkpoint {
    pub fn new(rules: Arc<Rules>, state: State, commands: usize) -> Self {
        Self { rules, bytes: state.bytes(), state: Arc::new(state), commands }
    }

    fn place(&self) -> (Tick, usize) {
        (self.state.tick, self.commands)
    }
}

impl History {
    /// Seeing a past tick takes one run to reach it and one to recover its last decision.
    const CHECKPOINT_EVERY: u32 = 50;
    /// In a larger world, taking one costs more than a tick does, so they are twice as far apart.
    const MOST_NPCS_OFTEN: usize = 200;
    const MOST_CHECKPOINTS: usize = 64;
    pub const BUDGET: usize = 256 << 20;

    pub(super) fn starting_at(rules: &Arc<Rules>, state: &State) -> Self {
        let origin = Checkpoint::new(Arc::clone(rules), state.clone(), 0);
        Self { checkpoints: vec![origin], log: Vec::new(), takes_checkpoints: false }
    }

    /// From what a save holds. Nothing if that is not in order.
    pub fn from_parts(checkpoints: Vec<Checkpoint>, log: Vec<(Tick, Command)>, now: Tick) -> Option<Self> {
        let fits_log = |checkpoint: &Checkpoint| {
            let (tick, commands) = checkpoint.place();
            tick <= now && commands <= log.len() && log.get(commands).is_none_or(|(next, _)| *next >= tick)
        };
        let is_in_order = checkpoints.is_sorted_by_key(Checkpoint::place)
            && log.is_sorted_by_key(|(tick, _)| *tick)
            && log.last().is_none_or(|(tick, _)| *tick <= now);
        (!checkpoints.is_empty() && is_in_order && checkpoints.iter().all(fits_log)).then_some(Self {
            checkpoints,
            log,
            takes_checkpoints: false,
        })
    }

    /// What is worth saving: the oldest checkpoint, and one from which the last day can be had again. A small world
    /// also keeps one from some days before each of its latest deaths, so that a post-mortem starts at once.
    pub fn landmarks(&self, state: &State) -> Vec<&Checkpoint> {
        const MOST_DEATHS: usize = 2;
        let is_small = state.npcs.present().len() <= Self::MOST_NPCS_OFTEN;
        let colonists = state.npcs.everyone().map(|(_, npc)| npc).filter(|npc| is_small && npc.is_colonist());
        // A need kills slowly, so its causes lie farther back.
        let days = |npc: &Npc| {
            if npc.levels.iter().flatten().any(|it| it.empty_for > 1 && it.empty_for >= it.fatal_after) {
                5
            } else {
                1
            }
        };
        let deaths = colonists
            .filter_map(|npc| Some((npc.death.as_ref().filter(|it| it.cause.is_some())?.tick, days(npc))));
        let wanted = BTreeSet::from_iter(deaths).into_iter().rev().take(MOST_DEATHS).chain([(state.tick, 1)]);
        let places = wanted.filter_map(|(tick, days)| {
            self.checkpoints.iter().rposition(|it| tick.since(it.state.tick) >= days * TICKS_PER_DAY)
        });
        BTreeSet::from_iter(places.chain([0])).into_iter().map(|place| &self.checkpoints[place]).collect()
    }

    pub fn log(&self) -> &[(Tick, Command)] {
        &self.log
    }

    pub fn start(&self) -> Tick {
        self.checkpoints[0].state.tick
    }

    /// The most that the checkpoints can take up.
    pub fn bytes(&self) -> usize {
        self.checkpoints.iter().map(|checkpoint| checkpoint.bytes).sum()
    }

    pub(super) fn record(&mut self, tick: Tick, command: Command) {
        self.log.push((tick, command));
    }

    pub(super) fn after_tick(&mut self, rules: &Arc<Rules>, state: &State) {
        let sparseness = if state.npcs.present().len() > Self::MOST_NPCS_OFTEN { 2 } else { 1 };
        if state.tick.is_turn(Self::CHECKPOINT_EVERY * sparseness, 0) {
            self.take_checkpoint(rules, state);
        }
    }

    pub(super) fn take_checkpoint(&mut self, rules: &Arc<Rules>, state: &State) {
        if !self.takes_checkpoints || self.checkpoints[0].bytes + state.bytes() > Self::BUDGET {
            return;
        }
        if self.checkpoints.len() > 1 {
            self.checkpoints.pop_if(|latest| latest.state.tick == state.tick);
        }
        self.checkpoints.push(Checkpoint::new(Arc::clone(rules), state.clone(), self.log.len()));
        while self.checkpoints.len() > 2
            && (self.checkpoints.len() > Self::MOST_CHECKPOINTS || self.bytes() > Self::BUDGET)
        {
            self.thin(state.tick);
        }
    }

    /// Drops the checkpoint that leaves the smallest gap for its age, so the past thins out evenly.
    /// Those that the last day rests on go only when there are no others.
    fn thin(&mut self, now: Tick) {
        let loss = |three: &[Checkpoint]| {
            let [before, it, after] = [0, 1, 2].map(|place| three[place].state.tick);
            let gap = after.since(before);
            let is_relied_on = now.since(after) < TICKS_PER_DAY && gap > Self::CHECKPOINT_EVERY;
            let gap_for_age_in_thousandths = u64::from(gap) * 1000 / u64::from(now.since(it).max(1));
            (is_relied_on, gap_for_age_in_thousandths)
        };
        let least = self.checkpoints.windows(3).zip(1..).min_by_key(|(three, _)| loss(three));
        self.checkpoints.remove(least.map_or(1, |(_, place)| place));
    }
}

/// A simulation that is going through its history again.
#[derive(Clone, Debug)]
pub struct Rerun {
    pub sim: Sim,
    to_come: VecDeque<(Tick, Command)>,
}

impl Rerun {
    /// Runs a tick, and gives the commands that were given after it.
    pub fn step(&mut self) -> Result<(), String> {
        self.sim.step();
        self.give_commands()
    }

    fn give_commands(&mut self) -> Result<(), String> {
        let now = self.sim.now();
        while let Some((tick, command)) = self.to_come.pop_front_if(|(tick, _)| *tick <= now) {
            let refused = |reason| format!("the order given at tick {} was refused: {reason}", tick.0);
            self.sim.command(command).map_err(refused)?;
        }
        Ok(())
    }

    /// Runs the history up to a tick, and throws away the events on the way.
    pub fn run_to(mut self, tick: Tick) -> Result<Sim, String> {
        while self.sim.now() < tick {
            self.step()?;
            self.sim.take_events();
        }
        Ok(self.sim)
    }
}

impl Sim {
    /// From now on, keeps the recent past close at hand.
    pub fn keep_checkpoints(&mut self) {
        self.history.takes_checkpoints = true;
    }

    /// The same, and what came before is forgotten.
    pub fn keep_checkpoints_from_now(&mut self) {
        self.history = History::starting_at(&self.world().rules, &self.world().state);
        self.keep_checkpoints();
    }

    /// The tick that a rerun to `tick` would start from.
    pub fn checkpoint_before(&self, tick: Tick) -> Tick {
        let ticks = self.history.checkpoints.iter().map(|checkpoint| checkpoint.state.tick);
        ticks.take_while(|&kept| kept <= tick).last().unwrap_or(self.history.start())
    }

    /// A rerun that stands at `tick`, or as shortly before it as the checkpoints allow. An earlier
    /// rerun of this same history may lend its own.
    pub fn rewind(&self, tick: Tick, lender: Option<&Self>) -> Result<Rerun, String> {
        let (origin, own) = (&self.history.checkpoints[0], &self.history.checkpoints[1..]);
        let lent = lender.map_or(&[][..], |lender| &lender.history.checkpoints[1..]);
        let mut checkpoints: Vec<Checkpoint> =
            own.iter().chain(lent).filter(|it| it.state.tick <= tick).chain([origin]).cloned().collect();
        checkpoints.sort_by_key(Checkpoint::place);
        checkpoints.dedup_by_key(|checkpoint| checkpoint.place());
        let from = checkpoints.last().unwrap_or(origin).clone();
        let (given, to_come) = self.history.log.split_at(from.commands);
        let history = History { checkpoints, log: given.to_vec(), takes_checkpoints: false };
        let scene =
            self.scene.at_moment(World::new(from.rules, State::clone(&from.state), crate::jobs::post));
        let sim = Self { scene, history, observer: Default::default() };
        let mut rerun = Rerun { sim, to_come: to_come.iter().cloned().collect() };
        rerun.give_commands().map(|()| rerun)
    }

    /// The simulation at the end of `tick`, with that tick's decisions watched. Gives nothing if
    /// that takes more than `most_ticks` of running, or the history does not reach.
    pub fn rerun_watching(&self, tick: Tick, watching: Watching, most_ticks: u32) -> Option<Self> {
        let before = Tick(tick.0.checked_sub(1)?);
        if before < self.history.start() || tick.since(self.checkpoint_before(before)) > most_ticks {
            return None;
        }
        let mut past = self.rewind(before, None).ok()?.run_to(before).ok()?;
        past.watch(watching);
        past.step();
        Some(past)
    }

    /// Runs the whole history again, from its oldest checkpoint to now.
    pub fn replay(&self) -> Result<Self, String> {
        self.rewind(self.history.start(), None)?.run_to(self.now())
    }

    /// For a game that has just been loaded: runs its last day again, to have checkpoints for it,
    /// unless that takes more than `most_ticks`. A history that does not lead here is forgotten.
    /// `witness` is shown each tick of the way, with its events.
    pub fn restore_checkpoints(
        &mut self,
        most_ticks: u32,
        mut witness: impl FnMut(&World, &[(Tick, Event)]),
    ) -> Result<(), String> {
        let now = self.now();
        if now.since(self.checkpoint_before(now)) > most_ticks {
            return Ok(());
        }
        let rerun = self.rewind(now, None).and_then(|mut rerun| {
            rerun.sim.keep_checkpoints();
            while rerun.sim.now() < now {
                rerun.step()?;
                let events = rerun.sim.take_events();
                witness(rerun.sim.world(), &events);
            }
            Ok(rerun.sim)
        });
        match rerun {
            Ok(again) if again.hash() == self.hash() => {
                self.history.checkpoints = again.history.checkpoints;
                Ok(())
            }
            failed => {
                self.history = History::starting_at(&self.world().rules, &self.world().state);
                Err(failed.err().unwrap_or_else(|| "it leads to another state".to_owned()))
            }
        }
    }
}
