//! Taking orders back. What stood before is noted as an order is given, and undoing it gives the ordinary
//! orders that bring that back. So an undo is logged like any order, and time does not go back.

use std::collections::BTreeMap;

use super::Game;
use crate::base::english::{counted, plural, with_article};
use crate::base::text::spaced;
use crate::base::{Facing, Id, Pos, Rect, Tick};
use crate::experiments::Course;
use crate::rules::{ItemId, MarkedOn};
use crate::systems::Scene;
use crate::world::{Markable, Object, Order, Priority, TeamId, World};

const MOST_KEPT: usize = 100;
/// Changes to one stock target are undone together if each is at most this many items, within `NUDGING_LASTS`
/// ticks.
const LARGEST_NUDGE: u32 = 10;
const NUDGING_LASTS: u32 = 30;

/// One of the colony's objects. Kinds and marks go by name, since a reload may number them differently.
#[derive(Clone, PartialEq)]
struct Building {
    kind: String,
    facing: Facing,
    /// The priority of a site. A finished object has none.
    priority: Option<Priority>,
    /// What it has been told to store.
    accepts: Option<Vec<String>>,
}

type Marking = (String, Priority);

/// The colony's objects and marks in an area.
#[derive(Default)]
struct Snapshot {
    buildings: BTreeMap<Pos, Building>,
    marks: BTreeMap<Markable, Marking>,
}

impl Snapshot {
    fn of(scene: &Scene, area: Rect) -> Self {
        let (world, mut snapshot) = (&scene.world, Self::default());
        let objects = || area.tiles().filter_map(|at| world.index.occupant(at));
        for object in objects().filter_map(|id| world.object(id)) {
            snapshot.buildings.extend(building_at(world, object.at).map(|building| (object.at, building)));
        }
        let tiles =
            world.state.teams[TeamId::PLAYER].marked_tiles.keys().copied().filter(|&at| area.contains(at));
        let things =
            objects().map(Markable::Object).chain(scene.npcs_in(area).into_iter().map(Markable::Npc));
        snapshot.marks.extend(things.chain(tiles.map(Markable::Tile)).filter_map(|thing| {
            let mark = world.mark_on(TeamId::PLAYER, thing)?;
            Some((thing, (mark.kind.name(&world.rules).to_owned(), mark.priority)))
        }));
        snapshot
    }
}

fn building_at(world: &World, at: Pos) -> Option<Building> {
    let (_, object) = world.object_at(at).filter(|(_, it)| it.team == Some(TeamId::PLAYER))?;
    let kind = Some(&world.rules.kinds[object.kind]).filter(|kind| kind.build.is_some())?;
    Some(Building {
        kind: kind.name.clone(),
        facing: object.facing,
        priority: object.site.as_ref().map(|it| it.priority),
        accepts: accepted_by(object, world),
    })
}

fn accepted_by(store: &Object, world: &World) -> Option<Vec<String>> {
    let named = |item| Some(world.rules.items.get(ItemId::from_index(item))?.name.clone());
    store.accepts.as_ref().map(|items| items.iter().filter_map(named).collect())
}

/// How to bring back one thing that an order changed.
#[derive(Clone)]
enum Reversal {
    /// What was at a place before the order, and what it left there.
    Building(Pos, Option<Building>, Option<Building>),
    Mark(Markable, Option<Marking>),
    Setting(Order),
}

pub struct Undo {
    /// Completes "Undid …".
    what: String,
    /// When the order was given.
    tick: Tick,
    reversals: Vec<Reversal>,
}

/// How things stood before some orders were given.
pub struct Before {
    undo: Undo,
    snapshot: Option<(Rect, Snapshot)>,
}

