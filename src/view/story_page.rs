//! The colony's goals, its story so far, and what a steward would do next.

use super::causes::{CauseLog, Causes, causes};
use super::checklist::Step;
use super::know_how::{DiscoveryShown, know_how};
use super::reckoning::reckoning;
use super::storyteller::Storyteller;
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
