//! The smallest parts of a save, which every format so far writes in the same way. They must never change.

use serde::Deserialize;

/// A field that is not listed is an error, so that nothing in a save is dropped in silence.
macro_rules! frozen {
    ($($item:item)+) => {$(
        #[derive(serde::Deserialize)]
        #[serde(deny_unknown_fields, rename_all = "snake_case")]
        $item
    )+};
}
pub(super) use frozen;

/// An index into a table, by its width in bits.
#[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
pub struct Index<Width>(pub Width);
pub type Id8 = Index<u8>;
pub type Id16 = Index<u16>;
pub type Id32 = Index<u32>;

/// The path of each key that has been tuned, and its value.
pub type Tuning = Vec<(Vec<String>, serde_json::Value)>;

frozen! {
    #[derive(PartialEq, Eq, PartialOrd, Ord)]
    pub struct Tick(pub u32);
    #[derive(PartialEq, Eq, PartialOrd, Ord)]
    pub struct Pos(pub i32, pub i32);
    pub struct Size { pub width: i32, pub height: i32 }
    pub struct Rect { pub at: Pos, pub size: Size }
    pub struct Chunk(pub i16, pub i16);
    pub enum Facing { North, East, South, West }
    pub struct Grid<T> { pub size: Size, pub cells: Vec<T> }
    pub enum Directive<Goal, Person> {
        Personality(Vec<(String, f32)>), Incentive(Goal, f32), Offer(Goal, f32), Visit(Goal, Pos),
        Bias(Person, f32), Choice(Goal, Option<Pos>), Plan(Goal, Vec<String>),
    }
}
