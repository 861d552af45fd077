//! `bind` takes exactly the pipeline's sets and pushes.

use spirv_inlay::wgpu_31::{BlockBuffer, ComputePipeline, Set};
use spirv_inlay::{ShaderSet, ash_0_38};

mod cs {
    spirv_inlay::shader! { stage: "compute", src: "
        #version 450
        layout(set = 0, binding = 0) uniform Sim { float speed; } sim;
        layout(set = 1, binding = 0) buffer Total { float sum; } total;
        layout(push_constant) uniform Push { float dt; };
        void main() { total.sum = sim.speed * dt; }
    " }
}

#[derive(ShaderSet)]
#[inlay(matches = cs::entry::MAIN)]
struct Frame {
    sim: BlockBuffer<cs::Sim>,
}

#[derive(ShaderSet)]
#[inlay(matches = cs::entry::MAIN)]
struct Results {
    total: BlockBuffer<cs::Total>,
}

#[derive(ShaderSet)]
#[inlay(matches = cs::entry::MAIN)]
struct OnAsh {
    total: ash_0_38::BufferRange<cs::Total>,
}

type Summing = ComputePipeline<(Frame, Results), cs::Push>;

fn record(pipeline: &Summing, pass: &mut wgpu::ComputePass<'_>, frame: &Set<Frame>, results: &Set<Results>) {
    _ = pipeline.bind(pass, (frame, frame), &cs::Push { dt: 1.0 });
    _ = pipeline.bind(pass, (frame, results), &());

    // The correct twin.
    _ = pipeline.bind(pass, (frame, results), &cs::Push { dt: 1.0 });
}

fn create(device: &wgpu::Device, on_ash: &OnAsh, on_wgpu: &Results) {
    _ = Set::new(device, on_ash);

    // The correct twin.
    _ = Set::new(device, on_wgpu);
}

fn main() {}
