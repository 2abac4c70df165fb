//! The grid of who does which job.

use crossterm::event::KeyEvent;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::base::text::spaced;
use crate::game::Request;
use crate::rules::{Hue, RoleId, Rules};
use crate::systems::Draft;
use crate::tui::component::{Component, Response};
use crate::tui::keys::{Action, Context};
use crate::tui::kit::{Click, Entry, Surface, first_shown, padded, shortened, stepped, wrap};
use crate::tui::shared::{Shared, next_priority};
use crate::view::{NpcRow, Roll, ViewRequest};
use crate::world::{Order, Priority};

const NAME: usize = 13;
const NARROWEST: usize = 5;
const WIDEST: usize = 10;

pub struct Jobs {
    row: usize,
    column: usize,
}

fn jobs(rules: &Rules) -> Vec<RoleId> {
    rules.roles.iter().filter(|(_, role)| role.is_job).map(|(id, _)| id).collect()
}

fn held(npc: &NpcRow, job: RoleId) -> Option<Priority> {
    npc.roles.iter().find(|&&(role, _)| role == job).map(|&(_, priority)| priority)
}

fn colonists(ui: &Shared) -> usize {
    ui.frame.npcs.rows(Roll::Colonists).len()
}

impl Jobs {
    pub fn new(ui: &Shared) -> Self {
        Self {
            row: ui.frame.npcs.row_of(ui.selected).filter(|&row| row < colonists(ui)).unwrap_or(0),
            column: 0,
        }
    }

    /// The grid shows the change at once, before the game has confirmed it.
    fn change(
        &self,
        ui: &mut Shared,
        change: impl FnOnce(Option<Priority>) -> Option<Priority>,
    ) -> Option<()> {
        let job = *jobs(&ui.frame.rules).get(self.column).filter(|_| self.row < colonists(ui))?;
        let npc = ui.frame.rows.get_mut(self.row)?;
        let priority = change(held(npc, job));
        npc.roles.retain(|&(role, _)| role != job);
        npc.roles.extend(priority.map(|priority| (job, priority)));
        let order =
            Order::Role { npc: npc.name.clone(), role: ui.frame.rules.roles[job].name.clone(), priority };
        ui.order(order);
        Some(())
    }

    /// Copies the cell in hand to its whole column.
    fn give_to_all(&self, ui: &mut Shared) -> Option<()> {
        let job = *jobs(&ui.frame.rules).get(self.column).filter(|_| self.row < colonists(ui))?;
        let priority = held(ui.frame.rows.get(self.row)?, job);
        ui.request(Request::Give(Draft::JobForAll(ui.frame.rules.roles[job].name.clone(), priority)));
        Some(())
    }

    fn line(&self, row: usize, shown: &[(usize, RoleId)], width: usize, ui: &Shared) -> Option<Entry> {
        let (npc, theme) = (ui.frame.rows.get(row)?, ui.theme);
        let cells = shown.iter().map(|&(column, job)| {
            let (word, hue) = match held(npc, job) {
                Some(Priority::High) => ("high", Hue::Orange),
                Some(Priority::Normal) => ("yes", Hue::Green),
                Some(Priority::Low) => ("low", Hue::Blue),
                None => ("·", Hue::Grey),
            };
            let is_in_hand = (row, column) == (self.row, self.column);
            Span::styled(
                padded(&format!(" {word}"), width),
                if is_in_hand { theme.chip(Hue::Plain) } else { theme.ink(hue) },
            )
        });
        let name = Span::raw(format!(" {}", padded(&npc.name, NAME - 3)));
        Some(Entry::row(row, Line::from_iter([theme.badge(npc.token), name].into_iter().chain(cells))))
    }
}

