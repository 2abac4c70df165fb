//! `[[objects]]`.

use super::npc_names::NpcNames;
use crate::base::english::with_article;
use crate::base::text::spaced;
use crate::base::{Facing, IdSet, Pos};
use crate::rules::declare::*;
use crate::rules::source::Value;
use crate::rules::{ItemId, KindId, Rules, item_set};
use crate::systems::check_place;
use crate::world::{Cause, Holder, Inventory, Object, TeamId, World};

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
    pub written_at: Value<'a>,
}

impl<'a> Placed<'a> {
    pub fn read(table: Value<'a>, rules: &Rules, npc_names: &NpcNames, cx: &Context) -> Option<Self> {
        let team = match table.peek("team") {
            None => Some(TeamId::PLAYER),
            Some(team) if team.folded().as_deref() == Some("none") => None,
            Some(team) => npc_names.team(team),
        };
        let ObjectKeys { kind, at, facing, holds, accepts, .. } = ObjectKeys::read(&table.fields(), cx)?;
        let (definition, one) = (&rules.kinds[kind], with_article(&spaced(&rules.kinds[kind].name)));
        if let Some(written) = table.peek("accepts").filter(|_| definition.room == 0) {
            written.warn(
                format!("{one} stores nothing, so `accepts` does nothing"),
                "leave it out, or use a chest",
            );
        }
        if let Some((holds, written)) = holds.as_ref().zip(table.peek("holds")) {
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
            object: Object { accepts, ..Object::new(kind, at, facing, team) },
            holds,
            written_at: table.peek("at")?,
        })
    }
}

pub fn put_on_map(world: &mut World, Placed { object, holds, written_at }: Placed) {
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
