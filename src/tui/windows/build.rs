//! The menu of what can be built.

use crate::base::Id;
use crate::view::ViewRequest;
use ratatui::style::Style;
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

impl Choices for Build {
    fn title(&self, _: &Shared) -> String {
        "Build".to_owned()
    }

    fn choices(&self, ui: &Shared) -> Vec<Choice> {
        let (rules, theme) = (&ui.frame.rules, ui.theme);
        let kinds = buildable(rules);
        let widest = kinds.iter().map(|&(id, _)| rules.kinds[id].name.width()).max().unwrap_or(0).min(24);
        let owned = |goods: GoodsId| {
            ui.frame.stocks.iter().find(|stock| stock.goods == goods).map_or(0, |it| it.owned)
        };
        let choice = |(id, blueprint): (KindId, &Blueprint)| {
            let (kind, materials) = (&rules.kinds[id], &blueprint.materials);
            let costs = Vec::from_iter(materials.iter().map(|&(goods, count)| rules.counted(goods, count)));
            let short = materials.iter().filter(|&&(goods, count)| owned(goods) < count.into());
            let short = Vec::from_iter(short.map(|&(goods, _)| spaced(&rules.names.goods[goods])));
            let cost = Span::styled(
                costs.join(", "),
                if short.is_empty() { theme.faint() } else { theme.ink(Hue::Yellow) },
            );
            let work = if blueprint.work > 0 {
                format!(" It takes {} of work.", duration(blueprint.work))
            } else {
                String::new()
            };
            let lack = if short.is_empty() {
                String::new()
            } else {
                format!(" The stores are short of {}.", listed(&short, "and"))
            };
            let lock = ui.frame.locks.iter().find(|&&(locked, _)| locked == id).map(|(_, lock)| lock);
            let (style, cost, lack) = match lock {
                Some(lock) => (
                    theme.faint(),
                    Span::styled("not yet", theme.ink(Hue::Red)),
                    format!(" It needs {lock}."),
                ),
                None => (Style::new(), cost, lack),
            };
            let name = Span::styled(format!(" {} ", padded(&spaced(&kind.name), widest)), style);
            Choice {
                group: kind.category.clone(),
                line: Line::from(vec![sample(id, rules, theme), name, cost]),
                ..Choice::new(&kind.name, format!("{}{work}{lack}", kind.about))
            }
        };
        let plans = rules.plans.values().map(|plan| Choice {
            group: "whole buildings".to_owned(),
            line: Line::raw(spaced(&plan.name)),
            ..Choice::new(&plan.name, format!("{} What cannot be built yet is left out.", plan.about))
        });
        plans.chain(kinds.into_iter().map(choice)).collect()
    }

    fn choose(&mut self, row: usize, ui: &mut Shared) -> Response {
        let Some(row) = row.checked_sub(ui.frame.rules.plans.len()) else {
            ui.post(Intent::TakeUp(Tool::Plan(PlanId::from_index(row))));
            return Response::Close;
        };
        let kind = buildable(&ui.frame.rules)[row].0;
        if ui.frame.locks.iter().any(|&(locked, _)| locked == kind) {
            return Response::Handled;
        }
        ui.post(Intent::TakeUp(Tool::build(kind, &ui.frame.rules)));
        Response::Close
    }

    fn ask(&self, request: &mut ViewRequest) {
        request.lists_locks = true;
    }

    fn first_row(&self, ui: &Shared) -> usize {
        buildable(&ui.frame.rules)
            .iter()
            .position(|&(kind, _)| ui.suggested() == Some(Suggested::Build(kind)))
            .map_or(0, |row| row + ui.frame.rules.plans.len())
    }
}
