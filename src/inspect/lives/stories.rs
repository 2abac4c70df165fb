//! Picking the stories that are worth telling, from among the [`arcs`] and the [`threads`].

use std::collections::BTreeSet;

use super::draft::Draft;
use super::saga::Saga;
use super::{Section, arcs, threads};
use crate::world::World;

const MOST_STORIES: usize = 5;
const MOST_THREADS: usize = 7;
/// This many stories are told however short they are. Any further one needs more passages than this.
const ALWAYS_TOLD: usize = 3;

/// The best stories, best first. Each arc is told at most once. A story is dropped if a better one has told
/// its key happenings, or others with the same first cause.
pub fn stories(world: &World) -> Vec<Section> {
    let mut drafts = Vec::from_iter(arcs::drafts(world).into_iter().chain(threads::drafts(world)));
    let record = &world.state.story.happenings;
    drafts.retain(|it| !it.places.iter().any(|&place| super::reveals_open_charge(&record[place], world)));
    drafts.sort_by(|a, b| b.worth.total_cmp(&a.worth));
    let (mut shapes, mut told, mut origins) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
    drafts.retain(|Draft { arc, turns, places, .. }| {
        let is_new =
            turns.iter().all(|&it| !told.contains(&it) && !origins.contains(&threads::origin(it, world)))
                && places.iter().filter(|it| told.contains(*it)).count() < 2;
        let has_room =
            shapes.iter().filter(|it| *it == arc).count() < if arc.is_some() { 1 } else { MOST_THREADS };
        // One sentence is no story.
        let is_told = places.len() > 1 && is_new && has_room;
        if is_told {
            shapes.push(*arc);
            origins.extend(turns.iter().map(|&it| threads::origin(it, world)));
            told.extend(places.iter().copied());
        }
        is_told
    });
    let mut sagas = Vec::<Saga>::new();
    for draft in drafts.into_iter().take(3 * MOST_STORIES) {
        let left_over = sagas.iter_mut().try_fold(draft, |draft, saga| saga.take(draft, world));
        sagas.extend(left_over.map(Saga::of));
    }
    sagas.sort_by(|a, b| b.worth().total_cmp(&a.worth()));
    let told = sagas.iter().map(|it| it.tell(world)).enumerate();
    told.filter(|(rank, it)| *rank < ALWAYS_TOLD || it.passages.len() > ALWAYS_TOLD)
        .map(|(_, it)| it)
        .take(MOST_STORIES)
        .collect()
}
