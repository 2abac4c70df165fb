//! Turning the inspector's dials, and undoing or writing out what they have changed.

use super::Game;
use crate::files;
use crate::rules::{OwnChoice, STRONGEST_TRAIT, Tuning};
use crate::utility::Method;
use crate::view::{Bonus, Control, controls};
use crate::world::{Leanings, NpcId, Order};

const LEVEL_NOTCH: f32 = 5.0;
const STRENGTH_NOTCH: f32 = 0.25;
const LEANING_NOTCH: f32 = 0.1;
const WEIGHT_NOTCH: f32 = 0.05;

/// A turn of one of the dials that were listed for this NPC and this goal.
#[derive(Clone, Debug)]
pub struct Turn {
    pub npc: NpcId,
    pub goal: Option<String>,
    pub tunable: usize,
    pub notches: f32,
}

impl Game {
    pub(super) fn turn(&mut self, Turn { npc: id, goal, tunable: row, notches }: Turn) {
        let Some(sim) = Some(&self.present).filter(|sim| sim.world().state.npcs.get(id).is_some()) else {
            return;
        };
        let Some(control) = controls(sim, id, goal.as_deref()).into_iter().nth(row) else {
            return;
        };
        let (rules, npc) = (&sim.world().rules, sim.world().npc(id));
        let alter =
            |levels, traits, leanings| Order::Set { npc: npc.name.to_string(), levels, traits, leanings };
        let set = |levels, traits| alter(levels, traits, Leanings::default());
        let lean = |leanings| alter(Vec::new(), Vec::new(), leanings);
        let choose = |choice| lean(Leanings { choice, ..Leanings::default() });
        // Adding 0 turns -0 into 0.
        let turned = |value: f32, notch: f32| ((value + notches * notch) * 100.0).round() / 100.0 + 0.0;
        let order = match control {
            Control::Level(id) => {
                let value = (npc.value(id, rules) + notches * LEVEL_NOTCH).round().clamp(0.0, 100.0);
                set(vec![(rules.gauges[id].name.clone(), value)], Vec::new())
            }
            Control::Strength(id) => {
                let value = turned(npc.strength(id), STRENGTH_NOTCH);
                set(Vec::new(), vec![(rules.traits[id].name.clone(), value.clamp(0.0, STRONGEST_TRAIT))])
            }
            Control::Incentive(goal) => {
                let incentives =
                    vec![(rules.goals[goal].name.clone(), turned(npc.incentive(goal), STRENGTH_NOTCH))];
                lean(Leanings { incentives, ..Leanings::default() })
            }
            Control::Personality(axis) => {
                let now = npc.personality.get(axis).copied().unwrap_or(0.0);
                let amount = turned(now, LEANING_NOTCH).clamp(now.min(-1.0), now.max(1.0));
                lean(Leanings {
                    personality: vec![(rules.axes[axis].clone(), amount)],
                    ..Leanings::default()
                })
            }
            Control::Method => {
                let methods = Method::NAMED.map(|(_, method)| method);
                let place =
                    methods.iter().position(|&it| it == npc.selector_settings(rules).method).unwrap_or(0);
                let next = (place + if notches > 0.0 { 1 } else { methods.len() - 1 }) % methods.len();
                choose(OwnChoice { method: Some(methods[next]), ..OwnChoice::default() })
            }
            Control::Weight(bonus) => {
                let weight =
                    Some(turned(bonus.weight_in(&npc.selector_settings(rules)), WEIGHT_NOTCH).max(0.0));
                choose(match bonus {
                    Bonus::Personality => OwnChoice { preference: weight, ..OwnChoice::default() },
                    Bonus::Incentive => OwnChoice { incentive: weight, ..OwnChoice::default() },
                    Bonus::Opinion => OwnChoice { opinion: weight, ..OwnChoice::default() },
                })
            }
            Control::Rule(_, tunable) => Order::Tune(rules.turn(&tunable, notches.into())),
        };
        self.order(order);
    }

    pub(super) fn undo_tuning(&mut self) {
        if self.present.world().rules.tuning.is_empty() {
            self.complain("No rule has been changed. Needs and character stay as they are set.".to_owned());
        } else if self.order(Order::Tune(Tuning::default())) {
            self.tell(
                "The rules are as the files have them again. Needs and character stay as set.".to_owned(),
            );
        }
    }

    /// Writes the tuning as a rules file: beside the world file, so that it can be included, or else among
    /// the saves.
    pub(super) fn write_tuning(&mut self) {
        let world = self.shown().world();
        if world.rules.tuning.is_empty() {
            return self.complain(
                "No rule has been changed. Needs and character are a colonist's own, and go in saves."
                    .to_owned(),
            );
        }
        let folder =
            self.files.first().and_then(|file| file.parent()).unwrap_or(&self.saves.save_settings.folder.0);
        std::fs::create_dir_all(folder).unwrap_or_default();
        let name = self
            .files
            .first()
            .and_then(|file| file.file_stem())
            .map_or(world.state.name.as_str().into(), |stem| stem.to_string_lossy());
        let path = files::unused_path(folder, &format!("{}-tuning", files::file_stem(&name)), "toml");
        let text = format!(
            "# Changes made in the inspector. Add this file to the world's `include`, or copy its keys there.\n\
             applies_last = true    # so that these win over the world's own keys\n{}",
            world.rules.tuning.to_toml()
        );
        match files::create(&path, &text) {
            Ok(()) => self.tell(format!("Wrote {}", path.display())),
            Err(error) => self.complain(error.to_string()),
        }
    }
}
