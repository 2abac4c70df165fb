//! Where the player can buy and sell, at prices that move.

use super::ItemId;
use super::declare::*;
use super::inputs::{Input, input_or_number};
use super::requirements::{Requirement, requirements};
use crate::base::text::{capitalised, spaced};

table! {
    /// Somewhere to [buy and sell](effects.md#markets). Its goods and its money come from beyond the map.
    #[derive(Debug)]
    pub struct Market("Market") {
        /// A heading of a few words. Left out, it is the name.
        title: String = text().or_empty(),
        /// A line that the screen shows.
        about: String = text().or_empty(),
        /// It is open while all of these hold.
        requires: Vec<Requirement> = requirements(),
        /// What is paid.
        money: ItemId = item().required(),
        /// What it will buy. Each item's `price` is multiplied by this.
        buys: Vec<(ItemId, Input)> = item().to(input_or_number()).or_empty(),
        /// What it will sell, in the same way.
        sells: Vec<(ItemId, Input)> = item().to(input_or_number()).or_empty(),
        /// The share that it adds to what it asks, and takes from what it offers.
        margin: Input = input_or_number().or(0.2),
        /// Buying this much of an item, counted by its `price`, doubles what is asked. Selling as much halves what is offered.
        depth: f32 = number_in(1.0..=1e6).or(100),
        /// The ticks in which half of that wears off.
        recovery: u32 = positive().or(14_400),
        /// Each day, each price is up to this share higher or lower by chance.
        drift: f32 = number_in(0.0..=0.9).or(0),
    }
    derived { name: String, }
}

impl Market {
    /// An item that can be bought and sold straight back at a gain, as far as plain numbers show.
    fn endless_profit(&self) -> Option<ItemId> {
        let number = |input: &Input| if let &Input::Constant(value) = input { Some(value) } else { None };
        let margin = number(&self.margin)?;
        self.buys.iter().find_map(|(item, paid)| {
            let (_, asked) = self.sells.iter().find(|(sold, _)| sold == item)?;
            (number(paid)? * (1.0 - margin) > number(asked)? * (1.0 + margin)).then_some(*item)
        })
    }

    pub(super) fn define(entry: &Entry, cx: &Context) -> Option<Self> {
        let read = Self::read_entry(entry, cx)?;
        if read.buys.iter().chain(&read.sells).any(|&(item, _)| item == read.money) {
            entry
                .body
                .peek("money")?
                .error("a market cannot trade its own money", "take it out of `buys` and `sells`");
        }
        if let Some(item) = read.endless_profit() {
            entry.body.peek("buys")?.warn(
                format!(
                    "this market pays more for `{}` than it asks, so money can be made without end",
                    &cx.names.items[item]
                ),
                "lower its figure under `buys`, or raise the `margin`",
            );
        }
        let title = if read.title.is_empty() { capitalised(&spaced(&entry.name)) } else { read.title };
        Some(Self { name: entry.name.clone(), title, ..read })
    }
}
