//! What must be true after every tick, whatever the rules and orders.

use std::collections::BTreeMap;

use crate::base::{Id, NEIGHBOURS};
use crate::rules::{ItemId, Rules};
use crate::systems::Scene;
use crate::world::{Activity, Claim, Claimed, Level, Npc, NpcId, Origin, Subject, World};

macro_rules! ensure {
    ($holds:expr, $($broken:tt)+) => {
        if !$holds {
            return Err(format!($($broken)+));
        }
    };
}

pub fn verify(scene: &Scene) -> Result<(), String> {
    conditions_are_current(&scene.world)?;
    let world = &scene.world;
    objects_are_sound(world)?;
    ensure!(world.state.claims.all().all(|claim| world.npc(claim.holder).is_alive()), "the dead hold claims");
    ensure!(world.board.is_current(&world.state, &world.rules), "the board is out of date");
    items_are_conserved(world)?;
    // Checking the rooms takes a pass over the whole map, and a fault in them lasts, so it is done only now and
    // then.
    ensure!(!world.now().is_turn(500, 0) || scene.nav.are_places_current(world), "the rooms are out of date");
    for (&(_, goal), run) in &world.state.scripts {
        ensure!(
            usize::from(run.phase) < world.rules.goals[goal].usage.script.len(),
            "a script is in no phase"
        );
    }
    for (id, npc) in world.state.npcs.present_ids().zip(world.state.npcs.present()) {
        body_is_sound(scene, npc)
            .and_then(|()| {
                npc.activity.as_ref().map_or(Ok(()), |activity| plan_is_sound(activity, &world.rules))
            })
            .and_then(|()| claims_are_sound(world, id, npc))
            .map_err(|broken| format!("{}: {broken}", npc.name))?;
    }
    Ok(())
}

fn plan_is_sound(activity: &Activity, rules: &Rules) -> Result<(), String> {
    let steps = activity
        .plan
        .get(activity.plan_step)
        .map_or(0, |plan_step| plan_step.steps(activity.goal, rules).len());
    ensure!(
        activity.plan_step <= activity.plan.len() && activity.step <= steps,
        "is past the end of its plan"
    );
    let mut slots = activity.plan.iter().filter_map(|plan_step| plan_step.binding.slot);
    let slot_count = rules.goals[activity.goal].usage.slots.len();
    ensure!(slots.all(|slot| usize::from(slot) < slot_count), "is bound for a slot that does not exist");
    let mut route = activity.walk.iter().flat_map(|walk| &walk.steps);
    ensure!(route.all(|&step| usize::from(step) < NEIGHBOURS.len()), "has a route that cannot be walked");
    Ok(())
}

fn items_are_conserved(world: &World) -> Result<(), String> {
    let (state, rules) = (&world.state, &world.rules);
    let mut unexplained = vec![0; rules.items.len()];
    let mut owned = BTreeMap::new();
    let packs = state.npcs.present().iter().map(|npc| (Some(npc.team), &npc.pack));
    let others = state
        .objects
        .iter()
        .map(|(_, object)| (object.team.filter(|_| object.is_common_store(rules)), &object.holds));
    for (team, inventory) in packs.chain(others) {
        for (item, count) in inventory.iter() {
            unexplained[item.index()] += i64::from(count);
            if let Some(team) = team {
                *owned.entry((team, item)).or_default() += i64::from(count);
            }
        }
    }
    state.accounts.iter().for_each(|(&(item, _), change)| unexplained[item.index()] -= change);
    for (item, surplus) in
        unexplained.into_iter().enumerate().map(|(index, surplus)| (ItemId::from_index(index), surplus))
    {
        let name = &rules.items[item].name;
        ensure!(surplus == 0, "{surplus} {name} came or went without a cause");
        for team in state.teams.ids() {
            let (counted, actual) =
                (world.index.owned(team, item.into(), rules), owned.get(&(team, item)).copied().unwrap_or(0));
            ensure!(counted == actual, "a team is counted as having {counted} {name} but has {actual}");
        }
    }
    Ok(())
}

