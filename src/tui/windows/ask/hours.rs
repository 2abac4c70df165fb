//! Where the hours go, and what holds work up.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::sheet::{Lead, Sheet};
use crate::base::text::{duration, spaced};
use crate::experiments::{Hours, Person};
use crate::inspect::phrases::plainly;
use crate::rules::Hue;
use crate::tui::kit::{meter, padded, paragraph, shortened};
use crate::tui::shared::Shared;
use crate::tui::theme::Theme;

/// Each with the letter that its stretch of a bar is made of, where there is no colour to tell them apart.
const GROUPS: [(&str, Hue, &str); 6] = [
    ("work", Hue::Green, "█"),
    ("needs", Hue::Blue, "▒"),
    ("social", Hue::Pink, "▄"),
    ("hobby", Hue::Purple, "▀"),
    ("danger", Hue::Red, "×"),
    ("idle", Hue::Grey, "·"),
];
const MOST_SHORTAGES: usize = 5;
const MOST_GOALS: usize = 10;
const MOST_PEOPLE: usize = 200;
const NAME: usize = 12;

fn swatch(&(_, hue, letter): &(&str, Hue, &'static str), cells: usize, theme: Theme) -> Span<'static> {
    Span::styled(if theme.has_backgrounds() { "▆" } else { letter }.repeat(cells), theme.muted(hue))
}

fn day_of(person: &Person, width: usize, theme: Theme) -> Line<'static> {
    let (bar, mut so_far) = (width.saturating_sub(NAME) * 2 / 5, 0.0f32);
    let stretch = |group: &(&str, Hue, &'static str)| {
        let start = (so_far * bar as f32).round();
        so_far += person
            .goals
            .iter()
            .filter(|it| it.group == group.0)
            .map(|it| it.share_of(&person.goals))
            .sum::<f32>();
        swatch(group, ((so_far * bar as f32).round() - start) as usize, theme)
    };
    let words = Span::styled(
        format!(" {}", shortened(&person.chiefly(4), width.saturating_sub(NAME + bar + 1))),
        theme.faint(),
    );
    Line::from_iter(
        [Span::raw(padded(&person.name, NAME))].into_iter().chain(GROUPS.iter().map(stretch)).chain([words]),
    )
}

pub fn sheet(hours: &Hours, width: usize, ui: &Shared) -> Sheet {
    let (theme, mut sheet) = (ui.theme, Sheet::default());
    sheet.heading(
        &format!("What held work up, in the last {}", duration(hours.until.since(hours.from))),
        width,
        theme,
    );
    if hours.shortages.is_empty() {
        sheet.text(paragraph(&hours.without_shortage(), width, theme.faint()));
    }
    for shortage in hours.shortages.iter().take(MOST_SHORTAGES) {
        sheet.row(
            paragraph(&plainly(&shortage.sentence()), width, Style::new()),
            shortage.at.map_or(Lead::Nowhere, Lead::Place),
        );
    }
    sheet.heading("By goal", width, theme);
    for time in hours.goals.iter().take(MOST_GOALS) {
        let hue = GROUPS.iter().find(|it| it.0 == time.group).map_or(Hue::Grey, |it| it.1);
        let figure = format!("{:.1}%", time.share_of(&hours.goals) * 100.0);
        let bar = meter(
            &spaced(&time.goal),
            &figure,
            time.ticks as f32 / hours.goals[0].ticks as f32,
            width.min(64),
            hue,
            theme,
        );
        sheet.row(vec![Line::from_iter(bar)], Lead::WhyNot(time.goal.clone()));
    }
    sheet.heading("By person", width, theme);
    let legend = GROUPS
        .iter()
        .flat_map(|it| [swatch(it, 1, theme), Span::styled(format!(" {}  ", it.0), theme.faint())]);
    sheet.text(vec![Line::from_iter([Span::raw(" ".repeat(NAME))].into_iter().chain(legend))]);
    for person in hours.people.iter().take(MOST_PEOPLE) {
        sheet.row(vec![day_of(person, width, theme)], Lead::Nowhere);
    }
    sheet
}
