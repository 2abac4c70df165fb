//! Layouts drawn as text, and tried turned and mirrored all eight ways, so that no test passes by the luck of a tie.

use crate::story::*;

const BUILT: [(char, &str); 6] =
    [('=', "wall"), ('+', "door"), ('b', "bed"), ('h', "hearth"), ('O', "well"), ('s', "sickbed")];

/// A layout in which `1` to `3` are people, `c` is a chest, `x` a wall site, `A` a cairn site, `%` a pile and
/// `V` a wolf. [`BUILT`] has the buildings.
pub struct Sketch(Vec<Vec<char>>);

impl Sketch {
    pub fn every_way(layouts: &[&str]) -> Vec<Self> {
        let mut ways = Vec::new();
        for layout in layouts {
            let mut rows: Vec<Vec<char>> =
                layout.split_whitespace().map(|row| row.chars().collect()).collect();
            for _ in 0..4 {
                rows = (0..rows[0].len()).map(|x| rows.iter().map(|row| row[x]).collect()).collect();
                ways.push(Self(rows.clone()));
                rows.reverse();
                ways.push(Self(rows.clone()));
            }
        }
        ways
    }

    pub fn places(&self, symbol: char) -> Vec<[i32; 2]> {
        let tiles = self
            .0
            .iter()
            .zip(0..)
            .flat_map(|(row, y)| row.iter().zip(0..).map(move |(&tile, x)| (tile, [x, y])));
        tiles.filter(|&(tile, _)| tile == symbol).map(|(_, at)| at).collect()
    }

    /// `people` are the keys of each person in turn, the last serving for any more.
    pub fn story(&self, people: &[&str], chest: &str, more: &str) -> Story {
        let ground = |row: &Vec<char>| {
            row.iter()
                .map(|&tile| if "123cxA%V=+bhOs".contains(tile) { '.' } else { tile })
                .collect::<String>()
        };
        let mut tables = String::new();
        for (number, symbol) in "123".chars().enumerate() {
            tables.extend(
                self.places(symbol)
                    .into_iter()
                    .map(|at| npc(&symbol.to_string(), at, people[number.min(people.len() - 1)])),
            );
        }
        tables.extend(self.places('c').into_iter().map(|at| object("chest", at, chest)));
        tables.extend(
            self.places('%').into_iter().map(|at| object("pile", at, "holds = { stone = 3, wood = 4 }")),
        );
        tables.extend(
            [('x', "wall"), ('A', "cairn")]
                .iter()
                .flat_map(|&(symbol, kind)| self.places(symbol).into_iter().map(move |at| site(kind, at))),
        );
        for (symbol, kind) in BUILT {
            tables.extend(self.places(symbol).into_iter().map(|at| object(kind, at, "")));
        }
        for (number, at) in self.places('V').into_iter().enumerate() {
            tables += &npc(&format!("Wolf {number}"), at, "type = 'wolf'; team = 'wolves'");
        }
        let rows = self.0.iter().map(ground).collect::<Vec<_>>().join("\n");
        // Shown only if the test fails.
        println!("{}\n", self.0.iter().map(String::from_iter).collect::<Vec<_>>().join("\n"));
        Story::new(&rows, &(tables + more))
    }
}
