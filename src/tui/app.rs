//! The screen as a whole. It is three layers deep: the dashboard, perhaps the inspector over that, and perhaps
//! a window over both. Only the top layer is given input. An action that it ignores may still open a window,
//! select a colonist, or be one of the [`Commands`].

use crossterm::event::{Event, KeyEvent, KeyEventKind, MouseButton, MouseEvent, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position};
use ratatui::style::Style;

use super::bars;
use super::commands::Commands;
use super::component::{Component, Response};
use super::dashboard::{self, Dashboard};
use super::intent::Intent;
use super::keys::{Action, Context, Key};
use super::kit::{Click, Surface, Target};
use super::settings::Settings;
use super::shared::Shared;
use super::theme::Theme;
use super::windows::{self, Inspector};
use crate::base::Tick;
use crate::game::Request;
use crate::view::{Frame, Notice, QuestionShown, ViewRequest};
use crate::world::Order;

pub struct App {
    pub ui: Shared,
    pub commands: Commands,
    dashboard: Dashboard,
    inspector: Option<Inspector>,
    window: Option<Box<dyn Component>>,
    /// The window only tells of the latest notice, and so goes when there is another.
    is_window_a_notice: bool,
    /// For a notice of something that happened on the map: its number, and when it is out of date.
    notice_lapses: Option<(u32, Tick)>,
    /// What the game wants to open, which waits until the player is not in the middle of something.
    waiting: Vec<Intent>,
    /// The click targets of the top layer and the bars, as they were last drawn.
    targets: Vec<Target>,
    last_action: Option<Action>,
    /// The player has asked to take over someone whom no frame has described yet.
    is_taking_over: bool,
    /// The objective that an action has met, until the game confirms it.
    achieved: Option<String>,
    asked: Option<ViewRequest>,
}

impl App {
    pub fn new(frame: Frame, settings: Settings, theme: Theme) -> Self {
        let mut ui = Shared::new(frame, settings, theme);
        let mut app = Self {
            dashboard: Dashboard::new(&mut ui),
            ui,
            commands: Commands::default(),
            inspector: None,
            window: None,
            is_window_a_notice: false,
            notice_lapses: None,
            waiting: Vec::new(),
            targets: Vec::new(),
            last_action: None,
            is_taking_over: false,
            achieved: None,
            asked: None,
        };
        if app.ui.frame.status.notice.number > 0 {
            app.show_notice(app.ui.frame.status.notice.clone());
        }
        app.settle();
        app
    }

    fn top(&self) -> &dyn Component {
        self.window.as_deref().or(self.inspector.as_ref().map(|it| it as _)).unwrap_or(&self.dashboard)
    }

    /// Lets the top layer take some input, and closes it if it asks to be. Says whether it took it.
    fn offer(&mut self, give: impl FnOnce(&mut dyn Component, &mut Shared) -> Response) -> bool {
        let top: &mut dyn Component = match (&mut self.window, &mut self.inspector) {
            (Some(window), _) => window.as_mut(),
            (None, Some(inspector)) => inspector,
            (None, None) => &mut self.dashboard,
        };
        let response = give(top, &mut self.ui);
        if response == Response::Close && self.window.take().is_none() {
            self.inspector = None;
        }
        response != Response::Ignored
    }

    fn contexts(&self) -> Vec<Context> {
        let own = self.top().contexts(&self.ui);
        if own.is_empty() { own } else { [own, vec![Context::Always]].concat() }
    }

    pub fn input(&mut self, event: Event) {
        match event {
            // Windows reports releases too.
            Event::Key(key) if key.kind != KeyEventKind::Release => self.key(key),
            Event::Paste(text) => {
                _ = self.offer(|top, ui| {
                    top.paste(&text, ui);
                    Response::Handled
                })
            }
            Event::Mouse(mouse) => self.mouse(mouse),
            _ => {}
        }
        self.settle();
    }

    fn key(&mut self, key: KeyEvent) {
        self.ui.notice = None;
        if (Key::from(key).fixed_action().is_some() || !self.offer(|top, ui| top.key(key, ui)))
            && let Some(action) = self.ui.settings.keys.action_for(key, &self.contexts())
        {
            self.perform(action);
        }
    }

