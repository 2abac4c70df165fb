//! The broad sorts of goal.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Needs,
    Work,
    Social,
    Hobby,
    Danger,
}

impl Group {
    pub const NAMED: [(&str, Self); 5] = [
        ("needs", Self::Needs),
        ("work", Self::Work),
        ("social", Self::Social),
        ("hobby", Self::Hobby),
        ("danger", Self::Danger),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }
}
