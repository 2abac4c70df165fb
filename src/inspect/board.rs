//! The task board as a list that a person can read: who holds each task, or why it waits.

use serde::Serialize;

use super::{WorkQuestion, WorkSubject};
use crate::base::Pos;
use crate::base::text::spaced;
use crate::beliefs::{NpcView, ObjectQuery};
use crate::jobs::{self, Survey, recipes_for};
use crate::rules::{GoodsId, MarkedOn, Rules, TargetSpec, TaskKind};
use crate::sim::Sim;
use crate::world::{
    Demand, Markable, Npc, ObjectId, Order, Posting, Priority, StockTarget, TeamId, Topic, Waiting, World,
};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Task {
    pub kind: TaskKind,
    /// For a task of the kind `marked`, the name of the mark.
    pub mark: Option<String>,
    pub item: Option<String>,
    pub count: u32,
    /// What it is for: "wall", "stock".
    #[serde(rename = "for")]
    pub purpose: String,
    pub at: Option<Pos>,
    pub priority: Priority,
    pub team: String,
    pub holder: Option<String>,
    pub waiting: Option<String>,
    /// It waits for something that only the player can bring about.
    #[serde(skip)]
    pub is_stuck: bool,
    /// The stock target that it serves.
    #[serde(skip)]
    stock: Option<(String, u32)>,
    /// The sort of thing that its site or mark is on, since several can share a place.
    #[serde(skip)]
    on: MarkedOn,
}

impl Task {
    /// What is to be done: "haul", "hunt".
    pub fn verb(&self) -> &str {
        self.mark.as_deref().unwrap_or(self.kind.name())
    }

    /// The word that is shown for a task that no one holds.
    pub fn state(&self) -> &'static str {
        match self.waiting {
            Some(_) if self.is_stuck => "stuck",
            Some(_) => "later",
            None => "open",
        }
    }

    /// The goods of the stock target that it serves.
    pub fn goods(&self, rules: &Rules) -> Option<GoodsId> {
        rules.names.goods.find(&self.stock.as_ref()?.0)
    }

    /// The question "who would do this task?".
    pub fn question(&self, team: TeamId) -> Option<WorkQuestion> {
        let subject = self
            .stock
            .clone()
            .map(|(goods, _)| WorkSubject::Stock(team, goods))
            .or(self.at.map(WorkSubject::At))?;
        Some(WorkQuestion { subject, task: Some(self.kind) })
    }

    /// The order that gives whatever this task serves another priority, if it has one to change.
    pub fn with_priority(&self, priority: Priority) -> Option<Order> {
        match self.stock.clone() {
            Some((item, count)) => Some(Order::Stock { item, count, priority: Some(priority) }),
            None => self.at.map(|at| Order::Prioritise { at, to: at, on: Some(self.on), priority }),
        }
    }

    /// The order that withdraws the site or the mark that this task serves.
    pub fn cancellation(&self) -> Option<Order> {
        self.at.map(|at| Order::Cancel { at, to: at, on: Some(self.on) })
    }
}

impl Sim {
    /// A team's tasks: first the held ones, then the open and waiting ones. The iterator is lazy, so the
    /// first screenful of a long board is cheap.
    pub fn tasks(&self, team: TeamId) -> impl Iterator<Item = Task> {
        let board = TaskList { scene: self.scene(), world: self.world(), team };
        let world = board.world;
        let survey = self.scene().survey(team);
        // What the player has ordered comes before the chores.
        let is_ordered = |&id: &ObjectId| {
            world.object(id).is_some_and(|it| it.site.is_some() || it.mark_of(team).is_some())
        };
        let (ordered, chores): (Vec<_>, Vec<_>) =
            world.board.unclaimed(team).into_iter().partition(is_ordered);
        let held = world
            .living()
            .filter(move |(_, npc)| npc.team == team)
            .filter_map(move |(_, npc)| board.held(npc));
        held.chain(world.state.teams[team].targets.iter().filter_map(move |target| board.for_stock(target)))
            .chain(board.marked_elsewhere())
            .chain(ordered.into_iter().chain(chores).flat_map(move |id| board.posted(id, &survey)))
    }
}

#[derive(Clone, Copy)]
struct TaskList<'a> {
    scene: &'a crate::systems::Scene,
    world: &'a World,
    team: TeamId,
}

