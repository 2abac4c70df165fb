//! What the player can mark things for.

use super::{Goal, TargetSpec, Verb};
use serde::Serialize;

use super::declare::*;
use super::tags::{TagQuery, query};
use super::teams::{Membership, Side, memberships};
use super::{KindId, MarkId, Rules, TerrainId};
use crate::base::text::{fold, suggest};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum MarkKind {
    Chop,
    Mine,
    Forage,
    Dismantle,
    /// One of `[rules.marks]`.
    Defined(MarkId),
}

impl MarkKind {
    pub const BUILT_IN: [(&str, Self); 4] = [
        ("chop", Self::Chop),
        ("mine", Self::Mine),
        ("forage", Self::Forage),
        ("dismantle", Self::Dismantle),
    ];

    pub fn name(self, rules: &Rules) -> &str {
        rules.mark_kinds().find(|&(_, kind)| kind == self).map_or("", |(name, _)| name)
    }

    /// Whether meeting it takes a building down.
    pub fn removes(self, rules: &Rules) -> bool {
        let serving = rules.goals.values().filter(|goal| self.is_aim_of(goal));
        self == Self::Dismantle
            || serving.flat_map(|goal| &goal.steps).any(|step| matches!(step.verb, Verb::Dismantle))
    }

    pub fn is_aim_of(self, goal: &Goal) -> bool {
        matches!(goal.target, TargetSpec::Mark(id) if self == Self::Defined(id))
    }

    pub fn is_harvest(self) -> bool {
        matches!(self, Self::Chop | Self::Mine | Self::Forage)
    }
}

words! {
    pub enum MarkedOn {
        "object" => Object,
        "npc" => Npc,
        "area" => Area,
    }
}

table! {
    /// Something that the player can [mark things for](work.md#marks). A goal whose target is the mark does the work.
    #[derive(Debug)]
    pub struct MarkRule("Mark") {
        /// A line that the menu of marks shows.
        about: String = text().or_empty(),
        /// What it is put on. In an area, each tile is a piece of work.
        on: MarkedOn = word("sort of thing", &MarkedOn::NAMED).required(),
        /// For a mark on objects, the kinds that it suits. Left out, it suits any.
        objects: Vec<KindId> = object_kind().list().or_empty(),
        /// For a mark on NPCs, those that it suits. A list must all match, so write `{ any = […] }` for several types.
        npcs: TagQuery = query().or_empty(),
        /// For a mark on NPCs, the teams that it suits. `other` leaves out the team's own and its friends.
        side as "team": Side = word("team", &Side::NAMED).or("other"),
        /// For a mark on NPCs, the [memberships](rules.md#teams) that it suits. Left out, it suits any.
        membership: Vec<Membership> = memberships(),
        /// For a mark on NPCs, that any number can go to one of them at once.
        together: bool = switch(),
        /// For a mark on an area, the terrains that it suits. Left out, it suits any that can be walked on.
        terrain: Vec<TerrainId> = name!(terrains, "terrain").list().or_empty(),
        /// It stays after the goal is done, until it is cancelled or what it is on is gone.
        lasts: bool = switch(),
        /// If it lasts, a worker leaves an object or a tile that it has done alone for this many ticks.
        again_after: u32 = count().or(240),
    }
}

impl MarkRule {
    pub(super) fn define(entry: &Entry, cx: &Context) -> Option<Self> {
        if MarkKind::BUILT_IN.iter().any(|&(name, _)| name == entry.name) {
            entry.key.error(format!("the mark `{}` is built in", entry.name), "give this one another name");
        }
        let read = Self::read_entry(entry, cx)?;
        for (key, on, word) in [
            ("objects", MarkedOn::Object, "object"),
            ("npcs", MarkedOn::Npc, "npc"),
            ("team", MarkedOn::Npc, "npc"),
            ("together", MarkedOn::Npc, "npc"),
            ("membership", MarkedOn::Npc, "npc"),
            ("terrain", MarkedOn::Area, "area"),
        ] {
            if let Some(written) = entry.body.peek(key).filter(|_| read.on != on) {
                written.error(
                    format!("`{key}` is only for a mark with `on = \"{word}\"`"),
                    "remove it, or change `on`",
                );
            }
        }
        if let Some(written) = entry.body.peek("again_after").filter(|_| read.on == MarkedOn::Npc) {
            written.error(
                "`again_after` is only for a mark on objects or an area",
                "give the goal a `cooldown` instead",
            );
        }
        Some(read)
    }
}

/// The name of a mark, whether it is built in or defined.
pub fn mark_name() -> Shape<String> {
    fn all(names: &super::Vocabulary) -> Vec<&str> {
        MarkKind::BUILT_IN.iter().map(|&(name, _)| name).chain(names.marks.all()).collect()
    }
    Shape::new(Form::Name("mark", all), |value, cx| {
        let (name, known) = (value.folded()?, all(cx.names));
        if known.contains(&&*name) {
            Some(name)
        } else {
            value.unknown(format!("unknown mark `{name}`"), &name, known)
        }
    })
}

impl Rules {
    /// The built-in ones first.
    pub fn mark_kinds(&self) -> impl Iterator<Item = (&str, MarkKind)> + Clone {
        let defined = Vec::from_iter(self.names.marks.iter().map(|(id, name)| (name, MarkKind::Defined(id))));
        MarkKind::BUILT_IN.into_iter().chain(defined)
    }

    pub fn mark_named(&self, name: &str) -> Result<MarkKind, String> {
        let found = self.mark_kinds().find(|&(known, _)| known == fold(name)).map(|(_, kind)| kind);
        found.ok_or_else(|| {
            format!("there is no mark `{name}`; {}", suggest(name, self.mark_kinds().map(|(name, _)| name)))
        })
    }
}
