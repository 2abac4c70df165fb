//! The built-in player. It scores the rules' policies as a colonist scores goals, and carries out the
//! best with the commands that a player has. It reads only what the dashboard shows.
//!
//! It has no memory and no dice, so its orders are worked out again in a replay, and are not logged.

mod answers;
mod defences;
mod outline;
mod siting;
mod trading;
mod village;

use std::cell::LazyCell;
use std::sync::Arc;

use smallvec::SmallVec;

use village::Layout;

use super::Scene;
use crate::base::{Facing, Id, Pos, Rect};
use crate::mind::score_for_team;
use crate::rules::{
    ColonyInput, Input, KindId, MarkKind, Policy, PolicyId, PolicyOrder, RoleId, RoomPlan, Siting,
};
use crate::utility::Reading;
use crate::world::{Command, Event, Npc, Order, Priority, TeamId};

/// It gives one order in this many ticks at most, which at normal speed is about as fast as a person.
const ORDER_EVERY: u32 = 20;
/// A stock target that is within this share of what is wanted is left as it is.
const NEAR_ENOUGH: f32 = 0.15;
/// Finding a place is expensive, so one turn looks for no more than this many.
const MOST_SITINGS: usize = 6;
const MOST_PLOTS_KEPT: usize = 2;

#[derive(Clone, Debug)]
pub struct Proposal {
    pub policy: PolicyId,
    pub score: f32,
    pub readings: SmallVec<[Reading; 6]>,
    pub has: u32,
    pub wants: u32,
    pub is_so: bool,
    /// It is not yet so, and scores at least the minimum.
    pub is_due: bool,
}

pub fn run(scene: &mut Scene) {
    for team in scene.world.state.teams.ids() {
        if scene.world.state.teams[team].has_steward && scene.world.now().is_turn(ORDER_EVERY, team.index()) {
            take_turn(scene, team);
        }
    }
}

fn take_turn(scene: &mut Scene, team: TeamId) {
    let (rules, name) = (Arc::clone(&scene.world.rules), scene.world.state.teams[team].name.clone());
    let answer =
        answers::next_answer(scene, team).filter(|_| scene.world.state.teams[team].is_left_to_steward());
    if answer.is_some_and(|order| scene.command(&Command { team: Some(name.clone()), order }).is_ok()) {
        return;
    }
    let (proposals, kept, mut sitings) = (scene.propose(team, false), std::cell::OnceCell::new(), 0);
    for proposal in proposals.iter().filter(|proposal| proposal.is_due) {
        let policy = &rules.policies[proposal.policy];
        // A steward who leaves questions to the player also leaves trade and the front line to them.
        if scene.world.state.teams[team].is_consulted
            && matches!(
                policy.order,
                PolicyOrder::Buy(..) | PolicyOrder::Sell(..) | PolicyOrder::Build(_, Siting::Front)
            )
        {
            continue;
        }
        if matches!(policy.order, PolicyOrder::Build(..) | PolicyOrder::Room(_)) {
            sitings += 1;
            if sitings > MOST_SITINGS {
                continue;
            }
        }
        let orders = orders_for(scene, team, policy, proposal, || {
            kept.get_or_init(|| plots_wanted(scene, team, &proposals))
        });
        let at = orders.first().and_then(|order| order.places().first().copied());
        let given =
            orders.into_iter().map(|order| scene.command(&Command { team: Some(name.clone()), order }));
        if given.filter(Result::is_ok).count() > 0 {
            return scene.world.emit(Event::StewardOrdered {
                team,
                policy: policy.name.clone(),
                text: policy.about.clone(),
                at,
            });
        }
    }
}

impl Scene {
    /// What a steward makes of each policy now: those that are due first, and the best of them first.
    pub fn proposals(&self, team: TeamId) -> Vec<Proposal> {
        self.propose(team, true)
    }

    /// The orders that carry out a proposal. There are none if there is nowhere to build, or no one to ask.
    pub fn orders_for_proposal(&self, team: TeamId, proposal: &Proposal) -> Vec<Order> {
        let none_kept = Vec::new();
        orders_for(self, team, &self.world.rules.policies[proposal.policy], proposal, || &none_kept)
    }

    /// Where the steward would put one of these.
    pub fn order_to_build(&self, team: TeamId, kind: KindId) -> Option<Order> {
        let sitings = [Siting::Yard, Siting::Anywhere].into_iter();
        let places = sitings.filter_map(|siting| siting::for_building(self, team, kind, siting, &[]));
        let mut orders = places.map(|at| Order::build_one(&self.world.rules.kinds[kind].name, at));
        orders.find(|order| self.check(&order.clone().into()).is_ok())
    }

