//! What happens to a colony: the storyteller, its incidents, and those whom they bring.

use super::considerations::Scoring;
use super::declare::*;
use super::effects::{Effects, effects};
use super::inputs::{Input, input, input_or_number};
use super::limits::{self, Allowance};
use super::newcomers::Newcomer;
use super::newcomers::newcomer_name;
use super::requirements::{Requirement, requirements};
use super::source::Value;
use super::tags::{TagQuery, given_tags, query};
use super::tale::{Tale, tale};
use super::{BondId, DerivedId, GoodsId, IncidentId, ItemId, MemoryId};
use crate::base::{IdSet, TICKS_PER_DAY, Tick};

table! {
    /// Which incidents come, and how often.
    #[derive(Debug, Default)]
    pub struct Story("Story") {
        /// The incidents that come by themselves.
        incidents: Vec<IncidentId> = incident().list_up_to(limits::STORY_PARTS).or_empty(),
        /// The ticks before the first of them can come.
        calm: u32 = ticks().or(0),
        /// None is drawn unless the tags of the whole world match, so that no wedding is proposed in a raid.
        when: TagQuery = query().or_empty(),
        /// The mean ticks between one and the next.
        every: u32 = whole_in(60..=1_000_000).or(2880),
        /// The tick at which each of these incidents is warned of, whatever its score.
        schedule: Vec<(IncidentId, Tick)> = incident().to(positive().map(Tick)).or_empty(),
        /// Multiplies how many come from other teams, unless they are `peaceful`. At 0, none do.
        difficulty: f32 = factor().or(1),
        /// An input of your own by which incidents are sized. The annals show it, and each part of it.
        budget: Option<DerivedId> = name!(derived, "input").optional(),
        /// Names for those who join the colony.
        names: Vec<String> = newcomer_name().list_up_to(limits::DEFINITIONS).or_empty(),
        /// The input that each chart records, by its title.
        charts: Vec<(String, Input)> = text().to(input_or_number()).then(few_charts).or_empty(),
        /// The titles of the charts whose present reading is always on the screen. One that ends in ` %` has the sign put after its figure.
        headlines: Vec<String> = text().list_up_to(limits::CHARTS).or_empty(),
    }
}

fn few_charts<T>(charts: T, table: Value, _: &Context) -> Option<T> {
    let mut allowance = Allowance::of(limits::CHARTS);
    match table.entries().into_iter().all(|(title, _)| allowance.admits(title)) {
        true => Some(charts),
        false => table.refuse(format!("a world can add at most {} charts", limits::CHARTS), "remove some"),
    }
}

pub(super) fn story() -> Shape<Story> {
    table().then(|story: Story, table, _| {
        let titles = story.charts.iter().map(|(title, _)| title.as_str());
        for headline in table.peek("headlines").map(Value::list).unwrap_or_default() {
            if let Some(title) = headline.text().filter(|title| titles.clone().all(|known| known != title)) {
                headline.unknown::<()>(format!("there is no chart `{title}`"), &title, titles.clone());
            }
        }
        Some(story)
    })
}

