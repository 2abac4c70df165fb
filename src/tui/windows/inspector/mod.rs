//! The inspector: one colonist's choice in a sentence, the ranked goals, and one of four views of the goal
//! in hand.

mod breakpoints;
mod flips;
mod goals;
mod subject;
mod tune;
mod why;
mod working;

use crossterm::event::{MouseEvent, MouseEventKind};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use subject::Subject;

use crate::game::{Request, Turn};
use crate::rules::{Group, Hue};
use crate::tui::component::{Component, Hint, Response};
use crate::tui::intent::Intent;
use crate::tui::keys::{Action, Context, View};
use crate::tui::kit::{Click, Entry, Surface, hanging, stepped};
use crate::tui::ranking::Ranking;
use crate::tui::shared::Shared;
use crate::view::{Detail, Layer, ViewRequest};

/// A turn with Shift is this share of a notch.
const FINE: f32 = 0.2;

#[derive(Default)]
pub struct Inspector {
    view: View,
    shows_decision: bool,
    /// Inputs are named as the rules write them.
    has_rule_names: bool,
    /// The goal that the player has picked. It stays picked wherever the ranking takes it.
    goal: Option<String>,
    group: Option<Group>,
    /// Whether the arrows move in the view, rather than among the goals.
    is_in_view: bool,
    /// The highlighted row of the view, or in `Why`, how far it has scrolled.
    row: usize,
    /// Which of the goal's scored targets is opened.
    target: usize,
    formerly: tune::Formerly,
    view_area: Rect,
}

impl Inspector {
    pub fn new(goal: Option<String>, decided: bool, ui: &Shared) -> Self {
        let has_decided = ui.profile().is_none_or(|profile| profile.decision.is_some());
        Self { goal, shows_decision: decided && has_decided, ..Self::default() }
    }

    /// For when the game has stopped at a decision.
    pub fn show_decision(&mut self) {
        if self.view != View::Tune {
            (self.shows_decision, self.goal) = (true, None);
        }
    }

