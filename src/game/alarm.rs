//! Stopping or slowing the game for what the player must not miss.

use super::{Game, NORMAL_SPEED};
use crate::base::english::with_article;
use crate::base::text::{duration, spaced};
use crate::base::{Pos, TICKS_PER_DAY, Tick};
use crate::rules::{Incident, IncidentId};
use crate::view::Pace;
use crate::world::{Event, TeamId, World};

/// A danger is over once there has been no word of it for this many ticks.
const ALL_CLEAR: u32 = 120;

/// What the game pauses for. The player sets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PauseFor {
    pub death: bool,
    pub danger: bool,
    /// Peaceful ones, such as traders.
    pub visitors: bool,
}

impl Default for PauseFor {
    fn default() -> Self {
        Self { death: true, danger: true, visitors: true }
    }
}

impl PauseFor {
    fn wants(self, incident: &Incident) -> bool {
        if incident.is_peaceful() { self.visitors } else { self.danger }
    }
}

/// What the game stops for only now and then, however often it happens.
#[derive(Clone, Copy, PartialEq)]
enum Cause {
    Death,
    DeadlyNeed,
    News(IncidentId),
}

impl Cause {
    /// For how many ticks after a pause the same cause makes no other.
    fn quiet_for(self) -> u32 {
        match self {
            Self::Death => TICKS_PER_DAY / 6,
            Self::DeadlyNeed | Self::News(_) => TICKS_PER_DAY,
        }
    }
}

#[derive(Default)]
pub struct Alarm {
    /// When a colonist last knew of danger, while that is recent.
    sighted: Option<Tick>,
    /// The map has been taken to the first blow of this danger.
    has_shown_fight: bool,
    /// The speed to go back to. The player's own choice of a speed clears it.
    pub former_speed: Option<usize>,
    /// The game has stopped to show the player these attackers.
    has_stopped: bool,
    /// The pauses that were lately made.
    recent: Vec<(Cause, Tick)>,
}

impl Alarm {
    /// Whether this calls for a pause. If it does, the pause is noted.
    fn is_due(&mut self, cause: Cause, now: Tick) -> bool {
        self.recent.retain(|&(it, when)| when <= now && now.since(when) < it.quiet_for());
        let is_due = self.recent.iter().all(|&(it, _)| it != cause);
        self.recent.extend(is_due.then_some((cause, now)));
        is_due
    }
}

fn are_attackers_about(world: &World) -> bool {
    let mut visitors = world.state.story.under_way.iter().flat_map(|incident| &incident.visitors);
    visitors.any(|&id| world.npc(id).is_alive() && world.is_danger(world.npc(id)))
}

/// The incidents that have `pauses`, and have just been warned of or have come with no warning. Visitors count when they
/// come.
fn news_of_incidents(events: &[(Tick, Event)], world: &World) -> impl Iterator<Item = IncidentId> {
    let has_just_come = |name: &str| {
        events
            .iter()
            .any(|(_, event)| matches!(event, Event::IncidentStarted { incident, .. } if incident == name))
    };
    let is_just_warned_of = |it: &Incident| {
        let mut alerts = events.iter().filter(|(_, event)| matches!(event, Event::Alert { .. }));
        let coming = &world.state.story.coming;
        alerts.any(|&(tick, _)| {
            coming.iter().any(|next| next.incident == it.name && next.due == tick + it.notice)
        })
    };
    let is_news = move |it: &Incident| match it.warning.is_some() && !it.is_peaceful() {
        true => is_just_warned_of(it),
        false => has_just_come(&it.name),
    };
    world.rules.incidents.iter().filter(move |(_, it)| it.pauses && is_news(it)).map(|(id, _)| id)
}

/// At speed, the game would run on for days before the next lesson was read.
fn has_finished_a_lesson(events: &[(Tick, Event)], world: &World) -> bool {
    let rules = &world.rules;
    events.iter().any(|(_, event)| match event {
        Event::ObjectiveMet { objective, .. } => {
            rules.names.objectives.find(objective).is_some_and(|id| rules.objectives[id].lesson.is_some())
        }
        _ => false,
    })
}

/// A colonist who has gone without something vital for a quarter of the time that kills, and what to say of it.
fn wasting_away(world: &World) -> Option<(String, Pos)> {
    world.members(TeamId::PLAYER).find_map(|(_, npc)| {
        let levels = npc.levels.iter().zip(world.rules.gauges.values());
        let empty = levels.filter_map(|(level, gauge)| {
            Some((level.filter(|it| it.empty_for > 0)?, gauge.motive.as_ref()?))
        });
        empty.clone().find(|(level, _)| level.empty_for == level.fatal_after.div_ceil(4))?;
        // Another need may kill sooner.
        let (left, cause) =
            empty.map(|(it, motive)| (it.fatal_after.saturating_sub(it.empty_for), &motive.death)).min()?;
        Some((format!("{} will die of {cause} in {}, as things are.", npc.name, duration(left)), npc.at))
    })
}

