//! The comparisons that generated `const` items run during `cargo check`.
//!
//! They return a [`Report`] and leave the panic to the generated code, which can put it on the
//! user's own tokens.

mod address;
mod cover;
mod members;
mod nameless;
mod names;
mod pack;
mod targets;
mod types;

pub(crate) use address::check_targets;
pub(crate) use cover::{cover_block, cover_member, is_same_member};
pub(crate) use names::{Match, find, is_alike};
pub use pack::check_pack;
pub(crate) use targets::Targets;

use crate::types::const_fn::Arg::{Number, Path as At, Text};
use crate::types::const_fn::{Arg, Message, Path};
use crate::types::layout::{Member, ShaderLayout, TypeLayout, push_range};

/// The first mismatch.
pub struct Report {
    /// Which of the user's fields is at fault, if it is one of them.
    pub(crate) field: Option<usize>,
    /// What to tell the user.
    pub(crate) message: Message,
}

/// A comparison has stopped, and its report says why.
#[derive(Clone, Copy)]
pub(crate) struct Reported;

impl Report {
    pub(crate) const fn new() -> Self {
        Self {
            field: None,
            message: Message::new(),
        }
    }

    /// Panics with the message. rustc shows the error where this is called.
    #[track_caller]
    pub const fn fail(&self) {
        panic!("{}", self.message.text());
    }

    /// Like [`fail`](Self::fail), if the field at `index` is at fault.
    #[track_caller]
    pub const fn fail_at(&self, index: usize) {
        if matches!(self.field, Some(field) if field == index) {
            self.fail();
        }
    }

    pub(crate) const fn if_failed(self, result: Result<(), Reported>) -> Option<Self> {
        if result.is_err() { Some(self) } else { None }
    }
}

/// The path to a member, in Rust and in the shader, for messages.
#[derive(Clone, Copy)]
struct MemberPath<'a> {
    rust: Path<'a>,
    shader: Path<'a>,
    /// The type of the innermost member, as the shader spells it.
    ty: &'a str,
    source: Arg<'a>,
    offset: usize,
    /// The Rust side may hold more than the shader declares.
    is_partial: bool,
}

impl<'a> MemberPath<'a> {
    const fn member(&'a self, field: &'a Member, member: &'a Member) -> Self {
        Self {
            rust: self.rust.member(field.field),
            shader: self.shader.member(member.display_name()),
            ty: member.ty,
            offset: self.offset + member.offset,
            ..*self
        }
    }

    const fn first_element(&'a self) -> Self {
        Self {
            rust: self.rust.first_element(),
            shader: self.shader.first_element(),
            ..*self
        }
    }

