//! The markets that are open, and their prices.

use crate::rules::{ItemId, MarketId};
use crate::systems::{Quote, Scene};

#[derive(Clone, Copy, Debug)]
pub struct Ware {
    pub item: ItemId,
    /// How many the colony could sell.
    pub has: u32,
    pub to_buy: Option<Quote>,
    pub to_sell: Option<Quote>,
}

#[derive(Clone, Debug)]
pub struct MarketShown {
    pub id: MarketId,
    /// How much of this market's money the colony has.
    pub money: u32,
    /// What the market buys comes first.
    pub wares: Vec<Ware>,
}

impl MarketShown {
    pub(super) fn all(scene: &Scene) -> Vec<Self> {
        let shown = scene.open_markets().map(|(id, market)| {
            let only_sold =
                market.sells.iter().filter(|(item, _)| market.buys.iter().all(|(bought, _)| bought != item));
            let wares = market.buys.iter().chain(only_sold).map(|&(item, _)| Ware {
                item,
                has: scene.tradable(item),
                to_buy: scene.quote(market, item, true),
                to_sell: scene.quote(market, item, false),
            });
            Self { id, money: scene.tradable(market.money), wares: wares.collect() }
        });
        shown.collect()
    }
}
