//! The dashboard. Each panel is a [`Component`] in a file of its own; this one lays them out, keeps the focus,
//! and passes input to them.

mod advice;
mod colonists;
mod finder;
mod layout;
mod map;
mod news;
mod scores;
mod tally;
mod tasks;
mod timeline;
mod traces;

pub use advice::warning;
use colonists::Colonists;
use crossterm::event::{KeyEvent, MouseButton, MouseEvent, MouseEventKind};
use layout::{Areas, PanelId, Wants};
use map::Map;
use news::News;
use ratatui::layout::{Position, Rect};
use scores::Scores;
use tasks::Tasks;
use timeline::Timeline;
use traces::Traces;

use super::component::{Component, Hint, Response};
use super::intent::Intent;
use super::keys::{Action, Context};
use super::kit::{Click, Surface};
use super::shared::Shared;
use crate::game::{Request, Seek};
use crate::rules::Panel;
use crate::view::{Frame, ViewRequest};
use crate::world::NpcId;

pub struct Dashboard {
    map: Map,
    colonists: Colonists,
    scores: Scores,
    tasks: Tasks,
    news: News,
    traces: Traces,
    timeline: Timeline,
    focus: PanelId,
    /// The panel that is open where a small screen has room for only one.
    tab: PanelId,
    is_map_alone: bool,
    areas: Areas,
    /// The selected NPC that the map has last been moved to show.
    revealed: Option<NpcId>,
}

impl Dashboard {
    pub fn new(ui: &mut Shared) -> Self {
        ui.cursor = ui
            .frame
            .objective
            .as_ref()
            .and_then(|it| it.points_at)
            .unwrap_or(ui.cursor)
            .clamped(ui.frame.map_size);
        Self {
            map: Map::new(&ui.frame),
            colonists: Colonists::default(),
            scores: Scores::default(),
            tasks: Tasks::default(),
            news: News::default(),
            traces: Traces,
            timeline: Timeline::default(),
            focus: PanelId::Map,
            tab: PanelId::Scores,
            is_map_alone: false,
            areas: Areas::default(),
            revealed: ui.selected,
        }
    }

    fn panel(&self, id: PanelId) -> &dyn Component {
        match id {
            PanelId::Map => &self.map,
            PanelId::Colonists => &self.colonists,
            PanelId::Scores => &self.scores,
            PanelId::Tasks => &self.tasks,
            PanelId::News => &self.news,
            PanelId::Traces => &self.traces,
            PanelId::Timeline => &self.timeline,
        }
    }

    fn panel_mut(&mut self, id: PanelId) -> &mut dyn Component {
        match id {
            PanelId::Map => &mut self.map,
            PanelId::Colonists => &mut self.colonists,
            PanelId::Scores => &mut self.scores,
            PanelId::Tasks => &mut self.tasks,
            PanelId::News => &mut self.news,
            PanelId::Traces => &mut self.traces,
            PanelId::Timeline => &mut self.timeline,
        }
    }

    /// The panels that are shown. A lesson may hide some.
    fn shown(&self, ui: &Shared) -> Vec<PanelId> {
        let allowed = ui.frame.objective.as_ref().and_then(|objective| objective.panels.as_ref());
        let allows = |panel| !self.is_map_alone && allowed.is_none_or(|panels| panels.contains(&panel));
        let is_shown = |id: &PanelId| match id {
            PanelId::Map => true,
            PanelId::Colonists => allows(Panel::Colonists),
            PanelId::Scores | PanelId::Traces => allows(Panel::Scores),
            PanelId::Tasks => allows(Panel::Tasks),
            PanelId::News => allows(Panel::News),
            PanelId::Timeline => self.timeline.is_open(),
        };
        PanelId::ALL.into_iter().filter(is_shown).collect()
    }

    fn set_focus(&mut self, panel: PanelId) {
        let former = std::mem::replace(&mut self.focus, panel);
        if former != panel {
            self.panel_mut(former).leave();
        }
        if PanelId::TABBED.iter().any(|&(tabbed, _)| tabbed == panel) {
            self.tab = panel;
        }
    }

    pub fn has_tool(&self) -> bool {
        self.map.has_tool()
    }

    /// For when a window opens, since its keys would not reach the tool.
    pub fn put_down_tool(&mut self) {
        self.map.leave();
    }

    pub fn show_decision(&mut self, ui: &mut Shared) {
        (ui.shows_decision, ui.goal, self.tab) = (true, None, PanelId::Scores);
    }

