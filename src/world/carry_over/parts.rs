//! What each part of the state holds that must be carried.

use super::{Carry, Crossing, Outcome, ensure, is_text};
use crate::base::{Chunk, Id, Pos, Rect, Size};
use crate::rules::*;
use crate::world::*;

macro_rules! renumbered {
    ($($id:ty: $table:ident,)+) => {$(
        impl Carry for $id {
            fn carry(&mut self, crossing: &Crossing) -> Outcome {
                crossing.numbers.$table.require(*self).map(|new| *self = new)
            }
        }
    )+};
}

renumbered! {
    ActionId: actions,
    AgeId: ages,
    BondId: bonds,
    GaugeId: gauges,
    GoalId: goals,
    GoodsId: goods,
    ItemId: items,
    KindId: kinds,
    MemoryId: memories,
    RecipeId: recipes,
    RoleId: roles,
    TerrainId: terrains,
    TraitId: traits,
    ConditionId: conditions,
    TypeId: types,
}

macro_rules! checked {
    ($($type:ty: |$it:ident, $crossing:pat_param| $holds:expr, $otherwise:literal;)+) => {$(
        impl Carry for $type {
            fn carry(&mut self, $crossing: &Crossing) -> Outcome {
                let $it = *self;
                ensure($holds, $otherwise)
            }
        }
    )+};
}

checked! {
    NpcId: |id, crossing| id.index() < crossing.npcs, "it names an unknown NPC";
    TeamId: |id, crossing| id.index() < crossing.teams, "it names an unknown team";
    Pos: |at, crossing| crossing.map.contains(at), "something is off the map";
    Chunk: |chunk, crossing| Chunk::count(crossing.map).contains(chunk.cell()), "something is off the map";
    Size: |size, _| Size::new(64, 64).contains(Pos::new(size.width, size.height)), "a size is out of range";
    // Low enough that sums of counts cannot overflow.
    u32: |count, _| count < 1 << 27, "a count is out of range";
    f32: |number, _| number.is_finite(), "a number is out of range";
}

impl<T: Carry> Carry for Option<T> {
    fn carry(&mut self, crossing: &Crossing) -> Outcome {
        self.as_mut().map_or(Ok(()), |it| it.carry(crossing))
    }
}

impl<T: Carry> Carry for [T] {
    fn carry(&mut self, crossing: &Crossing) -> Outcome {
        self.iter_mut().try_for_each(|it| it.carry(crossing))
    }
}

impl<A: Carry, B: Carry> Carry for (A, B) {
    fn carry(&mut self, crossing: &Crossing) -> Outcome {
        self.0.carry(crossing).and(self.1.carry(crossing))
    }
}

/// The fields before the semicolon are carried; those after it are plain.
macro_rules! fields {
    ($($type:ident { $($carried:ident),+; $($plain:ident),* })+) => {$(
        impl Carry for $type {
            fn carry(&mut self, crossing: &Crossing) -> Outcome {
                let $type { $($carried,)+ $($plain: _,)* } = self;
                $($carried.carry(crossing)?;)+
                Ok(())
            }
        }
    )+};
}

fields! {
    Rect { at, size; }
    Spot { kind, area; object, facing }
    Stop { spot, count; }
    TargetCandidate { target, source, destination, item, count, recipe, demand, crowding, shortfall; priority, work, staleness }
    Binding { target, item, count, sources, destinations; slot }
    PlanStep { action, binding; }
    Walk { to, stride; steps }
    Activity { goal, aim, plan, best_in_draw, detours, walk, worked, effort; plan_step, step, started, replans, using }
    Level { value, rate; empty_for, calm, fatal_after }
    RateModifier { origin, on, rate; }
    HeldMemory { of, memory; date }
    Cooldown { goal, at; failure, until }
    Errand { at; until }
    Claim { holder, team, what, count; }
    Site { work_done, waiting; priority, begun }
    Mark { team, waiting; kind, priority }
    SeenObject { kind, at, team, holds; object, facing, is_site }
    StockTarget { goods, count, waiting; priority }
}

/// Carries the named parts of each variant.
macro_rules! variants {
    ($($type:ident { $($pattern:pat => [$($part:ident),*],)+ })+) => {$(
        impl Carry for $type {
            fn carry(&mut self, crossing: &Crossing) -> Outcome {
                match self {
                    $($pattern => { $($part.carry(crossing)?;)* })+
                }
                Ok(())
            }
        }
    )+};
}

