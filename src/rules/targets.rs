//! What a goal or an action can aim at.

use serde::{Deserialize, Serialize};

use super::compile::Context;
use super::source::Value;
use super::{GoalId, GoodsId, KindId, TagQuery, TerrainId};

/// The kinds of work on a team's board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TaskKind {
    /// Harvest, for a site, a stock target or a mark.
    Gather,
    /// Carry stored materials to a site.
    Haul,
    Build,
    /// Use a recipe, for a stock target.
    Craft,
    /// Carry a pile to a store.
    Tidy,
    /// Empty one's own pack.
    Unload,
    Dismantle,
}

impl TaskKind {
    pub const NAMED: [(&str, Self); 7] = [
        ("gather", Self::Gather),
        ("haul", Self::Haul),
        ("build", Self::Build),
        ("craft", Self::Craft),
        ("tidy", Self::Tidy),
        ("unload", Self::Unload),
        ("dismantle", Self::Dismantle),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Own,
    Other,
    Any,
}

/// A place that an NPC knows without having to see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// The nearest room, or failing that the nearest hearth.
    Shelter,
    /// Where it started, or came in from the wild.
    Home,
    /// Where an incident has sent it.
    Errand,
}

impl Place {
    pub const NAMED: [(&str, Self); 3] =
        [("shelter", Self::Shelter), ("home", Self::Home), ("errand", Self::Errand)];
}

#[derive(Clone, Debug, Default)]
pub enum TargetSpec {
    #[default]
    None,
    /// When `optional`, the goal is also a candidate with no target: sleeping on the ground.
    Object {
        kind: KindId,
        optional: bool,
    },
    /// Somewhere that the goods can be had. Without a `count`, as many as would do the NPC good.
    Item {
        goods: GoodsId,
        carried: bool,
        count: Option<u32>,
    },
    Npc {
        query: TagQuery,
        side: Side,
    },
    Task(TaskKind),
    Place(Place),
    /// The edge of some terrain, such as a shore.
    Terrain(TerrainId),
    /// Land not yet seen. If `lacking` names goals, only while one of them knows of no target.
    Unexplored {
        lacking: Vec<GoalId>,
    },
}

impl TargetSpec {
    pub(super) fn read(value: Value, cx: &Context) -> Option<Self> {
        const KINDS: [&str; 7] = ["object", "item", "npc", "task", "place", "terrain", "unexplored"];
        let (fields, names) = (value.fields(), cx.names);
        let given: Vec<(&str, Value)> =
            KINDS.iter().filter_map(|&key| Some((key, fields.get(key)?))).collect();
        let [(key, what)] = given[..] else {
            if value.is_table() {
                value.error("a target needs exactly one kind", format!("give one of: {}", KINDS.join(", ")));
            }
            return fields.abandon();
        };
        match key {
            "object" => {
                let optional = fields.flag("optional");
                Some(Self::Object { kind: names.kinds.read(what)?, optional })
            }
            "item" => {
                let (carried, count) = (fields.flag("carried"), fields.read("count", Value::positive));
                Some(Self::Item { goods: names.goods.read(what)?, carried, count })
            }
            "npc" => {
                let sides = [("own", Side::Own), ("other", Side::Other), ("any", Side::Any)];
                let side = fields.read("team", |team| team.word("team", &sides)).unwrap_or(Side::Any);
                Some(Self::Npc { query: TagQuery::read(what, names)?, side })
            }
            "task" => what.word("task", &TaskKind::NAMED).map(Self::Task),
            "place" => what.word("place", &Place::NAMED).map(Self::Place),
            "terrain" => names.terrains.read(what).map(Self::Terrain),
            _ => {
                let lacking = fields.each("lacking", |goal| names.goals.read(goal));
                if what.flag()? {
                    Some(Self::Unexplored { lacking })
                } else {
                    what.refuse("this can only be true", "for a goal with no target, leave `target` out")
                }
            }
        }
    }

    /// The short form in `"find:NAME"`: an object, or failing that an item.
    pub(super) fn from_name(name: &str, written: Value, cx: &Context) -> Option<Self> {
        match cx.names.goods.find(name).filter(|_| cx.names.kinds.find(name).is_none()) {
            Some(goods) => Some(Self::Item { goods, carried: false, count: Some(1) }),
            None => Some(Self::Object { kind: cx.names.kinds.read_part(written, name)?, optional: false }),
        }
    }

    pub fn task(&self) -> Option<TaskKind> {
        match self {
            Self::Task(kind) => Some(*kind),
            _ => None,
        }
    }
}
