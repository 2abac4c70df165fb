//! The story of the player's colony: the turn of the seasons, incidents, objectives and the charts.

mod arrivals;
mod incidents;
mod objectives;

use std::sync::Arc;

pub use incidents::announce;
pub use objectives::{achieve, check_objectives, is_open};

use super::Scene;
use crate::mind::read_input;
use crate::rules::{Input, Moment};
use crate::world::{Event, TargetCandidate, TeamId, World};

const CHECK_EVERY: u32 = 5;

pub fn run(scene: &mut Scene) {
    turn_seasons(&mut scene.world);
    incidents::run(scene);
    if scene.world.now().is_turn(CHECK_EVERY, 0) {
        check_objectives(scene);
    }
    keep_records(scene);
}

impl Scene {
    /// What an input reads for a team as a whole. For one that has never had a member, all but a number reads 0.
    pub fn read_for(&self, team: TeamId, input: &Input) -> f32 {
        if let &Input::Constant(value) = input {
            return value;
        }
        self.world.representative(team).map_or(0.0, |representative| {
            read_input(input, &self.view(representative), &TargetCandidate::default())
        })
    }
}

fn turn_seasons(world: &mut World) {
    let (rules, now) = (Arc::clone(&world.rules), world.now());
    let beginning = |tick| rules.calendar.date(tick).filter(|date| date.minutes_in == 0);
    if let Some(date) = beginning(now) {
        world.emit(Event::SeasonStarted { season: date.season.name.clone() });
        rules
            .names
            .seasons
            .find(&date.season.name)
            .into_iter()
            .for_each(|id| world.notice_everywhere(Moment::SeasonStarted, id));
        if let Some(tale) = &date.season.tale {
            world.tell_tale(tale.told(&[("year", &date.year.to_string())]), None, false);
        }
    }
    if let Some(warning) =
        beginning(now + crate::rules::Calendar::NOTICE).and_then(|date| date.season.warning.clone())
    {
        world.alert(TeamId::PLAYER, warning.clone(), warning, None);
    }
}

pub fn keep_records(scene: &mut Scene) {
    if scene.world.state.story.records.is_due(scene.world.now()) {
        let charts = scene.world.rules.story.charts.iter();
        let readings =
            charts.map(|(name, input)| (name.clone(), scene.read_for(TeamId::PLAYER, input))).collect();
        scene.world.state.story.records.add(readings);
    }
}
