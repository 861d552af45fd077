//! What checking pipelines costs, and linking many stages.

use super::{Bench, FEW, MANY};
use crate::Result;
use crate::project::{Project, Subject};
use crate::race::{Contestant, at_most, race};

const PIPELINES: usize = 50;

/// A set for the frame, one for the pass and one for the material, and a push block.
const RESOURCES: &str = "
    struct Light { vec3 position; float range; vec4 color; };
    layout(set = 0, binding = 0) uniform Camera { mat4 view; mat4 projection; vec3 eye; } camera;
    layout(set = 0, binding = 1) readonly buffer Lights { uint count; Light items[]; } lights;
    layout(set = 0, binding = 2) uniform samplerCube sky;
    layout(set = 1, binding = 0) uniform Fog { vec4 color; float density; } fog;
    layout(set = 1, binding = 1) uniform sampler2D shadows[4];
    layout(set = 2, binding = 0) uniform Surface { vec4 tint; float gloss[NUMBER + 1]; } surface;
    layout(set = 2, binding = 1) uniform sampler2D albedo;
    layout(set = 2, binding = 2) uniform sampler2D normals;
    layout(push_constant) uniform Push { mat4 model; };";

const VERTEX: &str = "
    layout(location = 0) in vec3 position;
    layout(location = 1) in vec2 uv;
    layout(location = 0) out vec2 at;
    void main() { at = uv; gl_Position = camera.projection * camera.view * model * vec4(position, 1); }";

const FRAGMENT: &str = "
    layout(location = 0) in vec2 at;
    layout(location = 0) out vec4 color;
    layout(location = 1) out vec4 glow;
    void main() {
        color = texture(albedo, at) * surface.tint * lights.items[0].color + fog.color;
        glow = texture(sky, camera.eye) * texture(shadows[1], at) * texture(normals, at);
    }";

pub fn pipelines(_: &mut Bench) -> Result<()> {
    let each = |line: &dyn Fn(usize) -> String| (0..PIPELINES).map(line).collect::<String>();
    let shaders = each(&|number| {
        format!(
            "pub mod m{number} {{ spirv_inlay::shader! {{ define: [(\"NUMBER\", \"{number}\")], shaders: {{
                vs: {{ stage: \"vertex\", src: \"#version 450{RESOURCES}{VERTEX}\" }},
                fs: {{ stage: \"fragment\", src: \"#version 450{RESOURCES}{FRAGMENT}\" }},
            }} }} }}\n"
        )
    });
    let matches = each(&|number| format!("matches = DRAW{number}, "));
    let shared = format!(
        "use spirv_inlay::{{*, ash_0_38::*}};
        #[derive(ShaderLayout)] #[repr(C)] pub struct Vertex {{ position: [f32; 3], uv: [f32; 2] }}
        #[derive(ShaderSet)] #[inlay({matches})] pub struct Frame {{
            camera: BufferRange<m0::Camera>, lights: BufferRange<m0::Lights>, #[inlay(image = \"cube\")] sky: CombinedImageSampler }}
        #[derive(ShaderSet)] #[inlay({matches})] pub struct Pass {{ fog: BufferRange<m0::Fog>, shadows: [CombinedImageSampler; 4] }}\n"
    );
    let own = each(&|n| {
        format!(
            "const DRAW{n}: Program = Program::link(&[m{n}::vs::entry::MAIN, m{n}::fs::entry::MAIN]);
            #[derive(ShaderSet)] #[inlay(matches = DRAW{n})] pub struct Material{n} {{
                surface: BufferRange<m{n}::Surface>, albedo: CombinedImageSampler, normals: CombinedImageSampler }}
            pub const DRAWING{n}: Pipeline<(Frame, Pass, Material{n}), m{n}::Push> = Pipeline::graphics(DRAW{n},
                &[VertexBuffer::per_vertex::<Vertex>()], &[Target::FLOAT.named(\"color\"), Target::FLOAT.named(\"glow\")]);\n"
        )
    });
    let checked = format!("{shaders}{shared}{own}");
    let walls = race_from_scratch(
        &[("shaders-alone", &shaders), ("with-pipelines", &checked)],
        MANY,
    )?;
    at_most("seconds more", walls[1] - walls[0], 2.0);
    Ok(())
}

/// Each stage is a module of its own, with the same 16 bindings.
pub fn link(_: &mut Bench) -> Result<()> {
    const STAGES: usize = 256;
    let bindings: String = (0..16)
        .map(|n| format!("layout(binding = {n}) buffer B{n} {{ vec4 v; }} b{n};\n"))
        .collect();
    let sum: String = (0..16).map(|n| format!(" + b{n}.v")).collect();
    let variants: String = (0..STAGES)
        .map(|n| format!("s{n}: {{ define: [(\"N\", \"{n}\")] }},"))
        .collect();
    let shaders = format!(
        "spirv_inlay::shader! {{ stage: \"closesthit\", shaders: {{ {variants} }}, src: \"#version 460
        #extension GL_EXT_ray_tracing : require
        {bindings} layout(location = 0) rayPayloadInEXT vec4 color; void main() {{ color = vec4(N){sum}; }}\" }}\n"
    );
    let linking = |count: usize| {
        let entries: String = (0..count).map(|n| format!("s{n}::entry::MAIN,")).collect();
        format!(
            "{shaders}pub const ALL: spirv_inlay::Program = spirv_inlay::Program::link(&[{entries}]);"
        )
    };
    let walls = race_from_scratch(
        &[
            ("link-0", &linking(0)),
            ("link-64", &linking(64)),
            ("link-256", &linking(STAGES)),
        ],
        FEW,
    )?;
    at_most("seconds for 256 stages", walls[2] - walls[0], 2.0);
    Ok(())
}

/// The seconds of each crate, given by its name and its `shaders` module.
fn race_from_scratch(crates: &[(&str, &String)], runs: usize) -> Result<Vec<f64>> {
    let mut contestants = Vec::new();
    for &(name, module) in crates {
        let project = Project::new(Subject::Inlay, name, &[], module)?;
        project.edit_manifest("[\"std\"]", "[\"std\", \"ash-0_38\"]")?;
        project.check_from_scratch()?;
        contestants.push(Contestant::new(name, runs, move || {
            project.check_from_scratch()
        }));
    }
    Ok(race(&contestants)?.iter().map(|cost| cost.wall).collect())
}
