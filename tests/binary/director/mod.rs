//! A model as the director: the real binary, against a mock server.

mod hooks;
mod mock;
mod servers;
