//! Why no one does something: every goal, and beside the one in hand, what has kept it from being chosen.

use std::cmp::Reverse;

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::sheet::{Lead, NARROW_LIST, Sheet};
use crate::base::english::counted;
use crate::base::text::{capitalised, duration, spaced};
use crate::experiments::{Hours, Sort, Tried, WhyNot};
use crate::inspect::phrases::plainly;
use crate::rules::{Group, Hue};
use crate::tui::kit::{between, hanging, paragraph, shortened};
use crate::tui::shared::Shared;
use crate::view::{Inquired, Inquiry, Report, Stage};

const MOST_REASONS: usize = 5;

pub fn sheet(hours: &Hours, row: usize, width: usize, ui: &Shared) -> Sheet {
    let (rules, theme, mut sheet) = (&ui.frame.rules, ui.theme, Sheet::default());
    let is_for_people = |it: &&WhyNot| {
        let is_a_job = rules.names.goals.find(&it.goal).is_some_and(|id| rules.is_given_by_a_job(id));
        is_a_job || it.is_of_members && !it.is_no_ones()
    };
    let mut listed = Vec::from_iter(hours.why_not.iter().filter(is_for_people));
    // Work comes first, since that is what the player can see to.
    let group = |it: &WhyNot| rules.names.goals.find(&it.goal).map(|id| rules.goals[id].group);
    listed.sort_by_key(|it| (group(it) != Some(Group::Work), group(it).map(|group| group as u8)));
    let (lacking, others): (Vec<_>, Vec<_>) = listed.into_iter().partition(|it| it.lacks_a_luxury(rules));
    let (mut held_up, others): (Vec<_>, Vec<_>) =
        others.into_iter().partition(|it| it.is_held_up() || it.is_an_emergency(rules));
    held_up.sort_by_key(|it| {
        (
            !it.is_an_emergency(rules),
            !matches!(group(it), Some(Group::Work | Group::Needs)),
            Reverse(it.times_blocked()),
        )
    });
    let (passed_over, others): (Vec<_>, Vec<_>) =
        others.into_iter().partition(|it| group(it) == Some(Group::Work) && it.is_passed_over());
    let (chosen, idle): (Vec<_>, Vec<_>) = others.into_iter().partition(|it| it.chosen > 0);
    let lists = [
        ("Held up", held_up),
        ("Often passed over", passed_over),
        ("Chosen", chosen),
        ("Nothing to do it with", lacking),
        ("Never chosen", idle),
    ];
    for (heading, goals) in lists.into_iter().filter(|(_, goals)| !goals.is_empty()) {
        sheet.heading(heading, NARROW_LIST, theme);
        for it in goals {
            if sheet.leads.len() == row {
                sheet.beside = account(
                    tested(&it.goal, ui).unwrap_or(it),
                    hours,
                    width.saturating_sub(NARROW_LIST + 2),
                    ui,
                );
            }
            let count = Span::styled(
                if it.chosen > 0 { format!("{}× ", it.chosen) } else { String::new() },
                theme.faint(),
            );
            let line = between(Line::raw(shortened(&spaced(&it.goal), NARROW_LIST - 8)), count, NARROW_LIST);
            sheet.row(vec![line], Lead::Goal(it.goal.clone()));
        }
    }
    if sheet.leads.is_empty() {
        sheet.text(paragraph("No one has decided anything yet.", width, theme.faint()));
    }
    sheet
}

pub fn trial_of<'a>(goal: &str, ui: &'a Shared) -> Option<&'a Inquired> {
    ui.frame
        .status
        .inquiries
        .asked
        .iter()
        .find(|it| matches!(&it.inquiry, Inquiry::Trial(tried) if tried == goal))
}

/// A goal's tally, once changes have been tried for it.
pub fn tested<'a>(goal: &str, ui: &'a Shared) -> Option<&'a WhyNot> {
    if let Report::Trial(tally) = trial_of(goal, ui)?.report.as_deref()? { Some(tally) } else { None }
}

pub fn best_order(tally: &WhyNot) -> Option<&Tried> {
    tally.tried.iter().find(|it| it.helps && !it.course.changes_the_rules())
}

fn account(it: &WhyNot, hours: &Hours, width: usize, ui: &Shared) -> Vec<Line<'static>> {
    let (theme, span) = (ui.theme, duration(hours.until.since(hours.from)));
    // That most people have other jobs explains nothing, so long as someone has this one.
    let left_out = Some(it.count_of(Sort::NotTheirs)).filter(|&count| count < it.decisions).unwrap_or(0);
    let (decisions, whose) =
        (it.decisions - left_out, if left_out > 0 { " by those whose job it is" } else { "" });
    let count = format!(
        "In the last {span}, it was chosen in {} of {}{whose}.",
        it.chosen,
        counted(decisions as usize, "decision")
    );
    let mut lines = vec![Line::styled(capitalised(&spaced(&it.goal)), Style::new().bold())];
    lines.extend(paragraph(&count, width, theme.faint()));
    lines.extend([Line::default(), theme.rule("What would help most", width)]);
    lines.extend(advice(it, width, ui));
    let sorts = [Sort::InTheWay, Sort::NoCall, Sort::NotTheirs].into_iter();
    for sort in sorts.filter(|&sort| it.count_of(sort) > 0 && (sort != Sort::NotTheirs || left_out == 0)) {
        lines.extend([Line::default(), theme.rule(sort.heading(), width)]);
        lines.extend(it.rows(sort, MOST_REASONS).into_iter().flat_map(|(count, reason)| {
            let ink = if sort == Sort::InTheWay { theme.ink(Hue::Orange) } else { theme.faint() };
            let share = Span::styled(format!("{:>3.0}% ", count as f32 * 100.0 / decisions as f32), ink);
            hanging(share, &capitalised(&plainly(&reason)), width, Style::new())
        }));
    }
    lines
}

/// Advice on paper is shown only if no trial is to come, since a trial may overturn it.
fn advice(it: &WhyNot, width: usize, ui: &Shared) -> Vec<Line<'static>> {
    let theme = ui.theme;
    if trial_of(&it.goal, ui).is_none_or(|it| matches!(it.stage, Stage::Running(_))) {
        return paragraph("Playing this time again, with one change after another…", width, theme.faint());
    }
    if it.tried.is_empty() {
        return paragraph(&plainly(&it.advice), width, theme.ink(Hue::Cyan));
    }
    let best = best_order(it).map(|it| &it.text);
    let told = |tried: &Tried| {
        let (mark, ink) = match tried.helps {
            true if best == Some(&tried.text) => ("► ", theme.ink(Hue::Green)),
            true => ("· ", theme.ink(Hue::Cyan)),
            false => ("× ", theme.faint()),
        };
        let result = if tried.helps { tried.result() } else { "no clear gain".to_owned() };
        hanging(Span::styled(mark, ink), &format!("{}: {result}.", capitalised(&tried.text)), width, ink)
    };
    let lead = match it.tried[0].helps {
        true => paragraph(&format!("In reruns of the last {}:", it.tried_over), width, theme.faint()),
        false => paragraph(&plainly(&it.verdict), width, theme.ink(Hue::Cyan)),
    };
    // One that failed is enough to show what was tried.
    let shown = it.tried.iter().filter(|it| it.helps).count().max(1);
    lead.into_iter().chain(it.tried.iter().take(shown).flat_map(told)).collect()
}
