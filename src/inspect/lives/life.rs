//! One person's life story.

use super::{Passage, Section, so_often, subject_of};
use crate::base::english::with_article;
use crate::base::text::{capitalised, reading, spaced};
use crate::rules::{Input, Milestone};
use crate::systems::Scene;
use crate::world::{Happening, NpcId, Party, World};

/// What they want, and then what has happened to them, year by year.
pub fn life_story(scene: &Scene, id: NpcId) -> Vec<Section> {
    let (world, npc) = (&scene.world, scene.world.npc(id));
    let record =
        Vec::from_iter(world.state.story.happenings.iter().filter(|it| it.npc == id || it.other == Some(id)));
    let mut passages = Vec::new();
    for (place, happening) in record.iter().enumerate() {
        // What is done again and again is told once, and a bond that is returned is one piece of news.
        let is_alike = |it: &&&Happening| {
            let is_returned = matches!(it.milestone, Milestone::Bonded | Milestone::Unbonded)
                && it.other == Some(happening.npc);
            (it.milestone, &it.of) == (happening.milestone, &happening.of)
                && ((it.npc, it.other) == (happening.npc, happening.other) || is_returned)
        };
        if !record[..place].iter().any(|it| is_alike(&it)) {
            let times = record[place..].iter().filter(is_alike).map(|it| it.times).sum();
            passages.extend(in_words(happening, id, times, world).map(|text| Passage::of(happening, text)));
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

/// Nothing for what is no part of this person's story.
fn in_words(happening: &Happening, whose: NpcId, times: u32, world: &World) -> Option<String> {
    let (rules, name) = (&world.rules, &world.npc(happening.npc).name);
    let other = happening.other.map_or("someone", |id| &world.npc(id).name);
    let (what, is_own) = (subject_of(happening, other, rules), happening.npc == whose);
    let charge = || subject_of(happening, name, rules);
    let bond = || rules.names.bonds.find(&happening.of).map(|id| &rules.bonds[id]);
    Some(match happening.milestone {
        Milestone::Arrived => format!("{name} came to the colony."),
        Milestone::Born if is_own => format!("{name} was born."),
        Milestone::Born | Milestone::Remembered => return None,
        Milestone::Grew => format!("{name} became {}.", with_article(&what)),
        Milestone::Became => {
            let about = rules.names.traits.find(&happening.of).map_or("", |id| &rules.traits[id].about);
            format!("{name} became {}. {about}", spaced(&happening.of)).trim_end().to_owned()
        }
        Milestone::Bonded => match &bond()?.tale {
            Some(tale) => tale.told(&[("name", name), ("other", other)]),
            None => is_own.then(|| format!("{other} became {name}'s {what}."))?,
        },
        Milestone::Unbonded => format!("{other} was no longer {name}'s {what}."),
        Milestone::Did if times > 1 => format!("{name} {what}, {} in all.", so_often(times)),
        Milestone::Did => format!("{name} {what}."),
        Milestone::Invented => format!("{name} made up that {other} {}.", charge()),
        Milestone::Accused => format!("{name} told everyone that {other} {}.", charge()),
        Milestone::Convicted => format!("{name} was found guilty, and {what}."),
        Milestone::Cleared => format!("{name} was cleared, and {what}."),
        Milestone::Discovered => format!("{name} discovered {what}."),
        Milestone::Taught => format!("{name} taught {other} {what}."),
        Milestone::Aspired => format!("{name} resolved to {what}."),
        Milestone::Achieved => format!("{name} had wanted to {what}, and did."),
        Milestone::Left => format!("{name} left the colony."),
        Milestone::Died => format!("{name} died of {what}."),
        Milestone::Found => format!("{name} found {other}'s body."),
        Milestone::Buried => format!("{name} buried {other}."),
    })
}