impl Component for Jobs {
    fn draw(&mut self, area: Rect, ui: &Shared, surface: &mut Surface) {
        let (rules, jobs, length) = (&ui.frame.rules, jobs(&ui.frame.rules), colonists(ui));
        let room = usize::from(area.width).saturating_sub(NAME + 4);
        let width = (room / jobs.len().max(1)).clamp(NARROWEST, WIDEST);
        let first = first_shown(self.column, jobs.len(), room / width);
        let shown = Vec::from_iter(jobs.iter().copied().enumerate().skip(first).take(room / width));
        let overhang =
            shown.last().map_or(0, |&(_, job)| (1 + rules.roles[job].name.width()).saturating_sub(width));
        let inside =
            surface.window(area, "Jobs", (NAME + width * shown.len() + overhang).max(48), length.min(26) + 5);
        let [top, list, _, foot] = Layout::vertical([Length(2), Fill(1), Length(1), Length(2)]).areas(inside);
        // Where the columns are narrow, every other name goes on the line above, so that each is whole.
        let is_tight = shown.iter().any(|&(_, job)| rules.roles[job].name.len() >= width);
        for (place, &(column, job)) in shown.iter().enumerate() {
            let (x, y) = ((NAME + place * width + 1) as u16, u16::from(!is_tight || place % 2 == 1));
            let style = if column == self.column { ui.theme.accent() } else { ui.theme.faint() };
            // The last name has no neighbour to its right, and moves left if it would overrun the edge.
            let room = if place + 1 == shown.len() { 3 * width } else { 2 * width - 1 };
            let name = shortened(&spaced(&rules.roles[job].name), room);
            let length = name.width() as u16;
            surface.lines(
                Rect::new(top.x + x.min(top.width.saturating_sub(length)), top.y + y, length, 1)
                    .intersection(top),
                [Line::from(Span::styled(name, style))],
            );
        }
        let rows = (first_shown(self.row, length, list.height.into())..length).take(list.height.into());
        let rows = Vec::from_iter(rows);
        surface.more_marks(list, rows.first() > Some(&0), rows.last().is_some_and(|last| last + 1 < length));
        let entries = rows.into_iter().filter_map(|row| self.line(row, &shown, width, ui)).collect();
        for line in surface.list(list, entries, None) {
            shown.iter().enumerate().for_each(|(place, &(column, _))| {
                surface.cell_target(line, NAME + place * width, width, column)
            });
        }
        let about = jobs.get(self.column).map_or("This world has no jobs.", |&job| &rules.roles[job].about);
        let note = ui.with_keys(&format!(
            "{about} <confirm> changes it. Or type 1 high, 2 yes, 3 low, 0 off, or * to copy it to everyone."
        ));
        surface.lines(foot, wrap(&note, foot.width.into()).into_iter().map(Line::raw));
    }

    fn contexts(&self, _: &Shared) -> Vec<Context> {
        vec![Context::Menu]
    }

    fn key(&mut self, key: KeyEvent, ui: &mut Shared) -> Response {
        match key.code.as_char() {
            Some('0') => self.change(ui, |_| None),
            Some(digit @ '1'..='3') => {
                self.change(ui, |_| Priority::all().nth(digit as usize - '1' as usize))
            }
            Some('*') => self.give_to_all(ui),
            _ => return Response::Ignored,
        };
        Response::Handled
    }

    fn act(&mut self, action: Action, ui: &mut Shared) -> Response {
        match action {
            Action::Move(dx, dy, is_far) => {
                self.row = stepped(self.row, dy, is_far, colonists(ui));
                self.column = stepped(self.column, dx, is_far, jobs(&ui.frame.rules).len());
            }
            // It goes round: off, normal, high, low.
            Action::Confirm => self
                .change(ui, |held| match held {
                    None => Some(Priority::Normal),
                    Some(Priority::Low) => None,
                    Some(priority) => Some(next_priority(priority)),
                })
                .unwrap_or_default(),
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn click(&mut self, click: Click, ui: &mut Shared) -> Response {
        let Click::Cell(row, column) = click else { return Response::Ignored };
        (self.row, self.column) = (row, column);
        self.act(Action::Confirm, ui)
    }

    fn ask(&self, request: &mut ViewRequest, _: &Shared) {
        request.show_row(self.row);
    }
}
