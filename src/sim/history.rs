//! The past, as checkpoints and a log of commands. Any tick since the oldest checkpoint can be had
//! again by running forward from one, which is why traces cost nothing while no one looks.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use super::Sim;
use crate::base::{TICKS_PER_DAY, Tick};
use crate::rules::Rules;
use crate::systems::Watching;
use crate::world::{Command, Event, Level, Npc, State, World};

#[derive(Clone, Debug)]
pub struct History {
    /// Oldest first. The first is where the history begins, and the others only shorten reruns.
    checkpoints: Vec<Checkpoint>,
    log: Vec<(Tick, Command)>,
    takes_checkpoints: bool,
    /// The most memory that the checkpoints after the first may take.
    pub(super) budget: usize,
    is_short_of_memory: bool,
}

#[derive(Clone, Debug)]
pub struct Checkpoint {
    pub rules: Arc<Rules>,
    pub state: Arc<State>,
    /// How many of the log's commands it already includes.
    pub commands: usize,
    /// What it takes up that the one before it does not hold too. The first is not counted.
    bytes: usize,
}

impl Checkpoint {
    pub fn new(rules: Arc<Rules>, state: State, commands: usize) -> Self {
        Self { rules, state: Arc::new(state), commands, bytes: 0 }
    }

    fn place(&self) -> (Tick, usize) {
        (self.state.tick, self.commands)
    }
}

impl History {
    /// Seeing a past tick takes one run to reach it and one to recover its last decision.
    const CHECKPOINT_EVERY: u32 = 50;
    /// In a larger world, taking one costs more than a tick does, so they are farther apart.
    const LARGE_CHECKPOINT_EVERY: u32 = 120;
    const MOST_NPCS_OFTEN: usize = 200;
    const MOST_CHECKPOINTS: usize = 64;
    /// Enough for a day of 10,000 colonists. A small world reaches the most checkpoints long before this.
    const BUDGET: usize = 2 << 30;

    fn new(checkpoints: Vec<Checkpoint>, log: Vec<(Tick, Command)>) -> Self {
        Self { checkpoints, log, takes_checkpoints: false, budget: Self::BUDGET, is_short_of_memory: false }
    }

    pub(super) fn starting_at(rules: &Arc<Rules>, state: &State) -> Self {
        Self::new(vec![Checkpoint::new(Arc::clone(rules), state.clone(), 0)], Vec::new())
    }

    /// Rebuilds a history from a save, or returns `None` if the parts are not consistent.
    pub fn from_parts(checkpoints: Vec<Checkpoint>, log: Vec<(Tick, Command)>, now: Tick) -> Option<Self> {
        let fits_log = |checkpoint: &Checkpoint| {
            let (tick, commands) = checkpoint.place();
            tick <= now && commands <= log.len() && log.get(commands).is_none_or(|(next, _)| *next >= tick)
        };
        let is_in_order = checkpoints.is_sorted_by_key(Checkpoint::place)
            && log.is_sorted_by_key(|(tick, _)| *tick)
            && log.last().is_none_or(|(tick, _)| *tick <= now);
        let is_sound = !checkpoints.is_empty() && is_in_order && checkpoints.iter().all(fits_log);
        let mut history = is_sound.then(|| Self::new(checkpoints, log))?;
        (1..history.checkpoints.len()).for_each(|place| history.measure(place));
        Some(history)
    }

    /// In a very large world, each checkpoint would add tens of megabytes to a save.
    pub fn is_saved_with_checkpoints(state: &State) -> bool {
        const MOST_NPCS: usize = 2000;
        state.npcs.present().len() <= MOST_NPCS
    }

    /// What is worth saving: the oldest checkpoint, and those from which the recent past can soon be had again.
    pub fn landmarks(&self, state: &State) -> Vec<&Checkpoint> {
        /// With no more than this, the last day is run again while a game loads.
        const MOST_NPCS_RERUN: usize = 250;
        const QUARTER_DAY: u32 = TICKS_PER_DAY / 4;
        let ago = |ticks: u32| state.tick.0.checked_sub(ticks).map(Tick);
        let wanted = match state.npcs.present().len() {
            _ if !Self::is_saved_with_checkpoints(state) => Vec::new(),
            // Running a day of this again would hold up the loading, so it has the last two ready.
            npcs if npcs > MOST_NPCS_RERUN => {
                Vec::from_iter((0..=8).filter_map(|quarters| ago(quarters * QUARTER_DAY)))
            }
            _ => Vec::from_iter(before_deaths(state).chain(ago(TICKS_PER_DAY))),
        };
        let places =
            wanted.iter().filter_map(|&tick| self.checkpoints.iter().rposition(|it| it.state.tick <= tick));
        BTreeSet::from_iter(places.chain([0])).into_iter().map(|place| &self.checkpoints[place]).collect()
    }

