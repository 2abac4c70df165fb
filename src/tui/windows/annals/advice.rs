//! What a steward would order now.

use ratatui::text::{Line, Span};

use crate::base::text::spaced;
use crate::inspect::phrases::plainly;
use crate::rules::{Hue, PolicyOrder};
use crate::systems::Proposal;
use crate::tui::kit::{meter, paragraph, shortened};
use crate::tui::shared::Shared;
use crate::view::StoryPage;

pub fn lines(page: &StoryPage, width: usize, ui: &Shared) -> Vec<Line<'static>> {
    let intro = match ui.frame.has_steward {
        true => {
            "The steward scores these as a colonist scores goals, and orders the best that it can. <steward> gives it more to do, or dismisses it."
        }
        false => {
            "What a steward would order now, scored as a colonist scores goals. <steward> puts it in charge, and <ask> lets you weigh and give any one of them."
        }
    };
    let mut lines = paragraph(&ui.with_keys(intro), width, ui.theme.faint());
    let (due, rest): (Vec<&Proposal>, Vec<_>) = page.proposals.iter().partition(|proposal| proposal.is_due);
    let (done, waiting): (Vec<_>, Vec<_>) = rest.into_iter().partition(|proposal| proposal.is_so);
    for (heading, proposals) in [("To do", due), ("Not yet", waiting), ("Done", done)] {
        lines.extend(
            [Line::default(), ui.theme.rule(heading, width)].into_iter().filter(|_| !proposals.is_empty()),
        );
        lines.extend(proposals.into_iter().map(|proposal| line(proposal, width, ui)));
    }
    lines
}

fn line(proposal: &Proposal, width: usize, ui: &Shared) -> Line<'static> {
    let (policy, theme) = (&ui.frame.rules.policies[proposal.policy], ui.theme);
    let readings = policy.scoring.consider.iter().zip(&proposal.readings).filter(|(_, it)| it.weighted < 1.0);
    let weakest = readings
        .min_by(|a, b| a.1.weighted.total_cmp(&b.1.weighted))
        .filter(|_| !proposal.is_so && !proposal.is_due);
    let count = match policy.order {
        PolicyOrder::Shelter(_)
        | PolicyOrder::Perimeter(..)
        | PolicyOrder::Streets(_)
        | PolicyOrder::Mark(_)
        | PolicyOrder::Floors(_) => String::new(),
        _ if proposal.is_so => proposal.has.to_string(),
        _ => format!("{} → {}", proposal.has, proposal.wants),
    };
    let aside = weakest.map_or(count, |(it, _)| format!("until: {}", plainly(&it.name)));
    let about = if policy.about.is_empty() { spaced(&policy.name) } else { policy.about.clone() };
    let (bar, hue) = (width.saturating_sub(26).min(64), if proposal.is_due { Hue::Green } else { Hue::Grey });
    let share = if proposal.is_so { 0.0 } else { proposal.score };
    let rest = Span::styled(
        format!(" {:.2} {}", proposal.score, shortened(&aside, (width - bar).saturating_sub(6))),
        theme.faint(),
    );
    meter(&about, "", share, bar, hue, theme).into_iter().chain([rest]).collect()
}
