//! The questions that are waiting for the player.

use super::know_how::described;
use crate::base::Pos;
use crate::base::english::listed;
use crate::base::text::{capitalised, reading, spaced};
use crate::rules::{EffectVerb, Input, QuestionOption, Terms};
use crate::systems::Scene;
use crate::world::{Inventory, NpcId, OpenQuestion, Party, Scope, TeamId, World};

#[derive(Clone, Debug)]
pub struct QuestionShown {
    pub name: String,
    pub title: String,
    pub text: String,
    /// What the player should know of the person that it is about, a line for each thing.
    pub portrait: Vec<String>,
    /// For an accusation, its deed and the accuser, from whom the rumour can be followed.
    pub charge: Option<(crate::world::DeedId, NpcId)>,
    /// The position of whoever or whatever it is about.
    pub at: Pos,
    pub ticks_left: u32,
    pub options: Vec<OptionShown>,
}

#[derive(Clone, Debug)]
pub struct OptionShown {
    pub name: String,
    pub text: String,
    /// The rules' line about it, and the terms of any exchange.
    pub about: String,
    /// Why it cannot be chosen, in words that follow "it needs".
    pub lacks: Option<String>,
    pub is_default: bool,
}

impl QuestionShown {
    pub fn all(scene: &Scene) -> Vec<Self> {
        scene.world.state.pending.questions.iter().map(|open| Self::of(open, scene)).collect()
    }

    fn of(open @ OpenQuestion { question: id, until, scope, offered }: &OpenQuestion, scene: &Scene) -> Self {
        let (world, question) = (&scene.world, &scene.world.rules.questions[*id]);
        let option = |(name, option): &(String, QuestionOption)| OptionShown {
            name: name.clone(),
            text: world.told(&option.text, scope),
            about: [option.about.clone(), terms(option, scope, scene), standings(option, scene)]
                .into_iter()
                .filter(|it| !it.is_empty())
                .collect::<Vec<_>>()
                .join(" "),
            lacks: scene.option_lacks(option, scope),
            is_default: *name == question.default,
        };
        let discovery = |&id: &_| {
            let name = &world.rules.traits[id].name;
            OptionShown {
                name: name.clone(),
                text: capitalised(&spaced(name)),
                about: described(id, &world.rules),
                lacks: None,
                is_default: name == open.default(&world.rules),
            }
        };
        Self {
            name: world.rules.names.questions[*id].to_owned(),
            title: question.title.clone(),
            text: world.told(&question.text.by_number(open.until.0 as usize), scope),
            portrait: match (scope.deed, scope.target.and_then(Party::npc)) {
                (Some(deed), Some(accused)) => {
                    [crate::inspect::lives::claims(world, deed), portrait(accused, false, world)].concat()
                }
                _ => scope
                    .parties()
                    .find_map(Party::npc)
                    .map(|id| portrait(id, offered.is_empty(), world))
                    .unwrap_or_default(),
            },
            charge: scope.deed.zip(scope.doer.npc()),
            at: world.area_of(scope.target.unwrap_or(scope.doer)).at,
            ticks_left: until.since(world.now()),
            options: question.options.iter().map(option).chain(offered.iter().map(discovery)).collect(),
        }
    }
}

