//! The manual's examples are true: each world loads, and each transcript is what the command prints.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::cargo::cargo_bin_cmd;

fn pages() -> impl Iterator<Item = PathBuf> {
    let files = fs::read_dir("docs").expect("the manual").map(|entry| entry.expect("a file").path());
    files.filter(|path| path.extension().is_some_and(|it| it == "md")).chain(["README.md".into()])
}

/// Each fenced block of a page, with its language.
fn blocks(page: &Path) -> Vec<(String, String)> {
    let text = fs::read_to_string(page).expect("a page");
    let fenced = text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    fenced.map(|(language, body)| (language.to_owned(), body.to_owned())).collect()
}

fn printed(folder: &Path, arguments: &[&str]) -> (bool, String) {
    let output = cargo_bin_cmd!().current_dir(folder).args(arguments).output().expect("the binary runs");
    (output.status.success(), String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned())
}

/// A block that begins with `# NAME.toml` is written to that file, for the diffs and transcripts after it.
/// Any other must load without a warning, and meet its expectations.
#[test]
fn every_example_is_true() {
    let (mut worlds, mut transcripts) = (0, 0);
    for page in pages() {
        let (folder, mut latest) = (tempfile::tempdir().unwrap(), None);
        for (language, body) in blocks(&page) {
            let (first, rest) = body.split_once('\n').unwrap();
            match (language.as_str(), first.strip_prefix("# ").filter(|name| name.ends_with(".toml"))) {
                ("toml", Some(name)) => fs::write(latest.insert(folder.path().join(name)), &body).unwrap(),
                ("diff", _) => {
                    let (path, [old, new]) =
                        (latest.as_ref().unwrap(), [first, rest].map(|line| line[1..].trim_end()));
                    fs::write(path, fs::read_to_string(path).unwrap().replace(old, new)).unwrap();
                }
                ("toml", None) => {
                    fs::write(folder.path().join("w.toml"), &body).unwrap();
                    let (is_good, said) = printed(
                        folder.path(),
                        &[if body.contains("[[expect]]") { "test" } else { "check" }, "w.toml"],
                    );
                    assert!(is_good && !said.contains("warning"), "in {}:\n{body}\n{said}", page.display());
                    worlds += 1;
                }
                ("console", _) => {
                    let (_, said) = printed(
                        folder.path(),
                        &Vec::from_iter(first.split(' ').skip(2).map(|word| word.trim_matches('\''))),
                    );
                    let is_printed =
                        |line: &str| line == "…" || said.lines().any(|real| real.trim_end() == line);
                    assert!(
                        rest.lines().all(is_printed),
                        "in {}, `{first}` now prints:\n{said}",
                        page.display()
                    );
                    transcripts += 1;
                }
                _ => {}
            }
        }
    }
    assert!(worlds >= 3 && transcripts >= 4);
}

/// A heading as a link names it.
fn anchor(heading: &str) -> String {
    let kept = heading.trim().chars().filter(|&letter| letter.is_alphanumeric() || " -_".contains(letter));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut broken = Vec::new();
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        for (link, _) in text.split("](").skip(1).filter_map(|rest| rest.split_once(')')) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = |text: String| {
                let headings = text.lines().filter_map(|line| line.strip_prefix('#'));
                headings.map(|line| anchor(line.trim_start_matches('#'))).any(|it| it == heading)
            };
            if !target.exists() || !heading.is_empty() && !fs::read_to_string(target).is_ok_and(has_heading) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}
