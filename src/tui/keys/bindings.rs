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
    Title,
    Menu,
    Adjusting,
    Browsing,
    Asked,
    Trading,
    Editor,
    Page,
    Leafing,
    Sheet,
    People,
    Ended,
    Overview,
    Tasks,
    Rolls,
    DrawingRoom,
    Past,
    Timeline,
    Inspector,
    Why,
    WhatIf,
    Tuning,
    Breakpoints,
}

impl Context {
    /// The sections of the help.
    pub const HEADED: [(&str, &[Self]); 9] = [
        ("Anywhere", &[Self::Always]),
        ("Orders and views", &[Self::Dashboard]),
        ("Moving about", &[Self::Map, Self::List, Self::Rolls]),
        ("Placing and marking", &[Self::Tool, Self::Placing, Self::DrawingRoom]),
        ("Asking why", &[Self::Watching]),
        ("In the inspector", &[Self::Inspector, Self::Tuning]),
        ("In the timeline", &[Self::Timeline, Self::Past]),
        ("On foot", &[Self::OnFoot]),
        ("Among the saves", &[Self::Browsing]),
    ];

    /// Whether two can be active at once.
    pub(super) fn meets(self, other: Self) -> bool {
        use Context::*;
        let screen = |context| match context {
            Always => 0b11111,
            Editor => 0b10000,
            Watching | Past => 0b0011,
            Dashboard | Map | List | Tasks | Rolls | DrawingRoom | Tool | Placing | OnFoot | Timeline => {
                0b0001
            }
            Inspector | Why | WhatIf | Tuning | Breakpoints => 0b0010,
            Title | Menu | Adjusting | Browsing | Asked | Trading => 0b0100,
            Page | Leafing | Sheet | People | Ended | Overview => 0b1000,
        };
        screen(self) & screen(other) != 0
    }
}

impl Action {
    pub fn applies_in(self, contexts: &[Context]) -> bool {
        BINDINGS.iter().any(|binding| contexts.contains(&binding.context) && binding.actions.contains(&self))
    }
}

