//! Who would do this? Each colonist's rank for one task, site or object, or what rules them out.

use super::{Candidate, Explanation};
use crate::base::Pos;
use crate::beliefs::Reason;
use crate::jobs;
use crate::mind::appraise;
use crate::rules::{Access, Goal, GoalId, GoodsId, MarkKind, Membership, Rules, TargetSpec, TaskKind};
use crate::sim::Sim;
use crate::world::{
    Activity, Demand, Mark, Markable, NpcId, Object, ObjectId, Spot, TargetCandidate, TeamId,
};

/// In a large colony only the nearest are asked, since each has to rank all its options.
const MOST_ASKED: usize = 40;

#[derive(Clone, Debug, PartialEq)]
pub enum WorkSubject {
    /// Whatever is there.
    At(Pos),
    /// A team's stock target, by the name of its goods.
    Stock(TeamId, String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct WorkQuestion {
    pub subject: WorkSubject,
    /// Only this kind of work on it.
    pub task: Option<TaskKind>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RankedWorker {
    pub npc: NpcId,
    pub name: String,
    pub goal: String,
    pub is_on_it: bool,
    /// The goal's place among all that the NPC could do.
    pub rank: Option<usize>,
    pub score: Option<f32>,
    /// Its chance, or why it has none.
    pub standing: String,
}

#[derive(Clone, Copy)]
enum Subject<'a> {
    Object(ObjectId, &'a Object),
    Stock(GoodsId),
    /// An NPC or a tile, and the mark on it.
    Marked(Markable, Mark),
}

/// How close an NPC is to doing the work through one goal, closest first. Each NPC is reported by its closest
/// goal.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Nearness {
    OnIt,
    Ranked,
    RuledOut,
    Hindered,
    PassedOver,
    GoalRuledOut,
    Unable,
}

impl Subject<'_> {
    fn is(self, spot: Option<Spot>) -> bool {
        matches!((self, spot), (Self::Object(id, _), Some(spot)) if spot.object == id)
    }

    fn is_target(self, target: crate::world::Target) -> bool {
        self.is(target.spot())
            || matches!(self, Self::Marked(thing, _) if Markable::of(target) == Some(thing))
    }

    fn is_served_by(self, aim: &TargetCandidate) -> bool {
        matches!(self, Self::Stock(goods) if aim.demand == Demand::Stock(goods))
            || self.is_target(aim.target)
            || [aim.target.spot(), aim.source, aim.destination].into_iter().any(|spot| self.is(spot))
    }

    fn is_in_plan(self, activity: &Activity) -> bool {
        let stops = activity
            .plan
            .iter()
            .flat_map(|plan_step| plan_step.binding.sources.iter().chain(&plan_step.binding.destinations));
        self.is_served_by(&activity.aim) || stops.into_iter().any(|stop| self.is(Some(stop.spot)))
    }

    /// Whether a goal could have anything to do with it.
    fn concerns(self, goal: &Goal, rules: &Rules) -> bool {
        let object = match self {
            Self::Object(_, object) => object,
            Self::Marked(_, mark) => {
                return matches!(goal.target, TargetSpec::Mark(id) if mark.kind == MarkKind::Defined(id));
            }
            Self::Stock(goods) => {
                let way = jobs::way_to_get(goods, rules);
                return goal.target.task() == Some(way) || jobs::supplied(goal, goods, rules).is_some();
            }
        };
        let (kind, is_site) = (&rules.kinds[object.kind], object.site.is_some());
        match goal.target {
            _ if object.missing(rules).any(|(goods, _)| jobs::supplied(goal, goods, rules).is_some()) => true,
            TargetSpec::Task(task) => jobs::of(task).concerns(object, rules),
            TargetSpec::Mark(mark) => object.marks.iter().any(|it| it.kind == MarkKind::Defined(mark)),
            ref target @ TargetSpec::Object { .. } => {
                !is_site && target.kinds().any(|kind| kind == object.kind)
            }
            TargetSpec::Item { goods, carried: false, .. } => {
                let grows = kind.harvest.is_some_and(|harvest| rules.covers(goods, harvest.item));
                !is_site && (grows || object.holds.count_of(goods, rules) > 0)
            }
            _ => false,
        }
    }
}

impl Sim {
    /// Those who are on it, then those who would be, by score, then those who are ruled out.
    /// Empty if no goal has any use for it.
    pub fn rank_workers(&self, question: &WorkQuestion) -> Vec<RankedWorker> {
        let (world, rules) = (self.world(), &self.world().rules);
        let marked_at = |at| {
            let mut marks = world.state.teams.ids().flat_map(|team| world.marks_off_objects(team));
            marks
                .find(|&(_, place, _)| place == at)
                .filter(|_| question.task.is_none_or(|task| task == TaskKind::Marked))
        };
        let (subject, team, near) = match question.subject {
            WorkSubject::At(at) if let Some((thing, _, mark)) = marked_at(at) => {
                (Subject::Marked(thing, mark), Some(mark.team), Some(at))
            }
            WorkSubject::At(at) => match world.object_at(at) {
                Some((id, object)) => (Subject::Object(id, object), None, Some(at)),
                None => return Vec::new(),
            },
            WorkSubject::Stock(team, ref goods) => match rules.names.goods.find(goods) {
                Some(goods) => (Subject::Stock(goods), Some(team), None),
                None => return Vec::new(),
            },
        };
        let is_asked = |goal: &Goal| {
            let task = question.task.filter(|task| !matches!(task, TaskKind::Marked | TaskKind::Supply));
            task.map_or_else(|| subject.concerns(goal, rules), |task| goal.target.task() == Some(task))
        };
        let goals: Vec<GoalId> =
            rules.goals.iter().filter(|(_, goal)| is_asked(goal)).map(|(id, _)| id).collect();
        let mut asked: Vec<_> = world
            .living()
            .filter(|(_, npc)| team.map_or(npc.membership != Membership::Wild, |team| team == npc.team))
            .collect();
        asked.sort_by_key(|(_, npc)| {
            (
                !npc.activity.as_ref().is_some_and(|it| subject.is_in_plan(it)),
                near.map(|at| at.distance(npc.at)),
            )
        });
        let worker = |(id, _)| {
            let explanation = self.explain_now(id)?;
            let stances = goals.iter().map(|&goal| self.stance(id, goal, subject, &explanation));
            stances.min_by_key(|(nearness, worker)| (*nearness, worker.rank)).map(|(_, worker)| worker)
        };
        let mut workers: Vec<RankedWorker> = asked.into_iter().take(MOST_ASKED).filter_map(worker).collect();
        workers.sort_by(|a, b| {
            let place = |it: &RankedWorker| (!it.is_on_it, it.rank.is_none());
            place(a).cmp(&place(b)).then(b.score.unwrap_or(0.0).total_cmp(&a.score.unwrap_or(0.0)))
        });
        workers
    }

