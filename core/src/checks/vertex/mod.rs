//! Vertex structs, checked against a vertex shader's inputs.

mod feed;
mod fit;
mod position;

use crate::checks::structs::{Report, Reported};
use crate::checks::variants::in_each_variant;
use crate::interface::EntryInfo;
use crate::types::const_fn::Arg::{Number, Text};
use crate::types::layout::{Member, TypeLayout, VertexPacking};
use crate::{EntryPoint, ShaderLayout};
use core::any::TypeId;
use spirv_inlay_reflect::{Scalar, Stage};

/// The vertex buffers of a pipeline, known to feed every input of its vertex shader.
///
/// Fields go to the inputs of the same name, as they do to a block's members, or to the one at
/// their `#[inlay(location = …)]`. Where the inputs have no names, fields go to them in order.
/// Fields that the shader does not read are allowed.
///
/// ```
/// use spirv_inlay::{ShaderLayout, VertexBuffer, VertexInput};
///
/// mod vs {
///     spirv_inlay::shader! { stage: "vertex", src: "
///         #version 450
///         layout(location = 0) in vec3 position;
///         layout(location = 1) in vec4 color;
///         layout(location = 2) in mat4 model;
///         void main() { gl_Position = model * vec4(position, color.a); }
///     " }
/// }
///
/// #[derive(ShaderLayout)]
/// #[repr(C)]
/// struct Vertex {
///     position: [f32; 3],
///     #[inlay(normalized)]
///     color: [u8; 4],
/// }
///
/// #[derive(ShaderLayout)]
/// #[repr(C)]
/// struct Instance {
///     model: [[f32; 4]; 4],
/// }
///
/// const INPUT: VertexInput = VertexInput::new(
///     vs::entry::MAIN,
///     &[VertexBuffer::per_vertex::<Vertex>(), VertexBuffer::per_instance::<Instance>()],
/// );
///
/// let places: Vec<_> = INPUT.attributes().map(|a| (a.location(), a.buffer(), a.offset())).collect();
/// assert_eq!(places, [(0, 0, 0), (1, 0, 12), (2, 1, 0), (3, 1, 16), (4, 1, 32), (5, 1, 48)]);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct VertexInput<'a> {
    pub(crate) entry: EntryPoint<'a>,
    pub(crate) buffers: &'a [VertexBuffer],
}

impl<'a> VertexInput<'a> {
    /// Checks `buffers`, which are bound in this order, against the inputs of `entry`.
    ///
    /// # Panics
    ///
    /// When an input has no field, or one of the wrong type or alignment, or when `entry` stands for
    /// variants that have different inputs at one location. In a `const` that is a compile error.
    #[track_caller]
    pub const fn new(entry: EntryPoint<'a>, buffers: &'a [VertexBuffer]) -> Self {
        if let Some(report) = check_vertex(entry, buffers) {
            panic!("{}", report.message.text());
        }
        if entry.open_variants().is_some() {
            let mut rest = entry.info.inputs;
            while let [first, later @ ..] = rest {
                assert!(
                    !matches!(later, [second, ..] if first.location == second.location && first.component == second.component),
                    "the variants have different inputs at one location, so no attributes suit them all\nhelp: choose one, with `.variant(…)`"
                );
                rest = later;
            }
        }
        Self { entry, buffers }
    }

    /// The buffers, in the order in which they are bound.
    pub fn buffers(&self) -> impl ExactSizeIterator<Item = VertexBuffer> + Clone + use<'a> {
        self.buffers.iter().copied()
    }

    /// One attribute for each vector that the shader reads, by location.
    pub fn attributes(&self) -> impl Iterator<Item = VertexAttribute> + Clone + use<'a> {
        let Self { entry, buffers } = *self;
        let inputs = entry.info.inputs;
        // Inputs that share a location are components of one attribute.
        // `ChunkBy` is `Clone` only from Rust 1.89.
        let firsts = alloc::vec::Vec::from_iter(
            inputs
                .chunk_by(|a, b| a.location == b.location)
                .map(|inputs| &inputs[0]),
        )
        .into_iter();
        firsts.flat_map(move |input| {
            let feed = feed::find(input, entry.info, buffers, &mut Report::new()).ok();
            (0..input.vectors()).filter_map(move |index| Some(feed?.attribute(input, index)))
        })
    }
}

