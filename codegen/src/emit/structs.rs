//! The definition of a struct, and the aliases for it.

use std::collections::HashSet;

use super::code::commas;
use super::{Code, Emitter, Scope, ToRust};
use crate::dialect::Dialect;
use crate::names::escape;
use crate::plan::{Field, NamedType, StructId, Ty, TypeName};
use crate::text::code_span;

/// Lets rustdoc find an item by the shader's spelling. It refuses some spellings as aliases.
pub(super) fn doc_alias(code: &mut Code, spelled: Option<&str>, name: &str) {
    if let Some(spelled) = spelled.filter(|spelled| *spelled != name && !spelled.is_empty())
        && spelled
            .chars()
            .all(|c| c.is_ascii_graphic() && c != '"' && c != '\'')
    {
        put!(code, "#[doc(alias = {})]", spelled.to_rust());
    }
}

/// For the struct that comes next: shaders often have members named like padding.
fn allow_underscores(code: &mut Code, fields: &[Field]) {
    if fields.iter().any(|field| field.name.starts_with('_')) {
        put!(code, "#[allow(clippy::pub_underscore_fields)]");
    }
}

/// The members that have a field.
pub(super) fn real_fields(fields: &[Field]) -> impl Iterator<Item = &Field> + Clone {
    fields
        .iter()
        .filter(|field| !matches!(field.ty, Ty::Tail { .. }))
}

impl Emitter<'_> {
    /// Defines a type, or gives it its name here if it is defined elsewhere.
    pub(super) fn name_type(&self, code: &mut Code, named: &TypeName, scope: Scope) {
        let name = escape(&named.name);
        let is_home = |id: StructId| {
            self.plan[id].home.name == named.name && self.home(id).module == scope.module
        };
        match named.meaning {
            NamedType::Struct(id) if self.is_defined(id) && is_home(id) => {
                self.define_struct(code, id, scope);
                self.implement(code, id, scope);
            }
            NamedType::Struct(id)
                if self.omits_structs() && self.plan[id].replacement.is_none() => {}
            NamedType::Struct(id) if self.is_users_own_name(id, &named.name, scope) => {}
            NamedType::Struct(id) => {
                put!(
                    code,
                    "\n/// The struct {} of the shader.",
                    code_span(&self.spelled(self.plan[id].shape, Dialect::Other))
                );
                put!(code, "pub type {name} = {};", self.path(id, scope));
            }
            NamedType::Element(header) => {
                let Some((element, stride)) =
                    self.plan.tail(header).filter(|_| !self.omits_structs())
                else {
                    return;
                };
                put!(
                    code,
                    "\n/// An element of the array after `{}`: {stride} bytes.",
                    self.plan[header].home.name
                );
                put!(code, "pub type {name} = {};", self.ty(element, scope));
            }
        }
    }

    fn define_struct(&self, code: &mut Code, id: StructId, scope: Scope) {
        let planned = &self.plan[id];
        self.document(code, id);
        allow_underscores(code, &planned.fields);
        if !self.group.derives.paths.is_empty() {
            let path = |index: usize| self.path_of(&format!("__InlayDerive{index}"), None, scope);
            put!(
                code,
                "#[derive({})]",
                commas((0..self.group.derives.paths.len()).map(path))
            );
        }
        put!(
            code,
            "#[repr(C)]\npub struct {} {{",
            escape(&planned.home.name)
        );

        let taken: HashSet<&str> = planned.fields.iter().map(|field| &*field.name).collect();
        let mut pad_names = (0..)
            .map(|number: usize| format!("_pad{number}"))
            .filter(|name| !taken.contains(&**name));
        let mut pad = |code: &mut Code, len: &dyn std::fmt::Display| {
            if self.group.derives.serde.is_some() {
                put!(code, "#[serde(skip, default = \"__inlay::zeroed\")]");
            }
            put!(
                code,
                "#[doc(hidden)] pub {}: [__inlay::u8; {len}],",
                pad_names.next().unwrap_or_default()
            );
        };
        let start = planned
            .fields
            .first()
            .map_or(planned.size, |first| first.offset);
        if start > 0 {
            pad(code, &start);
        }
        for field in real_fields(&planned.fields) {
            self.define_field(code, id, field, scope);
            match field.ty {
                // Only rustc knows how much of the tail padding the user's type includes.
                Ty::Struct(held)
                    if self.plan[held].replacement.is_some()
                        && field.room > self.plan.shapes.metrics(field.shape).extent =>
                {
                    pad(
                        code,
                        &format_args!(
                            "__inlay::padding_after::<{}>({})",
                            self.path(held, scope),
                            field.room
                        ),
                    );
                }
                _ if field.room > field.size => pad(code, &(field.room - field.size)),
                _ => {}
            }
        }
        put!(code, "}}");
    }

    fn define_field(&self, code: &mut Code, id: StructId, field: &Field, scope: Scope) {
        let dialect = self.shaders[self.plan[id].home.shader].dialect;
        put!(
            code,
            "/// {} at byte {}.",
            code_span(&self.spelled(field.shape, dialect)),
            field.offset
        );
        doc_alias(code, field.member.as_deref(), &field.name);
        if self.group.derives.serde.is_some() && field.ty.layers().any(Ty::is_long_array) {
            let twin = self.serde_twin(&field.ty, scope);
            put!(
                code,
                "#[serde(serialize_with = \"__inlay::serialize_as::<{twin}, _, _>\")]"
            );
            put!(
                code,
                "#[serde(deserialize_with = \"__inlay::deserialize_as::<{twin}, _, _>\")]"
            );
        }
        put!(
            code,
            "pub {}: {},",
            escape(&field.name),
            self.ty(&field.ty, scope)
        );
    }

    fn document(&self, code: &mut Code, id: StructId) {
        let planned = &self.plan[id];
        let shader = self.shaders[planned.home.shader];
        let spelled = self.spelled(planned.shape, shader.dialect);
        let (name, source, size) = (code_span(&spelled), code_span(&shader.label), planned.size);
        match (self.plan.tail(id), &planned.push_range) {
            (Some((_, stride)), _) => put!(
                code,
                "\n/// The header of {name} in {source}: {size} bytes, then elements of {stride}."
            ),
            (_, Some(range)) => put!(
                code,
                "\n/// The push constants {name} in {source}: bytes {}.",
                range.to_rust()
            ),
            _ => put!(code, "\n/// {name} in {source}: {size} bytes."),
        }
        put!(
            code,
            "///\n/// | Member | Type | Offset |\n/// |---|---|--:|"
        );
        for field in &planned.fields {
            let member = code_span(field.member.as_deref().unwrap_or(&field.name));
            put!(
                code,
                "/// | {member} | {} | {} |",
                code_span(&self.spelled(field.shape, shader.dialect)),
                field.offset
            );
        }
        let declared = self
            .plan
            .shapes
            .as_struct(planned.shape)
            .and_then(|shape| shape.name.as_deref());
        doc_alias(code, declared, &planned.home.name);
    }
}
