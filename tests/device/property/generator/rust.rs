//! Writes the Rust that reaches every scalar of a block by its field's name.

use crate::model::{Block, Kind, Language, Member, Scalar, Shader, Type};

/// A module with the macro's invocation and a `SHADER: Shader`.
pub fn module(name: &str, file: &str, shader: &Shader) -> String {
    let math = shader
        .math
        .map(|math| format!("math: {math:?},"))
        .unwrap_or_default();
    let blocks: String = shader
        .blocks
        .iter()
        .map(|one| block(one, shader.language))
        .collect();
    // The layer is older than Slang, and refuses an `OpSource` that names it.
    format!(
        "mod {name} {{
    use super::*;
    pub mod generated {{
        spirv_inlay::shader! {{
            root_path_env: \"OUT_DIR\", path: {file:?}, {options} strip: true, warnings: false, {math}
        }}
    }}
    pub const SHADER: Shader = Shader {{ file: {file:?}, entry: generated::entry::MAIN, blocks: &[\n{blocks}] }};
}}
",
        options = match shader.language {
            Language::Direct3d | Language::Wgsl => "",
            Language::Glsl => "vulkan_version: \"1.2\",",
            Language::Hlsl | Language::Slang => "stage: \"compute\",",
        }
    )
}

fn block(block: &Block, language: Language) -> String {
    let ty = block.name.to_uppercase();
    let (header, array) = block.split();
    let mut body = String::new();
    for member in header {
        let place = format!("block.{}", member.name);
        if block.is_packed && !matches!(member.ty.base(), Type::Struct(_)) {
            body += &packed(&ty, member, &place);
        } else {
            body += &visit(&member.ty, &place, 0);
        }
    }
    let (call, parameters) = match (block.kind, array) {
        (
            _,
            Some(Member {
                ty: array @ Type::Array(_, length),
                ..
            }),
        ) => {
            body += &visit(array, "elements", 0);
            (
                format!("runtime(generated::bindings::{ty}, {length}, "),
                "block, elements",
            )
        }
        (Kind::Push, _) => (format!("push::<generated::{ty}>("), "block"),
        _ => (format!("sized(generated::bindings::{ty}, "), "block"),
    };
    let leaves = block.leaves(language).into_iter();
    let leaves: String = leaves
        .map(|(scalar, path)| format!("{scalar:?} {path},"))
        .collect();
    format!(
        "Block {{ rule: {:?}, leaves: {leaves:?}, visit: |visitor| visitor.{call}|visitor, {parameters}| {{\n{body}}}) }},\n",
        block.rule
    )
}

fn visit(ty: &Type, place: &str, depth: usize) -> String {
    match (ty, ty.base()) {
        (Type::Struct(inner), _) => (inner.members.iter())
            .map(|member| visit(&member.ty, &format!("{place}.{}", member.name), depth))
            .collect(),
        (Type::Array(element, length), _)
            if place == "elements" || matches!(ty.base(), Type::Struct(_)) =>
        {
            let body = visit(element, &format!("{place}[i{depth}]"), depth + 1);
            format!("for i{depth} in 0..{length} {{\n{body}}}\n")
        }
        _ => format!("{place}.visit(visitor);\n"),
    }
}

/// Reads the field, and then replaces it through `pack!` from plain arrays and matrices.
fn packed(block: &str, member: &Member, place: &str) -> String {
    format!(
        "*block = pack!(generated::{block} {{ {}: visitor.plain::<{}>(&mut {place}), ..*block }});\n",
        member.name,
        plain(&member.ty)
    )
}

fn plain(ty: &Type) -> String {
    let number = |scalar: &Scalar| match scalar {
        Scalar::F16 => "F16".to_owned(),
        Scalar::Address => "u64".to_owned(),
        other => format!("{other:?}").to_lowercase(),
    };
    match ty {
        Type::Scalar(scalar) => number(scalar),
        Type::Vector(scalar, length) => format!("[{}; {length}]", number(scalar)),
        Type::Matrix {
            scalar,
            rows,
            columns,
        } => format!("Matrix<{}, {rows}, {columns}>", number(scalar)),
        Type::Array(element, length) => format!("[{}; {length}]", plain(element)),
        Type::Struct(_) => unreachable!("structs are filled field by field"),
    }
}
