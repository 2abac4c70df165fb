//! Two worlds that are not a repeated district, as the text of world files.

use std::collections::BTreeSet;
use std::fmt::Write;

use xxhash_rust::xxh3::xxh3_64;

const ROLES: [&str; 6] = [
    "'gatherer', 'hauler', 'builder'",
    "'gatherer', 'farmer', 'builder'",
    "'gatherer', 'cook'",
    "'gatherer', 'hauler', 'crafter'",
    "'gatherer', 'builder', 'crafter'",
    "'gatherer', 'farmer', 'hauler'",
];

/// The text so far, and the tiles that have something on them.
#[derive(Default)]
struct Draft {
    text: String,
    taken: BTreeSet<(u64, u64)>,
}

impl Draft {
    /// A number below `limit`. It depends only on what has been written, so every run gets the same world.
    fn roll(&mut self, limit: u64) -> u64 {
        self.text.push('\n');
        xxh3_64(&self.text.len().to_le_bytes()) % limit
    }

    /// The corner of a free plot, with a path round it, in the square that begins at `from` and is `side` long.
    fn plot(&mut self, (width, height): (u64, u64), from: u64, side: u64) -> (u64, u64) {
        loop {
            let (x, y) = (from + self.roll(side - width), from + self.roll(side - height));
            let tiles = || (x - 1..=x + width).flat_map(|x| (y - 1..=y + height).map(move |y| (x, y)));
            if tiles().all(|at| !self.taken.contains(&at)) {
                self.taken.extend(tiles());
                return (x, y);
            }
        }
    }

    fn add(&mut self, list: &str, (x, y): (u64, u64), keys: &str) {
        // Writing to a string cannot fail.
        writeln!(self.text, "[[{list}]]\nat = [{x}, {y}]\n{}", keys.replace("; ", "\n")).unwrap_or_default();
    }

    fn order(&mut self, kind: &str, at: (u64, u64), (x, y): (u64, u64), is_filled: bool) {
        self.add(
            "orders",
            at,
            &format!("do = 'build'; kind = '{kind}'; to = [{x}, {y}]; filled = {is_filled}"),
        );
    }
}

/// 1,000 colonists in one settlement, with as much to do for each as in `town`. No two streets are alike.
pub fn city() -> String {
    const FROM: u64 = 50;
    const SIDE: u64 = 200;
    let mut city = Draft { text: "format = 2\nmap.size = [300, 300]\n".to_owned(), ..Draft::default() };
    for _ in 0..100 {
        let (width, height) = (6 + city.roll(4), 5 + city.roll(2));
        let (x, y) = city.plot((width, height), FROM, SIDE);
        city.order("door", (x + 2, y), (x + 2, y), false);
        city.order("wall", (x, y), (x + width - 1, y + height - 1), false);
        city.order("bed", (x + 1, y + 2), (x + width - 2, y + height - 2), true);
    }
    for _ in 0..50 {
        let (x, y) = city.plot((5, 4), FROM, SIDE);
        city.order("farm_plot", (x, y), (x + 4, y + 3), true);
    }
    let standing = [
        (80, "kind = 'hearth'"),
        (80, "kind = 'well'"),
        (80, "kind = 'sawbench'"),
        (40, "kind = 'workbench'"),
        (40, "kind = 'mill'"),
        (40, "kind = 'oven'"),
        (40, "kind = 'dice_table'"),
        (160, "kind = 'chest'; holds = { meal = 12 }"),
        (40, "kind = 'cellar'; holds = { grain = 40 }"),
    ];
    for keys in standing.into_iter().flat_map(|(count, keys)| std::iter::repeat_n(keys, count)) {
        let at = city.plot((2, 2), FROM, SIDE);
        city.add("objects", at, keys);
    }
    for number in 0..1000 {
        let (at, food, water) = (city.plot((1, 1), FROM, SIDE), 50 + city.roll(50), 50 + city.roll(50));
        let (roles, motives) = (ROLES[number % ROLES.len()], format!("food = {food}, water = {water}"));
        city.add("npcs", at, &format!("name = 'C{number}'; roles = [{roles}]; motives = {{ {motives} }}"));
    }
    for (item, count) in
        [("meal", 1600), ("grain", 3200), ("wood", 20_000), ("stone", 6000), ("firewood", 24_000)]
    {
        city.text += &format!("[[orders]]\ndo = 'stock'\nitem = '{item}'\ncount = {count}\n");
    }
    city.text
}

/// 100 guards with spears and 100 raiders, who begin in sight of each other. All are made hard to hurt and to
/// frighten, so that the fight lasts two hours and not a quarter of one.
pub fn battle() -> String {
    let heading =
        "format = 2\nmap.size = [96, 96]\nrules.traits.dogged = { harm = 0.2, rates.resolve = 100 }\n";
    let mut field = Draft { text: heading.to_owned(), ..Draft::default() };
    field.add("objects", (48, 56), "kind = 'hearth'");
    field.add("objects", (50, 56), "kind = 'chest'; holds = { meal = 12 }");
    for number in 0..100 {
        let (x, rank) = (36 + number % 25, number / 25);
        let guard = format!("name = 'G{number}'; traits = ['dogged']; roles = ['guard']; carries.spear = 1");
        let raider = format!("name = 'R{number}'; traits = ['dogged']; type = 'raider'; team = 'raiders'");
        field.add("npcs", (x, 50 + rank), &guard);
        field.add("npcs", (x, 42 - rank), &raider);
    }
    field.text
}
