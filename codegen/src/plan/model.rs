//! The plan: every choice of a Rust type or name, as data.

use std::collections::{BTreeMap, HashMap};
use std::ops::{Index, Range};

use spirv_inlay_reflect::Scalar;

use super::shape::{Matrix, ShapeId, Shapes, TargetId, hash};

/// A position in [`Plan::structs`]. A field's struct has a lower one than the struct that holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct StructId(pub usize);

pub(crate) struct Plan {
    pub shapes: Shapes,
    pub structs: Vec<Struct>,
    /// The pointee of each kind of device address.
    pub targets: BTreeMap<TargetId, Target>,
    pub shaders: Vec<ShaderPlan>,
    /// The types beside the modules of `shaders:`.
    pub shared: Vec<TypeName>,
}

pub(crate) struct Target {
    pub ty: Ty,
    pub shape: ShapeId,
    /// Where a shader may step the address.
    pub stride: Option<u64>,
}

/// A Rust type. Gaps are counted in the element's alignment, as the runtime's types count them.
#[derive(Clone, Debug)]
pub(crate) enum Ty {
    Scalar(Scalar),
    Vector(Scalar, u32),
    Matrix {
        matrix: Matrix,
        is_tight: bool,
    },
    Address(Option<TargetId>),
    Struct(StructId),
    Array {
        element: Box<Ty>,
        len: u32,
        stride: u64,
        gap: u64,
        is_tight: bool,
    },
    /// The array after a header, which has no field.
    Tail {
        element: Box<Ty>,
        stride: u64,
    },
    Padded {
        value: Box<Ty>,
        gap: u64,
    },
    Unaligned(Box<Ty>),
    Glam(String),
    Mint(String, Scalar),
    Nalgebra {
        scalar: Scalar,
        rows: u32,
        cols: u32,
    },
}

/// One shape at one size and alignment.
pub(crate) struct Struct {
    pub shape: ShapeId,
    pub size: u64,
    /// With Rust's own types as fields. `math:` and `types:` may raise it up to `max_alignment`.
    pub alignment: u64,
    /// The largest alignment that every offset and stride of this struct allows.
    pub max_alignment: u64,
    /// One for each member, by offset.
    pub fields: Vec<Field>,
    /// Its size is a stride, or that of a whole buffer, and not merely what fits.
    pub is_whole: bool,
    pub is_element: bool,
    /// What an address of it must be a multiple of, if a shader has one.
    pub target_alignment: Option<u64>,
    /// It is followed by a gap inside an array.
    pub is_before_gap: bool,
    pub push_range: Option<Range<u64>>,
    /// It is a member without any names, and has the bytes of this matrix.
    pub lost_matrix: Option<Matrix>,
    pub home: Home,
    /// The index in `types:` of the type that replaces it.
    pub replacement: Option<usize>,
}

pub(crate) struct Field {
    /// Without `r#`, like all names of the plan.
    pub name: String,
    /// As the shader spells it.
    pub member: Option<String>,
    pub shape: ShapeId,
    pub offset: u64,
    pub size: u64,
    /// Bytes up to the next member, or to the struct's end.
    pub room: u64,
    pub ty: Ty,
}

/// Where a struct is defined.
#[derive(Clone, Default)]
pub(crate) struct Home {
    pub name: String,
    /// The first shader that has it.
    pub shader: usize,
    /// It stands beside the modules, and not in that shader's.
    pub is_shared: bool,
}

