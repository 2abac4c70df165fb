//! The menu of what things can be marked for.

use super::menu::{Choice, Choices};
use crate::base::english::listed;
use crate::base::text::spaced;
use crate::rules::{MarkKind, Rules};
use crate::tui::component::Response;
use crate::tui::intent::{Intent, Tool};
use crate::tui::shared::Shared;

pub struct Marks;

/// Each with its name and what it does. A mark that nothing in this world could bear is left out.
pub fn usable(rules: &Rules) -> Vec<(MarkKind, String, String)> {
    let described = |(name, mark): (&str, MarkKind)| {
        let kinds =
            rules.kinds.values().filter(|kind| kind.harvest.is_some_and(|harvest| harvest.mark == mark));
        let about = match (mark, &Vec::from_iter(kinds.map(|kind| spaced(&kind.name)))[..]) {
            (MarkKind::Defined(id), _) => rules.marks[id].about.clone(),
            (MarkKind::Dismantle, _) => "Builders take buildings down, and leave the materials.".to_owned(),
            (_, []) => return None,
            (_, kinds) => format!("Gatherers harvest any {} there, wanted or not.", listed(kinds, "or")),
        };
        Some((mark, spaced(name), about))
    };
    rules.mark_kinds().filter_map(described).collect()
}

impl Choices for Marks {
    fn title(&self, _: &Shared) -> String {
        "Mark an area".to_owned()
    }

    fn choices(&self, ui: &Shared) -> Vec<Choice> {
        usable(&ui.frame.rules).into_iter().map(|(_, name, about)| Choice::new(name, about)).collect()
    }

    fn choose(&mut self, row: usize, ui: &mut Shared) -> Response {
        ui.post(Intent::TakeUp(Tool::Mark(usable(&ui.frame.rules)[row].0)));
        Response::Close
    }
}