/// For `#[inlay(vertex = entry)]`, and for [`VertexInput::new`].
pub const fn check_vertex(entry: EntryPoint<'_>, buffers: &[VertexBuffer]) -> Option<Report> {
    let mut whole = Report::new();
    let (report, entries) = (&mut whole, [entry]);
    let result = match entry.open_variants() {
        None => check(entry.info, buffers, report),
        Some(_) => {
            in_each_variant!(chosen in &entries, report, Reported => check(chosen[0].info, buffers, report))
        }
    };
    whole.if_failed(result)
}

/// Each input must have a field, which Vulkan wants aligned to its components.
pub(crate) const fn check(
    entry: &EntryInfo,
    buffers: &[VertexBuffer],
    report: &mut Report,
) -> Result<(), Reported> {
    if !matches!(entry.stage, Stage::Vertex) {
        let args = [entry.label(), Text(entry.stage.name())];
        report.message.write(
            "vertex buffers feed a vertex stage, but the entry point of {} has the {} stage",
            &args,
        );
        return Err(Reported);
    }
    each!(input in entry.inputs => {
        let attribute = attempt!(feed::find(input, entry, buffers, report)).attribute(input, 0);
        let (buffer, size) = (&buffers[attribute.buffer as usize], attribute.format.scalar.size());
        if attribute.offset % size != 0 || buffer.stride % size != 0 {
            let (offset, stride) = (Number(attribute.offset as usize), Number(buffer.stride as usize));
            let args = [Text(buffer.name), Text(attribute.name), offset, stride, Text(input.name), entry.label(), Number(size as usize)];
            report.message.write("`{}::{}` is at byte {} with a stride of {}, but for the input `{}` in {} both must be multiples of {}", &args);
            report.message.help("remove `packed` from the struct, or add padding", &[]);
            return Err(Reported);
        }
    });
    Ok(())
}

/// A vertex buffer: an array of a struct that derives [`ShaderLayout`](crate::ShaderLayout).
#[derive(Clone, Copy, Debug)]
pub struct VertexBuffer {
    pub(crate) name: &'static str,
    /// A function, since a `const` cannot make a `TypeId` before Rust 1.91.
    pub(crate) element: fn() -> TypeId,
    fields: &'static [Member],
    stride: u32,
    per_instance: bool,
}

impl VertexBuffer {
    /// A buffer with one `T` for each vertex.
    pub const fn per_vertex<T: ShaderLayout>() -> Self {
        let (name, fields): (&str, &[Member]) = match T::LAYOUT {
            TypeLayout::Struct(layout) => (layout.name, layout.members),
            _ => ("a type without fields", &[]),
        };
        Self {
            name,
            element: TypeId::of::<T>,
            fields,
            stride: size_of::<T>() as u32,
            per_instance: false,
        }
    }

    /// A buffer with one `T` for each instance.
    pub const fn per_instance<T: ShaderLayout>() -> Self {
        Self {
            per_instance: true,
            ..Self::per_vertex::<T>()
        }
    }

    /// Bytes from one element to the next.
    pub const fn stride(&self) -> u32 {
        self.stride
    }

    /// Whether it steps with the instance, and not with the vertex.
    pub const fn is_per_instance(&self) -> bool {
        self.per_instance
    }
}

/// Where one vector of a vertex input comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VertexAttribute {
    name: &'static str,
    location: u32,
    buffer: u32,
    offset: u32,
    format: VertexFormat,
}

impl VertexAttribute {
    /// The name of its field.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The shader's location.
    pub const fn location(&self) -> u32 {
        self.location
    }

    /// The index of its buffer.
    pub const fn buffer(&self) -> u32 {
        self.buffer
    }

    /// Its first byte in the buffer's element.
    pub const fn offset(&self) -> u32 {
        self.offset
    }

    /// How it is stored.
    pub const fn format(&self) -> VertexFormat {
        self.format
    }
}

/// How a [`VertexAttribute`] is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VertexFormat {
    scalar: Scalar,
    components: u32,
    normalized: bool,
    packing: Option<VertexPacking>,
}

impl VertexFormat {
    /// Its packed format, if it has one. The other methods then describe one `u32`.
    pub const fn packing(&self) -> Option<VertexPacking> {
        self.packing
    }

    /// What each component is in the buffer.
    pub const fn scalar(&self) -> Scalar {
        self.scalar
    }

    /// How many components it has, from 1 to 4.
    pub const fn component_count(&self) -> u32 {
        self.components
    }

    /// Whether the shader reads these integers as floats from 0, or from -1, to 1.
    pub const fn is_normalized(&self) -> bool {
        self.normalized
    }
}
