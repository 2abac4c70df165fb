//! From the text of a world file to a running simulation, or to every problem in it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::edition::{CURRENT, Edition};
use super::includes::Gatherer;
use super::layout::Layout;
use super::{Error, Opened, expectations, orders, presence};
use crate::base::text::printable;
use crate::rules::Rules;
use crate::rules::source::{Fields, Node, Problems, Sources, Value};
use crate::sim::{Expectation, Sim};
use crate::world::{Suggested, Suggestion, World};

/// A world file's text, and where it came from.
pub struct Text<'a> {
    pub name: &'a str,
    pub text: String,
    pub path: Option<&'a Path>,
}

pub fn load(source: Text, seed: Option<u64>, files: &mut Vec<PathBuf>) -> Result<Opened, Error> {
    let (built, Checked { warnings, .. }) = read(source, seed, files, false)?;
    let (world, expectations) = built.ok_or_else(|| Error("error: this file has no map".to_owned()))?;
    Ok(Opened { sim: Sim::begin(world), warnings, expectations, files: files.clone() })
}

/// What `check` says of a file that has no errors. Each warning and note is ready to print.
#[derive(Debug)]
pub struct Checked {
    pub warnings: Vec<String>,
    /// What is worth knowing, but is no fault of the file's.
    pub notes: Vec<String>,
    /// False for a file of rules alone, which is good but cannot be played.
    pub is_world: bool,
}

pub fn check(source: Text, seed: Option<u64>) -> Result<Checked, Error> {
    read(source, seed, &mut Vec::new(), true).map(|(_, checked)| checked)
}

type Built = Option<(World, Vec<Expectation>)>;

fn read(
    source: Text,
    seed: Option<u64>,
    files: &mut Vec<PathBuf>,
    may_be_rules: bool,
) -> Result<(Built, Checked), Error> {
    let (mut sources, problems) = (Sources::default(), Problems::default());
    let (bytes, file) = (source.text.len(), sources.add(source.name, source.text));
    let built = Node::parse(file, sources.text(file), &problems).and_then(|mut tree| {
        let edition = Edition::of(Value::new(&tree, &problems))?;
        note_if_older(edition, Value::new(&tree, &problems));
        let has_rules =
            ["rules", "include"].iter().any(|key| Value::new(&tree, &problems).peek(key).is_some());
        let merged = Gatherer::gather(&mut tree, edition, source.path, bytes, &mut sources, &problems, files);
        let rules = Arc::new(Rules::compile(&merged, &problems));
        let root = Value::new(&tree, &problems).fields();
        let name = read_heading(&root, source.name);
        let is_rules_alone = has_rules
            && ["map", "npcs", "objects", "orders", "expect"]
                .iter()
                .all(|key| root.table.peek(key).is_none());
        let built = match is_rules_alone {
            true if may_be_rules => None,
            true => root.table.refuse(
                "this file has rules, but no map",
                "include it from a world file, or add a [map] with size = [64, 48]",
            ),
            false => build(&root, name, Arc::clone(&rules), seed, &sources, &problems),
        };
        drop(root);
        if !problems.has_errors() {
            rules.lint(
                &merged,
                built.as_ref().map(|(world, _)| presence::of(world)).as_ref(),
                &sources,
                &problems,
            );
        }
        built
    });
    let (warnings, is_world) = (problems.report(&sources).map_err(Error)?, built.is_some());
    Ok((built, Checked { warnings, notes: problems.notes(&sources), is_world }))
}

fn note_if_older(edition: &Edition, root: Value) {
    if edition.format < CURRENT.format {
        root.peek("format").unwrap_or(root).note(format!(
"this file gets the base rules of format {}; for the current ones, write `format = {}` at its top", edition.format, CURRENT.format));
    }
}

/// Gives the world's name.
fn read_heading(root: &Fields, file_name: &str) -> String {
    // The first is checked already, and the other two have been taken out; this is for suggestions.
    for key in ["format", "include", "rules"] {
        if let Some(again) = root.get(key).filter(|_| key != "format") {
            again.error(format!("`{key}` is written twice"), "letter case does not tell keys apart");
        }
    }
    root.text("about");
    for section in
        ["motives", "stats", "types", "traits", "conditions", "roles", "goals", "actions", "recipes", "items"]
    {
        if let Some(misplaced) = root.table.peek(section).and_then(|_| root.get(section)) {
            misplaced
                .error(format!("`{section}` belongs under `rules`"), format!("write [rules.{section}.NAME]"));
        }
    }
    let stem = || {
        printable(&Path::new(file_name).file_stem().unwrap_or_default().to_string_lossy())
            .replace(['\n', '\t'], " ")
    };
    root.read("name", Value::text).unwrap_or_else(stem)
}

fn build(
    root: &Fields,
    name: String,
    rules: Arc<Rules>,
    seed: Option<u64>,
    sources: &Sources,
    problems: &Problems,
) -> Built {
    let written_seed = root.read("seed", |value| value.whole_in(0..=i64::MAX)).map(i64::unsigned_abs);
    let seed = seed.or(written_seed).unwrap_or(1);
    let Some(layout) = Layout::read(root, &rules, seed) else { return root.abandon() };
    let script = root.each("orders", |value| Some((value, orders::read(value, &rules, &layout.npc_names)?)));
    let suggestions = root.each("suggestions", |value| read_suggestion(&value.fields(), &rules));
    let expectations =
        root.each("expect", |value| expectations::read(value, &rules, &layout.npc_names, sources));
    let districts = layout.districts;
    let mut world = layout.into_world(name, seed, rules)?;
    world.state.suggestions = suggestions;
    world.state.script = orders::schedule(script, districts?, &world);
    (!problems.has_errors()).then_some((world, expectations))
}

fn read_suggestion(fields: &Fields, rules: &Rules) -> Option<Suggestion> {
    let text = fields.require("text", Value::text);
    let order = match (fields.get("build"), fields.get("stock")) {
        (Some(kind), None) => Suggested::Build(rules.names.kinds.read(kind)?),
        (None, Some(goods)) => Suggested::Stock(rules.names.goods.read(goods)?),
        _ => {
            return fields
                .table
                .refuse("a suggestion needs either `build` or `stock`", "for example: build = \"bed\"");
        }
    };
    Some(Suggestion { text: text?, order })
}
