//! The story page, and the ending.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::base::english::counted;
use crate::base::text::spaced;
use crate::rules::{Hue, Outcome, PolicyOrder};
use crate::systems::Proposal;
use crate::tui::app::{App, StoryTab};
use crate::tui::widgets::{bar, fit, hanging, paragraph};
use crate::view::{ObjectiveProgress, StoryPage};
use crate::world::ChronicleEntry;

impl App {
    pub(super) fn leaves(&self, open: StoryTab) -> Line<'static> {
        let tab = |&(leaf, name): &(StoryTab, &str)| match leaf == open {
            true => Span::styled(format!("[{name}] "), self.theme.accent()),
            false => Span::raw(format!(" {name}  ")),
        };
        StoryTab::ALL.iter().map(tab).collect()
    }

    pub(super) fn story_pages(&self, leaf: StoryTab, width: usize) -> Vec<Line<'static>> {
        let Some(story_page) = &self.frame.story_page else { return Vec::new() };
        let or_else = |lines: Vec<_>, text| {
            if lines.is_empty() { paragraph(text, width, self.theme.faint()) } else { lines }
        };
        match leaf {
            StoryTab::Goals => {
                let objectives = Vec::from_iter(
                    story_page.objectives.iter().flat_map(|objective| self.aim_lines(objective, width)),
                );
                [or_else(objectives, "This world sets no goals."), self.year_lines(width)].concat()
            }
            StoryTab::Chronicle => or_else(
                self.passages(story_page.chronicle.iter().rev(), width),
                "Nothing worth writing down has happened yet.",
            ),
            StoryTab::Charts => {
                or_else(self.charts(&story_page.records, width), "This world keeps no charts.")
            }
            StoryTab::Steward => self.advice(story_page, width),
        }
    }

    fn aim_lines(&self, objective: &ObjectiveProgress, width: usize) -> Vec<Line<'static>> {
        let theme = self.theme;
        let (candidate, style, note) = match (objective.met, objective.outcome) {
            (Some(tick), Some(Outcome::Lost)) => {
                ("[!] ", theme.warning(), format!("failed on day {}", tick.day()))
            }
            (None, Some(Outcome::Lost)) => (" !  ", theme.ink(Hue::Red), "or the game is lost".to_owned()),
            (Some(tick), _) => ("[x] ", theme.ink(Hue::Green), format!("day {}", tick.day())),
            (None, Some(Outcome::Won)) => ("[ ] ", theme.accent(), "to win".to_owned()),
            (None, None) => ("[ ] ", Style::new().bold(), objective.progress.clone().unwrap_or_default()),
        };
        let mut lines = hanging(
            candidate,
            &if note.is_empty() { objective.text.clone() } else { format!("{} ({note})", objective.text) },
            width,
            style,
        );
        if objective.met.is_none() {
            lines.extend(hanging("    ", &self.keys.fill(&objective.about), width, theme.faint()));
        }
        lines
    }

    fn year_lines(&self, width: usize) -> Vec<Line<'static>> {
        let seasons = self.frame.rules.calendar.seasons.values().flat_map(|season| {
            let candidate =
                fit(&format!("{}, {}", spaced(&season.name), counted(season.days as usize, "day")), 18);
            hanging(
                &candidate,
                if season.about.is_empty() { "." } else { &season.about },
                width,
                Style::new(),
            )
        });
        let seasons = Vec::from_iter(seasons);
        if seasons.is_empty() {
            seasons
        } else {
            [vec![Line::default(), self.rule("The year", width)], seasons].concat()
        }
    }

    fn passages<'a>(
        &self,
        passages: impl Iterator<Item = &'a ChronicleEntry>,
        width: usize,
    ) -> Vec<Line<'static>> {
        let mut last_day = None;
        let lines = passages.flat_map(|entry| {
            let day = entry.tick.day();
            let candidate =
                if last_day.replace(day) == Some(day) { String::new() } else { format!("Day {day}") };
            hanging(
                &fit(&candidate, 9),
                &entry.text,
                width,
                if entry.is_major { Style::new().bold() } else { Style::new() },
            )
        });
        lines.collect()
    }

    fn advice(&self, story_page: &StoryPage, width: usize) -> Vec<Line<'static>> {
        let intro = match self.frame.has_steward {
            true => {
                "The steward scores these as a colonist scores goals, and orders the best that it can. <steward> dismisses it."
            }
            false => {
                "What a steward would order now, scored as a colonist scores goals. <steward> puts it in charge."
            }
        };
        let mut lines = paragraph(&self.keys.fill(intro), width, self.theme.faint());
        let (due, rest): (Vec<&Proposal>, Vec<_>) =
            story_page.proposals.iter().partition(|proposal| proposal.is_due);
        let (done, waiting): (Vec<_>, Vec<_>) = rest.into_iter().partition(|proposal| proposal.is_so);
        for (heading, proposals) in [("To do", due), ("Not yet", waiting), ("Done", done)]
            .into_iter()
            .filter(|(_, listed)| !listed.is_empty())
        {
            lines.extend([Line::default(), self.rule(heading, width)]);
            lines.extend(proposals.into_iter().map(|proposal| self.proposal_line(proposal, width)));
        }
        lines
    }

    fn proposal_line(&self, proposal: &Proposal, width: usize) -> Line<'static> {
        let policy = &self.frame.rules.policies[proposal.policy];
        let weakest = policy
            .scoring
            .consider
            .iter()
            .zip(&proposal.readings)
            .filter(|(_, it)| it.weighted < 1.0)
            .min_by(|a, b| a.1.weighted.total_cmp(&b.1.weighted));
        let count = match policy.order {
            PolicyOrder::Shelter(_) => String::new(),
            _ if proposal.is_so => proposal.has.to_string(),
            _ => format!("{} → {}", proposal.has, proposal.wants),
        };
        let held_back = weakest
            .filter(|_| !proposal.is_so)
            .map_or(String::new(), |(it, _)| format!("until: {}", spaced(&it.name).replace(':', " ")));
        let about = if policy.about.is_empty() { spaced(&policy.name) } else { policy.about.clone() };
        let style = if proposal.is_due { Style::new() } else { self.theme.faint() };
        Line::from(vec![
            Span::styled(format!("{:.2} ", proposal.score), style),
            Span::styled(
                bar(proposal.score, 5),
                if proposal.is_due { self.theme.ink(Hue::Green) } else { style },
            ),
            Span::styled(format!(" {} {count:>9} ", fit(&about, width.saturating_sub(44).min(52))), style),
            Span::styled(held_back, self.theme.faint()),
        ])
    }

    pub(super) fn ending_page(&self, width: usize) -> Vec<Line<'static>> {
        const MOST_TOLD: usize = 12;
        let (Some(result), Some(story_page)) = (&self.frame.result, &self.frame.story_page) else {
            return Vec::new();
        };
        let (heading, style) = match result.outcome {
            Outcome::Won => ("You have won", self.theme.ink(Hue::Green).bold()),
            Outcome::Lost => ("The colony is lost", self.theme.warning()),
        };
        let mut lines = vec![Line::styled(format!("{heading}, on day {}.", result.tick.day()), style)];
        lines.extend(paragraph(&result.text, width, Style::new().italic()));
        lines.push(Line::default());
        lines.extend(story_page.reckoning.iter().flat_map(|line| paragraph(line, width, Style::new())));
        let undone = story_page.objectives.iter().filter(|objective| {
            result.outcome == Outcome::Lost && objective.met.is_none() && objective.outcome.is_none()
        });
        let undone = Vec::from_iter(undone.take(4).map(|objective| objective.text.to_lowercase())).join("; ");
        lines.extend(paragraph(
            &if undone.is_empty() { undone } else { format!("Left undone: {undone}.") },
            width,
            Style::new(),
        ));
        let told = Vec::from_iter(
            story_page
                .chronicle
                .iter()
                .filter(|entry| entry.is_major && entry.tick <= result.tick && entry.text != result.text),
        );
        lines.extend([Line::default(), self.rule("What happened", width)]);
        lines.extend(self.passages(told[told.len().saturating_sub(MOST_TOLD)..].iter().copied(), width));
        let next = "<back> returns to the colony, where <annals> has the whole story and <timeline> goes back in time. <quit> quits.";
        [lines, vec![Line::default()], paragraph(&self.keys.fill(next), width, self.theme.faint())].concat()
    }
}
