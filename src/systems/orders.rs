//! Carrying out commands. Each is first resolved without changing anything, so a refused order
//! leaves no trace, and the screen can preview one with the very same code.

use std::sync::Arc;

use super::alteration::Alteration;
use super::effects::Budget;
use super::{
    Scene, belonging, check_place, check_site, endings, site_places, starting, story, vital_resources, walls,
};
use crate::base::english::with_article;
use crate::base::text::{fold, printable, spaced, suggest};
use crate::base::{Facing, Id, IdSet, Pos, Rect};
use crate::mind::{self, Prepared};
use crate::rules::source::Value;
use crate::rules::{
    Access, GoalId, GoodsId, IncidentId, KindId, MarkKind, Moment, ObjectiveId, QuestionId, Relation,
    Requirement, RoleId, ZoneId,
};
use crate::world::{
    Claimed, Command, Ending, Event, Mark, Markable, NpcId, Object, ObjectId, Order, Party, Priority,
    StockTarget, TargetCandidate, TeamId, World,
};

/// How the alert for a scripted order that cannot be given begins.
pub const REFUSED: &str = "An order was refused: ";

/// An order that has been checked, with its names looked up.
enum Change {
    Add {
        kind: KindId,
        places: Vec<Pos>,
        facing: Facing,
        finished: bool,
    },
    Cancel(Vec<Markable>),
    Mark(MarkKind, Vec<Markable>),
    Zone(Option<ZoneId>, Rect),
    Assign(ObjectId, Option<NpcId>),
    Prioritise(Priority, Vec<Markable>),
    Stock(GoodsId, u32, Option<Priority>),
    Filter(ObjectId, Option<IdSet>),
    Role(NpcId, RoleId, Option<Priority>),
    Steer(NpcId, bool),
    Shelter(bool),
    Steward {
        on: bool,
        consults: bool,
    },
    /// With the team of this name, which may be one that has yet to come.
    Relation(String, Relation),
    Incident(IncidentId),
    Answer(QuestionId, String),
    Trade(super::market::Bargain),
    Achieve(ObjectiveId),
    Pursue(NpcId, GoalId, Box<TargetCandidate>, Prepared),
    Set(NpcId, Alteration),
    Direct(super::director::Checked),
    Kill(NpcId),
    Remove(ObjectId),
}

/// Carries out the world file's orders that are due. One that is refused says why in an alert.
pub fn run_script(scene: &mut Scene) {
    let now = scene.world.now();
    while let Some((_, command)) = scene.world.state.script.pop_front_if(|(due, _)| *due <= now) {
        if let Err(reason) = scene.command(&command) {
            let team = scene.team_of(&command).unwrap_or_default();
            scene.world.emit(Event::Alert {
                team,
                text: printable(&format!("{REFUSED}{reason}.")),
                at: None,
            });
        }
    }
}

impl Scene {
    /// Says whether a command would be refused, without carrying it out.
    pub fn check(&self, command: &Command) -> Result<(), String> {
        self.resolve(self.team_of(command)?, &command.order).map(drop)
    }

    pub fn command(&mut self, command: &Command) -> Result<(), String> {
        let team = self.team_of(command)?;
        let change = self.resolve(team, &command.order)?;
        self.budget = Budget::default();
        apply(self, team, change);
        self.world.state.teams[team].has_orders |= !matches!(command.order, Order::Direct(_));
        if let Order::Build { at, .. } | Order::Mark { at, .. } = command.order {
            self.world.state.teams[team].new_work.push(at.clamped(self.world.state.terrain.size()));
        }
        self.settle_ground();
        // So that a lesson goes on at once, even while the game is paused.
        story::check_objectives(self);
        Ok(())
    }

    fn team_of(&self, command: &Command) -> Result<TeamId, String> {
        command.team.as_ref().map_or(Ok(TeamId::PLAYER), |name| self.team_named(name))
    }

