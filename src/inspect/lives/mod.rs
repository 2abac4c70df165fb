//! People's lives, read from the record: stories, life stories, ties, and the trail of a rumour. Each is a list of
//! [`Section`]s, which the screen, the command line and the shared page all lay out in their own way.

mod arcs;
mod draft;
mod life;
mod motives;
mod narration;
mod saga;
mod sentences;
mod stories;
mod threads;
mod ties;
mod trail;

pub use life::life_story;
pub use stories::stories;
pub use ties::{Tie, opinions, reputation, talk, ties};
pub use trail::{claims, trail};

use serde::Serialize;

use crate::base::text::spaced;
use crate::base::{Pos, Tick};
use crate::rules::Milestone;
use crate::world::{DeedId, Happening, NpcId, World};

/// A moment that the game can go back to.
#[derive(Clone, Debug, PartialEq)]
pub struct Bookmark {
    pub tick: Tick,
    pub at: Pos,
    /// Whom to watch.
    pub npc: NpcId,
    /// What the player is told on getting there.
    pub caption: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Link {
    Moment(Bookmark),
    /// The trail of a rumour, from one who believes it.
    Rumour(DeedId, NpcId),
}

/// A sentence or two.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Passage {
    pub text: String,
    pub tick: Option<Tick>,
    /// What it adds to an opinion.
    pub amount: Option<f32>,
    #[serde(skip)]
    pub link: Option<Link>,
}

impl Passage {
    fn plain(text: String) -> Self {
        Self { text, ..Self::default() }
    }

    fn dated(text: String, tick: Tick, at: Pos, npc: NpcId) -> Self {
        let link = Some(Link::Moment(Bookmark { tick, at, npc, caption: text.clone() }));
        Self { text, tick: Some(tick), amount: None, link }
    }

    fn of(happening: &Happening, text: String) -> Self {
        Self::dated(text, happening.tick, happening.at, happening.npc)
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Section {
    pub heading: String,
    pub passages: Vec<Passage>,
}

/// The deeds that someone stands accused of, until the verdict.
fn charges(world: &World) -> impl Iterator<Item = DeedId> {
    world.state.pending.questions.iter().filter_map(|it| it.scope.deed)
}

/// Whether telling this would reveal the truth of a charge that awaits a verdict. All such deeds of the
/// accused, and all lies about them, are hidden, so that an omission reveals nothing either.
fn reveals_open_charge(happening: &Happening, world: &World) -> bool {
    let accused = match happening.milestone {
        Milestone::Did => Some(happening.npc),
        Milestone::Invented => happening.other,
        _ => None,
    };
    let mut deeds = charges(world).filter_map(|id| world.state.deeds.get(id));
    deeds.any(|deed| accused == Some(deed.doer) && *happening.of == world.rules.names.deeds[deed.kind])
}

/// "was killed by the raider Crow", "died of fever".
fn fate(death: &Happening, world: &World) -> String {
    let Some(id) = death.other else { return format!("died of {}", spaced(&death.of)) };
    let (killer, name) = (world.npc(id), world.spoken_of(id));
    match name == *killer.name && world.rules.types[killer.kind].threat > 0.0 {
        true => format!("was killed by the {} {name}", spaced(&world.rules.types[killer.kind].name)),
        false => format!("was killed by {name}"),
    }
}

/// The subject of a happening, as it reads in a sentence: "masonry", "raise a family", "struck Bo".
fn subject_of(happening: &Happening, other: &str, world: &World) -> String {
    let rules = &world.rules;
    let (names, of) = (&rules.names, &*happening.of);
    let described = match happening.milestone {
        Milestone::Did | Milestone::Invented | Milestone::Accused => {
            names.deeds.find(of).map(|id| rules.deeds[id].about.told(&[("other", other)]))
        }
        Milestone::Aspired | Milestone::Achieved => {
            names.traits.find(of).map(|id| rules.traits[id].about.clone())
        }
        Milestone::Remembered => names.memories.find(of).map(|id| rules.memories[id].about.clone()),
        Milestone::Answered => happening.answer.as_deref().map(str::to_owned),
        _ => None,
    };
    described.unwrap_or_else(|| spaced(of))
}

/// The supposed victim of a lie or an accusation. A liar always claims to be the victim.
fn victim_of_charge(charge: &Happening, world: &World) -> String {
    let cause = world.place_of_cause(charge).filter(|_| charge.milestone == Milestone::Accused);
    let victim = match cause.map(|it| &world.state.story.happenings[it]) {
        Some(deed) if deed.milestone == Milestone::Did => deed.other,
        Some(lie) => Some(lie.npc),
        None => Some(charge.npc).filter(|_| charge.milestone == Milestone::Invented),
    };
    victim.map_or("someone".to_owned(), |id| world.spoken_of(id))
}
