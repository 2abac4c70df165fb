//! Helpers that the unit tests share.

use proptest::test_runner::{Config, RngSeed};

use crate::sim::Sim;

#[track_caller]
pub fn load(text: &str) -> Sim {
    crate::files::from_text("test.toml", &current(text), None).unwrap_or_else(|error| panic!("{error}")).sim
}

/// A world in the current format, unless it names its own.
fn current(text: &str) -> String {
    let has_format = text.lines().any(|line| line.starts_with("format ="));
    if has_format { text.to_owned() } else { format!("format = 2\n{text}") }
}

pub fn bundled(name: &str, seed: u64) -> Sim {
    crate::files::open(name.as_ref(), Some(seed)).unwrap().sim
}

/// Six colonists, a hearth and a well, on the base rules.
pub fn plain_meadow(seed: u64) -> Sim {
    bundled("tests/worlds/plain-meadow.toml", seed)
}

/// What loading a world complains of.
#[track_caller]
pub fn refusal(text: &str) -> String {
    crate::files::from_text("test.toml", text, None).map(drop).expect_err(text).to_string()
}

/// Gives an order written as in a world file, with `;` between its keys.
pub fn order(sim: &mut Sim, text: &str) -> Result<(), String> {
    sim.command(
        crate::files::parse_command(&text.replace(';', "\n"), sim.world())
            .unwrap_or_else(|error| panic!("{error}")),
    )
}

pub fn run(sim: &mut Sim, ticks: u32) {
    (0..ticks).for_each(|_| sim.step());
}

/// A map on which each tile is drawn at random from `symbols`.
pub fn random_map(
    dice: &mut crate::base::Dice,
    width: usize,
    height: usize,
    symbols: &str,
) -> Vec<Vec<char>> {
    let symbols: Vec<char> = symbols.chars().collect();
    (0..height).map(|_| (0..width).map(|_| *dice.pick(&symbols).unwrap()).collect()).collect()
}

pub fn drawn(map: &[Vec<char>]) -> String {
    let rows: Vec<String> = map.iter().map(|row| row.iter().collect()).collect();
    format!("[map]\nrows = '''\n{}\n'''\n", rows.join("\n"))
}

#[track_caller]
pub fn near(got: f32, expected: f32) {
    assert!((got - expected).abs() < 1e-4, "got {got}, expected {expected}");
}

/// A property test that tries the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// A game whose saves go to `folder`, and that autosaves only on quitting.
pub fn game(sim: Sim, files: Vec<std::path::PathBuf>, folder: &std::path::Path) -> crate::game::Game {
    let opened = crate::files::Opened { files, ..sim.into() };
    let save_settings = crate::game::SaveSettings {
        folder: crate::files::SaveFolder(folder.to_owned()),
        autosave_every: None,
    };
    crate::game::Game::new(opened, "test".as_ref(), save_settings)
}

/// `HEARTHMIND_CASES` asks for a longer search than the usual one.
pub fn cases(usual: u32) -> u32 {
    std::env::var("HEARTHMIND_CASES").map_or(usual, |cases| cases.parse().unwrap())
}

/// Runs with every invariant checked, and counts how often a goal is done.
pub fn times_done(sim: &mut Sim, goal: &str, ticks: u32) -> usize {
    for _ in 0..ticks {
        sim.step();
        sim.verify().unwrap();
    }
    let events = sim.take_events().into_iter().map(|(tick, event)| sim.event_json(tick, &event));
    events.filter(|it| it["event"] == "goal_ended" && it["goal"] == goal && it["result"] == "done").count()
}

