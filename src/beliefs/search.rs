//! One search for one goal's targets: the nearest few that will do, and why nearer ones would not.

use super::nearest::nearest_by_line;
use super::view::KnownObject;
use super::{NpcView, ObjectQuery, Reason, nearest_on_foot};
use crate::base::{Nearest, Pos, STRAIGHT, Verdict};
use crate::nav::Ways;
use crate::rules::{Access, GaugeId, GoalId, GoodsId, ItemId, KindId, Relation};
use crate::world::{Claimed, Facility, Reach, Target, TargetCandidate};

/// As far as anything just seen can be.
pub const CLOSE_BY: u32 = 16 * STRAIGHT;

/// The settings and results of one search for a goal's targets.
pub struct Search<'v, 'a> {
    pub view: &'v NpcView<'a>,
    pub goal: GoalId,
    pub ways: Ways<'a>,
    /// How many targets of each sort to keep.
    pub wanted: usize,
    /// The smaller limit, for the sources of one item and for rejections.
    pub few: usize,
    pub within: u32,
    /// Whether someone will read `rejected`. If not, objects that will not do are passed over without a note.
    pub explains: bool,
    /// What the objects that are being sought must have free.
    pub needs: Option<Facility>,
    /// Whether nearness is judged by the walk. If not, it is by the straight line, which is much quicker.
    pub on_foot: bool,
    pub candidates: Vec<TargetCandidate>,
    pub rejected: Vec<(Target, Reason)>,
}

impl<'v, 'a> Search<'v, 'a> {
    pub fn new(view: &'v NpcView<'a>, goal: GoalId) -> Self {
        let (wanted, within) = (view.selector_settings().targets, view.rules.goals[goal].within);
        Self {
            view,
            goal,
            ways: view.for_goal(goal).ways(),
            wanted,
            few: 2,
            within,
            explains: false,
            needs: None,
            on_foot: true,
            candidates: Vec::new(),
            rejected: Vec::new(),
        }
    }

    /// For showing what a decision leaves out: `more` targets than it scores, at any distance.
    pub fn widened(self, more: usize) -> Self {
        Self { wanted: self.wanted + more, few: self.few + more, within: u32::MAX, explains: true, ..self }
    }

    /// For a question that does not turn on which thing is the nearest.
    pub fn by_straight_lines<T>(&mut self, ask: impl FnOnce(&mut Self) -> T) -> T {
        let usual = std::mem::replace(&mut self.on_foot, false);
        let answer = ask(self);
        self.on_foot = usual;
        answer
    }

    /// Notes why a target will not do. [`Reason::KnowsNone`] means that it was never a real prospect, and is not
    /// noted.
    pub fn reject(&mut self, target: Target, reason: Reason) {
        if reason != Reason::KnowsNone && !self.rejected.contains(&(target, reason)) {
            self.rejected.push((target, reason));
        }
    }

    /// After a search for tasks: the goods that are wanted but have no known source.
    pub fn sourceless(&self) -> impl Iterator<Item = GoodsId> {
        self.rejected
            .iter()
            .filter_map(|&(_, reason)| if let Reason::NoSource(goods) = reason { Some(goods) } else { None })
    }

    /// Whether the pack has room for one of an item. If not, that is noted.
    pub fn has_room(&mut self, item: ItemId) -> bool {
        let has_room = self.view.room_for(item) > 0;
        if !has_room {
            self.reject(Target::None, Reason::PackFull);
        }
        has_room
    }

    /// The filters that apply to every place.
    pub fn check_target(&self, at: Pos, reach: Reach) -> Result<(), Reason> {
        let view = self.view;
        let mut cooldowns = view.me.cooldowns.iter();
        if let Some(cooldown) =
            cooldowns.find(|it| it.goal == self.goal && it.at == Some(at) && it.until > view.now)
        {
            return Err(cooldown.failure.map_or(Reason::JustDone, Reason::JustFailed));
        }
        if !view.can_reach(reach) {
            return Err(Reason::Unreachable);
        }
        if let Some(reason) = view.forbidding(at) {
            return Err(reason);
        }
        if self.ways.is_exposed(at) && !self.ways.is_desperate { Err(Reason::Dangerous) } else { Ok(()) }
    }