    /// Writes "`Push::wind` `rust`, but `wind` (vec3) in step.comp ", for the caller to finish.
    const fn contrast(&self, message: &mut Message, rust: &str, args: &[Arg<'_>]) {
        message.write("`{}` ", &[At(&self.rust)]);
        message.write(rust, args);
        if self.shader.parent.is_none() {
            message.write(", but `{}` in {} ", &[Text(self.ty), self.source]);
        } else {
            message.write(
                ", but `{}` ({}) in {} ",
                &[At(&self.shader), Text(self.ty), self.source],
            );
        }
    }
}

/// Compares `User`, called `name`, with `shader`, a type of `size` bytes.
const fn compare<User: ShaderLayout>(
    report: &mut Report,
    name: &str,
    shader: TypeLayout,
    size: usize,
) -> Result<(), Reported> {
    let (ty, source, is_element, is_push) = match shader {
        TypeLayout::Struct(layout) if layout.source.is_empty() => {
            (layout.name, "Rust", false, false)
        }
        TypeLayout::Struct(layout) => (
            layout.name,
            layout.source,
            layout.is_element,
            layout.is_push,
        ),
        _ => ("element", "the shader", true, false),
    };
    let place = MemberPath {
        rust: Path::root(name),
        shader: Path::root(""),
        ty,
        source: Text(source),
        offset: 0,
        is_partial: false,
    };
    attempt!(types::compare(report, User::LAYOUT, shader, &place));
    attempt!(check_targets(report, User::LAYOUT, shader, Text(source)));

    report.field = None;
    let (message, actual) = (&mut report.message, size_of::<User>());
    let pushed = if is_push { push_range(shader) } else { 0..0 };
    // A type that claims more data than it has would leave rustc to pad the structs around it.
    let least = if is_push {
        pushed.end as usize
    } else {
        shader.extent()
    };
    let (need, wanted) = if is_element && actual != size {
        ("is an array element with a stride of {}", size)
    } else if shader.tail_stride().is_some() && actual != size {
        ("has its array at byte {}", size)
    } else if actual < least {
        ("ends at byte {}", least)
    } else if is_push && (User::PUSHED.start != pushed.start || User::PUSHED.end != pushed.end) {
        let ours = [
            Number(User::PUSHED.start as usize),
            Number(User::PUSHED.end as usize),
        ];
        place.contrast(message, "would push bytes {}..{}", &ours);
        message.write(
            "has the range {}..{}",
            &[Number(pushed.start as usize), Number(least)],
        );
        message.help(
            "give a field that starts with `_` an `#[inlay(rename = \"…\")]` if it is a member",
            &[],
        );
        return Err(Reported);
    } else {
        return Ok(());
    };
    place.contrast(message, "is {} bytes long", &[Number(actual)]);
    message.write(need, &[Number(wanted)]);
    types::advise_on_size(message, actual, wanted);
    Err(Reported)
}

/// For `#[inlay(matches = …)]`, with the layout and the size of that type.
pub const fn check_matches<User: ShaderLayout>(
    name: &str,
    shader: TypeLayout,
    size: usize,
) -> Option<Report> {
    let mut report = Report::new();
    let result = compare::<User>(&mut report, name, shader, size);
    report.if_failed(result)
}

/// The size and alignment that the holders of a replaced struct allow for its replacement.
pub struct ReplacementRoom {
    /// The size of the struct that would have been generated.
    pub size: usize,
    /// The least distance to the next member in any holder, and the field that has it.
    pub room: Option<(usize, &'static str)>,
    /// The largest alignment that all its offsets allow.
    pub alignment: usize,
}

/// For `types: { Name: User }`. The bound is part of the proof that the structs around `User` are
/// `Pod`.
pub const fn check_replacement<User: ShaderLayout + bytemuck::Pod>(
    name: &str,
    shader: TypeLayout,
    fit: &ReplacementRoom,
) -> Option<Report> {
    let mut report = Report::new();
    if let TypeLayout::Struct(ours) = User::LAYOUT
        && let (None, Some(tail), TypeLayout::Struct(theirs)) =
            (tail(User::LAYOUT), tail(shader), shader)
    {
        let args = [
            Text(theirs.name),
            Text(theirs.source),
            Text(tail.display_name()),
            Text(ours.name),
        ];
        report
            .message
            .write("`{}` in {} ends in the array `{}`, which `{}` lacks", &args);
        let advice = "replace that array's element instead, or keep the header and use `#[inlay(matches = …)]`";
        report.message.help(advice, &[]);
        return Some(report);
    }
    if compare::<User>(&mut report, name, shader, fit.size).is_err() {
        return Some(report);
    }
    let (size, alignment) = (size_of::<User>(), align_of::<User>());
    if let Some((room, place)) = fit.room
        && size > room
    {
        let args = [Text(name), Number(size), Text(place), Number(room)];
        report
            .message
            .write("`{}` is {} bytes long, but `{}` has room for {}", &args);
        types::advise_on_size(&mut report.message, size, room);
        return Some(report);
    }
    if alignment > fit.alignment {
        let args = [Text(name), Number(alignment), Number(fit.alignment)];
        report.message.write(
            "`{}` is aligned to {} bytes, but a struct that holds it allows only {}",
            &args,
        );
        report.message.help(
            "use arrays for its most aligned fields, or `Unaligned<T>`",
            &[],
        );
        return Some(report);
    }
    None
}

const fn tail(layout: TypeLayout) -> Option<&'static Member> {
    match layout {
        TypeLayout::Struct(layout) => match layout.members.last() {
            Some(
                last @ Member {
                    layout: TypeLayout::Tail(..),
                    ..
                },
            ) => Some(last),
            _ => None,
        },
        _ => None,
    }
}

/// Makes rustc confirm a generated struct's offsets and size on the target.
#[track_caller]
pub const fn confirm<const N: usize>(actual: [usize; N], planned: [usize; N]) {
    each!(index, offset in &actual => assert!(
        *offset == planned[index],
        "rustc lays this struct out differently from the shader: does a feature change the alignment of a math type?"
    ));
}

/// The bytes that a `T` leaves of `room`. A `T` that is too long fails its own check.
pub const fn padding_after<T>(room: usize) -> usize {
    room.saturating_sub(size_of::<T>())
}
