//! What an NPC is made of: its type, age, traits, conditions and roles.

use super::declare::*;
use super::discoveries::Discovery;
use super::group::Group;
use super::reactions::own_reactions;
use super::selector_settings::SelectorSettings;
use super::sky::ink;
use super::source::Value;
use super::tags::{TagQuery, given_tags, query};
use super::tale::{Tale, tale};
use super::upkeep::Aura;
use super::{AgeId, GaugeId, GoalId, ItemId, KindId, MemoryId, RoleId, TraitId};
use crate::base::Rgb;
use crate::base::{Id, IdSet};

/// The farthest that anyone sees. A row of a field of view must fit in 64 bits.
pub const LONGEST_SIGHT: i32 = 24;

table! {
    /// A kind of NPC. It has only the motives, stats and roles that it lists, and the tag `type.NAME`.
    #[derive(Debug)]
    pub struct NpcType("Type") {
        /// A line that the screen shows.
        about: String = text().or_empty(),
        /// Drawn in place of the NPC's initial.
        glyph: Option<char> = glyph().optional(),
        /// What it is drawn in, unless it is a danger. Left out, each colonist has a colour of their own.
        colour: Option<Rgb> = ink().optional(),
        /// Its needs.
        motives: IdSet = gauge_set(motive()),
        /// Its other numbers.
        stats: IdSet = gauge_set(stat()),
        /// The roles that it starts with.
        roles: Vec<RoleId> = role().list().or_empty(),
        /// More tags that it has.
        tags: IdSet = given_tags(),
        /// The traits that all of them have, as a list or with strengths.
        traits: Vec<(TraitId, f32)> = traits(),
        /// The room in its pack, in item sizes.
        capacity: u32 = positive().or(8),
        /// How many tiles it sees by day.
        sight: i32 = whole_in(2..=LONGEST_SIGHT).or(12),
        /// How many tiles of plain ground it walks in a tick.
        speed: f32 = speed(),
        /// What one of these on the next tile adds to the input `threat` of those who fear it.
        threat: f32 = share().or(0),
        /// Whether these are [animals](rules.md#teams), and not people. Left out, they are unless they have a job, a skill or a mood.
        is_animal as "animal": Option<bool> = flag().optional(),
        /// It cannot open a door.
        stays_outside: bool = switch(),
        /// The damage that it does in each tick to something `barred` that is in its way. With 0, it waits there.
        breaks: f32 = not_negative().or(0),
        /// For how many ticks it keeps away from where an enemy was, unless it learns that the place is safe.
        danger_memory: u32 = ticks().or(480),
        /// How many tiles away its teammates hear it when it is attacked.
        cry: u32 = whole_in(0..=64).or(32),
        /// The items that it leaves when it dies.
        drops: Vec<(ItemId, u32)> = item().to(positive()).or_empty(),
        /// The object that it leaves when it dies, which keeps who it was.
        remains: Option<KindId> = object_kind().optional(),
        /// Tags for everyone else who is near one, and can see it.
        aura: Option<Aura> = Aura::of_an_npc().optional(),
        /// What each of them reacts to.
        _reactions as "reactions": () = own_reactions(),
        /// Overrides `[rules.choice]` for this type.
        _choice as "choice": () = described(Form::Table(SelectorSettings::info)),
    }
    derived {
        name: String,
        selector_settings: SelectorSettings,
        /// What `animal` says, or else what its roles and stats suggest.
        seems_animal: bool,
    }
}

fn gauge_set(each: Shape<GaugeId>) -> Key<IdSet> {
    each.map(GaugeId::index).list().map(IdSet::from_iter).or_empty()
}

/// A list of traits, or a table of them with their strengths.
pub fn traits() -> Key<Vec<(TraitId, f32)>> {
    let listed = name!(traits, "trait").map(|id| (id, 1.0)).list();
    listed.or_if(|value| value.is_table(), name!(traits, "trait").to(strength())).or_empty()
}

fn speed() -> Key<f32> {
    number_in(0.05..=8.0).or(1)
}

impl NpcType {
    /// `choice` is the table that holds for every type.
    pub(super) fn define(entry: &Entry, choice: Option<Value>, cx: &Context) -> Option<Self> {
        let read = Self::read_entry(entry, cx)?;
        Some(Self {
            name: entry.name.clone(),
            tags: read.tags | cx.names.own_tag("type", &entry.name),
            selector_settings: SelectorSettings::of_type(entry.body, choice, cx),
            ..read
        })
    }

    pub fn gauges(&self) -> IdSet {
        self.motives | self.stats
    }
}

