//! The mistakes, and the harmless edits, that a struct can suffer.
//!
//! Where it can, a mutation keeps all other fields in place, so that it has to be caught by itself.

use fastrand::Rng;

use crate::model::{Field, Type, WORD};

/// Edits the field at an index of a struct, or finds that it does not apply there.
type Mutation = fn(&mut Vec<Field>, usize) -> Option<()>;

pub const MUTATIONS: [(&str, Mutation); 16] = [
    ("none", |_, _| Some(())),
    ("scalar type", |fields, at| {
        retype(fields, at, |ty| {
            match ty {
                Type::Scalar(name) => *name = if *name == "f32" { "u32" } else { "f32" },
                _ => return false,
            }
            true
        })
    }),
    ("signedness", |fields, at| {
        retype(fields, at, |ty| {
            match ty {
                Type::Scalar(name @ "i32") => *name = "u32",
                Type::Scalar(name @ "u32") => *name = "i32",
                _ => return false,
            }
            true
        })
    }),
    ("shorter", |fields, at| {
        retype(fields, at, |ty| {
            match ty {
                Type::Array { len, .. } => *len -= 1,
                _ => return false,
            }
            true
        })
    }),
    ("longer", |fields, at| {
        retype(fields, at, |ty| {
            match ty {
                Type::Array { len, .. } => *len += 1,
                _ => return false,
            }
            true
        })
    }),
    ("array stride", |fields, at| {
        retype(fields, at, |ty| {
            match ty {
                Type::Array { gap: gap @ 1.., .. } => *gap -= 1,
                _ => return false,
            }
            true
        })
    }),
    ("matrix stride", |fields, at| {
        retype(fields, at, |ty| {
            match ty {
                Type::Matrix { gap, .. } => *gap = usize::from(*gap == 0),
                _ => return false,
            }
            true
        })
    }),
    ("matrix order", |fields, at| {
        retype(fields, at, |ty| {
            match ty {
                Type::Matrix { is_row_major, .. } => *is_row_major ^= true,
                _ => return false,
            }
            true
        })
    }),
    ("missing field", |fields, at| {
        member(fields, at)?.name.insert(0, '_');
        Some(())
    }),
    ("extra field", |fields, at| {
        padding(fields, at)?.name = "extra".to_owned();
        Some(())
    }),
    ("swapped fields", |fields, at| {
        (at > 0).then(|| fields.swap(at - 1, at))
    }),
    ("swapped names", |fields, at| {
        let name = member(fields, at)?.name.clone();
        let other = fields[..at].iter_mut().rfind(|field| !field.is_padding())?;
        fields[at].name = std::mem::replace(&mut other.name, name);
        Some(())
    }),
    ("more padding", |fields, at| {
        fields.insert(at + 1, Field::padding("_more".to_owned(), 1));
        Some(())
    }),
    ("less padding", |fields, at| {
        padding(fields, at)?;
        fields.remove(at);
        Some(())
    }),
    ("padding's type", |fields, at| {
        let field = padding(fields, at)?;
        field.ty = Type::array(Type::Scalar("f32"), field.ty.size() / WORD);
        Some(())
    }),
    ("name's case", |fields, at| {
        let field = member(fields, at)?;
        field.name = field.name.replace("value", "Value_");
        Some(())
    }),
];

/// Applies `mutation` to one of the fields, at any depth, that it applies to.
pub fn somewhere(correct: &Type, mutation: Mutation, random: &mut Rng) -> Option<Type> {
    let attempt = |_| {
        let mut mutant = correct.clone();
        let mut fields = fields_of(&mut mutant)?;
        loop {
            let at = random.usize(..fields.len());
            if fields_of(&mut fields[at].ty).is_none() || random.usize(..4) == 0 {
                mutation(fields, at)?;
                return Some(mutant);
            }
            fields = fields_of(&mut fields[at].ty)?;
        }
    };
    (0..100).find_map(attempt)
}

fn fields_of(ty: &mut Type) -> Option<&mut Vec<Field>> {
    match ty {
        Type::Struct(_, fields) => Some(fields),
        Type::Array { element, .. } => fields_of(element),
        _ => None,
    }
}

fn member(fields: &mut [Field], at: usize) -> Option<&mut Field> {
    Some(&mut fields[at]).filter(|field| !field.is_padding())
}

fn padding(fields: &mut [Field], at: usize) -> Option<&mut Field> {
    Some(&mut fields[at]).filter(|field| field.is_padding())
}

/// Edits the outermost layer of a member's type that `edit` applies to. The padding behind the
/// member makes up for a change in size, as far as there is any.
fn retype(fields: &mut Vec<Field>, at: usize, edit: fn(&mut Type) -> bool) -> Option<()> {
    let mut room = fields[at].ty.size();
    let mut layer = &mut member(fields, at)?.ty;
    while !edit(layer) {
        let Type::Array { element, .. } = layer else {
            return None;
        };
        layer = element;
    }
    if fields.get(at + 1).is_some_and(Field::is_padding) {
        room += fields.remove(at + 1).ty.size();
    }
    let words = room.saturating_sub(fields[at].ty.size()) / WORD;
    fields.insert(at + 1, Field::padding("_rest".to_owned(), words));
    Some(())
}
