//! Drawing an incident, warning of it, and making it happen.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use super::arrivals;
use crate::base::english::{in_words, listed, some};
use crate::base::text::spaced;
use crate::base::{Dice, Pos, Rect, Stream};
use crate::mind::score_for_team;
use crate::rules::{Arrival, IncidentId, Moment};
use crate::systems::{Scene, growth};
use crate::utility::{Method, Selector};
use crate::world::{
    ActiveIncident, Cause, Event, Holder, Inventory, Npc, NpcId, Party, Reach, Scope, TeamId,
    UpcomingIncident, World,
};

/// How far out in the wild things come from, if the map is that large.
const WILD: i32 = 44;
/// How long until the next draw, when nothing could be drawn.
const TRY_AGAIN: u32 = 240;

pub fn run(scene: &mut Scene) {
    let (rules, now) = (Arc::clone(&scene.world.rules), scene.world.now());
    let next_draw = scene.world.state.story.next_draw.unwrap_or(crate::base::Tick(rules.story.calm));
    if next_draw <= now && !rules.story.incidents.is_empty() {
        let drawn = rules.story.when.matches(&scene.world.global_tags).then(|| draw(scene)).flatten();
        let story_state = &mut scene.world.state.story;
        let wait = if drawn.is_some() {
            rules.story.every / 2 + story_state.dice.below(rules.story.every)
        } else {
            TRY_AGAIN
        };
        story_state.next_draw = Some(now + wait);
        if let Some(incident) = drawn {
            announce(scene, incident);
        }
    }
    for &(incident, _) in rules.story.schedule.iter().filter(|&&(_, tick)| tick == now) {
        announce(scene, incident);
    }
    let due = Vec::from_iter(scene.world.state.story.coming.extract_if(.., |upcoming| upcoming.due <= now));
    for upcoming in due {
        if let Some(incident) = rules.names.incidents.find(&upcoming.incident) {
            begin(scene, incident, upcoming.from);
        }
    }
    spread_word_of_retreats(&mut scene.world);
    for ended in end_incidents(&mut scene.world) {
        scene.world.notice_everywhere(Moment::IncidentEnded, ended);
        crate::systems::director::answer_incident(scene, ended, true);
    }
}

/// A whole band that makes off is common knowledge, as its coming is. Without this, those who hid would shun the
/// places where it stood until the last of it had left the land.
fn spread_word_of_retreats(world: &mut World) {
    let (rules, state) = (&world.rules, &mut world.state);
    for ActiveIncident { visitors, .. } in &state.story.under_way {
        let is_leaving = |npc: &Npc| npc.goal().is_some_and(|goal| rules.goals[goal].is_retreat);
        let mut living = visitors.iter().map(|&id| &state.npcs[id]).filter(|npc| npc.is_alive()).peekable();
        if living.peek().is_some() && living.all(is_leaving) {
            let reports =
                state.npcs.present_mut().iter_mut().flat_map(|npc| &mut npc.knowledge.danger_reports);
            reports.filter(|it| visitors.contains(&it.npc)).for_each(|report| report.is_leaving = true);
        }
    }
}

fn end_incidents(world: &mut World) -> Vec<IncidentId> {
    let mut ended = Vec::new();
    let (rules, state) = (Arc::clone(&world.rules), &mut world.state);
    let is_over = |it: &mut ActiveIncident| {
        it.until <= state.tick && !it.visitors.iter().any(|&id| state.npcs[id].is_alive())
    };
    for ActiveIncident { incident, visitors, carried_off, .. } in
        Vec::from_iter(state.story.under_way.extract_if(.., is_over))
    {
        let id = rules.names.incidents.find(&incident);
        let definition = id.map(|id| &rules.incidents[id]);
        ended.extend(id);
        // The end of an incident is common knowledge, as its start is.
        for npc in world.state.npcs.present_mut().iter_mut().filter(|_| !visitors.is_empty()) {
            npc.knowledge.danger_reports.retain(|report| !visitors.contains(&report.npc));
        }
        world.update_global_tags();
        let losses = losses(world, &incident, &carried_off);
        world.emit(Event::IncidentEnded { incident });
        if let Some(tale) = definition.and_then(|it| it.aftermath.as_ref()) {
            let killed = visitors.iter().filter(|&&id| world.npc(id).cause_of_death().is_some()).count();
            let arrivals = so_many(visitors.len(), &visitors, world);
            // A band of mixed sorts goes by the name that it came under.
            let came_as = definition.and_then(|it| it.arrival.as_ref()).map(|it| it.newcomer.kind);
            let dead = some(killed, &spaced(came_as.map_or("visitor", |kind| &rules.types[kind].name)));
            world.tell_tale(
                tale.told(&[
                    ("count", &in_words(visitors.len())),
                    ("killed", &in_words(killed)),
                    ("arrivals", &arrivals),
                    ("dead", &dead),
                    ("losses", &losses),
                ]),
                None,
                false,
            );
        }
    }
    ended
}

