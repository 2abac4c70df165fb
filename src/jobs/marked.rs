//! Work that a mark in the rules asks for, on an object, an NPC or the tiles of an area. The job only
//! finds and claims the thing. What is done to it is in the steps of the goal that aims at the mark.

use super::survey::{Question, Survey};
use super::{Claims, Job, Subject, labour};
use crate::base::{Nearest, Pos, Rect, Verdict};
use crate::beliefs::{NpcView, Reason, Search};
use crate::rules::{GoalId, MarkId, MarkKind, MarkedOn, Rules, TargetSpec, TaskKind};
use crate::world::{
    Binding, Claimed, Demand, Mark, Markable, Object, ObjectId, Posting, Priority, Reach, Target,
    TargetCandidate, Topic, Waiting, Work, Workplace,
};

pub struct Marked;

impl Job for Marked {
    fn subject(&self) -> Subject {
        Subject::Place
    }

    fn post(&self, place: Workplace, each: &mut dyn FnMut(Work)) {
        for mark in &place.object.marks {
            if let MarkKind::Defined(id) = mark.kind {
                let posting =
                    Posting { task: TaskKind::Marked, topic: Topic::Mark(id), priority: mark.priority };
                each(Work { posting, unclaimed: place.unworked(mark.team), ..mark.work(TaskKind::Marked) });
            }
        }
    }

    fn candidates(&self, search: &mut Search) {
        let view = search.view;
        let TargetSpec::Mark(id) = view.rules.goals[search.goal].target else { return };
        match view.rules.marks[id].on {
            MarkedOn::Object => labour::candidates(search, TaskKind::Marked, Topic::Mark(id), |_, _| 0),
            // The board says who is marked, but not where they are by now.
            MarkedOn::Npc => {
                let others = view.me.knowledge.people.iter();
                let marked = others.filter_map(|seen| {
                    Some((Target::Npc(seen.npc, seen.at), seen.at, view.mark_on(Markable::Npc(seen.npc))?))
                });
                search.nearest_marked(id, marked);
            }
            MarkedOn::Area => {
                let target = |at| if view.is_open(at) { Target::Tile(at) } else { Target::Edge(at) };
                search.nearest_marked(id, view.marked_tiles().map(|(at, mark)| (target(at), at, mark)));
            }
        }
        search.candidates.iter_mut().for_each(|candidate| candidate.demand = Demand::Mark);
    }

    fn claim(
        &self,
        view: &NpcView,
        goal: GoalId,
        candidate: &TargetCandidate,
    ) -> Result<(Binding, Claims), Reason> {
        let is_shared =
            matches!(view.rules.goals[goal].target, TargetSpec::Mark(id) if view.rules.marks[id].together);
        match labour::claim_alone(view, candidate.target, claimed(candidate.target)?) {
            // The first to go holds the claim, which is what the board shows.
            Err(_) if is_shared => {
                Ok((Binding { target: candidate.target, ..Binding::default() }, Claims::new()))
            }
            alone => alone,
        }
    }

    fn waits(&self, survey: &mut Survey, _: u32, id: ObjectId, object: &Object) -> Option<Waiting> {
        let mark = object.mark_of(survey.team)?;
        let hazard =
            mark.kind.removes(survey.rules).then(|| survey.hazards.of_removing(survey.team, id, object));
        hazard.flatten().or_else(|| survey.mark_waits(mark))
    }

    fn concerns(&self, object: &Object, _: &Rules) -> bool {
        object.marks.iter().any(|mark| matches!(mark.kind, MarkKind::Defined(_)))
    }
}

fn claimed(target: Target) -> Result<Claimed, Reason> {
    Ok(match Markable::of(target).ok_or(Reason::KnowsNone)? {
        Markable::Object(id) => Claimed::Work(id),
        Markable::Npc(id) => Claimed::Marked(id),
        Markable::Tile(at) => Claimed::Tile(at),
    })
}

impl Search<'_, '_> {
    /// The nearest few under each priority that are free and can be reached.
    fn nearest_marked(&mut self, id: MarkId, marked: impl Iterator<Item = (Target, Pos, Mark)>) {
        let view = self.view;
        let mut by_priority = Priority::NAMED.map(|_| Nearest::new(view.me.at, self.wanted, self.within));
        let mut turned_down = Nearest::new(view.me.at, self.few, u32::MAX);
        for (target, at, Mark { priority, .. }) in marked.filter(|(.., mark)| {
            mark.kind == MarkKind::Defined(id) && mark.waiting != Some(Waiting::Unreachable)
        }) {
            by_priority[priority as usize].offer(at, || {
                let reach = if matches!(target, Target::Edge(_)) {
                    Reach::Beside(Rect::tile(at))
                } else {
                    Reach::Onto(at)
                };
                let verdict = claimed(target)
                    .and_then(
                        |what| if view.rules.marks[id].together { Ok(()) } else { view.unclaimed(what) },
                    )
                    .and_then(|()| self.check_target(at, reach));
                turned_down.offer(at, || verdict.err().map(|reason| (target, reason)));
                match verdict {
                    Ok(()) => Verdict::Accept(TargetCandidate {
                        target,
                        priority,
                        shortfall: 1.0,
                        ..TargetCandidate::default()
                    }),
                    Err(reason) if reason.is_passing() => Verdict::Busy,
                    Err(_) => Verdict::Reject,
                }
            });
        }
        self.candidates.extend(by_priority.iter_mut().flat_map(Nearest::found));
        turned_down.found().for_each(|(target, reason)| self.reject(target, reason));
    }
}

impl Survey<'_> {
    /// Why no one does what a mark on an NPC or a tile asks.
    pub fn mark_waits_at(&self, thing: Markable, at: Pos, mark: &Mark) -> Option<Waiting> {
        let Some(region) = self.region_reaching(Rect::tile(at)) else { return Some(Waiting::Unreachable) };
        let is_unseen = || matches!(thing, Markable::Npc(npc) if !self.anyone_has_seen(region, npc));
        self.mark_waits(mark).or_else(|| is_unseen().then_some(Waiting::Unseen))
    }

    /// Why no one has the job that a mark of the rules needs.
    fn mark_waits(&self, mark: &Mark) -> Option<Waiting> {
        let (MarkKind::Defined(_), rules) = (mark.kind, self.rules) else { return None };
        let roles = || {
            rules
                .roles
                .iter()
                .filter(|(_, role)| role.goals.iter().any(|&goal| mark.kind.is_aim_of(&rules.goals[goal])))
                .map(|(role, _)| role)
        };
        let is_done = roles().any(|role| self.anyone(Question::Works(role)));
        (!is_done).then(|| roles().next().map_or(Waiting::NoWorker(TaskKind::Marked), Waiting::NoJob))
    }
}
