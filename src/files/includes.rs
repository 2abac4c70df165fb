//! Gathering rules in order: the base, then includes, then the file's own.

use std::path::{Path, PathBuf};

use super::{bundled, text};
use crate::base::text::suggest;
use crate::rules::source::{Node, Problems, Sources, Value};

const DEEPEST: usize = 8;

pub struct Gatherer<'a> {
    sources: &'a mut Sources,
    problems: &'a Problems,
    rules: Node,
    /// Nothing outside the world's own folder may be included.
    folder: Option<PathBuf>,
    /// The files being read, outermost first.
    open: Vec<PathBuf>,
    done: Vec<PathBuf>,
    bytes_left: usize,
    /// Every file that was read or looked for.
    files: &'a mut Vec<PathBuf>,
}

impl<'a> Gatherer<'a> {
    /// Takes `rules` and `include` out of `world`, and gives the merged rules.
    pub fn gather(
        world: &mut Node,
        path: Option<&Path>,
        bytes: usize,
        sources: &'a mut Sources,
        problems: &'a Problems,
        files: &'a mut Vec<PathBuf>,
    ) -> Node {
        let path = path.and_then(|path| path.canonicalize().ok());
        let mut gatherer = Self {
            sources,
            problems,
            rules: Node::empty_table(),
            folder: path.as_deref().and_then(Path::parent).map(Path::to_owned),
            open: path.into_iter().collect(),
            done: Vec::new(),
            files,
            bytes_left: text::LARGEST_WORLD.saturating_sub(bytes),
        };
        for (name, text) in bundled::BASE_RULES {
            gatherer.add_text(&format!("{name}.toml"), text.to_owned(), None);
        }
        let folder = gatherer.folder.clone();
        gatherer.add_tree(world, folder.as_deref());
        gatherer.rules
    }

    /// Gives what the file holds besides its rules.
    fn add_text(&mut self, name: &str, text: String, folder: Option<&Path>) -> Option<Node> {
        let file = self.sources.add(name, text);
        let mut tree = Node::parse(file, self.sources.text(file), self.problems)?;
        self.add_tree(&mut tree, folder);
        Some(tree)
    }

    fn add_tree(&mut self, tree: &mut Node, folder: Option<&Path>) {
        if let Some(includes) = tree.extract("include") {
            for name in Value::new(&includes, self.problems).one_or_many() {
                self.include(name, folder).unwrap_or_default();
            }
        }
        if let Some(rules) = tree.extract("rules") {
            match Value::new(&rules, self.problems) {
                value if value.is_table() => self.rules.merge(rules, self.problems),
                value => value.expected("a table").unwrap_or_default(),
            }
        }
    }

    fn include(&mut self, written: Value, folder: Option<&Path>) -> Option<()> {
        let name = written.text()?;
        self.files.extend(folder.map(|folder| folder.join(&name)));
        let Some(path) =
            folder.and_then(|folder| folder.join(&name).canonicalize().ok()).filter(|path| !path.is_dir())
        else {
            let Some(text) = bundled::world(&name) else {
                let help = format!(
                    "name a file beside this one or a bundled world; {}",
                    suggest(&name, bundled::WORLDS.map(|(name, _)| name))
                );
                written.error_with(format!("there is no `{name}` to include"), help);
                return None;
            };
            return self.add_text(&name, text.to_owned(), None).map(drop);
        };
        if !self.folder.as_ref().is_some_and(|own| path.starts_with(own)) {
            return written.refuse("only files in the world's own folder can be included");
        } else if self.open.contains(&path) {
            return written.refuse(format!("`{name}` includes itself, in a cycle"));
        } else if self.open.len() > DEEPEST {
            return written.refuse(format!("includes can go at most {DEEPEST} deep"));
        } else if self.done.contains(&path) {
            return Some(());
        }
        let text = text::read(&path, self.bytes_left).map_err(|problem| written.error(problem)).ok()?;
        self.bytes_left = self.bytes_left.saturating_sub(text.len());
        self.open.push(path.clone());
        let rest = self.add_text(&name, text, path.parent());
        self.done.extend(self.open.pop());
        let rest = rest?;
        let unused =
            Value::new(&rest, self.problems).entries().into_iter().filter_map(|(key, _)| key.folded());
        let unused: Vec<String> =
            unused.filter(|key| !matches!(key.as_str(), "format" | "name" | "about")).collect();
        if !unused.is_empty() {
            written.warn(
                format!("only the rules of `{name}` are included"),
                format!("these are left out: {}", unused.join(", ")),
            );
        }
        Some(())
    }
}
