//! The six questions: what is asked, what may be answered, and what the answer means.

use std::collections::BTreeMap;

use serde_json::Value;

use super::form::Form;
use super::portrait::{self, listed, name_of};
use crate::base::english::with_article;
use crate::base::text::{clip, spaced};
use crate::base::{TICKS_PER_DAY, Tick};
use crate::beliefs::NpcView;
use crate::mind::{self, Deliberation};
use crate::planner::{Facts, Pattern};
use crate::rules::{Group, MOST_BIAS, MOST_FAVOUR};
use crate::systems::Scene;
use crate::utility::Tier;
use crate::world::{Answer, Directive, Hook, NpcId, World};

/// Leanings are asked for in tenths.
const TENTHS: f32 = 10.0;
const MOST_OPTIONS: usize = 24;
const MOST_AXES: usize = 12;
const MOST_CHANGES: usize = 3;
/// In letters: about 1,200 tokens, which with the usual room for an answer fits a context of 4,096.
const LONGEST_PROMPT: usize = 4000;

/// Something to ask about. The question is made only when it is sent, so that it is fresh.
#[derive(Clone, Debug, PartialEq)]
pub struct Topic {
    pub npc: NpcId,
    pub hook: Hook,
    pub since: Tick,
    /// What happened, and whom that was about.
    pub occasion: String,
    pub other: Option<NpcId>,
    pub failures: u32,
}

impl Topic {
    pub fn is_stale(&self, world: &World) -> bool {
        let keeps = match self.hook {
            Hook::Backstory => u32::MAX,
            Hook::Reflection => 2 * TICKS_PER_DAY,
            Hook::Offers | Hook::Bias => TICKS_PER_DAY / 2,
            Hook::Choice | Hook::Plan => TICKS_PER_DAY / 6,
        };
        world.now().since(self.since) > keeps
            || world.state.npcs.get(self.npc).is_none_or(|npc| !npc.is_alive())
    }
}

type Directives = Vec<Directive<String, String>>;

/// Reads an answer that has passed its form's check.
type Meaning = Box<dyn Fn(&Value) -> Directives + Send>;

pub struct Question {
    pub topic: Topic,
    pub text: String,
    pub form: Form,
    name: String,
    meaning: Meaning,
}

/// A question as it is sent.
pub struct Prompt {
    pub name: &'static str,
    pub text: String,
    pub schema: Value,
}

/// The part of a question that depends on its hook. The portrait and the `reason` field are added later.
struct Asking {
    text: String,
    fields: Vec<(&'static str, Form)>,
    meaning: Meaning,
}

impl Question {
    /// Nothing if there is nothing to choose between.
    pub fn about(topic: Topic, scene: &Scene) -> Option<Self> {
        let (world, view) = (&scene.world, &scene.view(topic.npc));
        let Asking { text, fields, meaning } = match topic.hook {
            Hook::Backstory => backstory(view),
            Hook::Reflection => reflection(view, &topic.occasion),
            Hook::Offers => offers(view, &topic.occasion),
            Hook::Bias => bias(world, view, topic.other?),
            Hook::Choice => choice(world, view),
            Hook::Plan => plan(view),
        }?;
        let portrait = if topic.hook == Hook::Backstory {
            portrait::origins(world, view)
        } else {
            portrait::in_full(world, view)
        };
        // The reason comes first, so that a model has thought before it commits itself.
        let form = Form::table([("reason", Form::Sentence)].into_iter().chain(fields));
        let text = format!(
            "{}\n\n{}\nGive `reason` as one short sentence about {}. Answer in JSON of this shape:\n{}",
            clip(&portrait, LONGEST_PROMPT * 2 / 5),
            clip(&text, LONGEST_PROMPT / 2),
            name_of(world, topic.npc),
            form.example()
        );
        Some(Self { topic, text, form, name: view.me.name.to_string(), meaning })
    }

    pub fn prompt(&self) -> Prompt {
        Prompt { name: self.topic.hook.name(), text: self.text.clone(), schema: self.form.schema() }
    }

