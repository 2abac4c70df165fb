//! Files that are nearly right. Each must be refused in words or open and run, and nothing may panic.

use crate::rules::Moment;
use crate::testing::{EFFECTS_WORLD, EVERY_EFFECT};
use ciborium::Value;
use proptest::prelude::*;

use super::Scratch;
use super::saves::{Parts, mid_game};
use crate::base::text::is_printable;
use crate::base::{Dice, Stream, Tick};
use crate::files::{STARTER, base_rules, bundled_world, open, save};
use crate::inspect::{WorkQuestion, WorkSubject};
use crate::testing::{cases, seeded};

/// Gives whether it opened.
fn refused_or_played(bytes: &[u8], name: &str) -> bool {
    let scratch = Scratch::new();
    let mut sim = match open(&scratch.write(name, bytes), None) {
        Ok(opened) => opened.sim,
        Err(error) => {
            let said = error.to_string();
            assert!(
                said.starts_with("error") && said.chars().all(|c| is_printable(c) || c == '\n' || c == '\t'),
                "{said}"
            );
            assert!(name.ends_with(".save") || said.contains("help: "), "{said}");
            return false;
        }
    };
    sim.restore_checkpoints(200, |_, _| {}).ok();
    for _ in 0..70 {
        sim.step();
        for (tick, event) in sim.take_events() {
            sim.event_json(tick, &event);
        }
    }
    for npc in sim.world().state.npcs.everyone().map(|(id, _)| id).take(2) {
        sim.explain(npc, 200);
        sim.explain_now(npc);
        sim.rank_workers(&WorkQuestion { subject: WorkSubject::At(sim.world().npc(npc).at), task: None });
    }
    sim.rewind(Tick(1), None).ok();
    sim.report();
    if name.ends_with(".toml") {
        assert_eq!(sim.verify(), Ok(()));
        let path = scratch.write("again.save", "");
        assert_eq!(save(&sim, &path).and_then(|()| open(&path, None)).unwrap().sim.hash(), sim.hash());
    }
    true
}

/// Mostly a value is swapped for another, since a broken syntax stops the reading early.
fn mutate_text(text: &str, dice: &mut Dice) -> Vec<u8> {
    const NUMBERS: [&str; 12] =
        ["0", "1", "2", "-1", "8", "0.0001", "99", "255", "256", "2047", "1000000", "-1000000"];
    const ODDITIES: [&str; 10] =
        ["[]", "{}", "''", "true", "nan", "1e99", "\"\\u001b\"", "[[1]]", "1979-05-27", "'a:b.c'"];
    let is_number = |c: char| c.is_ascii_digit() || c == '.';
    let names = Vec::from_iter(text.split('"').skip(1).step_by(2).filter(|name| !name.contains('\n')));
    let mut lines = Vec::from_iter(
        text.lines().filter(|line| !line.is_empty() && !line.starts_with("# ")).map(str::to_owned),
    );
    for _ in 0..=dice.below(3) {
        let [place, other] = [(); 2].map(|()| dice.below(lines.len() as u32) as usize);
        let line = lines[place].clone();
        let quoted = Vec::from_iter(line.split('"').skip(1).step_by(2));
        let numbers = Vec::from_iter(
            line.split(|c| !is_number(c)).filter(|it| it.starts_with(|c: char| c.is_ascii_digit())),
        );
        lines[place] = match (dice.below(12), dice.pick(&numbers), dice.pick(&quoted), line.split_once('=')) {
            (0..7, Some(number), ..) => line.replacen(number, dice.pick(&NUMBERS).unwrap(), 1),
            (0..8, _, Some(name), _) => line.replacen(name, dice.pick(&names).unwrap(), 1),
            (8, .., Some((key, _))) => format!("{key}= {}", dice.pick(&ODDITIES).unwrap()),
            (9, ..) => lines[other].clone(),
            _ => String::new(),
        };
    }
    let mut bytes = lines.join("\n").into_bytes();
    let place = dice.below(bytes.len() as u32) as usize;
    match dice.below(16) {
        0 => bytes[place] = dice.below(256) as u8,
        1 => bytes.truncate(place),
        _ => {}
    }
    bytes
}

