//! Needless harm: from a need whose means were known and in reach, from blows that were taken standing still, or
//! from staying near a hazard.

use super::BlunderKind;
use super::stint::Finding;
use crate::base::english::counted;
use crate::base::text::duration;
use crate::base::text::spaced;
use crate::base::{Id, Nearest, Pos, Rect, STRAIGHT, Tick, tiles};
use crate::beliefs::{KnownObject, NpcView, ObjectQuery};
use crate::rules::{GaugeId, GoodsId, Group, ItemId, KindId, TargetSpec};
use crate::systems::Scene;
use crate::world::NpcId;

const LOOK_EVERY: u32 = 10;
const IN_REACH: u32 = 60 * STRAIGHT;
/// The ticks that an NPC is allowed for meeting a need, on top of the walk.
const TICKS_TO_ACT: f32 = 120.0;

/// For each level that is dangerously low: since when there have been means to raise it.
#[derive(Default)]
pub struct Neglect(Vec<(GaugeId, Tick)>);

impl Neglect {
    pub fn watch(&mut self, scene: &Scene, id: NpcId) -> Option<Finding> {
        let (npc, rules, now) = (scene.world.npc(id), &scene.world.rules, scene.world.now());
        if !now.is_turn(LOOK_EVERY, id.index()) {
            return None;
        }
        let (earlier, mut finding) = (std::mem::take(&mut self.0), None);
        for (need, gauge) in rules.gauges.iter() {
            let is_low = |level: &&crate::world::Level| {
                level.fatal_after < u32::MAX && level.value < 15.0 && level.rate < 0.0
            };
            let Some(level) = npc.level(need).filter(is_low) else { continue };
            let Some((means, walk)) = means_for(&scene.view(id), need) else { continue };
            let since = earlier.iter().find(|it| it.0 == need).map_or(now, |it| it.1);
            self.0.push((need, since));
            if level.value < 1.0 && now.since(since) as f32 > TICKS_TO_ACT + tiles(walk) / npc.speed {
                let (name, steps) = (spaced(&gauge.name), walk / STRAIGHT);
                let text =
                    format!("ran out of {name}, with {means} {} away", counted(steps as usize, "step"));
                let tick = npc.decided.unwrap_or(now);
                finding = Some(Finding { kind: BlunderKind::NeedlessHarm, tick, goal: None, text });
            }
        }
        finding.map(|it| Finding { goal: npc.goal(), ..it })
    }
}

/// Where and when an enemy last struck it, and how many blows it has taken there with none in return.
#[derive(Default)]
pub struct Beating(Option<(Pos, Tick, u32)>);

impl Beating {
    const TOO_MANY: u32 = 6;
    const OVER_AFTER: u32 = 30;

    pub fn hit_back(&mut self) {
        self.0 = None;
    }

    pub fn take_blow(&mut self, scene: &Scene, id: NpcId, from: NpcId) -> Option<Finding> {
        let (npc, attacker, rules) = (scene.world.npc(id), scene.world.npc(from), &scene.world.rules);
        let now = scene.world.now();
        let so_far = self.0.filter(|&(at, last, _)| at == npc.at && now.since(last) < Self::OVER_AFTER);
        let blows = so_far.map_or(1, |(.., blows)| blows + 1);
        self.0 = Some((npc.at, now, blows));
        // Someone who is fighting may only be missing.
        if npc.goal().is_some_and(|goal| rules.goals[goal].strikes()) {
            self.hit_back();
            return None;
        }
        // The dead have no goal, so whether they fought back cannot be told.
        let is_able = npc.is_member() && npc.is_alive() && npc.speed > 0.0 && attacker.team != npc.team;
        (blows >= Self::TOO_MANY && is_able).then(|| Finding {
            kind: BlunderKind::NeedlessHarm,
            tick: npc.decided.unwrap_or(now),
            goal: npc.goal(),
            text: format!(
                "took {blows} blows, the last from {}, and neither ran nor hit back",
                attacker.name
            ),
        })
    }
}

/// Since when it has been near a hazard, and done nothing about that.
#[derive(Default)]
pub struct Exposure(Option<Tick>);

impl Exposure {
    const TOO_LONG: u32 = 45;

    pub fn watch(&mut self, scene: &Scene, id: NpcId) -> Option<Finding> {
        let (view, now) = (scene.view(id), scene.world.now());
        let (npc, rules) = (view.me, view.rules);
        let is_on_the_move = npc.activity.as_ref().is_some_and(|it| it.walk.is_some());
        let is_facing_danger = npc.goal().map(|goal| &rules.goals[goal]).is_some_and(|goal| {
            goal.group == Group::Danger && !matches!(goal.target, TargetSpec::None | TargetSpec::Place(_))
        });
        let Some(hazard) = view.hazard_at(npc.at).filter(|_| !is_on_the_move && !is_facing_danger) else {
            self.0 = None;
            return None;
        };
        let stayed = now.since(*self.0.get_or_insert(now));
        (stayed >= Self::TOO_LONG).then(|| Finding {
            kind: BlunderKind::NeedlessHarm,
            tick: npc.decided.unwrap_or(now),
            goal: npc.goal(),
            text: format!("was still beside {} after {}", the(hazard, &view), duration(stayed)),
        })
    }
}

