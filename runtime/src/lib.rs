//! Shaders as Rust types: change a shader, and every line of Rust that is now wrong stops compiling.
//!
//! [`shader!`] compiles or loads SPIR-V at build time, and generates structs that match the shader's
//! blocks byte for byte. [`pack!`] fills them by name.
//!
//! ```
//! use spirv_inlay::prelude::*;
//!
//! mod fade {
//!     spirv_inlay::shader! { stage: "compute", src: "
//!         #version 450
//!         layout(local_size_x_id = 0) in;
//!         layout(binding = 0) uniform Settings { vec3 tint; float rate; bool paused; } settings;
//!         layout(binding = 1) buffer Colors { uint count; vec4 colors[]; };
//!         void main() { colors[gl_GlobalInvocationID.x].rgb *= settings.tint * settings.rate; }
//!     " }
//! }
//!
//! let settings = pack!(fade::Settings { tint: [1.0, 0.5, 0.5], rate: 0.9, paused: false });
//! assert_eq!(settings.as_bytes().len(), 32);
//!
//! let colors: Vec<u8> = pack!(fade::Colors { count: 2 }).with_elements(&[[1.0; 4]; 2]);
//! assert_eq!((colors.len(), fade::bindings::COLORS.binding()), (48, 1));
//!
//! const VALUES: fade::Specialization = fade::Specialization::new().with_local_size_x(64).checked();
//! assert_eq!(VALUES.group_counts(fade::entry::MAIN, [1000, 1, 1]), [16, 1, 1]);
//! ```
//!
//! | To | See |
//! |---|---|
//! | get a struct's bytes, or read results | [`AsBytes`], [`ShaderStruct`], [`PushBlock`] |
//! | fill a block that ends in a runtime array | [`Header`] |
//! | check a struct of your own against the shader | [`ShaderLayout`](derive@ShaderLayout) |
//! | check stages against each other | [`Program`] |
//! | check sets, pushes and render targets | [`ShaderSet`](derive@ShaderSet), [`Pipeline`] |
//! | take saved shaders into a running program | [`Live`] |
//! | describe vertex buffers | [`VertexInput`] |
//! | ask what a shader needs | [`EntryPoint`], [`Binding`] |
//! | hand all that to ash, wgpu or vulkano | the modules `ash_0_38`, `wgpu_31` and `vulkano_0_35` |
//! | hand it to a graphics layer of your own | [`adapter`] |
//!
//! # Features
//!
//! No feature changes a generated type.
//!
//! | Feature | Gives |
//! |---|---|
//! | `std` (default) | The standard library, for the math libraries. Without it the crate needs only `alloc` |
//! | `glslang` (default) | A built-in GLSL compiler, which needs a C++ compiler. Without it, `glslc` or committed SPIR-V is used |
//! | `shaderc` | The shaderc library in its place: the optimizer, HLSL and assembly |
//! | `wgsl` | WGSL as a source language, through naga. It needs no C++ |
//! | `wesl` | WGSL with the imports and conditions of WESL |
//! | `reload` | The compiler in your program too, so that [`Live`] reloads |
//! | `glam-0_30` to `glam-0_34`, `nalgebra-0_34`, `nalgebra-0_35`, `mint`, `half` | That crate's types in `pack!`, in checked structs and, but for `half`, in `math:` |
//! | `serde` | `Serialize` and `Deserialize` for the field types, as `derives:` needs them |
//! | `ash-0_38`, `wgpu-30`, `wgpu-31`, `vulkano-0_35` | The adapter for that crate |

#![no_std]

#[cfg(feature = "reload")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

#[doc(hidden)]
pub mod __private;
mod live;
mod macros;

pub use live::{Live, Reloadable};
#[doc(inline)]
pub use spirv_inlay_core::*;
#[doc = include_str!("docs/derive.md")]
pub use spirv_inlay_macros::ShaderLayout;
#[doc = include_str!("docs/set.md")]
pub use spirv_inlay_macros::ShaderSet;

// Named like their features, so that the adapter for a crate's next version can stand beside them.
#[cfg(feature = "ash-0_38")]
#[doc(inline)]
pub use spirv_inlay_ash as ash_0_38;
#[cfg(feature = "vulkano-0_35")]
#[doc(inline)]
pub use spirv_inlay_vulkano as vulkano_0_35;
#[cfg(feature = "wgpu-31")]
#[doc(inline)]
pub use spirv_inlay_wgpu as wgpu_31;
#[cfg(feature = "wgpu-30")]
#[doc(inline)]
pub use spirv_inlay_wgpu_30 as wgpu_30;

/// The macros, [`Program`], and the traits that give generated structs their methods.
pub mod prelude {
    pub use crate::{
        AsBytes, Header, Program, PushBlock, ShaderLayout, ShaderStruct, pack, shader,
    };
}
