//! Telling a thread, once its happenings have been picked.

use std::collections::BTreeSet;

use super::motives::with_motive;
use super::sentences::{clause, in_words, is_enmity_toward, later, when};
use crate::base::english;
use crate::base::text::capitalised;
use crate::rules::Milestone;
use crate::world::{Happening, NpcId, World};

/// Tells the happening at `place`, which is one of `places`, after those that have been `told`.
pub(super) fn tell(place: usize, places: &[usize], told: &[usize], world: &World) -> Option<String> {
    let record = &world.state.story.happenings[..];
    let happening = &record[place];
    // Memories with the same owner, tick and cause share one sentence.
    let is_same_blow = |it: &&Happening| {
        it.milestone == Milestone::Remembered
            && (it.npc, it.tick, &it.of) == (happening.npc, happening.tick, &happening.of)
            && world.place_of_cause(it) == world.place_of_cause(happening)
    };
    let all = Vec::from_iter(places.iter().map(|&it| &record[it]).filter(is_same_blow));
    let text = match all.first() {
        Some(first) => in_words(&all, happening.npc, world).filter(|_| first.number == happening.number)?,
        None => sentence(happening, world)?,
    };
    let text = match told.last().map(|&it| record[it].tick) {
        // An answered question needs no opening phrase of time.
        _ if happening.milestone == Milestone::Answered => text,
        None => format!("{}, {text}", capitalised(&when(happening.tick, world))),
        Some(tick) if tick.day() == happening.tick.day() => text,
        Some(tick) => format!("{}, {text}", capitalised(&later(tick, happening.tick, world))),
    };
    Some(with_motive(text, happening, told, world))
}

/// A closing sentence that counts the central person's new enemies in `all`, if `told` leaves several of them
/// out.
pub(super) fn summing_up(told: &[usize], all: &[usize], world: &World) -> Option<String> {
    let record = &world.state.story.happenings[..];
    let happenings = || told.iter().map(|&it| &record[it]);
    let tried = happenings().find(|it| matches!(it.milestone, Milestone::Convicted | Milestone::Cleared));
    let centre = tried.or(happenings().next())?.npc;
    let is_enmity =
        |it: &&Happening| it.milestone == Milestone::Bonded && is_enmity_toward(it, centre, world);
    let enemies =
        BTreeSet::from_iter(all.iter().map(|&it| &record[it]).filter(is_enmity).map(|it| it.npc)).len();
    (enemies > 2 && enemies > happenings().filter(is_enmity).count() + 1).then(|| {
        format!("In all, {} people turned against {}.", english::in_words(enemies), world.spoken_of(centre))
    })
}

pub(super) fn heading(first: &Happening, world: &World) -> String {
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
        Milestone::Died => Some(format!("After {} was gone", world.spoken_of(first.npc))),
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
