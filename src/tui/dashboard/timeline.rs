//! The selected NPC over time, and the way into the past: a chart of its scores over a band of what it did.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::symbols::Marker;
use ratatui::text::{Line, Span};
use ratatui::widgets::{self, Axis, Dataset, GraphType, Widget};

use super::traces::{label_of, top_of};
use crate::base::text::{duration, fit};
use crate::base::{TICKS_PER_DAY, Tick};
use crate::game::{Request, Seek};
use crate::rules::Hue;
use crate::tui::component::{Component, Hint, Response};
use crate::tui::intent::Intent;
use crate::tui::keys::{Action, Context};
use crate::tui::kit::{Surface, first_that_fits};
use crate::tui::shared::Shared;
use crate::tui::theme::series_hue;
use crate::view::{Chart, SPANS, ViewRequest};

#[derive(Default)]
pub struct Timeline {
    /// How many ticks it shows, while it is open.
    span: Option<u32>,
    /// Where time runs from left to right.
    area: Rect,
}

fn column_of(tick: Tick, chart: &Chart, area: Rect) -> u16 {
    let last = u64::from(area.width.saturating_sub(1));
    let span = u64::from(chart.to.since(chart.from).max(1));
    area.x + ((u64::from(tick.since(chart.from)) * last + span / 2) / span).min(last) as u16
}

/// Each stretch has its goal's name on it, if that fits, and a mark where it begins.
fn draw_band(chart: &Chart, area: Rect, ui: &Shared, surface: &mut Surface) {
    for (first, last, goal) in &chart.band {
        let (left, right) = (column_of(*first, chart, area), column_of(*last, chart, area));
        let hue = chart.series.iter().position(|series| series.goal == *goal).map_or(Hue::Grey, series_hue);
        let width = usize::from(right - left) + 1;
        let name = first_that_fits(&[format!("▏{}", label_of(goal, &ui.frame.rules)), "▏".to_owned()], width);
        let mut room = Rect { x: left, width: width as u16, ..area }.intersection(area);
        surface.put(&mut room, Span::styled(fit(&name, width), ui.theme.filling(hue)), None);
    }
}

fn draw_hours(chart: &Chart, area: Rect, cursor: Rect, surface: &mut Surface) {
    const LABEL: u32 = 10;
    let ticks_in_label = LABEL * chart.to.since(chart.from) / u32::from(area.width).max(1);
    let every =
        [30, 60, 180, 360, 720].into_iter().find(|&every| every >= ticks_in_label).unwrap_or(TICKS_PER_DAY);
    // Tick 0 is at six in the morning.
    for tick in (chart.from.0..=chart.to.0).map(Tick).filter(|tick| tick.is_turn(every, 360)) {
        let label = if tick.hour() == 0.0 {
            format!("╵day {}", tick.day())
        } else {
            format!("╵{}", tick.time_of_day())
        };
        let place = Rect { x: column_of(tick, chart, area), width: label.chars().count() as u16, ..area };
        if place.right() <= area.right() && !place.intersects(cursor) {
            surface.lines(place, [Line::styled(label, surface.theme.faint())]);
        }
    }
}

/// A goal that is ruled out has no score, so its line breaks off and does not plunge.
fn draw_lines(chart: &Chart, area: Rect, surface: &mut Surface) {
    let theme = surface.theme;
    let stretches = chart.series.iter().enumerate().flat_map(|(number, series)| {
        let line = Dataset::default()
            .marker(Marker::Braille)
            .graph_type(GraphType::Line)
            .style(theme.ink(series_hue(number)));
        series
            .points
            .split(|point| point.1 <= 0.0)
            .filter(|points| !points.is_empty())
            .map(move |points| line.clone().data(points))
    });
    widgets::Chart::new(stretches.collect())
        .style(theme.paper())
        .x_axis(Axis::default().bounds([chart.from.0.into(), chart.to.0.into()]))
        .y_axis(Axis::default().bounds([0.0, top_of(chart)]))
        .render(area, surface.buffer);
}

impl Timeline {
    pub fn open(&mut self) {
        self.span.get_or_insert(SPANS[0]);
    }

