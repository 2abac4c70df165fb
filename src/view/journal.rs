//! What has lately happened, as the screen tells it.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::causes::CauseLog;
use super::news::{Line, Tone};
use super::stores::StockHistory;
use crate::base::{Pos, TICKS_PER_DAY, Tick};
use crate::world::{Event, NpcId, World};

/// Enough that the log is not empty when the player goes back some days.
const MOST_LINES: usize = 4000;
const MOST_ALERTS: usize = 12;
/// The most blows among the headlines. More would push out the deaths.
const MOST_BLOWS: usize = 4;
/// Up to this many NPCs, the log tells of everyone's everyday doings, not only the selected one's.
const FEW: usize = 20;

/// For how many ticks a blow shows on the map.
const BLOW_SHOWS: u32 = 2;
/// For how long the map shows where blood was shed or someone died, and how many such places it keeps.
const TRACE_LASTS: u32 = 2 * TICKS_PER_DAY;
const MOST_TRACES: usize = 200;

#[derive(Clone, Copy, Debug)]
pub struct Blow {
    tick: Tick,
    pub by: NpcId,
    pub on: NpcId,
}

#[derive(Default)]
pub struct Journal {
    lines: VecDeque<Line>,
    /// Kept apart as well, so that everyday lines do not push them out.
    alerts: VecDeque<Line>,
    blows: Vec<Blow>,
    /// Oldest first.
    wounds: VecDeque<(Tick, Pos)>,
    deaths: VecDeque<(Tick, NpcId)>,
    pub(super) stocks: StockHistory,
    pub(super) causes: CauseLog,
    /// The last activity that was logged for each NPC, so that a repeat can be skipped.
    doings: rustc_hash::FxHashMap<NpcId, String>,
}

impl Tone {
    /// For about how many ticks a line of this tone stays as interesting as it is.
    fn staying_power(self) -> u32 {
        match self {
            Self::Routine => 4,
            Self::Speech => 25,
            Self::Blow | Self::Wound => 480,
            Self::Notable => 180,
            Self::Story => 600,
            Self::Alert => 720,
        }
    }
}

impl Journal {
    /// Newest first.
    pub fn lines(&self) -> impl Iterator<Item = &Line> {
        self.lines.iter()
    }

    /// Newest first, with the turns of the story among them.
    pub fn alerts(&self) -> impl Iterator<Item = &Line> {
        self.alerts.iter()
    }

    /// What matters most now, and the most important first.
    pub fn headlines(&self, now: Tick, count: usize) -> Vec<Line> {
        let recent =
            self.lines.iter().take(300).filter(|line| !matches!(line.tone, Tone::Alert | Tone::Story));
        let mut lines = Vec::from_iter(self.alerts.iter().chain(recent));
        let latest_turn = self.alerts.iter().find(|line| line.tone == Tone::Story).map(|line| line.tick);
        lines.sort_by_key(|line| {
            let (age, is_blow) = (now.since(line.tick), line.tone.is_blow());
            // A blow is the most urgent news there is, and soon the least.
            let staleness = if is_blow { 10 * age } else { age + 30 };
            // What came before the latest turn of the story has been overtaken by it.
            let staleness =
                if latest_turn.is_some_and(|turn| line.tick < turn) { 4 * staleness } else { staleness };
            (u64::from(staleness) * 1000 / u64::from(line.tone.staying_power()), Reverse(line.tick))
        });
        let mut blows = 0;
        lines.retain(|line| {
            blows += usize::from(line.tone.is_blow());
            blows <= MOST_BLOWS || !line.tone.is_blow()
        });
        lines.into_iter().take(count).cloned().collect()
    }

    /// The blows that have just landed.
    pub fn blows(&self, now: Tick) -> impl Iterator<Item = &Blow> {
        self.blows.iter().filter(move |blow| now.since(blow.tick) < BLOW_SHOWS)
    }

    /// Where blows have landed, each with how fresh it is from 0 to 1. The freshest come last.
    pub fn blood(&self, now: Tick) -> impl Iterator<Item = (Pos, f32)> {
        self.wounds
            .iter()
            .map(move |&(tick, at)| (at, (1.0 - now.since(tick) as f32 / TRACE_LASTS as f32).max(0.0)))
    }