    /// Carries out those intents that are about its panels.
    pub fn carry_out(&mut self, intent: &Intent, ui: &mut Shared) {
        match *intent {
            Intent::TakeUp(tool) => {
                self.set_focus(PanelId::Map);
                self.map.take_up(tool);
            }
            Intent::Rewind => {
                self.timeline.open();
                self.set_focus(PanelId::Timeline);
            }
            Intent::Walk(at) => {
                self.set_focus(PanelId::Map);
                self.map.leave();
                self.map.show(at, ui);
            }
            Intent::Show(at) => self.map.show(at, ui),
            Intent::Reveal(at) => self.map.reveal(at, ui),
            Intent::Overlay(layer) => self.map.set_layer(layer),
            _ => {}
        }
    }

    fn close_timeline(&mut self, ui: &mut Shared) {
        self.timeline.close();
        self.set_focus(PanelId::Map);
        ui.shows_decision = false;
    }

    /// Handles an action that no panel took.
    fn act_as_a_whole(&mut self, action: Action, ui: &mut Shared) -> Response {
        match action {
            Action::Focus(by) => {
                let mut order = self.shown(ui);
                order.retain(|&panel| {
                    let can_be_called = panel == PanelId::Tasks && !self.timeline.is_open()
                        || self.areas.is_compact && panel != PanelId::News;
                    can_be_called || !self.areas.of(panel).is_empty()
                });
                let place = order.iter().position(|&panel| panel == self.focus).unwrap_or(0);
                if let Some(&next) =
                    order.get((place as i32 + by).rem_euclid(order.len().max(1) as i32) as usize)
                {
                    self.set_focus(next);
                }
            }
            Action::FullMap => {
                self.is_map_alone ^= true;
                self.set_focus(PanelId::Map);
            }
            Action::Find => {
                self.is_map_alone = false;
                self.set_focus(PanelId::Colonists);
                return self.colonists.act(action, ui);
            }
            Action::LiveOrDecided => (ui.shows_decision, self.tab) = (!ui.shows_decision, PanelId::Scores),
            Action::Timeline if self.focus == PanelId::Timeline => {
                ui.request(Request::Seek(Seek::Present));
                self.close_timeline(ui);
            }
            Action::Timeline => ui.post(Intent::Rewind),
            Action::Back if !matches!(self.focus, PanelId::Map | PanelId::Timeline) => {
                self.set_focus(PanelId::Map);
                ui.goal.take_if(|_| !self.map.has_layer());
            }
            Action::Back if ui.is_in_past() => ui.request(Request::Seek(Seek::Present)),
            Action::Back => self.close_timeline(ui),
            _ => return Response::Ignored,
        }
        Response::Handled
    }
}

impl Component for Dashboard {
    fn draw(&mut self, area: Rect, ui: &Shared, surface: &mut Surface) {
        let (shown, has_focus) = (self.shown(ui), surface.has_focus);
        let tabs = Vec::from_iter(PanelId::TABBED.into_iter().filter(|(panel, _)| shown.contains(panel)));
        let open = tabs.iter().position(|&(panel, _)| panel == self.tab).unwrap_or(0);
        if !shown.contains(&self.focus) {
            self.set_focus(PanelId::Map);
        }
        let is_embattled = ui.frame.threats.iter().any(|it| !it.is_coming);
        let wants = Wants {
            tab: tabs.get(open).map_or(self.tab, |tab| tab.0),
            colonists_height: Colonists::height_wanted(ui),
            is_embattled,
            has_tally: is_embattled && ui.frame.tally.is_some(),
            focus: if ui.shows_decision && self.areas.is_compact { self.tab } else { self.focus },
            shown,
        };
        self.areas =
            Areas::divide(surface.buffer.area, area, &wants, |width| Scores::height_wanted(width, ui));
        tally::draw(self.areas.tally, ui, surface);
        for (id, area) in
            PanelId::ALL.map(|id| (id, self.areas.of(id))).into_iter().filter(|(_, area)| !area.is_empty())
        {
            surface.has_focus = has_focus && self.focus == id;
            self.panel_mut(id).draw(area, ui, surface);
            if self.areas.is_compact && id == wants.tab && tabs.len() > 1 {
                let (mut band, _) = surface.band(area);
                surface.target(band, Click::Inside);
                surface.tabs(
                    &mut band,
                    &Vec::from_iter(tabs.iter().map(|&(_, name)| name)),
                    open,
                    Click::Panel,
                );
            }
        }
    }

