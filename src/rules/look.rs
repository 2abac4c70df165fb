//! How objects and terrain are drawn. Nothing here has any effect on the game.

use unicode_width::UnicodeWidthChar;

use super::colour::{Colour, Hue, colour};
use super::declare::*;
use crate::base::Rgb;
use crate::base::text::is_printable;

/// The two cells of one tile.
pub type Sprite = [char; 2];

const MOST_SPRITES: usize = 32;

fn sprites() -> Key<Vec<Sprite>> {
    let sprite = Shape::new(Form::Text, |value, _| {
        let cells = Vec::from_iter(value.raw_text()?.chars());
        let is_narrow = cells.iter().all(|&cell| cell.width() == Some(1) && is_printable(cell));
        match cells[..] {
            [left] if is_narrow => Some([left, ' ']),
            [left, right] if is_narrow => Some([left, right]),
            _ => value.refuse(
                "a sprite is one or two characters, each one cell wide",
                "use letters or plain symbols; emoji and most CJK characters are two cells wide",
            ),
        }
    });
    sprite.list_up_to(MOST_SPRITES).or_empty().harmless()
}

table! {
    /// Light that an object gives, unless its reserve has run out. What stops sight stops it.
    #[derive(Clone, Copy, Debug)]
    pub struct Light("Light") {
        /// Its colour.
        colour: Rgb = colour().map(Colour::ink).or("#ffa838"),
        /// How far it reaches.
        tiles: i32 = whole_in(0..=Light::FARTHEST).or(6),
    }
}

impl Light {
    pub const FARTHEST: i32 = 12;
    const FIRE: Self = Self { colour: Rgb::hex(0xffa838), tiles: 10 };
}

table! {
    /// How an object or a terrain is drawn. A tile is two cells wide.
    #[derive(Clone, Debug)]
    pub struct Look("Look") {
        /// One character that is one cell wide. Left out, it is the first of the sprites, or else of the name.
        glyph: char = glyph().or_empty().harmless(),
        /// Drawn in its place on a terminal that has only ASCII.
        ascii: char = glyph()
            .unless(|it| !it.is_ascii(), "this is not an ASCII character", "use a plain letter, digit or sign")
            .or_empty()
            .harmless(),
        /// The character that stands for it in a drawn map.
        symbol: Option<char> = glyph().optional().harmless(),
        /// A name, or `"#rrggbb"`. It is the colour of an object's glyph, and of a terrain's ground.
        colour: Colour = colour().or("plain").harmless(),
        /// The glyph fills its tile, as a wall does, and does not just stand in it.
        fills: bool = switch().harmless(),
        /// Ways to draw its tile, one of which is picked by the place. They are used only if the glyph is in one
        /// of them, so changing the glyph of a base object drops them.
        sprites: Vec<Sprite> = sprites(),
    }
}

impl Look {
    /// Fills in the characters that were left out.
    pub(super) fn completed(mut self, Entry { name, body, .. }: &Entry) -> Self {
        let written = |letter: char| (letter != char::default()).then_some(letter);
        let initial = name.chars().next().filter(char::is_ascii_graphic).unwrap_or('?');
        let drawn = self.sprites.as_flattened().iter().copied().find(|&cell| cell != ' ');
        let glyph = written(self.glyph).or(drawn).unwrap_or(initial);
        let ascii =
            [written(self.ascii), Some(glyph), self.symbol].into_iter().flatten().find(char::is_ascii);
        if drawn.is_some() && !self.sprites.as_flattened().contains(&glyph) {
            if let Some(sprites) = body.peek("sprites").filter(|it| !it.is_built_in()) {
                sprites.warn(
                    format!("these sprites are not drawn, since none of them has the glyph `{glyph}`"),
                    "set `glyph` to a character that is in one of them",
                );
            }
            self.sprites.clear();
        }
        Self { glyph, ascii: ascii.unwrap_or(initial), ..self }
    }
}

table! {
    /// What only a terrain's look has.
    #[derive(Clone, Debug)]
    pub struct GroundLook("") {
        /// The share of its tiles that have a glyph. Left out, it is 0.3 if it `fills`, and otherwise 0.14.
        density: Option<f32> = share().optional().harmless(),
        /// It ripples, is darker far from its shore, and freezes over. Left out, it does if it `fills` and
        /// `blocks` and is not `opaque`.
        liquid: Option<bool> = flag().optional().harmless(),
    }
}

table! {
    /// What only an object's look has.
    #[derive(Clone, Debug)]
    pub struct ObjectLook("") {
        /// The colour of its tile. Left out, the ground shows, unless it `fills` or is a planted crop.
        background: Option<Colour> = colour().optional().harmless(),
        /// For what is harvested: its sprites from bare to ripe. Left out, it ripens from a sprout into its glyph.
        stages: Vec<Sprite> = sprites(),
        /// It is drawn as a line that meets its neighbours. Left out, it is if it `fills`, `blocks` and is `opaque`.
        joins: Option<bool> = flag().optional().harmless(),
        /// It takes the season's `leaves`, and shades the ground. Left out, it does if its colour is `green` and it is chopped.
        foliage: Option<bool> = flag().optional().harmless(),
        /// Left out, an object gives firelight if it `keeps_map`, or has an `aura` and a `reserve`.
        light: Option<Light> = table().optional().harmless(),
    }
}

/// What an object does, from which the keys that its look leaves out are guessed.
pub(super) struct Nature {
    pub is_wall: bool,
    pub is_chopped: bool,
    pub is_planted: bool,
    pub burns: bool,
}

impl ObjectLook {
    const SOIL: Colour = Colour::Exact(Rgb::hex(0x4a3624));

    pub(super) fn completed(self, look: &Look, nature: &Nature) -> Self {
        Self {
            background: self.background.or(nature.is_planted.then_some(Self::SOIL)),
            joins: self.joins.or(Some(look.fills && nature.is_wall)),
            foliage: self.foliage.or(Some(nature.is_chopped && look.colour == Colour::Named(Hue::Green))),
            light: self.light.or(nature.burns.then_some(Light::FIRE)).filter(|light| light.tiles > 0),
            stages: self.stages,
        }
    }

    pub fn joins(&self) -> bool {
        self.joins == Some(true)
    }

    pub fn is_foliage(&self) -> bool {
        self.foliage == Some(true)
    }
}
