//! What the rules have been doing to the world.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::rules::Hue;
use crate::tui::kit::{hanging, paragraph};
use crate::tui::theme::Theme;
use crate::view::StoryPage;

const PURPOSE: &str =
    "This page shows the rules at work, for anyone who writes or debugs them. The Chronicle tells the story.";

pub fn lines(page: &StoryPage, width: usize, theme: Theme) -> Vec<Line<'static>> {
    let sections = page.causes.iter().filter(|(_, entries)| !entries.is_empty()).map(|(heading, entries)| {
        let entries = entries.iter().flat_map(|(name, about)| {
            let indent = Span::raw(if name.is_empty() { "" } else { "  " });
            [paragraph(name, width, Style::new().bold()), hanging(indent, about, width, theme.faint())]
                .concat()
        });
        Vec::from_iter([theme.rule(heading, width)].into_iter().chain(entries))
    });
    let purpose = paragraph(PURPOSE, width, theme.ink(Hue::Cyan));
    Vec::from_iter([purpose].into_iter().chain(sections)).join(&Line::default())
}
