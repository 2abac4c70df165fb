//! A question from the world, and its answers.

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::base::text::duration;
use crate::rules::Hue;
use crate::tui::component::{Component, Hint, Response};
use crate::tui::intent::Intent;
use crate::tui::keys::{Action, Context};
use crate::tui::kit::{Click, Entry, Surface, hanging, paragraph, shortened, stepped};
use crate::tui::shared::Shared;
use crate::view::QuestionShown;
use crate::world::Order;

const WIDTH: usize = 74;

pub struct Questions {
    /// The name of the one that is shown.
    name: String,
    /// At first there is none, so that an Enter which was meant for something else answers nothing.
    row: Option<usize>,
}

impl Questions {
    /// It opens at the newest, or else at the one that has waited longest.
    pub fn new(is_news: bool, ui: &Shared) -> Option<Self> {
        let question = if is_news { ui.frame.questions.last() } else { ui.frame.questions.first() };
        Some(Self { name: question?.name.clone(), row: None })
    }

    fn shown<'a>(&self, ui: &'a Shared) -> Option<&'a QuestionShown> {
        ui.frame.questions.iter().find(|question| question.name == self.name)
    }

    /// Goes on to another question, if one is waiting.
    fn choose(&mut self, row: usize, ui: &mut Shared) -> Response {
        let Some(option) = self.shown(ui).and_then(|question| question.options.get(row)) else {
            return Response::Handled;
        };
        self.row = Some(row);
        if option.lacks.is_some() {
            return Response::Handled;
        }
        ui.order(Order::Answer { question: self.name.clone(), option: option.name.clone() });
        let Some(next) = ui.frame.questions.iter().find(|question| question.name != self.name) else {
            return Response::Close;
        };
        *self = Self { name: next.name.clone(), row: None };
        Response::Handled
    }
}

impl Component for Questions {
    fn draw(&mut self, area: Rect, ui: &Shared, surface: &mut Surface) {
        let (theme, width) = (ui.theme, WIDTH.min(usize::from(area.width).saturating_sub(4)));
        let Some(question) = self.shown(ui) else { return };
        let mut text = paragraph(&question.text, width, Style::new());
        text.extend(question.portrait.iter().flat_map(|line| paragraph(line, width, theme.ink(Hue::Cyan))));
        let entries = Vec::from_iter(question.options.iter().enumerate().flat_map(|(row, option)| {
            let style = if option.lacks.is_some() { theme.faint() } else { Style::new().bold() };
            let mut lines =
                hanging(Span::styled(format!("{} ", row + 1), theme.accent()), &option.text, width, style);
            lines.extend(hanging(Span::raw("  "), &option.about, width, theme.faint()));
            let lack = option.lacks.as_ref().map(|lack| format!("It needs {lack}.")).unwrap_or_default();
            lines.extend(hanging(Span::raw("  "), &lack, width, theme.ink(Hue::Red)));
            lines.into_iter().map(move |line| Entry::row(row, line))
        }));
        let default = question.options.iter().find(|it| it.is_default).map_or("", |it| &it.text);
        let wait =
            shortened(&format!("With no answer in {}: {default}", duration(question.ticks_left)), width);
        let inside = surface.window(area, &question.title, width, text.len() + entries.len() + 3);
        let most_text = text.len().min(
            (usize::from(inside.height) / 2)
                .max(usize::from(inside.height).saturating_sub(entries.len() + 3)),
        ) as u16;
        let [above, _, list, _, foot] =
            Layout::vertical([Length(most_text), Length(1), Fill(1), Length(1), Length(1)]).areas(inside);
        surface.lines(above, text);
        surface.list(list, entries, self.row);
        surface.lines(foot, [Line::styled(wait, theme.ink(Hue::Yellow))]);
    }

    fn contexts(&self, _: &Shared) -> Vec<Context> {
        [Context::Asked].into_iter().chain(self.row.map(|_| Context::Menu)).collect()
    }

    fn key(&mut self, key: KeyEvent, ui: &mut Shared) -> Response {
        match key.code {
            KeyCode::Char(digit @ '1'..='9') => self.choose(digit as usize - '1' as usize, ui),
            _ => Response::Ignored,
        }
    }

    fn act(&mut self, action: Action, ui: &mut Shared) -> Response {
        let Some(question) = self.shown(ui) else { return Response::Ignored };
        match (action, self.row) {
            (Action::Move(0, dy, is_far), Some(row)) => {
                self.row = Some(stepped(row, dy, is_far, question.options.len()))
            }
            (Action::Move(0, ..), None) => self.row = Some(0),
            (Action::Confirm, Some(row)) => return self.choose(row, ui),
            (Action::Confirm, None) => {}
            (Action::People, _) if let Some((deed, accuser)) = question.charge => {
                ui.post(Intent::Trail(deed, accuser))
            }
            (Action::Alert, _) => {
                ui.post(Intent::Show(question.at));
                return Response::Close;
            }
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn click(&mut self, click: Click, ui: &mut Shared) -> Response {
        match click {
            Click::Row(row) => return self.choose(row, ui),
            Click::Hover(row) => self.row = Some(row),
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn is_moot(&self, ui: &Shared) -> bool {
        self.shown(ui).is_none()
    }

    fn hint(&self, ui: &Shared) -> Option<Hint> {
        let question = self.shown(ui)?;
        if let Some(lack) = self.row.and_then(|row| question.options.get(row)?.lacks.as_ref()) {
            return Hint::new(Hue::Red, format!("That answer needs {lack}."));
        }
        let text = match question.charge {
            Some(_) => "Press an answer's number. <people> follows the rumour; <questions> returns here.",
            None => "Press an answer's number. <back> leaves it for later, and <questions> brings it back.",
        };
        Hint::new(Hue::Grey, text)
    }
}
