//! A walk over every index, id, place, number and text in the state. Renumbering and validating both take it.
//!
//! Structs are taken apart field by field, so a new field does not compile until it is either walked or
//! listed as plain.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use super::activity::{
    Activity, Binding, Burden, Demand, PlanStep, Reach, Spot, Stop, Target, TargetCandidate, Walk,
};
use super::director::{Directive, DirectorInfluence, Nudge, Occasion};
use super::flags::Flags;
use super::npc::{Cooldown, Death, Errand, HeldMemory, Level, Npc, Origin, RateModifier};
use super::story::{
    ActiveIncident, ChronicleEntry, GameResult, PriceShift, Records, StoryState, UpcomingIncident,
};
use super::{
    Account, Antecedent, Claim, Claimed, Covered, DangerReport, Deed, Delayed, Firing, Happening, Harvested,
    Inventory, Knowledge, Mark, NpcId, Object, OpenQuestion, Party, Pending, Priority, Rumour, Scope,
    SeenObject, Sighting, Site, Source, State, StockTarget, Suggested, Suggestion, Team, TeamId, Waiting,
};
use crate::base::text::printable;
use crate::base::{Chunk, Id, Pages, Pos, Rect, Size, Tick};
use crate::rules::{
    ActionId, AgeId, BondId, ConditionId, DeedKindId, FlagId, GaugeId, GoalId, GoodsId, ItemId, KindId,
    Mapping, MarkId, MarkKind, MemoryId, QuestionId, ReactionId, RecipeId, Renumbering, RoleId, TagId,
    TerrainId, TraitId, TypeId, ZoneId,
};

pub(super) type Outcome = Result<(), String>;

/// Picks out the mapping for one sort of definition.
pub(super) type Sort = for<'a> fn(&'a Renumbering<'a>) -> &'a Mapping<'a>;

/// A value that means the same under any rules.
#[derive(Clone, Copy)]
pub(super) enum Leaf<'a> {
    Npc(NpcId),
    Team(TeamId),
    Place(Pos),
    Chunk(Chunk),
    Size(Size),
    Count(u32),
    Number(f32),
    Text(&'a str),
}

pub(super) trait Visitor {
    /// Whether a memory, a cooldown or the like is dropped when visiting it fails. If not, that is an error.
    const DROPS_THE_PAST: bool;

    /// Gives the index that a definition has from now on.
    fn definition<I: Id>(&self, sort: Sort, id: I) -> Result<I, String>;

    fn leaf(&self, leaf: Leaf) -> Outcome;
}

pub(super) trait Traverse {
    fn walk(&mut self, visitor: &impl Visitor) -> Outcome;
}

/// Walks a list whose entries the world can do without, such as memories, dropping those that fail if the visitor
/// allows.
fn walk_past<T: Traverse, V: Visitor, List: FromIterator<T> + IntoIterator<Item = T> + Default>(
    list: &mut List,
    visitor: &V,
) -> Outcome {
    let walked = std::mem::take(list).into_iter().map(|mut it| it.walk(visitor).map(|()| it));
    *list = walked.filter(|it| it.is_ok() || !V::DROPS_THE_PAST).collect::<Result<_, _>>()?;
    Ok(())
}

/// A set loses the members that have no index any more.
fn walk_set<const WORDS: usize>(set: &mut crate::base::Bits<WORDS>, sort: Sort, visitor: &impl Visitor) {
    *set = set
        .iter()
        .filter_map(|member| visitor.definition(sort, TagId::from_index(member)).ok())
        .map(Id::index)
        .collect();
}

macro_rules! definitions {
    ($($id:ty: $table:ident),+) => {$(
        impl Traverse for $id {
            fn walk(&mut self, visitor: &impl Visitor) -> Outcome {
                visitor.definition(|numbers| &numbers.$table, *self).map(|new| *self = new)
            }
        }
    )+};
}

