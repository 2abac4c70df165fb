//! What is at one place, and what could be done there.

use super::ViewRequest;
use super::causes::{CauseLog, described_flags, trigger};
use super::picture::Picture;
use super::viewpoint::{Belief, Viewpoint};
use crate::base::english::with_article;
use crate::base::text::{capitalised, duration, reading, spaced};
use crate::base::{IdSet, Pos};
use crate::inspect::phrases::{doings, plainly};
use crate::rules::{KindId, Reactor, Rules};
use crate::systems::Scene;
use crate::world::{
    Command, Mark, Markable, NpcId, Object, Order, Patch, Priority, Room, SeenObject, Source, TeamId, World,
};

#[derive(Clone, Debug, Default)]
pub struct TileInfo {
    pub at: Pos,
    /// In a word or two: "Ada", "bed site", "grass".
    pub name: String,
    /// There is nothing but ground.
    pub is_bare: bool,
    pub description: String,
    /// A fuller description, one fact to a line.
    pub details: Vec<String>,
    /// The name of what stands there: "bed site".
    pub thing: Option<String>,
    /// Its kind, as far as that is known.
    pub kind: Option<KindId>,
    /// The priority of the player's site or mark here.
    pub priority: Option<Priority>,
    /// What the player's container here accepts.
    pub accepts: Option<IdSet>,
    /// The changes of owner that could be made to what stands here, each with its label.
    pub assignments: Vec<(String, Order)>,
    /// The names of the marks that could be put here.
    pub marks: Vec<String>,
    /// What the steered colonist could do, here and anywhere.
    pub options: Vec<(String, Command)>,
}

impl TileInfo {
    pub(super) fn of(
        scene: &Scene,
        view_request: &ViewRequest,
        picture: &Picture,
        log: &CauseLog,
        at: Pos,
    ) -> Self {
        let (world, player) = (&scene.world, TeamId::PLAYER);
        let Some(terrain) = world.state.terrain.get(at).map(|&id| &world.rules.terrains[id]) else {
            return Self::default();
        };
        let (sight, object) =
            (Viewpoint::of(world, view_request).sight(at), world.object_at(at).map(|(_, object)| object));
        let npcs =
            Vec::from_iter(picture.figures.iter().filter(|figure| figure.at == at).map(|figure| figure.npc));
        let ground = if scene.nav.places.is_indoors(at) && !terrain.blocks {
            "floor".to_owned()
        } else {
            spaced(&terrain.name)
        };
        let mut parts: Vec<String> = npcs.iter().take(3).map(|&id| world.npc(id).name.to_string()).collect();
        parts.push(match &sight.thing {
            Some(thing) => describe(world, thing, object.filter(|_| sight.patch.is_none())),
            None => format!("{ground}. {}", terrain.about),
        });
        let mut others = npcs.iter().map(|&id| Markable::Npc(id)).chain([Markable::Tile(at)]);
        let other_mark = others.find_map(|thing| world.mark_on(player, thing));
        parts.extend(other_mark.map(|mark| describe_mark(&mark, &world.rules)));
        let tags = scene
            .nav
            .places
            .tags(at, &world.rules)
            .iter()
            .map(|tag| &world.rules.names.tags[crate::base::Id::from_index(tag)]);
        let qualities = Vec::from_iter(tags.map(plainly)).join(", ");
        parts.extend((!qualities.is_empty()).then_some(qualities));
        let zone = world.state.teams[player].zones.get(&at);
        parts.extend(zone.map(|&zone| format!("set aside as {}", spaced(&world.rules.names.zones[zone]))));
        parts.extend(sight.patch.map(|patch| provenance(world, &patch)));
        parts.extend(match sight.belief {
            Belief::True => None,
            Belief::Stale => Some("no longer so".to_owned()),
            Belief::Unknown => Some("never seen".to_owned()),
        });
        let own = object.filter(|object| object.team == Some(player));
        Self {
            at,
            is_bare: npcs.is_empty() && sight.thing.is_none() && other_mark.is_none(),
            name: match (npcs.first(), &sight.thing) {
                (Some(&id), _) => world.npc(id).name.to_string(),
                (None, Some(thing)) => thing_name(thing.kind, thing.is_site, &world.rules),
                (None, None) => ground,
            },
            description: String::from_iter(npcs.iter().take(1).map(|&id| introduce(world, id) + ". "))
                + &sentences(&parts[npcs.len().min(3)..]),
            details: npcs
                .iter()
                .take(8)
                .map(|&id| introduce(world, id))
                .chain(parts.into_iter().skip(npcs.len().min(3)))
                .chain(more_details(scene, at, object.filter(|_| sight.patch.is_none())))
                .chain(log.at(at, world.now()))
                .map(|part| sentences(&[part]))
                .collect(),
            kind: sight.thing.as_ref().map(|thing| thing.kind),
            thing: object.map(|it| thing_name(it.kind, it.site.is_some(), &world.rules)).or_else(|| {
                other_mark.map(|mark| format!("mark to {}", spaced(mark.kind.name(&world.rules))))
            }),
            priority: own
                .and_then(|it| Some(it.site.as_ref()?.priority))
                .or(object.and_then(|it| Some(it.mark_of(player)?.priority)))
                .or(other_mark.map(|mark| mark.priority)),
            accepts: own.filter(|it| world.rules.kinds[it.kind].room > 0).map(|it| it.accepted(&world.rules)),
            assignments: own
                .map(|object| assignments(scene, object, view_request.selected))
                .unwrap_or_default(),
            marks: (world.rules.mark_kinds().map(|(name, _)| name.to_owned()))
                .filter(|mark| scene.check(&Order::Mark { mark: mark.clone(), at, to: at }.into()).is_ok())
                .collect(),
            options: view_request
                .selected
                .filter(|&npc| world.npc(npc).steered)
                .map(|npc| super::on_foot::options(scene, npc, at))
                .unwrap_or_default(),
        }
    }
}

