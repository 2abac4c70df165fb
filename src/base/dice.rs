//! Seeded chance. Each NPC and each subsystem has its own stream, so one's draws never shift another's.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

/// Who is drawing.
#[derive(Clone, Copy, Debug)]
pub enum Stream {
    Terrain,
    Story,
    Npc(usize),
}

/// Numbers are cut from the generator's raw output here, because the way that `rand` does it may
/// change between its versions, and a save must keep its future.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn new(seed: u64, stream: Stream) -> Self {
        let number = match stream {
            Stream::Terrain => 0,
            Stream::Story => 1,
            Stream::Npc(index) => (1 << 32) + index as u64,
        };
        let mixed = xxhash_rust::xxh3::xxh3_64_with_seed(&number.to_le_bytes(), seed);
        Self(Xoshiro256PlusPlus::seed_from_u64(mixed))
    }

    /// At least 0 and less than 1.
    pub fn fraction(&mut self) -> f32 {
        (self.0.next_u64() >> 40) as f32 / (1u32 << 24) as f32
    }

    /// At least 0 and less than `bound`; 0 when `bound` is 0.
    pub fn below(&mut self, bound: u32) -> u32 {
        (((self.0.next_u64() >> 32) * u64::from(bound)) >> 32) as u32
    }

    /// From `-reach` to `reach`, both included.
    pub fn offset(&mut self, reach: i32) -> i32 {
        self.below(2 * reach.unsigned_abs() + 1) as i32 - reach
    }

    pub fn pick<'a, T>(&mut self, options: &'a [T]) -> Option<&'a T> {
        options.get(self.below(options.len() as u32) as usize)
    }
}
