//! A response curve in a few lines of text, with the present point marked on it.

use ratatui::text::Span;

use crate::base::text::reading;
use crate::rules::Hue;
use crate::tui::theme::Theme;

/// The bit of each dot of a Braille cell, by row and then by column.
pub const DOTS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

/// Both axes run from 0 to 1.
pub struct Plot<F> {
    pub curve: F,
    pub point: f32,
    /// The inputs at the two ends of the x axis.
    pub ends: [f32; 2],
}

impl<F: Fn(f32) -> f32> Plot<F> {
    /// Exactly `width` by `height` cells, the axes included.
    pub fn draw(&self, width: usize, height: usize, theme: Theme) -> Vec<Vec<Span<'static>>> {
        let (columns, rows) = (width.max(4) - 1, height.max(2) - 1);
        let dot_row = |x: f32| ((1.0 - (self.curve)(x)) * (4 * rows - 1) as f32).round() as usize;
        let mut cells = vec![vec![0; columns]; rows];
        let mut last = dot_row(0.0);
        for column in 0..2 * columns {
            let row = dot_row(column as f32 / (2 * columns - 1) as f32);
            // A steep stretch is joined up, not left as scattered dots.
            for filled in (row.min(last)..=row.max(last)).filter(|&filled| filled == row || filled != last) {
                cells[filled / 4][column / 2] |= DOTS[filled % 4][column % 2];
            }
            last = row;
        }
        let point = (dot_row(self.point) / 4, (self.point * (2 * columns - 1) as f32).round() as usize / 2);
        let line = |(row, cells): (usize, Vec<u32>)| {
            let cell = |(column, dots): (usize, u32)| match char::from_u32(0x2800 + dots).filter(|_| dots > 0)
            {
                _ if (row, column) == point => Span::styled("●", theme.accent()),
                Some(dots) => Span::styled(dots.to_string(), theme.ink(Hue::Blue)),
                None => Span::raw(" "),
            };
            [Span::styled("│", theme.faint())]
                .into_iter()
                .chain(cells.into_iter().enumerate().map(cell))
                .collect()
        };
        let [from, to] = self.ends.map(reading);
        let axis = match columns.checked_sub(from.len() + to.len()).filter(|&between| between > 0) {
            Some(between) => format!("└{from}{}{to}", "─".repeat(between)),
            None => format!("└{}", "─".repeat(columns)),
        };
        cells.into_iter().enumerate().map(line).chain([vec![Span::styled(axis, theme.faint())]]).collect()
    }
}
