//! Internal to spirv-inlay: turns shader source into SPIR-V.
