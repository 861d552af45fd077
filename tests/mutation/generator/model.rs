//! A Rust type, and what each of its bytes means. It shares nothing with the checks under test.

use std::collections::BTreeSet;

/// All scalars have 4 bytes, so `repr(C)` never pads.
pub const WORD: usize = 4;

#[derive(Clone)]
pub enum Type {
    Scalar(&'static str),
    /// A vector too. `gap` words follow each element.
    Array {
        element: Box<Type>,
        len: usize,
        gap: usize,
    },
    /// `gap` words follow each stored row or column.
    Matrix {
        rows: usize,
        cols: usize,
        is_row_major: bool,
        gap: usize,
    },
    Struct(String, Vec<Field>),
}

#[derive(Clone)]
pub struct Field {
    pub name: String,
    pub ty: Type,
}

/// A scalar's path, byte and type.
type Leaf = (String, usize, &'static str);

impl Field {
    pub fn padding(name: String, words: usize) -> Self {
        let ty = Type::array(Type::Scalar("u32"), words);
        Self { name, ty }
    }

    pub fn is_padding(&self) -> bool {
        self.name.starts_with('_')
    }
}

impl Type {
    pub fn array(element: Self, len: usize) -> Self {
        let element = Box::new(element);
        Self::Array {
            element,
            len,
            gap: 0,
        }
    }

    pub fn size(&self) -> usize {
        match self {
            Self::Scalar(_) => WORD,
            Self::Array { element, len, gap } => (element.size() + gap * WORD) * len,
            Self::Matrix {
                rows,
                cols,
                is_row_major,
                gap,
            } => (rows * cols + gap * if *is_row_major { rows } else { cols }) * WORD,
            Self::Struct(_, fields) => fields.iter().map(|field| field.ty.size()).sum(),
        }
    }

    /// The scalars of two values side by side, since the type is an array's element.
    pub fn meaning(&self) -> BTreeSet<Leaf> {
        let mut leaves = BTreeSet::new();
        Self::array(self.clone(), 2).collect("", 0, &mut leaves);
        leaves
    }

    fn collect(&self, path: &str, start: usize, leaves: &mut BTreeSet<Leaf>) {
        match self {
            Self::Scalar(name) => _ = leaves.insert((path.to_owned(), start, name)),
            Self::Array { element, len, .. } => (0..*len).for_each(|index| {
                let start = start + index * self.size() / len;
                element.collect(&format!("{path}[{index}]"), start, leaves);
            }),
            Self::Matrix {
                rows,
                cols,
                is_row_major,
                gap,
            } => {
                for (row, col) in (0..rows * cols).map(|index| (index / cols, index % cols)) {
                    let word = match is_row_major {
                        true => row * (cols + gap) + col,
                        false => col * (rows + gap) + row,
                    };
                    leaves.insert((format!("{path}({row},{col})"), start + word * WORD, "f32"));
                }
            }
            Self::Struct(_, fields) => {
                let mut start = start;
                for field in fields {
                    if !field.is_padding() {
                        let name = field.name.replace('_', "").to_lowercase();
                        field.ty.collect(&format!("{path}.{name}"), start, leaves);
                    }
                    start += field.ty.size();
                }
            }
        }
    }

    /// Its Rust spelling. The structs that this needs are added to `structs`.
    pub fn spell(&self, structs: &mut String) -> String {
        match self {
            Self::Scalar(name) => (*name).to_owned(),
            Self::Array { element, len, gap } => match (element.spell(structs), gap) {
                (element, 0) => format!("[{element}; {len}]"),
                (element, _) => format!("Array<{element}, {len}, {gap}>"),
            },
            Self::Matrix {
                rows,
                cols,
                is_row_major,
                gap,
            } => {
                let order = if *is_row_major { "Row" } else { "Column" };
                format!("Matrix<f32, {rows}, {cols}, {order}Major<{gap}>>")
            }
            Self::Struct(name, fields) => {
                let fields: String = (fields.iter())
                    .map(|field| format!("{}: {}, ", field.name, field.ty.spell(structs)))
                    .collect();
                *structs += &format!(
                    "#[derive(ShaderLayout)] #[repr(C)] pub struct {name} {{ {fields}}}\n"
                );
                name.clone()
            }
        }
    }
}
