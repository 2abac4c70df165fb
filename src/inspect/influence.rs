//! A director's influence as plain data, for the screen and for scripts. Scripts rely on its JSON fields.

use serde::Serialize;

use crate::base::Tick;
use crate::rules::Rules;
use crate::world::{Author, Directive, Hook, Nudge, World};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Influence {
    pub hook: Hook,
    pub author: Author,
    pub kind: &'static str,
    /// What it does, in words that may change.
    pub text: String,
    /// The one goal that it is about, if there is one.
    pub goal: Option<String>,
    pub amount: Option<f32>,
    pub other: Option<String>,
    pub at: Option<crate::base::Pos>,
    pub axes: serde_json::Map<String, serde_json::Value>,
    pub actions: Vec<String>,
    pub reason: String,
    pub since: u32,
    pub until: Option<u32>,
    /// For advice that this decision weighed: whether it was followed.
    pub followed: Option<bool>,
    #[serde(skip)]
    pub(super) directive: Directive,
}

impl Influence {
    /// `world` is only for people's names.
    pub fn of(nudge: &Nudge, world: &World, rules: &Rules) -> Self {
        let (mut amount, mut other, mut at, mut axes, mut actions) = Default::default();
        let kind = match nudge.directive {
            Directive::Personality(ref shifts) => {
                axes = shifts
                    .iter()
                    .map(|(axis, by)| (axis.clone(), crate::base::text::tidy(*by).into()))
                    .collect();
                "personality"
            }
            Directive::Incentive(_, by) => {
                amount = Some(by);
                "incentive"
            }
            Directive::Offer(_, by) => {
                amount = Some(by);
                "offer"
            }
            Directive::Visit(_, place) => {
                at = Some(place);
                "visit"
            }
            Directive::Bias(toward, by) => {
                (other, amount) = (Some(world.npc(toward).name.to_string()), Some(by));
                "bias"
            }
            Directive::Choice(_, place) => {
                at = place;
                "choice"
            }
            Directive::Plan(_, ref advised) => {
                actions = advised.clone();
                "plan"
            }
        };
        Self {
            kind,
            amount,
            other,
            at,
            axes,
            actions,
            hook: nudge.hook,
            author: nudge.author,
            text: nudge.directive.describe(world, rules),
            goal: nudge.directive.goal().map(|goal| rules.goals[goal].name.clone()),
            reason: nudge.reason.to_string(),
            since: nudge.since.0,
            until: nudge.until.map(|until| until.0),
            followed: None,
            directive: nudge.directive.clone(),
        }
    }

    /// Fills in `followed`, for a decision that picked this candidate.
    pub(super) fn weighed(self, deliberation: &crate::mind::Deliberation, picked: Option<usize>) -> Self {
        let followed = picked.and_then(|picked| match self.directive {
            Directive::Choice(..) => Some(deliberation.advised == Some(picked)),
            Directive::Plan(goal, _) => {
                (deliberation.candidates[picked].goal == goal).then_some(deliberation.follows_plan)
            }
            _ => None,
        });
        Self { followed, ..self }
    }

    /// "hides play dice (the model, until day 3, 14:00): “Ada is grieving.”"
    pub fn line(&self) -> String {
        let by = if self.author == Author::Model { "the model" } else { "built in" };
        let until = match (self.followed, self.hook) {
            (None, _) => self.until.map_or(String::new(), |until| format!(", until {}", Tick(until))),
            (Some(true), _) => "; followed".to_owned(),
            (Some(false), Hook::Plan) => {
                "; dropped, as it was not a sound plan by then, or the goal was urgent".to_owned()
            }
            (Some(false), _) => {
                "; dropped, as it was not among the best by then, or something was urgent".to_owned()
            }
        };
        format!("{} ({by}{until}): “{}”", self.text, self.reason)
    }
}
