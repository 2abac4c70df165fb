//! Articles, plurals and lists, for names that come from the rules.

/// Whether a name is a plural already, as "berries" is and "grass" is not.
pub fn is_plural(noun: &str) -> bool {
    noun.ends_with('s') && !["ss", "us", "is", "gas"].iter().any(|end| noun.ends_with(end))
}

const IRREGULAR: [(&str, &str); 14] = [
    ("man", "men"),
    ("woman", "women"),
    ("child", "children"),
    ("person", "people"),
    ("mouse", "mice"),
    ("goose", "geese"),
    ("ox", "oxen"),
    ("deer", "deer"),
    ("sheep", "sheep"),
    ("fish", "fish"),
    ("knife", "knives"),
    ("thief", "thieves"),
    ("loaf", "loaves"),
    ("leaf", "leaves"),
];

/// Usual endings, singular and then plural. The first that fits is used.
const ENDINGS: [(&str, &str); 15] = [
    ("wman", "wmen"),
    ("sman", "smen"),
    ("lf", "lves"),
    ("ay", "ays"),
    ("ey", "eys"),
    ("oy", "oys"),
    ("pie", "pies"),
    ("y", "ies"),
    ("ch", "ches"),
    ("sh", "shes"),
    ("ss", "sses"),
    ("axe", "axes"),
    ("x", "xes"),
    ("ato", "atoes"),
    ("", "s"),
];

/// Changes the last word, from the first of a pair of forms to the second.
fn inflected(noun: &str, order: fn((&'static str, &'static str)) -> (&'static str, &'static str)) -> String {
    let last_word = noun.rsplit(' ').next().unwrap_or(noun);
    let irregular = IRREGULAR.into_iter().map(order).filter(|&(from, _)| from == last_word);
    let mut forms = irregular.chain(ENDINGS.into_iter().map(order));
    forms
        .find_map(|(from, to)| Some(format!("{}{to}", noun.strip_suffix(from)?)))
        .unwrap_or_else(|| noun.to_owned())
}

/// "playing dice" from "play dice".
pub fn under_way(command: &str) -> String {
    let (verb, rest) = command.split_at(command.find(' ').unwrap_or(command.len()));
    let shape =
        String::from_iter(verb.chars().map(|letter| if "aeiou".contains(letter) { 'v' } else { 'c' }));
    let is_short =
        shape.ends_with("vc") && shape.matches('v').count() == 1 && !verb.ends_with(['w', 'x', 'y']);
    match verb.strip_suffix('e') {
        _ if verb.ends_with("ing") && shape.matches('v').count() > 1 => command.to_owned(),
        Some(stem) if stem.ends_with('i') => format!("{}ying{rest}", stem.trim_end_matches('i')),
        Some(stem) if stem.len() > 1 && !stem.ends_with('e') => format!("{stem}ing{rest}"),
        _ if is_short => format!("{verb}{}ing{rest}", String::from_iter(verb.chars().last())),
        _ => format!("{verb}ing{rest}"),
    }
}

pub fn plural(noun: &str) -> String {
    match noun.ends_with('s') {
        true if is_plural(noun) => noun.to_owned(),
        true => format!("{noun}es"),
        false => inflected(noun, |forms| forms),
    }
}

pub fn singular(noun: &str) -> String {
    if is_plural(noun) { inflected(noun, |(one, many)| (many, one)) } else { noun.to_owned() }
}

/// "1 step", "2 steps".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {}", if count == 1 { singular(noun) } else { plural(noun) })
}

/// "a bed", "an oven", "some stairs".
pub fn with_article(noun: &str) -> String {
    let word = noun.to_lowercase();
    let starts = |beginnings: &[&str]| beginnings.iter().any(|beginning| word.starts_with(beginning));
    let sounds_like_vowel = starts(&["a", "e", "i", "o", "u", "hour", "heir", "hono", "hones"])
        && !starts(&["eu", "ewe", "one", "uni", "ura", "use", "uti", "ute"]);
    // In "set of tools", it is the set that is counted.
    match (is_plural(noun.split(" of ").next().unwrap_or(noun)), sounds_like_vowel) {
        (true, _) => format!("some {noun}"),
        (false, true) => format!("an {noun}"),
        (false, false) => format!("a {noun}"),
    }
}

/// As a story would have it: "none", "three", "14".
pub fn in_words(count: usize) -> String {
    const WORDS: [&str; 11] =
        ["none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    WORDS.get(count).map_or_else(|| count.to_string(), |&word| word.to_owned())
}

/// As a story would have it: "no wolves", "a wolf", "three wolves".
pub fn some(count: usize, noun: &str) -> String {
    match count {
        0 => format!("no {}", plural(noun)),
        1 => with_article(noun),
        _ => format!("{} {}", in_words(count), plural(noun)),
    }
}

/// "once", "twice", "three times".
pub fn so_often(times: u32) -> String {
    match times {
        1 => "once".to_owned(),
        2 => "twice".to_owned(),
        _ => format!("{} times", in_words(times as usize)),
    }
}

/// "a", "a and b", "a, b and c".
pub fn listed(names: &[impl AsRef<str>], conjunction: &str) -> String {
    match &Vec::from_iter(names.iter().map(AsRef::as_ref))[..] {
        [first @ .., last] if !first.is_empty() => format!("{} {conjunction} {last}", first.join(", ")),
        alone => alone.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_is_put_as_something_under_way() {
        let commands =
            ["eat", "sit by the fire", "bathe", "flee", "play dice", "bring food", "fishing", "lie down"];
        assert_eq!(
            commands.map(under_way),
            [
                "eating",
                "sitting by the fire",
                "bathing",
                "fleeing",
                "playing dice",
                "bringing food",
                "fishing",
                "lying down"
            ]
        );
    }

    #[test]
    fn plurals_go_both_ways() {
        let pairs =
            "berry:berries tool:tools wolf:wolves sawbench:sawbenches key:keys pie:pies axe:axes box:boxes";
        for (one, many) in
            pairs.split(' ').chain(["meat loaf:meat loaves"]).filter_map(|it| it.split_once(':'))
        {
            assert_eq!((plural(one).as_str(), singular(many).as_str()), (many, one));
        }
        assert_eq!(
            ["human", "deer", "cactus", "stairs"].map(plural),
            ["humans", "deer", "cactuses", "stairs"]
        );
        assert_eq!(singular("glass"), "glass");
    }

    #[test]
    fn an_article_goes_by_the_sound() {
        assert_eq!(
            ["oven", "bed", "hourglass", "unicorn", "stairs"].map(with_article),
            ["an oven", "a bed", "an hourglass", "a unicorn", "some stairs"]
        );
        assert_eq!([0, 1, 3].map(|count| some(count, "wolf")), ["no wolves", "a wolf", "three wolves"]);
        assert_eq!(listed(&["bush", "wheat", "plot"], "or"), "bush, wheat or plot");
    }
}
