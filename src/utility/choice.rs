//! Choosing among scored options: tiers first, then chances, then one roll.

use serde::Serialize;
use smallvec::SmallVec;

/// How scores become chances within a tier.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    Best,
    /// Chance in proportion to score.
    #[default]
    Weighted,
    /// Weighted among the best few.
    Top,
    /// Weighted among those within a share of the best.
    Percentile,
    /// Chance in proportion to e^(score / temperature).
    Softmax,
}

impl Method {
    pub const NAMED: [(&str, Self); 5] = [
        ("best", Self::Best),
        ("weighted", Self::Weighted),
        ("top", Self::Top),
        ("percentile", Self::Percentile),
        ("softmax", Self::Softmax),
    ];
}

/// Only the highest tier that has any option takes part in a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Tier {
    LastResort,
    Normal,
    Urgent,
}

/// Whether an option is in the draw, and if not, why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    InDraw,
    /// Taken out by the caller.
    Withdrawn,
    Vetoed,
    BelowMinimum,
    /// A better option of the same group stands for it.
    Represented,
    /// Another option is in this higher tier.
    Outranked(Tier),
    /// The method considers only better options.
    Outscored,
    /// The caller has picked another, with no draw.
    PassedOver,
}

/// One option in a draw. [`Selector::settle`] fills in its standing and its chance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    /// Options of one group share one chance, so a group gains nothing by being large.
    pub group: usize,
    /// The score before bonuses. It alone decides the tier, and whether the minimum is met.
    pub base: f32,
    pub score: f32,
    pub tier: Tier,
    pub standing: Standing,
    pub chance: f32,
}

impl Entry {
    const INDEX_BITS: u64 = (1 << 18) - 1;

    /// Lowest for the best: by tier, by score, by group and then by index. Whole numbers sort several times
    /// as fast as entries do, and the bits of a score that is not negative sort as it does.
    fn sort_key(&self, index: usize) -> u64 {
        let worth = (!(self.tier as u64) << 62) | (u64::from(!self.score.max(0.0).to_bits()) << 30);
        worth | (self.group as u64) << Self::INDEX_BITS.count_ones() | index as u64
    }

    /// Whether it takes part in the ranking: it is not withdrawn, vetoed or below the minimum.
    pub fn is_ranked(&self) -> bool {
        !matches!(self.standing, Standing::Withdrawn | Standing::Vetoed | Standing::BelowMinimum)
    }
}

/// The settings for choosing among scored options.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Selector {
    pub method: Method,
    /// An option whose base is below this is left out of the draw.
    pub minimum: f32,
    /// An option whose base is at least this is in the urgent tier.
    pub urgent: f32,
    /// How many [`Method::Top`] keeps.
    pub top: usize,
    /// How far below the best [`Method::Percentile`] reaches, as a share of the best.
    pub share: f32,
    /// For [`Method::Softmax`]: the higher it is, the more even the chances.
    pub temperature: f32,
}

impl Selector {
    /// Makes the entry for an option, in the tier that its base calls for.
    pub fn enter(&self, group: usize, base: f32, score: f32, last_resort: bool) -> Entry {
        let tier = match last_resort {
            true => Tier::LastResort,
            false if base >= self.urgent => Tier::Urgent,
            false => Tier::Normal,
        };
        Entry { group, base, score, tier, standing: Standing::InDraw, chance: 0.0 }
    }

    /// Whether an entry is not withdrawn, vetoed or below the minimum.
    pub fn admits(&self, entry: &Entry) -> bool {
        entry.standing != Standing::Withdrawn && entry.base > 0.0 && entry.base >= self.minimum
    }

    /// The entry that would stand for a group in a draw.
    pub fn best_of(&self, entries: &[Entry], group: usize) -> Option<usize> {
        let members = entries.iter().enumerate().filter(|(_, it)| it.group == group && self.admits(it));
        members.min_by_key(|(index, it)| it.sort_key(*index)).map(|(index, _)| index)
    }

