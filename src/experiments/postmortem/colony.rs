//! The links of a chain that are about the whole colony: what it lacked, and how it fell.

use std::collections::BTreeMap;

use super::{Case, Link, Mishap};
use crate::base::english::{counted, listed, plural};
use crate::base::text::spaced;
use crate::base::{TICKS_PER_DAY, Tick};
use crate::experiments::means::helps;
use crate::experiments::provisions::holds;
use crate::rules::{GaugeId, Group, ItemId, KindId};
use crate::sim::Sim;
use crate::systems::{Scene, is_open};
use crate::world::{Npc, TeamId, World};

const TEAM: TeamId = TeamId::PLAYER;

/// `sim` is the game at its end. Its last days begin at `from`, and the victim's decline at `onset`.
pub fn links(sim: &Sim, case: &Case, from: Tick, onset: Tick) -> Vec<Link> {
    let world = sim.world();
    let Some(npc) = case.victim.or(world.representative(TEAM)) else { return Vec::new() };
    let means = case.gauge.and_then(|gauge| match world.rules.gauges[gauge].motive {
        Some(_) => buildings(sim.scene(), gauge),
        None => defenders(world, onset),
    });
    let mut told = Vec::from_iter(means.map(|text| (onset, text)));
    if case.mishap == Mishap::Loss {
        told.extend(undone(world).map(|text| (from, text)));
        told.extend(attacks(world, case).into_iter().map(|it| (it.tick, it.told())));
        told.extend(other_deaths(world, case, decline(case)));
        told.push((case.tick, case.cause.clone()));
    } else {
        told.extend(other_deaths(world, case, Tick(onset.0.saturating_sub(60))));
    }
    let at = world.centre_of(TEAM).unwrap_or(world.npc(npc).at);
    told.into_iter().map(|(tick, text)| Link { tick, text, at, npc }).collect()
}

/// A colony is seldom lost in a day, so its losses are counted from here.
fn decline(case: &Case) -> Tick {
    Tick(case.tick.0.saturating_sub(12 * TICKS_PER_DAY))
}

/// An attack that cost the colony people.
struct Attack<'a> {
    name: &'a str,
    tick: Tick,
    /// Those who died or were gone within a day.
    lost: Vec<&'a str>,
}

impl Attack<'_> {
    fn told(&self) -> String {
        let (name, lost) = (spaced(self.name), named(&self.lost, "colonist"));
        format!("Within a day of the {name} of day {}, the colony lost {lost}.", self.tick.day())
    }
}

/// The latest attack of each sort, if it came during the decline and someone was lost to it.
fn attacks<'a>(world: &'a World, case: &Case) -> Vec<Attack<'a>> {
    let rules = &world.rules;
    let is_hostile = |name: &str| {
        let arrival = rules.names.incidents.find(name).and_then(|id| rules.incidents[id].arrival.as_ref());
        arrival.is_some_and(|it| it.goes_by_difficulty())
    };
    let mut began = Vec::from_iter(
        world.state.story.happened.iter().filter(|(name, tick)| is_hostile(name) && *tick >= decline(case)),
    );
    began.sort_unstable_by_key(|(name, tick)| (tick, name));
    // A loss is put down to the first attack that could have caused it, so a second band is not told of twice.
    let mut unexplained = gone_since(world, decline(case));
    let attacks = began.into_iter().map(|&(ref name, tick)| {
        let is_its_doing = |npc: &mut &Npc| {
            let is_of_a_need = rules
                .gauges
                .values()
                .filter_map(|it| it.motive.as_ref())
                .any(|it| Some(&*it.death) == npc.cause_of_death());
            !is_of_a_need
                && npc.death.as_ref().is_some_and(|it| it.tick >= tick && it.tick.since(tick) < TICKS_PER_DAY)
        };
        Attack { name, tick, lost: unexplained.extract_if(.., is_its_doing).map(|npc| &*npc.name).collect() }
    });
    attacks.filter(|it| !it.lost.is_empty()).collect()
}

/// The colonists who have died or left.
fn gone_since(world: &World, from: Tick) -> Vec<&Npc> {
    let everyone = world.state.npcs.everyone().map(|(_, npc)| npc);
    everyone.filter(|npc| npc.is_colonist() && npc.death.as_ref().is_some_and(|it| it.tick >= from)).collect()
}

/// How a colony fell, in brief: its worst attack, and how its people were lost. It is empty if none were.
pub fn gist(world: &World, case: &Case) -> String {
    let (gone, mut fates) = (gone_since(world, decline(case)), BTreeMap::<String, usize>::new());
    let Some(first) = gone.iter().filter_map(|npc| Some(npc.death.as_ref()?.tick)).min() else {
        return String::new();
    };
    for npc in &gone {
        let fate = npc
            .cause_of_death()
            .map_or("went or had been taken".to_owned(), |it| format!("died of {}", spaced(it)));
        *fates.entry(fate).or_default() += 1;
    }
    let mut fates = Vec::from_iter(fates);
    fates.sort_unstable_by(|a, b| b.1.cmp(&a.1).then(a.0.cmp(&b.0)));
    let fates = Vec::from_iter(fates.iter().map(|(fate, count)| format!("{count} {fate}")));
    let worst = attacks(world, case).into_iter().max_by_key(|it| it.lost.len());
    let attack = worst.map(|it| format!("{} ", it.told())).unwrap_or_default();
    format!("{attack}From day {} to the end, {}.", first.day(), listed(&fates, "and"))
}

