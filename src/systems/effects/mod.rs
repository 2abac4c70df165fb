//! Carrying out effects, and running the reactions that lead to them.
//!
//! An effect goes through three stages. Its requirements are [read](reading), the NPCs, objects or tiles that it is done
//! to are [picked](picking), and its verb is done to each. Nothing that an effect sets off happens at once: a reaction to it
//! waits for the end of the tick, and a reaction to that for the next tick. So effects never nest, and rules that feed
//! each other can be [held to a limit](budget).

mod budget;
mod discoveries;
mod flags;
mod goods;
mod land;
mod people;
mod picking;
mod plot;
mod questions;
mod reactions;
mod reading;
mod society;
mod things;

use std::sync::Arc;

pub use budget::Budget;

use super::Scene;
use crate::base::text::capitalised;
use crate::rules::{Effect, EffectVerb};
use crate::world::{Change, Delayed, Event, Party, Pending, Scope, TeamId};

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
    while let Some(mut delayed) =
        scene.world.state.pending.delayed.pop_front_if(|it| it.due <= now && !scene.budget.is_spent())
    {
        rules.delayed.get(&delayed.effect).map(|effect| scene.apply_now(effect, &mut delayed.scope));
    }
    scene.restore_terrain();
    scene.run_timers();
    scene.take_defaults();
    scene.settle_changes();
}

/// One effect, being done to one thing. Its verbs return `None` where there turns out to be nothing to do.
struct Doing<'a> {
    scene: &'a mut Scene,
    effect: &'a Effect,
    scope: &'a Scope,
    /// What the effect is done to. A verb that makes an NPC or an object replaces it with that.
    party: Party,
}

