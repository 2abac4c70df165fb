//! From the text of a world file to a running simulation, or to every problem in it.

use super::edition::Base;
use super::layout::TeamKeys;
use super::overrides::{self, Override};
use super::settlers::SettlerKeys;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::districts::Districts;
use super::edition::{CURRENT, Edition};
use super::includes::{Gatherer, Reading};
use super::layout::Layout;
use super::map::MapKeys;
use super::objects::ObjectKeys;
use super::orders::ScriptedOrder;
use super::people::NpcKeys;
use super::{Error, Opened, expectations, orders, presence};
use crate::base::text::printable;
use crate::inspect::Expectation;
use crate::rules::declare::*;
use crate::rules::source::{Node, Problems, Sources, Value};
use crate::rules::{Objective, Outcome, Requirement, Rules, Sections};
use crate::sim::Sim;
use crate::systems::Scene;
use crate::world::{Suggested, Suggestion, TeamId, World};

const USUAL_SEED: u32 = 1;

/// A world file's text, and where it came from.
pub struct Text<'a> {
    pub name: &'a str,
    pub text: String,
    pub path: Option<&'a Path>,
}

pub fn load(
    source: Text,
    seed: Option<u64>,
    overrides: &[Override],
    files: &mut Vec<PathBuf>,
) -> Result<Opened, Error> {
    let (built, Checked { mut warnings, notes, .. }) = read(source, seed, overrides, files, false)?;
    warnings.extend(notes);
    let (world, expectations) = built.ok_or_else(|| Error("error: this file has no map".to_owned()))?;
    Ok(Opened {
        sim: Sim::begin(world),
        warnings,
        expectations,
        files: files.clone(),
        overrides: overrides.to_vec(),
    })
}

/// The world as it is written, before even the orders of its first moment.
pub fn lay_out(source: Text) -> Result<World, Error> {
    let (built, _) = read(source, None, &[], &mut Vec::new(), false)?;
    built.map(|(world, _)| world).ok_or_else(|| Error("error: this file has no map".to_owned()))
}

/// Whether a file is plainly another program's, as `Cargo.toml` is. One with mistakes may still be a world.
pub fn is_other_toml(path: &Path) -> bool {
    const LARGEST_READ: usize = 64 << 10;
    let text = path.is_file().then(|| super::read_text(path, LARGEST_READ).ok()).flatten();
    let keys = WorldKeys::info();
    text.and_then(|text| text.parse::<toml::Table>().ok()).is_some_and(|table| {
        !table.is_empty() && table.keys().all(|key| keys.key(&key.to_lowercase()).is_none())
    })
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
    read(source, seed, &[], &mut Vec::new(), true).map(|(_, checked)| checked)
}

type Built = Option<(World, Vec<Expectation>)>;

