//! What will happen, and the orders that it can be compared with.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::fan::{self, WEIGHED};
use super::sheet::{Lead, Sheet};
use crate::base::english::counted;
use crate::base::text::capitalised;
use crate::experiments::{Forecast, ForecastPlan, Outlook};
use crate::rules::Hue;
use crate::tui::kit::{hanging, paragraph, shortened, side_by_side};
use crate::tui::shared::Shared;

const GUTTER: usize = 3;
const LEAST_LISTED: usize = 3;

pub fn sheet(forecast: &Forecast, plan: &ForecastPlan, room: Rect, ui: &Shared) -> Sheet {
    let (theme, width, height) = (ui.theme, usize::from(room.width), usize::from(room.height));
    let is_tall = height > 24;
    let intro = format!(
        "The next {}, to day {}. {}{}",
        counted(plan.days as usize, "day"),
        forecast.until.day(),
        if forecast.with_course.is_some() { "Without the order: " } else { "" },
        forecast.who_plays()
    );
    let mut above = match forecast.verdict() {
        Some(verdict) if !is_tall => paragraph(&verdict, width, theme.ink(WEIGHED)),
        verdict => [
            paragraph(&intro, width, theme.faint()),
            paragraph(&verdict.unwrap_or_default(), width, theme.ink(WEIGHED)),
        ]
        .concat(),
    };
    let caveat = forecast.caveat(&ui.frame.rules).filter(|_| is_tall || forecast.with_course.is_none());
    above.extend(caveat.into_iter().flat_map(|it| {
        paragraph(&ui.with_keys(&format!("{it} <zoom> looks farther.")), width, theme.ink(Hue::Yellow))
    }));
    let told = |outlook: &Outlook, lead: &str, hue| {
        let most = if is_tall { 3 } else { 2 };
        let leads = [lead.to_owned()].into_iter().chain(std::iter::repeat(" ".repeat(lead.len())));
        let sentences = leads.zip(outlook.sentences(&ui.frame.rules)).take(most);
        Vec::from_iter(sentences.flat_map(|(lead, text)| {
            hanging(Span::styled(lead, theme.ink(hue)), &text, width, Style::new().bold())
        }))
    };
    match &forecast.with_course {
        Some(with) => above.extend(
            [told(&forecast.as_it_stands, "Without: ", Hue::Cyan), told(with, "With it: ", WEIGHED)].concat(),
        ),
        None => above.extend(told(&forecast.as_it_stands, "", Hue::Cyan)),
    }
    let charts = &forecast.as_it_stands.summary.charts;
    let (each, bands) = (width.saturating_sub(GUTTER) / 2, charts.len().div_ceil(2).max(1));
    let rows = (height.saturating_sub(above.len() + LEAST_LISTED + 2 + usize::from(is_tall)) / bands)
        .saturating_sub(1 + usize::from(is_tall))
        .clamp(1, 7);
    let drawn = |place: usize| {
        let other = forecast.with_course.as_ref().and_then(|it| it.summary.charts.get(place));
        let days = (is_tall || place / 2 + 1 == bands)
            .then(|| fan::days(forecast.from, forecast.until, each, theme));
        charts
            .get(place)
            .map(|it| [fan::lines(it, other, (each, rows), theme), Vec::from_iter(days)].concat())
            .unwrap_or_default()
    };
    for place in (0..charts.len()).step_by(2) {
        above.extend((is_tall && place == 0).then(Line::default));
        above.extend(side_by_side(drawn(place), drawn(place + 1), each + GUTTER));
    }
    above.extend(is_tall.then(|| {
        Line::styled("The line is the middle future, and 8 in 10 fall in the band. One that is won or lost stays as it ended.", theme.faint())
    }));
    above.push(theme.rule("Weigh an order", width));
    let mut sheet = Sheet { above, ..Sheet::default() };
    for course in ui.frame.status.inquiries.courses.iter() {
        let (mark, style) = if plan.weighed.as_ref() == Some(course) {
            ('●', theme.ink(WEIGHED))
        } else {
            ('○', Style::new())
        };
        let text = shortened(&format!("{mark} {}", capitalised(&course.text)), width);
        sheet.row(vec![Line::styled(text, style)], Lead::Weigh(course.clone()));
    }
    sheet
}
