//! The schema of `[rules]`. No key is required there, since a file may change part of a definition.

use serde_json::{Map, Value, json};

use super::shapes::*;
use super::story;
use crate::rules::{Colour, Group, INPUTS, MarkKind, Rules, STEPS, TaskKind};
use crate::utility::{Combine, Method, Shape};

/// A table that files merge into: it also takes `unset`, and `add_KEY` for each list.
pub(super) fn merged(keys: impl IntoIterator<Item = Key>) -> Value {
    let mut merged = table(keys.into_iter().chain([unset()]));
    let takes_list = |shape: &Value| {
        shape["type"] == "array"
            || shape["anyOf"].as_array().is_some_and(|shapes| shapes.iter().any(|it| it["type"] == "array"))
    };
    for (key, shape) in merged["properties"].as_object().cloned().unwrap_or_default() {
        if key != "unset" && shape.get("maxItems").is_none() && takes_list(&shape) {
            merged["properties"][format!("add_{key}")] =
                with(shape, "description", format!("Appends to `{key}`."));
        }
    }
    merged
}

fn unset() -> Key {
    ("unset", list(text()), "Keys to remove from what earlier rules say.")
}

/// Keyed by the author's names.
pub(super) fn section(each: Value) -> Value {
    with(by_name(each), "properties", table([unset()])["properties"].take())
}

fn definition(keys: impl IntoIterator<Item = Key>) -> Value {
    merged([("about", text(), "A line that the screen shows.")].into_iter().chain(keys))
}

pub(super) fn definitions_of(keys: impl IntoIterator<Item = Key>) -> Value {
    section(definition(keys))
}

pub fn definitions(base: &Rules) -> Value {
    let (names, query) = (&base.names, || either([named("query"), list(named("query"))]));
    let clauses = table([
        ("all", query(), "Every one must match."),
        ("any", query(), "One must."),
        ("none", query(), "None may."),
    ]);
    let curves = ["ease_in", "ease_out", "falling", "s_curve", "bell", "nudge", "pressing"];
    let all: Map<String, Value> = [
        ("role", suggesting(names.roles.all())),
        ("trait", suggesting(names.traits.all())),
        ("kind", suggesting(names.kinds.all())),
        ("item", suggesting(names.goods.all())),
        ("goal", suggesting(names.goals.all())),
        ("gauge", suggesting(names.gauges.all())),
        ("input", suggesting(INPUTS)),
        (
            "query",
            either([
                suggesting(names.tags.all()),
                list(named("query")),
                with(clauses, "patternProperties", json!({ "^(add_(all|any|none)|unset)$": {} })),
            ]),
        ),
        (
            "curve",
            either([
                suggesting(Shape::NAMED.map(|(name, _)| name).into_iter().chain(curves)),
                definition(curve()),
            ]),
        ),
        ("step", either([suggesting(STEPS), step()])),
        ("target", target()),
        ("choice", choice()),
        ("offers", definitions_of(goal(true))),
    ]
    .into_iter()
    .map(|(name, shape)| (name.to_owned(), shape))
    .collect();
    all.into()
}