    fn subject<'a>(&self, ui: &'a Shared) -> Subject<'a> {
        let ranking = Ranking::of(ui, self.shows_decision, self.group);
        Subject {
            goal: ranking.highlighted(self.goal.as_deref()),
            ranking,
            ui,
            shows_decision: self.shows_decision,
            has_rule_names: self.has_rule_names,
        }
    }

    fn view_length(&self, subject: &Subject) -> usize {
        match self.view {
            View::Why => usize::MAX,
            View::WhatIf => flips::all(subject).len(),
            View::Tune => subject.ui.profile().map_or(0, |profile| profile.tunables.len()),
            View::Breakpoints => breakpoints::triggers(subject).len(),
        }
    }

    /// What they are doing and why, and then the plan with its present step marked.
    fn story(&self, width: usize, ui: &Shared) -> Vec<Line<'static>> {
        let (Some(profile), theme) = (ui.profile(), ui.theme) else { return Vec::new() };
        let mut lines =
            hanging(Span::raw("   "), &profile.story(self.shows_decision, true), width, Style::new().bold());
        if let Some(first) = lines.first_mut() {
            first.spans.splice(..1, [theme.badge(profile.token), Span::raw(" ")]);
        }
        // A long plan is shown from the step under way, and as far as there is room.
        let whole: usize = profile.plan.iter().map(|(step, _)| step.len() + 3).sum();
        let done =
            profile.plan.iter().position(|&(_, is_now)| is_now).filter(|_| whole + 9 > width).unwrap_or(0);
        let mut plan = Line::from(Span::styled("   Plan:", theme.faint()));
        for (number, (step, is_now)) in profile.plan.iter().skip(done).enumerate() {
            let step = if *is_now {
                Span::styled(format!(" {step} "), theme.chip(Hue::Blue))
            } else {
                Span::raw(step.clone())
            };
            if plan.width() + step.width() + 3 > width {
                break;
            }
            plan.extend([Span::styled(if number == 0 { " " } else { " → " }, theme.faint()), step]);
        }
        lines.extend((!profile.plan.is_empty()).then_some(plan));
        lines
    }

    fn draw_view(&mut self, area: Rect, subject: &Subject, surface: &mut Surface) {
        let width = usize::from(area.width);
        let (entries, foot): (Vec<Entry>, _) = match self.view {
            View::Why => {
                self.row = surface.scrolled(area, why::lines(subject, self.target, width), self.row);
                return;
            }
            View::WhatIf => flips::list(subject, width),
            View::Tune => tune::list(subject, &self.formerly, self.row, width),
            View::Breakpoints => breakpoints::list(subject, width),
        };
        // A list is empty for a moment while the frame for it is on its way.
        if let Some(last) = self.view_length(subject).checked_sub(1) {
            self.row = self.row.min(last);
        }
        let [list, below] =
            Layout::vertical([Fill(1), Length((foot.len() as u16).min(area.height / 2))]).areas(area);
        surface.lines(below, foot);
        for line in
            surface.list(list, entries, Some(self.row)).into_iter().filter(|_| self.view == View::Tune)
        {
            tune::arrows(width)
                .into_iter()
                .enumerate()
                .for_each(|(side, left)| surface.cell_target(line, left, 3, side));
        }
    }

    fn apply_flip(&mut self, ui: &mut Shared) {
        let Some(flip) = flips::all(&self.subject(ui)).get(self.row).map(|&flip| flip.clone()) else {
            return;
        };
        match flip.order {
            _ if self.shows_decision => {
                (self.shows_decision, self.row) = (false, 0);
                ui.complain("That choice is made. These are the live flips: pick one to make it so.");
            }
            Some(order) => {
                ui.order(order);
                (self.goal, self.view, self.row, self.is_in_view) = (Some(flip.goal), View::Why, 0, false);
            }
            None => ui.complain("Only needs and traits can be set. The rest is up to the world."),
        }
    }

    fn step(&mut self, (dx, dy): (i32, i32), is_far: bool, ui: &mut Shared) {
        let subject = self.subject(ui);
        match (dx, self.view) {
            (0, _) if self.is_in_view => self.row = stepped(self.row, dy, is_far, self.view_length(&subject)),
            (0, _) => {
                self.goal = subject.ranking.goal_at(stepped(
                    subject.row(),
                    dy,
                    is_far,
                    subject.ranking.candidates.len(),
                ));
                (self.target, self.row) = (0, if self.view == View::Tune { self.row } else { 0 });
            }
            (_, View::Tune) if let (true, Some(npc)) = (self.is_in_view, ui.selected) => {
                let turn = Turn {
                    npc,
                    goal: subject.goal,
                    tunable: self.row,
                    notches: dx as f32 * if is_far { FINE } else { 1.0 },
                };
                self.formerly.note(ui.profile().and_then(|profile| profile.tunables.get(self.row)));
                ui.request(Request::Turn(turn));
            }
            (_, View::Why) => self.target = stepped(self.target, dx, false, subject.scored_targets().len()),
            _ => self.is_in_view = dx > 0,
        }
    }
}

impl Component for Inspector {
    fn draw(&mut self, area: Rect, ui: &Shared, surface: &mut Surface) {
        let (subject, has_focus, is_narrow) = (self.subject(ui), surface.has_focus, area.width < 120);
        let [story, below] = Layout::vertical([Length(4), Fill(1)]).areas(area);
        let goals_width =
            if is_narrow { (area.width * 3 / 8).max(28) } else { (area.width * 9 / 20).min(84) };
        let [goals, _, view] = Layout::horizontal([Length(goals_width), Length(1), Fill(1)]).areas(below);
        surface.clear(area, Style::new());
        surface.target(area, Click::Inside);
        surface.lines(
            story.inner(Margin::new(1, 0)),
            self.story(usize::from(story.width).saturating_sub(2), ui),
        );

        surface.has_focus = has_focus && !self.is_in_view;
        goals::draw(&subject, self.group, goals, surface);
        surface.has_focus = has_focus && self.is_in_view;
        let (mut band, inside) = surface.band(view);
        surface.tabs(&mut band, &View::ALL.map(|(_, name)| name), self.view as usize, Click::Tab);
        self.view_area = view;
        self.draw_view(inside, &subject, surface);
    }