fn read(
    source: Text,
    seed: Option<u64>,
    overrides: &[Override],
    files: &mut Vec<PathBuf>,
    is_check: bool,
) -> Result<(Built, Checked), Error> {
    let (mut sources, problems) = (Sources::default(), Problems::default());
    let (bytes, file) = (source.text.len(), sources.add(source.name, source.text));
    let built = Node::parse(file, sources.text(file), &problems).and_then(|mut tree| {
        let rule_changes = overrides::apply(overrides, &mut tree, &mut sources, &problems);
        let edition = Edition::of(Value::new(&tree, &problems))?;

        let has_rules =
            ["rules", "include"].iter().any(|key| Value::new(&tree, &problems).peek(key).is_some());
        let written = || Value::new(&tree, &Problems::default()).peek("seed")?.whole_in(0..=i64::MAX);
        let seed = seed.or_else(|| written().map(i64::unsigned_abs)).unwrap_or(USUAL_SEED.into());
        let mut merged = Gatherer::gather(
            &mut tree,
            Reading { edition, seed, is_check },
            source.path,
            bytes,
            &mut sources,
            &problems,
            files,
        )?;
        overrides::apply_to_rules(rule_changes, &mut merged, &problems);
        let rules = Arc::new(Rules::compile(&merged, &problems));
        let root = Value::new(&tree, &problems);
        let mut keys = read_heading(root, &rules)?;
        keys.name.get_or_insert_with(|| name_of_file(source.name));
        keys.seed = seed;
        let is_rules_alone = has_rules
            && ["map", "npcs", "settlers", "objects", "orders", "expect"]
                .iter()
                .all(|key| root.peek(key).is_none());
        // Only `check` mentions the format. Rules to include take the format of the world that includes them.
        if is_check && !is_rules_alone {
            note_if_older(edition, root);
        }
        let built = match is_rules_alone {
            true if is_check => None,
            true => root.refuse(
                "this file has rules, but no map",
                "include it from a world file, or add a [map] with size = [64, 48]",
            ),
            false => build(root, edition, keys, Arc::clone(&rules), &sources),
        };

        if let Some((world, _)) = built.as_ref().filter(|_| is_check && !problems.has_errors()) {
            super::objects::note_out_of_reach(root, world);
            note_if_lost_at_once(root, world);
        }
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

/// A world can include rules that ask for more people, or more of anything, than it begins with.
fn note_if_lost_at_once(root: Value, world: &World) {
    let is_loss =
        |it: &&Objective| it.outcome == Some(Outcome::Lost) && it.action.is_none() && it.after.is_none();
    let mut losses = world.rules.objectives.values().filter(is_loss).peekable();
    let Some(scene) = losses.peek().map(|_| Scene::new(world.clone())) else { return };
    let holds = |it: &Requirement| it.is_met(|input| scene.read_for(TeamId::PLAYER, input));
    if let Some(loss) = losses.find(|loss| loss.requires.iter().all(holds)) {
        let text = format!("this game is lost as it begins, by the objective \"{}\"", loss.text);
        root.peek("include").unwrap_or(root).note(text);
    }
}

fn note_if_older(edition: &Edition, root: Value) {
    if edition.format < CURRENT.format {
        root.peek("format").unwrap_or(root).note(format!(
"this file gets the base rules of format {}; for the current ones, write `format = {}` at its top", edition.format, CURRENT.format));
    }
}

table! {
    /// Advice for the player. The status line shows the first that has not been followed.
    struct SuggestionKeys("Suggestion") {
        /// What it says.
        text: String = text().required(),
        order: Suggested = one_of("a suggestion needs either `build` or `stock`"),
    }
}

fn list_of<T: Declared>() -> Form {
    Form::List(Box::new(Form::Table(T::info)), None)
}

table! {
    /// The top of a world file. Only `map` is required, and a file of rules to include needs none.
    pub struct WorldKeys("World") {
        /// Which base rules lie under the world: see [Formats](formats.md). Left out, it is 1.
        _format as "format": () = described(Form::Whole(1, CURRENT.format.into())),
        /// With `blank`, it starts from a [blank slate](worlds.md#a-blank-slate), and not from the base rules.
        _base as "base": () = described(word("base", &Base::NAMED).form),
        /// The name that the screen shows. Left out, it is that of the file.
        name: Option<String> = text().optional(),
        /// A line about the world.
        _about as "about": String = text().or_empty(),
        /// Decides the generated map and every roll of the dice.
        seed: u64 = whole_in(0..=i64::MAX).map(i64::unsigned_abs).or(USUAL_SEED),
        /// Files in the world's folder, or bundled worlds. Only their rules are taken.
        _include as "include": () = described(text().one_or_many().form),
        /// In an included file: its rules win over the world's own, as those of a [tuning file](inspector.md#3-tune) do.
        _applies_last as "applies_last": () = described(Form::Flag),
        /// Files of rules, of which one is included. Seed 1 takes the first, seed 2 the second, and so on round.
        _lands as "lands": () = described(text().list().form),
        /// The land.
        _map as "map": () = described(Form::Table(MapKeys::info)),
        /// How many [districts](worlds.md#districts) like this one the world has.
        _repeat as "repeat": () = described(Districts::shape().form),
        /// Teams, by name. One that an NPC names need not be listed.
        _teams as "teams": () = definitions::<TeamKeys>(),
        /// The people, and any other creatures.
        _npcs as "npcs": () = described(list_of::<NpcKeys>()),
        /// More people, who are made from the seed.
        _settlers as "settlers": () = described(Form::Table(SettlerKeys::info)),
        /// What stands on the map at the start.
        _objects as "objects": () = described(list_of::<ObjectKeys>()),
        /// The player's orders, scripted.
        _orders as "orders": () = described(list_of::<ScriptedOrder>()),
        /// First orders to suggest to the player.
        suggestions: Vec<Suggestion> = table().map(|SuggestionKeys { text, order }| Suggestion { text, order }).list().or_empty(),
        /// What `hearthmind test` checks.
        _expect as "expect": () = described(Form::List(Box::new(expectations::form()), None)),
        /// Additions and changes to the base rules.
        _rules as "rules": () = described(Form::Table(Sections::info)),
    }
}

/// `rules` and `include` have been taken out of `root`.
fn read_heading(root: Value, rules: &Rules) -> Option<WorldKeys> {
    for key in ["include", "lands", "applies_last", "rules"] {
        if let Some(again) = root.peek(key) {
            again.error(format!("`{key}` is written twice"), "letter case does not tell keys apart");
        }
    }
    let (fields, own) = (root.fields(), WorldKeys::info());
    for section in
        Sections::info().keys.into_iter().map(|key| key.name).filter(|name| own.key(name).is_none())
    {
        if let Some(misplaced) = root.peek(section).and_then(|_| fields.get(section)) {
            misplaced
                .error(format!("`{section}` belongs under `rules`"), format!("write [rules.{section}.NAME]"));
        }
    }
    WorldKeys::read(&fields, &Context::of_world(rules, None))
}

fn name_of_file(path: &str) -> String {
    printable(&Path::new(path).file_stem().unwrap_or_default().to_string_lossy()).replace(['\n', '\t'], " ")
}

fn build(root: Value, edition: &Edition, keys: WorldKeys, rules: Arc<Rules>, sources: &Sources) -> Built {
    let WorldKeys { name, seed, suggestions, .. } = keys;
    let layout = Layout::read(root, &rules, seed)?;
    let script = root.each("orders", |value| {
        let ScriptedOrder { tick, command } =
            table().read(value, &Context::of_world(&rules, Some(&layout.npc_names)))?;
        Some((value, (tick, command)))
    });
    let expectations =
        root.each("expect", |value| expectations::read(value, &rules, &layout.npc_names, sources));
    let districts = layout.districts?;
    // A map of format 1 takes no notice of the orders, and a seed must go on giving the same map.
    let heeded = script.iter().map(|(_, (_, command))| command).filter(|_| edition.format > 1);
    let sites = districts.tiled(&orders::building_ground(heeded, districts.each, &rules));
    let mut world = layout.into_world(name.unwrap_or_default(), seed, rules, sites)?;
    world.state.suggestions = suggestions;
    world.state.script = orders::schedule(script, districts, &world);
    Some((world, expectations))
}
