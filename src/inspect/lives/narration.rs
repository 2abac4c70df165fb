//! Telling a thread, once its happenings have been picked.

use std::collections::BTreeSet;

use super::motives::with_motive;
use super::sentences::{clause, in_words, is_enmity_toward, later, when};
use super::{Passage, Section};
use crate::base::text::capitalised;
use crate::base::{TICKS_PER_DAY, english};
use crate::rules::Milestone;
use crate::world::{Happening, NpcId, World};

/// `places` are those to be told, out of `all` that followed.
pub(super) fn tell(places: &[usize], all: &[usize], world: &World) -> Section {
    let record = &world.state.story.happenings[..];
    let passages = places.iter().enumerate().filter_map(|(number, &place)| {
        let (happening, before) = (&record[place], number.checked_sub(1).map(|it| record[places[it]].tick));
        // To be betrayed by two people at once is one thing.
        let is_same_blow = |it: &&Happening| {
            it.milestone == Milestone::Remembered
                && (it.npc, it.tick, &it.of) == (happening.npc, happening.tick, &happening.of)
                && world.place_of_cause(it) == world.place_of_cause(happening)
        };
        let all = Vec::from_iter(places.iter().map(|&it| &record[it]).filter(is_same_blow));
        let text = match all.first() {
            Some(first) => {
                in_words(&all, happening.npc, world).filter(|_| first.number == happening.number)?
            }
            None => sentence(happening, world)?,
        };
        let text = match before {
            // A question sets its own scene.
            _ if happening.milestone == Milestone::Answered => text,
            None => format!("{}, {text}", capitalised(&when(happening.tick, world))),
            Some(tick) if tick.day() == happening.tick.day() => text,
            Some(tick) => format!("{}, {text}", capitalised(&later(tick, happening.tick, world))),
        };
        Some(Passage::of(happening, with_motive(text, happening, &places[..number], world)))
    });
    Section {
        heading: heading(&record[places[0]], world),
        passages: passages.chain(ending(places, all, world)).collect(),
    }
}

/// What became of the person at the centre of it: how many turned on them, of `all` that followed, and how they went.
fn ending(told: &[usize], all: &[usize], world: &World) -> Vec<Passage> {
    const SOON_AFTER: u32 = 20 * TICKS_PER_DAY;
    let record = &world.state.story.happenings[..];
    let happenings = || told.iter().map(|&it| &record[it]);
    let tried = happenings().find(|it| matches!(it.milestone, Milestone::Convicted | Milestone::Cleared));
    let Some(centre) = tried.or(happenings().next()).map(|it| it.npc) else { return Vec::new() };
    let is_enmity =
        |it: &&Happening| it.milestone == Milestone::Bonded && is_enmity_toward(it, centre, world);
    let enemies =
        BTreeSet::from_iter(all.iter().map(|&it| &record[it]).filter(is_enmity).map(|it| it.npc)).len();
    let tally = (enemies > happenings().filter(is_enmity).count() + 1).then(|| {
        Passage::plain(format!(
            "In all, {} people turned against {}.",
            english::in_words(enemies),
            world.spoken_of(centre)
        ))
    });
    let last = told[told.len() - 1];
    let mut afterwards =
        record[last + 1..].iter().take_while(|it| it.tick.since(record[last].tick) < SOON_AFTER);
    let end =
        afterwards.find(|it| it.npc == centre && matches!(it.milestone, Milestone::Left | Milestone::Died));
    let end = end.and_then(|it| {
        let when = capitalised(&later(record[last].tick, it.tick, world));
        Some(Passage::of(it, format!("{when}, {}", sentence(it, world)?)))
    });
    tally.into_iter().chain(end).collect()
}

fn heading(first: &Happening, world: &World) -> String {
    let rules = &world.rules;
    let title = |doer: Option<NpcId>, other: Option<NpcId>| {
        let [name, other] = [doer, other].map(|it| it.map_or("someone".to_owned(), |id| world.spoken_of(id)));
        Some(
            rules.deeds[rules.names.deeds.find(&first.of)?]
                .title
                .as_ref()?
                .told(&[("name", &name), ("other", &other)]),
        )
    };
    let given = match first.milestone {
        Milestone::Answered => {
            rules.names.questions.find(&first.of).map(|id| rules.questions[id].title.clone())
        }
        Milestone::Did => title(Some(first.npc), first.other),
        Milestone::Invented => title(first.other, Some(first.npc)),
        _ => None,
    };
    given.unwrap_or_else(|| format!("After {}", clause(first, world).unwrap_or_default()))
}

/// The sentence for a happening, if it has one.
fn sentence(happening: &Happening, world: &World) -> Option<String> {
    in_words(&[&Happening { times: 1, ..happening.clone() }], happening.npc, world)
}
