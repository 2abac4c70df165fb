//! The built-in director's rules: what happens to someone, and how it changes them.

use super::compile::Context;
use super::source::{Fields, Value};
use super::{ConditionId, GoalId, IncidentId, MemoryId, Rules, Tale, TargetSpec, limits};
use crate::base::TICKS_PER_DAY;
use crate::base::text::fold;

/// The most that a director can multiply an offer by.
pub const MOST_FAVOUR: f32 = 2.0;
/// The most that it can add to an opinion, or take away.
pub const MOST_BIAS: f32 = 50.0;

/// Words to look for in a text. One that is written with a star, as "paint*", may go on: "painter".
#[derive(Debug)]
pub struct Words(Vec<String>);

impl Words {
    fn read(list: Value) -> Option<Self> {
        let word = |value: Value| {
            let written = value.text()?;
            match spaced_out(&written) {
                words if words.trim().is_empty() => {
                    value.refuse("this has no letters", "write a word, or a few")
                }
                words if written.ends_with('*') => Some(words.trim_end().to_owned()),
                words => Some(words),
            }
        };
        match list.one_or_many() {
            words if (1..=limits::WORDS).contains(&words.len()) => {
                Some(Self(words.into_iter().filter_map(word).collect()))
            }
            _ => list.refuse(
                format!("a cue needs from 1 to {} words", limits::WORDS),
                "split a longer list between two cues",
            ),
        }
    }

    pub fn are_in(&self, text: &Prose) -> bool {
        self.0.iter().any(|word| text.0.contains(word))
    }
}

/// A text that is ready to be searched for [`Words`].
pub struct Prose(String);

impl Prose {
    /// Only this many letters are read, so that no text can stall a tick.
    const LONGEST: usize = 1000;

    pub fn of(text: &str) -> Self {
        Self(spaced_out(&String::from_iter(text.chars().take(Self::LONGEST))))
    }
}

/// Each word in lower case, with a space on either side.
fn spaced_out(text: &str) -> String {
    fold(text)
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .flat_map(|word| [" ", word])
        .chain([" "])
        .collect()
}

#[derive(Debug)]
pub enum Trigger {
    Backstory(Words),
    Memory(MemoryId),
    Condition(ConditionId),
    Incident(IncidentId),
    /// This many memories of one other person have any of the words.
    Recalls(Words, u32),
}

#[derive(Debug)]
pub struct Cue {
    pub trigger: Trigger,
    pub reason: Tale,
    /// By axis.
    pub personality: Vec<(usize, f32)>,
    pub incentives: Vec<(GoalId, f32)>,
    pub offers: Vec<(GoalId, f32)>,
    /// The offer whose distant place it points at.
    pub visit: Option<GoalId>,
    pub bias: Option<f32>,
    /// For how long its passing effects last.
    pub lasts: u32,
    pub cooldown: u32,
}

impl Cue {
    pub const TRIGGERS: [&str; 5] = ["backstory", "memory", "condition", "incident", "recalls"];
    const EFFECTS: [&str; 5] = ["personality", "incentives", "offers", "visit", "bias"];

    /// `is_offer` tells the goals that are offers.
    pub(super) fn read(fields: &Fields, cx: &Context, is_offer: impl Fn(GoalId) -> bool) -> Option<Self> {
        let (names, lean) = (cx.names, |value: Value| value.number_in(-1.0..=1.0));
        let offer = |name: Value| match names.goals.read(name)? {
            goal if is_offer(goal) => Some(goal),
            _ => name.refuse("this is a goal, not an offer", "put it under `incentives`"),
        };
        fields.text("about");
        if Self::EFFECTS.iter().all(|key| fields.table.peek(key).is_none()) {
            fields
                .table
                .error("this cue changes nothing", format!("give some of: {}", Self::EFFECTS.join(", ")));
        }
        let trigger = read_trigger(fields, cx);
        let has_other =
            !matches!(trigger, Some(Trigger::Backstory(_) | Trigger::Condition(_) | Trigger::Incident(_)));
        let reason = fields.require("reason", |value| {
            Tale::read(value, if has_other { &["name", "other"] } else { &["name"] })
        });
        let bias = fields.read("bias", |value| match has_other {
            true => value.number_in(-MOST_BIAS..=MOST_BIAS),
            false => {
                value.refuse("there is no one for this bias to be about", "use it with `recalls` or `memory`")
            }
        });
        let personality = fields.pairs("personality", |key| cx.axis(key.folded()?, key), lean);
        let incentives = fields.pairs("incentives", |key| names.goals.read(key), lean);
        let offers = fields.pairs("offers", offer, |value| value.number_in(0.0..=MOST_FAVOUR));
        let (visit, lasts) =
            (fields.read("visit", offer), fields.read("lasts", Value::positive).unwrap_or(2 * TICKS_PER_DAY));
        let cooldown = fields.read("cooldown", Value::ticks).unwrap_or(lasts);
        Some(Self {
            cooldown,
            trigger: trigger?,
            reason: reason?,
            personality,
            incentives,
            offers,
            visit,
            bias,
            lasts,
        })
    }
}

fn read_trigger(fields: &Fields, cx: &Context) -> Option<Trigger> {
    let given = Vec::from_iter(Cue::TRIGGERS.into_iter().filter_map(|key| Some((key, fields.get(key)?))));
    let times = fields.read("times", |value| match given[..] {
        [("recalls", _), ..] => value.whole_in(1..=32),
        _ => value.refuse("`times` counts what a cue `recalls`", "leave it out"),
    });
    let [(key, value)] = given[..] else {
        fields
            .table
            .error("a cue needs exactly one trigger", format!("give one of: {}", Cue::TRIGGERS.join(", ")));
        return None;
    };
    Some(match key {
        "backstory" => Trigger::Backstory(Words::read(value)?),
        "memory" => Trigger::Memory(cx.names.memories.read(value)?),
        "condition" => Trigger::Condition(cx.names.conditions.read(value)?),
        "incident" => Trigger::Incident(cx.names.incidents.read(value)?),
        _ => Trigger::Recalls(Words::read(value)?, times.unwrap_or(1)),
    })
}

impl Rules {
    /// The kind of object that makes an offer, unless an item does.
    pub fn offered_by(&self, offer: GoalId) -> Option<super::KindId> {
        match self.goals[offer].target {
            TargetSpec::Object { kind, .. } if self.goals[offer].offer.is_some() => Some(kind),
            _ => None,
        }
    }
}
