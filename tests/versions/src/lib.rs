//! A user's crate on the older versions of Rust and of other crates.

pub mod blur {
    spirv_inlay::shader! { stage: "compute", src: "#version 450
        layout(binding = 0, row_major) uniform Blur { float weights[4]; mat2 turn; vec3 tint; } blur;
        layout(binding = 1) buffer Sum { float value; } sum;
        void main() { sum.value = blur.weights[1] + blur.turn[1][0] + blur.tint.z; }"
    }
}

#[cfg(feature = "web")]
pub fn module(
    device: &wgpu_31::Device,
) -> Result<wgpu_31::ShaderModule, spirv_inlay::wgpu_31::Error> {
    Ok(device.create_shader_module(spirv_inlay::wgpu_31::shader_module(blur::entry::MAIN)?))
}

#[cfg(feature = "math")]
#[test]
fn versions_of_a_math_library_stand_side_by_side() {
    mod all {
        spirv_inlay::shader! { stage: "compute", src: "#version 450\nlayout(binding = 0) uniform Wind { vec3 speed; }; void main() {}", shaders: {
            old: { math: "glam-0_30" },
            new: { math: "glam-0_33" },
            other: { math: "nalgebra-0_34" },
        } }
    }
    let old: glam_0_30::Vec3 = spirv_inlay::pack!(all::old::Wind {
        speed: glam_0_33::Vec3::Y
    })
    .speed;
    let new: glam_0_33::Vec3 = spirv_inlay::pack!(all::new::Wind { speed: old }).speed;
    let other: nalgebra::Vector3<f32> = spirv_inlay::pack!(all::other::Wind { speed: new }).speed;
    assert_eq!(other, nalgebra::Vector3::y());
}

#[cfg(feature = "device")]
#[test]
fn wgpu_30_runs_a_rewritten_shader() -> Result<(), Box<dyn std::error::Error>> {
    use spirv_inlay::wgpu_30::{BlockBuffer, ComputePipeline, Set};
    use spirv_inlay::{Matrix, Pipeline, Program, ShaderSet, pack};

    #[derive(ShaderSet)]
    #[inlay(matches = blur::entry::MAIN)]
    struct Job {
        blur: BlockBuffer<blur::Blur>,
        sum: BlockBuffer<blur::Sum>,
    }
    const SUMMING: Pipeline<Job> = Pipeline::compute(Program::link(&[blur::entry::MAIN]));

    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    let (device, queue) = &pollster::block_on(adapter.request_device(&Default::default()))?;
    let turn = Matrix::<f32, 2, 2>::from_cols([[10.0, 20.0], [30.0, 40.0]]);
    let values = pack!(blur::Blur {
        weights: [1.0, 2.0, 3.0, 4.0],
        turn,
        tint: [100.0, 200.0, 300.0]
    });
    let usage = wgpu::BufferUsages::COPY_SRC;
    let job = Job {
        blur: BlockBuffer::new(device, blur::bindings::BLUR, &values, usage),
        sum: BlockBuffer::new(
            device,
            blur::bindings::SUM,
            &blur::Sum { value: 0.0 },
            usage,
        ),
    };
    ComputePipeline::new(device, &SUMMING)?.submit(
        device,
        queue,
        &Set::new(device, &job)?,
        &(),
        [1; 3],
    )?;
    assert_eq!(job.sum.read(device, queue)?.value, 332.0);
    Ok(())
}
