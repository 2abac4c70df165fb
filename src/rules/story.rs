//! What happens to a colony, and what it is for: incidents and objectives.

use super::compile::Context;
use super::source::{Fields, Value};
use super::*;

use crate::base::Tick;

#[derive(Debug, Default)]
pub struct Story {
    /// Those that come by themselves.
    pub incidents: Vec<IncidentId>,
    /// Ticks before the first can come, and the mean between one and the next.
    pub calm: u32,
    pub every: u32,
    /// Multiplies how many come from other teams.
    pub difficulty: f32,
    /// For those who join the colony.
    pub names: Vec<String>,
    /// Those that are warned of at a set time, whatever else happens.
    pub schedule: Vec<(IncidentId, Tick)>,
    pub charts: Vec<(String, Input)>,
    /// The titles of the charts whose present reading is always on the screen.
    pub headlines: Vec<String>,
}

impl Story {
    pub(super) fn read(fields: &Fields, cx: &Context) -> Self {
        let mut charts = fields.pairs("charts", Value::text, |value| Input::read(value, cx));
        if let Some(written) = fields.get("charts").filter(|_| charts.len() > limits::CHARTS) {
            written
                .error(format!("there can be at most {} charts", limits::CHARTS), "remove some with `unset`");
            charts.clear();
        }
        Self {
            incidents: fields.few("incidents", limits::STORY_PARTS, |value| cx.names.incidents.read(value)),
            schedule: fields.pairs(
                "schedule",
                |key| cx.names.incidents.read(key),
                |value| value.positive().map(Tick),
            ),
            headlines: fields.few("headlines", limits::CHARTS, |value| match value.text()? {
                title if charts.iter().any(|(charted, _)| *charted == title) => Some(title),
                title => value.unknown(
                    format!("there is no chart `{title}`"),
                    &title,
                    charts.iter().map(|(charted, _)| charted.as_str()),
                ),
            }),
            calm: fields.read("calm", Value::ticks).unwrap_or(0),
            every: fields.read("every", |value| value.whole_in(60..=1_000_000)).unwrap_or(2880),
            difficulty: fields.read("difficulty", |value| value.number_in(0.0..=10.0)).unwrap_or(1.0),
            names: fields.few("names", limits::DEFINITIONS, |value| match value.text()? {
                name if (1..=60).contains(&name.chars().count()) => Some(name),
                _ => value.refuse("this name is empty, or too long", "use from 1 to 60 letters"),
            }),
            charts,
        }
    }
}

#[derive(Debug)]
pub struct Incident {
    pub name: String,
    /// Its chance against the others.
    pub scoring: Scoring,
    pub cooldown: u32,
    /// An alert, `notice` ticks ahead.
    pub warning: Option<Tale>,
    pub notice: u32,
    pub tale: Option<Tale>,
    /// Told when it is over, and its visitors are dead or gone.
    pub aftermath: Option<Tale>,
    /// Everyone has the first from the warning on, and then the second for as long as it `lasts`.
    pub warning_tags: Bits,
    pub tags: Bits,
    pub lasts: u32,
    pub arrival: Option<Arrival>,
    /// Plants that bear these are stripped.
    pub ruins: Option<GoodsId>,
    /// Left in a pile by the hearth.
    pub brings: Vec<(ItemId, u32)>,
    /// Everyone in the colony remembers it.
    pub memory: Option<MemoryId>,
}

impl Incident {
    pub(super) fn read(name: String, fields: &Fields, cx: &Context) -> Self {
        let (names, ticks) = (cx.names, |key| fields.read(key, Value::ticks).unwrap_or(0));
        fields.text("about");
        Self {
            scoring: Scoring::read(fields, cx),
            cooldown: ticks("cooldown"),
            warning: fields.read("warning", |value| Tale::read(value, &["direction"])),
            notice: ticks("notice"),
            tale: fields.read("tale", |value| Tale::read(value, &["direction", "count", "name", "parents"])),
            aftermath: fields.read("aftermath", |value| Tale::read(value, &["count", "killed"])),
            warning_tags: names.tags.find(&format!("warning.{name}")).map(TagId::index).into_iter().collect(),
            tags: names.tags_given("incident", &name, fields),
            lasts: ticks("lasts"),
            arrival: fields.read("arrive", |value| Arrival::read(&value.fields(), cx)),
            ruins: fields.read("ruins", |value| names.goods.read(value)),
            brings: fields.pairs("brings", |key| names.items.read(key), Value::positive),
            memory: fields.read("memory", |value| names.memories.read(value)),
            name,
        }
    }
}

/// NPCs that an incident brings.
#[derive(Debug)]
pub struct Arrival {
    pub kind: TypeId,
    pub age: Option<AgeId>,
    /// Without one, they join the colony.
    pub team: Option<String>,
    /// How many come: this, and each of those inputs times its amount.
    pub count: f32,
    pub per: Vec<(Input, f32)>,
    /// Each is given two of these traits, and one of these backstories.
    pub traits: Vec<TraitId>,
    pub backstories: Vec<String>,
    pub roles: Vec<RoleId>,
    pub carries: Vec<(ItemId, u32)>,
    pub motives: Vec<(GaugeId, f32)>,
    /// They are born at the hearth, to two members who share this bond.
    pub born_to: Option<BondId>,
    /// Those of another team are gone after this long, wherever they are.
    pub stays: u32,
}

