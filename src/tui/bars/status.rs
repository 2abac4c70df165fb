//! The status line, and the lesson that a world may be teaching.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::rules::Hue;
use crate::tui::component::Hint;
use crate::tui::kit::{Surface, hanging, whole_sentences, wrap};
use crate::tui::shared::Shared;

const MOST_LINES: usize = 3;

/// It has rows of its own, so that no menu hides it.
pub fn lesson(width: usize, ui: &Shared) -> Vec<Line<'static>> {
    let text =
        ui.frame.objective.as_ref().and_then(|objective| objective.lesson.as_deref()).unwrap_or_default();
    let style = ui.theme.ink(Hue::Cyan).bold();
    hanging(Span::styled(" » ", style), &ui.with_keys(text), width.saturating_sub(1), style)
}

/// A notice is shown whole, over the lines above if it must be. A mere hint drops its last sentences first.
pub fn draw_status(area: Rect, hint: Option<Hint>, ui: &Shared, surface: &mut Surface) {
    let width = usize::from(area.width).saturating_sub(2);
    let (lines, hue) = match (&ui.notice, hint) {
        (Some(notice), _) => {
            (wrap(&ui.with_keys(&notice.text), width), if notice.is_problem { Hue::Red } else { Hue::Green })
        }
        (None, Some(Hint { text, hue })) => {
            let text = ui.with_keys(&text);
            let fitting = (1..=MOST_LINES)
                .map(|height| whole_sentences(&text, width, height))
                .find(|lines| !lines.is_empty());
            (fitting.unwrap_or_else(|| wrap(&text, width)), hue)
        }
        (None, None) => return,
    };
    let height = (lines.len().min(MOST_LINES) as u16).min(area.bottom()) * area.height.min(1);
    let area = Rect { y: area.bottom() - height, height, ..area };
    let style = if hue == Hue::Grey { ui.theme.faint() } else { ui.theme.ink(hue) };
    surface.clear(area, Style::new());
    surface.lines(area.inner(Margin::new(1, 0)), lines.into_iter().map(|line| Line::styled(line, style)));
}
