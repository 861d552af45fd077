// These fronts pass `$crate` on, so that a renamed or re-exported dependency works.

/// Compiles or loads a shader, and generates its Rust side where the macro stands.
///
/// Give each invocation a module of its own. Editing the shader, or a file that it includes,
/// rebuilds the crate.
///
/// ```
/// mod blur {
///     spirv_inlay::shader! {
///         stage: "compute",
///         src: "
///             #version 450
///             layout(binding = 0) uniform Kernel { float weights[TAPS]; };
///             layout(push_constant) uniform Push { vec2 direction; };
///             void main() {}
///         ",
///         shaders: {
///             narrow: { define: [("TAPS", "3")] },
///             wide: { define: [("TAPS", "9")] },
///         },
///     }
/// }
///
/// // `Push` is the same in both, so it is one type. `Kernel` is not.
/// let push: blur::Push = blur::wide::Push { direction: [1.0, 0.0] };
/// assert_eq!(blur::wide::Kernel::default().weights.len(), 9);
/// assert_ne!(blur::narrow::WORDS, blur::wide::WORDS);
/// ```
///
/// # What it generates
///
/// | Item | What |
/// |---|---|
/// | `WORDS: &[u32]` | The module |
/// | a struct for each block, and each struct inside one | A [`ShaderStruct`](crate::ShaderStruct); also a [`PushBlock`](crate::PushBlock) or a [`Header`](crate::Header), where it is one |
/// | `<Block>Element` | The element of a block's trailing array, one stride long |
/// | `entry::MAIN` | An [`EntryPoint`](crate::EntryPoint) for each entry point |
/// | `bindings::SIM` | A [`Binding`](crate::Binding) for each resource, named after its variable or else its block |
/// | `Specialization` | Where there are specialization constants: `new`, `with_<name>`, `get_<name>`, `checked`, `info`, `specialize`, `bake`, `workgroup_size`, `group_counts`, `descriptor_count`, `array_len` and `block_size` |
///
/// `cargo doc --document-private-items` shows them all, each struct with a table of its members.
///
/// # Options
///
#[doc = include_str!("docs/options.md")]
#[macro_export]
macro_rules! shader {
    ($($options:tt)*) => {
        $crate::__private::shader! { $crate; $($options)* }
    };
}

/// Fills a generated struct by its members' names, and zeroes its padding.
///
/// Each value is converted by [`Pack`](crate::Pack): a `bool` to its `u32`, an array to a padded
/// one, an `f32` to an [`F16`](crate::F16), a `u64` to an address, a struct of yours to the one
/// that it matches, and the vectors and matrices of every enabled math library. A missing, unknown
/// or repeated member is a compile error. `..base` gives the members that are left out.
///
/// ```
/// use spirv_inlay::Matrix;
/// use spirv_inlay::prelude::*;
///
/// mod warp {
///     spirv_inlay::shader! { stage: "compute", src: "
///         #version 450
///         layout(binding = 0) uniform Warp { mat2 turn; float weights[2]; bool mirrored; };
///         void main() {}
///     " }
/// }
///
/// // A nested array could be rows or columns, so say which.
/// let turn: Matrix<f32, 2, 2> = Matrix::from_rows([[0.0, -1.0], [1.0, 0.0]]);
/// let plain = pack!(warp::Warp { turn, weights: [0.25, 0.75], mirrored: false });
/// let mirrored = pack!(warp::Warp { mirrored: true, ..plain });
/// assert_eq!((mirrored.turn[(0, 1)], mirrored.weights[1], mirrored.mirrored), (-1.0, 0.75, 1));
/// ```
///
/// Because a value may have many types, one that rustc can only infer from its use, such as
/// `Default::default()` or `x.into()`, needs its type spelled out. `pack!` is not `const`; a plain
/// struct literal is.
#[macro_export]
macro_rules! pack {
    ($($literal:tt)*) => {
        $crate::__private::pack!($crate; $($literal)*)
    };
}
