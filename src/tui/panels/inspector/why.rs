//! Why, or why not: every step from the raw inputs to the score.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::base::text::{reading, spaced};
use crate::inspect::{Candidate, Considered, Effect, Term};
use crate::tui::app::App;
use crate::tui::inspector::Inspector;
use crate::tui::kit::Plot;
use crate::tui::widgets::{self, fit, paragraph, wrap};
use crate::utility::{Combine, Tier};

const PLOT_HEIGHT: usize = 5;
/// Any wider, and the eye loses the way from a label to its number.
const WIDEST: usize = 70;

/// A step, and the number that comes of it.
fn entry(label: &str, result: String, width: usize) -> String {
    format!("{} {result}", fit(label, width.saturating_sub(result.len() + 1)))
}

impl App {
    pub(super) fn draw_why(&mut self, inspector: Inspector, area: Rect, buffer: &mut Buffer) {
        let lines = self.why(inspector.target, usize::from(area.width).min(WIDEST));
        let more = self.keys.fill(if inspector.is_in_view {
            " <down> more "
        } else {
            " <next_panel>, <down> for more "
        });
        let row = widgets::scrolled(lines, inspector.row, &more, area, buffer);
        self.inspector = Some(Inspector { row, ..inspector });
    }

    fn why(&self, target: usize, width: usize) -> Vec<Line<'static>> {
        let (Some(explanation), Some(goal)) = (self.explanation(), self.highlighted_goal()) else {
            let missing = match self.is_showing_decision() {
                true => {
                    "Their last decision is not at hand. <next_decision> runs to the next; <live_or_decided> shows live scores."
                }
                false => "The dead have no scores.",
            };
            return paragraph(&self.keys.fill(missing), width, self.theme.faint());
        };
        let mut lines = paragraph(&explanation.answer_for(&goal), width, Style::new().bold());
        let rules = &self.frame.rules;
        lines.extend(paragraph(
            rules.names.goals.find(&goal).map_or("", |id| &rules.goals[id].about),
            width,
            self.theme.faint(),
        ));

        let scored = self.scored_targets();
        let opened = scored.get(target).or(scored.last()).copied();
        if let Some(candidate) = opened {
            let tier = match candidate.tier {
                Some(Tier::Urgent) => "urgent",
                Some(Tier::LastResort) => "a last resort",
                _ => "normal tier",
            };
            lines.push(self.rule(&format!("{} ({tier})", spaced(&candidate.title())), width));
            for effect in &candidate.effects {
                lines.extend(self.effect_block(effect, width));
            }
            for considered in &candidate.considerations {
                lines.extend(self.consideration_block(considered, width));
            }
            lines.extend(self.ledger(candidate, width));
            let influences = explanation.influences.iter().filter(|influence| influence.bears_on(candidate));
            let influences = Vec::from_iter(
                influences.flat_map(|it| widgets::hanging("· ", &it.line(), width, Style::new())),
            );
            lines.extend((!influences.is_empty()).then(|| self.rule("The director", width)));
            lines.extend(influences);
        }

