//! The colony's discoveries, and who keeps each alive.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::rules::Hue;
use crate::tui::kit::hanging;
use crate::tui::theme::Theme;
use crate::view::{Safety, StoryPage};

pub fn lines(page: &StoryPage, width: usize, theme: Theme) -> Vec<Line<'static>> {
    let sections = page.know_how.chunk_by(|a, b| a.safety == b.safety).map(|group| {
        let (heading, hue) = match group[0].safety {
            Safety::AtRisk => ("One death from being lost", Hue::Red),
            Safety::OnlyWritten => ("Waiting for a reader", Hue::Yellow),
            Safety::Safe => ("Safe", Hue::Green),
        };
        let entries = group.iter().flat_map(|it| {
            let name = Span::styled(format!("{}  ", it.name), Style::new().bold());
            [
                hanging(name, &it.keepers, width, theme.ink(hue)),
                hanging(Span::raw("  "), &it.about, width, theme.faint()),
            ]
            .concat()
        });
        Vec::from_iter([theme.rule(heading, width)].into_iter().chain(entries))
    });
    Vec::from_iter(sections).join(&Line::default())
}
