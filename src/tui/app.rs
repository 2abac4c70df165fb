//! The state of the screen: cursor, selection, focus and what is open.

use crossterm::event::{Event, KeyEventKind};
use ratatui::layout::Rect as Area;

use super::keymap::{self, Context};
use super::layout::{Areas, Panel};
use super::menus::Menu;
use super::theme::Theme;
use crate::base::{Facing, Id, Pos, Rect, Size};
use crate::game::{Frame, Lens, Notice, Profile, Request, Wish};
use crate::rules::{KindId, MarkKind};
use crate::world::{Command, NpcId, Order};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Build { kind: KindId, facing: Facing, filled: bool },
    Mark(MarkKind),
    Cancel,
}

/// Something to read, over the dashboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Help,
    Profile,
    Working,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Overlay {
    Menu { menu: Menu, row: usize, column: usize },
    Page { page: Page, scroll: usize },
}

/// A row of a list as it was last drawn, so that a click can find it.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub area: Area,
    pub row: usize,
    pub column: Option<usize>,
}

pub struct App {
    pub frame: Frame,
    pub theme: Theme,
    pub areas: Areas,
    pub focus: Panel,
    /// The panel shown where a small screen has room for only one.
    pub tab: Panel,
    pub overlay: Option<Overlay>,
    pub tool: Option<Tool>,
    /// The first corner of a drag.
    pub anchor: Option<Pos>,
    pub cursor: Pos,
    pub centre: Pos,
    pub follow: bool,
    pub lens: Lens,
    pub is_zoomed_out: bool,
    pub selected: Option<NpcId>,
    /// Show the scores of the last decision rather than the live ones.
    pub shows_decision: bool,
    /// The highlighted row of each panel. For colonists it is `selected`.
    pub rows: [usize; 5],
    pub hits: Vec<Hit>,
    /// Shown until the next key.
    pub notice: Option<Notice>,
    pub has_tried_to_quit: bool,
    pub wants_to_suspend: bool,
    requests: Vec<Request>,
    commands_sent: u32,
    wish_sent: Option<Wish>,
}

impl App {
    /// How many rows above the highlighted one are asked for, which is more than any panel shows.
    const ROWS_ABOVE: usize = 32;

    pub fn new(frame: Frame, theme: Theme) -> Self {
        Self {
            theme,
            areas: Areas::default(),
            focus: Panel::Map,
            tab: Panel::Scores,
            overlay: None,
            tool: None,
            anchor: None,
            cursor: frame.wish.cursor.shifted((0, 2)).clamped(frame.map_size),
            centre: frame.wish.centre,
            follow: false,
            lens: Lens::Truth,
            is_zoomed_out: false,
            selected: frame.wish.selected,
            shows_decision: false,
            rows: [0; 5],
            hits: Vec::new(),
            notice: None,
            has_tried_to_quit: false,
            wants_to_suspend: false,
            requests: Vec::new(),
            commands_sent: frame.commands_seen,
            wish_sent: None,
            frame,
        }
    }

    pub fn input(&mut self, event: Event) {
        match event {
            // Windows reports releases too.
            Event::Key(key) if key.kind != KeyEventKind::Release => {
                self.notice = None;
                if let Some(action) = keymap::action_for(key, &self.contexts()) {
                    self.perform(action);
                }
            }
            Event::Mouse(mouse) => self.mouse(mouse),
            _ => {}
        }
    }

    /// Menus show a change before the game confirms it, so a frame that was already on its way
    /// would undo that, and is dropped.
    pub fn receive(&mut self, frame: Frame) {
        if frame.commands_seen < self.commands_sent {
            return;
        }
        if frame.notice.number != self.frame.notice.number {
            self.notice = Some(frame.notice.clone());
        }
        self.frame = frame;
        if let Some(at) = self.profile().filter(|_| self.follow).map(|profile| profile.at) {
            (self.centre, self.cursor) = (at, at);
        }
    }

    /// What has been asked for since the last call.
    pub fn take_requests(&mut self) -> Vec<Request> {
        let wish = Wish {
            centre: self.centre,
            viewport: self.viewport().size,
            follow: self.follow,
            lens: self.lens,
            cursor: self.cursor,
            selected: self.selected,
            first_colonist: self.colonist_in_view().saturating_sub(Self::ROWS_ABOVE),
            first_task: self.row(Panel::Tasks).saturating_sub(Self::ROWS_ABOVE),
            preview: self.tool_order().map(Command::from),
        };
        if self.wish_sent.as_ref() != Some(&wish) {
            self.requests.insert(0, Request::Show(self.wish_sent.insert(wish).clone()));
        }
        std::mem::take(&mut self.requests)
    }

