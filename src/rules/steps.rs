//! Steps: the primitive things that an NPC can do. Goals, offers, recipes and tasks are all lists of them.

use super::compile::Context;
use super::source::{Fields, Value};
use super::{Gauge, GaugeId, GoodsId, LONGEST_SIGHT, MemoryId, TargetSpec};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Waypoint {
    Target,
    Source,
    Destination,
}

/// Whom a step affects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    Doer,
    Target,
    Both,
    /// Everyone close enough to notice.
    Witnesses,
}

#[derive(Clone, Debug)]
pub struct Blow {
    pub on: GaugeId,
    pub damage: f32,
    /// In tiles; 1 is hand to hand.
    pub range: u32,
    /// From one blow to the next.
    pub ticks: u32,
    /// Of hitting, without any skill.
    pub chance: f32,
    /// Whether it goes on until the other is dead or out of sight.
    pub repeats: bool,
    /// What someone who is killed by it has died of.
    pub death: Option<String>,
}

/// A step that handles items takes `None` to mean the item that its candidate bound.
#[derive(Clone, Debug)]
pub enum Verb {
    Find(TargetSpec),
    Go(Waypoint),
    /// `take` and `harvest`: the source decides whether it takes work.
    Collect(Option<GoodsId>),
    Put(Option<GoodsId>),
    Give(Option<GoodsId>),
    Consume(Option<GoodsId>, Who),
    Build,
    Dismantle,
    Craft,
    Use,
    Say(String),
    Wait(u32),
    /// Like waiting, but quicker with skill.
    Work(u32),
    /// Tops up the target's reserve.
    Refill(Option<GoodsId>),
    Strike(Blow),
    /// Tells teammates within this many tiles of every danger that it knows.
    Warn(u32),
    /// Takes from another team's store, if one is in sight.
    Plunder(Option<GoodsId>),
    /// Leaves the map for good.
    Leave,
    Change {
        on: GaugeId,
        by: f32,
        who: Who,
    },
    Remember(MemoryId, Who),
    /// Lets teammates within this many tiles know where and how the NPC is.
    Call(u32),
    Flee(u32),
    Wander(u32),
    Explore,
    /// Swaps news with the target.
    Tell,
}

impl Verb {
    pub fn needs_person(&self) -> bool {
        matches!(self, Self::Give(_) | Self::Tell | Self::Strike(_) | Self::Consume(_, Who::Target))
    }

    pub fn needs_object(&self) -> bool {
        matches!(self, Self::Collect(_) | Self::Put(_) | Self::Build | Self::Dismantle | Self::Refill(_))
    }
}

#[derive(Clone, Debug)]
pub struct Step {
    /// As it is shown in a plan: `go:target`.
    pub label: String,
    pub verb: Verb,
}

pub const VERBS: [&str; 26] = [
    "find",
    "go",
    "take",
    "harvest",
    "put",
    "give",
    "consume",
    "build",
    "dismantle",
    "craft",
    "use",
    "say",
    "wait",
    "change",
    "remember",
    "call",
    "flee",
    "wander",
    "explore",
    "tell",
    "work",
    "refill",
    "strike",
    "warn",
    "plunder",
    "leave",
];

/// The one argument that most verbs take, from after the colon or from a key of the table.
struct Argument<'a, 'f> {
    step: Value<'a>,
    inline: Option<String>,
    fields: Option<&'f Fields<'a>>,
    used: bool,
}

impl<'a> Argument<'a, '_> {
    fn key(&self, key: &'static str) -> Option<Value<'a>> {
        self.fields?.get(key)
    }

    fn optional(&mut self, key: &'static str) -> Option<(String, Value<'a>)> {
        self.used = true;
        match self.key(key) {
            Some(value) => Some((value.text()?, value)),
            None => Some((self.inline.clone()?, self.step)),
        }
    }

    fn required(&mut self, key: &'static str) -> Option<(String, Value<'a>)> {
        self.optional(key).or_else(|| {
            self.step.refuse(
                format!("this step needs its `{key}`"),
                format!("write it after a colon, or as a table with the key `{key}`"),
            )
        })
    }

    fn whole(&mut self, key: &'static str, most: u32) -> Option<u32> {
        if let Some(value) = self.key(key) {
            return value.whole_in(0..=most);
        }
        let (text, written) = self.required(key)?;
        let number = text.parse().ok().filter(|number| *number <= most);
        number.or_else(|| {
            written.refuse(
                format!("expected a whole number of {key} up to {most}, found `{text}`"),
                "for example: \"wait:10\"",
            )
        })
    }

    /// The outer `None` is a mistake; the inner one is an argument left out.
    fn goods(&mut self, cx: &Context) -> Option<Option<GoodsId>> {
        match self.optional("item") {
            Some((name, written)) => cx.names.goods.read_part(written, &name).map(Some),
            None => Some(None),
        }
    }

    fn who(&self, allowed: usize, default: Who) -> Who {
        let named = [
            ("self", Who::Doer),
            ("target", Who::Target),
            ("both", Who::Both),
            ("witnesses", Who::Witnesses),
        ];
        self.key("who").and_then(|who| who.word("person", &named[..allowed])).unwrap_or(default)
    }
}

