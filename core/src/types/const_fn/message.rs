//! `format!` for `const fn`s, so that a compile error can carry names and numbers.

use crate::types::layout::{MatrixLayout, TypeLayout};
use core::fmt;
use spirv_inlay_reflect::Scalar;

const CAPACITY: usize = 1024;
/// Longer names and paths are cut, which leaves room for the sentence around them.
const LONGEST_ARGUMENT: usize = 160;

/// A message in a fixed buffer, since a `const fn` cannot allocate.
pub struct Message {
    bytes: [u8; CAPACITY],
    len: usize,
    limit: usize,
    /// Where the advice starts, if there is any.
    advice: Option<usize>,
}

/// The argument for one `{}`.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Arg<'a> {
    Text(&'a str),
    Number(usize),
    Integer(i128),
    Path(&'a Path<'a>),
    /// A shader's file or stage, and its Rust module, which may be empty.
    Shader(&'a str, &'a str),
    /// A Rust type that has this layout.
    Rust(TypeLayout),
}

/// The path to a member, linked through the stack frames of the walk that found it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Path<'a> {
    pub parent: Option<&'a Path<'a>>,
    pub separator: &'a str,
    pub name: &'a str,
}

impl<'a> Path<'a> {
    pub(crate) const fn root(name: &'a str) -> Self {
        Self {
            parent: None,
            separator: "",
            name,
        }
    }

    /// A member of `self`: `Light::color` or `color` at the root, `.color` below it.
    pub(crate) const fn member(&'a self, name: &'a str) -> Self {
        let separator = match (self.parent, self.name.is_empty()) {
            (Some(_), _) => ".",
            (None, true) => "",
            (None, false) => "::",
        };
        Self {
            parent: Some(self),
            separator,
            name,
        }
    }

    pub(crate) const fn first_element(&'a self) -> Self {
        Self {
            parent: Some(self),
            separator: "",
            name: "[0]",
        }
    }
}

impl Message {
    pub(crate) const fn new() -> Self {
        Self {
            bytes: [0; CAPACITY],
            len: 0,
            limit: CAPACITY,
            advice: None,
        }
    }

    /// The text.
    pub const fn text(&self) -> &str {
        match core::str::from_utf8(self.bytes.split_at(self.len).0) {
            Ok(text) => text,
            Err(_) => "the message is not UTF-8",
        }
    }

    pub(crate) const fn clear(&mut self) {
        (self.len, self.advice) = (0, None);
    }