    fn propose(&self, team: TeamId, includes_done: bool) -> Vec<Proposal> {
        let Some((representative, _)) = self.world.members(team).next() else { return Vec::new() };
        let view = self.view(representative);
        let layout = LazyCell::new(|| Layout::survey(self, team));
        let propose = |(id, policy): (PolicyId, &Policy)| {
            // Surveying costs more than scoring, so a policy that scores too little is not surveyed.
            let is_expensive = matches!(
                policy.order,
                PolicyOrder::Plan(..)
                    | PolicyOrder::Perimeter(..)
                    | PolicyOrder::Streets(_)
                    | PolicyOrder::Floors(_)
                    | PolicyOrder::Mark(_)
                    | PolicyOrder::Build(_, Siting::Front | Siting::Rear)
            );
            if is_expensive
                && !includes_done
                && score_for_team(&view, &policy.scoring).0 < view.selector_settings().minimum
            {
                return None;
            }
            let wants = match policy.order {
                PolicyOrder::Shelter(on) => on.into(),
                // A third of one colonist is still one.
                _ => match self.read_for(team, &policy.count) {
                    ..=0.0 => 0,
                    count => count.round().max(1.0) as u32,
                },
            };
            let has = self.measured(team, policy.order, || layout.as_ref());
            let is_so = match policy.order {
                PolicyOrder::Build(..)
                | PolicyOrder::Room(_)
                | PolicyOrder::Plan(..)
                | PolicyOrder::Job(_)
                | PolicyOrder::Buy(..) => has >= wants,
                PolicyOrder::Perimeter(..)
                | PolicyOrder::Streets(_)
                | PolicyOrder::Floors(_)
                | PolicyOrder::Mark(_) => has > 0,
                PolicyOrder::Dismantle(_) | PolicyOrder::Sell(..) => has <= wants,
                PolicyOrder::Stock(goods) => {
                    // The steward gives no priorities, so a high one is the player's.
                    let mut targets = self.world.state.teams[team].targets.iter();
                    has.abs_diff(wants) as f32 <= wants as f32 * NEAR_ENOUGH
                        || has > wants && targets.any(|it| it.goods == goods && it.priority == Priority::High)
                }
                PolicyOrder::Shelter(_) => has == wants,
            };
            let (score, readings) =
                (includes_done || !is_so).then(|| score_for_team(&view, &policy.scoring))?;
            Some(Proposal {
                policy: id,
                score,
                readings,
                has,
                wants,
                is_so,
                is_due: !is_so && score >= view.selector_settings().minimum,
            })
        };
        let mut proposals = Vec::from_iter(self.world.rules.policies.iter().filter_map(propose));
        proposals.sort_by(|a, b| b.is_due.cmp(&a.is_due).then(b.score.total_cmp(&a.score)));
        proposals
    }

    /// How much the team already has of what a policy orders.
    fn measured<'a>(
        &'a self,
        team: TeamId,
        order: PolicyOrder,
        layout: impl FnOnce() -> Option<&'a Layout<'a>>,
    ) -> u32 {
        let (world, counted) = (&self.world, |input| self.read_for(team, &Input::Colony(input)) as u32);
        match order {
            PolicyOrder::Build(kind, siting @ (Siting::Front | Siting::Rear)) => {
                self.open_centre(team).map_or(0, |centre| defences::count(self, team, centre, kind, siting))
            }
            PolicyOrder::Build(kind, Siting::Indoors) => counted(ColonyInput::OrderedIndoors(kind)),
            PolicyOrder::Build(kind, _) | PolicyOrder::Room(RoomPlan { door: kind, .. }) => {
                counted(ColonyInput::Ordered(kind))
            }
            PolicyOrder::Dismantle(kind) => {
                world.ordered(team, kind).filter(|it| it.site.is_none() && it.mark_of(team).is_none()).count()
                    as u32
            }
            PolicyOrder::Plan(plan, _) => layout().map_or(0, |it| it.whole(plan)),
            PolicyOrder::Perimeter(wall, gate) => {
                layout().is_some_and(|it| it.orders_for_perimeter(wall, gate).is_empty()).into()
            }
            PolicyOrder::Streets(mark) => {
                layout().is_some_and(|it| it.orders_for_streets(mark).is_empty()).into()
            }
            PolicyOrder::Floors(mark) => {
                layout().is_some_and(|it| it.orders_for_floors(mark).is_empty()).into()
            }
            PolicyOrder::Mark(mark) => siting::for_mark(self, team, mark).is_none().into(),
            PolicyOrder::Buy(item, _) | PolicyOrder::Sell(item, _) => {
                self.read_for(team, &Input::Stock(item.into())) as u32
            }
            PolicyOrder::Stock(goods) => world.state.teams[team].target_of(goods),
            PolicyOrder::Job(role) => {
                world.members(team).filter(|(_, npc)| holds(npc, role) && self.can_work(npc, role)).count()
                    as u32
            }
            PolicyOrder::Shelter(_) => world.state.teams[team].is_sheltering.into(),
        }
    }

    fn can_work(&self, npc: &Npc, role: RoleId) -> bool {
        self.world.rules.roles[role].when.matches(&self.world.tags_of(npc))
    }
}

