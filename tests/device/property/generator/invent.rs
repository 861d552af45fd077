//! Draws shaders at random.

use std::rc::Rc;

use fastrand::Rng;

use crate::model::Scalar::{Address, Bool, F16, F32, F64, I8, I16, I32, I64, U8, U16, U32, U64};
use crate::model::{Block, Kind, Language, Member, Scalar, Shader, Struct, Type};
use crate::wgsl;

const STRUCTS: usize = 4;

/// Scalars in a block's member, at most. The device compiles a load and a store for each.
const MEMBER_SCALARS: usize = 24;

/// No layout rule spends more bytes on a scalar, or aligns anything to more.
const GENEROUS: usize = 32;

const ALL_SCALARS: [Scalar; 17] = [
    I8, U8, I16, U16, F16, I32, U32, F32, F32, F32, F32, I64, U64, F64, F64, Bool, Address,
];

pub fn shader(
    random: &mut Rng,
    language: Language,
    blocks: usize,
    is_portable: bool,
    in_browser: bool,
) -> Shader {
    let mut inventor = Inventor {
        random,
        language,
        is_portable,
        structs: Vec::new(),
    };
    while inventor.structs.len() < STRUCTS {
        let count = inventor.random.usize(1..=4);
        let members = (0..count)
            .map(|at| inventor.member(format!("m{at}"), 12 / count + 1, true))
            .collect();
        let name = format!("S{}", inventor.structs.len());
        inventor.structs.push(Rc::new(Struct { name, members }));
        if !inventor.is_valid(None) {
            inventor.structs.pop();
        }
    }
    Shader {
        language,
        is_portable,
        math: inventor.pick(&[None, None, Some("glam"), Some("nalgebra"), Some("mint")]),
        blocks: (0..blocks)
            .map(|index| inventor.block(index, !in_browser))
            .collect(),
        structs: inventor.structs,
    }
}

struct Inventor<'a> {
    random: &'a mut Rng,
    language: Language,
    is_portable: bool,
    /// Shared by the blocks, so that one struct meets several rules and orders.
    structs: Vec<Rc<Struct>>,
}

