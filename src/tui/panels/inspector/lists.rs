//! The inspector's three lists: flips, dials and breakpoints.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::base::text::spaced;
use crate::inspect::{Flip, Trigger};
use crate::rules::{Hue, ScorePart};
use crate::tui::app::{App, Hit};
use crate::tui::inspector::Inspector;
use crate::tui::widgets::{self, first_shown, fit, paragraph};
use crate::view::Pace;

/// A line, with its row if it can be highlighted.
type Entry = (Option<usize>, Line<'static>);

const DIAL_VALUE: usize = 11;

impl App {
    /// `below` stays in place under the list.
    fn draw_entries(
        &mut self,
        inspector: Inspector,
        entries: Vec<Entry>,
        below: Vec<Line>,
        area: Rect,
        buffer: &mut Buffer,
    ) {
        let row = inspector.row.min(self.view_length(inspector.view).saturating_sub(1));
        // A list is empty for a moment while the frame for it is on its way.
        if self.view_length(inspector.view) > 0 {
            self.inspector = Some(Inspector { row, ..inspector });
        }
        let [list, note] =
            Layout::vertical([Fill(1), Length((below.len() as u16).min(area.height / 2))]).areas(area);
        widgets::lines(below, note, buffer);
        let place = entries.iter().position(|(entry, _)| *entry == Some(row)).unwrap_or(0);
        let skipped = first_shown(place, entries.len(), list.height.into());
        for (line_area, (entry, line)) in list.rows().zip(entries.into_iter().skip(skipped)) {
            match entry {
                Some(entry) => self.list(
                    vec![(entry, vec![line])],
                    inspector.is_in_view.then_some(row),
                    line_area,
                    buffer,
                ),
                None => widgets::lines([line], line_area, buffer),
            }
        }
    }

    fn note(&self, text: &str, width: usize) -> Vec<Line<'static>> {
        paragraph(&self.keys.fill(text), width, self.theme.faint())
    }

    pub(super) fn draw_flips(&mut self, inspector: Inspector, area: Rect, buffer: &mut Buffer) {
        let width = usize::from(area.width);
        let found = self.profile().and_then(|profile| profile.flips.as_ref());
        let Some((flips, any)) = found.and_then(|flips| Some((flips, flips.any.as_ref()?))) else {
            let missing = match self.frame.status.pace {
                Pace::Paused if self.explanation().is_none() => "There is no ranking to change.",
                Pace::Paused if found.is_some() => {
                    "That decision is too far back to go through again. <live_or_decided> shows live flips."
                }
                Pace::Paused => "Working it out…",
                _ => "Pause with <pause> to see what would change their mind.",
            };
            return widgets::lines(self.note(missing, width), area, buffer);
        };
        let goal_width = (width / 4).min(16);
        let columns = |input: &str, change: &str, goal: &str| {
            format!(
                "{} {change:^13} {}",
                fit(input, width.min(64).saturating_sub(goal_width + 15)),
                fit(goal, goal_width)
            )
        };
        let line = |flip: &Flip| {
            let text = columns(&flip.subject(), &flip.change(), &spaced(&flip.goal));
            Line::styled(text, if flip.order.is_some() { Style::new() } else { self.theme.faint() })
        };
        let toward = flips.toward.as_ref().zip(self.frame.view_request.goal.as_ref());
        let sections = toward
            .map(|(flips, goal)| (spaced(goal), flips))
            .into_iter()
            .chain([("another goal".to_owned(), any)]);
        let (mut entries, mut rows): (Vec<Entry>, _) =
            (vec![(None, Line::styled(columns("if this", "went", "first"), self.theme.faint()))], 0..);
        for (goal, flips) in sections {
            entries.push((None, self.rule(&format!("To put {goal} first"), width)));
            entries.extend(flips.iter().map(|flip| (rows.next(), line(flip))));
            if flips.is_empty() {
                entries.push((None, Line::styled("No one input would do it.", self.theme.faint())));
            }
        }
        let note = "Each is the nearest value of one input, with all else as it is. A need or a trait can be made so.";
        self.draw_entries(inspector, entries, self.note(note, width), area, buffer);
    }

    pub(super) fn draw_tunables(&mut self, inspector: Inspector, area: Rect, buffer: &mut Buffer) {
        let (width, theme) = (usize::from(area.width), self.theme);
        let tunables = self.profile().map_or(&[][..], |profile| &profile.tunables);
        let label_width = (width / 3).clamp(16, 22);
        let mut entries: Vec<Entry> = Vec::new();
        for (row, tunable) in tunables.iter().enumerate() {
            if row == 0 || tunables[row - 1].heading != tunable.heading {
                entries.push((None, self.rule(&tunable.heading, width)));
            }
            let (less, more) = if row == inspector.row { ('◀', '▶') } else { ('‹', '›') };
            let text =
                format!("{}{less} {:^DIAL_VALUE$} {more}", fit(&tunable.label, label_width), tunable.shown);
            let filed = tunable.filed.as_ref().map_or(String::new(), |filed| format!(" was {filed}"));
            entries.push((
                Some(row),
                Line::from(vec![Span::raw(text), Span::styled(filed, theme.ink(Hue::Yellow))]),
            ));
        }
        let (best, shown) = (self.candidates().get(self.goal_row()).copied(), width.min(70));
        let block = match tunables.get(inspector.row).and_then(|tunable| tunable.part) {
            Some(ScorePart::Consideration(place)) => {
                best.and_then(|it| it.considerations.get(place)).map(|it| self.consideration_block(it, shown))
            }
            Some(ScorePart::Effect(on)) => {
                let name = self.frame.rules.gauges.get(on).map(|gauge| &gauge.name);
                best.and_then(|it| it.effects.iter().find(|effect| Some(&effect.on) == name))
                    .map(|it| self.effect_block(it, shown))
            }
            _ => None,
        };
        let note = "The goal's own numbers are below the needs, and the traits below those. <next_panel> picks another goal.";
        let mut below = vec![Line::styled("─".repeat(width), theme.faint())];
        below.extend(block.unwrap_or_else(|| self.note(note, width)));
        // The list keeps its height as the highlight moves.
        below.resize(below.len().max(6), Line::default());

        let first_hit = self.hits.len();
        self.draw_entries(inspector, entries, below, area, buffer);
        for Hit { area: line, row, .. } in self.hits.split_at(first_hit).1.to_vec() {
            for (side, left) in [label_width - 1, label_width + DIAL_VALUE + 2].into_iter().enumerate() {
                let area =
                    Rect { x: line.x.saturating_add(left as u16), width: 3, ..line }.intersection(line);
                self.hits.push(Hit { area, row, column: Some(side) });
            }
        }
    }

    pub(super) fn draw_breakpoints(&mut self, inspector: Inspector, area: Rect, buffer: &mut Buffer) {
        let (width, triggers) = (usize::from(area.width), self.triggers());
        let heading = |trigger: &Trigger| match trigger {
            Trigger::Goal(_) => "Pause on a goal",
            Trigger::Condition(_) => "On a condition",
            Trigger::Event(_) => "On an event",
        };
        let mut entries: Vec<Entry> = Vec::new();
        for (row, trigger) in triggers.iter().enumerate() {
            if row == 0 || heading(&triggers[row - 1]) != heading(trigger) {
                entries.push((None, self.rule(heading(trigger), width)));
            }
            let set = self.frame.status.breakpoints.iter().filter(|set| set.trigger == *trigger);
            let anyone = if trigger.is_personal() { "anyone" } else { "on" };
            let whom =
                Vec::from_iter(set.map(|set| set.npc.as_ref().map_or(anyone, |(_, name)| name))).join(", ");
            let (tick, style) =
                if whom.is_empty() { (' ', Style::new()) } else { ('x', self.theme.accent()) };
            entries.push((
                Some(row),
                Line::styled(format!("[{tick}] {} {whom}", fit(&trigger.describe(), 25)), style),
            ));
        }
        let note =
            "<confirm> goes through: this colonist, anyone, off. For another goal, highlight it in the list.";
        self.draw_entries(inspector, entries, self.note(note, width), area, buffer);
    }
}
