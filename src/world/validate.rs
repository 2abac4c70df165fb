//! Checking a state that has come from a file, or has been renumbered, so that using it cannot panic.

use super::walk::{Leaf, Outcome, Sort, Traverse, Visitor};
use super::{Answer, Directive, DirectorInfluence, Npc, Records, State, TeamId};
use crate::base::text::is_printable;
use crate::base::{Chunk, Id, Pos, Size};
use crate::rules::Rules;

/// What the state's ids and places must lie within.
struct Extent {
    map: Size,
    npcs: usize,
    teams: usize,
}

fn ensure(holds: bool, otherwise: &str) -> Outcome {
    if holds { Ok(()) } else { Err(otherwise.to_owned()) }
}

impl Visitor for Extent {
    const DROPS_THE_PAST: bool = false;

    /// Indexes into the rules need no check here, since renumbering refuses any that is unknown.
    fn definition<I: Id>(&self, _: Sort, id: I) -> Result<I, String> {
        Ok(id)
    }

    fn leaf(&self, leaf: Leaf) -> Outcome {
        match leaf {
            Leaf::Npc(id) => ensure(id.index() < self.npcs, "it names an unknown NPC"),
            Leaf::Team(id) => ensure(id.index() < self.teams, "it names an unknown team"),
            Leaf::Place(at) => ensure(self.map.contains(at), "something is off the map"),
            Leaf::Chunk(chunk) => {
                ensure(Chunk::count(self.map).contains(chunk.cell()), "something is off the map")
            }
            Leaf::Size(size) => ensure(
                Size::new(64, 64).contains(Pos::new(size.width, size.height)),
                "a size is out of range",
            ),
            // Low enough that sums of counts cannot overflow.
            Leaf::Count(count) => ensure(count < 1 << 27, "a count is out of range"),
            Leaf::Number(number) => ensure(number.is_finite(), "a number is out of range"),
            Leaf::Text(text) => {
                ensure(text.chars().all(is_printable), "it has a control character in a name or a text")
            }
        }
    }
}

impl State {
    /// Its indexes must already be those of `rules`. Nothing is changed: only the walk needs `&mut`.
    pub fn validate(&mut self, rules: &Rules) -> Outcome {
        let extent = &Extent { map: self.terrain.size(), npcs: self.npcs.len(), teams: self.teams.len() };
        let (map, is_side) = (extent.map, |side| (1..=Size::LONGEST).contains(&side));
        ensure(
            is_side(map.width) && is_side(map.height) && self.terrain.covers(map),
            "its map is incomplete",
        )?;
        ensure((1..=TeamId::LIMIT).contains(&extent.teams), "it has no teams, or too many")?;
        ensure(
            self.npcs.living().count() <= Self::MOST_NPCS && self.claims.held.len() <= extent.npcs,
            "it has too many NPCs",
        )?;
        self.walk(extent)?;
        for (_, object) in self.objects.iter() {
            let (area, name) = (object.area(rules), &rules.kinds[object.kind].name);
            if area.clipped(map) != area {
                return Err(format!("at {}, the {name} would not fit on the map", object.at));
            }
            let mut covered = object.site.iter().flat_map(|site| &site.standing);
            if covered.any(|it| it.site.is_some() || !it.area(rules).tiles().all(|at| area.contains(at))) {
                return Err(format!("at {}, the {name} site would not cover what stands on it", object.at));
            }
        }
        self.npcs.everyone().map(|(_, npc)| npc).try_for_each(validate_npc)?;
        ensure(self.snapshots.is_whole(map), "its beliefs are incomplete")?;
        let maps = self.teams.values().flat_map(|team| team.map.map_beliefs());
        for belief in
            self.npcs.everyone().map(|(_, npc)| npc).map(|npc| &npc.knowledge.map_belief).chain(maps)
        {
            ensure(belief.is_whole(map, &self.snapshots), "its beliefs are incomplete")?;
            belief.patches().try_for_each(|mut patch| patch.source.walk(extent))?;
        }
        let Records { every, taken, .. } = self.story.records;
        ensure(every > 0 && taken < Records::MOST, "its charts are damaged")?;
        ensure(self.accounts.values().all(|sum| sum.unsigned_abs() < 1 << 56), "a count is out of range")
    }
}

fn validate_npc(npc: &Npc) -> Outcome {
    let nudges = &npc.director.nudges;
    let is_long_plan = |directive: &Directive| matches!(directive, Directive::Plan(_, actions) if actions.len() > Answer::LONGEST_PLAN);
    ensure(
        nudges.len() <= DirectorInfluence::MOST && !nudges.iter().any(|it| is_long_plan(&it.directive)),
        "the director's advice is too long",
    )?;
    ensure(
        npc.is_alive() || npc.activity.is_none() && npc.pack.is_empty(),
        "someone is dead, but still acts or carries",
    )
}
