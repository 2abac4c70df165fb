//! A story before it is picked.

use crate::world::NpcId;

/// Tells the happening at a place in the record, after those at some other places. Nothing if it needs no sentence.
pub(super) type Teller<'a> = Box<dyn Fn(usize, &[usize]) -> Option<String> + 'a>;

/// It names happenings by their places in the record.
pub(super) struct Draft<'a> {
    pub worth: f32,
    /// Which of the rules' arcs it follows, unless it is a thread.
    pub arc: Option<usize>,
    /// Those that it could not be told without.
    pub turns: Vec<usize>,
    /// In order.
    pub places: Vec<usize>,
    /// Whom it is about, the chief of them first.
    pub leads: Vec<NpcId>,
    pub heading: Box<dyn Fn() -> String + 'a>,
    pub tell: Teller<'a>,
    /// A last sentence, which is of no one moment.
    pub summing_up: Option<String>,
}
