//! Starting an activity, whether an NPC has chosen it or been given it.

use std::sync::Arc;

use crate::beliefs::Reason;
use crate::mind::Prepared;
use crate::rules::GoalId;
use crate::world::{Activity, Claimed, Demand, Ending, Event, NpcId, TargetCandidate, World};

/// An NPC leaves what it is doing only once the new claims are sure to be granted.
pub fn start(
    world: &mut World,
    id: NpcId,
    goal: GoalId,
    aim: TargetCandidate,
    prepared: Prepared,
    best_in_draw: f32,
) -> Result<(), Reason> {
    if let Some(rival) = world.state.claims.rival(&prepared.claims) {
        return Err(Reason::ClaimedBy(rival));
    }
    world.end_activity(id, Ending::Interrupted);
    world.grant(&prepared.claims).map_err(Reason::ClaimedBy)?;
    for claim in &prepared.claims {
        if let Claimed::Deliver(to, _) = claim.what
            && world.object(to).is_some_and(|object| object.site.as_ref().is_some_and(|site| !site.begun))
        {
            world.edit_site(to, |site| site.begun = true);
        }
    }
    if let Demand::Stock(_) = aim.demand {
        world.note_met_targets(world.npc(id).team);
    }
    let (rules, now) = (Arc::clone(&world.rules), world.now());
    world.npc_mut(id).activity = Some(Activity::new(goal, aim, prepared.plan, now, best_in_draw));
    // The team knows of it from the board, or from whoever saw them set out.
    let is_known = || {
        let npc = world.npc(id);
        rules.goals[goal].task().is_some()
            || npc.knowledge.people.iter().any(|it| it.team == npc.team && now.since(it.date) <= 30)
    };
    if let Some(at) =
        aim.target.at().filter(|_| rules.goals[goal].group != crate::rules::Group::Danger && is_known())
    {
        world.npc_mut(id).bound_for = Some(at);
    }
    world.count_effort(id, |effort| effort.started += u64::from(!rules.goals[goal].last_resort));
    world.emit(Event::GoalStarted { npc: id, goal, target: aim.target.at() });
    // Lines are taken in turn, not by the dice, so that adding one changes no one's choices.
    let barks = &rules.goals[goal].barks;
    if let Some(line) = (now.0 as usize).checked_rem(barks.len()) {
        world.say(id, &barks[line]);
    }
    let npc = world.npc(id);
    if let Some(tale) = rules.goals[goal].tale.as_ref().filter(|_| npc.is_colonist()) {
        let other = aim.target.npc().map_or("", |other| &world.npc(other).name);
        world.tell_tale(tale.told(&[("name", &npc.name), ("other", other)]), Some(npc.at), false);
    }
    schedule_look(world, id);
    Ok(())
}

/// Sets when the NPC next looks at its options.
pub fn schedule_look(world: &mut World, id: NpcId) {
    let (rules, now) = (&world.rules, world.state.tick);
    let npc = &mut world.state.npcs[id];
    let selector_settings = &rules.types[npc.kind].selector_settings;
    let Some(activity) = &npc.activity else {
        npc.wake = now + selector_settings.interval;
        return;
    };
    let pacing = &rules.goals[activity.goal].pacing;
    let mut wait = pacing.interval.unwrap_or(selector_settings.interval);
    let glance = pacing.glance.unwrap_or(selector_settings.glance);
    if glance > 0.0 {
        // One roll for when the first early look comes, in place of one roll every tick.
        let until_glance = libm::log1pf(-npc.dice.fraction()) / libm::log1pf(-glance);
        wait = wait.min((until_glance as u32).saturating_add(1));
    }
    npc.wake = (now + wait).max(activity.started + pacing.least);
}
