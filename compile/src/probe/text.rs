//! The source that asks the questions. Each has a line of its own, so that errors tell which failed.

use super::questions::Question;
use crate::job::Job;
use crate::settings::Settings;
use crate::source::bundle::Bundle;
use crate::{BlockLayout, Language, Probed, Stage};

/// No file of a bundle has these names.
pub(crate) const FILE: &str = "inlay-probe.h";
const HEADER_MAIN: &str = "inlay-header.glsl";

pub(super) const ENTRY: &str = "inlay_probe";

/// The line of [`FILE`] that has the first question.
pub(super) const FIRST_LINE: usize = 7;

/// A header may rely on the shaders that include it to enable these.
const HEADER_EXTENSIONS: [&str; 9] = [
    "GL_EXT_buffer_reference2",
    "GL_EXT_buffer_reference_uvec2",
    "GL_EXT_control_flow_attributes",
    "GL_EXT_nonuniform_qualifier",
    "GL_EXT_ray_query",
    "GL_EXT_samplerless_texture_functions",
    "GL_EXT_scalar_block_layout",
    "GL_EXT_shader_explicit_arithmetic_types",
    "GL_EXT_shader_image_load_formatted",
];

/// The shader's files, with the questions after them.
pub(super) fn bundle(
    job: &Job,
    settings: &Settings,
    is_slangc: bool,
    questions: &[Question],
) -> Bundle {
    let mut files = job.bundle.0.clone();
    let is_glsl = settings.language == Language::Glsl;
    if is_glsl && settings.is_header() {
        files.insert(
            0,
            (
                HEADER_MAIN.to_owned(),
                header_main(&files[0].0, settings.stage),
            ),
        );
    }
    files[0].1 += &format!("\n#include \"{FILE}\"\n");
    let probe = if is_glsl {
        glsl(questions)
    } else {
        hlsl(questions, is_slangc)
    };
    files.push((FILE.to_owned(), probe));
    Bundle(files)
}

fn header_main(header: &str, stage: Option<Stage>) -> String {
    let of_stage = match stage {
        Some(Stage::Task | Stage::Mesh) => Some("GL_EXT_mesh_shader"),
        _ => stage
            .is_some_and(Stage::needs_spirv_1_4)
            .then_some("GL_EXT_ray_tracing"),
    };
    let extensions = HEADER_EXTENSIONS.into_iter().chain(of_stage);
    let extensions: String = extensions
        .map(|name| format!("#extension {name} : enable\n"))
        .collect();
    format!("#version 460\n{extensions}#include \"{header}\"\nvoid main() {{}}\n")
}

fn print(function: &str, name: &str) -> String {
    format!("{function}(\"{}{name}\", {name})", Probed::CONSTANT)
}

/// glslang runs global initializers at the start of `main`, which therefore stays as it is.
fn glsl(questions: &[Question]) -> String {
    let extensions = ["GL_EXT_debug_printf", "GL_EXT_scalar_block_layout"];
    let mut text: String = extensions
        .map(|name| format!("#extension {name} : enable\n"))
        .concat();
    text += "#ifdef GL_ES\n#extension GL_EXT_shader_non_constant_global_initializers : enable\n#endif\n#undef debugPrintfEXT\n";
    for (number, question) in questions.iter().enumerate() {
        text += &match question {
            Question::Value(name, _) | Question::Keep(name) | Question::Heap(name) => {
                format!(
                    "int inlay_value_{number} = ({}, 0);\n",
                    print("debugPrintfEXT", name)
                )
            }
            Question::Layout(index, name, layout) => {
                let variable = Probed::struct_variable(*index);
                format!(
                    "layout(set = 0, binding = 0, {layout}) readonly buffer InlayStruct{index} {{ {name} inlay_items[]; }} {variable};\n"
                )
            }
            Question::IsType(name) => format!("void inlay_type({name} inlay_value) {{}}\n"),
        };
    }
    text
}

/// Each question is a function, and the entry point calls them all.
fn hlsl(questions: &[Question], is_slangc: bool) -> String {
    let mut text = format!("#undef printf{}", "\n".repeat(FIRST_LINE - 1));
    let mut calls = String::new();
    for (number, question) in questions.iter().enumerate() {
        let (declaration, body) = match question {
            Question::Value(name, _) => (String::new(), print("printf", name)),
            Question::Heap(ty) => (
                format!(
                    "void inlay_use_{number}<T>(T it) {{ spirv_asm {{ %copy:$$T = OpCopyObject $it }}; }}"
                ),
                format!("inlay_use_{number}(getDescriptorFromHandle({ty}(uint2(0))))"),
            ),
            Question::Keep(_) if is_slangc => Default::default(),
            Question::Keep(name) => (String::new(), format!("printf(\"\", {name})")),
            Question::Layout(index, name, layout) => {
                let variable = Probed::struct_variable(*index);
                let (ty, element) = match (layout, is_slangc) {
                    (BlockLayout::Std140, true) => {
                        (format!("StructuredBuffer<{name}, Std140DataLayout>"), "")
                    }
                    (BlockLayout::Std430, true) => {
                        (format!("StructuredBuffer<{name}, Std430DataLayout>"), "")
                    }
                    (BlockLayout::Scalar, true) => {
                        (format!("StructuredBuffer<{name}, ScalarDataLayout>"), "")
                    }
                    (BlockLayout::Std140, false) => (
                        format!(
                            "struct InlayStruct{index} {{ {name} inlay_items[2]; }}; ConstantBuffer<InlayStruct{index}>"
                        ),
                        ".inlay_items",
                    ),
                    (_, false) => (format!("StructuredBuffer<{name}>"), ""),
                };
                (
                    format!("{ty} {variable};"),
                    format!("printf(\"\", {variable}{element}[0])"),
                )
            }
            Question::IsType(name) => (
                format!("void inlay_type({name} inlay_value) {{}}"),
                String::new(),
            ),
        };
        text += &format!("{declaration} void inlay_ask_{number}() {{ {body}; }}\n");
        calls += &format!(" inlay_ask_{number}();");
    }
    text + &format!("[numthreads(1, 1, 1)] void {ENTRY}() {{{calls} }}\n")
}
