//! Buying and selling at the markets that are open.

use std::collections::BTreeMap;

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::base::text::spaced;
use crate::rules::Hue;
use crate::systems::Quote;
use crate::tui::component::{Component, Hint, Response};
use crate::tui::keys::{Action, Context};
use crate::tui::kit::{Click, Entry, Surface, padded, stepped, whole_sentences};
use crate::tui::shared::Shared;
use crate::view::{MarketShown, Ware};
use crate::world::{MOST_TRADED, Order};

const NAME: usize = 15;
/// Where the column of the deal begins.
const DEAL_AT: usize = NAME + 6 + 13 + 13 + 2;
/// A price that is this many times the usual one is pointed out, and so is one that is as much lower.
const NOTABLE: f32 = 1.25;
/// How many one press of a key with Shift adds.
const FAR: i32 = 10;

/// The parts of a row that can be clicked.
const SELL: usize = 0;
const BUY: usize = 1;
const AGREE: usize = 2;

#[derive(Default)]
pub struct Trade {
    /// The index of the market that is shown, among the open ones.
    market: usize,
    row: usize,
    /// For each row, how many are to be bought. Less than 0, they are to be sold.
    basket: BTreeMap<usize, i32>,
    is_typed: bool,
}

impl Trade {
    fn shown<'a>(&self, ui: &'a Shared) -> Option<&'a MarketShown> {
        ui.frame.markets.get(self.market).or(ui.frame.markets.first())
    }

    fn count(&self) -> i32 {
        self.basket.get(&self.row).copied().unwrap_or(0)
    }

    /// The money that the colony would have after the whole basket, but for the row `except`.
    fn balance(&self, market: &MarketShown, except: Option<usize>) -> i64 {
        let deals = self.basket.iter().filter(|&(&row, _)| Some(row) != except);
        let gain = |(&row, &count): (&usize, &i32)| {
            let ware = market.wares.get(row)?;
            let quote = if count < 0 { ware.to_sell } else { ware.to_buy }?;
            Some(-i64::from(count.signum()) * i64::from(quote.total(count.unsigned_abs())))
        };
        i64::from(market.money) + deals.filter_map(gain).sum::<i64>()
    }

    /// It stays within what the colony has, and what it can pay for once its sales are made.
    fn set_count(&mut self, count: i32, ui: &Shared) {
        let Some((market, ware)) = self.shown(ui).and_then(|it| Some((it, it.wares.get(self.row)?))) else {
            return;
        };
        let money = u32::try_from(self.balance(market, Some(self.row))).unwrap_or(0);
        let most_sold = ware.to_sell.map_or(0, |_| ware.has.min(MOST_TRADED as u32));
        let most_bought = ware.to_buy.map_or(0, |quote| quote.affordable(money));
        self.basket.insert(self.row, count.clamp(-(most_sold as i32), most_bought as i32));
        self.basket.retain(|_, count| *count != 0);
    }

    /// It passes over sales that are too small to fetch anything.
    fn step(&mut self, by: i32, ui: &Shared) {
        let quote = self.shown(ui).and_then(|it| it.wares.get(self.row)?.to_sell);
        let is_worthless =
            |count: i32| count < 0 && quote.is_some_and(|it| it.total(count.unsigned_abs()) == 0);
        let mut counts = (0..MOST_TRADED).map(|more| self.count() + by + by.signum() * more);
        self.set_count(counts.find(|&count| !is_worthless(count)).unwrap_or(0), ui);
    }

    fn go_to(&mut self, row: usize) {
        if row != self.row {
            (self.row, self.is_typed) = (row, false);
        }
    }

    /// The sales come first, since they may be what pays for the rest.
    fn agree(&mut self, ui: &mut Shared) {
        let Some(shown) = self.shown(ui) else { return };
        if self.basket.is_empty() {
            return ui.complain("First say how many: <left> sells more, and <right> buys more.");
        } else if self.balance(shown, None) < 0 {
            return ui.complain("The colony cannot pay for all of that.");
        }
        let rules = &ui.frame.rules;
        let mut deals = Vec::from_iter(std::mem::take(&mut self.basket));
        deals.sort_by_key(|&(_, count)| count > 0);
        let order = |(row, count): (usize, i32)| {
            let item = rules.items[shown.wares.get(row)?.item].name.clone();
            Some(Order::Trade { market: rules.markets[shown.id].name.clone(), item, count })
        };
        self.is_typed = false;
        Vec::from_iter(deals.into_iter().filter_map(order)).into_iter().for_each(|it| ui.order(it));
    }

    fn line(&self, row: usize, ware: &Ware, ui: &Shared) -> Line<'static> {
        let theme = ui.theme;
        let price = |quote: Option<Quote>, [if_dear, if_cheap]: [Hue; 2]| match quote {
            None => Span::raw(" ".repeat(13)),
            Some(Quote { price, dearness, .. }) => {
                let (word, style) = match dearness {
                    NOTABLE.. => ("high", theme.ink(if_dear)),
                    _ if dearness <= 1.0 / NOTABLE => ("low", theme.ink(if_cheap)),
                    _ => ("", Style::new()),
                };
                Span::styled(format!("{price:>8.1} {word:<4}"), style)
            }
        };
        let count = self.basket.get(&row).copied().unwrap_or(0);
        let (many, [left, right]) =
            (count.unsigned_abs(), if row == self.row { ['◂', '▸'] } else { [' '; 2] });
        let deal = match (count.signum(), ware.to_buy, ware.to_sell) {
            (1, Some(quote), _) => {
                format!("{left}{:^19}{right}", format!("buy {many} for {}", quote.total(many)))
            }
            (-1, _, Some(quote)) => {
                format!("{left}{:^19}{right}", format!("sell {many} for {}", quote.total(many)))
            }
            _ if row != self.row => String::new(),
            _ => "◂ sell          buy ▸".to_owned(),
        };
        let name = padded(&spaced(&ui.frame.rules.items[ware.item].name), NAME);
        Line::from(vec![
            Span::styled(
                format!("{name}{:>6}", ware.has),
                if ware.has == 0 { theme.faint() } else { Style::new() },
            ),
            price(ware.to_sell, [Hue::Green, Hue::Red]),
            price(ware.to_buy, [Hue::Red, Hue::Green]),
            Span::styled(format!("  {deal}"), theme.accent()),
        ])
    }
}

