//! The selected colonist over time: a band of what they did, and a chart of their scores.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::style::Style;
use ratatui::symbols::Marker;
use ratatui::text::{Line, Span};
use ratatui::widgets::{self, Axis, Dataset, GraphType, Widget};

use crate::base::text::{duration, spaced};
use crate::base::{TICKS_PER_DAY, Tick};
use crate::tui::app::App;
use crate::tui::layout::Panel;
use crate::tui::widgets::{clip, fit};
use crate::view::Chart;

/// The top of the chart: the highest score, rounded up to a half.
pub fn top_of(chart: &Chart) -> f64 {
    chart
        .series
        .iter()
        .flat_map(|series| &series.points)
        .fold(0.5, |top: f64, point| top.max((point.1 * 2.0).ceil() / 2.0))
}

fn column_of(tick: Tick, chart: &Chart, area: Rect) -> u16 {
    let last = u64::from(area.width.saturating_sub(1));
    let span = u64::from(chart.to.since(chart.from).max(1));
    area.x + ((u64::from(tick.since(chart.from)) * last + span / 2) / span).min(last) as u16
}

impl App {
    pub fn tick_at(&self, point: Position) -> Option<Tick> {
        let (inside, chart) = (self.areas.inside(Panel::Timeline), &self.profile()?.chart);
        let column = u32::from(inside.contains(point).then(|| point.x - inside.x)?);
        Some(chart.from + column * chart.to.since(chart.from) / u32::from(inside.width - 1).max(1))
    }

    pub(super) fn draw_timeline(&self, buffer: &mut Buffer) {
        let name = self.profile().map_or("", |profile| &profile.name);
        let scale = self
            .profile()
            .map_or(String::new(), |profile| format!(", scores 0 to {:.1}", top_of(&profile.chart)));
        let corner = format!("{}{scale}", duration(self.timeline.unwrap_or(0)));
        let inside = self.frame_panel(Panel::Timeline, &format!("Timeline: {name}"), &corner, buffer);
        let Some(chart) = self.profile().map(|profile| &profile.chart).filter(|_| !inside.is_empty()) else {
            return;
        };
        let [plot, band, axis] = Layout::vertical([Fill(1), Length(1), Length(1)]).areas(inside);
        self.draw_series(chart, plot, buffer);
        self.draw_band(chart, band, buffer);

        let legend = Line::from([vec![Span::raw(" ")], self.legend(chart)].concat());
        let border =
            Rect { y: inside.bottom(), height: 1, width: inside.width.min(legend.width() as u16), ..inside };
        legend.render(border, buffer);

        let x = column_of(self.frame.status.target, chart, inside);
        for y in plot.top()..plot.bottom() {
            if buffer[(x, y)].symbol().trim_matches([' ', '⠀']).is_empty() {
                buffer.set_string(x, y, "│", self.theme.accent());
            }
        }
        let time = self.frame.status.target.time_of_day();
        let (left, label) = if x + 7 <= axis.right() {
            (x, format!("▲{time} "))
        } else {
            (x.saturating_sub(6), format!(" {time}▲"))
        };
        let cursor = Rect { x: left, width: 7, ..axis }.intersection(axis);
        Line::styled(label, self.theme.accent()).render(cursor, buffer);
        self.draw_hours(chart, axis, cursor, buffer);
    }

    pub(super) fn legend(&self, chart: &Chart) -> Vec<Span<'static>> {
        let named = chart.series.iter().enumerate();
        named
            .map(|(number, series)| {
                Span::styled(format!("{} ", spaced(&series.goal)), self.theme.series(number))
            })
            .collect()
    }

    pub(super) fn draw_series(&self, chart: &Chart, area: Rect, buffer: &mut Buffer) {
        let lines = chart.series.iter().enumerate().map(|(number, series)| {
            Dataset::default()
                .data(&series.points)
                .marker(Marker::Braille)
                .graph_type(GraphType::Line)
                .style(self.theme.series(number))
        });
        widgets::Chart::new(lines.collect())
            .x_axis(Axis::default().bounds([chart.from.0.into(), chart.to.0.into()]))
            .y_axis(Axis::default().bounds([0.0, top_of(chart)]))
            .render(area, buffer);
    }

    /// Each stretch has its goal's name on it, as far as that fits, and a mark where it begins.
    fn draw_band(&self, chart: &Chart, area: Rect, buffer: &mut Buffer) {
        for (first, last, goal) in chart.band.iter().filter(|_| !area.is_empty()) {
            let (left, right) = (column_of(*first, chart, area), column_of(*last, chart, area));
            let number = chart.series.iter().position(|series| series.goal == *goal);
            let style = number.map_or(self.theme.faint(), |number| self.theme.series(number));
            let width = usize::from(right - left) + 1;
            let name = if width > 2 { format!("▏{}", spaced(goal)) } else { spaced(goal) };
            buffer.set_string(
                left,
                area.y,
                fit(clip(&name, width), width),
                Style::reset().patch(style).reversed(),
            );
        }
    }

    fn draw_hours(&self, chart: &Chart, area: Rect, cursor: Rect, buffer: &mut Buffer) {
        const LABEL: u32 = 10;
        let ticks_in_label = LABEL * chart.to.since(chart.from) / u32::from(area.width).max(1);
        let every = [30, 60, 180, 360, 720]
            .into_iter()
            .find(|&every| every >= ticks_in_label)
            .unwrap_or(TICKS_PER_DAY);
        // Tick 0 is at six in the morning.
        for tick in (chart.from.0..=chart.to.0).map(Tick).filter(|tick| tick.is_turn(every, 360)) {
            let label = if tick.hour() == 0.0 {
                format!("╵day {}", tick.day())
            } else {
                format!("╵{}", tick.time_of_day())
            };
            let place = Rect { x: column_of(tick, chart, area), width: label.chars().count() as u16, ..area };
            if place.right() <= area.right() && !place.intersects(cursor) {
                Line::styled(label, self.theme.faint()).render(place, buffer);
            }
        }
    }
}
