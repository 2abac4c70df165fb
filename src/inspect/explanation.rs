//! A decision as plain data, for the screen and for scripts. Scripts rely on its JSON fields.

use serde::Serialize;

use crate::base::Pos;
use crate::base::text::{capitalised, ordinal, reading, spaced};
use crate::beliefs::Reason;
use crate::utility::{Combine, Curve, Tier};
use crate::world::{Directive, Order, Target, TargetCandidate};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Explanation {
    pub npc: String,
    pub tick: u32,
    pub chosen: Option<String>,
    pub summary: String,
    pub plan: Vec<String>,
    /// Those in the draw, then the others that were scored, then those filtered out.
    pub candidates: Vec<Candidate>,
    /// The director's influences that were in force at the decision.
    pub influences: Vec<super::Influence>,
    /// The changes of input that would put another goal first. Empty unless they were asked for.
    pub flips: Vec<Flip>,
    /// Why one goal that was asked about was chosen, or was not.
    pub answer: Option<String>,
    /// A ranking as if the NPC were free to choose, with no draw held.
    #[serde(skip)]
    pub is_preview: bool,
}

/// The nearest value of one input at which another goal would rank first.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Flip {
    pub input: String,
    /// For an input that reads a target: the goal whose target it is.
    pub of: Option<String>,
    pub now: f32,
    pub value: f32,
    pub goal: String,
    /// The order that sets the input to `value`, if an order can.
    #[serde(skip)]
    pub order: Option<Order>,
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
    /// Its goal's place among those that could be chosen, from 1.
    pub rank: Option<usize>,
    pub chance: f32,
    pub chosen: bool,
    pub reason: Option<String>,
    pub considerations: Vec<Considered>,
    /// How the considerations are made into one number.
    pub combine: Combine,
    pub effects: Vec<UseEffect>,
    /// Applied in order, starting from 0, these give the score.
    pub terms: Vec<Term>,
    /// As a player would say it: "haul stone".
    #[serde(skip)]
    pub label: String,
    /// Another target of the same goal scored better, and represents the goal in the draw.
    #[serde(skip)]
    pub is_runner_up: bool,
    #[serde(skip)]
    pub aimed_at: Target,
    #[serde(skip)]
    pub aim: Option<TargetCandidate>,
    #[serde(skip)]
    pub cause: Option<Reason>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Considered {
    pub name: String,
    pub reads: String,
    /// For a derived input, the built-in inputs that it is computed from.
    pub from: Vec<Raw>,
    pub input: f32,
    pub range: [f32; 2],
    pub normalized: f32,
    pub curve: Curve,
    pub curved: f32,
    pub weight: f32,
    pub weighted: f32,
    /// What it brings to the product or the mean.
    pub part: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Raw {
    pub reads: String,
    pub input: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct UseEffect {
    pub on: String,
    pub level: f32,
    pub threshold: f32,
    pub curve: Curve,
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
    /// One goal's candidates, the best first.
    pub fn of_goal(&self, goal: &str) -> Vec<&Candidate> {
        self.candidates.iter().filter(|candidate| candidate.goal == goal).collect()
    }

    /// Why a goal was chosen or was not, in a sentence.
    pub fn answer_for(&self, goal: &str) -> String {
        self.answer_naming(goal, spaced)
    }

    /// Like [`Self::answer_for`], with goals named by `name_of`.
    pub fn answer_naming(&self, goal: &str, name_of: impl Fn(&str) -> String) -> String {
        let (name, candidates) = (name_of(goal), self.of_goal(goal));
        let Some(best) = candidates.first() else {
            return format!("Why not {name}? The rules did not have it then.");
        };
        let (place, chance) = (ordinal(best.rank.unwrap_or(1)), format!("{:.0}%", best.chance * 100.0));
        match (&best.reason, &self.chosen) {
            (Some(reason), _) if best.about.is_empty() || best.score.is_some() && best.cause.is_none() => {
                format!("Why not {name}? {}.", capitalised(reason))
            }
            (Some(reason), _) => format!("Why not {name}? {}: {reason}.", capitalised(&best.about)),
            (None, _) if self.is_preview => {
                format!(
                    "If {} were free now, {name} would rank {place}, with a chance of {chance}.",
                    self.npc
                )
            }
            (None, Some(chosen)) if !best.chosen => format!(
                "Why not {name}? It lost the draw: it ranked {place}, with a chance of {chance}, and the dice picked {}.",
                name_of(chosen)
            ),
            (None, _) => format!("Why {name}? It ranked {place}, with a chance of {chance}, and was picked."),
        }
    }

    /// Keeps only one goal's candidates, and answers for it.
    pub fn narrow_to(&mut self, goal: &str) {
        self.answer = Some(self.answer_for(goal));
        self.candidates.retain(|candidate| candidate.goal == goal);
    }
}

impl Flip {
    /// "motive:food", "target.distance of haul".
    pub fn subject(&self) -> String {
        self.of.as_ref().map_or_else(|| self.input.clone(), |goal| format!("{} of {goal}", self.input))
    }

    /// "47 → 36.5".
    pub fn change(&self) -> String {
        format!("{} → {}", reading(self.now), reading(self.value))
    }
}

impl Considered {
    /// "motive:rest 70, tag:time.night 1".
    pub fn sources(&self) -> String {
        Vec::from_iter(self.from.iter().map(|raw| format!("{} {}", raw.reads, reading(raw.input)))).join(", ")
    }
}

impl UseEffect {
    /// The perceived value with its modifiers.
    pub fn seeming(&self) -> f32 {
        self.modifiers.iter().fold(self.perceived, |sum, modifier| sum + modifier.by).clamp(-100.0, 100.0)
    }
}

impl Candidate {
    /// Why it is not ranked, in a word or two.
    pub fn gist(&self) -> &'static str {
        self.cause.map_or(if self.base == Some(0.0) { "vetoed" } else { "too low" }, Reason::gist)
    }

    /// A lesser target of a goal that has a better one.
    pub fn is_aside(&self) -> bool {
        self.is_runner_up || matches!(self.cause, Some(Reason::Pruned | Reason::OutOfRange))
    }

    /// Its chance in the draw, or why it had none.
    pub fn standing(&self) -> String {
        let chosen = if self.chosen { ", chosen" } else { "" };
        let urgent = if self.tier == Some(Tier::Urgent) { ", urgent" } else { "" };
        self.reason.clone().unwrap_or_else(|| format!("{:.0}% chance{urgent}{chosen}", self.chance * 100.0))
    }

    /// Every step from the raw inputs to the score, a line each.
    pub fn breakdown(&self) -> Vec<String> {
        let considered = self.considerations.iter().map(|it| {
            let weighting = if it.weight == 1.0 {
                String::new()
            } else {
                format!(" → weight {} → {:.2}", it.weight, it.weighted)
            };
            let [from, to] = it.range;
            let sources =
                if it.from.is_empty() { String::new() } else { format!(" (from {})", it.sources()) };
            format!(
                "{}: {} {}{sources} in [{from}, {to}] → {:.2} → {} → {:.2}{weighting}",
                it.name,
                it.reads,
                reading(it.input),
                it.normalized,
                it.curve.describe(),
                it.curved
            )
        });
        let combined = (self.considerations.len() > 1).then(|| self.combination());
        let effects = self.effects.iter().map(|it| {
            let modifiers: String =
                it.modifiers.iter().map(|modifier| format!(" {:+} {}", modifier.by, modifier.from)).collect();
            format!(
                "{} {:.0} (soon {:.0}): urgency {:.2} × weight {} × seems ({}{modifiers})% = {:.3}",
                it.on, it.level, it.forecast, it.urgency, it.weight, it.perceived, it.value
            )
        });
        considered
            .chain(combined)
            .chain(effects)
            .chain(self.score.map(|score| format!("{} = {score:.3}", Term::sum(&self.terms))))
            .collect()
    }

    /// "compensated: 0.99 × 0.77 = 0.762".
    pub fn combination(&self) -> String {
        format!("{}: {}", self.combine.name(), self.product())
    }

    /// Like [`Self::combination`], without the name of the method.
    pub fn product(&self) -> String {
        let mut parts = Vec::from_iter(self.considerations.iter().map(|it| format!("{:.2}", it.part)));
        // In a long product, factors of 1 would only hide the few that matter.
        if self.combine != Combine::Mean && parts.len() > 4 {
            parts.retain(|part| part != "1.00");
            if parts.is_empty() {
                return "all are 1.00".to_owned();
            }
        }
        let sum = match self.combine {
            Combine::Mean => format!("({}) / {}", parts.join(" + "), parts.len()),
            Combine::Compensated | Combine::Product => parts.join(" × "),
        };
        let result = self.combine.apply(self.considerations.iter().map(|it| it.weighted));
        format!("{sum} = {result:.3}")
    }

    /// "eat: berries, bush at 3,4".
    pub fn title(&self) -> String {
        if self.about.is_empty() { self.goal.clone() } else { format!("{}: {}", self.goal, self.about) }
    }
}

impl Term {
    pub fn applied_to(&self, total: f32) -> f32 {
        match self {
            Self::Add { value, .. } => total + value,
            Self::Multiply { value, .. } => total * value,
        }
    }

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

impl super::Influence {
    pub fn bears_on(&self, candidate: &Candidate) -> bool {
        let has_term = |wanted: &str| {
            candidate.terms.iter().any(|term| matches!(term, Term::Add { name, .. } if name == wanted))
        };
        match self.directive {
            Directive::Personality(ref shifts) => !shifts.is_empty() && has_term("personality"),
            Directive::Bias(other, _) => {
                candidate.aimed_at.npc().map_or(has_term("opinion"), |aimed_at| aimed_at == other)
            }
            // Advice for one goal takes the chances of all the others.
            Directive::Choice(..) => candidate.rank.is_some() || self.goal.as_ref() == Some(&candidate.goal),
            _ => self.goal.as_ref() == Some(&candidate.goal),
        }
    }
}