    fn mouse(&mut self, mouse: MouseEvent) {
        let target = self
            .targets
            .iter()
            .rfind(|it| it.area.contains(Position::new(mouse.column, mouse.row)))
            .map(|it| it.click);
        let is_click = mouse.kind == MouseEventKind::Down(MouseButton::Left);
        self.ui.notice.take_if(|_| is_click);
        match target {
            Some(Click::Act(action)) if is_click => return self.perform(action),
            Some(Click::Place(at)) if is_click => return self.ui.post(Intent::Show(at)),
            _ if self.offer(|top, ui| top.point(mouse, ui)) => return,
            _ => {}
        }
        match (mouse.kind, target) {
            (MouseEventKind::Down(MouseButton::Left), Some(click)) => {
                _ = self.offer(|top, ui| top.click(click, ui))
            }
            (MouseEventKind::Down(MouseButton::Left), None) => self.window = None,
            (MouseEventKind::Down(MouseButton::Right), _) => self.perform(Action::Back),
            (MouseEventKind::Moved, Some(Click::Row(row))) => {
                _ = self.offer(|top, ui| top.click(Click::Hover(row), ui))
            }
            (MouseEventKind::ScrollUp, _) => self.perform(Action::Move(0, -1, false)),
            (MouseEventKind::ScrollDown, _) => self.perform(Action::Move(0, 1, false)),
            _ => {}
        }
    }

    fn perform(&mut self, action: Action) {
        self.ui.is_repeat = self.last_action.replace(action) == Some(action);
        self.meet_objective(action);
        if self.offer(|top, ui| top.act(action, ui)) {
            return;
        }
        let is_covered = self.window.is_some() || self.inspector.is_some();
        match action {
            Action::Back => self.window = None,
            Action::Colonist(_) if is_covered => _ = self.dashboard.act(action, &mut self.ui),
            Action::Inspect => self.ui.post(Intent::Inspect { goal: None, decided: true }),
            Action::TakeOver if self.ui.selected.is_some() && self.ui.profile().is_none() => {
                self.is_taking_over = true
            }
            Action::NextDecision => {
                self.ui.selected.into_iter().for_each(|npc| self.ui.request(Request::RunToDecision(npc)));
                self.show_decision();
            }
            _ if let Some(window) = windows::for_action(action, &self.ui) => self.open(window),
            _ => self.commands.perform(action, &mut self.ui),
        }
    }

    /// An objective may be waiting for the player to do just this.
    fn meet_objective(&mut self, action: Action) {
        let awaited = self
            .ui
            .frame
            .objective
            .as_ref()
            .filter(|it| it.action.is_some() && it.action.as_deref() == action.name());
        if let Some(name) = awaited
            .map(|it| it.name.clone())
            .filter(|name| !self.ui.is_in_past() && self.achieved.as_ref() != Some(name))
        {
            self.achieved = Some(name.clone());
            self.ui.order(Order::Achieve(name));
        }
    }

    fn open(&mut self, window: Box<dyn Component>) {
        (self.window, self.is_window_a_notice) = (Some(window), false);
        self.dashboard.put_down_tool();
    }

    /// Passes on every intent that has been posted.
    fn settle(&mut self) {
        // Closing a field would turn the rest of the text into keys.
        let (is_typing, is_inspecting) = (self.top().is_typing(), self.inspector.is_some());
        let is_busy = is_inspecting || self.window.is_some() || self.dashboard.has_tool();
        let can_open = |intent: &mut Intent| match intent {
            Intent::Ending => !is_typing && !is_inspecting,
            Intent::Question => !is_typing && !is_busy,
            _ => !is_typing,
        };
        self.ui.intents.extend(self.waiting.extract_if(.., can_open));
        while let Some(intent) = self.ui.intents.pop_front() {
            match intent {
                Intent::Act(action) => {
                    // A search can name what only the dashboard can do.
                    self.inspector.take_if(|_| {
                        !action.applies_in(&[Context::Watching, Context::Past, Context::Always])
                    });
                    self.perform(action);
                }
                Intent::Inspect { .. } if self.ui.selected.is_none() => {
                    self.ui.complain("There is no one to inspect in this world.")
                }
                Intent::Inspect { goal, decided } => {
                    (self.inspector, self.window) = (Some(Inspector::new(goal, decided, &self.ui)), None);
                    self.dashboard.put_down_tool();
                }
                _ if let Some(window) = windows::for_intent(&intent, &self.ui) => {
                    self.open(window);
                    self.is_window_a_notice = intent == Intent::Details;
                }
                _ => {
                    self.inspector.take_if(|_| matches!(intent, Intent::TakeUp(_) | Intent::Overlay(_)));
                    self.dashboard.carry_out(&intent, &mut self.ui);
                }
            }
        }
    }

