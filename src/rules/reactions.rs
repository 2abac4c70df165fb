//! Reactions: on an event, at an interval or near something, apply effects.

use super::declare::*;
use super::effects::{Effects, effects};
use super::filters::{Filter, Sort};
use super::requirements::{Requirement, requirements};
use super::source::Value;
use super::tags::{TagQuery, query};
use super::{ConditionId, KindId, ReactionId, TraitId, TypeId};
use crate::base::{Id, Table};

words! {
    /// What can be reacted to. docs/effects.md says who `self` and the target are for each.
    pub enum Moment {
        "arrived" => Arrived,
        "joined" => Joined,
        "grew" => Grew,
        "died" => Died,
        "hit" => Hit,
        "was_hit" => WasHit,
        "consumed" => Consumed,
        "crafted" => Crafted,
        "harvested" => Harvested,
        "goal_done" => GoalDone,
        "condition_started" => ConditionStarted,
        "condition_ended" => ConditionEnded,
        "built" => Built,
        "placed" => Placed,
        "used" => Used,
        "dismantled" => Dismantled,
        "destroyed" => Destroyed,
        "flag_set" => FlagSet,
        "heard_of" => HeardOf,
        "season_started" => SeasonStarted,
        "incident_started" => IncidentStarted,
        "incident_ended" => IncidentEnded,
        "objective_met" => ObjectiveMet,
    }
}

impl Moment {
    /// Reads one name under `of`, as the indexes that it covers.
    fn read_of(self, value: Value, cx: &Context) -> Option<Vec<usize>> {
        let names = cx.names;
        let index = match self {
            Self::Consumed | Self::Crafted | Self::Harvested => {
                return Some(cx.goods[names.goods.read(value)?].iter().collect());
            }
            Self::Arrived | Self::Joined | Self::Died | Self::Hit | Self::WasHit => {
                names.types.read(value)?.index()
            }
            Self::Grew => names.ages.read(value)?.index(),
            Self::GoalDone => names.goals.read(value)?.index(),
            Self::ConditionStarted | Self::ConditionEnded => names.conditions.read(value)?.index(),
            Self::Built | Self::Placed | Self::Used | Self::Dismantled | Self::Destroyed => {
                names.kinds.read(value)?.index()
            }
            Self::FlagSet => names.flags.read(value)?.index(),
            Self::HeardOf => names.deeds.read(value)?.index(),
            Self::SeasonStarted => names.seasons.read(value)?.index(),
            Self::IncidentStarted | Self::IncidentEnded => names.incidents.read(value)?.index(),
            Self::ObjectiveMet => names.objectives.read(value)?.index(),
        };
        Some(vec![index])
    }

    /// It happens to the whole world, and so to everything that reacts to it.
    pub fn is_for_all(self) -> bool {
        matches!(self, Self::SeasonStarted | Self::IncidentStarted | Self::IncidentEnded | Self::ObjectiveMet)
    }

    fn can_happen_to(self, reactor: Reactor) -> bool {
        let has_object = matches!(
            self,
            Self::Crafted
                | Self::Harvested
                | Self::GoalDone
                | Self::Built
                | Self::Used
                | Self::Dismantled
                | Self::FlagSet
        );
        let is_of_objects = matches!(self, Self::Placed | Self::Destroyed);
        match reactor {
            Reactor::World => true,
            Reactor::Object(_) => self.is_for_all() || has_object || is_of_objects,
            Reactor::Type(_) | Reactor::Trait(_) | Reactor::Condition(_) => !is_of_objects,
        }
    }
}

/// What has a reaction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reactor {
    #[default]
    World,
    Object(KindId),
    Type(TypeId),
    Trait(TraitId),
    Condition(ConditionId),
}

table! {
    /// What must be close by. It is an object if `objects` is given, else a tile if `terrain` is, and otherwise an NPC.
    /// The nearest one becomes the target. Left out, `within` is 1.
    #[derive(Debug)]
    pub struct Near("Near") {
        filter: Filter = shared(),
    }
}

impl Near {
    pub fn sort(&self) -> Sort {
        match (&self.filter.objects[..], &self.filter.terrain[..]) {
            ([], []) => Sort::Npc,
            ([], _) => Sort::Tile,
            _ => Sort::Object,
        }
    }
}

