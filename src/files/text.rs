//! Reading text as people really save it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// In bytes, for a world and all that it includes.
pub const LARGEST_WORLD: usize = 32 << 20;

/// UTF-8 or UTF-16, with or without a byte order mark, and with any style of line ending.
pub fn read(path: &Path, most_bytes: usize) -> Result<String, String> {
    let name = path.display();
    if path.is_dir() {
        return Err(format!("{name}: this is a folder, not a file"));
    }
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(most_bytes as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| format!("{name}: {error}"))?;
    if bytes.len() > most_bytes {
        return Err(format!("{name}: a world and its includes can be at most {} MiB", LARGEST_WORLD >> 20));
    }
    // A world file begins with ASCII, so in UTF-16 one of its first two bytes is zero.
    let (encoding, mark_length) = Encoding::for_bom(&bytes).unwrap_or(match bytes[..] {
        [1..=127, 0, ..] => (UTF_16LE, 0),
        [0, 1..=127, ..] => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    });
    let (text, is_malformed) = encoding.decode_without_bom_handling(&bytes[mark_length..]);
    if is_malformed {
        let line =
            1 + text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default().matches('\n').count();
        return Err(format!(
            "{name}:{line}: this is not {} text; if it is in a legacy encoding, save it as UTF-8",
            encoding.name()
        ));
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}
