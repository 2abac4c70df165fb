//! The state of the screen: cursor, selection, focus and what is open.

use crossterm::event::{Event, KeyEventKind};
use ratatui::layout::Rect as Area;

use super::inspector::Inspector;
use super::keys::{Action, Context, Keymap};
use super::layout::{Areas, Panel};
use super::menus::Menu;
use super::theme::Theme;
use crate::base::{Facing, Pos, Rect, Size};
use crate::game::Request;
use crate::inspect::WorkQuestion;
use crate::rules::{KindId, MarkKind};
use crate::view::{Detail, Frame, Layer, MapMode, Notice, Profile, SPANS, ViewRequest};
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
    /// What a notice has to say at length.
    Details,
    Look,
    Story(StoryTab),
    Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StoryTab {
    Goals,
    Chronicle,
    Charts,
    Steward,
}

impl StoryTab {
    pub const ALL: [(Self, &str); 4] = [
        (Self::Goals, "Goals"),
        (Self::Chronicle, "Chronicle"),
        (Self::Charts, "Charts"),
        (Self::Steward, "Steward"),
    ];
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Overlay {
    Menu {
        menu: Menu,
        row: usize,
        column: usize,
    },
    Page {
        page: Page,
        scroll: usize,
    },
    /// The name for a save is being typed.
    Naming,
    /// The filter of the list that has the focus is being typed.
    Finding,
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
    pub keys: Keymap,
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
    pub map_mode: MapMode,
    pub is_zoomed_out: bool,
    pub selected: Option<NpcId>,
    /// Show the scores of the last decision rather than the live ones.
    pub shows_decision: bool,
    /// The goal that the player has highlighted, in the scores and the inspector.
    pub goal: Option<String>,
    pub inspector: Option<Inspector>,
    pub layer: Option<Layer>,
    /// How many ticks the timeline shows, while it is open.
    pub timeline: Option<u32>,
    /// What "who would?" was last asked about, and its name.
    pub question: Option<(WorkQuestion, String)>,
    /// The highlighted row of each panel. For colonists it is `selected`, and for scores `goal`.
    pub rows: [usize; Panel::ALL.len()],
    pub filters: crate::view::Filters,
    pub hits: Vec<Hit>,
    /// Shown until the next key.
    pub notice: Option<Notice>,
    /// Some keys ask to be pressed twice.
    pub last_action: Option<Action>,
    /// How far back among the alerts the player has gone.
    pub alert: usize,
    /// The ending has come, and waits until the player has left the inspector.
    is_ending_due: bool,
    /// The name for a save: as typed so far, whether that is still the suggestion, and as last used.
    pub typed: tui_input::Input,
    pub is_name_fresh: bool,
    pub save_name: Option<String>,
    /// The player has been told that the name is taken.
    pub is_sure: bool,
    pub wants_to_suspend: bool,
    requests: Vec<Request>,
    commands_sent: u32,
    wish_sent: Option<ViewRequest>,
}

impl App {
    /// How many rows above the highlighted one are asked for, which is more than any panel shows.
    const ROWS_ABOVE: usize = 32;

    pub fn new(frame: Frame, theme: Theme, keys: Keymap) -> Self {
        let mut app = Self {
            theme,
            keys,
            areas: Areas::default(),
            focus: Panel::Map,
            tab: Panel::Scores,
            overlay: None,
            tool: None,
            anchor: None,
            cursor: frame.view_request.cursor.shifted((0, 2)).clamped(frame.map_size),
            centre: frame.view_request.centre,
            follow: false,
            map_mode: MapMode::Truth,
            is_zoomed_out: false,
            selected: frame.view_request.selected,
            shows_decision: false,
            goal: None,
            inspector: None,
            layer: None,
            timeline: None,
            question: None,
            rows: [0; _],
            filters: Default::default(),
            hits: Vec::new(),
            notice: None,
            last_action: None,
            alert: 0,
            is_ending_due: false,
            typed: Default::default(),
            is_name_fresh: false,
            save_name: None,
            is_sure: false,
            wants_to_suspend: false,
            requests: Vec::new(),
            commands_sent: frame.status.commands_seen,
            wish_sent: None,
            frame,
        };
        if app.frame.status.notice.number > 0 {
            app.heed(app.frame.status.notice.clone());
        }
        app
    }

