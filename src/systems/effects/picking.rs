//! Finding the NPCs, objects or tiles that an effect is done to.

use super::budget;
use crate::base::{Pos, Rect};
use crate::rules::{At, Bearer, Effect, EffectVerb, Feature, Filter, Relation, Rules, Side, Sort, Who};
use crate::systems::Scene;
use crate::world::{Party, Scope, TeamId};

/// How far away someone can be and still be a witness.
const WITNESS_RANGE: u32 = 6;

/// What a verb is done to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Subject {
    Only(Sort),
    /// An NPC, an object or a team, whichever is named.
    Holder,
    Team,
}

fn subject_of(verb: &EffectVerb, rules: &Rules) -> Subject {
    use EffectVerb::*;
    match *verb {
        Change { .. }
        | Remember(_)
        | Say(_)
        | Speak(_)
        | Deed(_)
        | Invent(_)
        | Gossip
        | Accuse(_)
        | Bond(_)
        | Unbond(_)
        | MoveIn
        | GiveTrait(..)
        | Teach
        | Learn(_)
        | GiveRole(_)
        | TakeRole(_)
        | Join { .. }
        | Become { .. }
        | Kill(_)
        | Dismiss(_)
        | Keep(_) => Subject::Only(Sort::Npc),
        Transform(..) | Damage(_) | Remove | Own => Subject::Only(Sort::Object),
        Drop(_) | Bring { .. } | Place { .. } | SetTerrain(..) | SetZone(_) => Subject::Only(Sort::Tile),
        Gain(_) | Lose(..) | Exchange(_) | Disown => Subject::Holder,
        Rebuild | Verdict(_) | Relate { .. } | Start(_) | Ask(_) | Announce { .. } => Subject::Team,
        Set(flag, _) | Add(flag, _) | Clear(flag) => match rules.flags[flag].on {
            Bearer::Team => Subject::Team,
            Bearer::Npc => Subject::Only(Sort::Npc),
            Bearer::Object => Subject::Only(Sort::Object),
        },
    }
}

fn sort_of(party: Party) -> Option<Sort> {
    match party {
        Party::Npc(_) => Some(Sort::Npc),
        Party::Object(_) => Some(Sort::Object),
        Party::Tile(_) => Some(Sort::Tile),
        Party::Team(_) => None,
    }
}

impl Scene {
    pub(super) fn pick(&mut self, effect: &Effect, scope: &Scope) -> Vec<Party> {
        let aim = &effect.aim;
        let subject = if effect.singles_out() {
            Subject::Only(Sort::Npc)
        } else if effect.points_to_an_object() {
            Subject::Only(Sort::Object)
        } else {
            subject_of(&effect.verb, &self.world.rules)
        };
        let (filter, named) = (&aim.filter, self.named(effect, subject, scope));
        let is_round_a_place = (aim.at.is_some() || filter.within.is_some()) && subject != Subject::Team;
        let is_whole_team =
            matches!((subject, &named[..]), (Subject::Only(Sort::Npc | Sort::Object), [Party::Team(_)]));
        let mut found = if is_round_a_place {
            let sort = match subject {
                Subject::Only(sort) => sort,
                _ if filter.objects.is_empty() => Sort::Npc,
                _ => Sort::Object,
            };
            let centre = match aim.at {
                None => named.first().copied(),
                Some(At::Doer) => Some(scope.doer),
                Some(At::Target) => scope.target,
                Some(At::Place(at)) => self.world.size().contains(at).then_some(Party::Tile(at)),
                Some(At::Anywhere) => Some(Party::Tile(Pos::default())),
            };
            let reach = if aim.at == Some(At::Anywhere) {
                crate::base::Size::LONGEST as u32
            } else {
                filter.within.unwrap_or(0)
            };
            centre
                .map(|centre| self.around(centre, reach, sort, filter, scope, &effect.rule))
                .unwrap_or_default()
        } else {
            let all = Vec::from_iter(
                named.into_iter().flat_map(|party| self.as_subject(party, subject, filter, scope)),
            );
            self.fitting(all, filter, scope, &effect.rule)
        };
        let is_spread = filter.within.is_some()
            || aim.at == Some(At::Anywhere)
            || is_whole_team
            || aim.who == Some(Who::Witnesses);
        if let (EffectVerb::Place { object, .. }, true) = (&effect.verb, is_spread) {
            found.retain(|&party| self.has_room_for(*object, self.world.area_of(party).at));
        } else if let (EffectVerb::Bring { .. }, true) = (&effect.verb, is_spread) {
            found.retain(|&party| self.world.footing(self.world.area_of(party).at).is_some());
        }
        match aim.count {
            None => found,
            Some(count) if !is_spread => found.repeat(count as usize),
            Some(count) => {
                let dice = &mut self.world.state.pending.dice;
                let draws = found.len().min(count as usize);
                (0..draws).map(|_| found.swap_remove(dice.below(found.len() as u32) as usize)).collect()
            }
        }
    }

