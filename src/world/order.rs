//! Commands: the only way to change a world from outside. They hold names rather than indexes, so
//! a log of them means the same whatever order the rules come in.

use std::sync::Arc;

use serde::Serialize;

use super::Priority;
use crate::base::{Facing, Pos};
use crate::rules::declare::*;
use crate::rules::{GoodsId, KindId, MarkedOn, OwnChoice, Relation, Tuning, mark_name, zone};

/// The most items that one order can buy or sell.
pub const MOST_TRADED: i32 = 999;

table! {
    /// An order, and whose it is. One that is refused changes nothing.
    #[derive(Clone, Debug, PartialEq, Serialize)]
    pub struct Command("") {
        /// The order.
        order as "do": Order = tagged("order"),
        /// The team that gives it, if that is not the player's.
        team: Option<String> = team_name().optional(),
    }
}

impl From<Order> for Command {
    fn from(order: Order) -> Self {
        Self { team: None, order }
    }
}

fn other_team() -> Shape<String> {
    folded().then(|name, value, cx| {
        if cx.names.visiting_teams.contains(&name) { Some(name) } else { team_name().read(value, cx) }
    })
}

fn priority() -> Shape<Priority> {
    word("priority", &Priority::NAMED)
}

/// `None` stands for "off".
fn priority_or_off() -> Shape<Option<Priority>> {
    let [high, normal, low] = Priority::NAMED.map(|(name, priority)| (name, Some(priority)));
    word("priority", &[high, normal, low, ("off", None)])
}

table! {
    /// The levels that a `set` order gives.
    struct Levels("") {
        /// New values for these motives.
        motives: Vec<(String, f32)> = motive().kept_as_text().to(level()).or_empty(),
        /// New values for these stats.
        stats: Vec<(String, f32)> = stat().kept_as_text().to(level()).or_empty(),
    }
}

table! {
    /// What a `set` order changes in the way that an NPC weighs its goals.
    #[derive(Clone, Debug, Default, PartialEq, Serialize)]
    pub struct Leanings("") {
        /// New amounts on these axes of personality.
        personality: Vec<(String, f32)> = axis().kept_as_text().to(number()).or_empty(),
        /// New incentives toward these goals. 0 takes one away.
        incentives: Vec<(String, f32)> = goal().kept_as_text().to(number()).or_empty(),
        /// Its own method, and its own weights for the three bonuses.
        choice: OwnChoice = table().or_empty(),
    }
}

