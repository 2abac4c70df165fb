//! Saves. A save is one line of text that names its format, then gzipped CBOR: the merged rules as
//! TOML, the names behind every index, the state, and a history that can be dropped.

use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Read, Write};
use std::path::Path;
use std::sync::Arc;

use atomic_write_file::AtomicWriteFile;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::de::DeserializeOwned;

use super::Error;
use crate::rules::Rules;
use crate::rules::source::{Node, Problems, Severity, Sources};
use crate::sim::Sim;

const MAGIC: &str = "Hearthmind save, format ";
const FORMAT: u32 = 1;
const LARGEST_UNPACKED: u64 = 2 << 30;

/// By its first bytes, whatever it is called.
pub fn is_save(path: &Path) -> bool {
    let mut start = [0; MAGIC.len()];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == MAGIC.as_bytes()
}

/// Either the whole save is written, or what was at `path` is left as it was.
pub fn write(sim: &Sim, path: &Path) -> Result<(), Error> {
    let attempt = || -> anyhow::Result<()> {
        let mut file = AtomicWriteFile::open(path)?;
        writeln!(file, "{MAGIC}{FORMAT}")?;
        let mut packed = BufWriter::new(GzEncoder::new(file, Compression::fast()));
        let rules = &sim.world().rules;
        ciborium::into_writer(&rules.text, &mut packed)?;
        ciborium::into_writer(&rules.name_tables(), &mut packed)?;
        ciborium::into_writer(&sim.world().state, &mut packed)?;
        ciborium::into_writer(sim.history(), &mut packed)?;
        Ok(packed.into_inner().map_err(|error| error.into_error())?.finish()?.commit()?)
    };
    attempt().map_err(|error| Error::about(path, format!("could not save: {error}")))
}

pub fn read(path: &Path) -> Result<Sim, String> {
    let mut file = BufReader::new(File::open(path).map_err(|error| error.to_string())?);
    let mut header = String::new();
    file.by_ref().take(64).read_line(&mut header).map_err(damaged)?;
    match header.trim_end().strip_prefix(MAGIC).and_then(|number| number.parse::<u32>().ok()) {
        Some(FORMAT) => {}
        Some(newer) if newer > FORMAT => {
            return Err(format!(
                "this save is in format {newer}, from a newer version of Hearthmind; this one reads up to {FORMAT}"
            ));
        }
        _ => return Err(damaged("its first line is not understood")),
    }
    // Unpacking it all first means that the checksum is verified before anything is believed.
    let mut unpacked = Vec::new();
    GzDecoder::new(file).take(LARGEST_UNPACKED + 1).read_to_end(&mut unpacked).map_err(damaged)?;
    if unpacked.len() as u64 > LARGEST_UNPACKED {
        return Err(format!("this save unpacks to more than {} GiB", LARGEST_UNPACKED >> 30));
    }
    let mut rest = unpacked.as_slice();
    let rules = compile(next(&mut rest)?)?;
    if next::<Vec<Vec<String>>>(&mut rest)? != rules.name_tables() {
        return Err(damaged("its state does not match its rules"));
    }
    let state = next(&mut rest)?;
    Ok(Sim::resume(Arc::new(rules), state, next(&mut rest).ok()))
}

fn next<T: DeserializeOwned>(rest: &mut &[u8]) -> Result<T, String> {
    ciborium::from_reader(rest).map_err(damaged)
}

fn damaged(cause: impl std::fmt::Display) -> String {
    format!("this save is damaged ({cause})")
}

fn compile(text: String) -> Result<Rules, String> {
    let (mut sources, problems) = (Sources::default(), Problems::default());
    let file = sources.add("the saved rules", text);
    let rules = Node::parse(file, sources.text(file), &problems).map(|tree| Rules::compile(&tree, &problems));
    let error = problems.take().into_iter().find(|problem| problem.severity == Severity::Error);
    rules
        .filter(|_| error.is_none())
        .ok_or_else(|| damaged(error.map(|problem| problem.message).unwrap_or_default()))
}
