//! The questions that are waiting for the player.

use super::know_how::described;
use crate::base::Pos;
use crate::base::text::{capitalised, spaced};
use crate::rules::{EffectVerb, QuestionOption};
use crate::systems::Scene;
use crate::world::{OpenQuestion, Scope};

#[derive(Clone, Debug)]
pub struct QuestionShown {
    pub name: String,
    pub title: String,
    pub text: String,
    /// Of whoever or whatever it is about.
    pub at: Pos,
    pub ticks_left: u32,
    pub options: Vec<OptionShown>,
}

#[derive(Clone, Debug)]
pub struct OptionShown {
    pub name: String,
    pub text: String,
    /// The rules' line about it, and the terms of any exchange.
    pub about: String,
    /// Why it cannot be chosen, in words that follow "it needs".
    pub lacks: Option<String>,
    pub is_default: bool,
}

impl QuestionShown {
    pub fn all(scene: &Scene) -> Vec<Self> {
        scene.world.state.pending.questions.iter().map(|open| Self::of(open, scene)).collect()
    }

    fn of(open @ OpenQuestion { question: id, until, scope, offered }: &OpenQuestion, scene: &Scene) -> Self {
        let (world, question) = (&scene.world, &scene.world.rules.questions[*id]);
        let option = |(name, option): &(String, QuestionOption)| OptionShown {
            name: name.clone(),
            text: world.told(&option.text, scope),
            about: format!("{} {}", option.about, terms(option, scope, scene)).trim().to_owned(),
            lacks: scene.option_lacks(option, scope),
            is_default: *name == question.default,
        };
        let discovery = |&id: &_| {
            let name = &world.rules.traits[id].name;
            OptionShown {
                name: name.clone(),
                text: capitalised(&spaced(name)),
                about: described(id, &world.rules),
                lacks: None,
                is_default: name == open.default(&world.rules),
            }
        };
        Self {
            name: world.rules.names.questions[*id].to_owned(),
            title: question.title.clone(),
            text: world.told(&question.text, scope),
            at: world.area_of(scope.target.unwrap_or(scope.doer)).at,
            ticks_left: until.since(world.now()),
            options: question.options.iter().map(option).chain(offered.iter().map(discovery)).collect(),
        }
    }
}

/// "That is 10 wood for 3 bread."
fn terms(option: &QuestionOption, scope: &Scope, scene: &Scene) -> String {
    let rules = &scene.world.rules;
    let sentences = option.then.iter().filter(|effect| effect.aim.after == 0).filter_map(|effect| {
        let EffectVerb::Exchange(terms) = &effect.verb else { return None };
        let deal = scene.deal(terms, scene.trader(effect, scope)?, scope).ok()?;
        Some(match (deal.gave.describe(rules), deal.got.describe(rules)) {
            (gave, got) if got.is_empty() => format!("It costs {gave}."),
            (gave, got) if gave.is_empty() => format!("It brings {got}."),
            (gave, got) => format!("That is {gave} for {got}."),
        })
    });
    Vec::from_iter(sentences).join(" ")
}
