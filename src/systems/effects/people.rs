//! Effects on NPCs.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::Doing;
use super::budget::LOOK;
use crate::base::english::with_article;
use crate::base::text::spaced;
use crate::rules::{
    AgeId, GaugeId, Input, Membership, MemoryId, Moment, Newcomer, RoleId, TraitId, TypeId, Who,
};
use crate::systems::newcomers::{self, Entry};
use crate::systems::speech::Speech;
use crate::systems::{Scene, belonging, endings, lives};
use crate::world::{Errand, NpcId, Party, Pending, Priority, State, TeamId};

/// The dead and the departed keep their records, so effects bring no one into a world that has had this many.
const MOST_EVER: usize = 100_000;

impl Doing<'_> {
    pub(super) fn living(&self) -> Option<NpcId> {
        self.party.npc().filter(|&id| self.scene.world.npc(id).is_alive())
    }

    /// Whoever has caused this, if that is another NPC.
    fn cause(&self) -> Option<NpcId> {
        self.scope.doer.npc().filter(|_| self.scope.doer != self.party && !self.scope.is_answer)
    }

    /// The other party: the target if this is done to `self` or a liar, and otherwise `self`.
    pub(super) fn counterpart(&self) -> Option<Party> {
        if self.party == self.scope.doer || self.effect.aim.who == Some(Who::Liar) {
            self.scope.target
        } else {
            Some(self.scope.doer)
        }
    }

    pub(super) fn speak(&mut self, voice: crate::rules::VoiceId) -> Option<()> {
        self.scene.speak(voice, Speech { speaker: self.living()?, to: self.counterpart(), news: None })
    }

    pub(super) fn change(&mut self, on: GaugeId, by: &Input, death: Option<&str>) -> Option<()> {
        let (id, by, killer) = (self.living()?, self.scene.read_in(self.scope, by), self.cause());
        let world = &mut self.scene.world;
        world.npc_mut(id).change(on, by);
        let is_fatal = world.rules.gauges[on].stat.death.is_some() && world.npc(id).level(on)?.value == 0.0;
        death.filter(|_| is_fatal).map(|death| endings::die_by(world, id, death, killer))
    }

    pub(super) fn remember(&mut self, memory: MemoryId) -> Option<()> {
        let (id, world) = (self.living()?, &mut self.scene.world);
        let target =
            self.scope.target.filter(|target| target.npc().is_none_or(|other| world.npc(other).is_alive()));
        let about = if self.party == self.scope.doer { target } else { Some(self.scope.doer) };
        world.remember(
            id,
            about.and_then(|party| world.person_of(party)).filter(|&other| other != id),
            memory,
        );
        Some(())
    }

    pub(super) fn give_trait(&mut self, id: TraitId, strength: f32) -> Option<()> {
        let (npc, rules) = (self.living()?, Arc::clone(&self.scene.world.rules));
        Some(self.scene.world.npc_mut(npc))
            .filter(|npc| npc.strength(id) != strength)?
            .set_trait(id, strength, &rules);
        if strength > 0.0 {
            self.scene
                .world
                .record(crate::rules::Milestone::Became, npc, None, |rules| &rules.traits[id].name);
        }
        let name = &rules.traits[id].name;
        self.report(
            name,
            1,
            &format!("is {} {}", if strength > 0.0 { "now" } else { "no longer" }, spaced(name)),
        )
    }

    pub(super) fn set_role(&mut self, role: RoleId, is_given: bool) -> Option<()> {
        let (id, rules) = (self.living()?, Arc::clone(&self.scene.world.rules));
        (self.scene.world.npc(id).roles.iter().any(|&(held, _)| held == role) != is_given).then_some(())?;
        belonging::set_role(&mut self.scene.world, id, role, is_given.then_some(Priority::Normal));
        let name = &rules.roles[role].name;
        self.report(
            name,
            1,
            &format!("is {} {}", if is_given { "now" } else { "no longer" }, with_article(&spaced(name))),
        )
    }

    pub(super) fn bring(
        &mut self,
        newcomer: &Newcomer,
        to: Option<&str>,
        membership: Option<Membership>,
        stays: Option<u32>,
    ) -> Option<()> {
        if self.scene.world.state.pending.brought.len() >= Pending::MOST_BROUGHT {
            let State { pending, npcs, .. } = &mut self.scene.world.state;
            pending.brought.retain(|&id| npcs[id].is_alive());
            self.scene.charge(Pending::MOST_BROUGHT * LOOK, &self.effect.rule);
        }
        let State { pending, npcs, .. } = &self.scene.world.state;
        if pending.brought.len() >= Pending::MOST_BROUGHT
            || npcs.len() >= MOST_EVER
            || npcs.present().len() >= State::MOST_NPCS
        {
            let limit = format!(
                "effects can bring at most {} NPCs who are alive at once, and {MOST_EVER} in all",
                Pending::MOST_BROUGHT
            );
            self.scene.world.warn_of_limit(&self.effect.rule, &limit);
            return None;
        }
        // A name and a membership each take a look at everyone.
        self.scene.charge(self.scene.world.state.npcs.present().len(), &self.effect.rule);
        let team = match (to, self.scope.team) {
            (None, Some(own)) => own,
            _ => self.scene.world.team_named(to.unwrap_or("wild"))?,
        };
        let from = self.scene.world.area_of(self.party).at;
        // A hearth may have been walled in, and whoever comes to the colony should not be.
        let comes_to_a_team = matches!(self.scope.doer, Party::Team(_)) && self.effect.aim.at.is_none();
        let region =
            self.scope.team.filter(|_| comes_to_a_team).and_then(|team| self.scene.region_of_most(team));
        let at = self.scene.world.nearest_tile(from, |tile| {
            self.scene.world.footing(tile).is_some()
                && region.is_none_or(|it| self.scene.nav.region(tile) == Some(it))
        });
        self.scene.charge_for_search(from, at, &self.effect.rule);
        let (world, at) = (&self.scene.world, at?);
        let errand = stays.map(|ticks| Errand {
            at: world.area_of(Party::Team(TeamId::PLAYER)).at,
            until: world.now() + ticks,
        });
        let is_named = team == TeamId::PLAYER && !world.rules.types[newcomer.kind].seems_animal;
        let id = newcomers::add(
            self.scene,
            newcomer,
            Entry { team, at, home: at, errand, is_named, parent: None },
        );
        let world = &mut self.scene.world;
        world.npc_mut(id).membership = membership.unwrap_or(world.npc(id).membership);
        world.state.pending.brought.push(id);
        self.party = Party::Npc(id);
        self.report(&Arc::clone(&self.scene.world.rules).types[newcomer.kind].name, 1, "has come")
    }

    pub(super) fn join(&mut self, to: Option<&str>, membership: Option<Membership>) -> Option<()> {
        let (id, team) =
            (self.living()?, to.map_or(self.scope.team, |name| self.scene.world.team_named(name))?);
        let npc = self.scene.world.npc(id);
        (npc.team != team || npc.errand.is_some() || membership.is_some_and(|new| new != npc.membership))
            .then_some(())?;
        self.scene.charge(self.scene.world.state.npcs.present().len(), &self.effect.rule);
        let world = &mut self.scene.world;
        let was_colonist = world.npc(id).team == TeamId::PLAYER && world.npc(id).is_member();
        world.change_team(id, team, membership);
        if was_colonist {
            world.tell_of_lost_discoveries(id);
        }
        world.notice(Moment::Joined, world.npc(id).kind, self.party, None);
        let (name, membership) =
            (world.state.teams[team].name.clone(), with_article(world.npc(id).membership.name()));
        self.report(&name, 1, &format!("joined the {} as {membership}", spaced(&name)))
    }

    pub(super) fn change_form(&mut self, kind: Option<TypeId>, age: Option<AgeId>) -> Option<()> {
        let (id, rules) = (self.living()?, Arc::clone(&self.scene.world.rules));
        let npc = self.scene.world.npc(id);
        let name = kind.map(|kind| &rules.types[kind].name).or(age.map(|age| &rules.ages[age].name))?;
        let (kind, age) = Some((kind.unwrap_or(npc.kind), age.unwrap_or(npc.age)))
            .filter(|&new| new != (npc.kind, npc.age))?;
        lives::change_form(&mut self.scene.world, id, kind, age);
        self.report(name, 1, &format!("became {}", with_article(&spaced(name))))
    }

    pub(super) fn kill(&mut self, death: &str) -> Option<()> {
        let (id, killer) = (self.living()?, self.cause());
        self.scene.charge(self.scene.world.state.npcs.present().len(), &self.effect.rule);
        endings::die_by(&mut self.scene.world, id, death, killer);
        Some(())
    }

    pub(super) fn dismiss(&mut self, how: &str) -> Option<()> {
        self.living().map(|id| endings::leave_as(&mut self.scene.world, id, how))
    }
}

impl Scene {
    /// The stretch of connected ground that most of a team are on.
    fn region_of_most(&self, team: TeamId) -> Option<u32> {
        let mut counts = BTreeMap::<u32, (usize, Reverse<NpcId>)>::new();
        for (id, region) in
            self.world.members(team).filter_map(|(id, npc)| Some((id, self.nav.region(npc.at)?)))
        {
            counts.entry(region).or_insert((0, Reverse(id))).0 += 1;
        }
        counts.into_iter().max_by_key(|&(_, count)| count).map(|(region, _)| region)
    }
}