impl TaskList<'_> {
    fn task(
        self,
        kind: TaskKind,
        goods: Option<GoodsId>,
        count: u32,
        purpose: &str,
        at: Option<Pos>,
    ) -> Task {
        Task {
            kind,
            mark: None,
            on: MarkedOn::Object,
            item: goods.map(|goods| self.world.rules.names.goods[goods].to_owned()),
            count,
            purpose: spaced(purpose),
            at,
            priority: Priority::Normal,
            team: self.world.state.teams[self.team].name.clone(),
            holder: None,
            waiting: None,
            is_stuck: false,
            stock: None,
        }
    }

    fn explained(self, task: Task, priority: Priority, waiting: Option<Waiting>) -> Task {
        let is_stuck = waiting.is_some_and(|it| !it.is_passing());
        Task {
            priority,
            is_stuck,
            waiting: waiting.map(|waiting| waiting.describe(&self.world.rules)),
            ..task
        }
    }

    fn stock(self, goods: GoodsId) -> Option<(String, u32)> {
        let target = self.world.state.teams[self.team].targets.iter().find(|target| target.goods == goods)?;
        Some((self.world.rules.names.goods[goods].to_owned(), target.count))
    }

    fn held(self, npc: &Npc) -> Option<Task> {
        let (rules, activity) = (&self.world.rules, npc.activity.as_ref()?);
        let (kind, aim) = (rules.goals[activity.goal].task()?, &activity.aim);
        let served = if aim.demand == Demand::Mark {
            aim.target.spot()
        } else {
            aim.destination.or(aim.target.spot())
        };
        let (purpose, at, stock) = match aim.demand {
            Demand::Stock(goods) => ("stock", None, self.stock(goods)),
            Demand::Mark if served.is_none() => (
                aim.target.npc().map_or("ground", |other| &self.world.npc(other).name),
                aim.target.at(),
                None,
            ),
            _ => (
                served.map_or("ground", |spot| &rules.kinds[spot.kind].name),
                served.map(|spot| spot.area.at),
                None,
            ),
        };
        let count = activity.plan.last().map_or(0, |plan_step| plan_step.binding.count);
        let (item, count) = match aim.demand {
            Demand::Stock(goods) | Demand::Site(goods) if kind == TaskKind::Supply => {
                jobs::supplied(&rules.goals[activity.goal], goods, rules)
                    .map(|(item, count)| (Some(item), count))?
            }
            _ => (aim.item, count),
        };
        let task = self.task(kind, item.map(GoodsId::from), count, purpose, at);
        let mark = match rules.goals[activity.goal].target {
            TargetSpec::Mark(mark) => Some(rules.names.marks[mark].to_owned()),
            _ => None,
        };
        let on = mark
            .as_ref()
            .and_then(|name| rules.names.marks.find(name))
            .map_or(task.on, |id| rules.marks[id].on);
        Some(Task { mark, on, priority: aim.priority, holder: Some(npc.name.to_string()), stock, ..task })
    }

    fn for_stock(self, target: &StockTarget) -> Option<Task> {
        let (world, rules) = (self.world, &self.world.rules);
        let pending = world.state.claims.pending(self.team, rules.items_of(target.goods), None);
        let expected = world.index.owned(self.team, target.goods, rules) + pending.gain - pending.spend;
        let open = i64::from(target.count) - expected.max(0);
        let task =
            self.task(jobs::way_to_get(target.goods, rules), Some(target.goods), open as u32, "stock", None);
        let waiting = || {
            target.waiting.or_else(|| self.is_unripe(target.goods).then_some(Waiting::Growing(target.goods)))
        };
        // A small shortfall of a crop is not worth a trip, so it is not listed.
        let can_wait = rules.is_grown(target.goods) && target.can_wait(open as u32, 6);
        (open > 0 && !can_wait).then(|| {
            self.explained(Task { stock: self.stock(target.goods), ..task }, target.priority, waiting())
        })
    }

    /// Whether plants are the only way to get some goods, and all that anyone knows of are bare for now.
    /// That holds nothing up, so no review looks for it, but it is what a player would wonder about.
    fn is_unripe(self, goods: GoodsId) -> bool {
        const MOST_ASKED: usize = 32;
        let rules = &self.world.rules;
        let knows_ripe = |view: NpcView| {
            rules.items_of(goods).any(|item| {
                view.knows_any(ObjectQuery::Growing(item), |plant| view.expected(plant, item) > 0)
            })
        };
        let mut members = self.world.on_team(self.team).map(|(id, _)| self.scene.view(id));
        rules.is_grown(goods)
            && recipes_for(goods, rules).next().is_none()
            && !members.by_ref().take(MOST_ASKED).any(knows_ripe)
            && members.next().is_none()
    }

    /// The marks on NPCs and on tiles that no one has claimed.
    fn marked_elsewhere(self) -> impl Iterator<Item = Task> {
        let (world, team) = (self.world, self.team);
        let unclaimed =
            world.marks_off_objects(team).filter(move |&(thing, ..)| world.worker_on(team, thing).is_none());
        unclaimed.map(move |(thing, at, mark)| {
            let name = if let Markable::Npc(id) = thing { &world.npc(id).name } else { "ground" };
            let task = Task {
                mark: Some(mark.kind.name(&world.rules).to_owned()),
                on: thing.sort(),
                ..self.task(TaskKind::Marked, None, 0, name, Some(at))
            };
            self.explained(task, mark.priority, mark.waiting)
        })
    }

    /// The work on one object that no one has claimed.
    fn posted(self, id: ObjectId, survey: &Survey) -> Vec<Task> {
        let (world, rules, mut tasks) = (self.world, &self.world.rules, Vec::new());
        let Some(object) = world.object(id) else { return tasks };
        world.board.work_on(id, &world.state, rules, &mut |work| {
            let Posting { task, topic, priority } = work.posting;
            if work.team != self.team || work.unclaimed == 0 || !jobs::of(task).is_listed(&work, survey) {
                return;
            }
            let kind = match topic {
                Topic::Material(goods, _) if world.index.owned(self.team, goods, rules) <= 0 => {
                    jobs::way_to_get(goods, rules)
                }
                _ => task,
            };
            let count = work.goods.map_or(0, |_| work.unclaimed);
            let mark =
                if let Topic::Mark(mark) = topic { Some(rules.names.marks[mark].to_owned()) } else { None };
            let task = Task {
                mark,
                ..self.task(kind, work.goods, count, &rules.kinds[object.kind].name, Some(object.at))
            };
            tasks.push(self.explained(task, priority, work.waiting));
        });
        tasks
    }
}
