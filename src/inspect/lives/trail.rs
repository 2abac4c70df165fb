//! Following a rumour back to where it began, and what each person says of it when it comes to a trial.

use std::collections::BTreeMap;

use super::{Bookmark, Link, Passage, Section};
use crate::base::english::listed;
use crate::base::text::capitalised;
use crate::world::{DeedId, NpcId, TeamId, World};

/// Who told whom, from one believer back to the first. Whoever made it up is shown as they claim to be, a witness. The last
/// passage leads to the moment itself, where the truth is told.
pub fn trail(world: &World, id: DeedId, believer: NpcId) -> Vec<Section> {
    let Some(deed) = world.state.deeds.get(id) else { return Vec::new() };
    let (name, is_being_heard) = (|id: NpcId| world.spoken_of(id), super::charges(world).any(|it| it == id));
    let steps = deed.trail(believer).map(|account| {
        let story = world.deed_in_words(account.kind, deed.doer, deed.other);
        let has_grown =
            account.from.and_then(|from| deed.account_of(from)).is_some_and(|it| it.kind != account.kind);
        let text = match account.from {
            Some(from) if has_grown => {
                format!("{} told {} that {story}. Here the tale grew.", name(from), name(account.npc))
            }
            Some(from) => format!("{} told {} that {story}.", name(from), name(account.npc)),
            None if account.npc == deed.doer => format!("{story}, and made no secret of it."),
            None if Some(account.npc) == deed.other => {
                format!("It began with {}, who says that {story}.", name(account.npc))
            }
            None if account.npc == believer && deed.inventor.is_none() && !is_being_heard => {
                format!("{} saw that {story}.", name(account.npc))
            }
            None => format!("{} claims to have seen that {story}.", name(account.npc)),
        };
        Passage::dated(capitalised(&text), account.tick, account.at, account.npc)
    });
    let story = world.deed_in_words(deed.kind, deed.doer, deed.other);
    let caption = match deed.inventor {
        Some(liar) => format!(
            "It never happened. {} made it up at this moment, and here is {}.",
            name(liar),
            name(deed.doer)
        ),
        None => format!("This is the moment itself: {story}."),
    };
    let moment = Bookmark { tick: deed.tick, at: deed.at, npc: deed.doer, caption };
    let watch = match is_being_heard {
        true => Passage::plain("That can be seen once you have given your verdict.".to_owned()),
        false => Passage {
            link: Some(Link::Moment(moment)),
            tick: Some(deed.tick),
            ..Passage::plain("Watch it, and learn if it is true.".to_owned())
        },
    };
    let sureness = world.npc(believer).rumour_of(id).map_or(0.0, |it| 100.0 * it.credence);
    vec![
        Section { heading: format!("{} is {sureness:.0}% sure", name(believer)), passages: steps.collect() },
        Section { heading: "What really happened".to_owned(), passages: vec![watch] },
    ]
}

/// What each colonist has to say of a charge, a sentence for each witness and one for each teller.
pub fn claims(world: &World, id: DeedId) -> Vec<String> {
    let Some(deed) = world.state.deeds.get(id) else { return Vec::new() };
    let (accused, rules, now) = (&world.npc(deed.doer).name, &world.rules, world.now());
    let (mut claims, mut hearers, mut vouchers) =
        (Vec::new(), BTreeMap::<NpcId, Vec<&str>>::new(), Vec::new());
    // Someone who is too young to use anything is too young to speak.
    let speakers = world.members(TeamId::PLAYER).filter(|(_, npc)| rules.ages[npc.age].uses_offers);
    for (member, npc) in speakers.filter(|&(member, _)| member != deed.doer) {
        let opinion = npc.opinion_of(deed.doer, now, rules);
        let rumour = npc.rumour_of(id);
        let apart_from_this = opinion - rumour.map_or(0.0, |it| it.opinion(now, rules));
        let speaker = format!("{}{}", npc.name, leaning(apart_from_this, accused));
        match rumour.map(|it| it.source) {
            Some(None) => claims.push(format!(
                "{speaker} saw it, on day {} at {}.",
                deed.tick.day(),
                deed.tick.time_of_day()
            )),
            _ if deed.alibis.contains(&member) || opinion > world.rules.rumours.perjures_above => {
                vouchers.push(speaker)
            }
            Some(Some(teller)) => hearers.entry(teller).or_default().push(&npc.name),
            None => {}
        }
    }
    for (teller, hearers) in hearers {
        claims.push(format!("{} had it from {}.", listed(&hearers, "and"), world.npc(teller).name));
    }
    claims.extend(
        vouchers
            .into_iter()
            .take(2)
            .map(|speaker| format!("{speaker} was with {accused} then, and saw nothing.")),
    );
    claims
}

fn leaning(opinion: f32, accused: &str) -> String {
    match opinion {
        ..-20.0 => format!(", who dislikes {accused},"),
        30.0.. => format!(", who is fond of {accused},"),
        _ => String::new(),
    }
}
