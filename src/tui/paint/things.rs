//! What stands on the ground: trees, crops, furniture, walls and the sites of all these.

use super::tile::{Salt, Scenery, Tile};
use crate::base::noise::{pick, speckle};
use crate::base::{Pos, Rgb};
use crate::rules::{Hue, ObjectKind, Sprite};
use crate::view::{Sky, Thing};

const TRODDEN: Rgb = Rgb::hex(0x54402c);
const SHOOT: Rgb = Rgb::hex(0x84c050);
const PLANNED: Rgb = Rgb::hex(0x8cd8f0);

/// A line's piece for each set of sides that it meets: north 1, east 2, south 4 and west 8.
pub const HEAVY: [char; 16] =
    ['╺', '┃', '━', '┗', '┃', '┃', '┏', '┣', '━', '┛', '━', '┻', '┓', '┫', '┳', '╋'];
const LIGHT: [char; 16] = ['╶', '│', '─', '└', '│', '│', '┌', '├', '─', '┘', '─', '┴', '┐', '┤', '┬', '┼'];

/// The piece of line that reaches out to each side that `meets` it.
pub fn joined(at: Pos, pieces: [char; 16], meets: impl Fn(Pos) -> bool) -> Sprite {
    let sides: usize =
        at.sides().zip([1, 2, 4, 8]).filter(|&(side, _)| meets(side)).map(|(_, bit)| bit).sum();
    // A straight run that ends goes on to the edge of its tile.
    [pieces[sides], if sides & 2 != 0 || sides & 5 == 0 { pieces[10] } else { ' ' }]
}

/// The colour of a thing's glyph, which for foliage goes by the season.
pub fn colour_of(kind: &ObjectKind, at: Pos, sky: &Sky) -> Rgb {
    let own = kind.look.colour.ink();
    if !kind.object_look.is_foliage() {
        return own;
    }
    // Each tree turns at a moment of its own.
    let tints = &sky.tints[usize::from(speckle(at, Salt::Grain as u32) < sky.turned)];
    pick(&tints.leaves, at, Salt::Leaf as u32)
        .copied()
        .unwrap_or(own * (0.85 + 0.25 * speckle(at, Salt::Leaf as u32)))
}

/// The colour behind a thing that stands on `ground`, where this much snow lies.
pub fn ground_under(kind: &ObjectKind, ground: Rgb, snow: f32) -> Rgb {
    let look = &kind.object_look;
    match look.background {
        Some(background) if kind.harvest.is_some() => background.ground().mixed(ground, 0.7 * snow),
        Some(background) => background.ground(),
        None if look.joins() => kind.look.colour.ground().mixed(Hue::Grey.ink() * 0.6, 0.5),
        None if kind.is_door() => Rgb::hex(0x50341c),
        None if kind.look.fills => kind.look.colour.ground(),
        None if look.is_foliage() => ground * (0.76 + 0.13 * snow),
        // What is built stands on trodden earth, which tells it from what grows.
        None if kind.build.is_some() => ground.mixed(TRODDEN, 0.8),
        None => ground,
    }
}

