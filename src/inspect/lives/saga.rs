//! Telling drafts that are about the same people as one story, with what passed between those people afterwards.

use std::collections::BTreeMap;

use super::draft::Draft;
use super::sentences::has_words;
use super::{Passage, Section, narration};
use crate::base::TICKS_PER_DAY;
use crate::rules::Milestone;
use crate::world::{Happening, NpcId, World};

const MOST_DRAFTS: usize = 3;
const MOST_TOLD: usize = 16;
const SOON: u32 = 8 * TICKS_PER_DAY;

/// Drafts that are told as one story. The first is the best, and gives the heading and the main characters.
pub(super) struct Saga<'a>(Vec<Draft<'a>>);

impl<'a> Saga<'a> {
    pub fn of(draft: Draft<'a>) -> Self {
        Self(vec![draft])
    }

    pub fn worth(&self) -> f32 {
        self.0.iter().map(|it| it.worth).sum()
    }

    /// Each place in the record that is told of, with the best draft that tells of it.
    fn tellers<'b>(drafts: impl DoubleEndedIterator<Item = &'b Draft<'a>>) -> BTreeMap<usize, &'b Draft<'a>> {
        drafts.rev().flat_map(|draft| draft.places.iter().map(move |&place| (place, draft))).collect()
    }

    /// Adds the draft, or returns it if it belongs to another story.
    pub fn take(&mut self, draft: Draft<'a>, world: &World) -> Option<Draft<'a>> {
        let (record, leads) = (&world.state.story.happenings, &self.0[0].leads);
        let shared = draft.leads.iter().filter(|it| leads.contains(it)).count();
        // Drafts that share only one person are joined only if they are close in time.
        let is_at_the_time = |&place: &usize| {
            let mut own = self.0.iter().flat_map(|it| &it.places);
            own.any(|&it| record[it].tick.0.abs_diff(record[place].tick.0) < SOON)
        };
        let is_of_the_same = shared > 1
            || draft.leads.first().is_some_and(|it| leads.iter().take(2).any(|lead| lead == it))
                && draft.places.iter().all(is_at_the_time);
        let tellers = Vec::from_iter(Self::tellers(self.0.iter().chain([&draft])));
        // An arc's sentence may lean on the one before it, as "So they stayed" does. Nothing can come between those.
        let stands_alone = |pair: &[(usize, &Draft)]| {
            let [(before, other), (place, own)] = *pair else { return true };
            let is_cut_off = own.arc.is_some() && own.places[0] != place && !own.places.contains(&before);
            let is_named = || {
                (own.tell)(place, &[before])
                    .is_some_and(|it| own.leads.iter().any(|&lead| it.contains(&*world.npc(lead).name)))
            };
            std::ptr::eq(own, other)
                || !is_cut_off
                || record[before].tick.day() < record[place].tick.day() && is_named()
        };
        let fits = is_of_the_same && self.0.len() < MOST_DRAFTS && tellers.len() <= MOST_TOLD;
        if !fits || !tellers.windows(2).all(stands_alone) {
            return Some(draft);
        }
        self.0.push(draft);
        None
    }

    pub fn tell(&self, world: &World) -> Section {
        let (record, tellers) = (&world.state.story.happenings[..], Self::tellers(self.0.iter()));
        let sequel = self.sequel(tellers.keys().next_back().map_or(0, |&last| last + 1), world);
        let (mut told, mut passages) = (Vec::new(), Vec::new());
        for &place in tellers.keys().chain(&sequel) {
            // A mutual bond is recorded once for each person, but told only once.
            let is_same_bond = |&it: &usize| {
                let (one, other) = (&record[it], &record[place]);
                one.milestone == Milestone::Bonded
                    && (one.milestone, one.tick, &one.of) == (other.milestone, other.tick, &other.of)
                    && (one.other, other.other) == (Some(other.npc), Some(one.npc))
            };
            if told.iter().any(is_same_bond) {
                continue;
            }
            let draft = tellers.get(&place);
            let text = match draft {
                Some(draft) => (draft.tell)(place, &told),
                None => narration::tell(place, &sequel, &told, world),
            };
            passages.extend(text.map(|text| Passage::of(&record[place], text)));
            told.push(place);
            let ended = draft.filter(|it| it.places.last() == Some(&place));
            passages.extend(ended.and_then(|it| it.summing_up.clone()).map(Passage::plain));
        }
        Section { heading: (self.0[0].heading)(), passages }
    }

    /// Later happenings between the main characters, and the death or departure of one, if it came soon or
    /// caused one of those happenings.
    fn sequel(&self, from: usize, world: &World) -> Vec<usize> {
        const MOST: usize = 3;
        let (record, leads) = (&world.state.story.happenings[..], &self.0[0].leads);
        let is_lead = |id: NpcId| leads.contains(&id) && world.npc(id).is_colonist();
        let mut sequel = Vec::<usize>::new();
        let between = (from..record.len())
            .filter(|&it| is_lead(record[it].npc) && record[it].other.is_some_and(is_lead));
        for place in between.filter(|&it| {
            is_turning_point(&record[it], world) && !super::reveals_open_charge(&record[it], world)
        }) {
            let told =
                self.0.iter().flat_map(|it| &it.places).filter(|&&it| record[it].tick == record[place].tick);
            let is_new = sequel.iter().chain(told).all(|&it| {
                (record[it].milestone, &record[it].of) != (record[place].milestone, &record[place].of)
            });
            sequel.extend((is_new && sequel.len() < MOST).then_some(place));
        }
        let ends = (from..record.len())
            .filter(|&it| matches!(record[it].milestone, Milestone::Died | Milestone::Left));
        let is_felt = |end: usize| sequel.iter().any(|&it| world.place_of_cause(&record[it]) == Some(end));
        let is_soon = |end: usize| {
            leads.first() == Some(&record[end].npc)
                && record[end].tick.since(record[from.saturating_sub(1)].tick) < SOON
        };
        let ends = Vec::from_iter(ends.filter(|&it| is_lead(record[it].npc) && (is_felt(it) || is_soon(it))));
        sequel.extend(ends);
        sequel.sort_unstable();
        sequel.dedup();
        sequel
    }
}

/// Whether a happening changes the relationship of two people, or ends it.
fn is_turning_point(happening: &Happening, world: &World) -> bool {
    const WEIGHTY: f32 = 14.0;
    let (rules, of) = (&world.rules, &*happening.of);
    match happening.milestone {
        Milestone::Did => {
            rules.names.deeds.find(of).is_some_and(|id| rules.deeds[id].opinion.abs() >= WEIGHTY)
        }
        Milestone::Bonded => rules.names.bonds.find(of).is_some_and(|id| rules.bonds[id].opinion.is_none()),
        Milestone::Remembered => {
            has_words(happening, world)
                && rules.names.memories.find(of).is_some_and(|id| rules.memories[id].opinion > 0.0)
        }
        Milestone::Buried | Milestone::Found | Milestone::Died => true,
        _ => false,
    }
}
