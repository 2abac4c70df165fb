//! A JSON Schema of world files, for editors. A test holds it to the keys that are really read.

mod rules;
mod shapes;
mod story;

use serde_json::{Value, json};
use shapes::*;

use super::edition::CURRENT;
use super::orders::VERBS;
use crate::base::{Facing, Size};
use crate::rules::{MarkKind, Rules};
use crate::sim::EVENT_FIELDS;
use crate::world::{Priority, State};

/// `base` supplies the names that an editor suggests.
pub fn schema(base: &Rules) -> Value {
    let mut root = table([
        ("format", whole(1, CURRENT.format.into()), "The format that this file is written in."),
        ("name", text(), "Shown on the screen."),
        ("about", text(), "A line about the world."),
        ("seed", whole(0, i64::MAX), "Decides the generated map and every roll of the dice."),
        (
            "include",
            either([text(), list(text())]),
            "Files in this one's folder, or bundled worlds, whose rules are taken.",
        ),
        ("map", map(), "Either `rows` to draw it, or `size` to generate it."),
        (
            "repeat",
            pair(whole(1, Size::LONGEST.into())),
            "[across, down]: how many districts like this one the world has.",
        ),
        ("npcs", with(list(npc()), "maxItems", State::MOST_NPCS), "The people, and any other creatures."),
        ("objects", list(object()), "What stands on the map at the start."),
        ("orders", list(order()), "The player's commands, scripted."),
        ("suggestions", list(suggestion()), "First orders to suggest to the player."),
        ("expect", list(expectation()), "What `hearthmind test` checks."),
        ("rules", rules::rules(), "Additions and changes to the base rules."),
    ]);
    root["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    root["title"] = json!("Hearthmind world");
    root["definitions"] = rules::definitions(base);
    root
}

fn map() -> Value {
    table([
        ("rows", text(), ". grass  , marsh  ~ water  # cliff  T tree  o boulder  * berry bush"),
        ("size", pair(whole(1, Size::LONGEST.into())), "[width, height] of a map to generate."),
        ("legend", by_name(text()), "More symbols, each for a terrain or an object."),
    ])
}

fn place() -> Value {
    pair(whole(-1_000_000, 1_000_000))
}

fn npc() -> Value {
    let npc = table([
        ("name", text(), "No two NPCs share one."),
        ("at", place(), "[x, y], from the top left."),
        ("type", text(), "Gives its motives, stats and roles. Default: human."),
        ("age", suggesting(["adult", "child", "baby"]), "Default: adult."),
        ("team", text(), "Naming a team makes it. The player's is colony."),
        (
            "roles",
            either([list(named("role")), by_name(word(&Priority::NAMED))]),
            "On top of its type's: a list, or with priorities.",
        ),
        ("traits", either([list(named("trait")), by_name(number(0.0, 10.0))]), "A list, or with strengths."),
        ("motives", by_name(level()), "Starting values; 100 is satisfied."),
        ("stats", by_name(level()), "Starting values."),
        ("carries", by_name(count()), "Items in its pack."),
        ("capacity", positive(), "The room in its pack, in item sizes."),
        ("knows", either([words(["all"]), list(place())]), "Places whose contents it knows, or \"all\"."),
        ("facts", list(text()), "The planner's plain facts that start true."),
        ("personality", by_name(any_number()), "Amounts by axis: social, diligent, creative, outdoors."),
        ("incentives", by_name(any_number()), "Leanings by goal."),
        ("backstory", text(), "The director draws a personality from it."),
    ]);
    with(npc, "required", ["name", "at"])
}

fn object() -> Value {
    let object = table([
        ("kind", named("kind"), "What it is."),
        ("at", place(), "The top left of its turned footprint."),
        ("facing", word(&Facing::NAMED), "Default: north."),
        ("team", text(), "Default: colony. \"none\" is wild."),
        ("holds", by_name(count()), "What a container holds, or a plant has left."),
        ("accepts", list(named("item")), "What a container stores."),
    ]);
    with(object, "required", ["kind", "at"])
}

fn order() -> Value {
    let order = table([
        ("do", words(VERBS), "The order."),
        ("tick", ticks(), "When it is given. Default: before the first tick."),
        ("team", text(), "Whose order it is. Default: colony."),
        ("kind", named("kind"), "For build and place."),
        ("at", place(), "Where."),
        ("to", place(), "The other corner of a rectangle."),
        ("facing", word(&Facing::NAMED), "For build and place."),
        ("filled", flag(), "Builds all over the rectangle, not only round it."),
        ("mark", word(&MarkKind::NAMED), "For mark."),
        (
            "priority",
            words(["high", "normal", "low", "off"]),
            "For prioritise, stock and role. Only a role can be off.",
        ),
        ("item", named("item"), "For stock and pursue."),
        ("count", count(), "A stock target; 0 removes it."),
        ("accepts", list(named("item")), "For filter."),
        ("npc", text(), "Whom it is about."),
        ("role", named("role"), "For role."),
        ("on", flag(), "For shelter and steward. Default: true."),
        ("incident", text(), "For incident."),
        ("goal", named("goal"), "For pursue."),
        ("motives", by_name(level()), "For set."),
        ("stats", by_name(level()), "For set."),
        ("traits", by_name(number(0.0, 10.0)), "For set; 0 takes a trait away."),
    ]);
    with(order, "required", ["do"])
}

fn suggestion() -> Value {
    let suggestion = table([
        ("text", text(), "Shown until the player has followed it."),
        ("build", named("kind"), "Followed once one is ordered."),
        ("stock", named("item"), "Followed once it has a target."),
    ]);
    with(suggestion, "required", ["text"])
}

fn expectation() -> Value {
    let mut expectation = table([
        ("about", text(), "Shown if it is not met."),
        ("by", ticks(), "The deadline."),
        ("from", ticks(), "Events before this tick do not count."),
        ("event", words(EVENT_FIELDS.map(|(name, _)| name)), "Counts these events."),
        ("input", named("input"), "Reads this input of `npc` at the deadline."),
        ("total", flag(), "Adds up the events' counts."),
        ("at_least", any_number(), "Default for an event: 1."),
        ("at_most", any_number(), "The upper bound."),
        ("exactly", any_number(), "Both bounds."),
        ("never", flag(), "The same as exactly = 0."),
    ]);
    for &field in EVENT_FIELDS.iter().flat_map(|(_, fields)| *fields) {
        let shape = match field {
            "at" | "target" => place(),
            "count" | "damage" => count(),
            _ => text(),
        };
        expectation["properties"][field] = with(shape, "description", "Only events that have this.");
    }
    with(expectation, "required", ["by"])
}
