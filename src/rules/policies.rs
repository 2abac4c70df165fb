//! What the steward can order, and how it scores each.

use super::compile::Context;
use super::source::{Fields, Value};
use super::*;
use crate::base::Size;

/// Where a building goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Siting {
    /// Close to the hearth, with a gap all round.
    #[default]
    Yard,
    /// Farther out, beside others of its kind.
    Field,
    Indoors,
}

impl Siting {
    pub const NAMED: [(&str, Self); 3] =
        [("yard", Self::Yard), ("field", Self::Field), ("indoors", Self::Indoors)];
}

#[derive(Clone, Copy, Debug)]
pub enum PolicyOrder {
    Build(KindId, Siting),
    /// Rooms are counted by their doors.
    Room {
        size: Size,
        wall: KindId,
        door: KindId,
    },
    Dismantle(KindId),
    Stock(GoodsId),
    Job(RoleId),
    Shelter(bool),
}

#[derive(Debug)]
pub struct Policy {
    pub name: String,
    pub about: String,
    pub scoring: Scoring,
    pub order: PolicyOrder,
    /// How many are wanted.
    pub count: Input,
}

impl Policy {
    pub const MEASURES: [&str; 6] = ["build", "room", "dismantle", "stock", "job", "shelter"];

    pub(super) fn read(name: String, fields: &Fields, cx: &Context) -> Self {
        Self {
            name,
            about: fields.text("about"),
            scoring: Scoring::read(fields, cx),
            count: fields.read("count", |value| Input::read(value, cx)).unwrap_or(Input::Constant(1.0)),
            order: read_measure(fields, cx).unwrap_or(PolicyOrder::Shelter(false)),
        }
    }
}

fn read_measure(fields: &Fields, cx: &Context) -> Option<PolicyOrder> {
    let (names, kind) = (cx.names, |value| cx.names.kinds.read(value));
    let given = Vec::from_iter(Policy::MEASURES.into_iter().filter_map(|key| Some((key, fields.get(key)?))));
    let [(key, value)] = given[..] else {
        fields.table.error(
            "a policy needs exactly one order",
            format!("give one of: {}", Policy::MEASURES.join(", ")),
        );
        return fields.abandon();
    };
    Some(match key {
        "build" => {
            let siting = fields.read("where", |value| value.word("place", &Siting::NAMED));
            PolicyOrder::Build(kind(value)?, siting.unwrap_or_default())
        }
        "room" => {
            let room = value.fields();
            let size = room
                .require("size", |value| value.pair("a size, [width, height]", |side| side.whole_in(3..=14)));
            let (wall, door) = (room.require("wall", kind), room.require("door", kind));
            PolicyOrder::Room {
                size: size.map(|[width, height]| Size::new(width, height))?,
                wall: wall?,
                door: door?,
            }
        }
        "dismantle" => PolicyOrder::Dismantle(kind(value)?),
        "stock" => PolicyOrder::Stock(names.goods.read(value)?),
        "job" => PolicyOrder::Job(names.roles.read(value)?),
        _ => PolicyOrder::Shelter(Value::flag(value)?),
    })
}