/// A name in a module's type namespace.
#[derive(Clone)]
pub(crate) struct TypeName {
    pub name: String,
    pub meaning: NamedType,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum NamedType {
    Struct(StructId),
    /// The element of the array after this header.
    Element(StructId),
}

/// Each list follows the one of the same kind in the shader's interface.
#[derive(Default)]
pub(crate) struct ShaderPlan {
    pub types: Vec<TypeName>,
    pub bindings: Vec<BindingPlan>,
    pub push_blocks: Vec<PushPlan>,
    pub entry_names: Vec<String>,
    pub specialization: SpecializationPlan,
    pub constants: Vec<ConstantScope>,
}

/// The constants of one enum, namespace or struct, or those outside any.
pub(crate) struct ConstantScope {
    /// In Rust, and as the shader spells it.
    pub name: Option<(String, String)>,
    /// Each with its index in the shader's constants.
    pub constants: Vec<(usize, String)>,
}

pub(crate) struct BindingPlan {
    pub constant: String,
    /// The variable's name, else the block's.
    pub name: String,
    pub block: Option<StructId>,
}

pub(crate) struct PushPlan {
    pub block: StructId,
    pub range: Range<u64>,
}

#[derive(Default)]
pub(crate) struct SpecializationPlan {
    /// Each constant's name: as the shader spells it, and as its methods do.
    pub names: Vec<(String, String)>,
    pub rules: Vec<SizeRule>,
    /// The headers whose array the constants size, with the node of its length.
    pub sized: Vec<(StructId, u32)>,
}

/// A size that the constants can break.
pub(crate) struct SizeRule {
    pub node: u32,
    pub scalar: Scalar,
    pub subject: String,
    /// The largest length that fits, and the name of the member that a longer array would overlap.
    pub limit: Option<(u32, String)>,
    pub constants: Vec<u32>,
}

impl Ty {
    /// The type that this one repeats or wraps.
    pub fn inner(&self) -> Option<&Self> {
        match self {
            Self::Array { element: inner, .. }
            | Self::Tail { element: inner, .. }
            | Self::Padded { value: inner, .. }
            | Self::Unaligned(inner) => Some(inner),
            _ => None,
        }
    }

    /// Itself, and all that it repeats or wraps.
    pub fn layers(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |ty| ty.inner())
    }

    /// The struct that it is, or is an array of.
    pub fn held_struct(&self) -> Option<StructId> {
        self.layers().find_map(|ty| {
            if let Self::Struct(id) = ty {
                Some(*id)
            } else {
                None
            }
        })
    }

    /// Whether this layer needs no impl beyond serde's own.
    pub fn is_known_to_serde(&self) -> bool {
        match self {
            Self::Scalar(scalar) | Self::Vector(scalar, _) => {
                *scalar != Scalar::F16 && !self.is_long_array()
            }
            Self::Array { gap, .. } => *gap == 0 && !self.is_long_array(),
            Self::Struct(_) | Self::Tail { .. } => true,
            _ => false,
        }
    }

    /// Whether serde's own impls for arrays are too short for it.
    pub fn is_long_array(&self) -> bool {
        matches!(
            self,
            Self::Array {
                len: 33..,
                gap: 0,
                ..
            } | Self::Vector(_, 33..)
        )
    }
}

impl Plan {
    /// The element and the stride of the array after a header.
    pub fn tail(&self, id: StructId) -> Option<(&Ty, u64)> {
        match &self[id].fields.last()?.ty {
            Ty::Tail { element, stride } => Some((element, *stride)),
            Ty::Struct(inner) => self.tail(*inner),
            _ => None,
        }
    }

    /// A hash of all that the addresses in `shape` lead to, or 0 if it has none. Targets are numbered
    /// as they are met, so that the hash is the same in every plan.
    pub fn fingerprint_of_targets(&self, shape: ShapeId) -> u64 {
        let (mut numbers, mut all) = (HashMap::new(), 0);
        let mut holders = vec![shape];
        while let Some(holder) = holders.pop() {
            for id in self.shapes.targets_in(holder) {
                let (target, next) = (id.and_then(|id| self.targets.get(&id)), numbers.len());
                let number = *numbers.entry(id).or_insert(next);
                holders.extend(target.filter(|_| number == next).map(|it| it.shape));
                let own = target.map(|it| (self.shapes.metrics(it.shape).fingerprint, it.stride));
                all = hash((all, number, own));
            }
        }
        all
    }

    pub fn struct_ids(&self) -> impl DoubleEndedIterator<Item = StructId> + use<> {
        (0..self.structs.len()).map(StructId)
    }
}

impl Index<StructId> for Plan {
    type Output = Struct;

    fn index(&self, id: StructId) -> &Struct {
        &self.structs[id.0]
    }
}
