//! What opens over the dashboard. Each window is a [`Component`](super::component::Component) in a file of its
//! own. Most are a [`Menu`] of choices or a [`Page`] to read.

mod build;
mod filter;
mod jobs;
mod marks;
mod menu;
mod overlays;
mod stores;

pub use build::Build;
pub use filter::Filter;
pub use jobs::Jobs;
pub use marks::Marks;
pub use menu::Menu;
pub use overlays::Overlays;
pub use stores::Stores;
