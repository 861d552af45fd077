//! What generated code does, through the public API alone.

#[macro_use]
mod support;

mod accessors;
mod addresses;
mod arrays;
mod constants;
mod derive_syntax;
mod derives;
mod equality;
mod field_types;
mod headers;
mod included;
mod interface;
mod link_blocks;
mod link_resources;
mod link_stages;
mod manual;
mod math;
mod matrices;
mod names;
mod offsets;
mod own_adapter;
mod own_structs;
mod pack;
mod pipelines;
mod sharing;
mod specialization;
mod variants;
mod vertex;
mod wesl;
mod wgsl;
