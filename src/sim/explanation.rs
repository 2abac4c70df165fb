//! A decision as scripts and screens get it. The fields are a promise.

use serde::Serialize;

use crate::base::Pos;
use crate::rules::Goal;
use crate::utility::Tier;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Explanation {
    pub npc: String,
    pub tick: u32,
    pub chosen: Option<String>,
    pub summary: String,
    pub plan: Vec<String>,
    /// Those in the draw, then the others that were scored, then those filtered out.
    pub candidates: Vec<Candidate>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Candidate {
    pub goal: String,
    pub group: &'static str,
    pub target: Option<Pos>,
    /// The target in words: "berries, bush at 3,4".
    pub about: String,
    pub base: Option<f32>,
    pub score: Option<f32>,
    pub tier: Option<Tier>,
    pub chance: f32,
    pub chosen: bool,
    pub reason: Option<String>,
    pub considerations: Vec<Considered>,
    /// How the considerations are made into one number.
    pub combine: &'static str,
    pub effects: Vec<Effect>,
    /// Applied in order, starting from 0, these give the score.
    pub terms: Vec<Term>,
    /// Another target of the same goal stands for it.
    #[serde(skip)]
    pub is_runner_up: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Considered {
    pub name: String,
    pub reads: String,
    pub input: f32,
    pub range: [f32; 2],
    pub normalized: f32,
    pub curved: f32,
    pub weight: f32,
    pub weighted: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Effect {
    pub on: String,
    pub urgency: f32,
    pub weight: f32,
    pub forecast: f32,
    pub perceived: f32,
    pub modifiers: Vec<Modifier>,
    pub value: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Modifier {
    pub from: String,
    pub by: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "op", rename_all = "snake_case")]
pub enum Term {
    Add { name: String, value: f32 },
    Multiply { name: String, value: f32 },
}

impl Explanation {
    /// Keeps only one goal's candidates. A goal that was never gathered gets one that says why.
    pub fn narrow_to(&mut self, goal: &Goal) {
        self.candidates.retain(|candidate| candidate.goal == goal.name);
        if self.candidates.is_empty() {
            let reason = if goal.offer.is_some() {
                "too young to use objects"
            } else {
                "holds no role with this goal"
            };
            self.candidates.push(Candidate {
                goal: goal.name.clone(),
                group: goal.group.name(),
                combine: goal.combine.name(),
                reason: Some(reason.to_owned()),
                ..Candidate::default()
            });
        }
    }
}

impl Candidate {
    /// Its chance in the draw, or why it had none.
    pub fn standing(&self) -> String {
        let chosen = if self.chosen { ", chosen" } else { "" };
        self.reason.clone().unwrap_or_else(|| format!("{:.0}% chance{chosen}", self.chance * 100.0))
    }

    /// Every step from the raw inputs to the score, a line each.
    pub fn working(&self) -> Vec<String> {
        let considered = self.considerations.iter().map(|it| {
            let weighting = if it.weight == 1.0 {
                String::new()
            } else {
                format!(" → weight {} → {:.2}", it.weight, it.weighted)
            };
            let [from, to] = it.range;
            format!(
                "{}: {} {:.2} in [{from}, {to}] → {:.2} → curve → {:.2}{weighting}",
                it.name, it.reads, it.input, it.normalized, it.curved
            )
        });
        let effects = self.effects.iter().map(|it| {
            let modifiers: String =
                it.modifiers.iter().map(|modifier| format!(" {:+} {}", modifier.by, modifier.from)).collect();
            format!(
                "{} (soon {:.0}): urgency {:.2} × weight {} × seems ({}{modifiers})% = {:.3}",
                it.on, it.forecast, it.urgency, it.weight, it.perceived, it.value
            )
        });
        considered
            .chain(effects)
            .chain(self.score.map(|score| format!("{} = {score:.3}", Term::sum(&self.terms))))
            .collect()
    }

    /// "eat: berries, bush at 3,4".
    pub fn title(&self) -> String {
        if self.about.is_empty() { self.goal.clone() } else { format!("{}: {}", self.goal, self.about) }
    }
}

impl Term {
    /// The terms as one sum: "(0.40 water - 0.03 distance) × 1.2 glutton".
    pub fn sum(terms: &[Self]) -> String {
        let mut has_addition = false;
        terms.iter().fold(String::new(), |so_far, term| match term {
            Self::Add { name, value } if so_far.is_empty() => format!("{value:.3} {name}"),
            Self::Add { name, value } => {
                has_addition = true;
                format!("{so_far} {} {:.3} {name}", if *value < 0.0 { '-' } else { '+' }, value.abs())
            }
            Self::Multiply { name, value } if std::mem::take(&mut has_addition) => {
                format!("({so_far}) × {value:.2} {name}")
            }
            Self::Multiply { name, value } => format!("{so_far} × {value:.2} {name}"),
        })
    }
}