variants! {
    /// `systems/orders.rs` carries these out.
    #[derive(Clone, Debug, PartialEq, Serialize)]
    #[serde(rename_all = "snake_case")]
    pub enum Order("") {
        /// Orders sites round the rim of a rectangle, skipping the places that will not do.
        "build" => Build {
            /// What it is.
            kind: String = object_kind().kept_as_text().required(),
            /// The top left of the turned footprint.
            at: Pos = place().required(),
            /// The opposite corner, to cover a rectangle.
            to: Pos = place().or_same_as("at"),
            /// Which way it is turned.
            facing: Facing = facing().or("north"),
            /// The sites go all over the rectangle.
            filled: bool = switch(),
        },
        /// Withdraws sites and marks.
        "cancel" => Cancel {
            /// The place.
            at: Pos = place().required(),
            /// The opposite corner, to cover a rectangle.
            to: Pos = place().or_same_as("at"),
            /// Only what is on this sort of thing. A site is on an `object`.
            on: Option<MarkedOn> = word("sort of thing", &MarkedOn::NAMED).optional(),
        },
        /// Marks things to be worked on.
        "mark" => Mark {
            /// What is to be done.
            mark: String = mark_name().required(),
            /// The place.
            at: Pos = place().required(),
            /// The opposite corner, to cover a rectangle.
            to: Pos = place().or_same_as("at"),
        },
        /// Sets ground aside, in place of any zone that is there.
        "zone" => Zone {
            /// What it is for. Left out, the ground is in no zone.
            zone: Option<String> = zone().kept_as_text().optional(),
            /// The place.
            at: Pos = place().required(),
            /// The opposite corner, to cover a rectangle.
            to: Pos = place().or_same_as("at"),
        },
        /// Sets the priority of sites and marks.
        "prioritise" => Prioritise {
            /// The place.
            at: Pos = place().required(),
            /// The opposite corner, to cover a rectangle.
            to: Pos = place().or_same_as("at"),
            /// Only what is on this sort of thing. A site is on an `object`.
            on: Option<MarkedOn> = word("sort of thing", &MarkedOn::NAMED).optional(),
            /// The new priority.
            priority: Priority = priority().required(),
        },
        /// Sets how many of something the team wants to have.
        "stock" => Stock {
            /// What is wanted.
            item: String = goods().kept_as_text().required(),
            /// How many. 0 removes the target.
            count: u32 = count().required(),
            /// Left out, it stays as it was.
            priority: Option<Priority> = priority().optional(),
        },
        /// Chooses what a container stores, or will store once it is built.
        "filter" => Filter {
            /// The place.
            at: Pos = place().required(),
            /// Left out, it goes back to what its kind stores.
            accepts: Option<Vec<String>> = goods().kept_as_text().list().optional(),
        },
        /// Gives one of the team's `personal` buildings to one of its NPCs.
        "assign" => Assign {
            /// The place.
            at: Pos = place().required(),
            /// Whose it is to be. Left out, it is anyone's.
            npc: Option<String> = npc_name().optional(),
        },
        /// Gives an NPC a role, or takes it away.
        "role" => Role {
            /// Whom it is about.
            npc: String = npc_name().required(),
            /// The role.
            role: String = role().kept_as_text().required(),
            /// `off` takes the role away.
            priority: Option<Priority> = priority_or_off().or("normal"),
        },
        /// Sends the team indoors, and its guards to their posts.
        "shelter" => Shelter(
            /// `false` lifts the order.
            on: bool = flag().or(true),
        ),
        /// Has the [steward](story.md#the-steward) give the team's orders too.
        "steward" => Steward(
            /// `false` dismisses it.
            on: bool = flag().or(true),
        ),
        /// Has the steward give the team's orders too, but leave questions and trade to the player.
        "consult" => Consult,
        /// Sets how the team [stands with another](rules.md#teams), both ways.
        "relation" => Relation {
            /// The other team. It may be one that an incident brings, and that has yet to come.
            with: String = other_team().required(),
            /// How they stand from now on.
            relation: Relation = word("relation", &Relation::NAMED).required(),
        },
        /// Starts an incident, with its warning.
        "incident" => Incident(
            /// Which one.
            incident: String = incident().kept_as_text().required(),
        ),
        /// Answers a [question](effects.md#questions) that is open.
        "answer" => Answer {
            /// Which one.
            question: String = name!(questions, "question").kept_as_text().required(),
            /// The name of the option that is chosen.
            option: String = folded().required(),
        },
        /// Buys or sells at a [market](effects.md#markets) that is open, all or nothing.
        "trade" => Trade {
            /// Which one.
            market: String = name!(markets, "market").kept_as_text().required(),
            /// What is bought or sold.
            item: String = item().kept_as_text().required(),
            /// How many are bought. Less than 0, they are sold.
            count: i32 = whole_in(-MOST_TRADED..=MOST_TRADED).required(),
        },
        /// Takes an NPC over, so that it makes no decisions.
        "steer" => Steer {
            /// Whom it is about.
            npc: String = npc_name().required(),
        },
        /// Lets it decide again.
        "release" => Release {
            /// Whom it is about.
            npc: String = npc_name().required(),
        },
        /// Has an NPC start a goal now.
        "pursue" => Pursue {
            /// Whom it is about.
            npc: String = npc_name().required(),
            /// The goal.
            goal: String = goal().kept_as_text().required(),
            /// It aims at what is here.
            at: Option<Pos> = place().optional(),
            /// The item that it handles.
            item: Option<String> = item().kept_as_text().optional(),
        },
        /// Makes a finished object appear.
        "place" => Place {
            /// What it is.
            kind: String = object_kind().kept_as_text().required(),
            /// The top left of the turned footprint.
            at: Pos = place().required(),
            /// Which way it is turned.
            facing: Facing = facing().or("north"),
        },
        /// Kills an NPC.
        "kill" => Kill {
            /// Whom it is about.
            npc: String = npc_name().required(),
        },
        /// Makes an object vanish, with what it holds.
        "remove" => Remove {
            /// The place.
            at: Pos = place().required(),
        },
        /// Changes an NPC's motives, stats, traits, personality, incentives and way of choosing.
        "set" => Set {
            /// Whom it is about.
            npc: String = npc_name().required(),
            levels: Vec<(String, f32)> = shared().map(|Levels { motives, stats }| [motives, stats].concat()),
            /// New strengths for these traits. 0 takes one away.
            traits: Vec<(String, f32)> = name!(traits, "trait").kept_as_text().to(strength()).or_empty(),
            leanings: Leanings = shared(),
        },
    }
    unwritten {
        /// The player has done what an objective asked.
        Achieve(String),
        /// A model has answered as the director.
        Direct(super::Answer),
        /// Replaces the changes that have been made to the rules from within the game.
        Tune(Tuning),
        /// Replaces the rules with this merged text.
        Reload(Arc<str>),
    }
}

