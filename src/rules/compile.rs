//! Turns a merged tree into [`Rules`] in three passes: every name, then every definition, then the links.

use super::actions::{Action, ActionKeys, Recipe, RecipeKeys};
use super::arcs::StoryArc;
use super::calendar::{Calendar, Season, TimeOfDay};
use super::character::{Age, AmbitionKeys, Condition, DiscoveryKeys, NpcType, Role, Trait};
use super::considerations::{SharedKeys, check_shared};
use super::cues::Cue;
use super::curves::{CurveKeys, curve_table};
use super::declare::*;
use super::deeds::{DeedKind, Rumours};
use super::defaults::{Defaults, check_defaults};
use super::derived::{Derived, DerivedKeys, refuse_cycles};
use super::feelings::{Bond, Memory};
use super::flags::FlagRule;
use super::gauges::{Gauge, MotiveKeys, StatKeys};
use super::goals::{Goal, GoalKeys};
use super::items::{Item, name_goods};
use super::landscape::Landscape;
use super::linking::check_links;
use super::markets::Market;
use super::names::{Names, Vocabulary};
use super::objectives::Objective;
use super::objects::{ObjectKind, Terrain};
use super::plans::{Plan, Village};
use super::policies::Policy;
use super::rooms::{Quality, RoomKind};
use super::selector_settings::SelectorSettings;
use super::sky::{Looks, Weather};
use super::source::{Node, Problems, Value};
use super::story::{Incident, Story, story};
use super::tags::{self, EngineTags};
use super::targets::TargetSpec;
use super::voices::Voice;
use super::zones::Zone;
use super::{ActionId, GoalId, GoodsId, KindId, MarkRule, RecipeId, Rules, limits};
use crate::base::Id;
use crate::rules::Question;
use crate::rules::Reaction;
use crate::rules::ReactionId;
use crate::rules::Reactor;

