//! What the menus list, and what choosing from them does.

use super::actions::{next_priority, stepped};
use super::app::{App, Overlay, Tool};
use super::keys::Action;
use crate::base::{Facing, Id};
use crate::game::Request;
use crate::rules::{ItemId, KindId, RoleId, Rules};
use crate::view::Layer;
use crate::world::{Order, Priority, Suggested, TeamId};

/// How much one press changes a stock target.
const STOCK_STEP: i32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Menu {
    Build,
    Mark,
    Stock,
    Jobs,
    Filter,
    Act,
    Layers,
    Who,
    Saves,
}

pub fn buildable(rules: &Rules) -> Vec<KindId> {
    let mut kinds =
        Vec::from_iter(rules.kinds.iter().filter(|(_, kind)| kind.build.is_some()).map(|(id, _)| id));
    // Each category comes where the first of it does.
    kinds.sort_by_cached_key(|&id| {
        rules.kinds.position(|kind| kind.build.is_some() && kind.category == rules.kinds[id].category)
    });
    kinds
}

pub fn jobs(rules: &Rules) -> Vec<RoleId> {
    rules.roles.iter().filter(|(_, role)| role.is_job).map(|(id, _)| id).collect()
}

impl App {
    /// Opens at whatever is being suggested.
    pub fn open_menu(&mut self, menu: Menu) {
        let row = match (menu, self.suggested()) {
            (Menu::Filter, _) if self.frame.place.accepts.is_none() && self.frame.place.at == self.cursor => {
                return self.complain("To choose what a container stores, first put the cursor on it.");
            }
            (Menu::Build, Some(Suggested::Build(kind))) => {
                buildable(&self.frame.rules).iter().position(|&listed| listed == kind)
            }
            (Menu::Stock, Some(Suggested::Stock(goods))) => {
                self.frame.stocks.iter().position(|stock| stock.goods == goods)
            }
            (Menu::Jobs, _) => Some(self.row(super::layout::Panel::Colonists)),
            (Menu::Layers, _) => self.layer.map(|layer| layer as usize),
            _ => None,
        };
        (self.overlay, self.tool, self.anchor) =
            (Some(Overlay::Menu { menu, row: row.unwrap_or(0), column: 0 }), None, None);
        // What is under the cursor must stay there while a menu is about it.
        self.follow &= !matches!(menu, Menu::Filter | Menu::Act);
    }

    pub fn menu_length(&self, menu: Menu) -> usize {
        match menu {
            Menu::Build => buildable(&self.frame.rules).len(),
            Menu::Mark => self.frame.rules.mark_kinds().count(),
            Menu::Stock => self.frame.stocks.len(),
            Menu::Jobs => self.frame.colonists.length,
            Menu::Filter => self.frame.rules.items.len(),
            Menu::Act => self.frame.place.options.len(),
            Menu::Layers => Layer::ALL.len() + 1,
            Menu::Who => self.frame.workers.len(),
            Menu::Saves => self.frame.status.saves.len(),
        }
    }

    pub fn use_menu(&mut self, menu: Menu, row: usize, column: usize, action: Action) {
        match (menu, action) {
            (Menu::Stock, Action::Move(dx @ (-1 | 1), _, fine)) => {
                self.change_target(row, if fine { dx } else { dx * STOCK_STEP }, false)
            }
            (Menu::Stock, Action::Priority) => self.change_target(row, 0, true),
            (_, Action::Move(dx, dy, far)) => {
                let row = stepped(row, if far { dy * 8 } else { dy }, self.menu_length(menu));
                self.overlay = Some(Overlay::Menu {
                    menu,
                    row,
                    column: stepped(column, dx, jobs(&self.frame.rules).len()),
                });
            }
            (Menu::Build, _) => {
                let kind = buildable(&self.frame.rules).get(row).copied();
                if let Some(kind) = kind {
                    self.take_up(Tool::Build { kind, facing: Facing::North, filled: false })
                }
            }
            (Menu::Mark, _) => {
                let chosen = self.frame.rules.mark_kinds().nth(row).map(|(_, mark)| mark);
                if let Some(mark) = chosen {
                    self.take_up(Tool::Mark(mark));
                }
            }
            (Menu::Stock, _) => self.overlay = None,
            (Menu::Layers, _) => {
                (self.layer, self.overlay, self.inspector) =
                    (Layer::ALL.get(row).map(|&(layer, ..)| layer), None, None)
            }
            (Menu::Saves, _) => self.open_save(row),
            (Menu::Who, _) => {
                if let Some(worker) = self.frame.workers.get(row).cloned() {
                    self.select(worker.npc);
                    self.open_inspector(false);
                    self.goal = Some(worker.goal);
                }
            }
            (Menu::Jobs, _) => self.change_job(row, column).unwrap_or_default(),
            (Menu::Filter, _) => self.toggle_accepted(row).unwrap_or_default(),
            (Menu::Act, _) => {
                let command = self.frame.place.options.get(row).map(|(_, command)| command.clone());
                if let Some(command) = command {
                    self.order(command.order);
                }
                self.overlay = None;
            }
        }
    }

    fn change_target(&mut self, row: usize, by: i32, cycles_priority: bool) {
        let Some(stock) = self.frame.stocks.get_mut(row) else { return };
        stock.target = stock.target.saturating_add_signed(by).min(1_000_000);
        if cycles_priority && stock.target > 0 {
            stock.priority = next_priority(stock.priority);
        }
        let order = Order::Stock {
            item: self.frame.rules.names.goods[stock.goods].to_owned(),
            count: stock.target,
            priority: Some(stock.priority),
        };
        self.order(order);
    }

    /// Goes round: off, normal, high, low.
    fn change_job(&mut self, row: usize, column: usize) -> Option<()> {
        let role = *jobs(&self.frame.rules).get(column)?;
        let colonists = &mut self.frame.colonists;
        let colonist = colonists.rows.get_mut(row.checked_sub(colonists.first)?)?;
        if colonist.team != TeamId::PLAYER {
            self.complain("They are not of your colony.");
            return None;
        }
        let priority = match colonist
            .roles
            .iter()
            .position(|&(held, _)| held == role)
            .map(|place| colonist.roles.remove(place).1)
        {
            None => Some(Priority::Normal),
            Some(Priority::Low) => None,
            Some(priority) => Some(next_priority(priority)),
        };
        colonist.roles.extend(priority.map(|priority| (role, priority)));
        let order = Order::Role {
            npc: colonist.name.clone(),
            role: self.frame.rules.roles[role].name.clone(),
            priority,
        };
        self.order(order);
        Some(())
    }

    fn toggle_accepted(&mut self, row: usize) -> Option<()> {
        let (accepts, items) = (self.frame.place.accepts.as_mut()?, &self.frame.rules.items);
        accepts.set(row, !accepts.contains(row));
        let names = accepts
            .iter()
            .filter_map(|item| items.get(ItemId::from_index(item)))
            .map(|item| item.name.clone());
        let order = Order::Filter { at: self.frame.place.at, accepts: Some(names.collect()) };
        self.order(order);
        Some(())
    }
}
