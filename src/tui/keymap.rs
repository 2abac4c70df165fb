//! Every key, in one table that feeds dispatch, the key bar and the help.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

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
    Faster,
    Slower,
    Follow,
    NextDecision,
    LiveOrDecided,
    Profile,
    Lens,
    Zoom,
    Build,
    Stock,
    Mark,
    Cancel,
    Priority,
    Jobs,
    Filter,
    TakeOver,
    Drag,
    Rotate,
    Fill,
    Save,
    Help,
    Suspend,
    Quit,
}

/// When a key applies. Several are active at once, and the most particular wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    Always,
    Dashboard,
    Map,
    List,
    Tool,
    Placing,
    OnFoot,
    Menu,
    Adjusting,
    Page,
}

impl Context {
    pub const HEADED: [(Self, &str); 7] = [
        (Self::Always, "Anywhere"),
        (Self::Dashboard, "Orders and views"),
        (Self::Map, "On the map"),
        (Self::List, "In a list"),
        (Self::Tool, "Placing and marking"),
        (Self::Placing, ""),
        (Self::OnFoot, "On foot"),
    ];
}

pub struct Binding {
    pub context: Context,
    /// As the key bar and the help write it.
    pub shown: &'static str,
    keys: &'static [(KeyCode, Action)],
    /// For the key bar; empty to stay off it.
    pub label: &'static str,
    pub help: &'static str,
}

impl Binding {
    /// What a click on it in the key bar does.
    pub fn action(&self) -> Option<Action> {
        self.keys.last().map(|&(_, action)| action).filter(|action| !matches!(action, Action::Move(..)))
    }
}

const fn bind(
    context: Context,
    shown: &'static str,
    keys: &'static [(KeyCode, Action)],
    label: &'static str,
    help: &'static str,
) -> Binding {
    Binding { context, shown, keys, label, help }
}

