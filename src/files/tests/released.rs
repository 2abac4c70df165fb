//! What each release wrote keeps working. The samples in `tests/release-N` were made with that release.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use ciborium::Value;
use flate2::read::GzDecoder;
use serde_json::{Value as Json, json};

use super::saves::{Parts, field};
use super::{Scratch, error_of};
use crate::files::{Opened, open, save};
use crate::inspect::ExpectationChecker;
use crate::systems::BEHAVIOUR;
use crate::testing::run;

const SAMPLES: &str = "tests/release-1";
const SECOND_SAMPLES: &str = "tests/release-2";

fn files_in(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.is_file()).collect()
}

fn saves() -> Vec<PathBuf> {
    let saves = [files_in(Path::new(SAMPLES).join("saves")), files_in("saves")].concat();
    assert_eq!(saves.len(), 8);
    saves
}

/// The fields of format 1 that have another name now.
const RENAMED: &[(&str, &str)] = &[
    ("sessions", "scripts"),
    ("saga", "story"),
    ("direction", "director"),
    ("influences", "rate_modifiers"),
    ("setting", "situation"),
    ("shunned", "cooldowns"),
    ("lead", "aim"),
    ("legs", "plan"),
    ("leg", "plan_step"),
    ("bar", "best_in_draw"),
    ("atlas", "map_belief"),
    ("confidants", "recent_talks"),
    ("barren", "unfound"),
    ("verdict", "result"),
    ("sheets", "chunks"),
    ("lifeline", "vital_resource"),
];

/// The fields that are a set of indexes, as words of 64 bits. They have more words now.
const SETS: &[&str] = &["conditions", "setting", "tags", "accepts", "facts"];

/// The fields of an object that are not written while they hold nothing.
const LEFT_OUT_IF_EMPTY: &[&str] = &["team", "site", "is_site", "holds", "accepts", "marks", "drawn"];

fn is_empty(value: &Value) -> bool {
    [Value::Null, Value::Bool(false), Value::Float(0.0), Value::Array(Vec::new())].contains(value)
}

fn members(set: &Value) -> Option<Vec<usize>> {
    let halves = set.deserialized::<u128>().ok().map(|whole| vec![whole as u64, (whole >> 64) as u64]);
    let words: Vec<u64> = halves.or_else(|| set.deserialized().ok())?;
    Some((0..64 * words.len()).filter(|bit| words[bit / 64] >> (bit % 64) & 1 == 1).collect())
}

fn entry<'a>(table: &'a Value, key: &str) -> Option<&'a Value> {
    table.as_map()?.iter().find(|(name, _)| name.as_text() == Some(key)).map(|(_, value)| value)
}

/// Format 1 kept rows in pages of 16. They are now one list, which ends at the last id issued.
fn unpaged(pages: &[Value], length: usize) -> Value {
    let rows = pages.iter().flat_map(|page| page.as_array().cloned().unwrap_or(vec![Value::Null; 16]));
    let rows = Vec::from_iter(rows);
    assert!(rows[length..].iter().all(Value::is_null));
    Value::Array(rows[..length].to_vec())
}

/// Every value in `old` is in `new`, which may have more fields. This compares the two saves as plain
/// trees, so it shares no code and no mistake with the conversion. Gives the number of values.
fn assert_kept(old: &Value, new: &Value, name: &str, path: &str) -> usize {
    if let Some(pages) = entry(old, "pages") {
        let rows = new.as_array().unwrap().len();
        assert!(Some(rows as u64) >= entry(old, "issued").unwrap().deserialized().ok(), "{path} reuses ids");
        return assert_kept(&unpaged(pages.as_array().unwrap(), rows), new, name, path);
    }
    match (old, new) {
        (Value::Map(_), Value::Array(_)) if name == "dice" => {
            assert_kept(entry(old, "s").unwrap(), new, "", path)
        }
        (Value::Map(_), Value::Array(_)) if name == "stored" => {
            assert_kept(entry(old, "entries").unwrap(), new, "", path)
        }
        (Value::Map(entries), _) if entries.iter().all(|(key, _)| key.is_text()) => {
            let kept = entries.iter().map(|(key, value)| {
                let key = key.as_text().unwrap();
                let now =
                    entry(new, RENAMED.iter().find(|&&(old, _)| old == key).map_or(key, |&(_, new)| new));
                match now {
                    Some(now) => assert_kept(value, now, key, &format!("{path}.{key}")),
                    None if LEFT_OUT_IF_EMPTY.contains(&key) && is_empty(value) => 1,
                    None => panic!("{path}.{key} is gone"),
                }
            });
            kept.sum()
        }
        _ if let Some(before) = members(old).filter(|_| SETS.contains(&name)) => {
            assert_eq!(Some(before), members(new), "at {path}");
            1
        }
        (Value::Array(old), Value::Array(new)) => {
            assert_eq!(old.len(), new.len(), "{path} has another length");
            old.iter().zip(new).map(|(old, new)| assert_kept(old, new, name, path)).sum()
        }
        _ => {
            assert_eq!(old, new, "at {path}");
            1
        }
    }
}

