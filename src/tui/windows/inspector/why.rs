//! Why, or why not: the answer, and then the working for each of the goal's targets.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::subject::Subject;
use super::working::{WIDEST, consideration_block, effect_block, entry, ledger};
use crate::base::text::capitalised;
use crate::inspect::Candidate;
use crate::tui::kit::{hanging, paragraph};
use crate::utility::Tier;

/// `target` is the one that is opened, among those that were scored.
pub fn lines(subject: &Subject, target: usize, width: usize) -> Vec<Line<'static>> {
    let width = width.min(WIDEST);
    let (Some(explanation), Some(goal)) = (subject.ranking.explanation, subject.goal.clone()) else {
        let missing = match subject.shows_decision {
            true => {
                "Their last decision is not at hand, and can take a while to recover in a large world. <next_decision> runs to the next; <live_or_decided> shows live scores."
            }
            false => "The dead have no scores.",
        };
        return subject.note(missing, width);
    };
    let mut lines = paragraph(
        &subject.worded(&explanation.answer_naming(&goal, |goal| subject.name_of(goal))),
        width,
        Style::new().bold(),
    );
    let rules = &subject.ui.frame.rules;
    lines.extend(paragraph(
        rules.names.goals.find(&goal).map_or("", |id| &rules.goals[id].about),
        width,
        subject.ui.theme.faint(),
    ));

    let scored = subject.scored_targets();
    let opened = scored.get(target).or(scored.last()).copied();
    if let Some(candidate) = opened {
        let tier = match candidate.tier {
            Some(Tier::Urgent) => "urgent",
            Some(Tier::LastResort) => "a last resort",
            _ => "normal tier",
        };
        let aim = if candidate.about.is_empty() {
            String::new()
        } else {
            format!(": {}", subject.worded(&candidate.about))
        };
        let title = format!("{}{aim} ({tier})", capitalised(&subject.name_of(&goal)));
        lines.extend([Line::default(), subject.ui.theme.rule(&title, width)]);
        lines.extend(ledger(subject, candidate, width));
        lines.extend(
            [Line::default(), subject.ui.theme.rule("Where each factor comes from", width)]
                .into_iter()
                .filter(|_| !candidate.effects.is_empty() || !candidate.considerations.is_empty()),
        );
        for effect in &candidate.effects {
            lines.extend(effect_block(subject, effect, width));
        }
        for considered in &candidate.considerations {
            lines.extend(consideration_block(subject, considered, width));
        }
        let influences = explanation.influences.iter().filter(|influence| influence.bears_on(candidate));
        let influences = Vec::from_iter(
            influences.flat_map(|it| hanging(Span::raw("· "), &it.line(), width, Style::new())),
        );
        lines.extend((!influences.is_empty()).then(|| subject.ui.theme.rule("The director", width)));
        lines.extend(influences);
    }

    let targets: Vec<&Candidate> = subject.targets();
    for effect in
        targets.iter().filter(|candidate| candidate.score.is_none()).flat_map(|candidate| &candidate.effects)
    {
        lines.extend(effect_block(subject, effect, width));
    }
    if targets.len() > 1 {
        lines.push(subject.ui.theme.rule(
            &subject.ui.with_keys(if scored.len() > 1 {
                "Targets: <left> <right> opens another"
            } else {
                "Targets"
            }),
            width,
        ));
        for candidate in targets {
            let mark = if opened.is_some_and(|opened| std::ptr::eq(opened, candidate)) { '>' } else { ' ' };
            let about = if candidate.about.is_empty() { "no target" } else { &candidate.about };
            lines.extend(match candidate.score.filter(|_| candidate.cause.is_none()) {
                Some(score) => {
                    vec![Line::raw(entry(&format!("{mark} {about}"), format!("{score:.3}"), width))]
                }
                None => hanging(
                    Span::raw(format!("{mark} ")),
                    &format!("{about}: {}", subject.worded(&candidate.standing())),
                    width,
                    subject.ui.theme.faint(),
                ),
            });
        }
    }
    lines
}