/// What the room is like, and what the object reacts to.
fn more_details(scene: &Scene, at: Pos, object: Option<&Object>) -> Vec<String> {
    let (world, rules, mut details) = (&scene.world, &scene.world.rules, Vec::new());
    if rules.rooms.len() + rules.qualities.len() > 0 && scene.nav.places.is_indoors(at) {
        let floor = scene.nav.floor_around(at);
        let room = Room::of(&floor, world);
        let kinds = room.kinds().map(|id| {
            format!(
                "this room is {}. {}",
                with_article(&spaced(&rules.names.rooms[id])),
                rules.rooms[id].about
            )
        });
        let qualities = rules.qualities.iter().map(|(id, quality)| {
            format!(
                "its {} is {}. {}",
                spaced(&rules.names.qualities[id]),
                reading(room.quality(id)),
                quality.about
            )
        });
        details.extend(kinds.chain(qualities));
    }
    let own = rules
        .reactions
        .all
        .iter()
        .filter(|(_, it)| object.is_some_and(|object| it.reactor == Reactor::Object(object.kind)));
    details.extend(own.map(|(id, it)| {
        format!("the rule {} acts {}. {}", &rules.names.reactions[id], trigger(id, rules), it.about)
    }));
    details
}

/// The orders that would give an object to the selected colonist or to no one, each with its label.
fn assignments(scene: &Scene, object: &Object, selected: Option<NpcId>) -> Vec<(String, Order)> {
    let owners = selected.map(Some).into_iter().chain([None]).filter(|&owner| owner != object.owner);
    let assignment = |owner: Option<NpcId>| {
        let npc = owner.map(|id| scene.world.npc(id).name.to_string());
        let label = npc.as_ref().map_or("let anyone use it".to_owned(), |name| format!("give it to {name}"));
        (label, Order::Assign { at: object.at, npc })
    };
    owners.map(assignment).filter(|(_, order)| scene.check(&order.clone().into()).is_ok()).collect()
}

/// "bed", "bed site".
fn thing_name(kind: KindId, is_site: bool, rules: &Rules) -> String {
    spaced(&rules.kinds[kind].name) + if is_site { " site" } else { "" }
}

