//! Reading text as people really save it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::Error;
use crate::base::text::{composed, printable};

/// In bytes, for a world and all that it includes.
pub const LARGEST_WORLD: usize = 32 << 20;

pub struct Unreadable {
    pub problem: String,
    pub help: &'static str,
}

impl From<Unreadable> for Error {
    fn from(Unreadable { problem, help }: Unreadable) -> Self {
        Self(printable(&format!("error: {problem}\n  = help: {help}")))
    }
}

pub fn too_large(name: impl std::fmt::Display) -> Unreadable {
    let problem = format!("{name}: a world and its includes can be at most {} MiB", LARGEST_WORLD >> 20);
    Unreadable { problem, help: "a large map takes no room if it is generated, with `size`" }
}

/// UTF-8 or UTF-16, with or without a byte order mark.
pub fn read(path: &Path, most_bytes: usize) -> Result<String, Unreadable> {
    let name = path.display();
    if path.is_dir() {
        return Err(Unreadable {
            problem: format!("{name}: this is a folder, not a file"),
            help: "name a file in it",
        });
    } else if path.metadata().is_ok_and(|file| file.len() > most_bytes as u64) {
        return Err(too_large(name));
    }
    // A pipe has no length to ask for.
    let mut bytes = Vec::new();
    File::open(path).and_then(|file| file.take(most_bytes as u64 + 1).read_to_end(&mut bytes)).map_err(
        |error| Unreadable {
            problem: format!("{name}: {error}"),
            help: "check its name and who may read it",
        },
    )?;
    if bytes.len() > most_bytes {
        return Err(too_large(name));
    }
    // A world file begins with ASCII, so in UTF-16 one of its first two bytes is zero.
    let (encoding, mark_length) = Encoding::for_bom(&bytes).unwrap_or(match bytes[..] {
        [1..=127, 0, ..] => (UTF_16LE, 0),
        [0, 1..=127, ..] => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    });
    let (text, is_malformed) = encoding.decode_without_bom_handling(&bytes[mark_length..]);
    let text = tidied(&text);
    match text.find(|letter| letter == '\0' || (is_malformed && letter == char::REPLACEMENT_CHARACTER)) {
        None => Ok(text),
        Some(bad) => {
            let line_start = text[..bad].rfind('\n').map_or(0, |newline| newline + 1);
            let (line, column) =
                (1 + text[..bad].matches('\n').count(), 1 + text[line_start..bad].chars().count());
            let shown =
                text[line_start..].lines().next().unwrap_or_default().chars().take(70).collect::<String>();
            Err(Unreadable {
                problem: format!("{name}:{line}:{column}: this is not {} text: {shown}", encoding.name()),
                help: "if it is in a legacy encoding, such as Windows-1252, save it as UTF-8",
            })
        }
    }
}

/// With one style of line ending, and one way of writing accents.
pub fn tidied(text: &str) -> String {
    composed(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}