/// One way to write each effect, with names that [`EFFECTS_WORLD`] defines.
pub const EVERY_EFFECT: &[&str] = &[
    "do = 'gain', items = { wood = 3, bread = 1 }",
    "do = 'drop', items = 'stone'",
    "do = 'lose', items = { material = 2 }",
    "do = 'exchange', gives = 'wood', gets = 'berries'",
    "do = 'exchange', gives = 'wood', pays_in = 'stone', with = 'target'",
    "do = 'change', on = 'health', by = -40, death = 'a curse'",
    "do = 'remember', memory = 'chatted'",
    "do = 'say', text = 'Oh!'",
    "do = 'speak', voice = 'oaths'",
    "do = 'deed', deed = 'prank'",
    "do = 'invent', deed = 'prank'",
    "do = 'gossip'",
    "do = 'accuse', question = 'riddle'",
    "do = 'verdict', guilty = true",
    "do = 'bond', name = 'sworn'",
    "do = 'unbond', name = 'sworn'",
    "do = 'move_in'",
    "do = 'give_trait', trait = 'odd'",
    "do = 'learn', discovery = 'knots'",
    "do = 'learn'",
    "do = 'teach'",
    "do = 'give_role', role = 'builder'",
    "do = 'take_role', role = 'gatherer'",
    "do = 'bring', type = 'imp'",
    "do = 'bring', type = 'human', to = 'others', stays = 50",
    "do = 'join', to = 'others', as = 'guest'",
    "do = 'join', to = 'colony'",
    "do = 'become', type = 'imp'",
    "do = 'become', age = 'child'",
    "do = 'kill'",
    "do = 'dismiss'",
    "do = 'place', object = 'idol'",
    "do = 'place', object = 'chest', holds = { wood = 90 }",
    "do = 'place', object = 'wall'",
    "do = 'transform', into = 'idol'",
    "do = 'transform', into = 'stockpile'",
    "do = 'transform', into = 'idol', destroys = true",
    "do = 'rebuild'",
    "do = 'damage', by = 60",
    "do = 'remove'",
    "do = 'own'",
    "do = 'keep', items = 'wood'",
    "do = 'disown'",
    "do = 'set_terrain', to = 'water'",
    "do = 'set_terrain', to = 'grass'",
    "do = 'set_terrain', to = 'water', lasts = 30",
    "do = 'set_zone', to = 'yard'",
    "do = 'set', flag = 'cursed'",
    "do = 'add', flag = 'soot', by = 'hour'",
    "do = 'add', flag = 'luck'",
    "do = 'clear', flag = 'cursed'",
    "do = 'relate', relation = 'hostile', with = 'others'",
    "do = 'start', incident = 'omen'",
    "do = 'ask', question = 'riddle'",
    "do = 'announce', text = '{name} saw {other}.'",
];

/// Rules for the effects above to name.
pub const EFFECTS_WORLD: &str = "
[rules.flags]
cursed.on = 'npc'
soot.on = 'object'
luck.on = 'team'
[rules.zones.yard]
[rules.traits.odd]
[rules.discoveries.knots]
[rules.deeds]
prank = { about = 'tripped {other}', opinion = -30, crime = true, grows_into = 'outrage' }
outrage = { about = 'felled {other}', opinion = -60, voice = 'oaths' }
demise = { about = 'is dead', interest = 100, urgent = true }
[rules.rumours]
death = 'demise'
[rules.bonds.sworn]
returned = 'sworn'
marriage = true
[rules.arcs.pranks]
title = '{name}'
beats = [{ on = 'did', text = '{name} did it.' }]
[rules.voices.oaths]
lines.mild.say = ['Bother, {other}!', 'Drat!']
[rules.conditions.haunted]
when = 'flag.cursed'
[rules.types.imp]
stats = ['health']
remains = 'idol'
[rules.objects.idol]
glyph = 'i'
[rules.incidents.omen]
lasts = 20
[rules.objectives.lucky]
text = 'Be lucky'
requires = ['flag:luck']
[rules.questions.riddle]
text = 'Well, {name}?'
default = 'no'
wait = 15
options.yes = { text = 'Yes', then = ['gain:wood'] }
options.no = { text = 'No', then = ['drop:stone'] }
";
