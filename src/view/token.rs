//! How an NPC is told from the others, on the map and in lists alike.

use unicode_width::UnicodeWidthChar;

use crate::base::{Id, Rgb};
use crate::rules::{Goal, Group, Hue, Membership, Rules};
use crate::world::{Npc, NpcId, TeamId, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Colonist,
    /// A person of another team, or a guest.
    Stranger,
    Animal,
    Danger,
    Dead,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub letter: char,
    /// In place of a letter that the terminal cannot show.
    pub initial: char,
    /// Asleep, fighting, hurt, working or talking; a space for none of these. An enemy's is its health, or that it is leaving.
    pub sign: char,
    pub colour: Rgb,
    pub standing: Standing,
}

impl Token {
    pub const ASLEEP: char = 'z';
    pub const FIGHTING: char = '!';
    pub const HURT: char = '+';
    pub const WORKING: char = '*';
    pub const LEAVING: char = '»';
    pub const DEAD: char = '†';
    pub const TALKING: char = '"';
    pub const FIT_IN_A_FIGHT: Rgb = Rgb::hex(0x6cb4ff);
    pub const HURT_IN_A_FIGHT: Rgb = Rgb::hex(0xffd75a);
}

/// Numbers the NPCs of each team in the order that they came, so that visitors use up no colonist's colour.
#[derive(Default)]
pub struct Tokens {
    numbers: Vec<u32>,
    counts: rustc_hash::FxHashMap<(TeamId, bool), u32>,
    /// In an attack, colours tell the sides apart and the fit from the hurt, and not one colonist from another.
    pub shows_sides: bool,
}

impl Tokens {
    /// Takes in whoever has come since the last call.
    pub fn update(&mut self, world: &World) {
        for id in (self.numbers.len()..world.state.npcs.len()).map(NpcId::from_index) {
            let count = self.counts.entry((world.npc(id).team, world.npc(id).is_member())).or_default();
            self.numbers.push(std::mem::replace(count, *count + 1));
        }
    }

    pub fn of(&self, id: NpcId, world: &World) -> Token {
        let (npc, rules) = (world.npc(id), &world.rules);
        let standing = match npc.membership {
            _ if !npc.is_alive() => Standing::Dead,
            _ if world.is_danger(npc) => Standing::Danger,
            Membership::Animal | Membership::Wild => Standing::Animal,
            _ if npc.is_colonist() => Standing::Colonist,
            _ => Standing::Stranger,
        };
        let number = match standing {
            Standing::Stranger => npc.team.index() + 1,
            _ => self.numbers.get(id.index()).map_or(0, |&number| number as usize),
        };
        let own = number.checked_rem(rules.looks.people.len()).map(|place| rules.looks.people[place]);
        let usual = if standing == Standing::Animal { Some(Rgb::hex(0xf0cc98)) } else { own };
        let of_side = (self.shows_sides && standing == Standing::Colonist)
            .then(|| if is_hurt(npc, rules) { Token::HURT_IN_A_FIGHT } else { Token::FIT_IN_A_FIGHT });
        // Strangers are in small letters, so that colour is not all that tells them apart.
        let initial = npc.name.chars().flat_map(char::to_uppercase).next().filter(|it| it.width() == Some(1));
        let initial =
            initial.and_then(|it| if npc.is_colonist() { Some(it) } else { it.to_lowercase().next() });
        Token {
            letter: rules.types[npc.kind].glyph.or(initial).unwrap_or('@'),
            initial: initial.unwrap_or('@'),
            sign: match standing {
                Standing::Dead => Token::DEAD,
                Standing::Danger => enemy_sign(npc, rules),
                _ => sign(npc, world),
            },
            colour: of_side.or(rules.types[npc.kind].colour).or(usual).unwrap_or(Hue::Plain.ink()),
            standing,
        }
    }
}

/// Whether something that kills at 0, such as its health, is well down.
pub fn is_hurt(npc: &Npc, rules: &Rules) -> bool {
    rules.gauges.iter().any(|(id, gauge)| {
        gauge.stat.death.is_some() && npc.level(id).is_some_and(|level| level.value < 0.75 * gauge.start)
    })
}

/// An enemy's sign: leaving, or else the tenths of its health that are left once it is wounded.
fn enemy_sign(npc: &Npc, rules: &Rules) -> char {
    let mut vital = rules.gauges.iter().filter(|(_, gauge)| gauge.stat.death.is_some());
    let tenths =
        vital.find_map(|(id, gauge)| Some((10.0 * npc.level(id)?.value / gauge.start).round() as u32));
    let wounded = tenths.and_then(|tenths| char::from_digit(tenths.max(1), 10));
    if npc.goal().is_some_and(|goal| rules.goals[goal].is_retreat) {
        Token::LEAVING
    } else {
        wounded.unwrap_or(Token::FIGHTING)
    }
}

fn sign(npc: &Npc, world: &World) -> char {
    let rules = &world.rules;
    if npc.between_goals(world.now(), rules).is_some_and(Goal::strikes) {
        return Token::FIGHTING;
    }
    let of_goal = npc.activity.as_ref().and_then(|activity| {
        let goal = &rules.goals[activity.goal];
        let is_walking = activity.walk.as_ref().is_some_and(|walk| !walk.steps.is_empty());
        goal.sign.or_else(|| usual_sign(goal, rules)).filter(|&sign| sign == Token::FIGHTING || !is_walking)
    });
    match of_goal {
        Some(Token::FIGHTING) => Token::FIGHTING,
        _ if is_hurt(npc, rules) && of_goal != Some(Token::ASLEEP) => Token::HURT,
        sign => sign.unwrap_or(' '),
    }
}

fn usual_sign(goal: &Goal, rules: &Rules) -> Option<char> {
    match goal.group {
        _ if rules.is_sleep(goal) => Some(Token::ASLEEP),
        _ if goal.strikes() => Some(Token::FIGHTING),
        Group::Work => Some(Token::WORKING),
        Group::Social => Some(Token::TALKING),
        Group::Needs | Group::Hobby | Group::Danger => None,
    }
}
