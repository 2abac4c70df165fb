//! Choosing what a container stores.

use ratatui::text::Line;

use super::menu::{Choice, Choices};
use crate::base::text::spaced;
use crate::base::{Id, IdSet, Pos};
use crate::tui::component::Response;
use crate::tui::shared::Shared;
use crate::view::ViewRequest;
use crate::world::Order;

/// For the container at a place.
pub struct Filter(pub Pos);

impl Filter {
    /// The rows above the items.
    const ALL_OR_NONE: [(&str, IdSet); 2] = [("all", IdSet::ALL), ("none", IdSet::NONE)];

    fn accepted(&self, ui: &Shared) -> Option<IdSet> {
        ui.frame.place.accepts.filter(|_| ui.frame.place.at == self.0)
    }
}

impl Choices for Filter {
    fn title(&self, _: &Shared) -> String {
        "What to store here".to_owned()
    }

    fn choices(&self, ui: &Shared) -> Vec<Choice> {
        const NOTE: &str = "<confirm> ticks or unticks. Haulers move out whatever no longer belongs.";
        let Some(accepted) = self.accepted(ui) else { return Vec::new() };
        let items = ui.frame.rules.items.iter().map(|(id, item)| {
            let tick = if accepted.contains(id.index()) { 'x' } else { ' ' };
            Choice {
                line: Line::raw(format!("[{tick}] {}", spaced(&item.name))),
                ..Choice::new(&item.name, NOTE)
            }
        });
        Self::ALL_OR_NONE.iter().map(|&(name, _)| Choice::new(name, NOTE)).chain(items).collect()
    }

    fn if_empty(&self) -> &'static str {
        "To choose what a container stores, first put the cursor on it or on its site."
    }

    fn choose(&mut self, row: usize, ui: &mut Shared) -> Response {
        let Some(mut accepted) = self.accepted(ui) else { return Response::Close };
        match row.checked_sub(Self::ALL_OR_NONE.len()) {
            Some(item) => accepted.set(item, !accepted.contains(item)),
            None => accepted = Self::ALL_OR_NONE[row].1,
        }
        ui.frame.place.accepts = Some(accepted);
        let items = ui.frame.rules.items.iter().filter(|(id, _)| accepted.contains(id.index()));
        let accepts = Some(items.map(|(_, item)| item.name.clone()).collect());
        ui.order(Order::Filter { at: self.0, accepts });
        Response::Handled
    }

    fn ask(&self, request: &mut ViewRequest) {
        request.cursor = self.0;
    }
}