definitions! {
    ActionId: actions, FlagId: flags, ReactionId: reactions, QuestionId: questions, ZoneId: zones, AgeId: ages,     BondId: bonds, DeedKindId: deeds, ConditionId: conditions, GaugeId: gauges, GoalId: goals,
    GoodsId: goods, ItemId: items, KindId: kinds, MarkId: marks, MemoryId: memories, RecipeId: recipes, RoleId: roles,
    TerrainId: terrains, TraitId: traits, TypeId: types
}

macro_rules! leaves {
    ($($type:ty: |$it:ident| $leaf:expr;)+) => {$(
        impl Traverse for $type {
            fn walk(&mut self, visitor: &impl Visitor) -> Outcome {
                let $it = &*self;
                visitor.leaf($leaf)
            }
        }
    )+};
}

leaves! {
    NpcId: |id| Leaf::Npc(*id);
    TeamId: |id| Leaf::Team(*id);
    Pos: |at| Leaf::Place(*at);
    Chunk: |chunk| Leaf::Chunk(*chunk);
    Size: |size| Leaf::Size(*size);
    u32: |count| Leaf::Count(*count);
    f32: |number| Leaf::Number(*number);
    String: |text| Leaf::Text(text);
    Arc<str>: |text| Leaf::Text(text);
}

macro_rules! plain {
    ($($type:ty),+) => {$(
        impl Traverse for $type {
            fn walk(&mut self, _: &impl Visitor) -> Outcome {
                Ok(())
            }
        }
    )+};
}

plain!(Tick, Priority, super::DeedId);

impl<T: Traverse> Traverse for Option<T> {
    fn walk(&mut self, visitor: &impl Visitor) -> Outcome {
        self.as_mut().map_or(Ok(()), |it| it.walk(visitor))
    }
}

impl<T: Traverse> Traverse for Box<T> {
    fn walk(&mut self, visitor: &impl Visitor) -> Outcome {
        T::walk(self, visitor)
    }
}

impl Traverse for Arc<Vec<Happening>> {
    fn walk(&mut self, visitor: &impl Visitor) -> Outcome {
        Arc::make_mut(self).walk(visitor)
    }
}

/// A deed is forgotten if the rules have dropped what it was, or anything that it was taken for.
impl Traverse for super::Deeds {
    fn walk(&mut self, visitor: &impl Visitor) -> Outcome {
        walk_past(&mut self.kept, visitor).and(self.issued.walk(visitor))
    }
}

impl Traverse for Arc<Deed> {
    fn walk(&mut self, visitor: &impl Visitor) -> Outcome {
        Arc::make_mut(self).walk(visitor)
    }
}

impl<T: Traverse> Traverse for [T] {
    fn walk(&mut self, visitor: &impl Visitor) -> Outcome {
        self.iter_mut().try_for_each(|it| it.walk(visitor))
    }
}

impl<T: Traverse> Traverse for Vec<T> {
    fn walk(&mut self, visitor: &impl Visitor) -> Outcome {
        self[..].walk(visitor)
    }
}

impl<T: Traverse> Traverse for thin_vec::ThinVec<T> {
    fn walk(&mut self, visitor: &impl Visitor) -> Outcome {
        self[..].walk(visitor)
    }
}

impl<T: Traverse> Traverse for VecDeque<T> {
    fn walk(&mut self, visitor: &impl Visitor) -> Outcome {
        self.make_contiguous().walk(visitor)
    }
}

impl<I: Id, T: Traverse + Clone> Traverse for Pages<I, T> {
    fn walk(&mut self, visitor: &impl Visitor) -> Outcome {
        self.rows_mut().try_for_each(|row| row.walk(visitor))
    }
}

impl<T: Traverse> Traverse for BTreeMap<Pos, T> {
    fn walk(&mut self, visitor: &impl Visitor) -> Outcome {
        self.iter_mut().try_for_each(|(&at, it)| visitor.leaf(Leaf::Place(at)).and(it.walk(visitor)))
    }
}

