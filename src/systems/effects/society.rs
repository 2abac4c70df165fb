//! Effects between people: deeds and the talk of them, accusations, bonds and households.

use super::Doing;
use crate::rules::{BondId, DeedKindId, Milestone, QuestionId};
use crate::world::{NpcId, Party, Rumour, Scope};

/// How sure people are of what a verdict has upheld.
const AFTER_A_VERDICT: f32 = 0.9;

impl Doing<'_> {
    /// The NPC that it is done to, and whichever other is `self` or the target.
    fn pair(&self) -> Option<(NpcId, NpcId)> {
        Some((self.living()?, self.counterpart()?.npc()?)).filter(|(one, other)| one != other)
    }

    pub(super) fn do_deed(&mut self, kind: DeedKindId) -> Option<()> {
        let other = self.counterpart().and_then(|party| self.scene.world.person_of(party));
        self.living().map(|doer| self.scene.do_deed(kind, doer, other))
    }

    pub(super) fn invent(&mut self, kind: DeedKindId) -> Option<()> {
        let (inventor, victim) =
            self.pair().filter(|&(_, victim)| self.scene.world.npc(victim).is_alive())?;
        self.scene.invent(kind, inventor, victim);
        Some(())
    }

    pub(super) fn gossip(&mut self) -> Option<()> {
        let (one, other) = self.pair()?;
        let (teller, listener) = if self.party == self.scope.doer { (one, other) } else { (other, one) };
        self.scene.pass_news(teller, listener, false)
    }

    /// All that is said of the accused so far counts as tried, unless it is graver than the charge, so that they face one question and not a string of them.
    pub(super) fn accuse(&mut self, question: QuestionId) -> Option<()> {
        let ((accuser, accused), world) = (self.pair()?, &self.scene.world);
        (world.npc(accuser).is_colonist()
            && world.npc(accused).is_colonist()
            && world.npc(accused).is_alive())
        .then_some(())?;
        let charge = *world.npc(accuser).charge_against(accused, world.now(), &world.rules)?;
        let scope =
            Scope { deed: Some(charge.deed), ..world.scope(Party::Npc(accuser), Some(Party::Npc(accused))) };
        self.scene.ask(question, &scope)?;
        let world = &mut self.scene.world;
        world.record(Milestone::Accused, accuser, Some(accused), |rules| &rules.names.deeds[charge.kind]);
        let rumours = world.state.npcs.present_mut().iter_mut().flat_map(|npc| &mut npc.knowledge.rumours);
        let gravity = |kind: DeedKindId| world.rules.deeds[kind].interest;
        rumours
            .filter(|it| {
                it.doer == accused && gravity(it.kind) <= gravity(charge.kind) || it.deed == charge.deed
            })
            .for_each(|it| it.is_tried = true);
        Some(())
    }

    /// A verdict settles it for those who have only heard. An eyewitness knows what they saw.
    pub(super) fn give_verdict(&mut self, is_guilty: bool) -> Option<()> {
        let (world, accuser) = (&mut self.scene.world, self.scope.doer.npc()?);
        let deed = world.state.deeds.get(self.scope.deed?)?;
        let (id, accused, is_true) = (self.scope.deed?, deed.doer, deed.inventor.is_none());
        let milestone = if is_guilty { Milestone::Convicted } else { Milestone::Cleared };
        let justice = if is_guilty == is_true { Milestone::RIGHTLY } else { Milestone::WRONGLY };
        world.record_as(milestone, accused, Some(accuser), justice);

        let charge = world.npc(accuser).rumour_of(id).copied();
        let others = world.members(world.npc(accuser).team).map(|(member, _)| member);
        for member in Vec::from_iter(others.filter(|&member| member != accused)) {
            let world = &mut self.scene.world;
            let mut rumours = world.npc_mut(member).knowledge.rumours.iter_mut();
            match (rumours.find(|it| it.deed == id), charge) {
                (Some(seen), _) if seen.source.is_none() => {}
                (Some(heard), _) => {
                    heard.credence = if is_guilty { AFTER_A_VERDICT.max(heard.credence) } else { 0.0 }
                }
                (None, Some(charge)) if is_guilty => {
                    self.scene.learn_of(
                        member,
                        Rumour {
                            source: Some(accuser),
                            credence: AFTER_A_VERDICT,
                            is_own_lie: false,
                            ..charge
                        },
                    );
                }
                (None, _) => {}
            }
        }
        Some(())
    }

    pub(super) fn make_bond(&mut self, bond: BondId) -> Option<()> {
        let (one, other) = self.pair()?;
        self.scene.world.make_bond(one, other, bond)
    }

    pub(super) fn end_bond(&mut self, bond: BondId) -> Option<()> {
        let (id, only) = (self.living()?, self.counterpart().and_then(Party::npc));
        let world = &mut self.scene.world;
        let bound = world.npc(id).bound_by(bond).filter(|&other| only.is_none_or(|only| only == other));
        Vec::from_iter(bound).into_iter().for_each(|other| world.end_bond(id, other, bond));
        Some(())
    }

    /// A free bed is taken first. Failing that, it changes places with someone who has no made bond with the host.
    pub(super) fn move_in(&mut self) -> Option<()> {
        let ((mover, host), world) = (self.pair()?, &self.scene.world);
        let theirs = world.owned_by(host).into_iter().filter_map(|id| world.object(id));
        let bed = theirs.into_iter().find(|it| world.rules.kinds[it.kind].is_personal)?;
        let room = self.scene.nav.floor_around(bed.at);
        let beds = Vec::from_iter(room.iter().filter_map(|&at| world.object_at(at)).filter(|(_, it)| {
            it.kind == bed.kind && it.site.is_none() && it.team == Some(world.npc(mover).team)
        }));
        beds.iter().all(|(_, it)| it.owner != Some(mover)).then_some(())?;
        let is_family = |id| {
            id == host || world.npc(host).bonds_with(id).any(|bond| world.rules.bonds[bond].opinion.is_none())
        };
        let open = beds.into_iter().filter(|(_, it)| !it.owner.is_some_and(is_family));
        let (new, displaced) =
            open.map(|(id, it)| (id, it.owner)).min_by_key(|&(id, owner)| (owner.is_some(), id))?;
        let old = world
            .owned_by(mover)
            .into_iter()
            .find(|&id| world.object(id).is_some_and(|it| it.kind == bed.kind));

        let (name, world) = (world.npc(host).name.clone(), &mut self.scene.world);
        world.set_owner(new, Some(mover));
        old.into_iter().for_each(|old| world.set_owner(old, displaced));
        self.report(&name, 1, &format!("has moved in with {name}"))
    }
}
