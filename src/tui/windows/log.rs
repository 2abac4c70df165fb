//! All the news, day by day, the newest first.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::page::Reading;
use crate::tui::keys::Action;
use crate::tui::kit::{hanging, paragraph};
use crate::tui::shared::Shared;
use crate::view::{Tone, ViewRequest};

pub struct Log;

impl Reading for Log {
    const KEY: Option<Action> = Some(Action::News);
    const TABS: &[&str] = &["What matters", "Fights and alerts", "Everything"];
    const WIDEST: usize = 84;

    fn title(&self, _: &Shared) -> String {
        "News".to_owned()
    }

    fn lines(&self, tab: usize, room: Rect, ui: &Shared) -> Vec<Line<'static>> {
        let (theme, width) = (ui.theme, usize::from(room.width));
        // Single blows have a tab of their own.
        let log = Vec::from_iter(ui.frame.log.iter().filter(|line| tab > 0 || !line.tone.is_blow()));
        let days = log.chunk_by(|a, b| a.tick.day() == b.tick.day()).flat_map(|day| {
            let lines = day.iter().flat_map(|line| {
                hanging(
                    Span::styled(format!("{} ", line.tick.time_of_day()), theme.faint()),
                    &line.text,
                    width,
                    theme.tone(line.tone),
                )
            });
            [theme.rule(&format!("Day {}", day[0].tick.day()), width)]
                .into_iter()
                .chain(lines)
                .chain([Line::default()])
        });
        let lines = Vec::from_iter(days);
        if lines.is_empty() { paragraph("There is none yet.", width, theme.faint()) } else { lines }
    }

    fn ask(&self, tab: usize, request: &mut ViewRequest) {
        request.log = Some([Tone::Notable, Tone::Blow, Tone::Routine][tab]);
    }
}
