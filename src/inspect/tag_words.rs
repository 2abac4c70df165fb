//! Tags, and what a goal asks of them, as a player would say it.

use crate::base::english::{listed, with_article};
use crate::base::text::spaced;

/// What having a tag means, as a subject and verb and then the rest: `["it is", "winter"]`.
pub fn state(tag: &str) -> [String; 2] {
    let name = spaced(tag.rsplit('.').next().unwrap_or(tag));
    let (subject, rest) = match tag.split('.').next().unwrap_or(tag) {
        "season" | "time" => ("it is", name),
        "incident" => ("there is", with_article(&name)),
        "warning" if tag == "warning" => ("there is", "a warning".to_owned()),
        "warning" => ("there is", format!("a warning of {name}")),
        "danger" => ("danger is", name),
        "order" => ("there is", format!("an order to {name}")),
        "role" | "age" | "type" => ("they are", with_article(&name)),
        "gear" | "bond" => ("they have", with_article(&name)),
        "knows" => ("they know", name),
        "place" | "room" | "zone" => ("their place is", name),
        "flag" => ("the rules have set", format!("“{name}”")),
        _ => ("they are", name),
    };
    [subject.to_owned(), rest]
}

/// From a reason that ends in a mismatch of tags, such as "(needs season.winter)".
pub fn mismatch_in_words(reason: &str) -> Option<String> {
    const MOST_NAMED: usize = 3;
    let mismatch = reason.rsplit_once('(')?.1.strip_suffix(')')?;
    let (lead, tags) = match mismatch.strip_prefix("needs ") {
        Some(tags) => ("it is done only when", tags),
        None => ("it is not done while", mismatch.strip_prefix("not while ")?),
    };
    let states = Vec::from_iter(tags.split(" or ").take(MOST_NAMED).map(|tag| state(tag).join(" ")));
    Some(format!("{lead} {}", listed(&states, "or")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_are_told_as_states() {
        let told = |reason| mismatch_in_words(reason).unwrap();
        assert_eq!(told("tags do not match (needs season.winter)"), "it is done only when it is winter");
        assert_eq!(
            told("the guard role is inactive (not while age.elder or warning.raid)"),
            "it is not done while they are an elder or there is a warning of raid"
        );
    }
}