    fn team_named(&self, name: &str) -> Result<TeamId, String> {
        let teams = &self.world.state.teams;
        let unknown = || {
            format!(
                "there is no team `{name}`; {}",
                suggest(name, teams.values().map(|team| team.name.as_str()))
            )
        };
        teams.position(|team| fold(&team.name) == fold(name)).ok_or_else(unknown)
    }

    /// For an order that a rule gives, and that a replay therefore works out again.
    pub(super) fn order_within_a_tick(&mut self, team: TeamId, order: &Order) -> Result<(), String> {
        self.resolve(team, order).map(|change| apply(self, team, change))
    }

    fn resolve(&self, team: TeamId, order: &Order) -> Result<Change, String> {
        let (world, names) = (&self.world, &self.world.rules.names);
        if let Some(far) =
            order.places().into_iter().find(|at| at.steps(Pos::default()) > Value::LARGEST as u32)
        {
            return Err(format!("{far} is off the map"));
        }
        Ok(match *order {
            Order::Build { ref kind, at, to, facing, filled } => {
                self.resolve_build(team, names.kinds.lookup(kind)?, [at, to], facing, filled)?
            }
            Order::Place { ref kind, at, facing } => {
                let kind = names.kinds.lookup(kind)?;
                check_place(world, kind, at, facing)?;
                let definition = &world.rules.kinds[kind];
                if definition.blocks
                    && walls::is_occupied(self, Rect { at, size: facing.turn_size(definition.size) })
                {
                    return Err(format!("someone stands at {at}"));
                }
                Change::Add { kind, places: vec![at], facing, finished: true }
            }
            Order::Cancel { at, to, on } => Change::Cancel(self.ordered_in(team, [at, to], on)?),
            Order::Prioritise { at, to, on, priority } => {
                Change::Prioritise(priority, self.ordered_in(team, [at, to], on)?)
            }
            Order::Mark { ref mark, at, to } => {
                let kind = world.rules.mark_named(mark)?;
                Change::Mark(kind, self.markable_in(team, kind, [at, to])?)
            }
            Order::Zone { ref zone, at, to } => {
                let zone = zone.as_deref().map(|name| names.zones.lookup(name)).transpose()?;
                Change::Zone(zone, self.zonable_in(team, zone, [at, to])?)
            }
            Order::Stock { ref item, count, priority } => {
                Change::Stock(names.goods.lookup(item)?, count.min(Value::LARGEST as u32), priority)
            }
            Order::Filter { at, ref accepts } => {
                let is_store = |it: &Object| it.team == Some(team) && world.rules.kinds[it.kind].room > 0;
                let covered = |all: IdSet, name: &String| {
                    names.goods.lookup(name).map(|goods| all | world.rules.goods[goods])
                };
                let accepts = accepts
                    .as_ref()
                    .map(|listed| listed.iter().try_fold(IdSet::NONE, covered))
                    .transpose()?;
                Change::Filter(self.objects_in([at, at], "no container of the team's", is_store)?[0], accepts)
            }
            Order::Assign { at, ref npc } => {
                let is_personal = |it: &Object| {
                    it.team == Some(team) && it.site.is_none() && world.rules.kinds[it.kind].is_personal
                };
                let object =
                    self.objects_in([at, at], "nothing that can be one person's own", is_personal)?[0];
                match npc.as_deref().map(|name| self.living_npc(name)).transpose()? {
                    Some(id) if world.npc(id).team != team => {
                        return Err(format!("{} is of another team", world.npc(id).name));
                    }
                    owner => Change::Assign(object, owner),
                }
            }
            Order::Role { ref npc, ref role, priority } => {
                let (id, role) = (self.living_npc(npc)?, names.roles.lookup(role)?);
                let npc = world.npc(id);
                if priority.is_some()
                    && world.rules.is_work(role)
                    && world.state.relations.may(npc, Access::Work, Some(npc.team)).is_err()
                {
                    return Err(format!(
                        "{} is {}, and does none of the team's work",
                        npc.name,
                        with_article(npc.membership.name())
                    ));
                }
                Change::Role(id, role, priority)
            }
            Order::Shelter(on) => Change::Shelter(on),
            Order::Steward(on) => Change::Steward { on, consults: false },
            Order::Consult => Change::Steward { on: true, consults: true },
            Order::Relation { ref with, relation } => match self.team_named(with) {
                Ok(other) if other == team => {
                    return Err(format!("`{with}` is the team that gives the order; name another"));
                }
                Err(unknown) if !world.rules.names.visiting_teams.contains(&fold(with)) => {
                    return Err(unknown);
                }
                _ => Change::Relation(fold(with), relation),
            },
            Order::Incident(ref name) => Change::Incident(names.incidents.lookup(name)?),
            Order::Answer { ref question, ref option } => {
                let (question, option) = (names.questions.lookup(question)?, fold(option));
                self.check_answer(team, question, &option)?;
                Change::Answer(question, option)
            }
            Order::Trade { ref market, ref item, count } => Change::Trade(self.bargain(
                team,
                names.markets.lookup(market)?,
                names.items.lookup(item)?,
                count,
            )?),
            Order::Achieve(ref name) => match names.objectives.lookup(name)? {
                id if story::is_open(world, &world.rules.objectives[id])
                    && world.rules.objectives[id].action.is_some() =>
                {
                    Change::Achieve(id)
                }
                _ => return Err(format!("`{name}` is not waiting for the player")),
            },
            Order::Steer { ref npc } => Change::Steer(self.living_npc(npc)?, true),
            Order::Release { ref npc } => Change::Steer(self.living_npc(npc)?, false),
            Order::Pursue { ref npc, ref goal, at, ref item } => {
                let (id, goal) = (self.living_npc(npc)?, names.goals.lookup(goal)?);
                let (view, item) =
                    (self.view(id), item.as_deref().map(|item| names.items.lookup(item)).transpose()?);
                let planned = mind::candidate_at(&view, goal, at, item)
                    .and_then(|candidate| Ok((candidate, mind::prepare(&view, goal, &candidate)?)));
                let explain = |reason: crate::beliefs::Reason| {
                    reason.describe(&world.rules.goals[goal], &view.tags, &world.rules, world)
                };
                let (candidate, prepared) = planned.map_err(|reason| {
                    format!("{} cannot start `{}`: {}", view.me.name, &names.goals[goal], explain(reason))
                })?;
                Change::Pursue(id, goal, Box::new(candidate), prepared)
            }
            Order::Set { ref npc, ref levels, ref traits, ref leanings } => {
                let id = self.living_npc(npc)?;
                Change::Set(id, Alteration::resolve(world.npc(id), levels, traits, leanings, &world.rules)?)
            }
            Order::Direct(ref answer) => {
                Change::Direct(super::director::check(self, self.living_npc(&answer.npc)?, answer)?)
            }
            Order::Tune(_) | Order::Reload(_) => {
                return Err("the rules can change only between ticks".to_owned());
            }
            Order::Kill { ref npc } => Change::Kill(self.living_npc(npc)?),
            Order::Remove { at } => Change::Remove(self.objects_in([at, at], "nothing", |_| true)?[0]),
        })
    }

