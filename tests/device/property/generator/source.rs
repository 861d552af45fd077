//! Writes a shader that copies every scalar of its blocks to the wire, and then from it.
//!
//! The wire is the buffer at binding 0: 8 bytes for each scalar, block after block. A writable
//! block has a second run of slots, from which the shader overwrites it.

use std::collections::BTreeSet;

use crate::model::{Block, Kind, Language, Member, Scalar, Shader, Type};

const GLSL_PREAMBLE: &str = "#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(buffer_reference) buffer Target { uint value; };
";

pub fn shader(shader: &Shader) -> String {
    let language = shader.language;
    let is_glsl = language == Language::Glsl;
    let mut text = String::from(if is_glsl { GLSL_PREAMBLE } else { "" });
    if shader.is_portable {
        text = text
            .lines()
            .filter(|line| !line.contains("buffer_reference"))
            .map(|line| format!("{line}\n"))
            .collect();
    }
    for declared in &shader.structs {
        let members = members(&declared.members, language);
        text += &format!("struct {} {{\n{members}}};\n", declared.name);
    }
    for (binding, block) in (1..).zip(&shader.blocks) {
        text += &if is_glsl {
            glsl_block(block, binding)
        } else {
            hlsl_block(block, binding, language)
        };
    }

    let (body, carriers) = copies(shader);
    for carrier in carriers {
        let ty = scalar(carrier, language);
        text += &if is_glsl {
            format!("layout(binding = 0) buffer Wire{carrier:?} {{ {ty} wire{carrier:?}[]; }};\n")
        } else {
            format!("[[vk::binding(0)]] RWStructuredBuffer<{ty}> wire{carrier:?};\n")
        };
    }
    let attribute = if is_glsl {
        ""
    } else {
        "[numthreads(1, 1, 1)]\n"
    };
    format!("{text}{attribute}void main() {{\n{body}}}\n")
}

/// The statements, and the types as which they see the wire.
fn copies(shader: &Shader) -> (String, BTreeSet<Scalar>) {
    let (mut body, mut carriers, mut slot) = (String::new(), BTreeSet::new(), 0);
    let mut next_slot = |carrier: Scalar| {
        carriers.insert(carrier);
        slot += 1;
        format!("wire{carrier:?}[{}]", (slot - 1) * 8 / carrier.bytes())
    };
    let convert = |value: &str, from, to| match scalar(to, shader.language) {
        _ if from != to && [from, to].contains(&Scalar::F32) => match (shader.language, from) {
            (Language::Glsl, Scalar::F32) => format!("floatBitsToUint({value})"),
            (Language::Glsl, _) => format!("uintBitsToFloat({value})"),
            (_, Scalar::F32) => format!("asuint({value})"),
            _ => format!("asfloat({value})"),
        },
        ty if from != to => format!("{ty}({value})"),
        _ => value.to_owned(),
    };
    let carrier = |ty: Scalar| {
        if shader.is_portable {
            Scalar::U32
        } else {
            ty.carrier()
        }
    };
    for block in &shader.blocks {
        let leaves = block.leaves(shader.language);
        for (ty, path) in &leaves {
            let value = convert(path, *ty, carrier(*ty));
            body += &format!("    {} = {value};\n", next_slot(carrier(*ty)));
        }
        for (ty, path) in leaves.iter().filter(|_| block.is_writable()) {
            let value = convert(&next_slot(carrier(*ty)), carrier(*ty), *ty);
            body += &format!("    {path} = {value};\n");
        }
    }
    (body, carriers)
}

fn glsl_block(block: &Block, binding: usize) -> String {
    let mut layout = vec![block.rule.to_owned()];
    layout.push(match block.kind {
        Kind::Push => "push_constant".to_owned(),
        _ => format!("binding = {binding}"),
    });
    layout.extend(block.order.map(String::from));
    let (header, array) = block.split();
    let mut body = members(header, Language::Glsl);
    if let Some(array) = array {
        let sized = member(array, Language::Glsl);
        let length = sized
            .find('[')
            .zip(sized.find(']'))
            .expect("a runtime array is an array");
        body += &format!("{}{}", &sized[..=length.0], &sized[length.1..]);
    }
    format!(
        "layout({}) {} {} {{\n{body}}} {};\n",
        layout.join(", "),
        if block.is_writable() {
            "buffer"
        } else {
            "uniform"
        },
        block.name.to_uppercase(),
        block.name
    )
}

fn hlsl_block(block: &Block, binding: usize, language: Language) -> String {
    let declaration = match block.split() {
        (_, Some(array)) => format!(
            "RWStructuredBuffer<{}> {}",
            base(&array.ty, language),
            block.name
        ),
        (all, None) => format!(
            "cbuffer {} {{\n{}}}",
            block.name.to_uppercase(),
            members(all, language)
        ),
    };
    format!("[[vk::binding({binding})]] {declaration};\n")
}

fn members(members: &[Member], language: Language) -> String {
    members.iter().map(|one| member(one, language)).collect()
}

fn member(member: &Member, language: Language) -> String {
    let mut qualifiers = Vec::from_iter(member.order.map(String::from));
    qualifiers.extend(member.offset.map(|offset| format!("offset = {offset}")));
    qualifiers.extend(member.align.map(|align| format!("align = {align}")));
    let qualifiers = match qualifiers.join(", ") {
        list if list.is_empty() => list,
        list if language == Language::Glsl => format!("layout({list}) "),
        order => format!("{order} "),
    };
    let (ty, dimensions) = (base(&member.ty, language), member.ty.dimensions());
    format!("    {qualifiers}{ty} {}{dimensions};\n", member.name)
}

fn base(ty: &Type, language: Language) -> String {
    let prefix = |scalar: Scalar| match scalar {
        Scalar::Bool => "b".to_owned(),
        number => format!("{number:?}").to_lowercase(),
    };
    let stem = |ty| scalar(ty, language);
    match (ty, language) {
        (Type::Array(element, _), _) => base(element, language),
        (Type::Struct(inner), _) => inner.name.clone(),
        (Type::Scalar(ty), _) => stem(*ty).to_owned(),
        (Type::Vector(ty, length), Language::Glsl) => format!("{}vec{length}", prefix(*ty)),
        (Type::Vector(ty, length), _) => format!("{}{length}", stem(*ty)),
        (
            Type::Matrix {
                scalar,
                rows,
                columns,
            },
            Language::Glsl,
        ) => format!("{}mat{columns}x{rows}", prefix(*scalar)),
        (
            Type::Matrix {
                scalar,
                rows,
                columns,
            },
            _,
        ) => format!("{}{rows}x{columns}", stem(*scalar)),
    }
}

fn scalar(scalar: Scalar, language: Language) -> &'static str {
    match scalar {
        Scalar::I8 => "int8_t",
        Scalar::U8 => "uint8_t",
        Scalar::I16 => "int16_t",
        Scalar::U16 => "uint16_t",
        Scalar::F16 if language == Language::Glsl => "float16_t",
        Scalar::F16 => "half",
        Scalar::I32 => "int",
        Scalar::U32 => "uint",
        Scalar::F32 => "float",
        Scalar::I64 => "int64_t",
        Scalar::U64 => "uint64_t",
        Scalar::F64 => "double",
        Scalar::Bool => "bool",
        Scalar::Address => "Target",
    }
}
