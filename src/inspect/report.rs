//! The whole state as JSON, with names in place of indexes. Scripts rely on its fields.

use serde::Serialize;
use serde_json::{Map, Value};

use super::Task;
use crate::base::text::tidy;
use crate::base::{Facing, Pos};
use crate::rules::Rules;
use crate::sim::Sim;
use crate::world::{Flags, Inventory, Npc, Object, OpenQuestion, World};

#[derive(Debug, Serialize)]
pub struct Report {
    pub name: String,
    pub seed: u64,
    pub tick: u32,
    pub hash: String,
    pub outcome: &'static str,
    pub season: Option<String>,
    pub year: u32,
    pub objectives_met: Map<String, Value>,
    pub chronicle: Vec<Value>,
    pub npcs: Vec<NpcReport>,
    pub objects: Vec<ObjectReport>,
    pub sites: Vec<SiteReport>,
    pub tasks: Vec<Task>,
    pub effort: EffortReport,
    pub teams: Vec<Value>,
    /// The questions that are waiting for an answer.
    pub questions: Vec<Value>,
}

#[derive(Debug, Serialize)]
pub struct NpcReport {
    pub name: String,
    pub team: String,
    pub membership: &'static str,
    #[serde(rename = "type")]
    pub kind: String,
    pub age: String,
    pub alive: bool,
    pub status: &'static str,
    /// `None` for the living, and for those who have only left the map.
    pub died_of: Option<String>,
    pub at: Pos,
    pub goal: Option<String>,
    pub motives: Map<String, Value>,
    pub stats: Map<String, Value>,
    pub personality: Map<String, Value>,
    pub influences: Vec<super::Influence>,
    pub conditions: Vec<String>,
    pub discoveries: Vec<String>,
    pub carries: Map<String, Value>,
    pub belongings: Map<String, Value>,
    pub flags: Map<String, Value>,
}

#[derive(Debug, Serialize)]
pub struct ObjectReport {
    pub kind: String,
    pub at: Pos,
    pub facing: Facing,
    pub team: Option<String>,
    pub holds: Map<String, Value>,
    pub reserve: Option<f32>,
    pub owner: Option<String>,
    pub remains_of: Option<String>,
    pub damage: f64,
    pub flags: Map<String, Value>,
}

#[derive(Debug, Serialize)]
pub struct SiteReport {
    #[serde(flatten)]
    pub object: ObjectReport,
    pub waiting: Option<String>,
}

/// How well time has been spent since the world began. The shares of time add up to 1.
#[derive(Debug, Serialize)]
pub struct EffortReport {
    pub decisions: u64,
    pub routes: u64,
    pub goals_started: u64,
    pub goals_failed: u64,
    pub goals_dropped: u64,
    /// The share of started goals that failed, or were dropped for one that was not urgent.
    pub wasted: f64,
    pub idle: f64,
    pub walking: f64,
    pub working: f64,
    pub living: f64,
}

impl Sim {
    pub fn report(&self) -> Report {
        let (world, state) = (self.world(), &self.world().state);
        let objects = || state.objects.iter().map(|(_, object)| object);
        let site = |object: &Object| {
            let waiting = object.site.as_ref()?.waiting.map(|waiting| waiting.describe(&world.rules));
            Some(SiteReport { object: report_object(object, world), waiting })
        };
        Report {
            name: state.name.clone(),
            seed: state.seed,
            tick: state.tick.0,
            hash: self.hash(),
            outcome: self.outcome(),
            season: world.rules.calendar.date(state.tick).map(|date| date.season.name.clone()),
            year: world.rules.calendar.date(state.tick).map_or(1, |date| date.year),
            objectives_met: state
                .story
                .met
                .iter()
                .map(|(name, tick)| (name.clone(), tick.0.into()))
                .collect(),
            chronicle: state
                .story
                .chronicle
                .iter()
                .map(|it| serde_json::json!({ "tick": it.tick.0, "text": it.text }))
                .collect(),
            npcs: state.npcs.everyone().map(|(_, npc)| npc).map(|npc| report_npc(npc, world)).collect(),
            objects: objects()
                .filter(|object| object.site.is_none())
                .map(|object| report_object(object, world))
                .collect(),
            sites: objects().filter_map(site).collect(),
            tasks: state.teams.ids().flat_map(|team| self.tasks(team)).collect(),
            effort: self.effort(),
            teams: (state.teams.values())
                .map(|team| serde_json::json!({ "name": team.name, "flags": report_flags(&team.flags, &world.rules) }))
                .collect(),
            questions: state.pending.questions.iter().map(|open| report_question(open, world)).collect(),
        }
    }

