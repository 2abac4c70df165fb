//! Properties of whole simulations that need a look inside. Behaviour is tested in `tests/`.

mod audit;
mod balance;
mod behaviour;
mod chaos;
mod determinism;
mod effects;
mod flips;
mod history;
mod lives;
mod marks;
mod questions;
mod random_rules;
mod revision;
mod rumours;
mod story;
mod teams;
mod threads;
mod traces;
