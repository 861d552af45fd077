//! A matrix of 2 rows and 3 columns times a vector, on the device and on the host.

use nalgebra::{Matrix2x3, Vector2, Vector3};
use spirv_inlay::prelude::*;
use spirv_inlay_device_tests::{Compute, Device};

/// Small whole numbers, so that the product is exact, and no two alike.
const ROWS: [[f32; 3]; 2] = [[2.0, 3.0, 5.0], [7.0, 11.0, 13.0]];
const VECTOR: [f32; 3] = [1.0, 100.0, 10_000.0];

/// Each shader has a `Factors` block, and writes `transform * position` to binding 1.
macro_rules! products {
    ($($name:ident: $file:literal, $order:literal, $is_row_major:literal;)*) => {$(
        #[test]
        fn $name() {
            mod shader {
                spirv_inlay::shader! {
                    path: $file, stage: "compute", define: [("ORDER", $order)],
                    strip: true,
                }
            }
            let matrix = Matrix2x3::from_row_slice(ROWS.as_flattened());
            let from_library = pack!(shader::Factors { transform: matrix, position: VECTOR });
            let from_rows = pack!(shader::Factors {
                transform: spirv_inlay::Matrix::<f32, 2, 3>::from_rows(ROWS),
                position: VECTOR,
            });
            assert_eq!(from_library, from_rows);

            // The order in the source must have had its effect, or two tests would be one.
            let second = bytemuck::pod_read_unaligned::<f32>(&from_rows.as_bytes()[4..8]);
            assert_eq!(second, if $is_row_major { ROWS[0][1] } else { ROWS[1][0] });

            let product = run(shader::WORDS, from_library.as_bytes());
            assert_eq!(product, matrix * Vector3::from(VECTOR));
        }
    )*};
}

products! {
    glsl_column_major: "shaders/product.comp", "column_major", false;
    glsl_row_major: "shaders/product.comp", "row_major", true;
    hlsl_column_major: "shaders/product.hlsl", "column_major", false;
    hlsl_row_major: "shaders/product.hlsl", "row_major", true;
    slang_column_major: "shaders/product.slang", "column_major", false;
    slang_row_major: "shaders/product.slang", "row_major", true;
}

fn run(words: &[u32], factors: &[u8]) -> Vector2<f32> {
    let compute = Compute::new(words)
        .uniform(0, 0, factors)
        .storage(0, 1, &[0; 8]);
    let output = compute.run(&Device::open());
    bytemuck::pod_read_unaligned::<[f32; 2]>(output.buffer(0, 1)).into()
}