table! {
    /// The sections of `[rules]`. Most hold definitions under names of your own, as in `[rules.items.flint]`.
    pub struct Sections("Rules") {
        /// Kinds of NPC.
        _types as "types": () = definitions::<NpcType>(),
        /// Needs.
        _motives as "motives": () = definitions::<MotiveKeys>(),
        /// Other numbers that an NPC has.
        _stats as "stats": () = definitions::<StatKeys>(),
        /// Lasting parts of a character.
        _traits as "traits": () = definitions::<Trait>(),
        /// What a person can know how to do.
        _discoveries as "discoveries": () = definitions::<DiscoveryKeys>(),
        /// States that come and go.
        _conditions as "conditions": () = definitions::<Condition>(),
        /// Stages of life.
        _ages as "ages": () = definitions::<Age>(),
        /// Sets of goals.
        _roles as "roles": () = definitions::<Role>(),
        /// What an NPC can choose to do.
        _goals as "goals": () = definitions::<GoalKeys>(),
        /// Considerations to use by name.
        _considerations as "considerations": () = definitions::<SharedKeys>(),
        /// Curves to use by name.
        _curves as "curves": () = definitions::<CurveKeys>(),
        /// Inputs that are made from others.
        _inputs as "inputs": () = definitions::<DerivedKeys>(),
        /// What the planner chains together.
        _actions as "actions": () = definitions::<ActionKeys>(),
        /// Ways to make items.
        _recipes as "recipes": () = definitions::<RecipeKeys>(),
        /// What can be carried.
        _items as "items": () = definitions::<Item>(),
        /// What stands on the map.
        _objects as "objects": () = definitions::<ObjectKind>(),
        /// Kinds of ground.
        _terrain as "terrain": () = definitions::<Terrain>(),
        /// Parts of each day.
        _times as "times": () = definitions::<TimeOfDay>(),
        /// Parts of the year.
        _seasons as "seasons": () = definitions::<Season>(),
        /// What falls from the sky.
        _weather as "weather": () = definitions::<Weather>(),
        /// What an NPC can remember.
        _memories as "memories": () = definitions::<Memory>(),
        /// What strong opinions grow into.
        _bonds as "bonds": () = definitions::<Bond>(),
        /// What people can say.
        _voices as "voices": () = definitions::<Voice>(),
        /// What people do that is news.
        _deeds as "deeds": () = definitions::<DeedKind>(),
        /// What people want out of life.
        _ambitions as "ambitions": () = definitions::<AmbitionKeys>(),
        /// The shapes of the stories that are looked for in what has happened.
        _arcs as "arcs": () = definitions::<StoryArc>(),
        /// What the player can mark things for, besides harvesting and dismantling.
        _marks as "marks": () = definitions::<MarkRule>(),
        /// What a room can have more or less of.
        _qualities as "qualities": () = definitions::<Quality>(),
        /// What a room can be, by what is in it.
        _rooms as "rooms": () = definitions::<RoomKind>(),
        /// What the player can set ground aside as.
        _zones as "zones": () = definitions::<Zone>(),
        /// Lasting flags and numbers.
        _flags as "flags": () = definitions::<FlagRule>(),
        /// What follows from events, and from time passing, whoever they happen to.
        _reactions as "reactions": () = definitions::<Reaction>(),
        /// What the player can be asked.
        _questions as "questions": () = definitions::<Question>(),
        /// Where the player can buy and sell.
        _markets as "markets": () = definitions::<Market>(),
        /// What can happen to the colony.
        _incidents as "incidents": () = definitions::<Incident>(),
        /// Milestones, and ways to win and to lose.
        _objectives as "objectives": () = definitions::<Objective>(),
        /// Whole buildings that can be ordered at one stroke.
        _plans as "plans": () = definitions::<Plan>(),
        /// What the steward can order.
        _policies as "policies": () = definitions::<Policy>(),
        /// The built-in director's rules.
        _cues as "cues": () = definitions::<Cue>(),
        /// How NPCs choose.
        _choice as "choice": Option<SelectorSettings> = table().optional(),
        /// Which incidents come, and how often.
        story: Story = story().or_empty(),
        /// How news of deeds is taken in.
        rumours: Rumours = table().or(toml::Table::new()),
        /// How the steward lays plans out.
        village: Village = table().or_empty(),
        /// What generated maps are made of.
        landscape: Landscape = table().or_empty(),
        /// The colours of light, floors, snow and people.
        looks: Looks = table().or(toml::Table::new()),
        /// What the engine falls back on. The base rules give it.
        defaults: Option<Defaults> = table().optional(),
    }
}

/// The entries of a table of definitions, each given its index in `names`.
fn enrol<'a, I: Id>(table: Option<Value<'a>>, names: &mut Names<I>) -> Vec<Entry<'a>> {
    let entries = table.map(Value::entries).unwrap_or_default().into_iter();
    entries
        .filter_map(|(key, body)| names.define(key).map(|id| Entry { name: names[id].to_owned(), key, body }))
        .collect()
}

fn unnumbered<'a>(table: Option<Value<'a>>) -> impl Iterator<Item = Entry<'a>> {
    table
        .map(Value::entries)
        .unwrap_or_default()
        .into_iter()
        .filter_map(|(key, body)| Some(Entry { name: key.folded()?, key, body }))
}

/// The reactions of the world, and those that are written under other definitions, which are named after them.
fn enrol_reactions<'a>(
    of_the_world: Option<Value<'a>>,
    owners: impl Iterator<Item = (Reactor, Entry<'a>)>,
    names: &mut Names<ReactionId>,
) -> Vec<(Reactor, Entry<'a>)> {
    let mut all = Vec::from_iter(enrol(of_the_world, names).into_iter().map(|entry| (Reactor::World, entry)));
    for (reactor, owner) in owners {
        for entry in unnumbered(owner.body.peek("reactions")) {
            let name = format!("{}.{}", owner.name, entry.name);
            if names.find(&name).is_some() {
                entry.key.error(
                    format!("there is already a reaction named `{name}`"),
                    "give this one another name",
                );
            } else if names.intern(name.clone(), entry.key).is_some() {
                all.push((reactor, Entry { name, ..entry }));
            }
        }
    }
    all
}

