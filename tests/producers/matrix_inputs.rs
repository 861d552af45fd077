//! The fields that a matrix input refuses. A device judges those that it takes.

use glam::Mat4;
use spirv_inlay::{Matrix, RowMajor, ShaderLayout, VertexBuffer};

use crate::{assert_refused, places};

spirv_inlay::shader! {
    path: "shaders/matrix_input.hlsl", stage: "vertex",
    shaders: { glslc: { compiler: "glslc" }, slangc: { compiler: "slangc" }, slang: { lang: "slang" } }
}

/// A buffer of a struct with this one field.
macro_rules! buffer {
    ($($field:tt)*) => {{
        #[derive(ShaderLayout)]
        #[repr(C)]
        struct Instance { $($field)* }
        [VertexBuffer::per_instance::<Instance>()]
    }};
}

const FED: [(u32, u32, u32); 4] = [(0, 0, 0), (1, 0, 16), (2, 0, 32), (3, 0, 48)];

#[test]
fn no_field_is_taken_by_both_compilers_of_one_hlsl_file() {
    let columns = buffer!(model: Mat4);
    assert_eq!(places(slangc::entry::MAIN, &columns), FED);
    assert_refused(
        || places(glslc::entry::MAIN, &columns),
        "`Instance::model` is `Mat4`, but the input `model` in matrix_input.hlsl is float4x4 at location 0\n\
         help: each location holds a row: use a `Matrix` that is `RowMajor`",
    );

    let rows = buffer!(#[inlay(location = 0)] model: Matrix<f32, 4, 4, RowMajor>);
    assert_eq!(places(glslc::entry::MAIN, &rows), FED);
    assert_refused(
        || places(slangc::entry::MAIN, &rows),
        "`Instance::model` is `Matrix<f32, 4, 4, RowMajor>`, but the input `model` in matrix_input.hlsl is column_major float4x4 at location 0\n\
         help: each location holds a column: use a column-major matrix",
    );

    let nested = buffer!(model: [[f32; 4]; 4]);
    assert_eq!(places(glslc::entry::MAIN, &nested), FED);
    assert_refused(
        || places(slangc::entry::MAIN, &nested),
        "`Instance::model` is `[[f32; 4]; 4]`, but the input `model` in matrix_input.hlsl is column_major float4x4 at location 0\n\
         help: an array would be columns under slangc and rows under glslc: use a column-major matrix",
    );
}

#[test]
fn slang_takes_a_nested_array_under_the_name_of_the_input() {
    assert_eq!(
        places(slang::entry::MAIN, &buffer!(model: [[f32; 4]; 4])),
        FED
    );
    assert_eq!(places(slang::entry::MAIN, &buffer!(model: Mat4)), FED);
    assert_refused(
        || places(slang::entry::MAIN, &buffer!(other: Mat4)),
        "the input `model` in matrix_input.hlsl is column_major float4x4 at location 0, but no field feeds it\n\
         help: if it is `Instance::other`, rename that field; otherwise add a field `model: Matrix<f32, 4, 4>`",
    );
    assert_refused(
        || places(slang::entry::MAIN, &buffer!(other: u32)),
        "the input `model` in matrix_input.hlsl is column_major float4x4 at location 0, but no field feeds it\n\
         help: add a field `model: Matrix<f32, 4, 4>`, or give one `#[inlay(location = 0)]`",
    );
}