table! {
    /// Effects that [follow from something](effects.md#reactions). It needs `on`, `every` or `near`.
    #[derive(Debug)]
    pub struct Reaction("Reaction") {
        /// A line that the screen shows.
        about: String = text().or_empty(),
        /// The [event](effects.md#events) that sets it off.
        on: Option<Moment> = word("event", &Moment::NAMED).optional(),
        /// Only events of these items, objects, types, goals or the like count.
        _of as "of": () = described(text().one_or_many().form),
        /// It is set off at this interval, in ticks. An object counts from when it appeared. With `near` and no `on`, it is 10
        /// if it is left out.
        every: Option<u32> = positive().optional(),
        /// Something must be close to `self`.
        near: Option<Near> = table().optional(),
        /// The tags of `self` must match this.
        when: TagQuery = query().or_empty(),
        /// All of these must hold.
        requires: Vec<Requirement> = requirements(),
        /// The chance that it happens, if all else holds.
        chance: f32 = share().or(1),
        /// What happens.
        then: Effects = effects(),
    }
    derived {
        reactor: Reactor,
        /// The indexes of what `of` names. With none, any counts.
        of: Vec<usize>,
    }
}

impl Reaction {
    pub(super) fn define(entry: &Entry, reactor: Reactor, cx: &Context) -> Option<Self> {
        let (mut read, body) = (Self { reactor, ..Self::read_entry(entry, cx)? }, entry.body);
        match (body.peek("on"), body.peek("every"), body.peek("of")) {
            (Some(_), Some(every), _) => {
                every.error("a reaction cannot have both `on` and `every`", "make two reactions")
            }
            (None, _, Some(of)) => {
                of.error("`of` goes only with `on`", "name the event, as in on = \"consumed\"")
            }
            (None, None, _) if body.peek("near").is_some() => read.every = Some(10),
            (None, None, _) => {
                body.error("nothing sets this reaction off", "give it `on`, `every` or `near`")
            }
            (Some(on), ..) if read.on.is_some_and(|moment| !moment.can_happen_to(reactor)) => on.error(
                format!("`{}` never happens to this sort of thing", on.shown()),
                "move the reaction to what it does happen to, or to [rules.reactions]",
            ),
            _ => {}
        }
        if body.is_table() && body.peek("then").is_none() {
            body.error("this reaction does nothing", "list its effects, as in then = [\"gain:wood\"]");
        }
        read.of = match (read.on, body.peek("of"), reactor) {
            (Some(moment), Some(of), _) => {
                of.one_or_many().into_iter().filter_map(|name| moment.read_of(name, cx)).flatten().collect()
            }
            (Some(Moment::ConditionStarted | Moment::ConditionEnded), None, Reactor::Condition(own)) => {
                vec![own.index()]
            }
            _ => Vec::new(),
        };
        Some(read)
    }

    pub fn is_about(&self, index: usize) -> bool {
        self.of.is_empty() || self.of.contains(&index)
    }
}

/// Every reaction, and which of them each thing can set off, so that the others cost nothing.
#[derive(Debug, Default)]
pub struct Reactions {
    pub all: Table<ReactionId, Reaction>,
    by_moment: [Vec<ReactionId>; Moment::NAMED.len()],
    /// The reactions that run on a timer, each with its interval.
    pub timed: Vec<(ReactionId, u32)>,
}

impl Reactions {
    pub fn on(&self, moment: Moment) -> &[ReactionId] {
        &self.by_moment[moment as usize]
    }
}

impl FromIterator<Reaction> for Reactions {
    fn from_iter<I: IntoIterator<Item = Reaction>>(all: I) -> Self {
        let mut reactions = Self { all: all.into_iter().collect(), ..Self::default() };
        for (id, reaction) in reactions.all.iter() {
            reaction.on.into_iter().for_each(|moment| reactions.by_moment[moment as usize].push(id));
            reactions.timed.extend(reaction.every.map(|ticks| (id, ticks)));
        }
        reactions
    }
}

/// For a table that can have reactions of its own. They are read once all names are known.
pub(super) fn own_reactions() -> Key<()> {
    definitions::<Reaction>().harmless()
}
