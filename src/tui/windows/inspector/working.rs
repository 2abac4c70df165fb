//! Every step from the raw inputs to a score.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::subject::Subject;
use crate::base::text::{capitalised, reading, spaced};
use crate::inspect::{Candidate, Considered, Term, UseEffect};
use crate::rules::Hue;
use crate::tui::kit::{Plot, padded, paragraph, wrap};
use crate::utility::Combine;

const PLOT_HEIGHT: usize = 5;
/// Any wider, and the eye loses the way from a label to its number.
pub const WIDEST: usize = 70;

/// A step, and the number that comes of it.
pub fn entry(label: &str, result: String, width: usize) -> String {
    format!("{} {result}", padded(label, width.saturating_sub(result.len() + 1)))
}

/// A plot with its steps beside it, under a heading.
fn block(
    subject: &Subject,
    heading: String,
    plot: Plot<impl Fn(f32) -> f32>,
    steps: &[(String, String)],
    width: usize,
) -> Vec<Line<'static>> {
    let plot_width = (width / 3).clamp(4, 22);
    let mut drawn = plot.draw(plot_width, PLOT_HEIGHT, subject.ui.theme).into_iter();
    let rest = width.saturating_sub(plot_width + 2);
    let mut beside =
        vec![Span::styled(padded(&capitalised(&heading), rest), subject.ui.theme.ink(Hue::Blue).bold())];
    for (number, (label, result)) in steps.iter().enumerate() {
        let style = if number + 1 == steps.len() { Style::new().bold() } else { Style::new() };
        let room = rest.saturating_sub(result.len() + 1);
        let mut rows = if label.chars().count() > room { wrap(label, room) } else { vec![label.clone()] };
        let last = entry(&rows.pop().unwrap_or_default(), result.clone(), rest);
        beside.extend(rows.into_iter().chain([last]).map(|row| Span::styled(row, style)));
    }
    beside.resize(beside.len().max(PLOT_HEIGHT) + usize::from(width >= 60), Span::raw(""));
    let line = |text| {
        let left = drawn.next().unwrap_or_else(|| vec![Span::raw(" ".repeat(plot_width))]);
        left.into_iter().chain([Span::raw("  "), text]).collect()
    };
    beside.into_iter().map(line).collect()
}

pub fn consideration_block(subject: &Subject, it: &Considered, width: usize) -> Vec<Line<'static>> {
    let [from, to] = it.range.map(reading);
    let weight = if it.weight < 0.0 {
        format!("inverted, × weight {}", -it.weight)
    } else {
        format!("× weight {}", it.weight)
    };
    let mut steps: Vec<(String, String)> = it
        .from
        .iter()
        .map(|raw| (format!("  from {}", subject.worded(&raw.reads)), reading(raw.input)))
        .collect();
    steps.extend([
        (subject.worded(&it.reads), reading(it.input)),
        (format!("range {from} to {to}"), format!("{:.2}", it.normalized)),
        (format!("curve {}", it.curve.describe()), format!("{:.2}", it.curved)),
        (weight, format!("{:.2}", it.weighted)),
    ]);
    block(
        subject,
        subject.worded(&it.name),
        Plot { curve: |x| it.curve.at(x), point: it.normalized, ends: it.range },
        &steps,
        width,
    )
}

pub fn effect_block(subject: &Subject, it: &UseEffect, width: usize) -> Vec<Line<'static>> {
    let urgency = |lack: f32| if 100.0 - 100.0 * lack > it.threshold { 0.0 } else { it.curve.at(lack) };
    let mut steps = vec![
        (format!("level (forecast {:.0})", it.forecast), reading(it.level)),
        (format!("urgency, from {} down", it.threshold), format!("{:.2}", it.urgency)),
        (format!("× motive weight {}", it.weight), format!("{:.2}", it.urgency * it.weight)),
        ("  perceived".to_owned(), reading(it.perceived)),
    ];
    steps.extend(
        it.modifiers.iter().map(|modifier| {
            (format!("  {}", subject.worded(&modifier.from)), format!("{:+.0}", modifier.by))
        }),
    );
    steps.push((format!("× seems {:.0}%", it.seeming()), format!("{:.3}", it.value)));
    let plot = Plot { curve: urgency, point: (100.0 - it.level) / 100.0, ends: [100.0, 0.0] };
    block(subject, format!("effect on {}", spaced(&it.on)), plot, &steps, width)
}

/// Each term with the total so far, so that the score can be checked by eye.
pub fn ledger(subject: &Subject, candidate: &Candidate, width: usize) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    if candidate.considerations.len() > 1 && candidate.considerations.iter().any(|it| it.part != 1.0) {
        let note = if candidate.combine == Combine::Compensated {
            " (each raised a little, as there are several)"
        } else {
            ""
        };
        lines.extend(paragraph(
            &format!("together: {}{note}", candidate.product()),
            width,
            subject.ui.theme.faint(),
        ));
    }
    let mut total = 0.0;
    for (number, term) in candidate.terms.iter().enumerate() {
        total = term.applied_to(total);
        let label = match term {
            Term::Add { name, value } if number == 0 => format!("  {value:.3} {name}"),
            Term::Add { name, value } => {
                format!("{} {:.3} {name}", if *value < 0.0 { '-' } else { '+' }, value.abs())
            }
            Term::Multiply { name, value } => format!("× {value:.3} {name}"),
        };
        lines.push(Line::raw(entry(&spaced(&label), format!("{total:.3}"), width)));
    }
    let (base, score) = (candidate.base.unwrap_or(0.0), candidate.score.unwrap_or(0.0));
    let label =
        if base == score { "= score".to_owned() } else { format!("= score ({base:.3} before bonuses)") };
    lines.push(Line::styled(entry(&label, format!("{score:.3}"), width), subject.ui.theme.accent()));
    lines
}