impl Arrival {
    fn read(fields: &Fields, cx: &Context) -> Option<Self> {
        let names = cx.names;
        let kind = fields.require("type", |value| names.types.read(value));
        let arrival = Self {
            kind: kind.unwrap_or_default(),
            age: fields.read("age", |value| names.ages.read(value)),
            team: fields.read("team", |value| match value.folded()? {
                name if name.is_empty() || name == "none" => value
                    .refuse("they need a team with a name", "leave `team` out to have them join the colony"),
                name => Some(name),
            }),
            count: fields.read("count", Value::not_negative).unwrap_or(1.0),
            per: fields.pairs("per", |key| Input::read(key, cx), Value::number),
            traits: fields.each("traits", |value| names.traits.read(value)),
            backstories: fields.each("backstories", Value::text),
            roles: fields.each("roles", |value| names.roles.read(value)),
            carries: fields.pairs("carries", |key| names.items.read(key), Value::positive),
            motives: fields.pairs("motives", |key| names.motive(key), Gauge::read_level),
            born_to: fields.read("born_to", |value| names.bonds.read(value)),
            stays: fields.read("stays", Value::positive).unwrap_or(2 * crate::base::TICKS_PER_DAY),
        };
        kind.map(|_| arrival)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Won,
    Lost,
}

impl Outcome {
    pub const NAMED: [(&str, Self); 2] = [("won", Self::Won), ("lost", Self::Lost)];

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }
}

#[derive(Debug)]
pub struct Requirement {
    pub input: Input,
    pub at_least: Option<Input>,
    pub at_most: Option<Input>,
}

impl Requirement {
    fn read(fields: &Fields, cx: &Context) -> Option<Self> {
        let bound = |key| fields.read(key, |value| Input::read(value, cx));
        let (at_least, at_most) = (bound("at_least"), bound("at_most"));
        if fields.table.peek("at_least").or(fields.table.peek("at_most")).is_none() {
            fields.table.error("this requirement has no bound", "give `at_least` or `at_most`");
        }
        Some(Self { input: fields.require("input", |value| Input::read(value, cx))?, at_least, at_most })
    }

    pub fn is_met(&self, read: impl Fn(&Input) -> f32) -> bool {
        let reading = read(&self.input);
        self.at_least.as_ref().is_none_or(|least| reading >= read(least))
            && self.at_most.as_ref().is_none_or(|most| reading <= read(most))
    }
}

/// A milestone, or with an `outcome`, a way to win or to lose.
#[derive(Debug)]
pub struct Objective {
    pub name: String,
    pub text: String,
    /// How to go about it.
    pub about: String,
    /// Shown over the map while this is the next objective.
    pub lesson: Option<String>,
    pub after: Option<ObjectiveId>,
    pub requires: Vec<Requirement>,
    /// It is met when the player does this, by its name in the config file, and not by itself.
    pub action: Option<String>,
    pub outcome: Option<Outcome>,
    pub tale: Option<Tale>,
    pub triggers: Option<IncidentId>,
}

impl Objective {
    /// What an objective can wait for the player to do.
    pub const ACTIONS: [&str; 12] = [
        "pause",
        "faster",
        "next_colonist",
        "profile",
        "look",
        "jobs",
        "shelter",
        "alert",
        "annals",
        "who",
        "timeline",
        "inspect",
    ];

    pub(super) fn read(name: String, fields: &Fields, cx: &Context) -> Self {
        let requires =
            fields.table.peek("requires").filter(|list| !list.is_list() || !list.list().is_empty());
        match (requires, fields.table.peek("action")) {
            (None, None) => fields.table.error(
                "this objective would be met at once",
                "add requires = [{ input = \"day\", at_least = 10 }], or an `action`",
            ),
            (Some(_), Some(action)) => action.error(
                "an objective cannot have both `requires` and an `action`",
                "make two objectives, one `after` the other",
            ),
            _ => {}
        }
        let is_earlier = |other: ObjectiveId| Some(other) < cx.names.objectives.find(&name);
        Self {
            text: fields.require("text", Value::text).unwrap_or_default(),
            about: fields.text("about"),
            lesson: fields.read("lesson", Value::text),
            after: fields.read("after", |value| match cx.names.objectives.read(value)? {
                other if is_earlier(other) => Some(other),
                _ => value
                    .refuse("an objective can come only after one that is written before it", "move it down"),
            }),
            requires: fields
                .few("requires", limits::CONSIDERATIONS, |value| Requirement::read(&value.fields(), cx)),
            action: fields.read("action", |value| {
                value.word("action", &Self::ACTIONS.map(|it| (it, it))).map(str::to_owned)
            }),
            outcome: fields.read("outcome", |value| value.word("outcome", &Outcome::NAMED)),
            tale: fields.read("tale", |value| Tale::read(value, &[])),
            triggers: fields.read("triggers", |value| cx.names.incidents.read(value)),
            name,
        }
    }
}
