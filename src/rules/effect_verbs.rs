//! All that an effect can do. `systems/effects` carries these out.

use super::declare::*;
use super::deeds::deed;
use super::feelings::bond;
use super::flags::flag_name;
use super::inputs::{Input, input_or_number};
use super::newcomers::Newcomer;
use super::source::Value;
use super::tale::{Tale, tale};
use super::teams::{Membership, Relation};
use super::zones::zone;
use super::{
    AgeId, FlagId, GaugeId, GoodsId, IncidentId, ItemId, KindId, MemoryId, QuestionId, RoleId, TerrainId,
    TraitId, TypeId, ZoneId,
};
use super::{BondId, DeedKindId};

/// A name alone stands for one of it.
fn amounts<T: 'static>(each: fn() -> Shape<T>) -> Shape<Vec<(T, u32)>> {
    each().to(whole_in(1..=10_000)).or_if(|value: Value| value.is_text(), each().map(|one| vec![(one, 1)]))
}

fn team() -> Shape<String> {
    folded().unless(
        |name| name.is_empty() || name == "none",
        "a team needs a name",
        "write `colony` for the player's",
    )
}

fn membership() -> Key<Option<Membership>> {
    word("membership", &Membership::NAMED).optional()
}

words! {
    /// The other side of an exchange.
    pub enum Partner {
        "self" => Doer,
        "target" => Target,
        "team" => Team,
        "colony" => Colony,
    }
}

table! {
    /// The terms of an `exchange`.
    #[derive(Debug)]
    pub struct Terms("") {
        /// What is handed over.
        gives: Vec<(GoodsId, u32)> = amounts(goods).or_empty(),
        /// What is received.
        gets: Vec<(ItemId, u32)> = amounts(item).or_empty(),
        /// Multiplies the counts in `gives` and `gets`, which are then rounded, so that a price can grow with the colony.
        times: Input = input_or_number().or(1),
        /// In place of `gives` or `gets`: as many of this item as the other side is worth, by each item's `price`.
        pays_in: Option<ItemId> = item().optional(),
        /// Multiplies that payment.
        rate: f32 = factor().or(1),
        /// Who is on the other side, and must have what is received. Left out, the goods come from beyond the map, and go there.
        with: Option<Partner> = word("partner", &Partner::NAMED).optional(),
    }
}

