//! Goals, plans and the names of the rules, as a player would say them.

use crate::base::english::{under_way, with_article};
use crate::base::text::{capitalised, spaced};
use crate::jobs::{self, Subject};
use crate::rules::{Goal, Group, Rules, Verb, Waypoint};
use crate::world::{Activity, Npc, TargetCandidate, World};

/// What a piece of work handles: "stone", "a wall".
fn handled(goal: &Goal, aim: &TargetCandidate, rules: &Rules) -> Option<String> {
    match jobs::of_goal(goal)?.subject() {
        Subject::Goods => Some(rules.items[aim.item?].plural.clone()),
        Subject::Place => Some(with_article(&spaced(&rules.kinds[aim.target.spot()?.kind].name))),
        Subject::Load => None,
    }
}

/// A choice, as an order would put it: "saw planks", "haul stone", "chat with Cleo".
pub fn choice(goal: &Goal, aim: &TargetCandidate, rules: &Rules, world: &World) -> String {
    let label = goal.labelled(aim.target.npc().map(|other| &*world.npc(other).name));
    match (aim.recipe, handled(goal, aim, rules)) {
        (Some(recipe), _) => spaced(&rules.actions[rules.recipes[recipe].action].name),
        (None, Some(handled)) if !label.contains(' ') => format!("{label} {handled}"),
        (None, _) => label,
    }
}

fn bearer_of<'a>(npc: &Npc, world: &'a World) -> Option<&'a Npc> {
    let bears = |other: &&Npc| {
        other.activity.as_ref().and_then(|it| it.passenger).is_some_and(|id| world.npc(id).name == npc.name)
    };
    world.living().map(|(_, other)| other).find(bears)
}

/// Ways to say what an NPC is doing, the fullest first: "sawing planks", "crafting".
pub fn doings(npc: &Npc, world: &World) -> Vec<String> {
    const A_FEW_STEPS: usize = 4;
    const ON_THE_WAY: &str = "on the way";
    let rules = &*world.rules;
    let Some(activity) = &npc.activity else {
        return vec![match &npc.death {
            Some(death) => death.cause.as_ref().map_or("gone".to_owned(), |cause| format!("died of {cause}")),
            None if npc.steered => "awaiting your word".to_owned(),
            None if let Some(bearer) = bearer_of(npc, world) => format!("carried by {}", bearer.name),
            None if let Some(goal) = npc.between_goals(world.now(), rules) => goal.doing.clone(),
            None if npc.situation.overlaps(&rules.tags.danger_near) => "looking round".to_owned(),
            None => "deciding".to_owned(),
        }];
    };
    if let Some(other) = activity.awaited(world.now()).filter(|_| activity.walk.is_some()) {
        return vec![format!("waiting for {}", world.npc(other).name), "waiting".to_owned()];
    }
    let goal = &rules.goals[activity.goal];
    let action = activity.plan.get(activity.plan_step).and_then(|plan_step| plan_step.action);
    let is_far = activity.walk.as_ref().is_some_and(|walk| walk.steps.len() > A_FEW_STEPS);
    if is_far && action.is_none() && goal.going.is_empty() && goal.is_done_in_one_place() {
        let label = goal.labelled(activity.aim.target.npc().map(|other| &*world.npc(other).name));
        let going = [label.clone(), without_articles(&label)].map(|it| format!("going to {it}"));
        return going.into_iter().chain([ON_THE_WAY.to_owned()]).collect();
    }
    let is_going = activity.walk.is_some() && !goal.going.is_empty();
    let fullest = match (action, handled(goal, &activity.aim, rules)) {
        // No one binds a wound while still on the way to it.
        (Some(action), _) if is_going && rules.actions[action].is_at_the_goals_target() => None,
        (Some(action), _) => Some(rules.actions[action].doing.clone()),
        (None, Some(handled)) if !goal.doing.contains(' ') && activity.aim.recipe.is_none() => {
            Some(format!("{} {handled}", goal.doing))
        }
        (None, _) => None,
    };
    let doing = if is_going { &goal.going } else { &goal.doing };
    // In a fight, where someone is going matters more than that they are not there yet.
    let from_label = if is_going && goal.group != Group::Danger {
        ON_THE_WAY.to_owned()
    } else {
        under_way(&goal.labelled(None))
    };
    let [clipped, clipped_label] = [doing, &from_label].map(|phrase| without_articles(phrase));
    let shorter = if is_going { vec![clipped, from_label] } else { vec![from_label, clipped, clipped_label] };
    fullest.into_iter().chain([doing.clone()]).chain(shorter).collect()
}

/// "feeding fire", for a row that has no room for "feeding the fire".
fn without_articles(phrase: &str) -> String {
    Vec::from_iter(phrase.split(' ').filter(|word| !["a", "an", "the"].contains(word))).join(" ")
}

