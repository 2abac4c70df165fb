//! The dashboard.

mod map;