pub fn rules() -> Value {
    let operands = || list(either([named("input"), any_number()]));
    let operations = ["sum", "difference", "product", "ratio", "min", "max", "mean"];
    merged([
        ("choice", named("choice"), "How NPCs choose."),
        ("defaults", defaults(), "What the engine falls back on."),
        ("types", definitions_of(npc_type()), "Kinds of NPC."),
        (
            "motives",
            definitions_of(gauge().into_iter().chain(motive())),
            "Needs, from 0 to 100, where 100 is satisfied.",
        ),
        ("stats", definitions_of(gauge().into_iter().chain(stat())), "Other numbers from 0 to 100."),
        ("traits", definitions_of(status_effect()), "Lasting parts of a character."),
        (
            "conditions",
            definitions_of(status_effect().into_iter().chain(condition())),
            "States that hold while their thresholds do.",
        ),
        ("ages", definitions_of(status_effect().into_iter().chain(age())), "Stages of life."),
        (
            "times",
            definitions_of([hours(), tags(), ("sight", share(), "Multiplies how far everyone sees.")]),
            "Parts of each day.",
        ),
        ("roles", definitions_of(role()), "Sets of goals."),
        ("memories", definitions_of(memory()), "What one NPC can remember of another."),
        ("bonds", definitions_of(story::bond()), "What strong opinions grow into."),
        ("seasons", definitions_of(story::season()), "The parts of the year, in order."),
        ("story", story::story(), "Which incidents come, and how often."),
        ("incidents", definitions_of(story::incident()), "What can happen to the colony."),
        ("objectives", definitions_of(story::objective()), "Milestones, and ways to win and lose."),
        ("cues", definitions_of(story::cue()), "The built-in director's rules."),
        ("policies", definitions_of(story::policy()), "What the steward can order."),
        (
            "inputs",
            definitions_of(operations.map(|name| (name, operands(), "Give exactly one operation."))),
            "Inputs made from others.",
        ),
        ("curves", definitions_of(curve()), "Named curves."),
        ("considerations", definitions_of(consideration()), "Shared considerations."),
        ("goals", definitions_of(goal(false)), "Candidates for whoever holds a role that lists them."),
        (
            "actions",
            definitions_of(costed().into_iter().chain(action())),
            "What the planner chains together.",
        ),
        ("recipes", definitions_of(costed().into_iter().chain(recipe())), "Ways to turn items into items."),
        ("items", definitions_of(item()), "What can be carried."),
        ("objects", definitions_of(look().into_iter().chain(object())), "What stands on the map."),
        (
            "terrain",
            definitions_of(look().into_iter().chain([("cost", number(0.1, 25.0), "Ticks to step onto it.")])),
            "Kinds of ground.",
        ),
        ("landscape", landscape(), "What generated maps are made of."),
    ])
}

pub(super) fn amounts() -> Value {
    section(any_number())
}

pub(super) fn counts() -> Value {
    section(positive())
}

pub(super) fn tags() -> Key {
    ("tags", list(text()), "More tags that it gives.")
}

fn hours() -> Key {
    ("hours", pair(number(0.0, 24.0)), "[from, to], which may run past midnight.")
}

pub(super) fn when() -> Key {
    ("when", named("query"), "A tag, a list of them, or a table of all, any and none.")
}

fn speed() -> Key {
    ("speed", number(0.05, 8.0), "Multiplies walking speed.")
}

fn choice() -> Value {
    merged([
        ("method", word(&Method::NAMED), "How scores become chances."),
        ("top", whole(1, 1000), "How many the method top keeps."),
        ("share", share(), "How far below the best the method percentile reaches."),
        ("temperature", not_negative(), "For softmax."),
        ("minimum", not_negative(), "A lower base drops out."),
        ("urgent", not_negative(), "A base this high shuts out all that are not."),
        ("momentum", not_negative(), "How many times better a challenger must be."),
        ("preference", not_negative(), "The weight of personality."),
        ("incentive", not_negative(), "The weight of leanings."),
        ("opinion", not_negative(), "The weight of liking those involved."),
        ("interval", positive(), "Ticks between looks at the alternatives."),
        ("glance", share(), "The chance each tick of an early look."),
        ("targets", whole(1, 16), "How many of the nearest targets are scored."),
        ("plan_budget", whole(1, 2000), "How many states the planner may expand."),
    ])
}

fn defaults() -> Value {
    merged([
        ("type", text(), "Of an NPC that names none."),
        ("age", text(), "Of an NPC that names none."),
        ("ground", text(), "The terrain under drawn objects."),
        ("pile", named("kind"), "What dropped items become."),
        ("make_way", named("goal"), "Given to whoever is in the way of a wall."),
        ("mood", named("gauge"), "The stat that follows an NPC's feelings."),
        ("grief", text(), "Remembered by teammates of someone who dies."),
    ])
}

