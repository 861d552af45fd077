//! What generated code does, through the public API alone.

#[macro_use]
mod support;

mod addresses;
mod arrays;
mod derives;
mod headers;
mod interface;
mod manual;
mod math;
mod matrices;
mod names;
mod offsets;
mod pack;
mod sharing;
mod specialization;