    pub fn answer(&self, checked: &Value) -> Answer {
        let Topic { hook, since, .. } = self.topic;
        Answer {
            npc: self.name.clone(),
            hook,
            since,
            reason: text(&checked["reason"]),
            directives: (self.meaning)(checked),
        }
    }
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

fn number(value: &Value) -> f32 {
    value.as_i64().unwrap_or(0) as f32
}

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn axes(view: &NpcView, most: f32) -> Form {
    let most = (most * TENTHS).round() as i64;
    Form::table(view.rules.axes.iter().take(MOST_AXES).map(|axis| (axis.as_str(), Form::Whole(-most, most))))
}

fn personality(answer: &Value) -> Directive<String, String> {
    let shifts = answer["personality"].as_object().into_iter().flatten();
    Directive::Personality(shifts.map(|(axis, by)| (axis.clone(), number(by) / TENTHS)).collect())
}

fn axis_names(view: &NpcView) -> String {
    Vec::from_iter(view.rules.axes.iter().take(MOST_AXES).map(String::as_str)).join(", ")
}

fn backstory(view: &NpcView) -> Option<Asking> {
    (!view.me.backstory.is_empty() && !view.rules.axes.is_empty()).then(|| Asking {
        text: format!("From the backstory, rate this person's `personality` on each of: {}. -10 is the very opposite, 0 is ordinary, and 10 is extremely so.", axis_names(view)),
        fields: vec![("personality", axes(view, 1.0))],
        meaning: Box::new(|answer| vec![personality(answer)]),
    })
}

fn reflection(view: &NpcView, occasion: &str) -> Option<Asking> {
    let held = mind::goals_held(view).into_iter().map(|id| &view.rules.goals[id]);
    let chosen_freely =
        held.filter(|goal| !matches!(goal.group, Group::Needs | Group::Danger) && !goal.last_resort);
    let goals = Vec::from_iter(chosen_freely.take(MOST_OPTIONS).map(|goal| goal.name.clone()));
    let mut text = format!(
        "Something major has happened: “{occasion}”. In `personality`, say how far each of these shifts, from -3 to 3: {}.",
        axis_names(view)
    );
    let mut fields = vec![("personality", axes(view, Answer::MOST_DRIFT))];
    if !goals.is_empty() {
        text += &format!(
            " In `incentives`, name up to {MOST_CHANGES} goals that this person will seek (up to 10) or avoid (down to -10) from now on. The goals are: {}.",
            goals.join(", ")
        );
        fields.push((
            "incentives",
            Form::table([("goal", Form::OneOf(goals)), ("leaning", Form::Whole(-10, 10))]).list(MOST_CHANGES),
        ));
    }
    let meaning = |answer: &Value| {
        let incentives = items(&answer["incentives"])
            .map(|it| Directive::Incentive(self::text(&it["goal"]), number(&it["leaning"]) / TENTHS));
        [personality(answer)].into_iter().chain(incentives).collect()
    };
    Some(Asking { text, fields, meaning: Box::new(meaning) })
}

fn offers(view: &NpcView, occasion: &str) -> Option<Asking> {
    const NOWHERE: &str = "nowhere";
    let rules = view.rules;
    let is_known = |&id: &_| {
        rules
            .offered_by(id)
            .is_none_or(|kind| view.knows_any(crate::beliefs::ObjectQuery::Kind(kind), |_| true))
    };
    let known = Vec::from_iter(
        mind::goals_held(view)
            .into_iter()
            .filter(|&id| rules.goals[id].offer.is_some())
            .filter(is_known)
            .take(MOST_OPTIONS),
    );
    let names = Some(Vec::from_iter(known.iter().map(|&id| rules.goals[id].name.clone())))
        .filter(|names| !names.is_empty())?;
    let places = known.iter().flat_map(|&id| {
        mind::distant_places(view, id).into_iter().map(move |at| (rules.goals[id].name.clone(), at))
    });
    let places = Vec::from_iter(
        places.take(6).map(|(offer, at)| (format!("{offer} at {at}"), Directive::Visit(offer, at))),
    );
    let labels = Vec::from_iter(places.iter().map(|(label, _)| label.clone()).chain([NOWHERE.to_owned()]));
    let described = |&id: &_| {
        let (offer, kind) = (
            &rules.goals[id],
            rules
                .offered_by(id)
                .map(|kind| format!(", at {}", with_article(&spaced(&rules.kinds[kind].name)))),
        );
        format!("{} ({}{})", offer.name, offer.doing, kind.unwrap_or_default())
    };
    let lately = if occasion.is_empty() { String::new() } else { format!("Just now: “{occasion}”. ") };
    let most = (MOST_FAVOUR * 100.0) as i64;
    let text = format!(
        "{lately}Which things suit this person's story for the next day? In `offers`, give up to {MOST_CHANGES} of these a `percent`, where 0 hides it, 100 is usual \
         and {most} favours it: {}. In `visit`, you may send them to one place that is a walk away: {}.",
        Vec::from_iter(known.iter().map(described)).join(", "),
        labels.join("; ")
    );
    let fields = vec![
        (
            "offers",
            Form::table([("offer", Form::OneOf(names)), ("percent", Form::Whole(0, most))])
                .list(MOST_CHANGES),
        ),
        ("visit", Form::OneOf(labels)),
    ];
    let meaning = move |answer: &Value| {
        let filter = items(&answer["offers"])
            .map(|it| Directive::Offer(self::text(&it["offer"]), number(&it["percent"]) / 100.0));
        filter
            .chain(places.iter().find(|(label, _)| answer["visit"] == *label).map(|(_, visit)| visit.clone()))
            .collect()
    };
    Some(Asking { text, fields, meaning: Box::new(meaning) })
}

fn bias(world: &World, view: &NpcView, other: NpcId) -> Option<Asking> {
    let (name, most) = (world.npc(other).name.to_string(), MOST_BIAS as i64);
    let opinion = view.me.opinion_of(other, view.now, view.rules);
    world.npc(other).is_alive().then(|| Asking {
        text: format!(
            "Their memories of {0}, newest first: {1}. What they have seen or heard of {0}: {2}. Their settled opinion of {0}, from -100 to 100, is {opinion:.0}. In `bias`, say what a passing feeling adds to that for the next day, from -{most} (cannot bear them) to {most} (seeks them out).",
            name_of(world, other),
            portrait::memories(world, view, Some(other)),
 portrait::rumours(world, view, Some(other))
        ),
        fields: vec![("bias", Form::Whole(-most, most))],
        meaning: Box::new(move |answer| vec![Directive::Bias(name.clone(), number(&answer["bias"]))]),
    })
}

/// The best candidate of each of the best goals, as if the NPC were free. What is urgent is not up for advice.
fn shortlist(view: &NpcView) -> Vec<(crate::rules::GoalId, crate::world::TargetCandidate, f32)> {
    let preview = Deliberation::preview(view, false);
    let best = |goal| {
        let scored = preview
            .candidates
            .iter()
            .zip(&preview.entries)
            .filter(|(it, entry)| it.goal == goal && entry.is_ranked());
        scored
            .max_by(|a, b| a.1.score.total_cmp(&b.1.score))
            .filter(|(_, entry)| entry.tier == Tier::Normal)
            .map(|(it, entry)| (goal, it.aim, entry.score))
    };
    preview
        .ranking()
        .into_iter()
        .filter(|_| !view.me.steered)
        .filter_map(best)
        .take(mind::SHORTLIST)
        .collect()
}

fn choice(world: &World, view: &NpcView) -> Option<Asking> {
    let shortlist = Some(shortlist(view)).filter(|shortlist| shortlist.len() > 1)?;
    let goal_of = |&(goal, ..): &(_, _, _)| &view.rules.goals[goal];
    let lines = shortlist.iter().map(|it| {
        format!(
            "{} ({}, {}; score {:.2})",
            goal_of(it).name,
            goal_of(it).doing,
            world.describe(it.1.target, view.rules),
            it.2
        )
        .replace(", ;", ";")
    });
    // Advice names a place only for a goal that aims at an object, since people move and tasks get taken.
    let place = |it: &(_, crate::world::TargetCandidate, _)| {
        it.1.target.at().filter(|_| matches!(goal_of(it).target, crate::rules::TargetSpec::Object { .. }))
    };
    let options = Vec::from_iter(shortlist.iter().map(|it| (goal_of(it).name.clone(), place(it))));
    Some(Asking {
        text: format!("In `goal`, pick what this person would most likely do next: {}.", listed(lines)),
        fields: vec![("goal", Form::OneOf(options.iter().map(|(goal, _)| goal.clone()).collect()))],
        meaning: Box::new(move |answer| {
            options
                .iter()
                .filter(|(goal, _)| answer["goal"] == *goal)
                .map(|(goal, at)| Directive::Choice(goal.clone(), *at))
                .collect()
        }),
    })
}

fn plan(view: &NpcView) -> Option<Asking> {
    let rules = view.rules;
    let (goal, problem) = shortlist(view).into_iter().find_map(|(goal, aim, _)| {
        Some((goal, mind::planning(view, goal, &aim).filter(|it| it.actions.len() > 1)?))
    })?;
    let facts = |facts: Facts| {
        rules
            .facts
            .iter()
            .enumerate()
            .filter(move |(number, _)| facts.contains(*number))
            .map(|(_, fact)| fact.name(&rules.names))
    };
    let words = |pattern: Pattern| {
        listed(facts(pattern.yes).chain(facts(pattern.no).map(|fact| format!("not {fact}"))))
    };
    let actions = Vec::from_iter(problem.actions.iter().take(MOST_OPTIONS).map(|&id| &rules.actions[id]));
    let relevant = actions
        .iter()
        .fold(problem.wants.mentioned(), |facts, action| facts | action.operator.preconditions.mentioned());
    // An action that can be done in several ways is still one name to the model.
    let mut ways = BTreeMap::<String, Vec<String>>::new();
    for action in actions {
        let (needs, gives) = (action.operator.preconditions, action.operator.effects.yes & relevant);
        let way = format!("needs: {}. It gives: {}.", words(needs), listed(facts(gives)));
        let known = ways.entry(action.name.clone()).or_default();
        known.extend((!known.contains(&way)).then_some(way));
    }
    let lines = ways.iter().map(|(name, ways)| format!("\n- {name} {}", ways.join(" Or it ")));
    let name = rules.goals[goal].name.clone();
    Some(Asking {
        text: format!(
            "Their goal is {}, which wants: {}. True now: {}. In `actions`, list in order up to {} that this person would use, with none that is needless.{}",
            spaced(&name),
            words(problem.wants),
            listed(facts(problem.start)),
            Answer::LONGEST_PLAN,
            String::from_iter(lines)
        ),
        fields: vec![("actions", Form::OneOf(ways.into_keys().collect()).list(Answer::LONGEST_PLAN))],
        meaning: Box::new(move |answer| {
            vec![Directive::Plan(name.clone(), items(&answer["actions"]).map(text).collect())]
        }),
    })
}
