//! The world as one NPC knows it. The `World` inside is private, so scoring and planning can learn
//! only what these methods tell them: the NPC's own state and beliefs, its team's board, buildings
//! and claims, and the common knowledge of terrain, reachability and slots.

mod objects;
mod places;
mod team;

use std::cell::OnceCell;

use super::Reason;
use super::reason::Names;
use crate::base::{Bits, Chunk, IdSet, Nearest, Pos, Rect, Size, Tick};
use crate::nav::Nav;
use crate::rules::{
    Access, ColonyInput, GaugeId, GoalId, Input, ItemId, KindId, Membership, Phase, Rules, SelectorSettings,
    TerrainId, TraitId,
};
use crate::world::{
    Flags, IndexKey, Inventory, Npc, NpcId, Object, ObjectId, Posting, Relations, Spot, TeamId, World,
};

/// All that one NPC can read when it decides.
#[derive(Clone, Copy)]
pub struct NpcView<'a> {
    world: &'a World,
    nav: &'a Nav,
    pub id: NpcId,
    pub me: &'a Npc,
    pub rules: &'a Rules,
    pub now: Tick,
    /// Its own, and those of the whole world.
    pub tags: IdSet,
    foresight: Foresight,
    heeds_bias: bool,
    /// The goal that is being weighed or pursued, which decides whether danger is heeded.
    goal: Option<GoalId>,
    /// For asking "what if?".
    supposition: Option<&'a Supposition>,
    /// While one candidate is being scored, the time that it would take, which several inputs ask for.
    pub trip_time: Option<&'a OnceCell<f32>>,
    /// While one candidate is being scored, the tiles that its plan adds to its own walk.
    pub detour: f32,
}

/// Before a long trip, motives are felt as they will be some ticks from now.
#[derive(Clone, Copy, Default)]
struct Foresight {
    /// For those that can kill: when the work is done.
    finish: f32,
    /// For all: when the walk is over.
    arrival: f32,
}

/// Traits with their strengths, and the amount on each axis of personality.
type Character<'a> = (&'a [(TraitId, f32)], &'a [f32]);

/// One input reads as another value, for every goal or for one.
pub struct Supposition {
    pub input: Input,
    pub of: Option<GoalId>,
    pub value: f32,
}

/// An object that the NPC knows of, as it believes it to be.
#[derive(Clone, Copy)]
pub struct KnownObject<'a> {
    pub spot: Spot,
    pub holds: &'a Inventory,
    pub flags: &'a Flags,
    pub team: Option<TeamId>,
    /// Ticks since this was known to be true.
    pub staleness: u32,
    /// The object itself, if it is the team's or on its board, and so always known.
    pub on_board: Option<&'a Object>,
}

/// Which objects to look among.
#[derive(Clone, Copy, Debug)]
pub enum ObjectQuery {
    Kind(KindId),
    /// Objects of a kind, including those of teams that are not friendly.
    Anyones(KindId),
    /// Containers and piles that hold the item.
    Stored(ItemId),
    /// Whatever the item is harvested from.
    Growing(ItemId),
    /// Those of a kind that belong to no one.
    Wild(KindId),
    /// The team's own objects of some sort.
    Own(IndexKey),
    /// The objects on which some work is posted, whether it is open or taken.
    Posted(Posting),
}

impl<'a> NpcView<'a> {
    pub fn new(world: &'a World, nav: &'a Nav, id: NpcId) -> Self {
        let me = world.npc(id);
        Self {
            world,
            nav,
            id,
            me,
            rules: &world.rules,
            now: world.now(),
            tags: world.tags_of(me),
            foresight: Foresight::default(),
            heeds_bias: true,
            goal: None,
            supposition: None,
            trip_time: None,
            detour: 0.0,
        }
    }

    /// A view in which needs that can kill are as they will be in `ticks`.
    pub fn at_finish(&self, ticks: f32) -> Self {
        Self { foresight: Foresight { finish: ticks, ..self.foresight }, ..*self }
    }

