//! The objects that an NPC knows of: its team's as they are, and all others as it believes them to be.

use smallvec::SmallVec;

use super::{KnownObject, NpcView, ObjectQuery};
use crate::base::{Nearest, Pos, Tick, Verdict};
use crate::rules::{Harvest, ItemId, KindId, Relation};
use crate::world::{
    Availability, Facility, Harvested, IndexKey, ObjectId, Patch, Posting, Reach, SeenObject, Spot,
};

impl<'a> NpcView<'a> {
    /// Shows `nearest` the known objects of one sort: the team's as they are, wild ones as believed.
    /// Those whose `needed` facility is used up by others count as busy, and `accept` is not asked about them.
    pub fn search<R>(
        &self,
        query: ObjectQuery,
        needed: Option<Facility>,
        nearest: &mut Nearest<R>,
        mut accept: impl FnMut(KnownObject<'a>) -> Verdict<R>,
    ) {
        self.search_with(query, needed, nearest, &mut accept);
    }

    /// It takes `dyn`, so that this long function is not compiled again for each caller.
    fn search_with<R>(
        &self,
        query: ObjectQuery,
        needed: Option<Facility>,
        nearest: &mut Nearest<R>,
        mut accept: &mut dyn FnMut(KnownObject<'a>) -> Verdict<R>,
    ) {
        let (key, wild_kinds) = match query {
            ObjectQuery::Kind(kind) => {
                self.search_foreign(kind, |relation| relation == Relation::Friendly, nearest, &mut accept);
                (Some(IndexKey::Built(kind)), kind.summary_bit())
            }
            ObjectQuery::Anyones(kind) => {
                self.search_foreign(kind, |_| true, nearest, &mut accept);
                (Some(IndexKey::Built(kind)), kind.summary_bit())
            }
            ObjectQuery::Wild(kind) => (None, kind.summary_bit()),
            ObjectQuery::Stored(item) => {
                if let Some(private) = self.world.index.filed(self.me.team, IndexKey::HoldingPrivately(item))
                {
                    let is_mine =
                        |known: &KnownObject| known.on_board.is_some_and(|it| it.owner == Some(self.id));
                    private.search(nearest, |id| {
                        self.on_board(id).filter(is_mine).map_or(Verdict::Reject, &mut accept)
                    });
                }
                (Some(IndexKey::Holding(item)), self.rules.container_kinds)
            }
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
                        ObjectQuery::Kind(kind) | ObjectQuery::Anyones(kind) | ObjectQuery::Wild(kind) => {
                            thing.kind == kind
                        }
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

    /// The nearest reachable object of this sort that is known and `suits`.
    pub fn nearest(&self, query: ObjectQuery, suits: impl Fn(KnownObject) -> bool) -> Option<Spot> {
        let mut nearest = Nearest::new(self.me.at, 1, u32::MAX);
        self.search(query, None, &mut nearest, |known| {
            (suits(known) && self.can_reach(Reach::Beside(known.spot.area))).then_some(known.spot).into()
        });
        nearest.found().next()
    }

    /// The shortest walk to any of the few nearest objects of a kind that it knows of and can get to.
    pub fn walk_to_nearest(&self, kind: KindId) -> Option<u32> {
        let (mut nearest, ways) = (Nearest::new(self.me.at, 3, u32::MAX), self.ways());
        self.search(ObjectQuery::Kind(kind), None, &mut nearest, |known| {
            let area = known.spot.area;
            (self.can_reach(Reach::Beside(area)) && !ways.is_exposed(area.at)).then_some(area).into()
        });
        nearest.found().fold(None, |best, area| match best {
            Some(walk) if walk <= area.distance(self.me.at) => best,
            _ => best.into_iter().chain(ways.length(self.me.at, area)).min(),
        })
    }

    /// Whether everyone has been warned of a frost or an incident that will strip plants of this kind.
    pub fn is_doomed(&self, kind: KindId) -> bool {
        let (Some(harvest), rules) = (self.rules.kinds[kind].harvest, self.rules) else { return false };
        let coming =
            self.world.state.story.coming.iter().filter_map(|it| rules.names.incidents.find(&it.incident));
        coming
            .filter_map(|id| rules.incidents[id].ruins.filter(|_| rules.incidents[id].warning.is_some()))
            .any(|goods| rules.covers(goods, harvest.item))
            || harvest.withers && rules.calendar.is_frost_near(self.now)
    }

    /// Its own object of this kind, if it has one.
    pub fn own(&self, kind: KindId) -> Option<KnownObject<'a>> {
        let owned = self.world.index.filed(self.me.team, IndexKey::OwnedBy(self.id))?;
        owned.iter().filter_map(|id| self.on_board(id)).find(|known| known.spot.kind == kind)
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
            flags: &object.flags,
            team: object.team,
            staleness: 0,
            on_board: Some(object),
        })
    }

    fn believed(&self, thing: &'a SeenObject, patch: &Patch) -> KnownObject<'a> {
        KnownObject {
            spot: thing.spot(self.rules),
            holds: &thing.holds,
            flags: &thing.flags,
            team: thing.team,
            staleness: patch.staleness(self.now),
            on_board: None,
        }
    }

    /// How many of an item the NPC expects an object to hold now: what it saw, and what should have grown back
    /// since.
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
            // Dates are rough, but no one needs one to know how little can have grown since.
            let since_the_frost =
                (calendar.growth_between(frost, self.now) / ticks).saturating_mul(harvest.at_a_time());
            if frost > date || date < self.now && since_the_frost < left.max(1) {
                (left, date) = (0, frost);
            }
        }
        let growth =
            if date < self.now && left < harvest.count { calendar.growth_between(date, self.now) } else { 0 };
        left.saturating_add((growth.saturating_add(head_start) / ticks).saturating_mul(harvest.at_a_time()))
            .min(harvest.count.max(left))
    }
}
