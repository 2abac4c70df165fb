//! Effects: the one vocabulary in which steps, recipes, items, incidents, objectives, reactions and answers change the
//! world. An effect is a verb, and the keys that say whom or what it is done to.
//!
//! Every effect has a `self`, which is whoever or whatever it comes from, and it may have a target. For a step they are
//! the NPC and what it aims at, and for a reaction they are what reacts and what it reacts to.

use super::inputs::Input;
use std::sync::{Arc, LazyLock};

use super::declare::*;
use super::effect_verbs::{EffectVerb, Terms};
use super::filters::Filter;
use super::limits;
use super::requirements::{Requirement, requirements};
use super::source::{Fields, Value};
use super::verbs::{WrittenVerb, read_verb};
use crate::base::Pos;

words! {
    /// Whom or what an effect is done to.
    pub enum Who {
        "self" => Doer,
        "target" => Target,
        "both" => Both,
        /// Everyone within six tiles of `self`, with no wall in between.
        "witnesses" => Witnesses,
        /// The team of `self`.
        "team" => Team,
        /// The player's team.
        "colony" => Colony,
        /// Whoever owns the object that is `self` or the target.
        "owner" => Owner,
        /// What an earlier effect in the list has placed or brought.
        "new" => New,
        /// In an answer to an accusation, whoever made the story up, if anyone did.
        "liar" => Liar,
    }
}

/// Where an effect is done, if that is not where its `who` is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum At {
    Doer,
    Target,
    Anywhere,
    Place(Pos),
}

fn at() -> Shape<At> {
    let named = word("place", &[("self", At::Doer), ("target", At::Target), ("anywhere", At::Anywhere)]);
    named.or_if(|value| value.is_list(), place().map(At::Place))
}

table! {
    /// The keys that every effect has.
    #[derive(Debug)]
    pub struct Aim("") {
        /// Whom or what it is done to. Left out, it is `self`, or the target if only that is the sort of thing that the verb acts on.
        /// The `witnesses` are everyone within six tiles of `self`, with no wall in between. `team` is that of `self`, `colony` is
        /// the player's, `owner` is whoever owns the object concerned, and `new` is the last NPC or object that its list has made.
        who: Option<Who> = word("person", &Who::NAMED).optional(),
        /// It is done to what is here, or with `within`, round here. `anywhere` is the whole map.
        at: Option<At> = at().optional(),
        filter: Filter = shared(),
        /// Of all that fit, it is done to this many, which are drawn by chance. For one NPC, object or tile, it is how many times.
        count: Option<u32> = whole_in(1..=1000).optional(),
        /// The chance that it is done, which is rolled for each thing that it is aimed at.
        chance: f32 = share().or(1),
        /// It is done this many ticks later, to whatever fits then.
        after: u32 = ticks().or(0),
        /// It is skipped unless all of these hold.
        requires: Vec<Requirement> = requirements(),
    }
}

table! {
    /// Something that [changes the world](effects.md). It is written as a step is: `"verb"`, `"verb:argument"` or
    /// `{ do = "verb", key = … }`.
    struct EffectKeys("Effect") {
        /// The verb.
        _verb as "do": EffectVerb = tagged("effect"),
        _aim: Aim = shared(),
    }
}

#[derive(Debug)]
pub struct Effect {
    pub verb: EffectVerb,
    pub aim: Aim,
    /// The name of the verb.
    pub word: Arc<str>,
    /// The name of the definition that it is written in.
    pub rule: Arc<str>,
    /// The rule and the effect as it is written. One that is delayed is saved as this, and so outlives any numbering.
    pub source: Arc<str>,
}

pub type Effects = Vec<Arc<Effect>>;

pub(super) fn effects() -> Key<Effects> {
    static VERBS: LazyLock<[TableInfo; 1]> = LazyLock::new(|| [EffectVerb::info()]);
    let effect = Shape::new(Effect::form(), |value, cx| {
        read_verb(value, cx, "effect", &*VERBS, |written, fields| Effect::read(&written, fields, cx))
    });
    effect.map(Arc::new).list_up_to(limits::EFFECTS).then(check_order).or_empty()
}