variants! {
    /// Each acts on NPCs, on objects, on tiles or on a team, as its help says.
    #[derive(Debug)]
    pub enum EffectVerb("") {
        /// Makes items for an NPC, an object or a team. What does not fit is left on the ground.
        "gain" => Gain(
            /// Which, and how many.
            items: Vec<(ItemId, u32)> = amounts(item).required(),
        ),
        /// Makes items on the ground at a tile.
        "drop" => Drop(
            /// Which, and how many.
            items: Vec<(ItemId, u32)> = amounts(item).required(),
        ),
        /// Destroys items that an NPC, an object or a team has, as far as it has them.
        "lose" => Lose(
            /// Which, and how many.
            items: Vec<(GoodsId, u32)> = amounts(goods).required(),
            /// Multiplies those counts, which are then rounded.
            times: Input = input_or_number().or(1),
        ),
        /// Has an NPC, an object or a team [trade](effects.md#exchange), all or nothing. If it cannot, the effects after it are
        /// skipped, and as a step it fails.
        "exchange" => Exchange(terms: Terms = shared()),
        /// Changes an NPC's motive or stat.
        "change" => Change {
            /// Which one.
            on: GaugeId = gauge().required(),
            /// What is added to it.
            by: Input = input_or_number().required(),
            /// What someone who is killed by it has died of.
            death: Option<String> = text().optional(),
        },
        /// Gives an NPC a memory. Others have it of `self`, and `self` has it of the target. As a step, `who` is the target
        /// if it is left out.
        "remember" => Remember(
            /// Which one.
            memory: MemoryId = memory().required(),
        ),
        /// Has an NPC say something.
        "say" => Say(
            /// The words.
            text: String = text().required(),
        ),
        /// Has an NPC say one of the lines of a [voice](lives.md#voices), to the other of `self` and the target.
        "speak" => Speak(
            /// Which one.
            voice: super::VoiceId = super::voices::voice().required(),
        ),
        /// Gives an NPC a trait.
        "give_trait" => GiveTrait(
            /// Which one.
            name as "trait": TraitId = name!(traits, "trait").required(),
            /// How strong it is. 0 takes it away.
            strength: f32 = strength().or(1),
        ),
        /// Has an NPC teach the target one discovery, or write one in it if it is an object. The rarest comes first.
        "teach" => Teach,
        /// Has an NPC learn a discovery.
        "learn" => Learn(
            /// Which one. Left out, it is the rarest that the target knows, or has written in it.
            discovery: Option<TraitId> = super::discovery().optional(),
        ),
        /// Has an NPC do a [deed](lives.md#deeds), to the other of `self` and the target. Whoever can see it knows of it.
        "deed" => Deed(
            /// Which one.
            deed: DeedKindId = deed().required(),
        ),
        /// Has an NPC make up that the target has just done a deed, and say from then on that they saw it.
        "invent" => Invent(
            /// Which one.
            deed: DeedKindId = deed().required(),
        ),
        /// Has `self` tell an NPC, or else the target, the best story that they have not heard.
        "gossip" => Gossip,
        /// Has a colonist [accuse](lives.md#accusations) the target of the gravest crime that they believe of them.
        "accuse" => Accuse(
            /// What the player is asked.
            question: QuestionId = name!(questions, "question").required(),
        ),
        /// In an answer to an accusation, has the team believe the charge, or stop believing it.
        "verdict" => Verdict(
            /// Whether the charge is upheld.
            guilty: bool = flag().required(),
        ),
        /// Gives an NPC a [bond](lives.md#bonds) with the other of `self` and the target.
        "bond" => Bond(
            /// Which one.
            bond as "name": BondId = bond().required(),
        ),
        /// Ends an NPC's bond with the other of `self` and the target. With no such person, it ends all of that kind.
        "unbond" => Unbond(
            /// Which one.
            bond as "name": BondId = bond().required(),
        ),
        /// Gives an NPC a `personal` object, such as a bed, in the room where the other of `self` and the target has one.
        "move_in" => MoveIn,
        /// Gives an NPC a role.
        "give_role" => GiveRole(
            /// Which one.
            role: RoleId = role().required(),
        ),
        /// Takes a role from an NPC.
        "take_role" => TakeRole(
            /// Which one.
            role: RoleId = role().required(),
        ),
        /// Brings a new NPC in at a tile.
        "bring" => Bring {
            newcomer: Newcomer = shared(),
            /// The team that it joins, which is made if there is none. Left out, it is that of `self`, or else `wild`.
            to: Option<String> = team().optional(),
            /// What it is to that team. Left out, that follows from its type.
            membership as "as": Option<Membership> = membership(),
            /// It is a visitor, whose errand is the colony, and is gone after this many ticks.
            stays: Option<u32> = positive().optional(),
        },
        /// Moves an NPC to another team, or changes what it is to its own.
        "join" => Join {
            /// The team, which is made if there is none. Left out, it is that of `self`.
            to: Option<String> = team().optional(),
            /// What it is to that team. Left out, that follows from its type.
            membership as "as": Option<Membership> = membership(),
        },
        /// Gives an NPC another type or age. It keeps its name, its skills and its memories.
        "become" => Become {
            /// The new type.
            kind as "type": Option<TypeId> = name!(types, "type").optional(),
            /// The new age.
            age: Option<AgeId> = name!(ages, "age").optional(),
        },
        /// Kills an NPC.
        "kill" => Kill(
            /// What it has died of.
            death: String = text().or("misadventure"),
        ),
        /// Takes an NPC off the map, with its pack.
        "dismiss" => Dismiss(
            /// The words that follow a colonist's name in the chronicle and in their life story.
            how: String = text().or("left the colony"),
        ),
        /// Puts a finished object on a tile. With no `within`, it takes the nearest tile that suits it.
        "place" => Place {
            /// What it is.
            object: KindId = object_kind().required(),
            /// It belongs to no team. Left out, it is wild unless it can be built or stores items.
            wild: Option<bool> = flag().optional(),
            /// What is in it.
            holds: Vec<(ItemId, u32)> = amounts(item).or_empty(),
        },
        /// Turns an object into another, which keeps its team, its owner, its flags and what it can of its contents.
        "transform" => Transform(
            /// What it becomes.
            into: KindId = object_kind().required(),
            /// It counts as the destruction of what it was, as when a wall becomes a fire.
            destroys: bool = switch(),
        ),
        /// Orders a site where `self` stood, for the team that had it. It is for a reaction to `destroyed`.
        /// What stops sight, as a wall or a door does, is given a high priority.
        "rebuild" => Rebuild,
        /// Damages an object. Once that adds up to its `strength`, it is destroyed, and what it stored is left on the ground.
        /// What was in a pile is lost.
        "damage" => Damage(
            /// How much. Less than 0 mends it.
            by: Input = input_or_number().required(),
        ),
        /// Makes an object vanish, with what it holds.
        "remove" => Remove,
        /// Makes an object the own of whichever of `self` and the target is an NPC.
        "own" => Own,
        /// Makes items in an NPC's pack its own, so that it does not put them away.
        "keep" => Keep(
            /// Which, and how many.
            items: Vec<(GoodsId, u32)> = amounts(goods).required(),
        ),
        /// Makes an object no one's own, or has an NPC give up all that is.
        "disown" => Disown,
        /// Changes the terrain of a tile. What cannot stand on it is destroyed.
        "set_terrain" => SetTerrain(
            /// What it becomes.
            to: TerrainId = name!(terrains, "terrain").required(),
            /// After this many ticks it is what it was before, unless something else has changed it.
            lasts: Option<u32> = positive().optional(),
        ),
        /// Has the team of `self` set a tile aside.
        "set_zone" => SetZone(
            /// What for. Left out, it is in no zone.
            to: Option<ZoneId> = zone().optional(),
        ),
        /// Sets a flag, on whatever sort of thing has it.
        "set" => Set(
            /// Which one.
            flag: FlagId = flag_name().required(),
            /// Its new value.
            to: Input = input_or_number().or(1),
        ),
        /// Adds to a flag.
        "add" => Add(
            /// Which one.
            flag: FlagId = flag_name().required(),
            /// How much.
            by: Input = input_or_number().or(1),
        ),
        /// Sets a flag to 0.
        "clear" => Clear(
            /// Which one.
            flag: FlagId = flag_name().required(),
        ),
        /// Sets how a team stands with another.
        "relate" => Relate {
            /// How they stand from now on.
            relation: Relation = word("relation", &Relation::NAMED).required(),
            /// The other team. Left out, it is the target's.
            with: Option<String> = team().optional(),
        },
        /// Starts an incident, with its warning, unless it is coming or under way already.
        "start" => Start(
            /// Which one.
            incident: IncidentId = incident().required(),
        ),
        /// Puts a question to the player, unless it is open already. Its options have the same `self` and target. With no
        /// target, that is whatever is `new`. With `count = 1`, one of the team who fits `when` is drawn to be `self`.
        "ask" => Ask(
            /// Which one.
            question: QuestionId = name!(questions, "question").required(),
        ),
        /// Tells the player something, and writes it in the chronicle. The same words are told once in a day. With `objects`, it
        /// points to one of the team's, and is not told if there is none.
        "announce" => Announce {
            /// The words, with `{name}` for `self`, `{other}` for the target, and `{deed}` for a charge, or else the best story that `self` has.
            text: Tale = tale(&["name", "other", "deed"]).required(),
            /// It is an alert, and is not written down.
            alert: bool = switch(),
        },
    }
}
