//! Blunders in where someone goes and what they do there: spinning, turning back, walking into danger,
//! sleeping rough and standing idle.

use super::BlunderKind;
use super::stint::{Finding, Stint};
use crate::base::english::{counted, with_article};
use crate::base::text::{duration, spaced};
use crate::base::{Pos, STRAIGHT, Tick};
use crate::beliefs::{KnownObject, NpcView, ObjectQuery, Search};
use crate::mind;
use crate::rules::{Access, Goal, GoalId, Group, Verb};
use crate::systems::Scene;
use crate::world::{Ending, Npc, NpcId};

const MOST_EMPTY_ACTIVITIES: u32 = 12;
const WASTED_WALK: u32 = 20;
const TOO_CLOSE: u32 = 5;
const WITHIN_REACH: u32 = 40 * STRAIGHT;
const IDLE_FOR: u32 = 120;
const LOOK_FOR_WORK_EVERY: u32 = 40;

#[derive(Default)]
pub struct Conduct {
    /// How many activities in a row have been over at once, with nothing done.
    spins: u32,
    /// The activity that was just interrupted, and when.
    dropped: Option<(Stint, Tick)>,
    was_using: bool,
    /// Since when it has been idle, and since when there has also been work for it.
    idle_since: Option<Tick>,
    work_open_since: Option<Tick>,
}

impl Conduct {
    pub fn end(&mut self, scene: &Scene, over: Stint, ending: Ending) -> Option<Finding> {
        let (now, goal) = (scene.world.now(), &scene.world.rules.goals[over.goal]);
        let is_empty = now.since(over.started) <= 2 && over.steps == 0 && !over.has_achieved_anything();
        self.spins = if is_empty { self.spins + 1 } else { 0 };
        let text = || format!("set out to {} over and over, and got nothing done", goal.labelled(None));
        let finding =
            (self.spins >= MOST_EMPTY_ACTIVITIES).then(|| over.finding(BlunderKind::Spinning, text()));
        self.dropped = (ending == Ending::Interrupted).then_some((over, now));
        finding
    }

    /// Called as an activity starts. Finds a long walk that was given up for a goal back near its start,
    /// unless an enemy, an incident or another person explains that.
    pub fn begin(&mut self, scene: &Scene, id: NpcId, next: &Stint) -> Option<Finding> {
        let (npc, rules) = (scene.world.npc(id), &scene.world.rules);
        let (left, _) = self.dropped.take().filter(|&(_, when)| when == next.started && npc.is_member())?;
        let (before, after) = (&rules.goals[left.goal], &rules.goals[next.goal]);
        let has_news = [before, after].iter().any(|goal| goal.group == Group::Danger)
            || !npc.knowledge.danger_reports.is_empty()
            || next.aim.is_some_and(|aim| aim.target.npc().is_some())
            || scene.world.state.story.happened.iter().any(|&(_, when)| when >= left.started);
        // Exploring and wandering have no destination to turn back from.
        let is_roaming = before.last_resort
            || before.steps.iter().any(|it| matches!(it.verb, Verb::Explore | Verb::Wander(_)));
        let out = left.from.steps(left.at);
        let goes_back = next.target.is_some_and(|to| to.steps(left.from) * 2 < out);
        (out >= WASTED_WALK && goes_back && !has_news && !is_roaming && !left.has_achieved_anything()).then(
            || {
                let (went, came) = (before.labelled(None), after.labelled(None));
                left.finding(
                    BlunderKind::TurnedBack,
                    format!("walked {} steps to {went}, and turned back to {came}", left.steps),
                )
            },
        )
    }

    /// Called each tick. Finds sleeping rough, walking into danger and idling. `from` is where the NPC stood
    /// a tick ago.
    pub fn watch(
        &mut self,
        scene: &Scene,
        id: NpcId,
        stint: Option<&Stint>,
        from: Option<Pos>,
    ) -> Option<Finding> {
        let (npc, rules) = (scene.world.npc(id), &scene.world.rules);
        let is_using = npc.activity.as_ref().is_some_and(|it| it.using);
        let has_lain_down = !std::mem::replace(&mut self.was_using, is_using) && is_using;
        let idling = self.idle(scene, id);
        let blunder = stint.zip(from).and_then(|(stint, from)| {
            if has_lain_down && rules.is_sleep(&rules.goals[stint.goal]) {
                slept_rough(&scene.view(id), stint)
            } else if from != npc.at && npc.knowledge.stranger.is_some() {
                into_danger(scene, id, stint, from)
            } else {
                None
            }
        });
        blunder.or(idling)
    }