fn introduce(world: &World, id: NpcId) -> String {
    let (npc, rules) = (world.npc(id), &world.rules);
    if let Some(death) = &npc.death {
        return format!("{} {death}", npc.name);
    }
    let conditions = npc
        .conditions()
        .filter(|&id| !rules.conditions[id].is_quiet)
        .map(|id| format!(", {}", spaced(&rules.conditions[id].name)));
    format!("{} is {}{}", npc.name, doings(npc, world)[0], String::from_iter(conditions))
}

fn sentences(parts: &[String]) -> String {
    Vec::from_iter(parts.iter().map(|part| capitalised(part.trim_end_matches([' ', '.'])) + ".")).join(" ")
}

/// `object` is given when the viewer knows all about it.
fn describe(world: &World, thing: &SeenObject, object: Option<&Object>) -> String {
    let (rules, kind) = (&world.rules, &world.rules.kinds[thing.kind]);
    let owner = thing
        .team
        .filter(|&team| team != TeamId::PLAYER)
        .map_or(String::new(), |team| format!("{}'s ", world.state.teams[team].name));
    let mut parts = vec![owner + &thing_name(thing.kind, thing.is_site, rules)];
    let holds = object.map_or(&thing.holds, |object| &object.holds);
    if !holds.is_empty() {
        parts.push(holds.describe(rules));
    }
    if let Some((object, site)) = object.and_then(|object| Some((object, object.site.as_ref()?))) {
        parts.extend(site.standing.iter().map(|it| {
            let fate = if it.team.is_none() { "is to be cleared" } else { "stands until it is built" };
            format!("the {} {fate}", spaced(&rules.kinds[it.kind].name))
        }));
        parts.extend(
            object.missing(rules).map(|(goods, count)| format!("needs {}", rules.counted(goods, count))),
        );
        parts.push(format!(
            "{}% built",
            u64::from(site.work_done) * 100 / u64::from(object.total_work(rules).max(1))
        ));
        if site.priority != Priority::Normal {
            parts.push(format!("{} priority", site.priority.name()));
        }
        parts.extend(site.waiting.map(|waiting| format!("waits: {}", waiting.describe(rules))));
        return parts.join(", ");
    }
    if holds.is_empty()
        && (kind.is_container() || kind.harvest.is_some())
        && (object.is_some() || thing.team.is_none())
    {
        parts.push("empty".to_owned());
    }
    if let Some((reserve, share)) = kind
        .reserve
        .as_ref()
        .zip(object.filter(|it| it.team.is_some()).and_then(|it| it.reserve_share(rules)))
    {
        parts.push(format!("{} {:.0}%", reserve.name, share * 100.0));
    }
    if let Some(object) = object {
        parts.extend(object.owner.map(|id| format!("{}'s own", world.npc(id).name)));
        parts.extend(object.remains_of.map(|id| format!("with the remains of {}", world.npc(id).name)));
        parts.extend(
            (object.damage > 0.0)
                .then(|| format!("{:.0}% damaged", (object.damage_share(rules) * 100.0).ceil())),
        );
    }
    parts.extend(
        described_flags(object.map_or(&thing.flags, |object| &object.flags), rules)
            .into_iter()
            .map(|(name, _)| name),
    );
    let writings = object.iter().flat_map(|object| &object.writings);
    parts.extend(writings.map(|&id| format!("a book on {}", spaced(&rules.traits[id].name))));
    let marks = object.iter().flat_map(|object| &object.marks);
    parts.extend(marks.map(|mark| describe_mark(mark, &world.rules)));
    format!("{}. {}", parts.join(", "), kind.about)
}

fn provenance(world: &World, patch: &Patch) -> String {
    let when = match patch.staleness(world.now()) {
        0 => "this hour".to_owned(),
        ticks => format!("over {} ago", duration(ticks)),
    };
    match patch.source {
        Source::Seen => format!("seen {when}"),
        Source::Told(npc) => format!("told by {}; seen {when}", world.npc(npc).name),
        Source::TeamMap => format!("from the team map; seen {when}"),
        Source::Start => "known from the start".to_owned(),
    }
}

fn describe_mark(mark: &Mark, rules: &Rules) -> String {
    format!("marked to {} ({} priority)", spaced(mark.kind.name(rules)), mark.priority.name())
}
