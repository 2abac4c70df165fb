//! What a colonist that the player has taken over can be told to do.

use crate::base::Pos;
use crate::base::text::spaced;
use crate::mind::candidate_at;
use crate::rules::{Goal, GoalId, Group, ItemId, TargetSpec, Verb};
use crate::systems::Scene;
use crate::world::{Command, NpcId, Order, Target, TargetCandidate};

/// The order in which choices are listed, so that the first is the likeliest to be meant.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Here,
    Elsewhere,
    Dropping,
}

/// Every order to pursue a goal that would be accepted, each with its label.
pub fn options(scene: &Scene, id: NpcId, at: Pos) -> Vec<(String, Command)> {
    let (rules, npc) = (&scene.world.rules, scene.world.npc(id));
    let holds = |goal| npc.roles.iter().any(|&(role, _)| rules.roles[role].goals.contains(&goal));
    let mut found = Vec::new();
    for (goal_id, goal) in rules.goals.iter().filter(|(_, goal)| !goal.last_resort && !goal.is_plain_walk()) {
        let is_open = match goal.target {
            TargetSpec::None | TargetSpec::Unexplored { .. } => goal.on_foot,
            // Carrying is done by hand, with the goals that are meant for it.
            TargetSpec::Task(task) => crate::jobs::of(task).is_done_on_the_spot(),
            _ => goal.on_foot || goal.offer.is_some() || holds(goal_id),
        };
        if !is_open {
            continue;
        }
        let here: Vec<_> = items_for(scene, id, goal, at)
            .into_iter()
            .filter_map(|item| option(scene, id, goal_id, Some(at), item))
            .collect();
        if here.is_empty() && goal.group == Group::Needs {
            found.extend(option(scene, id, goal_id, None, None));
        }
        found.extend(here);
    }
    found.sort_by_key(|&(rank, ..)| rank);
    found.into_iter().map(|(_, label, command)| (label, command)).collect()
}

fn handling(goal: &Goal) -> Option<&Verb> {
    let mut verbs = goal.steps.iter().map(|step| &step.verb).filter(|_| goal.on_foot);
    verbs.find(|verb| matches!(verb, Verb::Collect(_) | Verb::Put(_) | Verb::Give(..)))
}

fn items_for(scene: &Scene, id: NpcId, goal: &Goal, at: Pos) -> Vec<Option<ItemId>> {
    let inventory = match handling(goal) {
        None => return vec![None],
        Some(Verb::Collect(_)) => scene.view(id).known_at(at).map(|known| known.holds),
        Some(_) => Some(&scene.world.npc(id).pack),
    };
    inventory.into_iter().flat_map(|held| held.iter()).map(|(item, _)| Some(item)).collect()
}

fn option(
    scene: &Scene,
    id: NpcId,
    goal: GoalId,
    at: Option<Pos>,
    item: Option<ItemId>,
) -> Option<(Rank, String, Command)> {
    let names = &scene.world.rules.names;
    let npc = scene.world.npc(id).name.to_string();
    let command = Command::from(Order::Pursue {
        npc,
        goal: names.goals[goal].to_owned(),
        at,
        item: item.map(|item| names.items[item].to_owned()),
    });
    scene.check(&command).ok()?;
    let (rank, label) = match at {
        Some(_) => describe(
            scene,
            &scene.world.rules.goals[goal],
            &candidate_at(&scene.view(id), goal, at, item).ok()?,
        )?,
        None => (Rank::Elsewhere, format!("{} (nearest)", scene.world.rules.goals[goal].labelled(None))),
    };
    Some((rank, label, command))
}

/// Gives nothing for what would only fail on arrival.
fn describe(scene: &Scene, goal: &Goal, candidate: &TargetCandidate) -> Option<(Rank, String)> {
    let (world, rules) = (&scene.world, &scene.world.rules);
    let (Some(verb), Some(item)) = (handling(goal), candidate.item) else {
        return Some((Rank::Here, goal.labelled(candidate.target.npc().map(|npc| &*world.npc(npc).name))));
    };
    let load = |count: u32| rules.items[item].counted(count);
    let object = candidate.target.spot().and_then(|spot| world.object(spot.object));
    Some(match (verb, candidate.target, object) {
        (Verb::Give(..), Target::Npc(npc, _), _) => {
            (Rank::Here, format!("give {} to {}", load(candidate.count), world.npc(npc).name))
        }
        (Verb::Collect(_), Target::Object(spot), _) => {
            let how = rules.kinds[spot.kind].harvest.map_or("take", |harvest| harvest.mark.name(rules));
            (Rank::Here, format!("{how} {} ({} min)", load(candidate.count), candidate.work))
        }
        (_, _, Some(object)) if object.site.is_some() || object.is_container(rules) => {
            let count = Some(candidate.count.min(object.room_for(item, rules))).filter(|&count| count > 0)?;
            let site = if object.site.is_some() { " site" } else { "" };
            (
                Rank::Here,
                format!("put {} in the {}{site}", load(count), spaced(&rules.kinds[object.kind].name)),
            )
        }
        _ => (Rank::Dropping, format!("drop {}", load(candidate.count))),
    })
}
