//! Inputs: the named readings that considerations score. `mind/inputs.rs` takes the readings.

use crate::rules::ItemId;
use crate::rules::QuestionId;
use std::sync::LazyLock;

use super::declare::*;
use super::flags::flag_name;
use super::rooms::quality;
use super::source::{Node, Value};
use super::tags::tag;
use super::zones::zone;
use super::{
    BondId, DerivedId, FlagId, GaugeId, GoalId, GoodsId, KindId, QualityId, RoomId, SeasonId, TerrainId,
    TraitId, ZoneId,
};
use crate::base::{Id, IdSet};

const YES_OR_NO: Bounds = Bounds { least: 0.0, most: 1.0, notches_in_one: 1.0, is_strict: true };
const SHARE: Bounds = Bounds { notches_in_one: 100.0, ..YES_OR_NO };
const LEVEL: Bounds = Bounds { least: 0.0, most: 100.0, notches_in_one: 10.0, is_strict: true };
const HOURS: Bounds = Bounds { most: 24.0, ..LEVEL };
/// For any input that declares nothing else.
const AMOUNT: Bounds = Bounds { least: 0.0, most: 200.0, notches_in_one: 1.0, is_strict: false };
const TICKS: Bounds = Bounds { most: 1000.0, ..AMOUNT };
const FEELING: Bounds = Bounds { least: -100.0, most: 100.0, ..AMOUNT };
const LEANING: Bounds = Bounds { least: -1.0, is_strict: false, ..SHARE };

