//! What the player can ask of the whole colony, and how each answer is coming along.

use std::sync::Arc;
use std::time::Duration;

use crate::base::Tick;
use crate::experiments::{Course, Forecast, ForecastPlan, Hours, Mishap, Postmortem, WhyNot};
use crate::world::World;

#[derive(Clone, Debug, PartialEq)]
pub enum Inquiry {
    Forecast(ForecastPlan),
    /// How time was spent in this many of the last days.
    Hours(u32),
    /// Tries changes for this goal, over the time that the last `Hours` answer covered.
    Trial(String),
    Postmortem(Mishap),
}

impl Inquiry {
    /// Whether the answer to one takes the place of the answer to the other.
    pub fn replaces(&self, other: &Self) -> bool {
        self == other
            || matches!(
                (self, other),
                (Self::Forecast(_), Self::Forecast(_)) | (Self::Hours(_), Self::Hours(_) | Self::Trial(_))
            )
    }
}

#[derive(Debug)]
pub enum Report {
    Forecast(Box<Forecast>),
    Hours(Hours),
    Trial(WhyNot),
    Postmortem(Postmortem),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Stage {
    /// With how much of it is done, from 0 to 1.
    Running(f32),
    Done,
    Cancelled,
    Failed(String),
}

#[derive(Clone, Debug)]
pub struct Inquired {
    pub inquiry: Inquiry,
    /// The tick that it was asked in, and how many orders had been given by then.
    pub asked_at: (Tick, usize),
    pub stage: Stage,
    /// While it runs, how much longer it will take at its pace so far.
    pub time_left: Option<Duration>,
    /// The answer, which may be partial while the inquiry runs.
    pub report: Option<Arc<Report>>,
}

/// The state of all inquiries. They are about the present, even while the past is shown.
#[derive(Clone, Debug, Default)]
pub struct Inquiries {
    pub asked: Vec<Inquired>,
    /// What a forecast can be compared with.
    pub courses: Arc<[Course]>,
    /// What a post-mortem can be held on, with the words for it. It is there only if the request asks for it.
    pub mishaps: Vec<(Mishap, String)>,
}

impl Inquiries {
    pub fn list_mishaps(&mut self, world: &World) {
        const MOST: usize = 200;
        let titled = |mishap| {
            let tick = match mishap {
                Mishap::Loss => world.state.story.result.as_ref()?.tick,
                Mishap::Gone(id) => world.npc(id).death.as_ref()?.tick,
            };
            Some((mishap, format!("{}, on {tick}", mishap.told(world))))
        };
        self.mishaps = Mishap::all(world).into_iter().take(MOST).filter_map(titled).collect();
    }
}
