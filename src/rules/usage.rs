//! What the `use` step does: effects, slots, and the script that several users share.

use super::declare::*;
use super::source::{Span, Value};
use super::tags::{TagQuery, given_tags, query, tag};
use super::{GaugeId, GoodsId, TraitId, limits};
use crate::base::{IdSet, Pos};

const MOST_SLOTS: u32 = 64;

/// Changes how an effect looks to those with a tag. It never touches the real rate.
#[derive(Debug)]
pub struct Modifier {
    pub tag: String,
    pub tags: IdSet,
    /// If the tag is a trait's, the modifier grows with that trait's strength.
    pub scaled_by: Option<TraitId>,
    pub by: f32,
}

table! {
    /// What using something does to one motive or stat.
    #[derive(Debug)]
    pub struct UseEffect("Effect of use") {
        /// The motive or stat.
        on: GaugeId = gauge().required(),
        /// What it really adds in each tick.
        rate: f32 = number().or(0),
        /// How good it looks, from −100 to 100. An offer is scored by this, and not by the rate.
        perceived: f32 = number().or(0).dial(5.0).harmless(),
        /// Added to `perceived` for an NPC with each tag.
        modifiers: Vec<Modifier> = modifiers().or_empty().dial(5.0).harmless(),
    }
}

fn modifiers() -> Shape<Vec<Modifier>> {
    let key = tag().then(|tags, key, cx| {
        let tag = key.folded()?;
        Some((tags, tag.strip_prefix("trait.").and_then(|name| cx.names.traits.find(name)), tag))
    });
    let modifier = |((tags, scaled_by, tag), by)| Modifier { tag, tags, scaled_by, by };
    key.to(number()).map(move |pairs| pairs.into_iter().map(modifier).collect())
}

table! {
    /// One user's place at an object.
    #[derive(Clone, Debug, Default)]
    pub struct Slot("Slot") {
        /// Where the user stands, from the top left of the object as it faces north. Left out, any tile
        /// beside the object will do.
        at: Option<Pos> = whole_in(-8..=16).pair("an offset, [x, y]").map(Pos::from).optional(),
        /// Who may take it.
        when: TagQuery = query().or_empty(),
    }
}

fn slots() -> Shape<Vec<Slot>> {
    let listed = table().list().then(|slots: Vec<Slot>, list, _| match list.list().len() as u32 {
        1..=MOST_SLOTS => Some(slots),
        _ => list.refuse("there are no slots here, or too many", format!("list from 1 to {MOST_SLOTS}")),
    });
    whole_in(1..=MOST_SLOTS)
        .map(|count| vec![Slot::default(); count as usize])
        .or_if(|value| value.is_list(), listed)
}

/// How the number of a script's users has just changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turnover {
    Join,
    Leave,
}

table! {
    /// A way out of a phase. It is taken when all that it mentions holds.
    #[derive(Debug)]
    pub struct Transition("Transition") {
        /// The phase that it leads to.
        phase_name as "to": Option<(String, Span)> = folded().spanned().map(Some).required(),
        /// There must be at least this many users.
        at_least: u32 = count().or(0),
        /// There must be at most this many users.
        at_most: u32 = count().otherwise(|| u32::MAX),
        /// The phase must have lasted this many ticks.
        after: u32 = ticks().or(0),
        /// Only the users whose tags match this count toward `at_least` and `at_most`.
        of: TagQuery = query().or_empty(),
        /// Someone must have just joined, or just left.
        on: Option<Turnover> = word("moment", &[("join", Turnover::Join), ("leave", Turnover::Leave)]).optional(),
    }
    derived {
        /// The number of that phase.
        to: u8,
    }
}

table! {
    /// One phase of a script. Once no one is left, a phase with no `next` goes back to the first.
    #[derive(Debug)]
    pub struct Phase("Phase") {
        /// Its name.
        name as "phase": String = folded().required(),
        /// The effects apply during it.
        active: bool = flag().or(true),
        /// Others may join during it. Left out, they may unless it `ends`.
        open: Option<bool> = flag().optional(),
        /// Everyone leaves when it begins.
        ends: bool = switch(),
        /// One of the users says this when it begins.
        say: Option<String> = text().optional(),
        /// What happens when it begins. Each user in turn is `self`, and the target is whichever other user has the first slot.
        then: super::effects::Effects = super::effects::effects(),
        /// The ways out of it. The first that holds is taken, and at most one in a tick.
        next: Vec<Transition> = table().list_up_to(limits::STEPS).or_empty(),
    }
}

impl Phase {
    pub fn is_open(&self) -> bool {
        self.open.unwrap_or(!self.ends)
    }
}

/// Turns the name in each transition into a number.
fn link_phases(mut phases: Vec<Phase>, script: Value, _: &Context) -> Option<Vec<Phase>> {
    if phases.len() > usize::from(u8::MAX) {
        return script.refuse(format!("a script can have at most {} phases", u8::MAX), "join some of them");
    }
    let names = Vec::from_iter(phases.iter().map(|phase| phase.name.clone()));
    for (number, (phase, written)) in phases.iter_mut().zip(script.list()).enumerate() {
        if names[..number].contains(&phase.name) {
            written
                .peek("phase")
                .unwrap_or(written)
                .error("there is already a phase with this name", "give each phase a name of its own");
        }
        for Transition { phase_name, to, .. } in &mut phase.next {
            let Some((name, span)) = &phase_name.take() else { continue };
            let unknown = || {
                script.at(*span).unknown(
                    format!("unknown phase `{name}`"),
                    name,
                    names.iter().map(String::as_str),
                )
            };
            *to = names.iter().position(|known| known == name).or_else(unknown).unwrap_or(0) as u8;
        }
    }
    Some(phases)
}

table! {
    /// What a goal's `use` step does.
    #[derive(Debug)]
    pub struct Usage("") {
        /// What happens to the NPC during the step `use`.
        effects: Vec<UseEffect> = table().list_up_to(limits::EFFECTS).or_empty(),
        /// The step `use` ends after this many ticks, or sooner if the motives that it raises are full.
        duration: u32 = positive().or(120),
        /// How many can use the object at once, or where each stands. An object's offer has one if left out.
        slots: Vec<Slot> = slots().or_empty(),
        /// Used up from the pack on starting. The planner sees to it that they are there.
        uses: Vec<(GoodsId, u32)> = goods().to(positive()).or_empty(),
        /// Used up from the object's own store on starting.
        serves: Vec<(GoodsId, u32)> = goods().to(positive()).or_empty(),
        /// Taken from the object's reserve on starting.
        draws: u32 = count().or(0),
        /// Only an object with less than this share of its reserve is a target.
        reserve_below: Option<f32> = share().optional(),
        /// The tags that the NPC has during the step `use`.
        tags: IdSet = given_tags(),
        /// For something that several do together: the phases that they go through, starting with the first.
        script: Vec<Phase> = table().list().then(link_phases).or_empty(),
    }
}
