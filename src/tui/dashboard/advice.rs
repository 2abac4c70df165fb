//! What the foot of the screen says when nothing else has anything to: an alert, or the next thing to do.

use crate::rules::Hue;
use crate::tui::component::Hint;
use crate::tui::shared::Shared;
use crate::view::{Line, Pace, Step, Tone};
use crate::world::Suggested;

/// For how many ticks an alert stays.
const ALERT_LASTS: u32 = 90;

/// What the player must know, whatever has the keys.
pub fn warning(ui: &Shared) -> Option<Hint> {
    match &ui.frame.status {
        status if status.is_file_broken => {
            Hint::new(Hue::Red, "The world file has mistakes, so its older rules are in force.")
        }
        status if ui.frame.now < status.target => {
            Hint::new(Hue::Purple, "Running the game again up to that moment. <back> gives up.")
        }
        _ => None,
    }
}

pub fn fresh_alert(ui: &Shared) -> Option<&Line> {
    let is_fresh = |line: &&Line| line.tone == Tone::Alert && ui.frame.now.since(line.tick) < ALERT_LASTS;
    ui.frame.alerts.first().filter(|line| is_fresh(line) && !ui.is_in_past())
}

pub fn advice(ui: &Shared) -> Option<Hint> {
    let frame = &ui.frame;
    if ui.is_in_past() {
        return Hint::new(
            Hue::Purple,
            "<pause> plays it back, <branch> plays on from here as a new branch, <back> returns.",
        );
    }
    if let Some(alert) = fresh_alert(ui) {
        return Hint::new(
            Hue::Red,
            format!("{}{}", alert.text, if alert.at.is_some() { " Press <alert> to look." } else { "" }),
        );
    }
    if let Some(question) = frame.questions.first() {
        let left = crate::base::text::duration(question.ticks_left);
        return Hint::new(
            Hue::Yellow,
            format!("{}: press <questions> to decide. There are {left} left.", question.title),
        );
    }
    if frame.is_sheltering && frame.threats.is_empty() && !frame.has_steward {
        return Hint::new(
            Hue::Yellow,
            "No enemy is about, and the shelter order stops most work. <shelter> lifts it.",
        );
    }
    if let Some(hint) = frame.hint.as_ref().filter(|_| !frame.has_steward) {
        return Hint::new(Hue::Green, hint);
    }
    match (&frame.suggestion, frame.objective.as_ref().filter(|_| !frame.has_steward)) {
        (Some(suggestion), _) => {
            let key = if matches!(suggestion.order, Suggested::Build(_)) { "<build>" } else { "<stock>" };
            Hint::new(Hue::Cyan, format!("» {} Press {key}.", suggestion.text))
        }
        (None, Some(objective)) => {
            let progress = Step::progress(&objective.steps)
                .filter(|_| objective.lesson.is_none())
                .map(|progress| format!(" ({progress})"))
                .unwrap_or_default();
            Hint::new(Hue::Cyan, format!("» {}{progress}. {}", objective.text, objective.about))
        }
        (None, None) if frame.status.pace == Pace::Paused => {
            Hint::new(Hue::Grey, "Paused. Press <pause> to let time run.")
        }
        (None, None) => Hint::new(Hue::Grey, &frame.place.description),
    }
}
