//! Running a small world and asking what happened.

use hearthmind::Simulation;
use serde_json::{Value, json};

/// A worker without needs, and things with exact costs, so that no test depends on the game's balance.
const PROPS: &str = "
[rules.types.worker]
capacity = 5
[rules.objects.cairn]
build = { materials = { stone = 5 }, work = 10 }
[rules.objects.quarry]
symbol = 'q'
harvest = { item = 'stone', count = 40, work = 3, mark = 'mine' }
";

pub const ALL_JOBS: &str = "roles = ['gatherer', 'hauler', 'builder']";

pub struct Story {
    pub sim: Simulation,
    log: Vec<Value>,
}

impl Story {
    /// `tables` follows the map, so it cannot begin with bare keys.
    #[track_caller]
    pub fn new(rows: &str, tables: &str) -> Self {
        Self::of(&format!("[map]\nrows = '''\n{rows}\n'''\n{tables}\n{PROPS}"))
    }

    #[track_caller]
    pub fn of(text: &str) -> Self {
        Self::told_by(
            Simulation::from_toml(&format!("format = 2\n{text}")).unwrap_or_else(|error| panic!("{error}")),
        )
    }

    pub fn told_by(mut sim: Simulation) -> Self {
        Self { log: sim.take_events(), sim }
    }

    /// Checks every invariant after each tick.
    #[track_caller]
    pub fn run(mut self, ticks: u32) -> Self {
        for _ in 0..ticks {
            self.sim.step();
            assert_eq!(self.sim.verify(), Ok(()), "at tick {}", self.sim.tick());
        }
        self.log.extend(self.sim.take_events());
        self
    }

    /// An order with `;` between its keys.
    #[track_caller]
    pub fn order(mut self, text: &str) -> Self {
        self.sim.order(&text.replace(';', "\n")).unwrap_or_else(|error| panic!("{error}"));
        self
    }

    /// The events of one sort that have all of these fields.
    pub fn events(&self, sort: &str, fields: Value) -> Vec<&Value> {
        let has_fields = |event: &&Value| {
            fields.as_object().into_iter().flatten().all(|(key, wanted)| event[key] == *wanted)
        };
        self.log.iter().filter(|event| event["event"] == sort).filter(has_fields).collect()
    }

    pub fn all(&self, sort: &str) -> Vec<&Value> {
        self.events(sort, json!({}))
    }

    /// One field of each such event, in order.
    pub fn each(&self, sort: &str, fields: Value, field: &str) -> Value {
        self.events(sort, fields).into_iter().map(|event| event[field].clone()).collect()
    }

    pub fn items(&self, sort: &str, fields: Value) -> u64 {
        self.events(sort, fields).iter().filter_map(|event| event["count"].as_u64()).sum()
    }

    pub fn starts(&self, npc: &str, goal: &str) -> usize {
        self.events("goal_started", json!({ "npc": npc, "goal": goal })).len()
    }

    pub fn failures(&self) -> usize {
        self.events("goal_ended", json!({ "result": "failed" })).len()
    }

    pub fn list(&self, name: &str) -> Vec<Value> {
        self.sim.state()[name].as_array().cloned().unwrap_or_default()
    }

    #[track_caller]
    pub fn npc(&self, name: &str) -> Value {
        self.list("npcs").into_iter().find(|npc| npc["name"] == name).expect("someone of that name")
    }

    /// What the object at a place holds.
    pub fn held_at(&self, at: [i32; 2]) -> Value {
        self.list("objects")
            .into_iter()
            .find(|object| object["at"] == json!(at))
            .map_or(Value::Null, |object| object["holds"].clone())
    }

    #[track_caller]
    pub fn decision(&self, npc: &str) -> Value {
        self.sim.explain(npc).expect("a decision")
    }

    /// The best candidate of a goal in the NPC's latest decision.
    #[track_caller]
    pub fn candidate(&self, npc: &str, goal: &str) -> Value {
        let decision = self.decision(npc);
        let found = decision["candidates"]
            .as_array()
            .into_iter()
            .flatten()
            .find(|candidate| candidate["goal"] == goal);
        found.unwrap_or_else(|| panic!("no {goal} in {decision:#}")).clone()
    }
}

pub fn field(width: usize, height: usize) -> String {
    vec![".".repeat(width); height].join("\n")
}

/// `keys` has `;` between them.
pub fn table(header: &str, keys: &str) -> String {
    format!("{header}\n{}\n", keys.replace(';', "\n"))
}

pub fn npc(name: &str, at: [i32; 2], keys: &str) -> String {
    table("[[npcs]]", &format!("name = '{name}'; at = {at:?}; {keys}"))
}

pub fn worker(name: &str, at: [i32; 2], keys: &str) -> String {
    npc(name, at, &format!("type = 'worker'; {keys}"))
}

pub fn object(kind: &str, at: [i32; 2], keys: &str) -> String {
    table("[[objects]]", &format!("kind = '{kind}'; at = {at:?}; {keys}"))
}

pub fn site(kind: &str, at: [i32; 2]) -> String {
    table("[[orders]]", &format!("do = 'build'; kind = '{kind}'; at = {at:?}"))
}

pub fn stock(item: &str, count: u32) -> String {
    table("[[orders]]", &format!("do = 'stock'; item = '{item}'; count = {count}"))
}

pub fn rule(path: &str, keys: &str) -> String {
    table(&format!("[rules.{path}]"), keys)
}

/// The rules for a type, `thinker`, that has only these goals and two stats, `a` at 20 and `b` at 50.
pub fn thinker(goals: &[(&str, &str)]) -> String {
    let names: Vec<&str> = goals.iter().map(|(name, _)| *name).collect();
    let steps =
        |keys: &str| if keys.contains("steps") || keys.contains("wants") { "" } else { "steps = ['wait:5']" };
    let defined: String = goals
        .iter()
        .map(|(name, keys)| rule(&format!("goals.{name}"), &format!("{keys}; {}", steps(keys))))
        .collect();
    let character = [
        rule("types.thinker", "stats = ['a', 'b']; roles = ['thinking']"),
        rule("roles.thinking", &format!("goals = {names:?}")),
        rule("stats.a", "start = 20"),
        rule("stats.b", "start = 50"),
    ];
    character.concat() + &defined
}

#[track_caller]
pub fn near(found: &Value, expected: f64) {
    assert!(
        found.as_f64().is_some_and(|found| (found - expected).abs() < 2e-3),
        "found {found}, expected {expected}"
    );
}

#[track_caller]
pub fn says(found: &Value, words: &str) {
    assert!(found.as_str().is_some_and(|found| found.contains(words)), "found {found}, expected `{words}`");
}

/// A map with a room at its left, whose door faces east. It takes [`WALLS`] as its legend.
pub const HUT: &str = "\
WWWWWW..............
W....W..............
W....D..............
W....W..............
WWWWWW..............";

pub const WALLS: &str = "legend = { W = 'wall', D = 'door' }\n";

/// Seasons of one day each, so that winter begins at [`FROST`] and lasts for `days`.
pub fn short_year(days: u32) -> String {
    rule("seasons", &format!("spring.days = 1; summer.days = 1; autumn.days = 1; winter.days = {days}"))
}

pub const FROST: u32 = 3 * 1440 - 360;

/// So that a test of something else can run for days on a bare map.
pub const SATED: &str =
    "[rules.motives]\nfood.rate = 0\nwater.rate = 0\nfun.rate = 0\ncompany.rate = 0\ncleanliness.rate = 0\n";
