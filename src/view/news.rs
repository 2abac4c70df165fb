//! Events in the player's words.

use crate::base::english::with_article;
use crate::base::text::{capitalised, spaced};
use crate::base::{Pos, Tick};
use crate::inspect::phrases::doings;
use crate::world::{Ending, Event, Hook, Npc, NpcId, TeamId, World};

/// The least important first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tone {
    Routine,
    Speech,
    Notable,
    /// One blow of a fight.
    Blow,
    /// A blow that lands on one of the player's own.
    Wound,
    /// A turn of the story, such as the chronicle records.
    Story,
    Alert,
}

impl Tone {
    pub fn is_blow(self) -> bool {
        matches!(self, Self::Blow | Self::Wound)
    }
}

#[derive(Clone, Debug)]
pub struct Line {
    pub tick: Tick,
    pub text: String,
    pub tone: Tone,
    pub at: Option<Pos>,
}

impl Line {
    /// An NPC's everyday doings are news only if it `is_followed`. `later` are the events that have come since.
    pub fn of(
        tick: Tick,
        event: &Event,
        later: &[(Tick, Event)],
        world: &World,
        is_followed: impl Fn(NpcId) -> bool,
    ) -> Option<Self> {
        let (tone, text, at) = of_the_colony(tick, event, world).or_else(|| {
            let npc = event.npc()?;
            let other = if let Event::Struck { other, .. } = *event { other } else { npc };
            let is_told = is_followed(npc)
                || is_followed(other)
                || matches!(event, Event::Died { .. } | Event::Left { .. });
            let (tone, text) = is_told.then(|| of_someone(event, later, npc, world)).flatten()?;
            Some((tone, text, Some(world.npc(npc).at)))
        })?;
        Some(Self { tick, text, tone, at })
    }
}

fn of_the_colony(tick: Tick, event: &Event, world: &World) -> Option<(Tone, String, Option<Pos>)> {
    let rules = &world.rules;
    let one = |kind| capitalised(&with_article(&spaced(&rules.names.kinds[kind])));
    Some(match *event {
        Event::Alert { team: TeamId::PLAYER, ref text, at } => (Tone::Alert, text.clone(), at),
        Event::TaleTold { ref text, at: Some(at) } if has_enemy_come(tick, at, world) => {
            (Tone::Alert, text.clone(), Some(at))
        }
        Event::TaleTold { ref text, at } => (Tone::Story, text.clone(), at),
        Event::Spoiled { team: TeamId::PLAYER, item, at, .. } => {
            (Tone::Routine, format!("Some {} went bad.", rules.items[item].plural), Some(at))
        }
        Event::StewardOrdered { team: TeamId::PLAYER, ref text, at, .. } => {
            (Tone::Speech, format!("The steward: “{text}”"), at)
        }
        Event::Changed(ref change) if change.is_news => {
            (if change.is_loss { Tone::Notable } else { Tone::Routine }, change.text.clone(), Some(change.at))
        }
        Event::Traded(ref trade) if trade.is_news => (Tone::Notable, trade.text.clone(), Some(trade.at)),
        Event::Discovered { npc, ref discovery } if world.npc(npc).team == TeamId::PLAYER => {
            let npc = world.npc(npc);
            (Tone::Story, format!("{} has discovered {}.", npc.name, spaced(discovery)), Some(npc.at))
        }
        Event::Taught { npc, other, ref discovery } if world.npc(other).team == TeamId::PLAYER => {
            let (teacher, pupil) = (world.npc(npc), world.npc(other));
            (
                Tone::Notable,
                format!("{} has taught {} {}.", teacher.name, pupil.name, spaced(discovery)),
                Some(pupil.at),
            )
        }
        // A discovery has news of its own.
        Event::QuestionAnswered { ref question, ref text, .. }
            if rules
                .names
                .questions
                .find(question)
                .is_none_or(|id| rules.questions[id].discoveries.is_none()) =>
        {
            (Tone::Story, text.clone(), None)
        }
        // Single tiles of wall are too many to report.
        Event::Built { kind, at } if !rules.kinds[kind].blocks || rules.kinds[kind].size.area() > 1 => {
            let is_many = one(kind).starts_with("Some ") && rules.names.kinds[kind].ends_with('s');
            (Tone::Notable, format!("{} {} ready.", one(kind), if is_many { "are" } else { "is" }), Some(at))
        }
        Event::Dismantled { kind, at } => (Tone::Notable, format!("{} is taken down.", one(kind)), Some(at)),
        _ => return None,
    })
}

