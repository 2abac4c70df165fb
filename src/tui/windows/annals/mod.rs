//! The annals: the colony's goals, its chronicle, its charts, the steward's advice, what the rules have been doing and
//! what its people know.

mod advice;
mod causes;
mod charts;
mod chronicle;
mod goals;
mod know_how;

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
    const TABS: &[&str] = &["Goals", "Chronicle", "Charts", "Steward", "Causes", "Know-how"];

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
            _ => (know_how::lines(page, width, ui.theme), "No one here has a discovery."),
        };
        if lines.is_empty() { paragraph(if_empty, width, ui.theme.faint()) } else { lines }
    }

    fn ask(&self, _: usize, request: &mut ViewRequest) {
        request.shows_story = true;
    }
}
