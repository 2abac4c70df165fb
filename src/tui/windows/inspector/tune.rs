//! Tune: a dial for each of an NPC's needs and traits, and for each number behind the goal in hand.

use std::collections::BTreeMap;

use ratatui::text::{Line, Span};

use super::subject::Subject;
use super::working::{WIDEST, consideration_block, effect_block};
use crate::rules::{Hue, ScorePart};
use crate::tui::kit::{Entry, padded};
use crate::view::TunableRow;

const VALUE: usize = 11;

/// What a colonist's own dials read before they were first turned. No file holds those, as one does the rules.
#[derive(Default)]
pub struct Formerly(BTreeMap<(String, String), String>);

impl Formerly {
    fn key(dial: &TunableRow) -> (String, String) {
        (dial.heading.clone(), dial.label.clone())
    }

    pub fn note(&mut self, turned: Option<&TunableRow>) {
        if let Some(dial) = turned.filter(|dial| dial.part.is_none()) {
            self.0.entry(Self::key(dial)).or_insert_with(|| dial.shown.clone());
        }
    }

    fn of<'a>(&'a self, dial: &'a TunableRow) -> Option<&'a String> {
        dial.filed.as_ref().or(self.0.get(&Self::key(dial))).filter(|&former| *former != dial.shown)
    }
}

fn label_width(width: usize) -> usize {
    (width / 3).clamp(16, 22)
}

/// Where a dial's two arrows can be clicked.
pub fn arrows(width: usize) -> [usize; 2] {
    [label_width(width) - 1, label_width(width) + VALUE + 2]
}

/// The list, and below it the working that the dial in hand moves.
pub fn list(
    subject: &Subject,
    formerly: &Formerly,
    current: usize,
    width: usize,
) -> (Vec<Entry>, Vec<Line<'static>>) {
    let (ui, theme) = (subject.ui, subject.ui.theme);
    let (tunables, mut entries) = (ui.profile().map_or(&[][..], |profile| &profile.tunables), Vec::new());
    for (row, tunable) in tunables.iter().enumerate() {
        if row == 0 || tunables[row - 1].heading != tunable.heading {
            entries.push(Entry::heading(theme.rule(&subject.worded(&tunable.heading), width)));
        }
        let arrow = |text| Span::styled(text, if row == current { theme.accent() } else { theme.faint() });
        let former = formerly.of(tunable).map_or(String::new(), |former| format!(" was {former}"));
        let spans = vec![
            Span::raw(padded(&subject.worded(&tunable.label), label_width(width))),
            arrow("◂"),
            Span::raw(format!(" {:^VALUE$} ", tunable.shown)),
            arrow("▸"),
            Span::styled(former, theme.ink(Hue::Yellow)),
        ];
        entries.push(Entry::row(row, spans));
    }
    let (best, shown) = (subject.ranking.candidates.get(subject.row()), width.min(WIDEST));
    let block = match tunables.get(current).and_then(|tunable| tunable.part) {
        Some(ScorePart::Consideration(place)) => {
            best.and_then(|it| it.considerations.get(place)).map(|it| consideration_block(subject, it, shown))
        }
        Some(ScorePart::Effect(on)) => {
            let name = ui.frame.rules.gauges.get(on).map(|gauge| &gauge.name);
            best.and_then(|it| it.effects.iter().find(|effect| Some(&effect.on) == name))
                .map(|it| effect_block(subject, it, shown))
        }
        _ => None,
    };
    let note = "Below the needs are the goal's numbers, then personality, method and traits. <next_panel> picks another goal.";
    let mut below = vec![Line::styled("─".repeat(width), theme.faint())];
    below.extend(block.unwrap_or_else(|| subject.note(note, width)));
    // The list keeps its height as the highlight moves.
    below.resize(below.len().max(7), Line::default());
    (entries, below)
}
