//! Whether stages agree about their bindings and push constants, and the layout that they give.

use spirv_inlay::{Access, DescriptorKind, EntryPoint, ErrorKind, Program, Stage, Stages};

mod vs {
    spirv_inlay::shader! { stage: "vertex", src: "
        #version 450
        struct Bone { vec3 head; uint parent; };
        layout(binding = 0) readonly buffer Frame { mat2 turn; vec4 tint; float taps[4]; Bone bones[]; };
        layout(set = 2, binding = 1) uniform sampler2D height;
        layout(push_constant) uniform Push { vec4 shift; float time; };
        void main() { gl_Position = texture(height, tint.xy) + shift; }
    " }
}

/// A fragment shader for each view of the vertex shader's `Frame`.
macro_rules! views {
    ($($name:ident: $block:literal,)*) => {
        spirv_inlay::shader! {
            stage: "fragment",
            src: "
                #version 450
                struct Joint { vec3 start; uint above; };
                struct Signed { vec3 head; int parent; };
                struct Long { vec3 head; uint parent; float weight; };
                layout(binding = 0) BLOCK;
                void main() { if (used == used) discard; }
            ",
            shaders: { $($name: { define: [("BLOCK", $block)] },)* },
        }
    };
}

views! {
    part: "buffer Frame { layout(offset = 32) float used[4]; }",
    renamed: "buffer View { mat2 rotation; vec4 used; float weights[4]; Joint joints[]; }",
    scalars: "buffer Frame { vec2 first_column; layout(offset = 20) float used; float blue; }",
    shorter: "buffer Frame { layout(offset = 32) float used[2]; }",
    one_element: "buffer Frame { layout(offset = 64) Joint used; }",

    uniform: "uniform Frame { mat2 used; }",
    integer: "buffer Frame { layout(offset = 28) int used; }",
    row_major: "buffer Frame { layout(row_major) mat2 used; }",
    matrix_stride: "layout(std140) buffer Frame { mat2 used; }",
    array_stride: "layout(std140) buffer Frame { layout(offset = 32) float used[1]; }",
    moved: "buffer Frame { vec4 tint; vec4 used; }",
    inside_element: "buffer Frame { float used; layout(offset = 48) Signed bones[]; }",
    element_stride: "buffer Frame { float used; layout(offset = 48) Long bones[]; }",
}

fn link(fragment: EntryPoint<'_>) -> Result<(), (ErrorKind, String)> {
    Program::try_link(&[vs::entry::MAIN, fragment])
        .map(drop)
        .map_err(|error| (error.kind(), error.to_string()))
}

#[test]
fn a_stage_may_declare_part_of_a_block_under_other_names() {
    for fragment in [
        part::entry::MAIN,
        renamed::entry::MAIN,
        scalars::entry::MAIN,
        shorter::entry::MAIN,
        one_element::entry::MAIN,
    ] {
        assert_eq!(fragment.bindings().len(), 1);
        assert_eq!(link(fragment), Ok(()));
    }
}

#[test]
fn a_binding_has_one_kind() {
    assert_eq!(
        link(uniform::entry::MAIN).unwrap_err().0,
        ErrorKind::DescriptorKind
    );
}

#[test]
fn a_byte_has_one_meaning() {
    for (fragment, said) in [
        (integer::entry::MAIN, "holds `int` at byte 28"),
        (row_major::entry::MAIN, "is row-major"),
        (matrix_stride::entry::MAIN, "has a matrix stride of 16"),
        (array_stride::entry::MAIN, "has a stride of 16"),
        (moved::entry::MAIN, "is at byte 0"),
        (inside_element::entry::MAIN, "holds `int` at byte 60"),
        (element_stride::entry::MAIN, "has a stride of 32"),
    ] {
        let (kind, message) = link(fragment).unwrap_err();
        assert_eq!(kind, ErrorKind::BlockLayout);
        assert!(message.contains(said), "`{said}` is not in: {message}");
    }
}

mod fs {
    spirv_inlay::shader! { stage: "fragment", src: "
        #version 450
        layout(binding = 0) writeonly buffer Frame { layout(offset = 16) vec4 tint; };
        layout(set = 2, binding = 0) uniform sampler2D layers[3];
        layout(push_constant) uniform Push { layout(offset = 16) float time; float fade; };
        void main() { tint = texture(layers[1], vec2(fade)); }
    " }
}

const DRAW: Program = Program::link(&[vs::entry::MAIN, fs::entry::MAIN]);
const VERTEX: Stages = Stages::of(Stage::Vertex);
const FRAGMENT: Stages = Stages::of(Stage::Fragment);

#[test]
fn set_layouts_are_merged() {
    use DescriptorKind::{CombinedImageSampler, StorageBuffer};
    let bindings = DRAW.bindings().map(|b| {
        (
            b.set(),
            b.binding(),
            b.kind(),
            b.count(),
            b.stages(),
            b.access(),
        )
    });
    assert_eq!(
        Vec::from_iter(bindings),
        [
            (
                0,
                0,
                StorageBuffer,
                Some(1),
                VERTEX | FRAGMENT,
                Access::ReadWrite
            ),
            (2, 0, CombinedImageSampler, Some(3), FRAGMENT, Access::Read),
            (2, 1, CombinedImageSampler, Some(1), VERTEX, Access::Read),
        ]
    );
    assert_eq!((DRAW.set_count(), DRAW.set(1).count()), (3, 0));
}

#[test]
fn push_ranges_may_overlap_and_a_push_is_cut_where_they_do() {
    let pair = |range: spirv_inlay::PushRange| (range.stages(), range.range());
    assert_eq!(
        Vec::from_iter(DRAW.push_ranges().map(pair)),
        [(VERTEX, 0..20), (FRAGMENT, 16..24)]
    );
    assert_eq!(
        Vec::from_iter(DRAW.pushes(0..32).map(pair)),
        [
            (VERTEX, 0..16),
            (VERTEX | FRAGMENT, 16..20),
            (FRAGMENT, 20..24)
        ]
    );
}
