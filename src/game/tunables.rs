//! Turning the inspector's dials, and undoing or writing out what they have changed.

use super::Game;
use crate::files;
use crate::rules::{STRONGEST_TRAIT, Tuning};
use crate::view::{Control, controls};
use crate::world::{NpcId, Order};

const LEVEL_NOTCH: f32 = 5.0;
const STRENGTH_NOTCH: f32 = 0.25;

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
        let set = |levels, traits| Order::Set { npc: npc.name.to_string(), levels, traits };
        let order = match control {
            Control::Level(id) => {
                let value = (npc.value(id, rules) + notches * LEVEL_NOTCH).round().clamp(0.0, 100.0);
                set(vec![(rules.gauges[id].name.clone(), value)], Vec::new())
            }
            Control::Strength(id) => {
                let value = ((npc.strength(id) + notches * STRENGTH_NOTCH) * 100.0).round() / 100.0;
                set(Vec::new(), vec![(rules.traits[id].name.clone(), value.clamp(0.0, STRONGEST_TRAIT))])
            }
            Control::Rule(_, tunable) => Order::Tune(rules.turn(&tunable, notches.into())),
        };
        self.order(order);
    }

    pub(super) fn undo_tuning(&mut self) {
        if self.present.world().rules.tuning.is_empty() {
            self.complain("No rule has been changed. Needs and traits stay as they are set.".to_owned());
        } else if self.order(Order::Tune(Tuning::default())) {
            self.tell("The rules are as the files have them again. Needs and traits stay as set.".to_owned());
        }
    }

    /// Beside the world file, so that it can be included; failing that, among the saves.
    pub(super) fn write_tuning(&mut self) {
        let world = self.shown().world();
        if world.rules.tuning.is_empty() {
            return self.complain(
                "No rule has been changed. Needs and traits are a colonist's own, and go in saves."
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
            "# Changes made in the inspector. Copy them into the world file, in place of the same keys.\n\
# Including this file works only for keys that the world file does not set, since its own win.\n{}",
            world.rules.tuning.to_toml()
        );
        match files::create(&path, &text) {
            Ok(()) => self.tell(format!("Wrote {}", path.display())),
            Err(error) => self.complain(error.to_string()),
        }
    }
}
