//! Turning a format's frozen types into the live state.
//!
//! Each old value is taken apart in full, so leaving a field behind does not compile. Old values are
//! used up as the new ones are made, so the two states are never both whole in memory. The macros
//! expect the name `old` to stand for the format's module.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use smallvec::SmallVec;
use thin_vec::ThinVec;

use super::frozen as old;
use crate::base::{Chunk, Facing, Grid, Id, Pos, Rect, Size, Table, Tick};
use crate::rules::Tuning;
use crate::world::Directive;

pub trait Upgrade<New> {
    fn upgrade(self) -> New;
}

/// Conversions that are written out.
macro_rules! conversions {
    ($($old:ty => $new:ty: |$value:pat_param| $conversion:expr;)+) => {$(
        impl Upgrade<$new> for $old {
            fn upgrade(self) -> $new {
                let $value = self;
                $conversion
            }
        }
    )+};
}

macro_rules! unchanged {
    ($($type:ty),+) => { conversions! { $($type => $type: |value| value;)+ } };
}

/// Structs that convert field by field. `old as new` renames a field, and `+ { … }` gives values to
/// the fields that the old format lacks.
macro_rules! structs {
    ($($old:ident => $new:ident { $($field:ident $(as $renamed:ident)?),+ } $(+ { $($added:ident: $value:expr),+ })?)+) => {$(
        impl Upgrade<$new> for old::$old {
            fn upgrade(self) -> $new {
                let old::$old { $($field),+ } = self;
                $($(let $renamed = $field;)?)+
                structs!(@build $new [$([$($renamed)? $field])+] $($($added: $value),+)?)
            }
        }
    )+};
    (@build $new:ident [$([$field:ident $($was:ident)?])+] $($added:ident: $value:expr),*) => {
        $new { $($field: $field.upgrade(),)+ $($added: $value),* }
    };
}

/// Enums that convert variant by variant. `Old as New` renames one.
macro_rules! enums {
    ($($old:ident => $new:ident { $($variant:ident $(as $renamed:ident)? $(($($part:ident),+))? $({ $($field:ident),+ })?),+ })+) => {$(
        impl Upgrade<$new> for old::$old {
            fn upgrade(self) -> $new {
                match self {
                    $(old::$old::$variant $(($($part),+))? $({ $($field),+ })? => {
                        enums!(@build $new [$($renamed)? $variant] $($($part)+)? $({ $($field)+ })?)
                    })+
                }
            }
        }
    )+};
    (@build $new:ident [$variant:ident $($was:ident)?] { $($field:ident)+ }) => {
        $new::$variant { $($field: $field.upgrade()),+ }
    };
    (@build $new:ident [$variant:ident $($was:ident)?] $($($part:ident)+)?) => {
        $new::$variant $(($($part.upgrade()),+))?
    };
}

pub(super) use {conversions, enums, structs};

macro_rules! lists {
    ($($list:ty $(where $($bound:ident: $of:path),+)?;)+) => {$(
        impl<Old: Upgrade<New>, New> Upgrade<$list> for Vec<Old> $(where $($bound: $of),+)? {
            fn upgrade(self) -> $list {
                self.into_iter().map(Upgrade::upgrade).collect()
            }
        }
    )+};
}

unchanged!(bool, u8, u16, u32, u64, usize, i32, i64, f32, String);

lists! { Vec<New>; ThinVec<New>; VecDeque<New>; BTreeSet<New> where New: Ord; }

impl<Old: Upgrade<New>, New, const INLINE: usize> Upgrade<SmallVec<[New; INLINE]>> for Vec<Old>
where
    [New; INLINE]: smallvec::Array<Item = New>,
{
    fn upgrade(self) -> SmallVec<[New; INLINE]> {
        self.into_iter().map(Upgrade::upgrade).collect()
    }
}

impl<Old: Upgrade<New>, New, I> Upgrade<Table<I, New>> for Vec<Old> {
    fn upgrade(self) -> Table<I, New> {
        self.into_iter().map(Upgrade::upgrade).collect()
    }
}

impl<Old: Upgrade<New>, New> Upgrade<Option<New>> for Option<Old> {
    fn upgrade(self) -> Option<New> {
        self.map(Upgrade::upgrade)
    }
}

impl<Old: Upgrade<New>, New> Upgrade<Box<New>> for Box<Old> {
    fn upgrade(self) -> Box<New> {
        Box::new((*self).upgrade())
    }
}

impl<A: Upgrade<X>, B: Upgrade<Y>, X, Y> Upgrade<(X, Y)> for (A, B) {
    fn upgrade(self) -> (X, Y) {
        (self.0.upgrade(), self.1.upgrade())
    }
}

impl<A: Upgrade<X>, B: Upgrade<Y>, C: Upgrade<Z>, X, Y, Z> Upgrade<(X, Y, Z)> for (A, B, C) {
    fn upgrade(self) -> (X, Y, Z) {
        (self.0.upgrade(), self.1.upgrade(), self.2.upgrade())
    }
}

impl<K: Upgrade<X>, V: Upgrade<Y>, X: Ord, Y> Upgrade<BTreeMap<X, Y>> for BTreeMap<K, V> {
    fn upgrade(self) -> BTreeMap<X, Y> {
        self.into_iter().map(Upgrade::upgrade).collect()
    }
}

impl<Width: Into<u32>, I: Id> Upgrade<I> for old::Index<Width> {
    fn upgrade(self) -> I {
        I::from_index(self.0.into() as usize)
    }
}

impl<Old: Upgrade<New>, New> Upgrade<Grid<New>> for old::Grid<Old> {
    fn upgrade(self) -> Grid<New> {
        Grid::from_cells(self.size.upgrade(), self.cells.upgrade())
    }
}

impl<G: Upgrade<Goal>, P: Upgrade<Person>, Goal, Person> Upgrade<Directive<Goal, Person>>
    for old::Directive<G, P>
{
    fn upgrade(self) -> Directive<Goal, Person> {
        match self {
            Self::Personality(shifts) => Directive::Personality(shifts),
            Self::Incentive(goal, by) => Directive::Incentive(goal.upgrade(), by),
            Self::Offer(goal, by) => Directive::Offer(goal.upgrade(), by),
            Self::Visit(goal, at) => Directive::Visit(goal.upgrade(), at.upgrade()),
            Self::Bias(other, by) => Directive::Bias(other.upgrade(), by),
            Self::Choice(goal, at) => Directive::Choice(goal.upgrade(), at.upgrade()),
            Self::Plan(goal, actions) => Directive::Plan(goal.upgrade(), actions),
        }
    }
}

conversions! {
    String => Arc<str>: |text| text.into();
    old::Tick => Tick: |old::Tick(tick)| Tick(tick);
    old::Pos => Pos: |old::Pos(x, y)| Pos::new(x, y);
    old::Chunk => Chunk: |old::Chunk(column, row)| Chunk::from((column, row));
    old::Tuning => Tuning: |changes| changes.into();
}

structs! {
    Size => Size { width, height }
    Rect => Rect { at, size }
}

enums! {
    Facing => Facing { North, East, South, West }
}
