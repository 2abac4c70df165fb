//! World formats, which work as Rust's editions do.
//!
//! The base rules grow, and any new name in them could collide with one in somebody's file. So a world's
//! `format` chooses the base rules that lie under it and the bundled worlds that it can include. Those
//! of a released format never change, and move to a folder of their own when a newer one begins. Every format runs on
//! the same engine.

use crate::base::text::fold;
use crate::rules::declare::words;
use crate::rules::source::Value;

/// A file that is built into the binary: its name without `.toml`, and its text.
pub type Embedded = (&'static str, &'static str);

macro_rules! embedded {
    ($folder:literal: $($name:literal),+) => {
        &[$(($name, include_str!(concat!("../../", $folder, "/", $name, ".toml")))),+]
    };
}

#[derive(Debug)]
pub struct Edition {
    pub format: u32,
    /// Merged in this order, under every world.
    pub base: &'static [Embedded],
    pub worlds: &'static [Embedded],
    /// The files of rules that its worlds include.
    pub parts: &'static [Embedded],
}

const FIRST: Edition = Edition {
    format: 1,
    base: embedded!("worlds/format-1":
        "base/character", "base/needs", "base/work", "base/social", "base/things", "base/seasons",
        "base/economy", "base/danger", "base/mood", "base/story", "base/steward", "base/director"),
    worlds: embedded!("worlds/format-1":
        "meadow", "tutorial", "long-winter", "tavern", "rivals", "town", "metropolis", "example"),
    parts: &[],
};

/// The edition that `new`, the bundled worlds and the manual use.
pub const CURRENT: Edition = Edition {
    format: 2,
    base: embedded!("worlds":
        "base/character", "base/needs", "base/work", "base/social", "base/things", "base/seasons",
        "base/economy", "base/danger", "base/wounds", "base/enemies", "base/mood", "base/story",
        "base/steward", "base/director"),
    worlds: embedded!("worlds":
        "frontier", "meadow", "tutorial", "long-winter", "tavern", "rivals", "town", "metropolis", "example"),
    parts: embedded!("worlds":
        "frontier/vale", "frontier/fen", "frontier/pinewood", "frontier/upland", "frontier/wilds", "frontier/farming",
        "frontier/crafts", "frontier/homes", "frontier/know-how", "frontier/defence", "frontier/alarm", "frontier/guards",
        "frontier/line", "frontier/retreat", "frontier/wounded", "frontier/raiders", "frontier/neighbours",
        "frontier/troubles", "frontier/fires", "frontier/sickness", "frontier/dilemmas", "frontier/strangers",
        "frontier/errands", "frontier/debts", "frontier/ruins", "frontier/customs", "frontier/battles",
        "frontier/quarrels", "frontier/commissions", "frontier/trials",
        "frontier/progress", "frontier/stages", "frontier/ending", "frontier/plans", "frontier/steward", "frontier/rumours", "frontier/families",
        "frontier/ceremonies", "frontier/ambitions", "frontier/pastimes", "frontier/secrets", "frontier/scrapes", "frontier/voices", "frontier/arcs"),
};

/// What lies under a world that asks for a blank slate, in any format.
const BLANK: &[Embedded] = embedded!("worlds": "blank");

words! {
    /// Which rules lie under a world.
    pub enum Base {
        "colony" => Colony,
        "blank" => Blank,
    }
}

pub const EDITIONS: [&Edition; 2] = [&FIRST, &CURRENT];

impl Edition {
    /// The edition that a file asks for. A file that says nothing is of the first. One that is too new
    /// is refused here, since it would be full of unknown keys, and none of them the real problem.
    pub fn of(file: Value) -> Option<&'static Self> {
        let Some(written) = file.peek("format") else { return Some(&FIRST) };
        let format = written.count()?;
        if format == 0 {
            return written.refuse(
                "there is no format 0",
                format!("write `format = {}` for the current one", CURRENT.format),
            );
        }
        EDITIONS.into_iter().find(|edition| edition.format == format).or_else(|| {
            let problem = format!(
                "this file is in format {format}, but this version of Hearthmind reads only up to {}",
                CURRENT.format
            );
            written.refuse(problem, "use a newer version of Hearthmind")
        })
    }

    /// The rules that lie under a file of this edition.
    pub fn base_of(&self, file: Value) -> &'static [Embedded] {
        match file.peek("base").and_then(|base| base.word("base", &Base::NAMED)) {
            Some(Base::Blank) => BLANK,
            Some(Base::Colony) | None => self.base,
        }
    }

    /// The text of one of its bundled worlds, or of a file that one includes, such as `frontier/vale.toml`.
    pub fn world(&self, name: &str) -> Option<&'static str> {
        let name = fold(name);
        let part = || self.parts.iter().find(|(part, _)| name.strip_suffix(".toml") == Some(part));
        self.worlds.iter().find(|(bundled, _)| *bundled == name).or_else(part).map(|&(_, text)| text)
    }

    pub fn world_names(&self) -> impl Iterator<Item = &'static str> + Clone + use<> {
        self.worlds.iter().map(|&(name, _)| name)
    }
}