    fn contexts(&self, ui: &Shared) -> Vec<Context> {
        if self.is_typing() {
            return Vec::new();
        }
        let past = Vec::from_iter(ui.is_in_past().then_some(Context::Past));
        [self.panel(self.focus).contexts(ui), vec![Context::Dashboard], past, vec![Context::Watching]]
            .concat()
    }

    fn is_typing(&self) -> bool {
        self.panel(self.focus).is_typing()
    }

    fn key(&mut self, key: KeyEvent, ui: &mut Shared) -> Response {
        self.map.forget_pointer();
        self.panel_mut(self.focus).key(key, ui)
    }

    fn paste(&mut self, text: &str, ui: &mut Shared) {
        self.panel_mut(self.focus).paste(text, ui);
    }

    /// The panel in focus has the first try. Some actions belong to one panel wherever the focus is.
    fn act(&mut self, action: Action, ui: &mut Shared) -> Response {
        let owner = match action {
            Action::Move(..) | Action::Confirm | Action::Back => None,
            Action::Colonist(_) => Some(PanelId::Colonists),
            _ => Some(PanelId::Map),
        };
        if [self.focus]
            .into_iter()
            .chain(owner)
            .any(|panel| self.panel_mut(panel).act(action, ui) != Response::Ignored)
        {
            return Response::Handled;
        }
        self.act_as_a_whole(action, ui)
    }

    fn point(&mut self, mouse: MouseEvent, ui: &mut Shared) -> Response {
        let under = PanelId::ALL
            .into_iter()
            .find(|&id| self.areas.of(id).contains(Position::new(mouse.column, mouse.row)));
        let takes_focus = matches!(
            mouse.kind,
            MouseEventKind::Down(_) | MouseEventKind::ScrollUp | MouseEventKind::ScrollDown
        );
        if let Some(panel) =
            under.filter(|_| takes_focus && mouse.kind != MouseEventKind::Down(MouseButton::Right))
        {
            self.set_focus(panel);
        }
        // The map follows the mouse even off its edge, to finish a drag.
        match (self.map.point(mouse, ui), under) {
            (Response::Ignored, Some(PanelId::Timeline)) => self.timeline.point(mouse, ui),
            (response, _) => response,
        }
    }

    fn click(&mut self, click: Click, ui: &mut Shared) -> Response {
        let Click::Panel(tab) = click else { return self.panel_mut(self.focus).click(click, ui) };
        let shown = self.shown(ui);
        let chosen = PanelId::TABBED.into_iter().filter(|(panel, _)| shown.contains(panel)).nth(tab);
        chosen.into_iter().for_each(|(panel, _)| self.set_focus(panel));
        Response::Handled
    }

    fn ask(&self, request: &mut ViewRequest, ui: &Shared) {
        PanelId::ALL.into_iter().for_each(|id| self.panel(id).ask(request, ui));
    }

    fn receive(&mut self, before: &Frame, ui: &mut Shared) {
        PanelId::ALL.into_iter().for_each(|id| self.panel_mut(id).receive(before, ui));
        if ui.is_in_past() && before.status.target == before.status.present {
            (ui.shows_decision, self.tab) = (true, PanelId::Scores);
            self.timeline.open();
        }
        // Playing on from the past makes it the present, and the timeline has done its work.
        if ui.frame.status.present < before.status.present && !ui.is_in_past() && self.timeline.is_open() {
            self.close_timeline(ui);
        }
        if let Some((id, at)) =
            ui.profile().map(|it| (it.id, it.at)).filter(|&(id, _)| self.revealed != Some(id))
        {
            self.revealed = Some(id);
            self.map.reveal(at, ui);
            // With an overlay, keeping the goal lets the player compare colonists on it.
            ui.goal.take_if(|_| !self.map.has_layer());
        }
        let [former, next] = [before, &ui.frame].map(|frame| frame.objective.as_ref());
        if let Some(at) =
            next.filter(|next| former.is_none_or(|it| it.name != next.name)).and_then(|next| next.points_at)
        {
            self.map.show(at, ui);
        }
    }

    fn hint(&self, ui: &Shared) -> Option<Hint> {
        let (map, own) = (self.map.hint(ui).filter(|_| !self.is_typing()), self.panel(self.focus).hint(ui));
        map.or(own).or_else(|| advice::advice(ui))
    }
}
