//! What has happened. What matters most has the first claim on the room, and what fits is shown newest first.

use std::cmp::Reverse;

use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};

use crate::base::TICKS_PER_DAY;
use crate::rules::Hue;
use crate::tui::component::{Component, Hint, Response};
use crate::tui::intent::Intent;
use crate::tui::keys::{Action, Context};
use crate::tui::kit::{Click, Entry, Surface, hanging, shortened, stepped};
use crate::tui::shared::Shared;
use crate::view::{self, Tone};

#[derive(Default)]
pub struct News {
    row: usize,
    /// The lines that were last drawn.
    shown: Vec<view::Line>,
}

impl News {
    fn lines(news: &view::Line, width: usize, height: usize, ui: &Shared) -> Vec<Line<'static>> {
        let is_recent =
            ui.frame.now.since(news.tick) < TICKS_PER_DAY / 2 || news.tick.day() == ui.frame.now.day();
        let when = if is_recent { news.tick.time_of_day() } else { format!("day {}", news.tick.day()) };
        let flag = if news.tone == Tone::Alert && !ui.theme.has_backgrounds() { '!' } else { ' ' };
        let widest = 5.max("day ".len() + ui.frame.now.day().ilog10() as usize + 1);
        let (lead, style) =
            (Span::styled(format!("{when:>widest$}{flag}"), ui.theme.faint()), ui.theme.tone(news.tone));
        let room = width.saturating_sub(lead.width() + 4) * height;
        hanging(lead, &shortened(&news.text, room), width, style)
    }
}

impl Component for News {
    fn draw(&mut self, area: Rect, ui: &Shared, surface: &mut Surface) {
        // A strip of a few lines has no room for a heading.
        let inside = match area.height {
            ..4 => area.inner(Margin::new(1, 0)),
            _ => surface.heading(area, "News", &["<news> all"], Some(Action::News)),
        };
        let (width, height) = (usize::from(inside.width), usize::from(inside.height));
        let mut room = height;
        let fits = |(_, lines): &(&view::Line, Vec<Line>)| {
            room.checked_sub(lines.len()).map(|left| room = left).is_some()
        };
        // A strip has no room to repeat the status line, which is just below it.
        let below = super::advice::fresh_alert(ui).filter(|_| area.height < 4);
        let news = ui.frame.news.iter().filter(|news| below.is_none_or(|alert| alert.text != news.text));
        let mut chosen =
            Vec::from_iter(news.map(|news| (news, Self::lines(news, width, height, ui))).filter(fits));
        chosen.sort_by_key(|(news, _)| Reverse(news.tick));
        self.shown = chosen.iter().map(|&(news, _)| news.clone()).collect();
        self.row = self.row.min(chosen.len().saturating_sub(1));
        let entries = chosen
            .into_iter()
            .enumerate()
            .flat_map(|(row, (_, lines))| lines.into_iter().map(move |line| Entry::row(row, line)));
        surface.list(inside, entries.collect(), Some(self.row));
    }

    fn contexts(&self, _: &Shared) -> Vec<Context> {
        vec![Context::List]
    }

    fn act(&mut self, action: Action, ui: &mut Shared) -> Response {
        match action {
            Action::Move(0, dy, is_far) => self.row = stepped(self.row, dy, is_far, self.shown.len()),
            Action::Confirm => ui.post(
                self.shown
                    .get(self.row)
                    .and_then(|news| news.at)
                    .map_or(Intent::Act(Action::News), Intent::Show),
            ),
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn click(&mut self, click: Click, ui: &mut Shared) -> Response {
        let Click::Row(row) = click else { return Response::Ignored };
        self.row = row;
        self.act(Action::Confirm, ui)
    }

    fn hint(&self, _: &Shared) -> Option<Hint> {
        Hint::new(Hue::Grey, "<confirm> goes to where it happened, and <news> shows all the news.")
    }
}
