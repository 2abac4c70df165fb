//! Turns a merged tree into [`Rules`] in two passes: first every name, then every definition.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::facts::FactBook;
use super::source::{Fields, Node, Problems, Value};
use super::*;

/// One named entry of a section, such as `[rules.traits.glutton]`.
#[derive(Clone)]
pub(super) struct Entry<'a> {
    pub name: String,
    pub body: Value<'a>,
}

/// What a definition can refer to while it is read.
pub(super) struct Context<'a> {
    pub names: &'a Vocabulary,
    pub curves: BTreeMap<String, Value<'a>>,
    pub considerations: BTreeMap<String, Value<'a>>,
    pub facts: FactBook,
    pub axes: RefCell<Vec<String>>,
}

impl Context<'_> {
    /// Axes need no declaring: naming one makes it exist.
    pub fn axis(&self, name: String, written: Value) -> Option<usize> {
        let mut axes = self.axes.borrow_mut();
        if !axes.contains(&name) && axes.len() < limits::AXES {
            axes.push(name.clone());
        }
        let too_many = || {
            written.refuse(
                format!("there can be at most {} axes of personality", limits::AXES),
                "use one of the others",
            )
        };
        axes.iter().position(|axis| *axis == name).or_else(too_many)
    }
}

/// The entries of a table of definitions, each given its index in `names`.
fn define<'a, I: Id>(table: Option<Value<'a>>, names: &mut Names<I>) -> Vec<Entry<'a>> {
    let entries = table.map(Value::entries).unwrap_or_default().into_iter();
    entries
        .filter_map(|(key, body)| names.define(key).map(|id| Entry { name: names[id].to_owned(), body }))
        .collect()
}

fn unnumbered<'a>(table: Option<Value<'a>>) -> impl Iterator<Item = (String, Value<'a>)> {
    table
        .map(Value::entries)
        .unwrap_or_default()
        .into_iter()
        .filter_map(|(key, body)| Some((key.folded()?, body)))
}

fn read_all<T, C: FromIterator<T>>(entries: &[Entry], mut read: impl FnMut(String, &Fields) -> T) -> C {
    entries.iter().map(|entry| read(entry.name.clone(), &entry.body.fields())).collect()
}

