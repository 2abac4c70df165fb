//! How an attack stands, in one row under the map.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::rules::Hue;
use crate::tui::keys::Action;
use crate::tui::kit::{Click, Surface};
use crate::tui::shared::Shared;
use crate::view::Token;

pub fn draw(row: Rect, ui: &Shared, surface: &mut Surface) {
    let Some(tally) = ui.frame.tally.filter(|_| !row.is_empty()) else { return };
    let (theme, red) = (ui.theme, ui.theme.ink(Hue::Red));
    // The colony's counts are in the colours of its tokens, and so are the key to them.
    let colony = [
        (tally.fit, "fit", theme.coloured(Token::FIT_IN_A_FIGHT)),
        (tally.hurt, "hurt", theme.coloured(Token::HURT_IN_A_FIGHT)),
        (tally.lost, "lost", Style::new()),
    ];
    let enemy = [
        (tally.attacking, "attacking", red),
        (tally.leaving, "leaving", Style::new()),
        (tally.gone, "gone", Style::new()),
        (tally.killed, "dead", Style::new()),
    ];
    let (mut colony, enemy) = (side(" Colony: ", &colony), side("Enemy: ", &enemy));
    let gap = usize::from(row.width).saturating_sub(colony.width() + enemy.width() + 1).max(1);
    colony.push_span(" ".repeat(gap));
    colony.extend(enemy);
    surface.buffer.set_style(row, theme.band());
    surface.lines(row, [colony]);
    surface.target(row, Click::Act(Action::Alert));
}

fn side(name: &'static str, counts: &[(usize, &str, Style)]) -> Line<'static> {
    let counts = counts.iter().filter(|&&(count, ..)| count > 0);
    let counts = counts.flat_map(|&(count, state, style)| {
        [Span::raw(", "), Span::styled(format!("{count} {state}"), style)]
    });
    Line::from_iter(std::iter::once(Span::raw(name)).chain(counts.skip(1)))
}