    /// What a team lacks before it can build something, if anything.
    pub fn lock_on_building(&self, team: TeamId, kind: KindId) -> Option<&str> {
        let requires = &self.world.rules.kinds[kind].build.as_ref()?.requires;
        Requirement::first_unmet(requires, |input| self.read_for(team, input)).map(|it| it.about.as_str())
    }

    /// A drag skips the places that will not do, and is refused only if none will.
    fn resolve_build(
        &self,
        team: TeamId,
        kind: KindId,
        corners: [Pos; 2],
        facing: Facing,
        filled: bool,
    ) -> Result<Change, String> {
        let (world, definition) = (&self.world, &self.world.rules.kinds[kind]);
        let name = spaced(&definition.name);
        let blueprint =
            definition.build.as_ref().ok_or_else(|| format!("{} cannot be built", with_article(&name)))?;
        if let Some(lock) = self.lock_on_building(team, kind) {
            return Err(format!("{} needs {lock}", with_article(&name)));
        }
        let mut places =
            site_places(facing.turn_size(world.rules.kinds[kind].size), corners, filled, world.size());
        places.retain(|&at| check_site(world, team, kind, at, facing).is_ok());
        let under = |at| {
            let tiles = Rect { at, size: facing.turn_size(definition.size) }.tiles();
            tiles.filter_map(|tile| world.object_at(tile)).filter(|(_, it)| it.site.is_none())
        };
        let covered = |places: &[Pos]| places.iter().flat_map(|&at| under(at)).map(|(id, _)| id).collect();
        while let Some(need) = vital_resources::lost_under(self, team, &covered(&places)) {
            places.retain(|&at| !under(at).any(|(_, it)| world.rules.kind_meets(it.kind, need)));
            if places.is_empty() {
                let need = spaced(&world.rules.gauges[need].name);
                return Err(format!("no {name} can go there: it would take the last source of {need}"));
            }
        }
        if places.is_empty() {
            let reason = check_site(world, team, kind, corners[0], facing)
                .err()
                .unwrap_or_else(|| "there is no room".to_owned());
            return Err(format!("no {name} can go there: {reason}"));
        }
        // Whatever blocks goes through a builder, who makes sure that no one is walled in.
        Ok(Change::Add { kind, places, facing, finished: blueprint.is_ready_made() && !definition.blocks })
    }

