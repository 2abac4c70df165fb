//! Gathering rules in order: the base, then includes, then the file's own, and then any that apply last.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::edition::Edition;
use super::text;
use crate::base::english::listed;
use crate::base::text::{fold, suggest};
use crate::rules::source::{Node, Problems, Sources, Value};

const DEEPEST: usize = 8;
/// Each is merged into all that came before, so their number multiplies the time that loading takes.
const MOST_INCLUDES: usize = 128;

/// Seeds take the lands in turn, from 1.
pub fn land_of_seed<T>(lands: &[T], seed: u64) -> Option<&T> {
    lands.get(seed.wrapping_sub(1).checked_rem(lands.len() as u64)? as usize)
}

/// What holds for every file of one world.
pub struct Reading {
    /// That of the world file.
    pub edition: &'static Edition,
    /// It picks one of a file's `lands`.
    pub seed: u64,
    /// Whether to make the notes that only `check` shows.
    pub is_check: bool,
}

pub struct Gatherer<'a> {
    reading: Reading,
    sources: &'a mut Sources,
    problems: &'a Problems,
    rules: Node,
    /// The rules of files that say `applies_last`.
    last: Vec<Node>,
    /// Nothing outside the world's own folder may be included.
    folder: Option<PathBuf>,
    /// The files being read, outermost first.
    open: Vec<PathBuf>,
    /// A file or a bundled world that is included again adds nothing.
    done: Vec<PathBuf>,
    bytes_left: usize,
    includes_seen: usize,
    /// Some included file is not valid TOML.
    is_garbled: bool,
    /// Every file that was read or looked for.
    files: &'a mut Vec<PathBuf>,
}

impl<'a> Gatherer<'a> {
    /// Takes `rules`, `include` and `lands` out of `world`, and gives the merged rules. It gives none after a
    /// syntax error, since all that the file defines would then be reported as unknown.
    pub fn gather(
        world: &mut Node,
        reading: Reading,
        path: Option<&Path>,
        bytes: usize,
        sources: &'a mut Sources,
        problems: &'a Problems,
        files: &'a mut Vec<PathBuf>,
    ) -> Option<Node> {
        let path = path.and_then(|path| path.canonicalize().ok());
        let mut gatherer = Self {
            reading,
            sources,
            problems,
            rules: Node::empty_table(),
            last: Vec::new(),
            folder: path.as_deref().and_then(Path::parent).map(Path::to_owned),
            open: path.into_iter().collect(),
            done: Vec::new(),
            bytes_left: text::LARGEST_WORLD.saturating_sub(bytes),
            includes_seen: 0,
            is_garbled: false,
            files,
        };
        for (name, text) in gatherer.reading.edition.base_of(Value::new(world, problems)) {
            gatherer.add_built_in(&format!("{name}.toml"), text);
        }
        let folder = gatherer.folder.clone();
        // It means something only in an included file.
        world.extract("applies_last");
        gatherer.add_tree(world, folder.as_deref());
        for rules in gatherer.last {
            gatherer.rules.merge(rules, problems);
        }
        (!gatherer.is_garbled).then_some(gatherer.rules)
    }

    fn add_built_in(&mut self, name: &str, text: &str) {
        if let Some(mut tree) = Node::parse(self.sources.add_built_in(name, text), text, self.problems) {
            self.add_tree(&mut tree, None);
        }
    }

    fn add_tree(&mut self, tree: &mut Node, folder: Option<&Path>) {
        if let Some(includes) = tree.extract("include") {
            for name in Value::new(&includes, self.problems).one_or_many() {
                self.includes_seen += 1;
                match self.includes_seen.checked_sub(MOST_INCLUDES + 1) {
                    None => self.include(name, folder).unwrap_or_default(),
                    Some(0) => name.error(
                        format!("a world can have at most {MOST_INCLUDES} includes in all"),
                        "join some of the files",
                    ),
                    Some(_) => break,
                }
            }
        }
        if let Some(lands) = tree.extract("lands") {
            let lands = Value::new(&lands, self.problems).list();
            land_of_seed(&lands, self.reading.seed).and_then(|&land| self.include(land, folder));
        }
        let is_last = tree.extract("applies_last").and_then(|flag| Value::new(&flag, self.problems).flag());
        if let Some(rules) = tree.extract("rules") {
            match Value::new(&rules, self.problems) {
                value if value.is_table() && is_last == Some(true) => self.last.push(rules),
                value if value.is_table() => {
                    if self.reading.is_check && !value.is_built_in() {
                        self.note_names_that_are_taken(value);
                    }
                    self.rules.merge(rules, self.problems);
                }
                value => value.expected("a table").unwrap_or_default(),
            }
        }
    }

