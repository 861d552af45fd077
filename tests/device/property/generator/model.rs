//! Blocks as their source declares them. Nothing here knows where a member lies.

use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scalar {
    I8,
    U8,
    I16,
    U16,
    F16,
    I32,
    U32,
    F32,
    I64,
    U64,
    F64,
    Bool,
    Address,
}

impl Scalar {
    pub fn bytes(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 | Self::F16 => 2,
            Self::I32 | Self::U32 | Self::F32 | Self::Bool => 4,
            Self::I64 | Self::U64 | Self::F64 | Self::Address => 8,
        }
    }

    /// The number that carries it between the test and the shader.
    pub fn carrier(self) -> Self {
        match self {
            Self::Bool => Self::U32,
            Self::Address => Self::U64,
            number => number,
        }
    }
}

#[derive(Clone)]
pub enum Type {
    Scalar(Scalar),
    Vector(Scalar, usize),
    Matrix {
        scalar: Scalar,
        rows: usize,
        columns: usize,
    },
    Array(Box<Type>, usize),
    Struct(Rc<Struct>),
}

impl Type {
    pub fn scalars(&self) -> usize {
        match self {
            Self::Scalar(_) => 1,
            Self::Vector(_, length) => *length,
            Self::Matrix { rows, columns, .. } => rows * columns,
            Self::Array(element, length) => element.scalars() * length,
            Self::Struct(inner) => inner.members.iter().map(|member| member.ty.scalars()).sum(),
        }
    }

    /// What is left without the arrays.
    pub fn base(&self) -> &Self {
        match self {
            Self::Array(element, _) => element.base(),
            base => base,
        }
    }

    /// `[2][3]`, as it follows a name in the source.
    pub fn dimensions(&self) -> String {
        match self {
            Self::Array(element, length) => format!("[{length}]{}", element.dimensions()),
            _ => String::new(),
        }
    }

    /// Adds each scalar, as the source names it, in the order in which the test visits them.
    pub fn leaves(&self, path: &str, language: Language, leaves: &mut Vec<(Scalar, String)>) {
        match self {
            Self::Scalar(scalar) => leaves.push((*scalar, path.to_owned())),
            Self::Vector(scalar, length) => {
                let names = "xyzw".chars().take(*length);
                leaves.extend(names.map(|name| (*scalar, format!("{path}.{name}"))));
            }
            Self::Matrix {
                scalar,
                rows,
                columns,
            } => {
                for column in 0..*columns {
                    leaves.extend((0..*rows).map(|row| match language {
                        Language::Glsl | Language::Wgsl => {
                            (*scalar, format!("{path}[{column}][{row}]"))
                        }
                        _ => (*scalar, format!("{path}[{row}][{column}]")),
                    }));
                }
            }
            Self::Array(element, length) => {
                for index in 0..*length {
                    element.leaves(&format!("{path}[{index}]"), language, leaves);
                }
            }
            Self::Struct(inner) => {
                for Member { name, ty, .. } in &inner.members {
                    ty.leaves(&format!("{path}.{name}"), language, leaves);
                }
            }
        }
    }
}

pub struct Struct {
    pub name: String,
    pub members: Vec<Member>,
}

pub struct Member {
    pub name: String,
    pub ty: Type,
    /// `row_major` or `column_major`.
    pub order: Option<&'static str>,
    pub offset: Option<usize>,
    pub align: Option<usize>,
    pub size: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Glsl,
    /// Compiled by glslc.
    Hlsl,
    Slang,
    /// Compiled by slangc with `-fvk-use-dx-layout`, which puts members into tail padding.
    Direct3d,
    Wgsl,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Uniform,
    Storage,
    /// Storage whose last member is a runtime array. Its type has the length that the test uses.
    Runtime,
    Push,
}

pub struct Block {
    /// Of the variable. In capitals, it names the block and the binding.
    pub name: String,
    pub kind: Kind,
    pub rule: &'static str,
    pub order: Option<&'static str>,
    pub members: Vec<Member>,
    /// Whether `pack!` fills the members that hold no struct.
    pub is_packed: bool,
}

impl Block {
    pub fn is_writable(&self) -> bool {
        matches!(self.kind, Kind::Storage | Kind::Runtime)
    }

    /// The members of the generated struct, and the runtime array.
    pub fn split(&self) -> (&[Member], Option<&Member>) {
        match self.members.split_last() {
            Some((last, header)) if self.kind == Kind::Runtime => (header, Some(last)),
            _ => (&self.members, None),
        }
    }

    pub fn leaves(&self, language: Language) -> Vec<(Scalar, String)> {
        let mut leaves = Vec::new();
        for member in &self.members {
            let path = match language {
                Language::Glsl | Language::Wgsl => format!("{}.{}", self.name, member.name),
                _ if self.kind == Kind::Runtime => self.name.clone(),
                _ => member.name.clone(),
            };
            member.ty.leaves(&path, language, &mut leaves);
        }
        leaves
    }
}

pub struct Shader {
    pub language: Language,
    /// It has only the 32-bit scalars that all of wgpu's backends have, and one view of the wire.
    pub is_portable: bool,
    pub math: Option<&'static str>,
    pub structs: Vec<Rc<Struct>>,
    pub blocks: Vec<Block>,
}
