//! The player's config file. It is read as strictly as a world is, so a slip is never just ignored.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use atomic_write_file::AtomicWriteFile;
use clap::ValueEnum;

use super::keys::{Action, Key, Keymap};
use super::theme::{Depth, Palette, Theme};
use crate::base::text::{fold, printable};
use crate::director::Terms;
use crate::files::{self, Error};
use crate::game::PauseFor;
use crate::rules::source::{Fields, Node, Problems, Sources, Value};

/// The newest format of config files that this version reads.
const FORMAT: u32 = 2;
const LARGEST: usize = 1 << 20;
const AUTOSAVE_MINUTES: f32 = 3.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub palette: Option<Palette>,
    pub is_ascii: bool,
    pub has_mouse: bool,
    /// Water ripples, fires flicker and snow falls.
    pub has_movement: bool,
    pub pause_for: PauseFor,
    /// The file that these came from, or would be kept in.
    pub path: Option<PathBuf>,
    pub autosave_every: Option<Duration>,
    pub keys: Keymap,
    pub director: Terms,
    /// Warnings about the config file, formatted for printing.
    pub warnings: Vec<String>,
}

fn usual_path() -> Option<PathBuf> {
    use etcetera::BaseStrategy;
    Some(etcetera::choose_base_strategy().ok()?.config_dir().join("hearthmind").join("config.toml"))
}

impl Settings {
    /// The usual file need not exist, but one that is `given` must.
    pub fn load(given: Option<&Path>) -> Result<Self, Error> {
        match given.map(Path::to_owned).or_else(|| usual_path().filter(|path| path.exists())) {
            Some(path) if path.metadata().is_ok_and(|file| file.len() > LARGEST as u64) => {
                Err(Error::about(&path, "a config file can be at most 1 MiB"))
            }
            Some(path) => Self::parse(&path.to_string_lossy(), files::read_text(&path, LARGEST)?),
            None => Self::parse("", String::new()),
        }
        .map(|settings| Self { path: given.map(Path::to_owned).or_else(usual_path), ..settings })
    }

    /// Sets one key of the file, and leaves the rest of it as the player wrote it.
    pub fn remember(path: &Path, key: &str, value: toml_edit::Value) -> anyhow::Result<()> {
        let text = if path.exists() {
            files::read_text(path, LARGEST).map_err(Error::from)?
        } else {
            format!("format = {FORMAT}\n")
        };
        let mut file: toml_edit::DocumentMut = text.parse()?;
        let written_as =
            file.iter().map(|(name, _)| name).find(|name| fold(name) == key).unwrap_or(key).to_owned();
        match file.get_mut(&written_as).and_then(toml_edit::Item::as_value_mut) {
            Some(written) => {
                *written = value.decorated(
                    written.decor().prefix().cloned().unwrap_or_default(),
                    written.decor().suffix().cloned().unwrap_or_default(),
                )
            }
            None => drop(file.insert(key, toml_edit::value(value))),
        }
        // Renaming over a link would replace it.
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        anyhow::ensure!(!target.exists() || target.is_file(), "it is not an ordinary file");
        target.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        let mut new = AtomicWriteFile::open(target)?;
        write!(new, "{file}")?;
        Ok(new.commit()?)
    }

    pub fn parse(name: &str, text: String) -> Result<Self, Error> {
        let (mut sources, problems) = (Sources::default(), Problems::default());
        let file = sources.add(name, text);
        let tree = Node::parse(file, sources.text(file), &problems).unwrap_or_else(Node::empty_table);
        let settings = Self::read(&Value::new(&tree, &problems).fields());
        problems.report(&sources).map(|warnings| Self { warnings, ..settings }).map_err(Error)
    }

    fn read(root: &Fields) -> Self {
        if let Some(written) = root.get("format").filter(|format| format.positive() > Some(FORMAT)) {
            written.error(
                format!("this version of Hearthmind reads config files only up to format {FORMAT}"),
                "use a newer version",
            );
            root.abandon::<()>();
        }
        let palettes = Vec::from_iter(
            Palette::value_variants().iter().filter_map(|it| Some((it.to_possible_value()?, *it))),
        );
        let palettes = Vec::from_iter(
            palettes.iter().flat_map(|(value, it)| value.get_name_and_aliases().map(|name| (name, *it))),
        );
        let minutes =
            root.read("autosave_minutes", |value| value.number_in(0.0..=1440.0)).unwrap_or(AUTOSAVE_MINUTES);
        Self {
            palette: root.read("theme", |value| value.word("theme", &palettes)),
            is_ascii: root.flag("ascii"),
            has_mouse: root.read("mouse", Value::flag).unwrap_or(true),
            has_movement: root.read("movement", Value::flag).unwrap_or(true),
            pause_for: PauseFor {
                death: root.read("pause_for_death", Value::flag).unwrap_or(true),
                danger: root.read("pause_for_danger", Value::flag).unwrap_or(true),
                visitors: root.read("pause_for_visitors", Value::flag).unwrap_or(true),
            },
            path: None,
            autosave_every: (minutes > 0.0).then(|| Duration::from_secs_f32((minutes * 60.0).max(0.5))),
            warnings: Vec::new(),
            director: root.read("director", |value| Some(read_director(&value.fields()))).unwrap_or_default(),
            keys: read_keys(
                root.get("keys").map(Value::distinct_entries).unwrap_or_default(),
                root.read("format", Value::positive).unwrap_or(1),
            ),
        }
    }

