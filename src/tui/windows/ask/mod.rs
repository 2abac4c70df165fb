//! The window that asks about the whole colony. Each page is the answer to an inquiry, which the game runs in the
//! background and which goes on if the window is closed.

mod fan;
mod forecast;
mod hours;
mod postmortem;
mod sheet;
mod why_not;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;

use crate::experiments::{Course, ForecastPlan, Mishap};
use crate::game::{Request, Seek};
use crate::rules::{Hue, Outcome};
use crate::systems::Draft;
use crate::tui::component::{Component, Hint, Response};
use crate::tui::intent::Intent;
use crate::tui::keys::{Action, Context};
use crate::tui::kit::{Click, Surface, meter, paragraph, stepped};
use crate::tui::shared::Shared;
use crate::view::{Frame, Inquired, Inquiry, Report, Roll, Stage, ViewRequest};
use sheet::{Lead, Sheet};

const WIDEST: usize = 112;
const FUTURES: u32 = 32;
const DAYS_AHEAD: [u32; 4] = [5, 10, 20, 2];
const DAYS_BACK: [u32; 3] = [1, 2, 5];

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Forecast,
    Hours,
    WhyNot,
    Postmortem,
}

const TABS: [(Tab, &str); 4] = [
    (Tab::Forecast, "Forecast"),
    (Tab::Hours, "Hours"),
    (Tab::WhyNot, "Why not?"),
    (Tab::Postmortem, "Post-mortem"),
];

pub struct Ask {
    tab: Tab,
    row: usize,
    plan: ForecastPlan,
    days_back: u32,
    /// The mishap that the post-mortem page is about. With `None`, it lists them all.
    mishap: Option<Mishap>,
    /// Whether the page's inquiry has been seen to.
    has_asked: bool,
    /// The goal that changes were last tried for.
    on_trial: Option<String>,
}

fn next_after(days: u32, spans: &[u32]) -> u32 {
    spans.iter().cycle().skip_while(|&&it| it != days).nth(1).copied().unwrap_or(spans[0])
}

impl Ask {
    /// It opens at whatever was last asked. Just after a death, or in a game that is over, it opens at that post-mortem.
    pub fn new(ui: &Shared) -> Self {
        let plan = ForecastPlan { days: DAYS_AHEAD[0], futures: FUTURES, weighed: None };
        let mut ask = Self {
            tab: Tab::Forecast,
            row: 0,
            plan,
            days_back: DAYS_BACK[0],
            mishap: None,
            has_asked: false,
            on_trial: None,
        };
        for Inquired { inquiry, .. } in &ui.frame.status.inquiries.asked {
            match inquiry {
                Inquiry::Forecast(plan) => (ask.tab, ask.plan) = (Tab::Forecast, plan.clone()),
                Inquiry::Hours(days) => (ask.tab, ask.days_back) = (Tab::Hours, *days),
                Inquiry::Trial(_) => ask.tab = Tab::WhyNot,
                Inquiry::Postmortem(mishap) => (ask.tab, ask.mishap) = (Tab::Postmortem, Some(*mishap)),
            }
        }
        let fresh_death = ui
            .frame
            .just_died
            .filter(|_| !ui.is_in_past())
            .map(Mishap::Gone)
            .filter(|&death| Some(death) != ask.mishap);
        if ui.frame.result.as_ref().is_some_and(|it| it.outcome == Outcome::Lost) {
            (ask.tab, ask.mishap) = (Tab::Postmortem, Some(Mishap::Loss));
        } else if fresh_death.is_some() {
            (ask.tab, ask.mishap) = (Tab::Postmortem, fresh_death);
        } else if ask.tab == Tab::Forecast
            && (ui.frame.result.is_some() || ui.frame.npcs.rows(Roll::Colonists).is_empty())
        {
            ask.tab = Tab::Postmortem;
        }
        ask
    }

    fn inquiry(&self) -> Option<Inquiry> {
        match self.tab {
            Tab::Forecast => Some(Inquiry::Forecast(self.plan.clone())),
            Tab::Hours | Tab::WhyNot => Some(Inquiry::Hours(self.days_back)),
            Tab::Postmortem => self.mishap.map(Inquiry::Postmortem),
        }
    }

