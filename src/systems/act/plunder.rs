//! The `plunder` step: searching another team's buildings, and robbing its stores.

use super::{Actor, Pause, Progress};
use crate::base::text::spaced;
use crate::base::{Nearest, Pos, Rect, STRAIGHT, TICKS_PER_DAY};
use crate::rules::{GoodsId, Relation};
use crate::world::{Cooldown, Event, Failure, Holder, ObjectId, Reach, Sighting, Source, Stop, TeamId};

const RANSACKING: u32 = 8;
const HEARD_WITHIN: u32 = 16;
/// How far from its target, or from where it stands, it searches the rooms.
const ROOMS_WITHIN: u32 = 30 * STRAIGHT;

impl Actor<'_> {
    /// Robs the target, or else the nearest foreign store, full or not, since no one can see into another team's
    /// store.
    pub(super) fn plunder(&mut self, goods: Option<GoodsId>) -> Progress {
        if self.binding()?.sources.is_empty() {
            let aimed_at = self.binding()?.target.spot().map(|spot| Stop { spot, count: 0 });
            let Some(stop) =
                aimed_at.filter(|it| self.can_be_robbed(it.spot.object)).or_else(|| self.foreign_store())
            else {
                return if self.search_a_room()? { Err(Pause::Busy) } else { Ok(()) };
            };
            self.binding()?.sources.push(stop);
        }
        let spot = self.binding()?.sources[0].spot;
        self.approach(spot, Reach::Beside(spot.area))?;
        if self.activity()?.worked == 0 {
            self.make_noise(spot.object);
        }
        self.work(RANSACKING)?;
        self.remember_trying(spot.area.at)?;
        self.binding()?.sources.clear();
        let (rules, id, world) = (self.rules, self.id, &mut self.scene.world);
        let (held, owner) =
            world.object(spot.object).map(|store| (store.holds.clone(), store.team)).ok_or(Failure::Gone)?;
        for (item, count) in
            held.iter().filter(|&(item, _)| goods.is_none_or(|goods| rules.covers(goods, item)))
        {
            let count = world.transfer(
                Holder::Object(spot.object),
                Holder::Npc(id),
                item,
                count.min(world.npc(id).room(rules) / rules.items[item].size),
            );
            if let Some(owner) = owner.filter(|_| count > 0) {
                let (name, at) = (&world.npc(id).name, spot.area.at);
                let text = format!("{name} is plundering the {}.", spaced(&rules.kinds[spot.kind].name));
                if owner == TeamId::PLAYER {
                    world.write_down(format!("{name} stole {}.", rules.items[item].counted(count)), false);
                }
                world.alert(owner, "plunder".to_owned(), text, Some(at));
                world.emit(Event::Took { npc: id, item, count, at });
            }
        }
        Ok(())
    }

    /// The owners of a store or a door hear it being broken into, even in their sleep.
    pub(super) fn make_noise(&mut self, store: ObjectId) {
        let (now, scene) = (self.scene.world.now(), &mut *self.scene);
        let robber = Sighting::of(self.id, scene.world.npc(self.id), now, Source::Seen);
        let owner = scene.world.object(store).and_then(|it| it.team);
        if !owner.is_some_and(|team| scene.world.state.relations.fears(team, &robber, self.rules)) {
            return;
        }
        for (id, _) in scene.crowd.near(robber.at, HEARD_WITHIN) {
            let hearer = scene.world.npc_mut(id);
            if Some(hearer.team) == owner && hearer.is_alive() {
                hearer.knowledge.note(robber, hearer.team);
                hearer.knowledge.note_danger(robber.as_danger(self.rules));
                hearer.wake = hearer.wake.min(now + 2);
            }
        }
    }

    /// Whether an object is a store or a crop of a team that is not friendly.
    fn can_be_robbed(&self, id: ObjectId) -> bool {
        let world = &self.scene.world;
        world.object(id).is_some_and(|it| {
            let has_goods = it.is_container(self.rules) || self.rules.kinds[it.kind].harvest.is_some();
            let is_foreign =
                |owner| world.state.relations.between(self.npc().team, owner) != Relation::Friendly;
            has_goods && it.site.is_none() && it.team.is_some_and(is_foreign)
        })
    }

    /// The nearest foreign store in sight that it has not tried.
    fn foreign_store(&self) -> Option<Stop> {
        let (world, npc) = (&self.scene.world, self.npc());
        let sight = world.sight_of(npc);
        let in_sight = self.scene.nav.field_of_view(npc.at, sight);
        let objects = Rect::tile(npc.at)
            .grown(sight)
            .tiles()
            .filter(|&at| in_sight.contains(at))
            .filter_map(|at| world.object_at(at));
        let stores = objects.filter(|&(id, it)| it.is_container(self.rules) && self.can_be_robbed(id));
        let spots = stores.map(|(id, store)| store.spot(id, self.rules));
        let untried =
            spots.filter(|spot| npc.cooldowns.iter().all(|cooldown| cooldown.at != Some(spot.area.at)));
        let reachable = untried.filter(|spot| self.scene.nav.can_reach(npc.at, Reach::Beside(spot.area)));
        reachable
            .min_by_key(|spot| (spot.area.distance(npc.at), spot.area.at))
            .map(|spot| Stop { spot, count: 0 })
    }

    /// Goes into the nearest room that it has not searched, and says whether there was one.
    fn search_a_room(&mut self) -> Progress<bool> {
        let under_way = self.activity()?.walk.as_ref().map(|walk| walk.to);
        let Some(to) = under_way.or_else(|| self.unsearched_room().map(Reach::Onto)) else {
            return Ok(false);
        };
        self.travel(to)?;
        self.remember_trying(self.npc().at).map(|()| true)
    }

    fn unsearched_room(&self) -> Option<Pos> {
        let (view, activity) = (self.scene.view(self.id), self.npc().activity.as_ref()?);
        let tried = view.me.cooldowns.iter().filter(|it| it.goal == activity.goal && it.until > view.now);
        let searched = Vec::from_iter(tried.filter_map(|it| it.at).flat_map(|at| view.room_at(at)));
        let centre = activity.aim.target.at().unwrap_or(view.me.at);
        let mut nearest = Nearest::new(view.me.at, 1, view.me.at.distance(centre) + ROOMS_WITHIN);
        view.search_indoors(&mut nearest, |at| {
            let is_new = view.is_inside(at) && at.distance(centre) <= ROOMS_WITHIN && !searched.contains(&at);
            (is_new && view.can_reach(Reach::Onto(at))).then_some(at)
        });
        nearest.found().next()
    }

    fn remember_trying(&mut self, at: Pos) -> Progress {
        let (goal, until) = (self.activity()?.goal, self.scene.world.now() + TICKS_PER_DAY);
        self.scene
            .world
            .npc_mut(self.id)
            .cooldowns
            .push(Cooldown { at: Some(at), ..Cooldown::of_goal(goal, until) });
        Ok(())
    }
}
