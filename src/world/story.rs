//! The story so far: what is coming, what has been achieved, and the record of it all.
//!
//! Incidents and objectives are held by name, so other rules can add or drop them freely.

use std::collections::VecDeque;

use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use super::{Event, World};
use crate::base::{Dice, IdSet, Pos, Stream, Tick};
use crate::rules::{Outcome, Rules};

/// The colony's story so far: its incidents, objectives, chronicle and charts.
#[derive(Clone, Debug, Serialize)]
pub struct StoryState {
    pub dice: Dice,
    /// When an incident is next drawn; `None` until the first.
    pub next_draw: Option<Tick>,
    /// Those that have been warned of.
    pub coming: Vec<UpcomingIncident>,
    /// When each incident last began.
    pub happened: Vec<(String, Tick)>,
    /// Those that have begun, and are not yet over.
    pub under_way: Vec<ActiveIncident>,
    /// When each objective was met.
    pub met: Vec<(String, Tick)>,
    pub result: Option<GameResult>,
    /// Oldest first.
    pub chronicle: VecDeque<ChronicleEntry>,
    pub records: Records,
    /// Oldest first.
    pub happenings: std::sync::Arc<Vec<super::Happening>>,
    /// How trade has moved prices.
    pub demand: Vec<PriceShift>,
    /// A hash of each line that has lately been said, and when it can be said again.
    pub worn_lines: Vec<(u64, Tick)>,
}

/// An incident that has been warned of, and has not yet begun.
#[derive(Clone, Debug, Serialize)]
pub struct UpcomingIncident {
    pub incident: String,
    pub due: Tick,
    /// Where in the wild it will come from.
    pub from: Pos,
}

/// An incident that has begun, and is not yet over.
#[derive(Clone, Debug, Serialize)]
pub struct ActiveIncident {
    pub incident: String,
    /// It is over after this, once all of its visitors are dead or gone.
    pub until: Tick,
    pub visitors: Vec<super::NpcId>,
    /// What they have taken off the map, apart from gear.
    pub carried_off: super::Inventory,
}

/// How far trade has moved the price of one item in one market.
#[derive(Clone, Debug, Serialize)]
pub struct PriceShift {
    pub market: String,
    pub item: String,
    /// How many times the price had been doubled at the last trade. Less than 0, it had been halved.
    pub doublings: f32,
    pub tick: Tick,
}

/// How the game was won or lost.
#[derive(Clone, Debug, Serialize)]
pub struct GameResult {
    pub outcome: Outcome,
    pub tick: Tick,
    pub text: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct ChronicleEntry {
    pub tick: Tick,
    pub text: String,
    /// A death, an arrival or an achievement: what is kept when the chronicle is full.
    pub is_major: bool,
}

/// The readings behind the charts. The nth of each was taken at tick `n × every`.
#[derive(Clone, Debug, Serialize)]
pub struct Records {
    pub every: u32,
    pub taken: u32,
    pub series: Vec<(String, Vec<f32>)>,
}

impl Records {
    const FIRST_INTERVAL: u32 = 120;
    pub const MOST: u32 = 320;

    pub fn is_due(&self, now: Tick) -> bool {
        u64::from(now.0) >= u64::from(self.taken) * u64::from(self.every)
    }

    /// When they are full, every other reading goes, so a game of any length takes the same room.
    pub fn add(&mut self, readings: Vec<(String, f32)>) {
        let mut before = std::mem::take(&mut self.series);
        for (name, reading) in readings {
            let mut values = before
                .iter_mut()
                .find(|(old, _)| *old == name)
                .map(|(_, values)| std::mem::take(values))
                .unwrap_or_default();
            values.resize(self.taken as usize, 0.0);
            values.push(reading);
            self.series.push((name, values));
        }
        self.taken += 1;
        if self.taken >= Self::MOST {
            (self.taken, self.every) = (self.taken / 2, self.every.saturating_mul(2));
            for (_, values) in &mut self.series {
                *values = values.iter().copied().step_by(2).collect();
            }
        }
    }
}

impl StoryState {
    const MOST_ENTRIES: usize = 400;

