//! Light, snow and weather, and the colours that belong to no one thing. Nothing here has any effect on the game.

use super::colour::{Colour, colour};
use super::declare::*;
use super::tags::{TagQuery, query};
use crate::base::Rgb;

const MOST_LISTED: usize = 32;

pub(super) fn ink() -> Shape<Rgb> {
    colour().map(Colour::ink)
}

table! {
    /// The colours that belong to no one thing. Light multiplies every colour on the map, so white changes nothing.
    #[derive(Debug, Default)]
    pub struct Looks("Looks") {
        /// The light by day.
        daylight: Rgb = ink().or("#ffffff"),
        /// The light as a dark time of day comes and goes.
        twilight: Rgb = ink().or("#e8a884"),
        /// The light in a dark time of day.
        night: Rgb = ink().or("#46548a"),
        /// The ground in a room.
        floor: Rgb = colour().map(Colour::ground).or("#60452e"),
        /// What covers the ground in a season that has `snow`.
        snow: Rgb = ink().or("#c0cad8"),
        /// What stains the ground for a while where a blow has landed.
        blood: Rgb = ink().or("#a01c1c"),
        /// The colonists take these in turn.
        people: Vec<Rgb> = ink().list_up_to(MOST_LISTED).or(vec![
            "#f8d074", "#94ccf8", "#f0a4dc", "#a4e49c", "#ffac80", "#c4b4fc", "#80e8d8", "#f4f0e0", "#d4e060", "#d8b494",
        ]),
    }
}

table! {
    /// Weather is only seen: a condition is what makes a blizzard cold. The first that fits is shown.
    #[derive(Clone, Debug)]
    pub struct Weather("Weather") {
        /// A note for readers of the file.
        _about as "about": String = text().or_empty(),
        /// The tags of the time, the season and the incidents must match this.
        when: TagQuery = query().or_empty(),
        /// The share of all six-hour spells in which it comes, if it fits.
        chance: f32 = share().or(1),
        /// What falls. Left out, nothing does.
        glyphs: Vec<char> = glyph().list_up_to(MOST_LISTED).or_empty(),
        /// The colour of what falls.
        colour: Rgb = ink().or("#f0f4fc"),
        /// The share of cells in which something is falling.
        density: f32 = share().or(0.02),
        /// How many cells it is blown to the east as it falls one.
        wind: i32 = whole_in(-4..=4).or(0),
        /// Multiplies the light.
        light: Rgb = ink().or("#ffffff"),
    }
    derived { name: String, }
}

impl Weather {
    pub(super) fn define(entry: &Entry, cx: &Context) -> Option<Self> {
        Some(Self { name: entry.name.clone(), ..Self::read_entry(entry, cx)? })
    }

    /// For the snowy seasons of rules that define no weather.
    pub fn snowfall() -> Self {
        Self {
            _about: String::new(),
            when: TagQuery::default(),
            chance: 0.5,
            glyphs: vec!['·', '·', '*'],
            colour: Rgb::WHITE,
            density: 0.02,
            wind: 0,
            light: Rgb::WHITE,
            name: "snow".to_owned(),
        }
    }
}