    fn inquired<'a>(&self, ui: &'a Shared) -> Option<&'a Inquired> {
        let inquiry = self.inquiry()?;
        ui.frame.status.inquiries.asked.iter().find(|it| it.inquiry == inquiry)
    }

    /// Starts the page's inquiry, unless its answer is there or on its way, and is still fresh.
    fn inquire(&mut self, ui: &mut Shared) {
        const FRESH_FOR: u32 = 240;
        let status = &ui.frame.status;
        let is_stale = self.inquired(ui).is_some_and(|Inquired { asked_at: (tick, orders), .. }| {
            self.tab != Tab::Postmortem
                && (status.present.since(*tick) > FRESH_FOR || status.orders_given != *orders)
        });
        // What was worth weighing then may not be now.
        self.plan.weighed.take_if(|_| is_stale);
        if is_stale
            || !self.inquired(ui).is_some_and(|it| matches!(it.stage, Stage::Running(_) | Stage::Done))
        {
            ui.requests.extend(self.inquiry().map(Request::Inquire));
            self.on_trial = None;
        }
        self.has_asked = true;
    }

    fn goal_in_hand(&self, ui: &Shared) -> Option<String> {
        if let Lead::Goal(goal) = self.leads(ui).into_iter().nth(self.row)? { Some(goal) } else { None }
    }

    /// The inquiry that is at work for this page, or was last.
    fn latest<'a>(&self, ui: &'a Shared) -> Option<&'a Inquired> {
        self.goal_in_hand(ui).and_then(|goal| why_not::trial_of(&goal, ui)).or(self.inquired(ui))
    }

    /// Changes are tried for whichever goal the cursor rests on.
    fn try_changes(&mut self, ui: &mut Shared) {
        let has_hours = self.inquired(ui).is_some_and(|it| it.stage == Stage::Done);
        let is_waiting = ui.requests.iter().any(|it| matches!(it, Request::Inquire(_)));
        let goal = self.goal_in_hand(ui).filter(|_| has_hours && !is_waiting);
        if goal.is_some() && goal != self.on_trial {
            let untried = goal.clone().filter(|goal| why_not::tested(goal, ui).is_none());
            ui.requests.extend(untried.map(|goal| Request::Inquire(Inquiry::Trial(goal))));
            self.on_trial = goal;
        }
    }

    fn best_order(&self, ui: &Shared) -> Option<Course> {
        why_not::best_order(why_not::tested(&self.goal_in_hand(ui)?, ui)?).map(|it| it.course.clone())
    }

    fn sheet(&self, room: Rect, ui: &Shared) -> Sheet {
        let (report, width) =
            (self.inquired(ui).and_then(|it| it.report.as_deref()), usize::from(room.width));
        match (self.tab, report) {
            (Tab::Forecast, Some(Report::Forecast(it))) => forecast::sheet(it, &self.plan, room, ui),
            (Tab::Hours, Some(Report::Hours(it))) => hours::sheet(it, width, ui),
            (Tab::WhyNot, Some(Report::Hours(it))) => why_not::sheet(it, self.row, width, ui),
            (Tab::Postmortem, Some(Report::Postmortem(it))) => postmortem::sheet(it, width, ui),
            (Tab::Postmortem, _) if self.mishap.is_none() => postmortem::choices(width, ui),
            _ => Sheet::default(),
        }
    }

    /// Where each row leads does not depend on the room that there is.
    fn leads(&self, ui: &Shared) -> Vec<Lead> {
        self.sheet(Rect::new(0, 0, 80, 20), ui).leads
    }

    fn progress(&self, width: usize, ui: &Shared) -> Vec<Line<'static>> {
        let doing = match self.tab {
            Tab::Forecast => "Running futures",
            Tab::WhyNot if self.goal_in_hand(ui).is_some() => "Trying changes",
            Tab::Hours | Tab::WhyNot => "Running the last days again",
            Tab::Postmortem => "Running the last days again, and trying orders in them",
        };
        match self.latest(ui).map(|it| &it.stage) {
            Some(&Stage::Running(share)) => {
                let left = match self.latest(ui).and_then(|it| it.time_left).map(|it| it.as_secs()) {
                    Some(seconds @ 90..) => format!("about {} min left, ", seconds.div_ceil(60)),
                    Some(seconds @ 10..) => format!("about {} s left, ", seconds.next_multiple_of(10)),
                    _ => String::new(),
                };
                vec![Line::from_iter(meter(
                    doing,
                    &format!("{left}{:.0}%", share * 100.0),
                    share,
                    width,
                    Hue::Blue,
                    ui.theme,
                ))]
            }
            Some(Stage::Cancelled) => {
                paragraph(&ui.with_keys("Stopped. <cancel> starts it again."), width, ui.theme.faint())
            }
            Some(Stage::Failed(cause)) => {
                paragraph(&format!("There is no answer: {cause}."), width, ui.theme.ink(Hue::Red))
            }
            Some(Stage::Done) | None => Vec::new(),
        }
    }

    fn turn_to(&mut self, tab: Tab, ui: &mut Shared) {
        (self.tab, self.row) = (tab, 0);
        self.inquire(ui);
    }

    fn follow(&mut self, ui: &mut Shared) -> Response {
        match self.leads(ui).into_iter().nth(self.row).unwrap_or(Lead::Nowhere) {
            Lead::Nowhere => return Response::Handled,
            Lead::Weigh(course) if self.plan.weighed.as_ref() == Some(&course) => {
                ui.request(Request::Give(Draft::Orders(course.orders)));
                return Response::Close;
            }
            Lead::Weigh(course) => self.plan.weighed = Some(course),
            Lead::WhyNot(goal) => {
                self.tab = Tab::WhyNot;
                self.row = self.leads(ui).iter().position(|it| *it == Lead::Goal(goal.clone())).unwrap_or(0);
            }
            Lead::Examine(mishap) => (self.mishap, self.row) = (Some(mishap), 0),
            Lead::OtherMishaps => (self.mishap, self.row) = (None, 0),
            Lead::Goal(_) => {
                let Some(course) = self.best_order(ui) else { return Response::Handled };
                ui.tell(format!("Ordered: {}.", course.text));
                ui.request(Request::Give(Draft::Orders(course.orders)));
                return Response::Close;
            }
            Lead::Place(at) => {
                ui.post(Intent::Show(at));
                return Response::Close;
            }
            Lead::Moment(link) => {
                ui.select(link.npc);
                ui.request(Request::Seek(Seek::To(link.tick)));
                ui.post(Intent::Show(link.at));
                ui.tell(format!("{} <ask> returns to the post-mortem.", link.text));
                return Response::Close;
            }
            Lead::Remedy(tick, course) => {
                ui.tell("Going back…".to_owned());
                ui.request(Request::TryRemedy(tick, course));
                return Response::Close;
            }
        }
        self.inquire(ui);
        Response::Handled
    }
}

