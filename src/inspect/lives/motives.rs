//! Saying why someone did a thing, and how they had come to know of the cause.

use super::sentences::clause;
use crate::rules::Milestone;
use crate::world::{Happening, World};

/// Adds a sentence on its cause, where one is needed. `told` has the places in the record of what has been told so far.
pub(super) fn with_motive(text: String, happening: &Happening, told: &[usize], world: &World) -> String {
    match motive(happening, told, world) {
        Some(motive) => format!("{text} {motive}"),
        None => text,
    }
}

fn motive(happening: &Happening, told: &[usize], world: &World) -> Option<String> {
    let (record, link, place) =
        (&world.state.story.happenings, happening.cause.as_ref()?, world.place_of_cause(happening)?);
    let (cause, name) = (&record[place], &world.npc(happening.npc).name);
    let is_same_motive =
        |&it: &usize| record[it].npc == happening.npc && world.place_of_cause(&record[it]) == Some(place);
    if told.iter().any(is_same_motive) {
        return None;
    }
    if super::reveals_open_charge(cause, world) {
        return None;
    }
    let is_lie = cause.milestone == Milestone::Invented;
    let as_heard = || {
        if cause.milestone == Milestone::Died {
            return clause(cause, world);
        }
        let kind = world.rules.names.deeds.find(link.grown_into.as_ref().unwrap_or(&cause.of))?;
        let (doer, other) = if is_lie { (cause.other?, Some(cause.npc)) } else { (cause.npc, cause.other) };
        Some(world.deed_in_words(kind, doer, other))
    };
    // The sentence for an accusation or a grief already names its cause.
    let is_grief = happening.milestone == Milestone::Remembered && cause.milestone == Milestone::Died;
    let says_what = happening.milestone == Milestone::Accused || is_grief;
    // A cause that opened the story, or was just told, need not be repeated.
    let is_at_hand = |place: &usize| told.last() == Some(place) || told.first() == Some(place);
    let is_plain = says_what || is_at_hand(&place);
    let Some(teller) = link.teller.map(|id| world.spoken_of(id)) else {
        let is_grudge = matches!(
            happening.milestone,
            Milestone::Did | Milestone::Invented | Milestone::Bonded | Milestone::Unbonded
        );
        // If the cause is a memory, the deed behind that memory is told instead.
        let felt = world.place_of_cause(cause).filter(|_| cause.milestone == Milestone::Remembered);
        let deed = felt.map_or(cause, |it| &record[it]);
        let is_alike = |&it: &usize| {
            (record[it].npc, record[it].other, &record[it].of) == (deed.npc, deed.other, &deed.of)
        };
        let is_plain = is_plain || told.first().into_iter().chain(told.iter().rev().take(4)).any(is_alike);
        // Only the accused holds an accusation against anyone.
        let is_deed = match deed.milestone {
            Milestone::Did => deed.npc != happening.npc,
            Milestone::Died => deed.other.is_some() && deed.other == happening.other,
            milestone => milestone == Milestone::Accused && deed.other == Some(happening.npc),
        };
        let is_fresh = happening.tick.day() == deed.tick.day();
        return match clause(deed, world)? {
            _ if happening.milestone == Milestone::Accused && is_lie => {
                Some(format!("{name} knew better than anyone that it was false."))
            }
            _ if happening.milestone == Milestone::Accused && cause.other == Some(happening.npc) => None,
            _ if happening.milestone == Milestone::Accused => {
                Some(format!("{name} knew of it at first hand."))
            }
            _ if is_plain || !is_grudge || !is_deed || is_fresh && told.contains(&place) => None,
            clause if is_fresh => Some(format!("That was the day that {clause}.")),
            clause if told.contains(&place) => Some(format!("It was for the time that {clause}.")),
            clause => Some(format!("{name} had not forgotten that {clause}.")),
        };
    };
    Some(match (&link.grown_into, is_lie, is_plain) {
        (Some(_), ..) if happening.milestone == Milestone::Accused => {
            format!("It had grown in the telling by the time that {name} had it from {teller}.")
        }
        (Some(_), ..) => format!("As {name} had it from {teller}, {}.", as_heard()?),
        (None, true, true) if link.teller == Some(cause.npc) => {
            format!("{name} took {teller}'s word for it.")
        }
        (None, true, true) => format!("{name} had the lie from {teller}, and believed it."),
        (None, true, false) => format!("{name} believed {teller}, who said that {}.", as_heard()?),
        (None, false, true) if is_grief => {
            format!("It was {teller} who broke the news.")
        }
        (None, false, true) if [Some(cause.npc), cause.other].contains(&link.teller) => {
            format!("{teller} had not kept quiet about it.")
        }
        (None, false, true) => match happening.number % 3 {
            0 => format!("The news had come by way of {teller}."),
            1 => format!("It was {teller} who had told."),
            _ => format!("{teller} had carried the tale."),
        },
        (None, false, false) => format!("{name} had heard from {teller} that {}.", as_heard()?),
    })
}
