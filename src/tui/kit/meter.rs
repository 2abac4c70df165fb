//! Amounts as bars. A bar's label sits inside it, so there is no legend to decode.

use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::text::padded;
use crate::base::text::clip;
use crate::rules::Hue;
use crate::tui::theme::{Theme, level_hue};
use crate::view::Need;

/// Exactly `width` cells, filled to `share`, with a label at the left and a figure at the right.
pub fn meter(
    label: &str,
    figure: &str,
    share: f32,
    width: usize,
    hue: Hue,
    theme: Theme,
) -> [Span<'static>; 2] {
    let figure = if figure.is_empty() || label.width() + figure.width() + 3 > width {
        String::new()
    } else {
        format!("{figure} ")
    };
    let margin = if label.width() < width { " " } else { "" };
    let text = padded(&format!("{margin}{label}"), width - figure.width()) + &figure;
    let full = clip(&text, (share.clamp(0.0, 1.0) * width as f32).round() as usize);
    let empty = if theme.has_backgrounds() { theme.band() } else { theme.ink(Hue::Plain).underlined() };
    [Span::styled(full.to_owned(), theme.filling(hue)), Span::styled(text[full.len()..].to_owned(), empty)]
}

/// As many to a line as their names allow. With `has_figures`, each shows its value too.
pub fn need_meters(needs: &[Need], width: usize, has_figures: bool, theme: Theme) -> Vec<Line<'static>> {
    let widest =
        needs.iter().map(|need| need.name.width()).max().unwrap_or(0) + if has_figures { 6 } else { 1 };
    let across = ((width + 1) / (widest + 1)).clamp(1, 3);
    let each = ((width + 1) / across).saturating_sub(1);
    let spans = |need: &Need| {
        let figure = if has_figures { format!("{:.0}", need.value) } else { String::new() };
        let [full, empty] = meter(
            &need.name,
            &figure,
            need.value / 100.0,
            each,
            level_hue(need.goodness, need.is_pressing),
            theme,
        );
        [full, empty, Span::raw(" ")]
    };
    let line = |row: &[Need]| Line::from_iter(row.iter().flat_map(spans).take(3 * row.len() - 1));
    needs.chunks(across).map(line).collect()
}

/// A run of counts in `width` cells, from 0 up to the largest.
pub fn sparkline(counts: &[i64], width: usize) -> String {
    let most = counts.iter().copied().max().unwrap_or(0);
    let column = |place: usize| match counts.get((place + 1) * counts.len().saturating_sub(1) / width) {
        Some(&count) if most > 0 => ['▁', '▂', '▃', '▄', '▅', '▆'][(count.max(0) * 5 / most) as usize],
        _ => ' ',
    };
    (0..width).map(column).collect()
}
