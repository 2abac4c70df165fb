//! What opens over the dashboard. Each window is a [`Component`](super::component::Component) in a file of its
//! own. Most are a [`Menu`] of choices or a [`Page`] to read.

mod annals;
mod build;
mod details;
mod ending;
mod filter;
mod help;
mod here;
mod jobs;
mod legend;
mod log;
mod marks;
mod menu;
mod naming;
mod overlays;
mod overview;
mod page;
mod preferences;
mod saves;
mod search;
mod sheet;
mod stores;
mod who;

pub use annals::Annals;
pub use build::Build;
pub use details::{Details, report_lines};
pub use ending::Ending;
pub use filter::Filter;
pub use help::Help;
pub use here::Here;
pub use jobs::Jobs;
pub use legend::Legend;
pub use log::Log;
pub use marks::Marks;
pub use menu::Menu;
pub use naming::Naming;
pub use overlays::Overlays;
pub use overview::WholeLand;
pub use page::Page;
pub use preferences::Preferences;
pub use saves::Saves;
pub use search::Search;
pub use sheet::CharacterSheet;
pub use stores::Stores;
pub use who::Who;