    pub fn request(&mut self, request: Request) {
        self.commands_sent += u32::from(matches!(request, Request::Command(_)));
        self.requests.push(request);
    }

    pub fn order(&mut self, order: Order) {
        self.request(Request::Command(order.into()));
    }

    pub fn complain(&mut self, text: &str) {
        self.notice = Some(Notice { number: 0, text: text.to_owned(), is_problem: true });
    }

    /// The most particular first.
    pub fn contexts(&self) -> Vec<Context> {
        use Context as C;
        match (self.overlay, self.tool) {
            (Some(Overlay::Page { .. }), _) => vec![C::Page, C::Always],
            (Some(Overlay::Menu { menu: Menu::Stock, .. }), _) => vec![C::Adjusting, C::Menu, C::Always],
            (Some(Overlay::Menu { .. }), _) => vec![C::Menu, C::Always],
            (None, Some(Tool::Build { .. })) => vec![C::Tool, C::Placing, C::Map, C::Dashboard, C::Always],
            (None, Some(_)) => vec![C::Tool, C::Map, C::Dashboard, C::Always],
            (None, None) if self.focus != Panel::Map => vec![C::List, C::Dashboard, C::Always],
            (None, None) if self.steered().is_some() => vec![C::OnFoot, C::Dashboard, C::Always],
            (None, None) => vec![C::Map, C::Dashboard, C::Always],
        }
    }

    /// Of the selected colonist, once a frame about them has come.
    pub fn profile(&self) -> Option<&Profile> {
        self.frame.selected.as_ref().filter(|profile| Some(profile.id) == self.selected)
    }

    pub fn steered(&self) -> Option<&Profile> {
        self.profile().filter(|profile| profile.is_steered)
    }

    pub fn row(&self, panel: Panel) -> usize {
        if panel == Panel::Colonists {
            self.selected.map_or(0, NpcId::index)
        } else {
            self.rows[panel as usize]
        }
    }

    fn colonist_in_view(&self) -> usize {
        match self.overlay {
            Some(Overlay::Menu { menu: Menu::Jobs, row, .. }) => row,
            _ => self.row(Panel::Colonists),
        }
    }

    /// Two cells to a tile make the map look square.
    pub fn tile_width(&self) -> u16 {
        if self.is_zoomed_out { 1 } else { 2 }
    }

    /// The tiles on screen.
    pub fn viewport(&self) -> Rect {
        let inside = self.areas.inside(Panel::Map);
        Rect::around(
            self.centre,
            Size::new((inside.width / self.tile_width()).into(), inside.height.into()),
            self.frame.map_size,
        )
    }

    /// Scrolls no more than is needed to keep the cursor clear of the edges.
    pub fn move_cursor(&mut self, to: Pos) {
        self.follow = false;
        self.cursor = to.clamped(self.frame.map_size);
        let view = self.viewport();
        let safe = view.grown(-(view.size.width.min(view.size.height) / 5)).nearest(self.cursor);
        self.centre = view.at.shifted((
            view.size.width / 2 + self.cursor.x - safe.x,
            view.size.height / 2 + self.cursor.y - safe.y,
        ));
    }

    pub fn jump_to(&mut self, at: Pos) {
        (self.centre, self.cursor, self.follow) = (at, at, false);
    }

    pub fn set_focus(&mut self, panel: Panel) {
        self.focus = panel;
        if Panel::TABBED.iter().any(|&(tabbed, _)| tabbed == panel) {
            self.tab = panel;
        }
        if panel != Panel::Map {
            (self.tool, self.anchor) = (None, None);
        }
    }

    /// What the tool in hand would order now.
    pub fn tool_order(&self) -> Option<Order> {
        let (at, to) = (self.anchor.unwrap_or(self.cursor), self.cursor);
        Some(match self.tool? {
            Tool::Build { kind, facing, filled } => {
                Order::Build { kind: self.frame.rules.kinds[kind].name.clone(), at, to, facing, filled }
            }
            Tool::Mark(mark) => Order::Mark { mark, at, to },
            Tool::Cancel => Order::Cancel { at, to },
        })
    }
}