impl Component for Ask {
    fn draw(&mut self, area: Rect, ui: &Shared, surface: &mut Surface) {
        let width = WIDEST.min(usize::from(area.width).saturating_sub(4));
        let inside = surface.window(area, "Ask the colony", width, area.height.into());
        let place = TABS.iter().position(|&(tab, _)| tab == self.tab).unwrap_or(0);
        surface.tabs(&mut inside.clone(), &TABS.map(|(_, name)| name), place, Click::Tab);
        let progress = self.progress(width, ui);
        let [_, bar, room] =
            Layout::vertical([Length(1), Length(progress.len().max(1) as u16), Fill(1)]).areas(inside);
        surface.lines(bar, progress);
        let Sheet { above, entries, leads, beside } = self.sheet(room, ui);
        let [top, rest] = Layout::vertical([Length(above.len() as u16), Fill(1)]).areas(room);
        let list_width = if beside.is_empty() { rest.width } else { sheet::NARROW_LIST as u16 };
        let [list, _, side] = Layout::horizontal([Length(list_width), Length(2), Fill(1)]).areas(rest);
        // A page is empty while its answer is on the way, and must not lose its place.
        self.row = leads.len().checked_sub(1).map_or(self.row, |last| self.row.min(last));
        surface.lines(top, above);
        surface.list(if beside.is_empty() { rest } else { list }, entries, Some(self.row));
        surface.lines(side, beside);
    }

