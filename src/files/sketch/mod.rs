//! A world file that is being edited.
//!
//! The text is all that there is to it. Each change is made to the text, which is then read as any world is. So what
//! the editor shows is what the file says, a change that would not load is refused, and undoing is going back a text.

mod details;
mod document;
mod page;

use std::collections::{BTreeSet, VecDeque};
use std::io::Write;
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
pub use details::Detail;
use document::List;
use page::Page;
pub use page::Paint;
use toml_edit::DocumentMut;

use super::drawing::Drawing;
use super::map::{Legend, read_legend, usual_legend};
use super::npc_names::NpcNames;
use super::world_file::{self, Text};
use super::{Error, Opened, text};
use crate::base::{Pos, Rect, Size};
use crate::rules::Outcome;
use crate::rules::declare::Context;
use crate::rules::source::{Node, Problems, Sources, Value};
use crate::world::World;

const NEW_WORLD: &str = include_str!("../../../worlds/new.toml");
/// The most bytes that the undo history may hold.
const MOST_REMEMBERED: usize = 64 << 20;

pub struct Sketch {
    pub path: PathBuf,
    /// The file's bytes when it was last read or written, unless there was no file.
    on_disk: Option<Vec<u8>>,
    saved: Option<String>,
    text: String,
    earlier: VecDeque<String>,
    later: Vec<String>,
    pub world: World,
}

impl Sketch {
    /// A file that does not exist yet starts as a generated map. One that cannot be read is refused.
    pub fn open(path: &Path) -> Result<Self, Error> {
        if super::is_save(path) {
            return Err(Error::about(
                path,
                "this is a save; `hearthmind export` makes a world file of it, which can be edited",
            ));
        }
        let saved =
            path.symlink_metadata().is_ok().then(|| text::read(path, text::LARGEST_WORLD)).transpose()?;
        let text = saved.clone().unwrap_or_else(|| NEW_WORLD.to_owned());
        let world = lay_out(&text, path)?;
        if document::get(parse(&text).map_err(|cause| Error::about(path, cause))?.as_table(), "repeat")
            .is_some()
        {
            return Err(Error::about(
                path,
                "a world with `repeat` cannot be edited; take that key out while you edit its district",
            ));
        }
        let (earlier, later) = Default::default();
        Ok(Self {
            path: path.to_owned(),
            on_disk: std::fs::read(path).ok(),
            saved,
            text,
            earlier,
            later,
            world,
        })
    }

    pub fn is_saved(&self) -> bool {
        self.saved.as_ref() == Some(&self.text)
    }

    /// It refuses to write over a file that something else has changed.
    pub fn save(&mut self) -> Result<(), String> {
        if std::fs::read(&self.path).ok() != self.on_disk
            || self.on_disk.is_none() && self.path.symlink_metadata().is_ok()
        {
            return Err("the file has changed since it was opened, and is left as it is".to_owned());
        }
        let write = || {
            let mut file =
                AtomicWriteFile::open(self.path.canonicalize().unwrap_or_else(|_| self.path.clone()))?;
            file.write_all(self.text.as_bytes())?;
            file.commit()
        };
        write().map_err(|error| format!("it could not be written: {error}"))?;
        (self.on_disk, self.saved) = (Some(self.text.clone().into_bytes()), Some(self.text.clone()));
        Ok(())
    }

    /// Takes in what another program has written to the file, as a change that can be undone. Says whether there was any.
    pub fn reread(&mut self) -> Result<bool, String> {
        let Some(bytes) = std::fs::read(&self.path).ok().filter(|it| Some(it) != self.on_disk.as_ref())
        else {
            return Ok(false);
        };
        if !self.is_saved() {
            return Err("the file has changed, and so has the drawing".to_owned());
        }
        let fresh =
            Self::open(&self.path).map_err(|error| format!("the file has changed: {}", gist(error)))?;
        self.earlier.push_back(std::mem::replace(&mut self.text, fresh.text));
        self.later.clear();
        (self.on_disk, self.saved, self.world) = (Some(bytes), fresh.saved, fresh.world);
        Ok(true)
    }

    /// Goes on as a new file beside this one.
    pub fn save_copy(&mut self) -> Result<(), String> {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let copy = super::unused_path(self.path.parent().unwrap_or(Path::new("")), &stem, "toml");
        (self.path, self.on_disk) = (copy, None);
        self.save()
    }