    /// A view in which every motive and the time of day are as they will be in `ticks`.
    pub fn on_arrival(&self, ticks: u32) -> Self {
        let (time_now, time_then) = (self.rules.time_tags(self.now), self.rules.time_tags(self.now + ticks));
        let foresight = Foresight { arrival: ticks as f32, ..self.foresight };
        Self { foresight, tags: self.tags & !time_now | time_then, ..*self }
    }

    /// The same surroundings, for an altered copy of the NPC.
    pub fn as_if<'b>(&self, me: &'b Npc) -> NpcView<'b>
    where
        'a: 'b,
    {
        NpcView { me, tags: self.world.tags_of(me), ..*self }
    }

    pub fn supposing<'b>(&self, supposition: &'b Supposition) -> NpcView<'b>
    where
        'a: 'b,
    {
        NpcView { supposition: Some(supposition), ..*self }
    }

    /// A view that caches the trip time in `trip_time`. Use it for one candidate only.
    pub fn timing<'b>(&self, trip_time: &'b OnceCell<f32>) -> NpcView<'b>
    where
        'a: 'b,
    {
        NpcView { trip_time: Some(trip_time), ..*self }
    }

    pub fn with_detour(&self, detour: f32) -> Self {
        Self { detour, ..*self }
    }

    /// For weighing or pursuing one goal, and so without a supposition that is about some other goal.
    pub fn for_goal(&self, goal: GoalId) -> Self {
        Self {
            supposition: self.supposition.filter(|it| it.of.is_none_or(|of| of == goal)),
            goal: Some(goal),
            ..*self
        }
    }

    pub fn goal(&self) -> Option<GoalId> {
        self.goal
    }

    pub fn supposed(&self, input: &Input) -> Option<f32> {
        self.supposition.filter(|it| it.input == *input).map(|it| it.value)
    }

    pub fn forecast(&self, gauge: GaugeId, ticks: f32) -> f32 {
        let Foresight { finish, arrival } = self.foresight;
        let ahead =
            if self.rules.gauges[gauge].fatal_after().is_some() { finish.max(arrival) } else { arrival };
        self.me.forecast(gauge, ticks + ahead, self.rules)
    }

    /// The tick whose time of day counts. It is later than `now` only in a view that looks ahead to an arrival.
    pub fn clock(&self) -> Tick {
        self.now + self.foresight.arrival as u32
    }

    pub fn motive(&self, gauge: GaugeId) -> f32 {
        let Foresight { finish, arrival } = self.foresight;
        if finish + arrival == 0.0 { self.me.value(gauge, self.rules) } else { self.forecast(gauge, 0.0) }
    }

    pub fn urgency(&self, gauge: GaugeId) -> f32 {
        self.rules.gauges[gauge].urgency(self.forecast(gauge, 0.0))
    }

    /// Its opinion of someone, with any passing bias.
    pub fn regard_for(&self, other: NpcId) -> f32 {
        let bias = if self.heeds_bias { self.me.director.bias(other) } else { 0.0 };
        (self.me.opinion_of(other, self.now, self.rules) + bias).clamp(-100.0, 100.0)
    }

    /// A view without the director's biases about people.
    pub fn impartial(&self) -> Self {
        Self { heeds_bias: false, ..*self }
    }

    #[inline]
    pub fn selector_settings(&self) -> SelectorSettings {
        self.me.selector_settings(self.rules)
    }

    /// What someone is to their team is common knowledge.
    pub fn membership_of(&self, npc: NpcId) -> Membership {
        self.world.npc(npc).membership
    }

    pub fn is_teammate(&self, npc: NpcId) -> bool {
        self.world.npc(npc).team == self.me.team
    }

    pub fn affinity_with(&self, npc: NpcId) -> f32 {
        self.world.affinity(self.id, npc)
    }

    /// Where a teammate last said that they were going, which the whole team knows, as it knows their claims.
    pub fn last_bound_for(&self, npc: NpcId) -> Option<Pos> {
        self.world.npc(npc).bound_for
    }

    /// The traits and the personality of someone that it lives with, or has feelings about. A stranger's are unknown.
    pub fn character_of(&self, other: NpcId) -> Option<Character<'a>> {
        let them = self.world.npc(other);
        let is_known = them.team == self.me.team || self.me.memories.iter().any(|it| it.of == Some(other));
        is_known.then_some((&them.traits, &them.personality))
    }

    pub fn relations(&self) -> &'a Relations {
        &self.world.state.relations
    }

    pub fn may(&self, access: Access, owner: Option<TeamId>) -> Result<(), Reason> {
        self.relations().may(self.me, access, owner).map_err(Reason::Refused)
    }

    /// Like [`Self::may`], for an object that may be one person's own. Anyone may work on that, but not use it.
    pub fn may_use(&self, access: Access, known: KnownObject) -> Result<(), Reason> {
        match known.on_board.and_then(|object| object.owner) {
            Some(owner) if owner != self.id && access != Access::Work => Err(Reason::OwnedBy(owner)),
            _ => self.may(access, known.team),
        }
    }

    /// Whether a need that can kill is so low that it overrides teammates' claims on what would meet it.
    pub fn is_desperate_for(&self, gauge: GaugeId) -> bool {
        self.me.is_desperate_for(gauge, self.rules)
    }

    /// The phase that an object's script is in.
    pub fn phase(&self, object: ObjectId, goal: GoalId) -> Option<&'a Phase> {
        let run = self.world.state.scripts.get(&(object, goal));
        self.rules.goals[goal].usage.script.get(run.map_or(0, |run| run.phase.into()))
    }

    /// The objects at which someone waits for others to join in a goal's script.
    pub fn short_of_players(&self, goal: GoalId) -> impl Iterator<Item = ObjectId> {
        let script = &self.rules.goals[goal].usage.script;
        let runs = (!script.is_empty()).then_some(&self.world.state.scripts).into_iter().flatten();
        runs.filter(move |&(&(_, of), run)| {
            of == goal
                && run.users > 0
                && script.get(usize::from(run.phase)).is_some_and(|it| !it.active && it.is_open())
        })
        .map(|(&(object, _), _)| object)
    }

    pub fn map_size(&self) -> Size {
        self.world.size()
    }

    pub fn census(&self, input: &ColonyInput) -> f32 {
        let team = self.me.team;
        self.world.census(
            team,
            input,
            |at| self.nav.places.is_indoors(at),
            || self.nav.rooms_of(team, self.world),
        )
    }

    pub fn search_edges<R>(
        &self,
        terrain: TerrainId,
        nearest: &mut Nearest<R>,
        accept: impl FnMut(Pos) -> Option<R>,
    ) {
        if let Some(edges) = self.nav.edges_of(terrain) {
            edges.search(nearest, accept);
        }
    }

    /// For each leg of a trip from here, the walk if there is a way, and the straight line.
    pub fn legs(&self, stops: impl Iterator<Item = Rect>) -> impl Iterator<Item = (Option<u32>, u32)> {
        let ways = self.ways();
        stops.scan(self.me.at, move |from, area| {
            let (line, end) = (area.distance(*from), area.nearest(*from));
            let walk = if line == 0 { Some(0) } else { ways.length(*from, area) };
            *from = std::iter::once(end).chain(end.sides()).find(|&at| self.is_open(at)).unwrap_or(*from);
            Some((walk, line))
        })
    }

    /// The length of all the legs. A leg with no known way counts as a straight line.
    pub fn walk_through(&self, stops: impl Iterator<Item = Rect>) -> u32 {
        self.legs(stops).map(|(walk, line)| walk.unwrap_or(line)).sum()
    }

    pub fn unknown_tiles(&self, chunk: Chunk) -> Bits {
        !self.me.knowledge.map_belief.known_tiles(chunk)
    }
}

impl Names for World {
    fn of_npc(&self, npc: NpcId) -> &str {
        &self.npc(npc).name
    }

    fn of_team(&self, team: TeamId) -> &str {
        &self.state.teams[team].name
    }
}
