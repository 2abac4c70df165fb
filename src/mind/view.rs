//! The world as one NPC knows it. The `World` inside is private, so scoring and planning can learn
//! only what these methods tell them: the NPC's own state and beliefs, its team's board, buildings
//! and claims, and the common knowledge of terrain, reachability and slots.

use crate::base::{Bits, Chunk, Nearest, Pos, Size, Tick};
use crate::nav::Nav;
use crate::rules::{GoalId, GoodsId, ItemId, KindId, Phase, Rules, Temperament, TerrainId};
use crate::world::{
    Claim, Claimed, Inventory, Npc, NpcId, Object, ObjectId, Patch, Reach, Shelf, Spot, StockTarget, Subject,
    Thing, World,
};

pub struct View<'a> {
    world: &'a World,
    nav: &'a Nav,
    pub id: NpcId,
    pub me: &'a Npc,
    pub rules: &'a Rules,
    pub now: Tick,
    /// Its own, and those of the time of day.
    pub tags: Bits,
}

/// An object that the NPC knows of, as it believes it to be.
#[derive(Clone, Copy)]
pub struct Known<'a> {
    pub spot: Spot,
    pub holds: &'a Inventory,
    /// Ticks since this was known to be true.
    pub staleness: u32,
    /// The object itself, if it is the team's or on its board, and so always known.
    pub on_board: Option<&'a Object>,
}

/// Which objects to look among.
#[derive(Clone, Copy, Debug)]
pub enum Seek {
    Kind(KindId),
    /// Containers and piles that hold the item.
    Stored(ItemId),
    /// Whatever the item is harvested from.
    Growing(ItemId),
    Board(Shelf),
}

impl<'a> View<'a> {
    pub fn new(world: &'a World, nav: &'a Nav, id: NpcId) -> Self {
        let me = world.npc(id);
        Self { world, nav, id, me, rules: &world.rules, now: world.now(), tags: world.tags_of(me) }
    }

    pub fn temperament(&self) -> &'a Temperament {
        &self.rules.types[self.me.kind].temperament
    }

    /// Shows `nearest` the known objects of one sort: the team's as they are, wild ones as believed.
    pub fn search<R>(
        &self,
        seek: Seek,
        nearest: &mut Nearest<R>,
        mut accept: impl FnMut(Known<'a>) -> Option<R>,
    ) {
        let (shelf, wild_kinds) = match seek {
            Seek::Kind(kind) => (Shelf::Built(kind), kind.summary_bit()),
            Seek::Stored(item) => (Shelf::Holding(item), self.rules.container_kinds),
            Seek::Growing(item) => (Shelf::Growing(item), self.rules.items[item].grown_by),
            Seek::Board(shelf) => (shelf, 0),
        };
        if let Some(shelved) = self.world.index.shelf(self.me.team, shelf) {
            shelved.search(nearest, |id| accept(self.on_board(id)?));
        }
        if wild_kinds != 0 {
            self.me.knowledge.atlas.search(
                wild_kinds,
                &self.world.state.snapshots,
                nearest,
                |thing, patch| {
                    let harvest = self.rules.kinds[thing.kind].harvest;
                    let is_sought = match seek {
                        Seek::Kind(kind) => thing.kind == kind,
                        Seek::Stored(item) => harvest.is_none() && thing.holds.count(item) > 0,
                        Seek::Growing(item) => harvest.is_some_and(|harvest| harvest.item == item),
                        Seek::Board(_) => false,
                    };
                    is_sought.then(|| accept(self.believed(thing, patch))).flatten()
                },
            );
        }
    }

    /// Whether any reachable object of this sort is known and `suits`.
    pub fn knows_any(&self, seek: Seek, suits: impl Fn(Known) -> bool) -> bool {
        let mut nearest = Nearest::new(self.me.at, 1, u32::MAX);
        self.search(seek, &mut nearest, |known| {
            (suits(known) && self.can_reach(Reach::Beside(known.spot.area))).then_some(())
        });
        nearest.found().next().is_some()
    }

    /// What the NPC now knows of an object, if it still believes in it.
    pub fn recall(&self, spot: Spot) -> Option<Known<'a>> {
        self.known_at(spot.area.at).filter(|known| known.spot.object == spot.object)
    }

    pub fn known_at(&self, at: Pos) -> Option<Known<'a>> {
        let on_board = self.world.index.occupant(at).and_then(|id| self.on_board(id));
        on_board.or_else(|| {
            let (thing, patch) = self.me.knowledge.atlas.thing_at(at, &self.world.state.snapshots)?;
            thing.team.is_none().then(|| self.believed(thing, patch))
        })
    }

    fn on_board(&self, id: ObjectId) -> Option<Known<'a>> {
        let team = self.me.team;
        let object = self
            .world
            .object(id)
            .filter(|object| object.team == Some(team) || object.mark_of(team).is_some())?;
        Some(Known {
            spot: object.spot(id, self.rules),
            holds: &object.holds,
            staleness: 0,
            on_board: Some(object),
        })
    }

    fn believed(&self, thing: &'a Thing, patch: &Patch) -> Known<'a> {
        Known {
            spot: thing.spot(self.rules),
            holds: &thing.holds,
            staleness: self.now.since(patch.date),
            on_board: None,
        }
    }

    /// How many it should hold by now: everyone knows how fast things grow back.
    pub fn expected(&self, known: Known, item: ItemId) -> u32 {
        let held = known.holds.count(item);
        match self.rules.kinds[known.spot.kind].harvest.filter(|harvest| harvest.item == item) {
            Some(harvest) => (held + harvest.regrow.map_or(0, |ticks| known.staleness / ticks))
                .min(harvest.count.max(held)),
            None => held,
        }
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
        let session = self.world.state.sessions.get(&(object, goal));
        self.rules.goals[goal].usage.script.get(session.map_or(0, |session| session.phase.into()))
    }

    pub fn stock_targets(&self) -> &'a [StockTarget] {
        &self.world.state.teams[self.me.team].targets
    }

    pub fn stock(&self, goods: GoodsId) -> i64 {
        self.world.index.owned(self.me.team, goods, self.rules)
    }

    /// How many more the team wants, counting those in hand and on their way.
    pub fn shortfall(&self, goods: GoodsId) -> u32 {
        let wanted =
            self.stock_targets().iter().find(|target| target.goods == goods).map_or(0, |target| target.count);
        let pledged = self
            .rules
            .items_of(goods)
            .map(|item| self.world.state.claims.pledged(self.me.team, item, Some(self.id)));
        (i64::from(wanted) - (self.stock(goods) + pledged.sum::<i64>()).max(0)).max(0) as u32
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
        self.nav.can_reach(self.me.at, reach)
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
        !self.me.knowledge.atlas.known_tiles(chunk)
    }
}
