//! `[rules.landscape]`: what a generated map is made of.

use super::declare::*;
use super::{KindId, TerrainId, limits};

table! {
    /// Where something appears. Height and damp are ranks, so `[0, 0.1]` is the lowest tenth of any map.
    #[derive(Debug)]
    pub struct Band("") {
        /// The heights at which it appears, as ranks from the lowest tile to the highest.
        height: [f32; 2] = share().pair("bounds, [least, most]").or(vec![0, 1]),
        /// The same, from the driest tile to the dampest.
        damp: [f32; 2] = share().pair("bounds, [least, most]").or(vec![0, 1]),
        /// Its chance on each tile that fits.
        chance: f32 = share().or(1),
    }
}

table! {
    /// Where a terrain appears.
    struct TerrainBand("Band of terrain") {
        /// The terrain.
        kind: TerrainId = name!(terrains, "terrain").required(),
        band: Band = shared(),
    }
}

table! {
    /// Where an object appears.
    struct ObjectBand("Band of objects") {
        /// The object.
        kind: KindId = object_kind().required(),
        band: Band = shared(),
    }
}

table! {
    /// What a generated map is made of.
    #[derive(Debug, Default)]
    pub struct Landscape("Landscape") {
        /// The first band that fits a tile gives its terrain.
        terrain: Vec<(TerrainId, Band)> =
            table().map(|TerrainBand { kind, band }| (kind, band)).list_up_to(limits::BANDS).or_empty(),
        /// The first band that fits a tile of plain ground gives what stands on it.
        objects: Vec<(KindId, Band)> =
            table().map(|ObjectBand { kind, band }| (kind, band)).list_up_to(limits::BANDS).or_empty(),
        /// The least that every team finds within a short walk of its start.
        start_objects: Vec<(KindId, u32)> = object_kind().to(whole_in(0..=100)).or_empty(),
        /// Each of these lies in one place, which is a long walk from each team's start.
        far_objects: Vec<(KindId, u32)> = object_kind().to(whole_in(0..=100)).or_empty(),
        /// The same for patches of terrain, of so many tiles.
        far_terrain: Vec<(TerrainId, u32)> = name!(terrains, "terrain").to(whole_in(0..=400)).or_empty(),
        /// The terrains that every team finds within a short walk of its start.
        start_terrain: Vec<TerrainId> = name!(terrains, "terrain").list_up_to(limits::BANDS).or_empty(),
    }
}