fn npc_type() -> Vec<Key> {
    vec![
        ("motives", list(named("gauge")), "Its needs."),
        ("stats", list(named("gauge")), "Its other numbers."),
        ("roles", list(named("role")), "The roles that it starts with."),
        ("capacity", positive(), "The room in its pack."),
        ("sight", whole(2, 24), "In tiles."),
        ("threat", share(), "What it adds to the threat input of other teams."),
        ("glyph", text(), "Drawn in place of its initials."),
        ("choice", named("choice"), "Overrides [rules.choice]."),
        ("stays_outside", flag(), "It cannot open a door."),
        ("drops", counts(), "Left behind when it dies."),
        speed(),
        tags(),
    ]
}

fn gauge() -> Vec<Key> {
    vec![
        ("start", level(), "Its value at the start."),
        ("rate", any_number(), "Its change each tick."),
        ("forecast", ticks(), "How far ahead its forecast looks."),
    ]
}

fn stat() -> Vec<Key> {
    vec![
        ("practice", level(), "For a skill: what a tick of work adds."),
        ("death", text(), "It kills at 0, and this is the cause."),
        ("shown", flag(), "Listed beside the needs."),
    ]
}

fn skill() -> Key {
    ("skill", named("gauge"), "The stat that speeds the work, and grows with it.")
}

pub(super) fn tale() -> Key {
    ("tale", tellings(), "A line for the chronicle.")
}

pub(super) fn mood() -> Key {
    ("mood", number(-100.0, 100.0), "What it adds to the mood.")
}

pub(super) fn factor() -> Value {
    number(0.0, 10.0)
}

/// The keys that score a goal, an incident or a policy.
pub(super) fn scoring() -> [Key; 3] {
    let uses = [
        ("use", text(), "A shared consideration."),
        ("argument", text(), "For its input."),
        ("name", text(), "Shown in traces."),
    ];
    let considered = table(consideration().into_iter().chain(uses).chain([("about", text(), "A note.")]));
    [
        ("consider", list(either([text(), considered])), "Each is input, range, curve and weight."),
        ("combine", word(&Combine::NAMED), "How the considerations make one number."),
        ("weight", not_negative(), "Multiplies its score."),
    ]
}

fn motive() -> Vec<Key> {
    vec![
        ("weight", not_negative(), "Multiplies what offers are worth for it."),
        ("urgency", named("curve"), "Over (100 - value) / 100."),
        ("threshold", level(), "Above this, urgency is 0."),
        ("fatal_after", ticks(), "Ticks at 0 that kill."),
        ("death", text(), "What someone is said to have died of."),
        ("feels", text(), "An adjective for someone who is short of it: hungry."),
    ]
}

fn status_effect() -> Vec<Key> {
    vec![
        ("rates", amounts(), "Added to the rates of motives and stats."),
        ("goals", section(level()), "Multipliers on the scores of goals."),
        ("perceives", amounts(), "Added to how every offer's effect on a motive looks."),
        ("work", factor(), "Multiplies the pace of work."),
        ("force", factor(), "Multiplies the blows that it deals."),
        ("harm", factor(), "Multiplies the blows that it takes."),
        mood(),
        speed(),
        tags(),
    ]
}

fn condition() -> Vec<Key> {
    vec![
        ("above", section(level()), "Each must be over this."),
        ("below", section(level()), "Each must be under this."),
        ("slack", level(), "How far each threshold gives once it holds."),
        ("alert", flag(), "Tells the player when it begins."),
        ("quiet", flag(), "It gives no event, and no cause to think again."),
        ("memory", text(), "Remembered for as long as it holds."),
        when(),
        tale(),
    ]
}

