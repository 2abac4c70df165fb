//! Seeded chance. Each NPC and each subsystem has its own stream, so one's draws never shift another's.

use serde::Serialize;

/// Names one independent sequence of random numbers.
#[derive(Clone, Copy, Debug)]
pub enum Stream {
    Terrain,
    Story,
    Effects,
    Npc(usize),
    /// The prices of one day.
    Prices(u32),
    /// Who the settlers are.
    Settlers,
    /// One settler, who is the same whichever others are chosen.
    Settler(usize),
    /// The choice of words in one tick, which changes nothing else.
    Speech(u32),
    /// Two NPCs, the earlier first.
    Pair(usize, usize),
    /// Whether an incident is in this game, by a hash of its name.
    Incident(u32),
}

/// The xoshiro256++ generator. Its four words are in every save, and what it draws decides the land
/// of every seed, so it is written out here, where no update of a dependency can change either.
#[derive(Clone, Debug, Serialize)]
pub struct Dice([u64; 4]);

impl Dice {
    pub fn new(seed: u64, stream: Stream) -> Self {
        let number = match stream {
            Stream::Terrain => 0,
            Stream::Story => 1,
            Stream::Effects => 2,
            Stream::Settlers => 3,
            Stream::Settler(index) => (2 << 32) + index as u64,
            Stream::Prices(day) => (3 << 32) + u64::from(day),
            Stream::Speech(tick) => (4 << 32) + u64::from(tick),
            Stream::Incident(name) => (5 << 32) + u64::from(name),
            Stream::Pair(first, second) => (5 << 48) + ((first as u64) << 24) + second as u64,
            Stream::Npc(index) => (1 << 32) + index as u64,
        };
        let mixed = xxhash_rust::xxh3::xxh3_64_with_seed(&number.to_le_bytes(), seed);
        // SplitMix64 spreads the seed over the four words.
        Self([1, 2, 3, 4].map(|word: u64| {
            let z = mixed.wrapping_add(word.wrapping_mul(0x9e37_79b9_7f4a_7c15));
            let z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
            z ^ z >> 31
        }))
    }

    pub fn from_state(words: [u64; 4]) -> Self {
        Self(words)
    }

    fn next(&mut self) -> u64 {
        let [a, b, c, d] = self.0;
        self.0 = [a ^ b ^ d, a ^ b ^ c, a ^ c ^ b << 17, (b ^ d).rotate_left(45)];
        a.wrapping_add(d).rotate_left(23).wrapping_add(a)
    }

    /// At least 0 and less than 1.
    pub fn fraction(&mut self) -> f32 {
        (self.next() >> 40) as f32 / (1u32 << 24) as f32
    }

    /// At least 0 and less than `bound`; 0 when `bound` is 0.
    pub fn below(&mut self, bound: u32) -> u32 {
        (((self.next() >> 32) * u64::from(bound)) >> 32) as u32
    }

    /// From `-reach` to `reach`, both included.
    pub fn offset(&mut self, reach: i32) -> i32 {
        self.below(2 * reach.unsigned_abs() + 1) as i32 - reach
    }

    /// Picks one option, with a chance in proportion to its weight.
    pub fn pick_weighted<'a, T>(&mut self, options: &'a [T], weight: impl Fn(&T) -> f32) -> Option<&'a T> {
        let mut roll = self.fraction() * options.iter().map(&weight).sum::<f32>();
        options.iter().find(|option| {
            roll -= weight(option);
            roll < 0.0
        })
    }

    pub fn pick<'a, T>(&mut self, options: &'a [T]) -> Option<&'a T> {
        options.get(self.below(options.len() as u32) as usize)
    }
}
