//! `[[npcs]]`.

use super::npc_names::NpcNames;
use super::objects::inventory;
use crate::base::english::with_article;
use crate::base::text::suggest;
use crate::base::{Dice, Id, Pos, Stream};
use crate::rules::Bearer;
use crate::rules::FlagId;
use crate::rules::declare::*;
use crate::rules::flags_on;
use crate::rules::source::{Span, Value};
use crate::rules::{
    AgeId, Fact, GaugeId, GoalId, Membership, RoleId, Rules, TraitId, TypeId, discovery, traits,
};
use crate::world::Flags;
use crate::world::{Inventory, Npc, Priority};

#[derive(Clone)]
pub enum Knows {
    All,
    Places(Vec<(Pos, Span)>),
}

table! {
    /// A person, or any other creature, who is there at the start.
    pub struct NpcKeys("NPC") {
        /// No two NPCs can share one.
        _name as "name": () = text().map(drop).required(),
        /// Where it stands.
        at: Pos = place().required(),
        /// What it is, if that is not the default type.
        kind as "type": Option<TypeId> = name!(types, "type").optional(),
        /// Its age, if that is not the default one.
        age: Option<AgeId> = name!(ages, "age").optional(),
        /// Naming a team makes it. Left out, it is the player's, which is `colony`.
        _team as "team": () = described(Form::Text),
        /// What it is [to its team](rules.md#teams). Left out, that follows from its type.
        membership: Option<Membership> = word("membership", &Membership::NAMED).optional(),
        /// The roles that it has on top of its type's, as a list or with priorities.
        roles: Vec<(RoleId, Priority)> = role()
            .map(|role| (role, Priority::Normal))
            .list()
            .or_if(|value| value.is_table(), role().to(word("priority", &Priority::NAMED)))
            .or_empty(),
        /// Its traits, as a list or with strengths.
        traits: Vec<(TraitId, f32)> = traits(),
        /// What it knows how to do.
        discoveries: Vec<TraitId> = discovery().list().or_empty(),
        /// The values that these motives start at.
        motives: Vec<((GaugeId, Span), f32)> = motive().spanned().to(level()).or_empty(),
        /// The values that these stats start at.
        stats: Vec<((GaugeId, Span), f32)> = stat().spanned().to(level()).or_empty(),
        /// What is in its pack.
        carries: Inventory = inventory().or_empty(),
        /// How many of those are its own, and so are never put away.
        belongings: Inventory = inventory().or_empty(),
        /// The values of its flags.
        flags: Vec<(FlagId, f32)> = flags_on(Bearer::Npc),
        /// The room in its pack, in place of its type's.
        capacity: Option<u32> = positive().optional(),
        /// The places whose contents it knows, besides what it sees.
        knows: Knows = place()
            .spanned()
            .list()
            .map(Knows::Places)
            .or_if(|value| value.is_text(), word("word", &[("all", ())]).map(|()| Knows::All))
            .otherwise(|| Knows::Places(Vec::new())),
        /// The planner's plain facts that start true.
        facts: Vec<(String, Span)> = folded().spanned().list().or_empty(),
        /// Its amount on each axis. The base rules use `social`, `diligent`, `creative` and `outdoors`.
        personality: Vec<((String, Span), f32)> = folded().spanned().to(number()).or_empty(),
        /// Its lasting leanings toward goals, or away from them.
        incentives: Vec<(GoalId, f32)> = goal().to(number()).or_empty(),
        /// Shown in its profile. The director reads a personality from it.
        backstory: String = text().or_empty(),
    }
}

/// An NPC that has been read but not yet put on the map.
#[derive(Clone)]
pub struct Person<'a> {
    pub npc: Npc,
    pub membership: Option<Membership>,
    pub carries: Inventory,
    pub knows: Knows,
    pub written_at: Value<'a>,
}

impl<'a> Person<'a> {
    /// Someone just like this, in another district.
    pub fn copied(&self, name: &str, shift: (i32, i32), dice: Dice) -> Self {
        let mut copy = self.clone();
        let at = self.npc.at.shifted(shift);
        (copy.npc.name, copy.npc.at, copy.npc.home, copy.npc.dice) = (name.into(), at, at, dice);
        if let Knows::Places(places) = &mut copy.knows {
            places.iter_mut().for_each(|(at, _)| *at = at.shifted(shift));
        }
        copy
    }

