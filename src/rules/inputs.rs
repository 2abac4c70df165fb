//! Inputs: the named readings that considerations score, built in or defined by authors.

use super::compile::{Context, Entry};
use super::source::{Fields, Value};
use super::*;

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Constant(f32),
    Gauge(GaugeId),
    Forecast(GaugeId),
    /// The forecast for when the candidate would be finished.
    ForecastAtFinish(GaugeId),
    Urgency(GaugeId),
    HasItem(GoodsId),
    ItemCount(GoodsId),
    PackFill,
    Tag(Bits),
    TraitStrength(TraitId),
    Personality(usize),
    Knows(KindId),
    DistanceTo(KindId),
    /// Whether a room with this tag is within reach.
    RoomWith(Bits),
    Threat,
    ThreatDistance,
    Hour,
    Day,
    Year,
    DaysUntil(SeasonId),
    DaysIn(SeasonId),
    Colony(ColonyInput),
    Stock(GoodsId),
    TimeToFinish,
    Target(TargetInput),
    Derived(DerivedId),
}

/// A reading of the candidate's target, as it is believed to be.
#[derive(Clone, Debug, PartialEq)]
pub enum TargetInput {
    Exists,
    Distance,
    Count,
    /// Ticks since the belief about it was known to be true.
    Staleness,
    Crowding,
    Shortfall,
    Effect(GaugeId),
    Tag(Bits),
    Goal(GoalId),
    Moving,
    Opinion,
    Bond(BondId),
    Reserve,
    /// Whether the place has this tag; without a target, the NPC's own place.
    Place(Bits),
}

/// A count over a whole team, of what its player can see on the dashboard.
#[derive(Clone, Debug, PartialEq)]
pub enum ColonyInput {
    People,
    Tagged(Bits),
    Deaths,
    Mean(GaugeId),
    /// What all that it owns would do for a motive.
    Supply(GaugeId),
    Built(KindId),
    /// Built, or still a site.
    Ordered(KindId),
    /// Built, and in a room.
    Indoors(KindId),
    OrderedIndoors(KindId),
    Sites,
    StockTarget(GoodsId),
}

impl ColonyInput {
    /// The outer `None` is for a name that is not one of these.
    fn parse(name: &str, argument: Option<&str>, written: Value, names: &Vocabulary) -> Option<Option<Self>> {
        let (kind, gauge) =
            (|name| names.kinds.read_part(written, name), |name| names.gauges.read_part(written, name));
        Some(match (name.strip_prefix("colony.")?, argument) {
            ("people", None) => Some(Self::People),
            ("tagged", Some(tag)) => names.tags_under(written, tag).map(Self::Tagged),
            ("deaths", None) => Some(Self::Deaths),
            ("mean", Some(name)) => gauge(name).map(Self::Mean),
            ("supply", Some(name)) => gauge(name).map(Self::Supply),
            ("built", Some(name)) => kind(name).map(Self::Built),
            ("ordered", Some(name)) => kind(name).map(Self::Ordered),
            ("indoors", Some(name)) => kind(name).map(Self::Indoors),
            ("ordered_indoors", Some(name)) => kind(name).map(Self::OrderedIndoors),
            ("sites", None) => Some(Self::Sites),
            ("target", Some(name)) => names.goods.read_part(written, name).map(Self::StockTarget),
            _ => return None,
        })
    }
}

/// Every built-in input; a colon marks one that takes an argument.
pub const BUILT_IN: [&str; 49] = [
    "motive:",
    "stat:",
    "forecast:",
    "forecast_at_finish:",
    "urgency:",
    "has_item:",
    "item_count:",
    "pack_fill",
    "tag:",
    "trait:",
    "personality:",
    "knows:",
    "distance_to:",
    "room_with:",
    "threat",
    "hour",
    "stock:",
    "time_to_finish",
    "target.exists",
    "target.distance",
    "target.count",
    "target.staleness",
    "target.crowding",
    "target.shortfall",
    "target.effect:",
    "target.tag:",
    "target.goal:",
    "target.moving",
    "target.opinion",
    "target.bond:",
    "target.reserve",
    "target.place:",
    "threat_distance",
    "day",
    "year",
    "days_until:",
    "days_in:",
    "colony.people",
    "colony.tagged:",
    "colony.deaths",
    "colony.mean:",
    "colony.supply:",
    "colony.built:",
    "colony.ordered:",
    "colony.indoors:",
    "colony.ordered_indoors:",
    "colony.sites",
    "colony.target:",
    "constant:",
];

impl Input {
    /// An input's name, or a plain number.
    pub(super) fn read(value: Value, cx: &Context) -> Option<Self> {
        if value.is_text() {
            Self::parse(&value.folded()?, value, cx)
        } else {
            value.number().map(Self::Constant)
        }
    }

