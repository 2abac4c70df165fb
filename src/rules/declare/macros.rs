//! The two macros that turn declarations into a type, its reader and its description.

/// A key is named after its field, unless `as "name"` says otherwise.
macro_rules! key_name {
    ($field:ident $key:literal) => {
        $key
    };
    ($field:ident) => {
        stringify!($field)
    };
}

macro_rules! key_info {
    ($($help:literal)*, $field:ident $($key:literal)?, $type:ty, $declaration:expr) => {
        $crate::rules::declare::Key::<$type>::info(
            $declaration,
            $crate::rules::declare::key_name!($field $($key)?),
            concat!($($help),*),
        )
    };
}

/// Declares a struct with a field for each key of a table. The text in brackets is its title in the
/// reference. Fields under `derived` are not keys: they start as their defaults, and are filled in later.
macro_rules! table {
    (
        $(#[doc = $about:literal])+
        $(#[derive($($derive:path),+)])?
        $visibility:vis struct $name:ident($title:literal) {
            $($(#[doc = $help:literal])* $field:ident $(as $key:literal)?: $type:ty = $declaration:expr,)+
        }
        $(derived { $($(#[$note:meta])* $derived:ident: $derived_type:ty,)+ })?
    ) => {
        $(#[doc = $about])+
        $(#[derive($($derive),+)])?
        $visibility struct $name {
            $($(#[doc = $help])* pub $field: $type,)+
            $($($(#[$note])* pub $derived: $derived_type,)+)?
        }

        impl $crate::rules::declare::Declared for $name {
            fn info() -> $crate::rules::declare::TableInfo {
                $crate::rules::declare::TableInfo {
                    title: $title,
                    about: concat!($($about),+).trim(),
                    keys: vec![$($crate::rules::declare::key_info!($($help)*, $field $($key)?, $type, $declaration)),+],
                    variants: Vec::new(),
                }
            }

            fn read(fields: &$crate::rules::source::Fields, cx: &$crate::rules::declare::Context) -> Option<Self> {
                // Every key is read before any is relied on, so that all mistakes are reported at once.
                let ($($field,)+) =
                    ($($declaration.read($crate::rules::declare::key_name!($field $($key)?), concat!($($help),*), fields, cx),)+);
                Some(Self { $($field: $field?,)+ $($($derived: Default::default(),)+)? })
            }
        }
    };
}

/// Declares an enum with a variant for each step, input, order or the like. A variant has its keys in
/// round or curly brackets, as its fields would be, and an input ends with `reads` and its bounds.
/// Variants under `unwritten` cannot be written in a file.
macro_rules! variants {
    (
        $(#[doc = $about:literal])+
        #[derive($($derive:path),+)]
        $(#[serde($($serde:tt)+)])?
        $visibility:vis enum $name:ident($title:literal) {$(
            $(#[doc = $help:literal])+
            $($word:literal)|+ => $variant:ident
            $(($(
                $(#[doc = $part_help:literal])* $part:ident $(as $part_key:literal)?: $part_type:ty = $part_declaration:expr
            ),+ $(,)?))?
            $({$(
                $(#[doc = $field_help:literal])* $field:ident $(as $key:literal)?: $type:ty = $declaration:expr,
            )+})?
            $(reads $bounds:expr)?,
        )+}
        $(unwritten { $($unwritten:tt)+ })?
    ) => {
        $(#[doc = $about])+
        #[derive($($derive),+)]
        $(#[serde($($serde)+)])?
        $visibility enum $name {
            $($(#[doc = $help])+ $variant $(($($part_type),+))? $({ $($(#[doc = $field_help])* $field: $type,)+ })?,)+
            $($($unwritten)+)?
        }

        impl $crate::rules::declare::Variants for $name {
            fn info() -> $crate::rules::declare::TableInfo {
                use $crate::rules::declare::{TableInfo, VariantInfo, key_info};
                let variants = vec![$(VariantInfo {
                    names: &[$($word),+],
                    help: concat!($($help),+).trim(),
                    keys: vec![
                        $($(key_info!($($part_help)*, $part $($part_key)?, $part_type, $part_declaration),)+)?
                        $($(key_info!($($field_help)*, $field $($key)?, $type, $declaration),)+)?
                    ],
                    bounds: None $(.or(Some($bounds)))?,
                }),+];
                TableInfo { title: $title, about: concat!($($about),+).trim(), keys: Vec::new(), variants }
            }

            fn read_variant(
                name: &str,
                fields: &$crate::rules::source::Fields,
                cx: &$crate::rules::declare::Context,
            ) -> Option<Self> {
                use $crate::rules::declare::key_name;
                match name {
                    $($($word)|+ => {
                        $(let ($($part,)+) = ($($part_declaration.read(key_name!($part $($part_key)?), concat!($($part_help),*), fields, cx),)+);)?
                        $(let ($($field,)+) = ($($declaration.read(key_name!($field $($key)?), concat!($($field_help),*), fields, cx),)+);)?
                        Some(Self::$variant $(($($part?),+))? $({ $($field: $field?),+ })?)
                    })+
                    _ => None,
                }
            }

            fn declared_bounds(&self) -> Option<$crate::rules::declare::Bounds> {
                $($(if let Self::$variant { .. } = self {
                    return Some($bounds);
                })?)+
                None
            }
        }
    };
}

pub(crate) use {key_info, key_name, table, variants};

/// An enum of plain words. Each variant is declared with its name, so that no list of names can fall out of step.
macro_rules! words {
    ($(#[$meta:meta])* pub enum $name:ident { $($(#[$variant_meta:meta])* $word:literal => $variant:ident,)+ }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
        $(#[$meta])*
        pub enum $name {
            $($(#[$variant_meta])* #[serde(rename = $word)] $variant,)+
        }

        impl $name {
            pub const NAMED: [(&str, Self); [$($word),+].len()] = [$(($word, Self::$variant)),+];

            #[allow(dead_code, reason = "some words are only ever read")]
            pub fn name(self) -> &'static str {
                Self::NAMED[self as usize].0
            }
        }
    };
}
pub(crate) use words;
