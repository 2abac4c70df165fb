//! Events as JSON. Scripts rely on these names and fields.

use serde_json::{Value, json};

use crate::base::Tick;
use crate::sim::Sim;
use crate::world::{Ending, Event};

/// Every event, with its fields apart from `tick` and `event`.
pub const EVENT_FIELDS: [(&str, &[&str]); 47] = [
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
    ("bonded", &["npc", "other", "bond"]),
    ("struck", &["npc", "other", "damage"]),
    ("missed", &["npc", "other"]),
    ("spoiled", &["team", "item", "count", "at"]),
    ("wore_out", &["npc", "item", "count"]),
    ("arrived", &["npc", "team", "at"]),
    ("left", &["npc"]),
    ("grew", &["npc", "age"]),
    ("season_started", &["season"]),
    ("incident_started", &["incident"]),
    ("incident_ended", &["incident"]),
    ("objective_met", &["objective", "outcome"]),
    ("steward_ordered", &["team", "policy", "at"]),
    ("directed", &["npc", "hook", "author", "reason", "other"]),
    ("advice_followed", &["npc", "hook"]),
    ("advice_dropped", &["npc", "hook"]),
    ("tale_told", &["text", "at"]),
    ("reacted", &["reaction", "npc", "at"]),
    ("changed", &["effect", "rule", "npc", "name", "count", "at", "text"]),
    ("traded", &["team", "npc", "with", "gave", "got", "at"]),
    ("discovered", &["npc", "discovery"]),
    ("taught", &["npc", "other", "discovery"]),
    ("question_asked", &["question", "options"]),
    ("question_answered", &["question", "option", "default"]),
    ("witnessed", &["npc", "deed", "about", "kind"]),
    ("heard", &["npc", "from", "deed", "about", "kind"]),
    ("met", &["npc", "other"]),
    ("partnered", &["npc", "other"]),
    ("buried", &["npc", "at"]),
    ("ambition_met", &["npc", "ambition"]),
];

/// One of the names in [`EVENT_FIELDS`].
pub fn event_name(event: &Event) -> &'static str {
    match event {
        Event::GoalStarted { .. } => "goal_started",
        Event::GoalEnded { .. } => "goal_ended",
        Event::Harvested { .. } => "harvested",
        Event::Took { .. } => "took",
        Event::Put { .. } => "put",
        Event::Crafted { .. } => "crafted",
        Event::Gave { .. } => "gave",
        Event::Consumed { .. } => "consumed",
        Event::Built { .. } => "built",
        Event::Dismantled { .. } => "dismantled",
        Event::PhaseStarted { .. } => "phase_started",
        Event::ConditionStarted { .. } => "condition_started",
        Event::ConditionEnded { .. } => "condition_ended",
        Event::Remembered { .. } => "remembered",
        Event::Said { .. } => "said",
        Event::Died { .. } => "died",
        Event::Alert { .. } => "alert",
        Event::Bonded { .. } => "bonded",
        Event::Missed { .. } => "missed",
        Event::Struck { .. } => "struck",
        Event::Spoiled { .. } => "spoiled",
        Event::WoreOut { .. } => "wore_out",
        Event::IncidentEnded { .. } => "incident_ended",
        Event::Arrived { .. } => "arrived",
        Event::Left { .. } => "left",
        Event::Grew { .. } => "grew",
        Event::SeasonStarted { .. } => "season_started",
        Event::IncidentStarted { .. } => "incident_started",
        Event::ObjectiveMet { .. } => "objective_met",
        Event::StewardOrdered { .. } => "steward_ordered",
        Event::Directed { .. } => "directed",
        Event::AdviceWeighed { is_followed: true, .. } => "advice_followed",
        Event::AdviceWeighed { .. } => "advice_dropped",
        Event::TaleTold { .. } => "tale_told",
        Event::Reacted { .. } => "reacted",
        Event::Changed(_) => "changed",
        Event::Traded(_) => "traded",
        Event::QuestionAsked { .. } => "question_asked",
        Event::Discovered { .. } => "discovered",
        Event::Taught { .. } => "taught",
        Event::Witnessed { .. } => "witnessed",
        Event::Heard { .. } => "heard",
        Event::Met { .. } => "met",
        Event::Partnered { .. } => "partnered",
        Event::Buried { .. } => "buried",
        Event::AmbitionMet { .. } => "ambition_met",
        Event::QuestionAnswered { .. } => "question_answered",
    }
}

