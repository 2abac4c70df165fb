//! One list of all that can be opened: saves, bundled worlds, and the world files of a folder.

use std::path::PathBuf;

use super::{Exit, Lobby, View};
use crate::base::text::printable;
use crate::files::{self, SaveEntry, WORLDS};

#[derive(Clone, Debug)]
pub enum Entry {
    Save(SaveEntry),
    /// With its name and its text.
    Bundled(&'static str, &'static str),
    Folder(PathBuf, String),
    File(PathBuf, String),
}

impl Lobby {
    pub(super) fn browse(&mut self) {
        let paths = self.folder.read_dir().into_iter().flatten().flatten();
        let mut found = Vec::from_iter(paths.map(|entry| {
            (printable(&entry.file_name().to_string_lossy()).replace(['\n', '\t'], " "), entry.path())
        }));
        found.sort();
        let (folders, files): (Vec<_>, Vec<_>) =
            found.into_iter().filter(|(name, _)| !name.starts_with('.')).partition(|(_, path)| path.is_dir());
        let files = files.into_iter().filter(|(name, _)| {
            [".toml", ".save"].iter().any(|ending| name.to_lowercase().ends_with(ending))
        });
        let above = self.folder.parent().map(|parent| ("..".to_owned(), parent.to_owned()));
        let entries = (WORLDS.iter().map(|&(name, text)| Entry::Bundled(name, text)))
            .chain(self.saves.list().into_iter().map(Entry::Save))
            .chain(files.map(|(name, path)| Entry::File(path, name)))
            .chain(above.into_iter().chain(folders).map(|(name, path)| Entry::Folder(path, name)));
        (self.view, self.row) = (View::Browser(entries.collect()), 0);
    }

    pub(super) fn enter(&mut self, entry: Entry) -> Option<Exit> {
        match entry {
            Entry::Save(SaveEntry { path, .. }) | Entry::File(path, _) => self.open(&path),
            Entry::Bundled(name, text) => self.play(files::from_text(name, text, None), name.as_ref()),
            Entry::Folder(path, _) => {
                self.folder = path;
                self.browse();
                if let View::Browser(entries) = &self.view {
                    self.row = entries
                        .iter()
                        .position(|entry| matches!(entry, Entry::File(..) | Entry::Folder(..)))
                        .unwrap_or(0);
                }
                None
            }
        }
    }
}
