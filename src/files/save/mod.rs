//! Saves. A save is a line of text that names its format, a line of JSON that says what is in it,
//! and then gzipped CBOR: the present, and a history that can be done without.

mod format_1;
mod format_2;
mod frozen;
mod upgrade;

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use atomic_write_file::AtomicWriteFile;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use rayon::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use upgrade::Upgrade;

use super::Error;
use crate::base::{Id, Tick};
use crate::rules::{Membership, NameTables, Rules, Tuning};
use crate::sim::{Checkpoint, History, Sim};
use crate::systems::BEHAVIOUR;
use crate::world::{Atlas, Command, State, TeamId};

/// The format that saves are written in, which is the live state as it serialises. Every format is read through
/// frozen types of its own, so a change to the state that needs a new format cannot pass unnoticed.
const FORMAT: u32 = 2;
const MAGIC: &str = "Hearthmind save, format ";
const LARGEST_UNPACKED: u64 = 2 << 30;
const LONGEST_LINE: u64 = 4096;
/// A temporary file that has not grown for this long is not being written.
const LONGEST_WRITE: Duration = Duration::from_secs(60);
const GARBLED: &str = "its contents are cut short or garbled";

/// What a browser shows, which can be read without unpacking the rest.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Label {
    pub world: String,
    #[serde(with = "TickInLabel")]
    pub tick: Tick,
    pub alive: usize,
    /// Whether the game has been won or lost.
    pub is_over: bool,
    /// The [`BEHAVIOUR`] that its history was made by.
    behaviour: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Tick")]
struct TickInLabel(u32);

/// A state, with the rules that give it meaning and the names behind its indexes.
#[derive(Serialize)]
struct Moment {
    rules: Arc<str>,
    tuning: Tuning,
    names: NameTables,
    state: State,
    /// The state's beliefs about the map, unless it has them itself.
    atlas: Option<Atlas>,
}

#[derive(Serialize)]
struct Past {
    /// Each with how many of the log's commands it includes.
    checkpoints: Vec<(Moment, usize)>,
    log: Vec<(Tick, Command)>,
}

pub struct Loaded {
    pub sim: Sim,
    /// Why the history was left behind, if it was.
    pub lost_history: Option<String>,
}

/// By its first bytes, whatever it is called; or by its name, so that one whose start is lost is still refused as a save.
pub fn is_save(path: &Path) -> bool {
    let mut start = [0; MAGIC.len()];
    path.is_file()
        && (path.extension().is_some_and(|extension| extension == "save")
            || File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
                && start == MAGIC.as_bytes())
}

/// Either the whole save is written, or what was at `path` is left as it was.
pub fn write(sim: &Sim, path: &Path) -> Result<(), Error> {
    let written = begin(path).and_then(|file| write_to(sim, file)?.commit());
    written.map_err(|error| Error::about(path, format!("could not save: {error}")))?;
    clear_leftovers(path);
    Ok(())
}

/// Whether a save could be written there, for asking before a long run. It changes nothing.
pub fn check_writable(path: &Path) -> Result<(), Error> {
    begin(path)
        .and_then(AtomicWriteFile::discard)
        .map_err(|error| Error::about(path, format!("cannot save there: {error}")))
}

fn begin(path: &Path) -> io::Result<AtomicWriteFile> {
    // Renaming over a link or a device would replace it.
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if target.exists() && !target.is_file() {
        return Err(io::Error::other("this is not an ordinary file"));
    }
    AtomicWriteFile::open(target)
}

/// Where a file system has no unnamed files, a game that is killed while saving leaves `.NAME.save.XXXXXX` behind.
fn clear_leftovers(beside: &Path) {
    let is_leftover = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_temporary = name.starts_with('.')
            && name.rsplit_once(".save.").is_some_and(|(_, random)| {
                random.len() == 6 && random.bytes().all(|byte| byte.is_ascii_alphanumeric())
            });
        let age = || path.metadata().ok()?.modified().ok()?.elapsed().ok();
        // One that is whole, or of a newer format, may be somebody's own copy.
        let is_cut_short = || check_whole(path).is_err_and(|problem| problem == damaged(GARBLED));
        is_temporary && age() > Some(LONGEST_WRITE) && is_cut_short()
    };
    let folder = beside.canonicalize().ok().and_then(|path| path.parent()?.read_dir().ok());
    for path in folder.into_iter().flatten().flatten().map(|entry| entry.path()).filter(is_leftover) {
        std::fs::remove_file(path).unwrap_or_default();
    }
}

