//! Why a goal, or one of its targets, is not a candidate.

use crate::base::english::with_article;
use crate::base::text::spaced;
use crate::base::{IdSet, STRAIGHT};
use crate::rules::{
    Action, ActionId, ConditionId, GaugeId, Goal, GoalId, GoodsId, Place, RoleId, Rules, TargetSpec, ZoneId,
};
use crate::world::{Failure, NpcId, Refusal, TeamId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason {
    NoRole,
    /// The goal is never chosen. Only the player gives it, or a builder who needs someone to make way.
    OnlyGiven,
    RoleInactive(RoleId),
    TagsDoNotMatch,
    OutsideHours,
    NoUsefulEffect,
    AlreadySo,
    JustDone,
    JustFailed(Failure),
    /// No target is known, or none within the goal's range.
    KnowsNone,
    /// Only the nearest few targets are scored, and this was not among them.
    Pruned,
    OutOfRange,
    NothingLacking,
    NotWanted,
    Unreachable,
    /// An enemy was last seen close to it, or close to every way there.
    Dangerous,
    NoSafeWay,
    /// This condition keeps them under a roof.
    OutOfDoors(ConditionId),
    Forbidden(ZoneId),
    BadGround(crate::rules::TerrainId),
    NearHazard(crate::rules::KindId),
    Empty,
    ClaimedBy(NpcId),
    OwnedBy(NpcId),
    Refused(Refusal),
    NoFreeSlot,
    SlotBlocked,
    SlotNotForThem,
    Closed,
    Unsupplied(GoodsId),
    /// The object's reserve is empty. `FullEnough` is the opposite: it needs no refill yet.
    RunOut,
    FullEnough,
    NoSource(GoodsId),
    InStores(GoodsId),
    PackFull,
    NotCarried,
    NoLeftovers,
    NoOneThere,
    NoRoom,
    /// A site that is begun needs the same material.
    AnotherSiteFirst,
    NeededForSite(GoodsId),
    SmallLoad,
    /// This goal would turn urgent during the walk there.
    CutShortBy(GoalId),
    /// Fetching what the plan needs would all but empty this need.
    WouldRunOut(GaugeId),
    WouldCutOff,
    NoPlan,
    /// There would be a plan if this action could be done. It is worked out only for a trace.
    NoPlanWithout(ActionId),
    /// There would be a plan if the action's requirement at this index held.
    Locked(ActionId, u8),
    PlanTooLong,
    UnderWay,
    LoadInUse,
    NotWorthSwitching,
}

/// What the ids in a reason are called.
pub trait Names {
    fn of_npc(&self, npc: NpcId) -> &str;
    fn of_team(&self, team: TeamId) -> &str;
}

impl Reason {
    /// Whether a target that is turned down for this will do again before long. A large colony has
    /// thousands of such, so a search gives up after the nearest few.
    pub fn is_passing(self) -> bool {
        matches!(
            self,
            Self::ClaimedBy(_)
                | Self::NoFreeSlot
                | Self::FullEnough
                | Self::RunOut
                | Self::Closed
                | Self::NoRoom
                | Self::PackFull
                | Self::Unsupplied(_)
        )
    }

    /// In a word or two, for a narrow list.
    pub fn gist(self) -> &'static str {
        match self {
            Self::NoRole | Self::OnlyGiven => "no role",
            Self::RoleInactive(_)
            | Self::TagsDoNotMatch
            | Self::SlotNotForThem
            | Self::Refused(_)
            | Self::Forbidden(_)
            | Self::BadGround(_)
            | Self::OwnedBy(_) => "not for them",
            Self::OutsideHours
            | Self::OutOfDoors(_)
            | Self::JustDone
            | Self::JustFailed(_)
            | Self::Closed
            | Self::LoadInUse => "not now",
            Self::NoUsefulEffect
            | Self::AlreadySo
            | Self::FullEnough
            | Self::NothingLacking
            | Self::NotWanted => "no need",
            Self::ClaimedBy(_) | Self::NoFreeSlot | Self::NeededForSite(_) => "taken",
            Self::Unreachable | Self::SlotBlocked => "no way there",
            Self::Dangerous | Self::NearHazard(_) | Self::NoSafeWay | Self::WouldRunOut(_) => "not safe",
            Self::SmallLoad => "not worth it",
            Self::CutShortBy(_) => "no time",
            Self::PackFull | Self::NoRoom => "no room",
            Self::NoPlan | Self::NoPlanWithout(_) | Self::Locked(..) | Self::PlanTooLong => "no plan",
            Self::UnderWay => "under way",
            Self::NotWorthSwitching => "no gain",
            _ => "no target",
        }
    }

    /// Completes "Ada could not, because: …". `tags` are the NPC's at the time.
    pub fn describe(self, goal: &Goal, tags: &IdSet, rules: &Rules, names: &impl Names) -> String {
        let goods = |goods: GoodsId| spaced(&rules.names.goods[goods]);
        let range = || crate::base::english::counted((goal.within / STRAIGHT) as usize, "tile");
        match self {
            Self::NoRole => no_role(goal, rules),
            Self::OnlyGiven => "never chosen, only given by the player or a builder".to_owned(),
            Self::Pruned => "pruned, as only the nearest few are scored".to_owned(),
            Self::OutOfRange => format!("out of range ({})", range()),
            Self::RoleInactive(role) => {
                let role = &rules.roles[role];
                format!(
                    "the {} role is inactive ({})",
                    spaced(&role.name),
                    role.when.mismatch(tags, &rules.names)
                )
            }
            Self::TagsDoNotMatch => format!("tags do not match ({})", goal.when.mismatch(tags, &rules.names)),
            Self::OutsideHours => {
                goal.hours.iter().fold("unavailable at this hour".to_owned(), |text, hours| {
                    format!("{text} (only {} to {})", hours.from, hours.to)
                })
            }
            Self::NoUsefulEffect => "no useful effect".to_owned(),
            Self::AlreadySo => "already so".to_owned(),
            Self::JustDone => "done a short while ago".to_owned(),
            Self::JustFailed(failure) => format!("failed a moment ago ({})", failure.describe()),
            Self::KnowsNone if goal.within == u32::MAX => knows_none(goal, rules),
            Self::KnowsNone => {
                format!("{} in range ({})", knows_none(goal, rules), range())
            }
            Self::NothingLacking => "nothing needs looking for".to_owned(),
            Self::NotWanted => {
                let supplied =
                    Vec::from_iter(goal.supplies.iter().map(|&(item, _)| &rules.items[item].plural));
                format!(
                    "no stock target or site wants more {}",
                    crate::base::english::listed(&supplied, "or")
                )
            }
            Self::Unreachable => "unreachable".to_owned(),
            Self::Dangerous => "an enemy was last seen close to it".to_owned(),
            Self::NoSafeWay => "every way there passes where an enemy was last seen".to_owned(),
            Self::OutOfDoors(condition) => {
                format!("it is out of doors, and they are {}", spaced(&rules.conditions[condition].name))
            }
            Self::NeededForSite(needed) => format!("a site needs all the {} that there is", goods(needed)),
            Self::Forbidden(zone) => {
                format!("it is in the zone {}, which they keep out of", spaced(&rules.names.zones[zone]))
            }
            Self::BadGround(terrain) => {
                format!("it is on {}, which they keep off", spaced(&rules.names.terrains[terrain]))
            }
            Self::NearHazard(kind) => format!("it is too close to the {}", spaced(&rules.kinds[kind].name)),
            Self::SmallLoad => "the load would be too small to be worth the trip".to_owned(),
            Self::CutShortBy(other) => {
                format!("the walk is long, and {} would cut it short", rules.goals[other].title)
            }
            Self::WouldRunOut(need) => {
                format!("they have too little {} for the walk", spaced(&rules.gauges[need].name))
            }
            Self::Empty => "nothing is left there".to_owned(),
            Self::ClaimedBy(npc) => format!("claimed by {}", names.of_npc(npc)),
            Self::Refused(Refusal::BelongsTo(team)) => {
                format!("it belongs to the team {}", spaced(names.of_team(team)))
            }
            Self::Refused(Refusal::NotAllowedTo(membership)) => {
                format!("{} may not", with_article(membership.name()))
            }
            Self::OwnedBy(npc) => format!("it is {}'s own", names.of_npc(npc)),
            Self::NoFreeSlot => "no free slot".to_owned(),
            Self::SlotBlocked => "the slot's tile is blocked".to_owned(),
            Self::SlotNotForThem => "tags do not match any slot".to_owned(),
            Self::Closed => "unavailable for now".to_owned(),
            Self::RunOut => "unavailable: it has run out".to_owned(),
            Self::FullEnough => "it does not need seeing to yet".to_owned(),
            Self::Unsupplied(lacking) => format!("unavailable: it has too little {}", goods(lacking)),
            Self::NoSource(lacking) => format!("knows of no {} to be had", goods(lacking)),
            Self::InStores(stored) => format!("there is {} to haul instead", goods(stored)),
            Self::PackFull => "no room in the pack".to_owned(),
            Self::NotCarried => "it is not in the pack".to_owned(),
            Self::NoLeftovers => "nothing to put away".to_owned(),
            Self::NoOneThere => "no one is there".to_owned(),
            Self::NoRoom => "no room at the other end".to_owned(),
            Self::AnotherSiteFirst => "a site that is begun comes first".to_owned(),
            Self::WouldCutOff => "it would wall something off".to_owned(),
            Self::NoPlan => "no plan can bring it about".to_owned(),
            Self::NoPlanWithout(action) => {
                format!("no plan can bring it about: {}", obstacle(&rules.actions[action], tags, rules))
            }
            Self::Locked(action, number) => {
                let Action { name, requires, .. } = &rules.actions[action];
                format!("no plan can bring it about: `{name}` needs {}", requires[usize::from(number)].about)
            }
            Self::PlanTooLong => "no plan was found within the budget".to_owned(),
            Self::LoadInUse => "only if it is left over".to_owned(),
            Self::UnderWay => "already under way".to_owned(),
            Self::NotWorthSwitching => "not worth switching for".to_owned(),
        }
    }
}

