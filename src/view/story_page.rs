//! The colony's goals, its story so far, and what a steward would do next.

use super::causes::{CauseLog, Causes, causes};
use super::checklist::Step;
use super::know_how::{DiscoveryShown, know_how};
use super::storyteller::Storyteller;
use crate::base::english::counted;
use crate::base::english::listed;
use crate::base::text::{reading, spaced};
use crate::base::{Pos, Tick};
use crate::rules::{ColonyInput, Input, Objective, Outcome, Panel};
use crate::systems::{Proposal, Scene, is_open};
use crate::world::{ChronicleEntry, Records, Suggested, TeamId, World};

/// An objective, and how far along it is.
#[derive(Clone, Debug)]
pub struct ObjectiveProgress {
    pub name: String,
    pub text: String,
    pub about: String,
    pub lesson: Option<String>,
    pub panels: Option<Vec<Panel>>,
    pub points_at: Option<Pos>,
    pub steps: Vec<Step>,
    pub met: Option<Tick>,
    pub outcome: Option<Outcome>,
    pub action: Option<String>,
    /// Where a menu should open.
    pub suggested: Option<Suggested>,
}

impl ObjectiveProgress {
    fn of(scene: &Scene, objective: &Objective) -> Self {
        let read = |input: &Input| scene.read_for(TeamId::PLAYER, input);
        let unmet = objective.requires.iter().find(|it| !it.is_met(read));
        Self {
            name: objective.name.clone(),
            text: objective.text.clone(),
            about: objective.about.clone(),
            lesson: objective.lesson.clone(),
            panels: objective.panels.clone(),
            points_at: objective.points_at,
            steps: Step::all(&objective.requires, scene),
            met: scene.world.state.story.met_at(&objective.name),
            outcome: objective.outcome,
            action: objective.action.clone(),
            suggested: unmet.and_then(|it| match it.input {
                Input::Colony(
                    ColonyInput::Built(kind)
                    | ColonyInput::Ordered(kind)
                    | ColonyInput::Indoors(kind)
                    | ColonyInput::OrderedIndoors(kind),
                ) => Some(Suggested::Build(kind)),
                Input::Stock(goods) | Input::Colony(ColonyInput::StockTarget(goods)) => {
                    Some(Suggested::Stock(goods))
                }
                _ => None,
            }),
        }
    }

    /// The first open objective that is neither a hint nor a way to lose.
    pub fn next(scene: &Scene) -> Option<Self> {
        let mut objectives =
            scene.world.rules.objectives.values().filter(|_| scene.world.state.story.result.is_none());
        objectives
            .find(|it| it.outcome != Some(Outcome::Lost) && !it.is_hint && is_open(&scene.world, it))
            .map(|it| Self::of(scene, it))
    }
}

/// The latest of the hints that have been given lately.
pub(super) fn hint(world: &World) -> Option<String> {
    const LASTS: u32 = 180;
    let lately = world.state.story.met.iter().rev().take_while(|&&(_, tick)| world.now().since(tick) < LASTS);
    let mut objectives = lately
        .filter_map(|(name, _)| Some(&world.rules.objectives[world.rules.names.objectives.find(name)?]));
    objectives.find(|objective| objective.is_hint).map(|objective| objective.text.clone())
}

#[derive(Clone, Debug)]
pub struct StoryPage {
    pub objectives: Vec<ObjectiveProgress>,
    pub chronicle: Vec<ChronicleEntry>,
    pub records: Records,
    pub proposals: Vec<Proposal>,
    /// Who lived, who died and of what, and what ran out.
    pub reckoning: Vec<String>,
    pub causes: Causes,
    pub know_how: Vec<DiscoveryShown>,
    pub storyteller: Storyteller,
}

impl StoryPage {
    pub(super) fn of(scene: &Scene, log: &CauseLog) -> Self {
        let (world, story_state) = (&scene.world, &scene.world.state.story);
        Self {
            objectives: world
                .rules
                .objectives
                .values()
                .filter(|objective| !objective.is_hint)
                .map(|objective| ObjectiveProgress::of(scene, objective))
                .collect(),
            chronicle: story_state.chronicle.iter().cloned().collect(),
            records: story_state.records.clone(),
            proposals: scene.proposals(TeamId::PLAYER),
            reckoning: reckoning(scene),
            causes: causes(world, log),
            know_how: know_how(world),
            storyteller: Storyteller::of(scene),
        }
    }
}

fn reckoning(scene: &Scene) -> Vec<String> {
    const MOST_NAMED: usize = 12;
    let world = &scene.world;
    let members = || world.state.npcs.everyone().map(|(_, npc)| npc).filter(|npc| npc.is_colonist());
    let named = |names: Vec<&str>| {
        if names.len() > MOST_NAMED { counted(names.len(), "colonist") } else { listed(&names, "and") }
    };
    let living = named(members().filter(|npc| npc.is_alive()).map(|npc| &*npc.name).collect());
    let mut lines = Vec::from_iter((!living.is_empty()).then(|| format!("Alive: {living}.")));
    for cause in std::collections::BTreeSet::from_iter(members().filter_map(|npc| npc.cause_of_death())) {
        let dead = members().filter(|npc| npc.cause_of_death() == Some(cause));
        lines.push(format!("Died of {}: {}.", spaced(cause), named(dead.map(|npc| &*npc.name).collect())));
    }
    let records = &world.state.story.records;
    let is_headline = |name: &String| world.rules.story.headlines.contains(name);
    let charts = world.rules.story.charts.iter().filter(|(name, _)| is_headline(name));
    let figures = charts.map(|(name, input)| format!("{name} {:.0}", scene.read_for(TeamId::PLAYER, input)));
    let figures = Vec::from_iter(figures).join(", ");
    lines.extend((!figures.is_empty()).then(|| format!("At the end: {figures}.")));
    let foes = || world.state.npcs.everyone().map(|(_, npc)| npc).filter(|npc| world.is_danger(npc));
    if foes().next().is_some() {
        let killed = foes().filter(|npc| npc.cause_of_death().is_some()).count();
        lines.push(format!("Attackers: {} came, and {killed} died.", foes().count()));
    }
    for (name, values) in records
        .series
        .iter()
        .filter(|(name, _)| is_headline(name))
        .filter(|_| world.state.story.result.as_ref().is_some_and(|it| it.outcome == Outcome::Lost))
    {
        let peak = values.iter().copied().fold(0.0, f32::max);
        match values.iter().rposition(|&value| value > peak / 50.0).map(|last| last + 1) {
            Some(gone) if gone < values.len() => {
                let day = Tick((gone as u32).saturating_mul(records.every)).day();
                lines.push(format!(
                    "{}: never more than {}, and none from day {day} on.",
                    crate::base::text::capitalised(name),
                    reading(peak.round())
                ));
            }
            None if !values.is_empty() => {
                lines.push(format!("{}: never above 0.", crate::base::text::capitalised(name)))
            }
            _ => {}
        }
    }
    lines
}