    pub fn new(seed: u64) -> Self {
        Self {
            dice: Dice::new(seed, Stream::Story),
            next_draw: None,
            coming: Vec::new(),
            happened: Vec::new(),
            under_way: Vec::new(),
            met: Vec::new(),
            result: None,
            demand: Vec::new(),
            worn_lines: Vec::new(),
            happenings: Default::default(),
            chronicle: VecDeque::new(),
            records: Records { every: Records::FIRST_INTERVAL, taken: 0, series: Vec::new() },
        }
    }

    pub fn is_worn(&self, line: &str, now: Tick) -> bool {
        let hash = xxh3_64(line.as_bytes());
        self.worn_lines.iter().any(|&(worn, until)| worn == hash && now < until)
    }

    pub fn wear(&mut self, line: &str, now: Tick, until: Tick) {
        const MOST_WORN: usize = 512;
        self.worn_lines.retain(|&(_, until)| now < until);
        self.worn_lines.drain(..(self.worn_lines.len() + 1).saturating_sub(MOST_WORN));
        self.worn_lines.push((xxh3_64(line.as_bytes()), until));
    }

    pub fn met_at(&self, objective: &str) -> Option<Tick> {
        self.met.iter().find(|(name, _)| name == objective).map(|&(_, tick)| tick)
    }

    pub fn happened_at(&self, incident: &str) -> Option<Tick> {
        self.happened.iter().find(|(name, _)| name == incident).map(|&(_, tick)| tick)
    }

    /// The tags of the incidents that have been warned of or are going on.
    pub(super) fn tags(&self, now: Tick, rules: &Rules) -> IdSet {
        let named = |name: &str| rules.incidents.values().find(|incident| incident.name == name);
        let coming = self.coming.iter().filter_map(|upcoming| Some(named(&upcoming.incident)?.warning_tags));
        let longest = rules.incidents.values().map(|incident| incident.lasts).max().unwrap_or(0);
        let recent = self.happened.iter().filter(|(_, began)| now.since(*began) < longest);
        let going_on = recent.filter_map(|(name, began)| {
            named(name).filter(|it| now.since(*began) < it.lasts).map(|it| it.tags)
        });
        let visits = self.under_way.iter().filter_map(|it| named(&it.incident)).filter(|it| it.lasts == 0);
        coming.chain(going_on).chain(visits.map(|it| it.tags)).fold(IdSet::NONE, |all, tags| all | tags)
    }

    fn write(&mut self, entry: ChronicleEntry) {
        if self.chronicle.len() >= Self::MOST_ENTRIES {
            let older_half = self.chronicle.iter().take(Self::MOST_ENTRIES / 2);
            let minor = older_half.into_iter().position(|entry| !entry.is_major);
            self.chronicle.remove(minor.unwrap_or(0));
        }
        self.chronicle.push_back(entry);
    }
}

impl World {
    /// Where the enemies who are here, or else those who have been warned of, come out of the wild.
    /// The warning names the direction, so it is common knowledge.
    pub fn enemy_approach(&self) -> Option<Pos> {
        let (story, rules) = (&self.state.story, &self.rules);
        let visitors = story.under_way.iter().flat_map(|it| &it.visitors).map(|&id| self.npc(id));
        let mut enemies = visitors.filter(|it| it.is_alive() && rules.types[it.kind].threat > 0.0);
        let is_enemy = |upcoming: &&UpcomingIncident| {
            let incident = rules.names.incidents.find(&upcoming.incident).map(|id| &rules.incidents[id]);
            let arrival = incident.filter(|it| it.warning.is_some()).and_then(|it| it.arrival.as_ref());
            arrival.is_some_and(|it| rules.types[it.newcomer.kind].threat > 0.0)
        };
        enemies.next().map(|it| it.home).or_else(|| story.coming.iter().find(is_enemy).map(|it| it.from))
    }

    /// Writes in the chronicle without telling the player.
    pub fn write_down(&mut self, text: String, is_major: bool) {
        self.state.story.write(ChronicleEntry { tick: self.state.tick, text, is_major });
    }

    /// Writes it in the chronicle, and tells the player.
    pub fn tell_tale(&mut self, text: String, at: Option<Pos>, is_major: bool) {
        self.write_down(text.clone(), is_major);
        self.emit(Event::TaleTold { text, at });
    }

    pub fn is_in_chronicle(&self, text: &str) -> bool {
        self.state.story.chronicle.iter().any(|entry| entry.text == text)
    }
}