    /// Reads `name` or `name:argument`. Problems are reported at `written`.
    pub(super) fn parse(text: &str, written: Value, cx: &Context) -> Option<Self> {
        match text.strip_prefix("personality:") {
            Some(axis) => cx.axis(axis.trim().to_owned(), written).map(Self::Personality),
            None => Self::parse_named(text, written, cx.names),
        }
    }

    /// As [`Self::parse`], for use once the rules are complete and can gain no new axis.
    pub fn parse_named(text: &str, written: Value, names: &Vocabulary) -> Option<Self> {
        let (name, argument) =
            text.split_once(':').map_or((text, None), |(name, rest)| (name.trim(), Some(rest.trim())));
        let gauge = |name| names.gauges.read_part(written, name);
        let goods = |name| names.goods.read_part(written, name);
        // The author's own comes first, so that a later version can add built-in inputs freely.
        if let Some(own) = names.derived.find(name).filter(|_| argument.is_none()) {
            return Some(Self::Derived(own));
        }
        if let Some(input) = ColonyInput::parse(name, argument, written, names) {
            return input.map(Self::Colony);
        }
        Some(match (name, argument) {
            ("motive", Some(name)) => Self::Gauge(names.gauge_part(written, name, true)?),
            ("stat", Some(name)) => Self::Gauge(names.gauge_part(written, name, false)?),
            ("forecast", Some(name)) => Self::Forecast(gauge(name)?),
            ("forecast_at_finish", Some(name)) => Self::ForecastAtFinish(gauge(name)?),
            ("urgency", Some(name)) => Self::Urgency(names.gauge_part(written, name, true)?),
            ("has_item", Some(name)) => Self::HasItem(goods(name)?),
            ("item_count", Some(name)) => Self::ItemCount(goods(name)?),
            ("pack_fill", None) => Self::PackFill,
            ("tag", Some(tag)) => Self::Tag(names.tags_under(written, tag)?),
            ("trait", Some(name)) => Self::TraitStrength(names.traits.read_part(written, name)?),
            ("knows", Some(name)) => Self::Knows(names.kinds.read_part(written, name)?),
            ("distance_to", Some(name)) => Self::DistanceTo(names.kinds.read_part(written, name)?),
            ("room_with", Some(tag)) => Self::RoomWith(names.tags_under(written, tag)?),
            ("threat", None) => Self::Threat,
            ("hour", None) => Self::Hour,
            ("threat_distance", None) => Self::ThreatDistance,
            ("day", None) => Self::Day,
            ("year", None) => Self::Year,
            ("days_until", Some(name)) => Self::DaysUntil(names.seasons.read_part(written, name)?),
            ("days_in", Some(name)) => Self::DaysIn(names.seasons.read_part(written, name)?),
            ("target.bond", Some(name)) => {
                Self::Target(TargetInput::Bond(names.bonds.read_part(written, name)?))
            }
            ("target.reserve", None) => Self::Target(TargetInput::Reserve),
            ("target.place", Some(tag)) => Self::Target(TargetInput::Place(names.tags_under(written, tag)?)),
            ("stock", Some(name)) => Self::Stock(goods(name)?),
            ("time_to_finish", None) => Self::TimeToFinish,
            ("target.exists", None) => Self::Target(TargetInput::Exists),
            ("target.distance", None) => Self::Target(TargetInput::Distance),
            ("target.count", None) => Self::Target(TargetInput::Count),
            ("target.staleness", None) => Self::Target(TargetInput::Staleness),
            ("target.crowding", None) => Self::Target(TargetInput::Crowding),
            ("target.shortfall", None) => Self::Target(TargetInput::Shortfall),
            ("target.effect", Some(name)) => Self::Target(TargetInput::Effect(gauge(name)?)),
            ("target.tag", Some(tag)) => Self::Target(TargetInput::Tag(names.tags_under(written, tag)?)),
            ("target.goal", Some(name)) => {
                Self::Target(TargetInput::Goal(names.goals.read_part(written, name)?))
            }
            ("target.moving", None) => Self::Target(TargetInput::Moving),
            ("target.opinion", None) => Self::Target(TargetInput::Opinion),
            ("constant", Some(number)) => match number.parse::<f32>() {
                Ok(number) if number.abs() <= Value::LARGEST => Self::Constant(number),
                _ => {
                    return written.refuse(
                        format!("`{number}` is not a number that can be used here"),
                        "write a plain number, such as constant:0.5",
                    );
                }
            },
            _ => return Self::refuse(name, argument.is_some(), written, names),
        })
    }

