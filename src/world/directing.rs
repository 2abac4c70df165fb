//! Giving a director's directives to an NPC, and taking them away again.

use super::{Author, Directive, DirectorInfluence, Event, Hook, Npc, NpcId, Nudge, World};
use crate::base::text::spaced;
use crate::rules::Rules;

impl Directive {
    /// `world` is only for people's names.
    pub fn describe(&self, world: &World, rules: &Rules) -> String {
        let goal = self.goal().map(|goal| spaced(&rules.goals[goal].name)).unwrap_or_default();
        match self {
            Self::Personality(shifts) if shifts.is_empty() => "personality unchanged".to_owned(),
            Self::Personality(shifts) => {
                Vec::from_iter(shifts.iter().map(|(axis, by)| format!("{} {by:+.2}", spaced(axis))))
                    .join(", ")
            }
            Self::Incentive(_, by) => format!("incentive {by:+.2} to {goal}"),
            Self::Offer(_, 0.0) => format!("hides {goal}"),
            Self::Offer(_, by) => format!("{goal} × {by:.2}"),
            Self::Visit(_, at) => format!("points to {goal} at {at}"),
            Self::Bias(other, by) => format!("bias {by:+.0} toward {}", world.npc(*other).name),
            Self::Choice(_, None) => format!("advises {goal} next"),
            Self::Choice(_, Some(at)) => format!("advises {goal} at {at} next"),
            Self::Plan(_, actions) => format!("advises a plan to {goal}: {}", spaced(&actions.join(" → "))),
        }
    }
}

impl Npc {
    /// Moves an axis of personality, no farther than ±1, and returns how much it really moved.
    fn shift(&mut self, axis: &str, by: f32, rules: &Rules) -> f32 {
        let Some(place) = rules.axes.iter().position(|known| known == axis) else { return 0.0 };
        self.personality.resize(self.personality.len().max(rules.axes.len()), 0.0);
        let before = self.personality[place];
        self.personality[place] = (before + by).clamp(before.min(-1.0), before.max(1.0));
        self.personality[place] - before
    }

    /// Takes these nudges away, and what they did to its personality.
    pub fn withdraw(&mut self, is_withdrawn: impl Fn(&Nudge) -> bool, rules: &Rules) {
        for nudge in Vec::from_iter(self.director.nudges.extract_if(.., |nudge| is_withdrawn(nudge))) {
            let Directive::Personality(shifts) = nudge.directive else { continue };
            for (axis, by) in shifts {
                if let Some(amount) = rules
                    .axes
                    .iter()
                    .position(|known| *known == axis)
                    .and_then(|place| self.personality.get_mut(place))
                {
                    *amount -= by;
                }
            }
        }
    }

    pub fn nudge(&mut self, mut nudge: Nudge, rules: &Rules) {
        if let Directive::Personality(shifts) = &mut nudge.directive {
            shifts.retain(|(axis, _)| {
                nudge.hook != Hook::Backstory || !self.director.given_axes.contains(axis)
            });
            shifts.iter_mut().for_each(|(axis, by)| *by = self.shift(axis, *by, rules));
            shifts.retain(|&(_, by)| by != 0.0);
            // A model's backstory is kept even when it shifts nothing, to record that the model has been asked.
            if shifts.is_empty() && (nudge.author, nudge.hook) != (Author::Model, Hook::Backstory) {
                return;
            }
        }
        let nudges = &mut self.director.nudges;
        nudges.retain(|older| !nudge.directive.supersedes(&older.directive));
        if nudges.len() >= DirectorInfluence::MOST {
            nudges.remove(nudges.iter().position(|oldest| oldest.hook != Hook::Backstory).unwrap_or(0));
        }
        nudges.push(nudge);
    }
}

impl World {
    /// Advice is for one decision, whether or not that follows it.
    pub fn spend_advice(&mut self, npc: NpcId, hook: Hook, is_followed: bool) {
        self.npc_mut(npc).director.nudges.retain(|nudge| nudge.hook != hook);
        self.emit(Event::AdviceWeighed { npc, hook, is_followed });
    }
}
