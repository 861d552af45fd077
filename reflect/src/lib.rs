//! Reads SPIR-V: layouts, entry points, resources and specialization constants.
