//! The traits of a generated struct.

use std::collections::HashMap;

use spirv_inlay_reflect::Scalar;

use super::code::commas;
use super::structs::real_fields;
use super::types::scalar;
use super::{Code, Emitter, Scope, ToRust};
use crate::indirect::command_named;
use crate::names::escape;
use crate::plan::{Field, Shape, ShapeId, StructId};

impl Emitter<'_> {
    pub(super) fn implement(&self, code: &mut Code, id: StructId, scope: Scope) {
        let planned = &self.plan[id];
        let name = self.path(id, scope);
        // `Pod` and `Element` are sound because every gap is a field of bytes, every field is plain
        // data, and `confirm` has rustc check the offsets and the size.
        put!(
            code,
            "unsafe impl __inlay::Zeroable for {name} {{}}\n\
             unsafe impl __inlay::Pod for {name} {{}}\n\
             impl __inlay::Copy for {name} {{}}\n\
             #[automatically_derived] impl __inlay::Clone for {name} {{ #[inline] fn clone(&self) -> Self {{ *self }} }}\n\
             impl __inlay::Default for {name} {{ #[inline] fn default() -> Self {{ __inlay::zeroed() }} }}\n\
             impl __inlay::PartialEq for {name} {{ #[inline] fn eq(&self, other: &Self) -> __inlay::bool {{ __inlay::equal(self, other) }} }}\n\
             impl __inlay::fmt::Debug for {name} {{ #[inline] fn fmt(&self, f: &mut __inlay::fmt::Formatter<'_>) -> __inlay::fmt::Result {{ __inlay::debug(self, f) }} }}"
        );
        if planned.is_before_gap {
            put!(
                code,
                "unsafe impl __inlay::Element for {name} {{ type Slot = [__inlay::u8; {}]; }}",
                planned.alignment
            );
        }
        if let Some(matrix) = planned.lost_matrix {
            put!(
                code,
                "#[diagnostic::do_not_recommend]\n\
                 impl<__InlayMatrix: __inlay::Columns<{}, {}, {}, {}>> __inlay::Accepts<__InlayMatrix> for {name} {{}}",
                scalar(matrix.scalar),
                matrix.rows,
                matrix.cols,
                matrix.gap()
            );
        }
        if let Some(range) = &planned.push_range {
            put!(
                code,
                "impl __inlay::PushBlock for {name} {{ const RANGE: __inlay::Range<__inlay::u32> = {}; }}",
                range.to_rust()
            );
        }
        if let Some((element, stride)) = self.plan.tail(id) {
            put!(
                code,
                "impl __inlay::Header<{}> for {name} {{}}\n\
                 impl {name} {{\n\
                 /// The block's size in bytes with `len` elements, or `usize::MAX` if that is more.\n\
                 #[must_use]\n\
                 pub const fn size_for(len: __inlay::usize) -> __inlay::usize {{ len.saturating_mul({stride}).saturating_add({}) }}\n\
                 }}",
                self.ty(element, scope),
                planned.size,
            );
        }
        if let Some(alignment) = planned.target_alignment {
            put!(
                code,
                "impl __inlay::AddressTarget for {name} {{ const ALIGNMENT: __inlay::u64 = {alignment}; }}"
            );
            if let (Some((element, _)), 0) = (self.plan.tail(id), planned.size) {
                put!(
                    code,
                    "impl __inlay::OnlyArray<{}> for {name} {{}}",
                    self.ty(element, scope)
                );
            }
        }
        if let Some(command) = self.command(id) {
            put!(
                code,
                "impl __inlay::indirect::{command} for {name} {{ const STRIDE: __inlay::u32 = {}; }}",
                planned.size
            );
        }
        self.implement_by_fields(code, id, &name);

        put!(code, "impl __inlay::Record for {name} {{");
        self.define_layout(code, "RECORD", id, scope);
        put!(code, "}}");
        if self.group.options.types.is_empty() {
            put!(code, "const _: () =");
            self.confirm(code, id, scope);
        }
    }

    /// The trait of the indirect command that the struct starts with.
    fn command(&self, id: StructId) -> Option<&'static str> {
        let fields = &self.plan[id].fields;
        let (command, scalars) = command_named(fields.iter().map(|field| &*field.name))?;
        let is_in_place = |((field, scalar), offset): ((&Field, Scalar), u64)| {
            field.offset == offset && self.plan.shapes[field.shape] == Shape::Scalar(scalar)
        };
        let mut members = fields.iter().zip(scalars).zip((0..).step_by(4));
        members.all(is_in_place).then_some(command)
    }

    /// Has rustc check the offsets and the size on the target, and the stride of a header's elements.
    pub(super) fn confirm(&self, code: &mut Code, id: StructId, scope: Scope) {
        /// rustc hashes the whole constant around an `offset_of!` for each one. In a struct with more
        /// fields than this, each offset gets a constant of its own.
        const MOST_PLAIN_OFFSETS: usize = 64;
        let (planned, name) = (&self.plan[id], self.path(id, scope));
        let offsets = real_fields(&planned.fields).map(|field| {
            let mut offset = format!("__inlay::offset_of!({name}, {})", escape(&field.name));
            if planned.fields.len() > MOST_PLAIN_OFFSETS {
                offset = format!(
                    "{{ const __INLAY_OFFSET: __inlay::usize = {offset}; __INLAY_OFFSET }}"
                );
            }
            (offset, field.offset)
        });
        let element = self
            .plan
            .tail(id)
            .map(|(element, stride)| (self.ty(element, scope), stride));
        let sizes = [(name.clone(), planned.size)].into_iter().chain(element);
        let sizes = sizes.map(|(ty, size)| (format!("__inlay::size_of::<{ty}>()"), size));
        let (actual, planned): (Vec<String>, Vec<u64>) = offsets.chain(sizes).unzip();
        put!(
            code,
            "__inlay::confirm([{}], {});",
            commas(actual),
            planned.to_rust()
        );
    }

    fn implement_by_fields(&self, code: &mut Code, id: StructId, name: &str) {
        let fields = real_fields(&self.plan[id].fields).map(|field| escape(&field.name));
        if self.group.derives.hash {
            put!(
                code,
                "impl __inlay::Hash for {name} {{\nfn hash<__InlayHasher: __inlay::Hasher>(&self, state: &mut __InlayHasher) {{"
            );
            fields
                .clone()
                .for_each(|field| put!(code, "__inlay::Hash::hash(&self.{field}, state);"));
            put!(code, "}}\n}}");
        }
        let orders = [
            (
                self.group.derives.partial_ord,
                "PartialOrd",
                "partial_cmp",
                "__inlay::Option<__inlay::Ordering>",
                "__inlay::Some(__inlay::Ordering::Equal)",
            ),
            (
                self.group.derives.ord,
                "Ord",
                "cmp",
                "__inlay::Ordering",
                "__inlay::Ordering::Equal",
            ),
        ];
        for (_, order, method, result, equal) in orders.into_iter().filter(|order| order.0) {
            put!(
                code,
                "impl __inlay::{order} for {name} {{\nfn {method}(&self, other: &Self) -> {result} {{"
            );
            for field in fields.clone() {
                put!(
                    code,
                    "match __inlay::{order}::{method}(&self.{field}, &other.{field}) {{ {equal} => {{}} unequal => return unequal }}"
                );
            }
            put!(code, "{equal}\n}}\n}}");
        }
    }

    /// Lets the structs of one shape, which differ only in their tail padding, stand in for each other.
    pub(super) fn convert_between_forms(&self, code: &mut Code) {
        /// The conversions grow with the square of this.
        const MOST_FORMS: usize = 8;
        let mut forms: HashMap<ShapeId, Vec<StructId>> = HashMap::new();
        for id in self.plan.struct_ids().filter(|&id| self.is_defined(id)) {
            let earlier = forms.entry(self.plan[id].shape).or_default();
            for &other in earlier.iter().take(MOST_FORMS) {
                let [a, b] = [id, other].map(|id| self.path(id, Scope::TOP));
                for (from, to) in [(&a, &b), (&b, &a)] {
                    let body = format!("(value: {from}) -> Self {{ __inlay::recast(&value) }}");
                    put!(
                        code,
                        "impl __inlay::From<{from}> for {to} {{ #[inline] fn from{body} }}"
                    );
                    put!(
                        code,
                        "impl __inlay::Pack<{from}> for {to} {{ #[inline] fn pack{body} }}"
                    );
                }
            }
            earlier.push(id);
        }
    }
}
