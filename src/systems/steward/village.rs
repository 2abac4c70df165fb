//! The village that the steward lays out: plans on a grid of lots, with streets between and a perimeter round the core.
//!
//! The steward remembers nothing, so it tells what each lot is by what stands there. A lot that the player has built
//! on fits no plan, and is left alone. A whole plan that the player has put anywhere counts as one of the steward's.

use super::outline;
use crate::base::{Facing, Pos, Rect, Size};
use crate::rules::{KindId, MarkId, MarkKind, Plan, PlanId, Village};
use crate::systems::{Scene, check_site};
use crate::world::{Markable, Object, Order, Reach, TeamId};

/// How many lots beyond the core it looks.
const OUTSKIRTS: i32 = 3;
/// From the middle of a street to the plan beside it.
const SETBACK: i32 = 2;
/// A long wall or a street is ordered this many tiles at a time.
const BATCH: usize = 12;

#[derive(Clone, Copy, PartialEq)]
enum Use {
    Vacant,
    Plan(PlanId),
    Other,
}

struct Lot {
    /// Where the top left of a plan goes.
    corner: Pos,
    is_in_core: bool,
    used_as: Use,
}

pub struct Layout<'a> {
    scene: &'a Scene,
    team: TeamId,
    centre: Pos,
    /// Its rim is the middle of the streets round the hearth's lot.
    heart: Rect,
    /// The nearest to the hearth come first.
    lots: Vec<Lot>,
}

impl<'a> Layout<'a> {
    pub fn survey(scene: &'a Scene, team: TeamId) -> Option<Self> {
        let (centre, &Village { lot, core }) = (scene.open_centre(team)?, &scene.world.rules.village);
        let origin = Pos::new(centre.x - centre.x % lot.width, centre.y - centre.y % lot.height);
        let heart = Rect::spanning(origin, origin.shifted((lot.width, lot.height)));
        let mut layout = Self { scene, team, centre, heart, lots: Vec::new() };
        let reach = Pos::new(core[0] + OUTSKIRTS, core[1] + OUTSKIRTS);
        let mut lots = Vec::from_iter(Rect::spanning(Pos::new(-reach.x, -reach.y), reach).tiles().map(
            |Pos { x, y }| {
                let corner = origin.shifted((x * lot.width + SETBACK, y * lot.height + SETBACK));
                Lot {
                    corner,
                    is_in_core: x.abs() <= core[0] && y.abs() <= core[1],
                    used_as: layout.use_of(corner),
                }
            },
        ));
        lots.sort_by_key(|lot| {
            (!lot.is_in_core, lot.corner.distance(origin.shifted((SETBACK, SETBACK))), lot.corner)
        });
        let elsewhere = Vec::from_iter(
            layout.plans_standing().filter(|it| lots.iter().all(|lot| lot.corner != it.corner)),
        );
        lots.extend(elsewhere);
        layout.lots = lots;
        Some(layout)
    }

    /// Wherever all of a plan that could be built from the start stands whole. The player does not keep to the grid.
    fn plans_standing(&self) -> impl Iterator<Item = Lot> {
        let (world, rules) = (&self.scene.world, &self.scene.world.rules);
        let is_free =
            |kind: &KindId| rules.kinds[*kind].build.as_ref().is_some_and(|it| it.requires.is_empty());
        rules.plans.iter().flat_map(move |(id, plan)| {
            let basic = Vec::from_iter(plan.pieces.iter().filter(|(_, kinds)| kinds.iter().any(is_free)));
            let anchor =
                basic.iter().copied().find(|(_, kinds)| kinds.iter().all(|&it| !rules.kinds[it].opaque));
            let corners = anchor.into_iter().flat_map(move |(offset, kinds)| {
                let objects = kinds.iter().flat_map(move |&kind| world.ordered(self.team, kind));
                objects.map(move |it| it.at.shifted((-offset.x, -offset.y)))
            });
            let is_whole = move |&corner: &Pos| {
                basic.iter().all(|(offset, kinds)| {
                    self.own_at(corner.shifted((offset.x, offset.y)))
                        .is_some_and(|it| kinds.contains(&it.kind))
                })
            };
            let mut found = Vec::from_iter(corners.filter(is_whole));
            found.sort();
            found.into_iter().map(move |corner| Lot { corner, is_in_core: false, used_as: Use::Plan(id) })
        })
    }