impl Sim {
    pub fn event_json(&self, tick: Tick, event: &Event) -> Value {
        let (world, names) = (self.world(), &self.world().rules.names);
        let who = |npc| &*world.npc(npc).name;
        let values = match *event {
            Event::GoalStarted { npc, goal, target } => json!([who(npc), names.goals[goal], target]),
            Event::GoalEnded { npc, goal, ending } => {
                let (result, reason) = match ending {
                    Ending::Done => ("done", None),
                    Ending::Failed(failure) => ("failed", Some(failure.describe())),
                    Ending::Interrupted => ("interrupted", None),
                };
                json!([who(npc), names.goals[goal], result, reason])
            }
            Event::Harvested { npc, item, count, at }
            | Event::Took { npc, item, count, at }
            | Event::Put { npc, item, count, at }
            | Event::Crafted { npc, item, count, at } => json!([who(npc), names.items[item], count, at]),
            Event::Gave { npc, to, item, count } => json!([who(npc), who(to), names.items[item], count]),
            Event::Consumed { npc, item } => json!([who(npc), names.items[item]]),
            Event::Built { kind, at } | Event::Dismantled { kind, at } => json!([names.kinds[kind], at]),
            Event::PhaseStarted { goal, phase, at } => {
                json!([names.goals[goal], world.rules.goals[goal].usage.script[usize::from(phase)].name, at])
            }
            Event::ConditionStarted { npc, condition } | Event::ConditionEnded { npc, condition } => {
                json!([who(npc), names.conditions[condition]])
            }
            Event::Remembered { npc, of, memory } => json!([who(npc), of.map(who), names.memories[memory]]),
            Event::Bonded { npc, other, bond } => json!([who(npc), who(other), names.bonds[bond]]),
            Event::Missed { npc, other } => json!([who(npc), who(other)]),
            Event::Struck { npc, other, damage } => json!([who(npc), who(other), damage]),
            Event::Spoiled { team, item, count, at } => {
                json!([world.state.teams[team].name, names.items[item], count, at])
            }
            Event::Arrived { npc, at } => json!([who(npc), world.state.teams[world.npc(npc).team].name, at]),
            Event::Left { npc } => json!([who(npc)]),
            Event::Grew { npc, age } => json!([who(npc), names.ages[age]]),
            Event::SeasonStarted { season: ref name }
            | Event::IncidentStarted { incident: ref name }
            | Event::IncidentEnded { incident: ref name } => json!([name]),
            Event::ObjectiveMet { ref objective, outcome } => json!([objective, outcome]),
            Event::WoreOut { npc, item, count } => json!([who(npc), names.items[item], count]),
            Event::StewardOrdered { team, ref policy, at, .. } => {
                json!([world.state.teams[team].name, policy, at])
            }
            Event::Directed { npc, hook, author, ref reason, other, .. } => {
                json!([who(npc), hook, author, reason, other.map(who)])
            }
            Event::AdviceWeighed { npc, hook, .. } => json!([who(npc), hook]),
            Event::TaleTold { ref text, at } => json!([text, at]),
            Event::Reacted { ref reaction, npc, at } => json!([reaction, npc.map(who), at]),
            Event::Changed(ref it) => {
                json!([it.effect, it.rule, it.npc.map(who), it.name, it.count, it.at, it.text])
            }
            Event::Traded(ref it) => {
                let [gave, got] = [&it.gave, &it.got].map(|items| Value::from_iter(items.iter().cloned()));
                json!([
                    it.team.map(|team| &world.state.teams[team].name),
                    it.npc.map(who),
                    it.with,
                    gave,
                    got,
                    it.at
                ])
            }
            Event::Discovered { npc, ref discovery } => json!([who(npc), discovery]),
            Event::Taught { npc, other, ref discovery } => json!([who(npc), who(other), discovery]),
            Event::Witnessed { npc, deed, about, ref kind } => json!([who(npc), deed, who(about), kind]),
            Event::Heard { npc, from, deed, about, ref kind } => {
                json!([who(npc), who(from), deed, who(about), kind])
            }
            Event::Met { npc, other } | Event::Partnered { npc, other } => json!([who(npc), who(other)]),
            Event::Buried { npc, at } => json!([who(npc), at]),
            Event::AmbitionMet { npc, ref ambition } => json!([who(npc), ambition]),
            Event::QuestionAsked { ref question, ref options } => json!([question, options]),
            Event::QuestionAnswered { ref question, ref option, is_default, .. } => {
                json!([question, option, is_default])
            }
            Event::Said { npc, ref text } | Event::Died { npc, cause: ref text } => json!([who(npc), text]),
            Event::Alert { team, ref text, at } => json!([world.state.teams[team].name, text, at]),
        };
        let name = event_name(event);
        let mut object = json!({ "tick": tick.0, "event": name });
        let fields = EVENT_FIELDS.iter().filter(|(event, _)| *event == name).flat_map(|(_, fields)| *fields);
        fields
            .zip(values.as_array().into_iter().flatten())
            .for_each(|(field, value)| object[*field] = value.clone());
        object
    }
}
