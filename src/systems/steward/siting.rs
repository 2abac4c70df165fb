//! Where the steward puts things.

use crate::base::{Facing, Pos, Rect, Size};
use crate::rules::{KindId, MarkId, MarkKind, Siting};
use crate::systems::{Scene, check_site};
use crate::world::{Object, Reach, TeamId};

const FARTHEST: i32 = 24;
/// For what can stand only on ground of its own.
const FARTHEST_OF_ALL: i32 = 48;
/// Fields start this far from the hearth, which leaves the yard for what is used every day.
const FIELDS_FROM: i32 = 8;
/// Two of a kind with an aura are kept this far apart indoors, so that each room gets its own.
const ONE_TO_A_ROOM: u32 = 6;
/// Clearing one tree is worth walking this many tiles farther every day.
const OBSTACLE_COST: u32 = 3;

struct Surveyor<'a> {
    scene: &'a Scene,
    team: TeamId,
    centre: Pos,
    /// Ground that is being saved for something else.
    kept: &'a [Rect],
}

impl<'a> Surveyor<'a> {
    fn new(scene: &'a Scene, team: TeamId, kept: &'a [Rect]) -> Option<Self> {
        Some(Self { scene, team, centre: scene.open_centre(team)?, kept })
    }

    /// Nearest first.
    fn outward(&self, from_radius: i32) -> impl Iterator<Item = Pos> + use<> {
        self.rings(from_radius..=FARTHEST)
    }

    fn rings(&self, radii: std::ops::RangeInclusive<i32>) -> impl Iterator<Item = Pos> + use<> {
        let centre = self.centre;
        radii.flat_map(move |radius| {
            let mut rim = Vec::from_iter(Rect::tile(centre).grown(radius).rim());
            rim.sort_by_key(|&at| (at.distance(centre), at));
            rim
        })
    }

    /// Piles are moved aside by whatever is built, so they do not count.
    fn standing(&self, at: Pos) -> Option<&'a Object> {
        let world = &self.scene.world;
        world.object_at(at).map(|(_, object)| object).filter(|object| !world.rules.kinds[object.kind].loose)
    }

    fn is_ground(&self, at: Pos) -> bool {
        self.scene.nav.can_reach(self.centre, Reach::Onto(at))
    }

    fn is_free(&self, area: Rect) -> bool {
        let is_kept = |at| self.kept.iter().any(|plot| plot.grown(1).contains(at));
        area.tiles().all(|at| self.is_ground(at) && self.standing(at).is_none() && !is_kept(at))
    }

    fn is_outdoors(&self, area: Rect) -> bool {
        area.tiles().all(|at| !self.scene.nav.places.is_indoors(at))
    }

    /// Whether nothing of anyone's is next to it, unless that is of the kind `except`.
    fn has_gap(&self, area: Rect, except: Option<KindId>) -> bool {
        area.grown(1)
            .rim()
            .filter_map(|at| self.standing(at))
            .all(|it| it.team.is_none() || Some(it.kind) == except)
    }

    fn indoors(&self, kind: KindId, footprint: impl Fn(Pos) -> Rect) -> Option<Pos> {
        let (world, places) = (&self.scene.world, &self.scene.nav.places);
        let has_aura = world.rules.kinds[kind].aura.is_some();
        let others = Vec::from_iter(
            world.ordered(self.team, kind).map(|it| it.at).filter(|&at| has_aura && places.is_indoors(at)),
        );
        let is_door = |at: Pos| {
            self.standing(at)
                .is_some_and(|it| world.rules.kinds[it.kind].opaque && !world.rules.kinds[it.kind].blocks)
        };
        self.outward(0).find(|&at| {
            footprint(at).tiles().all(|tile| places.is_indoors(tile) && !tile.sides().any(is_door))
                && self.is_free(footprint(at))
                && others.iter().all(|other| other.steps(at) >= ONE_TO_A_ROOM)
        })
    }

    fn field(&self, kind: KindId, footprint: impl Fn(Pos) -> Rect) -> Option<Pos> {
        let suits = |&at: &Pos| {
            self.is_free(footprint(at))
                && self.is_outdoors(footprint(at))
                && self.has_gap(footprint(at), Some(kind))
        };
        let sown = Vec::from_iter(self.scene.world.ordered(self.team, kind).map(|it| it.at));
        let beside = sown.iter().flat_map(|&at| at.sides()).filter(suits);
        // The least total distance keeps a field compact.
        let compact = beside
            .min_by_key(|&at| (sown.iter().map(|other| u64::from(other.distance(at))).sum::<u64>(), at));
        compact.or_else(|| {
            self.outward(FIELDS_FROM).find(|at| suits(at) && self.is_free(footprint(*at).grown(1)))
        })
    }
}

