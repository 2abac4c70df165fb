//! Carrying out effects, and running the reactions that lead to them.
//!
//! An effect goes through three stages. Its requirements are [read](reading), the NPCs, objects or tiles that it is done
//! to are [picked](picking), and its verb is done to each. Nothing that an effect sets off happens at once: a reaction to it
//! waits for the end of the tick, and a reaction to that for the next tick. So effects never nest, and rules that feed
//! each other can be [held to a limit](budget).

mod budget;
mod goods;
mod people;
mod picking;
mod questions;
mod reactions;
mod reading;
mod things;

use std::sync::Arc;

pub use budget::Budget;

use super::{Scene, belonging, story};
use crate::base::TICKS_PER_DAY;
use crate::base::text::{capitalised, reading, spaced};
use crate::rules::{Effect, EffectVerb, FlagId, Moment, Tale};
use crate::world::{Change, Delayed, Event, Flags, Party, Pending, Scope, TeamId};

pub fn run(scene: &mut Scene) {
    let (rules, now) = (Arc::clone(&scene.world.rules), scene.world.now());
    // What is left over when the budget is spent waits for the next tick.
    for _ in 0..scene.world.state.pending.firings.len() {
        let Some(firing) = scene.world.state.pending.firings.pop_front_if(|_| !scene.budget.is_spent())
        else {
            break;
        };
        scene.react(firing.reaction, firing.scope);
    }
    while let Some(delayed) =
        scene.world.state.pending.delayed.pop_front_if(|it| it.due <= now && !scene.budget.is_spent())
    {
        rules.delayed.get(&delayed.effect).map(|effect| scene.apply_now(effect, &delayed.scope));
    }
    scene.run_timers();
    scene.take_defaults();
    scene.settle_changes();
}

/// One effect, being done to one thing.
struct Doing<'a> {
    scene: &'a mut Scene,
    effect: &'a Effect,
    scope: &'a Scope,
    party: Party,
}

impl Scene {
    /// Says whether they all went through. An exchange that cannot be made ends the list.
    pub(super) fn apply_effects(&mut self, effects: &[Arc<Effect>], scope: &Scope) -> bool {
        let is_done = effects.iter().all(|effect| match effect.aim.after {
            0 => self.apply_now(effect, scope),
            ticks => self.delay(effect, ticks, scope),
        });
        self.settle_changes();
        is_done
    }

    fn settle_changes(&mut self) {
        if !self.world.reshaped.is_empty() {
            self.settle_ground();
        }
    }

    fn delay(&mut self, effect: &Effect, ticks: u32, &scope: &Scope) -> bool {
        let due = self.world.now() + ticks;
        if self.world.state.pending.delayed.len() >= Pending::MOST_WAITING {
            self.world.warn_of_limit(
                &effect.rule,
                &format!("at most {} effects can be delayed", Pending::MOST_WAITING),
            );
        } else if self.afford(budget::CHANGE / 4, &effect.rule) {
            let delayed = &mut self.world.state.pending.delayed;
            delayed.insert(
                delayed.partition_point(|it| it.due <= due),
                Delayed { due, effect: Arc::clone(&effect.source), scope },
            );
        }
        true
    }

    fn apply_now(&mut self, effect: &Effect, scope: &Scope) -> bool {
        if !self.holds(&effect.aim.requires, scope, &effect.rule) {
            return true;
        }
        let is_slight =
            matches!(effect.verb, EffectVerb::Change { .. } | EffectVerb::Say(_) | EffectVerb::Remember(_));
        let (parties, cost) =
            (self.pick(effect, scope), if is_slight { 4 * budget::LOOK } else { budget::CHANGE });
        // With no one there to trade, the exchange has not been made.
        let mut is_done = !(parties.is_empty() && matches!(effect.verb, EffectVerb::Exchange(_)));
        for party in parties {
            if self.is_lucky(effect.aim.chance) && self.afford(cost, &effect.rule) {
                is_done &= Doing { scene: self, effect, scope, party }.perform();
            }
        }
        is_done
    }

    /// What is certain spends no dice.
    fn is_lucky(&mut self, chance: f32) -> bool {
        chance >= 1.0 || self.world.state.pending.dice.fraction() < chance
    }
}

