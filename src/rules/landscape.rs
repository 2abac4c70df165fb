//! `[rules.landscape]`: what a generated map is made of.

use super::compile::Context;
use super::source::{Fields, Value};
use super::{KindId, TerrainId};

/// Something that appears where the noise fields are within given bounds. A field's values are
/// ranks, so `[0, 0.1]` is the lowest tenth of any map.
#[derive(Debug)]
pub struct Band<T> {
    pub what: T,
    pub height: [f32; 2],
    pub damp: [f32; 2],
    pub chance: f32,
}

#[derive(Debug, Default)]
pub struct Landscape {
    /// The first band that fits a tile wins.
    pub terrain: Vec<Band<TerrainId>>,
    pub objects: Vec<Band<KindId>>,
    /// The least that every team finds within a short walk of its start.
    pub start_objects: Vec<(KindId, u32)>,
    pub start_terrain: Vec<TerrainId>,
}

impl Landscape {
    pub(super) fn read(fields: &Fields, cx: &Context) -> Self {
        let names = cx.names;
        Self {
            terrain: fields.few("terrain", super::limits::BANDS, |value| {
                read_band(&value.fields(), |kind| names.terrains.read(kind))
            }),
            objects: fields.few("objects", super::limits::BANDS, |value| {
                read_band(&value.fields(), |kind| names.kinds.read(kind))
            }),
            start_objects: fields.pairs(
                "start_objects",
                |key| names.kinds.read(key),
                |count| count.whole_in(0..=100),
            ),
            start_terrain: fields
                .few("start_terrain", super::limits::BANDS, |value| names.terrains.read(value)),
        }
    }
}

fn read_band<T>(fields: &Fields, read_kind: impl Fn(Value) -> Option<T>) -> Option<Band<T>> {
    let share = |value: Value| value.number_in(0.0..=1.0);
    let bounds =
        |key| fields.read(key, |value| value.pair("bounds, [least, most]", share)).unwrap_or([0.0, 1.0]);
    let (height, damp, chance) =
        (bounds("height"), bounds("damp"), fields.read("chance", share).unwrap_or(1.0));
    Some(Band { what: fields.require("kind", read_kind)?, height, damp, chance })
}