#[test]
fn every_value_in_a_released_save_is_kept() {
    for path in saves() {
        let sim = open(&path, None).unwrap().sim;
        let (old, mut new) = (Parts::read(&path), Parts::of(&sim));
        // A save packs its beliefs about the map, so they are compared as they are in memory.
        *field(&mut new.present, &["state"]) = Value::serialized(&sim.world().state).unwrap();
        assert!(old.heading.starts_with("Hearthmind save, format 1\n"));
        assert!(assert_kept(&old.present, &new.present, "", &path.to_string_lossy()) > 1000);
    }
}

#[test]
fn every_value_in_a_save_of_format_2_is_kept() {
    let saves = files_in(Path::new(SECOND_SAMPLES).join("saves"));
    assert_eq!(saves.len(), 5);
    for path in saves {
        let sim = open(&path, None).unwrap().sim;
        let (old, new) = (Parts::read(&path), Parts::of(&sim));
        assert!(old.heading.starts_with("Hearthmind save, format 2\n"));
        assert!(old.present == new.present, "{} has changed", path.display());
        // Its history is kept for as long as colonists behave as they did.
        let is_current = old.heading.contains(&format!("\"behaviour\":{BEHAVIOUR}}}"));
        assert_eq!(sim.history().start() < sim.now(), is_current, "{}", path.display());
    }
}

/// Every field in `old` is in `new`, apart from those that are worked out afresh.
fn assert_reported(old: &Json, new: &Json, path: &str) {
    match (old, new) {
        (Json::Object(old), _) => {
            let kept = old.iter().filter(|(key, _)| !["hash", "tasks"].contains(&key.as_str()));
            kept.for_each(|(key, value)| assert_reported(value, &new[key], &format!("{path}.{key}")));
        }
        (Json::Array(old), Json::Array(new)) if old.len() == new.len() => {
            old.iter().zip(new).for_each(|(old, new)| assert_reported(old, new, path))
        }
        (Json::Number(old), Json::Number(new)) => {
            assert_eq!(old.as_f64().map(|it| it as f32), new.as_f64().map(|it| it as f32), "at {path}")
        }
        _ => assert_eq!(old, new, "at {path}"),
    }
}

#[test]
fn a_released_save_reports_what_the_release_reported_and_plays_on() {
    [SAMPLES, SECOND_SAMPLES].map(Path::new).into_iter().for_each(assert_saves_play_on);
}

fn assert_saves_play_on(samples: &Path) {
    let answers = File::open(samples.join("answers.json.gz")).unwrap();
    let (answers, scratch): (Json, _) =
        (serde_json::from_reader(GzDecoder::new(answers)).unwrap(), Scratch::new());
    for path in files_in(samples.join("saves")) {
        let (mut sim, name) = (open(&path, None).unwrap().sim, path.file_name().unwrap().to_str().unwrap());
        assert!(answers[name].is_object());
        assert_reported(&answers[name], &json!(sim.report()), name);
        let again = scratch.write("again.save", "");
        save(&sim, &again).unwrap();
        let mut reopened = open(&again, None).unwrap().sim;
        [&mut sim, &mut reopened].into_iter().for_each(|sim| run(sim, 500));
        assert_eq!((sim.verify(), sim.hash()), (Ok(()), reopened.hash()), "{name}");
    }
}

#[test]
fn a_field_under_another_name_is_refused_in_every_format() {
    let (scratch, path) = (Scratch::new(), Path::new(SAMPLES).join("saves/two-dead-of-cold.save"));
    for mut parts in [Parts::read(&path), Parts::of(&open(&path, None).unwrap().sim)] {
        let npc = field(&mut parts.present, &["state", "npcs", "0"]).as_map_mut().unwrap();
        npc.iter_mut().find(|(key, _)| key.as_text() == Some("death")).unwrap().0 = "died".into();
        assert!(error_of(&scratch.write("renamed.save", parts.bytes())).contains("unknown field `died`"));
    }
}

#[test]
fn released_worlds_load_without_a_warning_and_meet_their_expectations() {
    let worlds =
        ["tests/release-1/worlds", "worlds/format-1", "tests/release-2/worlds"].map(files_in).concat();
    let is_played =
        |path: &&PathBuf| !["blank.toml", "metropolis.toml"].iter().any(|name| path.ends_with(name));
    let mut expected = 0;
    for path in worlds.iter().filter(is_played) {
        let Opened { mut sim, mut warnings, expectations, .. } = open(path, None).unwrap();
        warnings.retain(|it| !it.contains("is taken for an animal"));
        assert_eq!(
            [warnings, ExpectationChecker::judge(&mut sim, &expectations)].concat(),
            [""; 0],
            "{}",
            path.display()
        );
        expected += expectations.len();
    }
    assert!(expected >= 10, "{expected}");
}