#[rustfmt::skip]
pub const BINDINGS: &[Binding] = {
    use Action as A;
    use Context::*;
    use KeyCode::{BackTab, Char, Down, Enter, Esc, Left, PageDown, PageUp, Right, Tab, Up};
    const MOVES: &[(KeyCode, Action)] = &[
        (Left, A::Move(-1, 0, false)), (Right, A::Move(1, 0, false)), (Up, A::Move(0, -1, false)), (Down, A::Move(0, 1, false)),
        (Char('h'), A::Move(-1, 0, false)), (Char('l'), A::Move(1, 0, false)), (Char('k'), A::Move(0, -1, false)), (Char('j'), A::Move(0, 1, false)),
        (Char('H'), A::Move(-1, 0, true)), (Char('L'), A::Move(1, 0, true)), (Char('K'), A::Move(0, -1, true)), (Char('J'), A::Move(0, 1, true)),
        (PageUp, A::Move(0, -1, true)), (PageDown, A::Move(0, 1, true)),
    ];
    &[
        bind(Page, "↑↓", MOVES, "scroll", ""),
        bind(Page, "Esc", &[(Enter, A::Back)], "close", ""),
        bind(Adjusting, "←→", &[], "change (Shift: by 1)", ""),
        bind(Adjusting, "p", &[(Char('p'), A::Priority)], "priority", ""),
        bind(Menu, "↑↓", MOVES, "move", ""),
        bind(Menu, "Enter", &[(Enter, A::Confirm)], "choose", ""),
        bind(Menu, "Esc", &[], "close", ""),
        bind(Tool, "Enter", &[(Enter, A::Confirm)], "here", "Place it; for an area, fix each corner"),
        bind(Placing, "d", &[(Char('d'), A::Drag)], "drag", "Drag a line or a rectangle from here"),
        bind(Placing, "r", &[(Char('r'), A::Rotate)], "rotate", "Rotate"),
        bind(Placing, "f", &[(Char('f'), A::Fill)], "fill", "Fill the rectangle, or only its rim"),
        bind(Tool, "Esc", &[(Esc, A::Back)], "done", ""),
        bind(OnFoot, "arrows", MOVES, "walk", "Walk; time passes only as you act"),
        bind(OnFoot, "Enter", &[(Enter, A::Confirm)], "act", "Harvest, take, put, build, give, talk"),
        bind(OnFoot, "c", &[(Char('c'), A::TakeOver)], "hand back", "Hand control back"),
        bind(Always, "Space", &[(Char(' '), A::Pause)], "run/pause", "Run or pause"),
        bind(Dashboard, "b", &[(Char('b'), A::Build)], "build", "Build"),
        bind(Dashboard, "t", &[(Char('t'), A::Stock)], "targets", "Set stock targets"),
        bind(Dashboard, "Tab", &[(Tab, A::Focus(1)), (BackTab, A::Focus(-1))], "panel", "Move to the next panel"),
        bind(Dashboard, "[ ]", &[(Char('['), A::Colonist(-1)), (Char(']'), A::Colonist(1))], "colonist", "Select another colonist"),
        bind(Always, "- +", &[(Char('-'), A::Slower), (Char('+'), A::Faster), (Char('='), A::Faster)], "speed", "Slower, faster"),
        bind(Dashboard, "n", &[(Char('n'), A::NextDecision)], "next choice", "Run to their next decision"),
        bind(Dashboard, "f", &[(Char('f'), A::Follow)], "follow", "Follow them"),
        bind(Dashboard, "v", &[(Char('v'), A::Lens)], "view", "View: truth, team map, their beliefs"),
        bind(Dashboard, "m", &[(Char('m'), A::Mark)], "mark", "Mark to chop, mine, forage, dismantle"),
        bind(Dashboard, "w", &[(Char('w'), A::Jobs)], "jobs", "Hand out jobs"),
        bind(Always, ".", &[(Char('.'), A::Step)], "step", "Run one tick"),
        bind(Dashboard, "d", &[(Char('d'), A::LiveOrDecided)], "", "Scores: live, or as last decided"),
        bind(Dashboard, "i", &[(Char('i'), A::Profile)], "", "Their traits, needs and opinions"),
        bind(Dashboard, "c", &[(Char('c'), A::TakeOver)], "", "Take control of them"),
        bind(Dashboard, "x", &[(Char('x'), A::Cancel)], "", "Cancel sites and marks"),
        bind(Dashboard, "p", &[(Char('p'), A::Priority)], "", "Change a site's or a task's priority"),
        bind(Dashboard, "o", &[(Char('o'), A::Filter)], "", "Choose what a container stores"),
        bind(Dashboard, "z", &[(Char('z'), A::Zoom)], "", "Zoom out or in"),
        bind(Map, "arrows", MOVES, "", "Move the cursor; or h j k l"),
        bind(Map, "Shift", &[], "", "With an arrow: move it far"),
        bind(Map, "Enter", &[(Enter, A::Confirm)], "", "Select the colonist there"),
        bind(Map, "mouse", &[], "", "Click, drag and scroll"),
        bind(List, "↑↓", MOVES, "", "Move"),
        bind(List, "Enter", &[(Enter, A::Confirm)], "", "Go there, or open a score's working"),
        bind(Always, "Esc", &[(Esc, A::Back)], "", "Go back"),
        bind(Always, "s", &[(Char('s'), A::Save)], "", "Save"),
        bind(Always, "?", &[(Char('?'), A::Help)], "", "This help"),
        bind(Always, "q", &[(Char('q'), A::Quit)], "", "Save and quit; or Ctrl-C"),
    ]
};

/// `contexts` has the most particular first.
pub fn action_for(key: KeyEvent, contexts: &[Context]) -> Option<Action> {
    if key.modifiers.contains(KeyModifiers::CONTROL) && !key.modifiers.contains(KeyModifiers::ALT) {
        return [('c', Action::Quit), ('z', Action::Suspend)]
            .into_iter()
            .find(|&(letter, _)| key.code == KeyCode::Char(letter))
            .map(|(_, action)| action);
    }
    let active = contexts
        .iter()
        .flat_map(|&context| BINDINGS.iter().filter(move |binding| binding.context == context));
    let &(_, action) = active.flat_map(|binding| binding.keys).find(|(code, _)| *code == key.code)?;
    // Shift is otherwise ignored, since some terminals report it with `?` and `+`.
    Some(match action {
        Action::Move(dx, dy, far) => Action::Move(dx, dy, far || key.modifiers.contains(KeyModifiers::SHIFT)),
        action => action,
    })
}

/// The keys worth a place on the key bar, leaving out any that a more particular one hides.
pub fn on_bar(contexts: &[Context]) -> Vec<&'static Binding> {
    let mut shown: Vec<&Binding> = Vec::new();
    for binding in
        BINDINGS.iter().filter(|binding| contexts.contains(&binding.context) && !binding.label.is_empty())
    {
        if shown.iter().all(|other| other.shown != binding.shown) {
            shown.push(binding);
        }
    }
    shown
}