fn age() -> Vec<Key> {
    vec![
        ("without", list(named("gauge")), "Motives and stats that it lacks."),
        ("uses_offers", flag(), "Default: true."),
        ("capacity", positive(), "The most that it can carry."),
        ("lasts", positive(), "Ticks until it becomes the next."),
        ("becomes", text(), "The next age."),
        ("jobs", list(named("role")), "Taken up on reaching it."),
        tale(),
    ]
}

fn role() -> Vec<Key> {
    vec![
        ("goals", list(named("goal")), "What its holders may choose."),
        ("job", flag(), "The player hands it out."),
        when(),
        tags(),
    ]
}

fn memory() -> Vec<Key> {
    vec![
        ("opinion", number(-100.0, 100.0), "What it adds to an opinion."),
        ("lasts", positive(), "It fades over this many ticks."),
        mood(),
    ]
}

fn curve() -> Vec<Key> {
    vec![
        (
            "shape",
            words(Shape::NAMED.map(|(name, _)| name).into_iter().chain(["points"])),
            "Default: linear.",
        ),
        ("slope", any_number(), "Default: 1."),
        ("exponent", any_number(), "Default: 1."),
        ("x_shift", any_number(), "Default: 0."),
        ("y_shift", any_number(), "Default: 0."),
        ("points", list(pair(any_number())), "[x, y] pairs in order of x, joined by straight lines."),
    ]
}

fn consideration() -> Vec<Key> {
    vec![
        ("input", named("input"), "What it reads."),
        ("range", pair(any_number()), "The inputs that map to 0 and to 1. It may run downward."),
        ("curve", named("curve"), "Default: linear."),
        ("weight", any_number(), "A negative one inverts the curve first."),
    ]
}

fn target() -> Value {
    merged([
        ("object", named("kind"), "Each known object of this kind."),
        ("optional", flag(), "With object: also a candidate with no target."),
        ("item", named("item"), "Each source of such an item."),
        ("carried", flag(), "With item: only the pack."),
        ("count", positive(), "With item: how many to take."),
        ("npc", named("query"), "Each person lately seen or heard of who matches."),
        ("team", words(["own", "other", "any"]), "With npc."),
        ("task", word(&TaskKind::NAMED), "Each open task of this kind."),
        ("place", word(&crate::rules::Place::NAMED), "A place that needs no finding."),
        ("terrain", text(), "The nearest edge of this terrain."),
        ("unexplored", flag(), "The nearest unseen land."),
        ("lacking", list(named("goal")), "With unexplored: only while one of these knows of no target."),
    ])
}

fn step() -> Value {
    let step = table([
        ("do", suggesting(STEPS), "The verb."),
        ("to", words(["target", "source", "destination"]), "For go."),
        ("name", text(), "For find: an object or an item."),
        ("target", named("target"), "For find."),
        ("item", named("item"), "For take, harvest, put, give, consume, refill and plunder."),
        ("who", words(["self", "target", "both", "witnesses"]), "For change, remember and consume."),
        ("ticks", count(), "For wait, work and strike."),
        ("tiles", count(), "For call, warn, wander, flee and strike."),
        ("text", text(), "For say."),
        ("on", named("gauge"), "For change and strike."),
        ("by", any_number(), "For change."),
        ("memory", text(), "For remember."),
        ("damage", level(), "For strike."),
        ("chance", share(), "For strike: of hitting."),
        ("repeat", flag(), "For strike: until the other is dead or lost."),
        ("death", text(), "For strike: the cause, if it kills."),
    ]);
    with(step, "required", ["do"])
}

fn facts() -> Value {
    section(either([flag(), positive()]))
}

