//! A sentence with gaps, such as "{name} has grown up."

use super::declare::*;
use crate::base::text::capitalised;

/// A sentence, or a list of them. It may have any of these `gaps`.
pub(super) fn tale(gaps: &'static [&str]) -> Shape<Tale> {
    let telling = text().then(move |text, value, _| {
        let mut written = text.split('{').skip(1).map(|rest| rest.split('}').next().unwrap_or_default());
        match written.find(|gap| !gaps.contains(gap)) {
            Some(gap) => value.unknown(
                format!("there is nothing to put in place of `{{{gap}}}` here"),
                gap,
                gaps.iter().copied(),
            ),
            None => Some(text),
        }
    });
    telling.one_or_many().then(|tellings, value, _| match value.one_or_many().is_empty() {
        true => value.refuse("this list is empty", "write a sentence, or leave the key out"),
        false => Some(Tale(tellings)),
    })
}

/// One or more ways of telling it.
#[derive(Clone, Debug)]
pub struct Tale(Vec<String>);

impl Tale {
    /// These gaps only say again what others do, and so have no part in choosing the telling.
    const RESTATING: [&str; 2] = ["arrivals", "dead"];

    /// What is put in chooses the telling, so no dice are spent. It is never read again, so a name
    /// with braces in it stays as it is.
    pub fn told(&self, fillings: &[(&str, &str)]) -> String {
        let choosing = fillings.iter().filter(|(gap, _)| !Self::RESTATING.contains(gap));
        let sum: usize = choosing.flat_map(|(_, filling)| filling.bytes()).map(usize::from).sum();
        let telling = sum.checked_rem(self.0.len()).map_or("", |place| &self.0[place]);
        Self::filled(telling, fillings)
    }

    /// One of the tellings, for a tale that would otherwise be told of the same people in the same way each time.
    pub fn by_number(&self, number: usize) -> Self {
        Self(Vec::from_iter(number.checked_rem(self.0.len()).map(|place| self.0[place].clone())))
    }

    pub fn tellings(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    pub fn filled(telling: &str, fillings: &[(&str, &str)]) -> String {
        let mut parts = telling.split('{');
        let start = parts.next().unwrap_or_default().to_owned();
        parts.fold(start, |text, part| {
            let (gap, rest) = part.split_once('}').unwrap_or((part, ""));
            let filling = fillings.iter().find(|(name, _)| *name == gap).map_or("", |(_, filling)| filling);
            // "three wolves" may begin a sentence. A name is left as it was written.
            let begins = text.is_empty() && Self::RESTATING.contains(&gap);
            text + &if begins { capitalised(filling) } else { filling.to_owned() } + rest
        })
    }
}
