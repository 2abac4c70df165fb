//! What every part of the screen may read: the latest frame, the settings, and who and what is picked out.
//! Anything that only one part needs is that part's own.

use std::collections::VecDeque;

use super::intent::{Effect, Intent};
use super::settings::Settings;
use super::theme::Theme;
use crate::base::Pos;
use crate::game::Request;
use crate::systems::Draft;
use crate::view::{Frame, Notice, Profile};
use crate::world::{NpcId, Order, Priority, Suggested};

pub struct Shared {
    pub frame: Frame,
    pub settings: Settings,
    pub theme: Theme,
    pub selected: Option<NpcId>,
    /// The goal that the player has picked out among the selected NPC's.
    pub goal: Option<String>,
    /// The dashboard shows the scores of the last decision, and not the live ones.
    pub shows_decision: bool,
    pub cursor: Pos,
    /// Shown until the next key.
    pub notice: Option<Notice>,
    /// The action in hand is the same as the last. Some ask to be pressed twice.
    pub is_repeat: bool,
    /// Counts the steps of the animation.
    pub phase: u32,
    /// What the game was last saved as.
    pub save_name: Option<String>,
    pub intents: VecDeque<Intent>,
    pub effects: Vec<Effect>,
    pub requests: Vec<Request>,
    pub drafts_sent: u32,
}

impl Shared {
    pub fn new(frame: Frame, settings: Settings, theme: Theme) -> Self {
        Self {
            selected: frame.view_request.selected,
            goal: None,
            shows_decision: false,
            cursor: frame.view_request.cursor.shifted((0, 2)).clamped(frame.map_size),
            notice: None,
            is_repeat: false,
            phase: 0,
            save_name: None,
            intents: VecDeque::new(),
            effects: Vec::new(),
            requests: vec![Request::PauseFor(settings.pause_for)],
            drafts_sent: frame.status.commands_seen,
            frame,
            settings,
            theme,
        }
    }

    pub fn post(&mut self, intent: Intent) {
        self.intents.push_back(intent);
    }

    pub fn request(&mut self, request: Request) {
        self.drafts_sent += u32::from(matches!(request, Request::Give(_)));
        self.requests.push(request);
    }

    pub fn order(&mut self, order: Order) {
        self.request(Request::Give(Draft::Orders(vec![order])));
    }

    pub fn tell(&mut self, text: String) {
        self.notice = Some(Notice { text, ..Notice::default() });
    }

    pub fn complain(&mut self, text: &str) {
        self.notice = Some(Notice { text: text.to_owned(), is_problem: true, ..Notice::default() });
    }

    /// Puts the player's own key in place of each `<action>`.
    pub fn with_keys(&self, text: &str) -> String {
        self.settings.keys.fill(text)
    }

    pub fn is_in_past(&self) -> bool {
        self.frame.status.target < self.frame.status.present
    }

    /// The selected NPC's profile, once a frame with it has come.
    pub fn profile(&self) -> Option<&Profile> {
        self.frame.selected.as_ref().filter(|profile| Some(profile.id) == self.selected)
    }

    pub fn steered(&self) -> Option<&Profile> {
        self.profile().filter(|profile| profile.is_steered && !self.is_in_past())
    }

    pub fn select(&mut self, id: NpcId) {
        // Left steered and out of sight, they would stand still until they died.
        if let Some(npc) =
            self.steered().filter(|steered| steered.id != id).map(|steered| steered.name.clone())
        {
            self.order(Order::Release { npc });
        }
        self.selected = Some(id);
    }

    /// What the player is being led toward, for a menu to open at.
    pub fn suggested(&self) -> Option<Suggested> {
        let of_objective = || self.frame.objective.as_ref()?.suggested;
        self.frame.suggestion.as_ref().map(|suggestion| suggestion.order).or_else(of_objective)
    }
}

/// The next priority in the cycle that one key steps through.
pub fn next_priority(priority: Priority) -> Priority {
    match priority {
        Priority::Normal => Priority::High,
        Priority::High => Priority::Low,
        Priority::Low => Priority::Normal,
    }
}
