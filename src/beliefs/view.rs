//! The world as one NPC knows it. The `World` inside is private, so scoring and planning can learn
//! only what these methods tell them: the NPC's own state and beliefs, its team's board, buildings
//! and claims, and the common knowledge of terrain, reachability and slots.

use super::Reason;
use super::reason::Names;
use crate::rules::Membership;
use smallvec::SmallVec;

use crate::base::{Bits, Chunk, IdSet, Nearest, Pos, Size, Tick, Verdict};
use crate::nav::Nav;
use crate::rules::Access;
use crate::rules::{
    ColonyInput, GaugeId, GoalId, GoodsId, Harvest, Input, ItemId, KindId, Phase, Rules, SelectorSettings,
    TerrainId,
};
use crate::world::{
    Availability, Claim, Claimed, Facility, Harvested, IndexKey, Inventory, Mark, Markable, Npc, NpcId,
    Object, ObjectId, Patch, PendingStock, Posting, Reach, Relation, Relations, SeenObject, Spot,
    StockTarget, Subject, TeamId, World,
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
    /// Needs that can kill are felt as they will be this many ticks from now: before a long trip.
    foresight: f32,
    heeds_bias: bool,
    /// For asking "what if?".
    supposition: Option<&'a Supposition>,
}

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
    pub owner: Option<TeamId>,
    /// Ticks since this was known to be true.
    pub staleness: u32,
    /// The object itself, if it is the team's or on its board, and so always known.
    pub on_board: Option<&'a Object>,
}