    fn own_at(&self, at: Pos) -> Option<&'a Object> {
        let world = &self.scene.world;
        world
            .object_at(at)
            .map(|(_, it)| it)
            .filter(|it| it.team == Some(self.team) && !world.rules.kinds[it.kind].loose)
    }

    /// Walls are much the same in every plan, so a plan is told by its furniture.
    fn use_of(&self, corner: Pos) -> Use {
        let rules = &self.scene.world.rules;
        let size =
            Size::new(rules.village.lot.width + 1 - 2 * SETBACK, rules.village.lot.height + 1 - 2 * SETBACK);
        let standing = Rect { at: corner, size }
            .tiles()
            .filter(|&at| self.own_at(at).is_some_and(|it| it.at == at))
            .count();
        if standing == 0 {
            return Use::Vacant;
        }
        let fit = |(id, plan): (PlanId, &Plan)| {
            let matching = plan.pieces.iter().filter_map(|(offset, kinds)| {
                self.own_at(corner.shifted((offset.x, offset.y))).filter(|it| kinds.contains(&it.kind))
            });
            let (all, furniture) = matching.fold((0, 0), |(all, furniture), it| {
                (all + 1, furniture + usize::from(!rules.kinds[it.kind].opaque))
            });
            (furniture > 0 && all * 2 > standing && !self.is_crossed_by_a_wall(plan, corner)).then_some((
                furniture,
                all,
                std::cmp::Reverse(id),
            ))
        };
        rules.plans.iter().filter_map(fit).max().map_or(Use::Other, |(.., id)| Use::Plan(id.0))
    }

    /// Whether a wall stands inside a walled plan where the plan has none. It is then some other building that
    /// overlaps the lot, and finishing the plan would cut that one in two.
    fn is_crossed_by_a_wall(&self, plan: &Plan, corner: Pos) -> bool {
        let is_wall = |&kind: &KindId| self.scene.world.rules.kinds[kind].opaque;
        let walls = plan.pieces.iter().filter(|(_, kinds)| kinds.iter().any(is_wall));
        let walls = Vec::from_iter(walls.map(|(offset, _)| corner.shifted((offset.x, offset.y))));
        let mut inside = Rect { at: corner, size: plan.size }.grown(-1).tiles();
        !walls.is_empty()
            && inside.any(|at| !walls.contains(&at) && self.own_at(at).is_some_and(|it| is_wall(&it.kind)))
    }

    fn is_ground(&self, at: Pos) -> bool {
        self.scene.nav.can_reach(self.centre, Reach::Onto(at))
    }

    fn can_order(&self, kind: KindId, at: Pos) -> bool {
        check_site(&self.scene.world, self.team, kind, at, Facing::North).is_ok() && self.is_ground(at)
    }

    /// For each lot that is used as a plan, its corner and the pieces that could be added to it now.
    fn lacks(&self, id: PlanId) -> impl Iterator<Item = (Pos, Vec<(KindId, Pos)>)> {
        let plan = &self.scene.world.rules.plans[id];
        self.lots.iter().filter(move |lot| lot.used_as == Use::Plan(id)).map(move |lot| {
            let lacking = self.scene.pieces_lacking(self.team, plan, lot.corner);
            (lot.corner, lacking.filter(|&(kind, at)| self.can_order(kind, at)).collect())
        })
    }

    /// How many of a plan there are that lack nothing.
    pub fn whole(&self, id: PlanId) -> u32 {
        self.lacks(id).filter(|(_, pieces)| pieces.is_empty()).count() as u32
    }

    /// The orders that finish an incomplete building of this plan, or else begin another.
    pub fn orders_for_plan(&self, id: PlanId, is_outskirts: bool) -> Vec<Order> {
        let (scene, rules) = (self.scene, &self.scene.world.rules);
        let plan = &rules.plans[id];
        let begin = |lot: &Lot| {
            Rect { at: lot.corner, size: plan.size }
                .grown(1)
                .tiles()
                .all(|at| self.is_ground(at))
                .then_some(())?;
            let pieces = Vec::from_iter(scene.pieces_lacking(self.team, plan, lot.corner));
            // Without furniture it could not be told from anything else, and would be begun again and again.
            let is_furnished = pieces.iter().any(|&(kind, _)| !rules.kinds[kind].opaque);
            (is_furnished && pieces.iter().all(|&(kind, at)| self.can_order(kind, at)))
                .then_some((lot.corner, pieces))
        };
        let mut vacant =
            self.lots.iter().filter(|lot| lot.used_as == Use::Vacant && !(is_outskirts && lot.is_in_core));
        let work = self.lacks(id).find(|(_, pieces)| !pieces.is_empty()).or_else(|| vacant.find_map(begin));
        work.map(|(corner, pieces)| scene.orders_for_plan(plan, corner, &pieces)).unwrap_or_default()
    }

    /// The gates come first, so that no one is ever shut in. It goes round rooms only: fields keep spreading, and a
    /// line that followed them would be built again and again.
    pub fn orders_for_perimeter(&self, wall: KindId, gate: KindId) -> Vec<Order> {
        let (rules, first, last) = (&self.scene.world.rules, self.heart.at, self.heart.last());
        let (across, down) = (
            rules.village.core[0] * rules.village.lot.width,
            rules.village.core[1] * rules.village.lot.height,
        );
        let ring = Rect::spanning(first.shifted((-across, -down)), last.shifted((across, down)));
        let is_on_main_street = |at: Pos| at.x == first.x || at.y == last.y;
        let mut gaps = Vec::from_iter(
            outline::round(ring, |at| self.scene.nav.places.is_indoors(at))
                .into_iter()
                .filter(|&at| self.own_at(at).is_none())
                .map(|at| (if is_on_main_street(at) { gate } else { wall }, at)),
        );
        gaps.retain(|&(kind, at)| self.can_order(kind, at));
        gaps.sort_by_key(|&(kind, at)| (kind != gate, at.x > first.x, at));
        gaps.into_iter().take(BATCH).map(|(kind, at)| Order::build_one(&rules.kinds[kind].name, at)).collect()
    }

    pub fn orders_for_streets(&self, mark: MarkId) -> Vec<Order> {
        let built_on = self.lots.iter().filter(|lot| lot.is_in_core && lot.used_as != Use::Vacant);
        let streets = built_on.flat_map(|lot| {
            Rect { at: lot.corner.shifted((-SETBACK, -SETBACK)), size: self.heart.size }.rim()
        });
        self.marks(
            mark,
            streets.filter(|&at| {
                self.scene.world.object_at(at).is_none() && !self.scene.nav.places.is_indoors(at)
            }),
        )
    }

    pub fn orders_for_floors(&self, mark: MarkId) -> Vec<Order> {
        self.marks(mark, self.scene.nav.rooms_of(self.team, &self.scene.world).into_iter().flatten())
    }

    /// Orders for a batch of marks, or none while a whole batch is still waiting.
    fn marks(&self, mark: MarkId, tiles: impl Iterator<Item = Pos>) -> Vec<Order> {
        let (world, kind) = (&self.scene.world, MarkKind::Defined(mark));
        let waiting = world.state.teams[self.team].marked_tiles.values().filter(|it| it.kind == kind).count();
        let suits = |&at: &Pos| {
            world.mark_on(self.team, Markable::Tile(at)).is_none()
                && world.misfit(self.team, mark, Markable::Tile(at)).is_none()
                && self.is_ground(at)
        };
        let order = |at| Order::Mark { mark: kind.name(&world.rules).to_owned(), at, to: at };
        tiles.filter(suits).take(if waiting < BATCH { BATCH } else { 0 }).map(order).collect()
    }
}
