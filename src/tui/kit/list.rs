//! Lists: which row the keys are on, and drawing the rows around it.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::surface::{Click, Surface};

/// How many rows a long step goes.
const FAR: i32 = 8;

/// A row moved by `by`, staying within a list of `length`.
pub fn stepped(row: usize, by: i32, is_far: bool, length: usize) -> usize {
    row.saturating_add_signed(by.saturating_mul(if is_far { FAR } else { 1 }) as isize)
        .min(length.saturating_sub(1))
}

/// The first row to show so that `highlighted` is in view, and near the middle when it can be.
pub fn first_shown(highlighted: usize, length: usize, height: usize) -> usize {
    highlighted.saturating_sub(height / 2).min(length.saturating_sub(height))
}

/// One line of a list. A row may take several, and a heading belongs to none.
#[derive(Clone, Default)]
pub struct Entry {
    pub row: Option<usize>,
    pub line: Line<'static>,
}

impl Entry {
    pub fn row(row: usize, line: impl Into<Line<'static>>) -> Self {
        Self { row: Some(row), line: line.into() }
    }

    pub fn heading(line: Line<'static>) -> Self {
        Self { row: None, line }
    }
}

impl Surface<'_> {
    /// Scrolls so that `current` is in view, and highlights it while the list has the focus. It gives each
    /// line that was drawn of a row.
    pub fn list(&mut self, area: Rect, entries: Vec<Entry>, current: Option<usize>) -> Vec<(Rect, usize)> {
        let (length, height) = (entries.len(), usize::from(area.height));
        let is_current = |entry: &Entry| current.is_some() && entry.row == current;
        let [top, bottom] = [entries.iter().position(is_current), entries.iter().rposition(is_current)]
            .map(|it| it.unwrap_or(0));
        // A row of several lines is shown whole, if there is room.
        let first = first_shown(top, length, height).max((bottom + 1).saturating_sub(height)).min(top);
        let mut drawn = Vec::new();
        for (line_area, Entry { row, line }) in area.rows().zip(entries.into_iter().skip(first)) {
            let is_highlighted = self.has_focus && row.is_some() && row == current;
            // A background goes under the text's own. Reversing has to go over it.
            let highlight = Some(self.theme.highlight()).filter(|_| is_highlighted);
            let (under, over) =
                if self.theme.has_backgrounds() { (highlight, None) } else { (None, highlight) };
            self.buffer.set_style(line_area, under.unwrap_or_default());
            self.lines(line_area, [line]);
            self.buffer.set_style(line_area, over.unwrap_or_default());
            drawn.extend(row.map(|row| (line_area, row)));
        }
        drawn.iter().for_each(|&(area, row)| self.target(area, Click::Row(row)));
        self.more_marks(area, first > 0, first + height < length);
        drawn
    }

    /// Makes part of a row a target of its own.
    pub fn cell_target(&mut self, (line, row): (Rect, usize), left: usize, width: usize, part: usize) {
        let area = Rect { x: line.x.saturating_add(left as u16), width: width as u16, ..line };
        self.target(area.intersection(line), Click::Cell(row, part));
    }
}
