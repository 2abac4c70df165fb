//! Milestones, winning and losing.

use std::sync::Arc;

use crate::rules::{Moment, Objective, ObjectiveId};
use crate::systems::Scene;
use crate::world::{Event, GameResult, Scope, TeamId, World};

/// Not yet achieved, and not waiting for another.
pub fn is_open(world: &World, objective: &Objective) -> bool {
    let is_met = |objective: &Objective| world.state.story.met_at(&objective.name).is_some();
    !is_met(objective) && objective.after.is_none_or(|earlier| is_met(&world.rules.objectives[earlier]))
}

pub fn check_objectives(scene: &mut Scene) {
    let rules = Arc::clone(&scene.world.rules);
    for (id, objective) in rules.objectives.iter().filter(|(_, objective)| objective.action.is_none()) {
        let is_moot = objective.outcome.is_some() && scene.world.state.story.result.is_some();
        let is_met =
            || objective.requires.iter().all(|it| it.is_met(|input| scene.read_for(TeamId::PLAYER, input)));
        if !is_moot && is_open(&scene.world, objective) && is_met() {
            achieve(scene, id);
        }
    }
}

pub fn achieve(scene: &mut Scene, id: ObjectiveId) {
    let (rules, tick) = (Arc::clone(&scene.world.rules), scene.world.now());
    let (objective, world) = (&rules.objectives[id], &mut scene.world);
    world.state.story.met.push((objective.name.clone(), tick));
    if !objective.is_hint {
        world.emit(Event::ObjectiveMet { objective: objective.name.clone(), outcome: objective.outcome });
    }
    let text = objective.tale.as_ref().map(|tale| tale.told(&[]));
    if let (Some(outcome), None) = (objective.outcome, &world.state.story.result) {
        world.state.story.result =
            Some(GameResult { outcome, tick, text: text.clone().unwrap_or_else(|| objective.text.clone()) });
    }
    if let Some(text) = text {
        world.tell_tale(text, None, true);
    }
    world.notice_everywhere(Moment::ObjectiveMet, id);
    scene.apply_effects(&objective.then, &Scope::COLONY);
    if let Some(incident) = objective.triggers {
        super::announce(scene, incident);
    }
}
