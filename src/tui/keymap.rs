//! Every key, in two tables that feed dispatch, the key bar, the help and the config file: which
//! keys an action has, and where each action applies.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::inspector::View;
use super::key::Key;
use crate::base::text::suggest;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// One step, or with `true` a long one.
    Move(i32, i32, bool),
    Confirm,
    Back,
    Focus(i32),
    Colonist(i32),
    Pause,
    Step,
    StepBack,
    Faster,
    Slower,
    Follow,
    NextDecision,
    LiveOrDecided,
    Profile,
    MapMode,
    Zoom,
    Build,
    Stock,
    Mark,
    Cancel,
    Priority,
    Jobs,
    Filter,
    Shelter,
    Steward,
    Alert,
    StoryPage,
    Look,
    Find,
    TakeOver,
    Drag,
    Rotate,
    Fill,
    Inspect,
    Who,
    Layers,
    Timeline,
    Branch,
    Show(View),
    Group,
    WriteTuning,
    UndoTuning,
    Save,
    Open,
    Help,
    Suspend,
    Quit,
}

/// More rows than any list has.
const ALL_THE_WAY: i32 = 1_000_000;

/// Each action's name in the config file, and its usual keys.
#[rustfmt::skip]
const ACTIONS: &[(&str, Action, &str)] = {
    use Action::*;
    &[
        ("left", Move(-1, 0, false), "left h"), ("right", Move(1, 0, false), "right l"),
        ("up", Move(0, -1, false), "up k"), ("down", Move(0, 1, false), "down j"),
        ("far_left", Move(-1, 0, true), "H"), ("far_right", Move(1, 0, true), "L"),
        ("far_up", Move(0, -1, true), "K pageup"), ("far_down", Move(0, 1, true), "J pagedown"),
        ("first", Move(0, -ALL_THE_WAY, false), "home"), ("last", Move(0, ALL_THE_WAY, false), "end"),
        ("confirm", Confirm, "enter"), ("back", Back, "esc"),
        ("next_panel", Focus(1), "tab"), ("previous_panel", Focus(-1), "backtab"),
        ("previous_colonist", Colonist(-1), "["), ("next_colonist", Colonist(1), "]"),
        ("pause", Pause, "space"), ("step", Step, "."), ("step_back", StepBack, ","),
        ("slower", Slower, "-"), ("faster", Faster, "+ ="),
        ("follow", Follow, "f"), ("next_decision", NextDecision, "n"), ("live_or_decided", LiveOrDecided, "d"),
        ("profile", Profile, "i"), ("view", MapMode, "v"), ("zoom", Zoom, "z"),
        ("build", Build, "b"), ("stock", Stock, "t"), ("mark", Mark, "m"), ("cancel", Cancel, "x"),
        ("priority", Priority, "p"), ("jobs", Jobs, "w"), ("filter", Filter, "o"),
        ("shelter", Shelter, "!"),
        ("steward", Steward, "S"),
        ("alert", Alert, "a"),
        ("annals", StoryPage, "C"),
        ("look", Look, "/"), ("find", Find, "F"), ("take_over", TakeOver, "c"),
        ("drag", Drag, "d"), ("rotate", Rotate, "r"), ("fill", Fill, "f"),
        ("inspect", Inspect, "e"), ("who", Who, "y"), ("overlays", Layers, "g"),
        ("timeline", Timeline, "r"), ("branch", Branch, "B"),
        ("why", Show(View::Why), "1"), ("what_if", Show(View::WhatIf), "2"),
        ("tune", Show(View::Tune), "3"), ("breakpoints", Show(View::Breakpoints), "4"),
        ("group", Group, "f"), ("write_tuning", WriteTuning, "w"), ("undo_tuning", UndoTuning, "u"),
        ("save", Save, "s"), ("open", Open, "O"), ("help", Help, "?"), ("quit", Quit, "q"),
    ]
};

impl Action {
    /// As in the config file.
    pub fn name(self) -> Option<&'static str> {
        ACTIONS.iter().find(|&&(_, action, _)| action == self).map(|&(name, ..)| name)
    }
}

/// When a key applies. Several are active at once, and the most particular wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    Always,
    /// On the dashboard and in the inspector.
    Watching,
    Dashboard,
    Map,
    List,
    Tool,
    Placing,
    OnFoot,
    Menu,
    Adjusting,
    Browsing,
    Page,
    Leafing,
    Past,
    Timeline,
    Inspector,
    Why,
    WhatIf,
    Tuning,
    Breakpoints,
}

