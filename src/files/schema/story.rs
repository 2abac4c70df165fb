//! The schema of the rules for seasons, bonds, incidents, objectives and the steward.

use serde_json::Value;

use super::rules::{amounts, counts, factor, merged, mood, scoring, section, tags, tale, when};
use super::shapes::*;
use crate::rules::{Colour, Objective, Outcome, Siting};

fn amount() -> Value {
    either([named("input"), any_number()])
}

pub fn season() -> Vec<Key> {
    vec![
        ("days", whole(1, 1000), "How long it lasts."),
        ("growth", factor(), "Multiplies how fast plants grow back."),
        ("spoilage", factor(), "Multiplies how fast things spoil."),
        ("frost", flag(), "It begins by stripping every plant that withers."),
        ("colour", word(&Colour::NAMED), "Of the bare ground."),
        ("warning", text(), "An alert, two days before it begins."),
        tags(),
        tale(),
    ]
}

pub fn bond() -> Vec<Key> {
    vec![
        ("opinion", number(-100.0, 100.0), "It forms when an opinion gets this far from 0."),
        ("slack", number(0.0, 200.0), "How far the opinion can fall back before it ends."),
        ("grief", text(), "Remembered when the other dies."),
        when(),
        mood(),
        tale(),
    ]
}

pub fn story() -> Value {
    merged([
        ("incidents", list(text()), "Those that come by themselves."),
        ("calm", ticks(), "Ticks before the first."),
        ("every", whole(60, 1_000_000), "The mean ticks between one and the next."),
        ("difficulty", factor(), "Multiplies how many come from other teams."),
        ("names", list(text()), "For those who join the colony."),
        ("schedule", section(positive()), "The tick at which each of these incidents is warned of."),
        ("headlines", list(text()), "The charts whose present reading is always on the screen."),
        ("charts", section(amount()), "The input that each chart records."),
    ])
}

pub fn incident() -> Vec<Key> {
    let arrive = merged([
        ("type", text(), "What they are."),
        ("age", text(), "Default: adult."),
        ("team", text(), "Without one, they join the colony."),
        ("count", not_negative(), "How many come."),
        ("per", amounts(), "Each of these inputs, times its amount, is added to the count."),
        ("traits", list(named("trait")), "Each is given two of these."),
        ("backstories", list(text()), "Each is given one of these."),
        ("roles", list(named("role")), "On top of their type's."),
        ("carries", counts(), "What each has in its pack."),
        ("motives", section(level()), "Starting values."),
        ("born_to", text(), "They are born to two colonists who share this bond."),
        ("stays", positive(), "Those of another team are gone after this many ticks."),
    ]);
    let keys = [
        ("cooldown", ticks(), "Ticks before it can be drawn again."),
        ("warning", tellings(), "An alert that comes first."),
        ("aftermath", tellings(), "Told when it is over."),
        ("notice", ticks(), "Ticks from the warning to the incident."),
        ("lasts", ticks(), "For how long everyone has its tags."),
        ("arrive", arrive, "NPCs that it brings."),
        ("ruins", named("item"), "Plants that bear this are stripped."),
        ("brings", counts(), "Left in a pile by the hearth."),
        ("memory", text(), "Everyone in the colony remembers it."),
        tags(),
        tale(),
    ];
    scoring().into_iter().chain(keys).collect()
}

pub fn objective() -> Vec<Key> {
    let requirement = table([
        ("input", amount(), "What it reads."),
        ("at_least", amount(), "The lower bound."),
        ("at_most", amount(), "The upper bound."),
    ]);
    vec![
        ("text", text(), "What to do, in a few words."),
        ("lesson", text(), "Shown over the map while this is the next objective."),
        ("after", text(), "An earlier objective that must be met first."),
        ("requires", list(requirement), "All must hold at once."),
        ("action", words(Objective::ACTIONS), "It is met when the player does this."),
        ("outcome", word(&Outcome::NAMED), "Meeting it ends the game."),
        ("triggers", text(), "An incident that it starts."),
        tale(),
    ]
}

pub fn policy() -> Vec<Key> {
    let room = merged([
        ("size", pair(whole(3, 14)), "[width, height], walls included."),
        ("wall", named("kind"), "What it is built of."),
        ("door", named("kind"), "Rooms are counted by these."),
    ]);
    let keys = [
        ("build", named("kind"), "Orders one of these."),
        ("where", word(&Siting::NAMED), "For build. Default: yard."),
        ("room", room, "Orders walls and a door."),
        ("dismantle", named("kind"), "Marks one of these to be taken down."),
        ("stock", named("item"), "Sets this stock target."),
        ("job", named("role"), "Gives this job to whoever has fewest."),
        ("shelter", flag(), "Gives the shelter order, or lifts it."),
        ("count", amount(), "How many are wanted. Default: 1."),
    ];
    scoring().into_iter().chain(keys).collect()
}

pub fn cue() -> Vec<Key> {
    let (lean, bias) = (|| number(-1.0, 1.0), f64::from(crate::rules::MOST_BIAS));
    vec![
        ("backstory", tellings(), "It is given to those whose backstory has any of these words."),
        ("memory", text(), "It is given on gaining this memory."),
        ("condition", text(), "It is given when this condition starts."),
        ("incident", text(), "It is given to the whole colony when this incident begins."),
        ("recalls", tellings(), "It is given when memories of one person have any of these words."),
        ("times", whole(1, 32), "For recalls: how many such memories. Default: 1."),
        ("reason", tellings(), "What the inspector says."),
        ("personality", section(lean()), "Added to these axes."),
        ("incentives", section(lean()), "Lasting leanings, by goal."),
        (
            "offers",
            section(number(0.0, crate::rules::MOST_FAVOUR.into())),
            "Multiplies these offers; 0 hides one.",
        ),
        ("visit", named("goal"), "Points at a known place with this offer that is not nearby."),
        ("bias", number(-bias, bias), "Added to the opinion of the other person."),
        ("lasts", positive(), "Ticks that offers, visit and bias last."),
        ("cooldown", ticks(), "Ticks before it is given again. Default: as long as it lasts."),
    ]
}
