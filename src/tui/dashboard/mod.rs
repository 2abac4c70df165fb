//! The dashboard.

mod colonists;
mod finder;
mod map;
mod scores;
mod timeline;
mod traces;