variants! {
    Target {
        Self::None | Self::Pack => [],
        Self::Object(spot) => [spot],
        Self::Npc(npc, at) => [npc, at],
        Self::Tile(at) | Self::Edge(at) => [at],
    }
    Demand {
        Self::None | Self::Mark => [],
        Self::Site(goods) | Self::Stock(goods) => [goods],
    }
    Reach {
        Self::Onto(at) => [at],
        Self::Beside(area) => [area],
    }
    Origin {
        Self::Age(age) => [age],
        Self::Trait(id) => [id],
        Self::Condition(id) => [id],
        Self::Use(goal) => [goal],
    }
    Source {
        Self::Seen | Self::TeamMap | Self::Start => [],
        Self::Told(npc) => [npc],
    }
    Claimed {
        Self::Take(_, item) | Self::Deliver(_, item) | Self::Gain(item) | Self::Spend(item) => [item],
        Self::Slot(_, goal, _) => [goal],
        Self::Work(_) => [],
        Self::Attend(npc, goal) => [npc, goal],
        Self::Explore(chunk) => [chunk],
    }
    Waiting {
        Self::Unreachable | Self::NoWorker(_) | Self::TooBulky => [],
        Self::NoSource(goods) | Self::Growing(goods) | Self::InAPack(goods) => [goods],
        Self::NoWorkplace(kind) => [kind],
        Self::NoJob(role) => [role],
        Self::ForSite(at) => [at],
        Self::VitalResource(need) | Self::LastSource(need) => [need],
    }
    Occasion {
        Self::Arrived => [],
        Self::Remembered(memory, of) => [memory, of],
        Self::Became(condition) => [condition],
    }
    Suggested {
        Self::Build(kind) => [kind],
        Self::Stock(goods) => [goods],
    }
}

impl Carry for Inventory {
    fn carry(&mut self, crossing: &Crossing) -> Outcome {
        let mut items: Vec<(ItemId, u32)> = self.iter().collect();
        items.carry(crossing)?;
        *self = items.into_iter().collect();
        Ok(())
    }
}

impl Carry for Object {
    fn carry(&mut self, crossing: &Crossing) -> Outcome {
        let Self { kind, at, team, holds, site, accepts, marks, drawn, facing: _ } = self;
        drawn.carry(crossing)?;
        kind.carry(crossing)?;
        at.carry(crossing)?;
        team.carry(crossing)?;
        holds.carry(crossing)?;
        site.carry(crossing)?;
        marks.carry(crossing)?;
        if let Some(accepts) = accepts {
            **accepts = accepts.iter().filter_map(|item| crossing.numbers.items.get(item)).collect();
        }
        let (area, name) = (self.area(crossing.rules), &crossing.rules.kinds[self.kind].name);
        if area.clipped(crossing.map) != area {
            return Err(format!("the {name} would not fit on the map"));
        }
        Ok(())
    }
}

impl Carry for Team {
    fn carry(&mut self, crossing: &Crossing) -> Outcome {
        let Self {
            targets,
            new_work,
            harvests,
            name,
            spoilt,
            worn,
            reviewing,
            is_sheltering: _,
            has_steward: _,
            map: _,
            review_at: _,
            has_orders: _,
            alerted: _,
        } = self;
        is_text(name)?;
        reviewing.carry(crossing)?;
        targets.carry(crossing)?;
        targets.sort_by_key(|target| target.goods);
        spoilt.retain_mut(|part| part.carry(crossing).is_ok());
        worn.retain_mut(|part| part.carry(crossing).is_ok());

        harvests.rows_mut().try_for_each(|harvested| harvested.left.carry(crossing))?;
        new_work.carry(crossing)
    }
}

impl Carry for StoryState {
    fn carry(&mut self, crossing: &Crossing) -> Outcome {
        let Self {
            coming,
            result,
            chronicle,
            records,
            dice: _,
            next_draw: _,
            happened: _,
            met: _,
            under_way,
        } = self;
        under_way.iter_mut().try_for_each(|active| active.visitors.carry(crossing))?;
        coming.iter().try_for_each(|upcoming| crossing.check(upcoming.from))?;
        let texts = chronicle.iter().map(|it| &it.text).chain(result.iter().map(|it| &it.text));
        texts.chain(records.series.iter().map(|(name, _)| name)).try_for_each(|text| is_text(text))?;
        ensure(records.every > 0 && records.taken < Records::MOST, "its charts are damaged")?;
        records.series.iter_mut().try_for_each(|(_, values)| values.carry(crossing))
    }
}

impl Carry for DirectorInfluence {
    fn carry(&mut self, crossing: &Crossing) -> Outcome {
        let Self { nudges, cued: _, given_axes: _ } = self;
        nudges.truncate(Self::MOST);
        nudges.iter().try_for_each(|nudge| is_text(&nudge.reason))?;
        nudges.retain_mut(|nudge| nudge.directive.carry(crossing).is_ok());
        Ok(())
    }
}

