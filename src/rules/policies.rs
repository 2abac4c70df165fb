//! What the steward can order, and how it scores each.

use super::considerations::Scoring;
use super::declare::*;
use super::inputs::{Input, input_or_number};
use super::{GoodsId, ItemId, KindId, MarkId, PlanId, RoleId};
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
    /// The nearest place that suits it, however far.
    Anywhere,
    /// Over a narrow stretch of ground that suits it, where that saves the longest walk round.
    Crossing,
    /// Where the enemies who have been warned of can best be met.
    Front,
    /// In the room that is farthest from those enemies.
    Rear,
}

impl Siting {
    pub const NAMED: [(&str, Self); 7] = [
        ("yard", Self::Yard),
        ("field", Self::Field),
        ("indoors", Self::Indoors),
        ("anywhere", Self::Anywhere),
        ("crossing", Self::Crossing),
        ("front", Self::Front),
        ("rear", Self::Rear),
    ];
}

table! {
    /// A room that the steward orders.
    #[derive(Clone, Copy, Debug)]
    pub struct RoomPlan("Room") {
        /// Its size, walls included.
        size: Size = size(3..=14).required(),
        /// What it is built of.
        wall: KindId = object_kind().required(),
        /// What its door is. Rooms are counted by these.
        door: KindId = object_kind().required(),
    }
}

variants! {
    /// A policy has exactly one of these orders.
    #[derive(Clone, Copy, Debug)]
    pub enum PolicyOrder("") {
        /// Orders these until `count` are built or ordered.
        "build" => Build(
            build: KindId = object_kind().required(),
            /// Where they go: near the hearth, farther out among their like, in a room, on the nearest ground that suits them, or
            /// across a narrow water where that saves a long walk. After a warning, `front` is where the enemy's way comes into the
            /// village, and `rear` is the room without stores that is farthest from them. For those two, only what stands there counts.
            siting as "where": Siting = word("place", &Siting::NAMED).or("yard"),
        ),
        /// Orders rooms until there are `count` doors. It has trees and boulders cleared first.
        "room" => Room(room: RoomPlan = table().required()),
        /// Sets this plan out on lots until there are `count`, and orders any piece that one of them lacks.
        "plan" => Plan(
            plan: PlanId = name!(plans, "plan").required(),
            /// It goes outside the village's core, as a field does.
            outskirts: bool = switch(),
        ),
        /// Keeps a wall of these round the village's core.
        "perimeter" => Perimeter(
            perimeter: KindId = object_kind().required(),
            /// What goes where the main streets cross it.
            gate: KindId = object_kind().required(),
        ),
        /// Puts this mark on the streets beside each lot in the core that is built on.
        "streets" => Streets(streets: MarkId = name!(marks, "mark").required()),
        /// Puts this mark on the floor of each room.
        "floors" => Floors(floors: MarkId = name!(marks, "mark").required()),
        /// Puts this mark on the nearest of its `objects` that anyone has seen, unless one has it already.
        "mark" => Mark(mark: MarkId = name!(marks, "mark").required()),
        /// Buys this at any market until the colony has `count`.
        "buy" => Buy(
            buy: ItemId = item().required(),
            /// The most that it pays, as a multiple of the item's `price`.
            up_to: f32 = factor().or(2),
        ),
        /// Sells this at any market until the colony has `count` left.
        "sell" => Sell(
            sell: ItemId = item().required(),
            /// The least that it takes, as a share of the item's `price`.
            down_to: f32 = factor().or(0.5),
        ),
        /// Has these taken down until `count` are left.
        "dismantle" => Dismantle(dismantle: KindId = object_kind().required()),
        /// Sets this stock target to `count`, unless it is within 15% of that. One with a high priority is never lowered.
        "stock" => Stock(stock: GoodsId = goods().required()),
        /// Gives this job to whoever has fewest, until `count` hold it.
        "job" => Job(job: RoleId = role().required()),
        /// Gives the shelter order, or lifts it.
        "shelter" => Shelter(shelter: bool = flag().required()),
    }
}

table! {
    /// Something that the steward can order.
    #[derive(Debug)]
    pub struct Policy("Policy") {
        /// What the steward says when it gives the order.
        about: String = text().or_empty(),
        scoring: Scoring = shared(),
        /// How many are wanted. It is rounded, to at least 1 unless it is 0.
        count: Input = input_or_number().or(1),
        order: PolicyOrder = one_of("a policy needs exactly one order"),
    }
    derived { name: String, }
}

impl Policy {
    pub(super) fn define(entry: &Entry, cx: &Context) -> Option<Self> {
        Some(Self { name: entry.name.clone(), ..Self::read_entry(entry, cx)? })
    }
}
