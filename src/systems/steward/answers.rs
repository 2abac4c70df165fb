//! The steward's answers to questions.

use crate::beliefs::Supposition;
use crate::mind::score_for_team;
use crate::rules::Input;
use crate::systems::Scene;
use crate::world::{OpenQuestion, Order, TeamId};

/// The order that answers the question that has waited longest.
pub fn next_answer(scene: &Scene, team: TeamId) -> Option<Order> {
    let open = scene.world.state.pending.questions.first().filter(|_| team == TeamId::PLAYER)?;
    let (_, option) = best_answer(scene, open)?;
    Some(Order::Answer {
        question: scene.world.rules.names.questions[open.question].to_owned(),
        option: option.to_owned(),
    })
}

/// The best-scoring answer that can be given. The default wins a tie, and otherwise the first does.
fn best_answer<'a>(scene: &'a Scene, open: &OpenQuestion) -> Option<(f32, &'a str)> {
    let (rules, view) = (&*scene.world.rules, scene.view(scene.world.members(TeamId::PLAYER).next()?.0));
    let charge =
        Supposition { input: Input::Charge, of: None, value: scene.world.gravity_of_charge(&open.scope) };
    let view = view.supposing(&charge);
    let options = rules.questions[open.question].options.iter();
    let options = options
        .filter(|(_, option)| scene.option_lacks(option, &open.scope).is_none())
        .map(|(name, option)| (name.as_str(), &option.scoring));
    let discoveries = open.offered.iter().map(|&id| &rules.traits[id]);
    let discoveries = discoveries.filter_map(|it| Some((it.name.as_str(), &it.discovery.as_ref()?.scoring)));
    let scored = options.chain(discoveries).map(|(name, scoring)| (score_for_team(&view, scoring).0, name));
    let is_default = |name| name == open.default(rules);
    scored.min_by(|a, b| b.0.total_cmp(&a.0).then(is_default(b.1).cmp(&is_default(a.1))))
}
