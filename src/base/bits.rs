//! A set of small numbers that is `Copy`: the tags of an NPC, or the tiles of a chunk.

use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitOr, BitOrAssign, Not};

use serde::Serialize;

/// Holds the numbers below 64 × `WORDS`. The usual size has a bit for each tile of a chunk.
#[derive(Clone, Copy, Debug, Eq, Serialize)]
#[serde(into = "Words")]
pub struct Bits<const WORDS: usize = 4>([u64; WORDS]);

/// A set of tags, items or other definitions. It has room for all the tags of `frontier`, and a hundred more.
pub type IdSet = Bits<10>;

/// How a set is saved, so that its size can change.
type Words = smallvec::SmallVec<[u64; 10]>;

impl<const WORDS: usize> Bits<WORDS> {
    pub const NONE: Self = Self([0; WORDS]);
    pub const ALL: Self = Self([u64::MAX; WORDS]);
    pub const CAPACITY: usize = 64 * WORDS;

    pub fn words(self) -> [u64; WORDS] {
        self.0
    }

    /// From words of 64 bits, the lowest first. Any that do not fit are left out.
    pub fn from_words(words: &[u64]) -> Self {
        Self(std::array::from_fn(|word| words.get(word).copied().unwrap_or(0)))
    }

    pub fn insert(&mut self, bit: usize) {
        self.0[bit / 64] |= 1 << (bit % 64);
    }

    pub fn set(&mut self, bit: usize, on: bool) {
        self.0[bit / 64] = self.0[bit / 64] & !(1 << (bit % 64)) | u64::from(on) << (bit % 64);
    }

    /// Adds sixteen bits at once: one row of a chunk.
    pub fn insert_row(&mut self, row: usize, bits: u16) {
        self.0[row / 4] |= u64::from(bits) << (row % 4 * 16);
    }

    pub fn contains(&self, bit: usize) -> bool {
        self.0[bit / 64] >> (bit % 64) & 1 == 1
    }

    /// The set of one number.
    pub fn only(bit: usize) -> Self {
        Self::from_iter([bit])
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// How many of its numbers are less than `bit`.
    pub fn count_below(&self, bit: usize) -> usize {
        let whole: u32 = self.0[..bit / 64].iter().map(|word| word.count_ones()).sum();
        (whole + (self.0[bit / 64] & ((1 << (bit % 64)) - 1)).count_ones()) as usize
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        !(*self & *other).is_empty()
    }

    pub fn iter(self) -> Members<WORDS> {
        Members { words: self.0, word: 0 }
    }

    /// An additive hash: the digest of a union of disjoint sets is the sum of their digests.
    pub fn digest(&self) -> u64 {
        let halves = self.0.iter().flat_map(|&word| [word & 0xffff_ffff, word >> 32]);
        halves.fold(0, |sum: u64, half| sum.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(half))
    }
}

/// The numbers in a set, lowest first.
#[derive(Clone)]
pub struct Members<const WORDS: usize> {
    words: [u64; WORDS],
    word: usize,
}

impl<const WORDS: usize> Iterator for Members<WORDS> {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        loop {
            let rest = self.words.get_mut(self.word)?;
            if *rest != 0 {
                let bit = rest.trailing_zeros() as usize;
                *rest &= *rest - 1;
                return Some(self.word * 64 + bit);
            }
            self.word += 1;
        }
    }
}

/// A derived comparison would call `memcmp`, which is slow for so few bytes.
impl<const WORDS: usize> PartialEq for Bits<WORDS> {
    fn eq(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).fold(0, |differing, (one, other)| differing | (one ^ other)) == 0
    }
}

impl<const WORDS: usize> Hash for Bits<WORDS> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

impl<const WORDS: usize> BitAnd for Bits<WORDS> {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const WORDS: usize> BitOr for Bits<WORDS> {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const WORDS: usize> BitOrAssign for Bits<WORDS> {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const WORDS: usize> Not for Bits<WORDS> {
    type Output = Self;
    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

impl<const WORDS: usize> FromIterator<usize> for Bits<WORDS> {
    fn from_iter<I: IntoIterator<Item = usize>>(bits: I) -> Self {
        let mut set = Self::NONE;
        for bit in bits {
            set.insert(bit);
        }
        set
    }
}

impl<const WORDS: usize> Default for Bits<WORDS> {
    fn default() -> Self {
        Self::NONE
    }
}

impl<const WORDS: usize> From<Bits<WORDS>> for Words {
    fn from(bits: Bits<WORDS>) -> Self {
        Self::from_slice(&bits.0)
    }
}
