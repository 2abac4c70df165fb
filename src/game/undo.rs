//! Taking orders back. What stood before is noted as an order is given, and undoing it gives the ordinary
//! orders that bring that back. So an undo is logged like any order, and time does not go back.

use std::collections::BTreeMap;

use super::Game;
use crate::base::english::counted;
use crate::base::text::spaced;
use crate::base::{Facing, Id, Pos, Rect};
use crate::rules::ItemId;
use crate::systems::Scene;
use crate::world::{Markable, Order, Priority, TeamId, World};

const MOST_KEPT: usize = 100;

/// One of the colony's objects. Kinds and marks go by name, since a reload may number them differently.
#[derive(Clone, PartialEq)]
struct Building {
    kind: String,
    facing: Facing,
    /// Of a site; a finished object has none.
    priority: Option<Priority>,
}

type Marking = (String, Priority);

/// The colony's objects and marks in an area.
#[derive(Default)]
struct Survey {
    buildings: BTreeMap<Pos, Building>,
    marks: BTreeMap<Markable, Marking>,
}

impl Survey {
    fn of(scene: &Scene, area: Rect) -> Self {
        let (world, mut survey) = (&scene.world, Self::default());
        let objects = || area.tiles().filter_map(|at| world.index.occupant(at));
        for object in objects().filter_map(|id| world.object(id)) {
            survey.buildings.extend(building_at(world, object.at).map(|building| (object.at, building)));
        }
        let tiles =
            world.state.teams[TeamId::PLAYER].marked_tiles.keys().copied().filter(|&at| area.contains(at));
        let things =
            objects().map(Markable::Object).chain(scene.npcs_in(area).into_iter().map(Markable::Npc));
        survey.marks.extend(things.chain(tiles.map(Markable::Tile)).filter_map(|thing| {
            let mark = world.mark_on(TeamId::PLAYER, thing)?;
            Some((thing, (mark.kind.name(&world.rules).to_owned(), mark.priority)))
        }));
        survey
    }
}

fn building_at(world: &World, at: Pos) -> Option<Building> {
    let (_, object) = world.object_at(at).filter(|(_, it)| it.team == Some(TeamId::PLAYER))?;
    let kind = Some(&world.rules.kinds[object.kind]).filter(|kind| kind.build.is_some())?;
    Some(Building {
        kind: kind.name.clone(),
        facing: object.facing,
        priority: object.site.as_ref().map(|it| it.priority),
    })
}

/// How to bring back one thing that an order changed.
enum Reversal {
    /// What was at a place before the order, and what it left there.
    Building(Pos, Option<Building>, Option<Building>),
    Mark(Markable, Option<Marking>),
    Setting(Order),
}

pub struct Undo {
    /// Completes "Undid …".
    what: String,
    reversals: Vec<Reversal>,
}

/// How things stood before some orders were given.
pub struct Before {
    undo: Undo,
    surveyed: Option<(Rect, Survey)>,
}

impl Before {
    /// Nothing for orders that cannot be undone, such as one that has a colonist do something.
    pub fn of(scene: &Scene, orders: &[Order]) -> Option<Self> {
        let what = match orders.first()? {
            Order::Build { .. } => "the order to build".to_owned(),
            Order::Mark { mark, .. } => format!("the order to {}", spaced(mark)),
            Order::Cancel { .. } => "the cancelling".to_owned(),
            Order::Prioritise { .. } => "the change of priority".to_owned(),
            Order::Stock { item, .. } => format!("the target for {}", spaced(item)),
            Order::Role { npc, role, .. } => format!("the change to {npc}'s job as {}", spaced(role)),
            Order::Filter { at, .. } => format!("the change to the store at {at}"),
            Order::Shelter(on) => format!("{} the shelter order", if *on { "giving" } else { "lifting" }),
            Order::Steward(on) => format!("{} the steward", if *on { "appointing" } else { "dismissing" }),
            _ => return None,
        };
        let reversals =
            orders.iter().filter_map(|order| former_setting(scene, order)).map(Reversal::Setting).collect();
        let corners = orders.iter().flat_map(Order::places).map(|at| at.clamped(scene.world.size()));
        // A footprint reaches past its corner.
        let area = corners
            .map(Rect::tile)
            .reduce(|area, tile| area.including(tile.at))
            .map(|area| area.grown(8).clipped(scene.world.size()));
        Some(Self {
            undo: Undo { what, reversals },
            surveyed: area.map(|area| (area, Survey::of(scene, area))),
        })
    }

    fn compared_with(mut self, scene: &Scene) -> Undo {
        if let Some((area, before)) = self.surveyed {
            let after = Survey::of(scene, area);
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
        Order::Filter { at, .. } => {
            let named = |item| Some(world.rules.items.get(ItemId::from_index(item))?.name.clone());
            let accepts =
                world.object_at(at)?.1.accepts.as_ref().map(|items| items.iter().filter_map(named).collect());
            Order::Filter { at, accepts }
        }
        Order::Shelter(_) => Order::Shelter(team.is_sheltering),
        Order::Steward(_) => Order::Steward(team.has_steward),
        _ => return None,
    })
}

impl Reversal {
    /// Nothing if it is too late, because the thing has been built or is gone.
    fn orders(self, world: &World) -> Option<Vec<Order>> {
        let prioritise = |at, priority| Order::Prioritise { at, to: at, priority };
        Some(match self {
            Self::Setting(order) => vec![order],
            Self::Building(at, Some(old), Some(new)) if old.kind == new.kind => {
                vec![prioritise(at, old.priority?)]
            }
            Self::Building(at, old, new) => {
                let withdrawal = match (new, building_at(world, at)) {
                    (Some(new), Some(now)) if new.kind == now.kind && now.priority.is_some() => {
                        Some(Order::Cancel { at, to: at })
                    }
                    // It was ready at once and cost nothing, so it can go as it came.
                    (Some(new), Some(now)) if new == now && world.object_at(at)?.1.holds.is_empty() => {
                        Some(Order::Remove { at })
                    }
                    (Some(_), Some(_)) => return None,
                    _ => None,
                };
                let rebuilding = old.into_iter().flat_map(|Building { kind, facing, priority }| {
                    [
                        Order::Build { kind, at, to: at, facing, filled: false },
                        prioritise(at, priority.unwrap_or_default()),
                    ]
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
                    None => vec![world.mark_on(TeamId::PLAYER, thing).map(|_| Order::Cancel { at, to: at })?],
                }
            }
        })
    }
}

impl Game {
    /// For orders that have just been given.
    pub(super) fn keep_undo(&mut self, before: Before) {
        let undo = before.compared_with(self.present.scene());
        // Many presses that turn one target are one change.
        let is_more_of_the_same = matches!(undo.reversals[..], [Reversal::Setting(Order::Stock { .. })])
            && self.undos.back().is_some_and(|last| last.what == undo.what);
        if !undo.reversals.is_empty() && !is_more_of_the_same {
            self.undos.push_back(undo);
            self.undos.drain(..self.undos.len().saturating_sub(MOST_KEPT));
        }
    }

    pub(super) fn undo(&mut self) {
        if !self.is_in_present() {
            return;
        }
        let Some(Undo { what, reversals }) = self.undos.pop_back() else {
            return self.complain("There is no order to undo.".to_owned());
        };
        let (count, mut too_late) = (reversals.len(), 0);
        for reversal in reversals {
            let orders = reversal.orders(self.present.world());
            too_late += usize::from(orders.is_none_or(|orders| self.carry_out(orders).is_err()));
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
