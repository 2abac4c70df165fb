//! Who an NPC is: all that its character sheet shows.

use std::collections::BTreeSet;

use super::token::{Token, Tokens};
use crate::base::english::{plural, with_article};
use crate::base::text::spaced;
use crate::inspect::Influence;
use crate::world::{Feeling, Npc, NpcId, Priority, TeamId, World};

#[derive(Clone, Debug)]
pub struct Mood {
    pub level: f32,
    /// Where it is heading: the sum of its start and every reason.
    pub due: f32,
    pub start: f32,
    /// The strongest first.
    pub reasons: Vec<(f32, String)>,
}

#[derive(Clone, Debug)]
pub struct Acquaintance {
    pub name: String,
    pub token: Token,
    pub opinion: f32,
    /// Any bond, and then what the opinion rests on.
    pub reasons: Vec<String>,
}

/// A name, and the rules' line about it.
pub type Described = (String, String);

#[derive(Clone, Debug)]
pub struct Sheet {
    /// "adult human of the colony".
    pub identity: String,
    pub backstory: String,
    pub ambition: Option<String>,
    pub mood: Option<Mood>,
    pub skills: Vec<(String, f32)>,
    /// The stats that are neither skills nor shown beside the needs.
    pub stats: Vec<Described>,
    pub traits: Vec<Described>,
    pub discoveries: Vec<Described>,
    pub conditions: Vec<Described>,
    pub flags: Vec<Described>,
    /// What is its own, in words.
    pub possessions: Vec<String>,
    pub jobs: Vec<(String, Priority)>,
    pub pack: String,
    /// The room that the pack takes up, and all that it has.
    pub load: (u32, u32),
    /// The best liked first.
    pub acquaintances: Vec<Acquaintance>,
    pub leanings: Vec<(String, f32)>,
    /// What moves each motive or stat, besides its own rate.
    pub rates: Vec<String>,
    /// Why the director is swaying it.
    pub nudges: Vec<String>,
    /// The percentage of the map that it knows.
    pub land_known: usize,
}

impl Sheet {
    pub(super) fn of(world: &World, id: NpcId, tokens: &Tokens) -> Self {
        let (rules, npc) = (&world.rules, world.npc(id));
        let levels = || rules.gauges.iter().filter_map(|(id, gauge)| Some((gauge, npc.level(id)?.value)));
        let stats = levels().filter(|(gauge, level)| {
            gauge.motive.is_none() && !gauge.stat.is_shown && gauge.stat.practice == 0.0 && *level >= 0.5
        });
        let traits = npc.traits.iter().filter(|&&(id, _)| rules.is_character(id)).map(|&(id, strength)| {
            let degree = if strength == 1.0 { String::new() } else { format!(" (×{strength})") };
            (spaced(&rules.traits[id].name) + &degree, rules.traits[id].about.clone())
        });
        let rates = npc.rate_modifiers.iter().map(|it| {
            format!(
                "{} {:+.1}, from {}",
                spaced(&rules.gauges[it.on].name),
                it.rate * 60.0,
                spaced(it.origin.name(rules))
            )
        });

        let names =
            [&rules.ages[npc.age].name, &rules.types[npc.kind].name, &world.state.teams[npc.team].name];
        let [age, kind, team] = names.map(|name| spaced(name));
        let belonging = match npc.team {
            TeamId::PLAYER if npc.is_member() => "of the colony".to_owned(),
            TeamId::PLAYER => format!("and {} of the colony", with_article(npc.membership.name())),
            _ if team == plural(&kind) => String::new(),
            _ => format!("of the {team}"),
        };
        let jobs = npc.roles.iter().filter(|&&(role, _)| rules.roles[role].is_job);
        Self {
            identity: format!("{age} {kind} {belonging}").trim_end().to_owned(),
            backstory: if npc.backstory.is_empty() {
                format!("{} {}", rules.types[npc.kind].about, rules.ages[npc.age].about).trim().to_owned()
            } else {
                npc.backstory.to_string()
            },
            mood: Mood::of(world, npc),
            skills: levels()
                .filter(|(gauge, _)| gauge.stat.practice > 0.0)
                .map(|(gauge, level)| (spaced(&gauge.name), level))
                .collect(),
            stats: stats
                .map(|(gauge, level)| (format!("{} {level:.0}", spaced(&gauge.name)), gauge.about.clone()))
                .collect(),
            traits: traits.collect(),
            discoveries: npc
                .discoveries(rules)
                .map(|id| {
                    let is_alone = world.knowers(npc.team, id).count() == 1;
                    let note = if is_alone { "No one else here knows it. " } else { "" };
                    (spaced(&rules.traits[id].name), format!("{note}{}", rules.traits[id].about))
                })
                .collect(),
            conditions: npc
                .conditions()
                .map(|id| (spaced(&rules.conditions[id].name), rules.conditions[id].about.clone()))
                .collect(),
            jobs: jobs.map(|&(role, priority)| (spaced(&rules.roles[role].name), priority)).collect(),
            flags: super::causes::described_flags(&npc.flags, rules),
            possessions: (world.owned_by(id).into_iter().filter_map(|object| world.object(object)))
                .map(|it| format!("the {} at {}", spaced(&rules.kinds[it.kind].name), it.at))
                .chain(npc.belongings.iter().map(|(item, count)| rules.items[item].counted(count)))
                .collect(),
            pack: npc.pack.describe(rules),
            load: (npc.pack.bulk(rules), npc.capacity),
            acquaintances: acquaintances(world, id, tokens),
            ambition: rules
                .ambitions()
                .find(|&(held, _)| npc.strength(held) > 0.0)
                .map(|(held, _)| format!("Wants to {}.", rules.traits[held].about)),
            leanings: rules
                .axes
                .iter()
                .map(|axis| spaced(axis))
                .zip(npc.personality.iter().copied())
                .filter(|it| it.1 != 0.0)
                .collect(),
            rates: rates.collect(),
            nudges: npc.director.nudges.iter().map(|nudge| Influence::of(nudge, world, rules).reason).fold(
                Vec::new(),
                |mut told, reason| {
                    told.retain(|earlier| *earlier != reason);
                    told.push(reason);
                    told
                },
            ),
            land_known: npc.knowledge.map_belief.known_area() * 100 / world.size().area(),
        }
    }
}

