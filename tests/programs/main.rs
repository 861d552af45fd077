//! Users' programs, which between them touch the whole public API. Every later release must
//! compile them as they are: add to them, but never edit them.
//!
//! Those for the adapters are in `tests/device/tests/programs`.

mod compute;
mod draw;
mod fields;
mod inspector;
mod options;
mod pipelines;
mod sources;
