//! What if: the nearest value of each input at which another goal would come first.

use ratatui::style::Style;
use ratatui::text::Line;

use super::subject::Subject;
use crate::base::text::spaced;
use crate::inspect::Flip;
use crate::tui::kit::{Entry, padded, wrap};
use crate::view::Pace;

/// Those toward the goal in hand, and then the rest.
pub fn all<'a>(subject: &Subject<'a>) -> Vec<&'a Flip> {
    let flips = subject.ui.profile().and_then(|profile| profile.flips.as_ref());
    flips.into_iter().flat_map(|flips| flips.toward.iter().chain(&flips.any).flatten()).collect()
}

/// The list, and the note below it.
pub fn list(subject: &Subject, width: usize) -> (Vec<Entry>, Vec<Line<'static>>) {
    let (ui, theme) = (subject.ui, subject.ui.theme);
    let found = ui.profile().and_then(|profile| profile.flips.as_ref());
    let Some((flips, any)) = found.and_then(|flips| Some((flips, flips.any.as_ref()?))) else {
        let missing = match ui.frame.status.pace {
            Pace::Paused if subject.ranking.explanation.is_none() => "There is no ranking to change.",
            Pace::Paused if found.is_some() => {
                "That decision is too far back to go through again. <live_or_decided> shows live flips."
            }
            Pace::Paused => "Working it out…",
            _ => "Pause with <pause> to see what would change their mind.",
        };
        return (subject.note(missing, width).into_iter().map(Entry::heading).collect(), Vec::new());
    };
    let goal_width = (width / 3).min(16);
    let input_width = width.min(68).saturating_sub(goal_width + 15);
    let columns = |input: &str, change: &str, goal: &str| {
        format!("{} {change:^13} {}", padded(input, input_width), padded(goal, goal_width))
    };
    let toward = flips
        .toward
        .as_ref()
        .zip(ui.frame.view_request.goal.as_ref())
        .map(|(flips, goal)| (spaced(goal), flips));
    let mut entries = vec![Entry::heading(Line::styled(columns("if this", "went", "first"), theme.faint()))];
    let mut rows = 0..;
    for (goal, flips) in toward.into_iter().chain([("another goal".to_owned(), any)]) {
        entries.push(Entry::heading(theme.rule(&format!("To put {goal} first"), width)));
        for (flip, row) in flips.iter().zip(&mut rows) {
            let style = if flip.order.is_some() { Style::new() } else { theme.faint() };
            let mut input = wrap(&subject.worded(&flip.subject()), input_width).into_iter();
            let first = columns(&input.next().unwrap_or_default(), &flip.change(), &spaced(&flip.goal));
            entries.extend(
                [first].into_iter().chain(input).map(|text| Entry::row(row, Line::styled(text, style))),
            );
        }
        entries.extend(
            flips
                .is_empty()
                .then(|| Entry::heading(Line::styled("No one input would do it.", theme.faint()))),
        );
    }
    let note =
        "Each is the nearest value of one input, with all else as it is. A need or a trait can be made so.";
    (entries, subject.note(note, width))
}