impl Mood {
    fn of(world: &World, npc: &Npc) -> Option<Self> {
        let rules = &world.rules;
        let gauge = rules.defaults.mood.filter(|_| npc.is_alive())?;
        let mut feelings = Vec::from_iter(npc.feelings(world.now(), rules));
        feelings.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
        let start = rules.gauges[gauge].start;
        let due = feelings.iter().fold(start, |sum, (_, by)| sum + by).clamp(0.0, 100.0);
        let of = |other: Option<NpcId>, what: &str| {
            other.map_or(what.to_owned(), |other| format!("{} {what}", world.npc(other).name))
        };
        let reasons = feelings.into_iter().filter(|(_, by)| by.abs() >= 0.5).map(|(feeling, by)| {
            let reason = match feeling {
                Feeling::Being(origin) => spaced(origin.name(rules)),
                Feeling::Remembering(it) => of(it.of, &rules.memories[it.memory].about),
                Feeling::Bound(other, bond) => of(Some(other), &rules.bonds[bond].about),
            };
            (by, reason)
        });
        Some(Self { level: npc.level(gauge)?.value, due, start, reasons: reasons.collect() })
    }
}

/// An NPC's strongest few ties. The page of ties has them all.
fn acquaintances(world: &World, id: NpcId, tokens: &Tokens) -> Vec<Acquaintance> {
    const MOST_LISTED: usize = 8;
    let ties = crate::inspect::lives::ties(world, id).into_iter().take(MOST_LISTED);
    let (npc, rules, now) = (world.npc(id), &world.rules, world.now());
    let mut acquaintances = Vec::from_iter(ties.map(|tie| {
        let memories = npc.memories.iter().filter(|it| it.of == Some(tie.other));
        let memories =
            memories.filter(|it| it.freshness(now, rules) * rules.memories[it.memory].opinion != 0.0);
        let rumours = npc
            .knowledge
            .rumours
            .iter()
            .filter(|it| it.doer == tie.other && it.opinion(now, rules).abs() >= 5.0);
        let rumours = rumours.map(|it| {
            rules.deeds[it.kind]
                .about
                .told(&[("other", it.other.map_or("someone", |other| &world.npc(other).name))])
        });
        let reasons =
            BTreeSet::from_iter(memories.map(|it| rules.memories[it.memory].about.clone()).chain(rumours));
        Acquaintance {
            name: tie.name,
            token: Token { sign: ' ', ..tokens.of(tie.other, world) },
            opinion: tie.opinion,
            reasons: tie.bonds.into_iter().chain(reasons.into_iter().take(3)).collect(),
        }
    }));
    acquaintances.sort_by(|a, b| b.opinion.total_cmp(&a.opinion));
    acquaintances
}
