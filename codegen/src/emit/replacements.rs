//! The checks of `types:`.

use super::{Code, Emitter, Scope, ToRust};
use crate::group::Modules;
use crate::plan::{StructId, Ty};

impl Emitter<'_> {
    /// Whether `types: { Camera: Camera }` names a type that is already called so in this scope.
    pub(super) fn is_users_own_name(&self, id: StructId, name: &str, scope: Scope) -> bool {
        let is_own = |index: usize| self.group.options.types[index].ty.value == name;
        let is_at_macro = scope.module.is_none() && !matches!(self.group.modules, Modules::One(_));
        is_at_macro && self.plan[id].replacement.is_some_and(is_own)
    }

    /// All in one constant, which stops at its first failure: a type that does not fit would also
    /// fail the offsets of each struct around it.
    pub(super) fn check_replacements(&self, code: &mut Code) {
        if self.group.options.types.is_empty() {
            return;
        }
        let mut checks = Code::default();
        for id in self.plan.struct_ids() {
            let Some(index) = self.plan[id].replacement else {
                continue;
            };
            let (ty, size, alignment) = (
                &self.group.options.types[index].ty,
                self.plan[id].size,
                self.plan[id].max_alignment,
            );
            let (name, room) = (
                ty.value.replace(' ', "").to_rust(),
                self.least_room(id).to_rust(),
            );
            let check = format!(
                "let room = __inlay::ReplacementRoom {{ size: {size}, room: {room}, alignment: {alignment} }};\n\
                 if let __inlay::Some(report) = __inlay::check_replacement::<__InlayType{index}>({name}, __INLAY_LAYOUT_{}, &room) {{ report.fail(); }}\n",
                id.0
            );
            checks.located(check, ty.token);
        }
        put!(checks, "__inlay_confirm()");
        put!(code, "const _: () =");
        code.braces(checks);
        put!(code, ";");
        put!(code, "const fn __inlay_confirm() {{");
        for id in self.plan.struct_ids().filter(|&id| self.is_defined(id)) {
            self.confirm(code, id, Scope::TOP);
        }
        put!(code, "}}");
    }

    fn least_room(&self, id: StructId) -> Option<(u64, String)> {
        let places = self
            .plan
            .struct_ids()
            .filter(|&holder| self.is_defined(holder))
            .flat_map(|holder| {
                let fields = self.plan[holder]
                    .fields
                    .iter()
                    .filter(|field| matches!(field.ty, Ty::Struct(held) if held == id));
                fields.map(move |field| {
                    (
                        field.room,
                        format!("{}::{}", self.plan[holder].home.name, field.name),
                    )
                })
            });
        places.min()
    }
}