impl Inventor<'_> {
    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())].clone()
    }

    fn one_in(&mut self, cases: usize) -> bool {
        self.random.usize(..cases) == 0
    }

    fn order(&mut self) -> Option<&'static str> {
        self.pick(&[None, Some("row_major"), Some("column_major")])
    }

    fn is_valid(&self, block: Option<&Block>) -> bool {
        self.language != Language::Wgsl || wgsl::is_valid(&self.structs, block)
    }

    /// Whether a block is a struct of its own, with any members before a runtime array.
    fn has_block_structs(&self) -> bool {
        matches!(self.language, Language::Glsl | Language::Wgsl)
    }

    fn block(&mut self, index: usize, may_push: bool) -> Block {
        let is_push = may_push && index == 0 && self.one_in(2);
        let kind = match self.language {
            Language::Glsl | Language::Wgsl if is_push => Kind::Push,
            Language::Glsl | Language::Wgsl => {
                self.pick(&[Kind::Uniform, Kind::Storage, Kind::Storage, Kind::Runtime])
            }
            Language::Hlsl | Language::Slang => self.pick(&[Kind::Uniform, Kind::Runtime]),
            Language::Direct3d => {
                self.pick(&[Kind::Uniform, Kind::Uniform, Kind::Uniform, Kind::Runtime])
            }
        };
        loop {
            let block = self.block_of(kind, format!("b{index}"));
            if self.is_valid(Some(&block)) {
                return block;
            }
        }
    }

    fn block_of(&mut self, kind: Kind, name: String) -> Block {
        let is_glsl = self.language == Language::Glsl;
        let mut members = self.members(&name, kind);
        if is_glsl && kind != Kind::Push && self.one_in(4) {
            self.place(&mut members, kind);
        }
        Block {
            name,
            kind,
            rule: match self.language {
                Language::Glsl => self.pick(&["std140", "std430", "scalar"]),
                Language::Hlsl => "hlsl",
                Language::Slang => "slang",
                Language::Direct3d => "direct3d",
                Language::Wgsl => "wgsl",
            },
            order: self.order().filter(|_| is_glsl),
            members,
            is_packed: (self.has_block_structs() || kind == Kind::Uniform) && self.one_in(3),
        }
    }

    fn members(&mut self, block: &str, kind: Kind) -> Vec<Member> {
        let name = |index| format!("{block}_m{index}");
        let count = match kind {
            Kind::Push => self.random.usize(1..=3),
            Kind::Runtime if self.has_block_structs() => self.random.usize(0..=3),
            Kind::Runtime => 0,
            Kind::Uniform | Kind::Storage => self.random.usize(1..=6),
        };
        let mut members: Vec<_> = (0..count)
            .map(|index| self.member(name(index), MEMBER_SCALARS, false))
            .collect();
        if kind == Kind::Push {
            // Three vectors behind this offset fit the 128 bytes that every device has.
            for member in &mut members {
                (member.ty, member.order) = (self.scalar_or_vector(), None);
                (member.size, member.align) = (None, None);
            }
            members[0].offset = self.pick(&[None, self.small_offset(&members[0].ty)]);
        }
        if kind == Kind::Runtime {
            let mut last = self.member(name(count), MEMBER_SCALARS / 2, false);
            if !self.has_block_structs() {
                // A structured buffer's element cannot be written as an array.
                last.ty = Type::Struct(self.pick(&self.structs.clone()));
            }
            last.ty = Type::Array(Box::new(last.ty), self.random.usize(2..=3));
            members.push(last);
        }
        members
    }

    /// An offset that suits `ty` under every rule, and not its neighbours.
    fn small_offset(&self, ty: &Type) -> Option<usize> {
        match ty {
            Type::Scalar(scalar) => Some(scalar.bytes()),
            Type::Vector(scalar, _) => Some(scalar.bytes() * 4),
            _ => None,
        }
    }

    /// Cuts the members into runs, and gives each run an explicit start, in any order.
    fn place(&mut self, members: &mut [Member], kind: Kind) {
        let mut runs: Vec<_> = members.chunk_by_mut(|_, _| self.random.bool()).collect();
        let movable = runs.len() - usize::from(kind == Kind::Runtime);
        self.random.shuffle(&mut runs[..movable]);
        let mut free = self.pick(&[0, 0, GENEROUS]);
        for run in runs {
            let nudge = self.small_offset(&run[0].ty).unwrap_or(0) * self.random.usize(0..=1);
            run[0].offset = Some(free + nudge);
            for member in run {
                member.align = self.one_in(5).then(|| self.pick(&[8, 16, GENEROUS]));
                free += room(&member.ty) + GENEROUS;
            }
        }
    }

    fn member(&mut self, name: String, most_scalars: usize, is_in_struct: bool) -> Member {
        let ty = loop {
            let ty = self.ty(0);
            if ty.scalars() <= most_scalars {
                break ty;
            }
        };
        // GLSL says the order in the block, also for the structs there. HLSL says it at the matrix.
        let takes_order = match ty.base() {
            Type::Matrix { .. } => !(self.language == Language::Glsl && is_in_struct),
            Type::Struct(_) => self.language == Language::Glsl && !is_in_struct,
            _ => false,
        };
        let mut order = self.order().filter(|_| takes_order);
        // Direct3D would put the next member behind a short last row, which Vulkan forbids.
        if let (
            Language::Direct3d,
            Type::Matrix {
                scalar, columns, ..
            },
        ) = (self.language, ty.base())
            && !(scalar.bytes() * columns).is_multiple_of(16)
        {
            order = order.filter(|order| *order != "row_major");
        }
        let is_wgsl = self.language == Language::Wgsl;
        // naga does not know how a struct's own members align it, so it would pass too small a one.
        let alignments: &[_] = if matches!(ty.base(), Type::Struct(_)) {
            &[64]
        } else {
            &[8, 16, 16, 32, 64]
        };
        Member {
            name,
            order,
            offset: None,
            align: (is_wgsl && self.one_in(4)).then(|| self.pick(alignments)),
            size: (is_wgsl && self.one_in(5)).then(|| ty.scalars() * 4 + self.random.usize(..40)),
            ty,
        }
    }

    fn ty(&mut self, arrays_around: usize) -> Type {
        match self.random.usize(..12) {
            0..3 if arrays_around < 3 => Type::Array(
                Box::new(self.ty(arrays_around + 1)),
                self.pick(&[1, 2, 2, 3, 3, 5]),
            ),
            3..6 if !self.structs.is_empty() => {
                Type::Struct(self.structs[self.random.usize(..self.structs.len())].clone())
            }
            6..8 => Type::Matrix {
                scalar: self.scalar(|scalar| matches!(scalar, F16 | F32 | F64)),
                rows: self.random.usize(2..=4),
                columns: self.random.usize(2..=4),
            },
            _ => self.scalar_or_vector(),
        }
    }

    fn scalar_or_vector(&mut self) -> Type {
        match self.scalar(|_| true) {
            scalar if scalar == Address || self.random.bool() => Type::Scalar(scalar),
            scalar => Type::Vector(scalar, self.pick(&[2, 3, 3, 4])),
        }
    }

    fn scalar(&mut self, is_wanted: fn(Scalar) -> bool) -> Scalar {
        loop {
            let scalar = self.pick(&ALL_SCALARS);
            let is_known = match self.language {
                Language::Glsl => true,
                Language::Hlsl => matches!(scalar, I32 | U32 | F32 | F64 | Bool),
                Language::Slang | Language::Direct3d => scalar != Address,
                Language::Wgsl => matches!(scalar, F16 | I32 | U32 | F32 | I64 | U64 | F64),
            };
            let is_allowed = !self.is_portable || matches!(scalar, I32 | U32 | F32 | Bool);
            if is_known && is_allowed && is_wanted(scalar) {
                return scalar;
            }
        }
    }
}

/// More bytes than `ty` takes under any rule.
fn room(ty: &Type) -> usize {
    match ty {
        Type::Array(element, length) => room(element) * length,
        Type::Struct(inner) => inner.members.iter().map(|member| room(&member.ty)).sum(),
        _ => ty.scalars() * GENEROUS,
    }
}