fn goal(is_offer: bool) -> Vec<Key> {
    let mut keys = vec![
        ("doing", text(), "Completes \"Ada is ...\"."),
        ("group", word(&Group::NAMED), "What sort of goal it is."),
        ("within", count(), "The range of its targets, in tiles."),
        ("excuses", section(text()), "Said on leaving this for one of these goals."),
        skill(),
        tale(),
        ("ceiling", not_negative(), "The most that its base can be."),
        ("appeal", amounts(), "Amounts by axis of personality."),
        ("opinion", any_number(), "How much liking those involved attracts."),
        ("last_resort", flag(), "In the draw only when nothing else is."),
        ("actions", list(text()), "The only actions that its plan may use."),
        ("steps", list(named("step")), "What is done."),
        ("bark", either([text(), list(text())]), "Said on starting."),
        ("least", ticks(), "Ticks before it can be displaced."),
        ("most", positive(), "Ticks after which it ends."),
        ("cooldown", ticks(), "Ticks before it can be chosen again."),
        ("interrupt", words(["better", "urgent", "never"]), "What may displace it."),
        ("interval", positive(), "Ticks between looks at the alternatives."),
        ("glance", share(), "The chance each tick of an early look."),
        ("on_foot", flag(), "Offered for a colonist that the player has taken over."),
        when(),
        hours(),
    ];
    keys.extend(scoring());
    keys.extend(usage());
    keys.extend(match is_offer {
        true => vec![
            ("needs", facts(), "What the planner must bring about first."),
            ("social", any_number(), "The pull of company."),
            ("distance", any_number(), "The cost of walking."),
        ],
        false => vec![
            ("wants", facts(), "What the planner must bring about first."),
            ("target", named("target"), "There is a candidate for each."),
        ],
    });
    keys
}

fn usage() -> Vec<Key> {
    let effect = table([
        ("on", named("gauge"), "The motive or stat."),
        ("rate", any_number(), "What it really does each tick."),
        ("perceived", any_number(), "How good it looks, from -100 to 100."),
        ("modifiers", by_name(any_number()), "Added to perceived, by tag."),
    ]);
    let slot = table([("at", pair(whole(-8, 16)), "From the top left, when facing north."), when()]);
    let transition = table([
        ("to", text(), "The next phase."),
        ("at_least", count(), "Users."),
        ("at_most", count(), "Users."),
        ("after", ticks(), "Ticks in this phase."),
        ("on", words(["join", "leave"]), "Only at that moment."),
    ]);
    let phase = table([
        ("phase", text(), "Its name."),
        ("active", flag(), "Whether the effects apply."),
        ("open", flag(), "Whether others may join."),
        ("ends", flag(), "Everyone leaves."),
        ("say", text(), "Said when it begins."),
        ("next", list(transition), "The first that holds is taken."),
    ]);
    vec![
        ("effects", list(effect), "They apply during the step use."),
        ("duration", positive(), "The step use ends after this."),
        ("uses", counts(), "Used up from the pack."),
        ("serves", counts(), "Used up from the object's own store."),
        ("draws", count(), "Taken from the object's reserve."),
        ("reserve_below", share(), "Only objects with less than this share of their reserve."),
        ("tags", list(text()), "Tags that the NPC has during the step use."),
        ("slots", either([whole(1, 64), list(slot)]), "How many can use it at once, or where each stands."),
        ("script", list(phase), "Phases that its users share."),
    ]
}

fn costed() -> Vec<Key> {
    vec![
        ("doing", text(), "Completes \"Ada is ...\"."),
        ("cost", not_negative(), "The planner takes the cheapest chain."),
        ("cost_per_tile", number(0.0, 1000.0), "Added for each tile to its target."),
        when(),
    ]
}

fn action() -> Vec<Key> {
    vec![
        ("needs", facts(), "What must be so first."),
        ("gives", facts(), "What it makes so."),
        ("steps", list(named("step")), "What is done."),
        ("target", named("target"), "Default: its goal's."),
        ("fetches", flag(), "A template, copied for every item that a plan can need."),
    ]
}

fn recipe() -> Vec<Key> {
    vec![
        ("at", named("kind"), "The workstation, if it needs one."),
        ("materials", counts(), "What it uses up."),
        ("makes", counts(), "What it makes."),
        skill(),
        ("work", count(), "Ticks."),
    ]
}

