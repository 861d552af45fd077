use crate::gpu::{FORMAT, Gpu};
use spirv_inlay::wgpu_31::{
    BlockBuffer, ComputePipeline, GraphicsPipeline, Set, required_features,
};
use spirv_inlay::{Pipeline, Program, ShaderSet, Target};
use wasm_bindgen::prelude::wasm_bindgen;
use wgpu::Features;

mod remainder {
    spirv_inlay::shader! { shaders: {
        wgsl: { path: "shaders/remainder.wgsl" },
        wesl: { path: "shaders/remainder.wesl", define: [("BASE", 10)] },
        glsl: { path: "shaders/remainder.comp" },
    } }
}

#[derive(ShaderSet)]
#[inlay(matches = [remainder::wgsl::entry::MAIN, remainder::wesl::entry::MAIN, remainder::glsl::entry::MAIN])]
struct Job {
    values: BlockBuffer<[i32]>,
}

#[wasm_bindgen]
pub async fn computes() {
    use remainder::{glsl, wesl, wgsl};
    const ALL: [Pipeline<Job>; 3] = [
        Pipeline::compute(Program::link(&[wgsl::entry::MAIN]))
            .specialized(&wgsl::Specialization::new().with_base(10)),
        Pipeline::compute(Program::link(&[wesl::entry::MAIN])),
        Pipeline::compute(Program::link(&[glsl::entry::MAIN])),
    ];
    let Gpu { device, queue, .. } = &Gpu::open(false, Features::empty()).await;
    for pipeline in &ALL {
        let job = Job {
            values: BlockBuffer::from_slice(device, &[123_456_789, 42]),
        };
        let (pipeline, set) = (
            ComputePipeline::new_async(device, pipeline).await,
            Set::new_async(device, &job).await,
        );
        pipeline
            .unwrap()
            .submit(device, queue, &set.unwrap(), &(), [2, 1, 1])
            .unwrap();
        assert_eq!(job.values.read_async(device, queue).await.unwrap(), [9, 2]);
    }
}

mod paint {
    spirv_inlay::shader! { shaders: {
        wgsl: { path: "shaders/plain.wgsl" },
        wesl: { path: "shaders/paint.wesl", variants: { MIRRORED: bool } },
        glsl: { path: "shaders/paint.frag" },
        pushed: { path: "shaders/paint.frag", define: ["PUSH"] },
        // naga takes it, and a browser does not.
        branching: { lang: "wgsl", src: "
            @fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
                if at.x > 1 { return dpdx(at); }
                return at;
            }
        " },
    } }
}

macro_rules! program {
    ($fragment:ident) => {
        Program::link(&[paint::wgsl::entry::PLACE, paint::$fragment::entry::MAIN])
    };
}

const PROGRAMS: [Program; 4] = [
    program!(wgsl),
    program!(wesl),
    program!(glsl),
    program!(pushed),
];

#[derive(ShaderSet)]
#[inlay(matches = PROGRAMS)]
struct Surface {
    green: BlockBuffer<f32>,
    tint: BlockBuffer<paint::wgsl::Tint>,
    map: wgpu::TextureView,
    nearest: wgpu::Sampler,
}

const TARGETS: &[Target] = &[Target::FLOAT];
const WGSL: Pipeline<Surface> = Pipeline::graphics(PROGRAMS[0], &[], TARGETS);
const WESL: Pipeline<Surface> = Pipeline::graphics(PROGRAMS[1], &[], TARGETS);
const GLSL: Pipeline<Surface> = Pipeline::graphics(PROGRAMS[2], &[], TARGETS);
const PUSHED: Pipeline<Surface, paint::pushed::Push> =
    Pipeline::graphics(PROGRAMS[3], &[], TARGETS);
const BRANCHING: Pipeline = Pipeline::graphics(program!(branching), &[], TARGETS);

fn surface(gpu: &Gpu) -> Surface {
    let (map, nearest) = gpu.texture();
    let tint = paint::wgsl::Tint {
        a: [0.2, 9.0],
        b: [9.0; 2],
        c: [9.0, 0.6],
    };
    Surface {
        green: BlockBuffer::from_value(&gpu.device, &0.4),
        tint: BlockBuffer::from_value(&gpu.device, &tint),
        map,
        nearest,
    }
}

#[track_caller]
fn assert_refused<T>(result: Result<T, spirv_inlay::Error>, parts: &[&str]) {
    let error = result.err().expect("no error").to_string();
    assert!(parts.iter().all(|part| error.contains(part)), "{error}");
}

#[wasm_bindgen]
pub async fn draws(is_webgl: bool) {
    let gpu = Gpu::open(is_webgl, required_features(&PUSHED)).await;
    let set = Set::new_async(&gpu.device, &surface(&gpu)).await.unwrap();
    let [left, right] = [[40, 102, 204, 255], [200, 102, 204, 255]];
    let [plain, mirrored] =
        [false, true].map(|mirrored| WESL.variant(paint::wesl::Variant { mirrored }).unwrap());
    for (pipeline, pixels) in [
        (WGSL, [left, right]),
        (GLSL, [left, right]),
        (plain, [left, right]),
        (mirrored, [right, left]),
    ] {
        assert_eq!(gpu.draw(&pipeline, &set, &()).await.unwrap(), pixels);
    }
    let pushed = gpu
        .draw(&PUSHED, &set, &paint::pushed::Push { alpha: 0.2 })
        .await;
    match is_webgl {
        true => assert_eq!(pushed.unwrap()[1], [200, 102, 204, 51]),
        false => assert_refused(
            pushed,
            &["paint.frag", "`Push`", "WebGPU has none", "a uniform"],
        ),
    }
}

#[wasm_bindgen]
pub async fn refuses(is_webgl: bool) {
    let gpu = Gpu::open(is_webgl, Features::empty()).await;
    let (device, targets) = (&gpu.device, [Some(FORMAT.into())]);
    let three_samples = |it: &mut wgpu::RenderPipelineDescriptor<'_>| it.multisample.count = 3;
    assert_refused(
        GraphicsPipeline::new_async(device, &WGSL, &targets, three_samples).await,
        &["plain.wgsl", "3"],
    );
    let compare = Some(wgpu::CompareFunction::Less);
    let nearest = device.create_sampler(&wgpu::SamplerDescriptor {
        compare,
        ..Default::default()
    });
    assert_refused(
        Set::new_async(
            device,
            &Surface {
                nearest,
                ..surface(&gpu)
            },
        )
        .await,
        &["Surface", "omparison"],
    );
    match is_webgl {
        true => assert_refused(
            GraphicsPipeline::new(device, &WGSL, &targets, three_samples),
            &["plain.wgsl"],
        ),
        false => assert_refused(
            gpu.draw(&BRANCHING, (), &()).await,
            &["dpdx", "uniform control flow"],
        ),
    }
}