/// Ground is no longer set aside for a zone that the rules have dropped.
impl Traverse for Arc<BTreeMap<Pos, ZoneId>> {
    fn walk(&mut self, visitor: &impl Visitor) -> Outcome {
        walk_past(Arc::make_mut(self), visitor)
    }
}

impl<A: Traverse, B: Traverse> Traverse for (A, B) {
    fn walk(&mut self, visitor: &impl Visitor) -> Outcome {
        self.0.walk(visitor).and(self.1.walk(visitor))
    }
}

impl Traverse for Flags {
    fn walk(&mut self, visitor: &impl Visitor) -> Outcome {
        walk_past(&mut self.0, visitor)
    }
}

impl Traverse for Inventory {
    fn walk(&mut self, visitor: &impl Visitor) -> Outcome {
        let mut items = Vec::from_iter(self.iter());
        items.walk(visitor)?;
        *self = items.into_iter().collect();
        Ok(())
    }
}

/// Lists every field of each struct. The first are walked, and must not fail. Those under `past` are lists whose
/// entries may be dropped, those under `sets` are sets of indexes, and the `plain` are skipped.
macro_rules! structs {
    ($($type:ident {
        $($walked:ident),+
        $(; past $($past:ident),+)?
        $(; sets $($set:ident: $table:ident),+)?
        $(; plain $($plain:ident),+)?
    })+) => {$(
        impl Traverse for $type {
            fn walk(&mut self, visitor: &impl Visitor) -> Outcome {
                let $type { $($walked,)+ $($($past,)+)? $($($set,)+)? $($($plain: _,)+)? } = self;
                $($walked.walk(visitor)?;)+
                $($(walk_past($past, visitor)?;)+)?
                $($(walk_set($set, |numbers| &numbers.$table, visitor);)+)?
                Ok(())
            }
        }
    )+};
}

structs! {
    Npc {
        name, backstory, kind, age, team, at, home, errand, bound_for, death, marks, flags, roles, traits, personality, director,
        levels, pack, belongings, capacity, knowledge, activity, bark;
        past incentives, fulfilled, memories, bonds, rate_modifiers, cooldowns;
        sets conditions: conditions, facts: facts, situation: tags;
        plain membership, aged, tags, speed, work_pace, is_settled, last_goal, wake, decided, steered, dice, own_choice
    }
    Death { cause; plain tick }
    Errand { at; plain until }
    Level { value, rate; plain empty_for, calm, fatal_after }
    RateModifier { origin, on, rate }
    HeldMemory { of, memory; plain date }
    Cooldown { goal, at, of; plain failure, until }
    DirectorInfluence { given_axes; past nudges; plain cued }
    Nudge { directive, reason; plain hook, author, since, until }
    Knowledge { people, looked, last_news; past unfound, danger_reports, rumours; plain map_belief, stranger, unbounded, recent_talks, mapped }
    DangerReport { npc, kind, at, source; plain date, is_over, is_leaving }
    Activity {
        goal, aim, plan, best_in_draw, detours, walk, worked, effort, hailed, burden, passenger;
        plain plan_step, step, started, replans, using
    }
    TargetCandidate {
        target, source, destination, item, count, recipe, demand, crowding, shortfall;
        plain priority, work, staleness
    }
    Burden { kind, team, flags, remains_of }
    PlanStep { action, binding }
    Binding { target, item, count, sources, destinations; plain slot }
    Stop { spot, count }
    Spot { kind, area; plain object, facing }
    Rect { at, size }
    Walk { to, stride; plain steps }
    Claim { holder, team, what, count }
    Site { work_done, waiting, standing; plain priority, begun }
    Mark { team, kind, waiting; plain priority }
    SeenObject { kind, at, team, holds, flags; plain object, facing, is_site }
    Team {
        name, deaths, targets, marked_tiles, zones, flags, harvests, reviewing, new_work;
        past spoilt, worn;
        plain map, review_at, has_orders, alerted, is_sheltering, has_steward, is_consulted
    }
    StockTarget { goods, count, waiting; plain priority, was_met }
    Harvested { left; plain date }
    StoryState { coming, under_way, result, chronicle, records, demand, happenings; plain dice, next_draw, happened, met, worn_lines }
    PriceShift { doublings; plain market, item, tick }
    UpcomingIncident { from; plain incident, due }
    ActiveIncident { visitors, carried_off; plain incident, until }
    GameResult { text; plain outcome, tick }
    ChronicleEntry { text; plain tick, is_major }
    Records { series; plain every, taken }
    Suggestion { text, order }
    Pending { brought, offered; past firings, delayed, covered, questions; plain dice }
    Firing { reaction, scope }
    Covered { at, was, made; plain due }
    Delayed { scope; plain due, effect }
    OpenQuestion { question, scope, offered; plain until }
    Scope { doer, target, team, made; plain deed, is_answer, follows }
    Deed { kind, doer, other, at, inventor, alibis, accounts; plain tick, remains }
    Account { npc, from, kind, at; plain tick }
    Rumour { kind, doer, other, source, credence; plain deed, date, is_tried, is_own_lie }
    Happening { at, of, npc, other, times, answer, cause; plain number, tick, milestone }
    Antecedent { teller, grown_into; plain happening }
}

