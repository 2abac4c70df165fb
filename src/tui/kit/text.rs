//! Fitting words into room. Nothing is cut in the middle of a word while there is another way.

use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::base::text::fit;

pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let options = textwrap::Options::new(width.max(2)).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text.trim(), options)
        .into_iter()
        .filter(|line| !line.is_empty())
        .map(String::from)
        .collect()
}

pub fn paragraph(text: &str, width: usize, style: Style) -> Vec<Line<'static>> {
    hanging(Span::default(), text, width, style)
}

/// A paragraph that follows `lead` on its first line, and is indented as far on the others.
pub fn hanging(lead: Span<'static>, text: &str, width: usize, style: Style) -> Vec<Line<'static>> {
    let indent = Span::raw(" ".repeat(lead.width()));
    let lines = wrap(text, width.saturating_sub(lead.width()));
    let leads = std::iter::once(lead).chain(std::iter::repeat(indent));
    leads.zip(lines).map(|(lead, text)| Line::from(vec![lead, Span::styled(text, style)])).collect()
}

/// At most `width` cells. If it must be cut, whole words go and an ellipsis stands for them.
pub fn shortened(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.to_owned();
    }
    let ends = text.match_indices(' ').map(|(end, _)| text[..end].trim_end_matches([',', ':', ';', ' ']));
    match ends.take_while(|start| start.width() < width).last() {
        Some(start) => format!("{start}…"),
        None => fit(text, width),
    }
}

/// The same, filled out to exactly `width` cells.
pub fn padded(text: &str, width: usize) -> String {
    fit(&shortened(text, width), width)
}

/// The first of several ways to say a thing that there is room for.
pub fn first_that_fits(ways: &[impl AsRef<str>], width: usize) -> String {
    let mut ways = ways.iter().map(AsRef::as_ref);
    let last = ways.clone().next_back().unwrap_or_default();
    ways.find(|way| way.width() <= width).map_or_else(|| shortened(last, width), str::to_owned)
}

/// As many of its sentences as fit in some lines. If the first does not, none.
pub fn whole_sentences(text: &str, width: usize, height: usize) -> Vec<String> {
    let ends = text.match_indices(". ").map(|(stop, _)| stop + 1).chain([text.len()]);
    ends.map(|end| wrap(&text[..end], width))
        .take_while(|lines| lines.len() <= height)
        .last()
        .unwrap_or_default()
}

/// One line with a part at each end.
pub fn between(left: Line<'static>, right: Span<'static>, width: usize) -> Line<'static> {
    let gap = Span::raw(" ".repeat(width.saturating_sub(left.width() + right.width())));
    Line { spans: [left.spans, vec![gap, right]].concat(), ..left }
}

/// Two columns as one. The second begins at `indent`.
pub fn side_by_side(
    mut left: Vec<Line<'static>>,
    right: Vec<Line<'static>>,
    indent: usize,
) -> Vec<Line<'static>> {
    left.resize(left.len().max(right.len()), Line::default());
    let spans = |line: Line<'static>| {
        Vec::from_iter(
            line.spans.into_iter().map(|span| Span::styled(span.content, line.style.patch(span.style))),
        )
    };
    let rows = left.into_iter().zip(right.into_iter().chain(std::iter::repeat(Line::default())));
    rows.map(|(left, right)| {
        let gap = Span::raw(" ".repeat(indent.saturating_sub(left.width())));
        Line::from([spans(left), vec![gap], spans(right)].concat())
    })
    .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_gives_way_by_whole_words_and_whole_sentences() {
        assert_eq!(shortened("hauling stone, slowly", 15), "hauling stone…");
        assert_eq!(first_that_fits(&["getting something to eat", "eat"], 12), "eat");
        assert_eq!(
            whole_sentences("Ada is tired. It is night. She sleeps.", 14, 2),
            ["Ada is tired.", "It is night."]
        );
    }
}
