//! Giving the player's orders, and saying how that went.

use super::Game;
use super::undo::Before;
use crate::base::english::{counted, with_article};
use crate::base::text::spaced;
use crate::inspect::phrases::plainly;
use crate::systems::Draft;
use crate::view::{Pace, Preview};
use crate::world::Order;

impl Game {
    /// Gives one order, and returns whether it was accepted.
    pub(super) fn order(&mut self, order: Order) -> bool {
        self.give(&Draft::Orders(vec![order]))
    }

    /// Gives a draft's orders and tells the player the result. Returns whether any was accepted.
    pub(super) fn give(&mut self, draft: &Draft) -> bool {
        if !self.is_in_present() {
            return false;
        }
        let scene = self.present.scene();
        let (orders, refusal) = draft.orders(scene);
        let pursuer = orders.iter().find_map(|order| match order {
            Order::Pursue { npc, .. } => scene.npc_named(npc).ok(),
            _ => None,
        });
        let confirmation = orders.first().and_then(|order| self.confirmation(order, draft));
        let before = Before::of(scene, &orders);
        let outcome = refusal.map_or_else(|| self.present.order_all(orders), Err);
        if let (Ok(()), Some(before)) = (&outcome, before) {
            self.keep_undo(before);
        }
        match (&outcome, pursuer) {
            (Err(reason), _) => self.complain(format!("Refused: {}.", plainly(reason))),
            (Ok(()), Some(npc)) if self.pace != Pace::Running => self.pace = Pace::ToIdle(npc),
            (Ok(()), _) if let Some(text) = confirmation => self.tell(text),
            (Ok(()), _) => {}
        }
        self.record();
        outcome.is_ok()
    }

    /// Whether the present is shown. If not, it tells the player that the past cannot be changed.
    pub(super) fn is_in_present(&mut self) -> bool {
        if self.past.is_some() {
            self.complain(
                "The past cannot be changed. <branch> plays on from here; <back> returns to the present."
                    .to_owned(),
            );
        }
        self.past.is_none()
    }

    /// What to say if an order is accepted, for those whose effect may not be plain to see.
    fn confirmation(&self, order: &Order, draft: &Draft) -> Option<String> {
        Some(match order {
            Order::Build { .. } => {
                let preview = Preview::of(self.present.scene(), draft);
                let skipped = match preview.ghosts.iter().filter(|ghost| !ghost.fits).count() {
                    0 => String::new(),
                    skipped => format!(", skipping {}", counted(skipped, "place")),
                };
                format!(
                    "Ordered {}{skipped}. <undo> undoes it, and <back> puts the tool down.",
                    preview.sites(&self.present.world().rules)
                )
            }
            Order::Mark { mark, .. } => {
                format!("Marked to {}. <undo> undoes it, and <back> puts the tool down.", spaced(mark))
            }
            Order::Set { npc, levels, traits, .. } => match levels.iter().chain(traits).next() {
                Some((name, value)) => {
                    format!("{npc}'s {} is now {value}. They think again when time runs.", spaced(name))
                }
                None => format!("{npc} weighs things anew, and thinks again when time runs."),
            },
            Order::Role { role, priority, .. } if matches!(draft, Draft::JobForAll(..)) => {
                let who = if priority.is_some() { "Everyone" } else { "No one" };
                format!("{who} works as {} now. <undo> undoes it.", with_article(&spaced(role)))
            }
            Order::Shelter(true) => {
                "Everyone but the guards makes for shelter. <shelter> lifts the order.".to_owned()
            }
            Order::Shelter(false) => "The shelter order is lifted.".to_owned(),
            Order::Steward(true) => {
                "The steward gives orders and answers questions. <annals> shows why, and <steward> dismisses it."
                    .to_owned()
            }
            Order::Consult => {
                "The steward builds. Questions and trade are yours, until you press <steward> again.".to_owned()
            }
            Order::Steward(false) => "The steward is dismissed. Its orders stand.".to_owned(),
            Order::Zone { .. } => {
                "The zones are changed. <undo> undoes it, and <back> puts the tool down.".to_owned()
            }
            Order::Assign { npc, .. } => format!("It is {}'s now.", npc.as_deref().unwrap_or("anyone")),
            Order::Stock { item, count, .. } if !self.view_request.shows_stores => {
                format!("The target for {} is now {count}.", spaced(item))
            }
            Order::Answer { .. } if self.pace == Pace::Paused => {
                "It is decided. <pause> lets time run.".to_owned()
            }
            Order::Cancel { .. } => "Cancelled.".to_owned(),
            Order::Prioritise { priority, .. } => format!("Its priority is now {}.", priority.name()),
            Order::Release { npc } => format!("{npc} makes their own choices again."),
            _ => return None,
        })
    }
}
