//! One person's life story.

use super::motives::with_motive;
use super::{Passage, Section, subject_of};
use crate::base::TICKS_PER_DAY;
use crate::base::english::so_often;
use crate::base::english::{listed, with_article};
use crate::base::text::{capitalised, reading, spaced};
use crate::rules::{Input, Milestone};
use crate::systems::Scene;
use crate::world::{Happening, NpcId, Party, World};
use std::collections::BTreeSet;

/// What they want, and then what has happened to them, year by year.
pub fn life_story(scene: &Scene, id: NpcId) -> Vec<Section> {
    let (world, npc) = (&scene.world, scene.world.npc(id));
    let is_theirs = |it: &&Happening| it.npc == id || it.other == Some(id);
    let record = Vec::from_iter(world.state.story.happenings.iter().filter(is_theirs));
    let (mut passages, mut last_told) = (Vec::new(), None);
    for (place, happening) in
        record.iter().enumerate().filter(|(_, it)| is_worth_telling(it, id, &record, world))
    {
        // What is told as one is dated by the last of it, so that no part is told before it happened.
        if !record[place + 1..].iter().any(|it| is_alike(it, happening, id, world)) {
            let all = Vec::from_iter(
                record[..=place].iter().copied().filter(|it| is_alike(it, happening, id, world)),
            );
            let explained = |text| match all[0].npc == id {
                true => with_motive(text, all[0], Vec::from_iter(last_told).as_slice(), world),
                false => text,
            };
            if let Some(text) = in_words(&all, id, world).map(explained) {
                passages.push(Passage::of(happening, text));
                last_told = world.state.story.happenings.element_offset(happening);
            }
        }
    }

    let year =
        |it: &Passage| it.tick.and_then(|tick| world.rules.calendar.date(tick)).map_or(1, |date| date.year);
    let years = passages.chunk_by(|a, b| year(a) == year(b));
    let years = years.map(|it| Section { heading: format!("Year {}", year(&it[0])), passages: it.to_vec() });
    let backstory = Some(Passage::plain(npc.backstory.to_string())).filter(|it| !it.text.is_empty());
    let opening = Vec::from_iter(backstory.into_iter().chain(ambition(scene, id)));
    let opening = Some(Section { heading: npc.name.to_string(), passages: opening })
        .filter(|it| !it.passages.is_empty());
    opening.into_iter().chain(years).collect()
}

/// Small deeds are left out, and so are friendships that did not last and a courtship's ending in a marriage.
fn is_worth_telling(happening: &Happening, whose: NpcId, record: &[&Happening], world: &World) -> bool {
    const MEMORABLE: f32 = 10.0;
    let (rules, npc) = (&world.rules, world.npc(whose));
    let bond = rules.names.bonds.find(&happening.of);
    let is_friendship = bond.is_some_and(|id| rules.bonds[id].opinion > Some(0.0));
    match happening.milestone {
        Milestone::Did => {
            let is_against_an_enemy = happening.other.is_some_and(|id| world.is_danger(world.npc(id)));
            is_against_an_enemy
                || rules
                    .names
                    .deeds
                    .find(&happening.of)
                    .is_none_or(|id| rules.deeds[id].opinion.abs() >= MEMORABLE)
        }
        Milestone::Bonded if is_friendship => {
            let is_only_tie = |other| npc.bonds_with(other).eq(bond);
            happening.npc == whose && happening.other.is_some_and(is_only_tie)
        }
        Milestone::Unbonded => {
            let is_wedding = |it: &Happening| {
                it.milestone == Milestone::Bonded
                    && rules.names.bonds.find(&it.of).is_some_and(|id| rules.bonds[id].is_marriage)
            };
            let has_died =
                |id: NpcId| world.npc(id).death.as_ref().is_some_and(|it| it.tick <= happening.tick);
            !is_friendship
                && !happening.other.into_iter().chain([happening.npc]).any(has_died)
                && !record.iter().any(|it| it.tick == happening.tick && is_wedding(it))
        }
        Milestone::Became | Milestone::Bonded => {
            let is_growing = |it: &&Happening| matches!(it.milestone, Milestone::Born | Milestone::Grew);
            let mut same_moment = record.iter().filter(|it| it.tick.0.abs_diff(happening.tick.0) < 3);
            !same_moment.any(is_growing)
        }
        _ => true,
    }
}