    /// Whether one NPC would do the work through one goal, and why not.
    fn stance(
        &self,
        id: NpcId,
        goal: GoalId,
        subject: Subject,
        explanation: &Explanation,
    ) -> (Nearness, RankedWorker) {
        let (world, view) = (self.world(), self.scene().view(id));
        let (npc, definition) = (view.me, &world.rules.goals[goal]);
        let is_on_it = npc.activity.as_ref().is_some_and(|it| it.goal == goal && subject.is_in_plan(it));
        let candidates = explanation.of_goal(&definition.name);
        let is_about_it = |it: &&&Candidate| {
            it.aim.map_or(subject.is_target(it.aimed_at), |aim| subject.is_served_by(&aim))
        };
        let about_it = candidates.iter().find(is_about_it);
        let in_general = candidates.first().filter(|it| it.rank.is_none());
        let is_unable =
            in_general.is_some_and(|it| matches!(it.cause, Some(Reason::NoRole | Reason::RoleInactive(_))));
        let (nearness, standing) = match (about_it, in_general, subject) {
            _ if is_on_it => (Nearness::OnIt, "is on it".to_owned()),
            (Some(candidate), ..) => (
                if candidate.rank.is_some() { Nearness::Ranked } else { Nearness::RuledOut },
                candidate.standing(),
            ),
            (_, Some(candidate), _) if is_unable => (Nearness::Unable, candidate.standing()),
            (.., Subject::Object(_, object)) if let Err(reason) = view.may(Access::Use, object.team) => {
                (Nearness::Hindered, reason.describe(definition, &view.tags, &world.rules, world))
            }
            (.., Subject::Object(_, object)) if view.known_at(object.at).is_none() => {
                (Nearness::Hindered, "does not know of it".to_owned())
            }
            (.., Subject::Object(_, Object { site: Some(site), .. })) if let Some(waiting) = site.waiting => {
                (Nearness::Hindered, waiting.describe(&world.rules))
            }
            (.., Subject::Marked(_, Mark { waiting: Some(waiting), .. })) => {
                (Nearness::Hindered, waiting.describe(&world.rules))
            }
            (_, Some(candidate), _) => (Nearness::GoalRuledOut, candidate.standing()),
            _ => {
                let appraisal = appraise(&view, goal);
                let rejected = appraisal.rejected.iter().find(|(target, _)| subject.is_target(*target));
                let pruned = appraisal
                    .scored
                    .iter()
                    .any(|(aim, _)| subject.is_served_by(aim))
                    .then_some(Reason::Pruned);
                let words = |reason: Reason| reason.describe(definition, &view.tags, &world.rules, world);
                (
                    Nearness::PassedOver,
                    rejected
                        .map(|&(_, reason)| reason)
                        .or(pruned)
                        .map_or_else(|| "would do such work elsewhere".to_owned(), words),
                )
            }
        };
        let worker = RankedWorker {
            npc: id,
            name: npc.name.to_string(),
            goal: definition.name.clone(),
            is_on_it,
            rank: about_it.and_then(|candidate| candidate.rank),
            score: about_it.and_then(|candidate| candidate.score),
            standing,
        };
        (nearness, worker)
    }
}
