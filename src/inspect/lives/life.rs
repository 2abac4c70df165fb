//! One person's life story.

use super::motives::with_motive;
use super::sentences::{in_words, is_ended_by_marriage, is_enmity_toward};
use super::{Passage, Section};
use crate::base::TICKS_PER_DAY;
use crate::base::text::{capitalised, reading};
use crate::rules::{Input, Milestone};
use crate::systems::Scene;
use crate::world::{Happening, NpcId, Party, World};

/// What they want, and then what has happened to them, year by year.
pub fn life_story(scene: &Scene, id: NpcId) -> Vec<Section> {
    let (world, npc) = (&scene.world, scene.world.npc(id));
    let is_theirs =
        |it: &&Happening| (it.npc == id || it.other == Some(id)) && !super::reveals_open_charge(it, world);
    let record = Vec::from_iter(world.state.story.happenings.iter().filter(is_theirs));
    let (mut passages, mut last_told) = (Vec::new(), None);
    for (place, happening) in
        record.iter().enumerate().filter(|(_, it)| is_worth_telling(it, id, &record, world))
    {
        // A group of like happenings is dated by its last, so that no part is told before it happened.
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

/// Small deeds are left out, and so are friendships that did not last, a feud's fading, and a courtship's ending in a marriage.
fn is_worth_telling(happening: &Happening, whose: NpcId, record: &[&Happening], world: &World) -> bool {
    const MEMORABLE: f32 = 10.0;
    const TALKED_OF: f32 = 30.0;
    let (rules, npc) = (&world.rules, world.npc(whose));
    let bond = rules.names.bonds.find(&happening.of);
    let is_friendship = bond.is_some_and(|id| rules.bonds[id].opinion > Some(0.0));
    match happening.milestone {
        Milestone::Did => {
            is_against_an_enemy(happening, world)
                || rules.names.deeds.find(&happening.of).is_none_or(|id| {
                    rules.deeds[id].opinion.abs() >= MEMORABLE || rules.deeds[id].interest >= TALKED_OF
                })
        }
        Milestone::Bonded if is_friendship => {
            let is_only_tie = |other| npc.bonds_with(other).eq(bond);
            happening.npc == whose && happening.other.is_some_and(is_only_tie)
        }
        Milestone::Unbonded => {
            let has_died =
                |id: NpcId| world.npc(id).death.as_ref().is_some_and(|it| it.tick <= happening.tick);
            bond.is_none_or(|id| rules.bonds[id].opinion.is_none())
                && !happening.other.into_iter().chain([happening.npc]).any(has_died)
                && !is_ended_by_marriage(happening, world)
        }
        Milestone::Became | Milestone::Bonded => {
            let is_growing = |it: &&Happening| matches!(it.milestone, Milestone::Born | Milestone::Grew);
            let mut same_moment = record.iter().filter(|it| it.tick.0.abs_diff(happening.tick.0) < 3);
            !same_moment.any(is_growing)
        }
        _ => true,
    }
}

fn is_against_an_enemy(deed: &Happening, world: &World) -> bool {
    deed.other.is_some_and(|id| world.is_danger(world.npc(id)))
}

/// Whether two happenings are told as one: a bond and its return, all lessons, a year's fights, or the same deed again within a day.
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
            Milestone::Did
                if [one, other].iter().all(|it| it.npc == whose && is_against_an_enemy(it, world)) =>
            {
                year(one) == year(other)
            }
            Milestone::Did => {
                one.tick.0.abs_diff(other.tick.0) < TICKS_PER_DAY
                    && (is_same_pair || one.npc == whose && other.npc == whose)
            }
            Milestone::Answered => one.npc == other.npc && one.answer == other.answer,
            Milestone::Remembered if one.cause.is_some() => {
                (one.npc, one.tick, world.place_of_cause(one))
                    == (other.npc, other.tick, world.place_of_cause(other))
            }
            _ => is_same_pair && one.tick == other.tick,
        }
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