impl Before {
    /// Notes what the orders may change. `None` if they cannot be undone, such as one that has a colonist do
    /// something.
    pub fn of(scene: &Scene, orders: &[Order]) -> Option<Self> {
        let what = match orders.first()? {
            Order::Build { .. } if orders.len() > 1 => "the order for a room".to_owned(),
            Order::Build { kind, at, to, .. } if at == to => {
                format!("the order for {}", with_article(&spaced(kind)))
            }
            Order::Build { kind, .. } => format!("the order for {}", plural(&spaced(kind))),
            Order::Mark { mark, .. } => format!("the order to {}", spaced(mark)),
            Order::Zone { .. } => "the change of zones".to_owned(),
            Order::Assign { .. } => "the change of owner".to_owned(),
            Order::Cancel { .. } => "the cancelling".to_owned(),
            Order::Prioritise { .. } => "the change of priority".to_owned(),
            Order::Stock { item, .. } => format!("the target for {}", spaced(item)),
            Order::Role { role, .. } if orders.len() > 1 => {
                format!("the change to everyone's job as {}", spaced(role))
            }
            Order::Role { npc, role, .. } => format!("the change to {npc}'s job as {}", spaced(role)),
            Order::Filter { at, .. } => format!("the change to the store at {at}"),
            Order::Shelter(on) => format!("{} the shelter order", if *on { "giving" } else { "lifting" }),
            Order::Consult => "appointing the steward".to_owned(),
            Order::Steward(on) => format!("{} the steward", if *on { "appointing" } else { "dismissing" }),
            _ => return None,
        };
        let former =
            |order| former_setting(scene, order).into_iter().chain(former_zones(&scene.world, order));
        let reversals = orders.iter().flat_map(former).map(Reversal::Setting).collect();
        let placed = orders.iter().filter(|order| !matches!(order, Order::Filter { .. }));
        let corners = placed.flat_map(Order::places).map(|at| at.clamped(scene.world.size()));
        // A footprint reaches past its corner.
        let area = corners
            .map(Rect::tile)
            .reduce(|area, tile| area.including(tile.at))
            .map(|area| area.grown(8).clipped(scene.world.size()));
        Some(Self {
            undo: Undo { what, tick: scene.world.now(), reversals },
            snapshot: area.map(|area| (area, Snapshot::of(scene, area))),
        })
    }

    fn compared_with(mut self, scene: &Scene) -> Undo {
        if let Some((area, before)) = self.snapshot {
            let after = Snapshot::of(scene, area);
            let buildings = differences(&before.buildings, &after.buildings)
                .map(|(at, old, new)| Reversal::Building(at, old, new));
            self.undo.reversals.extend(buildings);
            self.undo.reversals.extend(
                differences(&before.marks, &after.marks).map(|(thing, old, _)| Reversal::Mark(thing, old)),
            );
        }
        self.undo
    }
}

fn differences<'a, K: Ord + Copy, V: Clone + PartialEq>(
    before: &'a BTreeMap<K, V>,
    after: &'a BTreeMap<K, V>,
) -> impl Iterator<Item = (K, Option<V>, Option<V>)> {
    let keys = before.keys().chain(after.keys().filter(|key| !before.contains_key(key)));
    keys.map(|key| (*key, before.get(key).cloned(), after.get(key).cloned()))
        .filter(|(_, old, new)| old != new)
}

/// The order that would leave a setting as it is now.
fn former_setting(scene: &Scene, order: &Order) -> Option<Order> {
    let (world, names) = (&scene.world, &scene.world.rules.names);
    let team = &world.state.teams[TeamId::PLAYER];
    Some(match order.clone() {
        Order::Stock { item, .. } => {
            let target = team.targets.iter().find(|target| Some(target.goods) == names.goods.find(&item));
            Order::Stock {
                item,
                count: target.map_or(0, |it| it.count),
                priority: target.map(|it| it.priority),
            }
        }
        Order::Role { npc, role, .. } => {
            let held = world
                .npc(scene.npc_named(&npc).ok()?)
                .roles
                .iter()
                .find(|(id, _)| Some(*id) == names.roles.find(&role));
            Order::Role { priority: held.map(|&(_, priority)| priority), npc, role }
        }
        Order::Filter { at, .. } => Order::Filter { at, accepts: accepted_by(world.object_at(at)?.1, world) },
        Order::Assign { at, .. } => {
            Order::Assign { at, npc: world.object_at(at)?.1.owner.map(|id| world.npc(id).name.to_string()) }
        }
        Order::Shelter(_) => Order::Shelter(team.is_sheltering),
        Order::Consult | Order::Steward(_) if team.is_consulted => Order::Consult,
        Order::Consult | Order::Steward(_) => Order::Steward(team.has_steward),
        _ => return None,
    })
}

/// The orders that would leave the zones in an area as they are now: one for each run of a row that is to change.
fn former_zones(world: &World, order: &Order) -> Vec<Order> {
    let Order::Zone { zone: new, at, to } = order else { return Vec::new() };
    let (names, zones) = (&world.rules.names.zones, &world.state.teams[TeamId::PLAYER].zones);
    let new = new.as_deref().and_then(|name| names.find(name));
    let area = Rect::spanning(*at, *to).clipped(world.size());
    let changed =
        Vec::from_iter(area.tiles().map(|at| (at, zones.get(&at).copied())).filter(|&(_, old)| old != new));
    let runs = changed.chunk_by(|(at, zone), (next, its)| at.shifted((1, 0)) == *next && zone == its);
    runs.map(|run| Order::Zone {
        zone: run[0].1.map(|zone| names[zone].to_owned()),
        at: run[0].0,
        to: run[run.len() - 1].0,
    })
    .collect()
}

