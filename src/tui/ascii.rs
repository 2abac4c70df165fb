//! `--ascii`. The panels draw as they always do, and then each cell is given its nearest ASCII.

use ratatui::buffer::Buffer;
use ratatui::style::Modifier;
use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthStr;

const LIKENESSES: [(&str, char); 23] = [
    ("─━—–−", '-'),
    ("│┃▏╵┤├", '|'),
    ("╭╮╰╯┏┓┗┛└┌┐┘┬┴┼†", '+'),
    ("→►▸›»", '>'),
    ("←◄◂‹«", '<'),
    ("↑▲▴", '^'),
    ("↓▾▼", 'v'),
    ("↗↙", '/'),
    ("↖↘", '\\'),
    ("█▉▊▋▇▆", '#'),
    ("▌▍▎▅", '='),
    ("▄▃", '-'),
    ("▂▁", '_'),
    ("░▒", ':'),
    ("·", '.'),
    ("…", '~'),
    ("×", 'x'),
    ("●•", '*'),
    ("○", 'o'),
    ("◐", '@'),
    ("☼", '*'),
    ("☾", '('),
    ("▀", '"'),
];

fn nearest(letter: char) -> char {
    match letter {
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        // Braille, by where most of its dots are.
        '\u{2800}' => ' ',
        '\u{2801}'..='\u{28ff}' => match (u32::from(letter) & 0x1b != 0, u32::from(letter) & 0xe4 != 0) {
            (true, true) => ':',
            (true, false) => '\'',
            (false, _) => '.',
        },
        _ => {
            let like =
                LIKENESSES.iter().find(|(letters, _)| letters.contains(letter)).map(|&(_, ascii)| ascii);
            like.or_else(|| letter.nfd().next().filter(char::is_ascii)).unwrap_or('?')
        }
    }
}

pub fn convert(buffer: &mut Buffer) {
    let mut covered = 0;
    for cell in &mut buffer.content {
        if covered > 0 {
            // The second half of a wide character.
            cell.set_char('?').modifier = Modifier::empty();
            covered -= 1;
        } else if let Some(letter) = cell.symbol().chars().next().filter(|_| !cell.symbol().is_ascii()) {
            covered = cell.symbol().width().saturating_sub(1);
            cell.set_char(nearest(letter));
        }
    }
}
