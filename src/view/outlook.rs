//! How the colony stands: its chief figures, and where danger is.

use super::token::is_hurt;
use crate::base::english::singular;
use crate::base::text::spaced;
use crate::base::{Pos, TICKS_PER_DAY};
use crate::rules::Group;
use crate::systems::Scene;
use crate::world::{Npc, TeamId, World};

/// One of the figures that are always on the screen.
#[derive(Clone, Debug)]
pub struct Headline {
    pub title: String,
    pub value: f32,
    /// The value compared with this time yesterday. A small change counts as none.
    pub trend: std::cmp::Ordering,
}

impl Headline {
    pub(super) fn all(scene: &Scene) -> Vec<Self> {
        let (story, records) = (&scene.world.rules.story, &scene.world.state.story.records);
        let charts = story
            .headlines
            .iter()
            .filter_map(|title| story.charts.iter().find(|(charted, _)| charted == title));
        let headline = |(title, input): &(String, _)| {
            let value = scene.read_for(TeamId::PLAYER, input);
            let recorded = records.series.iter().find(|(name, _)| name == title).map(|(_, values)| values);
            let yesterday = recorded.and_then(|values| {
                values.get((scene.world.now().0.saturating_sub(TICKS_PER_DAY) / records.every) as usize)
            });
            let change = yesterday
                .map(|then| value - then)
                .filter(|change| change.abs() >= 0.5 && change.abs() > 0.08 * value.abs());
            Self { title: title.clone(), value, trend: change.unwrap_or(0.0).total_cmp(&0.0) }
        };
        charts.map(headline).collect()
    }
}

#[derive(Clone, Debug)]
pub struct Threat {
    /// The name of its type: "wolf".
    pub kind: String,
    pub at: Pos,
    /// It has been warned of, and is not here yet.
    pub is_coming: bool,
}

impl Threat {
    pub(super) fn all(world: &World) -> Vec<Self> {
        let rules = &world.rules;
        let here = world.living().filter(|(_, npc)| world.is_danger(npc)).map(|(_, npc)| {
            // An NPC that is dangerous only because of its team is named after the team.
            let kind = &rules.types[npc.kind];
            let name = if kind.threat > 0.0 {
                kind.name.clone()
            } else {
                singular(&world.state.teams[npc.team].name)
            };
            (name, npc.at, false)
        });
        let coming = world.state.story.coming.iter().filter_map(|upcoming| {
            let arrival =
                rules.incidents[rules.names.incidents.find(&upcoming.incident)?].arrival.as_ref()?;
            let name = arrival.team.as_ref()?;
            let threat = match world.state.teams.position(|team| team.name == *name) {
                Some(team) => {
                    world.state.relations.threat(TeamId::PLAYER, arrival.newcomer.kind, team, rules)
                }
                None => rules.types[arrival.newcomer.kind].threat,
            };
            (threat > 0.0).then(|| (rules.types[arrival.newcomer.kind].name.clone(), upcoming.from, true))
        });
        here.chain(coming).map(|(kind, at, is_coming)| Self { kind: spaced(&kind), at, is_coming }).collect()
    }
}

/// How an attack stands.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub fit: usize,
    pub hurt: usize,
    /// The colonists who have died or gone since it began.
    pub lost: usize,
    pub attacking: usize,
    /// The attackers who are making off with no one and nothing.
    pub leaving: usize,
    pub gone: usize,
    pub killed: usize,
    /// Where the colonist stands who is in the middle of those who are fighting.
    pub front: Option<Pos>,
}

impl Tally {
    /// `None` unless an incident that brought enemies is under way.
    pub(super) fn of(world: &World) -> Option<Self> {
        let (story, rules) = (&world.state.story, &world.rules);
        let is_attacker = |npc: &&Npc| world.is_danger(npc);
        let attacks =
            story.under_way.iter().filter(|it| it.visitors.iter().any(|&id| is_attacker(&world.npc(id))));
        let began = attacks.clone().filter_map(|it| story.happened_at(&it.incident)).min()?;
        let mut tally = Self { front: front(world), ..Self::default() };
        for npc in attacks.flat_map(|it| &it.visitors).map(|&id| world.npc(id)).filter(is_attacker) {
            match npc.cause_of_death() {
                Some(_) => tally.killed += 1,
                None if !npc.is_alive() => tally.gone += 1,
                None if npc.goal().is_some_and(|goal| rules.goals[goal].is_retreat) => tally.leaving += 1,
                None => tally.attacking += 1,
            }
        }
        for (_, npc) in world.state.npcs.everyone().filter(|(_, npc)| npc.is_colonist()) {
            match &npc.death {
                Some(end) => tally.lost += usize::from(end.tick >= began),
                None if is_hurt(npc, rules) => tally.hurt += 1,
                None => tally.fit += 1,
            }
        }
        Some(tally)
    }
}

fn front(world: &World) -> Option<Pos> {
    let is_fighting = |npc: &&Npc| {
        let goal = npc.goal().map(|goal| &world.rules.goals[goal]);
        let goal = goal.or_else(|| npc.between_goals(world.now(), &world.rules));
        npc.is_colonist() && goal.is_some_and(|goal| goal.group == Group::Danger && goal.strikes())
    };
    let places = Vec::from_iter(world.living().map(|(_, npc)| npc).filter(is_fighting).map(|npc| npc.at));
    let mean = |axis: fn(&Pos) -> i32| places.iter().map(axis).sum::<i32>().checked_div(places.len() as i32);
    let middle = Pos::new(mean(|at| at.x)?, mean(|at| at.y)?);
    places.into_iter().min_by_key(|at| at.distance(middle))
}
