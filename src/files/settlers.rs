//! `[settlers]`: people who are made from the seed, of whom some are chosen to come.

use super::npc_names::NpcNames;
use super::people::{Knows, Person};
use crate::base::{Dice, NEIGHBOURS, Pos, Stream};
use crate::rules::declare::*;
use crate::rules::source::Value;
use crate::rules::{Newcomer, Rules};
use crate::world::{Inventory, Npc, TeamId};

/// They stand round one tile.
const MOST: usize = NEIGHBOURS.len();

table! {
    /// One sort of person that a settler may be.
    struct Calling("Calling") {
        newcomer: Newcomer = shared(),
    }
}

table! {
    /// People who are [made from the seed](worlds.md#settlers), and are on the player's team. They have the story's `names`.
    pub struct SettlerKeys("Settlers") {
        /// They stand round this place.
        at: Pos = place().required(),
        /// How many are made. No two have the same calling, while there are callings left.
        among: u32 = whole_in(1..=MOST as u32).required(),
        /// Which of those come, by their numbers from 1.
        chosen: Vec<u32> = whole_in(1..=MOST as u32).list_up_to(MOST).required(),
        /// What each may be.
        callings: Vec<Newcomer> = table().map(|Calling { newcomer }| newcomer).list().required(),
    }
}

pub fn read<'a>(
    written: Value<'a>,
    rules: &Rules,
    seed: u64,
    npc_names: &mut NpcNames,
    cx: &Context,
) -> Option<Vec<Person<'a>>> {
    let keys: SettlerKeys = table().read(written, cx)?;
    let (numbers, written_at) = (written.peek("chosen")?, written.peek("at")?);
    if keys.callings.is_empty() {
        return written
            .peek("callings")?
            .refuse("this list is empty", "add one, such as { type = \"human\" }");
    }
    // If the rules lack their defaults, that has been reported.
    rules.ages.get(rules.defaults.age).filter(|_| rules.can_lay_out)?;
    let candidates = candidates(&keys, rules, seed);
    if candidates.len() < keys.among as usize {
        return written.peek("among")?.refuse(
            "there are too few names for so many",
            "add `names` to [rules.story], with different initials",
        );
    }
    let settler = |(place, (&number, step)): (usize, (&u32, (i32, i32)))| {
        let Some(&(name, calling)) = candidates.get(number as usize - 1) else {
            return numbers
                .refuse(format!("there is no settler {number} among {}", keys.among), "raise `among`");
        };
        if keys.chosen[..place].contains(&number) {
            return numbers.refuse(format!("settler {number} is chosen twice"), "list each number once");
        }
        npc_names.add(name, written)?;
        let dice = Dice::new(seed, Stream::Settler(number as usize));
        let npc = Npc::like(calling, name, TeamId::PLAYER, keys.at.shifted(step), dice, rules);
        let carries = Inventory::from_iter(calling.carries.iter().copied());
        if carries.bulk(rules) > npc.capacity {
            return written
                .peek("callings")?
                .refuse(format!("{name} cannot carry so much"), "list less under `carries`");
        }
        Some(Person { npc, membership: None, carries, knows: Knows::Places(Vec::new()), written_at })
    };
    keys.chosen.iter().zip(NEIGHBOURS).enumerate().map(settler).collect()
}

/// Each one's name and calling. No two share an initial, since the map shows that.
fn candidates<'a>(keys: &'a SettlerKeys, rules: &'a Rules, seed: u64) -> Vec<(&'a str, &'a Newcomer)> {
    let mut dice = Dice::new(seed, Stream::Settlers);
    let (mut names, mut callings) = (Vec::from_iter(&rules.story.names), Vec::new());
    let draw = |_| {
        if callings.is_empty() {
            callings.extend(&keys.callings);
        }
        let calling: &Newcomer = callings.remove(dice.below(callings.len() as u32) as usize);
        let name = match &calling.names[..] {
            [] => dice.pick(&names).copied()?,
            [only] => only,
            several => dice.pick(several)?,
        };
        names.retain(|other| other.chars().next() != name.chars().next());
        Some((name.as_str(), calling))
    };
    (0..keys.among).map_while(draw).collect()
}
