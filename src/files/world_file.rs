//! From the text of a world file to a running simulation, or to every problem in it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::includes::Gatherer;
use super::layout::Layout;
use super::{Error, Opened, expectations, orders};
use crate::base::text::counted;
use crate::rules::Rules;
use crate::rules::source::{Fields, Node, Problems, Severity, Sources, Value};
use crate::sim::{Expectation, Sim};
use crate::world::{Suggested, Suggestion};

/// The newest world file format that this version reads.
const FORMAT: u32 = 1;
const MOST_SHOWN: usize = 100;

pub fn load(
    name: &str,
    text: &str,
    path: Option<&Path>,
    seed: Option<u64>,
    files: &mut Vec<PathBuf>,
) -> Result<Opened, Error> {
    let (mut sources, problems) = (Sources::default(), Problems::default());
    let file = sources.add(name, text.to_owned());
    let built = Node::parse(file, text, &problems)
        .filter(|tree| is_known_format(Value::new(tree, &problems)))
        .and_then(|mut tree| {
            let rules = Rules::compile(
                &Gatherer::gather(&mut tree, path, text.len(), &mut sources, &problems, files),
                &problems,
            );
            build(&Value::new(&tree, &problems).fields(), name, Arc::new(rules), seed, &sources, &problems)
        });
    let found = problems.take();
    let mut shown: Vec<String> = found.iter().take(MOST_SHOWN).map(|problem| sources.show(problem)).collect();
    if found.len() > MOST_SHOWN {
        shown.push(format!("and {} more", found.len() - MOST_SHOWN));
    }
    match (built, found.iter().filter(|problem| problem.severity == Severity::Error).count()) {
        (Some((sim, expectations)), 0) => {
            Ok(Opened { sim, warnings: shown, expectations, files: files.clone() })
        }
        (_, errors) => Err(Error(format!("{}\n\n{} found", shown.join("\n\n"), counted(errors, "error")))),
    }
}

/// A newer file would be full of unknown keys, none of them the real problem.
fn is_known_format(root: Value) -> bool {
    let Some(written) = root.peek("format") else { return true };
    let newer = |format| {
        written.refuse(format!(
            "this file is in format {format}, but this version of Hearthmind reads only up to {FORMAT}"
        ))
    };
    written.positive().and_then(|format| if format > FORMAT { newer(format) } else { Some(()) }).is_some()
}

fn build(
    root: &Fields,
    file_name: &str,
    rules: Arc<Rules>,
    seed: Option<u64>,
    sources: &Sources,
    problems: &Problems,
) -> Option<(Sim, Vec<Expectation>)> {
    root.get("format");
    root.text("about");
    let stem = || {
        Path::new(file_name).file_stem().unwrap_or_default().to_string_lossy().replace(char::is_control, "?")
    };
    let name = root.read("name", Value::text).unwrap_or_else(stem);
    let written_seed = root.read("seed", |value| value.whole_in(0..=i64::MAX)).map(i64::unsigned_abs);
    let seed = seed.or(written_seed).unwrap_or(1);
    let layout = Layout::read(root, &rules, seed);
    let script = root.each("orders", |value| Some((value, orders::read(value, &rules, &layout.cast)?)));
    let suggestions = root.each("suggestions", |value| read_suggestion(&value.fields(), &rules));
    let expectations = root.each("expect", |value| expectations::read(value, &rules, &layout.cast, sources));
    let mut world = layout.into_world(name, seed, rules, problems)?;
    world.state.suggestions = suggestions;
    world.state.script = orders::schedule(script, &world);
    Some((Sim::begin(world), expectations))
}

fn read_suggestion(fields: &Fields, rules: &Rules) -> Option<Suggestion> {
    let text = fields.require("text", Value::text);
    let order = match (fields.get("build"), fields.get("stock")) {
        (Some(kind), None) => Suggested::Build(rules.names.kinds.read(kind)?),
        (None, Some(goods)) => Suggested::Stock(rules.names.goods.read(goods)?),
        _ => return fields.table.refuse("a suggestion needs either `build` or `stock`"),
    };
    Some(Suggestion { text: text?, order })
}