/// Whether two happenings are told as one: a bond and its return, all lessons, or the same deed again within a day.
fn is_alike(one: &Happening, other: &Happening, whose: NpcId, world: &World) -> bool {
    let is_same_pair = (one.npc, one.other) == (other.npc, other.other);
    let year = |it: &Happening| world.rules.calendar.date(it.tick).map(|date| date.year);
    one.milestone == other.milestone
        && match one.milestone {
            Milestone::Taught => (one.npc == whose) == (other.npc == whose),
            _ if one.of != other.of => false,
            Milestone::Bonded if [one, other].iter().all(|it| is_enmity_toward(it, whose, world)) => {
                year(one) == year(other)
            }
            Milestone::Bonded | Milestone::Unbonded => {
                one.tick.0.abs_diff(other.tick.0) < TICKS_PER_DAY
                    && (is_same_pair || (one.other, other.other) == (Some(other.npc), Some(one.npc)))
            }
            Milestone::Did => {
                one.tick.0.abs_diff(other.tick.0) < TICKS_PER_DAY
                    && (is_same_pair || one.npc == whose && other.npc == whose)
            }
            Milestone::Remembered if one.cause.is_some() => one.npc == other.npc && one.tick == other.tick,
            _ => is_same_pair && one.tick == other.tick,
        }
}

fn is_enmity_toward(happening: &Happening, whom: NpcId, world: &World) -> bool {
    let bond = world.rules.names.bonds.find(&happening.of).map(|id| &world.rules.bonds[id]);
    happening.other == Some(whom) && bond.is_some_and(|it| it.opinion.is_some_and(|opinion| opinion < 0.0))
}

/// "Wants to raise a family. So far: children, 1 of 2."
fn ambition(scene: &Scene, id: NpcId) -> Option<Passage> {
    let (world, npc) = (&scene.world, scene.world.npc(id));
    let (held, ambition) = world.rules.ambitions().find(|&(held, _)| npc.strength(held) > 0.0)?;
    let about = &world.rules.traits[held].about;
    if !npc.is_alive() {
        return Some(Passage::plain(format!("Wanted to {about}.")));
    }
    let read = |input: &Input| reading(scene.read_in(&world.scope(Party::Npc(id), None), input).floor());
    let counts = ambition.requires.iter().filter_map(|it| {
        Some(format!(" {}: {} of {}.", capitalised(&it.label), read(&it.input), read(it.at_least.as_ref()?)))
    });
    Some(Passage::plain(format!("Wants to {about}.{}", String::from_iter(counts))))
}

/// Tells some happenings that are alike. Nothing for what is no part of this person's story.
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
    let charge = || subject_of(happening, &super::victim_of_charge(happening, world), world);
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
                return Some(tale.told(&[("name", name), ("other", other)]));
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
        Milestone::Became => format!("{name} was {what} from then on."),
        Milestone::Bonded if all.len() > 1 && all.iter().all(|it| is_enmity_toward(it, whose, world)) => {
            let enemies = Vec::from_iter(BTreeSet::from_iter(all.iter().map(|it| &*world.npc(it.npc).name)));
            format!("By now, {} had turned against {other}.", listed(&enemies, "and"))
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
            format!("{name} would be married to {other} no longer.")
        }
        Milestone::Unbonded => format!("{other} was no longer {name}'s {what}."),
        Milestone::Did if times as usize > names.len().max(1) => {
            format!("{name} {what}, and did the same {} more.", so_often(times - names.len().max(1) as u32))
        }
        Milestone::Did => {
            match rules.names.deeds.find(&happening.of).and_then(|id| rules.deeds[id].told_as.as_ref()) {
                Some(tale) => {
                    tale.by_number(happening.number as usize).told(&[("name", name), ("other", other)])
                }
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
            format!("{name} had done it, and went free.")
        }
        Milestone::Cleared => format!("{name} was cleared, and rightly."),
        Milestone::Answered => {
            let question = &rules.questions[rules.names.questions.find(&happening.of)?];
            let asked = question.text.told(&[("name", name), ("other", other)]);
            format!("{asked} The answer was: “{}.”", what)
        }
        Milestone::Discovered => format!("{name} discovered {what}."),
        Milestone::Taught if all.len() == 1 => format!("{name} taught {what} to {other}."),
        Milestone::Taught => {
            let mut subjects = Vec::from_iter(BTreeSet::from_iter(all.iter().map(|it| spaced(&it.of))));
            if subjects.len() > MOST_NAMED {
                let more = subjects.split_off(2).len();
                subjects.push(format!("{} other things", crate::base::english::in_words(more)));
            }
            match is_own {
                true => format!("By now, {name} had taught {} to {other}.", listed(&subjects, "and")),
                false => {
                    format!("By now, {} had learnt {}.", world.npc(whose).name, listed(&subjects, "and"))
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