    /// A palette that is `asked` for on the command line wins over the config file, which wins over `NO_COLOR`.
    pub fn theme(&self, asked: Option<Palette>, variable: impl Fn(&str) -> String) -> Theme {
        let unasked = if variable("NO_COLOR").is_empty() { Palette::Standard } else { Palette::Monochrome };
        Theme {
            palette: asked.or(self.palette).unwrap_or(unasked),
            depth: Depth::of(variable),
            is_ascii: self.is_ascii,
        }
    }

    /// Everything is commented out, so that a later version's defaults still come through.
    pub fn template() -> String {
        let path = usual_path().map_or("a file, and give it with --config".to_owned(), |path| {
            printable(&path.to_string_lossy())
        });
        let keys = Keymap::usual_keys()
            .map(|(name, keys)| format!("# {name} = {:?}\n", Vec::from_iter(keys.split(' '))));
        format!(
            "# Save this as {path}\n# Then take the # off the lines that you change.\nformat = {FORMAT}\n\n\
             # theme = \"standard\"    # or \"light\", \"colour-blind\", \"monochrome\"\n\
             # ascii = false\n\
             # mouse = true\n\
             # movement = true       # of water, fire and weather\n\
             # pause_for_death = true\n\
             # pause_for_danger = true\n\
             # pause_for_visitors = true\n\
             # autosave_minutes = {AUTOSAVE_MINUTES}  # of real time; 0 saves only on quitting\n\n\
             # A language model as the director. Put its key, if it needs one, in the environment.\n\
             [director]\n\
             # url = \"http://127.0.0.1:11434/v1\"\n\
             # model = \"the-model's-name\"\n\
             # key_variable = \"{}\"\n\
             # timeout_seconds = {}\n\
             # max_requests = {}  # requests, each time that the program is run\n\
             # max_tokens = {}    # for one answer, thinking included\n\
             # extra = {{}}           # more fields for each request, as in {{ reasoning_effort = \"low\" }}\n\n\
             # A key is one character, or a name such as \"space\", \"f5\", \"ctrl-s\" or \"alt-left\".\n\
             [keys]\n{}",
            Terms::KEY_VARIABLE,
            Terms::TIMEOUT.as_secs(),
            Terms::MAX_REQUESTS,
            Terms::MAX_TOKENS,
            String::from_iter(keys)
        )
    }
}

fn read_director(fields: &Fields) -> Terms {
    Terms {
        url: fields.read("url", Value::text),
        model: fields.read("model", Value::text),
        key_variable: fields.read("key_variable", Value::text),
        timeout: fields
            .read("timeout_seconds", |value| value.number_in(0.1..=3600.0))
            .map(Duration::from_secs_f32),
        max_requests: fields.read("max_requests", Value::count),
        max_tokens: fields.read("max_tokens", Value::positive),
        extra: fields.get("extra").map(Value::entries).into_iter().flatten().filter_map(read_extra).collect(),
    }
}

fn read_extra((key, value): (Value, Value)) -> Option<(String, serde_json::Value)> {
    match key.raw_text()? {
        field @ ("model" | "messages" | "stream") => {
            key.refuse(format!("`{field}` cannot be an extra field"), "the game sets it, so take it out")
        }
        field => Some((field.to_owned(), value.to_json())),
    }
}

fn read_keys(entries: Vec<(Value, Value)>, format: u32) -> Keymap {
    let mut keymap = Keymap::default();
    let read_key = |value: Value| {
        let help = "write one character, or a name such as \"space\", \"f5\" or \"ctrl-s\"";
        value.raw_text()?.parse::<Key>().map_or_else(|problem| value.refuse(problem, help), Some)
    };
    let mut changed = Vec::new();
    for (action, written) in entries {
        let (Some(name), listed) = (action.folded(), written.one_or_many()) else { continue };
        if listed.is_empty() {
            written.error("every action needs a key", "give it one that you do not use, such as \"f12\"");
        }
        match keymap.set(&name, listed.into_iter().filter_map(read_key).collect()) {
            Ok(()) => changed.push((name, written)),
            Err(help) => action.error(format!("unknown action `{name}`"), help),
        }
    }
    // Only now, so that two actions can swap their keys.
    for (name, written) in &changed {
        while let Some((key, other)) = keymap.clash(name) {
            let help = format!("choose another, or give `{other}` another too");
            if changed.iter().any(|(name, _)| name == other) {
                written.error(format!("{key} is also the key for `{other}`"), help);
                break;
            }
            // An older file is not to blame for an action that is newer than it. The search still finds that.
            if format > 1 || Action::is_in_format_1(other) {
                written.warn(format!("{key} is taken from `{other}`"), help);
            }
            keymap.take_from(other, key);
        }
    }
    keymap
}