impl Scenery<'_> {
    pub fn with_thing(&self, ground: Tile, at: Pos, thing: Thing, snow: f32) -> Tile {
        let kind = &self.rules.kinds[thing.kind];
        let (look, ink) = (&kind.object_look, colour_of(kind, at, self.sky));
        let mut tile = Tile {
            ink,
            hue: kind.look.colour.hue(),
            contrast: 0.32,
            sprite: self.sprite_of(kind, at),
            ..ground
        };
        if let Some(done) = thing.site {
            let planned = self.site(tile, kind, at, done);
            return thing.standing.map(|kind| &self.rules.kinds[kind]).map_or(planned, |standing| Tile {
                sprite: [
                    self.theme.glyph(&standing.look),
                    planned.sprite[usize::from(planned.sprite[1] != ' ')],
                ],
                ..planned
            });
        }
        tile.ground = ground_under(kind, ground.ground, snow);
        if look.is_foliage() {
            // Against snow it is a dark shape, even by night.
            (tile.ink, tile.contrast) = (ink * (1.0 - 0.45 * snow), 0.1 * (1.0 - snow));
            tile.hue = if self.theme.has_backgrounds() { tile.hue } else { Hue::nearest(ink) };
        }
        if let Some(ripeness) = thing.ripeness {
            self.ripen(&mut tile, kind, ripeness);
            tile.contrast += 0.12 * snow;
        } else if look.background.is_some()
            && !look.joins()
            && kind.size.area() == 1
            && (at.x + at.y) % 2 == 0
        {
            // So that a row of beds is not one long smear.
            tile.ground = tile.ground * 0.8;
        }
        if thing.is_spent {
            (tile.ink, tile.hue) = (tile.ink.mixed(Hue::Grey.ink() * 0.6, 0.8), Hue::Grey);
        } else if look.light.is_some() {
            let flicker = speckle(at, Salt::Ripple as u32 + self.phase / 2);
            (tile.ink, tile.glows) = (tile.ink.mixed(Rgb::hex(0xffe870), 0.6 * flicker), true);
        }
        tile
    }

    fn sprite_of(&self, kind: &ObjectKind, at: Pos) -> Sprite {
        let (glyph, look) = (self.theme.glyph(&kind.look), &kind.object_look);
        let scattered = [[glyph, ' '], [' ', glyph], [glyph, glyph]];
        let flicker = if look.light.is_some() { Salt::Ripple as u32 + self.phase / 3 } else { 0 };
        let sprites = match self.usable(&kind.look.sprites) {
            _ if self.theme.is_ascii => &[],
            _ if look.joins() => return self.joined(at, HEAVY),
            [] if kind.is_door() && self.theme.has_backgrounds() => return ['▐', '▌'],
            [] if look.is_foliage() => &scattered[..],
            sprites => sprites,
        };
        pick(sprites, at, Salt::Sprite as u32 + flicker)
            .copied()
            .unwrap_or_else(|| self.plain_sprite(&kind.look))
    }

    /// A wall meets walls, doors and the sites of both.
    fn joined(&self, at: Pos, pieces: [char; 16]) -> Sprite {
        joined(at, pieces, |side| {
            let thing = self.picture.cell(side).and_then(|cell| cell.thing);
            thing
                .map(|thing| &self.rules.kinds[thing.kind])
                .is_some_and(|kind| kind.object_look.joins() || kind.is_door())
        })
    }

    /// A site is a pale outline that fills in as it is built.
    fn site(&self, tile: Tile, kind: &ObjectKind, at: Pos, done: f32) -> Tile {
        let sprite = match self.theme {
            theme if kind.object_look.joins() && !theme.is_ascii => self.joined(at, LIGHT),
            theme if theme.has_backgrounds() && !kind.is_door() => tile.sprite,
            theme => [theme.glyph(&kind.look), '░'],
        };
        let ground = tile.ground.mixed(Rgb::hex(0x306c90), 0.45 + 0.4 * done);
        Tile { ground, sprite, ink: PLANNED, hue: Hue::Cyan, contrast: 0.34, glows: false }
    }

    fn ripen(&self, tile: &mut Tile, kind: &ObjectKind, ripeness: f32) {
        let glyph = self.theme.glyph(&kind.look);
        let ripe = [glyph, if kind.build.is_some() { glyph } else { tile.sprite[1] }];
        let (wild, planted) = ([[',', ' '], ripe, ripe], [['.', '.'], [',', ','], [';', ';'], ripe]);
        let stages = match self.usable(&kind.object_look.stages) {
            [] if kind.build.is_some() => &planted[..],
            [] => &wild,
            stages => stages,
        };
        let last = stages.len() - 1;
        // It looks bare only when it is, and ripe only when it is all but full.
        let stage = if ripeness > 0.0 { 1 + (ripeness * (last as f32 - 0.95)) as usize } else { 0 };
        (tile.sprite, tile.contrast) = (stages[stage.min(last)], 0.08 + 0.16 * ripeness);
        let share = if kind.build.is_some() { ripeness.powi(3) } else { ripeness.sqrt() };
        tile.ink =
            SHOOT.mixed(tile.ground, if stage == 0 { 0.6 } else { 0.0 }).mixed(tile.ink, share.min(1.0));
        if share < 0.5 {
            tile.hue = if stage == 0 { Hue::Grey } else { Hue::Green };
        }
    }
}