table! {
    /// What a trait, a condition or an age does to whoever has it. A trait's strength scales all of it.
    #[derive(Debug)]
    pub struct StatusEffect("Status effect") {
        /// More tags that it gives.
        tags: IdSet = given_tags(),
        /// Added to the rates of these motives and stats.
        rates: Vec<(GaugeId, f32)> = gauge().to(number()).or_empty(),
        /// Multiplies the scores of these goals.
        goals: Vec<(GoalId, f32)> = goal().to(number_in(0.0..=100.0)).or_empty(),
        /// Multiplies the scores of every goal in these groups that `goals` does not name.
        groups: Vec<(Group, f32)> = word("group", &Group::NAMED).to(number_in(0.0..=100.0)).or_empty(),
        /// Added to how good every offer's effect on these motives looks.
        perceives: Vec<(GaugeId, f32)> = motive().to(number()).or_empty(),
        /// Multiplies the speed of walking.
        speed: f32 = speed(),
        /// Multiplies the pace of work.
        work: f32 = factor().or(1),
        /// Multiplies the blows that the NPC deals.
        force: f32 = factor().or(1),
        /// Multiplies the blows that the NPC takes.
        harm: f32 = factor().or(1),
        /// Tags for everyone else who is near the NPC, and can see it.
        aura: Option<Aura> = Aura::of_an_npc().optional(),
        /// Added to the NPC's mood.
        mood: f32 = feeling().or(0),
    }
}

table! {
    /// A lasting part of a character. It gives the tag `trait.NAME`.
    #[derive(Debug)]
    pub struct Trait("Trait") {
        /// A line that the screen shows.
        about: String = text().or_empty(),
        /// How a [story](lives.md#stories) tells that an effect has given it to someone, beginning with `{name}`.
        told_as: Option<super::Tale> = super::tale::tale(&["name"]).optional(),
        /// Chance gives no one both this and one of these.
        excludes: Vec<TraitId> = name!(traits, "trait").list().or_empty(),
        /// What whoever has it reacts to.
        _reactions as "reactions": () = own_reactions(),
        status_effect: StatusEffect = shared(),
    }
    derived { name: String, discovery: Option<Discovery>,
        ambition: Option<super::Ambition>, }
}

impl Trait {
    pub(super) fn define(entry: &Entry, cx: &Context) -> Option<Self> {
        let mut read = Self { name: entry.name.clone(), ..Self::read_entry(entry, cx)? };
        read.status_effect.tags |= cx.names.own_tag("trait", &entry.name);
        Some(read)
    }
}

table! {
    /// A state that an NPC is in for as long as all of `above`, `below` and `when` hold. It gives the tag
    /// `condition.NAME`.
    #[derive(Debug)]
    pub struct Condition("Condition") {
        /// A line that the screen shows.
        about: String = text().or_empty(),
        /// Each of these must be over its value.
        above: Vec<(GaugeId, f32)> = gauge().to(level()).or_empty(),
        /// Each of these must be under its value.
        below: Vec<(GaugeId, f32)> = gauge().to(level()).or_empty(),
        /// The NPC's tags must match this.
        when: TagQuery = query().or_empty(),
        /// Once it holds, each threshold gives way by this much, so that it does not flicker.
        slack: f32 = level().or(0),
        /// The player is told when it starts, and whoever has it stands out in a crowd.
        alert: bool = switch(),
        /// It gives no event, and is no reason to think again. This suits one that comes and goes with the place.
        is_quiet as "quiet": bool = switch(),
        /// Goals of these groups pass over any target that is out of doors.
        under_a_roof: Vec<Group> = word("group", &Group::NAMED).list().or_empty(),
        /// Remembered for as long as it holds, so that the memory starts to fade only afterwards.
        memory: Option<MemoryId> = memory().optional(),
        /// A line for the chronicle when it starts, with `{name}`.
        tale: Option<Tale> = tale(&["name"]).optional(),
        /// What whoever is in it reacts to.
        _reactions as "reactions": () = own_reactions(),
        status_effect: StatusEffect = shared(),
    }
    derived { name: String, }
}

impl Condition {
    pub(super) fn define(entry: &Entry, cx: &Context) -> Option<Self> {
        if ["above", "below", "when"].iter().all(|key| entry.body.peek(key).is_none()) {
            entry
                .body
                .error("this condition has no threshold", "add `above = { … }`, `below = { … }` or `when`");
        }
        let mut read = Self { name: entry.name.clone(), ..Self::read_entry(entry, cx)? };
        read.status_effect.tags |= cx.names.own_tag("condition", &entry.name);
        Some(read)
    }
}

