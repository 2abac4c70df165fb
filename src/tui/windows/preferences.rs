//! The settings that can be changed while playing. Each change is also kept in the config file.

use clap::ValueEnum;
use ratatui::text::{Line, Span};

use super::menu::{Choice, Choices};
use crate::game::Request;
use crate::tui::component::Response;
use crate::tui::intent::Effect;
use crate::tui::shared::Shared;
use crate::tui::theme::Palette;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preference {
    Theme,
    Movement,
    Ascii,
    PauseForDeath,
    PauseForDanger,
    PauseForVisitors,
}

impl Preference {
    /// Each with its key in the config file, its name, and what it does.
    pub const ALL: [(Self, &str, &str, &str); 6] = [
        (Self::Theme, "theme", "theme", "The colours: standard, light, colour-blind or monochrome."),
        (
            Self::Movement,
            "movement",
            "movement",
            "Water ripples, fires flicker and weather falls while the game runs.",
        ),
        (Self::Ascii, "ascii", "ASCII only", "For a font that lacks the other characters."),
        (Self::PauseForDeath, "pause_for_death", "pause for a death", "The game stops when a colonist dies."),
        (
            Self::PauseForDanger,
            "pause_for_danger",
            "pause for danger",
            "The game stops at a grave warning, once when an enemy is seen, and in a famine.",
        ),
        (
            Self::PauseForVisitors,
            "pause_for_visitors",
            "pause for visitors",
            "The game stops when traders come.",
        ),
    ];

    fn value(self, ui: &Shared) -> toml_edit::Value {
        match self {
            Self::Theme => ui
                .theme
                .palette
                .to_possible_value()
                .map(|it| it.get_name().to_owned())
                .unwrap_or_default()
                .into(),
            Self::Movement => ui.settings.has_movement.into(),
            Self::Ascii => ui.theme.is_ascii.into(),
            Self::PauseForDeath => ui.settings.pause_for.death.into(),
            Self::PauseForDanger => ui.settings.pause_for.danger.into(),
            Self::PauseForVisitors => ui.settings.pause_for.visitors.into(),
        }
    }

    pub fn shown(self, ui: &Shared) -> String {
        let value = self.value(ui);
        value.as_str().unwrap_or(if value.as_bool() == Some(true) { "on" } else { "off" }).to_owned()
    }

    /// Turns it to its next value.
    pub fn change(self, ui: &mut Shared) {
        match self {
            Self::Theme => {
                let palettes = Palette::value_variants();
                ui.theme.palette = palettes[(ui.theme.palette as usize + 1) % palettes.len()];
            }
            Self::Movement => ui.settings.has_movement ^= true,
            Self::Ascii => ui.theme.is_ascii ^= true,
            Self::PauseForDeath => ui.settings.pause_for.death ^= true,
            Self::PauseForDanger => ui.settings.pause_for.danger ^= true,
            Self::PauseForVisitors => ui.settings.pause_for.visitors ^= true,
        }
        let (_, key, name, _) = Self::ALL[self as usize];
        ui.request(Request::PauseFor(ui.settings.pause_for));
        ui.effects.push(Effect::Remember(key, self.value(ui)));
        ui.tell(format!("The setting “{name}” is now {}.", self.shown(ui)));
    }
}

pub struct Preferences;

impl Choices for Preferences {
    fn title(&self, _: &Shared) -> String {
        "Settings".to_owned()
    }

    fn choices(&self, ui: &Shared) -> Vec<Choice> {
        let choice = |&(preference, _, name, about): &(Preference, &str, &str, &str)| Choice {
            line: Line::from(vec![
                Span::raw(format!("{name:<22}")),
                Span::styled(preference.shown(ui), ui.theme.accent()),
            ]),
            ..Choice::new(name, format!("{about} A change is kept in the config file."))
        };
        Preference::ALL.iter().map(choice).collect()
    }

    fn choose(&mut self, row: usize, ui: &mut Shared) -> Response {
        Preference::ALL[row].0.change(ui);
        Response::Handled
    }
}
