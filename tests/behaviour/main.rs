//! What generated code does, through the public API alone.

mod pack;
