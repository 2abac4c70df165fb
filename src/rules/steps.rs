//! Steps: the primitive things that an NPC can do. Goals, offers, recipes and tasks are all lists of
//! them. `systems/act` carries them out.

use super::effect_verbs::EffectVerb;
use super::effects::{Effect, Who};
use super::verbs::read_verb;
use std::sync::Arc;
use std::sync::LazyLock;

use super::character::LONGEST_SIGHT;
use super::declare::*;
use super::source::Value;
use super::targets::{TargetSpec, target_but_no_task, target_by_name};
use super::{GaugeId, GoodsId, limits};

/// Where a `go` step leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Waypoint {
    Target,
    Source,
    Destination,
}

impl Waypoint {
    const NAMED: [(&str, Self); 3] =
        [("target", Self::Target), ("source", Self::Source), ("destination", Self::Destination)];
}

table! {
    /// The keys of a `strike` step.
    #[derive(Clone, Debug)]
    pub struct Blow("") {
        /// The stat that a hit takes from.
        on: GaugeId = gauge().required(),
        /// How much a hit takes.
        damage: f32 = level().or(5),
        /// Its range. 1 is hand to hand.
        range as "tiles": u32 = whole_in(1..=LONGEST_SIGHT.unsigned_abs()).or(1),
        /// The ticks from one blow to the next.
        ticks: u32 = whole_in(2..=1000).or(3),
        /// The chance of a hit, without any skill.
        chance: f32 = share().or(1),
        /// It goes on until the other is dead, out of sight or taken prisoner.
        repeats as "repeat": bool = switch(),
        /// It waits while this many others are striking the same person hand to hand.
        abreast: Option<u32> = whole_in(1..=8).optional(),
        /// What someone who is killed by it has died of.
        death: Option<String> = text().optional(),
    }
}

variants! {
    /// A step that needs to be somewhere walks there first.
    #[derive(Clone, Debug)]
    pub enum Verb("") {
        /// Walks somewhere.
        "go" => Go(
            /// The target, or the first place to collect from or deliver to.
            to: Waypoint = word("place", &Waypoint::NAMED).or("target"),
        ),
        /// Aims the following steps at the nearest known target of another sort.
        "find" => Find(
            /// A target, or the name of an object or an item.
            target: TargetSpec = target_but_no_task()
                .or_if(|value| value.is_text(), target_by_name())
                .required()
                .alias("name"),
        ),
        /// Collects from each source. The source decides whether that takes work.
        "take" | "harvest" => Collect(
            /// Left out, it is the item that the candidate chose.
            item: Option<GoodsId> = goods().optional(),
        ),
        /// Puts the load into each destination, or else into the target or a pile.
        "put" => Put(
            /// Left out, it is the item that the candidate chose.
            item: Option<GoodsId> = goods().optional(),
        ),
        /// Hands items to the target person.
        "give" => Give(
            /// Left out, it is the item that the candidate chose.
            item: Option<GoodsId> = goods().optional(),
            /// How many. Left out, it is one, or as many as the candidate chose.
            count: Option<u32> = positive().optional(),
        ),
        /// Consumes one, and then more for as long as none would be wasted.
        "consume" => Consume(
            /// Left out, it is the item that the candidate chose.
            item: Option<GoodsId> = goods().optional(),
            /// With `target`, it feeds the target person.
            who: Who = word("person", &Who::NAMED[..2]).or("self"),
        ),
        /// Works on the target site.
        "build" => Build,
        /// Takes the target building down.
        "dismantle" => Dismantle,
        /// Picks the target object up, if it is empty and does not block. It is set down by `lay`, or when the goal ends.
        "lift" => Lift,
        /// Sets down what was lifted, at the target. If that is an object, it takes in the remains and the flags of what was carried.
        "lay" => Lay,
        /// Picks the target person up. They go wherever the NPC does, until the goal ends.
        "carry" => Carry,
        /// Uses a recipe. Only a recipe's own action can do this.
        "craft" => Craft,
        /// Occupies a slot of the target, while the goal's `effects` apply.
        "use" => Use,
        /// Does nothing.
        "wait" => Wait(
            /// For how long.
            ticks: u32 = count().required(),
        ),
        /// Like `wait`, but it goes faster with skill and tools. It is done where the NPC stands, so put `go` first.
        "work" => Work(
            /// For how long, without either.
            ticks: u32 = count().required(),
        ),
        /// Tops up the target's reserve from the pack, or by work if it takes no items.
        "refill" => Refill(
            /// Left out, it is any item that the reserve takes.
            item: Option<GoodsId> = goods().optional(),
        ),
        /// Chases the target person and deals a blow.
        "strike" => Strike(blow: Blow = shared()),
        /// Tells teammates of every danger that the NPC knows of.
        "warn" => Warn(
            /// How far it is heard.
            tiles: u32 = whole_in(0..=64).required(),
        ),
        /// Fills the pack from the target, if that is another team's store or crop, or else from the nearest such store in sight.
        /// With none, it searches the rooms nearby.
        "plunder" => Plunder(
            /// Left out, it takes anything.
            item: Option<GoodsId> = goods().optional(),
        ),
        /// Leaves the map for good, with its pack.
        "leave" => Leave,
        /// Swaps news with the target person: all that they know of places and people, and one story each.
        "tell" => Tell,
        /// Makes sure that no one is there to see a deed. It fails if someone is.
        "look_round" => LookRound,
        /// Lets teammates know where and how the NPC is.
        "call" => Call(
            /// How far it is heard.
            tiles: u32 = whole_in(0..=256).required(),
        ),
        /// Walks to somewhere near the target, or near where the NPC stands.
        "wander" => Wander(
            /// How near.
            tiles: u32 = whole_in(0..=64).required(),
        ),
        /// Walks away from the target, and from every enemy. It fails for someone who is cornered.
        "flee" => Flee(
            /// How far.
            tiles: u32 = whole_in(0..=64).required(),
        ),
        /// Walks to the target, or until what was lacking is known.
        "explore" => Explore,
    }
    unwritten {
        /// Any effect is a step too, which takes no time.
        Effect(Arc<Effect>),
    }
}

