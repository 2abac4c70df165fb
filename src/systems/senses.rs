//! Looking around: the way that the world gets into beliefs.

use smallvec::SmallVec;

use super::{Scene, gossip};
use crate::base::english::with_article;
use crate::base::text::spaced;
use crate::base::{Chunk, Id, Pos, Rect, STRAIGHT, Tick, parallel};
use crate::nav::{FieldOfView, Nav};
use crate::rules::{Membership, Rules};
use crate::world::{Crowd, Npc, NpcId, PEOPLE_NOTICED, Patch, Relations, Sighting, Snapshots, Source};

/// A field of view barely changes in one step, so an NPC looks after this many, before every
/// decision, and now and then while standing still.
const STEPS_BETWEEN_LOOKS: u32 = 3;
const TICKS_BETWEEN_LOOKS: u32 = 20;
const DANGER_NOTICED_WITHIN: u32 = 12;
const MOST_ALERTED: usize = 32;

pub fn run(scene: &mut Scene) {
    let now = scene.world.now();
    let is_due = |npc: &Npc| {
        npc.knowledge.looked.is_none_or(|(when, from)| {
            npc.wake <= now
                || npc.steered
                || npc.at.steps(from) >= STEPS_BETWEEN_LOOKS
                || now.since(when) >= TICKS_BETWEEN_LOOKS
        })
    };
    let due = scene.world.living().filter(|(_, npc)| is_due(npc)).map(|(id, _)| id);
    let mut lookers = Vec::from_iter(due.chain(near_danger(scene)));
    if lookers.is_empty() {
        return;
    }
    lookers.sort_unstable();
    lookers.dedup();
    look_all(scene, &lookers);
}

/// Something dangerous draws the eye, or it could cross a field of view between two looks.
fn near_danger(Scene { world, crowd, .. }: &Scene) -> impl Iterator<Item = NpcId> {
    let dangers = crowd.fearsome().filter(|it| world.now().is_turn(STEPS_BETWEEN_LOOKS, it.npc.index()));
    dangers.flat_map(|danger| {
        let near = crowd.near(danger.at, DANGER_NOTICED_WITHIN).map(|(id, _)| id);
        near.filter(|&id| world.state.relations.fears(world.npc(id).team, danger, &world.rules))
            .take(MOST_ALERTED)
    })
}

/// A look in the middle of a tick. Whoever it is after is seen where they are by now.
pub fn look(scene: &mut Scene, id: NpcId) {
    look_all(scene, &[id]);
    let (world, npc) = (&scene.world, scene.world.npc(id));
    if let Some(other) = sought(npc)
        .filter(|&other| npc.knowledge.sighting_of(other).is_some_and(|seen| seen.date == world.now()))
    {
        let (them, team) = (world.npc(other), npc.team);
        match them.is_alive().then(|| Sighting::of(other, them, world.now(), Source::Seen)) {
            Some(sighting) => scene.world.npc_mut(id).knowledge.note(sighting, team),
            None => scene.world.npc_mut(id).knowledge.forget(other),
        }
    }
}

/// `lookers` must be in order.
fn look_all(scene: &mut Scene, lookers: &[NpcId]) {
    let Scene { world, nav, crowd, .. } = scene;
    let mut sights = Vec::with_capacity(lookers.len());
    for &id in lookers {
        let sight = *sights.push_mut(world.sight_of(world.npc(id)));
        for chunk in Chunk::covering(Rect::tile(world.npc(id).at).grown(sight).clipped(world.size())) {
            world.update_snapshot(chunk);
        }
    }
    let state = &mut world.state;
    let outside = Outside {
        nav,
        crowd,
        rules: &world.rules,
        relations: &state.relations,
        snapshots: &state.snapshots,
        now: state.tick,
    };
    let looks = Vec::from_iter(state.npcs.several_mut(lookers.iter().copied()).zip(sights));
    let findings = parallel::map(looks, |((id, npc), sight)| {
        (outside.look(id, npc, sight), gossip::is_at_team_map(npc, &world.index, outside.now))
    });
    for (&id, danger) in
        lookers.iter().zip(&findings).filter_map(|(id, (danger, _))| Some((id, crowd.look_of((*danger)?)?)))
    {
        // A hen cannot raise the alarm.
        if world.npc(id).membership == Membership::Animal {
            continue;
        }
        let (kind, seer) = (&world.rules.types[danger.kind], &world.npc(id).name);
        let (what, one) = match kind.threat > 0.0 {
            true => (spaced(&kind.name), with_article(&spaced(&kind.name))),
            false => {
                let team = spaced(&world.state.teams[danger.team].name);
                (team.clone(), format!("an enemy, one of the {team}"))
            }
        };
        let text = format!("{seer} has seen {one}.");
        world.alert(world.npc(id).team, what, text, Some(danger.at));
    }
    let visitors = lookers.iter().zip(findings).filter_map(|(&id, (_, is_at_map))| is_at_map.then_some(id));
    gossip::visit_team_maps(world, &Vec::from_iter(visitors));
}

