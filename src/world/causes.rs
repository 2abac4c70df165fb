//! Why something happened. It is noted as it happens, since the beliefs that it came from will fade.

use super::{Antecedent, Happening, HeldMemory, NpcId, Rumour, World};
use crate::base::TICKS_PER_DAY;
use crate::rules::{Bond, Input, Milestone};

impl Antecedent {
    fn at_first_hand(happening: u32) -> Self {
        Self { happening, teller: None, grown_into: None }
    }
}

/// A part of an opinion must be at least this strong to be named as a cause.
const LEAST_GRUDGE: f32 = 10.0;
const LEAST_DEBT: f32 = 25.0;

impl World {
    pub(super) fn cause_of(&self, new: &Happening) -> Option<Antecedent> {
        if let Some(answer) = self.current_answer {
            return Some(Antecedent::at_first_hand(answer));
        }
        let (rules, npc) = (&self.rules, self.npc(new.npc));
        if matches!(new.milestone, Milestone::Did | Milestone::Invented)
            && let Some(memory) = self.memory_behind_goal(new.npc)
        {
            return Some(memory);
        }
        let other = new.other?;
        let latest = |suits: &dyn Fn(&Happening) -> bool| self.latest(suits).map(Antecedent::at_first_hand);
        let is_death_of = |it: &Happening, id| it.milestone == Milestone::Died && it.npc == id;
        let rumours = || npc.knowledge.rumours.iter().rev();
        let bond = || rules.names.bonds.find(&new.of).map(|id| &rules.bonds[id]);
        match new.milestone {
            Milestone::Found | Milestone::Buried => latest(&|it| is_death_of(it, other)),
            Milestone::Died => latest(&|it| {
                (it.milestone, it.npc, it.other) == (Milestone::Did, other, Some(new.npc))
                    && new.tick.since(it.tick) < Happening::REPEATS_WITHIN
            })
            .or_else(|| self.grudge(other, new.npc)),
            Milestone::Remembered
                if rules.bonds.values().any(|it| it.grief == rules.names.memories.find(&new.of)) =>
            {
                let news = rumours().find(|it| it.doer == other && Some(it.kind) == rules.rumours.death);
                Some(Antecedent {
                    teller: news.and_then(|it| it.source),
                    ..latest(&|it| is_death_of(it, other))?
                })
            }
            Milestone::Remembered
                if rules.bonds.values().any(|it| it.absence == rules.names.memories.find(&new.of)) =>
            {
                latest(&|it| (it.milestone, it.npc) == (Milestone::Left, other))
            }
            // A memory that a rumour can give is put down to the latest rumour. Any other is put down to what was
            // done to them in this tick.
            Milestone::Remembered => {
                let offends = |it: &&Rumour| {
                    let kind = &rules.deeds[it.kind];
                    kind.offends
                        .iter()
                        .chain(&kind.touches)
                        .any(|&(_, id)| rules.names.memories[id] == *new.of)
                };
                let heard = rumours().next().filter(offends).and_then(|it| self.source_of_rumour(it));
                heard.or_else(|| {
                    latest(&|it| {
                        (it.milestone, it.npc, it.other, it.tick)
                            == (Milestone::Did, other, Some(new.npc), new.tick)
                    })
                })
            }
            // A deed done to someone who has just died follows from that death, or from a killing by them.
            Milestone::Did if !self.npc(other).is_alive() => {
                let has_just_died =
                    self.npc(other).death.as_ref().is_some_and(|it| new.tick.since(it.tick) <= 1);
                latest(&|it| it.milestone == Milestone::Died && (it.npc == other || it.other == Some(other)))
                    .filter(|_| has_just_died)
            }
            Milestone::Did | Milestone::Invented => npc
                .goal()
                .filter(|&goal| rules.goals[goal].opinion < 0.0)
                .and_then(|_| self.grudge(new.npc, other)),
            // A goal that does a deed and then asks about it.
            Milestone::Answered => latest(&|it| {
                (it.milestone, it.npc, it.other) == (Milestone::Did, new.npc, new.other)
                    && new.tick.since(it.tick) <= TICKS_PER_DAY
            }),
            Milestone::Accused => self.source_of_rumour(npc.charge_against(other, new.tick, rules)?),
            Milestone::Bonded => match bond()? {
                Bond { opinion: Some(opinion), .. } if *opinion < 0.0 => self.grudge(new.npc, other),
                Bond { is_marriage: true, .. } => latest(&|it| {
                    let is_made =
                        rules.names.bonds.find(&it.of).is_some_and(|id| rules.bonds[id].opinion.is_none());
                    (it.milestone, it.npc, it.other) == (Milestone::Bonded, new.npc, new.other) && is_made
                }),
                _ => self.strongest_cause(new.npc, other, |opinion| opinion - LEAST_DEBT),
            },
            // Whoever is left loses the bond just after the one who leaves.
            Milestone::Unbonded if bond()?.opinion.is_none() => {
                let leaving = (Milestone::Unbonded, other, Some(new.npc), new.tick);
                latest(&|it| (it.milestone, it.npc, it.other, it.tick) == leaving)
                    .or_else(|| self.grudge(new.npc, other))
            }
            _ => None,
        }
    }