variants! {
    /// An input is written as `"name"` or `"name:argument"`. These read the NPC and its surroundings.
    #[derive(Clone, Debug, PartialEq)]
    pub enum Input("Input") {
        /// The value of a motive.
        "motive" => Motive(motive: GaugeId = motive().required()) reads LEVEL,
        /// The value of a stat.
        "stat" => Stat(stat: GaugeId = stat().required()) reads LEVEL,
        /// How strongly a motive presses.
        "urgency" => Urgency(motive: GaugeId = motive().required()) reads SHARE,
        /// The value as far ahead as its `forecast` says, at the present rate.
        "forecast" => Forecast(gauge: GaugeId = gauge().required()) reads LEVEL,
        /// The value when the candidate would be finished, at the rates of the open air on the way and of the place on arrival.
        "forecast_at_finish" => ForecastAtFinish(gauge: GaugeId = gauge().required()) reads LEVEL,
        /// Whether there is one in the pack.
        "has_item" => HasItem(item: GoodsId = goods().required()) reads YES_OR_NO,
        /// How many are in the pack. In an object's reaction, it is how many the object holds.
        "item_count" => ItemCount(item: GoodsId = goods().required()),
        /// The share of the pack that is used.
        "pack_fill" => PackFill reads SHARE,
        /// Whether the NPC has this tag, or one below it.
        "tag" => Tag(tag: IdSet = tag().required()) reads YES_OR_NO,
        /// The strength of a trait, which is 0 without it.
        "trait" => TraitStrength(name as "trait": TraitId = name!(traits, "trait").required()),
        /// The NPC's amount on an axis of personality.
        "personality" => Personality(axis: usize = axis().required()) reads LEANING,
        /// Whether it knows of one that it can reach and may use.
        "knows" => Knows(kind: KindId = object_kind().required()) reads YES_OR_NO,
        /// The walk to the nearest such object in tiles, or 10,000 if there is none.
        "distance_to" => DistanceTo(kind: KindId = object_kind().required()),
        /// Whether a room with this tag can be reached within 48 tiles.
        "room_with" => RoomWith(tag: IdSet = tag().required()) reads YES_OR_NO,
        /// The `threat` of all those that it fears. Each fades over 16 tiles and 45 ticks.
        "threat" => Threat reads SHARE,
        /// The tiles to the nearest of those, or 10,000 if there is none.
        "threat_distance" => ThreatDistance,
        /// How many enemies it has seen or heard of in the last 45 ticks, leaving out those with no way to it.
        "enemies" => Enemies,
        /// How many enemies it knows to be within 8 tiles, leaving out those that are making off.
        "enemies_near" => EnemiesNear,
        /// How many teammates with this tag it knows to be within 8 tiles.
        "allies" => Allies(tag: IdSet = tag().required()),
        /// How many teammates with this tag it knows to be within 3 tiles.
        "allies_beside" => AlliesBeside(tag: IdSet = tag().required()),
        /// How many teammates within 8 tiles it has seen on their way to pursue this goal.
        "allies_going_to" => AlliesGoingTo(goal: GoalId = goal().required()),
        /// Whether it stands where an enemy that it knows of could see it and get at it.
        "exposed" => Exposed reads YES_OR_NO,
        /// Whether a need has been empty for a quarter of the time that it takes to kill.
        "dying" => Dying reads YES_OR_NO,
        /// Whether someone is carrying it.
        "carried" => Carried reads YES_OR_NO,
        /// The hour of the day.
        "hour" => Hour reads HOURS,
        /// The number of the day, from 1.
        "day" => Day,
        /// The number of the year, from 1.
        "year" => Year,
        /// The days until a season begins, which is 0 while it lasts.
        "days_until" => DaysUntil(season: SeasonId = name!(seasons, "season").required()),
        /// How many days a season lasts.
        "days_in" => DaysIn(season: SeasonId = name!(seasons, "season").required()),
        /// How many the NPC's team has.
        "stock" => Stock(item: GoodsId = goods().required()),
        /// The ticks of the candidate's walking and work. Once it has a plan, a long way round to fetch something is counted too.
        "time_to_finish" => TimeToFinish reads TICKS,
        /// A quality of the room that the NPC is in, which is 0 out of doors.
        "room" => RoomQuality(quality: QualityId = quality().required()) reads FEELING,
        /// How many tiles of floor that room has.
        "room_size" => RoomSize,
        /// The value of a flag: the NPC's own, or its team's. In an effect or a reaction, an object's flag is that of the object concerned.
        "flag" => Flag(flag: FlagId = flag_name().required()),
        /// How many others with this tag it knows the whereabouts of, on any team. It keeps twelve in mind at most.
        "others" => Others(tag: IdSet = tag().required()),
        /// With how many people it has this bond.
        "bonds" => Bonds(bond: BondId = name!(bonds, "bond").required()),
        /// How fresh its latest such memory is, from 1 down to 0.
        "remembers" => Remembers(memory: super::MemoryId = memory().required()) reads SHARE,
        /// All that it has seen or heard of the deeds of other teams' people, as a sum of opinions.
        "hearsay" => Hearsay reads FEELING,
        /// In an answer to an accusation, whether the deed really happened.
        "guilty" => Guilty reads YES_OR_NO,
        /// In an answer to an accusation, how much the deed that is charged would lower an opinion. The steward can weigh it.
        "charge" => Charge reads FEELING,
        /// Whether it is pursuing this goal now.
        "doing" => Doing(goal: GoalId = goal().required()) reads YES_OR_NO,
        /// Whether it has one of its own.
        "owns" => Owns(kind: KindId = object_kind().required()) reads YES_OR_NO,
        /// How many in the pack are its own.
        "belongings" => Belongings(item: GoodsId = goods().required()),
        /// The ticks since the NPC reached its age. In an object's effect or reaction, it is since the object appeared.
        "age" => Age reads TICKS,
        /// In an object's effect or reaction, the share of its `strength` that it has lost.
        "damage" => Damage reads SHARE,
        /// What one of an item is worth.
        "price" => Price(item: ItemId = item().required()),
        /// Whether this question is waiting for an answer.
        "asked" => Asked(question: QuestionId = name!(questions, "question").required()) reads YES_OR_NO,
        /// The ticks until an incident that has been warned of begins, or 10,000 if there is no such warning.
        "ticks_until" => TicksUntil(incident: super::IncidentId = name!(incidents, "incident").required()) reads TICKS,
        /// That number.
        "constant" => Constant(number: f32 = constant().required()),
    }
    unwritten {
        Target(TargetInput),
        Colony(ColonyInput),
        Derived(DerivedId),
    }
}