impl Component for Trade {
    fn draw(&mut self, area: Rect, ui: &Shared, surface: &mut Surface) {
        let Some(shown) = self.shown(ui) else {
            let inside = surface.window(area, "Too late", 40, 1);
            return surface.lines(inside, [Line::raw("No one is here to trade any more.")]);
        };
        let (rules, theme) = (&ui.frame.rules, ui.theme);
        let market = &rules.markets[shown.id];
        let inside = surface.window(area, &market.title, DEAL_AT + 23, shown.wares.len() + 7);
        let [about, purse, top, list, _, foot] =
            Layout::vertical([Length(2), Length(1), Length(1), Fill(1), Length(1), Length(2)]).areas(inside);
        let sentences = |text: &str| whole_sentences(text, inside.width.into(), 2).into_iter().map(Line::raw);
        surface.lines(about, sentences(&market.about));
        let has = rules.items[market.money].counted(shown.money);
        let money = match self.basket.is_empty() {
            true => format!("The colony has {has}."),
            false => {
                format!("The colony has {has}, and will have {} if you agree.", self.balance(shown, None))
            }
        };
        surface.lines(purse, [Line::styled(money, theme.ink(Hue::Yellow))]);
        surface
            .lines(top, [Line::styled(format!("{:NAME$}  have   they pay     they ask", ""), theme.faint())]);
        let rows =
            shown.wares.iter().enumerate().map(|(row, ware)| Entry::row(row, self.line(row, ware, ui)));
        for line in surface.list(list, rows.collect(), Some(self.row)) {
            for (left, width, part) in
                [(DEAL_AT - 1, 4, SELL), (DEAL_AT + 3, 15, AGREE), (DEAL_AT + 18, 4, BUY)]
            {
                surface.cell_target(line, left, width, part);
            }
        }
        surface.lines(
            foot,
            shown.wares.get(self.row).into_iter().flat_map(|ware| sentences(&rules.items[ware.item].about)),
        );
    }

    fn contexts(&self, _: &Shared) -> Vec<Context> {
        vec![Context::Trading, Context::Menu, Context::Always]
    }

    fn is_typing(&self) -> bool {
        self.is_typed
    }

    /// A number that is typed is of the sale or the purchase that is under way. With neither, it is a sale if it can be.
    fn key(&mut self, key: KeyEvent, ui: &mut Shared) -> Response {
        let so_far = if self.is_typed { self.count().abs() } else { 0 };
        let many = match key.code {
            KeyCode::Char(letter) if let Some(digit) = letter.to_digit(10) => so_far * 10 + digit as i32,
            KeyCode::Backspace => self.count().abs() / 10,
            _ => return Response::Ignored,
        };
        let can_sell = self
            .shown(ui)
            .and_then(|it| it.wares.get(self.row))
            .is_some_and(|it| it.to_sell.is_some() && it.has > 0);
        self.set_count(if self.count() < 0 || self.count() == 0 && can_sell { -many } else { many }, ui);
        self.is_typed = true;
        Response::Handled
    }

    fn act(&mut self, action: Action, ui: &mut Shared) -> Response {
        let Some(shown) = self.shown(ui) else {
            return if action == Action::Confirm { Response::Close } else { Response::Ignored };
        };
        match action {
            Action::Move(0, dy, is_far) => self.go_to(stepped(self.row, dy, is_far, shown.wares.len())),
            Action::Move(dx, _, is_far) => {
                self.is_typed = false;
                self.step(dx * if is_far { FAR } else { 1 }, ui)
            }
            Action::Focus(by) => {
                let market = (self.market as i32 + by).rem_euclid(ui.frame.markets.len() as i32) as usize;
                *self = Self { market, ..Self::default() }
            }
            Action::Confirm => self.agree(ui),
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn click(&mut self, click: Click, ui: &mut Shared) -> Response {
        let (Click::Row(row) | Click::Cell(row, _)) = click else { return Response::Ignored };
        match click {
            _ if row != self.row => self.go_to(row),
            Click::Cell(_, SELL) => self.step(-1, ui),
            Click::Cell(_, BUY) => self.step(1, ui),
            Click::Cell(_, AGREE) => self.agree(ui),
            _ => {}
        }
        Response::Handled
    }

    fn hint(&self, ui: &Shared) -> Option<Hint> {
        let others = if ui.frame.markets.len() > 1 { " <next_panel> goes to the other traders." } else { "" };
        Hint::new(Hue::Grey, format!("Each one that you trade moves the price against you.{others}"))
    }
}