    /// The freshest memory that counts for the goal that someone is pursuing, as grief does for laying blame.
    fn memory_behind_goal(&self, id: NpcId) -> Option<Antecedent> {
        let (npc, rules) = (self.npc(id), &self.rules);
        let considerations = rules.goals[npc.goal()?].scoring.consider.iter();
        let inputs =
            Vec::from_iter(considerations.flat_map(|it| rules.raw_inputs(it)).map(|(_, input)| input));
        let mut counted =
            npc.memories.iter().rev().filter(|it| inputs.contains(&&Input::Remembers(it.memory)));
        counted.find_map(|it| self.source_of_memory(id, it))
    }

    fn grudge(&self, id: NpcId, other: NpcId) -> Option<Antecedent> {
        self.strongest_cause(id, other, |opinion| -opinion - LEAST_GRUDGE)
    }

    /// The recorded cause of the memory or rumour about `other` that has the greatest `weight`. Negative weights
    /// are left out.
    fn strongest_cause(&self, id: NpcId, other: NpcId, weight: impl Fn(f32) -> f32) -> Option<Antecedent> {
        let (npc, rules, now) = (self.npc(id), &self.rules, self.now());
        let memories = npc.memories.iter().filter(|it| it.of == Some(other)).filter_map(|it| {
            let weight = weight(rules.memories[it.memory].opinion * it.freshness(now, rules));
            Some((weight, (weight >= 0.0).then(|| self.source_of_memory(id, it))??))
        });
        let rumours = npc.knowledge.rumours.iter().filter(|it| it.doer == other).filter_map(|it| {
            let weight = weight(it.opinion(now, rules));
            Some((weight, (weight >= 0.0).then(|| self.source_of_rumour(it))??))
        });
        memories.chain(rumours).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, cause)| cause)
    }

    fn source_of_memory(&self, id: NpcId, held: &HeldMemory) -> Option<Antecedent> {
        let (rules, name) = (&self.rules, &self.rules.names.memories[held.memory]);
        let is_then =
            |it: &Happening| it.tick <= held.date && held.date.since(it.tick) < Happening::REPEATS_WITHIN;
        let is_itself = |it: &Happening| {
            (it.milestone, it.npc, it.other, &*it.of) == (Milestone::Remembered, id, held.of, name)
        };
        let is_alike =
            |deed| (rules.deeds[deed].opinion < 0.0) == (rules.memories[held.memory].opinion < 0.0);
        let was_done = |it: &Happening| {
            (Some(it.npc), it.other) == (held.of, Some(id))
                && match it.milestone {
                    Milestone::Did => {
                        (it.tick == held.date || it.times > 1)
                            && rules.names.deeds.find(&it.of).is_some_and(is_alike)
                    }
                    milestone => milestone == Milestone::Accused && it.tick == held.date,
                }
        };
        self.latest(|it| is_then(it) && (is_itself(it) || was_done(it))).map(Antecedent::at_first_hand)
    }

    fn source_of_rumour(&self, rumour: &Rumour) -> Option<Antecedent> {
        let (deed, names) = (self.state.deeds.get(rumour.deed)?, &self.rules.names.deeds);
        let cast = match deed.inventor {
            Some(inventor) => (Milestone::Invented, inventor, Some(deed.doer)),
            None => (Milestone::Did, deed.doer, deed.other),
        };
        let is_the_deed =
            |it: &Happening| (it.milestone, it.npc, it.other) == cast && *it.of == names[deed.kind];
        // What a stranger does is not on record, but a death at their hands is.
        let is_its_death = |it: &Happening| {
            (it.milestone, Some(it.npc), it.other) == (Milestone::Died, deed.other, Some(deed.doer))
        };
        let happening = self
            .latest(|it| it.tick <= deed.tick && is_the_deed(it))
            .or_else(|| self.latest(is_its_death))?;
        let grown_into = (rumour.kind != deed.kind).then(|| names[rumour.kind].into());
        Some(Antecedent { happening, teller: rumour.source, grown_into })
    }
}
