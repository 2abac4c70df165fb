//! A model's answer, as a command. It may have come from a save, so every bound is enforced here,
//! whatever was checked when it arrived.

use std::sync::Arc;

use crate::base::TICKS_PER_DAY;
use crate::base::text::is_printable;
use crate::rules::{MOST_BIAS, MOST_FAVOUR};
use crate::systems::Scene;
use crate::world::{Answer, Author, Directive, Event, Hook, NpcId, Nudge, World};

/// For how long advice waits for a decision.
const ADVICE_KEEPS: u32 = 480;

/// An answer with its names looked up and its numbers clamped.
pub struct Checked {
    npc: NpcId,
    answer: Answer,
    directives: Vec<Directive>,
}

pub fn check(scene: &Scene, npc: NpcId, answer: &Answer) -> Result<Checked, String> {
    let is_tidy =
        answer.reason.chars().all(is_printable) && answer.reason.chars().count() <= Answer::LONGEST_REASON;
    if !is_tidy || answer.directives.len() > Answer::MOST_DIRECTIVES || answer.since > scene.world.now() {
        return Err("the director's answer is malformed".to_owned());
    }
    let directives = answer.directives.iter().map(|directive| resolve(scene, answer.hook, directive));
    Ok(Checked { npc, directives: directives.collect::<Result<_, _>>()?, answer: answer.clone() })
}

fn resolve(scene: &Scene, hook: Hook, directive: &Directive<String, String>) -> Result<Directive, String> {
    let rules = &scene.world.rules;
    let within = |amount: f32, most: f32| if amount.is_nan() { 0.0 } else { amount.clamp(-most, most) };
    let goal = |name: &str| rules.names.goals.lookup(name);
    let offer = |name: &str| {
        Some(goal(name)?)
            .filter(|&id| rules.goals[id].offer.is_some())
            .ok_or_else(|| format!("`{name}` is not an offer"))
    };
    let on_map =
        |at| if scene.world.size().contains(at) { Ok(at) } else { Err(format!("{at} is off the map")) };
    let is_action = |name: &String| rules.actions.values().any(|action| action.name == *name);
    Ok(match (hook, directive) {
        (Hook::Backstory | Hook::Reflection, Directive::Personality(shifts)) => {
            let most = if hook == Hook::Backstory { 1.0 } else { Answer::MOST_DRIFT };
            let shift = |axis: &String| {
                shifts
                    .iter()
                    .find(|(named, _)| named == axis)
                    .map(|&(_, by)| (axis.clone(), within(by, most)))
            };
            Directive::Personality(rules.axes.iter().filter_map(shift).collect())
        }
        (Hook::Reflection, Directive::Incentive(name, by)) => {
            Directive::Incentive(goal(name)?, within(*by, 1.0))
        }
        (Hook::Offers, Directive::Offer(name, by)) => {
            Directive::Offer(offer(name)?, within(*by, MOST_FAVOUR).max(0.0))
        }
        (Hook::Offers, Directive::Visit(name, at)) => Directive::Visit(offer(name)?, on_map(*at)?),
        (Hook::Bias, Directive::Bias(other, by)) => {
            Directive::Bias(scene.npc_named(other)?, within(*by, MOST_BIAS))
        }
        (Hook::Choice, Directive::Choice(name, at)) => {
            Directive::Choice(goal(name)?, at.map(on_map).transpose()?)
        }
        (Hook::Plan, Directive::Plan(name, actions))
            if actions.len() <= Answer::LONGEST_PLAN && actions.iter().all(is_action) =>
        {
            Directive::Plan(goal(name)?, actions.clone())
        }
        _ => return Err(format!("the director's answer does not fit the hook `{}`", hook.name())),
    })
}

pub fn apply(world: &mut World, Checked { npc: id, answer, directives }: Checked) {
    let Answer { hook, since, reason, .. } = answer;
    let (rules, now, reason) = (Arc::clone(&world.rules), world.now(), Arc::<str>::from(reason));
    let until = match hook {
        Hook::Backstory | Hook::Reflection => None,
        Hook::Offers | Hook::Bias => Some(now + TICKS_PER_DAY),
        Hook::Choice | Hook::Plan => Some(now + ADVICE_KEEPS),
    };
    let is_replaced = |old: &Nudge| match hook {
        Hook::Backstory => matches!(old.directive, Directive::Personality(_)),
        Hook::Reflection | Hook::Offers => (old.author, old.since) == (Author::BuiltIn, since),
        // These replace only their own like, as any new directive does.
        Hook::Bias | Hook::Choice | Hook::Plan => false,
    };
    let other =
        directives.iter().find_map(|it| if let Directive::Bias(other, _) = *it { Some(other) } else { None });
    let npc = world.npc_mut(id);
    npc.withdraw(|old| old.hook == hook && is_replaced(old), &rules);
    for directive in directives {
        npc.nudge(
            Nudge { directive, hook, author: Author::Model, reason: Arc::clone(&reason), since, until },
            &rules,
        );
    }
    world.emit(Event::Directed {
        npc: id,
        hook,
        author: Author::Model,
        reason,
        occasion: String::new(),
        other,
    });
}
