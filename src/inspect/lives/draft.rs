//! A candidate story, before the best ones are picked.

use crate::world::NpcId;

/// Makes the sentence for the happening at an index of the record, given the indexes already told. `None` if
/// it needs no sentence.
pub(super) type Teller<'a> = Box<dyn Fn(usize, &[usize]) -> Option<String> + 'a>;

/// A candidate story. It refers to happenings by their indexes in the record (`story.happenings`).
pub(super) struct Draft<'a> {
    pub worth: f32,
    /// Which of the rules' arcs it follows, unless it is a thread.
    pub arc: Option<usize>,
    /// The happenings that the story cannot be told without.
    pub turns: Vec<usize>,
    /// All of its happenings, oldest first.
    pub places: Vec<usize>,
    /// Whom it is about, the chief of them first.
    pub leads: Vec<NpcId>,
    pub heading: Box<dyn Fn() -> String + 'a>,
    pub tell: Teller<'a>,
    /// A closing sentence about the story as a whole.
    pub summing_up: Option<String>,
}
