//! What is noted of the victim, tick by tick, while their last days are run again.

use super::Case;
use crate::base::{Pos, Tick};
use crate::inspect::Explanation;
use crate::inspect::phrases::doings;
use crate::rules::{Goal, GoalId, Group, ItemId};
use crate::sim::Sim;
use crate::world::{Change, Event, NpcId, TeamId};

/// In tiles: who is this close to the victim counts as being with them.
pub const NEARBY: u32 = 4;

/// The victim at the end of one tick.
pub struct Sample {
    pub tick: Tick,
    pub at: Pos,
    pub level: f32,
    pub pursuit: Option<(GoalId, Option<Pos>)>,
    pub doing: String,
    /// How much the colony owned of all that would have restored the gauge.
    pub stock: i64,
    pub is_sheltering: bool,
    /// What they carried that changes what they can do, such as a spear.
    pub gear: Vec<ItemId>,
    /// Within [`NEARBY`] tiles: the colonists, those of them who were fighting, and the enemies.
    pub sides: [usize; 3],
    /// Those who were on their way to the victim, or busy with them.
    pub helpers: Vec<(NpcId, GoalId)>,
    /// The enemy who was carrying them.
    pub captor: Option<NpcId>,
    /// Each of the other colonists: their goal, and when they last had news of the victim.
    pub others: Vec<(Option<GoalId>, Option<Tick>)>,
}

#[derive(Default)]
pub struct Record {
    /// The items that meet the need that ran out, or fuel what does.
    pub supplies: Vec<ItemId>,
    pub samples: Vec<Sample>,
    pub events: Vec<(Tick, Event)>,
    pub decisions: Vec<Explanation>,
}

impl Record {
    /// Takes in the tick that has just run.
    pub fn note(&mut self, sim: &mut Sim, case: &Case) {
        let events = sim.take_events().into_iter().filter(|(_, event)| match *event {
            Event::Struck { other, .. } => Some(other) == case.victim,
            Event::ConditionStarted { npc, .. } | Event::Died { npc, .. } => Some(npc) == case.victim,
            Event::Changed(ref change) => {
                change.npc.is_some() && change.npc == case.victim || is_wreck(change)
            }
            Event::Alert { team, .. } => team == TeamId::PLAYER,
            Event::IncidentStarted { .. }
            | Event::IncidentEnded { .. }
            | Event::TaleTold { .. }
            | Event::QuestionAsked { .. }
            | Event::QuestionAnswered { .. } => true,
            _ => false,
        });
        self.events.extend(events);
        let (world, rules) = (sim.world(), &sim.world().rules);
        let Some((id, npc)) =
            case.victim.and_then(|id| Some((id, world.state.npcs.get(id)?))).filter(|it| it.1.is_alive())
        else {
            return;
        };
        self.decisions.extend(sim.decisions().map(|(_, decision)| decision));

        let helpers = world.members(npc.team).filter_map(|(helper, other)| {
            let activity = other.activity.as_ref().filter(|it| it.aim.target.npc() == Some(id))?;
            (!matches!(rules.goals[activity.goal].group, Group::Social | Group::Hobby))
                .then_some((helper, activity.goal))
        });
        let near = || world.living().filter(|&(other, it)| other != id && it.at.steps(npc.at) <= NEARBY);
        self.samples.push(Sample {
            gear: npc
                .pack
                .iter()
                .map(|(item, _)| item)
                .filter(|&it| !rules.items[it].grants.is_empty())
                .collect(),
            sides: [
                near().filter(|(_, it)| it.is_colonist()).count(),
                near()
                    .filter(|(_, it)| {
                        it.is_colonist() && it.goal().is_some_and(|goal| is_fighting(&rules.goals[goal]))
                    })
                    .count(),
                near().filter(|(_, it)| world.is_danger(it)).count(),
            ],
            tick: sim.now(),
            at: npc.at,
            level: case.gauge.map_or(0.0, |gauge| npc.value(gauge, rules)),
            pursuit: npc
                .activity
                .as_ref()
                .map(|it| (it.goal, it.aim.target.at()))
                .or(self.samples.last().and_then(|it| it.pursuit)),
            doing: match (&npc.activity, self.samples.last()) {
                (None, Some(before)) => before.doing.clone(),
                _ => doings(npc, world).swap_remove(0),
            },
            stock: self.supplies.iter().map(|&item| world.index.owned(npc.team, item.into(), rules)).sum(),
            is_sheltering: world.state.teams[npc.team].is_sheltering,
            helpers: helpers.collect(),
            captor: near().find(|(_, it)| it.bears(id) && world.is_danger(it)).map(|(captor, _)| captor),
            others: Vec::from_iter(world.members(npc.team).filter(|&(other, _)| other != id).map(
                |(_, other)| {
                    (other.goal(), other.knowledge.people.iter().find(|it| it.npc == id).map(|it| it.date))
                },
            )),
        });
    }
}

pub fn is_fighting(goal: &Goal) -> bool {
    goal.group == Group::Danger && goal.strikes()
}

/// Whether a change is that something of the player's was broken down.
pub fn is_wreck(change: &Change) -> bool {
    change.is_news && change.is_loss && &*change.effect == "damage"
}
