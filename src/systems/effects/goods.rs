//! Effects that make, destroy and exchange items.

use std::sync::Arc;

use super::Doing;
use crate::base::text::capitalised;
use crate::rules::{Effect, GoodsId, Input, ItemId, Partner, Rules, Terms, Who};
use crate::systems::Scene;
use crate::systems::holdings::{at_hand, take};
use crate::world::{Cause, Event, Holder, Inventory, Party, Scope, TeamId, Trade};

/// Effects add no more of an item to a pile that has this many.
const MOST_IN_A_PILE: u32 = 1_000_000;

/// What each side of an exchange hands over.
pub struct Deal {
    pub gave: Inventory,
    pub got: Inventory,
    partner: Option<Party>,
}

fn worth(items: &Inventory, rules: &Rules) -> f32 {
    items.iter().map(|(item, count)| rules.items[item].price * count as f32).sum()
}

impl Scene {
    fn multiplied<T: Copy>(&self, amounts: &[(T, u32)], times: &Input, scope: &Scope) -> Vec<(T, u32)> {
        let times = self.read_in(scope, times);
        // Nothing becomes free by being rounded.
        let least = u32::from(times > 0.0);
        let scaled = |&(what, count): &(T, u32)| {
            (what, ((count as f32 * times).round() as u32).clamp(least, MOST_IN_A_PILE))
        };
        amounts.iter().map(scaled).filter(|&(_, count)| count > 0).collect()
    }

    /// Who makes an exchange, where that is one party that can be told beforehand.
    pub fn trader(&self, effect: &Effect, scope: &Scope) -> Option<Party> {
        match effect.aim.who {
            _ if effect.aim.at.is_some() || effect.aim.filter.within.is_some() => None,
            None | Some(Who::Doer) => Some(scope.doer),
            Some(Who::Target) => scope.target,
            Some(Who::New) => scope.made,
            Some(Who::Team) => scope.team.map(Party::Team),
            Some(Who::Colony) => Some(Party::Team(TeamId::PLAYER)),
            Some(Who::Both | Who::Witnesses | Who::Owner | Who::Liar) => None,
        }
    }

    /// What would change hands, or what is lacking, in words that follow "it needs".
    pub fn deal(&self, terms: &Terms, party: Party, scope: &Scope) -> Result<Deal, String> {
        let (world, rules) = (&self.world, &self.world.rules);
        let partner = terms.with.map(|with| match with {
            Partner::Doer => Some(scope.doer),
            Partner::Target => scope.target,
            Partner::Team => scope.team.map(Party::Team),
            Partner::Colony => Some(Party::Team(TeamId::PLAYER)),
        });
        let is_there = |side: Party| match side {
            Party::Npc(id) => world.npc(id).is_alive(),
            Party::Object(_) => world.object_of(side).is_some(),
            Party::Tile(_) | Party::Team(_) => true,
        };
        let is_partner = |&other: &Party| other != party && is_there(other);
        let partner =
            partner.map(|found| found.filter(is_partner).ok_or("someone to trade with")).transpose()?;
        let supply = |from: Party, wanted: &[(GoodsId, u32)]| {
            let (found, lacking) =
                at_hand(world, from, if from == party { partner } else { Some(party) }, wanted);
            match lacking {
                None => Ok(found),
                Some((goods, count)) if from == Party::Team(TeamId::PLAYER) => {
                    let found = found.count_of(goods, rules);
                    Err(format!("{}, and the colony has {found}", rules.counted(goods, count)))
                }
                Some((goods, count)) => {
                    Err(format!("{} to have {}", world.name_of(from), rules.counted(goods, count)))
                }
            }
        };
        let mut gave = supply(party, &self.multiplied(&terms.gives, &terms.times, scope))?;
        let mut got = Inventory::from_iter(self.multiplied(&terms.gets, &terms.times, scope));
        if let Some(money) = terms.pays_in {
            // Against rounding, since a price such as 0.1 is not exact.
            const SLACK: f32 = 1e-4;
            let owed = |items| {
                (worth(items, rules) * terms.rate / rules.items[money].price).min(MOST_IN_A_PILE as f32)
            };
            match terms.gives.is_empty() {
                true => gave = supply(party, &[(money.into(), (owed(&got) - SLACK).ceil() as u32)])?,
                false => got = Inventory::from_iter([(money, (owed(&gave) + SLACK) as u32)]),
            }
        }
        if let Some(partner) = partner {
            supply(partner, &Vec::from_iter(got.iter().map(|(item, count)| (item.into(), count))))?;
        }
        Ok(Deal { gave, got, partner })
    }
}

