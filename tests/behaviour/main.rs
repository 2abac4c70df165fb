//! How colonists behave, seen from outside: small worlds, their events and their explanations.

mod character;
mod failures;
mod knowledge;
mod objects;
mod planning;
mod scoring;
mod social;
mod story;
mod work;
