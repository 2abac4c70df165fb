//! Events in the player's words.

use std::collections::VecDeque;

use crate::base::text::spaced;
use crate::base::{Pos, Tick};
use crate::world::{Ending, Event, Hook, NpcId, TeamId, World};

/// Enough that the log is not empty when the player goes back some days.
const MOST_LINES: usize = 4000;
const MOST_ALERTS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Routine,
    Notable,
    Speech,
    /// It is in the chronicle too.
    Story,
    Alert,
}

#[derive(Clone, Debug)]
pub struct Line {
    pub tick: Tick,
    pub text: String,
    pub tone: Tone,
    pub at: Option<Pos>,
}

#[derive(Default)]
pub struct Journal {
    lines: VecDeque<Line>,
    /// Kept apart as well, so that everyday lines do not push them out.
    alerts: VecDeque<Line>,
    /// What each was last said to be doing, since more of the same is no news.
    doings: rustc_hash::FxHashMap<NpcId, String>,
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

    pub fn until(&self, tick: Tick) -> Self {
        let kept = |lines: &VecDeque<Line>| lines.iter().filter(|line| line.tick <= tick).cloned().collect();
        Self { lines: kept(&self.lines), alerts: kept(&self.alerts), ..Self::default() }
    }

    /// For news of the program rather than of the world, which a notice alone might let the player miss.
    pub fn warn(&mut self, tick: Tick, text: String) {
        self.lines.push_front(Line { tick, text, tone: Tone::Alert, at: None });
    }

    /// An NPC's everyday doings are noted only if it `is_followed`.
    pub fn note(&mut self, tick: Tick, event: &Event, world: &World, is_followed: impl Fn(NpcId) -> bool) {
        let rules = &world.rules;
        let name = |npc: NpcId| &world.npc(npc).name;
        let (item, kind) = (|id| spaced(&rules.names.items[id]), |id| spaced(&rules.names.kinds[id]));
        let about = |npc: NpcId, tone, text: String| Line {
            tick,
            text: format!("{}{text}", name(npc)),
            tone,
            at: Some(world.npc(npc).at),
        };
        let line = match *event {
            Event::Alert { team, ref text, at } if team == TeamId::PLAYER => {
                Line { tick, text: text.clone(), tone: Tone::Alert, at }
            }
            Event::Died { npc, ref cause } => {
                let tone = if world.npc(npc).team == TeamId::PLAYER { Tone::Alert } else { Tone::Notable };
                about(npc, tone, format!(" has died of {cause}."))
            }
            Event::TaleTold { ref text, at } => Line { tick, text: text.clone(), tone: Tone::Story, at },
            Event::Directed { npc, hook, ref reason, .. }
                if is_followed(npc)
                    && matches!(hook, Hook::Reflection | Hook::Bias)
                    && !reason.is_empty() =>
            {
                let text = if reason.contains(&**name(npc)) {
                    reason.to_string()
                } else {
                    format!("{}: {reason}", name(npc))
                };
                Line { text, ..about(npc, Tone::Notable, String::new()) }
            }
            Event::Left { npc } => about(npc, Tone::Notable, " has gone.".to_owned()),
            Event::Struck { npc, other, .. } if is_followed(npc) || is_followed(other) => {
                about(npc, Tone::Notable, format!(" strikes {}.", name(other)))
            }
            Event::Spoiled { team, item: id, at, .. } if team == TeamId::PLAYER => {
                Line { tick, text: format!("Some {} went bad.", item(id)), tone: Tone::Routine, at: Some(at) }
            }
            Event::WoreOut { npc, item: id, .. } if is_followed(npc) => {
                about(npc, Tone::Routine, format!("'s {} wore out.", item(id)))
            }
            Event::StewardOrdered { team, ref text, at, .. } if team == TeamId::PLAYER => {
                Line { tick, text: format!("The steward: “{text}”"), tone: Tone::Speech, at }
            }
            Event::Built { kind: id, at } if !rules.kinds[id].blocks || rules.kinds[id].size.area() > 1 => {
                Line {
                    tick,
                    text: format!("The {} at {at} is ready.", kind(id)),
                    tone: Tone::Notable,
                    at: Some(at),
                }
            }
            Event::Dismantled { kind: id, at } => Line {
                tick,
                text: format!("The {} at {at} is taken down.", kind(id)),
                tone: Tone::Notable,
                at: Some(at),
            },
            Event::Said { npc, ref text } if is_followed(npc) => {
                about(npc, Tone::Speech, format!(": “{text}”"))
            }
            Event::GoalStarted { npc, goal, .. }
                if is_followed(npc)
                    && !rules.goals[goal].last_resort
                    && !rules.goals[goal].is_plain_walk() =>
            {
                let candidate = world
                    .npc(npc)
                    .activity
                    .as_ref()
                    .filter(|activity| activity.goal == goal)
                    .map(|activity| activity.aim);
                let object = candidate.and_then(|candidate| {
                    candidate
                        .target
                        .npc()
                        .map(|other| name(other).to_string())
                        .or(candidate.item.map(item))
                        .or(candidate
                            .target
                            .spot()
                            .filter(|_| rules.goals[goal].target.task().is_some())
                            .map(|spot| kind(spot.kind)))
                });
                about(
                    npc,
                    Tone::Routine,
                    format!(
                        " is {}{}.",
                        rules.goals[goal].doing,
                        object.map_or(String::new(), |object| format!(" ({object})"))
                    ),
                )
            }
            Event::GoalEnded { npc, goal, ending: Ending::Failed(failure) } if is_followed(npc) => about(
                npc,
                Tone::Notable,
                format!(" gave up {}: {}.", rules.goals[goal].doing, failure.describe()),
            ),
            Event::Put { npc, item: id, count, at } if is_followed(npc) => {
                let place = world.object_at(at).map_or("ground".to_owned(), |(_, it)| {
                    format!("{}{}", kind(it.kind), if it.site.is_some() { " site" } else { "" })
                });
                about(
                    npc,
                    Tone::Routine,
                    format!(" brought {} to the {place}.", rules.items[id].counted(count)),
                )
            }
            Event::Harvested { npc, .. } | Event::Took { npc, .. } if world.npc(npc).steered => {
                about(npc, Tone::Routine, format!(" carries {}.", world.npc(npc).pack.describe(rules)))
            }
            Event::Crafted { npc, item: id, count, .. } if is_followed(npc) => {
                about(npc, Tone::Routine, format!(" made {}.", rules.items[id].counted(count)))
            }
            Event::Gave { npc, to, item: id, count } if is_followed(npc) => {
                about(npc, Tone::Notable, format!(" gave {} {}.", name(to), rules.items[id].counted(count)))
            }
            Event::ConditionStarted { npc, condition }
                if is_followed(npc) && !rules.conditions[condition].alert =>
            {
                about(npc, Tone::Notable, format!(" is {}.", spaced(&rules.conditions[condition].name)))
            }
            _ => return,
        };
        if let Event::GoalStarted { npc, .. } = *event
            && self.doings.insert(npc, line.text.clone()).as_ref() == Some(&line.text)
            && !world.npc(npc).steered
        {
            return;
        }
        // Someone who says the same thing over and over needs only the latest line.
        if let Some(repeat) = self.lines.iter().take(6).position(|recent| recent.text == line.text) {
            self.lines.remove(repeat);
        }
        if matches!(line.tone, Tone::Alert | Tone::Story) {
            self.alerts.push_front(line.clone());
            self.alerts.truncate(MOST_ALERTS);
        }
        self.lines.push_front(line);
        self.lines.truncate(MOST_LINES);
    }
}
