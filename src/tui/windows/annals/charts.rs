//! Charts of the whole game: a few rows of columns for each record, over a band of the seasons.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::base::Tick;
use crate::base::text::{fit, reading, title_and_unit};
use crate::rules::{Colour, Hue};
use crate::tui::shared::Shared;
use crate::tui::theme::series_hue;
use crate::world::Records;

const MARGIN: usize = 20;

pub fn lines(records: &Records, room: Rect, ui: &Shared) -> Vec<Line<'static>> {
    if records.series.is_empty() {
        return Vec::new();
    }
    let (columns, taken) =
        (usize::from(room.width).saturating_sub(MARGIN).max(1), records.taken.max(1) as usize);
    let rows = (usize::from(room.height).saturating_sub(2) / records.series.len()).clamp(2, 6);
    let sample = |column: usize| column * taken / columns;
    let mut lines = Vec::new();
    for (number, (name, values)) in records.series.iter().enumerate() {
        let (least, peak) =
            values.iter().fold((0f32, 0f32), |(least, peak), &it| (least.min(it), peak.max(it)));
        let last = values.last().copied().unwrap_or(0.0);
        let (name, unit) = title_and_unit(name);
        let range = match least < 0.0 {
            true => format!("{} to {}{unit}", rounded(least), rounded(peak)),
            false => format!("at most {}{unit}", rounded(peak)),
        };
        let labels = [
            Span::styled(fit(name, MARGIN), Style::new().bold()),
            Span::styled(fit(&format!("{}{unit}, {range}", rounded(last)), MARGIN), ui.theme.faint()),
        ];
        // The top row is left partly empty, to part it from the chart above.
        let eighths = |column| {
            ((values.get(sample(column)).unwrap_or(&0.0) - least) / (peak - least).max(f32::MIN_POSITIVE)
                * (rows * 8 - 4) as f32)
                .round() as usize
        };
        for (row, label) in
            (0..rows).rev().zip(labels.into_iter().chain(std::iter::repeat(Span::raw(fit("", MARGIN)))))
        {
            let cell = |column| {
                [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"]
                    [eighths(column).saturating_sub(row * 8).min(8).max(usize::from(row == 0))]
            };
            lines.push(Line::from(vec![
                label,
                Span::styled(String::from_iter((0..columns).map(cell)), ui.theme.muted(series_hue(number))),
            ]));
        }
    }
    let tick_at = |column| Tick((sample(column) as u32).saturating_mul(records.every));
    lines.push(season_band(ui, columns, tick_at));
    let end = format!("day {}", ui.frame.now.day());
    lines.push(Line::styled(
        format!("{}{}{end}", fit("", MARGIN), fit("day 1", columns.saturating_sub(end.len()))),
        ui.theme.faint(),
    ));
    lines
}

fn season_band(ui: &Shared, columns: usize, tick_at: impl Fn(usize) -> Tick) -> Line<'static> {
    let seasons = Vec::from_iter(
        (0..columns).filter_map(|column| Some(ui.frame.rules.calendar.date(tick_at(column))?.season)),
    );
    let stretches = seasons.chunk_by(|a, b| a.name == b.name).map(|stretch| {
        let name = if stretch[0].name.len() <= stretch.len() { &stretch[0].name[..] } else { "" };
        Span::styled(
            format!("{name:─<0$}", stretch.len()),
            ui.theme.ink(stretch[0].colour.map_or(Hue::Moss, Colour::hue)),
        )
    });
    [Span::raw(fit("", MARGIN))].into_iter().chain(stretches).collect()
}

fn rounded(value: f32) -> String {
    reading(if value.abs() < 10.0 { (value * 10.0).round() / 10.0 } else { value.round() })
}
