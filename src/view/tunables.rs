//! Tuning live: an NPC's needs and character, and the numbers behind one goal. Each turn is a command,
//! so it is in the history like any order.

use crate::base::text::{reading, spaced};
use crate::rules::{GaugeId, GoalId, Rules, ScorePart, SelectorSettings, TraitId, Tunable};
use crate::sim::Sim;
use crate::utility::Method;
use crate::world::NpcId;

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

pub enum Control {
    Level(GaugeId),
    Strength(TraitId),
    Rule(GoalId, Tunable),
    Incentive(GoalId),
    /// By the number of the axis.
    Personality(usize),
    Method,
    Weight(Bonus),
}

/// The three things that are added to a base score.
#[derive(Clone, Copy)]
pub enum Bonus {
    Personality,
    Incentive,
    Opinion,
}

impl Bonus {
    const ALL: [Self; 3] = [Self::Personality, Self::Incentive, Self::Opinion];

    pub fn weight_in(self, settings: &SelectorSettings) -> f32 {
        match self {
            Self::Personality => settings.preference,
            Self::Incentive => settings.incentive,
            Self::Opinion => settings.opinion,
        }
    }

    fn label(self) -> &'static str {
        match self {
            Self::Personality => "personality bonus",
            Self::Incentive => "incentive bonus",
            Self::Opinion => "opinion bonus",
        }
    }
}

pub fn controls(sim: &Sim, npc: NpcId, goal: Option<&str>) -> Vec<Control> {
    let (rules, npc) = (&sim.world().rules, sim.world().npc(npc));
    // Skills and other minor stats come last, so that the goal's own numbers are near the top.
    let (needs, minor): (Vec<_>, Vec<_>) = rules
        .gauges
        .ids()
        .filter(|&id| npc.level(id).is_some())
        .partition(|&id| rules.gauges[id].motive.is_some());
    let goal = goal.and_then(|name| rules.names.goals.find(name)).into_iter();
    let incentive = goal.clone().map(Control::Incentive);
    let of_goal = goal
        .flat_map(|goal| rules.tunables(goal).into_iter().map(move |tunable| Control::Rule(goal, tunable)));
    let (needs, minor) = (needs.into_iter().map(Control::Level), minor.into_iter().map(Control::Level));
    needs
        .chain(of_goal)
        .chain(incentive)
        .chain((0..rules.axes.len()).map(Control::Personality))
        .chain([Control::Method])
        .chain(Bonus::ALL.map(Control::Weight))
        .chain(minor)
        .chain(rules.traits.ids().filter(|&id| rules.is_character(id)).map(Control::Strength))
        .collect()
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
        Control::Incentive(goal) => own("incentive", &rules.goals[goal].name, npc.incentive(goal)),
        Control::Personality(axis) => {
            own("personality", &rules.axes[axis], npc.personality.get(axis).copied().unwrap_or(0.0))
        }
        Control::Method => {
            let named =
                Method::NAMED.iter().find(|&&(_, method)| method == npc.selector_settings(rules).method);
            TunableRow {
                shown: named.map_or("", |it| it.0).to_owned(),
                ..own("way of choosing", "method", 0.0)
            }
        }
        Control::Weight(bonus) => {
            own("way of choosing", bonus.label(), bonus.weight_in(&npc.selector_settings(rules)))
        }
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
