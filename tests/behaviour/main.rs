//! How colonists behave, seen from outside: small worlds, their events and their explanations.

mod character;
mod cues;
mod danger;
mod economy;
mod failures;
mod fights;
mod frontier;
mod holding;
mod incidents;
mod knowledge;
mod markets;
mod objects;
mod people;
mod planning;
mod purpose;
mod scoring;
mod seasons;
mod sense;
mod sketch;
mod social;
mod story;
mod village;
mod work;
