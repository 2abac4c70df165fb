//! Colours as numbers, to be mixed and lit.

use std::ops::{Add, Mul};

/// Red, green and blue, each from 0 to 1. Light may be brighter than 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rgb(pub [f32; 3]);

impl Rgb {
    pub const BLACK: Self = Self([0.0; 3]);
    pub const WHITE: Self = Self([1.0; 3]);

    /// From `0xrrggbb`.
    pub const fn hex(code: u32) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        Self([red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0])
    }

    pub fn bytes(self) -> [u8; 3] {
        self.0.map(|part| (part * 255.0 + 0.5) as u8)
    }

    /// A `share` of the way to `other`.
    pub fn mixed(self, other: Self, share: f32) -> Self {
        self * (1.0 - share) + other * share
    }

    /// How light it looks, from 0 to 1.
    pub fn lightness(self) -> f32 {
        0.3 * self.0[0] + 0.59 * self.0[1] + 0.11 * self.0[2]
    }

    /// Pushed toward white or black until it is at least `gap` lighter or darker than its background.
    pub fn standing_out_from(self, background: Self, gap: f32) -> Self {
        let (own, behind) = (self.lightness(), background.lightness());
        if (own - behind).abs() >= gap {
            self
        } else if behind < 0.5 {
            self.mixed(Self::WHITE, (behind + gap - own) / (1.0 - own))
        } else {
            self * ((behind - gap) / own)
        }
    }
}

impl Add for Rgb {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|part| self.0[part] + other.0[part]))
    }
}

/// A colour under a light.
impl Mul for Rgb {
    type Output = Self;
    fn mul(self, light: Self) -> Self {
        Self(std::array::from_fn(|part| self.0[part] * light.0[part]))
    }
}

impl Mul<f32> for Rgb {
    type Output = Self;
    fn mul(self, by: f32) -> Self {
        Self(self.0.map(|part| part * by))
    }
}
