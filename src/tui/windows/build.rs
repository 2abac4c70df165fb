//! The menu of what can be built.

use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::menu::{Choice, Choices};
use crate::base::english::listed;
use crate::base::text::{capitalised, duration, spaced};
use crate::rules::{Blueprint, GoodsId, Hue, KindId, PlanId, Rules};
use crate::tui::component::Response;
use crate::tui::intent::{Intent, Tool};
use crate::tui::keys::Action;
use crate::tui::kit::{padded, shortened};
use crate::tui::paint::sample;
use crate::tui::shared::Shared;
use crate::world::Suggested;

/// With more rows than this there would not be a letter for each, so each category gets a page.
const MOST_ON_ONE_PAGE: usize = 32;
/// The room for what a category holds, beside its name.
const SAMPLE_WIDTH: usize = 52;

#[derive(Default)]
pub struct Build {
    /// The category whose page is open, by its place among them.
    open: Option<usize>,
}

/// Each category comes where the first of it does.
pub fn buildable(rules: &Rules) -> Vec<(KindId, &Blueprint)> {
    let mut kinds =
        Vec::from_iter(rules.kinds.iter().filter_map(|(id, kind)| Some((id, kind.build.as_ref()?))));
    kinds.sort_by_cached_key(|&(id, _)| {
        rules.kinds.position(|kind| kind.build.is_some() && kind.category == rules.kinds[id].category)
    });
    kinds
}

#[derive(Clone, Copy, PartialEq)]
enum Row {
    Plan(PlanId),
    Kind(KindId),
}

/// A row of the first page of a long menu.
enum Heading {
    Suggested(Row),
    Category(usize),
}

fn lock_on(kind: KindId, ui: &Shared) -> Option<&str> {
    ui.frame.locks.iter().find(|&&(locked, _)| locked == kind).map(|(_, lock)| lock.as_str())
}

impl Row {
    fn in_order_of_rules(rules: &Rules) -> Vec<Self> {
        let kinds = buildable(rules).into_iter().map(|(id, _)| Self::Kind(id));
        rules.plans.ids().map(Self::Plan).chain(kinds).collect()
    }

    fn suggested(ui: &Shared) -> Option<Self> {
        let Some(Suggested::Build(kind)) = ui.suggested() else { return None };
        Some(Self::Kind(kind))
    }

    fn name(self, rules: &Rules) -> &str {
        match self {
            Self::Plan(id) => &rules.plans[id].name,
            Self::Kind(id) => &rules.kinds[id].name,
        }
    }

    fn category(self, rules: &Rules) -> &str {
        match self {
            Self::Plan(_) => "whole buildings",
            Self::Kind(id) => &rules.kinds[id].category,
        }
    }

    /// What it needs first. A plan can be begun as soon as any piece of it can.
    fn lock(self, ui: &Shared) -> Option<&str> {
        match self {
            Self::Kind(kind) => lock_on(kind, ui),
            Self::Plan(plan) => {
                let rules = &ui.frame.rules;
                let kinds = rules.plans[plan].pieces.iter().flat_map(|(_, kinds)| kinds);
                let kinds = kinds.filter(|&&kind| rules.kinds[kind].build.is_some());
                let locks = Option::<Vec<_>>::from_iter(kinds.map(|&kind| lock_on(kind, ui)))?;
                locks.first().copied()
            }
        }
    }

    /// Of all that would be ordered now.
    fn blueprints(self, ui: &Shared) -> Vec<&Blueprint> {
        let rules = &ui.frame.rules;
        let blueprint =
            |&kind: &KindId| rules.kinds[kind].build.as_ref().filter(|_| lock_on(kind, ui).is_none());
        match self {
            Self::Kind(id) => Vec::from_iter(blueprint(&id)),
            Self::Plan(id) => rules.plans[id]
                .pieces
                .iter()
                .filter_map(|(_, kinds)| kinds.iter().find_map(blueprint))
                .collect(),
        }
    }

    fn take_up(self, ui: &mut Shared) -> Response {
        let tool = match self {
            _ if self.lock(ui).is_some() => return Response::Handled,
            Self::Plan(plan) => Tool::Plan(plan),
            Self::Kind(kind) => Tool::build(kind, &ui.frame.rules),
        };
        ui.post(Intent::TakeUp(tool));
        Response::Close
    }

    /// `widest` is the room for its name.
    fn choice(self, widest: usize, ui: &Shared) -> Choice {
        let (rules, theme) = (&ui.frame.rules, ui.theme);
        let (name, (about, picture)) = (
            self.name(rules),
            match self {
                Self::Plan(id) => (&rules.plans[id].about, Span::raw("  ")),
                Self::Kind(id) => (&rules.kinds[id].about, sample(id, rules, theme)),
            },
        );
        let label = format!(" {} ", padded(&spaced(name), widest));
        if let Some(lock) = self.lock(ui) {
            return Choice {
                group: "not yet".to_owned(),
                line: Line::from(vec![picture, Span::styled(label, theme.faint())]),
                ..Choice::new(name, format!("{about} It needs {lock}."))
            };
        }
        let (cost, more) = cost_of(&self.blueprints(ui), ui);
        Choice {
            group: self.category(rules).to_owned(),
            line: Line::from(vec![picture, Span::raw(label), cost]),
            ..Choice::new(name, format!("{about}{more}"))
        }
    }
}

