//! Breakpoints: what the game can be told to pause on.

use ratatui::style::Style;
use ratatui::text::Line;

use super::subject::Subject;
use crate::inspect::{EVENT_FIELDS, Trigger};
use crate::tui::kit::{Entry, padded};

/// The goal in hand, any other that has a breakpoint, every condition and every event.
pub fn triggers(subject: &Subject) -> Vec<Trigger> {
    let frame = &subject.ui.frame;
    let mut triggers = Vec::from_iter(subject.goal.clone().map(Trigger::Goal));
    for set in frame.status.breakpoints.iter().filter(|set| matches!(set.trigger, Trigger::Goal(_))) {
        if !triggers.contains(&set.trigger) {
            triggers.push(set.trigger.clone());
        }
    }
    triggers.extend(frame.rules.names.conditions.all().map(|name| Trigger::Condition(name.to_owned())));
    triggers.extend(EVENT_FIELDS.map(|(name, _)| Trigger::Event(name)));
    triggers
}

/// The list, and the note below it.
pub fn list(subject: &Subject, width: usize) -> (Vec<Entry>, Vec<Line<'static>>) {
    let (theme, triggers, mut entries) = (subject.ui.theme, triggers(subject), Vec::new());
    let heading = |trigger: &Trigger| match trigger {
        Trigger::Goal(_) => "Pause on a goal",
        Trigger::Condition(_) => "On a condition",
        Trigger::Event(_) => "On an event",
    };
    for (row, trigger) in triggers.iter().enumerate() {
        if row == 0 || heading(&triggers[row - 1]) != heading(trigger) {
            entries.push(Entry::heading(theme.rule(heading(trigger), width)));
        }
        let set = subject.ui.frame.status.breakpoints.iter().filter(|set| set.trigger == *trigger);
        let anyone = if trigger.is_personal() { "anyone" } else { "on" };
        let whom =
            Vec::from_iter(set.map(|set| set.npc.as_ref().map_or(anyone, |(_, name)| name))).join(", ");
        let (tick, style) = if whom.is_empty() { (' ', Style::new()) } else { ('x', theme.accent()) };
        entries.push(Entry::row(
            row,
            Line::styled(
                format!("[{tick}] {} {whom}", padded(&subject.worded(&trigger.describe()), 31)),
                style,
            ),
        ));
    }
    let note =
        "<confirm> goes through: this colonist, anyone, off. For another goal, highlight it in the list.";
    (entries, subject.note(note, width))
}
