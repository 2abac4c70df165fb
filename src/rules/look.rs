//! How objects and terrain are drawn.

use super::colour::{Colour, colour};
use super::declare::*;

table! {
    /// How an object or a terrain is drawn.
    #[derive(Clone, Copy, Debug)]
    pub struct Look("Look") {
        /// One character that is one cell wide. Left out, it is the first letter of the name.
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
    }
}

impl Look {
    /// Fills in the characters that were left out.
    pub(super) fn completed(self, name: &str) -> Self {
        let written = |letter: char| (letter != char::default()).then_some(letter);
        let initial = name.chars().next().filter(char::is_ascii_graphic).unwrap_or('?');
        let glyph = written(self.glyph).unwrap_or(initial);
        let ascii =
            [written(self.ascii), Some(glyph), self.symbol].into_iter().flatten().find(char::is_ascii);
        Self { glyph, ascii: ascii.unwrap_or(initial), ..self }
    }
}
