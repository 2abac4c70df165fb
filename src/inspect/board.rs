//! The task board as a list that a person can read: who holds each task, or why it waits.

use serde::Serialize;

use super::{WorkQuestion, WorkSubject};
use crate::sim::Sim;
use crate::base::Pos;
use crate::base::text::spaced;
use crate::mind::{NpcView, ObjectQuery, recipes_for};
use crate::rules::{GoodsId, MarkKind, TaskKind};
use crate::world::{
    Claimed, Demand, IndexKey, Npc, Object, ObjectId, Order, Priority, StockTarget, Subject, TeamId, Waiting,
    World,
};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Task {
    pub kind: TaskKind,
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
    /// The stock target that it serves.
    #[serde(skip)]
    stock: Option<(String, u32)>,
}

impl Task {
    /// For asking who would do it.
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
            None => self.at.map(|at| Order::Prioritise { at, to: at, priority }),
        }
    }
}

impl Sim {
    /// Those that are held, then those that are open or waiting. Nothing is worked out before it is
    /// asked for, so the first screenful of a long board is cheap.
    pub fn tasks(&self, team: TeamId) -> impl Iterator<Item = Task> {
        let board = Board { scene: self.scene(), world: self.world(), team };
        let world = board.world;
        let objects = move |shelf| {
            world.index.list(team, shelf).into_iter().filter_map(|id| Some((id, world.object(id)?)))
        };
        let held = world
            .living()
            .filter(move |(_, npc)| npc.team == team)
            .filter_map(move |(_, npc)| board.held(npc));
        held.chain(world.state.teams[team].targets.iter().filter_map(move |target| board.for_stock(target)))
            .chain(objects(IndexKey::Ordered).flat_map(move |(id, object)| board.ordered(id, object)))
            .chain(objects(IndexKey::Untidy).flat_map(move |(id, object)| board.untidy(id, object)))
    }
}

#[derive(Clone, Copy)]
struct Board<'a> {
    scene: &'a crate::systems::Scene,
    world: &'a World,
    team: TeamId,
}