    pub fn outcome(&self) -> &'static str {
        self.world().state.story.result.as_ref().map_or("running", |result| result.outcome.name())
    }

    pub fn is_over(&self) -> bool {
        self.world().state.story.result.is_some()
    }

    pub fn effort(&self) -> EffortReport {
        let effort = self.world().state.effort;
        let share = |part: u64, whole: u64| (part as f64 / whole.max(1) as f64 * 1e4).round() / 1e4;
        let ticks = effort.idle_ticks + effort.walking_ticks + effort.working_ticks + effort.living_ticks;
        EffortReport {
            decisions: effort.decisions,
            routes: effort.routes,
            goals_started: effort.started,
            goals_failed: effort.failed,
            goals_dropped: effort.dropped,
            wasted: share(effort.failed + effort.dropped, effort.started),
            idle: share(effort.idle_ticks, ticks),
            walking: share(effort.walking_ticks, ticks),
            working: share(effort.working_ticks, ticks),
            living: share(effort.living_ticks, ticks),
        }
    }
}

fn report_inventory(inventory: &Inventory, rules: &Rules) -> Map<String, Value> {
    inventory.iter().map(|(item, count)| (rules.items[item].name.clone(), count.into())).collect()
}

fn report_flags(flags: &Flags, rules: &Rules) -> Map<String, Value> {
    flags.iter().map(|(flag, value)| (rules.names.flags[flag].to_owned(), tidy(value).into())).collect()
}

fn report_question(open: &OpenQuestion, world: &World) -> Value {
    let question = &world.rules.questions[open.question];
    serde_json::json!({
        "question": world.rules.names.questions[open.question],
        "text": world.told(&question.text, &open.scope),
        "options": Vec::from_iter(open.answers(&world.rules)),
        "default": open.default(&world.rules),
        "until": open.until.0,
    })
}

fn report_npc(npc: &Npc, world: &World) -> NpcReport {
    let rules = &world.rules;
    let rounded = |value: f32| (f64::from(value) * 1e3).round() / 1e3;
    let gauges = |motives: bool| {
        let of_sort = rules.gauges.iter().filter(|(_, gauge)| gauge.motive.is_some() == motives);

        of_sort
            .filter_map(|(id, gauge)| Some((gauge.name.clone(), rounded(npc.level(id)?.value).into())))
            .collect()
    };
    NpcReport {
        name: npc.name.to_string(),
        membership: npc.membership.name(),
        team: world.state.teams[npc.team].name.clone(),
        alive: npc.is_alive(),
        status: npc.status(),
        kind: rules.types[npc.kind].name.clone(),
        age: rules.ages[npc.age].name.clone(),
        died_of: npc.cause_of_death().map(str::to_owned),
        at: npc.at,
        goal: npc.goal().map(|goal| rules.goals[goal].name.clone()),
        motives: gauges(true),
        stats: gauges(false),
        personality: rules
            .axes
            .iter()
            .enumerate()
            .map(|(place, axis)| {
                (axis.clone(), rounded(npc.personality.get(place).copied().unwrap_or(0.0)).into())
            })
            .collect(),
        influences: npc
            .director
            .nudges
            .iter()
            .map(|nudge| super::Influence::of(nudge, world, rules))
            .collect(),
        conditions: npc.conditions().map(|id| rules.conditions[id].name.clone()).collect(),
        discoveries: npc.discoveries(rules).map(|id| rules.traits[id].name.clone()).collect(),
        carries: report_inventory(&npc.pack, rules),
        belongings: report_inventory(&npc.belongings, rules),
        flags: report_flags(&npc.flags, rules),
    }
}

fn report_object(object: &Object, world: &World) -> ObjectReport {
    ObjectReport {
        kind: world.rules.kinds[object.kind].name.clone(),
        at: object.at,
        facing: object.facing,
        team: object.team.map(|team| world.state.teams[team].name.clone()),
        holds: report_inventory(&object.holds, &world.rules),
        reserve: object.reserve(&world.rules).map(f32::round),
        owner: object.owner.map(|id| world.npc(id).name.to_string()),
        remains_of: object.remains_of.map(|id| world.npc(id).name.to_string()),
        damage: tidy(object.damage),
        flags: report_flags(&object.flags, &world.rules),
    }
}