    /// Appends `template`, with the next of `args` for each `{}`.
    pub(crate) const fn write(&mut self, template: &str, args: &[Arg<'_>]) {
        let (mut rest, mut args) = (template, args);
        while let [arg, others @ ..] = args {
            let mut at = 0;
            while rest.as_bytes()[at] != b'{' {
                at += 1;
            }
            self.push(rest.split_at(at).0);
            self.argument(*arg);
            (rest, args) = (rest.split_at(at + 2).1, others);
        }
        self.push(rest);
    }

    /// Ends with a line of advice, in place of any earlier one.
    pub(crate) const fn help(&mut self, template: &str, args: &[Arg<'_>]) {
        if let Some(start) = self.advice {
            self.len = start;
        }
        self.advice = Some(self.len);
        self.push("\nhelp: ");
        self.write(template, args);
    }

    /// Adds a line after any advice.
    pub(crate) const fn note(&mut self, template: &str, args: &[Arg<'_>]) {
        self.push("\nnote: ");
        self.write(template, args);
    }

    const fn argument(&mut self, arg: Arg<'_>) {
        let outer = self.limit;
        if self.len + LONGEST_ARGUMENT < outer {
            self.limit = self.len + LONGEST_ARGUMENT;
        }
        match arg {
            Arg::Text(text) => self.push(text),
            Arg::Number(number) => self.integer(number as i128),
            Arg::Integer(number) => self.integer(number),
            Arg::Path(path) => self.path(path),
            Arg::Shader(name, module) if module.is_empty() => self.push(name),
            Arg::Shader(name, module) => {
                self.write(
                    "{} (`{}`)",
                    &[Arg::Text(name), Arg::Text(super::after_last(b':', module))],
                );
            }
            Arg::Rust(layout) => self.rust_type(layout),
        }
        self.limit = outer;
    }

    const fn push(&mut self, text: &str) {
        let room = self.limit - self.len;
        let mut len = if text.len() < room { text.len() } else { room };
        while !text.is_char_boundary(len) {
            len -= 1;
        }
        let free = self.bytes.split_at_mut(self.len).1;
        free.split_at_mut(len)
            .0
            .copy_from_slice(text.as_bytes().split_at(len).0);
        self.len += len;
    }

    const fn integer(&mut self, number: i128) {
        if number < 0 {
            self.push("-");
        }
        let magnitude = number.unsigned_abs();
        let mut power = 10_u128.pow(if magnitude == 0 {
            0
        } else {
            magnitude.ilog10()
        });
        while power > 0 {
            let digit = (magnitude / power % 10) as usize;
            self.push("0123456789".split_at(digit).1.split_at(1).0);
            power /= 10;
        }
    }

    // A loop, because the walk that made the path has used up most of rustc's stack frames.
    const fn path(&mut self, path: &Path<'_>) {
        let (mut depth, mut step) = (0, path);
        while let Some(parent) = step.parent {
            (depth, step) = (depth + 1, parent);
        }
        loop {
            let (mut up, mut step) = (0, path);
            while let (true, Some(parent)) = (up < depth, step.parent) {
                (up, step) = (up + 1, parent);
            }
            self.push(step.separator);
            self.push(step.name);
            if depth == 0 {
                return;
            }
            depth -= 1;
        }
    }

    const fn rust_type(&mut self, layout: TypeLayout) {
        use Arg::{Number, Rust, Text};
        match layout {
            TypeLayout::Scalar(scalar) => self.push(rust_scalar(scalar)),
            TypeLayout::Address(_) => self.push("DeviceAddress"),
            TypeLayout::Vector(scalar, len) => {
                self.write("[{}; {}]", &[Text(rust_scalar(scalar)), Number(len)])
            }
            TypeLayout::Matrix(matrix) => self.rust_matrix(matrix),
            TypeLayout::Array(element, len, stride) => match padding_scalars(*element, stride) {
                0 => self.write("[{}; {}]", &[Rust(*element), Number(len)]),
                gap => self.write(
                    "Array<{}, {}, {}>",
                    &[Rust(*element), Number(len), Number(gap)],
                ),
            },
            TypeLayout::Tail(element, stride) => match padding_scalars(*element, stride) {
                0 => self.write("[{}]", &[Rust(*element)]),
                gap => self.write("[Padded<{}, {}>]", &[Rust(*element), Number(gap)]),
            },
            TypeLayout::Struct(layout) => self.push(layout.name),
            TypeLayout::Foreign(foreign) => self.push(foreign.0),
        }
    }

    const fn rust_matrix(&mut self, matrix: MatrixLayout) {
        use Arg::{Number, Text};
        let MatrixLayout {
            scalar,
            rows,
            cols,
            stride,
            row_major,
        } = matrix;
        self.write(
            "Matrix<{}, {}, {}",
            &[Text(rust_scalar(scalar)), Number(rows), Number(cols)],
        );
        let order = Text(if row_major { "RowMajor" } else { "ColumnMajor" });
        match padding_scalars(TypeLayout::Vector(scalar, matrix.vectors().1), stride) {
            0 if !row_major => self.push(">"),
            0 => self.write(", {}>", &[order]),
            gap => self.write(", {}<{}>>", &[order, Number(gap)]),
        }
    }
}

/// How many scalars of padding follow each element in an array of this stride.
const fn padding_scalars(element: TypeLayout, stride: usize) -> usize {
    match element {
        TypeLayout::Scalar(scalar) | TypeLayout::Vector(scalar, _) => {
            stride.saturating_sub(element.extent()) / scalar.size() as usize
        }
        TypeLayout::Address(_) => stride.saturating_sub(8) / 4,
        _ => 0,
    }
}

const fn rust_scalar(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::I8 => "i8",
        Scalar::I16 => "i16",
        Scalar::I32 => "i32",
        Scalar::I64 => "i64",
        Scalar::F16 => "F16",
        Scalar::F32 => "f32",
        Scalar::F64 => "f64",
        _ => match scalar.size() {
            1 => "u8",
            2 => "u16",
            4 => "u32",
            _ => "u64",
        },
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text())
    }
}
