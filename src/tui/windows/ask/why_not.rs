//! Why no one does something: every goal, and beside the one in hand, what has kept it from being chosen.

use crate::rules::Group;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::sheet::{Lead, NARROW_LIST, Sheet};
use crate::base::english::counted;
use crate::base::text::{capitalised, duration, spaced};
use crate::experiments::{Hours, WhyNot};
use crate::inspect::phrases::plainly;
use crate::rules::Hue;
use crate::tui::kit::{between, hanging, paragraph, shortened};
use crate::tui::shared::Shared;

const MOST_REASONS: usize = 8;

pub fn sheet(hours: &Hours, row: usize, width: usize, ui: &Shared) -> Sheet {
    let (rules, theme, mut sheet) = (&ui.frame.rules, ui.theme, Sheet::default());
    let is_for_people = |it: &&WhyNot| {
        let is_a_job = rules.names.goals.find(&it.goal).is_some_and(|id| rules.is_given_by_a_job(id));
        is_a_job || it.is_of_members && !it.is_no_ones()
    };
    let mut listed = Vec::from_iter(hours.why_not.iter().filter(is_for_people));
    // Work comes first, since that is what the player can see to. What only waits for its occasion comes last.
    let group = |it: &WhyNot| rules.names.goals.find(&it.goal).map(|id| rules.goals[id].group);
    listed.sort_by_key(|it| {
        (!it.is_held_up(), group(it) != Some(Group::Work), group(it).map(|group| group as u8))
    });
    let (chosen, never): (Vec<_>, Vec<_>) = listed.into_iter().partition(|it| it.chosen > 0);
    for (heading, goals) in
        [("Never chosen", never), ("Chosen", chosen)].into_iter().filter(|(_, goals)| !goals.is_empty())
    {
        sheet.heading(heading, NARROW_LIST, theme);
        for it in goals {
            if sheet.leads.len() == row {
                sheet.beside = account(it, hours, width.saturating_sub(NARROW_LIST + 2), ui);
            }
            let count = Span::styled(
                if it.chosen > 0 { format!("{} ", it.chosen) } else { String::new() },
                theme.faint(),
            );
            let line = between(Line::raw(shortened(&spaced(&it.goal), NARROW_LIST - 7)), count, NARROW_LIST);
            sheet.row(vec![line], Lead::Inspect(it.goal.clone()));
        }
    }
    if sheet.leads.is_empty() {
        sheet.text(paragraph("No one has decided anything yet.", width, theme.faint()));
    }
    sheet
}

fn account(it: &WhyNot, hours: &Hours, width: usize, ui: &Shared) -> Vec<Line<'static>> {
    let (theme, span) = (ui.theme, duration(hours.until.since(hours.from)));
    // That most people have other jobs explains nothing, so long as someone has this one.
    let of_others: u64 = it.reasons.iter().filter(|it| it.is_not_theirs()).map(|it| it.count).sum();
    let left_out = if of_others < it.decisions { of_others } else { 0 };
    let (decisions, whose) =
        (it.decisions - left_out, if left_out > 0 { ", leaving out those who have no such job" } else { "" });
    let count = format!(
        "In the last {span}, it was chosen in {} of {}{whose}.",
        it.chosen,
        counted(decisions as usize, "decision")
    );
    let reasons = it.reasons.iter().filter(|it| left_out == 0 || !it.is_not_theirs());
    let reasons = reasons.take(MOST_REASONS).flat_map(|hindrance| {
        let share = Span::styled(
            format!("{:>3.0}% ", hindrance.count as f32 * 100.0 / decisions as f32),
            theme.ink(Hue::Orange),
        );
        hanging(share, &capitalised(&plainly(&hindrance.reason)), width, Style::new())
    });
    [
        vec![Line::styled(capitalised(&spaced(&it.goal)), Style::new().bold())],
        paragraph(&count, width, theme.faint()),
        vec![Line::default(), theme.rule("What would help most", width)],
        paragraph(&plainly(&it.advice), width, theme.ink(Hue::Cyan)),
        vec![Line::default(), theme.rule("What ruled it out, or beat it", width)],
        reasons.collect(),
    ]
    .concat()
}
