//! Events for scripts, as JSON. The names and fields are a promise.

use serde_json::{Value, json};

use super::Sim;
use crate::base::Tick;
use crate::world::{Ending, Event};

/// Every event, with its fields apart from `tick` and `event`.
pub const EVENT_FIELDS: [(&str, &[&str]); 17] = [
    ("goal_started", &["npc", "goal", "target"]),
    ("goal_ended", &["npc", "goal", "result", "reason"]),
    ("harvested", &["npc", "item", "count", "at"]),
    ("took", &["npc", "item", "count", "at"]),
    ("put", &["npc", "item", "count", "at"]),
    ("crafted", &["npc", "item", "count", "at"]),
    ("gave", &["npc", "other", "item", "count"]),
    ("consumed", &["npc", "item"]),
    ("built", &["kind", "at"]),
    ("dismantled", &["kind", "at"]),
    ("phase_started", &["goal", "phase", "at"]),
    ("condition_started", &["npc", "condition"]),
    ("condition_ended", &["npc", "condition"]),
    ("remembered", &["npc", "other", "memory"]),
    ("said", &["npc", "text"]),
    ("died", &["npc", "cause"]),
    ("alert", &["team", "text", "at"]),
];

impl Sim {
    pub fn event_json(&self, tick: Tick, event: &Event) -> Value {
        let (world, names) = (self.world(), &self.world().rules.names);
        let who = |npc| &*world.npc(npc).name;
        let handled = |npc, item, count: u32, at| json!([who(npc), names.items[item], count, at]);
        let (name, values) = match *event {
            Event::GoalStarted { npc, goal, target } => {
                ("goal_started", json!([who(npc), names.goals[goal], target]))
            }
            Event::GoalEnded { npc, goal, ending } => {
                let (result, reason) = match ending {
                    Ending::Done => ("done", None),
                    Ending::Failed(failure) => ("failed", Some(failure.describe())),
                    Ending::Interrupted => ("interrupted", None),
                };
                ("goal_ended", json!([who(npc), names.goals[goal], result, reason]))
            }
            Event::Harvested { npc, item, count, at } => ("harvested", handled(npc, item, count, at)),
            Event::Took { npc, item, count, at } => ("took", handled(npc, item, count, at)),
            Event::Put { npc, item, count, at } => ("put", handled(npc, item, count, at)),
            Event::Crafted { npc, item, count, at } => ("crafted", handled(npc, item, count, at)),
            Event::Gave { npc, to, item, count } => {
                ("gave", json!([who(npc), who(to), names.items[item], count]))
            }
            Event::Consumed { npc, item } => ("consumed", json!([who(npc), names.items[item]])),
            Event::Built { kind, at } => ("built", json!([names.kinds[kind], at])),
            Event::Dismantled { kind, at } => ("dismantled", json!([names.kinds[kind], at])),
            Event::PhaseStarted { goal, phase, at } => (
                "phase_started",
                json!([names.goals[goal], world.rules.goals[goal].usage.script[usize::from(phase)].name, at]),
            ),
            Event::ConditionStarted { npc, condition } => {
                ("condition_started", json!([who(npc), names.conditions[condition]]))
            }
            Event::ConditionEnded { npc, condition } => {
                ("condition_ended", json!([who(npc), names.conditions[condition]]))
            }
            Event::Remembered { npc, of, memory } => {
                ("remembered", json!([who(npc), who(of), names.memories[memory]]))
            }
            Event::Said { npc, ref text } => ("said", json!([who(npc), text])),
            Event::Died { npc, ref cause } => ("died", json!([who(npc), cause])),
            Event::Alert { team, ref text, at } => ("alert", json!([world.state.teams[team].name, text, at])),
        };
        let mut object = json!({ "tick": tick.0, "event": name });
        let fields = EVENT_FIELDS.iter().filter(|(event, _)| *event == name).flat_map(|(_, fields)| *fields);
        fields
            .zip(values.as_array().into_iter().flatten())
            .for_each(|(field, value)| object[*field] = value.clone());
        object
    }
}