pub struct Binding {
    pub context: Context,
    pub actions: &'static [Action],
    /// For the key bar; empty to stay off it.
    pub label: &'static str,
    pub help: &'static str,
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
        bind(Editor, &[A::Confirm], "paint", "Paint here, or finish the rectangle"),
        bind(Editor, &[A::Drag], "rectangle", "Start a rectangle; or drag the mouse"),
        bind(Editor, &[A::Colonist(-1), A::Colonist(1)], "brush", "The brush before, or the next"),
        bind(Editor, &[A::TryOut], "play", "Play it; quitting comes back here"),
        bind(Editor, &[A::Save], "save", "Save the file"),
        bind(Editor, &[A::Undo], "undo", "Undo"),
        bind(Editor, &[A::Fill], "fill", "Fill all that is like this tile, and joined to it"),
        bind(Editor, &[A::Details], "details", "Set the name, team or contents of what is here"),
        bind(Editor, &[A::Cancel], "erase", "Erase here, or in the rectangle"),
        bind(Editor, &[A::Shift], "move", "Pick up what is here, and put it down"),
        bind(Editor, &[A::Land], "land", "Change the size, or generate new land"),
        bind(Editor, &[A::Team], "team", "Choose whose things the brush places"),
        bind(Editor, &[A::Focus(1), A::Focus(-1)], "", "The next or the last group of brushes"),
        bind(Editor, &[A::Search], "", "Find a brush by typing"),
        bind(Editor, &[A::Outline], "", "Paint only a rectangle's rim, or all of it"),
        bind(Editor, &[A::Rotate], "", "Rotate the brush"),
        bind(Editor, &[A::Redo], "", "Redo"),
        bind(Editor, &[A::Zoom], "", "Zoom out or in"),
        bind(Editor, &[A::Quit], "", "Leave the editor"),
        bind(Ended, &[A::Leave], "start screen", ""),
        bind(Ended, &[A::Quit], "quit", ""),
        bind(Leafing, ACROSS, "page", ""),
        bind(Leafing, &[A::Focus(1), A::Focus(-1), A::Steward], "", ""),
        bind(Sheet, &[A::Colonist(-1), A::Colonist(1)], "colonist", ""),
        bind(Sheet, &[A::Inspect], "why?", ""),
        bind(Sheet, &[A::People], "life and ties", ""),
        bind(People, ACROSS, "page", ""),
        bind(People, &[A::Confirm], "follow", ""),
        bind(People, &[A::Colonist(-1), A::Colonist(1)], "colonist", ""),
        bind(People, &[A::WriteHistory], "share", ""),
        bind(People, &[A::Back], "close", ""),
        bind(People, ALONG, "move", ""),
        bind(People, &[A::People, A::Profile, A::Focus(1), A::Focus(-1)], "", ""),
        bind(Overview, AROUND, "move", ""),
        bind(Overview, &[A::Confirm], "go there", ""),
        bind(Overview, &[A::Back], "close", ""),
        bind(Overview, &[A::Overview], "", ""),
        bind(Page, ALONG, "scroll", ""),
        bind(Page, &[A::Back], "close", ""),
        bind(Page, &[A::Confirm, A::StoryPage, A::Profile, A::News, A::Look], "", ""),
        bind(Adjusting, ACROSS, "by 10", ""),
        bind(Adjusting, &[A::Priority], "priority", ""),
        bind(Browsing, &[A::Confirm], "open", "Open it; the game in hand is autosaved"),
        bind(Browsing, &[A::Cancel], "delete", "Delete it, at the second press"),
        bind(Trading, ACROSS, "sell or buy", ""),
        bind(Trading, &[A::Confirm], "agree", ""),
        bind(Trading, &[A::Focus(1)], "", ""),
        bind(Asked, &[A::Alert], "look", ""),
        bind(Asked, &[A::Back], "later", ""),
        bind(Asked, &[A::People], "", ""),
        bind(Title, ALONG, "move", ""),
        bind(Title, &[A::Confirm], "choose", ""),
        bind(Menu, ALONG, "move", ""),
        bind(Menu, &[A::Confirm], "choose", ""),
        bind(Menu, &[A::Back], "close", ""),
        bind(Tool, &[A::Confirm], "here", "With a tool: place it, or fix a corner"),
        bind(Placing, &[A::Drag], "drag", "Drag a line or a rectangle from here"),
        bind(Placing, &[A::Rotate], "rotate", "Rotate"),
        bind(Placing, &[A::Fill], "fill", "Fill the rectangle, or only its rim"),
        bind(DrawingRoom, &[A::Rotate], "door", "Put a room's door on the next side"),
        bind(Tool, &[A::Undo], "undo", ""),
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
        bind(Tasks, &[A::Who], "who?", ""),
        bind(Tasks, &[A::Priority], "priority", ""),
        bind(Tasks, &[A::Cancel], "cancel", ""),
        bind(Rolls, ACROSS, "list", "Colonists, others, or the dead"),
        bind(Rolls, &[A::Profile], "sheet", ""),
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
        bind(Inspector, &[A::RuleNames], "rule names", "Name inputs as the rules do, or plainly"),
        bind(Inspector, &[A::Confirm], "", ""),
        bind(Always, &[A::Pause], "run/pause", "Run or pause"),
        bind(Dashboard, &[A::Build], "build", "Build"),
        bind(Dashboard, &[A::Stock], "stores", "Stores and their targets"),
        bind(Dashboard, &[A::Inspect], "why?", ""),
        bind(Watching, &[A::Inspect], "", "Inspect the selected colonist's mind"),
        bind(Dashboard, &[A::Profile], "sheet", ""),
        bind(Dashboard, &[A::Jobs], "jobs", "Hand out jobs, and draft guards"),
        bind(Dashboard, &[A::Room], "room", "Draw a room, with its door and floor"),
        bind(Dashboard, &[A::Mark], "mark", "Mark to chop, mine, forage, dismantle"),
        bind(Dashboard, &[A::Look], "legend", "Look at the cursor, with a legend"),
        bind(Dashboard, &[A::Timeline], "rewind", ""),
        bind(Dashboard, &[A::StoryPage], "annals", "Annals: goals, chronicle, charts, advice"),
        bind(Dashboard, &[A::People], "people", "People: lives, ties, rumours and stories"),
        bind(Dashboard, &[A::Shelter], "shelter", "Shelter: send all indoors, or let them out"),
        bind(Dashboard, &[A::Overview], "overview", "Overview of the whole land"),
        bind(Dashboard, &[A::Undo], "undo", "Undo the last order"),
        bind(Dashboard, &[A::Focus(1)], "panel", "Move to the next panel"),
        bind(Watching, &[A::Colonist(-1), A::Colonist(1)], "colonist", ""),
        bind(Watching, &[A::Colonist(1)], "", "Select the next colonist"),
        bind(Watching, &[A::Colonist(-1)], "", "Select the colonist before"),
        bind(Always, &[A::Search], "", "Find anything by typing"),
        bind(Always, &[A::Faster], "", "Run faster"),
        bind(Always, &[A::Slower], "", "Run slower"),
        bind(Always, &[A::Step], "", "Run one tick"),
        bind(Dashboard, &[A::FullMap], "", "Give the map the whole screen, or not"),
        bind(Dashboard, &[A::Zoom], "", "Zoom out or in"),
        bind(Dashboard, &[A::GoHome], "", "Go back to the colony"),
        bind(Dashboard, &[A::News], "", "All the news, and fights blow by blow"),
        bind(Dashboard, &[A::Alert], "", "Go to the latest alert; again for older"),
        bind(Dashboard, &[A::Questions], "", "Decide: answer a question that waits"),
        bind(Dashboard, &[A::Trade], "", "Trade with whoever has come to"),
        bind(Dashboard, &[A::Blunders], "", "The audit: blunders, and why each was made"),
        bind(Dashboard, &[A::Who], "", "Who would see to this place or task?"),
        bind(Dashboard, &[A::Layers], "", "Overlays: routes, slots, claims, sight"),
        bind(Dashboard, &[A::Follow], "", "Follow the selected colonist"),
        bind(Dashboard, &[A::MapMode], "", "View: truth, team map, their beliefs"),
        bind(Dashboard, &[A::Steward], "", "Let the steward give orders, or stop it"),
        bind(Dashboard, &[A::TakeOver], "", "Take control of the selected colonist"),
        bind(Dashboard, &[A::Cancel], "", "Cancel sites and marks"),
        bind(Dashboard, &[A::Priority], "", "Change a site's or a task's priority"),
        bind(Dashboard, &[A::Filter], "", "Choose what a container stores"),
        bind(Dashboard, &[A::Find], "", "Filter the colonists or the tasks"),
        bind(Dashboard, &[A::Settings], "", "Settings"),
        bind(Dashboard, &[A::Leave], "", "Save, and return to the start screen"),
        bind(Watching, &[A::Profile], "", "Character sheet"),
        bind(Watching, &[A::NextDecision], "", "Run to their next decision"),
        bind(Watching, &[A::Timeline], "", "Rewind: open their timeline"),
        bind(Watching, &[A::StepBack], "", "Go back one tick"),
        bind(Watching, &[A::LiveOrDecided], "", "Scores: live, or as last decided"),
        bind(Watching, &[A::Branch, A::Focus(-1)], "", ""),
        bind(Map, AROUND, "", "Move the cursor; or click, drag, scroll"),
        bind(Map, FAR, "", "Move it far; or Shift and an arrow"),
        bind(Map, &[A::Confirm], "", "On the map: select, or list orders"),
        bind(List, ALONG, "", "Move in a list"),
        bind(List, ENDS, "", "Go to the first or the last"),
        bind(List, &[A::Confirm], "", "In a list: go there, or inspect it"),
        bind(Menu, ENDS, "", ""),
        bind(Page, ENDS, "", ""),
        bind(Inspector, ENDS, "", ""),
        bind(Always, AROUND, "", ""),
        bind(Always, FAR, "", ""),
        bind(Always, &[A::Back], "", "Go back"),
        bind(Always, &[A::Save], "", "Save under a name"),
        bind(Always, &[A::Open], "", "Open a save"),
        bind(Always, &[A::Help], "", "Help"),
        bind(Always, &[A::Quit], "", "Save and quit; or Ctrl-C"),
    ]
};