    pub fn close(&mut self) {
        self.span = None;
    }

    pub fn is_open(&self) -> bool {
        self.span.is_some()
    }
}

impl Component for Timeline {
    fn draw(&mut self, area: Rect, ui: &Shared, surface: &mut Surface) {
        let (mut heading, inside) = surface.band(area);
        let (Some(profile), theme) = (ui.profile(), ui.theme) else { return };
        let (chart, now) = (&profile.chart, ui.frame.status.target);
        surface.put(&mut heading, surface.title(&format!("{}'s timeline", profile.name)), None);
        for (number, series) in chart.series.iter().enumerate() {
            let name = format!(" {} ", label_of(&series.goal, &ui.frame.rules));
            surface.put(&mut heading, Span::styled(name, theme.ink(series_hue(number))), None);
        }
        let span = duration(self.span.unwrap_or(0));
        surface.corner(
            heading,
            &[&format!("{span}, scores 0 to {:.1}", top_of(chart)), &span],
            Some(Action::Zoom),
        );
        self.area = inside;
        if inside.is_empty() {
            return;
        }
        let [plot, band, axis] = Layout::vertical([Fill(1), Length(1), Length(1)]).areas(inside);
        draw_lines(chart, plot, surface);
        draw_band(chart, band, ui, surface);
        let x = column_of(now, chart, inside);
        for y in plot.top()..plot.bottom() {
            if surface.buffer[(x, y)].symbol().trim_matches([' ', '⠀']).is_empty() {
                surface.buffer.set_string(x, y, "│", theme.accent());
            }
        }
        let (left, label) = match x + 7 <= axis.right() {
            true => (x, format!("▲{} ", now.time_of_day())),
            false => (x.saturating_sub(6), format!(" {}▲", now.time_of_day())),
        };
        let cursor = Rect { x: left, width: 7, ..axis }.intersection(axis);
        surface.lines(cursor, [Line::styled(label, theme.accent())]);
        draw_hours(chart, axis, cursor, surface);
    }

    fn contexts(&self, _: &Shared) -> Vec<Context> {
        vec![Context::Timeline]
    }

    fn act(&mut self, action: Action, ui: &mut Shared) -> Response {
        match action {
            Action::Move(0, dy, _) => {
                ui.request(Request::Seek(if dy < 0 { Seek::PreviousDecision } else { Seek::NextDecision }))
            }
            // A press goes about one column, so that the cursor is seen to move.
            Action::Move(dx, _, is_far) => {
                let stride = (self.span.unwrap_or(0) / 240).max(1) as i32 * if is_far { 30 } else { 2 };
                ui.request(Request::Seek(Seek::By(dx * stride)));
            }
            Action::Zoom => {
                self.span = SPANS.into_iter().find(|&span| Some(span) > self.span).or(Some(SPANS[0]))
            }
            Action::Confirm => ui.post(Intent::Act(Action::Inspect)),
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn point(&mut self, mouse: MouseEvent, ui: &mut Shared) -> Response {
        let chart = ui
            .profile()
            .map(|it| &it.chart)
            .filter(|_| self.area.contains(Position::new(mouse.column, mouse.row)));
        match (mouse.kind, chart) {
            (
                MouseEventKind::Down(MouseButton::Left) | MouseEventKind::Drag(MouseButton::Left),
                Some(chart),
            ) => {
                let along = u32::from(mouse.column - self.area.x) * chart.to.since(chart.from)
                    / u32::from(self.area.width - 1).max(1);
                ui.request(Request::Seek(Seek::To(chart.from + along)));
                Response::Handled
            }
            (MouseEventKind::ScrollUp, _) => self.act(Action::Move(-1, 0, false), ui),
            (MouseEventKind::ScrollDown, _) => self.act(Action::Move(1, 0, false), ui),
            _ => Response::Ignored,
        }
    }

    fn ask(&self, request: &mut ViewRequest, _: &Shared) {
        request.timeline = self.span;
    }

    fn hint(&self, ui: &Shared) -> Option<Hint> {
        Hint::new(Hue::Grey, "<left> goes back in time, and <up> to the decision before. Or click.")
            .filter(|_| !ui.is_in_past())
    }
}
