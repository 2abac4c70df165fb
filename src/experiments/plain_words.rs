//! Why a consideration ruled a goal out, as a player would say it.

use crate::base::english::with_article;
use crate::base::text::spaced;
use crate::inspect::Considered;
use crate::inspect::phrases::plainly;
use crate::inspect::tag_words::state;

/// For a consideration that scored 0.
pub fn veto_in_words(it: &Considered) -> String {
    let (input, argument) = it.reads.split_once(':').unwrap_or((&it.reads, ""));
    let wants_more = (it.range[0] < it.range[1]) == (it.weight > 0.0);
    let what = plainly(argument);
    match (input, wants_more) {
        ("urgency", true) => format!("they had no need of {what}"),
        ("motive" | "stat" | "forecast", false) => format!("they had enough {what}"),
        ("motive" | "stat" | "forecast" | "forecast_at_finish", true) => {
            format!("they had too little {what}")
        }
        ("target.place", true) => format!("they could reach nowhere that was {what}"),
        ("tag", true) => format!("it is done only when {}", state(argument).join(" ")),
        ("tag", false) => format!("it is not done while {}", state(argument).join(" ")),
        ("knows", true) => format!("they knew of no {what}"),
        ("knows", false) => format!("they knew of {}", with_article(&what)),
        ("has_item" | "item_count", true) => format!("they carried no {what}"),
        ("target.staleness", false) => "they had not seen the other lately".to_owned(),
        ("target.distance" | "time_to_finish", false) => "it was too far".to_owned(),
        ("target.distance", true) => "they were there already".to_owned(),
        ("target.opinion", true) => "they did not think well enough of the other".to_owned(),
        ("target.opinion", false) => "they thought too well of the other".to_owned(),
        _ if it.name == it.reads => format!("{} ruled it out", plainly(&it.reads)),
        _ => format!("the condition “{}” was not met", spaced(&it.name)),
    }
}
