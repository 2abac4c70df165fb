//! One tile of a thing or a terrain, for a menu or the legend.

use ratatui::style::Style;
use ratatui::text::Span;

use crate::base::Rgb;
use crate::rules::{KindId, Look, Rules, Sprite, TerrainId};
use crate::tui::theme::Theme;

fn swatch(look: &Look, sprite: Option<Sprite>, ink: Rgb, ground: Rgb, theme: Theme) -> Span<'static> {
    let glyph = theme.glyph(look);
    let sprite = sprite.filter(|_| !theme.is_ascii).unwrap_or([glyph, if look.fills { glyph } else { ' ' }]);
    let style = match theme.has_backgrounds() {
        true => Style::new().fg(theme.colour(ink.standing_out_from(ground, 0.26))).bg(theme.colour(ground)),
        false => theme.ink(look.colour.hue()),
    };
    Span::styled(String::from_iter(sprite), style)
}

pub fn sample(id: KindId, rules: &Rules, theme: Theme) -> Span<'static> {
    let (kind, ground) = (&rules.kinds[id], rules.terrains[rules.defaults.ground].look.colour.ground());
    let sprite = match kind.object_look.stages.last().or(kind.look.sprites.first()) {
        _ if kind.object_look.joins() => Some(['━'; 2]),
        None if kind.is_door() && theme.has_backgrounds() => Some(['▐', '▌']),
        sprite => sprite.copied(),
    };
    swatch(&kind.look, sprite, kind.look.colour.ink(), super::things::ground_under(kind, ground, 0.0), theme)
}

pub fn sample_of_terrain(id: TerrainId, rules: &Rules, theme: Theme) -> Span<'static> {
    let look = &rules.terrains[id].look;
    swatch(look, look.sprites.first().copied(), look.colour.ground(), look.colour.ground(), theme)
}
