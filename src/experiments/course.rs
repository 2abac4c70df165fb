//! A course of action: orders that the player could give as one, and the words for them.

use serde_json::{Value as Json, json};

use crate::base::english::{listed, with_article};
use crate::base::text::spaced;
use crate::rules::{PolicyOrder, Rules};
use crate::sim::Sim;
use crate::systems::{Proposal, Scene};
use crate::world::{OpenQuestion, Order, TeamId};

#[derive(Clone, Debug, PartialEq)]
pub struct Course {
    /// Completes "With …": "the shelter order", "a well at 9,4".
    pub text: String,
    pub orders: Vec<Order>,
}

impl Course {
    pub fn of(order: Order, rules: &Rules) -> Self {
        Self { text: described(&order, rules), orders: vec![order] }
    }

    /// What the steward would order for a proposal, if it can find a place or a person for it.
    pub(super) fn proposed(scene: &Scene, proposal: &Proposal) -> Option<Self> {
        let (rules, orders) = (&scene.world.rules, scene.orders_for_proposal(TeamId::PLAYER, proposal));
        let first = orders.first()?;
        let text = match rules.policies[proposal.policy].order {
            PolicyOrder::Plan(plan, _) => {
                format!("work on {}", with_article(&spaced(&rules.plans[plan].name)))
            }
            PolicyOrder::Room(_) => "work on another room".to_owned(),
            PolicyOrder::Perimeter(wall, _) => {
                format!("more {} round the village", spaced(&rules.kinds[wall].name))
            }
            _ => described(first, rules),
        };
        Some(Self { text, orders })
    }

    /// Gives the shelter order, or lifts it. A steward would take that back within minutes, so it is dismissed.
    pub(super) fn shelter(scene: &Scene) -> Self {
        let (team, rules) = (&scene.world.state.teams[TeamId::PLAYER], &scene.world.rules);
        let dismissal = team.has_steward.then_some(Order::Steward(false));
        Self::together(
            [Order::Shelter(!team.is_sheltering)].into_iter().chain(dismissal).map(|it| Self::of(it, rules)),
        )
    }

    pub(super) fn together(courses: impl IntoIterator<Item = Self>) -> Self {
        // Each course picked its places alone, so one that overlaps an earlier course is dropped.
        let mut taken = Vec::new();
        let has_room = |course: &Self| {
            let places = Vec::from_iter(course.orders.iter().flat_map(Order::places));
            let is_free = places.iter().all(|it| !taken.contains(it));
            taken.extend(places);
            is_free
        };
        let (texts, orders): (Vec<_>, Vec<_>) =
            courses.into_iter().filter(has_room).map(|it| (it.text, it.orders)).unzip();
        Self { text: listed(&texts, "and"), orders: orders.concat() }
    }

    /// A course for each answer that can be given to a question.
    pub(super) fn answers(scene: &Scene, open: &OpenQuestion) -> Vec<Self> {
        let rules = &scene.world.rules;
        let question = &rules.names.questions[open.question];
        let orders = open
            .answers(rules)
            .map(|it| Order::Answer { question: question.to_owned(), option: it.to_owned() });
        orders.map(|order| Self::of(order, rules)).filter(|it| it.can_be_taken(scene)).collect()
    }

    /// What a player may be thinking of: the answers to open questions, the standing orders, and the steward's advice.
    pub fn worth_weighing(scene: &Scene) -> Vec<Self> {
        const MOST_PROPOSALS: usize = 12;
        let (world, team) = (&scene.world, &scene.world.state.teams[TeamId::PLAYER]);
        let answers = world.state.pending.questions.iter().flat_map(|open| Self::answers(scene, open));
        let switches = [Self::of(Order::Steward(!team.has_steward), &world.rules), Self::shelter(scene)];
        let proposals = scene.proposals(TeamId::PLAYER);
        // What the steward has put off is worth weighing too, since a steward leaves nothing undone that is due.
        let due = proposals.iter().filter(|it| match world.rules.policies[it.policy].order {
            PolicyOrder::Shelter(_) => false,
            PolicyOrder::Plan(..) | PolicyOrder::Perimeter(..) => !it.is_so,
            _ => it.is_due,
        });
        // The steward hands out one job at a time, and would give the same person every one.
        let mut has_job = false;
        let due = due.filter(|it| {
            !matches!(world.rules.policies[it.policy].order, PolicyOrder::Job(_))
                || !std::mem::replace(&mut has_job, true)
        });
        let advice =
            due.take(2 * MOST_PROPOSALS).filter_map(|it| Self::proposed(scene, it)).take(MOST_PROPOSALS);
        answers.chain(switches).chain(advice).collect()
    }

