//! The spread of one chart over the futures: a line for the middle one, on a band that holds most of the others.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::base::{TICKS_PER_DAY, Tick};
use crate::experiments::Fan;
use crate::rules::Hue;
use crate::tui::kit::{DOTS, shortened};
use crate::tui::theme::Theme;

/// The colour of all that is about the order being weighed.
pub const WEIGHED: Hue = Hue::Orange;

/// A title, and `rows` of chart. With `other`, the band is that one's, and both have a line.
pub fn lines(
    fan: &Fan,
    other: Option<&Fan>,
    (width, rows): (usize, usize),
    theme: Theme,
) -> Vec<Line<'static>> {
    let (banded, hue) = other.map_or((fan, Hue::Cyan), |it| (it, WEIGHED));
    let all = || [fan, banded].into_iter().flat_map(|it| it.low.iter().chain(&it.high)).copied();
    let (lowest, most) = (all().fold(f64::MAX, f64::min), all().fold(1.0, f64::max).ceil());
    // A small wobble in a large stock must not fill the chart.
    let least = lowest.min(most * 0.6).floor();
    let scale = [most, least].map(|it| it.to_string());
    let margin = scale.iter().map(String::len).max().unwrap_or(0).max(3);
    let (columns, height) = (width.saturating_sub(margin + 1).max(1), 4 * rows - 1);
    // Counted in dots, from the top. A cell has two across.
    let depth = |values: &[f64], x: usize| {
        let value = values[x * (values.len() - 1) / (2 * columns - 1)];
        ((most - value) / (most - least) * height as f64).round() as usize
    };
    let dots = |values: &[f64], column: usize, row: usize| {
        let in_column = |x: usize| {
            let (here, before) = (depth(values, x), depth(values, x.saturating_sub(1)));
            (here.min(before)..=here.max(before))
                .filter(move |y| y / 4 == row)
                .map(move |y| DOTS[y % 4][x % 2])
        };
        (2 * column..2 * column + 2).flat_map(in_column).fold(0, |all, dot| all | dot)
    };
    let cell = |column: usize, row: usize| {
        let is_in_band =
            (depth(&banded.high, 2 * column) / 4..=depth(&banded.low, 2 * column) / 4).contains(&row);
        let ground = if is_in_band && theme.has_backgrounds() { theme.band() } else { Style::new() };
        let (own, plain) = (dots(&banded.median, column, row), dots(&fan.median, column, row));
        match char::from_u32(0x2800 + (own | plain)).filter(|_| own | plain > 0) {
            Some(letter) => Span::styled(
                letter.to_string(),
                ground.patch(theme.ink(if own > 0 { hue } else { Hue::Cyan })),
            ),
            None if is_in_band && !theme.has_backgrounds() => Span::styled("░", theme.faint()),
            None => Span::styled(" ", ground),
        }
    };
    let mut figures = match other {
        Some(other) => vec![
            (format!(" {} → {}", fan.beginning(), fan.likeliest()), Hue::Cyan),
            (format!(", with it {}", other.ending()), WEIGHED),
        ],
        None => vec![(format!(" {} → {}", fan.beginning(), fan.ending()), Hue::Cyan)],
    };
    let length =
        |figures: &[(String, Hue)]| figures.iter().map(|(text, _)| text.chars().count()).sum::<usize>();
    if let Some(other) = other.filter(|_| fan.title.len() + length(&figures) > width) {
        figures[1].0 = format!(" or {}", other.likeliest());
    }
    let room = width.saturating_sub(length(&figures));
    let title = [Span::styled(shortened(&fan.title, room), Style::new().bold())].into_iter();
    let title = title.chain(figures.into_iter().map(|(text, hue)| Span::styled(text, theme.ink(hue))));
    let line = |row| {
        let figure = if row == 0 {
            &scale[0]
        } else if row + 1 == rows {
            &scale[1]
        } else {
            ""
        };
        let axis = Span::styled(
            format!("{figure:>margin$}{}", if figure.is_empty() { '│' } else { '┤' }),
            theme.faint(),
        );
        Line::from_iter([axis].into_iter().chain((0..columns).map(|column| cell(column, row))))
    };
    [Line::from_iter(title)].into_iter().chain((0..rows).map(line)).collect()
}

/// The days that a chart of this width covers, each under the place where it begins, as far as there is room.
pub fn days(from: Tick, until: Tick, width: usize, theme: Theme) -> Line<'static> {
    const MARGIN: usize = 4;
    let mut text = "day".to_owned();
    for day in from.day() + 1..=until.day() {
        let elapsed = (u64::from((day - 1) * TICKS_PER_DAY) - from.minute()) as usize;
        let column = MARGIN + elapsed * width.saturating_sub(MARGIN) / until.since(from).max(1) as usize;
        let label = day.to_string();
        if column > text.len() && column + label.len() <= width {
            text = format!("{text:column$}{label}");
        }
    }
    Line::styled(text, theme.faint())
}
