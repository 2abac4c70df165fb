//! Finding and taking the goods that an NPC, an object or a team has.

use crate::rules::{GoodsId, ItemId};
use crate::world::{Cause, Holder, IndexKey, Inventory, Party, World};

/// Where a party keeps these goods. A team's are in its stores, and then in its packs, but for what is someone's own.
fn holdings(world: &World, party: Party, item: ItemId) -> Vec<(Holder, u32)> {
    let in_object =
        |id| Some((Holder::Object(id), world.object(id).filter(|it| it.site.is_none())?.holds.count(item)));
    match party {
        Party::Npc(id) => vec![(Holder::Npc(id), world.npc(id).pack.count(item))],
        Party::Object(spot) => Vec::from_iter(in_object(spot.object)),
        Party::Tile(_) => Vec::new(),
        Party::Team(team) => {
            let stores = world.index.list(team, IndexKey::Holding(item)).into_iter().filter_map(in_object);
            let packs = world.on_team(team).map(|(id, npc)| {
                (Holder::Npc(id), npc.pack.count(item).saturating_sub(npc.belongings.count(item)))
            });
            stores.chain(packs).collect()
        }
    }
}

/// Like [`holdings`], leaving out what `other` holds, since a team's goods include those of its people and its
/// stores.
fn holdings_apart_from(
    world: &World,
    party: Party,
    other: Option<Party>,
    item: ItemId,
) -> Vec<(Holder, u32)> {
    let theirs = other.and_then(|other| {
        other.npc().map(Holder::Npc).or(other.spot().map(|spot| Holder::Object(spot.object)))
    });
    let mut all = holdings(world, party, item);
    all.retain(|&(holder, _)| Some(holder) != theirs);
    all
}

/// As many of these goods as a party has, up to each count, and the first of them that it has too few of.
pub fn at_hand(
    world: &World,
    party: Party,
    other: Option<Party>,
    wanted: &[(GoodsId, u32)],
) -> (Inventory, Option<(GoodsId, u32)>) {
    let (mut found, mut lacking, mut wanted) = (Inventory::default(), None, wanted.to_vec());
    // "Food" must not use up the bread that is asked for by name.
    wanted.sort_by_key(|&(goods, _)| world.rules.items_of(goods).count());
    for (goods, count) in wanted {
        let mut missing = count;
        for item in world.rules.items_of(goods) {
            let held = holdings_apart_from(world, party, other, item)
                .into_iter()
                .fold(0, |sum: u32, (_, count)| sum.saturating_add(count));
            let taken = missing.min(held - found.count(item));
            found.add(item, taken);
            missing -= taken;
        }
        lacking = lacking.or((missing > 0).then_some((goods, count)));
    }
    (found, lacking)
}

pub fn take(world: &mut World, from: Party, other: Option<Party>, items: &Inventory, cause: Cause) {
    for (item, mut missing) in items.iter() {
        for (holder, held) in holdings_apart_from(world, from, other, item) {
            let count = missing.min(held);
            if count > 0 {
                world.destroy(holder, &Inventory::from_iter([(item, count)]), cause);
            }
            missing -= count;
        }
    }
}