    /// Opens the sketch as a game, with any unsaved changes.
    pub fn as_game(&self) -> Result<Opened, Error> {
        let source =
            Text { name: &self.path.to_string_lossy(), text: self.text.clone(), path: Some(&self.path) };
        world_file::load(source, None, &[], &mut Vec::new())
    }

    /// The goal that would lose the game in its first minutes, such as one that takes more people than are drawn.
    pub fn goal_failed_at_once(&self) -> Option<String> {
        const FIRST_MINUTES: u32 = 10;
        let losing = || self.world.rules.objectives.values().filter(|it| it.outcome == Some(Outcome::Lost));
        let mut sim = losing().next().and_then(|_| self.as_game().ok())?.sim;
        (0..FIRST_MINUTES).for_each(|_| sim.step());
        let met = &sim.world().state.story.met;
        losing().find(|it| met.iter().any(|(name, _)| *name == it.name)).map(|it| it.text.clone())
    }

    fn page(&self) -> Result<Page<'_>, String> {
        Ok(Page::of(parse(&self.text)?, &self.world, self.legend()))
    }

    fn legend(&self) -> Legend {
        let (mut sources, problems, rules) = (Sources::default(), Problems::default(), &self.world.rules);
        let tree = Node::parse(sources.add("", String::new()), &self.text, &problems);
        match tree.as_ref().and_then(|tree| Value::new(tree, &problems).peek("map")) {
            Some(map) => read_legend(map, rules, &NpcNames::of(&self.world), &Context::of_world(rules, None)),
            None => usual_legend(rules),
        }
    }

    /// Applies a change, and returns whether the text changed.
    fn edit(&mut self, change: impl FnOnce(&mut Page)) -> Result<bool, String> {
        let mut page = self.page()?;
        change(&mut page);
        let text = page.into_text();
        if text == self.text {
            return Ok(false);
        }
        let former = self.replace(text)?;
        self.earlier.push_back(former);
        while self.earlier.iter().map(String::len).sum::<usize>() > MOST_REMEMBERED {
            self.earlier.pop_front();
        }
        self.later.clear();
        Ok(true)
    }

    /// Replaces the text, and returns the old one.
    fn replace(&mut self, text: String) -> Result<String, String> {
        self.world = lay_out(&text, &self.path).map_err(gist)?;
        Ok(std::mem::replace(&mut self.text, text))
    }

    pub fn undo(&mut self) -> Result<(), String> {
        let text = self.earlier.pop_back().ok_or("there is nothing to undo")?;
        self.replace(text).map(|undone| self.later.push(undone))
    }

    pub fn redo(&mut self) -> Result<(), String> {
        let text = self.later.pop().ok_or("there is nothing to redo")?;
        self.replace(text).map(|former| self.earlier.push_back(former))
    }

    pub fn paint(&mut self, tiles: &[Pos], paint: Paint) -> Result<bool, String> {
        self.edit(|page| page.paint(tiles, paint))
    }

    /// The tiles that are joined to this one, and have the same terrain and the same kind of object.
    pub fn patch_around(&self, at: Pos) -> Vec<Pos> {
        let world = &self.world;
        let look = |at: Pos| {
            (world.state.terrain.get(at).copied(), world.object_at(at).map(|(_, object)| object.kind))
        };
        pathfinding::prelude::bfs_reach(at, |tile| {
            Vec::from_iter(tile.sides().filter(|&side| look(side) == look(at)))
        })
        .collect()
    }

    pub fn details(&self, at: Pos) -> Option<(String, Vec<Detail>)> {
        self.page().ok()?.details(at)
    }

    pub fn set_details(&mut self, at: Pos, details: &[Detail]) -> Result<bool, String> {
        self.edit(|page| _ = page.set_details(at, details))
    }

    pub fn add_team(&mut self, name: &str) -> Result<bool, String> {
        self.edit(|page| _ = page.add_team(name))
    }

    /// The files and bundled worlds whose rules it includes.
    pub fn includes(&self) -> Vec<String> {
        let document = parse(&self.text).unwrap_or_default();
        let written = document::get(document.as_table(), "include").and_then(|it| it.as_value());
        let listed = written.and_then(|it| it.as_array()).into_iter().flatten();
        listed.chain(written).filter_map(|it| it.as_str()).map(str::to_owned).collect()
    }

    pub fn set_includes(&mut self, names: &[&str]) -> Result<bool, String> {
        let list = (!names.is_empty()).then(|| toml_edit::Value::from_iter(names.iter().copied()));
        self.edit(|page| document::set(page.document.as_table_mut(), "include", list))
    }

    /// Moves whoever is at a place, or else the object there.
    pub fn shift(&mut self, from: Pos, to: Pos) -> Result<bool, String> {
        self.edit(|page| {
            if let Some((_, entry)) = page.entry_at(from)
                && let Some(at) = document::place_of(entry)
            {
                document::set(entry, "at", Some(document::pair(at.x + to.x - from.x, at.y + to.y - from.y)));
            }
        })
    }

    /// With a seed, all the land is generated afresh round the NPCs and the listed objects, which move to the middle
    /// if any would be off the map.
    pub fn set_land(&mut self, size: Size, seed: Option<i64>) -> Result<bool, String> {
        let generated = seed.map(|seed| self.generated(size, seed)).transpose()?;
        if let Some((_, npc)) = self.world.living().find(|(_, npc)| seed.is_none() && !size.contains(npc.at))
        {
            return Err(format!(
                "{} would be off the map; move them first, or give a seed for new land",
                npc.name
            ));
        }
        self.edit(|page| {
            page.drawing.resize(size, &page.world.rules);
            if generated.is_some() {
                page.listed = bring_onto_map(&mut page.document, size);
            }
            let Some(land) =
                generated.map(|world| Drawing::of(&world, None, |it| !page.listed.contains(&it.at)))
            else {
                return;
            };
            for (at, tile) in Rect::whole(size).tiles().filter_map(|at| Some((at, land.get(at)?))) {
                page.drawing.set(at, tile, &page.world.rules);
            }
        })
    }

    fn generated(&self, size: Size, seed: i64) -> Result<World, String> {
        let mut scratch = parse(&self.text)?;
        bring_onto_map(&mut scratch, size);
        document::set(scratch.as_table_mut(), "seed", Some(seed.into()));
        if let Some(map) = document::table(scratch.as_table_mut(), "map") {
            map.clear();
            document::set(map, "size", Some(document::pair(size.width, size.height)));
        }
        lay_out(&scratch.to_string(), &self.path).map_err(gist)
    }
}