impl Context {
    pub const HEADED: [(Self, &str); 13] = [
        (Self::Always, "Anywhere"),
        (Self::Dashboard, "Orders and views"),
        (Self::Map, "On the map"),
        (Self::List, "In a list"),
        (Self::Tool, "Placing and marking"),
        (Self::Placing, ""),
        (Self::OnFoot, "On foot"),
        (Self::Watching, "Asking why"),
        (Self::Inspector, "In the inspector"),
        (Self::Tuning, ""),
        (Self::Timeline, "In the timeline"),
        (Self::Past, ""),
        (Self::Browsing, "Among the saves"),
    ];

    /// Whether two can be active at once.
    fn meets(self, other: Self) -> bool {
        use Context::*;
        let screen = |context| match context {
            Always => 0b1111,
            Watching | Past => 0b0011,
            Dashboard | Map | List | Tool | Placing | OnFoot | Timeline => 0b0001,
            Inspector | Why | WhatIf | Tuning | Breakpoints => 0b0010,
            Menu | Adjusting | Browsing => 0b0100,
            Page | Leafing => 0b1000,
        };
        screen(self) & screen(other) != 0
    }
}

pub struct Binding {
    pub context: Context,
    actions: &'static [Action],
    /// For the key bar; empty to stay off it.
    pub label: &'static str,
    pub help: &'static str,
}

impl Binding {
    /// What a click on it in the key bar does.
    pub fn action(&self) -> Option<Action> {
        self.actions.last().copied().filter(|action| !matches!(action, Action::Move(..)))
    }
}