fn holds(npc: &Npc, role: RoleId) -> bool {
    npc.roles.iter().any(|&(held, _)| held == role)
}

/// Where the rooms that are still wanted will go. Building there would undo the work of clearing them.
fn plots_wanted(scene: &Scene, team: TeamId, proposals: &[Proposal]) -> Vec<Rect> {
    let sizes =
        proposals.iter().filter_map(|proposal| match scene.world.rules.policies[proposal.policy].order {
            PolicyOrder::Room(RoomPlan { size, .. }) if !proposal.is_so => Some(size),
            _ => None,
        });
    sizes.take(MOST_PLOTS_KEPT).filter_map(|size| Some(siting::for_room(scene, team, size)?.area)).collect()
}

/// The orders that carry out a policy. There are none if there is nowhere to build, or no one to ask.
fn orders_for<'a>(
    scene: &Scene,
    team: TeamId,
    policy: &Policy,
    &Proposal { has, wants, .. }: &Proposal,
    kept: impl FnOnce() -> &'a Vec<Rect>,
) -> Vec<Order> {
    let (world, rules) = (&scene.world, &scene.world.rules);
    let build = |kind, at: Pos, to: Pos| Order::Build {
        kind: rules.names.kinds[kind].to_owned(),
        at,
        to,
        facing: Facing::North,
        filled: false,
    };
    let laid_out =
        |orders: &dyn Fn(Layout) -> Vec<Order>| Layout::survey(scene, team).map(orders).unwrap_or_default();
    let order = match policy.order {
        PolicyOrder::Plan(plan, is_outskirts) => {
            return laid_out(&|it| it.orders_for_plan(plan, is_outskirts));
        }
        PolicyOrder::Perimeter(wall, gate) => return laid_out(&|it| it.orders_for_perimeter(wall, gate)),
        PolicyOrder::Streets(mark) => return laid_out(&|it| it.orders_for_streets(mark)),
        PolicyOrder::Floors(mark) => return laid_out(&|it| it.orders_for_floors(mark)),
        PolicyOrder::Mark(mark) => siting::for_mark(scene, team, mark).map(|at| Order::Mark {
            mark: MarkKind::Defined(mark).name(rules).to_owned(),
            at,
            to: at,
        }),
        PolicyOrder::Buy(item, limit) | PolicyOrder::Sell(item, limit) => {
            trading::best_trade(scene, item, (wants as i32).saturating_sub_unsigned(has), limit)
        }
        PolicyOrder::Build(kind, _) if scene.lock_on_building(team, kind).is_some() => None,
        PolicyOrder::Build(kind, Siting::Crossing) => {
            return siting::for_crossing(scene, team, kind)
                .into_iter()
                .map(|at| build(kind, at, at))
                .collect();
        }
        PolicyOrder::Build(kind, siting) => {
            siting::for_building(scene, team, kind, siting, kept()).map(|at| build(kind, at, at))
        }
        PolicyOrder::Room(RoomPlan { size, wall, door }) => {
            let Some(plot) = siting::for_room(scene, team, size) else { return Vec::new() };
            let (at, to) = (plot.area.at, plot.area.last());
            return match plot.obstacles {
                None => vec![build(door, plot.door, plot.door), build(wall, at, to)],
                Some(marks) => marks
                    .into_iter()
                    .map(|mark| Order::Mark { mark: mark.name(rules).to_owned(), at, to })
                    .collect(),
            };
        }
        PolicyOrder::Dismantle(kind) => {
            let standing =
                world.ordered(team, kind).filter(|it| it.site.is_none() && it.mark_of(team).is_none());
            standing.map(|object| object.at).min().map(|at| Order::Mark {
                mark: MarkKind::Dismantle.name(rules).to_owned(),
                at,
                to: at,
            })
        }
        PolicyOrder::Stock(goods) => {
            Some(Order::Stock { item: rules.names.goods[goods].to_owned(), count: wants, priority: None })
        }
        PolicyOrder::Job(role) => {
            let free = world
                .members(team)
                .map(|(_, npc)| npc)
                .filter(|npc| !holds(npc, role) && scene.can_work(npc, role));
            let least_busy = free
                .min_by_key(|npc| npc.roles.iter().filter(|&&(held, _)| rules.roles[held].is_job).count());
            least_busy.map(|npc| Order::Role {
                npc: npc.name.to_string(),
                role: rules.roles[role].name.clone(),
                priority: Some(Priority::Normal),
            })
        }
        PolicyOrder::Shelter(on) => Some(Order::Shelter(on)),
    };
    order.into_iter().collect()
}
