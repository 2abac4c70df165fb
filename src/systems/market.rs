//! Buying and selling. Each one that is bought raises the price of the next, and each that is sold lowers it.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Scene;
use super::holdings::{at_hand, take};
use crate::base::text::spaced;
use crate::base::{Dice, Stream, TICKS_PER_DAY, Tick};
use crate::rules::{Input, ItemId, Market, MarketId, Requirement};
use crate::world::{Cause, Event, Holder, Inventory, MOST_TRADED, Party, PriceShift, TeamId, Trade};

/// However a market is written, nothing is free, and nothing is beyond counting.
const PRICES: [f32; 2] = [0.001, 1e5];
const LARGEST_MARGIN: f32 = 0.95;

/// One side of the trade in one item, as it stands now.
#[derive(Clone, Copy, Debug)]
pub struct Quote {
    /// What the next one goes for.
    pub price: f32,
    /// The price as a share of the item's own `price`.
    pub dearness: f32,
    is_buying: bool,
    /// The doublings of the price that each one adds. It is less than 0 for selling.
    step: f32,
}

impl Quote {
    /// What each one goes for, as the price moves.
    fn prices(self) -> impl Iterator<Item = f32> {
        (0..MOST_TRADED)
            .map(move |done| (self.price * libm::exp2f(self.step * (done as f32 + 0.5))).min(PRICES[1]))
    }

    /// The price of `count` items, rounded against the colony.
    pub fn total(self, count: u32) -> u32 {
        let sum: f32 = self.prices().take(count as usize).sum();
        (if self.is_buying { sum.ceil() } else { sum.floor() }) as u32
    }

    /// How many can be traded before the price passes this share of the item's own.
    pub fn count_within(self, dearness: f32) -> u32 {
        let limit = self.price / self.dearness * dearness;
        self.prices().take_while(|&price| if self.is_buying { price <= limit } else { price > limit }).count()
            as u32
    }

    pub fn affordable(self, money: u32) -> u32 {
        let sums = self.prices().scan(0.0, |sum: &mut f32, price| {
            *sum += price;
            Some(*sum)
        });
        sums.take_while(|sum| sum.ceil() <= money as f32).count() as u32
    }
}

/// A trade that can be made.
pub(super) struct Bargain {
    market: MarketId,
    item: ItemId,
    gives: (ItemId, u32),
    gets: (ItemId, u32),
    doublings: f32,
}

