//! The pages about people: stories, one life, its ties and opinions, and what is being said.

use super::token::{Token, Tokens};
use crate::inspect::lives::{self, Section, Tie};
use crate::systems::Scene;
use crate::world::{DeedId, NpcId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LivesTopic {
    Stories,
    Life,
    Ties,
    Talk,
    /// The trail of a rumour, starting from an NPC who believes it.
    Trail(DeedId, NpcId),
}

#[derive(Clone, Debug)]
pub struct LivesPage {
    pub topic: LivesTopic,
    pub sections: Vec<Section>,
    /// `ties` and `reputation` are filled in only for the page of ties.
    pub ties: Vec<(Token, Tie)>,
    pub reputation: Option<f32>,
}

impl LivesPage {
    pub(super) fn of(scene: &Scene, topic: LivesTopic, selected: Option<NpcId>, tokens: &Tokens) -> Self {
        let world = &scene.world;
        let sections = match (topic, selected) {
            (LivesTopic::Stories, _) => lives::stories(world),
            (LivesTopic::Talk, _) => lives::talk(world, selected),
            (LivesTopic::Trail(deed, believer), _) if world.state.npcs.get(believer).is_some() => {
                lives::trail(world, deed, believer)
            }
            (LivesTopic::Life, Some(id)) => lives::life_story(scene, id),
            (LivesTopic::Ties, Some(id)) => lives::opinions(world, id),
            (LivesTopic::Trail(..) | LivesTopic::Life | LivesTopic::Ties, _) => Vec::new(),
        };
        let tied = selected.filter(|_| topic == LivesTopic::Ties);
        let ties = tied.into_iter().flat_map(|id| lives::ties(world, id));
        Self {
            topic,
            sections,
            ties: ties.map(|tie| (Token { sign: ' ', ..tokens.of(tie.other, world) }, tie)).collect(),
            reputation: tied
                .filter(|&id| world.npc(id).is_alive())
                .and_then(|id| lives::reputation(world, id)),
        }
    }
}
