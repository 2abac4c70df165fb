//! `[[objects]]`.

use super::npc_names::NpcNames;
use crate::base::english::with_article;
use crate::base::text::spaced;
use crate::base::{Facing, IdSet, Pos};
use crate::nav::Nav;
use crate::rules::Bearer;
use crate::rules::FlagId;
use crate::rules::declare::*;
use crate::rules::source::Value;
use crate::rules::{ItemId, KindId, Rules, item_set};
use crate::rules::{TraitId, discovery, flags_on};
use crate::systems::check_place;
use crate::systems::check_site;
use crate::world::Flags;
use crate::world::Priority;
use crate::world::{Cause, Holder, Inventory, Object, TeamId, World};
use rustc_hash::FxHashSet;
use std::sync::Arc;

table! {
    /// Something that stands on the map at the start.
    pub struct ObjectKeys("Placed object") {
        /// What it is.
        kind: KindId = object_kind().required(),
        /// The top left of its turned footprint.
        at: Pos = place().required(),
        /// Which way it is turned.
        facing: Facing = facing().or("north"),
        /// The team that owns it. Left out, it is the player's, and `"none"` is wild.
        _team as "team": () = described(Form::Text),
        /// What a container holds, or what a plant has left. Left out, a plant is full.
        holds: Option<Inventory> = inventory().optional(),
        /// What a container stores, in place of what its kind does.
        accepts: Option<Box<IdSet>> = item_set().map(Box::new).optional(),
        /// The NPC whose own it is.
        _owner as "owner": () = described(Form::Text),
        /// The discoveries that are written down in it.
        writings: Vec<TraitId> = discovery().list().or_empty(),
        /// The values of its flags.
        flags: Vec<(FlagId, f32)> = flags_on(Bearer::Object),
        /// What is left of its reserve. Left out, that is full.
        reserve: Option<f32> = not_negative().optional(),
        /// How much of its strength it has lost.
        damage: f32 = not_negative().or(0),
        /// It has been ordered, and is not yet built. `holds` is then the materials that have been delivered.
        site: Option<SiteKeys> = table().optional(),
    }
}

table! {
    /// How far the building of a placed object has got.
    #[derive(Clone, Copy)]
    pub struct SiteKeys("Site") {
        /// The ticks of work that have been done.
        work_done: u32 = count().or(0),
        /// How much it is wanted.
        priority: Priority = word("priority", &Priority::NAMED).or("normal"),
    }
}

pub fn inventory() -> Shape<Inventory> {
    item().to(count()).map(Inventory::from_iter)
}

/// An object that has been read but not yet put on the map.
#[derive(Clone)]
pub struct Placed<'a> {
    pub object: Object,
    /// Without it, a plant starts full and anything else empty.
    pub holds: Option<Inventory>,
    pub site: Option<SiteKeys>,
    pub written_at: Value<'a>,
}

impl<'a> Placed<'a> {
    pub fn read(table: Value<'a>, rules: &Rules, npc_names: &NpcNames, cx: &Context) -> Option<Self> {
        let team = match table.peek("team") {
            None => Some(TeamId::PLAYER),
            Some(team) if team.folded().as_deref() == Some("none") => None,
            Some(team) => npc_names.team(team),
        };
        let owner = table.peek("owner").and_then(|name| npc_names.npc(name));
        let ObjectKeys { kind, at, facing, holds, accepts, flags, writings, reserve, damage, site, .. } =
            ObjectKeys::read(&table.fields(), cx)?;
        let (definition, one) = (&rules.kinds[kind], with_article(&spaced(&rules.kinds[kind].name)));
        if let Some(written) = table.peek("accepts").filter(|_| definition.room == 0) {
            written.warn(
                format!("{one} stores nothing, so `accepts` does nothing"),
                "leave it out, or use a chest",
            );
        }
        if let Some(written) =
            table.peek("site").filter(|_| definition.build.is_none() || team.is_none() || owner.is_some())
        {
            return written.refuse(
                "only what can be built has a site, which is a team's and no one person's",
                "leave `site` out",
            );
        }
        if let Some(written) = table.peek("reserve").filter(|_| definition.reserve.is_none()) {
            written.error(format!("{one} has no reserve"), "leave `reserve` out");
        }
        let drawn = definition
            .reserve
            .as_ref()
            .zip(reserve)
            .map_or(0.0, |(full, left)| (full.holds as f32 - left).max(0.0));
        if let Some((holds, written)) = holds.as_ref().zip(table.peek("holds")).filter(|_| site.is_none()) {
            let is_other = |item: ItemId| definition.harvest.is_some_and(|harvest| harvest.item != item);
            if holds.iter().any(|(item, _)| is_other(item)) {
                written.error(
                    format!("{one} can hold only what is harvested from it"),
                    "put other items in a chest or a pile",
                );
            } else if definition.harvest.is_none() && !definition.loose && holds.bulk(rules) > definition.room
            {
                written.error(
                    format!(
                        "{one} has room for {}, but this takes up {}",
                        definition.room,
                        holds.bulk(rules)
                    ),
                    "use a `pile`, which holds any amount, or give its kind more `room`",
                );
            }
        }
        Some(Self {
            object: Object {
                accepts,
                owner,
                drawn,
                damage,
                flags: Flags::of(&flags, rules),
                writings: writings.into(),
                ..Object::new(kind, at, facing, team)
            },
            holds,
            site,
            written_at: table.peek("at")?,
        })
    }
}

