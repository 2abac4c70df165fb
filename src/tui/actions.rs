//! What each key does.

use super::app::{App, Overlay, Page, StoryTab, Tool};
use super::keys::Action;
use super::layout::Panel;
use super::menus::Menu;
use crate::base::text::spaced;
use crate::game::{Request, Seek};
use crate::inspect::{WorkQuestion, WorkSubject};
use crate::view::{MapMode, SPANS};
use crate::world::{NpcId, Order, Priority, TeamId};

/// How far a long step goes, in tiles or rows.
const FAR: i32 = 8;

/// An index moved by `by`, staying within a list of `length`.
pub fn stepped(index: usize, by: i32, length: usize) -> usize {
    index.saturating_add_signed(by as isize).min(length.saturating_sub(1))
}

pub fn next_priority(priority: Priority) -> Priority {
    match priority {
        Priority::Normal => Priority::High,
        Priority::High => Priority::Low,
        Priority::Low => Priority::Normal,
    }
}

impl App {
    pub fn perform(&mut self, action: Action) {
        let is_second_press = self.last_action.replace(action) == Some(action);
        let awaited = self.frame.objective.as_ref().filter(|objective| {
            !self.is_in_past() && objective.action.is_some() && objective.action.as_deref() == action.name()
        });
        if let Some(objective) = awaited.map(|objective| objective.name.clone()) {
            self.frame.objective = None;
            self.order(Order::Achieve(objective));
        }
        if let (Some(inspector), None) = (self.inspector, self.overlay)
            && self.use_inspector(inspector, action)
        {
            return;
        }
        match (action, self.overlay) {
            (Action::Cancel, Some(Overlay::Menu { menu: Menu::Saves, row, .. })) => {
                self.delete_save(row, is_second_press)
            }
            (
                Action::Move(by @ (-1 | 1), ..) | Action::Focus(by),
                Some(Overlay::Page { page: Page::Story(leaf), .. }),
            ) => self.open_page(Page::Story(
                StoryTab::ALL[(leaf as i32 + by).rem_euclid(StoryTab::ALL.len() as i32) as usize].0,
            )),
            (Action::StoryPage, Some(Overlay::Page { page: Page::Story(_), .. })) => self.overlay = None,
            (Action::StoryPage, _) => self.open_page(Page::Story(StoryTab::Goals)),
            (Action::Look, _) => self.open_page(Page::Look),
            (Action::Find, _) => self.start_finding(),
            (Action::Shelter, _) => {
                self.frame.is_sheltering ^= true;
                self.order(Order::Shelter(self.frame.is_sheltering))
            }
            (Action::Steward, _) => {
                self.frame.has_steward ^= true;
                self.order(Order::Steward(self.frame.has_steward))
            }
            (Action::Alert, _) => self.go_to_alert(is_second_press),
            (Action::Confirm, Some(Overlay::Page { .. })) => self.overlay = None,
            (
                Action::Move(..) | Action::Confirm | Action::Priority,
                Some(Overlay::Menu { menu, row, column }),
            ) => self.use_menu(menu, row, column, action),
            (Action::Move(_, dy, far), Some(Overlay::Page { page, scroll })) => {
                self.overlay = Some(Overlay::Page {
                    page,
                    scroll: stepped(scroll, if far { dy * FAR } else { dy }, usize::MAX),
                });
            }
            (Action::Move(dx, dy, far), _) if self.focus == Panel::Timeline => self.scrub(dx, dy, far),
            (Action::Move(dx, dy, far), _) => self.step(if far { (dx * FAR, dy * FAR) } else { (dx, dy) }),
            (Action::Confirm, _) => self.confirm(),
            (Action::Back, _) => self.back(),
            (Action::Focus(by), _) => {
                let count = Panel::ALL.len() as i32 - i32::from(self.timeline.is_none());
                self.set_focus(Panel::ALL[(self.focus as i32 + by).rem_euclid(count) as usize]);
            }
            (Action::Colonist(by), _) => {
                let count = self.frame.colonists.length as i32;
                self.set_row(
                    Panel::Colonists,
                    (self.row(Panel::Colonists) as i32 + by).rem_euclid(count.max(1)) as usize,
                );
            }
            (Action::Pause, _) => self.request(Request::TogglePause),
            (Action::Step, _) => self.request(Request::Step),
            (Action::Faster, _) => self.request(Request::Faster),
            (Action::Slower, _) => self.request(Request::Slower),
            (Action::StepBack, _) => self.request(Request::Seek(Seek::By(-1))),
            (Action::Timeline, _) => self.toggle_timeline(),
            (Action::Branch, _) => self.request(Request::Branch),
            (Action::Inspect, _) => self.open_inspector(self.focus != Panel::Scores || self.shows_decision),
            (Action::Who, _) => self.ask_who(),
            (Action::Layers, _) => self.open_menu(Menu::Layers),
            (Action::Show(_) | Action::Group | Action::WriteTuning | Action::UndoTuning, _) => {}
            (Action::Save, _) => self.ask_for_name(),
            (Action::Open, _) => self.open_menu(Menu::Saves),
            (Action::Quit, _) => {
                // A large world takes some seconds.
                self.notice =
                    Some(crate::view::Notice { text: "Saving…".to_owned(), ..Default::default() });
                self.request(Request::Quit { insist: is_second_press })
            }
            (Action::Suspend, _) => self.wants_to_suspend = true,
            (Action::Help, Some(Overlay::Page { page: Page::Help, .. })) => self.overlay = None,
            (Action::Help, _) => self.open_page(Page::Help),
            (Action::Follow | Action::NextDecision | Action::Profile | Action::TakeOver, _) => {
                self.attend_to_selected(action)
            }
            (Action::LiveOrDecided, _) => {
                (self.shows_decision, self.tab) = (!self.shows_decision, Panel::Scores)
            }
            (Action::Zoom, _) if self.focus == Panel::Timeline => {
                self.timeline = SPANS.into_iter().find(|&span| Some(span) > self.timeline).or(Some(SPANS[0]))
            }
            (Action::Zoom, _) => self.is_zoomed_out = !self.is_zoomed_out,
            (Action::MapMode, _) => {
                self.map_mode = match self.map_mode {
                    MapMode::Truth => MapMode::TeamMap,
                    MapMode::TeamMap if self.selected.is_some() => MapMode::Beliefs,
                    _ => MapMode::Truth,
                }
            }
            (Action::Build, _) => self.open_menu(Menu::Build),
            (Action::Stock, _) => self.open_menu(Menu::Stock),
            (Action::Mark, _) => self.open_menu(Menu::Mark),
            (Action::Jobs, _) => self.open_menu(Menu::Jobs),
            (Action::Filter, _) => self.open_menu(Menu::Filter),
            (Action::Cancel, _) => self.cancel(),
            (Action::Priority, _) => self.change_priority(),
            (Action::Drag, _) => self.anchor = self.anchor.xor(Some(self.cursor)),
            (Action::Rotate | Action::Fill, _) => match &mut self.tool {
                Some(Tool::Build { facing, .. }) if action == Action::Rotate => *facing = facing.clockwise(),
                Some(Tool::Build { filled, .. }) => *filled = !*filled,
                _ => {}
            },
            _ => {}
        }
    }

