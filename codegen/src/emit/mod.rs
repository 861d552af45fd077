//! From a plan to Rust. Nothing here can fail, and nothing here chooses a type.
//!
//! The code names everything through `__inlay`, the runtime's private module, so that neither the
//! user's items nor the shader's can change its meaning.

#[macro_use]
mod code;
mod bindings;
mod entries;
mod impls;
mod layout;
mod module;
mod replacements;
mod specialization;
mod spelling;
mod structs;
mod types;

pub(crate) use code::Code;

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use syn::ext::IdentExt;

use crate::derives::Derives;
use crate::options::RustOptions;
use crate::plan::{Plan, StructId};
use crate::shader::{Dependencies, Shader};
use crate::text::code_span;

#[derive(Clone, Copy)]
pub(crate) struct Emitter<'a> {
    plan: &'a Plan,
    shaders: &'a [&'a Shader],
    options: &'a RustOptions,
    derives: &'a Derives,
    /// Each shader's module. Without any, there is one shader, and all stands together.
    modules: &'a [Ident],
    /// All stands in a module, and not where the macro does.
    is_inside: bool,
}

/// Where a piece of code stands.
#[derive(Clone, Copy)]
struct Scope {
    /// In this shader's module, or else beside the modules.
    module: Option<usize>,
    /// One level further in, as in `bindings`.
    is_nested: bool,
}

impl Scope {
    const TOP: Self = Self {
        module: None,
        is_nested: false,
    };
}

pub(crate) fn import_runtime(runtime: &TokenStream) -> Code {
    let mut code = Code::default();
    code.tokens(quote!(use #runtime::__private as __inlay;));
    // In a function's body, `entry` and `bindings` would see the enclosing module's items, which
    // may be those of another shader. The name leads rustc's errors there, and where a module has
    // two invocations.
    let marker = "__EachShaderMacroNeedsAModuleOfItsOwn";
    put!(
        code,
        "struct {marker} {{}}\nuse self::{marker} as __InlayHere;\nconst _: __InlayHere = {marker} {{}};"
    );
    code
}

/// Makes rustc tell cargo what the expansion depends on.
pub(crate) fn track(dependencies: &Dependencies) -> Code {
    let mut code = Code::default();
    put!(code, "const _: () = {{");
    for file in dependencies.files.iter().filter_map(|file| file.to_str()) {
        put!(code, "_ = ::core::include_bytes!({file:?});");
    }
    for variable in &dependencies.variables {
        put!(code, "_ = ::core::option_env!({variable:?});");
    }
    put!(code, "}};");
    code
}

impl<'a> Emitter<'a> {
    pub fn new(
        plan: &'a Plan,
        shaders: &'a [&'a Shader],
        options: &'a RustOptions,
        derives: &'a Derives,
    ) -> Self {
        Self {
            plan,
            shaders,
            options,
            derives,
            modules: &[],
            is_inside: false,
        }
    }

    /// Everything, where the macro stands. Each shader goes into its module, if there are any.
    pub fn emit(self, modules: &'a [Ident]) -> Code {
        let mut code = Code::default();
        self.import_users_items(&mut code, "__Inlay");
        Self { modules, ..self }.emit_items(&mut code);
        code
    }

    /// Everything, inside `module`.
    pub fn emit_inside(self, module: &Ident) -> Code {
        let (mut code, mut body) = (Code::default(), Code::default());
        let prefix = format!("__Inlay_{}_", module.unraw());
        self.import_users_items(&mut code, &prefix);
        put!(body, "use super::__inlay;");
        for (kind, count) in [
            ("Type", self.options.types.len()),
            ("Derive", self.derives.paths.len()),
        ] {
            (0..count).for_each(|index| {
                put!(
                    body,
                    "use super::{prefix}{kind}{index} as __Inlay{kind}{index};"
                )
            });
        }
        Self {
            is_inside: true,
            ..self
        }
        .emit_items(&mut body);
        self.wrap_shader(&mut code, 0, module, body);
        code
    }

    /// The user's paths hold only where the macro stands, so they get names there.
    fn import_users_items(&self, code: &mut Code, prefix: &str) {
        let name = |kind: &str, index: usize| {
            Ident::new(&format!("{prefix}{kind}{index}"), Span::call_site())
        };
        for (index, replacement) in self.options.types.iter().enumerate() {
            let (name, ty) = (name("Type", index), &replacement.ty);
            code.tokens(quote!(type #name = #ty;));
        }
        for (index, path) in self.derives.paths.iter().enumerate() {
            let name = name("Derive", index);
            code.tokens(quote!(use #path as #name;));
        }
    }

    fn emit_items(&self, code: &mut Code) {
        for named in &self.plan.shared {
            self.name_type(code, named, Scope::TOP);
        }
        if self.modules.is_empty() {
            self.emit_shader(code, 0);
        }
        for (shader, module) in self.modules.iter().enumerate() {
            let mut body = Code::default();
            put!(body, "use super::__inlay;");
            self.emit_shader(&mut body, shader);
            self.wrap_shader(code, shader, module, body);
        }
        for id in self.plan.struct_ids().filter(|&id| !self.is_defined(id)) {
            self.define_layout(code, &format!("__INLAY_LAYOUT_{}", id.0), id, Scope::TOP);
        }
        self.convert_between_forms(code);
        self.check_replacements(code);
    }

    fn wrap_shader(&self, code: &mut Code, shader: usize, module: &Ident, body: Code) {
        put!(
            code,
            "\n/// The Rust side of {}.",
            code_span(&self.shaders[shader].label)
        );
        code.module(module, body);
    }

    fn emit_shader(&self, code: &mut Code, shader: usize) {
        let planned = &self.plan.shaders[shader];
        let fingerprint = module::fingerprint(self.shaders[shader]);
        module::define_module(
            code,
            self.shaders[shader],
            &planned.specialization,
            fingerprint,
        );
        for named in &planned.types {
            self.name_type(code, named, self.scope_of(shader));
        }
        self.define_specialization(code, shader);
        self.define_bindings(code, shader, fingerprint);
        self.define_entries(code, shader);
    }

    fn scope_of(&self, shader: usize) -> Scope {
        Scope {
            module: Some(shader).filter(|_| !self.modules.is_empty()),
            is_nested: false,
        }
    }

    /// Where a struct is defined.
    fn home(&self, id: StructId) -> Scope {
        let home = &self.plan[id].home;
        if home.is_shared {
            Scope::TOP
        } else {
            self.scope_of(home.shader)
        }
    }

    fn omits_structs(&self) -> bool {
        self.options.generate_structs == Some(false)
    }

    /// Whether the struct is generated. If not, its layout still is.
    fn is_defined(&self, id: StructId) -> bool {
        !self.omits_structs() && self.plan[id].replacement.is_none()
    }
}
