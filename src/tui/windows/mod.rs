//! What opens over the dashboard. Each window is a [`Component`](super::component::Component) in a file of its
//! own. Most are a [`Menu`] of choices or a [`Page`] to read.

mod build;
mod filter;
mod here;
mod jobs;
mod marks;
mod menu;
mod overlays;
mod stores;
mod who;

pub use build::Build;
pub use filter::Filter;
pub use here::Here;
pub use jobs::Jobs;
pub use marks::Marks;
pub use menu::Menu;
pub use overlays::Overlays;
pub use stores::Stores;
pub use who::Who;