    fn go_to_alert(&mut self, is_again: bool) {
        let placed = Vec::from_iter(
            self.frame.alerts.iter().filter_map(|line| Some((line.at?, line.tick, line.text.clone()))),
        );
        self.alert = if is_again { (self.alert + 1) % placed.len().max(1) } else { 0 };
        let Some((at, tick, text)) = placed.into_iter().nth(self.alert) else {
            return self.complain("There has been no alert with a place to go to.");
        };
        self.jump_to(at);
        self.focus = Panel::Map;
        let ago = crate::base::text::duration(self.frame.now.since(tick));
        self.notice = Some(crate::view::Notice { text: format!("{ago} ago: {text}"), ..Default::default() });
    }

    fn toggle_timeline(&mut self) {
        if self.focus == Panel::Timeline && self.inspector.is_none() {
            self.request(Request::Seek(Seek::Present));
            return self.close_timeline();
        }
        self.inspector = None;
        self.timeline.get_or_insert(SPANS[0]);
        self.set_focus(Panel::Timeline);
    }

    fn close_timeline(&mut self) {
        (self.timeline, self.focus, self.shows_decision) = (None, Panel::Map, false);
    }

    /// A press goes about one column, so that the cursor is seen to move.
    fn scrub(&mut self, dx: i32, dy: i32, far: bool) {
        let stride = (self.timeline.unwrap_or(0) / 240).max(1) as i32 * if far { 30 } else { 2 };
        self.request(Request::Seek(match dy {
            ..0 => Seek::PreviousDecision,
            0 => Seek::By(dx * stride),
            _ => Seek::NextDecision,
        }));
    }