impl Scene {
    fn why_shut<'a>(&self, market: &'a Market) -> Option<&'a Requirement> {
        Requirement::first_unmet(&market.requires, |input| self.read_for(TeamId::PLAYER, input))
    }

    pub fn open_markets(&self) -> impl Iterator<Item = (MarketId, &Market)> {
        self.world.rules.markets.iter().filter(|(_, market)| self.why_shut(market).is_none())
    }

    /// How many the colony could hand over. What is someone's own, or has gone into a site, does not count.
    pub fn tradable(&self, item: ItemId) -> u32 {
        at_hand(&self.world, Party::Team(TeamId::PLAYER), None, &[(item.into(), u32::MAX)]).0.count(item)
    }

    /// What is left of the effect of past trades.
    fn doublings(&self, market: &Market, item: &str) -> f32 {
        let shift =
            self.world.state.story.demand.iter().find(|it| it.market == market.name && it.item == item);
        shift.map_or(0.0, |it| {
            it.doublings * libm::exp2f(-(self.world.now().since(it.tick) as f32) / market.recovery as f32)
        })
    }

    /// `None` if the market does not deal in it that way.
    pub fn quote(&self, market: &Market, id: ItemId, is_buying: bool) -> Option<Quote> {
        let (world, read) = (&self.world, |input: &Input| self.read_for(TeamId::PLAYER, input));
        let (listed, sign) = if is_buying { (&market.sells, 1.0) } else { (&market.buys, -1.0) };
        let (item, (_, factor)) = (&world.rules.items[id], listed.iter().find(|&&(item, _)| item == id)?);
        let midnight =
            Tick(world.now().0.saturating_sub((world.now().minute() % u64::from(TICKS_PER_DAY)) as u32));
        let seed = xxh3_64_with_seed(
            format!("{}.{}", market.name, item.name).as_bytes(),
            world.state.seed_at(midnight),
        );
        let luck =
            1.0 + market.drift * (2.0 * Dice::new(seed, Stream::Prices(world.now().day())).fraction() - 1.0);
        let margin = 1.0 + sign * read(&market.margin).clamp(0.0, LARGEST_MARGIN);
        let usual = item.price / world.rules.items[market.money].price;
        let price = usual
            * read(factor).max(0.0)
            * margin
            * luck
            * libm::exp2f(self.doublings(market, &item.name).clamp(-30.0, 30.0));
        let price = price.clamp(PRICES[0], PRICES[1]);
        Some(Quote { price, dearness: price / usual, is_buying, step: sign * item.price / market.depth })
    }

    pub(super) fn bargain(
        &self,
        team: TeamId,
        id: MarketId,
        item: ItemId,
        count: i32,
    ) -> Result<Bargain, String> {
        let (rules, many) = (&self.world.rules, count.unsigned_abs());
        let market = &rules.markets[id];
        if team != TeamId::PLAYER {
            return Err("only the player's team can trade at a market".to_owned());
        } else if let Some(lack) = self.why_shut(market) {
            return Err(format!("that market is shut; it needs {}", lack.about));
        } else if many == 0 || many > MOST_TRADED as u32 {
            return Err(format!("a trade is of 1 to {MOST_TRADED} items"));
        }
        let name = &rules.items[item].name;
        let quote = self.quote(market, item, count > 0);
        let quote = quote.ok_or_else(|| {
            format!("they do not {} {}", if count > 0 { "sell" } else { "buy" }, spaced(name))
        })?;
        let (goods, money) = ((item, many), (market.money, quote.total(many)));
        let (gives, gets) = if count > 0 { (money, goods) } else { (goods, money) };
        let (counted, has) =
            (|(item, count): (ItemId, u32)| rules.items[item].counted(count), self.tradable(gives.0));
        if has < gives.1 {
            return Err(format!("that needs {}, and the colony has {has}", counted(gives)));
        } else if gets.1 == 0 {
            return Err(format!("they would give nothing for {}", counted(gives)));
        }
        Ok(Bargain {
            market: id,
            item,
            gives,
            gets,
            doublings: self.doublings(market, name) + quote.step * many as f32,
        })
    }

    /// What is bought is left by the hearth.
    pub(super) fn trade(&mut self, Bargain { market, item, gives, gets, doublings }: Bargain) {
        let (rules, team, world) = (Arc::clone(&self.world.rules), TeamId::PLAYER, &mut self.world);
        let (market, item, at) =
            (&rules.markets[market], &rules.items[item].name, world.centre_of(team).unwrap_or_default());
        take(world, Party::Team(team), None, &Inventory::from_iter([gives]), Cause::Traded);
        world.create(Holder::Ground(at, Some(team)), gets.0, gets.1, Cause::Traded);
        let shift =
            PriceShift { market: market.name.clone(), item: item.clone(), doublings, tick: world.now() };
        world.state.story.demand.retain(|it| it.market != shift.market || it.item != shift.item);
        world.state.story.demand.push(shift);
        let [gave, got] = [gives, gets].map(|(item, count)| vec![(rules.items[item].name.clone(), count)]);
        let [given, gotten] = [gives, gets].map(|(item, count)| rules.items[item].counted(count));
        let text = format!("The colony gave {given}, and got {gotten}.");
        let with = Some(market.name.clone());
        world.emit(Event::Traded(Box::new(Trade {
            team: Some(team),
            npc: None,
            with,
            gave,
            got,
            at,
            text,
            is_news: true,
        })));
    }
}
