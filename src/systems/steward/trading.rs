//! The steward's buying and selling.

use crate::rules::ItemId;
use crate::systems::Scene;
use crate::world::Order;

/// An order for up to `count` items, negative for a sale, at the market that will trade the most within `limit` on
/// the price.
pub fn best_trade(scene: &Scene, item: ItemId, count: i32, limit: f32) -> Option<Order> {
    let offers = scene.open_markets().filter_map(|(_, market)| {
        let quote = scene.quote(market, item, count > 0)?;
        let means =
            if count > 0 { quote.affordable(scene.tradable(market.money)) } else { scene.tradable(item) };
        let many = count.unsigned_abs().min(quote.count_within(limit)).min(means);
        (quote.total(many) > 0).then_some((many, market))
    });
    offers.max_by_key(|&(many, _)| many).map(|(many, market)| Order::Trade {
        market: market.name.clone(),
        item: scene.world.rules.items[item].name.clone(),
        count: many as i32 * count.signum(),
    })
}
