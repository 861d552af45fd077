//! The particles agree with the CPU, and the scene has the right pixels, on every crate.

use glam::{Quat, Vec3};
use spirv_inlay_device_tests::validated;
use spirv_inlay_examples::particles::{self, Forces, Particle, cpu, step};
use spirv_inlay_examples::picture::Picture;
use spirv_inlay_examples::scene::{self, Instance};
use spirv_inlay_examples::{Result, setup};

fn agrees_with_the_cpu(
    run: impl FnOnce(&Forces, &[Particle]) -> Result<Vec<Particle>>,
) -> Result<f32> {
    let (forces, mut before) = (Forces::default(), particles::fountain());
    // No multiple of the workgroup size, so that the last group is not full.
    before.truncate(1000);
    cpu::compare(&forces, &before, &run(&forces, &before)?)
}

#[test]
fn particles_that_did_not_move_disagree_with_the_cpu() {
    super::assert_refused(
        agrees_with_the_cpu(|_, before| Ok(before.to_vec())),
        &["particle 1 "],
    );
}

#[test]
fn particles_on_ash() {
    validated(|validation| {
        let gpu = setup::ash::Gpu::for_shaders(&[step::entry::MAIN], validation)?;
        agrees_with_the_cpu(|forces, before| particles::on_ash::run(&gpu, forces, before))
    });
}

#[test]
#[cfg(feature = "wgpu")]
fn particles_on_wgpu() {
    validated(|validation| {
        let gpu = setup::wgpu::Gpu::open(
            spirv_inlay::wgpu_31::required_features(&step::entry::MAIN),
            validation,
        )?;
        agrees_with_the_cpu(|forces, before| particles::on_wgpu::run(&gpu, forces, before))
    });
}

#[test]
#[cfg(feature = "vulkano")]
fn particles_on_vulkano() {
    validated(|validation| {
        let gpu = setup::vulkano::Gpu::open(validation)?;
        agrees_with_the_cpu(|forces, before| particles::on_vulkano::run(&gpu, forces, before))
    });
}

#[test]
fn scene_on_ash() {
    check_scene(&validated(|validation| {
        scene::on_ash::draw(&setup::ash::Gpu::for_shaders(
            &Vec::from_iter(scene::DRAW.entries()),
            validation,
        )?)
    }));
}

#[test]
#[cfg(feature = "wgpu")]
fn scene_on_wgpu() {
    check_scene(&validated(|validation| {
        scene::on_wgpu::draw(&setup::wgpu::Gpu::open(
            spirv_inlay::wgpu_31::required_features(scene::DRAW),
            validation,
        )?)
    }));
}

/// Compares pixels with what the shaders' formulas give on the CPU.
fn check_scene(picture: &Picture) {
    let instances = scene::instances();
    assert_near(picture.get(0, 0), Vec3::from_slice(&scene::SKY), "the sky");

    // An instance, a face that is in view, and a texel counted from that face's centre.
    let probes = [
        (0, Vec3::Y, [6, 4]),
        (1, Vec3::Y, [0, 0]),
        (1, Vec3::Z, [0, 0]),
        (1, Vec3::Z, [0, 3]),
        (1, Vec3::X, [3, 0]),
        (2, Vec3::Y, [0, 0]),
        (4, Vec3::Z, [0, 0]),
        (6, Vec3::Y, [0, 0]),
        (13, Vec3::Y, [0, 0]),
    ];
    for (index, normal, texel) in probes {
        let (point, color) = shade(&instances[index], normal, texel);
        let clip = scene::view_projection().project_point3(point);
        let [width, height] = picture.size.map(|len| len as f32);
        let found = picture.get(
            ((1.0 + clip.x) / 2.0 * width) as u32,
            ((1.0 - clip.y) / 2.0 * height) as u32,
        );
        assert_near(
            found,
            color,
            &format!("instance {index}, face {normal}, texel {texel:?}"),
        );
    }
}

/// Where the middle of a texel is in the world, and its colour in linear light.
fn shade(instance: &Instance, normal: Vec3, [u, v]: [i32; 2]) -> (Vec3, Vec3) {
    let (pattern, sun, rotation) = (
        scene::pattern(),
        scene::sun(),
        Quat::from_array(instance.rotation),
    );
    let (len, right) = (
        pattern.size[0] as i32,
        Vec3::new(normal.y, normal.z, normal.x),
    );
    let local = normal / 2.0 + (right * u as f32 + normal.cross(right) * v as f32) / len as f32;
    let (point, normal) = (
        instance.center + rotation * (local * instance.size),
        rotation * normal,
    );

    let texel = f32::from(pattern.get((len / 2 + u) as u32, (len / 2 + v) as u32)[0]) / 255.0;
    let tint = Vec3::from_slice(&instance.tint.map(|channel| f32::from(channel) / 255.0));
    let surface = tint * ((texel + 0.055) / 1.055).powf(2.4);
    let halfway = (sun.direction + (scene::EYE - point).normalize()).normalize();
    let specular = normal.dot(halfway).max(0.0).powi(32);
    let lit = sun.color * normal.dot(sun.direction).max(0.0) * (surface + 0.25 * specular);
    (point, surface * sun.ambient + lit)
}

