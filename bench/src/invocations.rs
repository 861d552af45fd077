//! The Rust that a user writes to get a set of shaders from each macro.

use crate::Result;
use crate::project::{Project, Subject};
use crate::shaders::Shader;

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// An invocation for each shader.
    Separate,
    /// One invocation with `shaders:`.
    Grouped,
}

impl Form {
    pub const BOTH: [Self; 2] = [Self::Separate, Self::Grouped];

    pub fn name(self) -> &'static str {
        match self {
            Self::Separate => "separate",
            Self::Grouped => "grouped",
        }
    }
}

pub fn project(subject: Subject, form: Form, set: &[Shader]) -> Result<Project> {
    let variant = format!("{}-{}", form.name(), set.len());
    Project::new(subject, &variant, set, &module(subject, form, set))
}

pub fn module(subject: Subject, form: Form, set: &[Shader]) -> String {
    let each = |line: &dyn Fn(&Shader) -> String| set.iter().map(line).collect::<String>();
    let name = match subject {
        Subject::Inlay => "spirv_inlay::shader!",
        Subject::Vulkano => "vulkano_shaders::shader!",
        // It optimizes and adds debug information unless told not to. The others do neither.
        Subject::WgslToWgpu => unreachable!("it takes no GLSL"),
        Subject::VkShaderMacros => {
            return each(&|shader| {
                format!(
                    "pub const {}: &[u32] = \
                     vk_shader_macros::include_glsl!(\"shaders/{}\", optimize: zero, strip);\n",
                    shader.name.to_uppercase(),
                    shader.file
                )
            });
        }
    };
    let options =
        |shader: &Shader| format!("ty: {:?}, path: \"shaders/{}\"", shader.stage, shader.file);
    match form {
        Form::Separate => each(&|shader| {
            format!(
                "pub mod {} {{\n    {name} {{ {} }}\n}}\n",
                shader.name,
                options(shader)
            )
        }),
        Form::Grouped => {
            let list = each(&|shader| format!("    {}: {{ {} }},\n", shader.name, options(shader)));
            format!("{name} {{ shaders: {{\n{list}}} }}\n")
        }
    }
}