/// Walks down at random, so that small parts of the state are hit as often as large ones.
fn mutate_tree(tree: &mut Value, dice: &mut Dice) {
    let stays = dice.below(24) == 0;
    match tree {
        Value::Map(entries) if !entries.is_empty() && !stays => {
            // Most of what can go wrong is in the NPCs.
            let favoured = entries
                .iter()
                .position(|(key, _)| matches!(key.as_text(), Some("state" | "npcs" | "activity")));
            let place =
                favoured.filter(|_| dice.below(2) == 0).unwrap_or(dice.below(entries.len() as u32) as usize);
            mutate_tree(&mut entries[place].1, dice)
        }
        Value::Array(list) if !list.is_empty() => {
            match (dice.below(16), dice.below(list.len() as u32) as usize) {
                (0, place) => drop(list.remove(place)),
                (1, place) => list.push(list[place].clone()),
                (_, place) => mutate_tree(&mut list[place], dice),
            }
        }
        Value::Integer(number) => {
            let near = i128::from(*number) as i64;
            *tree = (*dice
                .pick(&[
                    0,
                    1,
                    -1,
                    near.saturating_add(1),
                    near.saturating_sub(1),
                    63,
                    255,
                    65_535,
                    100_000_000,
                    i32::MAX.into(),
                    u32::MAX.into(),
                ])
                .unwrap())
            .into();
        }
        Value::Float(number) => {
            *number = *dice.pick(&[f64::NAN, f64::INFINITY, -1.0, 0.0, 3e38, -3e38]).unwrap()
        }
        Value::Bool(flag) => *flag = !*flag,
        Value::Text(text) => *text = dice.pick(&["", "\u{1b}[2J", "none", "pack"]).unwrap().to_string(),
        _ => *tree = dice.pick(&[Value::Null, 1.into(), Value::Array(Vec::new())]).unwrap().clone(),
    }
}

/// Every effect is done within the first few ticks, or is still to come, and every event has a reaction.
fn with_every_effect() -> String {
    let reactions = EVERY_EFFECT.iter().enumerate().map(|(number, effect)| {
        let (moment, _) = Moment::NAMED[number % Moment::NAMED.len()];
        format!(
            "[rules.objects.idol.reactions.r{number}]\nevery = {}\nnear.within = 9\nthen = [{{ {effect}, after = {number} }}]\n\
             [rules.reactions.r{number}]\non = '{moment}'\nchance = 0.2\nthen = [{{ {effect} }}]\n",
            20 + number
        )
    });
    let world = "format = 2\nmap.size = [20, 12]\nnpcs = [{ name = 'Ada', at = [3, 3], flags.cursed = 1 }, { name = 'Bo', at = [4, 3] }]\n\
                 objects = [{ kind = 'idol', at = [6, 3], flags.soot = 2 }, { kind = 'bed', at = [8, 3], site.work_done = 1 }]\n";
    format!("{world}{EFFECTS_WORLD}{}", String::from_iter(reactions)).replace('\'', "\"")
}

#[test]
fn mutated_worlds_are_refused_or_played() {
    let tavern = bundled_world("tavern").unwrap();
    let worlds = [
        tavern.to_owned(),
        bundled_world("example").unwrap().to_owned(),
        STARTER.to_owned(),
        with_every_effect(),
        with_every_effect(),
        format!("{tavern}\n{}", base_rules().replace("\nformat = 2\n", "")),
    ];
    let opened = std::cell::Cell::new(0);
    proptest!(seeded(cases(200)), |(seed in any::<u64>().no_shrink())| {
        let mut dice = Dice::new(seed, Stream::Terrain);
        let bytes = mutate_text(dice.pick(&worlds).unwrap(), &mut dice);
        opened.set(opened.get() + u32::from(refused_or_played(&bytes, "w.toml")));
    });
    assert!((cases(200) / 10..cases(200) * 9 / 10).contains(&opened.get()), "{} opened", opened.get());
}

/// They are packed again with a true checksum, so only the checks on their contents stand in the way.
#[test]
fn mutated_saves_are_refused_or_played() {
    let mut bewitched = crate::testing::load(&with_every_effect());
    crate::testing::run(&mut bewitched, 45);
    let (wholes, opened) = ([Parts::of(&mid_game()), Parts::of(&bewitched)], std::cell::Cell::new(0));
    proptest!(seeded(cases(200)), |(seed in any::<u64>().no_shrink())| {
        let (mut dice, mut parts) = (Dice::new(seed, Stream::Terrain), wholes[seed as usize % 2].clone());
        for _ in 0..=dice.below(2) {
            mutate_tree(if dice.below(5) == 0 { &mut parts.past } else { &mut parts.present }, &mut dice);
        }
        let mut bytes = parts.bytes();
        if dice.below(20) == 0 {
            bytes[dice.below(120) as usize] = dice.below(256) as u8;
        }
        opened.set(opened.get() + u32::from(refused_or_played(&bytes, "game.save")));
    });
    assert!((cases(200) / 10..cases(200) * 9 / 10).contains(&opened.get()), "{} opened", opened.get());
}
