//! What people are to one another, what each opinion rests on, and what is being said.

use std::collections::{BTreeMap, BTreeSet};

use super::{Link, Passage, Section};
use crate::base::Tick;
use crate::base::english::{counted, in_words, so_often};
use crate::base::text::{capitalised, spaced};
use crate::rules::Milestone;
use crate::world::{DeedId, NpcId, Rumour, TeamId, World};

/// How one person and another stand.
#[derive(Clone, Debug)]
pub struct Tie {
    pub other: NpcId,
    pub name: String,
    /// What the other is to them: "partner".
    pub bonds: Vec<String>,
    pub sign: Option<char>,
    /// They have or had a bond that does not depend on opinion, such as a marriage.
    pub is_family: bool,
    pub opinion: f32,
    /// The other's opinion of them, while both are alive.
    pub returned: Option<f32>,
}

/// An NPC's ties with everyone that it has a bond with or an opinion of. Family comes first, and then the
/// strongest feelings.
pub fn ties(world: &World, id: NpcId) -> Vec<Tie> {
    let (npc, rules, now) = (world.npc(id), &world.rules, world.now());
    let remembered =
        npc.memories.iter().filter_map(|it| it.of).chain(npc.knowledge.rumours.iter().map(|it| it.doer));
    let past = past_bonds(world, id);
    let bound = npc.bonds.iter().map(|&(other, _)| other).chain(past.keys().copied());
    let known = BTreeSet::from_iter(remembered.chain(bound));
    let is_a_fallen_enemy =
        |other| !world.npc(other).is_alive() && world.rules.types[world.npc(other).kind].threat > 0.0;
    let ties = known.into_iter().filter(|&other| other != id && !is_a_fallen_enemy(other)).map(|other| {
        let (them, mut bonds) =
            (world.npc(other), Vec::from_iter(npc.bonds_with(other).map(|bond| &rules.bonds[bond])));
        bonds.sort_by_key(|bond| bond.opinion.is_some());
        Tie {
            other,
            name: them.name.to_string(),
            bonds: past
                .get(&other)
                .cloned()
                .into_iter()
                .chain(bonds.iter().map(|bond| spaced(&bond.name)))
                .collect(),
            sign: bonds.iter().find_map(|bond| bond.sign),
            is_family: past.contains_key(&other) || bonds.iter().any(|bond| bond.opinion.is_none()),
            opinion: npc.opinion_of(other, now, rules),
            returned: (npc.is_alive() && them.is_alive()).then(|| them.opinion_of(id, now, rules)),
        }
    });
    let mut ties = Vec::from_iter(ties.filter(|tie| tie.opinion.abs() >= 1.0 || !tie.bonds.is_empty()));
    ties.sort_by(|a, b| b.is_family.cmp(&a.is_family).then(b.opinion.abs().total_cmp(&a.opinion.abs())));
    ties
}

/// The label for each family bond that has ended: "late partner", "former sweetheart".
fn past_bonds(world: &World, id: NpcId) -> BTreeMap<NpcId, String> {
    let (npc, rules) = (world.npc(id), &world.rules);
    let made =
        world.state.story.happenings.iter().filter(|it| it.milestone == Milestone::Bonded && it.npc == id);
    let past = made.filter_map(|it| {
        let (other, bond) = (it.other?, &rules.bonds[rules.names.bonds.find(&it.of)?]);
        let is_over =
            bond.opinion.is_none() && npc.bonds_with(other).all(|held| rules.bonds[held].opinion.is_some());
        let had_parted = |death: Tick| {
            let mut partings =
                world.state.story.happenings.iter().filter(|end| (it.tick + 1..death).contains(&end.tick));
            partings.any(|end| {
                (end.milestone, end.npc, end.other, &end.of) == (Milestone::Unbonded, id, it.other, &it.of)
            })
        };
        let how = match &world.npc(other).death {
            Some(end) if had_parted(end.tick) => "former",
            Some(end) if end.cause.is_some() => "late",
            Some(_) => "lost",
            None => "former",
        };
        is_over.then(|| (other, format!("{how} {}", spaced(&bond.name))))
    });
    past.collect()
}

/// The mean of the opinions that the rest of their team has of them.
pub fn reputation(world: &World, id: NpcId) -> Option<f32> {
    let others = world.members(world.npc(id).team).filter(|&(other, _)| other != id);
    let opinions = Vec::from_iter(others.map(|(_, other)| other.opinion_of(id, world.now(), &world.rules)));
    (!opinions.is_empty()).then(|| opinions.iter().sum::<f32>() / opinions.len() as f32)
}