/// Walks the named parts of each variant.
macro_rules! enums {
    ($($type:ident { $($pattern:pat => [$($part:ident),*],)+ })+) => {$(
        impl Traverse for $type {
            fn walk(&mut self, visitor: &impl Visitor) -> Outcome {
                match self {
                    $($pattern => { $($part.walk(visitor)?;)* })+
                }
                Ok(())
            }
        }
    )+};
}

enums! {
    Target {
        Self::None | Self::Pack => [],
        Self::Object(spot) => [spot],
        Self::Npc(npc, at) => [npc, at],
        Self::Tile(at) | Self::Edge(at) => [at],
    }
    Party {
        Self::Npc(npc) => [npc],
        Self::Object(spot) => [spot],
        Self::Tile(at) => [at],
        Self::Team(team) => [team],
    }
    Demand {
        Self::None | Self::Mark => [],
        Self::Site(goods) | Self::Stock(goods) => [goods],
    }
    MarkKind {
        Self::Chop | Self::Mine | Self::Forage | Self::Dismantle => [],
        Self::Defined(mark) => [mark],
    }
    Reach {
        Self::Onto(at) => [at],
        Self::Beside(area) => [area],
    }
    Origin {
        Self::Age(age) => [age],
        Self::Trait(id) => [id],
        Self::Condition(id) => [id],
        Self::Use(goal) => [goal],
    }
    Source {
        Self::Seen | Self::TeamMap | Self::Start => [],
        Self::Told(npc) => [npc],
    }
    Claimed {
        Self::Take(_, item) | Self::Deliver(_, item) | Self::Gain(item) | Self::Spend(item) | Self::UseUp(item) => [item],
        Self::Slot(_, goal, _) => [goal],
        Self::Work(_) => [],
        Self::Attend(npc, goal) => [npc, goal],
        Self::Explore(chunk) => [chunk],
        Self::Tile(at) => [at],
        Self::Marked(npc) => [npc],
    }
    Waiting {
        Self::Unreachable | Self::NoWorker(_) | Self::TooBulky | Self::Unseen => [],
        Self::NoSource(goods) | Self::Growing(goods) | Self::InAPack(goods) => [goods],
        Self::NoWorkplace(kind) | Self::ShutsIn(kind) => [kind],
        Self::NoJob(role) => [role],
        Self::Locked(recipe, _) | Self::NoOneToWorkWith(recipe) => [recipe],
        Self::NoKnower(recipe, role) => [recipe, role],
        Self::ForSite(at) => [at],
        Self::VitalResource(need) | Self::LastSource(need) => [need],
    }
    Directive {
        Self::Personality(shifts) => [shifts],
        Self::Incentive(goal, by) | Self::Offer(goal, by) => [goal, by],
        Self::Visit(goal, at) => [goal, at],
        Self::Bias(other, by) => [other, by],
        Self::Choice(goal, at) => [goal, at],
        Self::Plan(goal, actions) => [goal, actions],
    }
    Occasion {
        Self::Arrived => [],
        Self::Remembered(memory, of) => [memory, of],
        Self::Became(condition) => [condition],
    }
    Suggested {
        Self::Build(kind) => [kind],
        Self::Stock(goods) => [goods],
    }
}

