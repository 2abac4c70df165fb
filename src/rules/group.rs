//! The broad sorts of goal.

use super::declare::words;

words! {
    pub enum Group {
        "needs" => Needs,
        "work" => Work,
        "social" => Social,
        "hobby" => Hobby,
        "danger" => Danger,
    }
}
