//! The dashboard.

mod colonists;
mod finder;
mod map;
mod news;
mod scores;
mod tasks;
mod timeline;
mod traces;
