//! All that the colony owns: how much, how that has changed, and where it is.

use std::collections::{BTreeMap, VecDeque};

use crate::base::text::spaced;
use crate::base::{Id, Pos, TICKS_PER_DAY, Tick};
use crate::rules::GoodsId;
use crate::world::{IndexKey, Priority, TeamId, World};

/// What the colony owned at each of the last few days' hours. Goods go by name, since a reload may number
/// them differently.
#[derive(Clone, Default)]
pub struct StockHistory(VecDeque<(Tick, BTreeMap<String, i64>)>);

impl StockHistory {
    const EVERY: u32 = 60;
    const MOST: usize = 8 * 24;
    const SHOWN: u32 = 2 * TICKS_PER_DAY;

    pub fn note(&mut self, world: &World) {
        if self.0.back().is_some_and(|&(last, _)| world.now().0 / Self::EVERY <= last.0 / Self::EVERY) {
            return;
        }
        let owned =
            world.rules.goods.ids().map(|goods| (goods, owned(world, goods))).filter(|&(_, count)| count > 0);
        self.0.push_back((
            world.now(),
            owned.map(|(goods, count)| (world.rules.names.goods[goods].to_owned(), count)).collect(),
        ));
        self.0.drain(..self.0.len().saturating_sub(Self::MOST));
    }

    pub fn until(&self, tick: Tick) -> Self {
        Self(self.0.iter().filter(|(when, _)| *when <= tick).cloned().collect())
    }

    fn of(&self, name: &str, now: Tick) -> Vec<i64> {
        let recent = self.0.iter().filter(|(when, _)| now.since(*when) < Self::SHOWN);
        recent.map(|(_, owned)| owned.get(name).copied().unwrap_or(0)).collect()
    }
}

fn owned(world: &World, goods: GoodsId) -> i64 {
    world.index.owned(TeamId::PLAYER, goods, &world.rules)
}

#[derive(Clone, Debug)]
pub struct Stock {
    pub goods: GoodsId,
    pub owned: i64,
    pub target: u32,
    pub priority: Priority,
    /// The amount owned each hour, oldest first. This, `places` and `at` are filled in only if the request
    /// asks for them.
    pub history: Vec<i64>,
    /// How many are in each kind of store, the most first.
    pub places: Vec<(String, i64)>,
    /// The store that has the most.
    pub at: Option<Pos>,
}

impl Stock {
    /// Tags first, then items.
    pub(super) fn all(world: &World, history: Option<&StockHistory>) -> Vec<Self> {
        let rules = &world.rules;
        let (items, tags): (Vec<GoodsId>, Vec<GoodsId>) =
            rules.goods.ids().partition(|goods| goods.index() < rules.items.len());
        let stock = |goods| {
            let target =
                world.state.teams[TeamId::PLAYER].targets.iter().find(|target| target.goods == goods);
            let (places, at) = if history.is_some() { places(world, goods) } else { (Vec::new(), None) };
            Self {
                goods,
                owned: owned(world, goods),
                target: target.map_or(0, |target| target.count),
                priority: target.map(|target| target.priority).unwrap_or_default(),
                history: history
                    .map(|history| history.of(&rules.names.goods[goods], world.now()))
                    .unwrap_or_default(),
                places,
                at,
            }
        };
        tags.into_iter().chain(items).map(stock).collect()
    }

    /// The change in the amount owned since this time yesterday, or since the history begins.
    pub fn change(&self) -> i64 {
        self.history.get(self.history.len().saturating_sub(25)).map_or(0, |then| self.owned - then)
    }
}

fn places(world: &World, goods: GoodsId) -> (Vec<(String, i64)>, Option<Pos>) {
    let (rules, mut by_kind, mut fullest) = (&world.rules, BTreeMap::new(), None);
    for item in rules.items_of(goods) {
        let stores = world.index.list(TeamId::PLAYER, IndexKey::Holding(item));
        for store in stores.into_iter().filter_map(|id| world.object(id)).filter(|it| it.is_container(rules))
        {
            *by_kind.entry(store.kind).or_default() += i64::from(store.holds.count(item));
            fullest = fullest.max(Some((store.holds.count(item), store.at)));
        }
    }
    let carried = owned(world, goods) - by_kind.values().sum::<i64>();
    let stored = by_kind.into_iter().map(|(kind, count)| (spaced(&rules.kinds[kind].name), count));
    let mut places = Vec::from_iter(stored.chain((carried > 0).then(|| ("pack".to_owned(), carried))));
    places.sort_by_key(|&(_, count)| -count);
    (places, fullest.map(|(_, at)| at))
}