#[rustfmt::skip]
pub const BINDINGS: &[Binding] = {
    use Action as A;
    use Context::*;
    const fn bind(context: Context, actions: &'static [Action], label: &'static str, help: &'static str) -> Binding {
        Binding { context, actions, label, help }
    }
    const ACROSS: &[Action] = &[A::Move(-1, 0, false), A::Move(1, 0, false)];
    const ALONG: &[Action] = &[A::Move(0, -1, false), A::Move(0, 1, false)];
    const AROUND: &[Action] = &[A::Move(-1, 0, false), A::Move(0, 1, false), A::Move(0, -1, false), A::Move(1, 0, false)];
    const FAR: &[Action] = &[A::Move(-1, 0, true), A::Move(0, 1, true), A::Move(0, -1, true), A::Move(1, 0, true)];
    const ENDS: &[Action] = &[A::Move(0, -ALL_THE_WAY, false), A::Move(0, ALL_THE_WAY, false)];
    const VIEWS: &[Action] = &[A::Show(View::Why), A::Show(View::WhatIf), A::Show(View::Tune), A::Show(View::Breakpoints)];
    &[
        bind(Leafing, ACROSS, "page", ""),
        bind(Leafing, &[A::Focus(1), A::Focus(-1)], "", ""),
        bind(Leafing, &[A::Steward], "steward on/off", ""),
        bind(Page, ALONG, "scroll", ""),
        bind(Page, &[A::Back], "close", ""),
        bind(Page, &[A::Confirm, A::StoryPage], "", ""),
        bind(Adjusting, ACROSS, "change (Shift: by 1)", ""),
        bind(Adjusting, &[A::Priority], "priority", ""),
        bind(Browsing, &[A::Confirm], "open", "Open it; the game in hand is autosaved"),
        bind(Browsing, &[A::Cancel], "delete", "Delete it, at the second press"),
        bind(Menu, ALONG, "move", ""),
        bind(Menu, &[A::Confirm], "choose", ""),
        bind(Menu, &[A::Back], "close", ""),
        bind(Tool, &[A::Confirm], "here", "Place it; for an area, fix each corner"),
        bind(Placing, &[A::Drag], "drag", "Drag a line or a rectangle from here"),
        bind(Placing, &[A::Rotate], "rotate", "Rotate"),
        bind(Placing, &[A::Fill], "fill", "Fill the rectangle, or only its rim"),
        bind(Tool, &[A::Back], "done", ""),
        bind(OnFoot, AROUND, "walk", "Walk; time passes only as you act"),
        bind(OnFoot, &[A::Confirm], "act", "Harvest, take, put, build, give, talk"),
        bind(OnFoot, &[A::TakeOver], "hand back", "Hand control back"),
        bind(Timeline, ACROSS, "scrub", "Go back or on; with Shift, farther"),
        bind(Timeline, ALONG, "decisions", "Go to the last or the next decision"),
        bind(Past, &[A::Branch], "play on", "Play on from here, as a new branch"),
        bind(Timeline, &[A::Back], "present", "Return to the present, or close it"),
        bind(Timeline, &[A::Zoom], "span", "Show 4 hours, a day or 4 days"),
        bind(Timeline, &[A::Confirm], "", "Inspect this moment"),
        bind(Inspector, &[A::Back], "close", ""),
        bind(Tuning, ACROSS, "turn", "Tune: turn a dial; with Shift, finely"),
        bind(Tuning, &[A::WriteTuning], "write out", "Tune: write the changes as a rules file"),
        bind(Tuning, &[A::UndoTuning], "undo all", "Tune: undo every change to the rules"),
        bind(WhatIf, &[A::Confirm], "make it so", ""),
        bind(Breakpoints, &[A::Confirm], "set", ""),
        bind(Breakpoints, &[A::Cancel], "clear all", ""),
        bind(Inspector, VIEWS, "view", "Why, what if, tune, breakpoints"),
        bind(Inspector, ALONG, "move", ""),
        bind(Inspector, &[A::Focus(1)], "side", "Move between the goals and the view"),
        bind(Inspector, &[A::LiveOrDecided], "live/decided", ""),
        
        bind(Why, ACROSS, "target", ""),
        bind(Inspector, &[A::Group], "group", "Only needs, work, social or hobby goals"),
        bind(Inspector, &[A::Layers], "on the map", "Show this goal's targets on the map"),
        bind(Inspector, &[A::Confirm], "", ""),
        bind(Always, &[A::Pause], "run/pause", "Run or pause"),
        bind(Dashboard, &[A::Build], "build", "Build"),
        bind(Dashboard, &[A::Stock], "targets", "Set stock targets"),
        bind(Dashboard, &[A::Inspect], "why?", ""),
        bind(Watching, &[A::Inspect], "", "Inspect the selected colonist's mind"),
        bind(Dashboard, &[A::StoryPage], "annals", "Goals, chronicle, charts and advice"),
        bind(Dashboard, &[A::Focus(1)], "panel", "Move to the next panel"),
        bind(Watching, &[A::Colonist(-1), A::Colonist(1)], "colonist", "Select another colonist"),
        bind(Dashboard, &[A::Timeline], "rewind", ""),
        bind(Always, &[A::Slower, A::Faster], "speed", "Slower, faster"),
        bind(Dashboard, &[A::Shelter], "shelter", "Send everyone indoors, or let them out"),
        bind(Dashboard, &[A::Look], "look", "Look at the cursor, with a legend"),
        bind(Dashboard, &[A::Who], "who?", "Who would see to this place or task?"),
        bind(Dashboard, &[A::Layers], "overlays", "Overlays: routes, slots, claims, sight"),
        bind(Dashboard, &[A::Mark], "mark", "Mark to chop, mine, forage, dismantle"),
        bind(Dashboard, &[A::Jobs], "jobs", "Hand out jobs"),
        bind(Watching, &[A::NextDecision], "next choice", "Run to their next decision"),
        bind(Dashboard, &[A::Follow], "follow", "Follow the selected colonist"),
        bind(Dashboard, &[A::MapMode], "view", "View: truth, team map, their beliefs"),
        bind(Always, &[A::Step], "step", "Run one tick"),
        bind(Watching, &[A::Timeline], "", "Open their timeline, to go back"),
        bind(Watching, &[A::StepBack], "", "Go back one tick"),
        bind(Watching, &[A::LiveOrDecided], "", "Scores: live, or as last decided"),
        bind(Watching, &[A::Profile], "", "Their traits, needs and opinions"),
        bind(Watching, &[A::Branch], "", ""),
        bind(Watching, &[A::Focus(-1)], "", ""),
        bind(Dashboard, &[A::Alert], "", "Go to the latest alert; again for older"),
        bind(Dashboard, &[A::Steward], "", "Let the steward give orders, or stop it"),
        bind(Dashboard, &[A::TakeOver], "", "Take control of them"),
        bind(Dashboard, &[A::Cancel], "", "Cancel sites and marks"),
        bind(Dashboard, &[A::Priority], "", "Change a site's or a task's priority"),
        bind(Dashboard, &[A::Filter], "", "Choose what a container stores"),
        bind(Dashboard, &[A::Zoom], "", "Zoom out or in"),
        bind(Map, AROUND, "", "Move the cursor; or click and scroll"),
        bind(Map, FAR, "", "Move it far; or Shift and an arrow"),
        bind(Map, &[A::Confirm], "", "Select the colonist there"),
        bind(List, ALONG, "", "Move"),
        bind(List, ENDS, "", "Go to the first or the last"),
        bind(Menu, ENDS, "", ""),
        bind(Page, ENDS, "", ""),
        bind(Inspector, ENDS, "", ""),
        bind(List, &[A::Find], "", "Filter the colonists or the tasks"),
        bind(Dashboard, &[A::Find], "", ""),
        bind(List, &[A::Confirm], "", "Go there, or inspect that score"),
        bind(Always, AROUND, "", ""),
        bind(Always, FAR, "", ""),
        bind(Always, &[A::Back], "", "Go back"),
        bind(Always, &[A::Save], "", "Save under a name"),
        bind(Always, &[A::Open], "", "Open a save"),
        bind(Always, &[A::Help], "", "This help"),
        bind(Always, &[A::Quit], "", "Save and quit; or Ctrl-C"),
    ]
};

