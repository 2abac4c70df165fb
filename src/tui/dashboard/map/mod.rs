//! The map: where it looks, whose knowledge it shows, and what the keys and the mouse do on it.

mod camera;
mod due;
mod hand;
mod markers;
mod overlay;

use camera::Camera;
use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use hand::Hand;
use ratatui::layout::{Position, Rect as Area};
use ratatui::style::Style;
use ratatui::text::Span;

use crate::base::Pos;
use crate::inspect::phrases::plainly;
use crate::inspect::{WorkQuestion, WorkSubject};
use crate::rules::Hue;
use crate::tui::component::{Component, Hint, Response};
use crate::tui::intent::{Intent, Tool};
use crate::tui::keys::{Action, Context};
use crate::tui::kit::{Click, Surface, shortened};
use crate::tui::paint::Canvas;
use crate::tui::ranking::Ranking;
use crate::tui::shared::{Shared, next_priority};
use crate::view::{Frame, Layer, MapMode, TileInfo, ViewRequest};
use crate::world::Order;

/// How far a long step goes, and one notch of the wheel, in tiles.
const FAR: i32 = 8;
const NOTCH: i32 = 3;

pub struct Map {
    camera: Camera,
    mode: MapMode,
    layer: Option<Layer>,
    hand: Option<Hand>,
    /// The tile that the mouse is over.
    pointer: Option<Pos>,
    /// The tile that a drag has taken hold of, to pull the map by.
    grip: Option<Pos>,
    /// The player's last act was to move the cursor, and so they want to know what is there.
    is_looking: bool,
}

impl Map {
    pub fn new(frame: &Frame) -> Self {
        let camera = Camera::new(frame.view_request.centre);
        Self {
            camera,
            mode: MapMode::Truth,
            layer: None,
            hand: None,
            pointer: None,
            grip: None,
            is_looking: false,
        }
    }

    pub fn take_up(&mut self, tool: Tool) {
        (self.hand, self.camera.follows) = (Some(Hand::new(tool)), false);
    }

    pub fn has_tool(&self) -> bool {
        self.hand.is_some()
    }

    pub fn has_layer(&self) -> bool {
        self.layer.is_some()
    }

    pub fn set_layer(&mut self, layer: Option<Layer>) {
        self.layer = layer;
    }

    pub fn show(&mut self, at: Pos, ui: &mut Shared) {
        self.camera.look_at(at);
        ui.cursor = at.clamped(ui.frame.map_size);
    }

    /// Shows a place unless it is in view, or the camera is about to follow someone there.
    pub fn reveal(&mut self, at: Pos, ui: &mut Shared) {
        if !self.camera.follows && !self.camera.shows_well(at, ui) {
            self.show(at, ui);
        }
    }

    /// For any key, since the mouse may have been left lying anywhere.
    pub fn forget_pointer(&mut self) {
        (self.pointer, self.is_looking) = (None, false);
    }

    fn walk_to_cursor(&self, ui: &mut Shared) {
        let walk = ui.frame.rules.goals.values().find(|goal| goal.is_plain_walk());
        if let (Some(colonist), Some(walk), None) = (ui.steered(), walk, &self.hand) {
            ui.order(Order::Pursue {
                npc: colonist.name.clone(),
                goal: walk.name.clone(),
                at: Some(ui.cursor),
                item: None,
            });
        }
    }

    /// Goes through those who share the cursor's tile, one at each call. Says whether there was anyone new.
    fn select_at_cursor(ui: &mut Shared) -> bool {
        let there =
            Vec::from_iter(ui.frame.picture.figures.iter().filter(|it| it.at == ui.cursor).map(|it| it.npc));
        let next = there
            .iter()
            .find(|&&npc| Some(npc) > ui.selected)
            .or(there.first())
            .filter(|&&npc| Some(npc) != ui.selected);
        next.map(|&npc| ui.select(npc)).is_some()
    }

    /// Undoes one thing at a press, the latest first.
    fn back(&mut self, ui: &mut Shared) -> Response {
        match &mut self.hand {
            Some(hand) if hand.anchor.is_some() => hand.anchor = None,
            Some(_) => self.hand = None,
            None if self.layer.is_some() => (self.layer, ui.goal) = (None, None),
            None if ui.is_in_past() || ui.frame.view_request.timeline.is_some() => return Response::Ignored,
            None => (self.camera.follows, self.mode, ui.shows_decision) = (false, MapMode::Truth, false),
        }
        Response::Handled
    }

    /// Does not scroll, so that the map stays still under the pointer.
    fn press(&mut self, tile: Pos, ui: &mut Shared) {
        let is_second_click = std::mem::replace(&mut ui.cursor, tile) == tile;
        (self.camera.follows, ui.notice) = (false, None);
        match &mut self.hand {
            Some(hand) => hand.press(tile),
            None if is_second_click => _ = self.act(Action::Confirm, ui),
            None if ui.steered().is_some() => self.walk_to_cursor(ui),
            None => self.grip = Some(tile).filter(|_| !Self::select_at_cursor(ui)),
        }
    }

