//! Beliefs about places: a sheet for each chunk that an NPC or a team map knows anything of.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::carry_over::{Outcome, ensure};
use super::{Patch, Sheet, Snapshots, Source, Thing};
use crate::base::{Bits, Chunk, Nearest, Pos, Rect, Size, Tick, Verdict, prefetch};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Atlas {
    /// Sorted by chunk.
    sheets: Arc<Vec<Sheet>>,
    /// Derived: at least the wild kinds that any sheet has, which answers most searches at once.
    #[serde(skip)]
    wild_kinds: u64,
    /// Derived: where the latest look began among the sheets. The next will begin close by.
    #[serde(skip)]
    bookmark: usize,
}

impl Atlas {
    /// All the chunks of the largest map, counted in chunks.
    pub const EVERYWHERE: Rect = Rect { at: Pos::new(0, 0), size: Size::new(1024, 1024) };

    /// For what has been read from a save, and has yet to be checked.
    pub fn from_sheets(sheets: Vec<Sheet>) -> Self {
        Self { sheets: Arc::new(sheets), ..Self::default() }
    }

    pub fn sheets(&self) -> &[Sheet] {
        &self.sheets
    }

    pub fn patches(&self) -> impl Iterator<Item = Patch> {
        self.sheets.iter().flat_map(Sheet::patches)
    }

    /// The sheets from one chunk to another, row by row, both included. Both are counted in chunks.
    pub(super) fn between(&self, first: Pos, last: Pos) -> &[Sheet] {
        let from_first = &self.sheets[self.place_of(Chunk::at(first))..];
        &from_first[..from_first.partition_point(|sheet| sheet.chunk <= Chunk::at(last))]
    }

    fn place_of(&self, chunk: Chunk) -> usize {
        self.sheets.partition_point(|sheet| sheet.chunk < chunk)
    }

    fn patches_in(&self, chunk: Chunk) -> impl Iterator<Item = Patch> {
        self.sheets
            .get(self.place_of(chunk))
            .filter(|sheet| sheet.chunk == chunk)
            .into_iter()
            .flat_map(Sheet::patches)
    }

    pub fn known_tiles(&self, chunk: Chunk) -> Bits {
        self.patches_in(chunk).fold(Bits::NONE, |tiles, patch| tiles | patch.tiles)
    }

    /// How many tiles it has any belief about.
    pub fn known_area(&self) -> usize {
        self.patches().map(|patch| patch.tiles.count()).sum()
    }

    pub fn patch_at(&self, at: Pos) -> Option<Patch> {
        self.patches_in(Chunk::of(at)).find(|patch| patch.tiles.contains(Chunk::bit(at)))
    }