/// The keys of each of [`ACTIONS`].
#[derive(Clone, Debug, PartialEq)]
pub struct Keymap(Vec<Vec<Key>>);

impl Default for Keymap {
    fn default() -> Self {
        Self(
            ACTIONS
                .iter()
                .map(|(.., keys)| keys.split(' ').filter_map(|key| key.parse().ok()).collect())
                .collect(),
        )
    }
}

fn contexts_of(action: Action) -> impl Iterator<Item = Context> {
    BINDINGS.iter().filter(move |binding| binding.actions.contains(&action)).map(|binding| binding.context)
}

impl Keymap {
    fn names() -> impl Iterator<Item = &'static str> + Clone {
        ACTIONS.iter().map(|&(name, ..)| name)
    }

    pub fn usual_keys() -> impl Iterator<Item = (&'static str, &'static str)> {
        ACTIONS.iter().map(|&(name, _, keys)| (name, keys))
    }

    /// The error is what might have been meant.
    pub fn set(&mut self, name: &str, keys: Vec<Key>) -> Result<(), String> {
        let place =
            Self::names().position(|known| known == name).ok_or_else(|| suggest(name, Self::names()))?;
        self.0[place] = keys;
        Ok(())
    }

    pub fn take_from(&mut self, name: &str, key: Key) {
        if let Some(place) = Self::names().position(|known| known == name) {
            self.0[place].retain(|&held| held != key);
        }
    }

    /// Another action that has one of this one's keys, and would hide it or be hidden by it. The
    /// few that share a key from the start, such as drag and live-or-decided, are meant to.
    pub fn clash(&self, name: &str) -> Option<(Key, &'static str)> {
        let (place, usual) = (Self::names().position(|known| known == name)?, Self::default());
        let meets = |other: usize| {
            contexts_of(ACTIONS[place].1).any(|a| contexts_of(ACTIONS[other].1).any(|b| a.meets(b)))
        };
        let is_meant = |other: usize| usual.0[other].iter().any(|key| usual.0[place].contains(key));
        let mut others = (0..ACTIONS.len()).filter(|&other| meets(other) && !is_meant(other));
        others.find_map(|other| {
            Some((*self.0[place].iter().find(|key| self.0[other].contains(key))?, ACTIONS[other].0))
        })
    }

    fn keys_of(&self, action: Action) -> &[Key] {
        ACTIONS.iter().position(|&(_, listed, _)| listed == action).map_or(&[], |place| &self.0[place])
    }

    /// `contexts` has the most particular first.
    pub fn action_for(&self, event: KeyEvent, contexts: &[Context]) -> Option<Action> {
        let key = Key::from(event);
        if let Some(fixed) = key.fixed_action() {
            return Some(fixed);
        }
        let active = contexts
            .iter()
            .flat_map(|&context| BINDINGS.iter().filter(move |binding| binding.context == context));
        let action = active
            .flat_map(|binding| binding.actions)
            .find(|&&action| self.keys_of(action).contains(&key))?;
        let is_shifted =
            event.modifiers.contains(KeyModifiers::SHIFT) && !matches!(event.code, KeyCode::Char(_));
        Some(match *action {
            Action::Move(dx, dy, far) => Action::Move(dx, dy, far || is_shifted),
            action => action,
        })
    }

    /// A binding's keys, as the key bar and the help write them.
    pub fn shown(&self, binding: &Binding) -> String {
        let first = |&action: &Action| self.keys_of(action).first().map(Key::to_string).unwrap_or_default();
        match Vec::from_iter(binding.actions.iter().map(first)).join(" ").as_str() {
            "← ↓ ↑ →" => "arrows".to_owned(),
            "1 2 3 4" => "1-4".to_owned(),
            pair @ ("← →" | "↑ ↓") => pair.replace(' ', ""),
            keys => keys.to_owned(),
        }
    }

    /// Puts the key in place of each `<action>` in a hint.
    pub fn fill(&self, hint: &str) -> String {
        let named = Self::names().zip(&self.0).filter(|_| hint.contains('<'));
        named.fold(hint.to_owned(), |text, (name, keys)| {
            text.replace(&format!("<{name}>"), &keys.first().map(Key::to_string).unwrap_or_default())
        })
    }

    /// The bindings worth a place on the key bar, leaving out any that a more particular one hides.
    pub fn on_bar(&self, contexts: &[Context]) -> Vec<&'static Binding> {
        let mut shown: Vec<&Binding> = Vec::new();
        for binding in
            BINDINGS.iter().filter(|binding| contexts.contains(&binding.context) && !binding.label.is_empty())
        {
            if shown.iter().all(|other| self.shown(other) != self.shown(binding)) {
                shown.push(binding);
            }
        }
        shown
    }
}
