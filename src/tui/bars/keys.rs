//! The bottom line: the keys that matter most just now. Each can be clicked.

use ratatui::layout::Rect;
use ratatui::text::Span;

use crate::tui::keys::{Action, Context};
use crate::tui::kit::{Click, Surface};

/// `pinned` always have their place, at the right.
pub fn draw_keys(
    mut room: Rect,
    contexts: &[Context],
    pinned: &[(Action, &'static str)],
    surface: &mut Surface,
) {
    let (keys, theme) = (surface.keys, surface.theme);
    let entry = |key: String, label: &str| {
        vec![Span::styled(format!(" {key}"), theme.accent()), Span::raw(format!(" {label} "))]
    };
    surface.clear(room, theme.band());
    for &(action, label) in pinned.iter().rev() {
        surface.put_right(&mut room, entry(keys.key_for(action), label), Some(Click::Act(action)));
    }
    for binding in keys.on_bar(contexts) {
        // A click cannot say which way to move.
        let action =
            binding.actions.last().filter(|_| binding.actions.len() < 4).map(|&action| Click::Act(action));
        surface.put(&mut room, entry(keys.shown(binding), binding.label), action);
    }
}
