//! What each page of the window is made of: some fixed lines, and a list whose rows lead somewhere.

use ratatui::text::Line;

use crate::base::{Pos, Tick};
use crate::experiments::{Course, Link, Mishap};
use crate::tui::kit::Entry;
use crate::tui::theme::Theme;

/// The width of a list that has something beside it.
pub const NARROW_LIST: usize = 26;

#[derive(Clone, PartialEq)]
pub enum Lead {
    Nowhere,
    Weigh(Course),
    WhyNot(String),
    Goal(String),
    Examine(Mishap),
    OtherMishaps,
    Place(Pos),
    Moment(Link),
    Remedy(Tick, Course),
}

#[derive(Default)]
pub struct Sheet {
    pub above: Vec<Line<'static>>,
    pub entries: Vec<Entry>,
    /// One for each row.
    pub leads: Vec<Lead>,
    pub beside: Vec<Line<'static>>,
}

impl Sheet {
    pub fn heading(&mut self, title: &str, width: usize, theme: Theme) {
        if !self.entries.is_empty() {
            self.entries.push(Entry::default());
        }
        self.entries.push(Entry::heading(theme.rule(title, width)));
    }

    pub fn text(&mut self, lines: Vec<Line<'static>>) {
        self.entries.extend(lines.into_iter().map(Entry::heading));
    }

    pub fn row(&mut self, lines: Vec<Line<'static>>, lead: Lead) {
        self.entries.extend(lines.into_iter().map(|line| Entry::row(self.leads.len(), line)));
        self.leads.push(lead);
    }
}