    /// Whether it tunes the rules, which an author can do but a player cannot order.
    pub fn changes_the_rules(&self) -> bool {
        self.orders.iter().any(|it| matches!(it, Order::Tune(_)))
    }

    pub(super) fn can_be_taken(&self, scene: &Scene) -> bool {
        self.orders.iter().any(|order| scene.check(&order.clone().into()).is_ok())
    }

    /// Gives the orders. It fails only if every one is refused.
    pub(super) fn take(&self, sim: &mut Sim) -> Result<(), String> {
        sim.order_all(self.orders.iter().cloned())
    }

    /// Each order as the body of an `[[orders]]` table, without `tick`.
    pub fn written(&self) -> Vec<String> {
        self.orders.iter().map(written).collect()
    }
}

fn described(order: &Order, rules: &Rules) -> String {
    match order {
        Order::Build { kind, at, .. } => format!("{} at {at}", with_article(&spaced(kind))),
        Order::Cancel { at, .. } => format!("the work at {at} cancelled"),
        Order::Mark { mark, at, .. } => format!("a mark to {} at {at}", spaced(mark)),
        Order::Stock { item, count, .. } => {
            let goods = rules.names.goods.find(item).map(|goods| rules.counted(goods, *count));
            format!("a target of {}", goods.unwrap_or_default())
        }
        Order::Role { npc, role, priority: Some(_) } => format!("{npc} as {}", with_article(&spaced(role))),
        Order::Role { npc, role, .. } => format!("{npc} no longer {}", with_article(&spaced(role))),
        Order::Shelter(true) => "the shelter order".to_owned(),
        Order::Shelter(false) => "the shelter order lifted".to_owned(),
        Order::Steward(true) => "the steward in charge".to_owned(),
        Order::Steward(false) => "the steward dismissed".to_owned(),
        Order::Trade { item, count, .. } => {
            format!("{} {} {}", count.abs(), spaced(item), if *count > 0 { "bought" } else { "sold" })
        }
        Order::Answer { question, option } if let Some(id) = rules.names.questions.find(question) => {
            let written = rules.questions[id].options.iter().find(|(name, _)| name == option);
            let words = written.map(|(_, it)| it.text.told(&[("name", "them"), ("other", "them")]));
            format!(
                "“{}” as the answer to “{}”",
                words.unwrap_or_else(|| spaced(option)),
                rules.questions[id].title
            )
        }
        _ => "this order".to_owned(),
    }
}

fn written(order: &Order) -> String {
    let tagged = json!(order);
    let Some((verb, keys)) = tagged.as_object().and_then(|it| it.iter().next()) else { return String::new() };
    let mut keys = if keys.is_object() { keys.clone() } else { json!({ "on": keys }) };
    if let Order::Role { priority: None, .. } = order {
        keys["priority"] = json!("off");
    }
    let is_default = |key: &str, value: &Json| {
        key == "to" && *value == keys["at"]
            || key == "facing" && value == "north"
            || key == "filled" && value == false
    };
    let given = keys
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(key, value)| !value.is_null() && !is_default(key, value));
    let lines =
        given.filter_map(|(key, value)| Some(format!("\n{key} = {}", toml::Value::try_from(value).ok()?)));
    format!("do = \"{verb}\"{}", String::from_iter(lines))
}
