//! A whole map, shrunk to fit.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::base::{Pos, Rect, Size};
use crate::rules::Look;
use crate::tui::theme::Theme;
use crate::world::World;

/// Cells are twice as tall as they are wide, so each covers twice as many tiles down as across.
pub fn preview(world: &World, room: Size, theme: Theme) -> Vec<Line<'static>> {
    let (map, rules) = (world.size(), &world.rules);
    let scale = f32::max(
        map.width as f32 / room.width.max(1) as f32,
        map.height as f32 / (2 * room.height.max(1)) as f32,
    );
    let corner =
        |column: i32, row: i32| Pos::new((column as f32 * scale) as i32, (row as f32 * 2.0 * scale) as i32);
    let cell = |column, row| {
        let (first, next) = (corner(column, row), corner(column + 1, row + 1));
        let tiles =
            Vec::from_iter(Rect::spanning(first, next.shifted((-1, -1)).clamped(map)).clipped(map).tiles());
        let things = || tiles.iter().filter_map(|&at| world.object_at(at)).map(|(_, object)| object);
        if things().any(|object| object.team.is_some() && rules.kinds[object.kind].keeps_map) {
            return Span::styled("@", theme.warning().reversed());
        }
        let terrain = world.state.terrain[tiles.get(tiles.len() / 2).copied().unwrap_or_default()];
        let commonest = things()
            .map(|object| object.kind)
            .max_by_key(|&kind| things().filter(|other| other.kind == kind).count());
        let look: Option<Look> = match commonest.filter(|_| things().count() * 12 >= tiles.len()) {
            _ if terrain != rules.defaults.ground => Some(rules.terrains[terrain].look.clone()),
            kind => kind.map(|kind| rules.kinds[kind].look.clone()),
        };
        look.map_or(Span::styled(" ", Style::new()), |look| {
            Span::styled(theme.glyph(&look).to_string(), theme.ink(look.colour.hue()))
        })
    };
    let (columns, rows) = ((map.width as f32 / scale) as i32, (map.height as f32 / scale / 2.0) as i32);
    (0..rows).map(|row| (0..columns).map(|column| cell(column, row)).collect()).collect()
}
