//! All that the colony owns, with its trend, where it is, and how much of it the player wants.

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::base::Id;
use crate::base::english::{listed, plural};
use crate::base::text::spaced;
use crate::rules::{GoodsId, Hue, ItemId};
use crate::tui::component::{Component, Response};
use crate::tui::intent::Intent;
use crate::tui::keys::{Action, Context};
use crate::tui::kit::{
    Click, Entry, Surface, first_that_fits, hotkeys, padded, pressed, sparkline, stepped, whole_sentences,
};
use crate::tui::shared::{Shared, next_priority};
use crate::view::{Stock, ViewRequest};
use crate::world::{Order, Priority, Suggested};

const CONTEXTS: [Context; 3] = [Context::Adjusting, Context::Menu, Context::Always];
/// How much one press changes a target.
const STEP: i32 = 10;
const LARGEST_TARGET: u32 = 1_000_000;
/// The widths of the columns, and where the target and the places begin.
const NAME: usize = 15;
const TREND: usize = 8;
const TARGET_AT: usize = 2 + NAME + 6 + 2 + TREND + 6 + 1;
const PLACES_AT: usize = TARGET_AT + 16;

/// The parts of a row that can be clicked.
const LESS: usize = 0;
const MORE: usize = 1;
const PRIORITY: usize = 2;
const PLACES: usize = 3;

pub struct Stores {
    row: usize,
    /// A target that is being typed.
    typed: Option<u32>,
}

impl Stores {
    /// Opens at some goods, or else at those that are being suggested.
    pub fn new(goods: Option<GoodsId>, ui: &Shared) -> Self {
        let wanted = goods.map(Suggested::Stock).or(ui.suggested());
        let row = ui.frame.stocks.iter().position(|stock| Some(Suggested::Stock(stock.goods)) == wanted);
        Self { row: row.unwrap_or(0), typed: None }
    }

    fn hotkeys(ui: &Shared) -> Vec<Option<char>> {
        let names = Vec::from_iter(
            ui.frame.stocks.iter().map(|stock| ui.frame.rules.names.goods[stock.goods].to_owned()),
        );
        hotkeys(&names, &ui.settings.keys, &CONTEXTS)
    }

    /// The page shows the change at once, before the game has confirmed it.
    fn change(&self, ui: &mut Shared, change: impl FnOnce(&mut Stock)) {
        let Some(stock) = ui.frame.stocks.get_mut(self.row) else { return };
        change(stock);
        stock.target = stock.target.min(LARGEST_TARGET);
        let (count, priority) = (stock.target, Some(stock.priority));
        let item = ui.frame.rules.names.goods[stock.goods].to_owned();
        ui.order(Order::Stock { item, count, priority });
    }

    fn set_what_was_typed(&mut self, ui: &mut Shared) {
        if let Some(typed) = self.typed.take() {
            self.change(ui, |stock| stock.target = typed);
        }
    }

    fn line(&self, row: usize, hotkey: Option<char>, width: usize, ui: &Shared) -> Line<'static> {
        let (stock, theme) = (&ui.frame.stocks[row], ui.theme);
        let is_tag = stock.goods.index() >= ui.frame.rules.items.len();
        let name = format!(
            "{}{}",
            if is_tag { "any " } else { "" },
            spaced(&ui.frame.rules.names.goods[stock.goods])
        );
        let style = match stock.owned {
            owned if owned < stock.target.into() => theme.ink(Hue::Yellow),
            0 => theme.faint(),
            _ => Style::new(),
        };
        let (change, hue) = match stock.change() {
            0 => (String::new(), Hue::Grey),
            change => (format!("{change:+}"), if change > 0 { Hue::Green } else { Hue::Red }),
        };
        let target = match (self.typed.filter(|_| row == self.row), stock.target) {
            (Some(typed), _) => Span::styled(format!("{typed:>7}_ "), theme.chip(Hue::Orange)),
            (None, 0) if row != self.row => Span::raw(" ".repeat(9)),
            (None, target) if row != self.row => Span::raw(format!(" {target:^7} ")),
            (None, target) => Span::styled(format!("◂{target:^7}▸"), theme.accent()),
        };
        let priority = if stock.priority == Priority::Normal { "" } else { stock.priority.name() };
        let places =
            Vec::from_iter(stock.places.iter().map(|(store, count)| format!("{count} in {}", plural(store))));
        let ways = Vec::from_iter((0..=places.len()).rev().map(|count| places[..count].join(", ")));
        Line::from(vec![
            Span::styled(format!("{} ", hotkey.unwrap_or(' ')), theme.accent()),
            Span::styled(format!("{}{:>6}  ", padded(&name, NAME), stock.owned), style),
            Span::styled(format!("{}{change:>6} ", sparkline(&stock.history, TREND)), theme.ink(hue)),
            target,
            Span::raw(format!(" {priority:<6}")),
            Span::styled(first_that_fits(&ways, width.saturating_sub(PLACES_AT)), theme.faint()),
        ])
    }

    fn note(&self, ui: &Shared) -> Option<String> {
        let (goods, rules) = (ui.frame.stocks.get(self.row)?.goods, &ui.frame.rules);
        let about = match rules.items.get(ItemId::from_index(goods.index())) {
            Some(item) => item.about.clone(),
            None => format!(
                "Any {}.",
                listed(&Vec::from_iter(rules.items_of(goods).map(|it| spaced(&rules.items[it].name))), "or")
            ),
        };
        Some(format!("Type a target, and colonists work until it is met. {about}"))
    }
}

