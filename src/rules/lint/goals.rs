//! Goals that no one holds, that can never score, or whose plan or steps can never complete.

use super::reach::{best_base, best_result, bounds_of};
use super::{Linter, Written};
use crate::base::Id;
use crate::planner::Facts;
use crate::rules::{ActionId, EffectVerb, Fact, Goal, GoalId, Input, Step, TargetSpec, Verb};

impl Linter<'_> {
    pub(super) fn check_goals(&self) {
        for ((id, goal), &written) in self.rules.goals.iter().zip(self.goals.values()) {
            self.check_holders(id, goal, written);
            self.check_score(id, goal, written);
            self.check_plan(goal, written);
            self.check_own_tags(goal, written);
            if !self.is_given(id) {
                self.check_targetless(goal, written);
            }
            self.check_usage(goal, written);
            self.check_spinning(id, goal, written);
        }
        for (action, written) in self.rules.actions.values().zip(self.section("actions")) {
            if !written.has("gives") && !written.has("fetches") {
                written.body.warn(
                    format!("the action `{}` gives nothing, so no plan will use it", action.name),
                    "add gives = { FACT = true }",
                );
            }
        }
    }

    /// By the player, a builder or a scripted order, which also gives it a target.
    fn is_given(&self, id: GoalId) -> bool {
        self.rules.goals[id].on_foot
            || id == self.rules.defaults.make_way
            || self.presence.is_some_and(|it| it.pursued.contains(&id))
    }

    fn check_holders(&self, id: GoalId, goal: &Goal, written: Written) {
        let mut roles = self.rules.roles.iter().filter(|(_, role)| role.goals.contains(&id)).peekable();
        if !written.is_new || goal.offer.is_some() || self.is_given(id) {
            return;
        }
        let name = &goal.name;
        match roles.peek().copied() {
            None => written.body.warn(
                format!("no role holds the goal `{name}`, so no one will choose it"),
                format!(
                    "to give it to every adult, write add_goals = [\"{name}\"] under [rules.roles.adulthood]"
                ),
            ),
            Some((_, role)) if !roles.any(|(role, _)| self.is_held(role, None)) => written.body.warn(
                format!("only the role `{}` holds the goal `{name}`, and no one has that role", role.name),
                "list the role in an NPC's or a type's `roles`, or give it job = true",
            ),
            Some(_) => {}
        }
    }

    fn check_score(&self, id: GoalId, goal: &Goal, written: Written) {
        let rules = self.rules;
        let minimum =
            rules.types.values().map(|kind| kind.selector_settings.minimum).fold(f32::MAX, f32::min);
        let mut multipliers = rules.status_effects().flat_map(|status_effect| &status_effect.goals);
        let best = best_base(id, None, rules);
        let is_lifted =
            best > 0.0 && goal.ceiling >= minimum && multipliers.any(|&(of, by)| of == id && by > 1.0);
        // A weight of 0 is how a goal is switched off.
        if !written.is_new
            || goal.scoring.weight == 0.0
            || self.is_given(id)
            || is_lifted
            || (best > 0.0 && best >= minimum)
        {
            return;
        }
        let weakest =
            goal.scoring.consider.iter().find(|it| best_result(it, None, rules) < minimum.max(f32::EPSILON));
        let help = match weakest.map(|it| (it, bounds_of(&it.input))) {
            Some((it, Some([least, most]))) => {
                format!("`{}` reads from {least} to {most}; check its range and curve", it.reads)
            }
            Some((it, None)) => format!("check the curve and weight of `{}`", it.name),
            None if goal.offer.is_some() => {
                "give an effect on a motive a `perceived` value, such as 50".to_owned()
            }
            None => "raise its `weight` or its `ceiling`".to_owned(),
        };
        written.body.warn(
            format!(
                "`{}` can never be chosen: its best score is {best:.3}, and the minimum is {minimum}",
                goal.name
            ),
            help,
        );
    }

    fn check_plan(&self, goal: &Goal, written: Written) {
        let actions = goal.actions.as_deref().unwrap_or_default();
        let given = actions
            .iter()
            .map(|&id| &self.rules.actions[id])
            .filter(|action| self.reach.allows(action, self.rules));
        let carried_or_known = self.reach.facts & !self.rules.plain_facts();
        let at_hand = given
            .fold(carried_or_known | self.presence.map_or(Facts::NONE, |it| it.facts), |facts, action| {
                facts | action.operator.effects.yes & self.reach.facts
            });
        let Some(missing) = (goal.wants.yes & !at_hand).iter().next() else { return };
        let root = self.root_cause(missing, actions, &mut Facts::default());
        let (name, help) = match self.rules.facts[root] {
            Fact::Plain(ref name) if self.reach.facts.contains(root) => {
                (name.clone(), "add the action that gives it to this goal's `actions`".to_owned())
            }
            Fact::Plain(ref name) => (
                name.clone(),
                format!(
                    "add an action with gives = {{ {name} = true }}, and see that what it needs can be had"
                ),
            ),
            Fact::Has(goods, _) if self.reach.has(goods, self.rules) => {
                (self.rules.facts[root].name(&self.rules.names), "no pack has room for that many".to_owned())
            }
            ref fact => {
                (fact.name(&self.rules.names), "put some in the world, or a way to make them".to_owned())
            }
        };
        let key = ["wants", "needs", "uses"].into_iter().find(|key| written.has(key)).unwrap_or_default();
        written.at(key).warn(
            format!("the plan for `{}` can never complete, as nothing brings about `{name}`", goal.name),
            help,
        );
    }

    /// A goal's `tags` come only with its step `use`, which is after its plan.
    fn check_own_tags(&self, goal: &Goal, written: Written) {
        let rules = self.rules;
        let others =
            rules.goals.values().filter(|other| other.name != goal.name).map(|other| other.usage.tags);
        let given = (others
            .chain(rules.status_effects().map(|it| it.tags))
            .chain(rules.types.values().map(|it| it.tags)))
        .chain(rules.roles.values().map(|it| it.tags).chain(rules.items.values().map(|it| it.grants)));
        let own =
            goal.usage.tags & !given.fold(rules.place_tags | rules.global_tags(), |all, tags| all | tags);
        let mut actions = goal.actions.iter().flatten().map(|&id| &rules.actions[id]);
        if let Some(action) = actions.find(|action| !own.is_empty() && !action.when.can_match(&!own)) {
            written.at("tags").warn(
                format!("the plan for `{}` can never complete with `{}`, which {}", goal.name, action.name, action.when.mismatch(&!own, &rules.names)),
                "a goal gives its `tags` only during the step `use`; give the action another `when`, or a recipe a `with`",
            );
        }
    }

    /// Follows a fact that cannot be had down to the first that stands in its way.
    fn root_cause(&self, fact: usize, actions: &[ActionId], visited: &mut Facts) -> usize {
        visited.insert(fact);
        let givers = actions
            .iter()
            .map(|&id| self.rules.actions[id].operator)
            .filter(|it| it.effects.yes.contains(fact));
        match givers
            .map(|it| it.preconditions.yes & !self.reach.facts & !*visited)
            .find_map(|lacking| lacking.iter().next())
        {
            Some(lacking) => self.root_cause(lacking, actions, visited),
            None => fact,
        }
    }

    /// A goal that can be over in no time, and that scores the same afterwards, is chosen again at once.
    fn check_spinning(&self, id: GoalId, goal: &Goal, written: Written) {
        let from_pack = matches!(goal.target, TargetSpec::Item { .. });
        let is_instant = |step: &Step| match step.verb {
            Verb::Warn(_) | Verb::Call(_) => true,
            Verb::Effect(ref effect) => !matches!(effect.verb, EffectVerb::Change { .. }),
            Verb::Go(_) | Verb::Collect(_) => from_pack,
            _ => false,
        };
        let is_held_back = ["wants", "needs", "when", "consider", "cooldown", "again_after"]
            .iter()
            .any(|key| written.has(key));
        if written.is_new
            && goal.offer.is_none()
            && !self.is_given(id)
            && !is_held_back
            && goal.steps.iter().all(is_instant)
        {
            let when = if from_pack { "once there is one in the pack, " } else { "" };
            written.at("steps").warn(
                format!("{when}the goal `{}` takes no time, so it can start again in every tick", goal.name),
                "add a `wait` step or a `cooldown`, or a consideration that falls once it is done",
            );
        }
    }

    fn check_targetless(&self, goal: &Goal, written: Written) {
        if !matches!(goal.target, TargetSpec::None) {
            return;
        }
        let help = "give it one, such as target = { object = \"well\" }";
        let needs_one = |step: &&Step| {
            step.verb.needs_person()
                || matches!(
                    step.verb,
                    Verb::Go(_) | Verb::Collect(_) | Verb::Build | Verb::Dismantle | Verb::Flee(_)
                )
        };
        // The steps that come with `effects` do without a target.
        if let Some(step) = goal
            .steps
            .iter()
            .take_while(|step| !matches!(step.verb, Verb::Find(_)))
            .find(needs_one)
            .filter(|_| written.has("steps"))
        {
            written.at("steps").warn(
                format!("the step `{}` needs a target, and `{}` has none", step.label, goal.name),
                help,
            );
        }
        if let Some(it) = goal.scoring.consider.iter().find(|it| matches!(&it.input, Input::Target(input) if !matches!(input, crate::rules::TargetInput::Place(_)))) {
            written
                .at("consider")
                .warn(format!("`{}` always reads 0, as `{}` has no target", it.reads, goal.name), help);
        }
    }

    /// A step that needs an item, when nothing sees to it that there is one.
    fn check_handling(&self, goal: &Goal, written: Written) {
        let reads_pack = goal
            .scoring
            .consider
            .iter()
            .flat_map(|it| self.rules.raw_inputs(it))
            .any(|(_, it)| matches!(it, Input::HasItem(_) | Input::ItemCount(_)));
        if reads_pack
            || written.has("wants")
            || written.has("needs")
            || written.has("when")
            || matches!(goal.target, TargetSpec::Item { .. } | TargetSpec::Task(_) | TargetSpec::Mark(_))
        {
            return;
        }
        let mut steps =
            goal.steps.iter().take_while(|step| !matches!(step.verb, Verb::Collect(_) | Verb::Plunder(_)));
        if let Some((step, goods)) = steps.find_map(|step| match step.verb {
            Verb::Consume(Some(goods), _) | Verb::Give(Some(goods), _) => Some((step, goods)),
            _ => None,
        }) {
            let (name, key) =
                (&self.rules.names.goods[goods], if goal.offer.is_some() { "needs" } else { "wants" });
            written.at("steps").warn(
                format!("`{}` fails unless some {name} happens to be in the pack", step.label),
                format!("add {key} = {{ \"has_item:{name}\" = true }}, so that it is fetched or made"),
            );
        }
    }

    fn check_usage(&self, goal: &Goal, written: Written) {
        self.check_handling(goal, written);
        let is_level = |input: &Input| {
            matches!(
                input,
                Input::Motive(_) | Input::Stat(_) | Input::Forecast(_) | Input::ForecastAtFinish(_)
            )
        };
        if let Some(it) = goal
            .scoring
            .consider
            .iter()
            .find(|it| is_level(&it.input) && it.response.range.iter().all(|end| end.abs() <= 1.0))
        {
            written.at("consider").warn(
                format!("`{}` reads from 0 to 100, but its range ends at 1 or less", it.reads),
                "give it one such as range = [60, 20], where the first number scores 0 and the second 1",
            );
        }
        let (usage, pacing) = (&goal.usage, &goal.pacing);
        let warn = |key: &str, problem: &str, help: &str| {
            written.at(key).warn(format!("in `{}`, {problem}", goal.name), help)
        };
        if !usage.effects.is_empty() && !goal.steps.iter().any(|step| matches!(step.verb, Verb::Use)) {
            warn("effects", "the effects never apply", "add the step \"use\", or leave `steps` out");
        }
        if goal.offer.is_none()
            && usage.effects.iter().any(|effect| effect.perceived != 0.0 || !effect.modifiers.is_empty())
        {
            warn(
                "effects",
                "`perceived` and `modifiers` do nothing",
                "only an offer is scored by its effects; a goal is scored by `consider`",
            );
        }
        if written.has("actions") && goal.wants.mentioned().is_empty() {
            warn(
                "actions",
                "`actions` does nothing",
                "say what the planner should bring about, with `wants`",
            );
        }
        if pacing.most.is_some_and(|most| most < pacing.least) {
            warn("least", "`least` is more than `most`", "swap them");
        }
        let mut transitions = usage.script.iter().flat_map(|phase| &phase.next);
        if !usage.slots.is_empty()
            && transitions.any(|it| it.at_least as usize > usage.slots.len() || it.at_least > it.at_most)
        {
            warn(
                "script",
                "the script waits for a number of users that it cannot have",
                "give it more `slots`, or change `at_least`",
            );
        }
        let TargetSpec::Object { kind, .. } = goal.target else { return };
        let kind = &self.rules.kinds[kind];
        if kind.blocks && usage.slots.iter().any(|slot| slot.at.is_some_and(|at| kind.size.contains(at))) {
            warn(
                "slots",
                "a slot is on the object itself, which blocks",
                "move it beside the object, such as at = [0, -1]",
            );
        }
        if usage.serves.iter().any(|&(goods, _)| {
            !kind.is_container()
                && !kind.harvest.is_some_and(|it| self.rules.goods[goods].contains(it.item.index()))
        }) {
            warn("serves", "the object cannot hold what it serves", "give the object some `room`");
        }
    }
}
