//! All that a key can do: each action, its name in the config file, and its usual keys.

/// One side of the inspector.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum View {
    #[default]
    Why,
    WhatIf,
    Tune,
    Breakpoints,
}

impl View {
    pub const ALL: [(Self, &str); 4] = [
        (Self::Why, "<why> Why"),
        (Self::WhatIf, "<what_if> What if"),
        (Self::Tune, "<tune> Tune"),
        (Self::Breakpoints, "<breakpoints> Breakpoints"),
    ];
}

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
    Search,
    Undo,
    Room,
    Overview,
    FullMap,
    News,
    Blunders,
    Questions,
    Trade,
    People,
    WriteHistory,
    Ask,
    Almanac,
    Redo,
    Outline,
    Shift,
    Details,
    Team,
    Land,
    TryOut,
    RuleNames,
    Settings,
    Leave,
    GoHome,
    Save,
    Open,
    Help,
    Suspend,
    Quit,
}

/// More rows than any list has.
pub const ALL_THE_WAY: i32 = 1_000_000;

/// Each action's name in the config file, and its usual keys. New ones go last.
#[rustfmt::skip]
pub const ACTIONS: &[(&str, Action, &str)] = {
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
        ("search", Search, ": ctrl-f"), ("undo", Undo, "u"), ("room", Room, "R"), ("overview", Overview, "M"),
        ("full_map", FullMap, "Z"), ("news", News, "N"), ("rule_names", RuleNames, "N"),
        ("settings", Settings, "f2"), ("start_screen", Leave, "Q"), ("go_home", GoHome, "G"),
        ("blunders", Blunders, "A"),
        ("questions", Questions, "D"),
        ("redo", Redo, "U"), ("outline", Outline, "o"), ("move", Shift, "m"), ("details", Details, "e"), ("team", Team, "t"),
        ("land", Land, "g"), ("try_out", TryOut, "p"),
        ("trade", Trade, "T"),
        ("people", People, "P"),
        ("write_history", WriteHistory, "W"), ("ask", Ask, "Y"),
        ("almanac", Almanac, "I"),
    ]
};

impl Action {
    /// Whether a config file of format 1 could have known of the action with this name.
    pub fn is_in_format_1(name: &str) -> bool {
        ACTIONS
            .iter()
            .take_while(|(_, action, _)| *action != Self::Search)
            .any(|&(listed, ..)| listed == name)
    }

    /// As in the config file.
    pub fn name(self) -> Option<&'static str> {
        ACTIONS.iter().find(|&&(_, action, _)| action == self).map(|&(name, ..)| name)
    }
}
