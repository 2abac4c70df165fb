//! Every goal, in order: those in play as bars, and then those that are ruled out.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::subject::Subject;
use crate::base::Tick;
use crate::base::text::spaced;
use crate::inspect::Candidate;
use crate::rules::{Group, Hue};
use crate::tui::keys::Action;
use crate::tui::kit::{Entry, Surface, first_that_fits, meter, padded};
use crate::utility::Tier;

/// Narrower than this, the list leaves the tier to the view beside it.
const WIDE: usize = 50;

pub fn draw(subject: &Subject, group: Option<Group>, area: Rect, surface: &mut Surface) {
    let title = match subject.ranking.explanation {
        Some(it) if subject.shows_decision => format!("As decided at {}", Tick(it.tick).time_of_day()),
        None if subject.shows_decision => "As decided".to_owned(),
        _ => "Live, if free now".to_owned(),
    };
    let only = group.map(|group| [format!("only {}", group.name()), group.name().to_owned()]);
    let corners =
        only.as_ref().map_or(["score and chance", "score"], |ways| ways.each_ref().map(String::as_str));
    let inside = surface.heading(area, &title, &corners, Some(Action::Group));
    let (candidates, width, mut entries) =
        (&subject.ranking.candidates, usize::from(inside.width), Vec::new());
    for (row, candidate) in candidates.iter().enumerate() {
        if candidate.rank.is_none() && (row == 0 || candidates[row - 1].rank.is_some()) {
            entries.extend([Entry::default(), Entry::heading(subject.ui.theme.rule("Ruled out", width))]);
        }
        let mark = Span::styled(if row == subject.row() { "►" } else { " " }, subject.ui.theme.accent());
        let rest = match candidate.rank.zip(candidate.score) {
            Some((rank, score)) => in_play(subject, candidate, rank, score, width.saturating_sub(1)),
            None => ruled_out(subject, candidate, width.saturating_sub(1)),
        };
        entries.push(Entry::row(row, Line::from([vec![mark], rest].concat())));
    }
    surface.list(inside, entries, Some(subject.row()));
}

fn in_play(
    subject: &Subject,
    candidate: &Candidate,
    rank: usize,
    score: f32,
    width: usize,
) -> Vec<Span<'static>> {
    let (theme, is_wide, is_current) =
        (subject.ui.theme, width >= WIDE, subject.ranking.is_current(candidate));
    let (tier, tier_style) = match (candidate.tier, is_wide) {
        (Some(Tier::Urgent), true) => (" urgent", theme.warning()),
        (Some(Tier::Urgent), false) => ("!", theme.warning()),
        (Some(Tier::LastResort), true) => (" last", theme.faint()),
        _ => ("", theme.faint()),
    };
    let tier_width = if is_wide { 7 } else { 1 };
    let bar = width.saturating_sub(3 + 10 + tier_width);
    let label = first_that_fits(&[candidate.label.clone(), spaced(&candidate.goal)], bar.saturating_sub(1));
    let (hue, style) = match candidate.chance > 0.0 {
        _ if is_current => (Hue::Orange, Style::new().bold()),
        true => (Hue::Blue, Style::new()),
        false => (Hue::Grey, theme.faint()),
    };
    let figures = Span::styled(format!(" {score:.2}{:>4.0}%", candidate.chance * 100.0), style);
    let ends = [figures, Span::styled(padded(tier, tier_width), tier_style)];
    [Span::styled(format!("{rank:>2} "), style)]
        .into_iter()
        .chain(meter(&label, "", score, bar, hue, theme))
        .chain(ends)
        .collect()
}

fn ruled_out(subject: &Subject, candidate: &Candidate, width: usize) -> Vec<Span<'static>> {
    let name_width = if width >= WIDE { 20 } else { width.saturating_sub(10) };
    let reason = subject.worded(candidate.reason.as_deref().unwrap_or_default());
    // The view beside it has the reason in full.
    let ways = [
        reason.as_str(),
        reason.split(" (").next().unwrap_or_default(),
        reason.split(": ").next().unwrap_or_default(),
        if candidate.cause.is_none() && candidate.base == Some(0.0) { "scores 0" } else { candidate.gist() },
        "",
    ];
    let name = first_that_fits(&[candidate.label.clone(), spaced(&candidate.goal)], name_width);
    let room = width.saturating_sub(name_width + 1);
    vec![
        Span::raw(format!("{} ", padded(&name, name_width))),
        Span::styled(first_that_fits(&ways, room), subject.ui.theme.faint()),
    ]
}