/// Which objects to look among.
#[derive(Clone, Copy, Debug)]
pub enum ObjectQuery {
    Kind(KindId),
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
            foresight: 0.0,
            heeds_bias: true,
            supposition: None,
        }
    }

    pub fn foreseeing(&self, ticks: f32) -> Self {
        Self { foresight: ticks, ..*self }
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

    /// Without a supposition that is about some other goal.
    pub fn for_goal(&self, goal: GoalId) -> Self {
        Self { supposition: self.supposition.filter(|it| it.of.is_none_or(|of| of == goal)), ..*self }
    }

    pub fn supposed(&self, input: &Input) -> Option<f32> {
        self.supposition.filter(|it| it.input == *input).map(|it| it.value)
    }

    pub fn forecast(&self, gauge: GaugeId, ticks: f32) -> f32 {
        let foresight = if self.rules.gauges[gauge].fatal_after().is_some() { self.foresight } else { 0.0 };
        self.me.forecast(gauge, ticks + foresight, self.rules)
    }

    pub fn urgency(&self, gauge: GaugeId) -> f32 {
        self.rules.gauges[gauge].urgency(self.forecast(gauge, 0.0))
    }

    /// Its opinion of someone, with any passing bias.
    pub fn regard_for(&self, other: NpcId) -> f32 {
        let bias = if self.heeds_bias { self.me.director.bias(other) } else { 0.0 };
        (self.me.opinion_of(other, self.now, self.rules) + bias).clamp(-100.0, 100.0)
    }

    pub fn impartial(&self) -> Self {
        Self { heeds_bias: false, ..*self }
    }

    pub fn selector_settings(&self) -> &'a SelectorSettings {
        &self.rules.types[self.me.kind].selector_settings
    }

    /// Shows `nearest` the known objects of one sort: the team's as they are, wild ones as believed.
    /// Those whose `needed` facility is used up by others count as busy, and `accept` is not asked about them.
    pub fn search<R>(
        &self,
        query: ObjectQuery,
        needed: Option<Facility>,
        nearest: &mut Nearest<R>,
        mut accept: impl FnMut(KnownObject<'a>) -> Verdict<R>,
    ) {
        let (key, wild_kinds) = match query {
            ObjectQuery::Kind(kind) => {
                self.search_foreign(kind, |relation| relation == Relation::Friendly, nearest, &mut accept);
                (Some(IndexKey::Built(kind)), kind.summary_bit())
            }
            ObjectQuery::Wild(kind) => (None, kind.summary_bit()),
            ObjectQuery::Stored(item) => (Some(IndexKey::Holding(item)), self.rules.container_kinds),
            ObjectQuery::Growing(item) => (Some(IndexKey::Growing(item)), self.rules.items[item].grown_by),
            ObjectQuery::Own(key) => (Some(key), 0),
            ObjectQuery::Posted(posting) => {
                let posted = [Availability::Open, Availability::Taken]
                    .map(|it| self.world.board.posted(self.me.team, posting, it));
                for objects in posted.into_iter().flatten() {
                    objects.search(nearest, |id| self.on_board(id).map_or(Verdict::Reject, &mut accept));
                }
                return;
            }
        };
        if let Some(filed) = key.and_then(|key| self.world.index.filed(self.me.team, key)) {
            let held = self.world.state.claims.held_by(self.id);
            let is_busy = |id| {
                needed.is_some_and(|facility| self.world.board.is_used_up(id, facility))
                    && held.iter().all(|claim| claim.what.object() != Some(id))
            };
            filed.search(nearest, |id| {
                if is_busy(id) {
                    Verdict::Busy
                } else {
                    self.on_board(id).map_or(Verdict::Reject, &mut accept)
                }
            });
        }
        if wild_kinds != 0 {
            self.me.knowledge.map_belief.search(
                wild_kinds,
                &self.world.state.snapshots,
                nearest,
                |thing, patch| {
                    let harvest = self.rules.kinds[thing.kind].harvest;
                    let is_sought = match query {
                        ObjectQuery::Kind(kind) | ObjectQuery::Wild(kind) => thing.kind == kind,
                        ObjectQuery::Stored(item) => harvest.is_none() && thing.holds.count(item) > 0,
                        ObjectQuery::Growing(item) => harvest.is_some_and(|harvest| harvest.item == item),
                        ObjectQuery::Own(_) | ObjectQuery::Posted(_) => false,
                    };
                    match if is_sought { accept(self.believed(thing, patch)) } else { Verdict::Reject } {
                        // The board is always known, and overrules any older belief about the same place.
                        Verdict::Accept(found) => {
                            match self.world.index.occupant(thing.at).and_then(|id| self.on_board(id)) {
                                None => Verdict::Accept(found),
                                Some(known) if known.spot.object == thing.object => accept(known),
                                Some(_) => Verdict::Reject,
                            }
                        }
                        verdict => verdict,
                    }
                },
            );
        }
    }

    /// Shows `nearest` the objects of a kind that it has seen or heard of, and that belong to other teams.
    pub fn search_foreign<R>(
        &self,
        kind: KindId,
        is_asked: impl Fn(Relation) -> bool,
        nearest: &mut Nearest<R>,
        mut accept: impl FnMut(KnownObject<'a>) -> Verdict<R>,
    ) {
        let (world, own) = (self.world, self.me.team);
        for team in world
            .state
            .teams
            .ids()
            .filter(|&team| team != own && is_asked(self.relations().between(own, team)))
        {
            let Some(built) = world.index.filed(team, IndexKey::Built(kind)) else { continue };
            built.search(nearest, |id| {
                let known = world.object(id).and_then(|object| self.recall(object.spot(id, self.rules)));
                known.map_or(Verdict::Reject, &mut accept)
            });
        }
    }

    /// What someone is to their team is common knowledge.
    pub fn membership_of(&self, npc: NpcId) -> Membership {
        self.world.npc(npc).membership
    }

    pub fn relations(&self) -> &'a Relations {
        &self.world.state.relations
    }

    pub fn may(&self, access: Access, owner: Option<TeamId>) -> Result<(), Reason> {
        self.relations().may(self.me, access, owner).map_err(Reason::Refused)
    }

    /// Finds what [`Self::search`] finds, but shows `accept` only the work that could be this NPC's.
    /// In a busy colony most is taken, and all that matters of that is where it is.
    pub fn search_open<R>(
        &self,
        posting: Posting,
        nearest: &mut Nearest<R>,
        mut accept: impl FnMut(KnownObject<'a>) -> Verdict<R>,
    ) {
        let (board, team) = (&self.world.board, self.me.team);
        let open = board.posted(team, posting, Availability::Open);
        let mut judge = |id| self.on_board(id).map_or(Verdict::Reject, &mut accept);
        if let Some(taken) = board.posted(team, posting, Availability::Taken) {
            // Its own claims do not bind it, and nor do its teammates' when its life is at stake.
            let claimed =
                self.world.state.claims.held_by(self.id).iter().filter_map(|claim| claim.what.object());
            let own =
                SmallVec::<[ObjectId; 8]>::from_iter(claimed.filter(|&id| board.is_taken(id, team, posting)));
            let is_desperate = self.rules.gauges.ids().any(|gauge| self.is_desperate_for(gauge));
            if open.is_some() || is_desperate || !own.is_empty() {
                taken.search(nearest, |id| {
                    if is_desperate || own.contains(&id) { judge(id) } else { Verdict::Busy }
                });
            }
        }
        if let Some(open) = open {
            open.search(nearest, judge);
        }
    }

    /// Whether a need that can kill is so low that it overrides teammates' claims on what would meet it.
    pub fn is_desperate_for(&self, gauge: GaugeId) -> bool {
        const DESPERATE: f32 = 10.0;
        self.me.value(gauge, self.rules) < DESPERATE && self.rules.gauges[gauge].fatal_after().is_some()
    }

    /// The nearest reachable object of this sort that is known and `suits`.
    pub fn nearest(&self, query: ObjectQuery, suits: impl Fn(KnownObject) -> bool) -> Option<Spot> {
        let mut nearest = Nearest::new(self.me.at, 1, u32::MAX);
        self.search(query, None, &mut nearest, |known| {
            (suits(known) && self.can_reach(Reach::Beside(known.spot.area))).then_some(known.spot).into()
        });
        nearest.found().next()
    }

    pub fn knows_any(&self, query: ObjectQuery, suits: impl Fn(KnownObject) -> bool) -> bool {
        self.nearest(query, suits).is_some()
    }

    /// What the NPC now knows of an object, if it still believes in it.
    pub fn recall(&self, spot: Spot) -> Option<KnownObject<'a>> {
        self.known_at(spot.area.at).filter(|known| known.spot.object == spot.object)
    }

    pub fn known_at(&self, at: Pos) -> Option<KnownObject<'a>> {
        let on_board = self.world.index.occupant(at).and_then(|id| self.on_board(id));
        on_board.or_else(|| {
            let (thing, patch) = self.me.knowledge.map_belief.thing_at(at, &self.world.state.snapshots)?;
            // Its own team's things are on the board, so one that is not there is gone.
            (thing.team != Some(self.me.team)).then(|| self.believed(thing, &patch))
        })
    }

    #[inline]
    fn on_board(&self, id: ObjectId) -> Option<KnownObject<'a>> {
        let team = self.me.team;
        let object = self
            .world
            .object(id)
            .filter(|object| object.team == Some(team) || object.mark_of(team).is_some())?;
        Some(KnownObject {
            spot: object.spot(id, self.rules),
            holds: &object.holds,
            owner: object.team,
            staleness: 0,
            on_board: Some(object),
        })
    }

    fn believed(&self, thing: &'a SeenObject, patch: &Patch) -> KnownObject<'a> {
        KnownObject {
            spot: thing.spot(self.rules),
            holds: &thing.holds,
            owner: thing.team,
            staleness: patch.staleness(self.now),
            on_board: None,
        }
    }

    /// How many it should hold by now: everyone knows how fast things grow back.
    pub fn expected(&self, known: KnownObject, item: ItemId) -> u32 {
        let held = known.holds.count(item);
        let harvest = self.rules.kinds[known.spot.kind].harvest.filter(|harvest| harvest.item == item);
        let (Some(harvest), None) = (harvest, known.on_board) else { return held };
        // A plant that was already growing back may be one ahead of the board, which only fresh eyes can tell.
        let head_start = if known.staleness == 0 { harvest.regrow.map_or(0, |ticks| ticks - 1) } else { 0 };
        let by_board = |it: &Harvested| self.regrown(harvest, it.left, it.date, head_start);
        match self.regrown(harvest, held, Tick(self.now.0.saturating_sub(known.staleness)), 0) {
            0 => 0,
            believed => self.world.state.teams[self.me.team]
                .harvests
                .get(known.spot.object)
                .map_or(believed, |it| believed.min(by_board(it))),
        }
    }

    /// What a plant holds now, if it had `left` on that date and was `head_start` ticks into growing.
    fn regrown(&self, harvest: Harvest, mut left: u32, mut date: Tick, head_start: u32) -> u32 {
        let (Some(ticks), calendar) = (harvest.regrow, &self.rules.calendar) else { return left };
        if let Some(frost) = self.world.last_frost.filter(|_| harvest.withers) {
            // Dates are rough, but no one needs one to know that nothing has grown since.
            if frost > date || calendar.growth_between(frost, self.now) == 0 {
                (left, date) = (0, frost);
            }
        }
        let growth = if date < self.now { calendar.growth_between(date, self.now) } else { 0 };
        left.saturating_add((growth.saturating_add(head_start) / ticks).saturating_mul(harvest.at_a_time()))
            .min(harvest.count.max(left))
    }

    /// The claims on an object that this NPC must respect, in no fixed order.
    pub fn claims_on(&self, object: ObjectId) -> impl Iterator<Item = &'a Claim> + use<'a> {
        let (id, team) = (self.id, self.me.team);
        self.world.state.claims.on(Subject::Object(object)).iter().filter(move |claim| claim.binds(id, team))
    }

    pub fn claimed(&self, what: Claimed) -> u32 {
        self.world.state.claims.against(what, self.id, self.me.team).map(|claim| claim.count).sum()
    }

    pub fn claimant(&self, what: Claimed) -> Option<NpcId> {
        self.world.state.claims.against(what, self.id, self.me.team).map(|claim| claim.holder).min()
    }

    pub fn claim(&self, what: Claimed, count: u32) -> Claim {
        Claim { holder: self.id, team: self.me.team, what, count }
    }

    /// The phase that an object's script is in.
    pub fn phase(&self, object: ObjectId, goal: GoalId) -> Option<&'a Phase> {
        let run = self.world.state.scripts.get(&(object, goal));
        self.rules.goals[goal].usage.script.get(run.map_or(0, |run| run.phase.into()))
    }

    /// The mark that its own team has put on something.
    pub fn mark_on(&self, thing: Markable) -> Option<Mark> {
        self.world.mark_on(self.me.team, thing)
    }

    pub fn marked_tiles(&self) -> impl Iterator<Item = (Pos, Mark)> + use<'a> {
        self.world.state.teams[self.me.team].marked_tiles.iter().map(|(&at, &mark)| (at, mark))
    }

    pub fn stock_targets(&self) -> &'a [StockTarget] {
        &self.world.state.teams[self.me.team].targets
    }

    pub fn stock(&self, goods: GoodsId) -> i64 {
        self.world.index.owned(self.me.team, goods, self.rules)
    }

    /// How many more the team wants, counting those in hand and on their way.
    pub fn shortfall(&self, goods: GoodsId) -> u32 {
        let wanted = self.world.state.teams[self.me.team].target_of(goods);
        let PendingStock { gain, spend } = self.pending(goods);
        (i64::from(wanted) - (self.stock(goods) + gain - spend).max(0)).max(0) as u32
    }

    /// How many more the team's sites lack than it has or is getting.
    pub fn site_deficit(&self, goods: GoodsId) -> u32 {
        let lacking = self
            .world
            .index
            .lacking(self.me.team)
            .find(|&(wanted, _)| wanted == goods)
            .map_or(0, |(_, count)| count);
        (lacking - self.stock(goods) - self.pending(goods).gain).clamp(0, u32::MAX.into()) as u32
    }

    fn pending(&self, goods: GoodsId) -> PendingStock {
        self.world.state.claims.pending(self.me.team, self.rules.items_of(goods), Some(self.id))
    }

    /// The goods that the team's sites lack.
    pub fn wanted_by_sites(&self) -> impl Iterator<Item = GoodsId> + use<'a> {
        self.world.index.lacking(self.me.team).map(|(goods, _)| goods)
    }

    pub fn map_size(&self) -> Size {
        self.world.size()
    }

    pub fn is_open(&self, at: Pos) -> bool {
        self.nav.is_open(at)
    }

    pub fn can_reach(&self, reach: Reach) -> bool {
        let is_shut_out = || matches!(reach, Reach::Onto(at) if self.nav.is_behind_doors(at));
        self.nav.can_reach(self.me.at, reach)
            && !(self.rules.types[self.me.kind].stays_outside && is_shut_out())
    }

    /// Rooms, and what warms or lights them, are as much common knowledge as the terrain is.
    pub fn place_tags(&self, at: Pos) -> IdSet {
        self.nav.places.tags(at, self.rules)
    }

    pub fn is_doorway(&self, at: Pos) -> bool {
        self.nav.is_doorway(at)
    }

    pub fn search_indoors<R>(&self, nearest: &mut Nearest<R>, accept: impl FnMut(Pos) -> Option<R>) {
        self.nav.places.search_indoors(nearest, accept);
    }

    pub fn census(&self, input: &ColonyInput) -> f32 {
        self.world.census(self.me.team, input, |at| self.nav.places.is_indoors(at))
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
