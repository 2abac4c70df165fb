//! Tuning live: an NPC's needs and traits, and the numbers behind one goal. Each turn is a command,
//! so it is in the history like any order.

use super::Game;
use crate::base::text::{reading, spaced};
use crate::files;
use crate::rules::{GaugeId, GoalId, Rules, STRONGEST_TRAIT, ScorePart, TraitId, Tunable, Tuning};
use crate::sim::Sim;
use crate::world::{NpcId, Order};

const LEVEL_NOTCH: f32 = 5.0;
const STRENGTH_NOTCH: f32 = 0.25;

#[derive(Clone, Debug)]
pub struct TunableRow {
    pub heading: String,
    pub label: String,
    pub shown: String,
    /// What the files say, if that is different.
    pub filed: Option<String>,
    /// For a dial of the rules, the part of the score that it moves.
    pub part: Option<ScorePart>,
}

/// A turn of one of the dials that were listed for this NPC and this goal.
#[derive(Clone, Debug)]
pub struct Turn {
    pub npc: NpcId,
    pub goal: Option<String>,
    pub tunable: usize,
    pub notches: f32,
}

enum Control {
    Level(GaugeId),
    Strength(TraitId),
    Rule(GoalId, Tunable),
}

fn controls(sim: &Sim, npc: NpcId, goal: Option<&str>) -> Vec<Control> {
    let (rules, npc) = (&sim.world().rules, sim.world().npc(npc));
    // Skills and other minor stats come last, so that the goal's own numbers are near the top.
    let (needs, minor): (Vec<_>, Vec<_>) = rules
        .gauges
        .ids()
        .filter(|&id| npc.level(id).is_some())
        .partition(|&id| rules.gauges[id].motive.is_some());
    let goal = goal.and_then(|name| rules.names.goals.find(name)).into_iter();
    let of_goal = goal
        .flat_map(|goal| rules.tunables(goal).into_iter().map(move |tunable| Control::Rule(goal, tunable)));
    let (needs, minor) = (needs.into_iter().map(Control::Level), minor.into_iter().map(Control::Level));
    needs.chain(of_goal).chain(minor).chain(rules.traits.ids().map(Control::Strength)).collect()
}

fn heading(goal: GoalId, part: ScorePart, rules: &Rules) -> String {
    let goal = &rules.goals[goal];
    match part {
        ScorePart::Goal => format!("{}, for everyone", spaced(&goal.name)),
        ScorePart::Consideration(place) => {
            format!("{}: {}", spaced(&goal.name), spaced(&goal.scoring.consider[place].name))
        }
        ScorePart::Effect(on) => {
            format!("{}: its effect on {}", spaced(&goal.name), spaced(&rules.gauges[on].name))
        }
    }
}

pub fn tunables(sim: &Sim, id: NpcId, goal: Option<&str>) -> Vec<TunableRow> {
    let (rules, npc) = (&sim.world().rules, sim.world().npc(id));
    let untuned = rules
        .untuned
        .as_ref()
        .and_then(|it| Some(it.tunables(it.names.goals.find(goal?)?)))
        .unwrap_or_default();
    let own = |heading: &str, name: &str, value: f32| TunableRow {
        heading: format!("{}'s {heading}", npc.name),
        label: spaced(name),
        shown: reading(value),
        filed: None,
        part: None,
    };
    let row = |control| match control {
        Control::Level(id) => {
            let gauge = &rules.gauges[id];
            own(if gauge.motive.is_some() { "needs" } else { "stats" }, &gauge.name, npc.value(id, rules))
        }
        Control::Strength(id) => own("traits", &rules.traits[id].name, npc.strength(id)),
        Control::Rule(goal, tunable) => {
            let filed = untuned
                .iter()
                .find(|it| (it.of, &it.label) == (tunable.of, &tunable.label))
                .map(Tunable::shown);
            TunableRow {
                heading: heading(goal, tunable.of, rules),
                shown: tunable.shown(),
                filed: filed.filter(|filed| *filed != tunable.shown()),
                part: Some(tunable.of),
                label: tunable.label,
            }
        }
    };
    controls(sim, id, goal).into_iter().map(row).collect()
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
        self.command(order.into());
    }

    pub(super) fn undo_tuning(&mut self) {
        if self.present.world().rules.tuning.is_empty() {
            self.complain("No rule has been changed. Needs and traits stay as they are set.".to_owned());
        } else if self.command(Order::Tune(Tuning::default()).into()) {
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
