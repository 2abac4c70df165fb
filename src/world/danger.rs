//! What an NPC has cause to fear.

use super::{DangerReport, Npc, Relations, Sighting};
use crate::base::{Tick, tiles};
use crate::rules::Rules;

impl Npc {
    /// A threat counts in full on the next tile, and not at all from this far away or this long ago.
    const THREAT_TILES: f32 = 16.0;
    const THREAT_TICKS: u32 = 45;

    /// Those of other teams that it has cause to fear, as lately seen or heard of.
    pub fn dangers<'a>(
        &'a self,
        now: Tick,
        relations: &'a Relations,
        rules: &'a Rules,
    ) -> impl Iterator<Item = &'a Sighting> {
        let is_recent = move |date| now.since(date) < Self::THREAT_TICKS;
        let people =
            if self.knowledge.stranger.is_some_and(is_recent) { &self.knowledge.people[..] } else { &[] };
        let recent = people.iter().take_while(move |seen| is_recent(seen.date));
        recent.filter(|seen| relations.fears(self.team, seen, rules))
    }

    /// The places where it believes that an enemy may still be, and mean harm.
    pub fn feared_places(&self, now: Tick, rules: &Rules) -> impl Iterator<Item = &DangerReport> + use<'_> {
        let lasts = rules.types[self.kind].danger_memory;
        self.knowledge
            .danger_reports
            .iter()
            .filter(move |it| !it.is_over && !it.is_leaving && now.since(it.date) < lasts)
    }

    /// The feared places whose reports are recent enough to count as a threat.
    pub fn latest_reports(&self, now: Tick, rules: &Rules) -> impl Iterator<Item = &DangerReport> + use<'_> {
        self.feared_places(now, rules).filter(move |it| now.since(it.date) < Self::THREAT_TICKS)
    }

    /// How threatened it feels, from 0 to 1.
    pub fn threat(&self, now: Tick, relations: &Relations, rules: &Rules) -> f32 {
        let total = self.dangers(now, relations, rules).fold(0.0, |total, seen| {
            let closeness =
                1.0 - (tiles(seen.at.distance(self.at)) - 1.0).max(0.0) / (Self::THREAT_TILES - 1.0);
            let freshness = 1.0 - now.since(seen.date) as f32 / Self::THREAT_TICKS as f32;
            total + relations.threat(self.team, seen.kind, seen.team, rules) * closeness.max(0.0) * freshness
        });
        f32::min(total, 1.0)
    }
}
