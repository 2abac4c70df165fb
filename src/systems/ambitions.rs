//! Taking an ambition up, and fulfilling it.

use std::sync::Arc;

use super::Scene;
use crate::base::Id;
use crate::mind::score_for_team;
use crate::rules::{Ambition, Milestone, Requirement, TraitId};
use crate::world::{Event, NpcId, Party};

const CHECK_EVERY: u32 = 240;

pub fn run(scene: &mut Scene) {
    let (rules, now) = (Arc::clone(&scene.world.rules), scene.world.now());
    if !rules.has_ambitions {
        return;
    }
    for id in scene.world.state.npcs.present_ids().filter(|id| now.is_turn(CHECK_EVERY, id.index())) {
        let npc = scene.world.npc(id);
        match rules.ambitions().find(|&(held, _)| npc.strength(held) > 0.0) {
            _ if !npc.is_alive() || !npc.is_member() => {}
            Some((held, ambition)) if scene.has_met(id, ambition) => scene.fulfil(id, held, ambition),
            Some(_) => {}
            None => _ = scene.aspire(id),
        }
    }
}

impl Scene {
    fn has_met(&self, id: NpcId, ambition: &Ambition) -> bool {
        let scope = self.world.scope(Party::Npc(id), None);
        Requirement::first_unmet(&ambition.requires, |input| self.read_in(&scope, input)).is_none()
    }

    /// Draws a new ambition, from those that the NPC has never fulfilled and does not meet already.
    fn aspire(&mut self, id: NpcId) -> Option<()> {
        let (rules, view) = (Arc::clone(&self.world.rules), self.view(id));
        let open = rules.ambitions().filter(|&(it, ambition)| {
            ambition.when.matches(&view.tags)
                && !view.me.fulfilled.contains(&it)
                && !self.has_met(id, ambition)
        });
        let scored =
            Vec::from_iter(open.map(|(it, ambition)| (it, score_for_team(&view, &ambition.scoring).0)));
        let world = &mut self.world;
        scored.first()?;
        let &(drawn, _) = world.state.pending.dice.pick_weighted(&scored, |&(_, score)| score)?;
        world.npc_mut(id).set_trait(drawn, 1.0, &rules);
        world.record(Milestone::Aspired, id, None, |rules| &rules.traits[drawn].name);
        Some(())
    }

    fn fulfil(&mut self, id: NpcId, held: TraitId, ambition: &Ambition) {
        let (rules, world) = (Arc::clone(&self.world.rules), &mut self.world);
        let (scope, npc) = (world.scope(Party::Npc(id), None), world.npc_mut(id));
        npc.set_trait(held, 0.0, &rules);
        npc.fulfilled.push(held);
        if let Some(tale) = ambition.tale.as_ref().filter(|_| world.npc(id).is_colonist()) {
            world.tell_tale(world.told(tale, &scope), Some(world.npc(id).at), false);
        }
        world.emit(Event::AmbitionMet { npc: id, ambition: rules.traits[held].name.clone() });
        world.record(Milestone::Achieved, id, None, |rules| &rules.traits[held].name);
        self.apply_effects(&ambition.then, &scope);
    }
}
