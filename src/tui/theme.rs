//! Colours. The terminal's own background is always kept, and no meaning rests on colour alone.

use ratatui::style::{Color, Modifier, Style};

use super::Settings;
use crate::base::Id;
use crate::rules::{Hue, Look};
use crate::view::Tint;
use crate::world::TeamId;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Palette {
    /// Middle tones, which can be read on dark and light backgrounds alike
    #[default]
    Standard,
    /// Darker tones, for a light background
    Light,
    /// Blue against orange, where the others have green against red
    #[value(alias = "color-blind")]
    ColourBlind,
    /// Bold, dim and reverse only
    Monochrome,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theme {
    pub palette: Palette,
    /// Whether the terminal has 256 colours, and not only 16.
    pub is_rich: bool,
    pub is_ascii: bool,
}

impl Theme {
    /// A palette that is `asked` for on the command line wins over the config file, which wins over `NO_COLOR`.
    pub fn choose(asked: Option<Palette>, settings: &Settings, variable: impl Fn(&str) -> String) -> Self {
        let unasked = if variable("NO_COLOR").is_empty() { Palette::Standard } else { Palette::Monochrome };
        let is_rich = !variable("COLORTERM").is_empty()
            || ["256", "direct"].iter().any(|depth| variable("TERM").contains(depth));
        Self { palette: asked.or(settings.palette).unwrap_or(unasked), is_rich, is_ascii: settings.is_ascii }
    }

    pub fn ink(self, colour: Hue) -> Style {
        use Color::*;
        // Standard, light and colour-blind: of the 16, then of the 256.
        let (basic, indexed) = match colour {
            Hue::Plain => return Style::new(),
            Hue::Grey => ([DarkGray, DarkGray, DarkGray], [244, 242, 244]),
            Hue::Red => ([Red, Red, Red], [203, 160, 166]),
            Hue::Orange => ([Yellow, Red, Yellow], [172, 130, 172]),
            Hue::Yellow => ([Yellow, Magenta, Yellow], [178, 94, 220]),
            Hue::Brown => ([Yellow, DarkGray, Yellow], [137, 95, 137]),
            Hue::Moss => ([Green, Green, DarkGray], [65, 58, 66]),
            Hue::Green => ([Green, Green, Blue], [35, 28, 33]),
            Hue::Cyan => ([Cyan, Blue, Cyan], [37, 24, 116]),
            Hue::Blue => ([Blue, Blue, Blue], [32, 26, 61]),
            Hue::Purple => ([Magenta, Magenta, Magenta], [135, 91, 141]),
            Hue::Pink => ([Magenta, Magenta, Magenta], [169, 125, 175]),
        };
        match (self.palette, self.is_rich) {
            (Palette::Monochrome, _) => Style::new(),
            (palette, false) => Style::new().fg(basic[palette as usize]),
            (palette, true) => Style::new().fg(Indexed(indexed[palette as usize])),
        }
    }

    pub fn faint(self) -> Style {
        if self.palette == Palette::Monochrome {
            Style::new().add_modifier(Modifier::DIM)
        } else {
            self.ink(Hue::Grey)
        }
    }

    pub fn glyph(self, look: &Look) -> char {
        if self.is_ascii { look.ascii } else { look.glyph }
    }

    pub fn accent(self) -> Style {
        self.ink(Hue::Orange).add_modifier(Modifier::BOLD)
    }

    pub fn warning(self) -> Style {
        self.ink(Hue::Red).add_modifier(Modifier::BOLD)
    }

    pub fn story(self) -> Style {
        self.ink(Hue::Purple).add_modifier(Modifier::BOLD)
    }

    pub fn team(self, team: TeamId, is_danger: bool) -> Style {
        if is_danger {
            return self.warning();
        }
        const COLOURS: [Hue; 5] = [Hue::Plain, Hue::Pink, Hue::Cyan, Hue::Purple, Hue::Yellow];
        self.ink(COLOURS[if team.index() == 0 { 0 } else { 1 + (team.index() - 1) % 4 }])
            .add_modifier(Modifier::BOLD)
    }

    pub fn level(self, value: f32, is_pressing: bool) -> Style {
        self.ink(if value < 25.0 {
            Hue::Red
        } else if is_pressing {
            Hue::Yellow
        } else {
            Hue::Green
        })
    }

    pub fn tint(self, tint: Tint) -> Style {
        match tint {
            Tint::Good => self.ink(Hue::Green),
            Tint::Middling => self.ink(Hue::Yellow),
            Tint::Bad => self.ink(Hue::Red),
            Tint::Faint => self.faint().dim(),
            Tint::Best => self.ink(Hue::Green).bold().reversed(),
        }
    }

    /// For the lines of a chart, and the bars that go with them.
    pub fn series(self, number: usize) -> Style {
        self.ink([Hue::Cyan, Hue::Pink, Hue::Green, Hue::Yellow, Hue::Blue, Hue::Purple][number % 6])
    }
}
