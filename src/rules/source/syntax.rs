//! Naming the likely cause of a syntax error, which often comes from a word processor or a locale.

/// What to call the parser's complaint about this line, and what to do.
pub fn diagnose(line: &str, complaint: &str) -> (String, &'static str) {
    let code = line.split(" #").next().unwrap_or_default();
    let values = || code.split('=').skip(1).map(str::trim);
    let starts_with_digit = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
    let has_decimal_comma = values().any(|value| {
        let after_whole = value.trim_start_matches('-').trim_start_matches(|c: char| c.is_ascii_digit());
        starts_with_digit(value.trim_start_matches('-'))
            && after_whole.strip_prefix(',').is_some_and(starts_with_digit)
    });
    let is_word = |words: &[&str]| {
        values().any(|value| words.iter().any(|word| value.to_lowercase().starts_with(word)))
    };
    let named = |cause: &str, help| (cause.to_owned(), help);
    let plain = |help| (complaint.to_owned(), help);

    if code.contains(['“', '”', '‘', '’', '„', '«', '»']) {
        named("this line has curly quotes", "TOML needs straight ones: \" or '")
    } else if code.contains(['\u{a0}', '\u{202f}', '\u{3000}']) {
        named("this line has a non-breaking or a wide space", "replace it with an ordinary one")
    } else if code.contains(crate::base::text::INVISIBLE) {
        named("this line has an invisible character", "type the line again")
    } else if code.contains(['−', '–', '—']) {
        named("this line has a typographic dash", "write a minus as a plain hyphen: -0.5")
    } else if has_decimal_comma {
        named(
            "this number has a comma in it",
            "write a decimal point, not a comma (0.5), and put lists in brackets ([3, 4])",
        )
    } else if values()
        .any(|value| value.trim_start_matches('-').strip_prefix('.').is_some_and(starts_with_digit))
    {
        plain("write a 0 before the point: 0.5")
    } else if complaint.contains("duplicate") {
        plain("keep one of the two; a list of tables takes a [[header]] in double brackets")
    } else if complaint.contains("escape") {
        plain("write a backslash twice, or put the text in 'single quotes'")
    } else if is_word(&["true", "false", "yes", "no "]) {
        plain("write true or false, in small letters")
    } else if !code.is_ascii() && !code.split('=').next().unwrap_or_default().is_ascii() {
        plain("put a key that is not plain English letters in \"quotes\"")
    } else if !code.contains('=') && !code.trim_start().starts_with('[') {
        plain(
            "write key = value; if this line goes on from the one above, check the quotes and brackets there",
        )
    } else {
        plain("text goes in \"quotes\", a list in [brackets] with commas, and a table in { braces }")
    }
}
