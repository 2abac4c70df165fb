//! Where each panel goes.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Panel {
    #[default]
    Map,
    Colonists,
    Scores,
    Tasks,
    Log,
    Timeline,
}

impl Panel {
    pub const ALL: [Self; 6] =
        [Self::Map, Self::Colonists, Self::Scores, Self::Tasks, Self::Log, Self::Timeline];
    /// On a small screen these share one place.
    pub const TABBED: [(Self, &str); 3] =
        [(Self::Scores, "Scores"), (Self::Tasks, "Tasks"), (Self::Log, "Log")];
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Areas {
    pub top: Rect,
    pub lesson: Rect,
    /// All that the panels share, which the inspector takes whole.
    pub body: Rect,
    pub status: Rect,
    pub keys: Rect,
    pub is_compact: bool,
    /// In the order of [`Panel::ALL`]. A panel that is not shown has no area.
    panels: [Rect; Panel::ALL.len()],
}

impl Areas {
    /// `tab` is the panel shown where a small screen has room for only one.
    pub fn divide(screen: Rect, colonists: usize, tab: Panel, has_timeline: bool, lesson_lines: u16) -> Self {
        let [top, lesson, whole, status, keys] =
            Layout::vertical([Length(1), Length(lesson_lines), Fill(1), Length(1), Length(1)]).areas(screen);
        let is_compact = screen.width < 110 || screen.height < 32;
        let timeline_height = if has_timeline { (whole.height * 3 / 10).clamp(6, 14) } else { 0 };
        let [body, timeline] = Layout::vertical([Fill(1), Length(timeline_height)]).areas(whole);
        let side_width =
            if is_compact { (screen.width / 2).min(46) } else { (screen.width * 2 / 5).clamp(50, 64) };
        let [main, side] = Layout::horizontal([Fill(1), Length(side_width)]).areas(body);
        let rows = colonists.clamp(1, usize::from(body.height / 4 + 1)) as u16;
        // Borders; and with room, a heading and the selected colonist's needs.
        let [people, below] =
            Layout::vertical([Length(rows + if is_compact { 2 } else { 6 }), Fill(1)]).areas(side);
        let panels = if is_compact {
            let shown = |panel| if panel == tab { below } else { Rect::default() };
            [main, people, shown(Panel::Scores), shown(Panel::Tasks), shown(Panel::Log), timeline]
        } else {
            let [map, lists] = Layout::vertical([Fill(1), Length(body.height * 3 / 10)]).areas(main);
            let [tasks, log] = Layout::horizontal([Fill(1), Fill(1)]).areas(lists);
            [map, people, below, tasks, log, timeline]
        };
        Self { top, lesson, body: whole, status, keys, is_compact, panels }
    }

    pub fn of(&self, panel: Panel) -> Rect {
        self.panels[panel as usize]
    }

    /// Within its border.
    pub fn inside(&self, panel: Panel) -> Rect {
        self.of(panel).inner(ratatui::layout::Margin::new(1, 1))
    }
}
