//! A saved WGSL file reaches wgpu as text, with the values that its overrides were given.

use spirv_inlay::wgpu_31::{BlockBuffer, ComputePipeline, Set};
use spirv_inlay::{Live, Pipeline, Program, ShaderSet, ShaderStruct};
use spirv_inlay_examples::setup::wgpu::Gpu;

use crate::{SHARED, edit, refuses, takes, value};

mod cs {
    spirv_inlay::shader! { root_path_env: "OUT_DIR", path: "wgsl/x.wgsl" }
}

#[derive(ShaderSet)]
#[inlay(matches = cs::entry::MAIN)]
struct Job {
    result: BlockBuffer<cs::Result>,
}

const JOB: Pipeline<Job> = Pipeline::compute(Program::link(&[cs::entry::MAIN]));

#[test]
fn wgsl_is_taken_while_the_rust_still_fits() {
    let _shared = SHARED.read();
    let Gpu { device, queue, .. } = &Gpu::open(wgpu::Features::empty(), None).unwrap();
    let run = |pipeline: &Pipeline<Job>| {
        let result = BlockBuffer::new(
            device,
            cs::bindings::RESULT,
            &cs::Result::ZERO,
            wgpu::BufferUsages::COPY_SRC,
        );
        let job = Job { result };
        let (pipeline, set) = (
            ComputePipeline::new(device, pipeline).unwrap(),
            Set::new(device, &job).unwrap(),
        );
        pipeline.submit(device, queue, &set, &(), [1; 3]).unwrap();
        job.result.read(device, queue).unwrap().value
    };
    let values = cs::Specialization::new().with_extra(20);
    let mut live = Live::new(
        JOB.with(values.specialize(cs::entry::MAIN).unwrap())
            .unwrap(),
    );
    assert_eq!(run(&live.get()), 7021);

    edit(
        "wgsl/x.wgsl",
        "override extra = 1u;",
        "// It moves.\noverride extra: u32 = 1;",
    );
    takes(&mut live);
    edit("wgsl/x.wgsl", "7001", "7100");
    takes(&mut live);
    assert_eq!(run(&live.get()), 7120);
    assert_eq!(value(live.get().program().entries().next().unwrap()), 7100);

    for (from, to, parts) in [
        (
            "{ value: u32",
            "{ @size(64) value: u32",
            ["`Result`", "byte 64"],
        ),
        (
            "extra: u32 = 1;",
            "extra: u32;",
            ["`extra`", "must be given"],
        ),
        (
            "extra; }",
            "room[0]; }\nvar<workgroup> room: array<u32, extra>;",
            ["`extra`", "sizes an array"],
        ),
        (
            "struct Result",
            "enable f16; struct Result",
            ["SHADER_FLOAT16", "is new"],
        ),
        ("7100 +", "7100 + +", ["x.wgsl:5:", "^"]),
    ] {
        edit("wgsl/x.wgsl", from, to);
        refuses(&mut live, &parts);
        assert_eq!(run(&live.get()), 7120);
        edit("wgsl/x.wgsl", to, from);
        takes(&mut live);
    }
}

#[test]
fn each_file_that_wesl_imports_is_watched() {
    let _shared = SHARED.read();
    mod cs {
        spirv_inlay::shader! { root_path_env: "OUT_DIR", path: "wesl/x.wesl" }
    }
    let mut live = Live::new(cs::entry::MAIN);
    edit("wesl/data.wesl", "7001u", "7002u");
    takes(&mut live);
    assert_eq!(value(live.get()), 7002);
    edit("wesl/data.wesl", "7002u", "super::later::VALUE");
    refuses(&mut live, &["cannot find `package::later`", "data.wesl:2:"]);
    std::fs::write(crate::copy("wesl/later.wesl"), "const VALUE = 7003u;").unwrap();
    takes(&mut live);
    assert_eq!(value(live.get()), 7003);
    edit("wesl/data.wesl", "{ result", "{ first: u32, result");
    refuses(&mut live, &["the struct `Data`"]);
}
