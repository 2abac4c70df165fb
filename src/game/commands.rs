//! Giving the player's orders, and saying how that went.

use super::Game;
use crate::base::english::counted;
use crate::base::text::spaced;
use crate::view::{OrderPreview, Pace};
use crate::world::{Command, Order};

impl Game {
    /// Says whether it was accepted.
    pub(super) fn command(&mut self, command: Command) -> bool {
        if self.past.is_some() {
            self.complain(
                "The past cannot be changed. <branch> plays on from here; <back> returns to the present."
                    .to_owned(),
            );
            return false;
        }
        let pursuer = match &command.order {
            Order::Pursue { npc, .. } => self.present.scene().npc_named(npc).ok(),
            _ => None,
        };
        let confirmation = self.confirmation(&command);
        let outcome = self.present.command(command);
        match (&outcome, pursuer) {
            (Err(reason), _) => self.complain(format!("Refused: {reason}.")),
            (Ok(()), Some(npc)) if self.pace != Pace::Running => self.pace = Pace::ToIdle(npc),
            (Ok(()), _) if let Some(text) = confirmation => self.tell(text),
            (Ok(()), _) => {}
        }
        self.record();
        outcome.is_ok()
    }

    /// What to say if an order is accepted, for those whose effect may not be plain to see.
    fn confirmation(&self, command: &Command) -> Option<String> {
        Some(match &command.order {
            Order::Build { kind, .. } => {
                let footprints = OrderPreview::of(self.present.scene(), command).footprints;
                let placed = footprints.iter().filter(|(_, fits)| *fits).count();
                let skipped = match footprints.len() - placed {
                    0 => String::new(),
                    skipped => format!(", skipping {}", counted(skipped, "place")),
                };
                format!(
                    "Ordered {}{skipped}. Move to place more, or press <back>.",
                    counted(placed, &spaced(kind))
                )
            }
            Order::Mark { mark, .. } => format!("Marked to {}. Mark more, or press <back>.", spaced(mark)),
            Order::Set { npc, levels, traits } => {
                let (name, value) = levels.iter().chain(traits).next()?;
                format!("{npc}'s {} is now {value}. They think again when time runs.", spaced(name))
            }
            Order::Shelter(true) => {
                "Everyone but the guards makes for shelter. <shelter> lifts the order.".to_owned()
            }
            Order::Shelter(false) => "The shelter order is lifted.".to_owned(),
            Order::Steward(true) => {
                "The steward gives orders too. <annals> shows its reasons, and <steward> dismisses it."
                    .to_owned()
            }
            Order::Steward(false) => "The steward is dismissed. Its orders stand.".to_owned(),
            Order::Cancel { .. } => "Cancelled.".to_owned(),
            Order::Prioritise { priority, .. } => format!("Its priority is now {}.", priority.name()),
            Order::Release { npc } => format!("{npc} makes their own choices again."),
            _ => return None,
        })
    }
}
