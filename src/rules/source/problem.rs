//! Mistakes in files, collected so that all of them are reported at once.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeSet;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::base::{Table, define_id, text};

define_id! { FileNumber: u32; }

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct FileId {
    number: FileNumber,
    /// It comes with the game, and is not the author's to mend.
    pub is_built_in: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub file: FileId,
    pub start: usize,
    pub end: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Problem {
    pub severity: Severity,
    pub span: Span,
    pub message: String,
    pub help: String,
}

/// Shared by everything that reads one world. A shared definition is read once for each use, so it
/// is a set: errors first, then in the order of the files.
#[derive(Debug, Default)]
pub struct Problems {
    first: RefCell<BTreeSet<Problem>>,
    /// How many more there have been than are kept.
    more: Cell<usize>,
    /// Remarks that are no fault of the file, and that only `check` shows.
    notes: RefCell<BTreeSet<(Span, String)>>,
}

impl Problems {
    pub const MOST_SHOWN: usize = 100;

    pub fn add(&self, severity: Severity, span: Span, message: String, help: String) {
        let mut first = self.first.borrow_mut();
        first.insert(Problem { severity, span, message, help });
        if first.len() > Self::MOST_SHOWN {
            first.pop_last();
            self.more.set(self.more.get() + 1);
        }
    }

    pub fn add_note(&self, span: Span, text: String) {
        self.notes.borrow_mut().insert((span, text));
    }

    /// Each ready to print.
    pub fn notes(&self, sources: &Sources) -> Vec<String> {
        let shown = |(span, note): &(Span, String)| {
            text::printable(&format!("note: {}: {note}", sources.line_of(*span)))
        };
        self.notes.borrow().iter().take(Self::MOST_SHOWN).map(shown).collect()
    }

    pub fn count(&self) -> usize {
        self.first.borrow().len() + self.more.get()
    }

    pub fn first_error(&self) -> Option<String> {
        self.first
            .borrow()
            .first()
            .filter(|first| first.severity == Severity::Error)
            .map(|first| first.message.clone())
    }

    pub fn has_errors(&self) -> bool {
        self.first_error().is_some()
    }

    /// Each ready to print. If any is an error, they are one text that ends by counting those.
    pub fn report(&self, sources: &Sources) -> Result<Vec<String>, String> {
        let (first, is_cut_short) = (self.first.borrow(), self.more.get() > 0);
        let mut shown: Vec<String> = first.iter().map(|problem| sources.show(problem)).collect();
        if is_cut_short {
            shown.push(format!("Only the first {} problems are shown.", Self::MOST_SHOWN));
        }
        match first.iter().filter(|problem| problem.severity == Severity::Error).count() {
            0 => Ok(shown),
            Self::MOST_SHOWN if is_cut_short => Err(shown.join("\n\n")),
            errors => Err(format!(
                "{}\n\n{} found",
                shown.join("\n\n"),
                crate::base::english::counted(errors, "error")
            )),
        }
    }
}

#[derive(Debug)]
struct File {
    name: String,
    text: String,
    line_starts: OnceCell<Vec<u32>>,
}

impl File {
    /// The number of the line that a byte is on, and where that line starts.
    fn line_at(&self, byte: usize) -> (usize, usize) {
        let breaks = || self.text.match_indices('\n').map(|(newline, _)| newline as u32 + 1);
        let starts = self.line_starts.get_or_init(|| [0].into_iter().chain(breaks()).collect());
        let number = starts.partition_point(|&start| start as usize <= byte);
        (number, starts[number - 1] as usize)
    }
}

/// The text of every file that went into a world.
#[derive(Debug, Default)]
pub struct Sources(Table<FileNumber, File>);

impl Sources {
    pub fn add(&mut self, name: &str, text: String) -> FileId {
        let number = self.0.push(File { name: name.to_owned(), text, line_starts: OnceCell::new() });
        FileId { number, is_built_in: false }
    }

    pub fn add_built_in(&mut self, name: &str, text: &str) -> FileId {
        FileId { is_built_in: true, ..self.add(name, text.to_owned()) }
    }

    pub fn text(&self, file: FileId) -> &str {
        &self.0[file.number].text
    }

    /// `FILE:LINE`.
    pub fn line_of(&self, span: Span) -> String {
        let file = &self.0[span.file.number];
        format!("{}:{}", file.name, file.line_at(span.start).0)
    }

    /// The problem with its file, line, column and marked text.
    fn show(&self, problem: &Problem) -> String {
        /// Of a longer line only the stretch around the problem is shown.
        const CONTEXT: usize = 2000;
        let file = &self.0[problem.span.file.number];
        let start = file.text.floor_char_boundary(problem.span.start);
        let (number, line_start) = file.line_at(start);
        let from = file.text.floor_char_boundary(line_start.max(start.saturating_sub(CONTEXT)));
        // A table or a map may span hundreds of lines; its first says enough.
        let line = file.text[from..file.text.floor_char_boundary(start + CONTEXT)]
            .split('\n')
            .next()
            .unwrap_or_default();
        let marked =
            start - from..line.ceil_char_boundary(problem.span.end.saturating_sub(from).max(start - from));
        let snippet = Snippet::source(line)
            .line_start(number)
            .path(&file.name)
            .annotation(AnnotationKind::Primary.span(marked));
        let level = match problem.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let [message, help] =
            [&problem.message, &problem.help].map(|text| text::fit(text, 600).trim_end().to_owned());
        let report = level.primary_title(&message).element(snippet).element(Level::HELP.message(&help));
        let shown = text::printable(&Renderer::plain().render(&[report]));
        let (seen, skipped) =
            (file.text[from..start].chars().count() + 1, file.text[line_start..from].chars().count());
        shown.replacen(&format!(":{number}:{seen}\n"), &format!(":{number}:{}\n", seen + skipped), 1)
    }
}
