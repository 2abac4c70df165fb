//! The built-in director's rules: what happens to someone, and how it changes them.

use super::declare::*;
use super::tale::{Tale, tale};
use super::{ConditionId, GoalId, IncidentId, MemoryId, limits};
use crate::base::text::fold;
use crate::base::{Id, TICKS_PER_DAY};

/// The most that a director can multiply an offer by.
pub const MOST_FAVOUR: f32 = 2.0;
/// The most that it can add to an opinion, or take away.
pub const MOST_BIAS: f32 = 50.0;

/// Words to look for in a text. One that is written with a star, as "paint*", may go on: "painter".
#[derive(Debug)]
pub struct Words(Vec<String>);

impl Words {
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

fn words() -> Shape<Words> {
    let word = text().then(|written, value, _| match spaced_out(&written) {
        words if words.trim().is_empty() => value.refuse("this has no letters", "write a word, or a few"),
        words if written.ends_with('*') => Some(words.trim_end().to_owned()),
        words => Some(words),
    });
    word.one_or_many().then(|words, list, _| match list.one_or_many().len() {
        1..=limits::WORDS => Some(Words(words)),
        _ => list.refuse(
            format!("a cue needs from 1 to {} words", limits::WORDS),
            "split a longer list between two cues",
        ),
    })
}

variants! {
    /// A cue has exactly one of these triggers.
    #[derive(Debug)]
    pub enum Trigger("") {
        /// It is given on arrival, if the first 1,000 letters of the backstory have any of these words.
        /// `paint*` also finds `painter`.
        "backstory" => Backstory(backstory: Words = words().required()),
        /// It is given on gaining this memory.
        "memory" => Memory(memory: MemoryId = memory().required()),
        /// It is given when this condition starts.
        "condition" => Condition(condition: ConditionId = name!(conditions, "condition").required()),
        /// It is given to the whole colony when this incident begins. One that changes only `personality` and
        /// `incentives` is a lesson, and is given when it ends.
        "incident" => Incident(incident: IncidentId = incident().required()),
        /// It is given on a new memory of someone, if the memory's `about` has any of these words.
        "recalls" => Recalls(
            recalls: Words = words().required(),
            /// How many such memories of that person there must be.
            times: u32 = whole_in(1..=32).or(1),
        ),
    }
}

fn offer() -> Shape<GoalId> {
    goal().then(|goal, name, cx| match goal.index() >= cx.names.goal_count {
        true => Some(goal),
        false => name.refuse("this is a goal, not an offer", "put it under `incentives`"),
    })
}

table! {
    /// One of the built-in director's rules: something that happens to an NPC, and how it changes them.
    #[derive(Debug)]
    pub struct Cue("Cue") {
        /// A note for readers of the file.
        _about as "about": String = text().or_empty(),
        trigger: Trigger = one_of("a cue needs exactly one trigger"),
        /// What the inspector gives as the reason, with `{name}`, and for a memory also `{other}`.
        reason: Tale = tale(&["name", "other"]).required(),
        /// Added to these axes of personality, which stop at 1 either way.
        personality: Vec<(usize, f32)> = axis().to(number_in(-1.0..=1.0)).or_empty(),
        /// Lasting leanings. Each replaces the director's last for that goal, and adds to the world file's.
        /// Apart from a backstory's, it is given only to those whose roles have the goal.
        incentives: Vec<(GoalId, f32)> = goal().to(number_in(-1.0..=1.0)).or_empty(),
        /// Multiplies the scores of these offers. 0 hides one.
        offers: Vec<(GoalId, f32)> = offer().to(number_in(0.0..=MOST_FAVOUR)).or_empty(),
        /// Points to the nearest distant place that makes this offer, until it has been used.
        visit: Option<GoalId> = offer().optional(),
        /// Added to the opinion of the other person in the memory.
        bias: Option<f32> = number_in(-MOST_BIAS..=MOST_BIAS).optional(),
        /// The ticks for which `offers`, `visit` and `bias` last.
        lasts: u32 = positive().or(2 * TICKS_PER_DAY),
        /// The ticks before it can be given again. Left out, it is as long as it lasts.
        cooldown: Option<u32> = ticks().optional(),
    }
}

impl Cue {
    /// Whether all that it changes lasts for good.
    pub fn is_lesson(&self) -> bool {
        self.offers.is_empty() && self.visit.is_none()
    }

    pub(super) fn define(entry: &Entry, cx: &Context) -> Option<Self> {
        const EFFECTS: [&str; 5] = ["personality", "incentives", "offers", "visit", "bias"];
        if EFFECTS.iter().all(|key| entry.body.peek(key).is_none()) {
            entry.body.error("this cue changes nothing", format!("give some of: {}", EFFECTS.join(", ")));
        }
        let read = Self::read_entry(entry, cx)?;
        if !matches!(read.trigger, Trigger::Memory(_) | Trigger::Recalls(..)) {
            if let Some(bias) = entry.body.peek("bias") {
                bias.error("there is no one for this bias to be about", "use it with `recalls` or `memory`");
            }
            tale(&["name"]).read(entry.body.peek("reason")?, cx)?;
        }
        Some(read)
    }
}
