//! Colours, by name or as `#rrggbb`.

use super::declare::*;
use super::source::Value;
use crate::base::Rgb;

words! {
    /// A colour that has a name. Every terminal and every theme has its own way to show each.
    #[derive(Default)]
    pub enum Hue {
        #[default]
        "plain" => Plain,
        "grey" => Grey,
        "red" => Red,
        "orange" => Orange,
        "yellow" => Yellow,
        "brown" => Brown,
        "moss" => Moss,
        "green" => Green,
        "cyan" => Cyan,
        "blue" => Blue,
        "purple" => Purple,
        "pink" => Pink,
    }
}

impl Hue {
    /// As a glyph, and as the ground under one.
    const fn shades(self) -> [u32; 2] {
        match self {
            Self::Plain => [0xe2ded0, 0x9a978c],
            Self::Grey => [0xa6a4a6, 0x64605e],
            Self::Red => [0xf0644f, 0x7c3428],
            Self::Orange => [0xf4b050, 0x94602a],
            Self::Yellow => [0xe8d060, 0x9c8c4c],
            Self::Brown => [0xcf9a58, 0x6c5430],
            Self::Moss => [0x7a9a58, 0x304e28],
            Self::Green => [0x68b856, 0x365c26],
            Self::Cyan => [0x62c8c4, 0x30564c],
            Self::Blue => [0x74a6e4, 0x205080],
            Self::Purple => [0xb89cf0, 0x4c3a68],
            Self::Pink => [0xec8cc4, 0x7c4660],
        }
    }

    pub const fn ink(self) -> Rgb {
        Rgb::hex(self.shades()[0])
    }

    /// The one that is most like a colour, however dark that is.
    pub fn nearest(colour: Rgb) -> Self {
        let tint = |Rgb(parts): Rgb| parts.map(|part| part / parts.into_iter().fold(0.01, f32::max));
        let unlikeness = |hue: &Self| {
            let apart = tint(hue.ink()).into_iter().zip(tint(colour)).map(|(a, b)| (a - b).powi(2));
            apart.sum::<f32>() + (hue.ink().lightness() - colour.lightness()).powi(2) / 8.0
        };
        Self::NAMED
            .map(|(_, hue)| hue)
            .into_iter()
            .min_by(|a, b| unlikeness(a).total_cmp(&unlikeness(b)))
            .unwrap_or_default()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Colour {
    Named(Hue),
    Exact(Rgb),
}

impl Colour {
    pub fn ink(self) -> Rgb {
        match self {
            Self::Named(hue) => hue.ink(),
            Self::Exact(colour) => colour,
        }
    }

    /// A named colour is darker as a background, so that glyphs show on it.
    pub fn ground(self) -> Rgb {
        match self {
            Self::Named(hue) => Rgb::hex(hue.shades()[1]),
            Self::Exact(colour) => colour,
        }
    }

    /// For a terminal that has only sixteen colours.
    pub fn hue(self) -> Hue {
        match self {
            Self::Named(hue) => hue,
            Self::Exact(colour) => Hue::nearest(colour),
        }
    }
}

pub(super) fn colour() -> Shape<Colour> {
    let exact = text().then(|written, value, _| {
        let digits = written.strip_prefix('#').filter(|it| it.len() == 6 && !it.starts_with('+'));
        match digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()) {
            Some(code) => Some(Colour::Exact(Rgb::hex(code))),
            None => value.refuse(
                format!("`{written}` is not a colour"),
                "write # and then six hexadecimal digits, such as \"#3a5a2c\"",
            ),
        }
    });
    // No name has a digit or a # in it.
    let is_exact = |value: Value| {
        value.is_text()
            && value.raw_text().is_some_and(|it| it.contains(|c: char| c == '#' || c.is_ascii_digit()))
    };
    word("colour", &Hue::NAMED).map(Colour::Named).or_if(is_exact, exact)
}