impl Rules {
    /// The result is meaningful only if no errors were added to `problems`.
    pub fn compile(tree: &Node, problems: &Problems) -> Self {
        let root = Value::new(tree, problems).fields();
        let mut names = Vocabulary::default();
        let types = define(root.get("types"), &mut names.types);
        let motives = define(root.get("motives"), &mut names.gauges);
        names.motive_count = motives.len();
        let stats = define(root.get("stats"), &mut names.gauges);
        let traits = define(root.get("traits"), &mut names.traits);
        let conditions = define(root.get("conditions"), &mut names.conditions);
        let ages = define(root.get("ages"), &mut names.ages);
        let roles = define(root.get("roles"), &mut names.roles);
        let memories = define(root.get("memories"), &mut names.memories);
        let bonds = define(root.get("bonds"), &mut names.bonds);
        let seasons = define(root.get("seasons"), &mut names.seasons);
        let incidents = define(root.get("incidents"), &mut names.incidents);
        let objectives = define(root.get("objectives"), &mut names.objectives);
        let policies = define(root.get("policies"), &mut names.policies);
        let cues = define(root.get("cues"), &mut names.cues);
        let derived = define(root.get("inputs"), &mut names.derived);
        let goals = define(root.get("goals"), &mut names.goals);
        let actions = define(root.get("actions"), &mut names.actions);
        let recipes = define(root.get("recipes"), &mut names.recipes);
        define(root.get("recipes"), &mut names.actions);
        let items = define(root.get("items"), &mut names.items);
        let kinds = define(root.get("objects"), &mut names.kinds);
        let terrains = define(root.get("terrain"), &mut names.terrains);
        let times: Vec<Entry> =
            unnumbered(root.get("times")).map(|(name, body)| Entry { name, body }).collect();

        let goods = items::name_goods(&items, &mut names.goods);
        let mut offers = Vec::new();
        for (index, kind) in kinds.iter().enumerate() {
            let target = TargetSpec::Object { kind: KindId::from_index(index), optional: false };
            offers.push((target, define(kind.body.peek("offers"), &mut names.goals)));
        }
        for (index, item) in items.iter().enumerate() {
            let target =
                TargetSpec::Item { goods: GoodsId::from_index(index), carried: true, count: Some(1) };
            offers.push((target, define(item.body.peek("offers"), &mut names.goals)));
        }
        let tagged = [("type", &types), ("age", &ages), ("role", &roles), ("trait", &traits)];
        let passing = [
            ("condition", &conditions),
            ("time", &times),
            ("season", &seasons),
            ("incident", &incidents),
            ("warning", &incidents),
        ];
        let engine_tags = EngineTags::name(root.table, &mut names.tags);
        for (family, entries) in tagged.into_iter().chain(passing) {
            tags::name_tags(family, entries, &mut names.tags);
        }
        let all_goal_entries =
            Vec::from_iter(goals.iter().chain(offers.iter().flat_map(|(_, entries)| entries)).cloned());
        let given = all_goal_entries
            .iter()
            .map(|goal| goal.body.peek("tags"))
            .chain(items.iter().map(|item| item.body.peek("grants")))
            .chain(kinds.iter().map(|kind| kind.body.peek("aura")?.peek("tags")));
        given.flatten().for_each(|list| tags::name_listed(list, &mut names.tags));

        let cx = &Context {
            names: &names,
            curves: unnumbered(root.get("curves")).collect(),
            considerations: unnumbered(root.get("considerations")).collect(),
            facts: FactBook::default(),
            axes: RefCell::default(),
        };
        considerations::check_shared(cx);
        let selector_settings = SelectorSettings::default().overridden(root.get("choice"));
        let mut all_goals: Vec<Goal> = read_all(&goals, |name, fields| Goal::read(name, fields, None, cx));
        for (owner, entries) in &offers {
            all_goals.extend(read_all::<_, Vec<_>>(entries, |name, fields| {
                Goal::read(name, fields, Some(owner), cx)
            }));
        }
        let motive_gauges: Vec<Gauge> =
            read_all(&motives, |name, fields| Gauge::read_motive(name, fields, cx));
        let defaults = root.require("defaults", |value| read_defaults(&value.fields(), &names));
        let mut rules = Self {
            text: tree.to_toml().into(),
            can_lay_out: defaults.is_some(),
            defaults: defaults.unwrap_or_default(),
            types: read_all(&types, |name, fields| NpcType::read(name, fields, selector_settings, cx)),
            gauges: motive_gauges
                .into_iter()
                .chain(read_all::<_, Vec<_>>(&stats, Gauge::read_stat))
                .collect(),
            traits: read_all(&traits, |name, fields| Trait::read(name, fields, cx)),
            conditions: read_all(&conditions, |name, fields| Condition::read(name, fields, cx)),
            ages: read_all(&ages, |name, fields| Age::read(name, fields, cx)),
            times: read_all(&times, |name, fields| TimeOfDay::read(&name, fields, cx)),
            roles: read_all(&roles, |name, fields| Role::read(name, fields, cx)),
            memories: read_all(&memories, Memory::read),
            bonds: read_all(&bonds, |name, fields| Bond::read(name, fields, cx)),
            calendar: Calendar::of(read_all(&seasons, |name, fields| Season::read(name, fields, cx))),
            story: root.read("story", |value| Some(Story::read(&value.fields(), cx))).unwrap_or_default(),
            incidents: read_all(&incidents, |name, fields| Incident::read(name, fields, cx)),
            objectives: read_all(&objectives, |name, fields| Objective::read(name, fields, cx)),
            policies: read_all(&policies, |name, fields| Policy::read(name, fields, cx)),
            cues: cues
                .iter()
                .filter_map(|cue| {
                    super::Cue::read(&cue.body.fields(), cx, |goal| goal.index() >= goals.len())
                })
                .collect(),
            tags: engine_tags,
            derived: read_all(&derived, |name, fields| Derived::read(&name, fields, cx)),
            offers: (goals.len()..all_goals.len()).map(GoalId::from_index).collect(),
            goals: all_goals.into_iter().collect(),
            actions: read_all(&actions, |name, fields| Action::read(name, fields, cx)),
            items: read_all(&items, |name, fields| Item::read(name, fields, cx)),
            kinds: read_all(&kinds, |name, fields| ObjectKind::read(name, fields, &goods, cx)),
            terrains: read_all(&terrains, Terrain::read),
            landscape: root
                .read("landscape", |value| Some(Landscape::read(&value.fields(), cx)))
                .unwrap_or_default(),
            goods,
            ..Self::default()
        };
        for entry in &recipes {
            rules.add_recipe(entry.name.clone(), &entry.body.fields(), cx);
        }
        rules.add_batches(&cx.facts);
        inputs::refuse_cycles(&rules.derived, &derived);
        rules.facts = cx.facts.take();
        rules.axes = cx.axes.take();
        rules.names = names.clone();
        rules.can_lay_out = rules.can_lay_out
            && objects::check_defaults(&rules, root.table.peek("defaults").unwrap_or(root.table));
        if !problems.has_errors() {
            goals::check_links(&rules, &all_goal_entries);
            if !rules.link_actions() {
                let problem = format!(
                    "with their copies for each item and batch, there are over {} actions",
                    limits::DEFINITIONS
                );
                root.table
                    .peek("actions")
                    .unwrap_or(root.table)
                    .error(problem, "use fewer actions, recipes and `fetches`");
            }
            rules.link_kinds(&kinds);
            rules.link_conditions();
            rules.link_considerations();
        }
        rules
    }
}

fn read_defaults(fields: &Fields, names: &Vocabulary) -> Option<Defaults> {
    let npc_type = fields.require("type", |value| names.types.read(value));
    let age = fields.require("age", |value| names.ages.read(value));
    let ground = fields.require("ground", |value| names.terrains.read(value));
    let pile = fields.require("pile", |value| names.kinds.read(value));
    let make_way = fields.require("make_way", |value| names.goals.read(value));
    let (mood, grief) = (
        fields.read("mood", |value| names.stat(value)),
        fields.read("grief", |value| names.memories.read(value)),
    );
    Some(Defaults {
        mood,
        grief,
        npc_type: npc_type?,
        age: age?,
        ground: ground?,
        pile: pile?,
        make_way: make_way?,
    })
}