impl Step {
    pub(super) fn built_in(label: &str, verb: Verb) -> Self {
        Self { label: label.to_owned(), verb }
    }

    /// `"verb"`, `"verb:argument"` or `{ do = "verb", … }`.
    pub(super) fn read(step: Value, cx: &Context) -> Option<Self> {
        let fields = (!step.is_text()).then(|| step.fields());
        let label = fields.as_ref().map_or_else(|| step.text(), |fields| fields.require("do", Value::text));
        let verb = label.as_ref().and_then(|label| {
            let verb = label.split(':').next().unwrap_or_default().trim().to_lowercase();
            step.word_in(&verb, "step", &VERBS.map(|verb| (verb, verb)))
        });
        let (Some(label), Some(verb)) = (label, verb) else { return fields?.abandon() };
        let inline = label.split_once(':').map(|(_, argument)| argument.trim().to_owned());
        let mut argument = Argument { step, inline, fields: fields.as_ref(), used: false };
        let meaning = read_verb(verb, &mut argument, cx)?;
        if argument.inline.is_some() && !argument.used {
            return step
                .refuse(format!("`{verb}` takes nothing after a colon"), format!("write \"{verb}\" alone"));
        }
        Some(Self { label, verb: meaning })
    }
}

fn read_verb(verb: &str, argument: &mut Argument, cx: &Context) -> Option<Verb> {
    Some(match verb {
        "find" => Verb::Find(match argument.key("target") {
            Some(table) => match TargetSpec::read(table, cx)? {
                TargetSpec::Task(_) => {
                    return table.refuse("a step cannot find a task", "make it the goal's target");
                }
                target => target,
            },
            None => argument
                .required("name")
                .and_then(|(name, written)| TargetSpec::from_name(&name, written, cx))?,
        }),
        "go" => Verb::Go(match argument.optional("to") {
            Some((place, written)) => {
                let places = [
                    ("target", Waypoint::Target),
                    ("source", Waypoint::Source),
                    ("destination", Waypoint::Destination),
                ];
                written.word_in(&place.to_lowercase(), "place", &places)?
            }
            None => Waypoint::Target,
        }),
        "take" | "harvest" => Verb::Collect(argument.goods(cx)?),
        "put" => Verb::Put(argument.goods(cx)?),
        "give" => Verb::Give(argument.goods(cx)?),
        "consume" => {
            let who = argument.who(2, Who::Doer);
            Verb::Consume(argument.goods(cx)?, who)
        }
        "build" => Verb::Build,
        "dismantle" => Verb::Dismantle,
        "craft" => Verb::Craft,
        "use" => Verb::Use,
        "say" => Verb::Say(argument.required("text")?.0),
        "wait" => Verb::Wait(argument.whole("ticks", 1_000_000)?),
        "change" => {
            let who = argument.who(4, Who::Doer);
            let on =
                argument.required("on").and_then(|(name, written)| cx.names.gauges.read_part(written, &name));
            let by = argument.key("by").or_else(|| {
                argument
                    .step
                    .refuse("this step needs `by`", "write { do = \"change\", on = NAME, by = NUMBER }")
            });
            Verb::Change { on: on?, by: by?.number()?, who }
        }
        "remember" => {
            let who = argument.who(4, Who::Target);
            let (name, written) = argument.required("memory")?;
            Verb::Remember(cx.names.memories.read_part(written, &name)?, who)
        }
        "call" => Verb::Call(argument.whole("tiles", 256)?),
        "flee" => Verb::Flee(argument.whole("tiles", 64)?),
        "wander" => Verb::Wander(argument.whole("tiles", 64)?),
        "work" => Verb::Work(argument.whole("ticks", 1_000_000)?),
        "refill" => Verb::Refill(argument.goods(cx)?),
        "strike" => Verb::Strike(read_blow(argument, cx)?),
        "warn" => Verb::Warn(argument.whole("tiles", 64)?),
        "plunder" => Verb::Plunder(argument.goods(cx)?),
        "leave" => Verb::Leave,
        "explore" => Verb::Explore,
        _ => Verb::Tell,
    })
}

fn read_blow(argument: &mut Argument, cx: &Context) -> Option<Blow> {
    let on = argument.required("on").and_then(|(name, written)| cx.names.gauges.read_part(written, &name));
    let blow = Blow {
        on: on.unwrap_or_default(),
        damage: argument.key("damage").and_then(Gauge::read_level).unwrap_or(5.0),
        range: argument
            .key("tiles")
            .and_then(|value| value.whole_in(1..=LONGEST_SIGHT.unsigned_abs()))
            .unwrap_or(1),
        ticks: argument.key("ticks").and_then(|value| value.whole_in(2..=1000)).unwrap_or(3),
        chance: argument.key("chance").and_then(|value| value.number_in(0.0..=1.0)).unwrap_or(1.0),
        repeats: argument.key("repeat").and_then(Value::flag).unwrap_or(false),
        death: argument.key("death").and_then(Value::text),
    };
    on.map(|_| blow)
}