/// Each step of a plan, and whether it is the one under way.
pub fn plan(activity: &Activity, rules: &Rules) -> Vec<(String, bool)> {
    let parts = activity.plan.iter().flat_map(|plan_step| match plan_step.action {
        Some(action) => vec![Some(rules.actions[action].doing.clone())],
        None => Vec::from_iter(plan_step.steps(activity.goal, rules).iter().map(|step| {
            Some(match step.verb {
                Verb::Effect(ref effect) if !effect.is_visible() => return None,
                Verb::Work(_) => "working".to_owned(),
                Verb::Wait(_) => "waiting".to_owned(),
                Verb::Go(Waypoint::Target) => "going there".to_owned(),
                Verb::Go(Waypoint::Source) => "going for it".to_owned(),
                Verb::Go(Waypoint::Destination) => "carrying it".to_owned(),
                Verb::Use => rules.goals[activity.goal].doing.clone(),
                _ => spaced(step.label.split(':').next().unwrap_or_default()),
            })
        })),
    });
    parts.zip(activity.outline(rules)).filter_map(|(part, (_, is_now))| Some((part?, is_now))).collect()
}

/// Rewrites the names of inputs and tags in a sentence: `motive:food` is "food", and `tag:time.night` is "night".
pub fn plainly(text: &str) -> String {
    let text = &without_mismatch(text).unwrap_or_else(|| text.to_owned());
    let is_in_name = |letter: char| letter.is_alphanumeric() || "_:.".contains(letter);
    let words = text.split_inclusive(|letter| !is_in_name(letter)).map(|word| {
        let name = word.trim_end_matches(|letter: char| !letter.is_alphanumeric());
        // The names of the rules are in small letters. A number or a person's name is left as it is.
        let is_of_rules = name.starts_with(char::is_lowercase) && !name.contains(char::is_uppercase);
        if is_of_rules { plain_name(name) + &word[name.len()..] } else { word.to_owned() }
    });
    String::from_iter(words).replace('`', "")
}

/// Puts "it is done only when it is winter" in place of "tags do not match (needs season.winter)".
fn without_mismatch(text: &str) -> Option<String> {
    let start = text.to_ascii_lowercase().find("tags do not match (")?;
    let (before, rest) = text.split_at(start);
    let (reason, after) = rest.split_at(rest.find(')')? + 1);
    let words = super::tag_words::mismatch_in_words(reason)?;
    Some(format!("{before}{}{after}", if reason.starts_with('T') { capitalised(&words) } else { words }))
}

fn plain_name(name: &str) -> String {
    let last = |dotted: &str| spaced(dotted.rsplit('.').next().unwrap_or(dotted));
    let Some((input, argument)) = name.split_once(':') else {
        return match name.split_once('.') {
            Some(("danger" | "warning", _)) => spaced(name).replace('.', " "),
            Some(("target", "exists")) => "having a place for it".to_owned(),
            Some(("target", rest @ ("could_learn" | "could_teach"))) => format!("what they {}", spaced(rest)),
            Some(("target", rest)) => format!("its {}", spaced(rest)),
            _ => last(name),
        };
    };
    let argument = plain_name(argument);
    match input {
        "motive" | "stat" | "tag" | "trait" | "personality" | "constant" => argument,
        "urgency" | "needs" => format!("need for {argument}"),
        "forecast" => format!("{argument} before long"),
        "forecast_at_finish" => format!("{argument} when done"),
        "has_item" | "item_count" => format!("{argument} in the pack"),
        "stock" => format!("{argument} in store"),
        "target.place" => format!("{argument} there"),
        "target.tag" | "target.goal" | "target.bond" => format!("the other: {argument}"),
        _ => format!("{} {argument}", last(input)),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_shortest_way_to_say_what_someone_is_doing_has_no_articles() {
        let mut sim = crate::testing::load(
            "base = 'blank'
            map.rows = '.'
            npcs = [{ name = 'Ada', at = [0, 0], type = 'crew' }]
            rules.types.crew.roles = ['crew']
            rules.roles.crew.goals = ['stoke']
            rules.goals.stoke = { doing = 'feeding the fire', label = 'feed a fire', steps = ['wait:99'] }",
        );
        crate::testing::run(&mut sim, 5);
        let doings = super::doings(sim.world().living().next().unwrap().1, sim.world());
        assert_eq!(doings[..3], ["feeding the fire", "feeding a fire", "feeding fire"]);
    }

    #[test]
    fn no_one_is_said_to_be_reading_while_far_from_the_book() {
        let mut sim = crate::testing::load(
            "base = 'blank'
            map.rows = '....................'
            npcs = [{ name = 'Ada', at = [0, 0], type = 'crew', knows = 'all' }]
            objects = [{ kind = 'shelf', at = [19, 0] }]
            rules.objects.shelf.glyph = 's'
            rules.types.crew.roles = ['crew']
            rules.roles.crew.goals = ['read']
            rules.goals.read = { doing = 'reading', target.object = 'shelf', steps = ['go:target', 'work:99'] }",
        );
        let said = [5, 20].map(|ticks| {
            crate::testing::run(&mut sim, ticks);
            super::doings(sim.world().living().next().unwrap().1, sim.world()).swap_remove(0)
        });
        assert_eq!(said, ["going to read", "reading"]);
    }

    #[test]
    fn names_of_the_rules_become_words_and_other_text_stays() {
        assert_eq!(
            super::plainly(
                "Mc_Coy: motive:food is 0.25, not while tag:time.night (`reserves_at_finish`) at 06:10."
            ),
            "Mc_Coy: food is 0.25, not while night (reserves at finish) at 06:10."
        );
    }

    #[test]
    fn a_mismatch_of_tags_is_told_as_when_the_goal_is_done() {
        assert_eq!(
            super::plainly("Why not stoke? Tags do not match (needs season.winter)."),
            "Why not stoke? It is done only when it is winter."
        );
    }
}
