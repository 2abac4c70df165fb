//! Items, and the tags that stand for groups of them.

use super::compile::{Context, Entry};
use super::source::{Fields, Value};
use super::*;

#[derive(Debug)]
pub struct Item {
    pub name: String,
    pub about: String,
    pub size: u32,
    /// What consuming one does.
    pub effects: Vec<(GaugeId, f32)>,
    /// How long consuming one takes.
    pub ticks: u32,
    /// How many an NPC keeps in its pack rather than putting them away.
    pub keep: u32,
    /// How many ticks one lasts, on average: in a store or a pile, and in a pack.
    pub spoils: Option<u32>,
    pub wears: Option<u32>,
    /// Tags for whoever carries one.
    pub grants: Bits,
    /// Remembered by whoever consumes one.
    pub memory: Option<MemoryId>,
    /// The kinds that yield it, as a summary made of [`KindId::summary_bit`].
    pub grown_by: u64,
}

impl Item {
    pub(super) fn read(name: String, fields: &Fields, cx: &Context) -> Self {
        // Both were read when the names were collected.
        fields.get("tags");
        let has_offers = fields.get("offers").is_some();
        let grants = cx.names.tags_listed("grants", fields);
        Self {
            name,
            about: fields.text("about"),
            size: fields.read("size", |value| value.whole_in(1..=1000)).unwrap_or(1),
            effects: fields.pairs("effects", |key| cx.names.gauges.read(key), Value::number),
            ticks: fields.read("ticks", Value::positive).unwrap_or(5),
            keep: fields.read("keep", Value::count).unwrap_or((has_offers || !grants.is_empty()).into()),
            spoils: fields.read("spoils", Value::positive),
            wears: fields.read("wears", Value::positive),
            grants,
            memory: fields.read("memory", |value| cx.names.memories.read(value)),
            grown_by: 0,
        }
    }

    pub fn effect_on(&self, gauge: GaugeId) -> f32 {
        self.effects.iter().find(|(on, _)| *on == gauge).map_or(0.0, |&(_, by)| by)
    }
}

/// Names every item and every item tag as goods, and says which items each covers.
pub(super) fn name_goods(items: &[Entry], names: &mut Names<GoodsId>) -> Table<GoodsId, Bits> {
    let mut covered = Vec::new();
    for (index, item) in items.iter().enumerate() {
        names.intern(item.name.clone(), item.body);
        covered.push(Bits::from_iter([index]));
    }
    for (index, item) in items.iter().enumerate() {
        for written in item.body.peek("tags").map(Value::list).unwrap_or_default() {
            let Some(tag) = written.folded() else { continue };
            // `food.raw` is also `food`.
            for end in tag.match_indices('.').map(|(dot, _)| dot).chain([tag.len()]) {
                match names.intern(tag[..end].to_owned(), written).map(GoodsId::index) {
                    Some(goods) if goods >= items.len() => {
                        covered.resize(covered.len().max(goods + 1), Bits::NONE);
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
pub(super) fn read_materials(
    fields: &Fields,
    key: &'static str,
    goods: &Table<GoodsId, Bits>,
    cx: &Context,
) -> Vec<(GoodsId, u32)> {
    let taken = std::cell::Cell::new(Bits::NONE);
    let distinct = |key: Value| {
        let id = cx.names.goods.read(key)?;
        let overlaps = taken.replace(taken.get() | goods[id]).overlaps(&goods[id]);
        if overlaps {
            key.refuse(
                "this covers an item that is already listed here",
                "list either the item or a tag that it has",
            )
        } else {
            Some(id)
        }
    };
    fields.pairs(key, distinct, Value::positive)
}