impl Verb {
    /// What it does with its target. Claims, permissions and `check` all go by this.
    pub fn acts_on(&self) -> ActsOn {
        match self {
            Self::Collect(_) | Self::Put(_) | Self::Refill(_) => ActsOn::Contents,
            Self::Build | Self::Dismantle | Self::Lift => ActsOn::Building,
            Self::Give(..) | Self::Tell | Self::Carry | Self::Strike(_) | Self::Consume(_, Who::Target) => {
                ActsOn::Person
            }
            Self::Go(_)
            | Self::Find(_)
            | Self::Consume(..)
            | Self::Craft
            | Self::Lay
            | Self::Use
            | Self::Wait(_)
            | Self::Work(_)
            | Self::Warn(_)
            | Self::Plunder(_)
            | Self::Leave
            | Self::LookRound
            | Self::Effect(_)
            | Self::Call(_)
            | Self::Wander(_)
            | Self::Flee(_)
            | Self::Explore => ActsOn::Nothing,
        }
    }

    pub fn needs_person(&self) -> bool {
        self.acts_on() == ActsOn::Person
    }

    pub fn needs_object(&self) -> bool {
        matches!(self.acts_on(), ActsOn::Contents | ActsOn::Building)
    }
}

#[derive(Clone, Debug)]
pub struct Step {
    /// As it is shown in a plan: `go:target`.
    pub label: String,
    pub verb: Verb,
}

table! {
    /// A step is `"verb"`, `"verb:argument"` or `{ do = "verb", key = … }`. The argument is the verb's first key.
    /// Any [effect](#effect) is a step too, which takes no time.
    struct StepKeys("Step") {
        /// The verb.
        _verb as "do": Verb = tagged("step"),
    }
}

pub(super) fn steps() -> Key<Vec<Step>> {
    let form = || {
        Form::Either(vec![
            Form::Variant(|| Verb::info().variants),
            Form::Table(StepKeys::info),
            Effect::form(),
        ])
    };
    Shape::new(Form::Named("Step", form), Step::read).list_up_to(limits::STEPS).or_empty()
}

impl Step {
    pub(super) fn built_in(label: &str, verb: Verb) -> Self {
        Self { label: label.to_owned(), verb }
    }

    fn read(step: Value, cx: &Context) -> Option<Self> {
        static VERBS: LazyLock<[TableInfo; 2]> = LazyLock::new(|| [Verb::info(), EffectVerb::info()]);
        read_verb(step, cx, "step", &*VERBS, |written, fields| {
            let verb = match VERBS[0].variant(&written.verb) {
                Some(_) => Verb::read_with_argument(&written.verb, written.argument, step, fields, cx)?,
                None => Verb::Effect(Arc::new(Effect::read(&written, fields, cx)?.into_step(step))),
            };
            Some(Self { verb, label: written.label.to_owned() })
        })
    }
}

/// What a verb needs its target to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActsOn {
    Nothing,
    Person,
    /// An object, whose items it takes or adds to.
    Contents,
    /// An object, which it works on alone.
    Building,
}
