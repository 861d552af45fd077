//! Marker types for a [`Binding`](crate::Binding) that has no struct.

macro_rules! kinds {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub enum $name {}
    )*};
}

kinds! {
    /// A uniform block, under `generate_structs: false`.
    UniformBuffer,
    /// A storage block, under `generate_structs: false`.
    StorageBuffer,
    /// A `sampler`.
    Sampler,
    /// An image with its sampler, such as a `sampler2D`.
    CombinedImageSampler,
    /// An image that is sampled, such as a `texture2D`.
    SampledImage,
    /// An image that is loaded from or stored to, such as an `image2D`.
    StorageImage,
    /// A `samplerBuffer` or `textureBuffer`.
    UniformTexelBuffer,
    /// An `imageBuffer`.
    StorageTexelBuffer,
    /// A `subpassInput`.
    InputAttachment,
    /// An `accelerationStructureEXT`.
    AccelerationStructure,
    /// A resource from an extension that this crate does not know.
    Other,
}