    pub fn input(&mut self, event: Event) {
        match event {
            // Windows reports releases too.
            Event::Key(key) if key.kind != KeyEventKind::Release => {
                self.notice = None;
                if self.overlay == Some(Overlay::Naming) {
                    self.type_name(key);
                } else if self.overlay == Some(Overlay::Finding) {
                    self.type_filter(key);
                } else if let Some(action) = self.keys.action_for(key, &self.contexts()) {
                    self.perform(action);
                }
            }
            Event::Mouse(mouse) => self.mouse(mouse),
            _ => {}
        }
        self.show_ending();
    }

    fn show_ending(&mut self) {
        if self.inspector.is_none()
            && !matches!(self.overlay, Some(Overlay::Naming | Overlay::Finding))
            && std::mem::take(&mut self.is_ending_due)
        {
            (self.overlay, self.tool, self.anchor) =
                (Some(Overlay::Page { page: Page::Ending, scroll: 0 }), None, None);
        }
    }

    /// What the player is being led toward, for a menu to open at.
    pub fn suggested(&self) -> Option<crate::world::Suggested> {
        self.frame.suggestion.as_ref().map(|suggestion| suggestion.order).or(self
            .frame
            .objective
            .as_ref()
            .and_then(|objective| objective.suggested))
    }

    /// Menus show a change before the game confirms it, so a frame that was already on its way
    /// would undo that, and is dropped.
    pub fn receive(&mut self, frame: Frame) {
        if frame.status.commands_seen < self.commands_sent {
            return;
        }
        if frame.status.generation != self.frame.status.generation {
            *self = Self::new(frame, self.theme, self.keys.clone());
            return;
        }
        let before = std::mem::replace(&mut self.frame, frame);
        // Other rules number their objects differently, or lack this one.
        if let Some(Tool::Build { kind, facing, filled }) = self.tool {
            let kind = self.frame.rules.names.kinds.find(&before.rules.names.kinds[kind]);
            self.tool = kind.map(|kind| Tool::Build { kind, facing, filled });
        }
        if let (_, Some(first)) = self.frame.found
            && self.frame.view_request.filters.colonists != before.view_request.filters.colonists
            && !self.filters.colonists.is_empty()
        {
            self.select(first);
        }
        if self.frame.status.notice.number != before.status.notice.number {
            self.heed(self.frame.status.notice.clone());
        }
        self.is_ending_due |= before.result.is_none()
            && self.frame.result.is_some()
            && before.status.target == before.status.present;
        self.show_ending();
        if self.is_in_past() && before.status.target == before.status.present {
            (self.shows_decision, self.tab) = (true, Panel::Scores);
            self.timeline.get_or_insert(SPANS[0]);
        }
        if let Some(at) = self.profile().filter(|_| self.follow).map(|profile| profile.at) {
            (self.centre, self.cursor) = (at, at);
        }
    }

    fn heed(&mut self, notice: Notice) {
        match (&notice.details, self.overlay) {
            // Closing the box would turn the rest of the name into keys.
            (_, Some(Overlay::Naming | Overlay::Finding)) => {}
            (Some(_), _) => self.overlay = Some(Overlay::Page { page: Page::Details, scroll: 0 }),
            (None, Some(Overlay::Page { page: Page::Details, .. })) => self.overlay = None,
            (None, _) => {}
        }
        if let Some(npc) = notice.about {
            self.select(npc);
            self.show_decision();
        }
        self.notice = Some(notice);
    }

    pub fn show_decision(&mut self) {
        (self.shows_decision, self.tab) = (true, Panel::Scores);
        match &mut self.inspector {
            Some(inspector) if inspector.detail() == Detail::Tunables => {}
            Some(inspector) => (inspector.shows_decision, self.goal) = (true, None),
            None => self.goal = None,
        }
    }

    pub fn is_in_past(&self) -> bool {
        self.frame.status.target < self.frame.status.present
    }