impl Component for Stores {
    fn draw(&mut self, area: Rect, ui: &Shared, surface: &mut Surface) {
        let inside = surface.window(area, "Stores", 96, ui.frame.stocks.len() + 5);
        let [top, list, _, foot] = Layout::vertical([Length(1), Fill(1), Length(1), Length(2)]).areas(inside);
        let headings = format!("  {:NAME$}  have  {:TREND$} a day  target         where", "", "trend");
        surface.lines(top, [Line::styled(headings, ui.theme.faint())]);
        let lines = Self::hotkeys(ui).into_iter().enumerate().flat_map(|(row, hotkey)| {
            let is_tag = |row: usize| ui.frame.stocks[row].goods.index() >= ui.frame.rules.items.len();
            let gap = (row > 0 && is_tag(row - 1) != is_tag(row)).then(Entry::default);
            gap.into_iter().chain([Entry::row(row, self.line(row, hotkey, list.width.into(), ui))])
        });
        for line in surface.list(list, lines.collect(), Some(self.row)) {
            let parts = [
                (TARGET_AT - 1, 4, LESS),
                (TARGET_AT + 6, 4, MORE),
                (TARGET_AT + 10, 5, PRIORITY),
                (PLACES_AT, 40, PLACES),
            ];
            parts.into_iter().for_each(|(left, width, part)| surface.cell_target(line, left, width, part));
        }
        let note = whole_sentences(&self.note(ui).unwrap_or_default(), foot.width.into(), 2);
        surface.lines(foot, note.into_iter().map(Line::raw));
    }

    fn contexts(&self, _: &Shared) -> Vec<Context> {
        CONTEXTS.to_vec()
    }

    fn is_typing(&self) -> bool {
        self.typed.is_some()
    }

    fn key(&mut self, key: KeyEvent, ui: &mut Shared) -> Response {
        match (key.code, self.typed) {
            (KeyCode::Char(letter), typed) if let Some(digit) = letter.to_digit(10) => {
                self.typed = Some((typed.unwrap_or(0) * 10 + digit).min(LARGEST_TARGET))
            }
            (KeyCode::Backspace, typed) => self.typed = Some(typed.unwrap_or(0) / 10),
            _ if let Some(row) = pressed(&Self::hotkeys(ui), key) => return self.click(Click::Row(row), ui),
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn paste(&mut self, text: &str, _: &mut Shared) {
        self.typed = text.trim().parse().ok().map(|count: u32| count.min(LARGEST_TARGET)).or(self.typed);
    }

    fn act(&mut self, action: Action, ui: &mut Shared) -> Response {
        if action == Action::Back && self.typed.take().is_some() {
            return Response::Handled;
        }
        let was_typing = self.typed.is_some();
        self.set_what_was_typed(ui);
        match action {
            Action::Move(0, dy, is_far) => self.row = stepped(self.row, dy, is_far, ui.frame.stocks.len()),
            Action::Move(dx, _, is_fine) => self.change(ui, |stock| {
                stock.target = stock.target.saturating_add_signed(if is_fine { dx } else { dx * STEP })
            }),
            Action::Priority if ui.frame.stocks.get(self.row).is_some_and(|stock| stock.target == 0) => {
                ui.complain("First give it a target.")
            }
            Action::Priority => self.change(ui, |stock| stock.priority = next_priority(stock.priority)),
            Action::Confirm if was_typing => {}
            Action::Confirm => return Response::Close,
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn click(&mut self, click: Click, ui: &mut Shared) -> Response {
        let (Click::Row(row) | Click::Cell(row, _)) = click else { return Response::Ignored };
        self.set_what_was_typed(ui);
        // The arrows show only on the row in hand.
        let was_in_hand = std::mem::replace(&mut self.row, row) == row;
        match (click, ui.frame.stocks.get(row).and_then(|stock| stock.at)) {
            (Click::Cell(_, LESS), _) if was_in_hand => self.act(Action::Move(-1, 0, false), ui),
            (Click::Cell(_, MORE), _) if was_in_hand => self.act(Action::Move(1, 0, false), ui),
            (Click::Cell(_, PRIORITY), _) if was_in_hand => self.act(Action::Priority, ui),
            (Click::Cell(_, PLACES), Some(at)) => {
                ui.post(Intent::Show(at));
                Response::Close
            }
            _ => Response::Handled,
        }
    }

    fn ask(&self, request: &mut ViewRequest, _: &Shared) {
        request.shows_stores = true;
    }
}
