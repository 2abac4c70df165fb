//! The actions that belong to no one panel: the pace, saving, and the orders that need no place.

use super::intent::{Effect, Intent, Tool};
use super::keys::Action;
use super::shared::Shared;
use crate::base::Facing;
use crate::base::text::duration;
use crate::game::{Request, Seek};
use crate::systems::wall_and_door;
use crate::view::{Line, Standing, Tone};
use crate::world::Order;

#[derive(Default)]
pub struct Commands {
    /// How far back among the alerts the player has gone.
    alert: usize,
    /// The game is being saved so as to go back to the start screen, and not to quit.
    pub is_leaving: bool,
}

impl Commands {
    pub fn perform(&mut self, action: Action, ui: &mut Shared) {
        match action {
            Action::Pause => ui.request(Request::TogglePause),
            Action::Step => ui.request(Request::Step),
            Action::Faster => ui.request(Request::Faster),
            Action::Slower => ui.request(Request::Slower),
            Action::StepBack => ui.request(Request::Seek(Seek::By(-1))),
            Action::Branch => ui.request(Request::Branch),
            Action::Undo => ui.request(Request::Undo),
            Action::Shelter => {
                ui.frame.is_sheltering ^= true;
                ui.order(Order::Shelter(ui.frame.is_sheltering));
            }
            // It first takes on the routine, then everything, and is then dismissed.
            Action::Steward => {
                let (order, next) = match (ui.frame.has_steward, ui.frame.is_consulted) {
                    (false, _) => (Order::Consult, (true, true)),
                    (true, true) => (Order::Steward(true), (true, false)),
                    (true, false) => (Order::Steward(false), (false, false)),
                };
                (ui.frame.has_steward, ui.frame.is_consulted) = next;
                ui.order(order);
            }
            Action::Room if wall_and_door(&ui.frame.rules).is_none() => {
                ui.complain("This world has no wall and door to build.")
            }
            Action::Room => ui.post(Intent::TakeUp(Tool::Room { door: Facing::South })),
            Action::Questions => ui.tell("No question is waiting for an answer.".to_owned()),
            Action::Trade => ui.tell("No one is here to trade.".to_owned()),
            Action::Alert => self.go_to_alert(ui),
            Action::GoHome => ui.intents.extend(ui.frame.home.map(Intent::Show)),
            Action::TakeOver => take_over(ui),
            Action::Quit | Action::Leave => {
                self.is_leaving = action == Action::Leave;
                // A large world takes some seconds.
                ui.tell("Saving…".to_owned());
                ui.request(Request::Quit { insist: ui.is_repeat });
            }
            Action::Suspend => ui.effects.push(Effect::Suspend),
            _ => {}
        }
    }

    fn go_to_alert(&mut self, ui: &mut Shared) {
        let placed = Vec::from_iter(ui.frame.alerts.iter().filter_map(|line| Some((line.at?, line.clone()))));
        self.alert = if ui.is_repeat { (self.alert + 1) % placed.len().max(1) } else { 0 };
        let Some((at, Line { tick, text, tone, .. })) = placed.into_iter().nth(self.alert) else {
            return ui.complain("There has been no alert with a place to go to.");
        };
        // An enemy does not wait where it was seen.
        let enemies = ui.frame.threats.iter().filter(|it| self.alert == 0 && !it.is_coming).map(|it| it.at);
        ui.post(Intent::Show(enemies.min_by_key(|enemy| enemy.steps(at)).unwrap_or(at)));
        let when = if tick == ui.frame.now {
            "Just now".to_owned()
        } else {
            format!("{} ago", duration(ui.frame.now.since(tick)))
        };
        let text = format!("{when}: {text} <go_home> goes back to the colony.");
        if tone == Tone::Alert || !ui.frame.threats.is_empty() { ui.complain(&text) } else { ui.tell(text) }
    }
}

fn take_over(ui: &mut Shared) {
    let Some(profile) = ui.profile() else {
        return ui.complain("There is no one to take over in this world.");
    };
    let (npc, at, is_steered) = (profile.name.clone(), profile.at, ui.steered().is_some());
    if !profile.is_ours || profile.token.standing == Standing::Dead {
        return ui.complain("Only the living of your own colony can be taken over.");
    }
    ui.order(if is_steered { Order::Release { npc } } else { Order::Steer { npc } });
    ui.post(Intent::Walk(at));
}