        let targets: Vec<&Candidate> = explanation.of_goal(&goal);
        for effect in targets
            .iter()
            .filter(|candidate| candidate.score.is_none())
            .flat_map(|candidate| &candidate.effects)
        {
            lines.extend(self.effect_block(effect, width));
        }
        if targets.len() > 1 {
            lines.push(self.rule(
                &self.keys.fill(if scored.len() > 1 {
                    "Targets: <left> <right> opens another"
                } else {
                    "Targets"
                }),
                width,
            ));
            for candidate in targets {
                let mark =
                    if opened.is_some_and(|opened| std::ptr::eq(opened, candidate)) { '>' } else { ' ' };
                let about = if candidate.about.is_empty() { "no target" } else { &candidate.about };
                lines.extend(match candidate.score.filter(|_| candidate.cause.is_none()) {
                    Some(score) => {
                        vec![Line::raw(entry(&format!("{mark} {about}"), format!("{score:.3}"), width))]
                    }
                    None => widgets::hanging(
                        &format!("{mark} "),
                        &format!("{about}: {}", candidate.standing()),
                        width,
                        self.theme.faint(),
                    ),
                });
            }
        }
        lines
    }

    /// A plot with its steps beside it, under a heading.
    fn block(
        &self,
        heading: String,
        plot: Plot<impl Fn(f32) -> f32>,
        steps: &[(String, String)],
        width: usize,
    ) -> Vec<Line<'static>> {
        let plot_width = (width / 3).clamp(4, 22);
        let mut drawn = plot.draw(plot_width, PLOT_HEIGHT, self.theme).into_iter();
        let rest = width.saturating_sub(plot_width + 2);
        let mut beside = vec![Span::styled(fit(&heading, rest), self.theme.accent())];
        for (number, (label, result)) in steps.iter().enumerate() {
            let style = if number + 1 == steps.len() { Style::new().bold() } else { Style::new() };
            let room = rest.saturating_sub(result.len() + 1);
            let mut rows = if label.chars().count() > room { wrap(label, room) } else { vec![label.clone()] };
            let last = entry(&rows.pop().unwrap_or_default(), result.clone(), rest);
            beside.extend(rows.into_iter().chain([last]).map(|row| Span::styled(row, style)));
        }
        beside.resize(beside.len().max(PLOT_HEIGHT), Span::raw(""));
        let line = |text| {
            let left = drawn.next().unwrap_or_else(|| vec![Span::raw(" ".repeat(plot_width))]);
            left.into_iter().chain([Span::raw("  "), text]).collect()
        };
        beside.into_iter().map(line).collect()
    }

    pub(super) fn consideration_block(&self, it: &Considered, width: usize) -> Vec<Line<'static>> {
        let [from, to] = it.range.map(reading);
        let weight = if it.weight < 0.0 {
            format!("inverted, × weight {}", -it.weight)
        } else {
            format!("× weight {}", it.weight)
        };
        let mut steps: Vec<(String, String)> =
            it.from.iter().map(|raw| (format!("  from {}", raw.reads), reading(raw.input))).collect();
        steps.extend([
            (it.reads.clone(), reading(it.input)),
            (format!("range {from} to {to}"), format!("{:.2}", it.normalized)),
            (format!("curve {}", it.curve.describe()), format!("{:.2}", it.curved)),
            (weight, format!("{:.2}", it.weighted)),
        ]);
        self.block(
            spaced(&it.name),
            Plot { curve: |x| it.curve.at(x), point: it.normalized, ends: it.range },
            &steps,
            width,
        )
    }

    pub(super) fn effect_block(&self, it: &Effect, width: usize) -> Vec<Line<'static>> {
        let urgency = |lack: f32| if 100.0 - 100.0 * lack > it.threshold { 0.0 } else { it.curve.at(lack) };
        let mut steps = vec![
            (format!("level (forecast {:.0})", it.forecast), reading(it.level)),
            (format!("urgency, from {} down", it.threshold), format!("{:.2}", it.urgency)),
            (format!("× motive weight {}", it.weight), format!("{:.2}", it.urgency * it.weight)),
            ("  perceived".to_owned(), reading(it.perceived)),
        ];
        steps.extend(
            it.modifiers
                .iter()
                .map(|modifier| (format!("  {}", modifier.from), format!("{:+.0}", modifier.by))),
        );
        steps.push((format!("× seems {:.0}%", it.seeming()), format!("{:.3}", it.value)));
        let plot = Plot { curve: urgency, point: (100.0 - it.level) / 100.0, ends: [100.0, 0.0] };
        self.block(format!("effect on {}", spaced(&it.on)), plot, &steps, width)
    }

    /// Each term with the total so far, so that the score can be checked by eye.
    fn ledger(&self, candidate: &Candidate, width: usize) -> Vec<Line<'static>> {
        let mut lines = vec![self.rule("How it adds up", width)];
        if candidate.considerations.len() > 1 {
            let note = if candidate.combine == Combine::Compensated {
                " (each raised a little, as there are several)"
            } else {
                ""
            };
            lines.extend(paragraph(&format!("{}{note}", candidate.combination()), width, self.theme.faint()));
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
        let label = if base == score {
            "= score".to_owned()
        } else {
            format!("= score (its base, before bonuses, is {base:.3})")
        };
        lines.push(Line::styled(entry(&label, format!("{score:.3}"), width), self.theme.accent()));
        lines
    }
}