variants! {
    /// These read the candidate's target, as the NPC believes it to be.
    #[derive(Clone, Debug, PartialEq)]
    pub enum TargetInput("Input about the target") {
        /// Whether the candidate has a target.
        "target.exists" => Exists reads YES_OR_NO,
        /// The walk to it in tiles, round whatever is in the way. Slow ground counts for more.
        "target.distance" => Distance,
        /// Whether it is an object of this kind.
        "target.object" => Object(kind: KindId = object_kind().required()) reads YES_OR_NO,
        /// Whether it is this item, or a task that is to fetch or make it.
        "target.item" => Item(item: GoodsId = goods().required()) reads YES_OR_NO,
        /// For how many days the item would keep where it is, or 10,000 if it would not spoil there.
        "target.keeps" => Keeps,
        /// How many teammates the NPC knows to be within 3 tiles of it.
        "target.allies" => Allies,
        /// How many enemies the NPC knows to stand between itself and it.
        "target.enemies_between" => EnemiesBetween,
        /// How many enemies the NPC knows to be within 3 tiles of it, which counts the target if that is one.
        "target.enemies" => Enemies,
        /// Whether the way to it leads through a `barred` door or gate of the NPC's own team, or the NPC stands in one.
        "target.beyond_a_door" => BeyondADoor reads YES_OR_NO,
        /// The walk to it from where the enemies who are here, or have been warned of, come out of the wild. With none, it is 0.
        "target.from_the_enemy" => FromTheEnemy,
        /// How many items are believed to be there.
        "target.count" => Count,
        /// The ticks since the belief about it was known to be true.
        "target.staleness" => Staleness reads TICKS,
        /// The share of its slots that are taken.
        "target.crowding" => Crowding reads SHARE,
        /// The share of a stock target that is missing.
        "target.shortfall" => Shortfall reads SHARE,
        /// The share of its reserve that is left.
        "target.reserve" => Reserve reads SHARE,
        /// What one of the item does for a motive or stat.
        "target.effect" => Effect(gauge: GaugeId = gauge().required()) reads FEELING,
        /// Whether its place has this tag. With no target, it reads the NPC's own place.
        "target.place" => Place(tag: IdSet = tag().required()) reads YES_OR_NO,
        /// Whether the person had this tag when last seen.
        "target.tag" => Tag(tag: IdSet = tag().required()) reads YES_OR_NO,
        /// Whether the person was pursuing this goal when last seen.
        "target.goal" => Goal(goal: GoalId = goal().required()) reads YES_OR_NO,
        /// Whether the person was walking when last seen.
        "target.moving" => Moving reads YES_OR_NO,
        /// A quality of the room that it is in.
        "target.room" => RoomQuality(quality: QualityId = quality().required()) reads FEELING,
        /// Whether it is on this terrain.
        "target.terrain" => Terrain(terrain: TerrainId = name!(terrains, "terrain").required()) reads YES_OR_NO,
        /// The value of its flag. Of a person, all that shows is whether it is set.
        "target.flag" => Flag(flag: FlagId = flag_name().required()),
        /// The strength of the person's trait. It is known of teammates, and of anyone that the NPC has a memory of.
        "target.trait" => TraitStrength(name as "trait": TraitId = name!(traits, "trait").required()),
        /// The person's amount on an axis of personality, which is known of the same people.
        "target.personality" => Personality(axis: usize = axis().required()) reads LEANING,
        /// The share of its `strength` that one of the team's objects has lost.
        "target.damage" => Damage reads SHARE,
        /// The ticks since one of the team's objects appeared.
        "target.age" => Age reads TICKS,
        /// How many of the NPC's discoveries the person lacks, or are not written in the object.
        "target.could_learn" => CouldLearn,
        /// How many discoveries the NPC lacks that the person knows, or that are written in one of the team's objects.
        "target.could_teach" => CouldTeach,
        /// Whether it is the NPC's own.
        "target.mine" => Mine reads YES_OR_NO,
        /// Whether it is someone's remains, or holds them.
        "target.remains" => Remains reads YES_OR_NO,
        /// The NPC's opinion of the person, or of whoever's remains it is.
        "target.opinion" => Opinion reads FEELING,
        /// How sure the NPC is that the person did such a deed, as far as that has not faded.
        "target.did" => Did(deed: super::DeedKindId = name!(deeds, "deed").required()) reads SHARE,
        /// Whether the NPC has a crime to accuse the person of.
        "target.accusable" => Accusable reads YES_OR_NO,
        /// How well the two suit each other. Half of it is likeness of personality, and half is luck that never changes.
        "target.affinity" => Affinity reads SHARE,
        /// Whether the NPC feels this bond with the person.
        "target.bond" => Bond(bond: BondId = name!(bonds, "bond").required()) reads YES_OR_NO,
    }
}

