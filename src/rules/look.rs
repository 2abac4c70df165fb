//! How objects and terrain are drawn.

use super::declare::*;

/// Rules name a colour; the theme decides how it looks on this terminal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Colour {
    #[default]
    Plain,
    Grey,
    Red,
    Orange,
    Yellow,
    Brown,
    Moss,
    Green,
    Cyan,
    Blue,
    Purple,
    Pink,
}

impl Colour {
    pub const NAMED: [(&str, Self); 12] = [
        ("plain", Self::Plain),
        ("grey", Self::Grey),
        ("red", Self::Red),
        ("orange", Self::Orange),
        ("yellow", Self::Yellow),
        ("brown", Self::Brown),
        ("moss", Self::Moss),
        ("green", Self::Green),
        ("cyan", Self::Cyan),
        ("blue", Self::Blue),
        ("purple", Self::Purple),
        ("pink", Self::Pink),
    ];
}

pub(super) fn colour() -> Shape<Colour> {
    word("colour", &Colour::NAMED)
}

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
        /// The theme decides how each colour looks.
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
