//! A save is judged by what it needs of the device.

use spirv_inlay::ash_0_38::{BufferRange, CombinedImageSampler};
use spirv_inlay::{Live, Pipeline, Program, Reloadable, ShaderSet, Target};

use crate::{SHARED, edit, refuses, takes};

spirv_inlay::shader! { root_path_env: "OUT_DIR", vulkan_version: "1.3", shaders: {
    cs: { path: "device/x.comp" },
    maps: { path: "device/maps.comp" },
    vs: { path: "device/x.vert" },
    fs: { path: "device/x.frag" },
} }

/// Saves each change and undoes it. It must be refused with those words, or taken if there are none.
#[track_caller]
fn judge<T: Reloadable>(live: &mut Live<T>, file: &str, changes: &[(&str, &str, &[&str])]) {
    for &(from, to, parts) in changes {
        edit(file, from, to);
        match parts {
            [] => takes(live),
            _ => refuses(live, parts),
        }
        edit(file, to, from);
        takes(live);
    }
}

#[test]
fn a_compute_shader_gets_no_new_feature_and_no_more_memory_than_is_sure() {
    #[derive(ShaderSet)]
    #[inlay(matches = cs::entry::MAIN)]
    struct Heap {
        #[inlay(count = 1024, partial)]
        textures: Vec<CombinedImageSampler>,
        result: BufferRange<cs::Result>,
    }
    const JOB: Pipeline<Heap> = Pipeline::compute(Program::link(&[cs::entry::MAIN]));
    let _shared = SHARED.read();
    let main = "void main() {";
    judge(
        &mut Live::new(JOB),
        "device/x.comp",
        &[
            ("[result.id]", "[0]", &[]),
            (
                "[result.id]",
                "[1024]",
                &["the length of `textures`", "the set has: 1024"],
            ),
            (
                "// code",
                "result.id = textureSize(textures[result.id], 0).x;",
                &[],
            ),
            (
                main,
                "shared uint s[4096]; void main() { result.id = s[result.id];",
                &[],
            ),
            (
                main,
                "shared uint s[4097]; void main() { result.id = s[result.id];",
                &["16388 bytes of shared memory", "16384"],
            ),
            (
                main,
                "shared uint s[4] = {}; void main() { result.id = s[1];",
                &["shader_zero_initialize_workgroup_memory"],
            ),
            (
                "// code",
                "result.id = uint(double(result.id) / 3);",
                &["Float64"],
            ),
        ],
    );
}

#[test]
fn a_draw_may_discard_and_use_the_locations_that_every_device_has() {
    const DRAW: Program = Program::link(&[vs::entry::MAIN, fs::entry::MAIN]);
    const DRAWING: Pipeline = Pipeline::graphics(DRAW, &[], &[Target::FLOAT]);
    let _shared = SHARED.read();
    let (live, main) = (&mut Live::new(DRAWING), "void main() {");
    judge(
        live,
        "device/x.frag",
        &[("// code", "if (gl_FragCoord.x < 1) discard;", &[])],
    );
    judge(
        live,
        "device/x.vert",
        &[
            (
                main,
                "layout(location = 15) out vec4 far; void main() { far = vec4(1);",
                &[],
            ),
            (
                main,
                "layout(location = 16) out vec4 far; void main() { far = vec4(1);",
                &["17 locations", "guarantees 16"],
            ),
        ],
    );
}

#[test]
fn an_array_of_descriptors_keeps_its_fixed_length() {
    let _shared = SHARED.read();
    let changes: [(_, _, &[_]); 1] = [(
        "maps[3]",
        "maps[4]",
        &["the length of `maps`", "built: 3", "saved: 4"],
    )];
    judge(
        &mut Live::new(maps::entry::MAIN),
        "device/maps.comp",
        &changes,
    );
}
