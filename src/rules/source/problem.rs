//! Mistakes in files, collected so that all of them are reported at once.

use std::cell::RefCell;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::base::{Table, define_id, text};

define_id! { FileId: u32; }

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
    pub help: Option<String>,
}

/// Shared by everything that reads one world.
#[derive(Debug, Default)]
pub struct Problems(RefCell<Vec<Problem>>);

impl Problems {
    pub fn add(&self, severity: Severity, span: Span, message: String, help: Option<String>) {
        self.0.borrow_mut().push(Problem { severity, span, message, help });
    }

    pub fn has_errors(&self) -> bool {
        self.0.borrow().iter().any(|problem| problem.severity == Severity::Error)
    }

    /// Errors first, then in the order of the files. A shared definition is read once for each use,
    /// so repeats are dropped.
    pub fn take(&self) -> Vec<Problem> {
        let mut problems = self.0.take();
        problems.sort();
        problems.dedup();
        problems
    }
}

#[derive(Debug)]
struct File {
    name: String,
    text: String,
}

/// The text of every file that went into a world.
#[derive(Debug, Default)]
pub struct Sources(Table<FileId, File>);

impl Sources {
    pub fn add(&mut self, name: &str, text: String) -> FileId {
        self.0.push(File { name: name.to_owned(), text })
    }

    pub fn text(&self, file: FileId) -> &str {
        &self.0[file].text
    }

    /// `FILE:LINE`.
    pub fn line_of(&self, span: Span) -> String {
        let file = &self.0[span.file];
        format!(
            "{}:{}",
            file.name,
            1 + file.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count()
        )
    }

    /// The problem with its file, line, column and marked text.
    pub fn show(&self, problem: &Problem) -> String {
        let file = &self.0[problem.span.file];
        let start = file.text.floor_char_boundary(problem.span.start);
        // A table or a map may span hundreds of lines; its first says enough.
        let line_end = file.text[start..].find('\n').map_or(file.text.len(), |length| start + length);
        let end = file.text.ceil_char_boundary(problem.span.end.clamp(start, line_end));
        let level = match problem.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let marked =
            Snippet::source(&file.text).path(&file.name).annotation(AnnotationKind::Primary.span(start..end));
        let help = problem.help.iter().map(|help| Level::HELP.message(help));
        let report = level.primary_title(&problem.message).element(marked).elements(help);
        text::printable(&Renderer::plain().render(&[report]))
    }
}