/// Who has died or gone since an incident began, and what was taken, as a sentence.
fn losses(world: &World, incident: &str, carried_off: &Inventory) -> String {
    let began = world.state.story.happened_at(incident).unwrap_or(world.now());
    let has_fallen = |npc: &&Npc| npc.is_colonist() && npc.death.as_ref().is_some_and(|it| it.tick >= began);
    let fallen =
        world.state.npcs.everyone().map(|(_, npc)| npc).filter(has_fallen).map(|npc| npc.name.to_string());
    let goods = carried_off.iter().map(|(item, count)| world.rules.items[item].counted(count));
    match Vec::from_iter(fallen.chain(goods)) {
        lost if lost.is_empty() => "No one was lost, and nothing was stolen.".to_owned(),
        lost => format!("The colony lost {}.", listed(&lost, "and")),
    }
}

impl Scene {
    /// What each of the story's incidents would score in a draw now. One that cannot come scores 0.
    pub fn incident_scores(&self) -> Vec<(IncidentId, f32)> {
        let (world, now) = (&self.world, self.world.now());
        let Some((member, _)) = world.members(TeamId::PLAYER).next() else { return Vec::new() };
        let view = self.view(member);
        let scored = |&id: &IncidentId| {
            let incident = &world.rules.incidents[id];
            let last = world.state.story.happened_at(&incident.name);
            let is_too_soon = last.is_some_and(|last| now.since(last) < incident.cooldown);
            let lot = Dice::new(world.state.seed, Stream::Incident(xxh3_64(incident.name.as_bytes()) as u32))
                .fraction();
            let can_come = lot < incident.in_games
                && incident.arrival.as_ref().is_none_or(|arrival| arrivals::can_come(world, arrival));
            (id, if is_too_soon || !can_come { 0.0 } else { score_for_team(&view, &incident.scoring).0 })
        };
        world.rules.story.incidents.iter().map(scored).collect()
    }
}

fn draw(scene: &mut Scene) -> Option<IncidentId> {
    let view = scene.view(scene.world.members(TeamId::PLAYER).next()?.0);
    let selector = Selector {
        method: Method::Weighted,
        minimum: 0.0,
        urgent: f32::MAX,
        ..view.selector_settings().selector()
    };
    let scores = scene.incident_scores().into_iter().enumerate();
    let entries = scores.map(|(place, (_, score))| selector.enter(place, score, score, false));
    let mut entries = Vec::from_iter(entries);
    selector.settle(&mut entries);
    let place = Selector::draw(&entries, scene.world.state.story.dice.fraction())?;
    Some(scene.world.rules.story.incidents[place])
}

/// Gives the warning, and sets the incident on its way. Nothing comes for a colony that is gone.
pub fn announce(scene: &mut Scene, id: IncidentId) {
    let (rules, now, team) = (Arc::clone(&scene.world.rules), scene.world.now(), TeamId::PLAYER);
    let incident = &rules.incidents[id];
    let is_coming = scene.world.state.story.coming.iter().any(|upcoming| upcoming.incident == incident.name);
    let can_come = incident.arrival.as_ref().is_none_or(|arrival| arrivals::can_come(&scene.world, arrival));
    let Some((centre, from)) = scene
        .open_centre(team)
        .filter(|_| can_come && !is_coming)
        .map(|centre| (centre, in_the_wild(scene, centre).unwrap_or(centre)))
    else {
        return;
    };
    let world = &mut scene.world;
    world.state.story.coming.push(UpcomingIncident {
        incident: incident.name.clone(),
        due: now + incident.notice,
        from,
    });
    world.update_global_tags();
    if let Some(warning) = &incident.warning {
        let text = warning.told(&[("direction", direction(centre, from))]);
        let comes_from_afar = incident.arrival.as_ref().is_some_and(|it| it.born_to.is_none());
        let at = Some(if comes_from_afar { from } else { centre });
        world.emit(if incident.is_peaceful() {
            Event::TaleTold { text, at }
        } else {
            Event::Alert { team, text, at }
        });
    }
}

fn is_wild(scene: &Scene, at: Pos) -> bool {
    scene.nav.is_open(at) && !scene.nav.is_behind_doors(at)
}

