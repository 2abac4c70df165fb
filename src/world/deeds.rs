//! Deeds, and what people believe of them.
//!
//! A [`Deed`] is the truth, with the record of who told whom. No mind reads it. A [`Rumour`] is one person's belief,
//! which may have grown in the telling, or be about something that never happened.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::Serialize;

use super::{DeedId, Event, Npc, NpcId, ObjectId, Rumour, Scope, World};
use crate::base::english::with_article;
use crate::base::text::spaced;
use crate::base::{Id, Pos, Tick};
use crate::rules::{DeedKindId, Rules};

/// How one person came to know of a deed.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Account {
    pub npc: NpcId,
    /// Who told them. It is `None` for someone who saw it, or made it up.
    pub from: Option<NpcId>,
    /// What they took it to be.
    pub kind: DeedKindId,
    pub tick: Tick,
    pub at: Pos,
}

#[derive(Clone, Debug, Serialize)]
pub struct Deed {
    pub kind: DeedKindId,
    /// Who did it, or is said to have.
    pub doer: NpcId,
    pub other: Option<NpcId>,
    pub tick: Tick,
    pub at: Pos,
    /// Who made it up, if it never happened.
    pub inventor: Option<NpcId>,
    /// Who could see the doer at the time of something that was made up.
    pub alibis: Vec<NpcId>,
    /// Of a death, the body.
    pub remains: Option<ObjectId>,
    /// In order. Each person has one at most, so every chain of tellers ends.
    pub accounts: Vec<Account>,
}

impl Deed {
    const MOST_ACCOUNTS: usize = 256;

    pub fn new(kind: DeedKindId, doer: NpcId, other: Option<NpcId>, world: &World) -> Self {
        let (tick, at, alibis, accounts) = (world.now(), world.npc(doer).at, Vec::new(), Vec::new());
        Self { kind, doer, other, tick, at, inventor: None, alibis, remains: None, accounts }
    }

    pub fn account_of(&self, npc: NpcId) -> Option<&Account> {
        self.accounts.iter().find(|it| it.npc == npc)
    }

    pub fn is_news_to(&self, npc: NpcId) -> bool {
        self.accounts.len() < Self::MOST_ACCOUNTS && self.account_of(npc).is_none()
    }

    /// From someone's own account, by way of each teller, to that of whoever saw it or made it up.
    pub fn trail(&self, npc: NpcId) -> impl Iterator<Item = &Account> {
        std::iter::successors(self.account_of(npc), |it| self.account_of(it.from?)).take(self.accounts.len())
    }
}

/// Every deed that someone still has in mind.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Deeds {
    pub issued: u32,
    pub kept: BTreeMap<DeedId, Arc<Deed>>,
    /// The deaths that have only just happened, or whose bodies still lie where they fell.
    pub unburied: Vec<DeedId>,
}

impl Deeds {
    pub fn get(&self, id: DeedId) -> Option<&Deed> {
        self.kept.get(&id).map(Arc::as_ref)
    }

    pub fn push(&mut self, deed: Deed) -> DeedId {
        self.issued += 1;
        let id = DeedId::from_index(self.issued as usize);
        self.kept.insert(id, Arc::new(deed));
        id
    }
}

impl Npc {
    pub fn rumour_of(&self, deed: DeedId) -> Option<&Rumour> {
        self.knowledge.rumours.iter().find(|it| it.deed == deed)
    }

    /// The gravest crime that it could accuse someone of.
    pub fn charge_against(&self, other: NpcId, now: Tick, rules: &Rules) -> Option<&Rumour> {
        let crimes = self.knowledge.rumours.iter().filter(|it| {
            it.doer == other
                && rules.deeds[it.kind].is_crime
                && !it.is_tried
                && it.weight(now, rules) >= Rumour::SURE_ENOUGH
        });
        crimes.max_by(|a, b| a.interest(now, rules).total_cmp(&b.interest(now, rules)))
    }
}