fn sought(npc: &Npc) -> Option<NpcId> {
    npc.activity.as_ref()?.binding()?.target.npc()
}

/// The people in view, each as a distance and an id in one number, which is quick to compare.
#[derive(Default)]
struct InView {
    dangers: SmallVec<[u64; 32]>,
    /// Those who stand out in a crowd: anyone in distress, or to an attacker, whoever is not of its own band.
    striking: SmallVec<[u64; 32]>,
    others: SmallVec<[u64; 32]>,
}

/// All that can be seen, apart from the NPCs themselves, so that many of them can look at once.
struct Outside<'a> {
    nav: &'a Nav,
    crowd: &'a Crowd,
    rules: &'a Rules,
    relations: &'a Relations,
    snapshots: &'a Snapshots,
    now: Tick,
}

impl Outside<'_> {
    /// Updates the NPC's beliefs with what it can see, and returns the nearest danger in view.
    fn look(&self, id: NpcId, npc: &mut Npc, sight: i32) -> Option<NpcId> {
        npc.knowledge.prefetch();
        let (view, store) = (self.nav.field_of_view(npc.at, sight), self.snapshots);
        let seen = view
            .by_chunk()
            .map(|(chunk, tiles)| (chunk, Patch::of_latest(chunk, tiles, self.now, Source::Seen, store)));
        npc.knowledge.see(&SmallVec::<[_; 9]>::from_iter(seen), npc.at, self.now, store);
        npc.knowledge.looked = Some((self.now, npc.at));
        self.notice_people(id, npc, &view, sight.unsigned_abs())
    }

    fn notice_people(&self, id: NpcId, npc: &mut Npc, view: &FieldOfView, sight: u32) -> Option<NpcId> {
        /// From how many steps away an NPC can hear the one whom it is following.
        const FOOTSTEPS_CARRY: u32 = 3;
        let InView { mut others, mut dangers, mut striking } = self.people_in_view(id, npc, view, sight);
        let look_of = |key: &u64| self.crowd.look_of(NpcId::from_index(*key as u32 as usize));
        dangers.sort_unstable();
        // A comrade who is at grips with an enemy counts as the nearest of all.
        let is_fighting = |it: &Sighting| {
            it.team == npc.team && dangers.iter().filter_map(look_of).any(|enemy| enemy.at.steps(it.at) <= 1)
        };
        for key in
            others.iter_mut().filter(|key| !dangers.is_empty() && look_of(key).is_some_and(is_fighting))
        {
            *key &= u64::from(u32::MAX);
        }
        striking.sort_unstable();
        others.extend(striking.drain(striking.len().min(PEOPLE_NOTICED / 2)..));
        // Whoever it is on its way to is picked out of any crowd, as danger is, and is heard round a corner.
        let is_sensed = |it: &&Sighting| view.contains(it.at) || it.at.steps(npc.at) <= FOOTSTEPS_CARRY;
        let sought = sought(npc).and_then(|other| self.crowd.look_of(other)).filter(is_sensed);
        let noticed = dangers
            .iter()
            .take(PEOPLE_NOTICED / 2)
            .chain(&striking)
            .chain(least(&mut others, PEOPLE_NOTICED));
        let mut seen: SmallVec<[&Sighting; 17]> = sought.into_iter().collect();
        seen.extend(
            noticed.filter_map(look_of).filter(|it| sought.is_none_or(|sought| sought.npc != it.npc)),
        );
        npc.knowledge.note_seen(&seen, |at| view.contains(at), npc.team);
        self.review_dangers(npc, view, dangers.iter().filter_map(look_of).copied());
        Some(look_of(dangers.first()?)?.npc)
    }

    /// Sorts the people in view by how much they stand out. It may leave out some who are too far off to be
    /// noticed.
    fn people_in_view(&self, id: NpcId, npc: &Npc, view: &FieldOfView, sight: u32) -> InView {
        let is_danger = |it: &Sighting| self.relations.fears(npc.team, it, self.rules);
        let is_attacker = self.rules.types[npc.kind].threat > 0.0;
        // In a throng, a glance at the next few tiles is enough, unless there is an enemy to pick out.
        let around = |steps: u32| Rect::tile(npc.at).grown(steps as i32);
        let may_glance = self.crowd.has_throng_in(around(sight))
            && !is_attacker
            && !self.crowd.fearsome().any(|it| view.contains(it.at) && is_danger(it));
        let mut found = InView::default();
        for steps in [1, 3, 6].into_iter().filter(|&steps| may_glance && steps < sight).chain([sight]) {
            found.others.clear();
            found.striking.clear();
            let mut notice = |other: NpcId, at: Pos| {
                if other == id || !view.contains(at) {
                    return;
                }
                let list = match self.crowd.has_fearsome().then(|| self.crowd.look_of(other)).flatten() {
                    Some(look) if is_danger(look) => &mut found.dangers,
                    Some(look) if is_attacker && look.team != npc.team => &mut found.striking,
                    _ if !is_attacker && self.crowd.is_in_distress(other) => &mut found.striking,
                    _ => &mut found.others,
                };
                list.push(u64::from(npc.at.distance(at)) << 32 | other.index() as u64);
            };
            match may_glance {
                true => self.crowd.glance(around(steps), notice),
                false => self.crowd.within(around(steps)).for_each(|(other, at)| notice(other, at)),
            }
            let nearer_than_the_rest = |keys: &[u64]| {
                keys.iter().filter(|&key| key >> 32 < u64::from((steps + 1) * STRAIGHT)).count()
            };
            let (others, striking) =
                (nearer_than_the_rest(&found.others), nearer_than_the_rest(&found.striking));
            let may_have_missed_one = || {
                let is_farther = |it: &Sighting| view.contains(it.at) && it.at.steps(npc.at) > steps;
                striking < PEOPLE_NOTICED / 2 && self.crowd.distressed().any(is_farther)
            };
            if steps < sight
                && others + striking.saturating_sub(PEOPLE_NOTICED / 2) >= PEOPLE_NOTICED
                && !may_have_missed_one()
            {
                break;
            }
        }
        found
    }

    /// Notes the enemies in view, nearest first, and which places that it has feared are empty.
    fn review_dangers(&self, npc: &mut Npc, view: &FieldOfView, enemies: impl Iterator<Item = Sighting>) {
        /// An enemy that was here more lately than this is only out of sight.
        const MOVED_ON_AFTER: u32 = 60;
        let (lasts, knowledge) = (self.rules.types[npc.kind].danger_memory, &mut npc.knowledge);
        knowledge.danger_reports.retain(|report| self.now.since(report.date) < lasts);
        enemies.take(PEOPLE_NOTICED).for_each(|enemy| knowledge.note_danger(enemy.as_danger(self.rules)));
        for report in knowledge.danger_reports.iter_mut().filter(|it| !it.is_over && view.contains(it.at)) {
            let is_enemy = |it: &Sighting| self.relations.fears(npc.team, it, self.rules);
            let is_gone = !self.crowd.look_of(report.npc).is_some_and(is_enemy);
            report.is_over = is_gone || self.now.since(report.date) >= MOVED_ON_AFTER;
        }
    }
}

fn least(keys: &mut [u64], count: usize) -> &[u64] {
    let least = if keys.len() > count { keys.select_nth_unstable(count).0 } else { keys };
    least.sort_unstable();
    least
}
