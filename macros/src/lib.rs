//! Internal to spirv-inlay: the procedural macros.
