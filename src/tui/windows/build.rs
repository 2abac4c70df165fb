//! The menu of what can be built.

use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::menu::{Choice, Choices};
use crate::base::english::listed;
use crate::base::text::{duration, spaced};
use crate::rules::{Blueprint, GoodsId, Hue, KindId, PlanId, Rules};
use crate::tui::component::Response;
use crate::tui::intent::{Intent, Tool};
use crate::tui::kit::padded;
use crate::tui::paint::sample;
use crate::tui::shared::Shared;
use crate::world::Suggested;

pub struct Build;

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

fn lock_on(kind: KindId, ui: &Shared) -> Option<&str> {
    ui.frame.locks.iter().find(|&&(locked, _)| locked == kind).map(|(_, lock)| lock.as_str())
}

impl Row {
    fn in_order_of_rules(rules: &Rules) -> Vec<Self> {
        let kinds = buildable(rules).into_iter().map(|(id, _)| Self::Kind(id));
        rules.plans.ids().map(Self::Plan).chain(kinds).collect()
    }

    /// What cannot be built yet comes last.
    fn all(ui: &Shared) -> Vec<Self> {
        let mut rows = Self::in_order_of_rules(&ui.frame.rules);
        rows.sort_by_cached_key(|row| row.lock(ui).is_some());
        rows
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

    /// `widest` is the room for its name.
    fn choice(self, widest: usize, ui: &Shared) -> Choice {
        let (rules, theme) = (&ui.frame.rules, ui.theme);
        let (name, about, group, picture) = match self {
            Self::Plan(id) => {
                (&rules.plans[id].name, &rules.plans[id].about, "whole buildings", Span::raw("  "))
            }
            Self::Kind(id) => {
                let kind = &rules.kinds[id];
                (&kind.name, &kind.about, kind.category.as_str(), sample(id, rules, theme))
            }
        };
        let label = format!(" {} ", padded(&spaced(name), widest));
        if let Some(lock) = self.lock(ui) {
            return Choice {
                group: "not yet".to_owned(),
                line: Line::from(vec![picture, Span::styled(label, theme.faint())]),
                ..Choice::new(name, format!("{about} It needs {lock}."))
            };
        }
        let (cost, more) = match self {
            Self::Kind(id) => rules.kinds[id].build.as_ref().map(|it| cost_of(it, ui)).unwrap_or_default(),
            Self::Plan(_) => (Span::default(), " What cannot be built yet is left out.".to_owned()),
        };
        Choice {
            group: group.to_owned(),
            line: Line::from(vec![picture, Span::raw(label), cost]),
            ..Choice::new(name, format!("{about}{more}"))
        }
    }
}

/// Its materials, and sentences about its work and what the stores lack.
fn cost_of(Blueprint { materials, work, .. }: &Blueprint, ui: &Shared) -> (Span<'static>, String) {
    let rules = &ui.frame.rules;
    let owned =
        |goods: GoodsId| ui.frame.stocks.iter().find(|stock| stock.goods == goods).map_or(0, |it| it.owned);
    let costs = Vec::from_iter(materials.iter().map(|&(goods, count)| rules.counted(goods, count)));
    let short = materials.iter().filter(|&&(goods, count)| owned(goods) < count.into());
    let short = Vec::from_iter(short.map(|&(goods, _)| spaced(&rules.names.goods[goods])));
    let work = if *work > 0 { format!(" It takes {} of work.", duration(*work)) } else { String::new() };
    let (style, lack) = match short.is_empty() {
        true => (ui.theme.faint(), String::new()),
        false => (ui.theme.ink(Hue::Yellow), format!(" The stores are short of {}.", listed(&short, "and"))),
    };
    (Span::styled(costs.join(", "), style), work + &lack)
}

impl Choices for Build {
    fn title(&self, _: &Shared) -> String {
        "Build".to_owned()
    }

    fn choices(&self, ui: &Shared) -> Vec<Choice> {
        let rules = &ui.frame.rules;
        let widest = buildable(rules).iter().map(|&(id, _)| rules.kinds[id].name.width()).max().unwrap_or(0);
        let turns = Row::in_order_of_rules(rules);
        let choice = |row: Row| Choice {
            turn: turns.iter().position(|&it| it == row).unwrap_or(0),
            ..row.choice(widest.min(24), ui)
        };
        Row::all(ui).into_iter().map(choice).collect()
    }

    fn choose(&mut self, row: usize, ui: &mut Shared) -> Response {
        let tool = match Row::all(ui)[row] {
            row if row.lock(ui).is_some() => return Response::Handled,
            Row::Plan(plan) => Tool::Plan(plan),
            Row::Kind(kind) => Tool::build(kind, &ui.frame.rules),
        };
        ui.post(Intent::TakeUp(tool));
        Response::Close
    }

    fn first_row(&self, ui: &Shared) -> usize {
        let Some(Suggested::Build(wanted)) = ui.suggested() else { return 0 };
        Row::all(ui).iter().position(|&row| row == Row::Kind(wanted)).unwrap_or(0)
    }
}