#[track_caller]
fn assert_near(found: [u8; 4], linear: Vec3, what: &str) {
    let encode = |light: f32| {
        if light < 0.003_130_8 {
            12.92 * light
        } else {
            1.055 * light.powf(1.0 / 2.4) - 0.055
        }
    };
    let wanted = linear
        .to_array()
        .map(|light| (255.0 * encode(light)).round() as u8);
    let is_near = found
        .iter()
        .zip(wanted)
        .all(|(found, wanted)| found.abs_diff(wanted) <= 2);
    assert!(is_near, "{what} is {found:?}, but should be {wanted:?}");
}

#[test]
fn the_renderer_culls_as_the_cpu_does_and_every_pass_shows() {
    use spirv_inlay_examples::renderer::{self, world};
    let (picture, counts) = validated(|validation| {
        renderer::draw(&setup::ash::Gpu::for_shaders(
            &renderer::pipelines::entries(),
            validation,
        )?)
    });
    let (drawn, culled): (Vec<_>, Vec<_>) = world::objects().into_iter().partition(world::is_drawn);
    let in_bucket = |bucket| {
        drawn
            .iter()
            .filter(|object| object.material % 2 == bucket)
            .count() as u32
    };
    assert_eq!(
        (counts.culled, counts.drawn),
        (culled.len() as u32, [0, 1].map(in_bucket))
    );
    assert!(counts.culled > 100 && counts.drawn.iter().all(|&count| count > 3));

    let pixel = |point: Vec3| {
        let clip = world::view_projection().project_point3(point);
        let [width, height] = picture.size.map(|len| len as f32);
        picture.get(
            ((1.0 + clip.x) / 2.0 * width) as u32,
            ((1.0 - clip.y) / 2.0 * height) as u32,
        )
    };
    // The Slang pass projects the lamp with the block that was packed for GLSL.
    assert_eq!(pixel(world::LAMP), [255, 0, 255, 255]);
    let graded = [1.0, 0.97, 0.94]
        .into_iter()
        .zip(world::SKY)
        .map(|(tint, sky)| {
            (255.0 * (1.0 - (-sky * 1.1 * tint).exp()).powf(1.0 / 2.2)).round() as u8
        });
    assert!(
        graded
            .zip(picture.get(0, 0))
            .all(|(wanted, found)| wanted.abs_diff(found) <= 1)
    );
    // The cube at the origin is green, and only the glow target makes it this bright.
    let [red, green, ..] = pixel(Vec3::Y * 0.45);
    assert!(green > 235 && red < 215, "{red} {green}");
}

#[cfg(feature = "wgpu")]
#[test]
fn shadows_only_darken_the_town_and_soft_ones_have_more_shades() {
    use spirv_inlay_examples::shadows::{LIGHTING, draw, shaders::lit::Variant};
    // Under the layer wgpu would mark its SPIR-V as from WGSL, a language that older layers refuse.
    let gpu = setup::wgpu::Gpu::open(wgpu::Features::empty(), None).unwrap();
    let [plain, hard, soft] =
        [0, 1, 2].map(|at| draw(&gpu, &LIGHTING.variant(Variant::ALL[at]).unwrap()).unwrap());
    let plots = (0..144).map(|at| (at % 12, at / 12));
    let blocks = plots
        .filter(|(x, y)| (x * 7 + y * y * 3 + x * y) % 11 < 3)
        .count();
    assert_eq!([plain.1, hard.1, soft.1], [blocks as u32; 3]);

    let [plain, hard, soft] = [plain, hard, soft].map(|(picture, _)| {
        Vec::from_iter((0..1024 * 576).map(|at| picture.get(at % 1024, at / 1024)[0]))
    });
    let darkened = |shaded: &[u8], by: std::ops::Range<u8>| {
        assert!(shaded.iter().zip(&plain).all(|(own, plain)| own <= plain));
        shaded
            .iter()
            .zip(&plain)
            .filter(|(own, plain)| by.contains(&(*plain - *own)))
            .count()
    };
    assert!((20_000..150_000).contains(&darkened(&hard, 60..255)));
    assert!(darkened(&soft, 5..60) > 2 * darkened(&hard, 5..60));
}