    /// The nearest few that `accept` takes. Filtering comes before counting, so that targets that
    /// will not do can never hide one that will.
    pub fn find<T>(
        &mut self,
        query: ObjectQuery,
        from: Pos,
        wanted: usize,
        mut accept: impl FnMut(KnownObject<'a>) -> Result<T, Reason>,
    ) -> Vec<T> {
        let (mut turned_down, mut horizon) = (Nearest::new(from, self.few, u32::MAX), None);
        let look = |nearest: &mut Nearest<_>| {
            let takes_notes = self.explains && horizon.is_none();
            let judge = |known: KnownObject<'a>| {
                let area = known.spot.area;
                let verdict = accept(known).and_then(|found| {
                    self.check_target(area.at, Reach::Beside(area)).map(|()| (area, (known.spot, found)))
                });
                if let (&Err(reason), true) = (&verdict, takes_notes) {
                    turned_down
                        .offer(area.at, || (reason != Reason::KnowsNone).then_some((known.spot, reason)));
                }
                match verdict {
                    Err(reason) if reason.is_passing() => Verdict::Busy,
                    verdict => verdict.ok().into(),
                }
            };
            match query {
                ObjectQuery::Posted(posting) if !self.explains => {
                    self.view.search_open(posting, nearest, judge)
                }
                _ => self.view.search(query, self.needs.filter(|_| !self.explains), nearest, judge),
            }
            horizon.get_or_insert(nearest.horizon());
        };
        let found = match self.on_foot {
            true => nearest_on_foot(&self.ways, from, wanted, self.within, look),
            false => nearest_by_line(from, wanted, self.within, look),
        };
        if let (true, Some(horizon)) = (self.explains, horizon) {
            if let ObjectQuery::Kind(kind) = query {
                self.note_foreign(kind, Nearest::new(from, self.few, horizon));
            }
            // Which farther ones were even looked at depends on the layout of the indexes.
            let nearer = turned_down.found().filter(|(spot, _)| from.distance(spot.area.at) <= horizon);
            for (spot, reason) in
                nearer.chain(found.barred.into_iter().map(|((spot, _), reason)| (spot, reason)))
            {
                self.reject(Target::Object(spot), reason);
            }
        }
        found.nearest.into_iter().map(|(_, found)| found).collect()
    }

    /// Notes the nearest objects of a kind that another team keeps to itself.
    fn note_foreign(&mut self, kind: KindId, mut foreign: Nearest<(Target, Reason)>) {
        let refusal = |known: KnownObject| {
            self.view
                .may(Access::Use, known.team)
                .err()
                .map(|reason| (Target::Object(known.spot), reason))
                .into()
        };
        self.view.search_foreign(kind, |relation| relation != Relation::Friendly, &mut foreign, refusal);
        foreign.found().for_each(|(target, reason)| self.reject(target, reason));
    }

    /// The nearest sources of one item, each with how many can be had there.
    pub fn sources(
        &mut self,
        query: ObjectQuery,
        item: ItemId,
        from: Pos,
        wanted: usize,
    ) -> Vec<(KnownObject<'a>, u32)> {
        let view = self.view;
        self.find(query, from, wanted, |known| Ok((known, view.available(known, item)?)))
    }
}

impl NpcView<'_> {
    /// Taking `count` of an item from a source.
    pub fn source_candidate(&self, known: KnownObject, item: ItemId, count: u32) -> TargetCandidate {
        TargetCandidate {
            target: Target::Object(known.spot),
            source: Some(known.spot),
            item: Some(item),
            count,
            work: self.work_to_collect(known, count),
            staleness: known.staleness,
            ..TargetCandidate::default()
        }
    }

    /// How many of an item would fit in the pack.
    pub fn room_for(&self, item: ItemId) -> u32 {
        self.me.room(self.rules) / self.rules.items[item].size
    }

    /// How many of an item are there and not spoken for.
    pub fn available(&self, known: KnownObject, item: ItemId) -> Result<u32, Reason> {
        self.may_use(Access::Take, known)?;
        let (expected, what) = (self.expected(known, item), Claimed::Take(known.spot.object, item));
        match expected.saturating_sub(self.claimed(what)) {
            _ if expected == 0 => Err(Reason::Empty),
            0 if self
                .desperate_need_met_by(item)
                .is_some_and(|need| self.claimed_in_need(what, need) < expected) =>
            {
                Ok(1)
            }
            0 => Err(self.claimant(what).map_or(Reason::Empty, Reason::ClaimedBy)),
            free => Ok(free),
        }
    }

    /// The need that the NPC is desperate for, if the item would meet one.
    fn desperate_need_met_by(&self, item: ItemId) -> Option<GaugeId> {
        let mut effects = self.rules.items[item].effects.iter();
        effects.find(|&&(gauge, by)| by > 0.0 && self.is_desperate_for(gauge)).map(|&(gauge, _)| gauge)
    }

    /// How many of an item the NPC could consume without waste; at least one.
    pub fn appetite(&self, item: ItemId) -> u32 {
        self.helpings(item).max(1).min(self.me.capacity / self.rules.items[item].size)
    }

    /// How many of an item it could consume before the item's main motive overflowed.
    pub fn helpings(&self, item: ItemId) -> u32 {
        self.main_effect(item)
            .map_or(0, |(gauge, by)| ((100.0 - self.me.value(gauge, self.rules)) / by) as u32)
    }

    /// Whether the motive that the item does most for has stopped pressing.
    pub fn is_sated_with(&self, item: ItemId) -> bool {
        self.main_effect(item).is_some_and(|(gauge, _)| self.urgency(gauge) == 0.0)
    }

    fn main_effect(&self, item: ItemId) -> Option<(GaugeId, f32)> {
        let effects = self.rules.items[item].effects.iter().copied();
        effects
            .filter(|&(gauge, by)| by > 0.0 && self.rules.gauges[gauge].motive.is_some())
            .max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The ticks that it takes to get `count` out of a source.
    pub fn work_to_collect(&self, known: KnownObject, count: u32) -> u32 {
        self.rules.kinds[known.spot.kind].harvest.map_or(1, |harvest| harvest.work.saturating_mul(count))
    }

    pub fn unclaimed(&self, what: Claimed) -> Result<(), Reason> {
        self.claimant(what).map_or(Ok(()), |holder| Err(Reason::ClaimedBy(holder)))
    }
}
