//! The one ledger of who has spoken for what: tasks, items, slots and deliveries on their way.
//! Claims bind teammates only, except on slots and workplaces, which two bodies cannot share.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use smallvec::SmallVec;

use super::{Demand, NpcId, ObjectId, TeamId};
use crate::base::{Chunk, Id, IdSet, Pos};
use crate::rules::{GoalId, ItemId, Rules};

/// What an NPC can speak for, so that its teammates leave it alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Claimed {
    /// Items to be taken or harvested from an object.
    Take(ObjectId, ItemId),
    /// Items on their way to a site or a store.
    Deliver(ObjectId, ItemId),
    /// Items that the team will have more of, once harvested or made.
    Gain(ItemId),
    /// Items that the team will have fewer of, once built into a site.
    Spend(ItemId),
    /// Items that will go into a recipe for a stock target, and so cannot go to a site.
    UseUp(ItemId),
    Slot(ObjectId, GoalId, u8),
    /// Building it, taking it down or working at it.
    Work(ObjectId),
    /// Seeing to someone, so that one baby is not fed by three adults.
    Attend(NpcId, GoalId),
    Explore(Chunk),
    /// The work that a mark asks for on one tile.
    Tile(Pos),
    /// The work that a mark on someone asks for.
    Marked(NpcId),
}

/// What a claim is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Object(ObjectId),
    Npc(NpcId),
    Chunk(Chunk),
    Tile(Pos),
}

impl Subject {
    /// Packs the subject into one number, which is quick to hash. Searches look up claims very often.
    fn key(self) -> u64 {
        let place = |at: Pos| (at.y as u64) << 16 | at.x as u64;
        let (sort, number) = match self {
            Self::Object(id) => (0, id.index() as u64),
            Self::Npc(id) => (1, id.index() as u64),
            Self::Chunk(chunk) => (2, place(chunk.cell())),
            Self::Tile(at) => (3, place(at)),
        };
        number << 2 | sort
    }
}

impl Claimed {
    pub fn subject(self) -> Option<Subject> {
        match self {
            Self::Take(object, _)
            | Self::Deliver(object, _)
            | Self::Slot(object, ..)
            | Self::Work(object) => Some(Subject::Object(object)),
            Self::Attend(npc, _) | Self::Marked(npc) => Some(Subject::Npc(npc)),
            Self::Explore(chunk) => Some(Subject::Chunk(chunk)),
            Self::Tile(at) => Some(Subject::Tile(at)),
            Self::Gain(_) | Self::Spend(_) | Self::UseUp(_) => None,
        }
    }

    pub fn object(self) -> Option<ObjectId> {
        if let Subject::Object(id) = self.subject()? { Some(id) } else { None }
    }

    /// For a claim that has no subject, the item whose stock it will change.
    fn pending_item(self) -> Option<ItemId> {
        if let Self::Gain(item) | Self::Spend(item) | Self::UseUp(item) = self { Some(item) } else { None }
    }

    /// Whether only one NPC at a time can hold it. The others are counts, which add up.
    pub fn is_exclusive(self) -> bool {
        matches!(
            self,
            Self::Slot(..)
                | Self::Work(_)
                | Self::Attend(..)
                | Self::Explore(_)
                | Self::Tile(_)
                | Self::Marked(_)
        )
    }
}

/// How a team's stock will change once all that is under way is done.
#[derive(Clone, Copy, Debug, Default)]
pub struct PendingStock {
    pub gain: i64,
    pub spend: i64,
    pub used: i64,
}

