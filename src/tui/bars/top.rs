//! The top line: the hour, the season, the pace, and the colony's chief figures.

use std::cmp::Ordering;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::base::english::counted;
use crate::base::text::{capitalised, duration, reading, spaced, title_and_unit};
use crate::game::NORMAL_RATE;
use crate::rules::{Colour, Hue};
use crate::tui::keys::Action;
use crate::tui::kit::{Click, Surface, shortened};
use crate::tui::shared::Shared;
use crate::view::{Headline, Pace};

/// Narrower than this, the world's name and the weather are left out.
const WIDE: u16 = 110;

pub fn draw_top(mut room: Rect, ui: &Shared, surface: &mut Surface) {
    let (frame, theme, is_wide) = (&ui.frame, ui.theme, room.width >= WIDE);
    let act = |action| Some(Click::Act(action));
    surface.clear(room, theme.band());
    if is_wide {
        surface.put(
            &mut room,
            Span::styled(format!(" {} ", shortened(&frame.name, 24)), theme.accent()),
            act(Action::StoryPage),
        );
    }
    surface.put(&mut room, clock(is_wide, ui), act(Action::Timeline));
    surface.put(&mut room, Span::styled(" ‹", theme.faint()), act(Action::Slower));
    surface.put(&mut room, pace(ui), act(Action::Pause));
    surface.put(&mut room, Span::styled("› ", theme.faint()), act(Action::Faster));
    // On a narrow screen in a storm, the stores matter more than who is playing.
    let is_pressed = !is_wide && frame.is_sheltering && is_stormy(ui);
    let flags = [
        (
            (!frame.questions.is_empty()).then(|| Span::styled(" DECIDE ", theme.chip(Hue::Yellow))),
            act(Action::Questions),
        ),
        (
            (!frame.markets.is_empty()).then(|| Span::styled(" TRADE ", theme.chip(Hue::Green))),
            act(Action::Trade),
        ),
        (frame.is_sheltering.then(|| Span::styled(" SHELTER ", theme.chip(Hue::Red))), act(Action::Shelter)),
        (
            (frame.has_steward && !is_pressed).then(|| {
                Span::styled(if frame.is_consulted { " advised " } else { " steward " }, theme.ink(Hue::Cyan))
            }),
            act(Action::StoryPage),
        ),
        (frame.status.director.map(|status| Span::styled(format!(" {status} "), theme.ink(Hue::Cyan))), None),
        ((!frame.rules.tuning.is_empty()).then(|| Span::styled(" tuned ", theme.ink(Hue::Yellow))), None),
        (
            Some(frame.status.breakpoints.len()).filter(|&count| count > 0).map(|count| {
                Span::styled(format!(" {} ", counted(count, "breakpoint")), theme.ink(Hue::Pink))
            }),
            None,
        ),
    ];
    flags
        .into_iter()
        .filter_map(|(flag, click)| Some((flag?, click)))
        .for_each(|(flag, click)| surface.put(&mut room, flag, click));
    for headline in &frame.headlines {
        surface.put(&mut room, figure(headline, is_wide, ui), act(Action::Stock));
    }
    // What falls short of its target comes next, as far as there is room.
    for stock in frame.stocks.iter().filter(|stock| stock.owned < stock.target.into()) {
        let name = frame.rules.plural_of(stock.goods);
        let count = Span::styled(format!("{}/{} ", stock.owned, stock.target), theme.ink(Hue::Yellow));
        if frame.headlines.iter().all(|headline| headline.title != name) {
            surface.put(
                &mut room,
                vec![Span::styled(format!("  {name} "), theme.faint()), count],
                act(Action::Stock),
            );
        }
    }
}

/// Weather that does not come by chance has a cause, such as a blizzard, and is named however narrow the screen.
fn is_stormy(ui: &Shared) -> bool {
    ui.frame.picture.sky.weather.as_ref().is_some_and(|weather| weather.chance == 1.0)
}

fn clock(is_wide: bool, ui: &Shared) -> Line<'static> {
    let (frame, theme, sky) = (&ui.frame, ui.theme, &ui.frame.picture.sky);
    let (sign, hue) = if sky.darkness > 0.5 { ('☾', Hue::Blue) } else { ('☼', Hue::Yellow) };
    let mut spans = vec![
        Span::styled(format!(" {sign} "), theme.ink(hue)),
        Span::styled(frame.now.time_of_day(), Style::new().bold()),
    ];
    spans.extend((is_wide || !is_stormy(ui)).then(|| Span::raw(format!("  Day {}", frame.now.day()))));
    if let Some(date) = frame.rules.calendar.date(frame.now) {
        let hue = if date.season.is_snowy() {
            Hue::Cyan
        } else {
            date.season.colour.map_or(Hue::Green, Colour::hue)
        };
        let year = if date.year > 1 && is_wide { format!(", year {}", date.year) } else { String::new() };
        let season =
            format!("  {} {}/{}{year}", capitalised(&spaced(&date.season.name)), date.day, date.season.days);
        spans.push(Span::styled(season, theme.ink(hue)));
    }
    // The weather has room kept for it, so that what comes after does not move under the mouse.
    let weather = sky.weather.as_ref().map(|weather| capitalised(&spaced(&weather.name))).unwrap_or_default();
    spans.extend((is_wide || is_stormy(ui)).then(|| Span::raw(format!("  {weather:<8}"))));
    Line::from(spans)
}

fn pace(ui: &Shared) -> Span<'static> {
    let (now, status) = (ui.frame.now, &ui.frame.status);
    let asked = status
        .speed
        .map_or("max".to_owned(), |rate| format!("{}×", reading(rate as f32 / NORMAL_RATE as f32)));
    let speed = match status.speed_reached {
        Some(reached) if status.speed.is_none() => format!("max {:.0}×", reached / NORMAL_RATE as f32),
        Some(reached) => format!("{:.1}× of {asked}", reached / NORMAL_RATE as f32),
        None => asked,
    };
    let (text, hue) = match status.pace {
        _ if now < status.target => {
            (format!("REWINDING: {} to go", counted(status.target.since(now) as usize, "tick")), Hue::Purple)
        }
        pace if ui.is_in_past() => {
            let playing = if pace == Pace::Paused { String::new() } else { format!(" ► {speed}") };
            (format!("THE PAST, {} ago{playing}", duration(status.present.since(now))), Hue::Purple)
        }
        Pace::Paused => (format!("PAUSED {speed}"), Hue::Orange),
        Pace::Running => (format!("► {speed}"), Hue::Green),
        Pace::ToDecision(..) => ("► to the next choice".to_owned(), Hue::Green),
        Pace::ToIdle(_) => ("► until it is done".to_owned(), Hue::Green),
    };
    Span::styled(format!(" {text:^9} "), ui.theme.chip(hue))
}

fn figure(headline: &Headline, is_wide: bool, ui: &Shared) -> Vec<Span<'static>> {
    let arrow = match headline.trend {
        Ordering::Less => "↓",
        Ordering::Equal => " ",
        Ordering::Greater => "↑",
    };
    let (title, unit) = title_and_unit(&headline.title);
    vec![
        Span::styled(format!("{}{title} ", if is_wide { "  " } else { " " }), ui.theme.faint()),
        Span::styled(
            format!("{:.0}{unit}", headline.value.floor()),
            if headline.value < 1.0 { ui.theme.ink(Hue::Yellow).bold() } else { Style::new().bold() },
        ),
        Span::styled(arrow, ui.theme.ink(if headline.trend.is_lt() { Hue::Yellow } else { Hue::Green })),
    ]
}
