//! Writing land as a drawing and its legend, as `export` and the editor do.

use toml_edit::{InlineTable, Value};

use super::map::{Legend, Tile, usual_legend};
use crate::base::{Grid, Pos, Size};
use crate::rules::Rules;
use crate::world::{Object, World};

pub struct Drawing {
    rows: Grid<char>,
    legend: Legend,
    /// The symbols that have been added to the legend, in order.
    added: Vec<char>,
}

impl Drawing {
    /// From `rows` that have been read without a mistake.
    pub fn parse(rows: &str, size: Size, legend: Legend) -> Self {
        let cells = rows.trim().lines().flat_map(|row| row.trim().chars());
        Self { rows: Grid::from_cells(size, cells.collect()), legend, added: Vec::new() }
    }

    /// A world's terrain, and those of its objects that `is_drawn`. Any for which no symbol is left is not.
    pub fn of(world: &World, legend: Option<Legend>, is_drawn: impl Fn(&Object) -> bool) -> Self {
        let legend = legend.unwrap_or_else(|| usual_legend(&world.rules));
        let mut drawing = Self { rows: Grid::filled(world.size(), '.'), legend, added: Vec::new() };
        for at in crate::base::Rect::whole(world.size()).tiles() {
            drawing.set(at, (world.state.terrain[at], None), &world.rules);
        }
        for (_, object) in world.state.objects.iter().filter(|(_, object)| is_drawn(object)) {
            drawing.set(
                object.at,
                (world.state.terrain[object.at], Some((object.kind, object.team))),
                &world.rules,
            );
        }
        drawing
    }

    pub fn get(&self, at: Pos) -> Option<Tile> {
        self.legend.get(self.rows.get(at)?).copied()
    }

    pub fn set(&mut self, at: Pos, tile: Tile, rules: &Rules) {
        let known =
            self.legend.iter().filter(|&(_, &meaning)| meaning == tile).map(|(&symbol, _)| symbol).min();
        if let Some(symbol) = known.or_else(|| self.add_symbol(tile, rules)) {
            self.rows[at] = symbol;
        }
    }

    /// A symbol that suggests what it stands for, as long as there is one.
    fn add_symbol(&mut self, tile @ (terrain, thing): Tile, rules: &Rules) -> Option<char> {
        let (name, look) = match thing {
            Some((kind, _)) => (&rules.kinds[kind].name, &rules.kinds[kind].look),
            None => (&rules.terrains[terrain].name, &rules.terrains[terrain].look),
        };
        let letters = name
            .chars()
            .flat_map(|letter| [letter.to_ascii_uppercase(), letter])
            .filter(char::is_ascii_alphabetic);
        let others =
            ('!'..='~').chain('À'..='ɏ').chain('А'..='ҁ').filter(|symbol| !"'\"\\".contains(*symbol));
        let own = look.symbol.into_iter().filter(|&symbol| symbol != '\'');
        let symbol = own.chain(letters).chain(others).find(|symbol| !self.legend.contains_key(symbol))?;
        self.legend.insert(symbol, tile);
        self.added.push(symbol);
        Some(symbol)
    }

    /// What does not fit is cut off, and what is new is bare ground.
    pub fn resize(&mut self, size: Size, rules: &Rules) {
        let old = std::mem::replace(&mut self.rows, Grid::filled(size, '.'));
        for at in crate::base::Rect::whole(size).tiles() {
            match old.get(at) {
                Some(&symbol) => self.rows[at] = symbol,
                None => self.set(at, (rules.defaults.ground, None), rules),
            }
        }
    }

    pub fn rows(&self) -> Value {
        let rows = self
            .rows
            .cells()
            .chunks(self.rows.size().width as usize)
            .map(|row| String::from_iter(row) + "\n");
        let text = String::from_iter(rows);
        format!("'''\n{text}'''").parse().unwrap_or_else(|_| text.into())
    }

    /// What must be added to the file's legend.
    pub fn new_symbols<'a>(&'a self, world: &'a World) -> impl Iterator<Item = (String, Value)> {
        let rules = &world.rules;
        self.added.iter().map(move |symbol| {
            let (terrain, thing) = self.legend[symbol];
            let Some((kind, team)) = thing else {
                return (symbol.to_string(), rules.terrains[terrain].name.as_str().into());
            };
            let team = team
                .map(|team| world.state.teams[team].name.as_str())
                .or(rules.kinds[kind].build.as_ref().map(|_| "none"));
            let ground =
                Some(rules.terrains[terrain].name.as_str()).filter(|_| terrain != rules.defaults.ground);
            let keys =
                [("object", Some(rules.kinds[kind].name.as_str())), ("terrain", ground), ("team", team)];
            (
                symbol.to_string(),
                InlineTable::from_iter(keys.into_iter().filter_map(|(key, name)| Some((key, name?)))).into(),
            )
        })
    }
}
