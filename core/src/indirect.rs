//! Structs that hold the arguments of an indirect draw or dispatch.
//!
//! A struct has one of these traits if its first members are those of the command, by name, type and
//! offset. Case and underscores do not count, and more members may follow. That holds for generated
//! structs and for those that derive [`ShaderLayout`](crate::ShaderLayout). A slice or an array of
//! commands has the trait too. The adapters' indirect calls take nothing else.
//!
//! ```
//! use spirv_inlay::indirect::DrawIndexed;
//!
//! mod cull {
//!     spirv_inlay::shader! { stage: "compute", src: "
//!         #version 450
//!         struct Command { uint indexCount, instanceCount, firstIndex; int vertexOffset; uint firstInstance, lod; };
//!         layout(binding = 0) buffer Draws { Command commands[]; };
//!         void main() { commands[0].instanceCount = 1; }
//!     " }
//! }
//!
//! assert_eq!(cull::Command::STRIDE, 24);
//! ```

macro_rules! commands {
    ($($name:ident: $message:literal $members:literal;)*) => {$(
        #[doc = concat!("The arguments of an indirect command: ", $members, ".")]
        #[diagnostic::on_unimplemented(message = $message, label = "not that command", note = $members)]
        pub trait $name {
            /// The bytes from one command to the next.
            const STRIDE: u32;
            /// Whether a buffer of this type is full of commands. If not, it starts with one.
            const IS_LIST: bool = false;
        }

        impl<C: $name> $name for [C] {
            const STRIDE: u32 = C::STRIDE;
            const IS_LIST: bool = true;
        }

        impl<C: $name, const N: usize> $name for [C; N] {
            const STRIDE: u32 = C::STRIDE;
            const IS_LIST: bool = true;
        }
    )*};
}

commands! {
    Draw: "`{Self}` does not start with the members of an indirect draw"
        "the first members must be `uint vertexCount, instanceCount, firstVertex, firstInstance`";
    DrawIndexed: "`{Self}` does not start with the members of an indexed indirect draw"
        "the first members must be `uint indexCount, instanceCount, firstIndex; int vertexOffset; uint firstInstance`, where `vertexOffset` may be called `baseVertex`";
    Dispatch: "`{Self}` does not start with the members of an indirect dispatch"
        "the first members must be `uint x, y, z`, or `uint workgroupCountX, workgroupCountY, workgroupCountZ`";
    DrawMeshTasks: "`{Self}` does not start with the members of an indirect mesh draw"
        "the first members must be `uint groupCountX, groupCountY, groupCountZ`";
}