fn obstacle(action: &Action, tags: &IdSet, rules: &Rules) -> String {
    let lack = match action.target {
        _ if !action.when.matches(tags) => action.when.mismatch(tags, &rules.names),
        TargetSpec::Item { goods, count, .. } => {
            let name = spaced(&rules.names.goods[goods]);
            return match count {
                Some(count @ 2..) => {
                    format!("it takes {}, and not that many are known of", rules.counted(goods, count))
                }
                _ => format!("knows of no {name} to be had"),
            };
        }
        TargetSpec::Object { kind, .. } => format!("needs a free {}", spaced(&rules.kinds[kind].name)),
        TargetSpec::Npc { ref query, .. } => {
            format!("needs someone who fits ({})", query.describe(&rules.names))
        }
        _ => "cannot be done now".to_owned(),
    };
    format!("`{}` {lack}", action.name)
}

fn no_role(goal: &Goal, rules: &Rules) -> String {
    let holders =
        rules.roles.values().filter(|role| role.goals.iter().any(|&id| rules.goals[id].name == goal.name));
    match &holders.map(|role| spaced(&role.name)).collect::<Vec<_>>()[..] {
        _ if goal.offer.is_some() => "uses no objects at this age".to_owned(),
        [] => "no role has this goal".to_owned(),
        roles => format!("lacks the {} role", roles.join(" or ")),
    }
}

