//! The task board: what is stuck and why, who is doing what, and what is open.

use crossterm::event::KeyEvent;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::finder::Finder;
use crate::base::english::counted;
use crate::game::Request;
use crate::rules::Hue;
use crate::systems::Draft;
use crate::tui::component::{Component, Hint, Response};
use crate::tui::intent::Intent;
use crate::tui::keys::{Action, Context};
use crate::tui::kit::{Click, Entry, Surface, between, first_that_fits, paragraph, stepped, wrap};
use crate::tui::shared::{Shared, next_priority};
use crate::view::{TaskGroup, ViewRequest};
use crate::world::{Priority, TeamId};

#[derive(Default)]
pub struct Tasks {
    finder: Finder,
    row: usize,
}

impl Tasks {
    fn group<'a>(&self, ui: &'a Shared) -> Option<&'a TaskGroup> {
        ui.frame.board.groups.get(self.row).or(ui.frame.board.groups.last())
    }

    fn lines(group: &TaskGroup, width: usize, ui: &Shared) -> Vec<Line<'static>> {
        let (theme, holders, waiting) = (ui.theme, group.holders(), group.waiting());
        let state = match &holders[..] {
            [] if group.first().is_stuck => Span::styled(group.first().state(), theme.ink(Hue::Yellow)),
            [] => Span::styled(group.first().state(), theme.faint()),
            [first, ..] => {
                let token = ui
                    .frame
                    .rows
                    .rows
                    .iter()
                    .find(|npc| npc.name == *first && holders.len() == 1)
                    .map(|npc| npc.token);
                let ways = [holders.join(", "), counted(holders.len(), "person")];
                Span::styled(
                    first_that_fits(&ways, (width / 3).max(8)),
                    token.map_or(theme.ink(Hue::Green), |it| theme.coloured(it.colour)),
                )
            }
        };
        let flag = match group.first().priority {
            Priority::High => "↑ ",
            Priority::Normal => "",
            Priority::Low => "↓ ",
        };
        let text = format!(
            "{flag}{}{}",
            group.text,
            waiting.map(|reason| format!(": {reason}")).unwrap_or_default()
        );
        let first =
            wrap(&text, width.saturating_sub(state.width() + 1)).into_iter().next().unwrap_or_default();
        let rest = wrap(text.strip_prefix(&first).unwrap_or_default(), width.saturating_sub(2));
        let rest = rest.into_iter().map(|line| Line::raw(format!("  {line}")));
        [between(Line::raw(first), state, width)].into_iter().chain(rest).collect()
    }
}

impl Component for Tasks {
    fn draw(&mut self, area: Rect, ui: &Shared, surface: &mut Surface) {
        let board = &ui.frame.board;
        let (stuck, over) = (
            board.groups.iter().filter(|it| it.first().is_stuck).count(),
            if board.has_more { "over " } else { "" },
        );
        let count = format!("{over}{}", board.groups.len());
        let fuller = match (self.finder.text(), stuck) {
            ("", 0) => count.clone(),
            ("", _) => format!("{stuck} of {count} stuck"),
            (typed, _) => format!("{count} with “{typed}”"),
        };
        let title = if board.team == TeamId::PLAYER {
            "Tasks".to_owned()
        } else {
            format!("Tasks of {}", board.team_name)
        };
        let inside = surface.heading(area, &title, &[&fuller, &count], Some(Action::Find));
        let width = usize::from(inside.width);
        if board.groups.is_empty() && self.finder.text().is_empty() {
            let advice =
                "The board is empty. Tasks come from sites (<build>), targets (<stock>) and marks (<mark>).";
            return surface.lines(inside, paragraph(&ui.with_keys(advice), width, ui.theme.faint()));
        }
        self.row = if surface.has_focus { self.row.min(board.groups.len().saturating_sub(1)) } else { 0 };
        let rows = board.groups.iter().enumerate().take(self.row + usize::from(inside.height) + 1);
        let entries = rows.flat_map(|(row, group)| {
            Self::lines(group, width, ui).into_iter().map(move |line| Entry::row(row, line))
        });
        surface.list(inside, entries.collect(), Some(self.row));
    }

    fn contexts(&self, _: &Shared) -> Vec<Context> {
        vec![Context::Tasks, Context::List]
    }

    fn is_typing(&self) -> bool {
        self.finder.is_typing
    }

    fn key(&mut self, key: KeyEvent, _: &mut Shared) -> Response {
        self.finder.key(key)
    }

    fn paste(&mut self, text: &str, _: &mut Shared) {
        self.finder.paste(text);
    }

    fn leave(&mut self) {
        self.finder.is_typing = false;
    }

    fn act(&mut self, action: Action, ui: &mut Shared) -> Response {
        if action == Action::Find {
            self.finder.is_typing = true;
            return Response::Handled;
        }
        let Some(group) = self.group(ui).cloned() else {
            return if action == Action::Back && self.finder.clear() {
                Response::Handled
            } else {
                Response::Ignored
            };
        };
        let task = group.first();
        match action {
            Action::Move(0, dy, is_far) => {
                self.row = stepped(self.row, dy, is_far, ui.frame.board.groups.len())
            }
            Action::Confirm => ui
                .intents
                .extend(task.at.map(Intent::Show).or(task.goods(&ui.frame.rules).map(Intent::Stores))),
            Action::Who => {
                let work =
                    group.text.chars().take(1).flat_map(char::to_lowercase).chain(group.text.chars().skip(1));
                ui.intents.extend(
                    task.question(ui.frame.board.team).map(|question| Intent::Who(question, work.collect())),
                );
            }
            Action::Priority => {
                let mut orders = Vec::from_iter(
                    group.tasks.iter().filter_map(|it| it.with_priority(next_priority(task.priority))),
                );
                orders.dedup();
                ui.request(Request::Give(Draft::Orders(orders)));
            }
            Action::Cancel if task.at.is_none() => {
                ui.complain("That task serves a target, which <stock> can lower.")
            }
            Action::Cancel => ui.request(Request::Give(Draft::Orders(
                group.tasks.iter().filter_map(|task| task.cancellation()).collect(),
            ))),
            Action::Back if self.finder.clear() => {}
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn click(&mut self, click: Click, ui: &mut Shared) -> Response {
        let Click::Row(row) = click else { return Response::Ignored };
        self.row = row;
        ui.intents.extend(self.group(ui).and_then(|group| group.first().at).map(Intent::Reveal));
        Response::Handled
    }

    fn ask(&self, request: &mut ViewRequest, _: &Shared) {
        request.filters.tasks = self.finder.text().to_owned();
    }

    fn hint(&self, _: &Shared) -> Option<Hint> {
        if let Some(hint) = self.finder.hint("a task, item or name") {
            return Some(hint);
        }
        Hint::new(
            Hue::Grey,
            "<who> asks who would do it, <priority> changes its priority and <cancel> cancels it.",
        )
    }
}