    /// Menus show a change before the game confirms it, so a frame that was already on its way would undo
    /// that, and is dropped.
    pub fn receive(&mut self, frame: Frame) {
        if frame.status.commands_seen < self.ui.drafts_sent {
            return;
        } else if frame.status.generation != self.ui.frame.status.generation {
            *self = Self::new(frame, self.ui.settings.clone(), self.ui.theme);
            return;
        }
        let before = std::mem::replace(&mut self.ui.frame, frame);
        self.achieved = None;
        self.dashboard.receive(&before, &mut self.ui);
        self.window.iter_mut().for_each(|window| window.receive(&before, &mut self.ui));
        self.window.take_if(|window| window.is_moot(&self.ui));
        if self.ui.frame.status.notice.number != before.status.notice.number {
            self.show_notice(self.ui.frame.status.notice.clone());
        }
        if let Some((number, _)) =
            self.notice_lapses.take_if(|(_, tick)| *tick <= self.ui.frame.status.target)
        {
            self.ui.notice.take_if(|notice| notice.number == number);
        }
        if self.ui.profile().is_some() && std::mem::take(&mut self.is_taking_over) {
            self.commands.perform(Action::TakeOver, &mut self.ui);
        }
        let is_new = |it: &QuestionShown| before.questions.iter().all(|old| old.name != it.name);
        if self.ui.frame.questions.iter().any(is_new)
            && !self.ui.is_in_past()
            && (!self.ui.frame.has_steward || self.ui.frame.is_consulted)
        {
            self.waiting.push(Intent::Question);
        }
        if before.result.is_none()
            && self.ui.frame.result.is_some()
            && before.status.target == before.status.present
        {
            self.waiting.push(Intent::Ending);
        }
        self.settle();
    }

    fn show_notice(&mut self, notice: Notice) {
        const NEWS_FOR: u32 = 40;
        self.notice_lapses = notice.at.map(|_| (notice.number, self.ui.frame.status.target + NEWS_FOR));
        self.window.take_if(|_| self.is_window_a_notice);
        self.waiting.retain(|intent| *intent != Intent::Details);
        self.waiting.extend(notice.details.as_ref().map(|_| Intent::Details));
        self.ui.intents.extend(notice.at.map(Intent::Reveal));
        if let Some(npc) = notice.about {
            self.ui.select(npc);
            self.show_decision();
        }
        self.ui.notice = Some(notice);
    }

    fn show_decision(&mut self) {
        self.dashboard.show_decision(&mut self.ui);
        self.inspector.iter_mut().for_each(Inspector::show_decision);
    }

    /// What has been asked for since the last call.
    pub fn take_requests(&mut self) -> Vec<Request> {
        let mut request =
            ViewRequest { cursor: self.ui.cursor, selected: self.ui.selected, ..ViewRequest::default() };
        self.dashboard.ask(&mut request, &self.ui);
        self.inspector.iter().for_each(|inspector| inspector.ask(&mut request, &self.ui));
        self.window.iter().for_each(|window| window.ask(&mut request, &self.ui));
        if self.asked.as_ref() != Some(&request) {
            self.ui.requests.insert(0, Request::Show(Box::new(self.asked.insert(request).clone())));
        }
        std::mem::take(&mut self.ui.requests)
    }

    pub fn draw(&mut self, buffer: &mut Buffer) {
        let (screen, contexts, ui) = (buffer.area, self.contexts(), &self.ui);
        let hint = dashboard::warning(ui).or_else(|| self.top().hint(ui));
        let lesson = bars::lesson(screen.width.into(), ui);
        let [top, above, body, status, keys] =
            Layout::vertical([Length(1), Length(lesson.len().min(6) as u16), Fill(1), Length(1), Length(1)])
                .areas(screen);
        let mut surface = Surface {
            buffer,
            theme: ui.theme,
            keys: &ui.settings.keys,
            has_focus: self.window.is_none(),
            targets: Vec::new(),
        };
        surface.clear(screen, Style::new());
        match &mut self.inspector {
            Some(inspector) => inspector.draw(body, ui, &mut surface),
            None => self.dashboard.draw(body, ui, &mut surface),
        }
        if let Some(window) = &mut self.window {
            (surface.has_focus, surface.targets) = (true, Vec::new());
            surface.fade(body);
            window.draw(body, ui, &mut surface);
        }
        bars::draw_top(top, ui, &mut surface);
        surface.lines(above, lesson);
        bars::draw_status(status, hint, ui, &mut surface);
        let pinned = [
            (Action::Search, if screen.width < 110 { "find" } else { "find anything" }),
            (Action::Help, "help"),
        ];
        bars::draw_keys(keys, &contexts, if contexts.is_empty() { &[] } else { &pinned }, &mut surface);
        self.targets = surface.targets;
        if ui.theme.is_ascii {
            super::ascii::convert(buffer);
        }
    }
}
