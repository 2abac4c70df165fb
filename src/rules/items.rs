//! Items, and the tags that stand for groups of them.

use super::declare::*;
use super::effects::{Effects, effects};
use super::goals::OfferKeys;
use super::names::Names;
use super::source::Value;
use super::tags::given_tags;
use super::{GaugeId, GoodsId, ItemId, MemoryId, Rules};
use crate::base::text::spaced;
use crate::base::{Id, IdSet, Table, english};

table! {
    /// Something that can be carried.
    #[derive(Debug)]
    pub struct Item("Item") {
        /// A line that the screen shows.
        about: String = text().or_empty().harmless(),
        /// How one of it is written. Left out, it is the name, made singular if that is a plural.
        singular: String = text().or_empty().harmless(),
        /// How several are written. Left out, it is the name, which suits "wood". It is made plural for an
        /// item that `grants` or `wears`.
        plural: String = text().or_empty().harmless(),
        /// Names for groups that it belongs to. Such a tag works wherever an item is asked for.
        _tags as "tags": () = described(text().list().form),
        /// The room that one takes up.
        size: u32 = whole_in(1..=1000).or(1),
        /// What consuming one adds to each motive or stat.
        effects: Vec<(GaugeId, f32)> = gauge().to(number()).or_empty(),
        /// How long consuming one takes.
        ticks: u32 = positive().or(5),
        /// Remembered by whoever consumes one.
        memory: Option<MemoryId> = memory().optional(),
        /// What else happens when one is consumed. `self` is whoever consumes it.
        then: Effects = effects(),
        /// What one is worth in an [exchange](effects.md#exchange).
        price: f32 = number_in(0.001..=1e6).or(1).harmless(),
        /// How many ticks one lasts in a store or a pile, on average.
        spoils: Option<u32> = positive().optional(),
        /// How many ticks one lasts in a pack, on average.
        wears: Option<u32> = positive().optional(),
        /// The tags that whoever carries one has.
        grants: IdSet = given_tags(),
        /// How many stay in the pack when the rest is put away. Left out, it is 1 for an item with
        /// `offers` or `grants`, and otherwise 0.
        keep: u32 = count().or_empty(),
        /// It is the very last thing that is put down to make room for a load.
        is_worn as "worn": bool = switch(),
        /// Candidates for whoever carries one.
        _offers as "offers": () = definitions::<OfferKeys>().harmless(),
    }
    derived {
        name: String,
        /// The kinds that yield it, as a summary made of [`KindId::summary_bit`](super::KindId::summary_bit).
        grown_by: u64,
    }
}

impl Item {
    pub(super) fn define(entry: &Entry, cx: &Context) -> Option<Self> {
        let mut read = Self { name: entry.name.clone(), ..Self::read_entry(entry, cx)? };
        if entry.body.peek("keep").is_none() {
            read.keep = (entry.body.peek("offers").is_some() || !read.grants.is_empty()).into();
        }
        let name = spaced(&entry.name);
        if read.singular.is_empty() {
            read.singular = english::singular(&name);
        }
        if read.plural.is_empty() {
            let is_gear = !read.grants.is_empty() || read.wears.is_some();
            read.plural = if is_gear { english::plural(&name) } else { name };
        }
        Some(read)
    }

    /// "1 berry", "3 wood", "2 coats".
    pub fn counted(&self, count: u32) -> String {
        format!("{count} {}", if count == 1 { &self.singular } else { &self.plural })
    }

    pub fn effect_on(&self, gauge: GaugeId) -> f32 {
        self.effects.iter().find(|(on, _)| *on == gauge).map_or(0.0, |&(_, by)| by)
    }
}

impl Rules {
    /// "coats", or of a tag, "food".
    pub fn plural_of(&self, goods: GoodsId) -> String {
        let item = self.items.get(ItemId::from_index(goods.index()));
        item.map_or_else(|| spaced(&self.names.goods[goods]), |item| item.plural.clone())
    }

    /// "2 coats", or of a tag, "10 food".
    pub fn counted(&self, goods: GoodsId, count: u32) -> String {
        match self.items.get(ItemId::from_index(goods.index())) {
            Some(item) => item.counted(count),
            None => format!("{count} {}", spaced(&self.names.goods[goods])),
        }
    }
}

/// Names every item and every item tag as goods, and says which items each covers.
pub(super) fn name_goods(items: &[Entry], names: &mut Names<GoodsId>) -> Table<GoodsId, IdSet> {
    let mut covered = Vec::new();
    for (index, item) in items.iter().enumerate() {
        names.intern(item.name.clone(), item.key);
        covered.push(IdSet::from_iter([index]));
    }
    for (index, item) in items.iter().enumerate() {
        for written in item.body.peek("tags").map(Value::list).unwrap_or_default() {
            let Some(tag) = written.folded() else { continue };
            // `food.raw` is also `food`.
            for end in tag.match_indices('.').map(|(dot, _)| dot).chain([tag.len()]) {
                match names.intern(tag[..end].to_owned(), written).map(GoodsId::index) {
                    Some(goods) if goods >= items.len() => {
                        covered.resize(covered.len().max(goods + 1), IdSet::NONE);
                        covered[goods].insert(index);
                    }
                    Some(goods) if goods != index => written.error(
                        format!("`{}` is an item, so it cannot be a tag", &tag[..end]),
                        "give the tag a name that no item has",
                    ),
                    _ => {}
                }
            }
        }
    }
    covered.into_iter().collect()
}

/// A table such as `{ stone = 5, food = 2 }`. Each item may count toward one entry only.
pub(super) fn materials() -> Key<Vec<(GoodsId, u32)>> {
    let distinct = goods().spanned().to(positive()).then(|listed, table, cx| {
        let (mut materials, mut taken) = (Vec::new(), IdSet::NONE);
        for ((goods, span), count) in listed {
            match taken.overlaps(&cx.goods[goods]) {
                true => table.at(span).error(
                    "this covers an item that is already listed here",
                    "list either the item or a tag that it has",
                ),
                false => materials.push((goods, count)),
            }
            taken |= cx.goods[goods];
        }
        Some(materials)
    });
    distinct.or_empty()
}

/// Items and tags of items, as the set of items that they cover.
pub fn item_set() -> Shape<IdSet> {
    goods()
        .list()
        .then(|listed, _, cx| Some(listed.into_iter().fold(IdSet::NONE, |all, goods| all | cx.goods[goods])))
}
