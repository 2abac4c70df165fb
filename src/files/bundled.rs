//! The worlds and base rules that are built into the binary.

use crate::base::text::fold;

macro_rules! embedded {
    ($($name:literal),+) => { [$(($name, include_str!(concat!("../../worlds/", $name, ".toml")))),+] };
}

pub const WORLDS: [(&str, &str); 8] =
    embedded!("meadow", "tutorial", "long-winter", "tavern", "rivals", "town", "metropolis", "example");

/// Merged in this order, under every world.
pub const BASE_RULES: [(&str, &str); 12] = embedded!(
    "base/character",
    "base/needs",
    "base/work",
    "base/social",
    "base/things",
    "base/seasons",
    "base/economy",
    "base/danger",
    "base/mood",
    "base/story",
    "base/steward",
    "base/director"
);

pub fn world(name: &str) -> Option<&'static str> {
    WORLDS.iter().find(|(bundled, _)| *bundled == fold(name)).map(|&(_, text)| text)
}

/// What `hearthmind new` writes.
pub const STARTER: &str = include_str!("../../worlds/starter.toml");

/// The base rules as one file.
pub fn base_rules() -> String {
    let heading = "# The base rules, which lie under every world. Include this file from a world, change what you like,\n\
                   # and delete the rest: what is left out stays as it is built in.\n";
    BASE_RULES.iter().fold(heading.to_owned(), |all, (_, text)| format!("{all}\n{text}"))
}

/// A bundled world's `about` line.
pub fn about(text: &str) -> String {
    let table: toml::Table = text.parse().unwrap_or_default();
    table.get("about").and_then(toml::Value::as_str).unwrap_or_default().to_owned()
}