impl Reversal {
    /// The orders that reverse the change. `None` if it is too late, because the thing has been built or is
    /// gone.
    fn orders(self, world: &World) -> Option<Vec<Order>> {
        let on = Some(if let Self::Mark(thing, _) = self { thing.sort() } else { MarkedOn::Object });
        let prioritise = |at, priority| Order::Prioritise { at, to: at, on, priority };
        let cancel = |at| Order::Cancel { at, to: at, on };
        Some(match self {
            Self::Setting(order) => vec![order],
            Self::Building(at, Some(old), Some(new)) if old.kind == new.kind => {
                vec![prioritise(at, old.priority?)]
            }
            // Cancelling a site had brought back the building that it covered.
            Self::Building(at, old @ Some(_), Some(Building { priority: None, .. })) => {
                Self::Building(at, old, None).orders(world)?
            }
            Self::Building(at, old, new) => {
                let withdrawal = match (new, building_at(world, at)) {
                    (Some(new), Some(now)) if new.kind == now.kind && now.priority.is_some() => {
                        Some(cancel(at))
                    }
                    // It was ready at once and cost nothing, so it can go as it came.
                    (Some(new), Some(now)) if new == now && world.object_at(at)?.1.holds.is_empty() => {
                        Some(Order::Remove { at })
                    }
                    (Some(_), Some(_)) => return None,
                    _ => None,
                };
                // A finished building still stands under the site that was to replace it.
                let sites = old.into_iter().filter(|it| it.priority.is_some());
                let rebuilding = sites.flat_map(|Building { kind, facing, priority, accepts }| {
                    let building = Order::Build { kind, at, to: at, facing, filled: false };
                    let filter = accepts.is_some().then_some(Order::Filter { at, accepts });
                    [Some(building), priority.map(|priority| prioritise(at, priority)), filter]
                        .into_iter()
                        .flatten()
                });
                withdrawal.into_iter().chain(rebuilding).collect()
            }
            Self::Mark(thing, old) => {
                let at = match thing {
                    Markable::Object(id) => world.object(id)?.at,
                    Markable::Npc(id) => world.npc(id).at,
                    Markable::Tile(at) => at,
                };
                match old {
                    Some((mark, priority)) => {
                        vec![Order::Mark { mark, at, to: at }, prioritise(at, priority)]
                    }
                    None => vec![world.mark_on(TeamId::PLAYER, thing).map(|_| cancel(at))?],
                }
            }
        })
    }
}

impl Undo {
    /// Several quick presses that each nudge one target are one change.
    fn continues(&self, last: &Self, scene: &Scene) -> bool {
        let ([Reversal::Setting(former)], [Reversal::Setting(Order::Stock { item: nudged, .. })]) =
            (&self.reversals[..], &last.reversals[..])
        else {
            return false;
        };
        let (Order::Stock { item, count: was, .. }, Some(Order::Stock { count: is, .. })) =
            (former, former_setting(scene, former))
        else {
            return false;
        };
        item == nudged && was.abs_diff(is) <= LARGEST_NUDGE && self.tick.since(last.tick) <= NUDGING_LASTS
    }
}

impl Game {
    /// Records how to undo the orders that have just been given.
    pub(super) fn keep_undo(&mut self, before: Before) {
        let undo = before.compared_with(self.present.scene());
        let is_more_of_the_same =
            self.undos.back().is_some_and(|last| undo.continues(last, self.present.scene()));
        if !undo.reversals.is_empty() && !is_more_of_the_same {
            self.undos.push_back(undo);
            self.undos.drain(..self.undos.len().saturating_sub(MOST_KEPT));
        }
    }

    /// Taking back the latest order, as something that a forecast can weigh.
    pub(super) fn course_of_undo(&self) -> Option<Course> {
        let Undo { what, reversals, .. } = self.undos.back()?;
        let orders = reversals.iter().filter_map(|it| it.clone().orders(self.present.world())).flatten();
        Some(Course { text: format!("{what} taken back"), orders: orders.collect() })
            .filter(|it| !it.orders.is_empty())
    }

    pub(super) fn undo(&mut self) {
        if !self.is_in_present() {
            return;
        }
        let Some(Undo { what, reversals, .. }) = self.undos.pop_back() else {
            return self.complain("There is no order to undo.".to_owned());
        };
        let (count, mut too_late) = (reversals.len(), 0);
        for reversal in reversals {
            let orders = reversal.orders(self.present.world());
            too_late += usize::from(orders.is_none_or(|orders| self.present.order_all(orders).is_err()));
        }
        match too_late {
            0 => self.tell(format!("Undid {what}.")),
            _ if too_late == count => self.complain(format!("It is too late to undo {what}.")),
            _ => self
                .tell(format!("Undid {what}, but for {} where it is too late.", counted(too_late, "place"))),
        }
        self.record();
    }
}