/// Moves all NPCs and listed objects together to the middle of a map, unless they are all on it. Returns where the
/// objects then are.
fn bring_onto_map(document: &mut DocumentMut, map: Size) -> BTreeSet<Pos> {
    let places = |document: &mut DocumentMut, key| {
        BTreeSet::from_iter(
            List::of(document, key).entries().into_iter().filter_map(|it| document::place_of(it)),
        )
    };
    let all = &places(document, "npcs") | &places(document, "objects");
    let extent = all.iter().map(|&at| Rect::tile(at)).reduce(|extent, tile| extent.including(tile.at));
    if let Some(Rect { at, size }) = extent.filter(|extent| !map.contains(extent.last())) {
        let (dx, dy) = ((map.width - size.width) / 2 - at.x, (map.height - size.height) / 2 - at.y);
        for key in ["npcs", "objects"] {
            for entry in List::of(document, key).entries() {
                let moved = document::place_of(entry).map(|at| document::pair(at.x + dx, at.y + dy));
                document::set(entry, "at", moved);
            }
        }
    }
    places(document, "objects")
}

fn parse(text: &str) -> Result<DocumentMut, String> {
    text.parse().map_err(|error: toml_edit::TomlError| error.message().to_owned())
}

fn lay_out(text: &str, path: &Path) -> Result<World, Error> {
    world_file::lay_out(Text { name: &path.to_string_lossy(), text: text.to_owned(), path: Some(path) })
}

/// The first problem of a report and its help, without the lines of the file.
fn gist(Error(report): Error) -> String {
    let line = |lead: &str| report.lines().find_map(|line| Some(line.split_once(lead)?.1.trim()));
    Vec::from_iter([line("error:"), line("= help:")].into_iter().flatten()).join("; ")
}
