//! Stories that follow no arc: one happening, and what came of it. Each happening names its cause, so the record is a
//! forest, and a thread is the weightiest part of one tree.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::draft::Draft;
use super::narration::{heading, summing_up, tell};
use super::sentences::has_words;
use crate::rules::Milestone;
use crate::world::{Happening, NpcId, World};

const MOST_TOLD: usize = 12;
/// A thread needs a chain of causes this long, or else `MANY` happenings.
const LEAST_DEPTH: usize = 3;
const MANY: usize = 6;
/// Weights are on the scale of opinion. This much weight equals one beat of an arc.
const WEIGHT_OF_A_BEAT: f32 = 22.0;
const LEAST_WEIGHT: f32 = 9.0;
/// A happening's weight is multiplied by this for each like one that is already in the thread.
const REPEAT_FACTOR: f32 = 0.55;

/// How much a happening matters to those that it happens to.
fn weight(happening: &Happening, world: &World) -> f32 {
    let (rules, of) = (&world.rules, &*happening.of);
    let bond = || rules.names.bonds.find(of).map(|id| &rules.bonds[id]);
    match happening.milestone {
        Milestone::Did => rules.names.deeds.find(of).map_or(0.0, |id| rules.deeds[id].interest.min(70.0)),
        Milestone::Remembered => {
            rules.names.memories.find(of).map_or(0.0, |id| rules.memories[id].mood.abs())
        }
        Milestone::Bonded | Milestone::Unbonded if bond().is_some_and(|it| it.opinion > Some(0.0)) => 8.0,
        Milestone::Convicted | Milestone::Cleared if of == Milestone::WRONGLY => 50.0,
        Milestone::Left | Milestone::Invented | Milestone::Unbonded => 50.0,
        Milestone::Died => 35.0,
        Milestone::Bonded if bond().is_some_and(|it| it.opinion.is_some()) => 18.0,
        Milestone::Bonded
        | Milestone::Accused
        | Milestone::Convicted
        | Milestone::Cleared
        | Milestone::Answered => 25.0,
        _ => 12.0,
    }
}

/// What threads are grouped by: a first cause, or all of one person's misdeeds of one sort, such as three
/// fires.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Origin {
    One(usize),
    Habit(NpcId, Arc<str>),
}

pub(super) fn origin(place: usize, world: &World) -> Origin {
    let record = &world.state.story.happenings;
    let root =
        std::iter::successors(Some(place), |&it| world.place_of_cause(&record[it])).last().unwrap_or(place);
    let is_misdeed =
        |of| world.rules.names.deeds.find(of).is_some_and(|id| world.rules.deeds[id].opinion < 0.0);
    match &record[root] {
        Happening { milestone: Milestone::Did, npc, of, .. } if is_misdeed(of) => {
            Origin::Habit(*npc, Arc::clone(of))
        }
        _ => Origin::One(root),
    }
}

pub(super) fn drafts(world: &World) -> Vec<Draft<'_>> {
    let record = &world.state.story.happenings[..];
    // Builds the chain of causes that leads to each happening, and groups the chains by their origin.
    let (mut chains, mut trees) =
        (BTreeMap::<usize, Vec<usize>>::new(), BTreeMap::<Origin, Vec<Vec<usize>>>::new());
    for (place, happening) in record.iter().enumerate() {
        let Some(cause) = world.place_of_cause(happening) else { continue };
        let mut chain = chains.get(&cause).cloned().unwrap_or(vec![cause]);
        let root = chain[0];
        if chain.len() < MOST_TOLD && [happening, &record[root]].iter().all(|it| has_words(it, world)) {
            chain.push(place);
            trees.entry(origin(root, world)).or_default().push(chain.clone());
        }
        chains.insert(place, chain);
    }
    trees.into_values().filter_map(|chains| draft(&chains, world)).collect()
}

/// Builds a thread greedily, by adding the weightiest chain until there is no room or none is worth adding.
fn draft<'a>(chains: &[Vec<usize>], world: &'a World) -> Option<Draft<'a>> {
    let record = &world.state.story.happenings[..];
    let is_grief = |it: &Happening| {
        it.milestone == Milestone::Remembered
            && world.place_of_cause(it).is_some_and(|cause| record[cause].milestone == Milestone::Died)
    };
    let (mut places, mut worth, mut depth) = (Vec::<usize>::new(), 0.0, 0);
    loop {
        let gain = |chain: &'_ Vec<usize>| {
            let (mut with, mut gain) = (places.clone(), 0.0);
            for &place in chain.iter().filter(|it| !places.contains(it)) {
                let new = &record[place];
                let alike = Vec::from_iter(with.iter().map(|&it| &record[it]).filter(|it| {
                    (it.milestone, &it.of) == (new.milestone, &new.of) || is_grief(it) && is_grief(new)
                }));
                // A mutual bond is recorded once for each person, but told only once.
                if alike
                    .iter()
                    .any(|it| (Some(it.npc), it.other, it.tick) == (new.other, Some(new.npc), new.tick))
                {
                    return None;
                }
                // A repeat between the same two people counts for less than one between others.
                let again: f32 = alike
                    .iter()
                    .map(|it| {
                        if (it.npc, it.other) == (new.npc, new.other) {
                            REPEAT_FACTOR * REPEAT_FACTOR
                        } else {
                            REPEAT_FACTOR
                        }
                    })
                    .product();
                gain += weight(new, world) * again;
                with.push(place);
            }
            let added = with.len() - places.len();
            (added > 0 && with.len() <= MOST_TOLD && gain >= LEAST_WEIGHT * added as f32).then_some((
                gain,
                with,
                chain.len(),
            ))
        };
        let Some((gain, with, length)) = chains.iter().filter_map(gain).max_by(|a, b| a.0.total_cmp(&b.0))
        else {
            break;
        };
        (places, worth, depth) = (with, worth + gain, depth.max(length));
    }
    places.sort_unstable();
    let (told, all) = (places.clone(), Vec::from_iter(chains.iter().filter_map(|it| it.last().copied())));
    let first = *places.first()?;
    (depth >= LEAST_DEPTH || places.len() >= MANY).then(|| Draft {
        worth: worth / WEIGHT_OF_A_BEAT,
        arc: None,
        turns: vec![first],
        leads: leads(&places, world),
        summing_up: summing_up(&places, &all, world),
        places,
        heading: Box::new(move || heading(&record[first], world)),
        tell: Box::new(move |place, before| tell(place, &told, before, world)),
    })
}

/// The three who are named most, if they are named more than once.
fn leads(places: &[usize], world: &World) -> Vec<NpcId> {
    let happenings = places.iter().map(|&it| &world.state.story.happenings[it]);
    let mut counts = BTreeMap::<NpcId, usize>::new();
    happenings
        .flat_map(|it| it.other.into_iter().chain([it.npc]))
        .for_each(|id| *counts.entry(id).or_default() += 1);
    let mut leads = Vec::from_iter(counts.into_iter().filter(|&(_, count)| count > 1));
    leads.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    leads.into_iter().take(3).map(|(id, _)| id).collect()
}
