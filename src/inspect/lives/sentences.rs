//! Putting happenings into words.

use std::collections::BTreeSet;

use super::subject_of;
use crate::base::Tick;
use crate::base::english::{self, listed, so_often, with_article};
use crate::base::text::spaced;
use crate::rules::{Milestone, Tale};
use crate::world::{Happening, NpcId, World};

/// Whether it is the end of a courtship by a wedding, which is no parting.
pub(super) fn is_ended_by_marriage(happening: &Happening, world: &World) -> bool {
    let is_the_wedding = |it: &Happening| {
        (it.milestone, it.tick, it.npc, it.other)
            == (Milestone::Bonded, happening.tick, happening.npc, happening.other)
            && world.rules.names.bonds.find(&it.of).is_some_and(|id| world.rules.bonds[id].is_marriage)
    };
    happening.milestone == Milestone::Unbonded && world.state.story.happenings.iter().any(is_the_wedding)
}

/// Whether a happening has a sentence of its own. Some memories are recorded only for an arc, which words
/// them itself.
pub(super) fn has_words(happening: &Happening, world: &World) -> bool {
    if is_ended_by_marriage(happening, world) {
        return false;
    }
    let (rules, memory) = (&world.rules, world.rules.names.memories.find(&happening.of));
    happening.milestone != Milestone::Remembered
        || memory.is_some_and(|id| {
            rules.memories[id].told_as.is_some() || rules.bonds.values().any(|it| it.grief == memory)
        })
}

/// One sentence for a group of like happenings. `None` if they do not belong in the story of `whose`.
pub(super) fn in_words(all: &[&Happening], whose: NpcId, world: &World) -> Option<String> {
    const MOST_NAMED: usize = 4;
    let (happening, times) = (*all.first()?, all.iter().map(|it| it.times).sum::<u32>());
    let (rules, name) = (&world.rules, &world.npc(happening.npc).name);
    let others =
        BTreeSet::from_iter(all.iter().filter(|it| it.npc == happening.npc).filter_map(|it| it.other));
    let mut names = Vec::from_iter(others.iter().map(|&id| world.spoken_of(id)));
    names.dedup();
    let other = &match names.len() {
        0 => "someone".to_owned(),
        count if count > MOST_NAMED => format!("{} and {} others", names[0], count - 1),
        _ => listed(&names, "and"),
    };
    let (what, is_own) = (subject_of(happening, other, world), happening.npc == whose);
    // "Ada said that Bo struck them", and not "struck Ada".
    let charge = || match super::victim_of_charge(happening, world) {
        victim if victim == **name => subject_of(happening, "them", world).replace("them's", "their"),
        victim => subject_of(happening, &victim, world),
    };
    let bond = || rules.names.bonds.find(&happening.of).map(|id| &rules.bonds[id]);
    Some(match happening.milestone {
        Milestone::Arrived if *happening.of == *rules.types[world.npc(happening.npc).kind].name => {
            format!("{name} came to the colony.")
        }
        Milestone::Arrived => format!("{name} came to the colony as {}.", with_article(&what)),
        Milestone::Born if is_own => format!("{name} was born."),
        Milestone::Born => format!("{name} was born to {other}."),
        Milestone::Remembered => {
            let memory = rules.names.memories.find(&happening.of).filter(|_| is_own)?;
            if let Some(tale) = &rules.memories[memory].told_as {
                return Some(next_wording(tale, happening, world).told(&[("name", name), ("other", other)]));
            }
            let lost = rules.bonds.values().find(|bond| bond.grief == Some(memory))?;
            format!(
                "{name} learnt that {other} was dead, and grieved for {}.",
                if lost.opinion.is_some() {
                    with_article(&spaced(&lost.name))
                } else {
                    "one of their own".to_owned()
                }
            )
        }
        Milestone::Grew => format!("{name} became {}.", with_article(&what)),
        Milestone::Became => {
            match rules.names.traits.find(&happening.of).and_then(|id| rules.traits[id].told_as.as_ref()) {
                Some(tale) => next_wording(tale, happening, world).told(&[("name", name)]),
                None => format!("{name} was {what} from then on."),
            }
        }
        Milestone::Bonded if all.len() > 1 && all.iter().all(|it| is_enmity_toward(it, whose, world)) => {
            let enemies = Vec::from_iter(BTreeSet::from_iter(all.iter().map(|it| &*world.npc(it.npc).name)));
            format!("One after another, {} turned against {other}.", listed(&enemies, "and"))
        }
        Milestone::Bonded
            if is_own && bond()?.tale.is_none() && is_newborn(happening.other?, happening.tick, world) =>
        {
            format!("{name}'s {what} {other} was born.")
        }
        Milestone::Bonded => match &bond()?.tale {
            Some(tale) => tale.told(&[("name", name), ("other", other)]),
            None => is_own.then(|| format!("{other} became {name}'s {what}."))?,
        },
        Milestone::Unbonded if bond()?.opinion > Some(0.0) => {
            format!("{name} no longer counted {other} {}.", with_article(&what))
        }
        Milestone::Unbonded if bond()?.opinion.is_some() => {
            format!("{name} let the {what} with {other} drop.")
        }
        Milestone::Unbonded if bond()?.is_marriage => {
            format!("{name} ended the marriage with {other}.")
        }
        Milestone::Unbonded => format!("{other} was no longer {name}'s {what}."),
        Milestone::Did if others.len() > 1 => format!("{name} {what}."),
        Milestone::Did if times > 1 => format!("{name} {what} {}.", so_often(times)),
        Milestone::Did => {
            match rules.names.deeds.find(&happening.of).and_then(|id| rules.deeds[id].told_as.as_ref()) {
                Some(tale) => next_wording(tale, happening, world).told(&[("name", name), ("other", other)]),
                None => format!("{name} {what}."),
            }
        }
        Milestone::Invented => format!("{name} made up that {other} {}.", charge()),
        Milestone::Accused => format!("{name} said before everyone that {other} {}.", charge()),
        Milestone::Convicted => {
            let charge = world.place_of_cause(happening).map(|it| &world.state.story.happenings[it]);
            let sentence =
                charge.and_then(|it| it.answer.as_ref()).map(|it| format!(" The sentence was: “{it}.”"));
            let truth = if *happening.of == *Milestone::WRONGLY { "was innocent, and " } else { "" };
            format!("{name} {truth}was found guilty.{}", sentence.unwrap_or_default())
        }
        Milestone::Cleared if *happening.of == *Milestone::WRONGLY => {
            format!("{name} went free, though there was truth in it.")
        }
        Milestone::Cleared if has_been_convicted(happening, world) => {
            format!("{name} was shown to be innocent, too late.")
        }
        Milestone::Cleared => format!("{name} was cleared, and rightly."),
        Milestone::Answered => {
            let question = &rules.questions[rules.names.questions.find(&happening.of)?];
            let parts = [("name", &**name), ("other", other), ("deed", "something was done")];
            let asked = match &question.told_as {
                Some(tale) => tale.told(&parts),
                None => format!("There was a choice to make. “{}”", question.text.told(&parts)),
            };
            is_own.then(|| format!("{asked} The colony decided: “{what}.”"))?
        }
        Milestone::Discovered => format!("{name} discovered {what}."),
        Milestone::Taught if all.len() == 1 => format!("{name} taught {what} to {other}."),
        Milestone::Taught => {
            let mut subjects = Vec::from_iter(BTreeSet::from_iter(all.iter().map(|it| spaced(&it.of))));
            if subjects.len() > MOST_NAMED {
                let more = subjects.split_off(2).len();
                subjects.push(format!("{} other things", english::in_words(more)));
            }
            match is_own {
                true => format!(
                    "In lesson after lesson, {name} had taught {} to {other}.",
                    listed(&subjects, "and")
                ),
                false => {
                    format!(
                        "From the others, {} had learnt {}.",
                        world.npc(whose).name,
                        listed(&subjects, "and")
                    )
                }
            }
        }
        Milestone::Aspired => format!("{name} resolved to {what}."),
        Milestone::Achieved => format!("{name}'s wish to {what} came true."),
        Milestone::Left => format!("{name} {}.", happening.of),
        Milestone::Died => format!("{name} {}.", super::fate(happening, world)),
        Milestone::Found => format!("{name} found {other}'s body."),
        Milestone::Buried => format!("{name} buried {other}."),
    })
}

