//! What a forecast must not know.

use std::sync::Arc;

use crate::base::{Dice, Stream};
use crate::rules::EffectVerb::{Bring, Kill, Start};
use crate::rules::{Membership, Rules};
use crate::world::{Command, Npc, NpcId, TeamId, World};

/// Takes out all that is settled but not yet known: the dice, the time of the next incident, any incident that comes
/// with no warning, enemies that no one has met, the truth of a charge that is being heard, delayed strokes of fate, and what the world file has in store.
pub fn forget_the_future(world: &mut World, rules: &Arc<Rules>, number: u32) {
    // No player is there to be asked.
    world.state.teams[TeamId::PLAYER].is_consulted = false;
    world.rules = Arc::clone(rules);
    send_away_the_unseen(world);
    let (now, state) = (world.now(), &mut world.state);
    let salt = u64::from(now.0) << 32 | u64::from(number);
    let seed = xxhash_rust::xxh3::xxh3_64_with_seed(&salt.to_le_bytes(), state.seed) >> 12;
    state.other_future = Some((now, seed));
    state.reroll(seed);
    let story = &mut state.story;
    story.dice = Dice::new(seed, Stream::Story);
    for open in &state.pending.questions {
        if let Some(deed) = open.scope.deed.and_then(|id| state.deeds.kept.get_mut(&id)) {
            Arc::make_mut(deed).inventor = open.scope.doer.npc().filter(|_| story.dice.below(2) == 0);
        }
    }
    // What follows from an answer or a goal was spelled out to the player, and any chance in it is still to be drawn.
    let is_foretold = |rule: &str| {
        rules.names.questions.find(rule).is_some() || rules.objectives.values().any(|it| it.name == rule)
    };
    state.pending.delayed.retain(|it| {
        let effect = rules.delayed.get(&*it.effect);
        effect.is_none_or(|it| !matches!(it.verb, Start(_) | Bring { .. } | Kill(_)) || is_foretold(&it.rule))
    });
    // The present may lie anywhere in the wait between two draws.
    let wait = rules.story.every / 2 + story.dice.below(rules.story.every);
    story.next_draw = story.next_draw.map(|_| now + story.dice.below(wait));
    story.coming.retain(|upcoming| {
        let incident = rules.names.incidents.find(&upcoming.incident).map(|id| &rules.incidents[id]);
        incident.is_some_and(|it| it.warning.is_some() || it.deadline.is_some())
    });
    let own_team = &state.teams[TeamId::PLAYER].name;
    state.script.retain(|(_, Command { order, team })| {
        order.is_for_players() && team.as_ref().is_none_or(|team| team == own_team)
    });
    world.update_global_tags();
}

/// A band whose coming was told of is known, though no one may have seen it yet.
fn send_away_the_unseen(world: &mut World) {
    let was_told_of = |id: NpcId| {
        let mut bands = world.state.story.under_way.iter().filter(|it| it.visitors.contains(&id));
        let incident = bands.find_map(|it| world.rules.names.incidents.find(&it.incident));
        incident
            .map(|id| &world.rules.incidents[id])
            .is_some_and(|it| it.warning.is_some() || it.tale.is_some())
    };
    let knows_of = |colonist: &Npc, id: NpcId| {
        let knowledge = &colonist.knowledge;
        knowledge.sighting_of(id).is_some() || knowledge.danger_reports.iter().any(|it| it.npc == id)
    };
    let unseen = world.living().filter(|&(id, npc)| {
        matches!(npc.membership, Membership::Visitor | Membership::Wild)
            && world.is_danger(npc)
            && !was_told_of(id)
            && !world.members(TeamId::PLAYER).any(|(_, colonist)| knows_of(colonist, id))
    });
    Vec::from_iter(unseen.map(|(id, _)| id)).into_iter().for_each(|id| crate::systems::leave(world, id));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{load, run};

    #[test]
    fn the_truth_of_a_charge_is_drawn_again() {
        let people = [("Ada", 0, "thief"), ("Bo", 5, "accuser")].map(|(name, x, role)| {
            format!("[[npcs]]\nname = '{name}'\ntype = 'folk'\nat = [{x}, 0]\nroles = ['{role}']\n")
        });
        let mut sim = load(&format!("{}\n{}", include_str!("../sim/tests/society.toml"), people.concat()));
        run(&mut sim, 420);
        let charge = sim.world().state.pending.questions[0].scope.deed.unwrap();
        let is_true = |number: &u32| {
            let mut world = sim.world().clone();
            forget_the_future(&mut world, &sim.world().rules, *number);
            world.state.deeds.get(charge).unwrap().inventor.is_none()
        };
        assert!((8..=24).contains(&(0..32).filter(is_true).count()));
    }
}
