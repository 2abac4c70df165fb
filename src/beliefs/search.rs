//! One search for one goal's targets: the nearest few that will do, and why nearer ones would not.

use super::nearest::nearest_by_line;
use super::view::KnownObject;
use super::{NpcView, ObjectQuery, Reason, nearest_on_foot};
use crate::base::{Nearest, Pos, STRAIGHT, Verdict};
use crate::nav::Ways;
use crate::rules::{Access, Goal, GoalId, GoodsId, ItemId, KindId, Relation};
use crate::world::{Facility, Reach, Target, TargetCandidate};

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
    /// Whether it has given up among many things that are only busy. That calls for patience, and not for exploring.
    pub is_crowded: bool,
    pub candidates: Vec<TargetCandidate>,
    pub rejected: Vec<(Target, Reason)>,
}

impl<'v, 'a> Search<'v, 'a> {
    pub fn new(view: &'v NpcView<'a>, goal: GoalId) -> Self {
        let Goal { targets, within, .. } = view.rules.goals[goal];
        let wanted = targets.unwrap_or(view.selector_settings().targets);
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
            is_crowded: false,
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
        let mut cooldowns = view.me.cooldowns.iter().filter(|it| it.of.is_none());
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
        if self.ways.is_exposed(at) && !self.ways.is_desperate {
            return Err(Reason::Dangerous);
        }
        view.deterred_by(at, reach).map_or(Ok(()), |hazard| Err(Reason::NearHazard(hazard)))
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
        let mut is_crowded = false;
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
            is_crowded |= nearest.is_crowded();
        };
        let mut found = match self.on_foot {
            true => nearest_on_foot(&self.ways, from, wanted, self.within, look),
            false => nearest_by_line(from, wanted, self.within, look),
        };
        self.is_crowded |= is_crowded;
        if let (true, Some(horizon)) = (self.explains, horizon) {
            if let ObjectQuery::Kind(kind) = query {
                self.note_foreign(kind, Nearest::new(from, self.few, horizon));
            }
            // Which farther ones were even looked at depends on the layout of the indexes.
            let nearer = turned_down.found().filter(|(spot, _)| from.distance(spot.area.at) <= horizon);
            for (spot, reason) in
                nearer.chain(found.barred.drain(..).map(|((spot, _), reason)| (spot, reason)))
            {
                self.reject(Target::Object(spot), reason);
            }
        }
        found.nearest().map(|(_, found)| found).collect()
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
