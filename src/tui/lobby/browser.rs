//! One list of all that can be opened: bundled worlds, saves, and the world files of a folder.

use std::path::PathBuf;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::screen::{Screen, Turn};
use crate::base::text::printable;
use crate::files::{self, SaveEntry, SaveFolder, WORLDS};
use crate::rules::Hue;
use crate::tui::keys::Action;
use crate::tui::kit::{Click, Entry, Surface, paragraph, stepped, whole_sentences};

const NAME: usize = 13;

enum Item {
    /// A bundled world's name and description.
    Bundled(&'static str, String),
    Save(SaveEntry),
    File(PathBuf, String),
    Folder(PathBuf, String),
}

pub struct Browser {
    /// Where the saves are. With `None`, only worlds that can be edited are listed.
    saves: Option<SaveFolder>,
    folder: PathBuf,
    items: Vec<Item>,
    row: usize,
}

impl Browser {
    pub fn new(saves: Option<SaveFolder>, folder: PathBuf) -> Self {
        let paths = folder.read_dir().into_iter().flatten().flatten();
        let mut found = Vec::from_iter(paths.map(|entry| {
            (printable(&entry.file_name().to_string_lossy()).replace(['\n', '\t'], " "), entry.path())
        }));
        found.sort();
        let (folders, files): (Vec<_>, Vec<_>) =
            found.into_iter().filter(|(name, _)| !name.starts_with('.')).partition(|(_, path)| path.is_dir());
        let files = files.into_iter().filter(|(name, _)| {
            [".toml", ".save"]
                .iter()
                .take(1 + usize::from(saves.is_some()))
                .any(|ending| name.to_lowercase().ends_with(ending))
        });
        let above = folder.parent().map(|parent| ("..".to_owned(), parent.to_owned()));
        let items = (WORLDS
            .iter()
            .filter(|_| saves.is_some())
            .map(|&(name, text)| Item::Bundled(name, files::about(text))))
        .chain(saves.iter().flat_map(SaveFolder::list).map(Item::Save))
        .chain(
            saves.is_none().then(|| {
                Item::File(files::unused_path(&folder, "my-world", "toml"), "A new world".to_owned())
            }),
        )
        .chain(
            files.filter(|(_, path)| !files::is_other_toml(path)).map(|(name, path)| Item::File(path, name)),
        )
        .chain(above.into_iter().chain(folders).map(|(name, path)| Item::Folder(path, name)));
        Self { items: items.collect(), saves, folder, row: 0 }
    }
}

impl Screen for Browser {
    fn draw(&self, area: Rect, surface: &mut Surface) {
        let (inside, theme) =
            (surface.window(area, if self.saves.is_some() { "Open" } else { "Edit" }, 96, 30), surface.theme);
        let [list, _, foot] = Layout::vertical([Fill(1), Length(1), Length(2)]).areas(inside);
        let (width, in_folder) =
            (usize::from(list.width), format!("In {}", printable(&self.folder.to_string_lossy())));
        let (mut entries, mut last_heading) = (Vec::new(), None);
        for (row, item) in self.items.iter().enumerate() {
            let (heading, line) = match item {
                Item::Bundled(name, about) => {
                    let about = whole_sentences(about, width.saturating_sub(NAME), 1).concat();
                    (
                        "Bundled worlds",
                        Line::from(vec![
                            Span::raw(format!("{name:NAME$}")),
                            Span::styled(about, theme.faint()),
                        ]),
                    )
                }
                Item::Save(save) => ("Saves", Line::raw(save.row())),
                Item::File(_, name) => (in_folder.as_str(), Line::raw(name.clone())),
                Item::Folder(_, name) => {
                    (in_folder.as_str(), Line::styled(format!("{name}/"), theme.ink(Hue::Blue)))
                }
            };
            if last_heading.replace(heading) != Some(heading) {
                entries.extend(
                    (row > 0)
                        .then(Entry::default)
                        .into_iter()
                        .chain([Entry::heading(theme.rule(heading, width))]),
                );
            }
            entries.push(Entry::row(row, line));
        }
        surface.list(list, entries, Some(self.row));
        if let Some(Item::Bundled(_, about)) = self.items.get(self.row) {
            surface.lines(foot, paragraph(about, width, Style::new()));
        }
    }

    fn act(&mut self, action: Action) -> Option<Turn> {
        match (action, self.items.get(self.row)?) {
            (Action::Move(0, dy, is_far), _) => self.row = stepped(self.row, dy, is_far, self.items.len()),
            (Action::Confirm, Item::File(path, _)) if self.saves.is_none() => {
                return Some(Turn::Edit(files::Sketch::open(path).map(Box::new)));
            }
            (Action::Confirm, Item::Save(SaveEntry { path, .. }) | Item::File(path, _)) => {
                return Some(Turn::Open(path.clone()));
            }
            (Action::Confirm, Item::Bundled(name, _)) => return Turn::bundled(name),
            (Action::Confirm, Item::Folder(path, _)) => {
                *self = Self::new(self.saves.clone(), path.clone());
                self.row = self
                    .items
                    .iter()
                    .position(|item| matches!(item, Item::File(..) | Item::Folder(..)))
                    .unwrap_or(0);
            }
            _ => {}
        }
        None
    }

    fn click(&mut self, click: Click) -> Option<Turn> {
        let Click::Row(row) = click else { return None };
        self.row = row;
        self.act(Action::Confirm)
    }
}
