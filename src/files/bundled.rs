//! The worlds and base rules that players are offered, which are those of the current edition.

use super::edition::{CURRENT, Embedded};

pub const WORLDS: &[Embedded] = CURRENT.worlds;

/// What `hearthmind new` writes.
pub const STARTER: &str = include_str!("../../worlds/starter.toml");

pub fn world(name: &str) -> Option<&'static str> {
    CURRENT.world(name)
}

/// The base rules as one file.
pub fn base_rules() -> String {
    let heading = format!(
        "# The base rules, which lie under every world of format {0}. Include this file from a world, change\n\
         # what you like, and delete the rest: what is left out stays as it is built in.\n\nformat = {0}\n",
        CURRENT.format
    );
    CURRENT.base.iter().fold(heading, |all, (_, text)| format!("{all}\n{text}"))
}

/// A bundled world's `about` line.
pub fn about(text: &str) -> String {
    let table: toml::Table = text.parse().unwrap_or_default();
    table.get("about").and_then(toml::Value::as_str).unwrap_or_default().to_owned()
}
