//! What the rules have been doing to the world.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::tui::kit::{hanging, paragraph};
use crate::tui::theme::Theme;
use crate::view::StoryPage;

pub fn lines(page: &StoryPage, width: usize, theme: Theme) -> Vec<Line<'static>> {
    let sections = page.causes.iter().filter(|(_, entries)| !entries.is_empty()).map(|(heading, entries)| {
        let entries = entries.iter().flat_map(|(name, about)| {
            let indent = Span::raw(if name.is_empty() { "" } else { "  " });
            [paragraph(name, width, Style::new().bold()), hanging(indent, about, width, theme.faint())]
                .concat()
        });
        Vec::from_iter([theme.rule(heading, width)].into_iter().chain(entries))
    });
    Vec::from_iter(sections).join(&Line::default())
}
