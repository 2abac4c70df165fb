//! The list of brushes: every terrain, object and type of NPC that the world's rules have.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::base::Facing;
use crate::base::text::{fold, spaced};
use crate::files::Paint;
use crate::rules::{KindId, Rules, TerrainId, TypeId};
use crate::tui::kit::{Entry, Surface};
use crate::tui::paint::{sample, sample_of_terrain};
use crate::world::TeamId;

#[derive(Clone, Copy, PartialEq)]
pub enum Brush {
    Terrain(TerrainId),
    Object(KindId),
    Npc(TypeId),
}

impl Brush {
    /// In the order of their groups.
    fn all(rules: &Rules) -> Vec<Self> {
        let (terrains, kinds) =
            (rules.terrains.ids().map(Self::Terrain), rules.kinds.ids().map(Self::Object));
        let mut all = Vec::from_iter(terrains.chain(kinds).chain(rules.types.ids().map(Self::Npc)));
        all.sort_by_key(|brush| brush.group(rules).0);
        all
    }

    fn group(self, rules: &Rules) -> (usize, &'static str) {
        match self {
            Self::Terrain(_) => (0, "Terrain"),
            Self::Npc(_) => (1, "People and beasts"),
            Self::Object(id) if rules.kinds[id].build.is_none() && !rules.kinds[id].is_container() => {
                (2, "Wild things")
            }
            Self::Object(_) => (3, "Buildings"),
        }
    }

    pub fn name(self, rules: &Rules) -> String {
        spaced(match self {
            Self::Terrain(id) => &rules.terrains[id].name,
            Self::Object(id) => &rules.kinds[id].name,
            Self::Npc(id) => &rules.types[id].name,
        })
    }

    pub fn about(self, rules: &Rules) -> &str {
        match self {
            Self::Terrain(id) => &rules.terrains[id].about,
            Self::Object(id) => &rules.kinds[id].about,
            Self::Npc(id) => &rules.types[id].about,
        }
    }
}

pub struct Palette {
    row: usize,
    pub facing: Facing,
    /// Whose the buildings and NPCs are. With none, buildings are wild.
    pub team: Option<TeamId>,
    /// A rectangle is painted only along its rim.
    pub is_outline: bool,
}

impl Palette {
    pub fn new() -> Self {
        Self { row: 0, facing: Facing::North, team: Some(TeamId::PLAYER), is_outline: false }
    }

    pub fn brush(&self, rules: &Rules) -> Brush {
        Brush::all(rules).get(self.row).copied().unwrap_or(Brush::Terrain(rules.defaults.ground))
    }

    pub fn paint(&self, rules: &Rules) -> Paint {
        match self.brush(rules) {
            Brush::Terrain(id) => Paint::Terrain(id),
            brush @ Brush::Object(id) => {
                Paint::Object(id, self.facing, self.team.filter(|_| brush.group(rules).0 == 3))
            }
            Brush::Npc(id) => Paint::Npc(id, self.team.unwrap_or_default()),
        }
    }

    /// A wall is drawn as an outline, and anything else as a block.
    pub fn select(&mut self, row: usize, rules: &Rules) {
        (self.row, self.facing) = (row, Facing::North);
        self.is_outline = matches!(self.brush(rules), Brush::Object(id) if rules.kinds[id].blocks && rules.kinds[id].build.is_some());
    }

    pub fn step(&mut self, by: i32, rules: &Rules) {
        self.select((self.row as i32 + by).rem_euclid(Brush::all(rules).len() as i32) as usize, rules);
    }

    /// Goes to the first brush of the next group, or of the last.
    pub fn step_group(&mut self, by: i32, rules: &Rules) {
        let groups = Vec::from_iter(Brush::all(rules).into_iter().map(|brush| brush.group(rules).0));
        let starts =
            Vec::from_iter((0..groups.len()).filter(|&row| row == 0 || groups[row - 1] != groups[row]));
        let open = starts.iter().rposition(|&start| start <= self.row).unwrap_or(0);
        self.select(starts[(open as i32 + by).rem_euclid(starts.len() as i32) as usize], rules);
    }

    /// Says whether any brush has these letters in its name, or failing that in its description.
    pub fn find(&mut self, typed: &str, rules: &Rules) -> bool {
        let (typed, names) =
            (spaced(&fold(typed)), Brush::all(rules).into_iter().map(|brush| brush.name(rules)));
        let found =
            names.enumerate().filter_map(|(row, name)| Some((name.find(&typed)?, name.len(), row))).min();
        let described =
            || Brush::all(rules).into_iter().position(|it| fold(it.about(rules)).contains(&typed));
        found.map(|(.., row)| row).or_else(described).map(|row| self.select(row, rules)).is_some()
    }

    pub fn draw(&self, area: Rect, rules: &Rules, surface: &mut Surface) {
        let (theme, inside) = (
            surface.theme,
            surface.heading(area, "Brush", &["<search> find"], Some(crate::tui::keys::Action::Search)),
        );
        let (mut entries, mut last_group) = (Vec::new(), None);
        for (row, brush) in Brush::all(rules).into_iter().enumerate() {
            let (_, group) = brush.group(rules);
            if last_group.replace(group) != Some(group) {
                entries.push(Entry::heading(theme.rule(group, inside.width.into())));
            }
            let look = match brush {
                Brush::Terrain(id) => sample_of_terrain(id, rules, theme),
                Brush::Object(id) => sample(id, rules, theme),
                Brush::Npc(id) => {
                    Span::styled(format!("{} ", rules.types[id].glyph.unwrap_or('@')), theme.accent())
                }
            };
            entries
                .push(Entry::row(row, Line::from(vec![look, Span::raw(format!(" {}", brush.name(rules)))])));
        }
        surface.list(inside, entries, Some(self.row));
    }
}