/// Somewhere far out from which the heart can be reached. If the colony is shut in, just somewhere far out.
fn in_the_wild(scene: &mut Scene, centre: Pos) -> Option<Pos> {
    let farthest = |suits: &dyn Fn(Pos) -> bool| {
        (1..=WILD).rev().find_map(|radius| {
            let rim = Rect::tile(centre).grown(radius).clipped(scene.world.size()).rim();
            let places =
                Vec::from_iter(rim.filter(|&at| {
                    at.steps(centre) as i32 * 3 >= radius * 2 && is_wild(scene, at) && suits(at)
                }));
            (!places.is_empty()).then_some((radius, places))
        })
    };
    let (radius, anywhere) = farthest(&|_| true)?;
    let with_a_way_in =
        farthest(&|at| scene.nav.can_reach(centre, Reach::Onto(at))).filter(|(reach, _)| reach * 2 >= radius);
    scene.world.state.story.dice.pick(&with_a_way_in.map_or(anywhere, |(_, places)| places)).copied()
}

/// Where a party appears. Walls may have gone up since the warning, and no visitor appears within them.
fn entrance(scene: &mut Scene, arrival: &Arrival, from: Pos, centre: Pos) -> Option<Pos> {
    let wild = if from != centre && is_wild(scene, from) { Some(from) } else { in_the_wild(scene, centre) };
    match arrival.team {
        Some(_) => wild,
        None => wild
            .filter(|&at| arrival.born_to.is_none() && scene.nav.can_reach(centre, Reach::Onto(at)))
            .or(Some(centre)),
    }
}

fn direction(from: Pos, to: Pos) -> &'static str {
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    let counts = |along: i32, across: i32| if along.abs() * 2 >= across.abs() { along.signum() } else { 0 };
    match (counts(dx, dy), counts(dy, dx)) {
        (0, -1) => "north",
        (1, -1) => "north-east",
        (1, 0) => "east",
        (1, 1) => "south-east",
        (0, 1) => "south",
        (-1, 1) => "south-west",
        (-1, 0) => "west",
        _ => "north-west",
    }
}

fn begin(scene: &mut Scene, id: IncidentId, from: Pos) {
    let (rules, now, team) = (Arc::clone(&scene.world.rules), scene.world.now(), TeamId::PLAYER);
    let (incident, Some(centre)) = (&rules.incidents[id], scene.open_centre(team)) else { return };
    let party = incident.arrival.as_ref().map(|arrival| {
        entrance(scene, arrival, from, centre)
            .map(|at| arrivals::bring(scene, arrival, at, centre))
            .unwrap_or_default()
    });
    let world = &mut scene.world;
    if party.as_ref().is_some_and(|party| party.npcs.is_empty()) {
        return world.update_global_tags();
    }
    let party = party.unwrap_or_default();
    world.state.story.happened.retain(|(name, _)| *name != incident.name);
    world.state.story.happened.push((incident.name.clone(), now));
    let visitors = party.npcs.iter().copied().filter(|&id| world.npc(id).errand.is_some()).collect();
    world.state.story.under_way.push(ActiveIncident {
        incident: incident.name.clone(),
        until: now + incident.lasts,
        visitors,
        carried_off: Inventory::default(),
    });
    world.update_global_tags();
    world.emit(Event::IncidentStarted { incident: incident.name.clone() });
    if let Some(goods) = incident.ruins {
        growth::strip(world, |harvest| rules.covers(goods, harvest.item));
    }
    for &(item, count) in &incident.brings {
        world.create(Holder::Ground(centre, Some(team)), item, count, Cause::Placed);
    }
    if let Some(memory) = incident.memory {
        Vec::from_iter(world.members(team).map(|(id, _)| id))
            .into_iter()
            .for_each(|id| world.remember(id, None, memory));
    }
    if let Some(tale) = &incident.tale {
        let named =
            |npcs: &[NpcId]| listed(&Vec::from_iter(npcs.iter().map(|&id| &*world.npc(id).name)), "and");
        let (count, name, parents) = (in_words(party.npcs.len()), named(&party.npcs), named(&party.parents));
        let text = tale.told(&[
            ("direction", direction(centre, from)),
            ("count", &count),
            ("name", &name),
            ("parents", &parents),
            ("arrivals", &so_many(party.npcs.len(), &party.npcs, world)),
        ]);
        let at = party.npcs.first().map_or(centre, |&id| world.npc(id).at);
        world.tell_tale(text, Some(at), true);
    }
    scene.world.notice_everywhere(Moment::IncidentStarted, id);
    scene.apply_effects(
        &incident.then,
        &Scope { target: party.npcs.first().copied().map(Party::Npc), ..Scope::COLONY },
    );
    crate::systems::director::answer_incident(scene, id, false);
}

/// "a wolf", "three wolves".
fn so_many(count: usize, party: &[NpcId], world: &World) -> String {
    // Some may have become something else, so it goes by what most are.
    let kinds = || party.iter().map(|&id| world.npc(id).kind);
    let usual = kinds().rev().max_by_key(|&kind| kinds().filter(|&other| other == kind).count());
    let kind = usual.map_or("visitor", |kind| &world.rules.types[kind].name);
    some(count, &spaced(kind))
}
