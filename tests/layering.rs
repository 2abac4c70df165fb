//! A module imports only from those listed above it in `lib.rs`.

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

fn modules() -> Vec<String> {
    let declared = code_of("lib").remove(0).1;
    declared
        .lines()
        .filter_map(|line| {
            Some(line.trim_start_matches("pub ").strip_prefix("mod ")?.trim_end_matches(';').to_owned())
        })
        .collect()
}

/// The first name of each path that starts with `crate::`, braces included.
fn imports(code: &str) -> Vec<&str> {
    fn name(path: &str) -> &str {
        path.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default()
    }
    let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap_or_default().split(',').collect(),
        None => vec![rest],
    });
    paths.map(name).collect()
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
            let later = imports(&code)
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
    for (path, code) in code_of("mind").into_iter().filter(|(path, _)| !path.ends_with("view.rs")) {
        let mut words = code.split(|c: char| !c.is_alphanumeric());
        assert!(
            !words.any(|word| ["World", "State", "Nav"].contains(&word)),
            "{} names the world",
            path.display()
        );
    }
}