    fn refuse(name: &str, has_argument: bool, written: Value, names: &Vocabulary) -> Option<Self> {
        let known = BUILT_IN.iter().map(|input| input.trim_end_matches(':')).chain(names.derived.all());
        if !known.clone().any(|input| input == name) {
            let help = match names.gauges.find(name) {
                Some(gauge) if gauge.index() < names.motive_count => format!("did you mean `motive:{name}`?"),
                Some(_) => format!("did you mean `stat:{name}`?"),
                None => return written.unknown(format!("unknown input `{name}`"), name, known),
            };
            written.error(format!("unknown input `{name}`"), help);
        } else if has_argument {
            written.error(format!("the input `{name}` takes no argument"), format!("write `{name}` alone"));
        } else {
            written.error(format!("the input `{name}` needs an argument"), format!("write `{name}:NAME`"));
        }
        None
    }

    /// Whether `text` still lacks its argument, or takes one that needs no declaring.
    pub(super) fn is_open(text: &str) -> bool {
        BUILT_IN.contains(&format!("{text}:").as_str()) || text.starts_with("personality:")
    }

    /// The motive or stat that it reads, now or ahead.
    pub fn gauge(&self) -> Option<GaugeId> {
        match *self {
            Self::Gauge(id) | Self::Forecast(id) | Self::ForecastAtFinish(id) | Self::Urgency(id) => Some(id),
            _ => None,
        }
    }

    /// Whether two targets of one goal may read differently.
    pub fn depends_on_target(&self) -> bool {
        matches!(self, Self::Target(_) | Self::TimeToFinish | Self::ForecastAtFinish(_) | Self::Derived(_))
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub enum Operation {
    #[default]
    Sum,
    Difference,
    Product,
    Ratio,
    Least,
    Most,
    Mean,
}

/// An input that an author has made from others.
#[derive(Debug, Default)]
pub struct Derived {
    pub operation: Operation,
    /// Each as it is written, and as it is read.
    pub operands: Vec<(String, Input)>,
}

impl Derived {
    pub(super) fn read(name: &str, fields: &Fields, cx: &Context) -> Self {
        use Operation::*;
        const NAMED: [(&str, Operation); 7] = [
            ("sum", Sum),
            ("difference", Difference),
            ("product", Product),
            ("ratio", Ratio),
            ("min", Least),
            ("max", Most),
            ("mean", Mean),
        ];
        fields.text("about");
        if BUILT_IN.contains(&name) {
            fields
                .table
                .note(format!("this takes the place of the built-in input `{name}`, in the base rules too"));
        }
        let given: Vec<(Operation, Value)> =
            NAMED.iter().filter_map(|&(key, operation)| Some((operation, fields.get(key)?))).collect();
        let [(operation, list)] = given[..] else {
            let help = "give exactly one of: sum, difference, product, ratio, min, max, mean";
            fields.table.error("an input needs one operation", help);
            return Self::default();
        };
        if list.is_list() && list.list().is_empty() {
            list.error("this list is empty", "list at least one input or number");
        }
        let operand = |value: Value| match value.is_text() {
            true => value.folded().and_then(|text| Some((text.clone(), Input::parse(&text, value, cx)?))),
            false => value.number().map(|number| (number.to_string(), Input::Constant(number))),
        };
        Self { operation, operands: list.list().into_iter().filter_map(operand).collect() }
    }
}

impl Rules {
    /// The built-in inputs that a consideration comes down to, each once, with its name.
    pub fn raw_inputs<'a>(&'a self, consideration: &'a Consideration) -> Vec<(&'a str, &'a Input)> {
        let (mut pending, mut found) =
            (vec![(consideration.reads.as_str(), &consideration.input)], Vec::new());
        while let Some((name, input)) = pending.pop() {
            match *input {
                Input::Derived(id) => pending
                    .extend(self.derived[id].operands.iter().rev().map(|(name, it)| (name.as_str(), it))),
                Input::Constant(_) => {}
                _ if found.contains(&(name, input)) => {}
                _ => found.push((name, input)),
            }
        }
        found
    }
}

/// Refuses inputs that refer to themselves, or that expand to so many readings as to stall a tick.
pub(super) fn refuse_cycles(derived: &Table<DerivedId, Derived>, entries: &[Entry]) {
    const MOST_READINGS: usize = limits::READINGS;
    for (id, entry) in derived.ids().zip(entries) {
        let mut pending = vec![(id, entry.name.clone())];
        let mut readings = 0;
        while let Some((next, path)) = pending.pop() {
            readings += derived[next].operands.len();
            if readings > MOST_READINGS {
                entry.body.error(
                    format!("the input `{}` expands to over {MOST_READINGS} readings", entry.name),
                    "make it from fewer inputs",
                );
                break;
            }
            for (_, operand) in &derived[next].operands {
                let &Input::Derived(inner) = operand else { continue };
                let name = &entries[inner.index()].name;
                if inner == id {
                    entry.body.error(
                        format!("the input `{name}` is defined by itself, in a cycle: {path} → {name}"),
                        "replace one of these with a built-in input or a number",
                    );
                } else if !path.split(" → ").any(|visited| visited == name) {
                    pending.push((inner, format!("{path} → {name}")));
                }
            }
        }
    }
}
