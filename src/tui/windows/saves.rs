//! The list of saves, to open one or delete one.

use ratatui::style::Style;
use ratatui::text::Line;

use super::menu::{Choice, Choices};
use crate::base::text::{capitalised, printable};
use crate::files::SaveEntry;
use crate::game::Request;
use crate::tui::component::Response;
use crate::tui::keys::{Action, Context};
use crate::tui::shared::Shared;
use crate::view::ViewRequest;

#[derive(Default)]
pub struct Saves {
    /// The save that one more press would delete.
    to_delete: Option<SaveEntry>,
}

impl Choices for Saves {
    const CONTEXTS: &[Context] = &[Context::Browsing, Context::Menu];
    const HAS_HOTKEYS: bool = false;

    fn title(&self, _: &Shared) -> String {
        "Saves".to_owned()
    }

    fn choices(&self, ui: &Shared) -> Vec<Choice> {
        let choice = |save: &SaveEntry| {
            let (style, note) = match &save.label {
                Ok(_) => (Style::new(), printable(&save.path.to_string_lossy())),
                Err(problem) => (ui.theme.faint(), format!("{}.", capitalised(problem))),
            };
            Choice {
                group: SaveEntry::HEADINGS.to_owned(),
                line: Line::styled(save.row(), style),
                ..Choice::new(&save.name, note)
            }
        };
        ui.frame.status.saves.iter().map(choice).collect()
    }

    fn if_empty(&self) -> &'static str {
        "There are no saves yet. <save> makes one, and so does quitting."
    }

    fn choose(&mut self, row: usize, ui: &mut Shared) -> Response {
        ui.request(Request::Open(ui.frame.status.saves[row].path.clone()));
        Response::Close
    }

    fn act(&mut self, action: Action, row: usize, ui: &mut Shared) -> Response {
        let (Action::Cancel, Some(save)) = (action, ui.frame.status.saves.get(row).cloned()) else {
            return Response::Ignored;
        };
        if self.to_delete.take().is_some_and(|to_delete| ui.is_repeat && to_delete.path == save.path) {
            ui.request(Request::Delete(save.path));
        } else {
            ui.complain(&format!("Press <cancel> again to delete {} for good.", save.name));
            self.to_delete = Some(save);
        }
        Response::Handled
    }

    fn ask(&self, request: &mut ViewRequest) {
        request.lists_saves = true;
    }
}
