//! The annals: the colony's goals, its chronicle, its charts, the steward's advice, what the rules have been doing,
//! what its people know and what the storyteller has in store.

mod advice;
mod causes;
mod charts;
mod chronicle;
mod goals;
mod know_how;
mod storyteller;

pub use chronicle::passages;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::page::Reading;
use crate::tui::keys::Action;
use crate::tui::kit::paragraph;
use crate::tui::shared::Shared;
use crate::view::ViewRequest;

pub struct Annals;

impl Reading for Annals {
    const KEY: Option<Action> = Some(Action::StoryPage);
    const TABS: &[&str] = &["Goals", "Chronicle", "Charts", "Steward", "Causes", "Know-how", "Threat"];

    fn title(&self, _: &Shared) -> String {
        "Annals".to_owned()
    }

    fn lines(&self, tab: usize, room: Rect, ui: &Shared) -> Vec<Line<'static>> {
        let (Some(page), width) = (&ui.frame.story_page, usize::from(room.width)) else { return Vec::new() };
        let (lines, if_empty) = match tab {
            0 => (goals::lines(page, width, ui), "This world sets no goals."),
            1 => (
                passages(page.chronicle.iter().rev(), width, ui.theme),
                "Nothing worth writing down has happened yet.",
            ),
            2 => (charts::lines(&page.records, room, ui), "This world keeps no charts."),
            3 => (advice::lines(page, width, ui), ""),
            4 => (
                causes::lines(page, width, ui.theme),
                "This world has no reactions, and no effect has changed it lately.",
            ),
            5 => (know_how::lines(page, width, ui.theme), "No one here has a discovery."),
            _ => (storyteller::lines(page, width, ui.theme), "Nothing can happen here by chance just now."),
        };
        if lines.is_empty() { paragraph(if_empty, width, ui.theme.faint()) } else { lines }
    }

    fn ask(&self, _: usize, request: &mut ViewRequest) {
        request.shows_story = true;
    }
}