/// A site takes in what stands there, as one that is ordered does.
fn put_site_on_map(
    world: &mut World,
    object: Object,
    holds: Inventory,
    keys: SiteKeys,
) -> Result<(), String> {
    check_site(world, object.team.unwrap_or_default(), object.kind, object.at, object.facing)?;
    let (rules, id) = (Arc::clone(&world.rules), world.add_site(object));
    for (item, count) in holds.iter() {
        if world.object(id).is_some_and(|site| count > site.room_for(item, &rules)) {
            return Err(format!("it does not take {}", rules.items[item].counted(count)));
        }
        world.create(Holder::Object(id), item, count, Cause::Placed);
    }
    let most = world.object(id).map_or(0, |site| site.total_work(&rules) - 1);
    world.edit_site(id, |site| {
        (site.work_done, site.priority, site.begun) =
            (keys.work_done.min(most), keys.priority, !holds.is_empty())
    });
    Ok(())
}

pub fn put_on_map(world: &mut World, Placed { object, holds, site, written_at }: Placed) {
    if let Some(keys) = site {
        let verdict = put_site_on_map(world, object, holds.unwrap_or_default(), keys);
        return verdict.unwrap_or_else(|reason| {
            written_at.error(
                format!("this site cannot be as it is written: {reason}"),
                "move it, or change what it `holds`",
            )
        });
    }
    let (kind, at) = (object.kind, object.at);
    let overlaps_pile = object.area(&world.rules).tiles().find(|&tile| world.object_at(tile).is_some());
    let verdict = check_place(world, kind, at, object.facing)
        .and(overlaps_pile.map_or(Ok(()), |tile| Err(format!("it overlaps the pile at {tile}"))));
    if let Err(reason) = verdict {
        return written_at.error(
            format!("this {} cannot be here: {reason}", spaced(&world.rules.kinds[kind].name)),
            "move it to free ground; places are [x, y], from [0, 0] at the top left",
        );
    }
    let Some(holds) = holds else {
        world.add_grown(object);
        return;
    };
    let id = world.add_object(object);
    holds.iter().for_each(|(item, count)| world.create(Holder::Object(id), item, count, Cause::Placed));
    if world.rules.kinds[kind].harvest.is_some_and(|harvest| holds.count(harvest.item) < harvest.count) {
        world.start_growing(id);
    }
}

/// Notes each bed, store or workplace that is walled in, so that no one of its team can get to it.
pub fn note_out_of_reach(root: Value, world: &World) {
    let (nav, rules) = (Nav::new(world), &world.rules);
    let homes = FxHashSet::from_iter(world.living().map(|(_, npc)| (npc.team, nav.region(npc.at))));
    root.each("objects", |table| {
        let written = table.peek("at")?;
        let (_, object) = world.object_at(place().read(written, &Context::of_world(rules, None))?)?;
        let (team, kind) = (object.team?, &rules.kinds[object.kind]);
        let is_used =
            kind.room > 0 || rules.goals.values().any(|it| it.target.kinds().any(|of| of == object.kind));
        let is_reached = Nav::approaches(object.area(rules))
            .any(|at| nav.is_open(at) && homes.contains(&(team, nav.region(at))));
        (is_used && !kind.opaque && !is_reached && world.on_team(team).next().is_some()).then(|| {
            written.note(format!(
                "no one of its team can reach this {}; it may need a door or a bridge",
                spaced(&kind.name)
            ))
        })
    });
}