/// A happening as part of a sentence: "Bo struck Ada".
pub(super) fn clause(happening: &Happening, world: &World) -> Option<String> {
    let sentence =
        match world.rules.names.deeds.find(&happening.of).filter(|_| happening.milestone == Milestone::Did) {
            Some(kind) => world.deed_in_words(kind, happening.npc, happening.other),
            None => in_words(&[happening], happening.npc, world)?,
        };
    Some(sentence.trim_end_matches('.').to_owned())
}

pub(super) fn is_enmity_toward(happening: &Happening, whom: NpcId, world: &World) -> bool {
    let bond = world.rules.names.bonds.find(&happening.of).map(|id| &world.rules.bonds[id]);
    happening.other == Some(whom) && bond.is_some_and(|it| it.opinion.is_some_and(|opinion| opinion < 0.0))
}

fn is_newborn(id: NpcId, tick: Tick, world: &World) -> bool {
    world
        .state
        .story
        .happenings
        .iter()
        .any(|it| (it.milestone, it.npc, it.tick) == (Milestone::Born, id, tick))
}

/// Whether the person was convicted on the charge that they are cleared of.
fn has_been_convicted(cleared: &Happening, world: &World) -> bool {
    let charge = world.place_of_cause(cleared);
    let mut since = charge.into_iter().flat_map(|place| &world.state.story.happenings[place..]);
    since.any(|it| it.milestone == Milestone::Convicted && world.place_of_cause(it) == charge)
}

/// Rotates through a tale's wordings, so that a repeated happening is not told twice in the same words.
fn next_wording(tale: &Tale, happening: &Happening, world: &World) -> Tale {
    let earlier = world.state.story.happenings.iter().take_while(|it| it.number < happening.number);
    let alike = earlier.filter(|it| (it.milestone, &it.of) == (happening.milestone, &happening.of));
    tale.by_number(alike.count() + world.state.seed as u8 as usize)
}

pub(super) fn when(tick: Tick, world: &World) -> String {
    let date = world.rules.calendar.date(tick);
    date.map_or(format!("on day {}", tick.day()), |it| {
        format!("in the {} of year {}", spaced(&it.season.name), it.year)
    })
}

pub(super) fn later(before: Tick, now: Tick, world: &World) -> String {
    match now.day().saturating_sub(before.day()) {
        0 => "that same day".to_owned(),
        1 => "the next day".to_owned(),
        days @ ..10 => format!("{} days later", english::in_words(days as usize)),
        _ => when(now, world),
    }
}
