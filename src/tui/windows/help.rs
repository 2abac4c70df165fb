//! Every key, as the player has set them.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::page::Reading;
use crate::tui::keys::{Action, BINDINGS, Context};
use crate::tui::kit::{padded, paragraph, side_by_side};
use crate::tui::shared::Shared;

const COLUMN: usize = 53;

pub struct Help;

impl Reading for Help {
    const KEY: Option<Action> = Some(Action::Help);
    const WIDEST: usize = 2 * COLUMN;

    fn title(&self, ui: &Shared) -> String {
        format!("Help · {}, seed {}", ui.frame.name, ui.frame.seed)
    }

    fn lines(&self, _: usize, room: Rect, ui: &Shared) -> Vec<Line<'static>> {
        const INTRO: &str = "You say what the colony wants. Each colonist scores what it could do, and the dice pick among the best. \
            Press <search> to find any of this by typing, and the mouse can do it all.";
        let (theme, width) = (ui.theme, usize::from(room.width));
        let section = |(heading, contexts): (&str, &[Context])| {
            let helped = BINDINGS
                .iter()
                .filter(|binding| contexts.contains(&binding.context) && !binding.help.is_empty());
            let lines = helped.map(|binding| {
                let keys = Span::styled(padded(&ui.settings.keys.shown(binding), 9), theme.accent());
                Line::from(vec![keys, Span::raw(binding.help)])
            });
            Vec::from_iter(
                [Line::default(), theme.rule(heading, COLUMN.min(width).saturating_sub(2))]
                    .into_iter()
                    .chain(lines),
            )
        };
        let mut left = Vec::from_iter(Context::HEADED.map(section));
        let right = left.split_off(if width >= 2 * COLUMN { 2 } else { left.len() });
        [
            paragraph(&ui.with_keys(INTRO), width, Style::new()),
            side_by_side(left.concat(), right.concat(), COLUMN),
        ]
        .concat()
    }
}
