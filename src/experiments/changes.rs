//! The changes that might get a goal done more often. They come from what stood in its way, and from what it uses.

use super::why_not::{Hindrance, Kind, Sort, WhyNot};
use crate::base::text::{reading, spaced};
use crate::beliefs::Reason;
use crate::experiments::means::answers_need;
use crate::experiments::{Course, provisions};
use crate::rules::{GaugeId, Goal, GoalId, GoodsId, PolicyOrder, Rules, TargetSpec, TaskKind};
use crate::systems::Scene;
use crate::world::{Order, TeamId};

const TEAM: TeamId = TeamId::PLAYER;

/// The changes that might get a goal done more often, the most promising first.
pub fn worth_trying(tally: &WhyNot, id: GoalId, scene: &Scene) -> Vec<Course> {
    let (rules, team) = (&*scene.world.rules, &scene.world.state.teams[TEAM]);
    let goal = &rules.goals[id];
    let worker = provisions::someone_for(scene, |it| it.name == goal.name);
    let is_common = |it: &&Hindrance| 8 * tally.extent_of(it) >= tally.count_of(Sort::InTheWay);
    let mut obstacles = Vec::from_iter(tally.of_sort(Sort::InTheWay).filter(is_common));
    obstacles.sort_by_key(|it| std::cmp::Reverse(tally.extent_of(it)));
    obstacles.dedup_by(|a, b| a.kind == b.kind);
    // Nothing else can help while what it needs cannot be built.
    if let (Some(Kind::RuledOut(Reason::KnowsNone)), TargetSpec::Object { kind, .. }) =
        (obstacles.first().map(|it| &it.kind), &goal.target)
        && scene.lock_on_building(TEAM, *kind).is_some()
    {
        return Vec::new();
    }
    let answers = obstacles.iter().flat_map(|it| match &it.kind {
        Kind::RuledOut(reason) => against(*reason, goal, scene),
        Kind::Outscored => more_weight(tally, id, scene),
        Kind::BeatenByUrgency(rival) => relief_from(rival, scene),
        Kind::Vetoed(_) | Kind::Worthless => Vec::new(),
    });
    let mut courses: Vec<Course> = match worker {
        // A job that no one holds may also have no work posted, so both are tried together too.
        Some(worker) => {
            let with_work =
                work_for(goal, scene).into_iter().map(|work| Course::together([worker.clone(), work]));
            [worker.clone()].into_iter().chain(with_work).collect()
        }
        None => answers.collect(),
    };
    if !courses.is_empty() || tally.count_of(Sort::InTheWay) > 0 {
        courses.splice(
            courses.len().min(1)..courses.len().min(1),
            fuel_of(goal, rules).map(|it| supply(it, scene)),
        );
        courses.extend((!team.has_steward).then(|| Course::of(Order::Steward(true), rules)));
    }
    let for_its_need = need_of(goal, rules).and_then(|need| provisions::preparations(scene, need));
    courses.splice(0..0, for_its_need.filter(|_| tally.is_an_emergency(rules)));
    let mut seen = Vec::new();
    courses.retain(|course| {
        let is_new = !seen.contains(&course.text);
        seen.push(course.text.clone());
        is_new && (course.changes_the_rules() || course.can_be_taken(scene))
    });
    courses
}

fn supply(goods: GoodsId, scene: &Scene) -> Course {
    Course::together(provisions::goods(scene, goods))
}

/// The goods that refill the object which a goal aims at.
fn fuel_of(goal: &Goal, rules: &Rules) -> Option<GoodsId> {
    let TargetSpec::Object { kind, .. } = goal.target else { return None };
    rules.kinds[kind].reserve.as_ref()?.items.first().map(|&(item, _)| item.into())
}

