//! The menu of what can be laid over the map.

use super::menu::{Choice, Choices};
use crate::tui::component::Response;
use crate::tui::intent::Intent;
use crate::tui::shared::Shared;
use crate::view::Layer;

pub struct Overlays;

impl Choices for Overlays {
    fn title(&self, _: &Shared) -> String {
        "Overlays".to_owned()
    }

    fn choices(&self, _: &Shared) -> Vec<Choice> {
        let layers = Layer::ALL.iter().map(|&(_, name, about)| Choice::new(name, about));
        layers.chain([Choice::new("none", "The plain map.")]).collect()
    }

    fn choose(&mut self, row: usize, ui: &mut Shared) -> Response {
        ui.post(Intent::Overlay(Layer::ALL.get(row).map(|&(layer, ..)| layer)));
        Response::Close
    }

    fn first_row(&self, ui: &Shared) -> usize {
        ui.frame.view_request.layer.map_or(0, |layer| layer as usize)
    }
}
