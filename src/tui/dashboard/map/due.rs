//! What is falling due, in the top right corner of the map.

use ratatui::layout::Rect;
use ratatui::text::Span;

use crate::base::TICKS_PER_DAY;
use crate::rules::Hue;
use crate::tui::keys::Action;
use crate::tui::kit::{Click, Surface, first_that_fits};
use crate::tui::shared::Shared;
use crate::view::Due;

/// It takes no more than one row of the map in this many, and none while enemies are here.
const ROWS_TO_EACH: u16 = 8;

pub fn draw(map: Rect, ui: &Shared, surface: &mut Surface) {
    if ui.frame.threats.iter().any(|it| !it.is_coming) {
        return;
    }
    for (due, mut row) in ui.frame.due.iter().zip(map.rows()).take((map.height / ROWS_TO_EACH).into()) {
        let (ways, hue) = wordings(due);
        let text = format!(" {} ", first_that_fits(&ways, usize::from(map.width).saturating_sub(2)));
        let style = ui.theme.band().patch(ui.theme.ink(hue)).not_bold();
        surface.put_right(&mut row, Span::styled(text, style), Some(Click::Act(Action::StoryPage)));
    }
}

/// The fullest first, and the colour that says how it stands.
fn wordings(due: &Due) -> (Vec<String>, Hue) {
    let plain = format!("{} {}", due.text, due.when());
    let Some(step) = due.steps.iter().find(|step| !step.is_met) else {
        let (state, hue) = if due.steps.is_empty() { ("", Hue::Plain) } else { (": ready", Hue::Green) };
        return (vec![format!("{plain}{state}"), plain], hue);
    };
    let counted = step.count.as_ref().map(|count| format!("{plain}: {count}"));
    let ways = [format!("{plain}: {step}")].into_iter().chain(counted).chain([plain.clone()]);
    (ways.collect(), if due.ticks_left < TICKS_PER_DAY { Hue::Red } else { Hue::Yellow })
}