    /// What is believed to have its top left corner here.
    pub fn thing_at<'a>(&self, at: Pos, store: &'a Snapshots) -> Option<(&'a Thing, Patch)> {
        let patch = self.patch_at(at)?;
        Some((store.thing_on(patch.snapshot, Chunk::bit(at))?, patch))
    }

    /// As if it shared nothing.
    pub fn bytes(&self) -> usize {
        self.sheets.iter().map(Sheet::bytes).sum()
    }

    /// Has the sheets around the bookmark fetched from memory.
    pub fn prefetch(&self) {
        prefetch(self.sheets.get(self.bookmark..).map_or(&[], |rest| &rest[..rest.len().min(32)]));
    }

    /// Takes in patches, which must come in order of chunk.
    pub fn learn(&mut self, news: &[(Chunk, Patch)], now: Tick, store: &Snapshots) {
        let mut places: SmallVec<[usize; 9]> = SmallVec::new();
        let (sheets, mut place) = (Arc::make_mut(&mut self.sheets), self.bookmark);
        place = place.min(sheets.len());
        for &(chunk, patch) in news {
            place -= sheets[..place].iter().rev().take_while(|sheet| sheet.chunk >= chunk).count();
            place += sheets[place..].iter().take_while(|sheet| sheet.chunk < chunk).count();
            match sheets.get(place).filter(|sheet| sheet.chunk == chunk) {
                Some(sheet) => prefetch(&sheet.patches),
                None => sheets.insert(place, Sheet::new(chunk, patch)),
            }
            places.push(place);
        }
        for (&place, &(_, patch)) in places.iter().zip(news) {
            sheets[place].learn(patch, now, store);
            self.wild_kinds |= patch.wild_kinds;
        }
        self.bookmark = places.first().copied().unwrap_or(0);
    }

    /// Takes in another's sheets. Both lists are sorted, so this is one pass.
    pub(super) fn hear<'a>(
        &mut self,
        offered: impl Iterator<Item = &'a Sheet>,
        source: Source,
        now: Tick,
        store: &Snapshots,
    ) {
        let (sheets, mut place) = (Arc::make_mut(&mut self.sheets), 0);
        let mut differing: SmallVec<[(usize, &Sheet); 96]> = SmallVec::new();
        for told in offered {
            place += sheets[place..].iter().take_while(|own| own.chunk < told.chunk).count();
            match sheets.get(place).filter(|own| own.chunk == told.chunk) {
                Some(own) if !told.may_add_to(own) => continue,
                Some(own) => {
                    prefetch(&own.patches);
                    prefetch(&told.patches);
                    differing.push((place, told));
                }
                None => sheets.insert(place, told.passed_on(source)),
            }
            self.wild_kinds |= told.wild_kinds;
        }
        differing.into_iter().for_each(|(place, told)| sheets[place].hear(told, source, now, store));
    }

    /// Forgets the chunks farthest from `home`, until at most `most` are left.
    pub(super) fn trim(&mut self, most: usize, home: Pos) {
        if self.sheets.len() > most {
            let remoteness = |sheet: &Sheet| (sheet.chunk.area().distance(home), sheet.chunk);
            let mut ranked: Vec<(u32, Chunk)> = self.sheets.iter().map(remoteness).collect();
            let first_forgotten = *ranked.select_nth_unstable(most).1;
            Arc::make_mut(&mut self.sheets).retain(|sheet| remoteness(sheet) < first_forgotten);
        }
    }

    /// Shows `nearest` the wild things that are believed in and may be of the `kinds` summarised.
    pub fn search<'a, R>(
        &'a self,
        kinds: u64,
        store: &'a Snapshots,
        nearest: &mut Nearest<R>,
        mut accept: impl FnMut(&'a Thing, &'a Patch) -> Verdict<R>,
    ) {
        if self.wild_kinds & kinds == 0 {
            return;
        }
        let from = nearest.from();
        let promising = self.sheets.iter().filter(|sheet| sheet.wild_kinds & kinds != 0);
        let measured = promising.map(|sheet| (sheet.chunk.area().distance(from), sheet));
        let mut sheets: SmallVec<[(u32, &Sheet); 128]> =
            measured.filter(|&(distance, _)| distance <= nearest.horizon()).collect();
        // The nearest two or three usually settle it, so sorting them all would be wasted.
        while let Some(place) = (0..sheets.len()).min_by_key(|&place| sheets[place].0) {
            let (_, sheet) = sheets.swap_remove(place);
            let horizon = nearest.horizon();
            sheet.patches.iter().for_each(|patch| store.prefetch(patch.snapshot));
            for patch in sheet.patches.iter().filter(|patch| patch.wild_kinds & kinds != 0) {
                for (tile, fetch) in store.things_of(patch.snapshot, patch.tiles, kinds) {
                    nearest.offer(sheet.chunk.tile(tile), || {
                        fetch().map_or(Verdict::Reject, |thing| accept(thing, patch))
                    });
                }
            }
            if nearest.horizon() < horizon {
                sheets.retain(|&mut (distance, _)| distance <= nearest.horizon());
            }
        }
    }

    /// Checks it, and brings its summaries into line with snapshots that have been loaded or renumbered.
    pub(super) fn resummarise(&mut self, map: Size, store: &Snapshots) -> Outcome {
        let is_sound = |sheet: &Sheet| {
            Chunk::count(map).contains(sheet.chunk.cell())
                && sheet.patches().all(|patch| store.contains(patch.snapshot))
        };
        let is_sorted = self.sheets.is_sorted_by(|a, b| a.chunk < b.chunk);
        ensure(is_sorted && self.sheets.iter().all(is_sound), "its beliefs are incomplete")?;
        Arc::make_mut(&mut self.sheets).iter_mut().for_each(|sheet| sheet.resummarise(store));
        self.wild_kinds = self.sheets.iter().fold(0, |kinds, sheet| kinds | sheet.wild_kinds);
        Ok(())
    }
}
