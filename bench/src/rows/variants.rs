//! What a shader's permutations cost.

use super::{Bench, FEW, MANY};
use crate::project::{self, Project, Subject};
use crate::race::{Contestant, at_least, at_most, race};
use crate::shaders::{GAIN, Shader};
use crate::{Result, measure};

/// The first three change the interface, and the others only the code.
const FLAGS: [&str; 8] = [
    "NORMAL_MAP",
    "SHADOWS",
    "GLOW",
    "FOG",
    "RIM",
    "CUTOUT",
    "SPECULAR",
    "TONEMAP",
];

const MATERIAL: &str = "
    struct Light { vec3 position; float range; vec4 color; };
    layout(binding = 0) uniform Scene { vec3 eye; uint count; vec4 fog; Light lights[8]; } scene;
    layout(binding = 1) uniform sampler2D albedo;
    layout(push_constant) uniform Push { vec4 tint; float roughness; };
    layout(location = 0) in vec3 world;
    layout(location = 1) in vec3 normal;
    layout(location = 2) in vec2 uv;
    layout(location = 0) out vec4 color;
    #if NORMAL_MAP
    layout(binding = 2) uniform sampler2D normals;
    layout(location = 3) in vec3 tangent;
    #endif
    #if SHADOWS
    layout(binding = 3) uniform sampler2DShadow shadows;
    layout(location = 4) in vec4 inLight;
    #endif
    #if GLOW
    layout(location = 1) out vec4 glow;
    #endif
    void main() {
        vec4 base = texture(albedo, uv) * tint;
        vec3 n = normalize(normal), view = normalize(scene.eye - world), sum = vec3(0);
    #if CUTOUT
        if (base.a < 0.5) discard;
    #endif
    #if NORMAL_MAP
        n = normalize(mat3(tangent, cross(n, tangent), n) * (texture(normals, uv).xyz * 2 - 1));
    #endif
        for (uint i = 0; i < scene.count; i++) {
            vec3 to = scene.lights[i].position - world;
            vec3 light = scene.lights[i].color.rgb * max(0, 1 - length(to) / scene.lights[i].range);
            sum += light * base.rgb * max(0, dot(n, normalize(to)));
    #if SPECULAR
            sum += light * pow(max(0, dot(n, normalize(normalize(to) + view))), 2 / roughness);
    #endif
        }
    #if SHADOWS
        sum *= textureProj(shadows, inLight);
    #endif
    #if RIM
        sum += pow(1 - max(0, dot(n, view)), 4);
    #endif
    #if FOG
        sum = mix(scene.fog.rgb, sum, exp(-scene.fog.a * distance(scene.eye, world)));
    #endif
    #if TONEMAP
        sum /= 1 + sum;
    #endif
    #if GLOW
        glow = vec4(max(sum - 1, 0), 1);
    #endif
        color = vec4(sum * GAIN, base.a);
    }
";

const VERTEX: &str = "#version 450
    layout(location = 0) out vec3 world;
    layout(location = 1) out vec3 normal;
    layout(location = 2) out vec2 uv;
    layout(location = 3) out vec3 tangent;
    layout(location = 4) out vec4 inLight;
    void main() {}";

fn ours(name: &str, option: &str, material: &[Shader]) -> Result<Project> {
    let module = format!(
        "use spirv_inlay::{{*, ash_0_38::*}};
        pub mod vs {{ spirv_inlay::shader! {{ stage: \"vertex\", src: {VERTEX:?} }} }}
        pub mod fs {{ spirv_inlay::shader! {{ path: \"shaders/material.frag\", {option} }} }}
        const MESH: Program = Program::link(&[vs::entry::MAIN, fs::entry::MAIN]);
        #[derive(ShaderSet)] #[inlay(matches = MESH)] pub struct Surface {{
            scene: BufferRange<fs::Scene>, albedo: CombinedImageSampler,
            normals: CombinedImageSampler, shadows: CombinedImageSampler }}
        pub const DRAWING: Pipeline<Surface, fs::Push> =
            Pipeline::graphics(MESH, &[], &[Target::FLOAT.named(\"color\"), Target::FLOAT.named(\"glow\")]);"
    );
    let project = Project::new(Subject::Inlay, name, material, &module)?;
    project.edit_manifest("[\"std\"]", "[\"std\", \"ash-0_38\"]")?;
    let main = include_str!("variants.rs.in").replace("SUBJECT", &format!("inlay_{name}"));
    project::write(&project.dir.join("examples/run.rs"), main)?;
    Ok(project)
}

/// A module for each variant, since one `shaders:` has one list of defines.
fn peer(material: &[Shader]) -> Result<Project> {
    let modules = (0..1 << FLAGS.len()).map(|number| {
        let on = FLAGS.iter().enumerate().filter(|(bit, _)| number >> bit & 1 == 1);
        let defines = String::from_iter(on.map(|(_, flag)| format!("({flag:?}, \"1\"),")));
        format!(
            "pub mod v{number} {{ vulkano_shaders::shader! {{ ty: \"fragment\", path: \"shaders/material.frag\", define: [{defines}] }} }}\n"
        )
    });
    Project::new(
        Subject::Vulkano,
        "variants",
        material,
        &String::from_iter(modules),
    )
}

pub fn variants(bench: &mut Bench) -> Result<()> {
    let material = [Shader {
        name: "material".to_owned(),
        file: "material.frag".to_owned(),
        stage: "fragment",
        source: format!("#version 450\nconst float {GAIN};{MATERIAL}"),
    }];
    let flags = String::from_iter(FLAGS.map(|flag| format!("{flag}: bool,")));
    let mut entrants = vec![
        (
            "256 variants",
            MANY,
            ours("variants", &format!("variants: {{ {flags} }}"), &material)?,
        ),
        (
            "one variant",
            MANY,
            ours("one", &format!("define: {FLAGS:?}"), &material)?,
        ),
    ];
    if bench.with_peers {
        entrants.push(("vulkano-shaders, 256", FEW, peer(&material)?));
    }
    let race_after = |edit: &dyn Fn(&Project) -> Result<()>, most: usize| {
        let contestants = entrants.iter().map(|(label, runs, project)| {
            Contestant::new(*label, most.min(*runs), move || {
                edit(project).and_then(|()| project.check())
            })
        });
        race(&Vec::from_iter(contestants))
    };
    entrants
        .iter()
        .try_for_each(|(_, _, project)| project.check().map(drop))?;
    println!("  after a Rust edit");
    let costs = race_after(&Project::edit_rust, MANY)?;
    at_most("times one variant", costs[0].wall / costs[1].wall, 2.0);
    if let Some(peer) = costs.get(2) {
        at_least(
            "times faster than the peer",
            peer.wall / costs[0].wall,
            30.0,
        );
    }
    println!("  after a shader edit");
    race_after(&|project| project.edit_shader(&material[0]), FEW)?;

    for (label, _, project) in &entrants[..2] {
        measure::run(project.cargo(&["rustc", "--example", "run", "--", "-Cstrip=symbols"]))?;
        let size = project
            .target_dir
            .join("debug/examples/run")
            .metadata()?
            .len();
        println!("  {label}: a stripped program of {} KiB", size / 1024);
    }
    let project = &entrants[0].2;
    project.edit_manifest("[\"std\",", "[\"std\", \"reload\",")?;
    let output =
        measure::run(project.cargo(&["run", "-q", "--example", "run", "shaders/material.frag"]))?.1;
    println!("  {}", output.trim());
    Ok(())
}
