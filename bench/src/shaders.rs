//! Invents the shaders of a renderer: mostly small, with shared includes, and a few large ones.

use crate::random::Random;

const SEED: u64 = 2026;

/// The files that shaders include.
pub const INCLUDES: [(&str, &str); 4] = [
    ("camera.glsl", include_str!("../shaders/camera.glsl")),
    ("color.glsl", include_str!("../shaders/color.glsl")),
    ("lights.glsl", include_str!("../shaders/lights.glsl")),
    ("noise.glsl", include_str!("../shaders/noise.glsl")),
];

/// Every shader has this text once, for an edit to replace.
pub const GAIN: &str = "GAIN = 1.5";

/// One shader in this many is large.
const LARGE_EVERY: usize = 25;

const PASSES: [&str; 8] = [
    "Bloom", "Terrain", "Water", "Shadow", "Sky", "Decal", "Fog", "Cloth",
];

/// A member's declaration, and how `@` is read as a `vec4`.
const MEMBERS: [(&str, &str, &str); 12] = [
    ("vec4", "tint", "@"),
    ("float", "strength", "vec4(@)"),
    ("mat4", "transform", "@ * value"),
    ("vec3", "direction", "vec4(@, 0)"),
    ("uint", "flags", "vec4(@)"),
    ("vec2", "uv_scale", "@.xyxy"),
    ("float", "threshold", "step(@, value)"),
    ("mat3", "normal_matrix", "vec4(@ * value.xyz, 0)"),
    ("ivec2", "extent", "vec4(@, 0, 0)"),
    ("vec4[4]", "planes", "@[2]"),
    ("float[3]", "weights", "value * @[1]"),
    ("vec3", "emission", "@.xyzz"),
];

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Vertex,
    Fragment,
    Compute,
}

pub struct Shader {
    /// A Rust identifier.
    pub name: String,
    pub file: String,
    /// As `ty:` spells it.
    pub stage: &'static str,
    pub source: String,
}

/// A smaller set is the start of a larger one.
pub fn set(count: usize) -> Vec<Shader> {
    let mut random = Random::new(SEED);
    (0..count).map(|index| shader(index, &mut random)).collect()
}

/// A compute shader whose size grows with `functions`.
pub fn huge(functions: usize) -> String {
    let mut random = Random::new(SEED);
    let mut draft = Draft::new("Huge".to_owned(), &mut random);
    draft.compute();
    draft.block("set = 1, binding = 0", "Params", 10);
    draft.functions(functions);
    draft.finish()
}

fn shader(index: usize, random: &mut Random) -> Shader {
    let pass = format!("{}{index}", random.pick(&PASSES));
    let name = pass.to_lowercase();
    let is_large = index % LARGE_EVERY == LARGE_EVERY - 1;
    let stage = match random.below(10) {
        _ if is_large => Stage::Fragment,
        0..3 => Stage::Vertex,
        3..7 => Stage::Fragment,
        _ => Stage::Compute,
    };
    let mut draft = Draft::new(pass, random);
    let (stage, extension) = match stage {
        Stage::Vertex => (draft.vertex(), "vert"),
        Stage::Fragment => (draft.fragment(is_large), "frag"),
        Stage::Compute => (draft.compute(), "comp"),
    };
    draft.parameters(is_large);
    Shader {
        file: format!("{name}.{extension}"),
        name,
        stage,
        source: draft.finish(),
    }
}

/// A shader whose `main` makes a `vec4 value`, works on it, and puts it out.
struct Draft<'a> {
    pass: String,
    random: &'a mut Random,
    declarations: String,
    body: String,
    ending: &'static str,
}

impl<'a> Draft<'a> {
    fn new(pass: String, random: &'a mut Random) -> Self {
        Self {
            pass,
            random,
            declarations: String::new(),
            body: String::new(),
            ending: "",
        }
    }

    fn declare(&mut self, text: &str) {
        self.declarations += &format!("{text}\n");
    }

    fn state(&mut self, statement: &str) {
        self.body += &format!("    {statement}\n");
    }