impl PendingStock {
    fn count(&mut self, claim: &Claim, sign: i64) {
        let change = sign * i64::from(claim.count);
        match claim.what {
            Claimed::Gain(_) => self.gain += change,
            Claimed::Spend(_) => self.spend += change,
            Claimed::UseUp(_) => self.used += change,
            _ => {}
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Claim {
    pub holder: NpcId,
    pub team: TeamId,
    pub what: Claimed,
    pub count: u32,
}

impl Claim {
    /// Whether `npc` of `team` must respect it.
    pub fn binds(&self, npc: NpcId, team: TeamId) -> bool {
        self.holder != npc && (self.team == team || matches!(self.what, Claimed::Slot(..) | Claimed::Work(_)))
    }
}

/// What the claims are on that have just been granted or given up.
#[derive(Default)]
pub struct ClaimChanges {
    subjects: FxHashSet<u64>,
    /// The items whose stock they will change.
    stocks: IdSet,
    /// Whether any is for a site, which may have been begun by it.
    is_for_a_site: bool,
}

impl ClaimChanges {
    pub fn note(&mut self, claims: &[Claim]) {
        for claim in claims {
            self.is_for_a_site |= matches!(claim.what, Claimed::Spend(_));
            self.subjects.extend(claim.what.subject().map(Subject::key));
            claim.what.pending_item().into_iter().for_each(|item| self.stocks.insert(item.index()));
        }
    }

    /// Whether work that was planned before them may have to be planned again.
    pub fn may_affect(&self, claims: &[Claim], demand: Demand, rules: &Rules) -> bool {
        let is_changed = |item: ItemId| self.stocks.contains(item.index());
        let is_touched = |claim: &Claim| {
            claim.what.subject().is_some_and(|subject| self.subjects.contains(&subject.key()))
                || claim.what.pending_item().is_some_and(is_changed)
        };
        claims.iter().any(is_touched)
            || self.is_for_a_site && matches!(demand, Demand::Site(_))
            || matches!(demand, Demand::Site(goods) | Demand::Stock(goods) if rules.items_of(goods).any(is_changed))
    }
}

/// Every claim that anyone holds.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Ledger {
    /// Each NPC's claims, by its id.
    pub(super) held: Vec<Vec<Claim>>,
    /// Derived. The order within a list depends on history, so nothing may depend on it.
    #[serde(skip)]
    by_subject: FxHashMap<u64, SmallVec<[Claim; 2]>>,
    /// Derived: the totals of the claims that have no subject.
    #[serde(skip)]
    pending: FxHashMap<(TeamId, ItemId), PendingStock>,
}

impl Ledger {
    /// From each NPC's claims, in order of id.
    pub fn from_held(held: Vec<Vec<Claim>>) -> Self {
        let mut ledger = Self { held, ..Self::default() };
        ledger.rebuild_index();
        ledger
    }

    pub fn held_by(&self, npc: NpcId) -> &[Claim] {
        self.held.get(npc.index()).map_or(&[], Vec::as_slice)
    }

    pub fn all(&self) -> impl Iterator<Item = &Claim> {
        self.held.iter().flatten()
    }

    /// The claims on a subject. Their order is not deterministic, so only sum them or take the least.
    pub fn on(&self, subject: Subject) -> &[Claim] {
        self.by_subject.get(&subject.key()).map_or(&[], SmallVec::as_slice)
    }

    /// The claims on exactly `what` that `npc` must respect.
    pub fn against(&self, what: Claimed, npc: NpcId, team: TeamId) -> impl Iterator<Item = &Claim> {
        let claims = what.subject().map_or(&[][..], |subject| self.on(subject));
        claims.iter().filter(move |claim| claim.what == what && claim.binds(npc, team))
    }

    /// The pending change in the stock of all of `items`, leaving out the claims of `except`.
    pub fn pending(
        &self,
        team: TeamId,
        items: impl Iterator<Item = ItemId>,
        except: Option<NpcId>,
    ) -> PendingStock {
        let (own, mut total) = (except.map_or(&[][..], |npc| self.held_by(npc)), PendingStock::default());
        for item in items {
            let Some(all) = self.pending.get(&(team, item)) else { continue };
            (total.gain, total.spend, total.used) =
                (total.gain + all.gain, total.spend + all.spend, total.used + all.used);
            own.iter()
                .filter(|claim| claim.what.pending_item() == Some(item))
                .for_each(|claim| total.count(claim, -1));
        }
        total
    }

    /// Whoever holds an exclusive claim that stands in the way of any of `wanted`.
    pub fn rival(&self, wanted: &[Claim]) -> Option<NpcId> {
        let exclusive = wanted.iter().filter(|claim| claim.what.is_exclusive());
        exclusive
            .flat_map(|claim| self.against(claim.what, claim.holder, claim.team))
            .map(|claim| claim.holder)
            .min()
    }

    /// All or nothing: if any part is taken, says by whom, and grants none.
    pub(super) fn grant(&mut self, wanted: &[Claim]) -> Result<(), NpcId> {
        if let Some(rival) = self.rival(wanted) {
            return Err(rival);
        }
        for &claim in wanted {
            let holder = claim.holder.index();
            self.held.resize_with(self.held.len().max(holder + 1), Vec::new);
            self.held[holder].push(claim);
            self.file(claim);
        }
        Ok(())
    }

    /// Strikes off up to `count` of a claim, as it is fulfilled.
    pub(super) fn settle(&mut self, npc: NpcId, what: Claimed, count: u32) {
        let Some(place) = self.held_by(npc).iter().position(|claim| claim.what == what) else { return };
        let claim = self.held[npc.index()].remove(place);
        self.unfile(claim);
        if claim.count > count {
            let rest = Claim { count: claim.count - count, ..claim };
            self.held[npc.index()].insert(place, rest);
            self.file(rest);
        }
    }

    pub(super) fn release(&mut self, npc: NpcId) {
        while let Some(claim) = self.held.get_mut(npc.index()).and_then(Vec::pop) {
            self.unfile(claim);
        }
    }

    pub fn rebuild_index(&mut self) {
        self.by_subject.clear();
        self.pending.clear();
        for claim in self.all().copied().collect::<Vec<_>>() {
            self.file(claim);
        }
    }

    fn count_pending(&mut self, claim: &Claim, sign: i64) {
        if let Some(item) = claim.what.pending_item() {
            self.pending.entry((claim.team, item)).or_default().count(claim, sign);
        }
    }

    fn file(&mut self, claim: Claim) {
        match claim.what.subject() {
            Some(subject) => self.by_subject.entry(subject.key()).or_default().push(claim),
            None => self.count_pending(&claim, 1),
        }
    }

    fn unfile(&mut self, claim: Claim) {
        let Some(subject) = claim.what.subject().map(Subject::key) else {
            return self.count_pending(&claim, -1);
        };
        let claims = self.by_subject.entry(subject).or_default();
        if let Some(place) = claims.iter().position(|filed| *filed == claim) {
            claims.swap_remove(place);
        }
        if claims.is_empty() {
            self.by_subject.remove(&subject);
        }
    }
}
