//! Small helpers for names and sentences.

/// The form in which names are compared: letter case and stray spaces do not matter.
pub fn fold(name: &str) -> String {
    name.trim().to_lowercase()
}

/// Text that is safe to print: nothing in it can act as a terminal's escape sequence.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() && c != '\n' && c != '\t' { '?' } else { c }).collect()
}

/// The option that `typed` is most likely a slip for.
pub fn closest<'a>(typed: &str, options: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = fold(typed);
    let tolerated = (typed.chars().count() / 3).clamp(1, 3);
    let near_in_length =
        options.into_iter().filter(|option| option.len().abs_diff(typed.len()) <= 4 * tolerated);
    let rated = near_in_length.map(|option| (strsim::damerau_levenshtein(&typed, &fold(option)), option));
    rated.filter(|&(slips, _)| slips <= tolerated).min_by_key(|&(slips, _)| slips).map(|(_, option)| option)
}

/// What to tell someone who typed a name that is not among `options`.
pub fn suggest<'a>(typed: &str, options: impl IntoIterator<Item = &'a str> + Clone) -> String {
    const LISTED: usize = 24;
    if let Some(meant) = closest(typed, options.clone()) {
        return format!("did you mean `{meant}`?");
    }
    let listed: Vec<&str> = options.into_iter().take(LISTED + 1).collect();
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

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// "1 step", "2 steps".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A span of game time, roughly: "40 min", "3 h", "2 days".
pub fn duration(ticks: u32) -> String {
    match ticks {
        0..120 => format!("{ticks} min"),
        120..2880 => format!("{} h", ticks / 60),
        _ => format!("{} days", ticks / super::TICKS_PER_DAY),
    }
}
