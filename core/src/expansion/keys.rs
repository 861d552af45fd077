//! The keys of `#[inlay(…)]`, for editors to complete and explain. No compiled code names them.

#![allow(non_camel_case_types)]

/// On a struct with `#[derive(ShaderLayout)]`.
pub mod layout_item {
    /// `matches = step::Particle`: a generated type to compare with.
    pub struct matches;
    /// `vertex = vs::entry::MAIN`: a vertex shader whose inputs this struct feeds.
    pub struct vertex;
}

/// On its fields.
pub mod layout_field {
    /// `rename = "name"`: the name of its member or input.
    pub struct rename;
    /// `location = 2`: the vertex input that it feeds.
    pub struct location;
    /// These integers feed a float input, as fractions.
    pub struct normalized;
    /// `format = "unorm10_10_10_2"`: a packed vertex format, as `VertexPacking` lists them.
    pub struct format;
}

/// On a struct with `#[derive(ShaderSet)]`.
pub mod set_item {
    /// `matches = DRAW`: a `const` `Program` or an entry point that uses the set.
    pub struct matches;
}

/// On its fields.
pub mod set_field {
    /// `rename = "name"`: the name of its binding.
    pub struct rename;
    /// `binding = fs::bindings::UBO`: its binding, where the name does not say which.
    pub struct binding;
    /// `image = "cube"`: `1d`, `1d_array`, `2d`, `2d_array`, `3d`, `cube` or `cube_array`.
    pub struct image;
    /// The image has several samples.
    pub struct multisampled;
    /// `sample = "uint"`: `float`, `int` or `uint`.
    pub struct sample;
    /// `format = ImageFormat::Rgba8`: a storage image's format.
    pub struct format;
    /// The buffer has a dynamic offset.
    pub struct dynamic;
    /// `count = 4096`: how many descriptors the layout has for a `Vec`.
    pub struct count;
    /// The `Vec` may be shorter than its `count`.
    pub struct partial;
    /// Descriptors may be written while the set is bound.
    pub struct update_after_bind;
    /// `filterable = false`: for wgpu, a sampler or texture without filtering.
    pub struct filterable;
    /// Shaders see it as several block or image types.
    pub struct aliased;
}
