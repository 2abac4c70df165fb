//! A story before it is picked.

use super::Section;

/// It names happenings by their places in the record.
pub(super) struct Draft<'a> {
    pub worth: f32,
    /// Which of the rules' arcs it follows, unless it is a thread.
    pub arc: Option<usize>,
    /// Those that it could not be told without.
    pub turns: Vec<usize>,
    pub places: Vec<usize>,
    pub tell: Box<dyn Fn() -> Section + 'a>,
}
