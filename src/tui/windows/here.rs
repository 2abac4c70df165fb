//! What can be done at one place: by the player, or by a colonist that the player has taken over.

use super::menu::{Choice, Choices};
use crate::base::Pos;
use crate::base::text::capitalised;
use crate::tui::component::Response;
use crate::tui::intent::Intent;
use crate::tui::keys::Action;
use crate::tui::shared::Shared;
use crate::view::ViewRequest;
use crate::world::Order;

pub struct Here(pub Pos);

enum Outcome {
    Order(Order),
    Act(Action),
}

impl Here {
    fn outcomes(&self, ui: &Shared) -> Vec<(String, Outcome)> {
        let (place, at) = (&ui.frame.place, self.0);
        if place.at != at {
            return Vec::new();
        } else if ui.steered().is_some() {
            return place
                .options
                .iter()
                .map(|(label, command)| (label.clone(), Outcome::Order(command.order.clone())))
                .collect();
        }
        let marks = place.marks.iter().map(|mark| {
            (mark.replace('_', " "), Outcome::Order(Order::Mark { mark: mark.clone(), at, to: at }))
        });
        let others = [
            (place.accepts.is_some(), "choose what it stores", Outcome::Act(Action::Filter)),
            (place.priority.is_some(), "change its priority", Outcome::Act(Action::Priority)),
            (place.priority.is_some(), "cancel it", Outcome::Order(Order::Cancel { at, to: at, on: None })),
            (place.thing.is_some(), "who would see to it?", Outcome::Act(Action::Who)),
            (place.thing.is_none(), "build here", Outcome::Act(Action::Build)),
            (place.thing.is_none(), "draw a room", Outcome::Act(Action::Room)),
            (place.kind.is_some(), "read about it", Outcome::Act(Action::Almanac)),
            (true, "look", Outcome::Act(Action::Look)),
        ];
        let others = others
            .into_iter()
            .filter(|(applies, ..)| *applies)
            .map(|(_, label, outcome)| (label.to_owned(), outcome));
        let assignments =
            place.assignments.iter().map(|(label, order)| (label.clone(), Outcome::Order(order.clone())));
        assignments.chain(others).chain(marks).collect()
    }
}

impl Choices for Here {
    fn title(&self, ui: &Shared) -> String {
        ui.steered().map_or_else(
            || capitalised(&ui.frame.place.name),
            |colonist| format!("What {} can do", colonist.name),
        )
    }

    fn choices(&self, ui: &Shared) -> Vec<Choice> {
        self.outcomes(ui)
            .into_iter()
            .map(|(label, _)| Choice::new(label, &ui.frame.place.description))
            .collect()
    }

    fn if_empty(&self) -> &'static str {
        "There is nothing to do here."
    }

    fn choose(&mut self, row: usize, ui: &mut Shared) -> Response {
        match self.outcomes(ui).swap_remove(row).1 {
            Outcome::Order(order) => ui.order(order),
            Outcome::Act(action) => ui.post(Intent::Act(action)),
        }
        Response::Close
    }

    fn ask(&self, request: &mut ViewRequest) {
        request.cursor = self.0;
    }
}
