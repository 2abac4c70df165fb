//! Small pieces that the panels share. Text is measured by its width on screen, not its length.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Widget};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::app::{App, Hit};
use super::layout::Panel;

/// The start of `text` that fits in `width` cells.
pub fn clip(text: &str, width: usize) -> &str {
    let mut used = 0;
    let end = text.char_indices().find(|(_, letter)| {
        used += letter.width().unwrap_or(0);
        used > width
    });
    &text[..end.map_or(text.len(), |(end, _)| end)]
}

/// Exactly `width` cells: padded, or cut with an ellipsis.
pub fn fit(text: &str, width: usize) -> String {
    let shown = if text.width() > width && width > 0 {
        format!("{}…", clip(text, width - 1))
    } else {
        clip(text, width).to_owned()
    };
    format!("{shown}{}", " ".repeat(width - shown.width().min(width)))
}

/// Breaks at spaces, and within a word only if it must.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    let mut rest = text.trim();
    while !rest.is_empty() {
        let fitting = clip(rest, width.max(2));
        let is_whole = rest[fitting.len()..].chars().next().is_none_or(|next| next == ' ');
        let line =
            if is_whole { fitting } else { fitting.rsplit_once(' ').map_or(fitting, |(words, _)| words) };
        lines.push(line.to_owned());
        rest = rest[line.len()..].trim_start();
    }
    lines
}

/// A bar of `width` cells, filled to `share` in eighths of a cell.
pub fn bar(share: f32, width: usize) -> String {
    let eighths = (share.clamp(0.0, 1.0) * width as f32 * 8.0).round() as usize;
    let partial = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
    fit(&format!("{}{partial}", "█".repeat(eighths / 8)), width)
}

/// A level from 0 to 100 as a gauge of `width` cells, with its empty part visible.
pub fn gauge(value: f32, width: usize, filled: Style, empty: Style) -> [Span<'static>; 2] {
    let full = ((value / 100.0 * width as f32).round() as usize).min(width);
    [Span::styled("━".repeat(full), filled), Span::styled("─".repeat(width - full), empty)]
}

/// A level from 0 to 100 as the height of one cell.
pub fn column(value: f32) -> &'static str {
    ["▁", "▂", "▃", "▄", "▅", "▆", "▇"][((value / 100.0 * 7.0) as usize).min(6)]
}

/// One line to a row, as many as fit.
pub fn lines<'a>(lines: impl IntoIterator<Item = Line<'a>>, area: Rect, buffer: &mut Buffer) {
    area.rows().zip(lines).for_each(|(row, line)| line.render(row, buffer));
}

/// The first row to show so that `highlighted` is in view, and near the middle when it can be.
pub fn first_shown(highlighted: usize, length: usize, height: usize) -> usize {
    highlighted.saturating_sub(height / 2).min(length.saturating_sub(height))
}

impl App {
    /// Draws a panel's border and title, and gives the area within.
    pub fn frame_panel(&self, panel: Panel, title: &str, corner: &str, buffer: &mut Buffer) -> Rect {
        let (theme, has_focus) = (self.theme, self.focus == panel && self.overlay.is_none());
        let strong = if has_focus { theme.accent() } else { Style::new().bold() };
        let mut heading = vec![Span::styled(format!(" {title} "), strong)];
        if self.areas.is_compact && panel == self.tab {
            let tab = |&(tab, name): &(Panel, &str)| {
                if tab == panel {
                    Span::styled(format!("[{name}]"), strong)
                } else {
                    Span::raw(format!(" {name} "))
                }
            };
            heading = Panel::TABBED.iter().map(tab).collect();
        }
        let heading = Line::from(heading);
        let room = usize::from(self.areas.of(panel).width).saturating_sub(heading.width() + 5);
        let corner =
            if corner.is_empty() { String::new() } else { format!(" {} ", fit(corner, room).trim_end()) };
        Block::bordered()
            .border_type(if has_focus { BorderType::Thick } else { BorderType::Rounded })
            .border_style(if has_focus { theme.ink(crate::rules::Colour::Orange) } else { theme.faint() })
            .title(heading)
            .title(Line::from(corner).right_aligned())
            .render(self.areas.of(panel), buffer);
        self.areas.inside(panel)
    }

    /// Clears and frames a box over the dashboard, over the map if it fits there, and gives the area within.
    pub fn frame_popup(&self, title: &str, width: usize, height: usize, buffer: &mut Buffer) -> Rect {
        let (map, screen) = (self.areas.of(Panel::Map), buffer.area);
        let (width, height) = (
            (width + 4).min(screen.width.into()) as u16,
            (height + 2).min(screen.height.saturating_sub(2).into()) as u16,
        );
        let left = if width <= map.width { (map.width - width) / 2 } else { (screen.width - width) / 2 };
        let top = if height <= map.height {
            map.y + (map.height - height) / 2
        } else {
            (screen.height - height) / 2
        };
        let area = Rect::new(left, top, width, height).intersection(screen);
        Clear.render(area, buffer);
        let block = Block::bordered().border_type(BorderType::Thick).border_style(self.theme.accent());
        block.title(format!(" {title} ")).render(area, buffer);
        area.inner(ratatui::layout::Margin::new(2, 1))
    }

    /// Draws the rows of a list, each of which may take several lines, and notes them for the mouse.
    pub fn list(
        &mut self,
        rows: Vec<(usize, Vec<Line>)>,
        highlighted: Option<usize>,
        area: Rect,
        buffer: &mut Buffer,
    ) {
        let flat = rows.into_iter().flat_map(|(row, lines)| lines.into_iter().map(move |line| (row, line)));
        for (area, (row, line)) in area.rows().zip(flat) {
            // One ink for a highlighted row, or each colour would turn into a patch of background.
            let line = if highlighted == Some(row) { Line::raw(line.to_string()).reversed() } else { line };
            line.render(area, buffer);
            self.hits.push(Hit { area, row, column: None });
        }
    }

    /// The highlighted row of a panel, while it has the focus.
    pub fn highlighted(&self, panel: Panel) -> Option<usize> {
        (self.focus == panel).then(|| self.row(panel))
    }
}