impl Carry for Directive {
    fn carry(&mut self, crossing: &Crossing) -> Outcome {
        match self {
            Self::Personality(shifts) => {
                shifts.iter_mut().try_for_each(|(axis, by)| is_text(axis).and(by.carry(crossing)))
            }
            Self::Incentive(goal, by) | Self::Offer(goal, by) => goal.carry(crossing).and(by.carry(crossing)),
            Self::Visit(goal, at) => goal.carry(crossing).and(at.carry(crossing)),
            Self::Bias(other, by) => other.carry(crossing).and(by.carry(crossing)),
            Self::Choice(goal, at) => goal.carry(crossing).and(at.carry(crossing)),
            Self::Plan(goal, actions) => {
                ensure(actions.len() <= Answer::LONGEST_PLAN, "a plan is too long")?;
                goal.carry(crossing).and(actions.iter().try_for_each(|action| is_text(action)))
            }
        }
    }
}

impl Carry for Knowledge {
    fn carry(&mut self, crossing: &Crossing) -> Outcome {
        let Self {
            people,
            looked,
            unfound,
            map_belief: _,
            unbounded: _,
            recent_talks: _,
            mapped: _,
            stranger: _,
        } = self;
        for Sighting { npc, kind, team, at, tags, goal, source, moving: _, date: _ } in people {
            npc.carry(crossing)?;
            kind.carry(crossing)?;
            team.carry(crossing)?;
            at.carry(crossing)?;
            source.carry(crossing)?;
            *tags = tags.iter().filter_map(|tag| crossing.numbers.tags.get(tag)).collect();
            *goal = goal.and_then(|goal| crossing.numbers.goals.require(goal).ok());
        }
        unfound.retain(|(goods, _)| goods.carry(crossing).is_ok());
        crossing.check(looked.map(|(_, from)| from))
    }
}

impl Carry for Npc {
    fn carry(&mut self, crossing: &Crossing) -> Outcome {
        let Self {
            kind,
            age,
            team,
            at,
            roles,
            traits,
            conditions,
            personality,
            incentives,
            director,
            memories,
            facts,
            levels,
            rate_modifiers,
            pack,
            capacity,
            knowledge,
            activity,
            cooldowns,
            name,
            backstory,
            death,
            bark,
            home,
            errand,
            bonds,
            situation,
            aged: _,
            tags: _,
            speed: _,
            is_settled: _,
            wake: _,
            decided: _,
            steered: _,
            dice: _,
        } = self;
        let numbers = crossing.numbers;
        let texts = [
            Some(&**name),
            Some(&**backstory),
            death.as_ref().and_then(|it| it.cause.as_deref()),
            bark.as_ref().map(|it| &*it.1),
        ];
        texts.into_iter().flatten().try_for_each(is_text)?;
        kind.carry(crossing)?;
        age.carry(crossing)?;
        team.carry(crossing)?;
        at.carry(crossing)?;
        traits.carry(crossing)?;
        personality.carry(crossing)?;
        levels.carry(crossing)?;
        pack.carry(crossing)?;
        capacity.carry(crossing)?;
        knowledge.carry(crossing)?;
        activity.carry(crossing)?;
        roles.iter_mut().try_for_each(|(role, _)| role.carry(crossing))?;
        roles.sort_unstable();
        home.carry(crossing)?;
        errand.carry(crossing)?;
        director.carry(crossing)?;
        bonds.retain_mut(|bond| bond.carry(crossing).is_ok());
        *situation = situation.iter().filter_map(|tag| numbers.tags.get(tag)).collect();
        incentives.retain_mut(|incentive| incentive.carry(crossing).is_ok());
        memories.retain_mut(|memory| memory.carry(crossing).is_ok());
        rate_modifiers.retain_mut(|rate_modifier| rate_modifier.carry(crossing).is_ok());
        cooldowns.retain_mut(|cooldown| cooldown.carry(crossing).is_ok());

        *conditions = conditions.iter().filter_map(|id| numbers.conditions.get(id)).collect();
        *facts = facts.iter().filter_map(|fact| numbers.facts.get(fact)).collect();
        for (old, level) in
            std::mem::replace(levels, vec![None; numbers.gauges.new_count]).into_iter().enumerate()
        {
            if let Some(new) = numbers.gauges.get(old) {
                levels[new] = level.map(|level| Level { calm: [0.0; 2], ..level });
            }
        }
        if !numbers.axes.is_identity() {
            for (old, amount) in
                std::mem::replace(personality, vec![0.0; numbers.axes.new_count]).into_iter().enumerate()
            {
                match numbers.axes.get(old) {
                    Some(new) => personality[new] = amount,
                    None => personality.push(amount),
                }
            }
        }
        self.refresh(crossing.rules);
        Ok(())
    }
}