    fn contexts(&self, ui: &Shared) -> Vec<Context> {
        let own = match self.view {
            View::Why => Context::Why,
            View::WhatIf => Context::WhatIf,
            View::Tune => Context::Tuning,
            View::Breakpoints => Context::Breakpoints,
        };
        [own, Context::Inspector]
            .into_iter()
            .chain(ui.is_in_past().then_some(Context::Past))
            .chain([Context::Watching])
            .collect()
    }

    fn act(&mut self, action: Action, ui: &mut Shared) -> Response {
        match action {
            Action::Back | Action::Inspect => return Response::Close,
            Action::Timeline => {
                ui.post(Intent::Rewind);
                return Response::Close;
            }
            Action::Layers => {
                ui.goal = self.subject(ui).goal;
                ui.post(Intent::Overlay(Some(Layer::Targets)));
                ui.intents.extend(ui.profile().map(|profile| Intent::Show(profile.at)));
                return Response::Close;
            }
            Action::Show(view) => {
                self.goal = self.subject(ui).goal;
                // Tuning moves the ranking, and a past decision cannot move.
                self.shows_decision &= view != View::Tune;
                (self.view, self.row, self.is_in_view) = (view, 0, view != View::Why);
            }
            Action::Focus(_) => self.is_in_view ^= true,
            Action::RuleNames => self.has_rule_names ^= true,
            Action::LiveOrDecided if self.view == View::Tune => {
                ui.complain("Tuning moves the live scores, so it shows those.")
            }
            Action::LiveOrDecided => self.shows_decision ^= true,
            Action::Group => {
                self.group =
                    Group::NAMED.get(self.group.map_or(0, |it| it as usize + 1)).map(|&(_, group)| group)
            }
            Action::Move(dx, dy, is_far) => self.step((dx, dy), is_far, ui),
            Action::Confirm if !self.is_in_view => self.is_in_view = true,
            Action::Confirm if self.view == View::WhatIf => self.apply_flip(ui),
            Action::Confirm if self.view == View::Breakpoints => {
                if let Some(trigger) = breakpoints::triggers(&self.subject(ui)).into_iter().nth(self.row) {
                    ui.request(Request::CycleBreakpoint(trigger, ui.selected));
                }
            }
            Action::Confirm => {}
            Action::Cancel => ui.request(Request::ClearBreakpoints),
            Action::WriteTuning => ui.request(Request::WriteTuning),
            Action::UndoTuning => ui.request(Request::UndoTuning),
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn point(&mut self, mouse: MouseEvent, _: &mut Shared) -> Response {
        if mouse.kind != MouseEventKind::Moved && !mouse.kind.is_up() && mouse.row < self.view_area.bottom() {
            self.is_in_view = self.view_area.contains(Position::new(mouse.column, mouse.row));
        }
        Response::Ignored
    }

    fn click(&mut self, click: Click, ui: &mut Shared) -> Response {
        match click {
            Click::Tab(tab) => return self.act(Action::Show(View::ALL[tab].0), ui),
            Click::Row(row) if !self.is_in_view => {
                (self.goal, self.target) = (self.subject(ui).ranking.goal_at(row), 0)
            }
            Click::Row(row) if row == self.row => return self.act(Action::Confirm, ui),
            Click::Row(row) => self.row = row,
            Click::Cell(row, side) => {
                self.row = row;
                self.step((if side == 0 { -1 } else { 1 }, 0), false, ui);
            }
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn ask(&self, request: &mut ViewRequest, ui: &Shared) {
        request.goal = self.subject(ui).goal;
        request.detail = match self.view {
            View::WhatIf => Detail::Flips { decided: self.shows_decision },
            View::Tune => Detail::Tunables,
            View::Why | View::Breakpoints => Detail::None,
        };
    }

    fn hint(&self, _: &Shared) -> Option<Hint> {
        Hint::new(
            Hue::Grey,
            match self.shows_decision {
                true => {
                    "These are the scores that the dice were rolled on. <live_or_decided> shows them live."
                }
                false => "This is how they would rank things now. <live_or_decided> shows the last decision.",
            },
        )
    }
}