    /// An author who writes `about` and several keys more probably believes that the definition is new.
    fn note_names_that_are_taken(&self, rules: Value) {
        fn keys_of(table: Value) -> Vec<(String, Value)> {
            let entries = if table.is_table() { table.entries() } else { Vec::new() };
            entries.into_iter().filter_map(|(key, value)| Some((fold(key.raw_text()?), value))).collect()
        }
        for (section, definitions) in keys_of(rules) {
            let earlier = Value::new(&self.rules, self.problems).peek(&section);
            let built_in =
                earlier.map(keys_of).unwrap_or_default().into_iter().filter(|(_, it)| it.is_built_in());
            let built_in = FxHashMap::from_iter(built_in);
            for (name, new) in keys_of(definitions) {
                let Some(&old) = built_in.get(&name).filter(|_| new.peek("about").is_some()) else {
                    continue;
                };
                let kept = keys_of(old).into_iter().filter(|(key, _)| new.peek(key).is_none());
                let kept = Vec::from_iter(kept.map(|(key, _)| format!("`{key}`")));
                if keys_of(new).len() > 2 && !kept.is_empty() {
                    new.note(format!(
                        "`{name}` is already defined at {}, so this changes it and keeps its {}; a new one needs another name",
                        self.sources.line_of(old.span()),
                        listed(&kept, "and")
                    ));
                }
            }
        }
    }

    fn include(&mut self, written: Value, folder: Option<&Path>) -> Option<()> {
        // A world written on Windows opens everywhere.
        let name = written.text()?.replace('\\', "/");
        let named = folder.map(|folder| folder.join(&name));
        let found = named.as_ref().and_then(|path| path.canonicalize().ok());
        let leads_out = Path::new(&name).has_root() || found.is_none() && name.starts_with("..");
        match found.filter(|path| !path.is_dir()) {
            Some(path) if self.folder.as_ref().is_some_and(|own| path.starts_with(own)) => {
                self.include_file(written, &name, path)
            }
            None if !leads_out => {
                self.files.extend(named);
                self.include_bundled(written, &name)
            }
            _ => written.refuse(
                "only files in the world's own folder can be included",
                "copy it into the folder of the world file, or a folder within that",
            ),
        }
    }

    fn include_bundled(&mut self, written: Value, name: &str) -> Option<()> {
        let Some(text) = self.reading.edition.world(name) else {
            let bundled = suggest(name, self.reading.edition.world_names());
            return written.refuse(
                format!("there is no `{name}` to include"),
                format!("name a file beside this one, or a bundled world; {bundled}"),
            );
        };
        if !self.done.contains(&fold(name).into()) {
            self.done.push(fold(name).into());
            self.add_built_in(name, text);
        }
        Some(())
    }

    fn include_file(&mut self, written: Value, name: &str, path: PathBuf) -> Option<()> {
        if self.open.contains(&path) {
            return written.refuse(
                format!("`{name}` includes itself, in a cycle"),
                "move what they share into a file that includes neither",
            );
        } else if self.open.len() > DEEPEST {
            return written.refuse(
                format!("includes can go at most {DEEPEST} deep"),
                "include the deeper files from the world file itself",
            );
        } else if self.done.contains(&path) {
            return Some(());
        } else if !path.is_file() {
            return written.refuse(format!("`{name}` is not an ordinary file"), "name a file of rules");
        }
        self.files.push(path.clone());
        let text = text::read(&path, self.bytes_left)
            .map_err(|unreadable| written.error(unreadable.problem, unreadable.help))
            .ok()?;
        self.bytes_left = self.bytes_left.saturating_sub(text.len());
        // An unchanged copy of a bundled part takes nothing from the author's limits.
        if self.reading.edition.world(name) == Some(&text) && name.contains('/') {
            self.done.push(path);
            self.add_built_in(name, &text);
            return Some(());
        }
        let shown = self.folder.as_ref().and_then(|own| path.strip_prefix(own).ok()).unwrap_or(&path);
        let file = self.sources.add(&shown.to_string_lossy(), text);
        let tree = Node::parse(file, self.sources.text(file), self.problems);
        self.is_garbled |= tree.is_none();
        let mut tree = tree?;
        let (own, worlds) =
            (Edition::of(Value::new(&tree, self.problems))?.format, self.reading.edition.format);
        if own > worlds {
            written.note(format!("`{name}` is in format {own}, but it gets the base rules of format {worlds}, as the world does"));
        }
        self.open.push(path.clone());
        self.add_tree(&mut tree, path.parent());
        self.done.extend(self.open.pop());

        let rest = Value::new(&tree, self.problems).fields();
        rest.get("format");
        for key in ["name", "about", "base"] {
            rest.read(key, Value::text);
        }
        let of_a_world =
            ["seed", "map", "teams", "npcs", "settlers", "objects", "orders", "suggestions", "expect"];
        let unused: Vec<&str> = of_a_world.into_iter().filter(|key| rest.get(key).is_some()).collect();
        for again in ["rules", "include"].into_iter().filter_map(|key| rest.get(key)) {
            again.error("this is written twice", "letter case does not tell keys apart");
        }
        // A mod that proves itself has a map for that purpose, and not by mistake.
        if unused.contains(&"expect") {
            written.note(format!("only the rules of `{name}` are included, and not its own world"));
        } else if !unused.is_empty() {
            written.warn(
                format!("only the rules of `{name}` are included"),
                format!("these are left out: {}", unused.join(", ")),
            );
        }
        Some(())
    }
}
