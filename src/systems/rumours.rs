//! How a deed becomes known: it is seen, or made up, and then it is told from one person to the next.

use std::sync::Arc;

use super::Scene;
use super::speech::Speech;
use crate::base::Pos;
use crate::rules::{DeedKindId, Milestone, Moment};
use crate::world::{Deed, DeedId, Npc, NpcId, Party, Rumour, World};

/// Anything duller than this is not worth telling.
const WORTH_TELLING: f32 = 3.0;
/// What each point of opinion adds to the trust in a teller.
const TRUST_BY_OPINION: f32 = 0.005;

pub fn takes_in_news(npc: &Npc, world: &World) -> bool {
    npc.is_alive()
        && !npc.is_animal(&world.rules)
        && world.rules.rumours.witnesses.matches(&world.tags_of(npc))
}

impl Scene {
    /// Those who can see a place from no more than so many tiles away, and would take in what happened there.
    pub(super) fn onlookers(&self, at: Pos, tiles: u32) -> Vec<NpcId> {
        let (world, in_sight) = (&self.world, self.nav.field_of_view(at, tiles as i32));
        let mut near = self.npcs_in(crate::base::Rect::tile(at).grown(tiles as i32));
        near.retain(|&id| {
            let npc = world.npc(id);
            in_sight.contains(npc.at)
                && npc.at.steps(at) as i32 <= world.sight_of(npc)
                && takes_in_news(npc, world)
        });
        near
    }

    pub(super) fn do_deed(&mut self, kind: DeedKindId, doer: NpcId, other: Option<NpcId>) {
        let rules = Arc::clone(&self.world.rules);
        let (at, world) = (self.world.npc(doer).at, &mut self.world);
        let deed = world.state.deeds.push(Deed::new(kind, doer, other, world));
        world.record(Milestone::Did, doer, other, |rules| &rules.names.deeds[kind]);
        if let Some(tale) = rules.deeds[kind].tale.as_ref().filter(|_| world.npc(doer).is_colonist()) {
            let text = world.told(tale, &world.scope(Party::Npc(doer), other.map(Party::Npc)));
            world.tell_tale(text, Some(at), false);
        }
        for witness in [doer].into_iter().chain(self.onlookers(at, rules.deeds[kind].seen_from)) {
            self.witness(witness, deed);
        }
    }

    /// Makes up a deed, which is said to have just been done to the inventor.
    pub(super) fn invent(&mut self, kind: DeedKindId, inventor: NpcId, doer: NpcId) {
        let mut alibis = self.onlookers(self.world.npc(doer).at, self.world.rules.deeds[kind].seen_from);
        alibis.retain(|&id| id != doer && id != inventor);
        let world = &mut self.world;
        let deed = Deed { inventor: Some(inventor), alibis, ..Deed::new(kind, doer, Some(inventor), world) };
        let deed = world.state.deeds.push(deed);
        world.record(Milestone::Invented, inventor, Some(doer), |rules| &rules.names.deeds[kind]);
        self.witness(inventor, deed);
    }

    pub(super) fn witness(&mut self, id: NpcId, deed: DeedId) -> Option<()> {
        let &Deed { kind, doer, other, tick: date, inventor, .. } = self.world.state.deeds.get(deed)?;
        self.learn_of(
            id,
            Rumour {
                deed,
                kind,
                doer,
                other,
                date,
                source: None,
                credence: 1.0,
                is_tried: false,
                is_own_lie: inventor == Some(id),
            },
        )
    }

