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

    if code.trim_start().starts_with("```") {
        named(
            "this line is a Markdown code fence, and not part of the world",
            "delete it, and the one at the other end",
        )
    } else if code.contains(['“', '”', '‘', '’', '„', '«', '»']) {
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
    } else if values().any(|value| value.trim_end_matches([',', '}', ' ']).ends_with('%')) {
        plain("write the number without %")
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

/// Each takes over a kilobyte to parse, however short it is.
pub const MOST_TABLES: usize = 500_000;

/// What one pass over the brackets and quotes can tell, before any memory is spent.
#[derive(Default)]
pub struct Outline {
    /// The first bracket or long text that is still open at the end, and what would close it.
    pub unclosed: Option<(usize, &'static str)>,
    pub too_many_at: Option<usize>,
}

impl Outline {
    pub fn of(text: &str) -> Self {
        let (bytes, mut at, mut tables, mut depth, mut outline) =
            (text.as_bytes(), 0, 0, 0usize, Self::default());
        // Gives where what ends a text or a comment lies, if anything does.
        let find = |from: usize, closer: &str, ends_with_line: bool| {
            let mut at = from;
            while at < bytes.len()
                && !bytes[at..].starts_with(closer.as_bytes())
                && !(ends_with_line && bytes[at] == b'\n')
            {
                at += if bytes[at] == b'\\' && closer.starts_with('"') { 2 } else { 1 };
            }
            (at < bytes.len()).then_some(at)
        };
        while let Some(&byte) = bytes.get(at) {
            let long =
                ["'''", "\"\"\""].into_iter().find(|quotes| bytes[at..].starts_with(quotes.as_bytes()));
            match (long, byte) {
                (Some(quotes), _) => match find(at + 3, quotes, false) {
                    Some(end) => at = end + 2,
                    None => return Self { unclosed: Some((at, quotes)), ..outline },
                },
                (None, b'\'') => at = find(at + 1, "'", true).unwrap_or(bytes.len()),
                (None, b'"') => at = find(at + 1, "\"", true).unwrap_or(bytes.len()),
                (None, b'#') => at = find(at, "\n", true).unwrap_or(bytes.len()),
                (None, b'[' | b'{') => {
                    tables += usize::from(byte == b'{' || depth == 0 && (at == 0 || bytes[at - 1] == b'\n'));
                    if depth == 0 {
                        outline.unclosed = Some((at, if byte == b'[' { "]" } else { "}" }));
                    }
                    depth += 1;
                }
                (None, b']' | b'}') => {
                    depth = depth.saturating_sub(1);
                    outline.unclosed.take_if(|_| depth == 0);
                }
                _ => {}
            }
            if tables > MOST_TABLES {
                return Self { too_many_at: Some(at), ..outline };
            }
            at += 1;
        }
        outline
    }
}
