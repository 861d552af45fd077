//! Writes a shader in WGSL. Its wire is one array of words, since WGSL lets no bindings alias.

use std::rc::Rc;

use naga::valid::{Capabilities, ValidationFlags, Validator};

use crate::model::{Block, Kind, Language, Member, Scalar, Shader, Struct, Type};

pub fn shader(shader: &Shader) -> String {
    let mut text = String::from(if shader.is_portable {
        ""
    } else {
        "enable f16;\n"
    });
    text += "@group(0) @binding(0) var<storage, read_write> wire: array<u32>;\n";
    text.extend(shader.structs.iter().map(|own| declaration(own, as_drawn)));
    text.extend(
        (1..)
            .zip(&shader.blocks)
            .map(|(binding, own)| block(own, binding, as_drawn)),
    );
    text += "@compute @workgroup_size(1) fn main() {\n";
    let mut words = (0..)
        .step_by(2)
        .map(|at: usize| [at, at + 1].map(|at| format!("wire[{at}]")));
    for block in &shader.blocks {
        let leaves = block.leaves(Language::Wgsl);
        for ((scalar, path), [low, high]) in leaves.iter().zip(&mut words) {
            text += &match scalar.bytes() {
                2 => format!("    {low} = bitcast<u32>(vec2({path}, 0));\n"),
                4 => format!("    {low} = bitcast<u32>({path});\n"),
                _ => format!(
                    "    {{ let both = bitcast<u64>({path}); {low} = u32(both); {high} = u32(both >> 32); }}\n"
                ),
            };
        }
        for ((scalar, path), [low, high]) in leaves
            .iter()
            .filter(|_| block.is_writable())
            .zip(&mut words)
        {
            let ty = name(*scalar);
            text += &match scalar.bytes() {
                2 => format!("    {path} = bitcast<vec2<{ty}>>({low}).x;\n"),
                4 => format!("    {path} = bitcast<{ty}>({low});\n"),
                _ => format!("    {path} = bitcast<{ty}>(u64({low}) | (u64({high}) << 32));\n"),
            };
        }
    }
    text + "}\n"
}

/// Gives the argument of a member's `@align`.
type Alignment = fn(&Member) -> Option<usize>;

fn as_drawn(member: &Member) -> Option<usize> {
    member.align
}

/// naga forgets that an `@align` also aligns the structs around it, and would pass too small a `@size`.
fn spelled_out(member: &Member) -> Option<usize> {
    let inner = match member.ty.base() {
        Type::Struct(inner) => inner.members.iter().filter_map(spelled_out).max(),
        _ => None,
    };
    member.align.max(inner.map(|inner| inner.max(16)))
}

/// Whether naga takes these declarations. It knows which `@size` fits, and what a uniform may hold.
pub fn is_valid(structs: &[Rc<Struct>], own: Option<&Block>) -> bool {
    [as_drawn, spelled_out].into_iter().all(|alignment| {
        let mut text = String::from("enable f16;\n");
        text.extend(structs.iter().map(|own| declaration(own, alignment)));
        text.extend(own.map(|own| block(own, 1, alignment)));
        let mut validator = Validator::new(ValidationFlags::all(), Capabilities::all());
        naga::front::wgsl::parse_str(&text).is_ok_and(|module| validator.validate(&module).is_ok())
    })
}

fn declaration(Struct { name, members }: &Struct, alignment: Alignment) -> String {
    format!(
        "struct {name} {{\n{}}}\n",
        String::from_iter(
            members
                .iter()
                .map(|own| member(own, ty(&own.ty), alignment))
        )
    )
}

fn block(block: &Block, binding: usize, alignment: Alignment) -> String {
    let (header, array) = block.split();
    let mut body = String::from_iter(header.iter().map(|own| member(own, ty(&own.ty), alignment)));
    if let Some(
        own @ Member {
            ty: Type::Array(element, _),
            ..
        },
    ) = array
    {
        body += &member(own, format!("array<{}>", ty(element)), alignment);
    }
    let variable = match block.kind {
        Kind::Push => "var<immediate>".to_owned(),
        Kind::Uniform => format!("@group(0) @binding({binding}) var<uniform>"),
        _ => format!("@group(0) @binding({binding}) var<storage, read_write>"),
    };
    let (name, ty) = (&block.name, block.name.to_uppercase());
    format!("struct {ty} {{\n{body}}}\n{variable} {name}: {ty};\n")
}

fn member(member: &Member, ty: String, alignment: Alignment) -> String {
    let size = member.size.map(|size| format!("@size({size}) "));
    let align = alignment(member).map(|align| format!("@align({align}) "));
    format!(
        "    {}{}: {ty},\n",
        String::from_iter(size.into_iter().chain(align)),
        member.name
    )
}

fn ty(own: &Type) -> String {
    match own {
        Type::Scalar(scalar) => name(*scalar),
        Type::Vector(scalar, length) => format!("vec{length}<{}>", name(*scalar)),
        Type::Matrix {
            scalar,
            rows,
            columns,
        } => format!("mat{columns}x{rows}<{}>", name(*scalar)),
        Type::Array(element, length) => format!("array<{}, {length}>", ty(element)),
        Type::Struct(inner) => inner.name.clone(),
    }
}

fn name(scalar: Scalar) -> String {
    format!("{scalar:?}").to_lowercase()
}