    pub fn log(&self) -> &[(Tick, Command)] {
        &self.log
    }

    pub fn start(&self) -> Tick {
        self.checkpoints[0].state.tick
    }

    /// About how much memory the checkpoints after the first take. What they share is counted once.
    pub fn bytes(&self) -> usize {
        self.checkpoints.iter().map(|checkpoint| checkpoint.bytes).sum()
    }

    pub(super) fn record(&mut self, tick: Tick, command: Command) {
        self.log.push((tick, command));
    }

    fn interval(state: &State) -> u32 {
        match state.npcs.present().len() {
            ..=Self::MOST_NPCS_OFTEN => Self::CHECKPOINT_EVERY,
            _ => Self::LARGE_CHECKPOINT_EVERY,
        }
    }

    pub(super) fn after_tick(&mut self, rules: &Arc<Rules>, state: &State) {
        if state.tick.is_turn(Self::interval(state), 0) {
            self.take_checkpoint(rules, state);
        }
    }

    pub(super) fn take_checkpoint(&mut self, rules: &Arc<Rules>, state: &State) {
        if !self.takes_checkpoints {
            return;
        }
        if self.checkpoints.len() > 1 {
            self.checkpoints.pop_if(|latest| latest.state.tick == state.tick);
        }
        self.checkpoints.push(Checkpoint::new(Arc::clone(rules), state.clone(), self.log.len()));
        self.measure(self.checkpoints.len() - 1);
        while self.checkpoints.len() > 2
            && (self.checkpoints.len() > Self::MOST_CHECKPOINTS || self.bytes() > self.budget)
        {
            self.thin(state);
        }
    }

    /// Measures a checkpoint against the one before. Replaced data never comes back, so it shares nothing more with
    /// older ones.
    fn measure(&mut self, place: usize) {
        self.checkpoints[place].bytes =
            self.checkpoints[place].state.bytes_beyond(&self.checkpoints[place - 1].state);
    }

    /// Drops the checkpoint that leaves the smallest gap for its age, so the past thins out evenly. Those that
    /// the last day rests on go only when there are no others, and then their age does not count.
    fn thin(&mut self, state: &State) {
        let loss = |three: &[Checkpoint]| {
            let [before, it, after] = [0, 1, 2].map(|place| three[place].state.tick);
            let gap = after.since(before);
            let is_relied_on = state.tick.since(after) < TICKS_PER_DAY && gap > Self::interval(state);
            let age = if is_relied_on { 1 } else { state.tick.since(it).max(1) };
            (is_relied_on, u64::from(gap) * 1000 / u64::from(age))
        };
        let least = self.checkpoints.windows(3).zip(1..).map(|(three, place)| (loss(three), place)).min();
        let ((is_relied_on, _), place) = least.unwrap_or(((false, 0), 1));
        self.checkpoints.remove(place);
        self.measure(place);
        self.is_short_of_memory |= is_relied_on && self.checkpoints.len() < Self::MOST_CHECKPOINTS;
    }

    /// Whether it has had to give up checkpoints that the last day rested on, to stay within its budget.
    pub fn is_short_of_memory(&self) -> bool {
        self.is_short_of_memory
    }
}

/// Some days before each of the latest deaths, so that a post-mortem starts at once.
fn before_deaths(state: &State) -> impl Iterator<Item = Tick> {
    const MOST_DEATHS: usize = 2;
    // A need kills slowly, so its causes lie farther back.
    let days = |npc: &Npc| {
        let is_fatal = |level: &Level| level.empty_for > 1 && level.empty_for >= level.fatal_after;
        if npc.levels.iter().flatten().any(is_fatal) { 5 } else { 1 }
    };
    let colonists = state.npcs.everyone().map(|(_, npc)| npc).filter(|npc| npc.is_colonist());
    let deaths = colonists
        .filter_map(|npc| Some((npc.death.as_ref().filter(|it| it.cause.is_some())?.tick, days(npc))));
    let latest = BTreeSet::from_iter(deaths).into_iter().rev().take(MOST_DEATHS);
    latest.filter_map(|(tick, days)| tick.0.checked_sub(days * TICKS_PER_DAY).map(Tick))
}

/// A simulation that is going through its history again.
#[derive(Clone, Debug)]
pub struct Rerun {
    pub sim: Sim,
    to_come: VecDeque<(Tick, Command)>,
}

impl Rerun {
    /// Runs a tick, and then applies the commands that were logged at it.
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

    /// Like [`Self::keep_checkpoints`], but what came before is forgotten.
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
        let history = History::new(checkpoints, given.to_vec());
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
