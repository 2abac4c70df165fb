//! Properties of whole simulations that need a look inside. Behaviour is tested in `tests/`.

mod balance;
mod chaos;
mod determinism;
mod traces;