pub fn for_building(scene: &Scene, team: TeamId, kind: KindId, siting: Siting, kept: &[Rect]) -> Option<Pos> {
    let surveyor = Surveyor::new(scene, team, kept)?;
    let footprint = |at| Rect { at, size: scene.world.rules.kinds[kind].size };
    match siting {
        Siting::Indoors => surveyor.indoors(kind, footprint),
        Siting::Field => surveyor.field(kind, footprint),
        Siting::Anywhere => surveyor.rings(1..=FARTHEST_OF_ALL).find(|&at| {
            let (world, definition) = (&scene.world, &scene.world.rules.kinds[kind]);
            world
                .state
                .terrain
                .get(at)
                .is_some_and(|&ground| definition.can_stand_on(ground, &world.rules.terrains[ground]))
                && scene.nav.can_reach(surveyor.centre, Reach::Beside(footprint(at)))
                && check_site(world, team, kind, at, Facing::North).is_ok()
        }),
        Siting::Front | Siting::Rear => super::defences::place(scene, team, surveyor.centre, kind, siting),
        Siting::Crossing => for_crossing(scene, team, kind).first().copied(),
        Siting::Yard => surveyor.outward(2).find(|&at| {
            let area = footprint(at);
            surveyor.is_free(area)
                && surveyor.is_outdoors(area)
                && surveyor.has_gap(area, None)
                && area.grown(1).rim().all(|at| surveyor.is_ground(at))
        }),
    }
}

/// The tiles of the span that saves the most walking, if any saves enough to be worth building.
pub fn for_crossing(scene: &Scene, team: TeamId, kind: KindId) -> Vec<Pos> {
    const WIDEST: i32 = 4;
    const LEAST_SAVING: usize = 12;
    let (world, Some(surveyor)) = (&scene.world, Surveyor::new(scene, team, &[])) else { return Vec::new() };
    if world.ordered(team, kind).any(|it| it.site.is_some()) {
        return Vec::new();
    }
    let suits =
        |at: &Pos| !scene.nav.is_open(*at) && check_site(world, team, kind, *at, Facing::North).is_ok();
    let span_from = |(bank, (dx, dy)): (Pos, (i32, i32))| {
        let along = |steps: i32| bank.shifted((dx * steps, dy * steps));
        let span = Vec::from_iter((1..=WIDEST).map(along).take_while(suits));
        let far_bank =
            Some(along(span.len() as i32 + 1)).filter(|&at| !span.is_empty() && scene.nav.is_open(at))?;
        let saving = scene.nav.route(bank, Reach::Onto(far_bank))?.steps.len().saturating_sub(span.len() + 1);
        (saving >= LEAST_SAVING).then_some((saving, span))
    };
    let banks = surveyor.outward(1).filter(|&at| surveyor.is_ground(at));
    let spans = banks.flat_map(|bank| [(bank, (1, 0)), (bank, (0, 1))]).filter_map(span_from);
    spans.max().map(|(_, span)| span).unwrap_or_default()
}

/// The nearest object that a mark suits, of those that the team knows of. There is none while one is marked.
pub fn for_mark(scene: &Scene, team: TeamId, mark: MarkId) -> Option<Pos> {
    let (world, centre) = (&scene.world, scene.open_centre(team)?);
    let kinds = &world.rules.marks[mark].objects;
    let suited =
        Vec::from_iter(world.state.objects.iter().map(|(_, it)| it).filter(|it| kinds.contains(&it.kind)));
    let is_known = |at: &Pos| {
        world.members(team).any(|(_, npc)| npc.knowledge.map_belief.patch_at(*at).is_some())
            && scene.nav.can_reach(centre, Reach::Beside(Rect::tile(*at)))
    };
    suited.iter().all(|it| it.mark_of(team).is_none()).then_some(())?;
    suited.iter().map(|it| it.at).filter(is_known).min_by_key(|&at| (at.distance(centre), at))
}

pub struct Plot {
    pub area: Rect,
    pub door: Pos,
    /// `None` if it is clear. Otherwise, the marks that must still be given to clear it.
    pub obstacles: Option<Vec<MarkKind>>,
}

pub fn for_room(scene: &Scene, team: TeamId, size: Size) -> Option<Plot> {
    let surveyor = Surveyor::new(scene, team, &[])?;
    let (rules, centre) = (&scene.world.rules, surveyor.centre);
    let way_to_clear = |object: &Object| {
        rules.kinds[object.kind]
            .harvest
            .filter(|it| it.regrow.is_none() && object.team.is_none())
            .map(|it| it.mark)
    };
    let cost = |area: Rect| {
        let obstacles = area.tiles().try_fold(0, |count, at| match surveyor.standing(at) {
            None => surveyor.is_ground(at).then_some(count),
            Some(object) => way_to_clear(object).map(|_| count + 1),
        })?;
        let has_room = surveyor.has_gap(area, None) && area.grown(1).rim().all(|at| surveyor.is_ground(at));
        has_room.then(|| area.nearest(centre).steps(centre) + OBSTACLE_COST * obstacles)
    };
    let areas = surveyor.outward(0).map(|at| Rect { at, size });
    let (_, _, area) = areas
        .filter_map(|area| Some((cost(area)?, area.at, area)))
        .min_by_key(|&(cost, at, _)| (cost, at))?;
    let (middle, last) = (area.at.shifted((size.width / 2, size.height / 2)), area.last());
    let doors = [
        Pos::new(middle.x, area.at.y),
        Pos::new(middle.x, last.y),
        Pos::new(area.at.x, middle.y),
        Pos::new(last.x, middle.y),
    ];
    let standing = Vec::from_iter(area.tiles().filter_map(|at| surveyor.standing(at)));
    let is_needed = |&mark: &MarkKind| {
        standing.iter().any(|it| it.mark_of(team).is_none() && way_to_clear(it) == Some(mark))
    };
    Some(Plot {
        area,
        door: doors.into_iter().min_by_key(|door| door.distance(centre))?,
        obstacles: (!standing.is_empty())
            .then(|| MarkKind::BUILT_IN.into_iter().map(|(_, mark)| mark).filter(is_needed).collect()),
    })
}