/// Their names, or how many they are if that would be a long list.
fn named(names: &[&str], sort: &str) -> String {
    const MOST_NAMED: usize = 8;
    if names.len() > MOST_NAMED { counted(names.len(), sort) } else { listed(names, "and") }
}

fn some(count: usize, name: &str) -> String {
    if count == 0 { format!("no {}", plural(name)) } else { counted(count, name) }
}

/// What had been built against a need, and what was wrong with it at the end.
fn buildings(Scene { world, nav, .. }: &Scene, need: GaugeId) -> Option<String> {
    const MOST_KINDS: usize = 3;
    let rules = &world.rules;
    let standing = |kind: KindId| world.ordered(TEAM, kind).filter(|it| it.site.is_none());
    let is_ingredient = |item: ItemId| {
        let mut dishes = rules
            .recipes
            .values()
            .filter(|it| it.makes.iter().any(|&(made, _)| rules.items[made].effect_on(need) > 0.0));
        dishes.any(|it| it.materials.iter().any(|&(goods, _)| rules.covers(goods, item)))
    };
    let is_means = |kind: KindId| {
        helps(kind, need, rules) || rules.kinds[kind].harvest.is_some_and(|it| is_ingredient(it.item))
    };
    let mut kinds =
        Vec::from_iter(rules.kinds.ids().filter(|&it| rules.kinds[it].build.is_some() && is_means(it)));
    kinds.sort_by_key(|&kind| std::cmp::Reverse(standing(kind).count()));
    kinds.truncate(MOST_KINDS);
    let counts =
        Vec::from_iter(kinds.iter().map(|&it| some(standing(it).count(), &spaced(&rules.kinds[it].name))));
    let commonest = *kinds.first()?;
    let all = standing(commonest).count();
    let are_outside = !rules.gauges[need].rates_by_place.is_empty()
        && !standing(commonest).any(|it| nav.places.is_indoors(it.at));
    let are_empty = standing(commonest).all(|it| it.reserve(rules).is_some_and(|left| left < 1.0));
    let reserve = rules.kinds[commonest].reserve.as_ref().filter(|_| are_empty);
    let faults = [
        are_outside.then(|| "stood in the open".to_owned()),
        reserve.map(|it| format!("had no {} at the end", it.name)),
    ];
    let faults = Vec::from_iter(faults.into_iter().flatten().filter(|_| all > 0));
    let name = spaced(&rules.kinds[commonest].name);
    let wrong = match faults.is_empty() {
        true => String::new(),
        false => format!(" {} {name} {}.", if all == 1 { "The" } else { "Every" }, listed(&faults, "and")),
    };
    Some(format!(
        "For {}, the colony had {}.{wrong}",
        spaced(&rules.gauges[need].name),
        listed(&counts, "and")
    ))
}

/// How many held each job that has a part in a danger, such as guard and healer. Those who have died since count too.
fn defenders(world: &World, onset: Tick) -> Option<String> {
    let everyone = world.state.npcs.everyone().map(|(_, npc)| npc);
    let people =
        everyone.filter(|npc| npc.is_colonist() && npc.death.as_ref().is_none_or(|it| it.tick >= onset));
    let rules = &world.rules;
    let jobs = rules.roles.iter().filter(|(_, role)| {
        role.is_job && role.goals.iter().any(|&it| rules.goals[it].group == Group::Danger)
    });
    let counts = Vec::from_iter(jobs.map(|(job, role)| {
        let holders = people.clone().filter(|npc| holds(npc, job));
        some(holders.count(), &spaced(&role.name))
    }));
    let others = counted(people.clone().count(), "colonist");
    (!counts.is_empty()).then(|| format!("The colony had {}, among {others}.", listed(&counts, "and")))
}

fn undone(world: &World) -> Option<String> {
    const MOST: usize = 4;
    let open = world
        .rules
        .objectives
        .values()
        .filter(|it| !it.is_hint && it.outcome.is_none() && is_open(world, it));
    let texts = Vec::from_iter(open.take(MOST).map(|it| format!("“{}”", it.text)));
    (!texts.is_empty()).then(|| format!("These goals were never met: {}.", listed(&texts, "and")))
}

/// One sentence for each cause of other colonists' deaths, dated by its first death.
fn other_deaths(world: &World, case: &Case, from: Tick) -> Vec<(Tick, String)> {
    let mut fallen = BTreeMap::<&str, Vec<(Tick, &str)>>::new();
    for (_, other) in
        world.state.npcs.everyone().filter(|&(id, it)| it.is_colonist() && Some(id) != case.victim)
    {
        if let Some((death, cause)) =
            other.death.as_ref().filter(|it| it.tick >= from).zip(other.cause_of_death())
        {
            fallen.entry(cause).or_default().push((death.tick, &other.name));
        }
    }
    let told = fallen.into_iter().filter_map(|(cause, mut deaths)| {
        deaths.sort();
        let (&(tick, first), rest) = deaths.split_first()?;
        let names = Vec::from_iter(rest.iter().map(|&(_, name)| name));
        let who = named(&names, "other");
        let later = rest
            .last()
            .map(|&(last, _)| format!(" By day {} at {}, so had {who}.", last.day(), last.time_of_day()));
        Some((tick, format!("{first} died of {}.{}", spaced(cause), later.unwrap_or_default())))
    });
    told.collect()
}
