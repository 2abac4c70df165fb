//! Random maps, played with random orders, cancellations, deaths and removals.

use proptest::prelude::*;

use crate::base::{Dice, Pos, Rect, Stream};
use crate::beliefs::ObjectQuery;
use crate::sim::Sim;
use crate::testing::{cases, drawn, load, order, random_map, seeded};
use crate::world::{Event, NpcId, Reach, Waiting};

const WIDTH: u32 = 26;
const HEIGHT: u32 = 16;
const COLONISTS: u32 = 6;
const DISORDER: u32 = 900;
const CALM: u32 = 5000;

const MARKS: &str = "[rules.marks]
study.on = 'object'
greet.on = 'npc'
sweep.on = 'area'
[rules.goals]
study = { target.mark = 'study', weight = 0.5, steps = ['go:target', 'work:3'] }
greet = { target.mark = 'greet', weight = 0.5, steps = ['go:target', 'wait:1'] }
sweep = { target.mark = 'sweep', weight = 0.5, steps = ['go:target', 'work:1'] }
[rules.roles.odd_jobs]
goals = ['study', 'greet', 'sweep']";

fn random_world(dice: &mut Dice) -> Sim {
    let ground = ".".repeat(*dice.pick(&[14, 40]).unwrap());
    let mut map = random_map(dice, WIDTH as usize, HEIGHT as usize, &format!("{ground}###~,T*o"));
    let mut text = format!("seed = {}\n", dice.below(1000));
    for number in 0..COLONISTS {
        let (x, y) = (dice.below(WIDTH), dice.below(HEIGHT));
        map[y as usize][x as usize] = '.';
        let team = if number == 5 { "others" } else { "colony" };
        text += &format!(
            "[[npcs]]\nname = 'n{number}'\nteam = '{team}'\nat = [{x}, {y}]\ncapacity = {}\nmotives = {{ food = {} }}
            roles = ['gatherer', 'hauler', 'builder', 'cook', 'odd_jobs']\n",
            2 + dice.below(8),
            dice.below(60),
        );
    }
    // Hunger kills quickly here, so that neglecting it would show. Thirst is left out of it.
    load(&format!("{text}{}[rules.motives]\nfood.fatal_after = 400\nwater.rate = 0\n{MARKS}", drawn(&map)))
}

