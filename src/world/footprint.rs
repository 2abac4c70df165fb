//! How much memory a state takes. Copies of one share most of it, so what matters is how much a copy adds.

use super::{Claim, MapBelief, Npc, ObjectId, State};
use crate::base::{Footprint, Tick};

impl State {
    /// About how much it takes up that `other` does not hold too. What stays small in any world is left out.
    pub fn bytes_beyond(&self, other: &Self) -> usize {
        let mut footprint = Footprint::default();
        other.measure(&mut footprint);
        footprint.bytes = 0;
        self.measure(&mut footprint);
        footprint.bytes
    }

    fn measure(&self, footprint: &mut Footprint) {
        if footprint.add_shared(&self.terrain) {
            footprint.add(self.terrain.cells());
        }
        footprint.add(self.npcs.present());
        self.npcs.present().iter().for_each(|npc| npc.measure(footprint));
        for team in self.teams.values() {
            team.map.map_beliefs().for_each(|belief| MapBelief::measure(belief, footprint));
            team.harvests.measure(footprint, |_, _| {});
        }
        self.objects.measure(footprint, |object, footprint| {
            footprint.add(object.site.as_deref().map_or(&[], std::slice::from_ref))
        });
        self.snapshots.measure(footprint);
        // The ledger has each claim by its holder, and again in a table by its subject that is half empty.
        footprint.bytes += 4 * size_of::<Claim>() * self.claims.all().count();
        footprint.bytes += self.growth.len() * size_of::<(Tick, ObjectId)>() + self.pending.bytes();
    }
}

impl Npc {
    fn measure(&self, footprint: &mut Footprint) {
        footprint.add(&self.levels);
        footprint.add(&self.rate_modifiers);
        footprint.add(&self.memories);
        self.activity.iter().for_each(|activity| footprint.add(&activity.plan));
        self.knowledge.measure(footprint);
    }
}