    fn under_cursor(ui: &Shared) -> Option<&TileInfo> {
        Some(&ui.frame.place).filter(|place| place.at == ui.cursor)
    }

    /// Says so in a corner when the map is not the plain truth.
    fn caption(&self, ui: &Shared) -> Option<String> {
        let name = ui.profile().map_or("", |profile| &profile.name);
        let view = match (ui.frame.view_request.map_mode, &ui.frame.picture.annotations) {
            (MapMode::Truth, annotations) => annotations.as_ref().map(|it| format!("Overlay: {}", it.title)),
            (MapMode::TeamMap, _) => Some("Team map".to_owned()),
            (MapMode::Beliefs, _) => Some(format!("{name}'s beliefs")),
        };
        view.or(self.camera.follows.then(|| format!("Following {name}")))
    }

    fn draw_cursor(canvas: &mut Canvas, ui: &Shared) {
        let (picture, at) = (&ui.frame.picture, ui.cursor);
        if picture.figures.iter().any(|figure| figure.at == at) {
            return;
        }
        canvas.wash(at, Hue::Plain, 0.3, Style::new().reversed());
        if picture.cell(at).is_some_and(|cell| cell.thing.is_none()) {
            canvas.write_in(at, if canvas.tile_width == 1 { "+" } else { "[]" }, Hue::Plain.ink());
        }
    }

    /// Names what the mouse is over, beside it.
    fn draw_tooltip(&self, ui: &Shared, surface: &mut Surface) -> Option<()> {
        let place =
            ui.frame.pointed.as_ref().filter(|it| Some(it.at) == self.pointer && self.hand.is_none())?;
        let tile = self.camera.canvas(ui, surface.buffer).area_of(place.at)?;
        let (area, name) = (
            self.camera.viewport.area,
            Span::styled(format!(" {} ", shortened(&place.name, 24)), ui.theme.paper()),
        );
        let x = if tile.right() + name.width() as u16 <= area.right() {
            tile.right()
        } else {
            tile.x.checked_sub(name.width() as u16)?
        };
        surface.put(&mut Area { x, width: name.width() as u16, ..tile }.intersection(area), name, None);
        Some(())
    }
}

impl Component for Map {
    fn draw(&mut self, area: Area, ui: &Shared, surface: &mut Surface) {
        self.camera.viewport.area = area;
        let (picture, mut canvas) = (&ui.frame.picture, self.camera.canvas(ui, surface.buffer));
        canvas.paint_land(picture, &ui.frame.rules, ui.phase);
        picture
            .annotations
            .iter()
            .for_each(|annotations| overlay::draw_highlights(annotations, picture, &mut canvas));
        canvas.paint_people(picture, ui.selected);
        match (&self.hand, &picture.annotations) {
            (None, Some(annotations)) => overlay::draw_labels(annotations, picture, &mut canvas),
            (None, None) => canvas.paint_speech(picture, ui.cursor),
            (Some(_), _) => {}
        }
        if !self.hand.as_ref().is_some_and(|hand| hand.draw(&mut canvas, ui)) {
            Self::draw_cursor(&mut canvas, ui);
        }
        due::draw(area, ui, surface);
        markers::draw(&self.camera, ui, surface);
        if let Some(caption) = self.caption(ui) {
            let caption = Span::styled(
                format!(" {} ", shortened(&caption, usize::from(area.width).saturating_sub(2))),
                ui.theme.chip(Hue::Cyan),
            );
            surface.put(&mut area.clone(), caption, Some(Click::Act(Action::Back)));
        }
        self.draw_tooltip(ui, surface);
    }

    fn contexts(&self, ui: &Shared) -> Vec<Context> {
        match self.hand.as_ref().map(|hand| hand.tool) {
            Some(Tool::Build { .. }) => vec![Context::Tool, Context::Placing, Context::Map],
            Some(Tool::Room { .. }) => vec![Context::Tool, Context::DrawingRoom, Context::Map],
            Some(_) => vec![Context::Tool, Context::Map],
            None if ui.steered().is_some() => vec![Context::OnFoot],
            None => vec![Context::Map],
        }
    }