fn write_to<W: Write + Send>(sim: &Sim, mut file: W) -> io::Result<W> {
    fn moment(rules: &Rules, state: &State) -> Moment {
        let ((atlas, state), tuning, names) = (Atlas::of(state), rules.tuning.clone(), rules.name_tables());
        Moment { rules: Arc::clone(&rules.text), tuning, names, state, atlas: Some(atlas) }
    }
    let (world, history) = (sim.world(), sim.history());
    let name = world.state.name.chars().take(100).collect();
    let label = Label {
        world: name,
        tick: sim.now(),
        alive: world.living().filter(|(_, npc)| npc.is_member()).count(),
        is_over: world.state.story.result.is_some(),
        behaviour: BEHAVIOUR,
    };
    writeln!(file, "{MAGIC}{FORMAT}\n{}", serde_json::to_string(&label)?)?;
    let landmarks = history.landmarks(&world.state).into_iter();
    let past = Past {
        checkpoints: landmarks.map(|it| (moment(&it.rules, &it.state), it.commands)).collect(),
        log: history.log().to_vec(),
    };
    let cause = |error| match error {
        ciborium::ser::Error::Io(error) => error,
        ciborium::ser::Error::Value(text) => io::Error::other(text),
    };
    // Compressing takes as long as all the rest, so it has a thread of its own.
    let (mut plain, pipe) = io::pipe()?;
    std::thread::scope(|scope| {
        let packer = scope.spawn(move || {
            let mut packed = GzEncoder::new(file, Compression::default());
            io::copy(&mut plain, &mut packed).and_then(|_| packed.finish())
        });
        let mut pipe = BufWriter::with_capacity(1 << 16, pipe);
        let written = ciborium::into_writer(&moment(&world.rules, &world.state), &mut pipe)
            .and_then(|()| ciborium::into_writer(&past, &mut pipe))
            .map_err(cause)
            .and_then(|()| pipe.flush());
        drop(pipe);
        // If the disk has failed, that is the cause, and the broken pipe only follows from it.
        let file = packer.join().map_err(|_| io::Error::other("compressing failed"))??;
        written.map(|()| file)
    })
}

/// Reads only the first two lines, so the rest may still be damaged.
pub fn read_label(path: &Path) -> Result<Label, String> {
    unpack(path).map(|(_, label, _)| label)
}

/// Checks the whole file, as must be done before it is replaced, deleted or recommended.
pub fn check_whole(path: &Path) -> Result<Label, String> {
    unpacked_size(path, LARGEST_UNPACKED).and_then(|_| read_label(path))
}

fn unpack(path: &Path) -> Result<(u32, Label, impl Read), String> {
    let mut file = BufReader::new(File::open(path).map_err(|error| error.to_string())?);
    read_heading(&mut file).map(|(format, label)| (format, label, GzDecoder::new(file)))
}

/// Keeps nothing, so it checks the size and the checksum before any memory is spent.
fn unpacked_size(path: &Path, largest: u64) -> Result<u64, String> {
    let size =
        io::copy(&mut unpack(path)?.2.take(largest + 1), &mut io::sink()).map_err(|_| damaged(GARBLED))?;
    if size > largest {
        return Err(format!(
            "this save unpacks to more than {} GiB, which is the limit",
            LARGEST_UNPACKED >> 30
        ));
    }
    Ok(size)
}

fn read_heading(file: &mut impl BufRead) -> Result<(u32, Label), String> {
    let mut line = || {
        let mut line = String::new();
        file.by_ref()
            .take(LONGEST_LINE)
            .read_line(&mut line)
            .map(|_| line)
            .map_err(|_| damaged("it does not begin as a save does"))
    };
    match line()?.trim_end().strip_prefix(MAGIC).and_then(|number| number.parse::<u32>().ok()) {
        Some(format @ 1..=FORMAT) => Ok((
            format,
            serde_json::from_str(&line()?).map_err(|_| damaged("its second line is not understood"))?,
        )),
        Some(newer @ 1..) => Err(format!(
            "this save is in format {newer}, from a newer version of Hearthmind; this one reads up to {FORMAT}"
        )),
        _ => Err(damaged("its first line is not understood")),
    }
}

