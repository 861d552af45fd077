//! Draws a struct for a shader, and lays it out in Rust as a careful person would.

use fastrand::Rng;

use crate::model::{Field, Type, WORD};

/// A shader with an array of `Item`, and the Rust side of that.
pub fn block(random: &mut Rng) -> (String, Type) {
    let mut inventor = Inventor {
        is_std140: random.bool(),
        is_row_major: random.bool(),
        random,
        declarations: String::new(),
        structs: 0,
    };
    let item = inventor.structure(0).rust;
    let rule = if inventor.is_std140 { 140 } else { 430 };
    let order = if inventor.is_row_major {
        "row"
    } else {
        "column"
    };
    let source = format!(
        "#version 450\n{}layout(binding = 0, std{rule}, {order}_major) buffer Data {{ Item items[]; }};\n\
         void main() {{}}",
        inventor.declarations
    );
    (source, item)
}

struct Inventor<'a> {
    random: &'a mut Rng,
    is_std140: bool,
    is_row_major: bool,
    declarations: String,
    structs: usize,
}

struct Drawn {
    glsl: String,
    rust: Type,
    alignment: usize,
}

impl Inventor<'_> {
    fn structure(&mut self, depth: usize) -> Drawn {
        let name = match depth {
            0 => "Item".to_owned(),
            _ => format!("Part{}", self.structs),
        };
        self.structs += 1;
        let (mut members, mut fields, mut alignment) = (String::new(), Vec::new(), WORD);
        for index in 0..self.random.usize(2..=5 - depth) {
            let member = self.member(depth);
            members += &format!("{} value{index}; ", member.glsl);
            alignment = alignment.max(member.alignment);
            pad(&mut fields, member.alignment);
            let (name, ty) = (format!("value{index}"), member.rust);
            fields.push(Field { name, ty });
        }
        let alignment = self.of_aggregate(alignment);
        pad(&mut fields, alignment);
        self.declarations += &format!("struct {name} {{ {members}}};\n");
        Drawn {
            rust: Type::Struct(name.clone(), fields),
            glsl: name,
            alignment,
        }
    }

    fn member(&mut self, depth: usize) -> Drawn {
        let element = match self.random.usize(..6) {
            0 if depth < 2 => self.structure(depth + 1),
            1 => self.matrix(),
            _ => self.scalar_or_vector(),
        };
        if self.random.usize(..3) != 0 {
            return element;
        }
        let (len, alignment) = (
            self.random.usize(2..=3),
            self.of_aggregate(element.alignment),
        );
        Drawn {
            glsl: format!("{}[{len}]", element.glsl),
            rust: Type::Array {
                gap: gap(element.rust.size(), alignment),
                element: Box::new(element.rust),
                len,
            },
            alignment,
        }
    }

    fn scalar_or_vector(&mut self) -> Drawn {
        let choices = [
            ("float", "", "f32"),
            ("int", "i", "i32"),
            ("uint", "u", "u32"),
        ];
        let (glsl, prefix, rust) = choices[self.random.usize(..choices.len())];
        let len = self.random.usize(1..=4);
        let (glsl, rust) = match len {
            1 => (glsl.to_owned(), Type::Scalar(rust)),
            _ => (
                format!("{prefix}vec{len}"),
                Type::array(Type::Scalar(rust), len),
            ),
        };
        let alignment = len.next_power_of_two() * WORD;
        Drawn {
            glsl,
            rust,
            alignment,
        }
    }

    fn matrix(&mut self) -> Drawn {
        let (rows, cols) = (self.random.usize(2..=4), self.random.usize(2..=4));
        let stored = if self.is_row_major { cols } else { rows };
        let alignment = self.of_aggregate(stored.next_power_of_two() * WORD);
        Drawn {
            glsl: format!("mat{cols}x{rows}"),
            rust: Type::Matrix {
                rows,
                cols,
                is_row_major: self.is_row_major,
                gap: gap(stored * WORD, alignment),
            },
            alignment,
        }
    }

    fn of_aggregate(&self, alignment: usize) -> usize {
        if self.is_std140 { 16 } else { alignment }
    }
}

fn gap(size: usize, alignment: usize) -> usize {
    (size.next_multiple_of(alignment) - size) / WORD
}

fn pad(fields: &mut Vec<Field>, alignment: usize) {
    let words = gap(fields.iter().map(|field| field.ty.size()).sum(), alignment);
    if words != 0 {
        fields.push(Field::padding(format!("_pad{}", fields.len()), words));
    }
}
