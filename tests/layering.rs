//! A module imports only from those listed above it in `lib.rs`, and its own files form no circle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

fn files_of(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flatten().flat_map(|entry| files_of(&entry.path())).collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

/// Each file of a module, with its comments and its tests left out.
fn code_of(module: &str) -> Vec<(PathBuf, String)> {
    let is_test = |path: &PathBuf| {
        path.iter().any(|part| ["tests", "tests.rs", "snapshots"].iter().any(|name| part == *name))
    };
    let code = |path: PathBuf| {
        let text = fs::read_to_string(&path).expect("a source file");
        let lines = text
            .lines()
            .take_while(|line| *line != "#[cfg(test)]")
            .filter(|line| !line.trim_start().starts_with("//"));
        (path, lines.collect::<Vec<_>>().join("\n"))
    };
    files_of(&Path::new("src").join(module)).into_iter().filter(|path| !is_test(path)).map(code).collect()
}

/// The modules that a file declares, in order.
fn declared_in(code: &str) -> impl Iterator<Item = String> {
    code.lines().filter_map(|line| {
        Some(line.trim_start_matches("pub ").strip_prefix("mod ")?.trim_end_matches(';').to_owned())
    })
}

fn modules() -> Vec<String> {
    declared_in(&code_of("lib").remove(0).1).collect()
}

#[test]
fn the_arrows_point_one_way() {
    let modules = modules();
    assert_eq!(
        modules.len() + 2,
        Path::new("src")
            .read_dir()
            .unwrap()
            .filter(|entry| entry.as_ref().unwrap().file_name() != "testing.rs")
            .count()
    );
    for (place, module) in modules.iter().enumerate() {
        for (path, code) in code_of(module) {
            let later = names_after(&code, "crate::")
                .into_iter()
                .find(|name| modules[place + 1..].iter().any(|module| module == name));
            assert_eq!(later, None, "{} imports from below it", path.display());
        }
    }
}

#[test]
fn the_simulation_touches_no_clock_file_network_or_terminal() {
    for (path, code) in
        modules().iter().take_while(|module| *module != "files").flat_map(|module| code_of(module))
    {
        // The standard hash containers iterate in a different order on each run.
        for banned in [
            "std::time",
            "std::fs",
            "std::net",
            "std::env",
            "std::thread",
            "println!",
            "crossterm",
            "collections::Hash",
            " HashMap",
            " HashSet",
        ] {
            assert!(!code.contains(banned), "{} uses {banned}", path.display());
        }
    }
}

#[test]
fn minds_reach_the_world_only_through_the_view() {
    // A survey is made for a whole team, and decides nothing for anyone.
    let is_held = |path: &Path| !path.starts_with("src/beliefs/view") && !path.ends_with("jobs/survey.rs");
    for (path, code) in
        ["beliefs", "jobs", "mind"].into_iter().flat_map(code_of).filter(|(path, _)| is_held(path))
    {
        let mut words = code.split(|c: char| !c.is_alphanumeric());
        assert!(
            !words.any(|word| ["World", "State", "Nav"].contains(&word)),
            "{} names the world",
            path.display()
        );
    }
}

/// The words in each path or `use` list that follows `prefix`.
fn names_after<'a>(code: &'a str, prefix: &str) -> Vec<&'a str> {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    let first_word = |path: &'a str| path.trim_start().split(|c| !is_in_word(c)).next().unwrap_or_default();
    let paths = code.split(prefix).skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap_or_default().split(',').collect(),
        None => vec![rest],
    });
    paths.map(first_word).collect()
}

/// For each file or subfolder of a folder, the others that it imports from. `mod.rs` holds the type that
/// they are all parts of, and so is left out.
fn imports_within(folder: &str) -> BTreeMap<String, BTreeSet<String>> {
    let root = code_of(&format!("{folder}/mod")).remove(0).1;
    let parts = Vec::from_iter(declared_in(&root));
    let home_of = |name: &str| {
        parts
            .iter()
            .find(|part| *part == name || names_after(&root, &format!("use {part}::")).contains(&name))
    };
    let imports_of = |part: &String| {
        let mut homes = BTreeSet::new();
        for (path, code) in code_of(&format!("{folder}/{part}")) {
            let depth =
                path.iter().count() - folder.split('/').count() - 1 - usize::from(path.ends_with("mod.rs"));
            let from_root = format!("crate::{}::", folder.replace('/', "::"));
            let names =
                [names_after(&code, &"super::".repeat(depth)), names_after(&code, &from_root)].concat();
            homes.extend(names.into_iter().filter_map(home_of).filter(|home| *home != part).cloned());
        }
        (part.clone(), homes)
    };
    parts.iter().map(imports_of).collect()
}

#[test]
fn no_files_of_a_folder_import_each_other_in_a_circle() {
    let (mut folders, mut circles) = (modules(), Vec::new());
    while let Some(folder) = folders.pop() {
        if !Path::new("src").join(&folder).is_dir() {
            continue;
        }
        let mut imports = imports_within(&folder);
        folders.extend(imports.keys().map(|part| format!("{folder}/{part}")));
        // Whatever imports nothing that is left, or is imported by nothing that is left, is in no circle.
        while let Some(free) = imports.keys().find(|part| {
            !imports[*part].iter().any(|other| imports.contains_key(other))
                || !imports.values().any(|all| all.contains(*part))
        }) {
            let free = free.clone();
            imports.remove(&free);
        }
        let left = BTreeSet::from_iter(imports.keys().cloned());
        circles.extend(
            imports.iter().map(|(part, homes)| format!("{folder}/{part} imports {:?}", homes & &left)),
        );
    }
    assert!(circles.is_empty(), "{circles:#?}");
}