fn against(reason: Reason, goal: &Goal, scene: &Scene) -> Vec<Course> {
    let rules = &scene.world.rules;
    match (reason, &goal.target) {
        (Reason::NoSource(goods) | Reason::Unsupplied(goods) | Reason::NeededForSite(goods), _) => {
            vec![supply(goods, scene)]
        }
        (Reason::RunOut, _) => fuel_of(goal, rules).map(|it| supply(it, scene)).into_iter().collect(),
        (Reason::NoRoom | Reason::PackFull, _) => {
            let stores = rules.kinds.iter().filter(|(_, kind)| kind.is_container());
            stores.filter_map(|(id, _)| provisions::building(scene, id)).take(1).collect()
        }
        (_, &TargetSpec::Object { kind, .. }) if goal.task().is_none() => {
            provisions::building(scene, kind).into_iter().collect()
        }
        (_, &TargetSpec::Item { goods, .. }) => vec![supply(goods, scene)],
        _ => work_for(goal, scene),
    }
}

/// Orders that put its sort of work on the board, out of those that the steward would give.
fn work_for(goal: &Goal, scene: &Scene) -> Vec<Course> {
    const MOST: usize = 2;
    let rules = &*scene.world.rules;
    let yields = |goods| {
        let mut made = rules.recipes.values().filter(|it| goal.takes(it)).flat_map(|it| &it.makes);
        goal.task() == Some(TaskKind::Gather) && provisions::is_gathered(goods, rules)
            || made.any(|&(item, _)| rules.covers(goods, item))
    };
    let proposals = scene.proposals(TEAM);
    let offered = proposals.iter().filter_map(|proposal| match rules.policies[proposal.policy].order {
        PolicyOrder::Stock(goods) => yields(goods).then(|| supply(goods, scene)),
        _ if proposal.is_so => None,
        PolicyOrder::Build(..) | PolicyOrder::Plan(..) | PolicyOrder::Room(_)
            if matches!(goal.task(), Some(TaskKind::Build | TaskKind::Haul)) =>
        {
            Course::proposed(scene, proposal)
        }
        PolicyOrder::Mark(mark) | PolicyOrder::Streets(mark) | PolicyOrder::Floors(mark)
            if matches!(goal.target, TargetSpec::Mark(aimed_at) if aimed_at == mark) =>
        {
            Course::proposed(scene, proposal)
        }
        _ => None,
    });
    let supplied = goal.supplies.iter().take(1).map(|&(item, _)| supply(item.into(), scene));
    supplied.chain(offered).take(MOST).collect()
}

/// A high priority for its job, and a greater weight in the rules.
fn more_weight(tally: &WhyNot, id: GoalId, scene: &Scene) -> Vec<Course> {
    const MOST_HANDS: usize = 3;
    let rules = &scene.world.rules;
    let job = rules.roles.position(|role| role.is_job && role.goals.contains(&id));
    let priority = job.and_then(|job| {
        let course = provisions::hands(scene, job, MOST_HANDS, |_, npc| provisions::holds(npc, job))?;
        Some(Course { text: format!("a high priority for {}", course.text), ..course })
    });
    let weight = tally.better_weight(id, rules).map(|it| Course {
        text: format!("a weight of {} for {} in the rules", reading(it.weight), spaced(&tally.goal)),
        orders: vec![Order::Tune(rules.with_weight(id, it.weight))],
    });
    priority.into_iter().chain(weight).collect()
}

/// Orders that provide for the need behind `rival`, a goal that kept winning by being urgent.
fn relief_from(rival: &str, scene: &Scene) -> Vec<Course> {
    const MOST: usize = 2;
    let rules = &*scene.world.rules;
    let Some(rival) = rules.names.goals.find(rival).map(|id| &rules.goals[id]) else { return Vec::new() };
    need_of(rival, rules).into_iter().flat_map(|need| provisions::for_need(scene, need)).take(MOST).collect()
}

fn need_of(goal: &Goal, rules: &Rules) -> Option<GaugeId> {
    rules.gauges.ids().find(|&it| rules.gauges[it].motive.is_some() && answers_need(goal, it, rules))
}
