//! The checks of `types:`.

use proc_macro2::Ident;
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;

use super::{Code, Emitter, Scope};
use crate::plan::{StructId, Ty};
use crate::report::on;

impl Emitter<'_> {
    /// Whether `types: { Camera: Camera }` names a type that is already called so in this scope.
    pub(super) fn is_users_own_name(&self, id: StructId, name: &str, scope: Scope) -> bool {
        let is_own = |index: usize| matches!(&self.options.types[index].ty, syn::Type::Path(ty) if ty.path.is_ident(name));
        scope.module.is_none() && !self.is_inside && self.plan[id].replacement.is_some_and(is_own)
    }

    /// All in one constant, which stops at its first failure: a type that does not fit would also
    /// fail the offsets of each struct around it.
    pub(super) fn check_replacements(&self, code: &mut Code) {
        if self.options.types.is_empty() {
            return;
        }
        let checks = self.plan.struct_ids().filter_map(|id| {
            let index = self.plan[id].replacement?;
            let span = on(self.options.types[index].ty.span());
            let name = self.options.types[index].ty.to_token_stream().to_string().replace(' ', "");
            let ty = Ident::new(&format!("__InlayType{index}"), span);
            let layout = Ident::new(&format!("__INLAY_LAYOUT_{}", id.0), span);
            let (size, alignment) = (self.plan[id].size as usize, self.plan[id].max_alignment as usize);
            let room = match self.least_room(id) {
                Some((room, place)) => quote!(__inlay::Some((#room, #place))),
                None => quote!(__inlay::None),
            };
            Some(quote_spanned! {span=>
                let fit = __inlay::Fit { size: #size, room: #room, alignment: #alignment };
                if let __inlay::Some(report) = __inlay::check_replacement::<#ty>(#name, #layout, &fit) {
                    report.fail();
                }
            })
        });
        code.tokens(quote!(const _: () = { #(#checks)* __inlay_confirm() };));
        put!(code, "const fn __inlay_confirm() {{");
        for id in self.plan.struct_ids().filter(|&id| self.is_defined(id)) {
            self.confirm(code, id, Scope::TOP);
        }
        put!(code, "}}");
    }

    fn least_room(&self, id: StructId) -> Option<(usize, String)> {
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
                        field.room as usize,
                        format!("{}::{}", self.plan[holder].home.name, field.name),
                    )
                })
            });
        places.min()
    }
}