fn knows_none(goal: &Goal, rules: &Rules) -> String {
    match &goal.target {
        TargetSpec::Object { kind, .. } => format!("knows of no {}", spaced(&rules.kinds[*kind].name)),
        TargetSpec::Item { goods, carried: true, .. } => {
            format!("carries no {}", spaced(&rules.names.goods[*goods]))
        }
        TargetSpec::Item { goods, .. } => format!("knows of no {}", spaced(&rules.names.goods[*goods])),
        TargetSpec::Missing(_) => "misses no one".to_owned(),
        &TargetSpec::Npc { bond: Some(bond), .. } => {
            format!("knows of no {} who fits", spaced(&rules.bonds[bond].name))
        }
        TargetSpec::Npc { query, .. } => match query.describe(&rules.names) {
            anyone if anyone.is_empty() => "knows of no one".to_owned(),
            query => format!("knows of no one who fits ({query})"),
        },

        &TargetSpec::Mark(mark) if rules.marks[mark].on == crate::rules::MarkedOn::Npc => {
            format!("knows the whereabouts of no one who is marked to {}", spaced(&rules.names.marks[mark]))
        }
        &TargetSpec::Mark(mark) => {
            format!("knows of nothing that is marked to {}", spaced(&rules.names.marks[mark]))
        }
        TargetSpec::Task(task) => format!("no {} task is open", task.name()),
        TargetSpec::Place(Place::Shelter) => "can reach no room or hearth in safety".to_owned(),
        TargetSpec::Place(_) => "has no such place to go".to_owned(),
        TargetSpec::Room(_) => "can reach no such room in safety".to_owned(),
        &TargetSpec::Zone(zone) => format!("can reach no {} zone", spaced(&rules.names.zones[zone])),
        TargetSpec::Terrain(terrain) => {
            format!("can reach no edge of {}", spaced(&rules.terrains[*terrain].name))
        }
        TargetSpec::Unexplored { .. } | TargetSpec::None => "nowhere is left to explore".to_owned(),
    }
}