    /// About the highlighted task, or else what is under the cursor.
    fn ask_who(&mut self) {
        let task = self.frame.tasks.get(self.row(Panel::Tasks)).filter(|_| self.focus == Panel::Tasks);
        self.question = match task {
            Some(task) => {
                let what = task.item.as_deref().map_or(format!("the {}", task.purpose), |item| {
                    format!("{} for the {}", spaced(item), task.purpose)
                });
                task.question(self.frame.team.0).map(|question| (question, format!("{} {what}", task.verb())))
            }
            None => {
                self.frame.place.thing.as_ref().filter(|_| self.frame.place.at == self.cursor).map(|thing| {
                    (
                        WorkQuestion { subject: WorkSubject::At(self.cursor), task: None },
                        format!("see to the {thing} at {}", self.cursor),
                    )
                })
            }
        };
        match self.question {
            Some(_) => self.open_menu(Menu::Who),
            None => self.complain("First put the cursor on an object or a site, or pick a task in the list."),
        }
    }

    fn open_page(&mut self, page: Page) {
        self.overlay = Some(Overlay::Page { page, scroll: 0 });
    }

    pub fn take_up(&mut self, tool: Tool) {
        (self.tool, self.anchor, self.overlay, self.focus, self.follow) =
            (Some(tool), None, None, Panel::Map, false);
    }

    pub fn select(&mut self, id: NpcId) {
        // Left steered and out of sight, they would stand still until they died.
        if let Some(npc) =
            self.steered().filter(|steered| steered.id != id).map(|steered| steered.name.clone())
        {
            self.order(Order::Release { npc });
        }
        self.selected = Some(id);
        // Keeping the goal lets the player compare colonists on it.
        if self.inspector.is_none() && self.layer.is_none() {
            self.goal = None;
        }
        let at = self.frame.colonists.get(self.row(Panel::Colonists)).map(|colonist| colonist.at);
        if let Some(at) = at.filter(|&at| !self.follow && !self.viewport().contains(at)) {
            self.jump_to(at);
        }
    }

    fn step(&mut self, (dx, dy): (i32, i32)) {
        let length = match self.focus {
            Panel::Map => {
                self.move_cursor(self.cursor.shifted((dx, dy)));
                return self.walk_to_cursor();
            }
            Panel::Colonists => self.frame.colonists.length,
            Panel::Timeline => return,
            Panel::Scores => self.candidates().len(),
            Panel::Tasks => self.frame.tasks.length,
            Panel::Log => self.frame.log.len(),
        };
        // The log counts back from its newest line, which is at the bottom.
        self.set_row(
            self.focus,
            stepped(self.row(self.focus), if self.focus == Panel::Log { -dy } else { dy }, length),
        );
    }

    pub fn walk_to_cursor(&mut self) {
        let walk = self.frame.rules.goals.values().find(|goal| goal.is_plain_walk());
        if let (Some(colonist), Some(walk), None) = (self.steered(), walk, self.tool) {
            self.order(Order::Pursue {
                npc: colonist.name.clone(),
                goal: walk.name.clone(),
                at: Some(self.cursor),
                item: None,
            });
        }
    }

    pub fn apply_tool(&mut self) {
        if let Some(order) = self.tool_order() {
            self.order(order);
        }
        self.anchor = None;
    }

