//! What the audit has found. Each leads back to the decision that was at fault.

use ratatui::text::{Line, Span};

use super::menu::{Choice, Choices};
use crate::game::{Request, Seek};
use crate::inspect::Blunder;
use crate::tui::component::Response;
use crate::tui::intent::Intent;
use crate::tui::shared::Shared;
use crate::view::ViewRequest;

pub struct Blunders;

impl Choices for Blunders {
    const HAS_HOTKEYS: bool = false;

    fn title(&self, _: &Shared) -> String {
        "Blunders".to_owned()
    }

    fn choices(&self, ui: &Shared) -> Vec<Choice> {
        let choice = |blunder: &Blunder| {
            let (tick, what) = (blunder.tick, format!("{} {}", blunder.npc, blunder.kind.gist()));
            let when =
                Span::styled(format!("Day {:<3} {}  ", tick.day(), tick.time_of_day()), ui.theme.faint());
            let note = format!("{} <confirm> goes back to that moment, and asks why.", blunder.text);
            Choice {
                line: Line::from(vec![when, Span::raw(format!("{what:<44}"))]),
                ..Choice::new(what, note)
            }
        };
        ui.frame.blunders.iter().map(choice).collect()
    }

    fn if_empty(&self) -> &'static str {
        "No one has been seen to do anything stupid since this game was opened."
    }

    fn choose(&mut self, row: usize, ui: &mut Shared) -> Response {
        let Blunder { tick, id, goal, .. } = ui.frame.blunders[row].clone();
        ui.select(id);
        ui.request(Request::Seek(Seek::To(tick)));
        ui.post(Intent::Inspect { goal, decided: true });
        Response::Close
    }

    fn ask(&self, request: &mut ViewRequest) {
        request.lists_blunders = true;
    }
}