fn item() -> Vec<Key> {
    vec![
        ("size", whole(1, 1000), "The room that one takes."),
        ("effects", amounts(), "What consuming one does."),
        ("ticks", positive(), "How long consuming one takes."),
        ("keep", count(), "How many stay in the pack."),
        ("spoils", positive(), "Ticks that one lasts in a store, on average."),
        ("wears", positive(), "Ticks that one lasts in a pack, on average."),
        ("grants", list(text()), "Tags for whoever carries one."),
        ("memory", text(), "Remembered by whoever consumes one."),
        ("offers", named("offers"), "Candidates for whoever carries one."),
        ("tags", list(text()), "A tag works wherever an item is asked for."),
    ]
}

fn look() -> Vec<Key> {
    vec![
        ("glyph", text(), "One character, one cell wide."),
        ("ascii", text(), "Drawn in its place with --ascii."),
        ("symbol", text(), "What stands for it in a drawn map."),
        ("colour", word(&Colour::NAMED), "The theme decides how it looks."),
        ("fills", flag(), "It covers its whole tile."),
        ("blocks", flag(), "Stops feet."),
        ("opaque", flag(), "Stops sight."),
    ]
}

fn object() -> Vec<Key> {
    let build = merged([
        ("materials", counts(), "What a site needs."),
        ("work", count(), "Ticks."),
        ("replaces", list(named("kind")), "The team's own of these make way for it."),
    ]);
    let reserve = merged([
        ("name", text(), "What it is called on the screen."),
        ("holds", positive(), "How much, when it is full."),
        ("drains", not_negative(), "Each tick, while `when` matches."),
        when(),
        ("outdoors", not_negative(), "Multiplies the drain outside a room."),
        ("items", counts(), "What one of each adds. With none, work fills it."),
        ("work", count(), "Ticks for each item, or for filling it."),
    ]);
    let aura = merged([
        ("tags", list(text()), "For whoever is in its room, or close to it out of doors."),
        ("tiles", whole(0, 8), "How close."),
    ]);
    let harvest = merged([
        ("item", named("item"), "What it gives."),
        ("count", positive(), "How many in all."),
        ("work", count(), "Ticks for each."),
        ("regrow", positive(), "Ticks for one to grow back."),
        ("at_once", flag(), "The whole crop grows back together."),
        ("withers", flag(), "A frost strips it."),
        ("mark", word(&MarkKind::NAMED[..3]), "The mark that orders it."),
    ]);
    vec![
        ("size", pair(whole(1, 8)), "[width, height]."),
        ("build", build, "Lets the player build it. Empty is ready-made."),
        ("harvest", harvest, "Lets it be harvested."),
        ("room", count(), "How much it stores."),
        ("accepts", list(named("item")), "What it stores."),
        ("loose", flag(), "A heap on the ground."),
        ("keeps_map", flag(), "The team map is kept here."),
        ("category", text(), "Its heading in the build menu."),
        ("spoilage", factor(), "Multiplies how fast what it stores spoils."),
        ("reserve", reserve, "What it uses up. It stops working without."),
        ("aura", aura, "Tags that it gives to the place around it."),
        ("rates", amounts(), "Extra rates on whoever uses it."),
        ("offers", named("offers"), "Candidates for whoever knows of one."),
    ]
}

fn landscape() -> Value {
    let band = table([
        ("kind", text(), "What appears."),
        ("height", pair(share()), "Bounds, as ranks from 0 to 1."),
        ("damp", pair(share()), "Bounds, as ranks from 0 to 1."),
        ("chance", share(), "On each tile that fits."),
    ]);
    merged([
        ("terrain", list(band.clone()), "The first that fits a tile wins."),
        ("objects", list(band), "The first that fits a tile wins."),
        ("start_objects", section(whole(0, 100)), "What every team is sure to have close by."),
        ("start_terrain", list(text()), "What every team is sure to have close by."),
    ])
}