variants! {
    /// These count over a whole team, or the whole world. Objectives, incidents, policies, reactions, charts and expectations can use them.
    /// They are too slow for goals, which refuse them.
    #[derive(Clone, Debug, PartialEq)]
    pub enum ColonyInput("Input about the colony") {
        /// How many members are alive.
        "colony.people" => People,
        /// How many living members have this tag. The team's animals count only for the tags of their type and roles.
        "colony.tagged" => Tagged(tag: IdSet = tag().required()),
        /// How many members have died.
        "colony.deaths" => Deaths,
        /// The mean of the members' values. If no member has it, it is the mean over the rest of the team.
        "colony.mean" => Mean(gauge: GaugeId = gauge().required()),
        /// What all that the team owns would do for a motive.
        "colony.supply" => Supply(gauge: GaugeId = gauge().required()),
        /// How many are finished.
        "colony.built" => Built(kind: KindId = object_kind().required()),
        /// How many are finished, or are sites.
        "colony.ordered" => Ordered(kind: KindId = object_kind().required()),
        /// How many are finished and in a room.
        "colony.indoors" => Indoors(kind: KindId = object_kind().required()),
        /// How many are in a room, finished or not.
        "colony.ordered_indoors" => OrderedIndoors(kind: KindId = object_kind().required()),
        /// How many rooms of this kind the team's doors lead into.
        "colony.rooms" => Rooms(room: RoomId = name!(rooms, "room").required()),
        /// How many tiles of this terrain the whole map has.
        "world.tiles" => Tiles(terrain: TerrainId = name!(terrains, "terrain").required()),
        /// How many finished objects of this kind there are, whoever's they are.
        "world.objects" => Objects(kind: KindId = object_kind().required()),
        /// How many are alive and have this tag, on any team.
        "world.npcs" => Npcs(tag: IdSet = tag().required()),
        /// How many tiles the team has set aside as this zone.
        "colony.zoned" => Zoned(zone: ZoneId = zone().required()),
        /// How many discoveries the team lacks, of those whose `after` it knows.
        "colony.undiscovered" => Undiscovered,
        /// What all that the team owns and has built is worth, by each item's `price`.
        "colony.wealth" => Wealth,
        /// The story's `difficulty`.
        "world.difficulty" => Difficulty,
        /// The share of the work that has been done on the one that is farthest along, which is 1 once one is finished.
        "colony.progress" => Progress(object: KindId = object_kind().required()),
        /// How many sites there are.
        "colony.sites" => Sites,
        /// The team's stock target.
        "colony.target" => StockTarget(item: GoodsId = goods().required()),
    }
}

fn constant() -> Shape<f32> {
    Shape::new(number().form, |value, _| {
        let text = value.text()?;
        text.parse().ok().filter(|number: &f32| number.abs() <= Value::LARGEST).or_else(|| {
            value.refuse(
                format!("`{text}` is not a number that can be used here"),
                "write a plain number, such as constant:0.5",
            )
        })
    })
}

pub fn input() -> Shape<Input> {
    Shape::new(Input::form(), |value, cx| Input::parse(&value.folded()?, value, cx))
}

pub(super) fn input_or_number() -> Shape<Input> {
    number().map(Input::Constant).or_if(|value| value.is_text(), input())
}

impl Input {
    /// The tables of all built-in inputs.
    pub const TABLES: [fn() -> TableInfo; 3] = [Self::info, TargetInput::info, ColonyInput::info];

    pub(super) fn form() -> Form {
        Form::Named("Input", || {
            Form::Variant(|| Self::TABLES.iter().flat_map(|table| table().variants).collect())
        })
    }

