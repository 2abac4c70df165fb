//! Who would do a piece of work, and why the others would not.

use ratatui::style::Style;
use ratatui::text::Line;

use super::menu::{Choice, Choices};
use crate::base::text::{ordinal, spaced};
use crate::inspect::phrases::plainly;
use crate::inspect::{RankedWorker, WorkQuestion};
use crate::tui::component::Response;
use crate::tui::intent::Intent;
use crate::tui::kit::padded;
use crate::tui::shared::Shared;
use crate::view::ViewRequest;

pub struct Who {
    pub question: WorkQuestion,
    /// Completes "Who would …?".
    pub work: String,
}

impl Choices for Who {
    const HAS_HOTKEYS: bool = false;

    fn title(&self, _: &Shared) -> String {
        format!("Who would {}?", self.work)
    }

    fn choices(&self, ui: &Shared) -> Vec<Choice> {
        let choice = |worker: &RankedWorker| {
            let (standing, goal) = (plainly(&worker.standing), spaced(&worker.goal));
            let place = worker
                .rank
                .zip(worker.score)
                .map(|(rank, score)| format!("{} choice at {score:.2}, ", ordinal(rank)));
            let verdict = place.unwrap_or_default() + &standing;
            let style =
                if worker.is_on_it || worker.rank.is_some() { Style::new() } else { ui.theme.faint() };
            Choice {
                line: Line::styled(
                    format!("{} {} {}", padded(&worker.name, 12), padded(&goal, 12), padded(&verdict, 48)),
                    style,
                ),
                ..Choice::new(
                    &worker.name,
                    format!("{}, if free now: {verdict}. <confirm> inspects it.", worker.name),
                )
            }
        };
        ui.frame.workers.iter().map(choice).collect()
    }

    fn if_empty(&self) -> &'static str {
        "No goal has any use for it."
    }

    fn choose(&mut self, row: usize, ui: &mut Shared) -> Response {
        let RankedWorker { npc, goal, .. } = ui.frame.workers[row].clone();
        ui.select(npc);
        ui.post(Intent::Inspect { goal: Some(goal), decided: false });
        Response::Close
    }

    fn ask(&self, request: &mut ViewRequest) {
        request.question = Some(self.question.clone());
    }
}
