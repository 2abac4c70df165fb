//! Where each action applies. This one table feeds dispatch, the key bar, the help and the search.

use super::action::{ALL_THE_WAY, Action, View};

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
    pub(super) fn meets(self, other: Self) -> bool {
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
    pub actions: &'static [Action],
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
