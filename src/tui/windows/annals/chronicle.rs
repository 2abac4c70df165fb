//! The chronicle, by the day.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::tui::kit::{hanging, padded};
use crate::tui::theme::Theme;
use crate::world::ChronicleEntry;

pub fn passages<'a>(
    entries: impl Iterator<Item = &'a ChronicleEntry>,
    width: usize,
    theme: Theme,
) -> Vec<Line<'static>> {
    let mut last_day = None;
    let lines = entries.flat_map(|entry| {
        let day = entry.tick.day();
        let lead = if last_day.replace(day) == Some(day) { String::new() } else { format!("Day {day}") };
        let style = if entry.is_major { Style::new().bold() } else { Style::new() };
        hanging(Span::styled(padded(&lead, 9), theme.accent()), &entry.text, width, style)
    });
    lines.collect()
}
