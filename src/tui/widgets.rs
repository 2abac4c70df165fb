//! Small pieces that the panels share. Text is measured by its width on screen, not its length.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Widget};

use super::app::{App, Hit};
use super::layout::Panel;
use super::theme::Palette;
pub use crate::base::text::{clip, fit};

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

pub fn paragraph(text: &str, width: usize, style: Style) -> Vec<Line<'static>> {
    hanging("", text, width, style)
}

/// A paragraph that follows `lead` on its first line, and is indented as far on the others.
pub fn hanging(lead: &str, text: &str, width: usize, style: Style) -> Vec<Line<'static>> {
    let indent = " ".repeat(lead.chars().count());
    let leads = std::iter::once(lead).chain(std::iter::repeat(indent.as_str()));
    let lines = leads.zip(wrap(text, width.saturating_sub(indent.len())));
    lines.map(|(lead, text)| Line::styled(format!("{lead}{text}"), style)).collect()
}

/// Draws `lines` from `scroll` on, says on the border below if there are more, and gives how far it did scroll.
pub fn scrolled(all: Vec<Line>, scroll: usize, more: &str, area: Rect, buffer: &mut Buffer) -> usize {
    let hidden = all.len().saturating_sub(area.height.into());
    if scroll < hidden && !area.is_empty() {
        lines([Line::from(more).right_aligned()], Rect { y: area.bottom(), height: 1, ..area }, buffer);
    }
    lines(all.into_iter().skip(scroll.min(hidden)), area, buffer);
    scroll.min(hidden)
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
        let corner = if corner.is_empty() {
            String::new()
        } else {
            format!(" {} ", fit(&self.keys.fill(corner), room).trim_end())
        };
        Block::bordered()
            .border_type(if has_focus { BorderType::Thick } else { BorderType::Rounded })
            .border_style(if has_focus { theme.ink(crate::rules::Hue::Orange) } else { theme.faint() })
            .title(heading)
            .title(Line::from(corner).right_aligned())
            .render(self.areas.of(panel), buffer);
        self.areas.inside(panel)
    }

    /// A heading within a panel.
    pub fn rule(&self, title: &str, width: usize) -> Line<'static> {
        let title = Span::raw(format!(" {} ", fit(title, width.saturating_sub(3)).trim_end()));
        let rest = "─".repeat(width.saturating_sub(title.width() + 1));
        Line::from(vec![Span::styled("─", self.theme.faint()), title, Span::styled(rest, self.theme.faint())])
    }

    /// Clears and frames a box over the dashboard, over the map if it fits there, and gives the area within.
    pub fn frame_popup(&self, title: &str, width: usize, height: usize, buffer: &mut Buffer) -> Rect {
        let (map, body) = (self.areas.of(Panel::Map), self.areas.body);
        let (width, height) =
            ((width + 4).min(body.width.into()) as u16, (height + 2).min(body.height.into()) as u16);
        let left = if width <= map.width { (map.width - width) / 2 } else { (body.width - width) / 2 };
        let top = if height <= map.height {
            map.y + (map.height - height) / 2
        } else {
            body.y + (body.height - height) / 2
        };
        let area = Rect::new(left, top, width, height).intersection(buffer.area);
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
        for (area, (row, mut line)) in area.rows().zip(flat) {
            // One ink for a highlighted row, or each colour would turn into a patch of background.
            // A bar is left alone, since reversed it would show what is missing.
            let highlight = |span: Span| match span.content.starts_with(|c| ('█'..='▏').contains(&c))
                && span.width() > 2
            {
                true => Span::styled(span.content.into_owned(), span.style),
                false => Span::raw(span.content.into_owned()).reversed(),
            };

            if highlighted == Some(row) {
                let rest = Span::raw(" ".repeat(usize::from(area.width).saturating_sub(line.width())));
                line = line.spans.into_iter().chain([rest]).map(highlight).collect();
                if self.theme.palette == Palette::Monochrome
                    && let Some(margin) = buffer.cell_mut((area.x.wrapping_sub(1), area.y))
                {
                    margin.set_char('>');
                }
            }
            line.render(area, buffer);
            self.hits.push(Hit { area, row, column: None });
        }
    }

    /// The highlighted row of a panel, while it has the focus.
    pub fn highlighted(&self, panel: Panel) -> Option<usize> {
        (self.focus == panel).then(|| self.row(panel))
    }
}

impl super::theme::Theme {
    pub fn story(self) -> Style {
        self.tone(crate::view::Tone::Story)
    }

    pub fn team(self, _: crate::world::TeamId, is_danger: bool) -> Style {
        if is_danger { self.warning() } else { Style::new().bold() }
    }

    pub fn level(self, goodness: f32, is_pressing: bool) -> Style {
        self.ink(super::theme::level_hue(goodness, is_pressing))
    }

    pub fn tint(self, tint: crate::view::Tint) -> Style {
        self.ink(super::theme::tint_hue(tint))
    }

    pub fn series(self, number: usize) -> Style {
        self.ink(super::theme::series_hue(number))
    }
}
