//! What has happened, newest at the bottom.

use ratatui::buffer::Buffer;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::rules::Hue;
use crate::tui::app::App;
use crate::tui::layout::Panel;
use crate::tui::widgets::wrap;
use crate::view::{self, Tone};

impl App {
    pub(super) fn draw_log(&mut self, buffer: &mut Buffer) {
        let inside = self.frame_panel(Panel::Log, "Log", "", buffer);
        let (width, height) = (usize::from(inside.width), usize::from(inside.height));
        let newest = self.highlighted(Panel::Log).map_or(0, |row| row.saturating_sub(height / 4));
        let mut used = 0;
        let entries = self
            .frame
            .log
            .iter()
            .enumerate()
            .skip(newest)
            .map(|(index, line)| (index, self.log_lines(line, width)));
        let fitting = entries.take_while(|(index, lines)| {
            used += lines.len();
            used <= height || *index == newest
        });
        let mut rows: Vec<_> = fitting.collect();
        rows.reverse();
        self.list(rows, self.highlighted(Panel::Log), inside, buffer);
    }

    fn log_lines(&self, line: &view::Line, width: usize) -> Vec<Line<'static>> {
        let (theme, time) = (self.theme, line.tick.time_of_day());
        let (style, flag) = match line.tone {
            Tone::Routine => (Style::new(), ' '),
            Tone::Notable | Tone::Blow => (Style::new().bold(), ' '),
            Tone::Speech => (theme.ink(Hue::Cyan), ' '),
            Tone::Story => (theme.story(), '*'),
            Tone::Alert => (theme.warning(), '!'),
        };
        let margins = std::iter::once(format!("{time}{flag}")).chain(std::iter::repeat(" ".repeat(6)));
        let wrapped = margins.zip(wrap(&line.text, width.saturating_sub(6)));
        wrapped
            .map(|(margin, text)| {
                Line::from(vec![Span::styled(margin, theme.faint()), Span::styled(text, style)])
            })
            .collect()
    }
}
