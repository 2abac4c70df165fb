//! A decision in plain words: what the NPC is doing, what drove it, and what else came close.

use super::Candidate;
use crate::base::Id;
use crate::base::IdSet;
use crate::base::english::{counted, is_plural};
use crate::base::text::{capitalised, joined, spaced};
use crate::beliefs::Reason;
use crate::mind::{Deliberation, Notes, ScoreBreakdown};
use crate::rules::{Consideration, GaugeId, Goal, Group, Input, Place, Rules, TargetSpec};
use crate::utility::Tier;
use crate::world::{Demand, Origin, Target, TargetCandidate, World};

pub struct Summary<'a> {
    pub world: &'a World,
    pub rules: &'a Rules,
    pub deliberation: &'a Deliberation,
    pub notes: &'a Notes,
    /// The scored candidates, best first.
    pub ranked: &'a [Candidate],
    /// What was ruled out before it could be scored.
    pub filtered: &'a [Candidate],
}

/// An inverted consideration says when not to do something, and is never why it is done.
fn is_a_reason(consideration: &Consideration) -> bool {
    consideration.response.weight >= 0.0
}

impl Summary<'_> {
    pub fn sentence(&self, npc: &str, picked: Option<usize>) -> String {
        let (Some(picked), Some(chosen)) = (picked, self.ranked.iter().find(|candidate| candidate.chosen))
        else {
            return format!("{npc} found nothing worth doing.");
        };
        let (candidate, breakdown) = (&self.deliberation.candidates[picked], &self.notes.breakdowns[picked]);
        let (goal, aim) = (&self.rules.goals[candidate.goal], &candidate.aim);
        let clauses = [
            self.alarm(goal)
                .or_else(|| self.demand(aim))
                .or_else(|| self.upkeep(goal, aim))
                .or_else(|| self.strongest_need(goal, breakdown)),
            self.time(goal, breakdown),
            self.status_effect(breakdown)
                .or_else(|| (breakdown.favour > 1.0).then(|| "the director favours it".to_owned())),
            self.nearness(goal, aim),
        ];
        let mut clauses = Vec::from_iter(clauses.into_iter().flatten());
        // "Very cold" needs no "being cold makes it appealing" after it.
        if let Some(feeling) = clauses.first().and_then(|first| first.rsplit(' ').next()) {
            let repeat = format!("being {feeling} makes it appealing");
            clauses.retain(|clause| *clause != repeat);
        }
        let because = match joined(&clauses) {
            clauses if clauses.is_empty() || goal.last_resort => String::new(),
            clauses => format!(": {clauses}"),
        };
        let advised = self.notes.nudges.iter().find(|nudge| nudge.hook == crate::world::Hook::Choice);
        let comparison_with_rivals = match advised.filter(|_| self.deliberation.advised == Some(picked)) {
            Some(advice) => format!("The director advised it: “{}”", advice.reason),
            None => self.comparison_with_rivals(chosen),
        };
        let plan = if self.deliberation.follows_plan { " The plan is the director's." } else { "" };
        format!("{npc} is {}{because}. {comparison_with_rivals}{plan}", goal.doing)
    }

    fn alarm(&self, goal: &Goal) -> Option<String> {
        let (tags, has) =
            (self.rules.tags, |wanted| goal.group == Group::Danger && self.notes.tags.overlaps(wanted));
        // The order sends no one to another person.
        let order = if matches!(goal.target, TargetSpec::Npc { .. }) { IdSet::NONE } else { tags.sheltering };
        let reasons = [
            (&tags.danger_near, "danger is near"),
            (&tags.danger_known, "there is word of danger"),
            (&order, "the shelter order is given"),
        ];
        reasons.into_iter().find(|(tag, _)| has(tag)).map(|(_, reason)| reason.to_owned())
    }

    fn upkeep(&self, goal: &Goal, aim: &TargetCandidate) -> Option<String> {
        let reserve = self.rules.kinds[aim.target.spot()?.kind].reserve.as_ref();
        Some(format!("it is short of {}", reserve.filter(|_| goal.usage.reserve_below.is_some())?.name))
    }

    /// The need that counted most toward the score.
    fn strongest_need(&self, goal: &Goal, breakdown: &ScoreBreakdown) -> Option<String> {
        let offered = breakdown.effects.iter().map(|effect| (effect.on, effect.value));
        let considered = goal.scoring.consider.iter().zip(&breakdown.readings);
        let considered = considered
            .filter(|(it, _)| is_a_reason(it))
            .filter_map(|(it, reading)| Some((self.need_behind(it)?, reading.weighted)))
            // One that only guards against a need scores in full when the need is met.
            .map(|(need, part)| (need, part * (1.0 - self.notes.levels[need.index()] / 100.0)));
        let (need, _) =
            offered.chain(considered).filter(|&(_, part)| part > 0.0).max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(self.rules.gauges[need].feeling(self.notes.levels[need.index()]))
    }

    /// The motive that a consideration reads, if it scores higher as that motive falls.
    fn need_behind(&self, consideration: &Consideration) -> Option<GaugeId> {
        let (_, input) =
            self.rules.raw_inputs(consideration).into_iter().find(|(_, input)| input.gauge().is_some())?;
        let (response, [from, to]) = (&consideration.response, consideration.response.range);
        let rises = response.read(from.max(to)).weighted > response.read(from.min(to)).weighted;
        let presses = rises == matches!(input, Input::Urgency(_));
        input.gauge().filter(|&gauge| presses && self.rules.gauges[gauge].motive.is_some())
    }

    /// A time of day that the goal takes account of.
    fn time(&self, goal: &Goal, breakdown: &ScoreBreakdown) -> Option<String> {
        let mut raw = goal
            .scoring
            .consider
            .iter()
            .zip(&breakdown.raw)
            .filter(|(it, _)| is_a_reason(it))
            .flat_map(|(it, values)| self.rules.raw_inputs(it).into_iter().zip(values));
        let time =
            raw.find_map(|((name, _), &value)| name.strip_prefix("tag:time.").filter(|_| value > 0.0))?;
        Some(format!("it is {}", spaced(time)))
    }

    fn demand(&self, aim: &TargetCandidate) -> Option<String> {
        let goods = |goods| spaced(&self.rules.names.goods[goods]);
        Some(match aim.demand {
            Demand::None => return None,
            Demand::Site(wanted) => {
                format!(
                    "the {} site needs {}",
                    spaced(&self.rules.kinds[aim.destination?.kind].name),
                    goods(wanted)
                )
            }
            Demand::Stock(wanted) => format!("the colony is short of {}", goods(wanted)),
            Demand::Mark => "it is marked".to_owned(),
        })
    }

    /// The part of its character that did most to favour it.
    fn status_effect(&self, breakdown: &ScoreBreakdown) -> Option<String> {
        let pressing = breakdown.effects.iter().filter(|effect| effect.value > 0.0);
        let modifiers =
            pressing.flat_map(|effect| &effect.modifiers).map(|(from, by)| (from.as_str(), by / 100.0));
        let multipliers = breakdown.multipliers.iter().filter(|&&(origin, _)| match origin {
            Origin::Age(_) => false,
            // A quiet condition is the rules' own business, and its name would mean nothing to a player.
            Origin::Condition(id) => !self.rules.conditions[id].is_quiet,
            Origin::Trait(_) | Origin::Use(_) => true,
        });
        let multipliers = multipliers.map(|&(origin, by)| (origin.name(self.rules), by - 1.0));
        let (from, _) =
            modifiers.chain(multipliers).filter(|&(_, by)| by >= 0.25).max_by(|a, b| a.1.total_cmp(&b.1))?;
        let name = from.rsplit('.').next().unwrap_or(from);
        Some(match self.rules.names.traits.find(name) {
            Some(_) => format!("the {} trait favours it", spaced(name)),
            None => format!("being {} makes it appealing", spaced(name)),
        })
    }

    fn nearness(&self, goal: &Goal, aim: &TargetCandidate) -> Option<String> {
        let item = aim.item.map(|item| spaced(&self.rules.items[item].name));
        let the = |name: &str| format!("the {name} {}", if is_plural(name) { "are" } else { "is" });
        // What matters to a hauler is where the load is, not where it goes.
        let place = aim.source.map_or(aim.target, Target::Object);
        let subject = match (place, item) {
            (Target::None, _) => return None,
            (Target::Pack, item) => return Some(format!("{} in the pack", the(&item?))),
            (Target::Object(_), Some(item)) if aim.source.is_some() => the(&item),
            (Target::Object(spot), _) => {
                let is_site = crate::jobs::of_goal(goal).is_some_and(|job| job.finishes_sites())
                    || matches!(aim.demand, Demand::Site(_)) && aim.recipe.is_none();
                the(&format!(
                    "{}{}",
                    spaced(&self.rules.kinds[spot.kind].name),
                    if is_site { " site" } else { "" }
                ))
            }
            (Target::Npc(npc, _), _) => format!("{} is", self.world.npc(npc).name),
            (Target::Tile(_), _) => match goal.target {
                TargetSpec::Place(Place::Shelter) => "shelter is",
                TargetSpec::Place(Place::Home) => "home is",
                TargetSpec::Place(Place::Errand) => "the colony is",
                TargetSpec::Unexplored { .. } => "unseen land is",
                _ => "the place is",
            }
            .to_owned(),
            (Target::Edge(at), _) => {
                the(&spaced(&self.world.rules.terrains[self.world.state.terrain[at]].name))
            }
        };
        let index = self.deliberation.candidates.iter().position(|it| it.aim == *aim)?;
        let near = match self.notes.steps[index]? {
            0 => format!("{subject} right here"),
            steps => format!("{subject} {} away", counted(steps, "step")),
        };
        Some(match self.deliberation.candidates[index].errand {
            Some(errand) => format!("{near} (the whole errand is about {:.0} steps)", errand.whole),
            None => near,
        })
    }

    /// Why someone is idle: what stood in the way of a task, or else that none was open to them.
    fn lack_of_work(&self) -> Option<String> {
        let mut tasks = self.ranked.iter().chain(self.filtered).filter_map(|it| {
            let goal = &self.rules.goals[self.rules.names.goals.find(&it.goal)?];
            let is_theirs = !matches!(
                it.cause,
                Some(Reason::NoRole | Reason::RoleInactive(_) | Reason::OnlyGiven | Reason::TagsDoNotMatch)
            );
            (goal.target.task().is_some() && is_theirs).then_some((goal, it))
        });
        let is_hindered = |(_, it): &(_, &Candidate)| {
            !matches!(it.cause, Some(Reason::KnowsNone | Reason::NotCarried | Reason::NoLeftovers))
        };
        Some(match tasks.clone().find(is_hindered) {
            Some((_, it)) if it.cause == Some(Reason::SmallLoad) => {
                "Too little is wanted, or to be had, to be worth a trip.".to_owned()
            }
            Some((goal, it)) => {
                format!("{} is ruled out: {}.", capitalised(&goal.title), it.reason.as_ref()?)
            }
            None => tasks.next().map(|_| "The board has no task for their jobs.".to_owned())?,
        })
    }

    fn comparison_with_rivals(&self, chosen: &Candidate) -> String {
        let title = |it: &Candidate| {
            self.rules.names.goals.find(&it.goal).map_or("", |id| &self.rules.goals[id].title)
        };
        let mut others = self.ranked.iter().filter(|other| other.goal != chosen.goal);
        let rival = others.clone().find(|other| other.rank.is_some());
        let lost = others.find(|other| {
            other.cause.is_some_and(|cause| cause != Reason::NotWorthSwitching)
                && (other.tier, other.score) > (chosen.tier, chosen.score)
        });
        if let Some((trip, _)) = self.deliberation.foresaw.filter(|_| chosen.tier == Some(Tier::Urgent)) {
            return format!("It would turn urgent before {} was done.", self.rules.goals[trip].title);
        }
        if self.notes.doing.is_some_and(|goal| self.rules.goals[goal].name == chosen.goal) {
            return "The last one was no longer worth it.".to_owned();
        }
        if let Some(left) =
            self.notes.doing.map(|goal| &self.rules.goals[goal]).filter(|goal| !goal.last_resort)
        {
            let why = if chosen.tier == Some(Tier::Urgent) { "urgent enough" } else { "enough of a gain" };
            let dulled = self.notes.dulled_by.map_or(String::new(), |origin| {
                format!(", which matters less because of “{}”", spaced(origin.name(self.rules)))
            });
            return format!("It was {why} to stop {}{dulled}.", left.title);
        }
        // Scores are shown to two places, and two that read the same are a tie.
        let is_tie = |rival: &Candidate| {
            let shown = |it: &Candidate| (it.tier, it.score.map(|score| format!("{score:.2}")));
            shown(rival) == shown(chosen)
        };
        match (rival, lost) {
            (Some(rival), _) if is_tie(rival) && (lost.is_none() || rival.rank < chosen.rank) => {
                match chosen.chance {
                    1.0.. => format!("It tied with {}.", title(rival)),
                    chance => format!(
                        "It tied with {}, and the dice picked this, at a chance of {}.",
                        title(rival),
                        odds(chance)
                    ),
                }
            }
            (Some(rival), _) if rival.rank < chosen.rank => format!(
                "{} scored higher, but the dice picked this, at a chance of {}.",
                capitalised(title(rival)),
                odds(chosen.chance)
            ),
            (_, Some(lost)) => format!(
                "{} scored higher, but fell through: {}.",
                capitalised(title(lost)),
                lost.reason.as_deref().unwrap_or_default()
            ),
            _ if chosen.tier == Some(Tier::LastResort) && chosen.group == Group::Danger.name() => {
                "There was nothing else that they could do.".to_owned()
            }
            _ if chosen.tier == Some(Tier::LastResort) => {
                self.lack_of_work().unwrap_or("There was nothing better to do.".to_owned())
            }
            (Some(rival), _) if rival.tier == chosen.tier => {
                format!("{} came second.", capitalised(title(rival)))
            }
            (Some(rival), _) if rival.tier == Some(Tier::Normal) => {
                format!("It was urgent, so {} had to wait.", title(rival))
            }
            _ if chosen.tier == Some(Tier::Urgent) => "It was urgent.".to_owned(),
            _ => "Nothing else was worth doing.".to_owned(),
        }
    }
}

/// What came about was never impossible, so a small chance is not rounded to nothing.
fn odds(chance: f32) -> String {
    if chance < 0.01 { "under 1%".to_owned() } else { format!("{:.0}%", chance * 100.0) }
}
