//! The worlds and base rules that are built into the binary.

use crate::base::text::fold;

macro_rules! embedded {
    ($($name:literal),+) => { [$(($name, include_str!(concat!("../../worlds/", $name, ".toml")))),+] };
}

pub const WORLDS: [(&str, &str); 4] = embedded!("meadow", "tavern", "rivals", "example");

/// Merged in this order, under every world.
pub const BASE_RULES: [(&str, &str); 5] =
    embedded!("base/character", "base/needs", "base/work", "base/social", "base/things");

pub fn world(name: &str) -> Option<&'static str> {
    WORLDS.iter().find(|(bundled, _)| *bundled == fold(name)).map(|&(_, text)| text)
}