    /// What has been asked for since the last call.
    pub fn take_requests(&mut self) -> Vec<Request> {
        let view_request = ViewRequest {
            centre: self.centre,
            viewport: self.viewport().size,
            follow: self.follow,
            map_mode: self.map_mode,
            cursor: self.cursor,
            selected: self.selected,
            first_colonist: self.colonist_in_view().saturating_sub(Self::ROWS_ABOVE),
            first_task: self.row(Panel::Tasks).saturating_sub(Self::ROWS_ABOVE),
            filters: self.filters.clone(),
            preview: self.tool_order().map(Command::from),
            goal: self
                .highlighted_goal()
                .filter(|_| self.inspector.is_some() || self.layer == Some(Layer::Targets)),
            detail: self.inspector.map(Inspector::detail).unwrap_or_default(),
            layer: self.layer,
            timeline: self.timeline,
            question: self.question.clone().filter(|_| self.is_open(Menu::Who)).map(|(question, _)| question),
            lists_saves: self.is_open(Menu::Saves) || self.overlay == Some(Overlay::Naming),
            shows_story: matches!(
                self.overlay,
                Some(Overlay::Page { page: Page::Story(_) | Page::Ending, .. })
            ),
            ..ViewRequest::default()
        };
        if self.wish_sent.as_ref() != Some(&view_request) {
            self.requests.insert(0, Request::Show(Box::new(self.wish_sent.insert(view_request).clone())));
        }
        std::mem::take(&mut self.requests)
    }

    pub fn request(&mut self, request: Request) {
        self.commands_sent += u32::from(matches!(request, Request::Give(_)));
        self.requests.push(request);
    }

    pub fn order(&mut self, order: Order) {
        self.request(Request::Give(crate::view::Draft::Orders(vec![order])));
    }

    pub fn complain(&mut self, text: &str) {
        self.notice = Some(Notice { text: text.to_owned(), is_problem: true, ..Notice::default() });
    }

    /// The most particular first.
    pub fn contexts(&self) -> Vec<Context> {
        use Context as C;
        let mut contexts = match (self.overlay, self.inspector, self.tool) {
            (Some(Overlay::Naming | Overlay::Finding), ..) => return Vec::new(),
            (Some(Overlay::Page { page: Page::Story(_), .. }), ..) => {
                return vec![C::Leafing, C::Page, C::Always];
            }
            (Some(Overlay::Page { .. }), ..) => return vec![C::Page, C::Always],
            (Some(Overlay::Menu { menu: Menu::Stock, .. }), ..) => {
                return vec![C::Adjusting, C::Menu, C::Always];
            }
            (Some(Overlay::Menu { menu: Menu::Saves, .. }), ..) => {
                return vec![C::Browsing, C::Menu, C::Always];
            }
            (Some(Overlay::Menu { .. }), ..) => return vec![C::Menu, C::Always],
            (None, Some(inspector), _) => vec![inspector.context(), C::Inspector],
            (None, None, Some(Tool::Build { .. })) => vec![C::Tool, C::Placing, C::Map, C::Dashboard],
            (None, None, Some(_)) => vec![C::Tool, C::Map, C::Dashboard],
            _ if self.focus == Panel::Timeline => vec![C::Timeline, C::Dashboard],
            _ if self.focus != Panel::Map => vec![C::List, C::Dashboard],
            _ if self.steered().is_some() => vec![C::OnFoot, C::Dashboard],
            _ => vec![C::Map, C::Dashboard],
        };
        if self.is_in_past() {
            contexts.push(C::Past);
        }
        contexts.extend([C::Watching, C::Always]);
        contexts
    }

    fn is_open(&self, wanted: Menu) -> bool {
        matches!(self.overlay, Some(Overlay::Menu { menu, .. }) if menu == wanted)
    }

    /// Of the selected colonist, once a frame about them has come.
    pub fn profile(&self) -> Option<&Profile> {
        self.frame.selected.as_ref().filter(|profile| Some(profile.id) == self.selected)
    }

    pub fn steered(&self) -> Option<&Profile> {
        self.profile().filter(|profile| profile.is_steered && !self.is_in_past())
    }

    pub fn row(&self, panel: Panel) -> usize {
        match panel {
            Panel::Colonists => self
                .frame
                .roster
                .partition_point(|&id| Some(id) < self.selected)
                .min(self.frame.roster.len().saturating_sub(1)),
            Panel::Scores => self.goal_row(),
            _ => self.rows[panel as usize],
        }
    }

    pub fn set_row(&mut self, panel: Panel, row: usize) {
        match panel {
            Panel::Colonists => {
                self.frame.roster.get(row).copied().into_iter().for_each(|npc| self.select(npc))
            }
            Panel::Scores => self.highlight_goal(row),
            _ => self.rows[panel as usize] = row,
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
            Tool::Mark(mark) => Order::Mark { mark: mark.name(&self.frame.rules).to_owned(), at, to },
            Tool::Cancel => Order::Cancel { at, to },
        })
    }
}
