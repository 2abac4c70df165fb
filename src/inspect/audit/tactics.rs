//! Blunders in a fight: going in alone against many, and looking on while a comrade is beaten.

use super::BlunderKind;
use super::stint::{Finding, IN_THE_FIGHT, Stint, enemies_known_at};
use crate::base::{Rect, Tick};
use crate::rules::{Group, Rules};
use crate::systems::Scene;
use crate::world::{Npc, NpcId};

/// The teammates of an NPC who are near it, and have turned to face a danger.
fn comrades(scene: &Scene, id: NpcId, steps: u32) -> impl Iterator<Item = (NpcId, &Npc)> {
    let (world, npc) = (&scene.world, scene.world.npc(id));
    let faces_danger = |it: &Npc| {
        let goal = it.goal().map(|goal| &world.rules.goals[goal]);
        goal.is_some_and(|goal| goal.group == Group::Danger && (goal.braves_danger || goal.strikes()))
    };
    let near = world.living().filter(move |(_, it)| it.at.steps(npc.at) <= steps);
    near.filter(move |&(other, it)| other != id && it.team == npc.team && faces_danger(it))
}

/// Called when an enemy strikes the NPC. Finds a charge at enemies who were known to be two more than its own side.
pub fn charged_alone(scene: &Scene, id: NpcId, stint: &Stint) -> Option<Finding> {
    const A_CHARGE: u32 = 5;
    let (npc, goal) = (scene.world.npc(id), &scene.world.rules.goals[stint.goal]);
    let enemies = stint.enemies_at_target.min(enemies_known_at(scene, npc, npc.at));
    let own_side = 1 + comrades(scene, id, IN_THE_FIGHT).count();
    (goal.strikes() && stint.steps >= A_CHARGE && enemies >= own_side + 2).then(|| {
        let company = if own_side == 1 { "alone".to_owned() } else { format!("as one of only {own_side}") };
        stint.finding(BlunderKind::ChargedAlone, format!("charged {enemies} enemies {company}"))
    })
}

/// Called when an enemy strikes the NPC. Lists those who are there to fight, and stand idle in sight of the blow,
/// though between them they would be a match for the enemy. Those whom a shut gate keeps from the attacker are
/// right to wait.
pub fn onlookers(scene: &Scene, victim: NpcId, attacker: NpcId) -> Vec<NpcId> {
    const IN_SIGHT: u32 = 10;
    let (rules, at) = (&scene.world.rules, scene.world.npc(victim).at);
    let is_fighting = |it: &Npc| it.goal().is_some_and(|goal| rules.goals[goal].strikes());
    let is_waiting = |it: &Npc| !is_fighting(it) && it.activity.as_ref().is_some_and(|it| it.walk.is_none());
    let can_help = |it: &Npc| {
        is_fit(it, rules)
            && scene.nav.region(it.at) == scene.nav.region(at)
            && scene.nav.field_of_view(it.at, IN_SIGHT as i32).contains(at)
    };
    let helpers = comrades(scene, victim, IN_THE_FIGHT).filter(|(_, it)| is_fighting(it)).count();
    let idle = comrades(scene, victim, IN_SIGHT).filter(|&(id, it)| {
        is_waiting(it)
            && can_help(it)
            && !scene.view(id).is_beyond_a_door(Rect::tile(scene.world.npc(attacker).at))
    });
    let idle = Vec::from_iter(idle.map(|(id, _)| id));
    let enemies = enemies_known_at(scene, scene.world.npc(victim), at);
    if helpers < enemies && 1 + helpers + idle.len() >= enemies { idle } else { Vec::new() }
}

/// Whether no stat that can kill is far down.
fn is_fit(npc: &Npc, rules: &Rules) -> bool {
    const FIT: f32 = 60.0;
    let mut vital = rules.gauges.iter().filter(|(_, gauge)| gauge.stat.death.is_some());
    vital.all(|(id, _)| npc.level(id).is_none_or(|level| level.value >= FIT))
}

/// Whom it last saw struck and when, and at how many blows on them it has looked on.
#[derive(Default)]
pub struct LookingOn(Option<(NpcId, Tick, u32)>);

impl LookingOn {
    const TOO_MANY: u32 = 4;
    const OVER_AFTER: u32 = 20;

    pub fn see_blow(&mut self, scene: &Scene, id: NpcId, victim: NpcId) -> Option<Finding> {
        let (npc, now) = (scene.world.npc(id), scene.world.now());
        let so_far =
            self.0.filter(|&(struck, last, _)| struck == victim && now.since(last) < Self::OVER_AFTER);
        let blows = so_far.map_or(1, |(.., blows)| blows + 1);
        self.0 = Some((victim, now, blows));
        (blows >= Self::TOO_MANY).then(|| Finding {
            kind: BlunderKind::LookedOn,
            tick: npc.decided.unwrap_or(now),
            goal: npc.goal(),
            text: format!("looked on while {} took {blows} blows", scene.world.npc(victim).name),
        })
    }
}
