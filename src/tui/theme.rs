//! Colours. The terminal's own background is always kept, and no meaning rests on colour alone.

use ratatui::style::{Color, Modifier, Style};

use crate::base::Id;
use crate::game::Tint;
use crate::rules::Colour;
use crate::world::TeamId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    Monochrome,
    Sixteen,
    /// Middle tones of the 256, which can be read on light and dark backgrounds alike.
    Rich,
}

impl Theme {
    pub fn from_environment() -> Self {
        let variable = |name| std::env::var(name).unwrap_or_default();
        if !variable("NO_COLOR").is_empty() {
            // Left to itself, crossterm would obey this by erasing bold and reverse as well.
            crossterm::style::force_color_output(true);
            Self::Monochrome
        } else if !variable("COLORTERM").is_empty() || variable("TERM").contains("256") {
            Self::Rich
        } else {
            Self::Sixteen
        }
    }

    pub fn ink(self, colour: Colour) -> Style {
        let (basic, indexed) = match colour {
            Colour::Plain => return Style::new(),
            Colour::Grey => (Color::DarkGray, 244),
            Colour::Red => (Color::Red, 203),
            Colour::Orange => (Color::Yellow, 172),
            Colour::Yellow => (Color::Yellow, 178),
            Colour::Brown => (Color::Yellow, 137),
            Colour::Moss => (Color::Green, 65),
            Colour::Green => (Color::Green, 35),
            Colour::Cyan => (Color::Cyan, 37),
            Colour::Blue => (Color::Blue, 32),
            Colour::Purple => (Color::Magenta, 135),
            Colour::Pink => (Color::Magenta, 169),
        };
        match self {
            Self::Monochrome => Style::new(),
            Self::Sixteen => Style::new().fg(basic),
            Self::Rich => Style::new().fg(Color::Indexed(indexed)),
        }
    }

    pub fn faint(self) -> Style {
        if self == Self::Monochrome {
            Style::new().add_modifier(Modifier::DIM)
        } else {
            self.ink(Colour::Grey)
        }
    }

    pub fn accent(self) -> Style {
        self.ink(Colour::Orange).add_modifier(Modifier::BOLD)
    }

    pub fn warning(self) -> Style {
        self.ink(Colour::Red).add_modifier(Modifier::BOLD)
    }

    pub fn team(self, team: TeamId) -> Style {
        const COLOURS: [Colour; 5] =
            [Colour::Plain, Colour::Red, Colour::Cyan, Colour::Purple, Colour::Yellow];
        self.ink(COLOURS[if team.index() == 0 { 0 } else { 1 + (team.index() - 1) % 4 }])
            .add_modifier(Modifier::BOLD)
    }

    pub fn level(self, value: f32, is_pressing: bool) -> Style {
        self.ink(if value < 25.0 {
            Colour::Red
        } else if is_pressing {
            Colour::Yellow
        } else {
            Colour::Green
        })
    }

    pub fn tint(self, tint: Tint) -> Style {
        match tint {
            Tint::Good => self.ink(Colour::Green),
            Tint::Middling => self.ink(Colour::Yellow),
            Tint::Bad => self.ink(Colour::Red),
            Tint::Faint => self.faint().dim(),
            Tint::Best => self.ink(Colour::Green).bold().reversed(),
        }
    }

    /// For the lines of a chart, and the bars that go with them.
    pub fn series(self, number: usize) -> Style {
        self.ink(
            [Colour::Cyan, Colour::Pink, Colour::Green, Colour::Yellow, Colour::Blue, Colour::Purple]
                [number % 6],
        )
    }
}