/// Their best skills, what no other colonist knows, and for a stranger, their traits.
fn portrait(id: NpcId, is_full: bool, world: &World) -> Vec<String> {
    const WORTH_NAMING: f32 = 15.0;
    let (npc, rules) = (world.npc(id), &world.rules);
    let skills = rules.gauges.iter().filter(|(_, gauge)| gauge.stat.practice > 0.0);
    let mut skills =
        Vec::from_iter(skills.filter_map(|(id, gauge)| Some((npc.level(id)?.value, &gauge.name))));
    skills.sort_by(|a, b| b.0.total_cmp(&a.0));
    let skills = skills.into_iter().filter(|&(level, _)| level >= WORTH_NAMING && is_full).take(3);
    let skills = Vec::from_iter(skills.map(|(level, name)| format!("{} {level:.0}", spaced(name))));
    let is_theirs_alone = |&known: &_| world.knowers(TeamId::PLAYER, known).all(|(knower, _)| knower == id);
    let secrets =
        npc.discoveries(rules).filter(is_theirs_alone).map(|known| spaced(&rules.traits[known].name));
    let secrets = Vec::from_iter(secrets);
    let traits = npc.traits.iter().filter(|&&(held, _)| !npc.is_colonist() && rules.is_character(held));
    let traits = traits.map(|&(held, _)| &rules.traits[held]);
    let mut lines = Vec::from_iter((!skills.is_empty()).then(|| format!("Skills: {}.", skills.join(", "))));
    lines.extend(
        (!secrets.is_empty()).then(|| format!("Only {} knows {}.", npc.name, listed(&secrets, "and"))),
    );
    lines.extend(traits.map(|it| format!("{}: {}", capitalised(&spaced(&it.name)), it.about)));
    lines
}

/// "Now: river folk 3, on a scale of -10 to 10." These are the charted flags that the option adds to, such as a neighbour's goodwill.
fn standings(option: &QuestionOption, scene: &Scene) -> String {
    let adds_to = |input: &Input| {
        option.then.iter().any(|it| matches!((&it.verb, input), (EffectVerb::Add(flag, _), Input::Flag(charted)) if flag == charted))
    };
    let charts = scene.world.rules.story.charts.iter().filter(|(_, input)| adds_to(input));
    let range_of = |input: &Input| match *input {
        Input::Flag(flag) => Some(scene.world.rules.flags[flag].range).filter(|&[_, most]| most <= 100.0),
        _ => None,
    };
    let shared =
        charts.clone().map(|(_, input)| range_of(input)).reduce(|a, b| a.filter(|_| a == b)).flatten();
    let scale = shared.map(|[least, most]| format!(", on a scale of {least} to {most}")).unwrap_or_default();
    let now = Vec::from_iter(charts.map(|(title, input)| {
        format!("{title} {}", reading((scene.read_for(TeamId::PLAYER, input) * 10.0).round() / 10.0))
    }));
    if now.is_empty() { String::new() } else { format!("Now: {}{scale}.", now.join(", ")) }
}

/// ", of the colony's 210", where that can be said in one figure.
fn out_of(gave: &Inventory, terms: &Terms, scene: &Scene) -> String {
    let [(goods, _)] = terms.gives[..] else { return String::new() };
    let (world, rules) = (&scene.world, &scene.world.rules);
    let owned = world.index.owned(TeamId::PLAYER, goods, rules);
    if gave.is_empty() { String::new() } else { format!(", of the colony's {owned}") }
}

/// "It costs 10 wood, of the colony's 25, and brings 3 loaves."
fn terms(option: &QuestionOption, scope: &Scope, scene: &Scene) -> String {
    let rules = &scene.world.rules;
    let sentences = option.then.iter().filter(|effect| effect.aim.after == 0).filter_map(|effect| {
        let EffectVerb::Exchange(terms) = &effect.verb else { return None };
        let deal = scene.deal(terms, scene.trader(effect, scope)?, scope).ok()?;
        // Any food will do for "food", so it is counted as that and not listed kind by kind.
        let gave = match terms.gives[..] {
            [(goods, _)] => rules.counted(goods, deal.gave.count_of(goods, rules)),
            _ => deal.gave.describe(rules),
        };
        let is_colony = scene.trader(effect, scope) == Some(Party::Team(TeamId::PLAYER));
        let share = if is_colony { out_of(&deal.gave, terms, scene) } else { String::new() };
        Some(match (gave, deal.got.describe(rules)) {
            (gave, got) if got.is_empty() => format!("It costs {gave}{share}."),
            (gave, got) if gave.is_empty() => format!("It brings {got}."),
            (gave, got) => format!("It costs {gave}{share}, and brings {got}."),
        })
    });
    Vec::from_iter(sentences).join(" ")
}