fn numbered<'a, I: Id>(
    entries: &[Entry<'a>],
    reactor: fn(I) -> Reactor,
) -> impl Iterator<Item = (Reactor, Entry<'a>)> {
    entries.iter().enumerate().map(move |(index, entry)| (reactor(I::from_index(index)), entry.clone()))
}

/// A definition that lacks a key which it cannot do without is left out. That has been reported, so the
/// rules will not be run.
fn define_all<T, C: FromIterator<T>>(
    entries: &[Entry],
    cx: &Context,
    define: impl Fn(&Entry, &Context) -> Option<T>,
) -> C {
    entries.iter().filter_map(|entry| define(entry, cx)).collect()
}

impl Rules {
    /// The result is meaningful only if no errors were added to `problems`.
    pub fn compile(tree: &Node, problems: &Problems) -> Self {
        let (root, mut names) = (Value::new(tree, problems), Vocabulary::default());
        let types = enrol(root.peek("types"), &mut names.types);
        let motives = enrol(root.peek("motives"), &mut names.gauges);
        let stats = enrol(root.peek("stats"), &mut names.gauges);
        let traits = enrol(root.peek("traits"), &mut names.traits);
        let ambitions = enrol(root.peek("ambitions"), &mut names.traits);
        let discoveries = enrol(root.peek("discoveries"), &mut names.traits);
        let all_traits = [&traits[..], &ambitions, &discoveries].concat();
        names.trait_count = traits.len() + ambitions.len();
        let deeds = enrol(root.peek("deeds"), &mut names.deeds);
        let arcs = enrol(root.peek("arcs"), &mut names.arcs);
        let conditions = enrol(root.peek("conditions"), &mut names.conditions);
        let ages = enrol(root.peek("ages"), &mut names.ages);
        let roles = enrol(root.peek("roles"), &mut names.roles);
        let memories = enrol(root.peek("memories"), &mut names.memories);
        let bonds = enrol(root.peek("bonds"), &mut names.bonds);
        let voices = enrol(root.peek("voices"), &mut names.voices);
        let marks = enrol(root.peek("marks"), &mut names.marks);
        let qualities = enrol(root.peek("qualities"), &mut names.qualities);
        let rooms = enrol(root.peek("rooms"), &mut names.rooms);
        let zones = enrol(root.peek("zones"), &mut names.zones);
        let flags = enrol(root.peek("flags"), &mut names.flags);
        let seasons = enrol(root.peek("seasons"), &mut names.seasons);
        let incidents = enrol(root.peek("incidents"), &mut names.incidents);
        let objectives = enrol(root.peek("objectives"), &mut names.objectives);
        let policies = enrol(root.peek("policies"), &mut names.policies);
        let markets = enrol(root.peek("markets"), &mut names.markets);
        let plans = enrol(root.peek("plans"), &mut names.plans);
        let cues = enrol(root.peek("cues"), &mut names.cues);
        let goals = enrol(root.peek("goals"), &mut names.goals);
        let actions = enrol(root.peek("actions"), &mut names.actions);
        let recipes = enrol(root.peek("recipes"), &mut names.recipes);
        let items = enrol(root.peek("items"), &mut names.items);
        let derived = enrol(root.peek("inputs"), &mut names.derived);
        let kinds = enrol(root.peek("objects"), &mut names.kinds);
        let terrains = enrol(root.peek("terrain"), &mut names.terrains);
        let questions = enrol(root.peek("questions"), &mut names.questions);
        let reactors = (numbered(&kinds, Reactor::Object).chain(numbered(&types, Reactor::Type)))
            .chain(numbered(&all_traits, Reactor::Trait).chain(numbered(&conditions, Reactor::Condition)));
        let reactions = enrol_reactions(root.peek("reactions"), reactors, &mut names.reactions);
        enrol(root.peek("recipes"), &mut names.actions);
        (names.motive_count, names.goal_count) = (motives.len(), goals.len());
        let times = Vec::from_iter(unnumbered(root.peek("times")));
        let goods = name_goods(&items, &mut names.goods);

        let objects = (0..).map(|index| TargetSpec::object(KindId::from_index(index)));
        let carried = (0..).map(|index| TargetSpec::Item {
            goods: GoodsId::from_index(index),
            carried: true,
            count: Some(1),
        });
        let (mut offers, mut owners) = (Vec::new(), Vec::new());
        for (entry, owner) in kinds.iter().zip(objects).chain(items.iter().zip(carried)) {
            offers.extend(enrol(entry.body.peek("offers"), &mut names.goals));
            owners.resize(offers.len(), owner);
        }
        let goals_and_offers = [&goals[..], &offers].concat();

        let engine_tags = EngineTags::name(&mut names.tags);
        let lasting = [
            ("type", &types),
            ("age", &ages),
            ("role", &roles),
            ("trait", &traits),
            ("ambition", &ambitions),
            ("knows", &discoveries),
        ];
        // Tags are few, and an incident that is only a list of effects has no time in which to give one.
        let with_time = |keys: &[&str]| {
            let has = |it: &Entry, key| it.body.peek(key).is_some();
            Vec::from_iter(
                incidents
                    .iter()
                    .filter(|it| !has(it, "then") || keys.iter().any(|key| has(it, key)))
                    .cloned(),
            )
        };
        let (under_way, warned_of) = (with_time(&["lasts", "arrive", "tags"]), with_time(&["notice"]));
        let passing = [
            ("condition", &conditions),
            ("time", &times),
            ("season", &seasons),
            ("incident", &under_way),
            ("warning", &warned_of),
            ("room", &rooms),
            ("zone", &zones),
            ("flag", &flags),
        ];
        for (family, entries) in lasting.into_iter().chain(passing) {
            tags::name_tags(family, entries, &mut names.tags);
        }
        let given = (goals_and_offers.iter().chain(&kinds).chain(&terrains).chain(&bonds))
            .map(|it| it.body.peek("tags"))
            .chain(items.iter().map(|item| item.body.peek("grants")))
            .chain(
                [&kinds, &types, &all_traits, &conditions, &ages]
                    .into_iter()
                    .flatten()
                    .map(|it| it.body.peek("aura")?.peek("tags")),
            );
        given.flatten().for_each(|list| tags::name_listed(list, &mut names.tags));

        let mut cx = Context::new(&names, &goods);
        cx.curves.extend(unnumbered(root.peek("curves")).map(|it| (it.name, it.body)));
        cx.considerations.extend(unnumbered(root.peek("considerations")).map(|it| (it.name, it.body)));
        let cx = &cx;
        cx.curves.values().for_each(|&curve| drop(curve_table().read(curve, cx)));
        cx.considerations.values().for_each(|&shared| check_shared(shared, cx));

        // Facts and axes are numbered as they are first mentioned, so the order of reading is kept.
        let offered =
            offers.iter().zip(&owners).filter_map(|(entry, owner)| Goal::define_offer(entry, owner, cx));
        let all_goals = goals.iter().filter_map(|entry| Goal::define(entry, cx)).chain(offered).collect();
        let Some(Sections { story, rumours, village, landscape, looks, defaults, .. }) =
            Sections::read(&root.fields(), cx)
        else {
            return Self::default();
        };
        if root.peek("defaults").is_none() {
            root.error(
                "`defaults` is missing",
                "add [rules.defaults], with `type`, `age`, `ground`, `pile` and `make_way`, or start from base = \"blank\"",
            );
        }
        let gauges = motives.iter().filter_map(|entry| Gauge::define_motive(entry, cx));
        let mut rules = Self {
            text: tree.to_toml().into(),
            can_lay_out: defaults.is_some(),
            defaults: defaults.unwrap_or_default(),
            rumours,
            has_ambitions: !ambitions.is_empty(),
            deeds: define_all(&deeds, cx, DeedKind::define),
            arcs: define_all(&arcs, cx, StoryArc::define),
            story,
            village,
            landscape,
            looks,
            weather: define_all(&Vec::from_iter(unnumbered(root.peek("weather"))), cx, Weather::define),
            tags: engine_tags,
            goals: all_goals,
            offers: (goals.len()..goals_and_offers.len()).map(GoalId::from_index).collect(),
            types: define_all(&types, cx, |entry, cx| NpcType::define(entry, root.peek("choice"), cx)),
            gauges: gauges.chain(stats.iter().filter_map(|entry| Gauge::define_stat(entry, cx))).collect(),
            traits: define_all(&all_traits, cx, |entry, cx| {
                match cx.names.traits.find(&entry.name)?.index() {
                    index if index < traits.len() => Trait::define(entry, cx),
                    index if index < cx.names.trait_count => Trait::define_ambition(entry, cx),
                    _ => Trait::define_discovery(entry, cx),
                }
            }),
            conditions: define_all(&conditions, cx, Condition::define),
            ages: define_all(&ages, cx, Age::define),
            times: define_all(&times, cx, TimeOfDay::define),
            roles: define_all(&roles, cx, Role::define),
            memories: define_all(&memories, cx, Memory::define),
            bonds: define_all(&bonds, cx, Bond::define),
            voices: define_all(&voices, cx, Voice::define),
            marks: define_all(&marks, cx, MarkRule::define),
            qualities: define_all(&qualities, cx, Quality::define),
            rooms: define_all(&rooms, cx, RoomKind::define),
            zones: define_all(&zones, cx, Zone::define),
            flags: define_all(&flags, cx, FlagRule::define),
            reactions: reactions
                .iter()
                .filter_map(|(reactor, entry)| Reaction::define(entry, *reactor, cx))
                .collect(),
            questions: define_all(&questions, cx, Question::define),
            incidents: define_all(&incidents, cx, Incident::define),
            objectives: define_all(&objectives, cx, Objective::define),
            policies: define_all(&policies, cx, Policy::define),
            markets: define_all(&markets, cx, Market::define),
            plans: define_all(&plans, cx, Plan::define),
            cues: define_all(&cues, cx, Cue::define),
            derived: define_all(&derived, cx, Derived::define),
            actions: define_all(&actions, cx, Action::define),
            items: define_all(&items, cx, Item::define),
            kinds: define_all(&kinds, cx, ObjectKind::define),
            terrains: define_all(&terrains, cx, Terrain::define),
            calendar: Calendar::of(define_all(&seasons, cx, Season::define)),
            goods: goods.clone(),
            names: names.clone(),
            ..Self::default()
        };
        rules.names.flag_bearers = rules.flags.values().map(|flag| flag.on as usize).collect();
        rules.names.visiting_teams =
            rules.incidents.values().filter_map(|it| it.arrival.as_ref()?.team.clone()).collect();
        for entry in &recipes {
            let ids = (RecipeId::from_index(rules.recipes.len()), ActionId::from_index(rules.actions.len()));
            if let Some((recipe, action)) = Recipe::define(entry, ids.0, ids.1, cx) {
                rules.recipes.push(recipe);
                rules.actions.push(action);
            }
        }
        rules.add_batches(&cx.facts);
        refuse_cycles(&rules.derived, &derived);
        (rules.facts, rules.axes) = (cx.facts.take(), cx.axes.take());
        rules.can_lay_out =
            rules.can_lay_out && check_defaults(&rules, root.peek("defaults").unwrap_or(root));
        if !problems.has_errors() {
            super::linking::check_requirements(&rules, &[actions, recipes].concat());
            super::linking::check_policies(&rules, &policies);
            rules.link(root, &goals_and_offers, &kinds);
        }
        rules
    }

    fn link(&mut self, root: Value, goals: &[Entry], kinds: &[Entry]) {
        check_links(self, goals);
        self.guess_animals();
        if !self.link_actions() {
            let problem = format!(
                "with their copies for each item and batch, there are over {} actions",
                limits::ACTIONS_WITH_COPIES
            );
            root.peek("actions").unwrap_or(root).error(problem, "use fewer actions, recipes and `fetches`");
        }
        self.link_kinds(kinds);
        self.link_conditions();
        self.link_places();
        self.link_considerations();
        self.link_effects();
    }
}
