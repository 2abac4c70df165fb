//! The selected NPC's scores over the last few hours, in a lane for each goal.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::base::text::{duration, spaced};
use crate::rules::{Hue, Rules, TargetSpec};
use crate::tui::component::{Component, Hint, Response};
use crate::tui::intent::Intent;
use crate::tui::keys::{Action, Context};
use crate::tui::kit::{Click, Surface, first_that_fits, padded};
use crate::tui::shared::Shared;
use crate::tui::theme::series_hue;
use crate::view::{Chart, Series};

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

/// The best score in each of `width` spans of time, and whether the goal was being pursued then.
fn columns(series: &Series, chart: &Chart, width: usize) -> Vec<(f64, bool)> {
    let (from, span) = (f64::from(chart.from.0), f64::from(chart.to.since(chart.from).max(1)));
    let column = |tick: f64| (((tick - from) / span * width as f64) as usize).min(width.saturating_sub(1));
    let mut columns = vec![(0.0, false); width];
    // A score holds until the next one.
    for (place, &(tick, score)) in series.points.iter().enumerate().filter(|_| width > 0) {
        let until = series.points.get(place + 1).map_or(tick, |next| next.0 - 1.0);
        columns[column(tick)..=column(until.max(tick))].iter_mut().for_each(|it| it.0 = score.max(it.0));
    }
    for (first, last, _) in chart.band.iter().filter(|(.., goal)| *goal == series.goal && width > 0) {
        columns[column(first.0.into())..=column(last.0.into())].iter_mut().for_each(|it| it.1 = true);
    }
    columns
}

/// One goal's scores as a skyline of `height` lines, which is bright where the goal was pursued.
fn lane(number: usize, chart: &Chart, width: usize, height: usize, ui: &Shared) -> Vec<Line<'static>> {
    const BLOCKS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];
    let (series, hue, name_width) = (&chart.series[number], series_hue(number), width * 2 / 5);
    let (bright, top) = (ui.theme.ink(hue), top_of(chart));
    let dim = if ui.theme.has_backgrounds() {
        bright.fg(ui.theme.colour(hue.ink().mixed(ui.theme.paper_colour(), 0.6)))
    } else {
        bright.dim()
    };
    let name = first_that_fits(
        &[label_of(&series.goal, &ui.frame.rules), spaced(&series.goal)],
        name_width.saturating_sub(1),
    );
    let columns = columns(series, chart, width - name_width);
    let line = |row: usize| {
        let cells = columns.iter().map(|&(score, is_pursued)| {
            // The top eighth is left clear, to part one lane from the next.
            let eighths = ((score / top * (8 * height - 1) as f64).ceil() as usize).max(is_pursued.into());
            Span::styled(
                BLOCKS[eighths.saturating_sub(8 * row).min(8)],
                if is_pursued { bright } else { dim },
            )
        });
        [Span::styled(padded(if row == 0 { &name } else { "" }, name_width), bright)]
            .into_iter()
            .chain(cells)
            .collect()
    };
    (0..height).rev().map(line).collect()
}

impl Component for Traces {
    fn draw(&mut self, area: Rect, ui: &Shared, surface: &mut Surface) {
        let chart = ui.profile().map(|profile| &profile.chart);
        let span =
            chart.map(|chart| format!("last {}", duration(chart.to.since(chart.from)))).unwrap_or_default();
        let inside = surface.heading(
            area,
            "Score traces",
            &[&format!("bright: did it, {span}"), "bright: did it", &span],
            Some(Action::Timeline),
        );
        let Some(chart) = chart else { return };
        let (width, room) = (usize::from(inside.width), usize::from(inside.height));
        // Where not all fit, those that were pursued come first.
        let mut shown = Vec::from_iter(0..chart.series.len());
        shown.sort_by_key(|&number| chart.band.iter().all(|(.., goal)| *goal != chart.series[number].goal));
        shown.truncate(room);
        shown.sort_unstable();
        let height = (room / shown.len().max(1)).clamp(1, 3);
        surface.lines(inside, shown.into_iter().flat_map(|number| lane(number, chart, width, height, ui)));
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

    fn hint(&self, _: &Shared) -> Option<Hint> {
        Hint::new(
            Hue::Grey,
            "How much they wanted each thing. It is bright where they did it. <confirm> opens the timeline.",
        )
    }
}
