//! Small helpers for names and sentences.

use unicode_normalization::{UnicodeNormalization, is_nfc};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Characters that copying from a web page leaves behind, and that mean nothing in a name.
pub const INVISIBLE: [char; 4] = ['\u{ad}', '\u{200b}', '\u{2060}', '\u{feff}'];

/// With each accent as part of its letter, whichever way the system that typed it stores them.
pub fn composed(text: String) -> String {
    if text.is_ascii() || is_nfc(&text) { text } else { text.nfc().collect() }
}

/// The form in which names are compared: letter case and stray spaces do not matter.
pub fn fold(name: &str) -> String {
    let name = name.trim().to_lowercase();
    if name.bytes().all(|byte| byte.is_ascii_graphic()) {
        return name;
    }
    composed(Vec::from_iter(name.replace(INVISIBLE, "").split_whitespace()).join(" "))
}

/// False for what a terminal would obey: control characters, and those that reverse the text after them.
pub fn is_printable(letter: char) -> bool {
    !letter.is_control() && !matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text that is safe to print: nothing in it can act as a terminal's escape sequence.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if is_printable(c) || c == '\n' || c == '\t' { c } else { '?' }).collect()
}

/// A suggestion is looked for among this many options at most.
const MOST_COMPARED: usize = 2000;

/// The option that `typed` is most likely a slip for.
pub fn closest<'a>(typed: &str, options: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    /// Comparing costs the product of two lengths, for each option.
    const LONGEST: usize = 80;
    let typed = Some(fold(typed)).filter(|typed| typed.len() <= LONGEST)?;
    let tolerated = (typed.chars().count() / 3).clamp(1, 3);
    let options = options
        .into_iter()
        .take(MOST_COMPARED)
        .filter(|option| option.len().abs_diff(typed.len()) <= 4 * tolerated);
    let rated = options.map(|option| (strsim::osa_distance(&typed, &fold(option)), option));
    rated.filter(|&(slips, _)| slips <= tolerated).min_by_key(|&(slips, _)| slips).map(|(_, option)| option)
}

/// What to tell someone who typed a name that is not among `options`.
pub fn suggest<'a>(typed: &str, options: impl IntoIterator<Item = &'a str>) -> String {
    suggest_among(typed, &Vec::from_iter(options.into_iter().take(MOST_COMPARED)))
}

/// Not generic, so that it is compiled once for all of its many callers.
fn suggest_among(typed: &str, options: &[&str]) -> String {
    const LISTED: usize = 24;
    if let Some(meant) = closest(typed, options.iter().copied()) {
        return format!("did you mean `{meant}`?");
    }
    let listed = &options[..options.len().min(LISTED + 1)];
    // A list that is cut short may leave out the very name, so those with the typed word in them are looked for.
    let word = Some(fold(typed)).filter(|word| listed.len() > LISTED && word.len() >= 3);
    let alike =
        word.map(|word| Vec::from_iter(options.iter().copied().filter(|it| it.contains(&word)).take(3)));
    if let Some(alike) = alike.filter(|it| !it.is_empty()) {
        return format!("did you mean `{}`?", alike.join("` or `"));
    }
    match listed.len() {
        0 => "there are none to choose from".to_owned(),
        1..=LISTED => format!("choose from: {}", listed.join(", ")),
        _ => format!("choose from: {}, and others", listed[..LISTED].join(", ")),
    }
}

/// A name from the rules as it reads in a sentence: `dice_table` is "dice table".
pub fn spaced(name: &str) -> String {
    name.replace('_', " ")
}

/// The name and the unit in a chart's title, which is a percentage if it ends in " %".
pub fn title_and_unit(title: &str) -> (&str, &'static str) {
    title.strip_suffix(" %").map_or((title, ""), |name| (name, "%"))
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A span of game time, roughly: "40 min", "3 h", "2 days".
pub fn duration(ticks: u32) -> String {
    match ticks {
        0..120 => format!("{ticks} min"),
        120..2880 => format!("{} h", ticks / 60),
        _ => format!("{} days", ticks / super::TICKS_PER_DAY),
    }
}

/// The same decimal as a wider number: 0.47, where a cast would give 0.4699999988.
pub fn tidy(number: f32) -> f64 {
    number.to_string().parse().unwrap_or(number.into())
}

/// "1st", "12th", "22nd".
pub fn ordinal(number: usize) -> String {
    let ending = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}

/// "a", "a, and b", "a, b, and c".
pub fn joined(clauses: &[String]) -> String {
    match clauses {
        [] => String::new(),
        [only] => only.clone(),
        [first @ .., last] => format!("{}, and {last}", first.join(", ")),
    }
}

/// A reading with no more digits than matter: "7", "0.35", "36.2".
pub fn reading(value: f32) -> String {
    let digits = if value.abs() < 10.0 { format!("{value:.2}") } else { format!("{value:.1}") };
    digits.trim_end_matches('0').trim_end_matches('.').replace("-0", if value > -0.005 { "0" } else { "-0" })
}

/// The start of `text` that fits in `width` cells.
pub fn clip(text: &str, width: usize) -> &str {
    let mut used = 0;
    let end = text.char_indices().find(|(_, letter)| {
        used += letter.width().unwrap_or(0);
        used > width
    });
    &text[..end.map_or(text.len(), |(end, _)| end)]
}

/// Exactly `width` cells: padded, or cut with an ellipsis.
pub fn fit(text: &str, width: usize) -> String {
    let shown = if text.width() > width && width > 0 {
        format!("{}…", clip(text, width - 1))
    } else {
        clip(text, width).to_owned()
    };
    format!("{shown}{}", " ".repeat(width - shown.width().min(width)))
}