impl Game {
    /// Takes in the events of the present tick.
    pub(super) fn check_for_alarms(&mut self, events: &[(Tick, Event)]) {
        self.check_for_danger(events);
        self.show_first_blow(events);
        let world = self.present.world();
        let (now, is_watching) = (world.now(), world.state.teams[TeamId::PLAYER].is_left_to_steward());
        let has_ended = world.state.story.result.as_ref().is_some_and(|result| result.tick == world.now());
        let death = events.iter().find_map(|(_, event)| match *event {
            Event::Died { npc, ref cause } if world.npc(npc).is_colonist() => Some((npc, cause)),
            _ => None,
        });
        if has_ended && events.iter().any(|(_, event)| matches!(event, Event::ObjectiveMet { .. })) {
            self.pace = Pace::Paused;
        } else if let Some((id, cause)) = death.filter(|_| world.members(TeamId::PLAYER).next().is_none()) {
            let last = world.npc(id);
            self.pace = Pace::Paused;
            self.complain(format!(
                "The colony is gone: {}, its last, has died of {cause}. <ask> says why, and <timeline> goes back.",
                last.name
            ));
        } else if let Some((id, cause)) = death.filter(|_| self.pause_for.death)
            && self.alarm.is_due(Cause::Death, now)
        {
            let (name, at) = (&world.npc(id).name, world.npc(id).at);
            self.stop_by_choice(&format!("{name} has died of {cause}. <ask> says why."), Some(at));
        } else if !is_watching && events.iter().any(|(_, event)| matches!(event, Event::QuestionAsked { .. }))
        {
            // A question about the attackers has shown them to the player.
            let mut parties = world.state.pending.questions.iter().flat_map(|it| it.scope.parties());
            self.alarm.has_stopped |=
                parties.any(|it| it.npc().is_some_and(|id| world.is_danger(world.npc(id))));
            self.stop("There is something to decide.");
        } else if has_finished_a_lesson(events, world)
            && (self.alarm.former_speed.take().is_some() || self.speed > NORMAL_SPEED)
        {
            self.speed = self.speed.min(NORMAL_SPEED);
            self.stop("That is done.");
        } else if !is_watching
            && news_of_incidents(events, world).any(|id| {
                self.pause_for.wants(&world.rules.incidents[id]) && self.alarm.is_due(Cause::News(id), now)
            })
        {
            let news = self.journal.alerts().next().map(|line| line.text.clone());
            self.stop_by_choice(&news.unwrap_or_default(), None);
        } else if self.pause_for.danger
            && !is_watching
            && let Some((warning, at)) = wasting_away(world)
            && self.alarm.is_due(Cause::DeadlyNeed, now)
        {
            self.stop_by_choice(&warning, Some(at));
        }
    }

    fn check_for_danger(&mut self, events: &[(Tick, Event)]) {
        let (world, now) = (self.present.world(), self.present.now());
        let is_seen = world
            .living()
            .any(|(_, npc)| npc.situation.overlaps(&world.rules.tags.danger_known) && npc.is_colonist());
        let is_first_sight = is_seen && self.alarm.sighted.is_none();
        self.alarm.sighted =
            is_seen.then_some(now).or(self.alarm.sighted.filter(|&when| now.since(when) < ALL_CLEAR));
        let has_come = events.iter().any(
            |(_, event)| matches!(*event, Event::Arrived { npc, .. } if world.is_danger(world.npc(npc))),
        );
        // Whoever is only watching a steward keeps their speed.
        if (has_come || is_first_sight)
            && self.speed > NORMAL_SPEED
            && !world.state.teams[TeamId::PLAYER].is_left_to_steward()
        {
            self.alarm.former_speed = Some(std::mem::replace(&mut self.speed, NORMAL_SPEED));
        } else if self.alarm.sighted.is_none()
            && let Some(speed) = self.alarm.former_speed.take_if(|_| !are_attackers_about(world))
        {
            self.speed = speed;
            self.tell("The danger has passed, and the game is back at your speed.".to_owned());
        }
        // The map stays where the player has it, and a marker points the way.
        let is_over = self.alarm.sighted.is_none() && !are_attackers_about(self.present.world());
        let is_another = has_come && self.alarm.sighted.is_none();
        self.alarm.has_stopped &= !is_over && !is_another;
        if is_first_sight && self.pause_for.danger && !std::mem::replace(&mut self.alarm.has_stopped, true) {
            let alert = self.journal.alerts().next().filter(|line| line.tick == now);
            let world = self.present.world();
            let enemy = world.living().map(|(_, npc)| npc).find(|npc| world.is_danger(npc));
            let what = enemy
                .map_or("an enemy".to_owned(), |it| with_article(&spaced(&world.rules.types[it.kind].name)));
            self.stop_by_choice(
                &alert.map_or(format!("There is {what} about."), |line| line.text.clone()),
                None,
            );
        }
    }

    /// Moves the map to the first blow of a danger, so that the player does not miss the fight.
    fn show_first_blow(&mut self, events: &[(Tick, Event)]) {
        let world = self.present.world();
        self.alarm.has_shown_fight &= self.alarm.sighted.is_some();
        let mut fighters = events.iter().flat_map(|(_, event)| match *event {
            Event::Struck { npc, other, .. } | Event::Missed { npc, other } => {
                vec![(npc, other), (other, npc)]
            }
            _ => Vec::new(),
        });
        let first =
            fighters.find(|&(own, foe)| world.npc(own).is_colonist() && world.is_danger(world.npc(foe)));
        if let Some((own, foe)) =
            first.filter(|_| self.alarm.sighted.is_some() && !self.alarm.has_shown_fight)
        {
            let at = world.npc(own).at;
            self.tell(format!("{} and {} have begun to fight.", world.npc(own).name, world.npc(foe).name));
            (self.notice.at, self.alarm.has_shown_fight) = (Some(at), true);
        }
    }

    fn stop(&mut self, reason: &str) {
        self.stop_with(format!("{reason} The game is paused, and <pause> goes on."), None);
    }

    /// For a pause that the player can turn off.
    fn stop_by_choice(&mut self, reason: &str, at: Option<Pos>) {
        self.stop_with(format!("{reason} Paused: <pause> goes on, <settings> sets what pauses."), at);
    }

    fn stop_with(&mut self, notice: String, at: Option<Pos>) {
        if std::mem::replace(&mut self.pace, Pace::Paused) != Pace::Paused {
            self.complain(notice);
            self.notice.at = at;
        }
    }
}