    /// Those who have lately died.
    pub fn fallen(&self, now: Tick) -> impl Iterator<Item = NpcId> {
        self.deaths.iter().filter(move |&&(tick, _)| now.since(tick) < TRACE_LASTS).map(|&(_, id)| id)
    }

    /// The colonist who has died last, if that was in the last few hours.
    pub fn just_died(&self, world: &World) -> Option<NpcId> {
        const LATELY: u32 = 240;
        let recent = self.deaths.iter().rev().take_while(|&&(tick, _)| world.now().since(tick) < LATELY);
        recent.map(|&(_, id)| id).find(|&id| world.npc(id).is_colonist())
    }

    pub fn until(&self, tick: Tick) -> Self {
        let kept = |lines: &VecDeque<Line>| lines.iter().filter(|line| line.tick <= tick).cloned().collect();
        Self {
            lines: kept(&self.lines),
            alerts: kept(&self.alerts),
            wounds: self.wounds.iter().copied().filter(|&(when, _)| when <= tick).collect(),
            deaths: self.deaths.iter().copied().filter(|&(when, _)| when <= tick).collect(),
            stocks: self.stocks.until(tick),
            causes: self.causes.until(tick),
            ..Self::default()
        }
    }

    /// Logs an alert about the program itself, which the player might miss as a passing notice.
    pub fn warn(&mut self, tick: Tick, text: String) {
        self.write(Line { tick, text, tone: Tone::Alert, at: None });
    }

    /// Begins with what the chronicle has, up to a tick.
    pub fn from_chronicle(world: &World, until: Tick) -> Self {
        let mut journal = Self::default();
        for entry in world.state.story.chronicle.iter().filter(|entry| entry.tick <= until) {
            journal.write(Line { tick: entry.tick, text: entry.text.clone(), tone: Tone::Story, at: None });
        }
        journal
    }

    /// In a large colony, the everyday doings of only the `selected` NPC are noted.
    pub fn note_all(&mut self, events: &[(Tick, Event)], world: &World, selected: Option<NpcId>) {
        self.stocks.note(world);
        let is_few =
            !events.is_empty() && world.living().filter(|(_, npc)| npc.is_member()).nth(FEW).is_none();
        for (number, (tick, event)) in events.iter().enumerate() {
            self.note(*tick, event, &events[number + 1..], world, |npc| {
                is_few && world.npc(npc).is_member() || Some(npc) == selected
            });
        }
    }

    /// The world already shows the effect of the `later` events.
    fn note(
        &mut self,
        tick: Tick,
        event: &Event,
        later: &[(Tick, Event)],
        world: &World,
        is_followed: impl Fn(NpcId) -> bool,
    ) {
        self.causes.note(tick, event);
        if let Event::Struck { npc, other, .. } = *event {
            self.blows.retain(|blow| tick.since(blow.tick) < BLOW_SHOWS);
            self.blows.push(Blow { tick, by: npc, on: other });
            self.wounds.push_back((tick, world.npc(other).at));
            self.wounds.drain(..self.wounds.len().saturating_sub(MOST_TRACES));
        } else if let Event::Died { npc, .. } = *event {
            self.deaths.push_back((tick, npc));
            self.deaths.drain(..self.deaths.len().saturating_sub(MOST_TRACES));
        }
        let Some(line) = Line::of(tick, event, later, world, is_followed) else { return };
        if let Event::GoalStarted { npc, .. } = *event
            && self.doings.insert(npc, line.text.clone()).as_ref() == Some(&line.text)
            && !world.npc(npc).steered
        {
            return;
        }
        self.write(line);
    }

    fn write(&mut self, line: Line) {
        // Someone who says the same thing over and over needs only the latest line.
        let repeat = self.lines.iter().take(12).position(|recent| recent.text == line.text);
        if let Some(repeat) = repeat.filter(|_| !line.tone.is_blow()) {
            self.lines.remove(repeat);
        }
        if matches!(line.tone, Tone::Alert | Tone::Story) {
            self.alerts.retain(|older| older.text != line.text);
            self.alerts.push_front(line.clone());
            self.alerts.truncate(MOST_ALERTS);
        }
        self.lines.push_front(line);
        self.lines.truncate(MOST_LINES);
    }
}