/// Each of someone's opinions, part by part. The parts add up to it, short of 100 either way.
pub fn opinions(world: &World, id: NpcId) -> Vec<Section> {
    let (npc, rules, now) = (world.npc(id), &world.rules, world.now());
    let section = |Tie { other, name, opinion, .. }: Tie| {
        let weighed = |amount, passage| Passage { amount: Some(amount), ..passage };
        let bonds = npc.bonds_with(other).map(|bond| &rules.bonds[bond]).filter(|bond| bond.regard != 0.0);
        let mut passages = Vec::from_iter(
            bonds.map(|it| weighed(it.regard, Passage::plain(format!("{name} {}.", it.about)))),
        );

        let mut memories = BTreeMap::<_, Vec<_>>::new();
        let held = npc.memories.iter().filter(|it| it.of == Some(other) && it.freshness(now, rules) > 0.0);
        held.for_each(|it| memories.entry(it.memory).or_default().push(it));
        for (memory, held) in memories {
            let (memory, latest) = (&rules.memories[memory], held[held.len() - 1].date);
            let times =
                if held.len() > 1 { format!(", {}", so_often(held.len() as u32)) } else { String::new() };
            let passage = Passage::dated(format!("{name} {}{times}.", memory.about), latest, npc.at, id);
            passages.push(weighed(
                held.iter().map(|it| memory.opinion * it.freshness(now, rules)).sum(),
                passage,
            ));
        }

        for rumour in npc.knowledge.rumours.iter().filter(|it| it.doer == other) {
            let source = match rumour.source {
                Some(from) => format!(" {} says so.", capitalised(&world.spoken_of(from))),
                None if rumour.other == Some(id) => String::new(),
                None => " I saw it.".to_owned(),
            };
            let deed = match rumour.other {
                Some(victim) if victim == id => world.deed_done_to(rumour.kind, rumour.doer, "me"),
                _ => world.rumour_in_words(rumour),
            };
            // What was done to them is remembered, and is a deed too. It is told once.
            let remembered = passages
                .iter_mut()
                .find(|it| it.text.strip_prefix(&deed).is_some_and(|rest| rest.starts_with(['.', ','])));
            if let Some(amount) = remembered
                .filter(|it| !matches!(it.link, Some(Link::Rumour(..))))
                .and_then(|it| it.amount.as_mut())
            {
                *amount += rumour.opinion(now, rules);
                continue;
            }
            let text = format!("{deed}.{source}");
            passages.push(weighed(rumour.opinion(now, rules), passage_of(text, rumour, id)));
        }
        let size = |it: &Passage| it.amount.unwrap_or(0.0).abs();
        passages.retain(|it| size(it) >= 0.5);
        passages.sort_by(|a, b| size(b).total_cmp(&size(a)));
        Section { heading: format!("{name} {:+}", opinion.round() as i32), passages }
    };
    ties(world, id).into_iter().map(section).filter(|it| !it.passages.is_empty()).collect()
}

fn passage_of(text: String, rumour: &Rumour, believer: NpcId) -> Passage {
    Passage { text, tick: Some(rumour.date), amount: None, link: Some(Link::Rumour(rumour.deed, believer)) }
}

/// What the colony is saying of one person, and then of everyone else. Each story is given as whoever heard it last has it.
pub fn talk(world: &World, of: Option<NpcId>) -> Vec<Section> {
    const MOST_LISTED: usize = 40;
    /// Without this limit, one fight would fill the list with rescues.
    const MOST_OF_A_KIND: usize = 2;
    let (rules, now) = (&world.rules, world.now());
    let mut believers = BTreeMap::<DeedId, Vec<(NpcId, &Rumour)>>::new();
    for (id, npc) in world.members(TeamId::PLAYER) {
        let rumours = npc.knowledge.rumours.iter().filter(|it| it.doer != id && it.weight(now, rules) > 0.0);
        rumours.for_each(|it| believers.entry(it.deed).or_default().push((id, it)));
    }
    let mut stories = Vec::from_iter(believers.into_iter().filter_map(|(deed, believers)| {
        // A lie that only the liar holds to is not being said.
        let is_being_heard = super::charges(world).any(|it| it == deed);
        let deed = world
            .state
            .deeds
            .get(deed)
            .filter(|it| is_being_heard || believers.iter().any(|&(id, _)| Some(id) != it.inventor))?;
        let &(last, rumour) = believers.iter().max_by_key(|&&(id, _)| deed.trail(id).count())?;
        let impact: f32 = believers.iter().map(|(_, it)| it.opinion(now, rules).abs()).sum();
        let reach = match rules.rumours.death == Some(rumour.kind) {
            true => format!("Word has reached {}", in_words(believers.len())),
            false => format!("It has {}", counted(believers.len(), "believer")),
        };
        Some((
            (rumour.doer, rumour.kind),
            impact,
            passage_of(format!("{}. {reach}.", world.rumour_in_words(rumour)), rumour, last),
        ))
    }));
    stories.sort_by(|a, b| b.1.total_cmp(&a.1));
    let listed = |heading: String, is_theirs: bool| {
        let mut told = BTreeMap::new();
        let fitting = stories.iter().filter(|((doer, _), ..)| (Some(*doer) == of) == is_theirs).filter(
            |((_, kind), ..)| {
                let count = told.entry(*kind).or_insert(0);
                *count += 1;
                *count <= MOST_OF_A_KIND
            },
        );
        Section {
            heading,
            passages: fitting.map(|(.., passage)| passage.clone()).take(MOST_LISTED).collect(),
        }
    };
    let theirs = of.map(|id| listed(format!("Of {}", world.npc(id).name), true));
    theirs
        .into_iter()
        .chain([listed("Round the colony".to_owned(), false)])
        .filter(|it| !it.passages.is_empty())
        .collect()
}