impl Order {
    pub fn build_one(kind: &str, at: Pos) -> Self {
        Self::Build { kind: kind.to_owned(), at, to: at, facing: Facing::North, filled: false }
    }

    /// Whether it is one that a player gives, and not a stroke of fate that only an author can script.
    pub fn is_for_players(&self) -> bool {
        use Order::{Incident, Kill, Place, Relation, Remove, Set};
        !matches!(
            self,
            Incident(_) | Kill { .. } | Place { .. } | Relation { .. } | Remove { .. } | Set { .. }
        )
    }

    /// The places that it names.
    pub fn places(&self) -> Vec<Pos> {
        self.clone().places_mut().into_iter().map(|at| *at).collect()
    }

    pub fn places_mut(&mut self) -> Vec<&mut Pos> {
        match self {
            Self::Build { at, to, .. }
            | Self::Cancel { at, to, .. }
            | Self::Mark { at, to, .. }
            | Self::Zone { at, to, .. }
            | Self::Prioritise { at, to, .. } => vec![at, to],
            Self::Filter { at, .. }
            | Self::Assign { at, .. }
            | Self::Place { at, .. }
            | Self::Remove { at }
            | Self::Pursue { at: Some(at), .. } => vec![at],
            Self::Pursue { at: None, .. }
            | Self::Stock { .. }
            | Self::Role { .. }
            | Self::Shelter(_)
            | Self::Steward(_)
            | Self::Consult
            | Self::Relation { .. }
            | Self::Incident(_)
            | Self::Answer { .. }
            | Self::Trade { .. }
            | Self::Steer { .. }
            | Self::Release { .. }
            | Self::Kill { .. }
            | Self::Set { .. }
            | Self::Achieve(_)
            | Self::Direct(_)
            | Self::Tune(_)
            | Self::Reload(_) => Vec::new(),
        }
    }
}

/// Advice that is shown until the player has followed it.
#[derive(Clone, Debug, Serialize)]
pub struct Suggestion {
    pub text: String,
    pub order: Suggested,
}

variants! {
    /// A suggestion has exactly one of these.
    #[derive(Clone, Copy, Debug, PartialEq, Serialize)]
    #[serde(rename_all = "snake_case")]
    pub enum Suggested("") {
        /// It is followed once one of these is ordered.
        "build" => Build(build: KindId = object_kind().required()),
        /// It is followed once this has a stock target.
        "stock" => Stock(stock: GoodsId = goods().required()),
    }
}
