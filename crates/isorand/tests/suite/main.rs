//! The `isorand` crate, as its users call it.
//!
//! A test with `gpu` in its path needs one and is ignored unless asked for; so is one with `slow`.

#[macro_use]
mod devices;

mod addressing;
mod array_draws;
mod array_parameters;
mod checkpoints;
mod gpu;
mod halves;
mod host_process;
mod known_answers;
mod layouts;
mod parameters;
mod samplers;
mod sequences;
mod sequential;
mod shards;
mod states;
mod statistics;
mod supports;