    pub fn read(
        table: Value<'a>,
        rules: &Rules,
        seed: u64,
        npc_names: &mut NpcNames,
        cx: &Context,
    ) -> Option<Self> {
        // Others can refer to it even if it has a mistake elsewhere.
        let enrolled = table.peek("name").and_then(|name| npc_names.enrol(name));
        let team = table.peek("team").and_then(|team| npc_names.join(team)).unwrap_or_default();
        let (keys, (id, name)) = NpcKeys::read(&table.fields(), cx).zip(enrolled)?;
        let (kind, age) =
            (keys.kind.unwrap_or(rules.defaults.npc_type), keys.age.unwrap_or(rules.defaults.age));
        // If the rules lack their defaults, that has been reported.
        rules.types.get(kind).and(rules.ages.get(age))?;
        let mut npc =
            Npc::new(&name, kind, age, team, keys.at, Dice::new(seed, Stream::Npc(id.index())), rules);
        give_character(&mut npc, &keys, table, rules);
        give_levels(&mut npc, &keys, table, rules);
        Flags::of(&keys.flags, rules).iter().for_each(|(flag, value)| npc.set_flag(flag, value, rules));
        npc.belongings = keys.belongings.clone();
        if let Some(written) = table
            .peek("belongings")
            .filter(|_| npc.belongings.iter().any(|(item, own)| own > keys.carries.count(item)))
        {
            written.error(format!("{name} does not carry all of these"), "list them under `carries` too");
        }
        npc.capacity = keys.capacity.unwrap_or(npc.capacity);
        if let Some(written) = table.peek("carries").filter(|_| keys.carries.bulk(rules) > npc.capacity) {
            written.error(
                format!("this takes up {}, but {name} can carry {}", keys.carries.bulk(rules), npc.capacity),
                "raise `capacity`",
            );
        }
        Some(Self {
            npc,
            membership: keys.membership,
            carries: keys.carries,
            knows: keys.knows,
            written_at: table.peek("at")?,
        })
    }
}

fn give_character(npc: &mut Npc, keys: &NpcKeys, table: Value, rules: &Rules) {
    (npc.backstory, npc.incentives) = (keys.backstory.as_str().into(), keys.incentives.clone());
    keys.roles.iter().for_each(|&(role, priority)| npc.set_role(role, Some(priority), rules));
    keys.discoveries.iter().for_each(|&id| npc.set_trait(id, 1.0, rules));
    keys.traits.iter().for_each(|&(id, strength)| npc.set_trait(id, strength, rules));
    for ((axis, span), amount) in &keys.personality {
        let known = rules.axes.iter().position(|known| known == axis);
        if known.is_none() {
            table.at(*span).warn(
                format!("no rule appeals to the axis `{axis}`"),
                suggest(axis, rules.axes.iter().map(String::as_str)),
            );
        }
        let place = known.unwrap_or(npc.personality.len().max(rules.axes.len()));
        npc.personality.resize(npc.personality.len().max(place + 1), 0.0);
        npc.personality[place] = *amount;
    }
    for (name, span) in &keys.facts {
        let plain = rules
            .facts
            .iter()
            .filter_map(|fact| if let Fact::Plain(name) = fact { Some(name.as_str()) } else { None });
        match rules.facts.iter().position(|fact| *fact == Fact::Plain(name.clone())) {
            Some(number) => npc.facts.insert(number),
            None => table
                .at(*span)
                .warn(format!("no goal or action mentions the fact `{name}`"), suggest(name, plain)),
        }
    }
}

fn give_levels(npc: &mut Npc, keys: &NpcKeys, table: Value, rules: &Rules) {
    for (key, levels) in [("motives", &keys.motives), ("stats", &keys.stats)] {
        for &((id, span), value) in levels {
            if npc.level(id).is_none() {
                let (age, kind) = (&rules.ages[npc.age].name, &rules.types[npc.kind].name);
                let help = format!("give it to the type with `add_{key}` in [rules.types.{kind}]");
                table.at(span).error(
                    format!("{} of age `{age}` has no `{}`", with_article(kind), rules.gauges[id].name),
                    help,
                );
            }
            npc.set_level(id, value);
        }
    }
}
