//! What the screen is shown. A [`ViewRequest`] says what it wants to see, and a [`Viewer`] answers with
//! a [`Frame`], which owns all that it holds and so can be drawn on another thread.

mod almanac;
mod board;
mod causes;
mod chart;
mod checklist;
mod figures;
mod filter;
mod findings;
mod frame;
mod inquiry;
mod journal;
mod know_how;
mod layers;
mod lists;
mod lives;
mod market;
mod news;
mod on_foot;
mod outlook;
mod overview;
mod picture;
mod place;
mod preview;
mod profile;
mod questions;
mod reckoning;
mod request;
mod roster;
mod settlers;
mod sheet;
mod sky;
mod status;
mod stores;
mod story_page;
mod storyteller;
mod timeline;
mod token;
mod tunables;
mod viewpoint;
mod window;
mod worry;

pub use almanac::{Article, Chapter, Topic, article};
pub use board::TaskGroup;
pub use chart::{Chart, Series};
pub use checklist::{Due, Step};
pub use figures::Figure;
pub use frame::{Frame, Viewer};
pub use inquiry::{Inquired, Inquiries, Inquiry, Report, Stage};
pub use journal::Journal;
pub use know_how::Safety;
pub use layers::{Annotations, Tint};
pub use lives::{LivesPage, LivesTopic};
pub use market::{MarketShown, Ware};
pub use news::{Line, Tone};
pub use outlook::{Headline, Threat};
pub use overview::Overview;
pub use picture::{Cell, Picture, Thing};
pub use place::TileInfo;
pub use preview::Preview;
pub use profile::{Need, Profile};
pub use questions::QuestionShown;
pub use request::{Detail, Filters, Layer, MapMode, ViewRequest};
pub use roster::{NpcRow, Roll};
pub use settlers::SettlerShown;
pub use sheet::Sheet;
pub use sky::Sky;
pub use status::{Notice, Pace, Status};
pub use stores::Stock;
pub use story_page::{ObjectiveProgress, StoryPage};
pub use timeline::{SPANS, Timeline};
pub use token::{Standing, Token, Tokens};
pub use tunables::{Bonus, Control, TunableRow, controls};
pub use viewpoint::Belief;

use crate::sim::Sim;

/// The most work, in NPCs times ticks, that is spent on a rerun which the player did not ask for.
const RERUN_BUDGET: usize = 400_000;

pub fn affordable_ticks(sim: &Sim) -> u32 {
    (RERUN_BUDGET / sim.world().state.npcs.present().len().max(8)) as u32
}
