//! What opens over the dashboard. Each window is a [`Component`](super::component::Component) in a file of its
//! own. Most are a [`Menu`] of choices or a [`Page`] to read.

mod build;
mod filter;
mod here;
mod jobs;
mod marks;
mod menu;
mod naming;
mod overlays;
mod preferences;
mod saves;
mod search;
mod stores;
mod who;

pub use build::Build;
pub use filter::Filter;
pub use here::Here;
pub use jobs::Jobs;
pub use marks::Marks;
pub use menu::Menu;
pub use naming::Naming;
pub use overlays::Overlays;
pub use preferences::Preferences;
pub use saves::Saves;
pub use search::Search;
pub use stores::Stores;
pub use who::Who;