table! {
    /// A stage of life. It gives the tag `age.NAME`.
    #[derive(Debug)]
    pub struct Age("Age") {
        /// A line that the screen shows.
        about: String = text().or_empty(),
        /// The motives and stats of its type that an NPC of this age does not have.
        without: IdSet = gauge_set(gauge()),
        /// It can take up what objects and items offer.
        uses_offers: bool = flag().or(true),
        /// The most that it can carry, if that is less than its type can.
        capacity: Option<u32> = positive().optional(),
        /// The age that follows this one.
        becomes: Option<AgeId> = name!(ages, "age").optional(),
        /// The ticks until it `becomes` the next.
        lasts: Option<u32> = positive().optional(),
        /// The jobs that are taken up on reaching it.
        jobs: Vec<RoleId> = role().list().or_empty(),
        /// A line for the chronicle on reaching it, with `{name}`.
        tale: Option<Tale> = tale(&["name"]).optional(),
        status_effect: StatusEffect = shared(),
    }
    derived { name: String, }
}

impl Age {
    pub(super) fn define(entry: &Entry, cx: &Context) -> Option<Self> {
        if entry.body.peek("becomes").is_some() != entry.body.peek("lasts").is_some() {
            entry
                .body
                .error("an age needs both `becomes` and `lasts`, or neither", "add the one that is missing");
        }
        let mut read = Self { name: entry.name.clone(), ..Self::read_entry(entry, cx)? };
        read.status_effect.tags |= cx.names.own_tag("age", &entry.name);
        Some(read)
    }
}

table! {
    /// A set of goals that its holders may choose. It gives the tag `role.NAME`.
    #[derive(Debug)]
    pub struct Role("Role") {
        /// A line that the screen shows.
        about: String = text().or_empty(),
        /// It is in the jobs grid, for the player to hand out.
        is_job as "job": bool = switch(),
        /// The goals that it gives.
        goals: Vec<GoalId> = goal().list().or_empty(),
        /// It is active only while its holder's tags match this.
        when: TagQuery = query().or_empty(),
        /// More tags that it gives its holder, even while it is not active.
        tags: IdSet = given_tags(),
    }
    derived { name: String, }
}

impl Role {
    pub(super) fn define(entry: &Entry, cx: &Context) -> Option<Self> {
        let read = Self::read_entry(entry, cx)?;
        Some(Self {
            name: entry.name.clone(),
            tags: read.tags | cx.names.own_tag("role", &entry.name),
            ..read
        })
    }
}

table! {
    /// [Something that a person knows how to do](discoveries.md). It gives the tag `knows.NAME`. Of those on offer, the
    /// steward takes the one that scores best.
    pub(super) struct DiscoveryKeys("Discovery") {
        /// A line that the screen shows.
        about: String = text().or_empty(),
        discovery: Discovery = shared(),
        /// What whoever knows it reacts to.
        _reactions as "reactions": () = own_reactions(),
        status_effect: StatusEffect = shared(),
    }
}

impl Trait {
    pub(super) fn define_discovery(entry: &Entry, cx: &Context) -> Option<Trait> {
        let DiscoveryKeys { about, discovery, mut status_effect, .. } = DiscoveryKeys::read_entry(entry, cx)?;
        status_effect.tags |= cx.names.own_tag("knows", &entry.name);
        Some(Trait {
            told_as: None,
            name: entry.name.clone(),
            about,
            status_effect,
            discovery: Some(discovery),
            ambition: None,
            excludes: Vec::new(),
            _reactions: (),
        })
    }
}

table! {
    /// [What a person wants out of life](lives.md#ambitions). It gives the tag `ambition.NAME`. Someone who has none draws
    /// one, with a chance in proportion to its score.
    pub(super) struct AmbitionKeys("Ambition") {
        /// The words that follow "wants to": "become a master builder".
        about: String = text().required(),
        ambition: super::Ambition = shared(),
        /// What whoever has it reacts to.
        _reactions as "reactions": () = own_reactions(),
        status_effect: StatusEffect = shared(),
    }
}

impl Trait {
    pub(super) fn define_ambition(entry: &Entry, cx: &Context) -> Option<Trait> {
        if entry.body.peek("requires").is_none() {
            entry.body.error("nothing fulfils this ambition", "add `requires`");
        }
        let AmbitionKeys { about, ambition, mut status_effect, .. } = AmbitionKeys::read_entry(entry, cx)?;
        status_effect.tags |= cx.names.own_tag("ambition", &entry.name);
        let (name, ambition, excludes) = (entry.name.clone(), Some(ambition), Vec::new());
        Some(Trait {
            told_as: None,
            name,
            about,
            status_effect,
            ambition,
            excludes,
            discovery: None,
            _reactions: (),
        })
    }
}

impl StatusEffect {
    /// What it multiplies a goal by, if anything. What it says of the goal overrides what it says of the group.
    pub fn multiplier_for(&self, goal: GoalId, group: Group) -> Option<f32> {
        let by_name = self.goals.iter().find(|(named, _)| *named == goal).map(|it| it.1);
        by_name.or_else(|| Some(self.groups.iter().find(|(named, _)| *named == group)?.1))
    }
}
