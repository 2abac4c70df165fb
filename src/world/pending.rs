//! What the rules have set in motion, and has yet to happen: reactions, delayed effects and open questions.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::Serialize;

use super::{NpcId, Party, Scope, TeamId, World};
use crate::base::{Dice, Id, Pos, Stream, Tick};
use crate::rules::{Moment, QuestionId, ReactionId, Reactor, Rules, TerrainId};

/// A reaction that has been set off. Whether its `when` and the rest hold is seen when its turn comes.
#[derive(Clone, Debug, Serialize)]
pub struct Firing {
    pub reaction: ReactionId,
    pub scope: Scope,
}

#[derive(Clone, Debug, Serialize)]
pub struct Delayed {
    pub due: Tick,
    /// The effect's `source`. If the rules no longer have one like it, nothing happens.
    pub effect: Arc<str>,
    pub scope: Scope,
}

/// A tile whose terrain has been changed for a while.
#[derive(Clone, Debug, Serialize)]
pub struct Covered {
    pub due: Tick,
    pub at: Pos,
    pub was: TerrainId,
    pub made: TerrainId,
}

#[derive(Clone, Debug, Serialize)]
pub struct OpenQuestion {
    pub question: QuestionId,
    /// When its default is taken.
    pub until: Tick,
    pub scope: Scope,
    /// The discoveries that it offers.
    pub offered: Vec<crate::rules::TraitId>,
}

impl OpenQuestion {
    /// The names of its answers.
    pub fn answers<'a>(&self, rules: &'a Rules) -> impl Iterator<Item = &'a str> + Clone {
        let options = rules.questions[self.question].options.iter().map(|(name, _)| name.as_str());
        options.chain(self.offered.iter().map(|&id| rules.traits[id].name.as_str()))
    }

    pub fn default<'a>(&self, rules: &'a Rules) -> &'a str {
        self.offered.first().map_or(&rules.questions[self.question].default, |&id| &rules.traits[id].name)
    }

    pub fn discovery(&self, answer: &str, rules: &Rules) -> Option<crate::rules::TraitId> {
        self.offered.iter().copied().find(|&id| rules.traits[id].name == answer)
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Pending {
    /// Effects have their own dice, so that adding an effect changes no one's choices.
    pub dice: Dice,
    pub firings: VecDeque<Firing>,
    /// The soonest first.
    pub delayed: VecDeque<Delayed>,
    /// The soonest first.
    pub covered: VecDeque<Covered>,
    /// The oldest first.
    pub questions: Vec<OpenQuestion>,
    /// Those whom effects have brought. Some may have died since it was last looked at.
    pub brought: Vec<NpcId>,
    /// The discoveries that have lately been offered, the oldest first.
    pub offered: Vec<crate::rules::TraitId>,
}

impl Pending {
    /// The most firings, delayed effects or covered tiles that can each be waiting.
    pub const MOST_WAITING: usize = 20_000;
    pub const MOST_BROUGHT: usize = 2000;

    pub fn new(seed: u64) -> Self {
        let (firings, delayed, covered, questions, brought, offered) = Default::default();
        Self {
            dice: Dice::new(seed, Stream::Effects),
            firings,
            delayed,
            covered,
            questions,
            brought,
            offered,
        }
    }

    pub fn question(&self, id: QuestionId) -> Option<&OpenQuestion> {
        self.questions.iter().find(|open| open.question == id)
    }

    pub fn bytes(&self) -> usize {
        self.firings.len() * size_of::<Firing>()
            + self.delayed.len() * size_of::<Delayed>()
            + self.covered.len() * size_of::<Covered>()
    }
}

impl World {
    /// Sets off the reactions to something that has happened to `doer`, or that it has done to `target`. `of` is the item,
    /// the kind of object or the like that the moment is about.
    pub fn notice(&mut self, moment: Moment, of: impl Id, doer: Party, target: Option<Party>) {
        for number in 0..self.rules.reactions.on(moment).len() {
            let id = self.rules.reactions.on(moment)[number];
            let reaction = &self.rules.reactions.all[id];
            let is_its_own_end = |own: crate::rules::ConditionId| {
                moment == Moment::ConditionEnded && own.index() == of.index()
            };
            let scope = match reaction.reactor {
                _ if !reaction.is_about(of.index()) => continue,
                Reactor::Condition(own) if is_its_own_end(own) => self.scope(doer, target),
                reactor if self.is_reactor(doer, reactor) => self.scope(doer, target),
                reactor @ Reactor::Object(_)
                    if let Some(object) = target.filter(|&it| self.is_reactor(it, reactor)) =>
                {
                    self.scope(object, Some(doer))
                }
                _ => continue,
            };
            self.set_off(id, scope);
        }
    }

    /// Like [`Self::notice`], for something that happens to the whole world.
    pub fn notice_everywhere(&mut self, moment: Moment, of: impl Id) {
        let rules = Arc::clone(&self.rules);
        for &id in
            rules.reactions.on(moment).iter().filter(|&&id| rules.reactions.all[id].is_about(of.index()))
        {
            let reactor = rules.reactions.all[id].reactor;
            let parties: Vec<Party> = match reactor {
                Reactor::World => vec![Party::Team(TeamId::PLAYER)],
                Reactor::Object(kind) => {
                    let standing =
                        self.state.objects.iter().filter(|(_, it)| it.kind == kind && it.site.is_none());
                    standing.map(|(id, it)| Party::Object(it.spot(id, &rules))).collect()
                }
                _ => self
                    .living()
                    .map(|(id, _)| Party::Npc(id))
                    .filter(|&it| self.is_reactor(it, reactor))
                    .collect(),
            };
            parties.into_iter().for_each(|party| _ = self.set_off(id, self.scope(party, None)));
        }
    }

    pub fn is_reactor(&self, party: Party, reactor: Reactor) -> bool {
        match (reactor, party) {
            (Reactor::World, _) => true,
            (Reactor::Object(kind), Party::Object(spot)) => spot.kind == kind,
            (Reactor::Type(kind), Party::Npc(id)) => self.npc(id).kind == kind,
            (Reactor::Trait(held), Party::Npc(id)) => self.npc(id).strength(held) > 0.0,
            (Reactor::Condition(held), Party::Npc(id)) => self.npc(id).conditions.contains(held.index()),
            _ => false,
        }
    }

    /// Queues a reaction, and says whether the queue had room for it.
    pub fn set_off(&mut self, reaction: ReactionId, scope: Scope) -> bool {
        let has_room = self.state.pending.firings.len() < Pending::MOST_WAITING;
        if has_room {
            self.state.pending.firings.push_back(Firing { reaction, scope });
        } else {
            let limit = format!("at most {} reactions can wait their turn", Pending::MOST_WAITING);
            self.warn_of_limit(&Arc::clone(&self.rules).names.reactions[reaction], &limit);
        }
        has_room
    }

    /// Tells the player, once in a day, that a rule has met one of the limits on effects.
    pub fn warn_of_limit(&mut self, rule: &str, limit: &str) {
        if !self.has_alerted(TeamId::PLAYER, limit, crate::base::TICKS_PER_DAY) {
            self.alert(
                TeamId::PLAYER,
                limit.to_owned(),
                format!("The rule `{rule}` was cut short, as {limit}."),
                None,
            );
        }
    }
}
