//! How an attack stands, in the top right corner of the map.

use ratatui::layout::Rect;
use ratatui::text::Span;

use crate::rules::Hue;
use crate::tui::keys::Action;
use crate::tui::kit::{Click, Surface};
use crate::tui::shared::Shared;

/// How far down the map it reaches.
pub const ROWS: u16 = 3;

pub fn draw(map: Rect, ui: &Shared, surface: &mut Surface) {
    let Some(tally) = ui.frame.tally.filter(|_| ui.frame.threats.iter().any(|it| !it.is_coming)) else {
        return;
    };
    let enemy = [
        (tally.attacking, "attacking"),
        (tally.leaving, "leaving"),
        (tally.gone, "gone"),
        (tally.killed, "dead"),
    ];
    let colony = [(tally.fit, "fit"), (tally.hurt, "hurt"), (tally.lost, "lost")];
    let sides = [("Enemy", &enemy[..], Hue::Red), ("Colony", &colony, Hue::Plain)];
    // The top row is left to the markers of enemies that are out of view.
    for ((side, counts, hue), mut row) in sides.into_iter().zip(map.rows().skip(1)) {
        let counts = counts.iter().filter(|(count, _)| *count > 0);
        let counts = Vec::from_iter(counts.map(|(count, state)| format!("{count} {state}"))).join(", ");
        let style = ui.theme.band().patch(ui.theme.ink(hue)).not_bold();
        surface.put_right(
            &mut row,
            Span::styled(format!(" {side}: {counts} "), style),
            Some(Click::Act(Action::Alert)),
        );
    }
}
