//! What the screen asks to see.

use super::news::Tone;
use crate::base::{Pos, Size};
use crate::inspect::WorkQuestion;
use crate::systems::Draft;
use crate::world::{NpcId, World};

/// Whose map is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MapMode {
    #[default]
    Truth,
    TeamMap,
    Beliefs,
}

/// What more the inspector wants to know of the selected NPC.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Detail {
    #[default]
    None,
    Flips {
        decided: bool,
    },
    Tunables,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Routes,
    Slots,
    Claims,
    Reach,
    Sight,
    Targets,
}

/// What the player has typed to narrow each list. Every word must be found in a row.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filters {
    pub colonists: String,
    pub tasks: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ViewRequest {
    pub centre: Pos,
    pub viewport: Size,
    /// Centre on the selected NPC instead.
    pub follow: bool,
    pub map_mode: MapMode,
    pub cursor: Pos,
    pub selected: Option<NpcId>,
    pub first_colonist: usize,

    pub filters: Filters,

    /// What to show the effect of, without ordering it.
    pub draft: Option<Draft>,
    /// The tile that the mouse is over.
    pub pointer: Option<Pos>,
    /// The highlighted goal.
    pub goal: Option<String>,
    pub detail: Detail,
    pub layer: Option<Layer>,
    /// How many ticks the timeline shows, while it is open.
    pub timeline: Option<u32>,
    pub question: Option<WorkQuestion>,
    pub lists_saves: bool,
    pub lists_blunders: bool,
    pub lists_mishaps: bool,
    pub shows_story: bool,
    pub lives: Option<super::LivesTopic>,
    pub shows_stores: bool,
    /// How many dots the overview has room for, while it is open.
    pub overview: Option<Size>,
    /// What is being searched for among names.
    pub search: Option<String>,
    pub shows_sheet: bool,
    /// The whole log is wanted, without the lines of any tone that is lower than this.
    pub log: Option<Tone>,
}

impl ViewRequest {
    /// Asks for the part of the roster around one row.
    pub fn show_row(&mut self, row: usize) {
        self.first_colonist = row.saturating_sub(super::window::ROWS / 2);
    }

    pub fn first(world: &World) -> Self {
        let first = world.living().find(|(_, npc)| npc.steered).or(world.living().next());
        let centre =
            first.map_or(Pos::new(world.size().width / 2, world.size().height / 2), |(_, npc)| npc.at);
        Self { centre, cursor: centre, selected: first.map(|(id, _)| id), ..Self::default() }
    }
}