fn has_enemy_come(tick: Tick, at: Pos, world: &World) -> bool {
    let threat = |npc: &Npc| world.state.relations.threat(TeamId::PLAYER, npc.kind, npc.team, &world.rules);
    world.living().any(|(_, npc)| npc.aged == tick && npc.at.steps(at) <= 8 && threat(npc) > 0.0)
}

fn of_someone(event: &Event, later: &[(Tick, Event)], id: NpcId, world: &World) -> Option<(Tone, String)> {
    let (rules, npc) = (&world.rules, world.npc(id));
    let (name, load) = (&npc.name, |item, count| rules.items[item].counted(count));
    Some(match *event {
        Event::Died { ref cause, .. } => (
            if npc.is_colonist() { Tone::Alert } else { Tone::Notable },
            format!("{name} has died of {cause}."),
        ),
        Event::Left { .. } => {
            let how = world.how_left(id).unwrap_or("has gone");
            (if npc.is_member() { Tone::Notable } else { Tone::Routine }, format!("{name} {how}."))
        }
        Event::Missed { other, .. } if npc.is_colonist() => {
            (Tone::Routine, format!("{name} misses {}.", world.npc(other).name))
        }
        Event::Struck { other, damage, .. } => {
            let victim = world.npc(other);
            let vital = rules.gauges.iter().filter(|(_, gauge)| gauge.stat.death.is_some());
            let left = vital.filter_map(|(id, gauge)| Some((victim.level(id)?.value, &gauge.name))).next();
            let since = later.iter().filter_map(|(_, event)| match *event {
                Event::Struck { other: same, damage, .. } if same == other => Some(damage as f32),
                _ => None,
            });
            // A dead victim's level does not show what the earlier blows left.
            let left = left.filter(|_| victim.is_alive()).map(|(level, of)| (level + since.sum::<f32>(), of));
            let result = left.map_or(format!(" for {damage}"), |(level, of)| {
                let before = f32::min(level + damage as f32, 100.0);
                format!(": {} {before:.0} → {:.0}", spaced(of), before - damage as f32)
            });
            let tone = if victim.team == TeamId::PLAYER { Tone::Wound } else { Tone::Blow };
            (tone, format!("{name} hits {}{result}.", victim.name))
        }
        Event::Directed { hook: hook @ (Hook::Reflection | Hook::Bias), ref reason, .. }
            if !reason.is_empty() =>
        {
            (
                if hook == Hook::Bias { Tone::Routine } else { Tone::Speech },
                if reason.contains(&**name) { reason.to_string() } else { format!("{name}: {reason}") },
            )
        }
        Event::Said { ref text, .. } => (Tone::Speech, format!("{name}: “{text}”")),
        Event::Gave { to, item, count, .. } => {
            (Tone::Notable, format!("{name} gave {} {}.", world.npc(to).name, load(item, count)))
        }
        Event::ConditionStarted { condition, .. } if !rules.conditions[condition].alert => {
            (Tone::Routine, format!("{name} is {}.", spaced(&rules.conditions[condition].name)))
        }
        Event::WoreOut { item, .. } => {
            (Tone::Notable, format!("{name}'s {} wore out.", spaced(&rules.items[item].name)))
        }
        Event::GoalStarted { goal, .. }
            if !rules.goals[goal].last_resort && !rules.goals[goal].is_plain_walk() =>
        {
            let doing = doings(npc, world).into_iter().next().filter(|_| npc.goal() == Some(goal));
            (Tone::Routine, format!("{name} is {}.", doing.as_ref().unwrap_or(&rules.goals[goal].doing)))
        }
        Event::GoalEnded { goal, ending: Ending::Failed(failure), .. } => {
            (Tone::Routine, format!("{name} gave up {}: {}.", rules.goals[goal].doing, failure.describe()))
        }
        Event::Put { item, count, at, .. } => {
            let place = world.object_at(at).map_or("ground".to_owned(), |(_, it)| {
                spaced(&rules.kinds[it.kind].name) + if it.site.is_some() { " site" } else { "" }
            });
            (Tone::Routine, format!("{name} brought {} to the {place}.", load(item, count)))
        }
        Event::Harvested { .. } | Event::Took { .. } if npc.steered => {
            (Tone::Routine, format!("{name} carries {}.", npc.pack.describe(rules)))
        }
        Event::Crafted { item, count, .. } => (Tone::Routine, format!("{name} made {}.", load(item, count))),
        _ => return None,
    })
}
