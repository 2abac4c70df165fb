//! What NPCs remember, and the bonds that their opinions grow into.

use super::compile::Context;
use super::source::{Fields, Value};
use super::{MemoryId, TagQuery, Tale};
use crate::base::TICKS_PER_DAY;
use crate::base::text::spaced;

pub(super) fn read_feeling(value: Value) -> Option<f32> {
    value.number_in(-100.0..=100.0)
}

/// Something that happened to an NPC, or that another did.
#[derive(Debug)]
pub struct Memory {
    /// Follows the other's name, if there is another: "comforted me".
    pub about: String,
    pub opinion: f32,
    pub mood: f32,
    /// It fades evenly over this many ticks.
    pub lasts: u32,
}

impl Memory {
    pub(super) fn read(name: String, fields: &Fields) -> Self {
        if fields.table.peek("opinion").or(fields.table.peek("mood")).is_none() {
            fields
                .table
                .error("this memory changes nothing", "give it an `opinion` or a `mood`, from -100 to 100");
        }
        Self {
            about: fields.read("about", Value::text).unwrap_or_else(|| spaced(&name)),
            opinion: fields.read("opinion", read_feeling).unwrap_or(0.0),
            mood: fields.read("mood", read_feeling).unwrap_or(0.0),
            lasts: fields.read("lasts", Value::positive).unwrap_or(3 * TICKS_PER_DAY),
        }
    }
}

/// A friendship or a feud, as one of the two feels it.
#[derive(Debug)]
pub struct Bond {
    pub name: String,
    /// Follows the other's name: "is my friend".
    pub about: String,
    /// It forms when an opinion gets this far from 0, in this direction.
    opinion: f32,
    slack: f32,
    /// Both must match.
    pub when: TagQuery,
    pub mood: f32,
    /// Remembered when the other dies.
    pub grief: Option<MemoryId>,
    pub tale: Option<Tale>,
}

impl Bond {
    pub(super) fn read(name: String, fields: &Fields, cx: &Context) -> Self {
        Self {
            about: fields.read("about", Value::text).unwrap_or_else(|| spaced(&name)),
            opinion: fields.require("opinion", read_feeling).unwrap_or(100.0),
            slack: fields.read("slack", |value| value.number_in(0.0..=200.0)).unwrap_or(0.0),
            mood: fields.read("mood", read_feeling).unwrap_or(0.0),
            when: TagQuery::read_when(fields, cx.names),
            grief: fields.read("grief", |value| cx.names.memories.read(value)),
            tale: fields.read("tale", |value| Tale::read(value, &["name", "other"])),
            name,
        }
    }

    pub fn holds_at(&self, opinion: f32, held_before: bool) -> bool {
        opinion * self.opinion.signum() >= self.opinion.abs() - if held_before { self.slack } else { 0.0 }
    }
}
