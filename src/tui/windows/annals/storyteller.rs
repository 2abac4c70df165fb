//! How hard the storyteller may strike, and what it may send next.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::base::text::reading;
use crate::rules::Hue;
use crate::tui::kit::{meter, padded};
use crate::tui::theme::Theme;
use crate::view::StoryPage;

const COLUMN: usize = 44;

pub fn lines(page: &StoryPage, width: usize, theme: Theme) -> Vec<Line<'static>> {
    let (teller, column) = (&page.storyteller, COLUMN.min(width));
    let budget = teller.budget.iter().map(|line| {
        let name = format!("{}{:2}{}", "  ".repeat(line.depth), line.sign, line.name);
        let style = [Style::new().bold(), Style::new(), theme.faint()][line.depth];
        Line::styled(format!("{}{:>7}", padded(&name, column.saturating_sub(7)), reading(line.value)), style)
    });
    let likeliest = teller.chances.first().map_or(1.0, |&(_, chance)| chance);
    let chances = teller.chances.iter().map(|(name, chance)| {
        let bar = meter(name, "", chance / likeliest, column.saturating_sub(5), Hue::Orange, theme);
        bar.into_iter().chain([Span::styled(format!("{:>4.0}%", chance * 100.0), theme.faint())]).collect()
    });
    let sections =
        [("How hard it may strike", Vec::from_iter(budget)), ("What may come next", chances.collect())];
    let sections = sections.into_iter().filter(|(_, lines)| !lines.is_empty());
    Vec::from_iter(sections.map(|(heading, lines)| [vec![theme.rule(heading, width)], lines].concat()))
        .join(&Line::default())
}
