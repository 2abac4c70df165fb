//! What to ask next: first what has happened, then backstories, and in quiet times a round of the rest.

use std::collections::{BTreeMap, VecDeque};

use super::questions::{Question, Topic};
use crate::base::{Id, Tick};
use crate::systems::Scene;
use crate::world::{Author, Event, Hook, Npc, NpcId, World};

/// The most topics that can wait. Beyond it the oldest is dropped, and the built-in director's answer stands.
const MOST_WAITING: usize = 16;
const MOST_FAILURES: u32 = 3;
/// Ticks between the questions of the round.
const ROUND_EVERY: u32 = 30;
/// The least ticks between two questions about one NPC's offers. An answer lasts twice as long.
const OFFERS_EVERY: u32 = 720;
const ROUND: [Hook; 4] = [Hook::Offers, Hook::Choice, Hook::Plan, Hook::Bias];

#[derive(Default)]
pub struct Agenda {
    waiting: VecDeque<Topic>,
    /// Topics whose question failed. They wait until the model has answered something else, so that none can
    /// block the rest.
    deferred: Vec<Topic>,
    /// When each one's offers were last answered for.
    offers_answered: BTreeMap<NpcId, Tick>,
    /// Every NPC with a lower index has been considered for the backstory question.
    introduced: usize,
    /// How many laps the round has made, when its next question is due, and whom it has got to.
    laps: usize,
    next_turn: Tick,
    next_in_line: usize,
}

fn is_directed(npc: &Npc) -> bool {
    npc.is_alive() && npc.is_colonist()
}

impl Agenda {
    /// Whatever the built-in director answers, the model is asked about too. So is each meeting, while there is room.
    pub fn notice(&mut self, tick: Tick, event: &Event, world: &World) {
        if let &Event::Met { npc, other } = event
            && is_directed(world.npc(npc))
            && self.waiting.len() < MOST_WAITING / 2
        {
            let (hook, occasion, other) = (Hook::Bias, String::new(), Some(other));
            self.waiting.push_back(Topic { npc, hook, since: tick, occasion, other, failures: 0 });
        }
        if let &Event::Directed { npc, hook, author: Author::BuiltIn, ref occasion, other, .. } = event
            && is_directed(world.npc(npc))
        {
            // Two cues can answer the same moment, and one answer replaces both.
            let is_same = |it: &&mut Topic| {
                (it.npc, it.hook, it.since) == (npc, hook, tick) && (hook != Hook::Bias || it.other == other)
            };
            if let Some(same) = self.waiting.iter_mut().find(is_same) {
                if !same.occasion.contains(occasion) {
                    same.occasion += &format!("; {occasion}");
                }
            } else {
                self.waiting.drain(..(self.waiting.len() + 1).saturating_sub(MOST_WAITING));
                self.waiting.push_back(Topic {
                    npc,
                    hook,
                    since: tick,
                    occasion: occasion.clone(),
                    other,
                    failures: 0,
                });
            }
        }
    }

    pub fn defer(&mut self, topic: Topic) {
        if topic.failures + 1 < MOST_FAILURES && self.deferred.len() < MOST_WAITING {
            self.deferred.push(Topic { failures: topic.failures + 1, ..topic });
        }
    }

    pub fn note_answer(&mut self, topic: &Topic) {
        if topic.hook == Hook::Offers {
            self.offers_answered.insert(topic.npc, topic.since);
        }
        let room = (MOST_WAITING - self.waiting.len()).min(self.deferred.len());
        self.waiting.extend(self.deferred.drain(..room));
    }

    pub fn next(&mut self, scene: &Scene) -> Option<Question> {
        let (world, now) = (&scene.world, scene.world.now());
        let topic =
            |npc, hook, other| Topic { npc, hook, since: now, occasion: String::new(), other, failures: 0 };
        while let Some(waiting) = self.waiting.pop_front() {
            if let Some(question) =
                Some(waiting).filter(|it| !it.is_stale(world)).and_then(|it| Question::about(it, scene))
            {
                return Some(question);
            }
        }
        while let Some(npc) = world.state.npcs.get(NpcId::from_index(self.introduced)) {
            let id = NpcId::from_index(self.introduced);
            self.introduced += 1;
            let is_answered =
                npc.director.nudges.iter().any(|it| (it.hook, it.author) == (Hook::Backstory, Author::Model));
            if is_directed(npc)
                && !is_answered
                && let Some(question) = Question::about(topic(id, Hook::Backstory, None), scene)
            {
                return Some(question);
            }
        }
        // Before the first tick no one has looked around.
        if now < self.next_turn.max(Tick(1)) {
            return None;
        }
        self.next_turn = now + ROUND_EVERY;
        let (id, npc) = self.next_in_round(world)?;
        let latest = npc
            .memories
            .iter()
            .rev()
            .find_map(|memory| memory.of)
            .filter(|&other| npc.director.bias(other) == 0.0);
        let first = self.laps + id.index();
        let has_fresh_offers =
            self.offers_answered.get(&id).is_some_and(|&last| now.since(last) < OFFERS_EVERY);
        let hooks = (first..first + ROUND.len()).map(|place| ROUND[place % ROUND.len()]);
        hooks
            .filter(|&hook| hook != Hook::Offers || !has_fresh_offers)
            .find_map(|hook| Question::about(topic(id, hook, latest), scene))
    }

    /// The next colonist in the round. On each lap, everyone moves on to another hook.
    fn next_in_round<'a>(&mut self, world: &'a World) -> Option<(NpcId, &'a Npc)> {
        let count = world.state.npcs.len();
        let place = (self.next_in_line..self.next_in_line + count)
            .find(|place| is_directed(world.npc(NpcId::from_index(place % count))))?;
        (self.laps, self.next_in_line) = (self.laps + place / count, place % count + 1);
        let id = NpcId::from_index(place % count);
        Some((id, world.npc(id)))
    }
}
