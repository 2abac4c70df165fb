//! The frontier's own rules, each tried on a patch of open ground.

mod errands;
mod fires;
mod guards;
mod raids;
mod refuge;
mod retreat;
mod settlement;
mod sickness;

use serde_json::Value;

use crate::story::*;

/// The files of rules that all others build on, and then some more.
fn first_files_and(more: &[&str]) -> Vec<String> {
    let first = "wilds farming crafts homes know-how defence alarm guards line retreat wounded raiders neighbours troubles fires sickness dilemmas strangers quarrels progress";
    first.split(' ').chain(more.iter().copied()).map(|it| format!("frontier/{it}.toml")).collect()
}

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
    let later = ["stages", "plans", "steward", "commissions", "errands", "ruins", "debts", "customs"];
    let parts_of_the_rules = first_files_and(&[&later[..], files].concat());
    Story::of(&format!(
        "include = {parts_of_the_rules:?}\nmap.rows = '''\n{}'''\n{}{more}",
        field(40, 16),
        parts.concat()
    ))
}

/// A type of enemy that stands where it is put.
fn sentry() -> String {
    rule("types.sentry", "tags = ['hostile']; stats = ['health']; threat = 0.5")
}

/// A room of three tiles in a row round this one, with a door to the east.
fn hut([x, y]: [i32; 2]) -> String {
    let rim = (x - 2..=x + 2).flat_map(|x| [[x, y - 1], [x, y + 1]]).chain([[x - 2, y]]);
    String::from_iter(rim.map(|at| object("wall", at, ""))) + &object("door", [x + 2, y], "")
}

/// Gil makes his first decision with the raid already under way.
fn in_a_raid(parts: &str) -> Story {
    let raid = table("[teams.colony]", "flags.guarded = 1")
        + &rule("incidents.horns", "tags = ['incident.raid']; lasts = 100");
    let held = camp("roles = []", "bread = 9", &(raid + parts)).order("do = 'steer'; npc = 'Gil'");
    held.incident("horns").run(6).order("do = 'release'; npc = 'Gil'")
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
