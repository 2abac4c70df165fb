//! What a notice has to say at length, such as the mistakes in a world file.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::page::Reading;
use crate::tui::keys::Action;
use crate::tui::kit::paragraph;
use crate::tui::shared::Shared;
use crate::tui::theme::Theme;
use crate::view::Notice;

pub struct Details(pub Notice);

/// Lines that fit are left as they are, since an error's marks line up with the text above them.
pub fn report_lines(report: &str, width: usize, theme: Theme) -> Vec<Line<'static>> {
    let lines = report.lines().flat_map(|line| {
        let style = match line.split(':').next() {
            Some("error") => theme.warning(),
            Some("warning") => theme.accent(),
            _ => Style::new(),
        };
        if line.width() <= width {
            vec![Line::styled(line.to_owned(), style)]
        } else {
            paragraph(line, width, style)
        }
    });
    lines.collect()
}

impl Reading for Details {
    const KEY: Option<Action> = None;

    fn title(&self, ui: &Shared) -> String {
        ui.with_keys(&self.0.text)
    }

    fn lines(&self, _: usize, room: Rect, ui: &Shared) -> Vec<Line<'static>> {
        report_lines(self.0.details.as_deref().unwrap_or_default(), room.width.into(), ui.theme)
    }
}