fn objects_are_sound(world: &World) -> Result<(), String> {
    let (rules, mut standing) = (&world.rules, vec![0; world.rules.kinds.len()]);
    for (_, object) in world.state.objects.iter().filter(|(_, object)| object.site.is_none()) {
        standing[object.kind.index()] += 1;
    }
    ensure!(rules.kinds.ids().map(|kind| world.index.standing(kind)).eq(standing), "objects are miscounted");
    for (id, object) in world.state.objects.iter() {
        let (kind, at) = (&rules.kinds[object.kind], object.at);
        let name = &kind.name;
        ensure!(
            object.area(rules).tiles().all(|tile| world.index.occupant(tile) == Some(id)),
            "the {name} at {at} overlaps something"
        );
        ensure!(
            object
                .owner
                .map(|id| world.npc(id))
                .is_none_or(|owner| owner.is_alive() && Some(owner.team) == object.team),
            "the {name} at {at} belongs to someone who is not of its team"
        );
        if object.site.is_some() {
            ensure!(kind.build.is_some(), "the {name} site at {at} cannot be built");
            let materials = kind.build.iter().flat_map(|blueprint| &blueprint.materials);
            let usable: u32 =
                materials.map(|&(goods, count)| object.holds.count_of(goods, rules).min(count)).sum();
            ensure!(
                usable == object.holds.iter().map(|(_, count)| count).sum::<u32>(),
                "the {name} site at {at} holds more than it needs"
            );
        } else if kind.harvest.is_none() && !kind.loose {
            ensure!(object.holds.bulk(rules) <= kind.room, "the {name} at {at} is overfull");
        }
    }
    Ok(())
}

fn body_is_sound(Scene { world, nav, .. }: &Scene, npc: &Npc) -> Result<(), String> {
    if !npc.is_alive() {
        ensure!(npc.activity.is_none() && npc.pack.is_empty(), "is dead, but still acts or carries");
        return Ok(());
    }
    ensure!(world.footing(npc.at).is_some() && nav.is_open(npc.at), "stands in a wall at {}", npc.at);
    ensure!(npc.pack.bulk(&world.rules) <= npc.capacity, "carries too much");
    ensure!(
        npc.levels.iter().flatten().all(|level| (0.0..=100.0).contains(&level.value)),
        "has a motive or stat out of range"
    );
    for rate_modifier in &npc.rate_modifiers {
        let is_in_force = match rate_modifier.origin {
            Origin::Age(age) => npc.age == age,
            Origin::Trait(id) => npc.strength(id) > 0.0,
            Origin::Condition(id) => npc.conditions.contains(id.index()),
            Origin::Use(goal) => {
                npc.activity.as_ref().is_some_and(|activity| activity.goal == goal && activity.using)
            }
        };
        ensure!(
            is_in_force,
            "the influence of `{}` has outlived it",
            rate_modifier.origin.name(&world.rules)
        );
    }
    let mut believed = npc.knowledge.map_belief.patches();
    ensure!(
        believed.all(|patch| world.state.snapshots.contains(patch.snapshot)),
        "believes a snapshot that is gone"
    );
    Ok(())
}

fn claims_are_sound(world: &World, id: NpcId, npc: &Npc) -> Result<(), String> {
    let ledger = &world.state.claims;
    for claim @ &Claim { what, .. } in ledger.held_by(id) {
        ensure!((claim.holder, claim.team) == (id, npc.team), "holds {what:?} in another's name");
        ensure!(npc.activity.is_some(), "holds {what:?} while doing nothing");
        ensure!(
            what.subject().is_none_or(|subject| ledger.on(subject).contains(claim)),
            "{what:?} is missing from the index"
        );
        ensure!(ledger.rival(&[*claim]).is_none(), "shares {what:?} with someone else");
        let Claimed::Deliver(to, item) = what else { continue };
        // A claim on something wild may outlive it, until its holder finds out. This one may not.
        let Some(object) = world.object(to) else {
            return Err("is delivering to something that is gone".to_owned());
        };
        let coming: u32 = ledger
            .on(Subject::Object(to))
            .iter()
            .filter(|other| other.what == what)
            .map(|other| other.count)
            .sum();
        ensure!(
            object.site.is_none() || coming <= object.room_for(item, &world.rules),
            "is over-delivering to the site at {}",
            object.at
        );
    }
    Ok(())
}

/// An NPC whose conditions will not be looked at again must have the ones that it is due.
fn conditions_are_current(world: &World) -> Result<(), String> {
    for (_, npc) in
        world.living().filter(|(_, npc)| npc.is_settled && npc.levels.iter().flatten().all(Level::is_calm))
    {
        let is_wrong = |&id: &_| {
            npc.is_due(id, world.global_tags, &world.rules)
                != npc.conditions.contains(crate::base::Id::index(id))
        };
        if let Some(id) = world.rules.conditions.ids().find(is_wrong) {
            return Err(format!(
                "{}'s condition `{}` is out of date",
                npc.name, world.rules.conditions[id].name
            ));
        }
    }
    Ok(())
}
