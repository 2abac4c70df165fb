//! Colours, for each theme and for what each terminal can show. No meaning rests on colour alone.

use ratatui::style::{Color, Modifier, Style};
use ratatui::text::{Line, Span};

use crate::base::Rgb;
use crate::base::text::fit;
use crate::rules::{Hue, Look};
use crate::view::{Standing, Tint, Token, Tone};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Palette {
    /// Light text on dark panels
    #[default]
    Standard,
    /// Dark text on light panels
    Light,
    /// Blue against orange, where the others have green against red
    #[value(alias = "color-blind")]
    ColourBlind,
    /// Bold, dim and reverse only
    Monochrome,
}

impl Palette {
    /// The map is as bright in one theme as in another, so what is drawn on it is never darkened for light panels.
    pub fn on_map(self) -> Self {
        if self == Self::Light { Self::Standard } else { self }
    }
}

/// How many colours a terminal has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    Sixteen,
    Indexed,
    True,
}

impl Depth {
    /// From the environment variables that terminals set.
    pub fn of(variable: impl Fn(&str) -> String) -> Self {
        let (colours, terminal) = (variable("COLORTERM"), variable("TERM"));
        if ["truecolor", "24bit"].contains(&colours.as_str())
            || terminal.contains("direct")
            || !variable("WT_SESSION").is_empty()
        {
            Self::True
        } else if !colours.is_empty() || terminal.contains("256") {
            Self::Indexed
        } else {
            Self::Sixteen
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theme {
    pub palette: Palette,
    pub depth: Depth,
    pub is_ascii: bool,
}

impl Theme {
    /// Without them the terminal's own background is kept, and the map is drawn in glyphs alone.
    pub fn has_backgrounds(self) -> bool {
        self.depth != Depth::Sixteen && self.palette != Palette::Monochrome
    }

    /// As near as the terminal can show it. This is for a theme that has backgrounds.
    pub fn colour(self, colour: Rgb) -> Color {
        let [red, green, blue] = colour.bytes();
        if self.depth == Depth::True {
            Color::Rgb(red, green, blue)
        } else {
            Color::Indexed(nearest_of_256(colour))
        }
    }

    fn either(self, dark: u32, light: u32) -> Rgb {
        Rgb::hex(if self.palette == Palette::Light { light } else { dark })
    }

    /// How text of a named colour is written on a panel.
    pub fn shade(self, hue: Hue) -> Rgb {
        match (self.palette, hue) {
            (_, Hue::Plain) => self.either(0xe2ded0, 0x28261f),
            (_, Hue::Grey) => self.either(0x90929a, 0x625f58),
            (Palette::ColourBlind, Hue::Green) => Rgb::hex(0x54a8ff),
            (Palette::ColourBlind, Hue::Red) => Rgb::hex(0xf07020),
            (Palette::ColourBlind, Hue::Yellow) => Rgb::hex(0xfff490),
            (Palette::Light, hue) => hue.ink() * hue.ink() * (0.27 / (hue.ink() * hue.ink()).lightness()),
            (_, hue) => hue.ink(),
        }
    }

    pub fn paper_colour(self) -> Rgb {
        self.either(0x111216, 0xf6f2e8)
    }

    fn band_colour(self) -> Rgb {
        self.either(0x22242c, 0xe4ddcc)
    }

    pub fn ink(self, hue: Hue) -> Style {
        use Color::*;
        if self.has_backgrounds() {
            return Style::new().fg(self.colour(self.shade(hue)));
        }
        // Standard, light and colour-blind.
        let basic = match hue {
            _ if self.palette == Palette::Monochrome => return Style::new(),
            Hue::Plain => [Reset, Reset, Reset],
            Hue::Grey => [DarkGray, DarkGray, DarkGray],
            Hue::Red => [Red, Red, Red],
            Hue::Orange => [Yellow, Red, Yellow],
            Hue::Yellow => [Yellow, Magenta, Yellow],
            Hue::Brown => [Yellow, DarkGray, Yellow],
            Hue::Moss => [Green, Green, DarkGray],
            Hue::Green => [Green, Green, Blue],
            Hue::Cyan => [Cyan, Blue, Cyan],
            Hue::Blue => [Blue, Blue, Blue],
            Hue::Purple | Hue::Pink => [Magenta, Magenta, Magenta],
        };
        Style::new().fg(basic[self.palette as usize])
    }

    /// For blocks that cover a large area, which at full strength would glare.
    pub fn muted(self, hue: Hue) -> Style {
        match self.has_backgrounds() {
            true => Style::new().fg(self.colour(self.shade(hue).mixed(self.paper_colour(), 0.4))),
            false => self.ink(hue),
        }
    }

    /// Text of any colour, made readable on a panel.
    pub fn coloured(self, colour: Rgb) -> Style {
        match self.has_backgrounds() {
            true => Style::new().fg(self.colour(colour.standing_out_from(self.paper_colour(), 0.5))),
            false => self.ink(Hue::nearest(colour)),
        }
    }

    fn on(self, background: Rgb, otherwise: Style) -> Style {
        if self.has_backgrounds() { Style::new().bg(self.colour(background)) } else { otherwise }
    }

    /// What every panel starts from.
    pub fn paper(self) -> Style {
        Style::reset().patch(self.ink(Hue::Plain)).patch(self.on(self.paper_colour(), Style::new()))
    }

    /// Behind a heading, or the empty part of a bar.
    pub fn band(self) -> Style {
        self.on(self.band_colour(), Style::new())
    }

    /// Behind the row that the keys act on.
    pub fn highlight(self) -> Style {
        self.on(self.either(0x3c3a34, 0xf0d8a0), Style::new().fg(Color::Reset).reversed())
    }

    /// Behind the full part of a bar, whose label is written over it.
    pub fn filling(self, hue: Hue) -> Style {
        let colour = match self.palette {
            Palette::Light => hue.ink().mixed(self.band_colour(), 0.35),
            _ => self.shade(hue).mixed(self.band_colour(), 0.58),
        };
        self.on(colour, self.ink(hue).reversed())
    }

    /// A word on a patch of colour.
    pub fn chip(self, hue: Hue) -> Style {
        let patch = Style::new().fg(self.colour(self.paper_colour())).bg(self.colour(self.shade(hue)));
        if self.has_backgrounds() { patch.bold() } else { self.ink(hue).bold().reversed() }
    }

    pub fn faint(self) -> Style {
        if self.palette == Palette::Monochrome {
            Style::new().add_modifier(Modifier::DIM)
        } else {
            self.ink(Hue::Grey)
        }
    }

    pub fn accent(self) -> Style {
        self.ink(Hue::Orange).bold()
    }

    pub fn warning(self) -> Style {
        self.ink(Hue::Red).bold()
    }

    pub fn glyph(self, look: &Look) -> char {
        if self.is_ascii { look.ascii } else { look.glyph }
    }

    pub fn letter(self, token: Token) -> char {
        if self.is_ascii && !token.letter.is_ascii() { token.initial } else { token.letter }
    }

    /// A colonist is dark on its own colour, a danger white on red, and a stranger its colour on dark.
    pub fn token(self, token: Token) -> Style {
        let (dark, style) = (Rgb::hex(0x16141a), Style::new().bold().not_dim());
        let both = |ink, ground| style.fg(self.colour(ink)).bg(self.colour(ground));
        match (token.standing, self.has_backgrounds()) {
            (Standing::Dead, true) => both(Rgb::hex(0xb0acb0), Rgb::hex(0x38343c)).not_bold(),
            (Standing::Dead, false) => self.faint(),
            (Standing::Colonist, true) => both(dark.standing_out_from(token.colour, 0.45), token.colour),
            (Standing::Danger, true) if self.palette == Palette::ColourBlind => {
                both(Rgb::hex(0xffe000), Rgb::BLACK)
            }
            (Standing::Danger, true) => both(Rgb::WHITE, Rgb::hex(0xd02820)),
            (Standing::Stranger | Standing::Animal, true) => {
                both(token.colour.standing_out_from(dark, 0.45), dark)
            }
            (Standing::Colonist, false) => style.patch(self.ink(Hue::nearest(token.colour))).reversed(),
            (Standing::Danger, false) => self.warning().not_dim().reversed().underlined(),
            (Standing::Stranger | Standing::Animal, false) => {
                style.patch(self.ink(Hue::nearest(token.colour)))
            }
        }
    }

    /// A heading within a page.
    pub fn rule(self, title: &str, width: usize) -> Line<'static> {
        let title =
            Span::styled(format!("{} ", fit(title, width.saturating_sub(1)).trim_end()), self.accent());
        let rest = Span::styled("─".repeat(width.saturating_sub(title.width())), self.faint().dim());
        Line::from(vec![title, rest])
    }

    /// An NPC as it is on the map.
    pub fn badge(self, token: Token) -> Span<'static> {
        Span::styled(String::from_iter([self.letter(token), token.sign]), self.token(token))
    }

    pub fn tone(self, tone: Tone) -> Style {
        match tone {
            Tone::Routine => self.faint(),
            Tone::Notable => self.ink(Hue::Plain),
            Tone::Speech => self.ink(Hue::Cyan),
            Tone::Blow => self.ink(Hue::Green),
            Tone::Wound => self.ink(Hue::Orange),
            Tone::Story => self.ink(Hue::Purple),
            Tone::Alert => self.warning(),
        }
    }
}

/// What a cell's colour is, where the terminal has true colour.
pub fn rgb_of(colour: Color) -> Option<Rgb> {
    let Color::Rgb(red, green, blue) = colour else { return None };
    Some(Rgb::hex(u32::from_be_bytes([0, red, green, blue])))
}

/// For a level whose `goodness` runs from 0 to 100.
pub fn level_hue(goodness: f32, is_pressing: bool) -> Hue {
    match is_pressing {
        true if goodness < 25.0 => Hue::Red,
        true if goodness < 60.0 => Hue::Yellow,
        _ => Hue::Green,
    }
}

pub fn tint_hue(tint: Tint) -> Hue {
    match tint {
        Tint::Good | Tint::Best => Hue::Green,
        Tint::Middling => Hue::Yellow,
        Tint::Bad => Hue::Red,
        Tint::Faint => Hue::Grey,
    }
}

/// For the lines of a chart, and the bars that go with them.
pub fn series_hue(number: usize) -> Hue {
    [Hue::Orange, Hue::Blue, Hue::Green, Hue::Pink, Hue::Cyan, Hue::Purple][number % 6]
}

/// The table of 256 has a cube of six steps a side, and then a ramp of greys. Its darkest step is rather
/// bright, so plain nearness would turn grass and night grey. Any clear tint is kept instead.
fn nearest_of_256(colour: Rgb) -> u8 {
    let parts = colour.bytes().map(i32::from);
    let (least, most) = (parts.into_iter().fold(255, i32::min), parts.into_iter().fold(0, i32::max));
    if most - least < 22 || most < 44 {
        return 232 + ((colour.lightness() * 255.0 - 3.0) / 10.0).clamp(0.0, 23.0) as u8;
    }
    let step = |part: i32| match part {
        ..115 => u8::from(part >= 70.min(most - (most - least) / 2)),
        _ => ((part - 35) / 40) as u8,
    };
    16 + 36 * step(parts[0]) + 6 * step(parts[1]) + step(parts[2])
}