impl Board<'_> {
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
            item: goods.map(|goods| self.world.rules.names.goods[goods].to_owned()),
            count,
            purpose: spaced(purpose),
            at,
            priority: Priority::Normal,
            team: self.world.state.teams[self.team].name.clone(),
            holder: None,
            waiting: None,
            stock: None,
        }
    }

    fn explained(self, task: Task, priority: Priority, waiting: Option<Waiting>) -> Task {
        Task { priority, waiting: waiting.map(|waiting| waiting.describe(&self.world.rules)), ..task }
    }

    fn stock(self, goods: GoodsId) -> Option<(String, u32)> {
        let target = self.world.state.teams[self.team].targets.iter().find(|target| target.goods == goods)?;
        Some((self.world.rules.names.goods[goods].to_owned(), target.count))
    }

    fn way_to_get(self, goods: GoodsId) -> TaskKind {
        if self.world.rules.is_grown(goods) { TaskKind::Gather } else { TaskKind::Craft }
    }

    fn claimed(self, id: ObjectId, counts: impl Fn(Claimed) -> bool) -> u32 {
        let claims = self.world.state.claims.on(Subject::Object(id)).iter();
        claims.filter(|claim| claim.team == self.team && counts(claim.what)).map(|claim| claim.count).sum()
    }

    fn held(self, npc: &Npc) -> Option<Task> {
        let (rules, activity) = (&self.world.rules, npc.activity.as_ref()?);
        let (kind, aim) = (rules.goals[activity.goal].target.task()?, &activity.aim);
        let served =
            if aim.demand == Demand::Mark { aim.source } else { aim.destination.or(aim.target.spot()) };
        let (purpose, at, stock) = match aim.demand {
            Demand::Stock(goods) => ("stock", None, self.stock(goods)),
            _ => (
                served.map_or("ground", |spot| &rules.kinds[spot.kind].name),
                served.map(|spot| spot.area.at),
                None,
            ),
        };
        let count = activity.plan.last().map_or(0, |plan_step| plan_step.binding.count);
        let task = self.task(kind, aim.item.map(GoodsId::from), count, purpose, at);
        Some(Task { priority: aim.priority, holder: Some(npc.name.to_string()), stock, ..task })
    }

    fn for_stock(self, target: &StockTarget) -> Option<Task> {
        let (world, rules) = (self.world, &self.world.rules);
        let pending = world.state.claims.pending(self.team, rules.items_of(target.goods), None);
        let expected = world.index.owned(self.team, target.goods, rules) + pending.gain - pending.spend;
        let open = i64::from(target.count) - expected.max(0);
        let task = self.task(self.way_to_get(target.goods), Some(target.goods), open as u32, "stock", None);
        let waiting = || {
            target.waiting.or_else(|| self.is_unripe(target.goods).then_some(Waiting::Growing(target.goods)))
        };
        (open > 0).then(|| {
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
        let mut members = self.world.members(self.team).map(|(id, _)| self.scene.view(id));
        rules.is_grown(goods)
            && recipes_for(goods, rules).next().is_none()
            && !members.by_ref().take(MOST_ASKED).any(knows_ripe)
            && members.next().is_none()
    }

    fn ordered(self, id: ObjectId, object: &Object) -> Vec<Task> {
        let rules = &self.world.rules;
        let task = |kind, goods, count| {
            self.task(kind, goods, count, &rules.kinds[object.kind].name, Some(object.at))
        };
        let is_free = self.claimed(id, |what| matches!(what, Claimed::Work(_))) == 0;
        let mut tasks = Vec::new();
        if let Some(site) = &object.site {
            for (goods, missing) in object.missing(rules) {
                let coming = self.claimed(
                    id,
                    |what| matches!(what, Claimed::Deliver(_, item) if rules.covers(goods, item)),
                );
                let kind = if self.world.index.owned(self.team, goods, rules) > 0 {
                    TaskKind::Haul
                } else {
                    self.way_to_get(goods)
                };
                if missing > coming {
                    tasks.push(task(kind, Some(goods), missing - coming));
                }
            }
            if is_free && object.work_open(rules) > 0 {
                tasks.push(task(TaskKind::Build, None, 0));
            }
            return tasks.into_iter().map(|task| self.explained(task, site.priority, site.waiting)).collect();
        }
        let Some(mark) = object.mark_of(self.team) else { return tasks };
        if mark.kind == MarkKind::Dismantle {
            if is_free {
                tasks.push(task(TaskKind::Dismantle, None, 0));
            }
        } else {
            tasks.extend(object.holds.iter().filter_map(|(item, count)| {
                let open = count.saturating_sub(self.claimed(id, |what| matches!(what, Claimed::Take(..))));
                (open > 0).then(|| task(TaskKind::Gather, Some(item.into()), open))
            }));
        }
        tasks.into_iter().map(|task| self.explained(task, mark.priority, mark.waiting)).collect()
    }

    /// A pile that no store has room for is not a task: it is where those goods are kept.
    fn untidy(self, id: ObjectId, object: &Object) -> Vec<Task> {
        let (world, rules) = (self.world, &self.world.rules);

        let tidying = object.misplaced(rules).filter_map(|(item, count)| {
            let open = count.saturating_sub(self.claimed(id, |what| what == Claimed::Take(id, item)));
            let stores = world
                .index
                .shelf(self.team, IndexKey::Stores(item))
                .into_iter()
                .flat_map(|stores| stores.iter());
            let has_home =
                stores.filter_map(|store| world.object(store)).any(|store| store.room_for(item, rules) > 0);
            (open > 0 && has_home).then(|| {
                self.task(
                    TaskKind::Tidy,
                    Some(item.into()),
                    open,
                    &rules.kinds[object.kind].name,
                    Some(object.at),
                )
            })
        });
        tidying.collect()
    }
}