    fn built_in_names() -> Vec<&'static str> {
        Self::TABLES.iter().flat_map(|table| table().variant_names()).collect()
    }

    pub(super) fn built_in(name: &str) -> Option<&'static VariantInfo> {
        static DECLARED: LazyLock<[TableInfo; 3]> = LazyLock::new(|| Input::TABLES.map(|table| table()));
        DECLARED.iter().find_map(|table| table.variant(name))
    }

    /// Reads `name` or `name:argument`. Problems are reported at `written`.
    pub(super) fn parse(text: &str, written: Value, cx: &Context) -> Option<Self> {
        let (name, argument) =
            text.split_once(':').map_or((text, None), |(name, rest)| (name.trim(), Some(rest.trim())));
        // The author's own comes first, so that a later version can add built-in inputs freely.
        let own = cx.names.derived.find(name);
        let takes_argument = Self::built_in(name).map(|input| !input.keys.is_empty());
        match (own, takes_argument, argument) {
            (Some(own), _, None) => return Some(Self::Derived(own)),
            (None, None, _) => return Self::refuse_unknown(name, written, cx),
            (_, None | Some(false), Some(_)) => {
                return written.refuse(
                    format!("the input `{name}` takes no argument"),
                    format!("write `{name}` alone"),
                );
            }
            (_, Some(true), None) => {
                return written
                    .refuse(format!("the input `{name}` needs an argument"), format!("write `{name}:NAME`"));
            }
            _ => {}
        }
        let no_keys = Node::empty_table_at(written.span());
        let fields = written.as_if(&no_keys).fields();
        match name.split_once('.') {
            Some(("target", _)) => {
                TargetInput::read_with_argument(name, argument, written, fields, cx).map(Self::Target)
            }
            Some(("colony" | "world", _)) => {
                ColonyInput::read_with_argument(name, argument, written, fields, cx).map(Self::Colony)
            }
            _ => Self::read_with_argument(name, argument, written, fields, cx),
        }
    }

    fn refuse_unknown(name: &str, written: Value, Context { names, .. }: &Context) -> Option<Self> {
        let problem = format!("unknown input `{name}`");
        match names.gauges.find(name) {
            Some(gauge) if gauge.index() < names.motive_count => {
                written.refuse(problem, format!("did you mean `motive:{name}`?"))
            }
            Some(_) => written.refuse(problem, format!("did you mean `stat:{name}`?")),
            None => written.unknown(
                problem,
                name,
                [Self::built_in_names(), names.derived.all().collect()].concat(),
            ),
        }
    }

    /// Whether `text` still lacks its argument, or takes one that needs no declaring.
    pub(super) fn is_open(text: &str) -> bool {
        Self::built_in(text).is_some_and(|input| !input.keys.is_empty())
            || text.trim_start_matches("target.").starts_with("personality:")
    }

    pub fn bounds(&self) -> Bounds {
        let declared = match *self {
            Self::Constant(value) => Some(Bounds { least: value, most: value, ..YES_OR_NO }),
            Self::Target(ref input) => input.declared_bounds(),
            Self::Colony(ref input) => input.declared_bounds(),
            _ => self.declared_bounds(),
        };
        declared.unwrap_or(AMOUNT)
    }

    /// The motive or stat that it reads, now or ahead.
    pub fn gauge(&self) -> Option<GaugeId> {
        match *self {
            Self::Motive(id)
            | Self::Stat(id)
            | Self::Forecast(id)
            | Self::ForecastAtFinish(id)
            | Self::Urgency(id) => Some(id),
            _ => None,
        }
    }

    /// Whether two targets of one goal may read differently.
    pub fn depends_on_target(&self) -> bool {
        match self {
            Self::Target(_) | Self::TimeToFinish | Self::ForecastAtFinish(_) | Self::Derived(_) => true,
            Self::Motive(_)
            | Self::Stat(_)
            | Self::Urgency(_)
            | Self::Forecast(_)
            | Self::HasItem(_)
            | Self::ItemCount(_)
            | Self::PackFill
            | Self::Tag(_)
            | Self::TraitStrength(_)
            | Self::Personality(_)
            | Self::Knows(_)
            | Self::DistanceTo(_)
            | Self::RoomWith(_)
            | Self::Threat
            | Self::ThreatDistance
            | Self::Enemies
            | Self::EnemiesNear
            | Self::Allies(_)
            | Self::AlliesBeside(_)
            | Self::AlliesGoingTo(_)
            | Self::Exposed
            | Self::Dying
            | Self::Carried
            | Self::Hour
            | Self::Day
            | Self::Year
            | Self::DaysUntil(_)
            | Self::DaysIn(_)
            | Self::Stock(_)
            | Self::Owns(_)
            | Self::Belongings(_)
            | Self::Others(_)
            | Self::Bonds(_)
            | Self::Remembers(_)
            | Self::Hearsay
            | Self::Guilty
            | Self::Charge
            | Self::Doing(_)
            | Self::Flag(_)
            | Self::RoomQuality(_)
            | Self::RoomSize
            | Self::Age
            | Self::Damage
            | Self::Price(_)
            | Self::Asked(_)
            | Self::TicksUntil(_)
            | Self::Constant(_)
            | Self::Colony(_) => false,
        }
    }
}
