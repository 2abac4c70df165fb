//! How the game was won or lost.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::annals::passages;
use super::page::Reading;
use crate::rules::{Hue, Outcome};
use crate::tui::keys::{Action, Context};
use crate::tui::kit::paragraph;
use crate::tui::shared::Shared;
use crate::view::ViewRequest;

const MOST_TOLD: usize = 12;

pub struct Ending;

impl Reading for Ending {
    const KEY: Option<Action> = None;
    const CONTEXTS: &[Context] = &[Context::Ended, Context::Page];
    const WIDEST: usize = 80;

    fn title(&self, ui: &Shared) -> String {
        format!("{}, seed {}", ui.frame.name, ui.frame.seed)
    }

    fn lines(&self, _: usize, room: Rect, ui: &Shared) -> Vec<Line<'static>> {
        const POSTMORTEM: &str =
            "<ask> holds a post-mortem, and looks for an order that would have saved it.";
        const NEXT: &str = "<start_screen> goes to the start screen, for another game. <back> returns to the colony, \
            where <annals> has the whole story and <timeline> goes back in time.";
        let (Some(result), Some(page)) = (&ui.frame.result, &ui.frame.story_page) else { return Vec::new() };
        let (theme, width) = (ui.theme, usize::from(room.width));
        let (heading, hue) = match result.outcome {
            Outcome::Won => ("You have won", Hue::Green),
            Outcome::Lost => ("The colony is lost", Hue::Red),
        };
        let undone = page
            .objectives
            .iter()
            .filter(|it| result.outcome == Outcome::Lost && it.met.is_none() && it.outcome.is_none());
        let undone = Vec::from_iter(undone.take(4).map(|objective| objective.text.to_lowercase())).join("; ");
        let reckoning = page
            .reckoning
            .iter()
            .cloned()
            .chain((!undone.is_empty()).then(|| format!("Left undone: {undone}.")));
        let told = page
            .chronicle
            .iter()
            .filter(|entry| entry.is_major && entry.tick <= result.tick && entry.text != result.text);
        let told = Vec::from_iter(told);
        [
            paragraph(&format!("{heading}, on day {}.", result.tick.day()), width, theme.ink(hue).bold()),
            paragraph(&result.text, width, Style::new().italic()),
            vec![Line::default()],
            paragraph(
                &ui.with_keys(if result.outcome == Outcome::Lost { POSTMORTEM } else { "" }),
                width,
                theme.accent(),
            ),
            paragraph(&ui.with_keys(NEXT), width, theme.ink(Hue::Cyan)),
            vec![Line::default()],
            reckoning.flat_map(|line| paragraph(&line, width, Style::new())).collect(),
            if told.is_empty() {
                Vec::new()
            } else {
                vec![Line::default(), theme.rule("What happened", width)]
            },
            passages(told[told.len().saturating_sub(MOST_TOLD)..].iter().copied(), width, theme),
        ]
        .concat()
    }

    fn ask(&self, _: usize, request: &mut ViewRequest) {
        request.shows_story = true;
    }
}