impl Doing<'_> {
    /// Says whether the effects after it may go on.
    fn perform(mut self) -> bool {
        let (effect, scope) = (self.effect, self.scope);
        match effect.verb {
            EffectVerb::Exchange(ref terms) => return self.exchange(terms),
            EffectVerb::Gain(ref items) | EffectVerb::Drop(ref items) => self.gain(items),
            EffectVerb::Lose(ref goods) => self.lose(goods),
            EffectVerb::Keep(ref goods) => self.keep(goods),
            EffectVerb::Change { on, ref by, ref death } => self.change(on, by, death.as_deref()),
            EffectVerb::Remember(memory) => self.remember(memory),
            EffectVerb::Say(ref text) => self.living().map(|id| self.scene.world.say(id, text)),
            EffectVerb::GiveTrait(id, strength) => self.give_trait(id, strength),
            EffectVerb::GiveRole(role) => self.set_role(role, true),
            EffectVerb::TakeRole(role) => self.set_role(role, false),
            EffectVerb::Bring { ref newcomer, ref to, membership, stays } => {
                self.bring(newcomer, to.as_deref(), membership, stays)
            }
            EffectVerb::Join { ref to, membership } => self.join(to.as_deref(), membership),
            EffectVerb::Become { kind, age } => self.change_form(kind, age),
            EffectVerb::Kill(ref death) => self.kill(death),
            EffectVerb::Dismiss => self.dismiss(),
            EffectVerb::Place { object, wild, ref holds } => self.place(object, wild, holds),
            EffectVerb::Transform(into) => self.transform(into),
            EffectVerb::Damage(ref by) => self.damage(by),
            EffectVerb::Remove => self.remove(),
            EffectVerb::Own => self.own(),
            EffectVerb::Disown => self.disown(),
            EffectVerb::SetTerrain(terrain) => self.set_terrain(terrain),
            EffectVerb::SetZone(zone) => self.set_zone(zone),
            EffectVerb::Set(flag, ref to) => self.set_flag(flag, 0.0, self.scene.read_in(scope, to)),
            EffectVerb::Add(flag, ref by) => self.set_flag(flag, 1.0, self.scene.read_in(scope, by)),
            EffectVerb::Clear(flag) => self.set_flag(flag, 0.0, 0.0),
            EffectVerb::Relate { relation, ref with } => self.relate(relation, with.as_deref()),
            EffectVerb::Start(incident) => self.start(incident),
            EffectVerb::Ask(question) => self.scene.ask(question, scope),
            EffectVerb::Announce { ref text, alert } => self.announce(text, alert),
        };
        true
    }

    /// Tells of the change, for the log. `predicate` follows the name of what it was done to.
    fn report(&mut self, name: &str, count: u32, predicate: &str) -> Option<()> {
        let subject = self.scene.world.name_of(self.party);
        self.report_as(name, count, format!("{subject} {predicate}"))
    }

    fn report_as(&mut self, name: &str, count: u32, sentence: String) -> Option<()> {
        let (world, effect) = (&mut self.scene.world, self.effect);
        let is_flag = matches!(effect.verb, EffectVerb::Set(..) | EffectVerb::Add(..) | EffectVerb::Clear(_));
        world.emit(Event::Changed(Box::new(Change {
            effect: Arc::clone(&effect.word),
            rule: Arc::clone(&effect.rule),
            npc: self.party.npc(),
            name: name.to_owned(),
            count,
            at: world.area_of(self.party).at,
            text: capitalised(&sentence) + ".",
            is_news: !is_flag && world.team_of(self.party).or(self.scope.team) == Some(TeamId::PLAYER),
        })));
        Some(())
    }

    /// Its new value is `kept` times the old one, and `added`.
    fn set_flag(&mut self, flag: FlagId, kept: f32, added: f32) -> Option<()> {
        let (rules, world) = (&*Arc::clone(&self.scene.world.rules), &mut self.scene.world);
        let mut flags: Flags = world.flags_of(self.party)?.clone();
        let before = flags.get(flag);
        flags.set(flag, before * kept + added, rules);
        let value = Some(flags.get(flag)).filter(|&value| value != before)?;
        match self.party {
            Party::Npc(id) => world.npc_mut(id).set_flag(flag, value, rules),
            Party::Object(spot) => world.edit_object(spot.object, |object| object.flags = flags)?,
            Party::Team(team) => {
                world.state.teams[team].flags = flags;
                world.state.teams[team].review_soon(world.state.tick);
            }
            Party::Tile(_) => {}
        }
        if before <= 0.0 && value > 0.0 {
            world.notice(Moment::FlagSet, flag, self.party, None);
        }
        let name = &rules.names.flags[flag];
        self.report(name, 1, &format!("has {} at {}", spaced(name), reading(value)))
    }

    fn relate(&mut self, relation: crate::rules::Relation, with: Option<&str>) -> Option<()> {
        let team = self.scene.world.team_of(self.party)?;
        let other = match with {
            Some(name) => self.scene.world.team_named(name)?,
            None => self.scene.world.team_of(self.scope.target?)?,
        };
        let world = &mut self.scene.world;
        (other != team && world.state.relations.between(team, other) != relation).then_some(())?;
        belonging::set_relation(world, team, other, relation);
        let name = world.state.teams[other].name.clone();
        self.report(&name, 1, &format!("and the {} are {} now", spaced(&name), relation.name()))
    }

    fn start(&mut self, incident: crate::rules::IncidentId) -> Option<()> {
        let world = &self.scene.world;
        let is_under_way =
            world.state.story.under_way.iter().any(|it| it.incident == world.rules.incidents[incident].name);
        // Finding where it comes from takes a search of the land.
        (!is_under_way && self.scene.afford(50 * budget::CHANGE, &self.effect.rule))
            .then(|| story::announce(self.scene, incident))
    }

    fn announce(&mut self, tale: &Tale, is_alert: bool) -> Option<()> {
        const MOST_IN_A_DAY: usize = 200;
        let world = &mut self.scene.world;
        let (text, at) = (world.told(tale, self.scope), world.area_of(self.scope.doer).at);
        let told_lately = |&(_, when): &(String, _)| world.state.tick.since(when) < TICKS_PER_DAY;
        world.state.teams[TeamId::PLAYER].alerted.retain(told_lately);
        if world.state.teams[TeamId::PLAYER].alerted.len() >= MOST_IN_A_DAY {
            world.warn_of_limit(
                &self.effect.rule,
                &format!("the player is told at most {MOST_IN_A_DAY} things in a day"),
            );
        } else if is_alert {
            world.alert(TeamId::PLAYER, text.clone(), text, Some(at));
        } else if !world.has_alerted(TeamId::PLAYER, &text, TICKS_PER_DAY) {
            world.state.teams[TeamId::PLAYER].alerted.push((text.clone(), world.state.tick));
            world.tell_tale(text, Some(at), false);
        }
        Some(())
    }
}