    /// Has an NPC believe a rumour and react to it. Returns `None` if it is not news to them.
    pub(super) fn learn_of(&mut self, id: NpcId, rumour: Rumour) -> Option<()> {
        let (rules, world) = (Arc::clone(&self.world.rules), &mut self.world);
        world.believe(id, rumour)?;
        if id == rumour.doer {
            return Some(());
        }
        let both = || [Some(rumour.doer), rumour.other].into_iter().flatten();
        for &(bond, memory) in rules.deeds[rumour.kind].offends.iter().filter(|_| rumour.other != Some(id)) {
            if both().any(|them| world.npc(id).bonds.contains(&(them, bond))) {
                both().for_each(|them| world.remember(id, Some(them), memory));
            }
        }
        let is_bonded = |bond| rumour.other.is_some_and(|them| world.npc(id).bonds.contains(&(them, bond)));
        if let Some(&(_, memory)) =
            rules.deeds[rumour.kind].touches.iter().find(|&&(bond, _)| is_bonded(bond))
        {
            world.remember(id, Some(rumour.doer), memory);
        }
        if rules.rumours.death == Some(rumour.kind) {
            super::missing::mourn(world, id, rumour.doer);
        }
        world.review_bonds(id, rumour.doer);
        world.notice(Moment::HeardOf, rumour.kind, Party::Npc(id), Some(Party::Npc(rumour.doer)));
        Some(())
    }

    /// The teller passes on the best story that the listener has not heard, if there is one.
    pub(super) fn pass_news(&mut self, teller: NpcId, listener: NpcId, only_urgent: bool) -> Option<()> {
        let (rules, now) = (Arc::clone(&self.world.rules), self.world.now());
        // There is no tittle-tattle with an enemy about.
        let is_afraid = self.world.npc(teller).situation.overlaps(&rules.tags.danger_known);
        let told = *self.best_story(teller, listener, only_urgent || is_afraid)?;
        let (kind, world) = (&rules.deeds[told.kind], &mut self.world);
        let grown = kind.grows_into.filter(|_| world.state.pending.dice.fraction() < kind.grows);
        let trust =
            rules.rumours.trust + TRUST_BY_OPINION * world.npc(listener).opinion_of(teller, now, &rules);
        // No one doubts a death.
        let credence =
            if rules.rumours.death == Some(told.kind) { 1.0 } else { told.credence * trust.clamp(0.1, 1.0) };
        let heard = Rumour {
            kind: grown.unwrap_or(told.kind),
            source: Some(teller),
            credence,
            is_own_lie: false,
            ..told
        };
        if let Some(voice) = rules.deeds[heard.kind].voice {
            let words = match heard.other {
                Some(id) if id == teller => world.deed_done_to(heard.kind, heard.doer, "me"),
                Some(id) if id == listener => world.deed_done_to(heard.kind, heard.doer, "you"),
                _ => world.rumour_in_words(&heard),
            };
            let news = Some((heard.doer, words.as_str()));
            self.speak(voice, Speech { speaker: teller, to: Some(Party::Npc(listener)), news });
        }
        self.learn_of(listener, heard)
    }

    fn best_story(&self, teller: NpcId, listener: NpcId, only_urgent: bool) -> Option<&Rumour> {
        let (world, rules, now) = (&self.world, &self.world.rules, self.world.now());
        let me = world.npc(teller);
        let would_tell = |it: &&Rumour| {
            let kind = &rules.deeds[it.kind];
            let is_loyal = || me.opinion_of(it.doer, now, rules) > rules.rumours.loyal_above;
            let is_known_dead = || me.knowledge.knows_is_dead(it.doer, rules);
            // No one speaks ill of a friend, or of the dead unless it is of a crime.
            let is_kept_quiet = || kind.opinion < 0.0 && (is_loyal() || !kind.is_crime && is_known_dead());
            (kind.is_urgent || !only_urgent)
                && it.interest(now, rules) >= WORTH_TELLING
                && ![teller, listener].contains(&it.doer)
                && world.state.deeds.get(it.deed).is_some_and(|deed| deed.is_news_to(listener))
                && !is_kept_quiet()
        };
        let stories = me.knowledge.rumours.iter().filter(would_tell);
        let best = stories.max_by(|a, b| a.interest(now, rules).total_cmp(&b.interest(now, rules)));
        best.filter(|_| takes_in_news(me, world) && takes_in_news(world.npc(listener), world))
    }
}
