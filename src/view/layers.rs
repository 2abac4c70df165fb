//! Overlays: what lies behind the map, drawn onto it.

use std::collections::BTreeMap;

use super::{Layer, ViewRequest};
use crate::base::english::counted;
use crate::base::text::spaced;
use crate::base::{NEIGHBOURS, Pos, Rect};
use crate::mind::appraise;
use crate::rules::{GoalId, TargetSpec};
use crate::systems::Scene;
use crate::world::{Claim, Claimed, Npc, NpcId, Object, ObjectId, Reach, Subject, World};

impl Layer {
    pub const ALL: [(Self, &str, &str); 6] = [
        (Self::Routes, "routes", "Where everyone is about to walk."),
        (Self::Slots, "slots", "Each place at an object: free, reserved or occupied, and by whom."),
        (Self::Claims, "claims", "Who has spoken for which items, sites, people and land."),
        (Self::Reach, "reach", "The ground that the selected colonist can walk to, and cannot."),
        (Self::Sight, "sight", "What the selected colonist can see from where they stand."),
        (
            Self::Targets,
            "targets",
            "How the selected colonist scores each known target of the highlighted goal.",
        ),
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tint {
    Good,
    Middling,
    Bad,
    Faint,
    Best,
}

#[derive(Clone, Debug)]
pub struct Highlight {
    pub at: Pos,
    /// What is drawn on the tile.
    pub text: String,
    pub tint: Tint,
    /// Drawn only on bare ground; what stands there is tinted instead.
    pub is_wash: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Annotations {
    pub title: String,
    pub legend: String,
    pub highlights: Vec<Highlight>,
    /// Written beside a place.
    pub labels: Vec<(Rect, String, Tint)>,
    /// Added to the description of a place while the cursor is on it.
    pub notes: BTreeMap<Pos, String>,
}

impl Annotations {
    /// Nothing for a layer that is about the selected NPC while there is none alive.
    pub fn of(scene: &Scene, view_request: &ViewRequest, area: Rect) -> Option<Self> {
        let (layer, world) = (view_request.layer?, &scene.world);
        let selected = view_request.selected.filter(|&id| world.npc(id).is_alive());
        let mut it = Self { title: Layer::ALL[layer as usize].1.to_owned(), ..Self::default() };
        match layer {
            Layer::Routes => it.routes(scene, area),
            Layer::Slots => it.slots(world, area),
            Layer::Claims => it.claims(scene, area),
            Layer::Reach => it.reach(scene, selected?, area),
            Layer::Sight => it.sight(scene, selected?, area),
            Layer::Targets => {
                it.targets(scene, selected?, world.rules.names.goals.find(view_request.goal.as_ref()?)?)
            }
        }
        Some(it)
    }

    fn highlight(&mut self, at: Pos, text: &str, tint: Tint, is_wash: bool) {
        self.highlights.push(Highlight { at, text: text.to_owned(), tint, is_wash });
    }

    fn label(&mut self, area: Rect, text: String, tint: Tint) {
        self.notes.extend(area.tiles().map(|at| (at, text.clone())));
        self.labels.push((area, text, tint));
    }

    fn routes(&mut self, scene: &Scene, area: Rect) {
        let world = &scene.world;
        self.legend = "• is a step still to be taken. Each route is named at its end.".to_owned();
        for npc in scene.npcs_in(area.grown(64)).into_iter().map(|id| world.npc(id)) {
            let (steps, Some(goal)) = (route(npc), npc.goal()) else { continue };
            steps.iter().for_each(|&at| self.highlight(at, "•", Tint::Middling, true));
            if let Some(&end) = steps.last() {
                self.label(
                    Rect::tile(end),
                    format!("{}: {}", npc.name, spaced(&world.rules.goals[goal].name)),
                    Tint::Middling,
                );
            }
        }
    }

    fn slots(&mut self, world: &World, area: Rect) {
        self.legend = "○ is a free slot, ◐ is reserved by someone on the way, and ● is occupied.".to_owned();
        let rules = &world.rules;
        for (id, object) in objects_in(world, area).filter(|(_, object)| object.site.is_none()) {
            let is_offered = |target: &TargetSpec| target.kinds().any(|kind| kind == object.kind);
            let claims = world.state.claims.on(Subject::Object(id));
            // Every tree has a slot, and a wood of them would hide all else.
            if object.team.is_none()
                && rules.kinds[object.kind].harvest.is_some()
                && !claims.iter().any(|it| matches!(it.what, Claimed::Slot(..)))
            {
                continue;
            }
            let (mut uses, mut best) = (Vec::new(), Tint::Good);
            for (goal_id, goal) in rules
                .goals
                .iter()
                .filter(|(_, goal)| is_offered(&goal.target) && !goal.usage.slots.is_empty())
            {
                let mut text = format!("{} ", spaced(&goal.name));
                for (slot, number) in goal.usage.slots.iter().zip(0..) {
                    let holder = claims
                        .iter()
                        .find(|it| it.what == Claimed::Slot(id, goal_id, number))
                        .map(|it| world.npc(it.holder));
                    let (mark, tint) = match holder.and_then(|npc| npc.activity.as_ref()) {
                        None => ("○", Tint::Good),
                        Some(activity) if activity.using => ("●", Tint::Bad),
                        Some(_) => ("◐", Tint::Middling),
                    };
                    if let Reach::Onto(at) = object.spot(id, rules).reach_of(slot, rules) {
                        self.highlight(at, mark, tint, true);
                    }
                    text += &holder.map_or(mark.to_owned(), |npc| format!("{mark}{} ", npc.name));
                    best = if holder.is_some() { Tint::Middling } else { best };
                }
                uses.push(text.trim_end().to_owned());
            }
            if !uses.is_empty() {
                self.label(object.area(rules), uses.join(", "), best);
            }
        }
        self.labels.sort_by_key(|&(.., tint)| tint == Tint::Good);
    }

    fn claims(&mut self, scene: &Scene, area: Rect) {
        let world = &scene.world;
        self.legend =
            "No teammate takes what is claimed. A claim ends with its holder's activity.".to_owned();
        let names = &world.rules.names;
        let mut claimed: BTreeMap<Pos, (Rect, Vec<String>)> = BTreeMap::new();
        let objects = objects_in(world, area).map(|(id, _)| Subject::Object(id));
        let subjects = objects
            .chain(scene.npcs_in(area).into_iter().map(Subject::Npc))
            .chain(crate::base::Chunk::covering(area).map(Subject::Chunk));
        let mut claims = Vec::from_iter(subjects.flat_map(|subject| world.state.claims.on(subject)));
        claims.sort_by_key(|claim| claim.holder);
        for &Claim { holder, what, count, .. } in claims {
            let place = match what.subject() {
                Some(Subject::Tile(at)) => Some(crate::base::Rect::tile(at)),
                Some(Subject::Object(id)) => world.object(id).map(|object| object.area(&world.rules)),
                Some(Subject::Npc(id)) => Some(Rect::tile(world.npc(id).at)),
                Some(Subject::Chunk(_)) => {
                    world.npc(holder).activity.as_ref().and_then(|it| it.aim.target.area())
                }
                None => None,
            };
            let Some(place) = place.filter(|place| area.contains(place.at)) else { continue };
            let deed = match what {
                Claimed::Take(_, item) => format!("takes {}", world.rules.items[item].counted(count)),
                Claimed::Deliver(_, item) => format!("brings {}", world.rules.items[item].counted(count)),
                Claimed::Slot(_, goal, _) | Claimed::Attend(_, goal) => {
                    format!("to {}", spaced(&names.goals[goal]))
                }
                Claimed::Work(_) | Claimed::Tile(_) | Claimed::Marked(_) => "works here".to_owned(),
                Claimed::Explore(_) => "explores".to_owned(),
                Claimed::Gain(_) | Claimed::Spend(_) | Claimed::UseUp(_) => continue,
            };
            claimed
                .entry(place.at)
                .or_insert((place, Vec::new()))
                .1
                .push(format!("{} {deed}", world.npc(holder).name));
        }
        for (place, deeds) in claimed.into_values() {
            place.tiles().for_each(|at| self.highlight(at, "!", Tint::Best, true));
            self.label(place, deeds.join(", "), Tint::Middling);
        }
    }

    fn reach(&mut self, scene: &Scene, id: NpcId, area: Rect) {
        let npc = scene.world.npc(id);
        self.title = format!("{}'s reach", npc.name);
        self.legend = format!("{} can walk to each tile marked · and to none marked ××.", npc.name);
        for at in area.tiles().filter(|&at| scene.nav.is_open(at)) {
            match scene.nav.can_reach(npc.at, Reach::Onto(at)) {
                true => self.highlight(at, "·", Tint::Good, true),
                false => self.highlight(at, "××", Tint::Bad, true),
            }
        }
    }

    fn sight(&mut self, scene: &Scene, id: NpcId, area: Rect) {
        let npc = scene.world.npc(id);
        let radius = scene.world.sight_of(npc);
        self.title = format!("{}'s sight", npc.name);
        self.legend = format!(
            "{} sees {} now, but not through walls. The rest is dark.",
            npc.name,
            counted(radius as usize, "tile")
        );
        let view = scene.nav.field_of_view(npc.at, radius);
        for at in area.tiles() {
            if view.contains(at) {
                self.highlight(at, "·", Tint::Middling, true)
            } else {
                self.highlight(at, "", Tint::Faint, true)
            }
        }
    }

    fn targets(&mut self, scene: &Scene, id: NpcId, goal: GoalId) {
        let (world, view) = (&scene.world, scene.view(id));
        let (definition, name) = (&world.rules.goals[goal], spaced(&world.rules.goals[goal].name));
        self.title = format!("{}'s targets for {name}", view.me.name);
        let mut appraisal = appraise(&view, goal);
        appraisal.scored.sort_by(|a, b| a.1.total_cmp(&b.1));
        for (target, reason) in appraisal.rejected {
            let Some(at) = target.at() else { continue };
            self.highlight(at, "××", Tint::Bad, false);
            self.notes.insert(at, reason.describe(definition, &view.tags, &world.rules, world));
        }
        // The best comes last, and so is drawn over any other at its place.
        let best = appraisal.scored.last().map_or(0.0, |&(_, score)| score);
        for (at, score) in
            appraisal.scored.iter().filter_map(|(candidate, score)| Some((candidate.target.at()?, *score)))
        {
            let tint = match score {
                0.0 => Tint::Faint,
                _ if score == best => Tint::Best,
                _ if score >= 0.9 * best => Tint::Good,
                _ => Tint::Middling,
            };
            self.highlight(at, &format!("{:02.0}", (score * 100.0).min(99.0)), tint, false);
            self.notes.insert(at, format!("{name} scores {score:.3} here"));
        }
        self.legend = match self.highlights.is_empty() {
            true => {
                format!("{} knows of no place for {name}. Highlight another goal in Scores.", view.me.name)
            }
            false => "Scores are in hundredths. ×× is ruled out: put the cursor on it to see why.".to_owned(),
        };
    }
}

fn objects_in(world: &World, area: Rect) -> impl Iterator<Item = (ObjectId, &Object)> {
    area.tiles().filter_map(|at| world.object_at(at).filter(|(_, object)| object.at == at))
}

pub fn route(npc: &Npc) -> Vec<Pos> {
    let steps = npc
        .activity
        .iter()
        .filter_map(|activity| activity.walk.as_ref())
        .flat_map(|walk| walk.steps.iter().rev());
    let places = steps.scan(npc.at, |at, &step| {
        *at = at.shifted(NEIGHBOURS[usize::from(step)]);
        Some(*at)
    });
    places.collect()
}