fn check_order(effects: Effects, list: Value, _: &Context) -> Option<Effects> {
    for (place, (effect, written)) in effects.iter().zip(list.list()).enumerate() {
        let is_followed = effects[place + 1..].iter().any(|it| !it.is_exchange());
        if effect.is_exchange() && effect.aim.after > 0 && is_followed {
            written.error(
                "the effects after this exchange would be done before it, whether or not it could be made",
                "leave `after` out, or put the exchange last",
            );
        }
    }
    Some(effects)
}

impl Effect {
    pub(super) fn form() -> Form {
        Form::Named("Effect", || {
            Form::Either(vec![Form::Variant(|| EffectVerb::info().variants), Form::Table(EffectKeys::info)])
        })
    }

    pub(super) fn read(written: &WrittenVerb, fields: Fields, cx: &Context) -> Option<Self> {
        let aim = Aim::read(&fields, cx);
        let verb =
            EffectVerb::read_with_argument(&written.verb, written.argument, written.whole, fields, cx)?;
        let rule: Arc<str> = cx.defining.borrow().as_str().into();
        let source = format!("{rule}: {}", written.whole.shown()).into();
        let effect = Self { verb, aim: aim?, word: written.verb.as_str().into(), rule, source };
        effect.check(written.whole);
        Some(effect)
    }

    pub fn is_exchange(&self) -> bool {
        matches!(self.verb, EffectVerb::Exchange(_))
    }

    /// As a step, it is something that an onlooker would see done, and not the rules' own bookkeeping.
    pub fn is_visible(&self) -> bool {
        ![
            "set", "clear", "add", "remember", "speak", "deed", "gossip", "bond", "unbond", "announce",
            "ask", "start", "change", "lose",
        ]
        .contains(&&*self.word)
    }

    /// It is a question about one of several people.
    pub fn singles_out(&self) -> bool {
        matches!(self.verb, EffectVerb::Ask(_)) && self.aim.count.is_some()
    }

    /// It is an announcement of something that is on the map.
    pub fn points_to_an_object(&self) -> bool {
        matches!(self.verb, EffectVerb::Announce { .. }) && !self.aim.filter.objects.is_empty()
    }

    pub(super) fn into_step(mut self, written: Value) -> Self {
        if self.aim.who == Some(Who::New) {
            written.error(
                "each step stands alone, so nothing is `new` to it",
                "use a reaction `on = \"goal_done\"`, whose effects are one list",
            );
        }
        if let EffectVerb::Remember(_) = self.verb {
            self.aim.who = self.aim.who.or(Some(Who::Target));
        }
        self
    }

    /// Checks its keys against one another.
    fn check(&self, written: Value) {
        let is_spread = self.aim.filter.within.is_some() || self.aim.at == Some(At::Anywhere);
        match &self.verb {
            EffectVerb::Exchange(Terms { gives, gets, pays_in, .. })
                if [gives.is_empty(), gets.is_empty(), pays_in.is_none()].iter().all(|&lacks| lacks)
                    || pays_in.is_some() && gives.is_empty() == gets.is_empty() =>
            {
                written.error(
                    "these are not the terms of an exchange",
                    "write `gives` and `gets`, or one of the two and `pays_in`",
                )
            }
            EffectVerb::Exchange(Terms { times: Input::Constant(times), .. })
            | EffectVerb::Lose(_, Input::Constant(times))
                if *times <= 0.0 =>
            {
                written.error("with `times` at 0 or less, nothing would change hands", "make it more than 0")
            }
            EffectVerb::Ask(_) if self.aim.count.is_some_and(|count| count > 1) => {
                written.error("a question is about one person at most", "write count = 1")
            }
            EffectVerb::Become { kind: None, age: None } => {
                written.error("`become` needs a `type` or an `age`", "add one")
            }
            EffectVerb::Relate { .. }
            | EffectVerb::Start(_)
            | EffectVerb::Ask(_)
            | EffectVerb::Announce { .. }
                if is_spread =>
            {
                written.error(
                    format!("`{}` is done once, and not to all that is near", self.word),
                    "leave `within` and `at` out",
                )
            }
            _ => {}
        }
        if let Some(in_sight) = written.peek("in_sight").filter(|_| self.aim.filter.within.is_none()) {
            in_sight.error("`in_sight` goes only with `within`", "say how far it reaches, as in within = 4");
        }
    }
}
