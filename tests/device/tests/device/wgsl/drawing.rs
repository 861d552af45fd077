//! One file gives one picture.

use ash::vk;
use glam::Vec2;
use spirv_inlay::{Pipeline, Program, PushList, Target, pack, wgpu_31};
use spirv_inlay_device_tests::validated;
use spirv_inlay_examples::{boids, setup};

mod corner {
    spirv_inlay::shader! { lang: "wgsl", src: "
        struct Tint { @size(32) red: f32, blue: f32 }
        var<immediate> tint: Tint;
        struct Corner { @builtin(position) clip: vec4f, @location(0) height: f32 }

        // The top left half, counter-clockwise.
        @vertex fn place(@builtin(vertex_index) index: u32) -> Corner {
            let at = array(vec2f(-1, 1), vec2f(-1, -1), vec2f(0.9, 1))[index];
            return Corner(vec4(at, 0.5, 1), at.y);
        }

        @fragment fn paint(corner: Corner, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
            let is_top = corner.height > 0 && corner.clip.y < 32;
            return vec4(tint.red, f32(is_top), tint.blue * f32(is_front), 1);
        }
    " }
}

const DRAW: Program = Program::link(&[corner::entry::PLACE, corner::entry::PAINT]);
const DRAWING: Pipeline<(), corner::Tint> = Pipeline::graphics(DRAW, &[], &[Target::FLOAT]);
const BLACK: [f32; 4] = [0.0, 0.0, 0.0, 1.0];

/// The pixels, which wgpu and ash must agree on.
#[track_caller]
fn drawn<P: PushList + 'static>(drawing: &Pipeline<'_, (), P>, push: &P) -> Vec<[u8; 4]> {
    let gpu = setup::wgpu::Gpu::open(wgpu_31::required_features(drawing), None).unwrap();
    let pipeline = wgpu_31::GraphicsPipeline::new(
        &gpu.device,
        drawing,
        &[Some(setup::wgpu::COLOR.into())],
        |rest| {
            rest.primitive.cull_mode = Some(wgpu::Face::Back);
            rest.depth_stencil = Some(setup::wgpu::depth_test());
        },
    );
    let on_wgpu = gpu.render([64; 2], BLACK, |pass| {
        pipeline?.bind(pass, (), push)?;
        pass.draw(0..3, 0..1);
        Ok(())
    });
    let on_ash = validated(|validation| {
        let gpu =
            setup::ash::Gpu::for_shaders(&Vec::from_iter(drawing.program().entries()), validation)?;
        let (device, arena) = (&gpu.device, setup::ash::Arena::new(&gpu));
        let pipeline = arena.graphics(drawing, &[setup::ash::COLOR])?;
        let usage = vk::ImageUsageFlags::COLOR_ATTACHMENT | vk::ImageUsageFlags::TRANSFER_SRC;
        let target = arena.image([64; 2], setup::ash::COLOR, usage)?;
        let viewport = vk::Viewport::default()
            .width(64.0)
            .height(64.0)
            .max_depth(1.0);
        // SAFETY: every object is of this device, and the shader reads no buffer.
        unsafe {
            arena.render(&[(target, BLACK)], |commands| {
                device.cmd_set_viewport(commands, 0, &[viewport]);
                pipeline.bind(device, commands, (), push)?;
                device.cmd_draw(commands, 3, 1, 0, 0);
                Ok(())
            })?;
        }
        arena.download(target)
    });

    let [on_wgpu, on_ash] = [on_wgpu.unwrap(), on_ash]
        .map(|picture| Vec::from_iter((0..4096).map(|at| picture.get(at % 64, at / 64))));
    assert_eq!(on_wgpu, on_ash);
    on_ash
}

#[test]
fn vulkan_and_wgpu_draw_the_same_way_up_with_a_viewport_of_positive_height() {
    let pixels = drawn(
        &DRAWING,
        &pack!(corner::Tint {
            red: 1.0,
            blue: 1.0
        }),
    );
    assert_eq!(
        [0, 64 * 48, 4095].map(|at| pixels[at]),
        [[255; 4], [255, 0, 255, 255], [0, 0, 0, 255]]
    );
}

mod gain {
    spirv_inlay::shader! { lang: "wgsl", src: "
        override gain = 0.0;
        struct Corner { @builtin(position) clip: vec4f, @location(0) seen: f32 }
        @vertex fn place(@builtin(vertex_index) index: u32) -> Corner {
            return Corner(vec4(array(vec2f(-1, 1), vec2f(-1, -1), vec2f(1, 1))[index], 0.5, 1), gain);
        }
        @fragment fn paint(corner: Corner) -> @location(0) vec4f { return vec4f(corner.seen, gain, 0, 1); }
    " }
}

#[test]
fn a_stage_without_values_takes_those_of_its_module() -> spirv_inlay_examples::Result<()> {
    use gain::entry::{PAINT, PLACE};
    const PLAIN: Pipeline =
        Pipeline::graphics(Program::link(&[PLACE, PAINT]), &[], &[Target::FLOAT]);
    const NONE: gain::Specialization = gain::Specialization::new();
    const FULL: gain::Specialization = NONE.with_gain(1.0);
    const BRIGHT: Pipeline = PLAIN.specialized(&FULL);

    // Red is the vertex stage's value, and green the fragment stage's.
    for (drawing, expected) in [
        (PLAIN, [0, 0]),
        (BRIGHT, [255, 255]),
        (PLAIN.with(FULL.specialize(PAINT)?)?, [255, 255]),
        (PLAIN.with(FULL.specialize(PLACE)?)?, [255, 255]),
        (BRIGHT.with(NONE.specialize(PAINT)?)?, [255, 0]),
        (BRIGHT.specialized(&NONE), [0, 0]),
    ] {
        assert_eq!(drawn(&drawing, &())[0][..2], expected);
    }
    Ok(())
}

#[test]
fn the_boids_fly_as_on_the_cpu_and_are_drawn() {
    let (before, rules) = (boids::flock(100), boids::rules());
    let gpu = setup::wgpu::Gpu::open(wgpu::Features::empty(), None).unwrap();
    let (after, picture) = boids::run(&gpu, &before, 1).unwrap();
    for (own, after) in before.iter().zip(&after) {
        let (mut steer, mut neighbours) = (Vec2::ZERO, 0.0);
        for other in &before {
            let offset = other.position - own.position;
            let weight = (1.0 - offset.length() / rules.reach).max(0.0);
            steer += weight * rules.alignment * (other.velocity - own.velocity);
            steer += weight * (rules.cohesion - rules.separation * weight * weight) * offset;
            neighbours += weight;
        }
        let velocity = (own.velocity + steer / neighbours * rules.seconds).normalize()
            * boids::shader::consts::MAX_SPEED;
        assert!(
            after.velocity.abs_diff_eq(velocity, 1e-5),
            "{after:?} {velocity}"
        );
        let [x, y] = (Vec2::new(1.0 + after.position.x, 1.0 - after.position.y) * 256.0)
            .as_uvec2()
            .to_array();
        assert_eq!(picture.get(x, y)[2], 255, "{after:?}");
    }
    assert_eq!(after.len(), 100);
}
