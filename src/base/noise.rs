//! Chance that is fixed by a place, for looks. The game never reads it, so it spends no dice.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Pos;

/// A number from 0 up to 1. Each `salt` gives another pattern.
pub fn speckle(at: Pos, salt: u32) -> f32 {
    let place = u64::from(at.x.cast_unsigned()) << 32 | u64::from(at.y.cast_unsigned());
    (xxh3_64_with_seed(&place.to_le_bytes(), salt.into()) >> 40) as f32 / (1 << 24) as f32
}

/// Smooth noise from 0 up to 1, which changes gently over about `scale` tiles.
pub fn mottle(at: Pos, scale: i32, salt: u32) -> f32 {
    let cell = Pos::new(at.x.div_euclid(scale), at.y.div_euclid(scale));
    let [across, down] = [at.x, at.y].map(|part| part.rem_euclid(scale) as f32 / scale as f32);
    let row = |dy| {
        speckle(cell.shifted((0, dy)), salt) * (1.0 - across) + speckle(cell.shifted((1, dy)), salt) * across
    };
    row(0) * (1.0 - down) + row(1) * down
}

/// One of `options`, picked by the place.
pub fn pick<T>(options: &[T], at: Pos, salt: u32) -> Option<&T> {
    options.get((speckle(at, salt) * options.len() as f32) as usize)
}