/// A known, safely reachable way to raise a gauge: its description, and the length of the walk.
fn means_for(view: &NpcView, need: GaugeId) -> Option<(String, u32)> {
    let rules = view.rules;
    let helps = |&item: &ItemId| rules.items[item].effect_on(need) > 0.0;
    let at_hand = rules
        .items
        .ids()
        .filter(helps)
        .find_map(|item| Some((rules.items[item].plural.clone(), walk_to_goods(view, item.into(), 1)?)));
    let to_be_made = || {
        let mut recipes = rules.recipes.values().filter(|it| it.makes.iter().any(|(item, _)| helps(item)));
        recipes.find_map(|recipe| {
            let action = Some(&rules.actions[recipe.action]).filter(|it| it.when.matches(&view.tags))?;
            let mut walks = recipe.materials.iter().map(|&(goods, count)| walk_to_goods(view, goods, count));
            let bench = match action.target {
                TargetSpec::Object { kind, .. } => view.walk_to_nearest(kind)?,
                // Whether an animal is there to be milked is not known from here.
                TargetSpec::Npc { .. } => return None,
                _ => 0,
            };
            let walk = walks.try_fold(bench, |all, walk| Some(all + walk?))?;
            let is_carried = rules.least_bulk(&recipe.materials) <= view.me.capacity;
            is_carried.then(|| (format!("the makings of {}", rules.items[recipe.makes[0].0].plural), walk))
        })
    };
    let place = || match rules.gauges[need].rates_by_place.is_empty() {
        true => source_for(view, need),
        false => room_for(view, need),
    };
    at_hand.or_else(to_be_made).or_else(place).filter(|&(_, walk)| walk <= IN_REACH)
}

fn safe_walk(view: &NpcView, to: Rect) -> Option<u32> {
    let ways = view.ways();
    ways.length(view.me.at, to).filter(|_| !ways.is_exposed(to.at))
}

fn walk_to_goods(view: &NpcView, goods: GoodsId, count: u32) -> Option<u32> {
    if view.me.pack.count_of(goods, view.rules) >= count {
        return Some(0);
    }
    let queries = view
        .rules
        .items_of(goods)
        .flat_map(|it| [(it, ObjectQuery::Stored(it)), (it, ObjectQuery::Growing(it))]);
    let walks = queries.filter_map(|(item, query)| {
        let has_enough = |known: KnownObject| view.available(known, item).is_ok_and(|there| there >= count);
        safe_walk(view, view.nearest(query, has_enough)?.area)
    });
    walks.min()
}

/// The nearest object or terrain that meets the need, such as a well or a shore.
fn source_for(view: &NpcView, need: GaugeId) -> Option<(String, u32)> {
    let rules = view.rules;
    let is_usable = |known: KnownObject| known.on_board.is_none_or(|it| it.is_working(rules));
    let mut kinds =
        rules.kinds.ids().filter(|&kind| rules.kinds[kind].harvest.is_none() && rules.kind_meets(kind, need));
    let object = kinds.find_map(|kind| {
        Some((the(kind, view), safe_walk(view, view.nearest(ObjectQuery::Kind(kind), is_usable)?.area)?))
    });
    object.or_else(|| {
        rules.terrains_meeting(need).find_map(|terrain| {
            let mut nearest = Nearest::new(view.me.at, 1, IN_REACH);
            view.search_edges(terrain, &mut nearest, Some);
            let walk = safe_walk(view, Rect::tile(nearest.found().next()?))?;
            Some((format!("the {}", spaced(&rules.terrains[terrain].name)), walk))
        })
    })
}

/// A room in which it would recover, or would if the fire there were fed.
fn room_for(view: &NpcView, need: GaugeId) -> Option<(String, u32)> {
    let (rules, mut nearest) = (view.rules, Nearest::new(view.me.at, 1, IN_REACH));
    view.search_indoors(&mut nearest, |at| (view.rate_in(view.place_tags(at), need) > 0.0).then_some(at));
    let room = nearest
        .found()
        .next()
        .and_then(|at| Some(("a better room".to_owned(), safe_walk(view, Rect::tile(at))?)));
    room.or_else(|| {
        let mut fires =
            rules.auras.iter().filter(|(_, aura)| view.rate_in(rules.tags.indoors | aura.tags, need) > 0.0);
        fires.find_map(|&(kind, _)| {
            let fire = view.nearest(ObjectQuery::Kind(kind), |it| view.is_inside(it.spot.area.at))?;
            let fuel = rules.kinds[kind].reserve.as_ref()?.items.iter();
            let walk = fuel.filter_map(|&(item, _)| walk_to_goods(view, item.into(), 1)).min()?;
            Some((format!("fuel for {}", the(kind, view)), walk + safe_walk(view, fire.area)?))
        })
    })
}

fn the(kind: KindId, view: &NpcView) -> String {
    format!("the {}", spaced(&view.rules.kinds[kind].name))
}