    pub fn confirm(&mut self) {
        let row = self.row(self.focus);
        let place = match (self.focus, self.tool) {
            (Panel::Map, Some(Tool::Mark(_) | Tool::Cancel)) if self.anchor.is_none() => {
                return self.anchor = Some(self.cursor);
            }
            (Panel::Map, Some(_)) => return self.apply_tool(),
            (Panel::Map, None) if self.steered().is_some() => return self.open_menu(Menu::Act),
            (Panel::Map, None) => return self.select_at_cursor(),
            (Panel::Scores | Panel::Timeline, _) => return self.perform(Action::Inspect),
            (Panel::Colonists, _) => self.profile().map(|profile| profile.at),
            (Panel::Tasks, _) => self.frame.tasks.get(row).and_then(|task| task.at),
            (Panel::Log, _) => self.frame.log.get(row).and_then(|line| line.at),
        };
        if let Some(at) = place {
            self.jump_to(at);
        }
    }

    /// Goes through those who share a tile, one at each call.
    pub fn select_at_cursor(&mut self) {
        let there: Vec<NpcId> = self
            .frame
            .picture
            .figures
            .iter()
            .filter(|figure| figure.at == self.cursor)
            .map(|figure| figure.npc)
            .collect();
        if let Some(npc) = there.iter().find(|&&npc| Some(npc) > self.selected).or(there.first()) {
            self.select(*npc);
        }
    }

    fn back(&mut self) {
        if self.overlay.take().is_none() && self.anchor.take().is_none() && self.tool.take().is_none() {
            match self.focus {
                Panel::Map if self.layer.is_some() => (self.layer, self.goal) = (None, None),
                Panel::Map | Panel::Timeline if self.is_in_past() => {
                    self.request(Request::Seek(Seek::Present))
                }
                Panel::Map | Panel::Timeline if self.timeline.is_some() => self.close_timeline(),
                Panel::Map => {
                    (self.follow, self.map_mode, self.shows_decision) = (false, MapMode::Truth, false)
                }
                Panel::Colonists if !self.filters.colonists.is_empty() => self.filters.colonists.clear(),
                Panel::Tasks if !self.filters.tasks.is_empty() => self.filters.tasks.clear(),
                _ => {
                    (self.focus, self.rows) = (Panel::Map, [0; _]);
                    self.goal.take_if(|_| self.layer.is_none());
                }
            }
        }
    }

    fn attend_to_selected(&mut self, action: Action) {
        let Some(id) = self.selected else {
            return self.complain("There is no one to select in this world.");
        };
        match action {
            Action::Follow => self.follow = !self.follow,
            Action::Profile => self.open_page(Page::Profile),
            Action::NextDecision => {
                self.show_decision();
                self.request(Request::RunToDecision(id));
            }
            _ => {
                let Some(colonist) =
                    self.frame.colonists.get(self.row(Panel::Colonists)).filter(|row| row.id == id)
                else {
                    return;
                };
                if colonist.team != TeamId::PLAYER {
                    return self.complain("They are not of your colony.");
                }
                let (npc, at) = (colonist.name.clone(), colonist.at);
                self.order(if self.steered().is_some() {
                    Order::Release { npc }
                } else {
                    Order::Steer { npc }
                });
                (self.tool, self.focus) = (None, Panel::Map);
                self.jump_to(at);
            }
        }
    }

    fn cancel(&mut self) {
        match self
            .frame
            .tasks
            .get(self.row(Panel::Tasks))
            .and_then(|task| task.at)
            .filter(|_| self.focus == Panel::Tasks)
        {
            Some(at) => self.order(Order::Cancel { at, to: at }),
            None => self.take_up(Tool::Cancel),
        }
    }

    fn change_priority(&mut self) {
        let task = self.frame.tasks.get(self.row(Panel::Tasks)).filter(|_| self.focus == Panel::Tasks);
        let order = match task {
            Some(task) => task.with_priority(next_priority(task.priority)),
            None => self.frame.place.priority.map(|now| Order::Prioritise {
                at: self.frame.place.at,
                to: self.frame.place.at,
                priority: next_priority(now),
            }),
        };
        match order {
            Some(order) => self.order(order),
            None => self.complain("First put the cursor on a site or a mark, or pick its task in the list."),
        }
    }
}
