//! What is sent to the terminal: a whole frame at a time, with the basic colours in their own codes.

use std::io::{self, Write};

/// Crossterm writes the sixteen basic colours as entries of the table of 256, which a terminal that has
/// only sixteen need not understand. This rewrites them on the way out.
pub struct Output<W> {
    terminal: W,
    pending: Vec<u8>,
}

impl<W> Output<W> {
    pub fn new(terminal: W) -> Self {
        Self { terminal, pending: Vec::new() }
    }
}

impl<W: Write> Write for Output<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.pending.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let frame = with_basic_codes(&String::from_utf8_lossy(&self.pending));
        self.pending.clear();
        self.terminal.write_all(frame.as_bytes())?;
        self.terminal.flush()
    }
}

fn with_basic_codes(frame: &str) -> String {
    let mut sequences = frame.split("\x1b[");
    let mut rewritten = sequences.next().unwrap_or_default().to_owned();
    for sequence in sequences {
        let (codes, rest) = sequence.split_at(sequence.find(char::is_alphabetic).unwrap_or(0));
        rewritten += "\x1b[";
        if rest.starts_with('m') && codes.contains("8;5;") {
            rewritten += &basic(&Vec::from_iter(codes.split(';'))).join(";");
        } else {
            rewritten += codes;
        }
        rewritten += rest;
    }
    rewritten
}

fn basic(codes: &[&str]) -> Vec<String> {
    let (first, rest) = match codes {
        [] => return Vec::new(),
        [layer @ ("38" | "48"), "5", index, rest @ ..] if let Ok(index @ 0..16) = index.parse::<u8>() => {
            let black = if *layer == "38" { 30 } else { 40 };
            ((black + index % 8 + index / 8 * 60).to_string(), rest)
        }
        ["38" | "48", "5", _, rest @ ..] => (codes[..3].join(";"), rest),
        ["38" | "48", "2", _, _, _, rest @ ..] => (codes[..5].join(";"), rest),
        [code, rest @ ..] => ((*code).to_owned(), rest),
    };
    [vec![first], basic(rest)].concat()
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_basic_colours_are_rewritten_and_never_the_text() {
        for (written, sent) in [
            ("\x1b[38;5;1;48;5;12mred", "\x1b[31;104mred"),
            ("\x1b[38;5;16;49m38;5;1m", "\x1b[38;5;16;49m38;5;1m"),
            ("\x1b[38;2;48;5;1m\x1b[38;5H", "\x1b[38;2;48;5;1m\x1b[38;5H"),
        ] {
            assert_eq!(super::with_basic_codes(written), sent);
        }
    }
}