    fn act(&mut self, action: Action, ui: &mut Shared) -> Response {
        if self.hand.as_mut().is_some_and(|hand| hand.act(action, ui)) {
            return Response::Handled;
        }
        match action {
            Action::Move(dx, dy, is_far) => {
                let stride = if is_far { FAR } else { 1 };
                ui.cursor = ui.cursor.shifted((dx * stride, dy * stride)).clamped(ui.frame.map_size);
                self.camera.keep_in_view(ui.cursor, ui);
                self.is_looking = true;
                self.walk_to_cursor(ui);
            }
            Action::Confirm if ui.steered().is_none() && Self::select_at_cursor(ui) => {}
            Action::Confirm
                if ui.steered().is_none() && ui.profile().is_some_and(|it| it.at == ui.cursor) =>
            {
                ui.post(Intent::Act(Action::Profile))
            }
            Action::Confirm => ui.post(Intent::Here),
            Action::Back => return self.back(ui),
            Action::Zoom => self.camera.viewport.is_zoomed_out ^= true,
            Action::Follow => self.camera.follows ^= ui.selected.is_some(),
            Action::MapMode => {
                self.mode = match self.mode {
                    MapMode::Truth => MapMode::TeamMap,
                    MapMode::TeamMap if ui.selected.is_some() => MapMode::Beliefs,
                    _ => MapMode::Truth,
                }
            }
            Action::Cancel => ui.post(Intent::TakeUp(Tool::Cancel)),
            Action::Priority => match Self::under_cursor(ui).and_then(|place| place.priority) {
                Some(now) => ui.order(Order::Prioritise {
                    at: ui.cursor,
                    to: ui.cursor,
                    on: None,
                    priority: next_priority(now),
                }),
                None => {
                    ui.complain("First put the cursor on a site or a mark, or pick its task in the list.")
                }
            },
            Action::Who => match Self::under_cursor(ui).and_then(|place| place.thing.clone()) {
                Some(thing) => {
                    let question = WorkQuestion { subject: WorkSubject::At(ui.cursor), task: None };
                    ui.post(Intent::Who(question, format!("see to the {thing}")));
                }
                None => {
                    ui.complain("First put the cursor on an object or a site, or pick a task in the list.")
                }
            },
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn point(&mut self, mouse: MouseEvent, ui: &mut Shared) -> Response {
        use MouseEventKind::*;
        self.pointer = self.camera.tile_at(Position::new(mouse.column, mouse.row), ui);
        match (mouse.kind, self.pointer, &mut self.hand) {
            (Down(MouseButton::Left), Some(tile), _) => self.press(tile, ui),
            (Drag(MouseButton::Left) | Moved, Some(tile), Some(_)) if ui.cursor != tile => {
                (ui.cursor, ui.notice) = (tile, None)
            }
            (Drag(MouseButton::Left), Some(tile), None) if let Some(grip) = self.grip => {
                self.camera.pan((grip.x - tile.x, grip.y - tile.y), ui)
            }
            (Up(MouseButton::Left), _, Some(hand)) => hand.release(ui),
            (Up(MouseButton::Left), _, None) => self.grip = None,
            (ScrollUp, Some(_), _) => self.camera.pan((0, -NOTCH), ui),
            (ScrollDown, Some(_), _) => self.camera.pan((0, NOTCH), ui),
            (ScrollLeft, Some(_), _) => self.camera.pan((-NOTCH, 0), ui),
            (ScrollRight, Some(_), _) => self.camera.pan((NOTCH, 0), ui),
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn leave(&mut self) {
        self.hand = None;
    }

    fn ask(&self, request: &mut ViewRequest, ui: &Shared) {
        (request.centre, request.viewport, request.follow) =
            (self.camera.viewport.centre, self.camera.view(ui).size, self.camera.follows);
        (request.map_mode, request.layer, request.pointer) = (self.mode, self.layer, self.pointer);
        request.draft = self.hand.as_ref().map(|hand| hand.draft(ui));
        if self.layer == Some(Layer::Targets) {
            request.goal = Ranking::of(ui, ui.shows_decision, None).highlighted(ui.goal.as_deref());
        }
    }

    fn receive(&mut self, before: &Frame, ui: &mut Shared) {
        self.hand = self.hand.take().and_then(|hand| hand.renumbered(&before.rules, &ui.frame.rules));
        if let Some(at) = ui.profile().filter(|_| self.camera.follows).map(|profile| profile.at) {
            (self.camera.viewport.centre, ui.cursor) = (at, at);
        } else if let Some(at) = self.camera.fight_leaving_view(before, ui).filter(|_| self.hand.is_none()) {
            self.show(at, ui);
        }
    }

    fn hint(&self, ui: &Shared) -> Option<Hint> {
        let annotations = ui.frame.picture.annotations.as_ref();
        let place = ui
            .frame
            .pointed
            .as_ref()
            .filter(|it| self.pointer.is_some() && (!it.is_bare || self.mode != MapMode::Truth))
            .or(self.is_looking.then_some(&ui.frame.place));
        let note = annotations.and_then(|it| it.notes.get(&self.pointer.unwrap_or(ui.cursor)));
        match (&self.hand, note, place) {
            (Some(hand), ..) => hand.hint(ui),
            (_, Some(note), _) => Hint::new(Hue::Plain, plainly(note)),
            _ if let Some(annotations) = annotations => Hint::new(Hue::Cyan, &annotations.legend),
            (.., Some(place)) => Hint::new(Hue::Plain, &place.description),
            _ if self.mode != MapMode::Truth => Hint::new(
                Hue::Cyan,
                "Blue is remembered, and dark was never seen. A ? marks a belief that is no longer true.",
            ),
            _ => ui.steered().and_then(|it| {
                Hint::new(
                    Hue::Orange,
                    format!("You are {}. Walk up to something and press <confirm>.", it.name),
                )
            }),
        }
    }
}
