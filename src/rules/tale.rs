//! A sentence with gaps, such as "{name} has grown up."

use super::source::Value;

#[derive(Clone, Debug)]
pub struct Tale(String);

impl Tale {
    pub(super) fn read(value: Value, gaps: &[&str]) -> Option<Self> {
        let text = value.text()?;
        let mut written = text.split('{').skip(1).map(|rest| rest.split('}').next().unwrap_or_default());
        match written.find(|gap| !gaps.contains(gap)) {
            Some(gap) => value.unknown(
                format!("there is nothing to put in place of `{{{gap}}}` here"),
                gap,
                gaps.iter().copied(),
            ),
            None => Some(Self(text)),
        }
    }

    /// What is put in is never read again, so a name with braces in it stays as it is.
    pub fn told(&self, fillings: &[(&str, &str)]) -> String {
        let mut parts = self.0.split('{');
        let start = parts.next().unwrap_or_default().to_owned();
        parts.fold(start, |text, part| {
            let (gap, rest) = part.split_once('}').unwrap_or((part, ""));
            text + fillings.iter().find(|(name, _)| *name == gap).map_or("", |(_, filling)| filling) + rest
        })
    }
}
