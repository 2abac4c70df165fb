//! Reading inputs and tags for an effect or a reaction. Unlike a mind, these read what is true.

use super::budget;
use crate::base::IdSet;
use crate::mind::read_input;
use crate::rules::{Bearer, Input, Requirement, TargetInput};
use crate::systems::Scene;
use crate::world::{Party, Scope, Target, TargetCandidate, TeamId};

impl Scene {
    /// Whether all the requirements hold. Reading them is charged to the budget.
    pub(super) fn holds(&mut self, requirements: &[Requirement], scope: &Scope, rule: &str) -> bool {
        requirements.iter().all(|requirement| {
            let (world, inputs) = (&self.world, requirement.inputs());
            let census =
                world.size().area() / 16 + world.state.objects.issued() + world.state.npcs.present().len();
            let cost =
                inputs.map(|input| if world.rules.is_slow(input) { census } else { 8 * budget::LOOK }).sum();
            self.afford(cost, rule) && requirement.is_met(|input| self.read_in(scope, input))
        })
    }

    /// Reads an input for an effect. What `self` has no reading for is read from its team, or failing that from the
    /// colony.
    pub fn read_in(&self, scope: &Scope, input: &Input) -> f32 {
        let (world, team) = (&self.world, scope.team.unwrap_or(TeamId::PLAYER));
        let of_target = |input: Input| self.read_of(scope.target?, &input);
        let direct = match *input {
            Input::Constant(value) => Some(value),
            Input::Derived(id) => Some(world.rules.derived[id].value(|operand| self.read_in(scope, operand))),
            Input::Colony(ref input) => Some(world.census(
                team,
                input,
                |at| self.nav.places.is_indoors(at),
                || self.nav.rooms_of(team, world),
            )),
            Input::Guilty => Some(f32::from(
                scope.deed.and_then(|id| world.state.deeds.get(id)).is_some_and(|it| it.inventor.is_none()),
            )),
            Input::Charge => Some(world.gravity_of_charge(scope)),
            Input::Stock(goods) => Some(world.index.owned(team, goods, &world.rules) as f32),
            Input::Flag(flag) => {
                let bearer = match world.rules.flags[flag].on {
                    Bearer::Team => Some(Party::Team(team)),
                    Bearer::Npc => scope.parties().find(|party| party.npc().is_some()),
                    Bearer::Object => scope.parties().find(|party| party.spot().is_some()),
                };
                Some(bearer.and_then(|party| self.read_of(party, input)).unwrap_or(0.0))
            }
            Input::Target(TargetInput::Flag(flag)) => of_target(Input::Flag(flag)),
            Input::Target(TargetInput::Tag(tags)) => of_target(Input::Tag(tags)),
            Input::Target(TargetInput::Damage) => of_target(Input::Damage),
            Input::Target(TargetInput::Age) => of_target(Input::Age),
            Input::Target(TargetInput::TraitStrength(id)) => of_target(Input::TraitStrength(id)),
            _ => self.read_of(scope.doer, input),
        };
        let through_eyes = || {
            let eyes = scope
                .parties()
                .next()?
                .npc()
                .or(world.representative(team))
                .or(world.representative(TeamId::PLAYER))?;
            let target = match scope.target {
                Some(Party::Npc(id)) => Target::Npc(id, world.npc(id).at),
                Some(Party::Object(spot)) => Target::Object(spot),
                Some(Party::Tile(at)) => Target::Tile(at),
                Some(Party::Team(_)) | None => Target::None,
            };
            Some(read_input(input, &self.view(eyes), &TargetCandidate::at(target)))
        };
        direct.or_else(through_eyes).unwrap_or(0.0)
    }

    /// Reads an input straight from a party, or returns `None` if it needs an NPC's view.
    fn read_of(&self, party: Party, input: &Input) -> Option<f32> {
        let (world, rules) = (&self.world, &self.world.rules);
        let held = |goods| world.object_of(party).map_or(0, |object| object.holds.count_of(goods, rules));
        Some(match (input, party) {
            (&Input::Flag(flag), _) => world.flags_of(party).map_or(0.0, |flags| flags.get(flag)),
            (Input::Tag(tags), _) => f32::from(self.tags_of(party).overlaps(tags)),
            (&Input::TraitStrength(id), Party::Npc(npc)) => world.npc(npc).strength(id),
            (Input::Age, Party::Npc(id)) => world.now().since(world.npc(id).aged) as f32,
            (Input::Age, _) => {
                world.object_of(party).map_or(0, |object| world.now().since(object.since)) as f32
            }
            (Input::Damage, _) => world.object_of(party).map_or(0.0, |object| object.damage_share(rules)),
            (&Input::ItemCount(goods), Party::Object(_)) => held(goods) as f32,
            (&Input::HasItem(goods), Party::Object(_)) => f32::from(held(goods) > 0),
            (Input::Hour, _) => world.now().hour(),
            (Input::Day, _) => world.now().day() as f32,
            _ => return None,
        })
    }

    /// A tile has the tags of what stands on it, and an object those of its tile.
    pub(super) fn tags_of(&self, party: Party) -> IdSet {
        let (world, rules, at) = (&self.world, &self.world.rules, self.world.area_of(party).at);
        let of_team = |team: TeamId| world.state.teams[team].flags.tags(rules);
        let object = match party {
            Party::Npc(id) => return world.tags_of(world.npc(id)) | of_team(world.npc(id).team),
            Party::Team(team) => return world.global_tags | of_team(team),
            Party::Object(_) => world.object_of(party),
            Party::Tile(_) => {
                world.object_at(at).map(|(_, object)| object).filter(|object| object.site.is_none())
            }
        };
        let (team, kind) = (
            object.and_then(|object| object.team),
            party.spot().map(|spot| spot.kind).or(object.map(|it| it.kind)),
        );
        let own = [
            kind.map(|kind| rules.kinds[kind].tags),
            object.map(|object| object.flags.tags(rules)),
            // What is wild sets and reads the colony's flags, so it has their tags too.
            Some(of_team(team.unwrap_or(TeamId::PLAYER))),
        ];
        let zone = world.state.teams[team.unwrap_or(TeamId::PLAYER)].zone_tags(at, rules);
        own.into_iter()
            .flatten()
            .fold(world.global_tags | self.nav.places.tags(at, rules) | zone, |all, tags| all | tags)
    }
}