    fn idle(&mut self, scene: &Scene, id: NpcId) -> Option<Finding> {
        let (npc, rules, now) = (scene.world.npc(id), &scene.world.rules, scene.world.now());
        if npc.goal().is_some_and(|goal| !rules.goals[goal].last_resort) {
            (self.idle_since, self.work_open_since) = (None, None);
            return None;
        }
        if now.since(*self.idle_since.get_or_insert(now)) % LOOK_FOR_WORK_EVERY != LOOK_FOR_WORK_EVERY - 1 {
            return None;
        }
        let Some(work) = open_work(&scene.view(id)) else {
            self.work_open_since = None;
            return None;
        };
        let idle = now.since(*self.work_open_since.get_or_insert(now));
        (idle >= IDLE_FOR).then(|| Finding {
            kind: BlunderKind::IdleBesideWork,
            tick: npc.decided.unwrap_or(now),
            goal: Some(work),
            text: format!(
                "stood idle for {}, and could have been {}",
                duration(idle),
                rules.goals[work].doing
            ),
        })
    }
}

/// A goal of the NPC's roles with a nearby task that it could begin, whatever that scores. Work in harmful
/// weather or with an enemy about does not count, and an NPC whom the rules excuse from work has none.
fn open_work(view: &NpcView) -> Option<GoalId> {
    let rules = view.rules;
    let is_off_work = view.me.status_effects(rules).any(|(_, it, _)| it.groups.contains(&(Group::Work, 0.0)));
    if is_off_work || view.tags.overlaps(&(rules.tags.danger_known | rules.tags.sheltering)) {
        return None;
    }
    let roles = view
        .me
        .roles
        .iter()
        .map(|&(role, _)| &rules.roles[role])
        .filter(|role| role.when.matches(&view.tags));
    let is_open = |goal: &Goal| {
        goal.target.task().is_some()
            && goal.when.matches(&view.tags)
            && goal.hours.is_none_or(|it| it.include(view.now))
    };
    roles.flat_map(|role| &role.goals).copied().filter(|&goal| is_open(&rules.goals[goal])).find(|&goal| {
        let mut search = Search::new(view, goal);
        search.targets(&rules.goals[goal].target);
        search.candidates.iter().any(|work| {
            work.stops()
                .all(|stop| view.walk_to(stop) <= WITHIN_REACH && view.can_bear(view.place_tags(stop.at)))
                && mind::prepare(view, goal, work).is_ok()
        })
    })
}

/// Finds a step that came close to a known enemy. Going to fight, or making the last steps to shelter, is
/// exempt.
fn into_danger(scene: &Scene, id: NpcId, stint: &Stint, from: Pos) -> Option<Finding> {
    let view = scene.view(id);
    let (npc, goal) = (view.me, &view.rules.goals[stint.goal]);
    let means_to = goal.group == Group::Danger && goal.braves_danger || view.is_dying();
    if means_to || goal.group == Group::Danger && stint.target.is_some_and(|to| to.steps(npc.at) <= TOO_CLOSE)
    {
        return None;
    }
    let fresh = npc.dangers(view.now, view.relations(), view.rules).map(|it| (it.npc, it.at));
    let mut known = fresh.chain(npc.feared_places(view.now, view.rules).map(|it| (it.npc, it.at)));
    let (enemy, _) = known.find(|&(enemy, at)| {
        let is_making_off = |it: &Npc| it.goal().is_some_and(|goal| view.rules.goals[goal].is_retreat);
        let is_still_about =
            |it: &Npc| it.is_alive() && !is_making_off(it) && it.at.steps(npc.at) <= 2 * TOO_CLOSE;
        is_still_about(scene.world.npc(enemy))
            && at.steps(npc.at) <= TOO_CLOSE
            && at.steps(from) > TOO_CLOSE
            && !scene.nav.is_behind_doors(npc.at)
            && scene.nav.region(at) == scene.nav.region(npc.at)
            && scene.nav.field_of_view(at, 2 * TOO_CLOSE as i32).contains(npc.at)
    })?;
    let enemy = with_article(&spaced(&view.rules.types[scene.world.npc(enemy).kind].name));
    Some(stint.finding(
        BlunderKind::IntoDanger,
        format!("knew of {enemy}, and walked right up to it while {}", goal.doing),
    ))
}

/// Finds sleep on the ground near a free bed. A bed does not count if its place lacks something that this one
/// has, such as warmth or a roof.
fn slept_rough(view: &NpcView, stint: &Stint) -> Option<Finding> {
    let (rules, here, ways) = (view.rules, view.me.at, view.ways());
    if view.me.activity.as_ref()?.aim.target.spot().is_some() {
        return None;
    }
    let is_better = |bed: KnownObject| {
        let at = bed.spot.area.at;
        view.claims_on(bed.spot.object).next().is_none()
            && view.may_use(Access::Use, bed).is_ok()
            && (view.place_tags(here) & !view.place_tags(at)).is_empty()
            && !ways.is_exposed(at)
    };
    let beds = rules.kinds.ids().filter(|&kind| rules.is_bed(kind));
    let walks =
        beds.filter_map(|kind| ways.length(here, view.nearest(ObjectQuery::Kind(kind), is_better)?.area));
    let steps = walks.min().filter(|&walk| walk <= WITHIN_REACH)? / STRAIGHT;
    let ground = if view.is_inside(here) { "floor" } else { "ground" };
    Some(stint.finding(
        BlunderKind::SleptRough,
        format!("slept on the {ground}, {} from a free bed", counted(steps as usize, "step")),
    ))
}