impl Traverse for Sighting {
    fn walk(&mut self, visitor: &impl Visitor) -> Outcome {
        let Self { npc, kind, team, at, tags, goal, source, moving: _, date: _ } = self;
        walk_set(tags, |numbers| &numbers.tags, visitor);
        goal.take_if(|goal| goal.walk(visitor).is_err());
        npc.walk(visitor)
            .and(kind.walk(visitor))
            .and(team.walk(visitor))
            .and(at.walk(visitor))
            .and(source.walk(visitor))
    }
}

impl Traverse for Object {
    fn walk(&mut self, visitor: &impl Visitor) -> Outcome {
        let Self {
            kind,
            at,
            team,
            holds,
            site,
            accepts,
            marks,
            drawn,
            flags,
            owner,
            remains_of,
            writings,
            damage,
            facing: _,
            since: _,
        } = self;
        accepts.iter_mut().for_each(|accepts| walk_set(accepts, |numbers| &numbers.items, visitor));
        kind.walk(visitor).and(at.walk(visitor)).and(team.walk(visitor)).and(holds.walk(visitor))?;
        site.walk(visitor)
            .and(marks.walk(visitor))
            .and(drawn.walk(visitor))
            .and(damage.walk(visitor))
            .and(flags.walk(visitor))
            .and(owner.walk(visitor))
            .and(remains_of.walk(visitor))
            .and(walk_past(writings, visitor))
    }
}

impl Traverse for State {
    /// An error says where in the state it was met.
    fn walk(&mut self, visitor: &impl Visitor) -> Outcome {
        let Self {
            other_future: _,
            name,
            terrain,
            npcs,
            objects,
            teams,
            relations,
            claims,
            snapshots,
            suggestions,
            story,
            pending,
            deeds,
            occasions,
            // The keys of these two are indexes, which only renumbering needs to look at.
            scripts: _,
            accounts: _,
            seed: _,
            is_terrain_changed: _,
            tick: _,
            growth: _,
            script: _,
            effort: _,
        } = self;
        name.walk(visitor).and(story.walk(visitor)).and(pending.walk(visitor)).and(deeds.walk(visitor))?;
        walk_past(occasions, visitor).and(walk_past(suggestions, visitor))?;
        // The terrain is shared with every checkpoint, so it is copied only if it must change.
        if terrain.cells().iter().any(|&old| visitor.definition(|numbers| &numbers.terrains, old) != Ok(old))
        {
            Arc::make_mut(terrain).cells_mut().walk(visitor)?;
        }
        for object in objects.rows_mut() {
            object.walk(visitor).map_err(|cause| format!("at {}, {cause}", object.at))?;
        }
        for npc in npcs.everyone_mut() {
            npc.walk(visitor).map_err(|cause| format!("for {}, {cause}", printable(&npc.name)))?;
        }
        for team in teams.values_mut() {
            team.walk(visitor).map_err(|cause| format!("on the task board, {cause}"))?;
        }
        relations.0.keys().copied().try_for_each(|mut pair| pair.walk(visitor))?;
        claims.held.walk(visitor)?;
        snapshots.things.walk(visitor).map_err(|cause| format!("in what is remembered of the map, {cause}"))
    }
}