table! {
    /// Something that can happen to the colony. The storyteller scores each as a goal is scored, and draws
    /// one with a chance in proportion to its score.
    #[derive(Debug)]
    pub struct Incident("Incident") {
        /// A note for readers of the file.
        _about as "about": String = text().or_empty(),
        scoring: Scoring = shared(),
        /// The ticks before it can be drawn again.
        cooldown: u32 = ticks().or(0),
        /// The share of games in which it can be drawn at all. The seed decides which those are.
        in_games: f32 = share().or(1),
        /// An alert that comes first, with `{direction}`.
        warning: Option<Tale> = tale(&["direction"]).optional(),
        /// The ticks from the warning until it happens. Meanwhile everyone has the tag `warning.NAME`.
        notice: u32 = ticks().or(0),
        /// The screen counts down to it through its `notice`, and shows how ready the colony is.
        deadline: Option<Deadline> = table().optional(),
        /// The game pauses at its first news, as it does for danger, and at most once a day. For `peaceful` visitors it pauses when they come.
        pauses: bool = switch(),
        /// For this many ticks everyone has the tag `incident.NAME`. With 0, they have it until its visitors have gone. One that is only a `then` has no such tag.
        lasts: u32 = ticks().or(0),
        /// More tags that everyone has while it lasts.
        tags: IdSet = given_tags(),
        /// A line for the chronicle when it begins, with `{direction}`, `{count}`, `{name}`, `{parents}` and
        /// `{arrivals}`, which is "a wolf" or "three wolves".
        tale: Option<Tale> = tale(&["direction", "count", "name", "parents", "arrivals"]).optional(),
        /// A line for when its time is up and its visitors are dead or gone, with `{count}`, `{killed}`,
        /// `{arrivals}`, `{dead}`, which is "no wolves", "a wolf" or "two wolves", and `{losses}`, which is a sentence.
        aftermath: Option<Tale> = tale(&["count", "killed", "arrivals", "dead", "losses"]).optional(),
        /// The NPCs that it brings.
        arrival as "arrive": Option<Arrival> = table().optional(),
        /// Goods whose plants lose their crop when it begins.
        ruins: Option<GoodsId> = goods().optional(),
        /// Items that it leaves in a pile by the hearth.
        brings: Vec<(ItemId, u32)> = item().to(positive()).or_empty(),
        /// A memory that everyone in the colony gains.
        memory: Option<MemoryId> = memory().optional(),
        /// What else happens as it begins. `self` is the colony, and the target is the first NPC that it brings.
        then: Effects = effects(),
    }
    derived {
        name: String,
        /// What everyone has from the warning until it happens.
        warning_tags: IdSet,
    }
}

table! {
    /// What the screen says of an incident that is on its way.
    #[derive(Debug)]
    pub struct Deadline("Deadline") {
        /// What is coming, in a few words.
        text: String = text().required(),
        /// What will happen, and what can be done about it.
        about: String = text().or_empty(),
        /// The colony is shown as ready while all of these hold. They decide nothing by themselves.
        requires: Vec<Requirement> = requirements(),
    }
}

impl Incident {
    /// It brings visitors who mean no harm.
    pub fn is_peaceful(&self) -> bool {
        self.arrival.as_ref().is_some_and(|it| it.peaceful)
    }

    pub(super) fn define(entry: &Entry, cx: &Context) -> Option<Self> {
        let (read, own_tag) = (Self::read_entry(entry, cx)?, |family| cx.names.own_tag(family, &entry.name));
        if let Some(deadline) = entry.body.peek("deadline").filter(|_| read.notice == 0) {
            deadline.error(
                "with no `notice`, there is no time to count down",
                "say how many ticks, as in notice = 2880",
            );
        }
        Some(Self {
            name: entry.name.clone(),
            tags: read.tags | own_tag("incident"),
            warning_tags: own_tag("warning"),
            ..read
        })
    }
}

table! {
    /// The NPCs that an incident brings. They appear about 44 tiles out, and never behind a door.
    #[derive(Debug)]
    pub struct Arrival("Arrival") {
        newcomer: Newcomer = shared(),
        /// The team that they visit from. Left out, they join the colony.
        team: Option<String> = folded()
            .unless(
                |name| name.is_empty() || name == "none",
                "they need a team with a name",
                "leave `team` out to have them join the colony",
            )
            .optional(),
        /// How many come. With `per` added, it is rounded to a number from 1 to 40.
        count: f32 = not_negative().or(1),
        /// Each of these inputs, times its amount, is added to the count.
        per: Vec<(Input, f32)> = input().to(number()).or_empty(),
        /// They are born at the hearth, to two colonists who share this bond.
        born_to: Option<BondId> = name!(bonds, "bond").optional(),
        /// The bond that a baby has with each of those two. With this, it also takes after them.
        parents: Option<BondId> = name!(bonds, "bond").optional(),
        /// The bond that it has with their other children.
        siblings: Option<BondId> = name!(bonds, "bond").optional(),
        /// They mean no harm, so the story's `difficulty` makes no difference to them.
        peaceful: bool = switch(),
        /// Visitors are gone after this many ticks, wherever they are.
        stays: u32 = positive().or(2 * TICKS_PER_DAY),
    }
}

impl Arrival {
    pub fn goes_by_difficulty(&self) -> bool {
        self.team.is_some() && !self.peaceful
    }
}