/// Their materials, and sentences about their work and what the stores lack.
fn cost_of(blueprints: &[&Blueprint], ui: &Shared) -> (Span<'static>, String) {
    let (rules, work) =
        (&ui.frame.rules, blueprints.iter().fold(0, |sum: u32, it| sum.saturating_add(it.work)));
    let mut materials = Vec::<(GoodsId, u32)>::new();
    for &(goods, count) in blueprints.iter().flat_map(|it| &it.materials) {
        match materials.iter_mut().find(|(listed, _)| *listed == goods) {
            Some((_, total)) => *total = total.saturating_add(count),
            None => materials.push((goods, count)),
        }
    }
    let owned =
        |goods: GoodsId| ui.frame.stocks.iter().find(|stock| stock.goods == goods).map_or(0, |it| it.owned);
    let costs = Vec::from_iter(materials.iter().map(|&(goods, count)| rules.counted(goods, count)));
    let short = materials.iter().filter(|&&(goods, count)| owned(goods) < count.into());
    let short = Vec::from_iter(short.map(|&(goods, _)| spaced(&rules.names.goods[goods])));
    let work = if work > 0 { format!(" It takes {} of work.", duration(work)) } else { String::new() };
    let (style, lack) = match short.is_empty() {
        true => (ui.theme.faint(), String::new()),
        false => (ui.theme.ink(Hue::Yellow), format!(" The stores are short of {}.", listed(&short, "and"))),
    };
    (Span::styled(shortened(&costs.join(", "), SAMPLE_WIDTH), style), work + &lack)
}

fn categories(rules: &Rules) -> Vec<&str> {
    let mut categories =
        Vec::from_iter(Row::in_order_of_rules(rules).into_iter().map(|row| row.category(rules)));
    categories.dedup();
    categories
}

/// Those of one category, or all. What cannot be built yet comes last.
fn rows_of(category: Option<usize>, ui: &Shared) -> Vec<Row> {
    let rules = &ui.frame.rules;
    let (mut rows, category) =
        (Row::in_order_of_rules(rules), category.and_then(|it| categories(rules).get(it).copied()));
    rows.retain(|row| category.is_none_or(|name| row.category(rules) == name));
    rows.sort_by_cached_key(|row| row.lock(ui).is_some());
    rows
}

impl Heading {
    fn choice(&self, ui: &Shared) -> Choice {
        let (rules, categories) = (&ui.frame.rules, categories(&ui.frame.rules));
        let category = match *self {
            // It has no name to take a letter from, and comes last for one, so the categories keep theirs.
            Self::Suggested(row) => {
                return Choice {
                    name: String::new(),
                    turn: 1,
                    group: "suggested".to_owned(),
                    ..row.choice(row.name(rules).width(), ui)
                };
            }
            Self::Category(category) => category,
        };
        let (locked, open): (Vec<Row>, Vec<Row>) =
            rows_of(Some(category), ui).into_iter().partition(|row| row.lock(ui).is_some());
        let names = |rows: &[Row]| Vec::from_iter(rows.iter().map(|row| spaced(row.name(rules)))).join(", ");
        let widest = categories.iter().map(|name| name.width()).max().unwrap_or(0).min(24);
        let (label, style) = if open.is_empty() {
            ("nothing yet".to_owned(), ui.theme.faint())
        } else {
            (names(&open), Style::new())
        };
        let later = if locked.is_empty() { String::new() } else { format!("Not yet: {}.", names(&locked)) };
        Choice {
            group: "everything".to_owned(),
            line: Line::from(vec![
                Span::styled(padded(&capitalised(categories[category]), widest + 2), style),
                Span::styled(shortened(&label, SAMPLE_WIDTH), ui.theme.faint()),
            ]),
            ..Choice::new(categories[category], later)
        }
    }
}

impl Build {
    /// None, if the menu is short or a page is open.
    fn headings(&self, ui: &Shared) -> Option<Vec<Heading>> {
        let rules = &ui.frame.rules;
        (self.open.is_none() && Row::in_order_of_rules(rules).len() > MOST_ON_ONE_PAGE).then(|| {
            let suggested = Row::suggested(ui).map(Heading::Suggested);
            suggested.into_iter().chain((0..categories(rules).len()).map(Heading::Category)).collect()
        })
    }
}

impl Choices for Build {
    fn title(&self, _: &Shared) -> String {
        "Build".to_owned()
    }

    fn choices(&self, ui: &Shared) -> Vec<Choice> {
        if let Some(headings) = self.headings(ui) {
            return headings.iter().map(|heading| heading.choice(ui)).collect();
        }
        let (rules, rows) = (&ui.frame.rules, rows_of(self.open, ui));
        let widest = rows.iter().map(|row| row.name(rules).width()).max().unwrap_or(0);
        let turns = Row::in_order_of_rules(rules);
        let choice = |row: Row| Choice {
            turn: turns.iter().position(|&it| it == row).unwrap_or(0),
            ..row.choice(widest.min(24), ui)
        };
        rows.into_iter().map(choice).collect()
    }

    fn choose(&mut self, row: usize, ui: &mut Shared) -> Response {
        match self.headings(ui).map(|mut headings| headings.swap_remove(row)) {
            None => rows_of(self.open, ui)[row].take_up(ui),
            Some(Heading::Suggested(row)) => row.take_up(ui),
            Some(Heading::Category(category)) => {
                self.open = Some(category);
                Response::Handled
            }
        }
    }

    fn act(&mut self, action: Action, _: usize, _: &mut Shared) -> Response {
        if action == Action::Back && self.open.take().is_some() {
            Response::Handled
        } else {
            Response::Ignored
        }
    }

    fn page(&self) -> Option<usize> {
        self.open
    }

    fn first_row(&self, ui: &Shared) -> usize {
        let wanted = Row::suggested(ui).filter(|_| self.headings(ui).is_none());
        rows_of(self.open, ui).into_iter().position(|row| Some(row) == wanted).unwrap_or(0)
    }
}
