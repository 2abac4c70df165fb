//! The menu of what things can be marked for, and ground set aside as.

use super::menu::{Choice, Choices};
use crate::base::english::listed;
use crate::base::text::spaced;
use crate::rules::{MarkKind, Rules};
use crate::tui::component::Response;
use crate::tui::intent::{Intent, Tool};
use crate::tui::shared::Shared;

pub struct Marks;

/// Each with its name and what it does. A mark that nothing in this world could bear is left out.
pub fn usable(rules: &Rules) -> Vec<(Tool, String, String)> {
    let described = |(name, mark): (&str, MarkKind)| {
        let kinds =
            rules.kinds.values().filter(|kind| kind.harvest.is_some_and(|harvest| harvest.mark == mark));
        let about = match (mark, &Vec::from_iter(kinds.map(|kind| spaced(&kind.name)))[..]) {
            (MarkKind::Defined(id), _) => rules.marks[id].about.clone(),
            (MarkKind::Dismantle, _) => "Builders take buildings down, and leave the materials.".to_owned(),
            (_, []) => return None,
            (_, kinds) => format!("Gatherers harvest any {} there, wanted or not.", listed(kinds, "or")),
        };
        Some((Tool::Mark(mark), spaced(name), about))
    };
    let zones = rules.zones.iter().map(|(id, zone)| {
        (Tool::Zone(Some(id)), format!("{} zone", spaced(&rules.names.zones[id])), zone.about.clone())
    });
    let clearing =
        (Tool::Zone(None), "clear zones".to_owned(), "The ground is set aside for nothing.".to_owned());
    rules
        .mark_kinds()
        .filter_map(described)
        .chain(zones)
        .chain((rules.zones.len() > 0).then_some(clearing))
        .collect()
}

impl Choices for Marks {
    fn title(&self, _: &Shared) -> String {
        "Mark an area".to_owned()
    }

    fn choices(&self, ui: &Shared) -> Vec<Choice> {
        usable(&ui.frame.rules).into_iter().map(|(_, name, about)| Choice::new(name, about)).collect()
    }

    fn choose(&mut self, row: usize, ui: &mut Shared) -> Response {
        ui.post(Intent::TakeUp(usable(&ui.frame.rules)[row].0));
        Response::Close
    }
}