fn random_order(dice: &mut Dice) -> String {
    let (x, y) = (dice.below(WIDTH + 1) as i32, dice.below(HEIGHT + 1) as i32);
    let (at, to) =
        (format!("at = [{x}, {y}]"), format!("to = [{}, {}]", x + dice.offset(3), y + dice.offset(3)));
    let npc = format!("npc = 'n{}'", dice.below(COLONISTS));
    let mut one_of = |options: &[&'static str]| *dice.pick(options).unwrap();
    let (kind, item) = (
        one_of(&["bed", "chest", "stockpile", "hearth", "door", "dice_table", "well", "keg"]),
        one_of(&["food", "wood", "stone", "meal"]),
    );
    let (facing, mark) = (
        one_of(&["north", "east"]),
        one_of(&["chop", "mine", "forage", "dismantle", "study", "greet", "sweep"]),
    );
    let (goal, priority) =
        (one_of(&["walk", "pick_up", "put_down", "hand_over", "build"]), one_of(&["high", "low"]));
    match dice.below(40) {
        0..8 => format!("do = 'build'; kind = 'wall'; {at}; {to}; filled = {}", dice.below(2) == 0),
        8..14 => format!("do = 'build'; kind = '{kind}'; {at}; facing = '{facing}'"),
        14..19 => format!("do = 'cancel'; {at}; {to}"),
        19..22 => format!("do = 'mark'; mark = '{mark}'; {at}; {to}"),
        22..24 => format!("do = 'stock'; item = '{item}'; count = {}", dice.below(25)),
        24 => format!("do = 'stock'; team = 'others'; item = '{item}'; count = {}", dice.below(25)),
        25..31 => format!("do = 'remove'; {at}"),
        31 => format!("do = 'prioritise'; priority = '{priority}'; {at}; {to}"),
        32 => format!("do = 'place'; kind = '{kind}'; {at}"),
        33 => format!("do = 'filter'; accepts = ['{item}']; {at}"),
        35 if dice.below(2) == 0 => format!(
            "do = 'set'; {npc}; motives = {{ fun = {}, rest = {} }}; traits.brisk = {}",
            dice.below(100),
            dice.below(100),
            dice.below(2)
        ),
        36 if dice.below(4) == 0 => format!(
            "do = 'relation'; with = 'others'; relation = '{}'",
            dice.pick(&["friendly", "neutral"]).unwrap()
        ),
        34 if dice.below(2) == 0 => format!("do = 'kill'; {npc}"),
        _ => format!("do = 'pursue'; {npc}; goal = '{goal}'; {at}"),
    }
}

fn knows_of_food(sim: &Sim, npc: NpcId) -> bool {
    let (view, rules) = (sim.scene().view(npc), &sim.world().rules);
    rules.items_of(rules.names.goods.find("food").unwrap()).any(|item| {
        let is_really_there =
            |object| sim.world().object(object).is_some_and(|object| object.holds.count(item) > 0);
        let is_there = |query| {
            view.knows_any(query, |known| known.holds.count(item) > 0 && is_really_there(known.spot.object))
        };
        view.me.pack.count(item) > 0
            || is_there(ObjectQuery::Stored(item))
            || is_there(ObjectQuery::Growing(item))
    })
}

/// Judged from the true state, with no help from the board.
fn finishable_site(sim: &Sim) -> Option<Pos> {
    let (world, nav, rules) = (sim.world(), &sim.scene().nav, &sim.world().rules);
    let sites = world.state.objects.iter().map(|(_, object)| object).filter(|object| object.site.is_some());
    let mut free = sites.filter(|object| {
        !matches!(
            object.site.as_ref().unwrap().waiting,
            Some(Waiting::ForSite(_) | Waiting::VitalResource(_) | Waiting::ShutsIn(_))
        )
    });
    let found = free.find(|site| {
        world.living().filter(|(_, npc)| Some(npc.team) == site.team).any(|(_, npc)| {
            let reaches = |area: Rect| nav.can_reach(npc.at, Reach::Beside(area));
            let sources = world
                .state
                .objects
                .iter()
                .map(|(_, object)| object)
                .filter(|it| it.site.is_none() && it.team.is_none_or(|team| team == npc.team));
            let sources: Vec<_> = sources.filter(|source| reaches(source.area(rules))).collect();
            let supply = |goods| {
                sources.iter().map(|source| source.holds.count_of(goods, rules)).sum::<u32>()
                    + npc.pack.count_of(goods, rules)
            };
            reaches(site.area(rules)) && site.missing(rules).all(|(goods, count)| supply(goods) >= count)
        })
    });
    found.map(|site| site.at)
}

proptest! {
    #![proptest_config(seeded(cases(16)))]

    #[test]
    fn nothing_is_lost_and_whatever_can_be_finished_is(seed in any::<u64>().no_shrink()) {
        let mut dice = Dice::new(seed, Stream::Terrain);
        let mut sim = random_world(&mut dice);
        // For how many ticks running each has known of food that it could reach.
        let mut in_reach = [0; COLONISTS as usize];
        for tick in 0..DISORDER + CALM {
            if tick < DISORDER && dice.below(12) == 0 {
                order(&mut sim, &random_order(&mut dice)).ok();
                prop_assert_eq!(sim.verify(), Ok(()), "after an order at tick {}", tick);
                // Whatever can come about must pass the checks that a save is put through.
                let (rules, names) = (&sim.world().rules, sim.world().rules.name_tables());
                prop_assert_eq!(sim.world().state.clone().adopt(&names.leading_to(&names), rules), Ok(()));
            }
            for (npc, ticks) in sim.world().state.npcs.everyone().map(|(id, _)| id).zip(&mut in_reach).filter(|_| tick % 10 == 0) {
                *ticks = if knows_of_food(&sim, npc) { *ticks + 10 } else { 0 };
            }
            sim.step();
            prop_assert_eq!(sim.verify(), Ok(()), "at tick {}", tick);
            for (_, event) in sim.take_events() {
                if let Event::Died { npc, cause } = event {
                    prop_assert!(cause != "starvation" || in_reach[crate::base::Id::index(npc)] < 100, "{:?} starved at tick {}", npc, tick);
                }
            }
        }
        prop_assert_eq!(finishable_site(&sim), None);
        // A wall may wait for another only if that one is still there, and they cannot wait in a ring.
        for (_, mut site) in sim.world().state.objects.iter() {
            for hops in 0.. {
                let Some(Waiting::ForSite(at)) = site.site.as_ref().and_then(|site| site.waiting) else { break };
                let other = sim.world().object_at(at).filter(|(_, other)| other.site.is_some());
                prop_assert!(other.is_some() && hops < WIDTH * HEIGHT, "the site at {} waits in vain", site.at);
                site = other.unwrap().1;
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    /// The invariants say that no slot is held twice and that no influence outlives its source.
    #[test]
    fn a_crowd_shares_objects_that_come_and_go(seed in any::<u64>().no_shrink()) {
        let mut dice = Dice::new(seed, Stream::Terrain);
        let person = |number: u32| {
            let (team, traits) = (["colony", "others"][number as usize % 2], ["alcoholic", "gambler", "artistic"][number as usize % 3]);
            format!("{{ name = 'n{number}', at = [{number}, 0], team = '{team}', traits = ['{traits}'] }},")
        };
        let needy = "fun.rate = -0.6\ncompany.rate = -0.4\nwater.rate = -0.5\nrest.rate = -0.1\ncleanliness.rate = -0.4";
        let mut sim = load(&format!(
            "seed = {}\nnpcs = [{}]\n{}[rules.motives]\n{needy}",
            seed >> 1, (0..12).map(person).collect::<String>(), drawn(&random_map(&mut dice, 12, 6, "......T*")),
        ));
        let mut slots_held = 0;
        for tick in 0..1200 {
            let at = format!("at = [{}, {}]", dice.below(12), dice.below(6));
            let kind = dice.pick(&["well", "keg", "dice_table", "bed", "hearth", "easel", "wall"]).unwrap();
            let text = match dice.below(400) {
                0..24 => format!("do = 'place'; kind = '{kind}'; {at}"),
                24..64 => format!("do = 'remove'; {at}"),
                64 => format!("do = 'kill'; npc = 'n{}'", dice.below(12)),
                _ => "do = 'stock'; item = 'wood'; count = 0".to_owned(),
            };
            order(&mut sim, &text).ok();
            sim.step();
            prop_assert_eq!(sim.verify(), Ok(()), "at tick {}", tick);
            slots_held += sim.world().state.claims.all().filter(|claim| matches!(claim.what, crate::world::Claimed::Slot(..))).count();
        }
        prop_assert!(slots_held > 500, "too few slots were used to show anything");
    }
}