pub fn read(path: &Path) -> Result<Loaded, String> {
    read_up_to(path, LARGEST_UNPACKED)
}

pub(super) fn read_up_to(path: &Path, largest: u64) -> Result<Loaded, String> {
    let size = unpacked_size(path, largest)?;
    let (format, label, contents) = unpack(path)?;
    let mut contents = BufReader::new(contents.take(size));
    let present = match format {
        1 => next::<format_1::Moment>(&mut contents)?.upgrade(),
        2 => next::<format_2::Moment>(&mut contents)?.upgrade(),
        _ => return Err(format!("this version has no reader for saves of format {format}")),
    };
    let is_replayable = (format, label.behaviour) == (2, BEHAVIOUR);
    let read_past =
        || is_replayable.then(|| next::<format_2::Past>(&mut contents).ok().map(Upgrade::upgrade));
    let (sim, past) = rayon::join(|| restore(present, format, None), read_past);
    let sim = sim.map_err(damaged)?;
    let history = match past {
        Some(past) => past.and_then(|past| restore_history(past, &sim)).ok_or("it is damaged"),
        None => Err("it was made by another version of Hearthmind, whose colonists behave differently"),
    };
    Ok(match history {
        Ok(history) => Loaded { sim: sim.with_history(history), lost_history: None },
        Err(cause) => Loaded { sim, lost_history: Some(cause.to_owned()) },
    })
}

/// Checks every part of the state before it is used. Rules that are the same as `known` are not compiled again.
fn restore(mut moment: Moment, format: u32, known: Option<&Arc<Rules>>) -> Result<Sim, String> {
    let rules = match known.filter(|rules| (&rules.text, &rules.tuning) == (&moment.rules, &moment.tuning)) {
        Some(rules) => Arc::clone(rules),
        None => Rules::from_text(&moment.rules, &moment.tuning)?,
    };
    moment.atlas.map_or(Ok(()), |atlas| moment.state.take_in(atlas))?;
    moment.state.adopt(&moment.names.leading_to(&rules.name_tables()), &rules)?;
    if format == 1 {
        // It did not tell people from animals. A wrong guess could lose the game, so the colony stays as it was counted.
        let state = &mut moment.state;
        let is_colonist = Vec::from_iter(state.npcs.everyone().map(|(_, npc)| npc.team == TeamId::PLAYER));
        state.assign_memberships(|id| is_colonist[id.index()].then_some(Membership::Member), &rules);
        for (_, npc) in
            state.npcs.everyone().filter(|(_, npc)| npc.is_member() && npc.cause_of_death().is_some())
        {
            state.teams[npc.team].deaths += 1;
        }
    }
    let sim = Sim::resume(rules, moment.state, None);
    sim.verify().map(|()| sim)
}

fn restore_history(Past { checkpoints, log }: Past, present: &Sim) -> Option<History> {
    let checkpoint = |(moment, commands)| {
        let sim = restore(moment, 2, Some(&present.world().rules)).ok()?;
        let (then, now) = (sim.world(), present.world());
        let is_same_world = then.size() == now.size()
            && then.state.teams.len() <= now.state.teams.len()
            && then.state.npcs.len() <= now.state.npcs.len();
        is_same_world.then(|| Checkpoint::new(Arc::clone(&then.rules), then.state.clone(), commands))
    };
    History::from_parts(
        checkpoints.into_par_iter().map(checkpoint).collect::<Option<_>>()?,
        log,
        present.now(),
    )
}

fn next<T: DeserializeOwned>(contents: &mut impl Read) -> Result<T, String> {
    ciborium::from_reader(contents).map_err(|error| match error {
        ciborium::de::Error::Semantic(_, cause) => damaged(cause),
        _ => damaged(GARBLED),
    })
}

fn damaged(cause: impl std::fmt::Display) -> String {
    format!("this save is damaged ({cause})")
}
