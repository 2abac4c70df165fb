//! The selected NPC's scores over the last few hours, a line for each goal.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::symbols::Marker;
use ratatui::text::{Line, Span};
use ratatui::widgets::{self, Axis, Dataset, GraphType, Widget};

use crate::base::text::{duration, spaced};
use crate::rules::{Rules, TargetSpec};
use crate::tui::component::{Component, Response};
use crate::tui::intent::Intent;
use crate::tui::keys::{Action, Context};
use crate::tui::kit::{Click, Surface};
use crate::tui::shared::Shared;
use crate::tui::theme::{Theme, series_hue};
use crate::view::Chart;

pub struct Traces;

/// The top of the chart: the highest score, rounded up to a half.
pub fn top_of(chart: &Chart) -> f64 {
    let scores = chart.series.iter().flat_map(|series| &series.points).map(|point| point.1);
    scores.fold(0.5, |top: f64, score| top.max((score * 2.0).ceil() / 2.0))
}

pub fn label_of(goal: &str, rules: &Rules) -> String {
    let labelled = rules
        .names
        .goals
        .find(goal)
        .map(|id| &rules.goals[id])
        .filter(|goal| !matches!(goal.target, TargetSpec::Npc { .. }));
    labelled.map_or_else(|| spaced(goal), |goal| goal.labelled(None))
}

/// Each line's name in its colour, on as many rows as that takes.
pub fn legend(chart: &Chart, width: usize, rules: &Rules, theme: Theme) -> Vec<Line<'static>> {
    let mut lines: Vec<Line> = Vec::new();
    for (number, series) in chart.series.iter().enumerate() {
        let name =
            Span::styled(format!("{}  ", label_of(&series.goal, rules)), theme.ink(series_hue(number)));
        match lines.last_mut().filter(|line| line.width() + name.width() <= width + 2) {
            Some(line) => line.push_span(name),
            None => lines.push(name.into()),
        }
    }
    lines
}

/// A goal that is ruled out has no score, so its line breaks off and does not plunge.
pub fn draw_lines(chart: &Chart, area: Rect, surface: &mut Surface) {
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

impl Component for Traces {
    fn draw(&mut self, area: Rect, ui: &Shared, surface: &mut Surface) {
        let chart = ui.profile().map(|profile| &profile.chart);
        let span =
            chart.map(|chart| format!("last {}", duration(chart.to.since(chart.from)))).unwrap_or_default();
        let inside = surface.heading(area, "Score traces", &[&span], Some(Action::Timeline));
        let Some(chart) = chart else { return };
        let legend = legend(chart, inside.width.into(), &ui.frame.rules, ui.theme);
        let [plot, names] =
            Layout::vertical([Fill(1), Length((legend.len() as u16).min(inside.height / 3))]).areas(inside);
        let [scale, plot] = Layout::horizontal([Length(4), Fill(1)]).areas(plot);
        let label = |row: u16| match row {
            0 => format!("{:.1}┤", top_of(chart)),
            _ if row + 1 == scale.height => "  0┤".to_owned(),
            _ => "   │".to_owned(),
        };
        surface.lines(scale, (0..scale.height).map(|row| Line::styled(label(row), ui.theme.faint())));
        surface.lines(names, legend);
        draw_lines(chart, plot, surface);
        surface.target(inside, Click::Act(Action::Timeline));
    }

    fn contexts(&self, _: &Shared) -> Vec<Context> {
        vec![Context::List]
    }

    fn act(&mut self, action: Action, ui: &mut Shared) -> Response {
        if action != Action::Confirm {
            return Response::Ignored;
        }
        ui.post(Intent::Act(Action::Timeline));
        Response::Handled
    }
}