    pub fn npc_named(&self, name: &str) -> Result<NpcId, String> {
        let everyone = self.world.state.npcs.everyone().map(|(_, npc)| npc).map(|npc| &*npc.name);
        self.names
            .get(&fold(name))
            .copied()
            .ok_or_else(|| format!("no one is named `{name}`; {}", suggest(name, everyone)))
    }

    fn living_npc(&self, name: &str) -> Result<NpcId, String> {
        let id = self.npc_named(name)?;
        let npc = self.world.npc(id);
        if npc.is_alive() { Ok(id) } else { Err(format!("{} is {}", npc.name, npc.status())) }
    }
}

fn apply(scene: &mut Scene, team: TeamId, change: Change) {
    let world = &mut scene.world;
    match change {
        Change::Shelter(on) => set_sheltering(world, team, on),
        Change::Steward { on, consults } => {
            let team = &mut world.state.teams[team];
            (team.has_steward, team.is_consulted) = (on, consults);
        }
        Change::Relation(name, relation) => {
            if let Some(other) = world.team_named(&name) {
                belonging::set_relation(world, team, other, relation);
            }
        }
        Change::Incident(id) => story::announce(scene, id),
        Change::Answer(question, option) => scene.answer(question, &option, false),
        Change::Trade(bargain) => scene.trade(bargain),
        Change::Achieve(id) => story::achieve(scene, id),
        Change::Add { kind, places, facing, finished } => {
            for at in places {
                let object = Object::new(kind, at, facing, Some(team));
                // Even what is free needs a builder, if something is in its way.
                if finished && world.covered_by(&object).is_empty() {
                    let id = world.add_over_piles(object, World::add_grown);
                    world.notice(Moment::Built, kind, Party::Team(team), world.party_of(id));
                    world.emit(Event::Built { kind, at });
                } else {
                    world.add_site(object);
                }
            }
        }
        Change::Cancel(things) => things.into_iter().for_each(|thing| cancel(world, team, thing)),
        Change::Mark(kind, things) => {
            for thing in things {
                if world.mark_on(team, thing).is_some_and(|old| old.kind != kind) {
                    world.cancel_mark(team, thing);
                }
                world.set_mark(
                    team,
                    thing,
                    Some(Mark { team, kind, priority: Priority::Normal, waiting: None }),
                );
            }
        }
        Change::Zone(zone, area) => area.tiles().for_each(|at| world.state.teams[team].set_zone(at, zone)),
        Change::Assign(object, owner) => world.set_owner(object, owner),
        Change::Prioritise(priority, things) => {
            for thing in things {
                if let Markable::Object(id) = thing {
                    world.edit_site(id, |site| site.priority = priority);
                }
                world.set_mark(team, thing, world.mark_on(team, thing).map(|mark| Mark { priority, ..mark }));
            }
        }
        Change::Stock(goods, count, priority) => {
            let targets = &mut world.state.teams[team].targets;
            let before =
                targets.iter().position(|target| target.goods == goods).map(|place| targets.remove(place));
            let priority = priority.or(before.map(|target| target.priority)).unwrap_or_default();
            if count > 0 {
                targets.push(StockTarget {
                    goods,
                    count,
                    priority,
                    waiting: before.and_then(|it| it.waiting),
                    was_met: before.is_some_and(|it| it.was_met && count <= it.count),
                });
            }
            targets.sort_by_key(|target| target.goods);
        }
        Change::Filter(id, accepts) => {
            world.edit_object(id, |store| store.accepts = accepts.map(Box::new));
            // What is on its way to a site is for building it, whatever it will store.
            let accepts = accepts.filter(|_| world.object(id).is_some_and(|store| store.site.is_none()));
            let is_refused =
                |item: crate::rules::ItemId| accepts.is_some_and(|accepts| !accepts.contains(item.index()));
            world.interrupt_claimants(
                id,
                |_, what| matches!(what, Claimed::Deliver(_, item) if is_refused(item)),
            );
        }
        Change::Role(id, role, priority) => belonging::set_role(world, id, role, priority),
        Change::Steer(id, steered) => {
            world.end_activity(id, Ending::Interrupted);
            let npc = &mut world.state.npcs[id];
            (npc.steered, npc.wake) = (steered, world.state.tick);
            // It has news to tell: whatever the player found.
            npc.knowledge.recent_talks.clear();
        }
        // The claims were checked a moment ago, against the same ledger.
        Change::Pursue(id, goal, candidate, prepared) => {
            starting::start(world, id, goal, *candidate, prepared, 1.0).unwrap_or_default()
        }
        Change::Set(id, alteration) => alteration.apply(world, id),
        Change::Direct(answer) => super::director::apply(world, answer),
        Change::Kill(id) => endings::die(world, id, crate::rules::Rules::MISADVENTURE),
        Change::Remove(id) => world.remove_object(id),
    }
}

/// Everyone thinks again, and whoever was doing something only because of the order stops.
fn set_sheltering(world: &mut World, team: TeamId, on: bool) {
    let (rules, now) = (Arc::clone(&world.rules), world.now());
    world.state.teams[team].is_sheltering = on;
    for id in Vec::from_iter(world.on_team(team).map(|(id, _)| id)) {
        let (npc, tags) = (world.npc(id), world.tags_of(world.npc(id)));
        let roles = || {
            npc.roles
                .iter()
                .map(|&(role, _)| &rules.roles[role])
                .filter(|role| npc.goal().is_some_and(|goal| role.goals.contains(&goal)))
        };
        let is_held = |tags| roles().any(|role| role.when.matches(&tags));
        if !on && is_held(tags) && !is_held(tags & !rules.tags.sheltering) {
            world.end_activity(id, Ending::Interrupted);
        }
        world.npc_mut(id).wake = now;
    }
}

fn cancel(world: &mut World, team: TeamId, thing: Markable) {
    match thing {
        Markable::Object(id) if world.object(id).is_some_and(|it| it.site.is_some()) => {
            world.cancel_site(id, team)
        }
        _ => world.cancel_mark(team, thing),
    }
}
