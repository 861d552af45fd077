//! The tests of the crate, through its public API.

mod addresses;
mod bake;
#[cfg(feature = "test-tools")]
mod compiled;
mod composites;
mod control_flow;
mod edit;
mod layout;
mod limits;
mod malformed;
mod mutation;
mod operations;
mod reader;
#[cfg(feature = "test-registry")]
mod registry;
mod resources;
mod sizes;
mod stages;
mod strip;
mod support;
mod usage;