    /// Sets every entry's standing and chance. Ties go to the earlier group, and then to the earlier entry.
    pub fn settle(&self, entries: &mut [Entry]) {
        let mut ranked: SmallVec<[u64; 32]> = SmallVec::new();
        for (index, entry) in entries.iter_mut().enumerate() {
            entry.chance = 0.0;
            match entry.standing {
                Standing::Withdrawn => {}
                _ if entry.base <= 0.0 => entry.standing = Standing::Vetoed,
                _ if entry.base < self.minimum => entry.standing = Standing::BelowMinimum,
                _ => ranked.push(entry.sort_key(index)),
            }
        }
        ranked.sort_unstable();
        let ranked = ranked.iter().map(|&key| (key & Entry::INDEX_BITS) as usize);
        let Some(best) = ranked.clone().next().map(|index| entries[index]) else { return };

        let group_count = entries.iter().map(|entry| entry.group + 1).max().unwrap_or(0);
        let mut is_seen: SmallVec<[bool; 128]> = SmallVec::from_elem(false, group_count);
        let (mut place, mut total) = (0, 0.0);
        for index in ranked.clone() {
            let entry = &mut entries[index];
            if std::mem::replace(&mut is_seen[entry.group], true) {
                entry.standing = Standing::Represented;
                continue;
            }
            entry.standing = if entry.tier < best.tier {
                Standing::Outranked(best.tier)
            } else if let Some(odds) = self.odds(place, entry.score, best.score) {
                entry.chance = odds;
                total += odds;
                Standing::InDraw
            } else {
                Standing::Outscored
            };
            place += 1;
        }
        ranked.for_each(|index| entries[index].chance /= total);
    }

    /// After [`Self::settle`], leaves out each option whose chance is less than `share` of the greatest.
    pub(crate) fn drop_long_shots(entries: &mut [Entry], share: f32) {
        let least = share * entries.iter().map(|it| it.chance).fold(0.0, f32::max);
        for entry in entries.iter_mut().filter(|it| it.standing == Standing::InDraw && it.chance < least) {
            (entry.standing, entry.chance) = (Standing::Outscored, 0.0);
        }
        let total: f32 = entries.iter().map(|it| it.chance).sum();
        entries.iter_mut().filter(|it| it.chance > 0.0).for_each(|it| it.chance /= total);
    }

    /// After [`Self::settle`], shares the chance of each group among its options, by the same method.
    pub fn share_within_groups(&self, entries: &mut [Entry]) {
        let leaders = Vec::from_iter((0..entries.len()).filter(|&index| entries[index].chance > 0.0));
        for leader in leaders {
            let Entry { group, tier, score: best, chance, .. } = entries[leader];
            let is_rival =
                |it: &Entry| (it.group, it.tier, it.standing) == (group, tier, Standing::Represented);
            let mut members = Vec::from_iter(
                (0..entries.len()).filter(|&index| index == leader || is_rival(&entries[index])),
            );
            members.sort_by_key(|&index| entries[index].sort_key(index));
            let odds = members
                .iter()
                .enumerate()
                .filter_map(|(place, &index)| Some((index, self.odds(place, entries[index].score, best)?)));
            let odds = Vec::from_iter(odds);
            let total: f32 = odds.iter().map(|&(_, odds)| odds).sum();
            for (index, odds) in odds {
                (entries[index].standing, entries[index].chance) = (Standing::InDraw, chance * odds / total);
            }
        }
    }

    /// The relative weight of the option at `place` in the ranking, or `None` if the method leaves it out.
    fn odds(&self, place: usize, score: f32, best: f32) -> Option<f32> {
        match self.method {
            Method::Best => (place == 0).then_some(1.0),
            Method::Weighted => Some(score),
            Method::Top => (place < self.top).then_some(score),
            Method::Percentile => (score >= best * (1.0 - self.share)).then_some(score),
            // Measured from the best, so that the power cannot overflow.
            Method::Softmax => Some(libm::expf((score - best) / self.temperature)),
        }
    }

    /// The share of its odds that an option keeps when its score falls. Only a new draw can tell whether it is still best.
    pub(crate) fn share_kept(&self, before: f32, after: f32) -> f32 {
        match self.method {
            Method::Best => 0.0,
            Method::Weighted | Method::Top | Method::Percentile => after / before,
            Method::Softmax => libm::expf((after - before) / self.temperature),
        }
    }

    /// The entry that a roll between 0 and 1 lands on, after [`Self::settle`].
    pub fn draw(entries: &[Entry], mut roll: f32) -> Option<usize> {
        let mut landed = None;
        for (index, entry) in entries.iter().enumerate().filter(|(_, entry)| entry.chance > 0.0) {
            landed = Some(index);
            roll -= entry.chance;
            if roll < 0.0 {
                break;
            }
        }
        landed
    }
}
