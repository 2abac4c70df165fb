//! Where each panel goes. The map has at least half of the screen, less one row while an attack is tallied.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

/// In the order that Tab goes through them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PanelId {
    #[default]
    Map,
    Colonists,
    Scores,
    Tasks,
    News,
    Traces,
    Timeline,
}

impl PanelId {
    pub const ALL: [Self; 7] =
        [Self::Map, Self::Colonists, Self::Scores, Self::Tasks, Self::News, Self::Traces, Self::Timeline];
    /// On a small screen these share one place.
    pub const TABBED: [(Self, &str); 3] =
        [(Self::Scores, "Scores"), (Self::Tasks, "Tasks"), (Self::Traces, "Traces")];
}

/// All that a layout depends on, besides the room.
pub struct Wants {
    pub shown: Vec<PanelId>,
    /// The panel that is open where a small screen has room for only one.
    pub tab: PanelId,
    pub colonists_height: usize,
    /// Enemies are here, so the colonists and the news matter more than scores and tasks.
    pub is_embattled: bool,
    pub has_tally: bool,
    /// The panel that has the keys, which a fight does not crowd out.
    pub focus: PanelId,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Areas {
    pub is_compact: bool,
    pub tally: Rect,
    /// In the order of [`PanelId::ALL`]. A panel that is not shown has no area.
    panels: [Rect; PanelId::ALL.len()],
}

impl Areas {
    /// `screen` decides the design, and `body` is what the bars have left of it. `scores_height` is given the width.
    pub fn divide(screen: Rect, body: Rect, wants: &Wants, scores_height: impl Fn(u16) -> usize) -> Self {
        use PanelId::*;
        let is_compact = screen.width < 120 || screen.height < 36;
        let shows = |panel| wants.shown.contains(&panel);
        let either = |is_so: bool, length: u16| if is_so { length } else { 0 };
        let has_side = shows(Colonists) || shows(Scores) || is_compact && shows(Tasks);
        let side_width =
            if is_compact { (screen.width * 7 / 20).min(40) } else { (screen.width * 3 / 10).min(52) };
        let strip_height = match is_compact {
            _ if shows(Timeline) => (screen.height / 5).clamp(5, 12),
            true => either(shows(News), if screen.height < 30 { 2 } else { 3 }),
            false => either(shows(News) || shows(Tasks), (screen.height / 6).min(11)),
        };
        // On a large screen the side runs to the bottom. Otherwise the strip takes the whole width.
        let is_strip_whole = is_compact || shows(Timeline);
        let rows = |has_strip| {
            [
                Fill(1),
                Length(either(has_strip && wants.has_tally, 1)),
                Length(either(has_strip, strip_height)),
            ]
        };
        let [upper, whole_tally, whole_strip] = Layout::vertical(rows(is_strip_whole)).areas(body);
        // A tile is two cells wide.
        let main_width = (upper.width.saturating_sub(either(has_side, side_width))) & !1;
        let [main, side] = Layout::horizontal([Length(main_width), Fill(1)]).areas(upper);
        let [map, part_tally, part_strip] = Layout::vertical(rows(!is_strip_whole)).areas(main);
        let side = if is_compact {
            side
        } else {
            Rect { x: side.x + 1, width: side.width.saturating_sub(1), ..side }
        };

        let gives_way = |panel| wants.is_embattled && wants.focus != panel;
        let most_colonists = match is_compact {
            _ if !(shows(Scores) || is_compact && shows(Tasks)) => side.height,
            // The row of tabs stays, so that the panel can be called back.
            true if gives_way(wants.tab) => side.height.saturating_sub(1),
            false if wants.is_embattled => side.height * 3 / 5 + 1,
            _ => side.height * 2 / 5 + 1,
        };
        let colonists_height =
            (wants.colonists_height + usize::from(!is_compact)).min(most_colonists.into()) as u16;
        // A few rows of a panel would say nothing, so only its tabs are left.
        let is_cramped = is_compact && gives_way(wants.tab) && side.height < colonists_height + 5;
        let colonists_height = if is_cramped { most_colonists } else { colonists_height };
        let [colonists, below] =
            Layout::vertical([Length(either(shows(Colonists), colonists_height)), Fill(1)]).areas(side);
        let tally = if is_strip_whole { whole_tally } else { part_tally };
        let mut areas = Self { is_compact, tally, ..Self::default() };
        let mut put = |panel: PanelId, area| {
            areas.panels[panel as usize] = if shows(panel) { area } else { Rect::default() }
        };
        put(Map, map);
        put(Colonists, colonists);
        put(Timeline, whole_strip);
        if is_compact {
            put(wants.tab, below);
            put(News, if shows(Timeline) { Rect::default() } else { whole_strip });
        } else {
            let [scores, traces] = Layout::vertical([Length(scores_height(below.width) as u16), Fill(1)])
                .spacing(1)
                .areas(below);
            let has_tasks = shows(Tasks) && !(shows(News) && gives_way(Tasks));
            let [tasks, news] =
                Layout::horizontal([Fill(either(has_tasks, 1)), Fill(either(shows(News), 1))])
                    .spacing(either(has_tasks, 1))
                    .areas(part_strip);
            put(Scores, scores);
            put(Traces, if traces.height < 4 || shows(Timeline) { Rect::default() } else { traces });
            put(Tasks, tasks);
            put(News, news);
        }
        areas
    }

    pub fn of(&self, panel: PanelId) -> Rect {
        self.panels[panel as usize]
    }
}