impl Scene {
    /// Applies effects in order, and says whether they all went through. An exchange that cannot be made ends the
    /// list.
    pub(super) fn apply_effects(&mut self, effects: &[Arc<Effect>], scope: &Scope) -> bool {
        let scope = &mut scope.clone();
        let is_done = effects.iter().enumerate().all(|(place, effect)| match effect.aim.after {
            // No one pays for goods that there is no time left in the tick to deliver.
            0 if effect.is_exchange()
                && !self.could_afford((effects.len() - place) * 3 * budget::CHANGE, &effect.rule) =>
            {
                false
            }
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

    fn apply_now(&mut self, effect: &Effect, scope: &mut Scope) -> bool {
        if !self.holds(&effect.aim.requires, scope, &effect.rule) {
            return true;
        }
        let is_slight = matches!(
            effect.verb,
            EffectVerb::Change { .. } | EffectVerb::Say(_) | EffectVerb::Speak(_) | EffectVerb::Remember(_)
        );
        let (parties, cost) =
            (self.pick(effect, scope), if is_slight { 4 * budget::LOOK } else { budget::CHANGE });
        let (mut is_done, mut is_tried) = (true, false);
        for party in parties {
            if self.roll(effect.aim.chance) && self.afford(cost, &effect.rule) {
                let mut doing = Doing { scene: self, effect, scope, party };
                doing.scene.world.current_answer = scope.follows;
                (is_done, is_tried) = (doing.perform() && is_done, true);
                let made = doing.party;
                self.world.current_answer = None;
                if made != party {
                    scope.made = Some(made);
                    if let EffectVerb::Transform(..) = effect.verb {
                        scope.replace(party, made);
                    }
                }
            }
        }
        is_done && (is_tried || !effect.is_exchange())
    }

    /// Rolls for a chance. A certainty uses no dice.
    fn roll(&mut self, chance: f32) -> bool {
        chance >= 1.0 || self.world.state.pending.dice.fraction() < chance
    }
}

impl Doing<'_> {
    /// Says whether the effects after it may go on.
    fn perform(&mut self) -> bool {
        let (effect, scope) = (self.effect, self.scope);
        match effect.verb {
            EffectVerb::Exchange(ref terms) => return self.exchange(terms),
            EffectVerb::Gain(ref items) | EffectVerb::Drop(ref items) => self.gain(items),
            EffectVerb::Lose(ref goods, ref times) => self.lose(goods, times),
            EffectVerb::Keep(ref goods) => self.keep(goods),
            EffectVerb::Change { on, ref by, ref death } => self.change(on, by, death.as_deref()),
            EffectVerb::Remember(memory) => self.remember(memory),
            EffectVerb::Say(ref text) => self.living().map(|id| self.scene.world.say(id, text)),
            EffectVerb::Speak(voice) => self.speak(voice),
            EffectVerb::Deed(kind) => self.do_deed(kind),
            EffectVerb::Invent(kind) => self.invent(kind),
            EffectVerb::Gossip => self.gossip(),
            EffectVerb::Accuse(question) => self.accuse(question),
            EffectVerb::Verdict(is_guilty) => self.give_verdict(is_guilty),
            EffectVerb::Bond(bond) => self.make_bond(bond),
            EffectVerb::Unbond(bond) => self.end_bond(bond),
            EffectVerb::MoveIn => self.move_in(),

            EffectVerb::GiveTrait(id, strength) => self.give_trait(id, strength),
            EffectVerb::Teach => scope.target.and_then(|pupil| self.pass_on(self.party, pupil)),
            EffectVerb::Learn(None) => scope.target.and_then(|source| self.pass_on(source, self.party)),
            EffectVerb::Learn(Some(id)) => self.living().and_then(|npc| self.scene.discover(npc, id)),
            EffectVerb::GiveRole(role) => self.set_role(role, true),
            EffectVerb::TakeRole(role) => self.set_role(role, false),
            EffectVerb::Bring { ref newcomer, ref to, membership, stays } => {
                self.bring(newcomer, to.as_deref(), membership, stays)
            }
            EffectVerb::Join { ref to, membership } => self.join(to.as_deref(), membership),
            EffectVerb::Become { kind, age } => self.change_form(kind, age),
            EffectVerb::Kill(ref death) => self.kill(death),
            EffectVerb::Dismiss(ref how) => self.dismiss(how),
            EffectVerb::Place { object, wild, ref holds } => self.place(object, wild, holds),
            EffectVerb::Transform(into, destroys) => self.transform(into, destroys),
            EffectVerb::Rebuild => self.rebuild(),
            EffectVerb::Damage(ref by) => self.damage(by),
            EffectVerb::Remove => self.remove(),
            EffectVerb::Own => self.own(),
            EffectVerb::Disown => self.disown(),
            EffectVerb::SetTerrain(terrain, lasts) => self.set_terrain(terrain, lasts),
            EffectVerb::SetZone(zone) => self.set_zone(zone),
            EffectVerb::Set(flag, ref to) => {
                let value = self.scene.read_in(scope, to);
                self.change_flag(flag, |_| value)
            }
            EffectVerb::Add(flag, ref by) => {
                let amount = self.scene.read_in(scope, by);
                self.change_flag(flag, |before| before + amount)
            }
            EffectVerb::Clear(flag) => self.change_flag(flag, |_| 0.0),
            EffectVerb::Relate { relation, ref with } => self.relate(relation, with.as_deref()),
            EffectVerb::Start(incident) => self.start(incident),
            EffectVerb::Ask(question) => {
                let doer = if effect.singles_out() { self.party } else { scope.doer };
                self.scene.ask(question, &Scope { doer, target: scope.target.or(scope.made), ..*scope })
            }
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
        let change = self.change_told(name, count, sentence);
        self.scene.world.emit(Event::Changed(Box::new(change)));
        Some(())
    }

    fn change_told(&self, name: &str, count: u32, sentence: String) -> Change {
        use EffectVerb::{Add, Clear, Damage, Set, SetTerrain};
        let (world, effect) = (&self.scene.world, self.effect);
        let is_slight = matches!(effect.verb, Set(..) | Add(..) | Clear(_) | Damage(_) | SetTerrain(..));
        Change {
            effect: Arc::clone(&effect.word),
            rule: Arc::clone(&effect.rule),
            npc: self.party.npc(),
            name: name.to_owned(),
            count,
            at: world.area_of(self.party).at,
            text: capitalised(&sentence) + ".",
            is_news: !is_slight && world.team_of(self.party).or(self.scope.team) == Some(TeamId::PLAYER),
            is_loss: false,
        }
    }
}
