//! The dashboard.

mod colonists;
mod finder;
mod map;