impl World {
    /// Adds a rumour to someone's beliefs, dropping the least interesting if they have too many. Returns `None` if
    /// it is not news to them.
    pub fn believe(&mut self, id: NpcId, rumour: Rumour) -> Option<()> {
        let (rules, state) = (&self.rules, &mut self.state);
        let (now, npc) = (state.tick, &mut state.npcs[id]);
        let deed = state.deeds.kept.get_mut(&rumour.deed).filter(|deed| deed.is_news_to(id))?;
        let account = Account { npc: id, from: rumour.source, kind: rumour.kind, tick: now, at: npc.at };
        Arc::make_mut(deed).accounts.push(account);

        let rumours = &mut npc.knowledge.rumours;
        let interest = |place: &usize| rumours[*place].interest(now, rules);
        let dullest = (0..rumours.len()).min_by(|a, b| interest(a).total_cmp(&interest(b)));
        if let Some(dullest) = dullest.filter(|_| rumours.len() >= Rumour::MOST_IN_MIND) {
            rumours.remove(dullest);
        }
        rumours.push(rumour);

        let Rumour { deed, kind, doer: about, .. } = rumour;
        let kind = rules.names.deeds[kind].to_owned();
        self.emit(match rumour.source {
            Some(from) => Event::Heard { npc: id, from, deed, about, kind },
            None => Event::Witnessed { npc: id, deed, about, kind },
        });
        Some(())
    }

    /// How much the deed that an accusation is about, as the accuser has it, would lower an opinion.
    pub fn gravity_of_charge(&self, scope: &Scope) -> f32 {
        let charge =
            scope.doer.npc().zip(scope.deed).and_then(|(accuser, deed)| self.npc(accuser).rumour_of(deed));
        charge.map_or(0.0, |it| -self.rules.deeds[it.kind].opinion)
    }

    /// Someone's name. Whoever has only a number, as "Wolf 44" has, is "a wolf".
    pub fn spoken_of(&self, id: NpcId) -> String {
        let npc = self.npc(id);
        match npc.name.ends_with(|last: char| last.is_ascii_digit()) && !npc.is_member() {
            true => with_article(&spaced(&self.rules.types[npc.kind].name)),
            false => npc.name.to_string(),
        }
    }

    /// "Bo struck Ada".
    pub fn deed_in_words(&self, kind: DeedKindId, doer: NpcId, other: Option<NpcId>) -> String {
        self.deed_done_to(kind, doer, &other.map_or("someone".to_owned(), |id| self.spoken_of(id)))
    }

    pub fn deed_done_to(&self, kind: DeedKindId, doer: NpcId, other: &str) -> String {
        format!(
            "{} {}",
            self.npc(doer).name,
            self.rules.deeds[kind].about.told(&[("other", other)]).replace(" me's ", " my ")
        )
    }

    pub fn rumour_in_words(&self, rumour: &Rumour) -> String {
        self.deed_in_words(rumour.kind, rumour.doer, rumour.other)
    }

    /// Forgets the rumours that have faded, and then the deeds that no one has in mind.
    pub fn sweep_deeds(&mut self) {
        let (rules, state) = (&self.rules, &mut self.state);
        if state.deeds.kept.is_empty() {
            return;
        }
        let asked = state.pending.questions.iter().filter_map(|open| open.scope.deed);
        let delayed = state.pending.delayed.iter().filter_map(|it| it.scope.deed);
        let mut in_mind =
            BTreeSet::from_iter(asked.chain(delayed).chain(state.deeds.unburied.iter().copied()));
        for npc in state.npcs.present_mut() {
            npc.knowledge.rumours.retain(|it| it.weight(state.tick, rules) > 0.0);
            in_mind.extend(npc.knowledge.rumours.iter().map(|it| it.deed));
        }
        state.deeds.kept.retain(|id, _| in_mind.contains(id));
    }
}
