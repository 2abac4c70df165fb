//! The frontier's own rules, each tried on a patch of open ground.

mod raids;
mod settlement;

use serde_json::Value;

use crate::story::*;

/// No incident comes unless it is ordered, and the three settlers have no needs to distract them.
fn camp(settler: &str, stores: &str, more: &str) -> Story {
    camp_with(&[], settler, stores, more)
}

/// With more of the files of rules.
fn camp_with(files: &[&str], settler: &str, stores: &str, more: &str) -> Story {
    let settlers = ["Ada", "Bo", "Cy"].into_iter().zip(10..).map(|(name, x)| npc(name, [x, 8], settler));
    let parts = [
        String::from_iter(settlers),
        object("hearth", [11, 6], ""),
        object("wagon", [7, 5], &format!("holds = {{ {stores} }}")),
        rule("story", "incidents = []"),
        rule("conditions.cared_for", "when = 'type.human'; rates = { food = 1, water = 1, warmth = 1 }"),
    ];
    let rules = [
        "wilds",
        "farming",
        "crafts",
        "homes",
        "know-how",
        "defence",
        "raiders",
        "neighbours",
        "troubles",
        "dilemmas",
    ];
    let later = [
        "strangers",
        "quarrels",
        "progress",
        "stages",
        "plans",
        "steward",
        "commissions",
        "errands",
        "ruins",
        "debts",
        "customs",
    ];
    let parts_of_the_rules =
        Vec::from_iter(rules.iter().chain(&later).chain(files).map(|it| format!("frontier/{it}.toml")));
    Story::of(&format!(
        "include = {parts_of_the_rules:?}\nmap.rows = '''\n{}'''\n{}{more}",
        field(40, 16),
        parts.concat()
    ))
}

impl Story {
    fn incident(self, name: &str) -> Self {
        self.order(&format!("do = 'incident'; incident = '{name}'")).run(2)
    }

    fn answer(self, question: &str, option: &str) -> Self {
        self.order(&format!("do = 'answer'; question = '{question}'; option = '{option}'")).run(2)
    }

    fn flag(&self, name: &str) -> Value {
        self.list("teams")[0]["flags"][name].clone()
    }

    fn members(&self) -> usize {
        self.list("npcs").iter().filter(|it| it["alive"] == true && it["membership"] == "member").count()
    }
}