    /// Whom its `who` stands for.
    fn named(&self, effect: &Effect, subject: Subject, scope: &Scope) -> Vec<Party> {
        let (world, doer) = (&self.world, scope.doer);
        match effect.aim.who {
            None => {
                // What is near is found round `self`, unless the target is a place.
                let wanted =
                    if effect.aim.filter.within.is_some() { Subject::Only(Sort::Tile) } else { subject };
                let suits = |&party: &Party| sort_of(party).map(Subject::Only) == Some(wanted);
                vec![scope.parties().find(suits).filter(|_| sort_of(doer).is_some()).unwrap_or(doer)]
            }
            Some(Who::Doer) => vec![doer],
            Some(Who::Target) => Vec::from_iter(scope.target),
            Some(Who::New) => Vec::from_iter(scope.made),
            Some(Who::Liar) => Vec::from_iter(
                scope.deed.and_then(|id| self.world.state.deeds.get(id)?.inventor).map(Party::Npc),
            ),
            Some(Who::Both) => scope.target.into_iter().chain([doer]).collect(),
            Some(Who::Team) => Vec::from_iter(scope.team.map(Party::Team)),
            Some(Who::Colony) => vec![Party::Team(TeamId::PLAYER)],
            Some(Who::Owner) => Vec::from_iter(
                scope.parties().find_map(|party| world.object_of(party)?.owner).map(Party::Npc),
            ),
            Some(Who::Witnesses) => {
                let at = world.area_of(doer).at;
                let in_sight = self.nav.field_of_view(at, WITNESS_RANGE as i32);
                let near = self.crowd.near(at, WITNESS_RANGE).filter(|&(_, stood)| in_sight.contains(stood));
                near.map(|(id, _)| Party::Npc(id)).filter(|&party| party != doer).collect()
            }
        }
    }

    /// What a party stands for, to a verb: a team for its members, an NPC for its tile, and so on.
    fn as_subject(&self, party: Party, subject: Subject, filter: &Filter, scope: &Scope) -> Vec<Party> {
        let (world, at) = (&self.world, self.world.area_of(party).at);
        match (subject, party) {
            (Subject::Holder, _)
            | (Subject::Only(Sort::Npc), Party::Npc(_))
            | (Subject::Only(Sort::Object), Party::Object(_)) => vec![party],
            (Subject::Only(Sort::Tile), _) => vec![Party::Tile(at)],
            (Subject::Only(Sort::Npc), Party::Team(team)) => {
                let counted =
                    world.on_team(team).filter(|(_, npc)| npc.is_member() || !filter.membership.is_empty());
                counted.map(|(id, _)| Party::Npc(id)).collect()
            }
            (Subject::Only(Sort::Npc), _) => Vec::new(),
            (Subject::Only(Sort::Object), Party::Team(team)) => {
                let owned = world.state.objects.iter().filter(|(_, object)| object.team == Some(team));
                owned.map(|(id, object)| Party::Object(object.spot(id, &world.rules))).collect()
            }
            (Subject::Only(Sort::Object), _) => {
                Vec::from_iter(world.index.occupant(at).and_then(|id| world.party_of(id)))
            }
            (Subject::Team, _) => {
                let team = if party == scope.doer { scope.team } else { world.team_of(party) };
                vec![Party::Team(team.unwrap_or(TeamId::PLAYER))]
            }
        }
    }