impl Doing<'_> {
    /// What a party has no room for is left on the ground there, as `team`'s.
    pub(super) fn give(&mut self, to: Party, team: Option<TeamId>, item: ItemId, count: u32, cause: Cause) {
        let world = &mut self.scene.world;
        let rules = Arc::clone(&world.rules);
        let (holder, room) = match (to, world.object_of(to)) {
            (Party::Npc(id), _) if world.npc(id).is_alive() => {
                (Some(Holder::Npc(id)), world.npc(id).room(&rules) / rules.items[item].size)
            }
            (Party::Object(spot), Some(object)) => {
                let room = match rules.kinds[object.kind].harvest {
                    // No more grows on a plant that is full.
                    Some(harvest) if harvest.item == item && cause == Cause::Gained => {
                        let room = harvest.count.saturating_sub(object.holds.count(item));
                        return world.create(Holder::Object(spot.object), item, count.min(room), cause);
                    }
                    _ => object
                        .room_for(item, &rules)
                        .min(MOST_IN_A_PILE.saturating_sub(object.holds.count(item))),
                };
                (Some(Holder::Object(spot.object)), room)
            }
            _ => (None, 0),
        };
        holder.into_iter().for_each(|holder| world.create(holder, item, count.min(room), cause));
        if count <= room {
            return;
        }
        let from = world.area_of(to).at;
        let pile = world.pile_near(from, world.team_of(to).or(team));
        let pile = pile.and_then(|id| world.object(id).map(|pile| (id, pile.at, pile.holds.count(item))));
        if let Some((id, _, held)) = pile {
            world.create(
                Holder::Object(id),
                item,
                (count - room).min(MOST_IN_A_PILE.saturating_sub(held)),
                cause,
            );
        }
        self.scene.charge_for_search(from, pile.map(|(_, at, _)| at), &self.effect.rule);
    }

    pub(super) fn gain(&mut self, items: &[(ItemId, u32)]) -> Option<()> {
        let rules = Arc::clone(&self.scene.world.rules);
        for &(item, count) in items {
            self.give(self.party, self.scope.team, item, count, Cause::Gained);
            let (name, load) = (&rules.items[item].name, rules.items[item].counted(count));
            match self.party {
                Party::Tile(_) => self.report_as(
                    name,
                    count,
                    format!("{} left {load}", self.scene.world.name_of(self.scope.doer)),
                ),
                _ => self.report(name, count, &format!("gained {load}")),
            };
        }
        Some(())
    }

    pub(super) fn lose(&mut self, goods: &[(GoodsId, u32)], times: &Input) -> Option<()> {
        let goods = &self.scene.multiplied(goods, times, self.scope);
        let (rules, lost) =
            (Arc::clone(&self.scene.world.rules), at_hand(&self.scene.world, self.party, None, goods).0);
        take(&mut self.scene.world, self.party, None, &lost, Cause::Forfeited);
        lost.iter().try_for_each(|(item, count)| {
            self.report(&rules.items[item].name, count, &format!("lost {}", rules.items[item].counted(count)))
        })
    }

    pub(super) fn keep(&mut self, goods: &[(GoodsId, u32)]) -> Option<()> {
        let (id, rules) = (self.living()?, Arc::clone(&self.scene.world.rules));
        for (item, count) in at_hand(&self.scene.world, self.party, None, goods).0.iter() {
            let npc = self.scene.world.npc_mut(id);
            npc.belongings
                .add(item, count.min(npc.pack.count(item).saturating_sub(npc.belongings.count(item))));
            self.report(
                &rules.items[item].name,
                count,
                &format!("keeps {}", rules.items[item].counted(count)),
            );
        }
        Some(())
    }

    /// Says whether it was made. Between two on the map, what one loses the other gains, so the accounts do not move.
    pub(super) fn exchange(&mut self, terms: &Terms) -> bool {
        let Ok(Deal { gave, got, partner }) = self.scene.deal(terms, self.party, self.scope) else {
            return false;
        };
        let party = self.party;
        take(&mut self.scene.world, party, partner, &gave, Cause::Traded);
        if let Some(partner) = partner {
            take(&mut self.scene.world, partner, Some(party), &got, Cause::Traded);
            gave.iter().for_each(|(item, count)| self.give(partner, None, item, count, Cause::Traded));
        }
        got.iter().for_each(|(item, count)| self.give(party, None, item, count, Cause::Traded));
        let world = &mut self.scene.world;
        let rules = &world.rules;
        let named = |items: &Inventory| {
            items.iter().map(|(item, count)| (rules.items[item].name.clone(), count)).collect()
        };
        let listed =
            |items: &Inventory| if items.is_empty() { "nothing".to_owned() } else { items.describe(rules) };
        let to = partner.map_or(String::new(), |partner| format!(" to {}", world.name_of(partner)));
        let in_return = if got.is_empty() { String::new() } else { format!(", and got {}", listed(&got)) };
        let trade = Trade {
            team: world.team_of(party),
            npc: party.npc(),
            with: partner.map(|partner| match partner {
                Party::Team(team) => world.state.teams[team].name.clone(),
                Party::Object(spot) => rules.kinds[spot.kind].name.clone(),
                Party::Npc(_) | Party::Tile(_) => world.name_of(partner),
            }),
            gave: named(&gave),
            got: named(&got),
            at: world.area_of(party).at,
            text: capitalised(&format!("{} gave {}{to}{in_return}.", world.name_of(party), listed(&gave))),
            is_news: [Some(party), partner]
                .into_iter()
                .flatten()
                .any(|side| world.team_of(side) == Some(TeamId::PLAYER)),
        };
        world.emit(Event::Traded(Box::new(trade)));
        true
    }
}
