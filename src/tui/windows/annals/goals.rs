//! What the colony is aiming at, and the year that it has to do it in.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::base::english::counted;
use crate::base::text::{capitalised, spaced};
use crate::rules::{Hue, Outcome};
use crate::tui::kit::{hanging, padded, paragraph};
use crate::tui::shared::Shared;
use crate::view::{Due, ObjectiveProgress, Step, StoryPage};

const NO_GOALS: &str = "This world sets no goals. With include = [\"frontier\"] at its top, a world file gets those of the main game.";

pub fn lines(page: &StoryPage, width: usize, ui: &Shared) -> Vec<Line<'static>> {
    let mut lines = Vec::from_iter(ui.frame.due.iter().flat_map(|it| due(it, width, ui)));
    // What is still to do comes first.
    let (met, open): (Vec<_>, Vec<_>) = page.objectives.iter().partition(|it| it.met.is_some());
    lines.extend(open.into_iter().chain(met).flat_map(|it| objective(it, width, ui)));
    let seasons = &ui.frame.rules.calendar.seasons;
    if lines.is_empty() {
        lines = paragraph(NO_GOALS, width, ui.theme.faint());
    }
    lines.extend(
        [Line::default(), ui.theme.rule("The year", width)].into_iter().filter(|_| seasons.len() > 0),
    );
    lines.extend(seasons.values().flat_map(|season| {
        let lead =
            format!("{}, {}", capitalised(&spaced(&season.name)), counted(season.days as usize, "day"));
        hanging(
            Span::raw(padded(&lead, 18)),
            if season.about.is_empty() { "·" } else { &season.about },
            width,
            ui.theme.faint(),
        )
    }));
    lines
}

fn due(due: &Due, width: usize, ui: &Shared) -> Vec<Line<'static>> {
    let style = ui.theme.ink(Hue::Yellow).bold();
    let mut lines =
        hanging(Span::styled(" »  ", style), &format!("{} {}", due.text, due.when()), width, style);
    lines.extend(hanging(Span::raw("    "), &ui.with_keys(&due.about), width, ui.theme.faint()));
    lines.extend(checklist(&due.steps, ui).chain([Line::default()]));
    lines
}

fn objective(objective: &ObjectiveProgress, width: usize, ui: &Shared) -> Vec<Line<'static>> {
    let theme = ui.theme;
    let (lead, style, note) = match (objective.met, objective.outcome) {
        (Some(tick), Some(Outcome::Lost)) => {
            ("[!] ", theme.warning(), format!("failed on day {}", tick.day()))
        }
        (None, Some(Outcome::Lost)) => (" !  ", theme.ink(Hue::Red), "or the game is lost".to_owned()),
        (Some(tick), _) => ("[x] ", theme.ink(Hue::Green), format!("day {}", tick.day())),
        (None, Some(Outcome::Won)) => ("[ ] ", theme.accent(), "to win".to_owned()),
        (None, None) => (
            "[ ] ",
            Style::new().bold(),
            Step::progress(&objective.steps).filter(|_| objective.steps.len() == 1).unwrap_or_default(),
        ),
    };
    let text = if note.is_empty() { objective.text.clone() } else { format!("{} ({note})", objective.text) };
    let mut lines = hanging(Span::styled(lead, style), &text, width, style);
    if objective.met.is_none() {
        lines.extend(hanging(Span::raw("    "), &ui.with_keys(&objective.about), width, theme.faint()));
        lines.extend(checklist(&objective.steps, ui).filter(|_| objective.steps.len() > 1));
    }
    lines
}

fn checklist(steps: &[Step], ui: &Shared) -> impl Iterator<Item = Line<'static>> {
    steps.iter().map(|step| match step.is_met {
        true => Line::styled(format!("    [x] {step}"), ui.theme.ink(Hue::Green)),
        false => Line::raw(format!("    [ ] {step}")),
    })
}