    fn vertex(&mut self) -> &'static str {
        self.declare("#include \"camera.glsl\"");
        self.declare("layout(location = 0) in vec3 position;\nlayout(location = 1) in vec2 uv;");
        self.declare("layout(location = 0) out vec2 out_uv;");
        self.state("vec4 value = vec4(position, 1);\n    out_uv = uv;");
        self.ending = "gl_Position = camera.view_projection * value * GAIN;";
        "vertex"
    }

    fn fragment(&mut self, is_large: bool) -> &'static str {
        self.declare("layout(location = 0) in vec2 uv;\nlayout(location = 0) out vec4 color;");
        self.state("vec4 value = vec4(uv, 0, 1);");
        for index in 0..self.random.between(1, if is_large { 8 } else { 2 }) {
            self.declare(&format!(
                "layout(set = 2, binding = {index}) uniform sampler2D layer{index};"
            ));
            self.state(&format!("value *= texture(layer{index}, uv);"));
        }
        if is_large || self.random.percent(15) {
            self.declare("#include \"lights.glsl\"\nlayout(location = 1) in vec3 normal;");
            self.state("value.rgb *= shade(value.xyz, normal, value.a);");
        }
        if self.random.percent(40) {
            self.declare("#include \"color.glsl\"");
            self.state("value.rgb = tone_map(value.rgb);");
        }
        if self.random.percent(15) {
            self.state("if (value.a < 0.5) discard;");
        }
        self.ending = "color = value * GAIN;";
        "fragment"
    }

    fn compute(&mut self) -> &'static str {
        let pass = self.pass.clone();
        self.declare("layout(local_size_x = 64) in;");
        self.state("uint id = gl_GlobalInvocationID.x;");
        if self.random.percent(60) {
            self.declare(&format!(
                "struct {pass}Item {{ vec4 state; vec3 velocity; float age; }};\n\
                 layout(set = 0, binding = 2) buffer {pass}Items {{ {pass}Item items[]; }};"
            ));
            self.state("vec4 value = items[id].state;");
            self.ending = "items[id].state = value * GAIN;";
        } else {
            self.declare("layout(set = 0, binding = 2, rgba16f) uniform image2D canvas;");
            self.state("vec4 value = imageLoad(canvas, ivec2(id));");
            self.ending = "imageStore(canvas, ivec2(id), value * GAIN);";
        }
        "compute"
    }

    fn parameters(&mut self, is_large: bool) {
        if is_large {
            self.block("set = 1, binding = 0", "Material", MEMBERS.len());
            self.block("push_constant", "Push", 3);
            let functions = self.random.between(10, 30);
            self.functions(functions);
        } else if self.random.percent(60) {
            let members = self.random.between(2, 6);
            self.block("set = 1, binding = 0", "Params", members);
        } else {
            let members = self.random.between(1, 3);
            self.block("push_constant", "Push", members);
        }
        if self.random.percent(15) {
            self.declare("layout(constant_id = 0) const bool SATURATE = true;");
            self.state("if (SATURATE) value = clamp(value, 0.0, 1.0);");
        }
    }

    fn block(&mut self, layout: &str, role: &str, members: usize) {
        let variable = role.to_lowercase();
        self.declare(&format!("layout({layout}) uniform {}{role} {{", self.pass));
        let first = self.random.below(MEMBERS.len());
        for index in 0..members {
            let (ty, name, read) = MEMBERS[(first + index) % MEMBERS.len()];
            self.declare(&format!("    {ty} {name};"));
            if index == 0 || self.random.percent(50) {
                let read = read.replace('@', &format!("{variable}.{name}"));
                self.state(&format!("value += {read};"));
            }
        }
        self.declare(&format!("}} {variable};"));
    }

    fn functions(&mut self, count: usize) {
        self.declare("#include \"noise.glsl\"");
        for index in 0..count {
            self.declare(&format!("vec4 effect{index}(vec4 value) {{"));
            for _ in 0..self.random.between(4, 12) {
                let statement = self.random.pick(&[
                    "value = mix(value, value.yzwx, 0.#);",
                    "value.xy += noise(value.zw * #.0);",
                    "if (value.x > 0.#) value = normalize(value) + value.wzyx;",
                    "for (int i = 0; i < #; i++) value += sin(value * float(i));",
                    "value.xyz = reflect(value.xyz, normalize(value.zxy + 0.#));",
                ]);
                let number = self.random.between(2, 60).to_string();
                self.declare(&format!("    {}", statement.replace('#', &number)));
            }
            self.declare("    return value;\n}");
            self.state(&format!("value = effect{index}(value);"));
        }
    }

    fn finish(self) -> String {
        format!(
            "#version 450\n\n{}\nconst float {GAIN};\n\nvoid main() {{\n{}    {}\n}}\n",
            self.declarations, self.body, self.ending
        )
    }
}
