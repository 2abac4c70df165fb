//! [`BEHAVIOUR`] must go up whenever the engine makes a game come out differently, or a save's history
//! would be run again into another present. These runs use frozen rules, so only the engine moves them.

use xxhash_rust::xxh3::Xxh3;

use crate::files::from_text;
use crate::systems::BEHAVIOUR;
use crate::testing::order;

/// A world, and how many ticks it is run for under the steward.
const RUNS: [(&str, u32); 8] = [
    (include_str!("../../../worlds/format-1/meadow.toml"), 20_000),
    (include_str!("../../../worlds/format-1/long-winter.toml"), 30_000),
    (include_str!("../../../worlds/format-1/tavern.toml"), 3_000),
    (include_str!("../../../worlds/format-1/rivals.toml"), 4_000),
    (include_str!("../../../worlds/format-1/town.toml"), 120),
    (include_str!("../../../tests/release-1/worlds/cows.toml"), 2_000),
    (include_str!("../../../tests/release-1/worlds/fire.toml"), 2_000),
    (include_str!("ranch.toml"), 2_000),
];

/// The digest of each run, for each value that [`BEHAVIOUR`] has had. Add a row; never change one. Two rows are the
/// same where a change shows only under rules that these runs lack.
const RECORDED: &[&[&str]] = &[
    &["76264ca8", "ed471509", "b4377502", "4efc1cbb", "b4317609", "f9cc2fb6", "d865ff18"],
    &["910ee642", "20b45da2", "2a2a0e95", "0ae37f8f", "a2aef4d6", "d2275b43", "d865ff18", "705806be"],
    &["be010fbb", "79a06165", "2a2a0e95", "0ae37f8f", "a2aef4d6", "d2275b43", "d865ff18", "705806be"],
    &["5bb6ad7e", "dda58d9e", "3eaf4022", "86c56def", "19be7d3d", "d2275b43", "d865ff18", "705806be"],
    &["33608b39", "e56c7189", "3eaf4022", "86c56def", "19be7d3d", "d2275b43", "d865ff18", "705806be"],
    &["33608b39", "e56c7189", "3eaf4022", "86c56def", "19be7d3d", "d2275b43", "d865ff18", "705806be"],
    &["33608b39", "8a675436", "3eaf4022", "86c56def", "19be7d3d", "d2275b43", "d865ff18", "705806be"],
    &["33608b39", "8a675436", "3eaf4022", "86c56def", "19be7d3d", "d2275b43", "d865ff18", "705806be"],
    &["1d4a8a19", "15ff2e03", "3eaf4022", "35a01982", "19be7d3d", "d2275b43", "d865ff18", "705806be"],
    &["1d4a8a19", "15ff2e03", "3eaf4022", "35a01982", "19be7d3d", "d2275b43", "d865ff18", "705806be"],
    &["1d4a8a19", "15ff2e03", "3eaf4022", "35a01982", "19be7d3d", "d2275b43", "d865ff18", "705806be"],
    &["2d64af54", "f049e1b9", "cf5160e5", "d884abce", "49ee1f90", "7ad4160e", "f25097aa", "ccf6983f"],
    &["2d64af54", "f049e1b9", "cf5160e5", "d884abce", "49ee1f90", "7ad4160e", "f25097aa", "ccf6983f"],
    &["cf5cf58a", "63619eec", "cf5160e5", "d884abce", "49ee1f90", "7ad4160e", "f25097aa", "ccf6983f"],
    &["9305c709", "44cee37a", "cf5160e5", "d884abce", "49ee1f90", "7ad4160e", "f25097aa", "ccf6983f"],
    &["9305c709", "44cee37a", "cf5160e5", "d884abce", "49ee1f90", "7ad4160e", "f25097aa", "ccf6983f"],
    &["9305c709", "66740a9a", "cf5160e5", "d884abce", "49ee1f90", "7ad4160e", "f25097aa", "ccf6983f"],
    &["9305c709", "7ddaea1a", "cf5160e5", "d884abce", "49ee1f90", "7ad4160e", "f25097aa", "ccf6983f"],
    &["412f930a", "1fd94a52", "eb3bf0b0", "f91027d3", "cc727bcb", "7ad4160e", "f25097aa", "16776d8e"],
];

/// Of every event, and of how the NPCs and objects end up.
fn digest((world, ticks): (&str, u32)) -> String {
    let (mut sim, mut hasher) = (from_text("run", world, None).unwrap().sim, Xxh3::new());
    order(&mut sim, "do = 'steward'").unwrap();
    for _ in 0..ticks {
        sim.step();
        for (tick, event) in sim.take_events() {
            hasher.update(sim.event_json(tick, &event).to_string().as_bytes());
        }
    }
    let report = sim.report();
    let npcs = Vec::from_iter(report.npcs.iter().map(|it| (it.at, &it.motives, &it.stats, &it.carries)));
    let objects = Vec::from_iter(report.objects.iter().map(|it| (&it.kind, it.at, &it.holds, it.reserve)));
    hasher.update(serde_json::json!([npcs, objects]).to_string().as_bytes());
    format!("{:08x}", hasher.digest() >> 32)
}

#[test]
fn a_change_in_what_happens_comes_with_a_new_behaviour_number() {
    let digests = RUNS.map(digest);
    assert_eq!(
        (RECORDED.len(), RECORDED[RECORDED.len() - 1].join(" ")),
        (BEHAVIOUR as usize, digests.join(" ")),
        "games now come out differently. If that is meant, raise BEHAVIOUR and add the row {digests:?}"
    );
}
