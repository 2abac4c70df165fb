//! What a goal or an action can aim at.

use super::declare::*;
use super::tags::{TagQuery, query, tag};
use super::teams::{Membership, Side, memberships};
use super::zones::zone;
use super::{GoalId, GoodsId, KindId, MarkId, TerrainId, ZoneId, limits};
use crate::base::IdSet;

words! {
    /// The kinds of work on a team's board. Each has a file in `jobs`.
    pub enum TaskKind {
        /// Harvest, for a site, a stock target or a mark.
        "gather" => Gather,
        /// Carry stored materials to a site.
        "haul" => Haul,
        "build" => Build,
        /// Use a recipe, for a site or a stock target.
        "craft" => Craft,
        /// Carry a pile to a store.
        "tidy" => Tidy,
        /// Empty one's own pack.
        "unload" => Unload,
        "dismantle" => Dismantle,
        /// Bring in the team's crops ahead of a frost or an incident that will take them. Gathering includes this.
        "salvage" => Salvage,
        /// Whatever a mark in the rules asks for.
        "marked" => Marked,
        /// Whatever a goal with `supplies` does, such as hunting or fishing.
        "supply" => Supply,
    }
}

/// A goal aims at one mark, and never at all marked work. One that supplies something has a target of its own.
fn task() -> Shape<TaskKind> {
    word(
        "task",
        &Vec::from_iter(
            TaskKind::NAMED
                .into_iter()
                .filter(|(_, task)| !matches!(task, TaskKind::Marked | TaskKind::Supply)),
        ),
    )
}

/// A place that an NPC knows without having to see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// The best room, or failing that the nearest hearth.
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

variants! {
    /// A target has exactly one of these keys. There is a candidate for each thing that it finds.
    #[derive(Clone, Debug, Default)]
    pub enum TargetSpec("") {
        /// Each known object of this kind.
        "object" => Object {
            kind as "object": KindId = object_kind().required(),
            /// There is also a candidate with no target, as for sleeping on the ground.
            optional: bool = switch(),
            /// Objects of these kinds are candidates too, as a bed is for want of a sickbed.
            others as "or": Vec<KindId> = object_kind().list_up_to(limits::STEPS).or_empty(),
            /// There is also a candidate on the floor of the best room, as the place `shelter` finds it.
            floor: bool = switch(),
            /// Other teams' objects are candidates too, once they have been seen. Only an effect or `plunder` takes from them.
            trespass: bool = switch(),
        },
        /// Each source of such an item, the NPC's own pack included.
        "item" => Item {
            goods as "item": GoodsId = goods().required(),
            /// Only the pack counts.
            carried: bool = switch(),
            /// How many to take. Left out, it is as many as would not be wasted.
            count: Option<u32> = positive().optional(),
        },
        /// Each NPC who matches, and has been seen or heard of in the last three hours.
        "npc" => Npc {
            query as "npc": TagQuery = query().required(),
            /// Which teams count. `other` leaves out friendly teams, and `hostile` is whoever the NPC [fears](rules.md#teams).
            side as "team": Side = word("team", &Side::NAMED).or("any"),
            /// The [memberships](rules.md#teams) that count. Left out, all do.
            membership: Vec<Membership> = memberships(),
            /// Only those with whom the NPC has this bond count.
            bond: Option<super::BondId> = super::feelings::bond().optional(),
        },
        /// Each teammate that the NPC has had [no news of](lives.md#death) for this many ticks, at the last place that they were bound for.
        "missing" => Missing(missing: u32 = positive().required()),
        /// Each open [task](work.md#the-board) of this kind. Only a goal can aim at one.
        "task" => Task(task: TaskKind = task().required()),
        /// Each thing that has this [mark](work.md#marks). Only a goal can aim at one.
        "mark" => Mark(mark: MarkId = defined_mark().required()),
        /// `shelter` is the nearest safe room, or a warmer one if no enemy is near, or else the nearest hearth. `home` is where the NPC started, and
        /// `errand` is where an incident has sent it.
        "place" => Place(place: Place = word("place", &Place::NAMED).required()),
        /// A place in the nearest safe room that has this tag, such as `room.bedroom`.
        "room" => Room(room: IdSet = tag().required()),
        /// The nearest edge of this terrain, such as a shore.
        "terrain" => Terrain(terrain: TerrainId = name!(terrains, "terrain").required()),
        /// The nearest tile of this [zone](effects.md#zones). For someone who is in it already, it is one a few steps away.
        "zone" => Zone(zone: ZoneId = zone().required()),
        /// The nearest land that the NPC has not seen.
        "unexplored" => Unexplored {
            _unexplored as "unexplored": () = flag()
                .unless(|is_on| !is_on, "this can only be true", "for a goal with no target, leave `target` out")
                .map(drop)
                .required(),
            /// It is a target only while one of these goals knows of none of its own.
            lacking: Vec<GoalId> = goal().list().or_empty(),
        },
    }
    unwritten {
        #[default]
        None,
    }
}

table! {
    /// What a goal, an action or a `find` step aims at.
    struct TargetKeys("Target") {
        target: TargetSpec = one_of("a target needs exactly one kind"),
    }
}

pub(super) fn target() -> Shape<TargetSpec> {
    table().map(|TargetKeys { target }| target)
}

/// For an action or a step, which cannot take work from the board.
pub(super) fn target_but_no_task() -> Shape<TargetSpec> {
    target().unless(|it| it.task().is_some(), "only a goal can aim at a task", "make it the goal's target")
}

/// The short form in `"find:NAME"`: an object, or failing that an item.
pub(super) fn target_by_name() -> Shape<TargetSpec> {
    Shape::new(Form::Text, |value, Context { names, .. }| {
        let name = value.text()?;
        match names.goods.find(&name).filter(|_| names.kinds.find(&name).is_none()) {
            Some(goods) => Some(TargetSpec::Item { goods, carried: false, count: Some(1) }),
            None => Some(TargetSpec::object(names.kinds.read(value)?)),
        }
    })
}

impl TargetSpec {
    pub fn object(kind: KindId) -> Self {
        Self::Object { kind, optional: false, others: Vec::new(), floor: false, trespass: false }
    }

    /// The kinds of object that it aims at.
    pub fn kinds(&self) -> impl Iterator<Item = KindId> {
        let kinds = if let Self::Object { kind, others, .. } = self { Some((kind, others)) } else { None };
        kinds.into_iter().flat_map(|(kind, others)| std::iter::once(kind).chain(others)).copied()
    }

    pub fn trespasses(&self) -> bool {
        matches!(self, Self::Object { trespass: true, .. })
    }

    pub fn task(&self) -> Option<TaskKind> {
        match self {
            Self::Task(kind) => Some(*kind),
            Self::Mark(_) => Some(TaskKind::Marked),
            _ => None,
        }
    }
}

fn defined_mark() -> Shape<MarkId> {
    Shape::new(Form::Name("mark", |names| names.marks.all().collect()), |value, cx| {
        match value.folded()?.as_str() {
            name @ ("chop" | "mine" | "forage" | "dismantle") => value.refuse(
                format!("the mark `{name}` is built in, and its work is a kind of task"),
                "aim at { task = \"gather\" } or { task = \"dismantle\" }",
            ),
            _ => cx.names.marks.read(value),
        }
    })
}