    /// All of one sort that fit, within so many tiles of `centre`. An NPC or an object is not near itself.
    pub(super) fn around(
        &mut self,
        centre: Party,
        reach: u32,
        sort: Sort,
        filter: &Filter,
        scope: &Scope,
        rule: &str,
    ) -> Vec<Party> {
        let middle = self.world.area_of(centre);
        let area: Rect = middle.grown(reach as i32).clipped(self.world.size());
        if !self.afford(area.size.area() * budget::LOOK / 2, rule) {
            return Vec::new();
        }
        let world = &self.world;
        let mut all: Vec<Party> = match sort {
            Sort::Npc => self.npcs_in(area).into_iter().map(Party::Npc).collect(),
            Sort::Tile => area.tiles().map(Party::Tile).collect(),
            Sort::Object => {
                let mut ids = Vec::from_iter(area.tiles().filter_map(|at| world.index.occupant(at)));
                ids.sort_unstable();
                ids.dedup();
                ids.into_iter().filter_map(|id| world.party_of(id)).collect()
            }
        };
        let in_sight =
            filter.in_sight.then(|| self.nav.field_of_view(middle.at, reach.min(Filter::FARTHEST) as i32));
        all.retain(|&party| {
            (party != centre || sort == Sort::Tile || reach == 0)
                && in_sight.as_ref().is_none_or(|view| view.contains(world.area_of(party).nearest(middle.at)))
        });
        self.fitting(all, filter, scope, rule)
    }

    fn fitting(&mut self, mut parties: Vec<Party>, filter: &Filter, scope: &Scope, rule: &str) -> Vec<Party> {
        let is_afforded = self.afford(parties.len() * budget::LOOK, rule);
        parties.retain(|&party| is_afforded && self.fits(party, filter, scope));
        parties
    }

    fn fits(&self, party: Party, filter: &Filter, scope: &Scope) -> bool {
        let (world, area) = (&self.world, self.world.area_of(party));
        let kind_at = |at| {
            world.object_at(at).filter(|(_, object)| object.site.is_none()).map(|(_, object)| object.kind)
        };
        let has = |at: Pos, feature: &Feature| match *feature {
            Feature::Terrain(terrain) => world.state.terrain.get(at) == Some(&terrain),
            Feature::Object(kind) => kind_at(at) == Some(kind),
        };
        let (kind, own) = (
            party.spot().map(|spot| spot.kind).or_else(|| kind_at(area.at)),
            scope.team.unwrap_or(TeamId::PLAYER),
        );
        let relation = || world.team_of(party).map(|team| world.state.relations.between(own, team));
        let is_on_side = match (filter.side, party) {
            (Side::Any, _) => true,
            (side, Party::Npc(id)) => {
                world.state.relations.is_on(side, own, world.npc(id).kind, world.npc(id).team, &world.rules)
            }
            (Side::Own, _) => world.team_of(party) == Some(own),
            (Side::Other, _) => relation() != Some(Relation::Friendly),
            (Side::Hostile, _) => relation() == Some(Relation::Hostile),
        };
        is_on_side
            && world.object_of(party).is_none_or(|object| object.site.is_none())
            && party.npc().is_none_or(|id| world.npc(id).membership.is_among(&filter.membership))
            && filter.bond.is_none_or(|bond| {
                scope
                    .doer
                    .npc()
                    .zip(party.npc())
                    .is_some_and(|(me, other)| world.npc(me).bonds.contains(&(other, bond)))
            })
            && (filter.objects.is_empty() || kind.is_some_and(|kind| filter.objects.contains(&kind)))
            && (filter.terrain.is_empty() || filter.terrain.contains(&world.state.terrain[area.at]))
            && (filter.beside.is_empty()
                || area
                    .tiles()
                    .flat_map(Pos::sides)
                    .any(|at| !area.contains(at) && filter.beside.iter().any(|it| has(at, it))))
            && (filter.when.is_empty() || filter.when.matches(&self.tags_of(party)))
    }
}