    fn contexts(&self, _: &Shared) -> Vec<Context> {
        vec![Context::Asking]
    }

    fn act(&mut self, action: Action, ui: &mut Shared) -> Response {
        match action {
            Action::Move(0, dy, is_far) => self.row = stepped(self.row, dy, is_far, self.leads(ui).len()),
            Action::Move(by, ..) | Action::Focus(by) => {
                let place = TABS.iter().position(|&(tab, _)| tab == self.tab).unwrap_or(0) as i32;
                self.turn_to(TABS[(place + by).rem_euclid(TABS.len() as i32) as usize].0, ui);
            }
            Action::Confirm => return self.follow(ui),
            Action::Zoom => {
                match self.tab {
                    Tab::Forecast => self.plan.days = next_after(self.plan.days, &DAYS_AHEAD),
                    Tab::Hours | Tab::WhyNot => self.days_back = next_after(self.days_back, &DAYS_BACK),
                    Tab::Postmortem => {}
                }
                self.inquire(ui);
            }
            Action::Cancel if self.latest(ui).is_some_and(|it| matches!(it.stage, Stage::Running(_))) => {
                ui.request(Request::CancelInquiry)
            }
            Action::Cancel => {
                self.on_trial = None;
                self.inquire(ui);
            }
            Action::Inspect if let Some(goal) = self.goal_in_hand(ui) => {
                ui.post(Intent::Inspect { goal: Some(goal), decided: true });
                return Response::Close;
            }
            Action::Back if self.tab == Tab::Postmortem && self.mishap.is_some() => {
                (self.mishap, self.row) = (None, 0)
            }
            Action::Ask => return Response::Close,
            _ => return Response::Ignored,
        }
        self.try_changes(ui);
        Response::Handled
    }

    fn click(&mut self, click: Click, ui: &mut Shared) -> Response {
        match click {
            Click::Tab(place) => self.turn_to(TABS[place].0, ui),
            Click::Hover(row) => self.row = row,
            // A click on a goal only picks it, since Enter gives an order.
            Click::Row(row) if self.tab == Tab::WhyNot => self.row = row,
            Click::Row(row) => {
                self.row = row;
                return self.follow(ui);
            }
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn ask(&self, request: &mut ViewRequest, _: &Shared) {
        request.lists_mishaps = true;
    }

    fn receive(&mut self, _: &Frame, ui: &mut Shared) {
        if !self.has_asked {
            self.inquire(ui);
        }
        self.try_changes(ui);
    }

    fn hint(&self, ui: &Shared) -> Option<Hint> {
        let text = match self.leads(ui).into_iter().nth(self.row)? {
            Lead::Nowhere => return None,
            Lead::Weigh(course) if self.plan.weighed.as_ref() == Some(&course) => {
                "<confirm> gives this order."
            }
            Lead::Weigh(_) => "<confirm> runs the same futures with this order too. Nothing is ordered yet.",
            Lead::WhyNot(_) => "<confirm> says why it is not chosen more.",
            Lead::Goal(_) if self.best_order(ui).is_some() => {
                "<confirm> gives the order marked ►. <inspect> shows this goal in a colonist's mind."
            }
            Lead::Goal(_) => "<inspect> shows this goal in the mind of the selected colonist.",
            Lead::Examine(_) => {
                "<confirm> tells what led to it, and looks for an order that would have helped."
            }
            Lead::OtherMishaps => "<confirm> lists the dead.",
            Lead::Place(_) => "<confirm> shows the place.",
            Lead::Moment(_) => "<confirm> goes back to that moment. The present is left as it is.",
            Lead::Remedy(..) => "<confirm> plays on from then, with this order. This game is saved first.",
        };
        Hint::new(Hue::Grey, text)
    }
}
