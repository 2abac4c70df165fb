//! The shapes of stories: which turns in people's lives make one, and how it is told.

use super::declare::*;
use super::source::Value;
use super::tale::{Tale, tale};

words! {
    /// A sort of turn in a life. docs/lives.md says who it happens to, and what it is `of`.
    pub enum Milestone {
        "arrived" => Arrived,
        "born" => Born,
        "grew" => Grew,
        "became" => Became,
        "bonded" => Bonded,
        "unbonded" => Unbonded,
        "remembered" => Remembered,
        "did" => Did,
        "invented" => Invented,
        "accused" => Accused,
        "convicted" => Convicted,
        "cleared" => Cleared,
        "answered" => Answered,
        "discovered" => Discovered,
        "taught" => Taught,
        "aspired" => Aspired,
        "achieved" => Achieved,
        "left" => Left,
        "died" => Died,
        "found" => Found,
        "buried" => Buried,
    }
}

impl Milestone {
    pub const RIGHTLY: &str = "rightly";
    pub const WRONGLY: &str = "wrongly";

    /// Reads one name under `of`.
    fn read_of(self, value: Value, Context { names, .. }: &Context) -> Option<String> {
        match self {
            Self::Arrived | Self::Born => names.types.read(value).map(drop),
            Self::Grew => names.ages.read(value).map(drop),
            Self::Bonded | Self::Unbonded => names.bonds.read(value).map(drop),
            Self::Remembered => names.memories.read(value).map(drop),
            Self::Did | Self::Invented | Self::Accused => names.deeds.read(value).map(drop),
            Self::Convicted | Self::Cleared => {
                value.word("verdict", &[(Self::RIGHTLY, ()), (Self::WRONGLY, ())])
            }
            Self::Became | Self::Discovered | Self::Taught | Self::Aspired | Self::Achieved => {
                names.traits.read(value).map(drop)
            }
            Self::Answered => names.questions.read(value).map(drop),
            Self::Died => Some(()),
            Self::Left | Self::Found | Self::Buried => {
                value.refuse(format!("`{}` is not of anything", self.name()), "leave `of` out")
            }
        }?;
        value.folded()
    }
}

words! {
    /// Who plays a part in a beat.
    pub enum Part {
        "name" => Name,
        "other" => Other,
        "either" => Either,
        "anyone" => Anyone,
    }
}

table! {
    /// One turn of a story, and the sentence that tells it.
    #[derive(Debug)]
    pub struct Beat("Beat") {
        /// The [milestone](lives.md#stories) that it is.
        on: Milestone = word("milestone", &Milestone::NAMED).required(),
        /// Only milestones of these deeds, bonds, discoveries or the like count.
        _of as "of": () = described(text().one_or_many().form),
        /// Whom it happens to, or who does it. `name` and `other` are whoever first fits them.
        by: Part = word("part", &Part::NAMED).or("name"),
        /// The second person in it.
        to: Part = word("part", &Part::NAMED).or("anyone"),
        /// The story is told without it.
        is_optional as "optional": bool = switch(),
        /// The story is not told if this happened between the beats on either side. It has no `text`.
        is_ruled_out as "never": bool = switch(),
        /// It counts only this many ticks after the beat before, or sooner. A beat that is not `optional` counts from the last such.
        within: Option<u32> = positive().optional(),
        /// It must happen at least this many times, and is dated by the first.
        times: u32 = whole_in(1..=1000).or(1),
        /// The sentence. `{by}` and `{to}` are the two people of this beat, `{what}` is what it is of, `{when}` is such as
        /// "in the spring of year 2", `{later}` such as "four days later", and `{times}` such as "three times". For a death,
        /// `{fate}` is "was killed by the raider Crow" or "died of fever".
        text: Option<Tale> = tale(&["name", "other", "by", "to", "what", "fate", "when", "later", "times"]).optional(),
    }
    derived {
        /// With none, any counts.
        of: Vec<String>,
    }
}

impl Beat {
    pub fn is_needed(&self) -> bool {
        !self.is_optional && !self.is_ruled_out
    }

    pub fn is_about(&self, milestone: Milestone, of: &str) -> bool {
        self.on == milestone && (self.of.is_empty() || self.of.iter().any(|it| it == of))
    }
}

fn beat() -> Shape<Beat> {
    table().then(|beat: Beat, written, cx| {
        if beat.is_ruled_out == written.peek("text").is_some() {
            written.error(
                "a beat needs exactly one of `text` and `never`",
                "say how it is told, or write never = true",
            );
        }
        let names = written.peek("of").map(Value::one_or_many).unwrap_or_default();
        Some(Beat { of: names.into_iter().filter_map(|name| beat.on.read_of(name, cx)).collect(), ..beat })
    })
}

table! {
    /// A shape of [story](lives.md#stories), which is looked for in what has happened.
    #[derive(Debug)]
    pub struct StoryArc("Arc") {
        /// Its heading, with `{name}`, `{other}`, and `{what}` for what the last beat that is not optional is of.
        title: Tale = tale(&["name", "other", "what"]).required(),
        /// What must happen, in order.
        beats: Vec<Beat> = beat().list_up_to(super::limits::CONSIDERATIONS).required(),
        /// How good a story it is. Stories are listed by this times the number of their beats.
        weight: f32 = not_negative().or(1),
    }
}

impl StoryArc {
    pub(super) fn define(entry: &Entry, cx: &Context) -> Option<Self> {
        let read = Self::read_entry(entry, cx)?;
        if !read.beats.iter().any(Beat::is_needed) {
            entry.body.error(
                "nothing has to happen for this story to be told",
                "give it a beat that is not `optional`",
            );
        }
        Some(read)
    }
}
