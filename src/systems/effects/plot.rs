//! Effects that move the story on.

use super::{Doing, budget};
use crate::base::TICKS_PER_DAY;
use crate::base::text::spaced;
use crate::rules::{IncidentId, Relation, Tale};
use crate::systems::{belonging, story};
use crate::world::TeamId;

impl Doing<'_> {
    pub(super) fn relate(&mut self, relation: Relation, with: Option<&str>) -> Option<()> {
        let team = self.scene.world.team_of(self.party)?;
        let other = match with {
            Some(name) => self.scene.world.team_named(name)?,
            None => self.scene.world.team_of(self.scope.target?)?,
        };
        let world = &mut self.scene.world;
        (other != team && world.state.relations.between(team, other) != relation).then_some(())?;
        belonging::set_relation(world, team, other, relation);
        let name = world.state.teams[other].name.clone();
        self.report(&name, 1, &format!("and the {} are {} now", spaced(&name), relation.name()))
    }

    pub(super) fn start(&mut self, incident: IncidentId) -> Option<()> {
        let world = &self.scene.world;
        let is_under_way =
            world.state.story.under_way.iter().any(|it| it.incident == world.rules.incidents[incident].name);
        // Finding where it comes from takes a search of the land.
        (!is_under_way && self.scene.afford(50 * budget::CHANGE, &self.effect.rule))
            .then(|| story::announce(self.scene, incident))
    }

    pub(super) fn announce(&mut self, tale: &Tale, is_alert: bool) -> Option<()> {
        const MOST_IN_A_DAY: usize = 200;
        let world = &mut self.scene.world;
        let place = if self.effect.points_to_an_object() { self.party } else { self.scope.doer };
        let (text, at) = (world.told(tale, self.scope), world.area_of(place).at);
        let told_lately = |&(_, when): &(String, _)| world.state.tick.since(when) < TICKS_PER_DAY;
        world.state.teams[TeamId::PLAYER].alerted.retain(told_lately);
        if world.state.teams[TeamId::PLAYER].alerted.len() >= MOST_IN_A_DAY {
            world.warn_of_limit(
                &self.effect.rule,
                &format!("the player is told at most {MOST_IN_A_DAY} things in a day"),
            );
        } else if is_alert {
            world.alert(TeamId::PLAYER, text.clone(), text, Some(at));
        } else if !world.has_alerted(TeamId::PLAYER, &text, TICKS_PER_DAY) {
            world.state.teams[TeamId::PLAYER].alerted.push((text.clone(), world.state.tick));
            world.tell_tale(text, Some(at), false);
        }
        Some(())
    }
}
