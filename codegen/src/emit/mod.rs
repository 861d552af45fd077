//! From a plan to Rust. Nothing here can fail, and nothing here chooses a type.
//!
//! The code names everything through `__inlay`, the runtime's private module, so that neither the
//! user's items nor the shader's can change its meaning.

#[macro_use]
mod code;
mod bindings;
mod cached;
mod constants;
mod entries;
mod family;
mod impls;
mod layout;
mod module;
mod replacements;
mod specialization;
mod spelling;
mod structs;
mod types;
mod values;

pub(crate) use code::Code;
pub(crate) use family::define_shared_family;

use crate::group::{Group, Modules};
use crate::load::Dependencies;
use crate::plan::{Plan, StructId};
use crate::shader::Shader;
use crate::text::code_span;
use crate::tokens::Given;
use values::ToRust;

pub(crate) struct Emitter<'a> {
    plan: &'a Plan,
    group: &'a Group<'a>,
    shaders: &'a [&'a Shader],
    /// Each shader's module, where there are shared structs beside them.
    modules: &'a [Given<String>],
}

/// The Rust module that a piece of code goes into.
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

pub(crate) fn import_runtime(runtime: &Given<String>) -> Code {
    let mut code = Code::default();
    code.splice("use ", runtime, "::__private as __inlay;\n");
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

/// Makes rustc report the files and variables to cargo, so that a change rebuilds the crate.
pub(crate) fn track(dependencies: &Dependencies) -> Code {
    let mut code = Code::default();
    put!(code, "const _: () = {{");
    for file in dependencies.files.iter().filter_map(|file| file.to_str()) {
        put!(code, "_ = ::core::include_bytes!({});", file.to_rust());
    }
    for variable in &dependencies.variables {
        put!(code, "_ = ::core::option_env!({});", variable.to_rust());
    }
    put!(code, "}};");
    code
}

impl<'a> Emitter<'a> {
    pub fn new(plan: &'a Plan, group: &'a Group<'a>) -> Self {
        let modules = match &group.modules {
            Modules::Each(modules) => &modules[..],
            _ => &[],
        };
        Self {
            plan,
            group,
            shaders: &group.shaders,
            modules,
        }
    }

    pub fn emit(&self) -> Code {
        let mut code = Code::default();
        let Modules::One(module) = &self.group.modules else {
            self.import_users_items(&mut code, "__Inlay");
            self.emit_items(&mut code);
            return code;
        };
        let (prefix, mut body) = (format!("__Inlay_{}_", module.value), Code::default());
        put!(body, "use super::__inlay;");
        for name in self.import_users_items(&mut code, &prefix) {
            put!(body, "use super::{prefix}{name} as __Inlay{name};");
        }
        self.emit_items(&mut body);
        self.wrap_shader(&mut code, 0, module, body);
        code
    }

    /// The user's paths resolve only where the macro stands, so they get aliases there. Returns the
    /// aliases without `prefix`.
    fn import_users_items(&self, code: &mut Code, prefix: &str) -> Vec<String> {
        let mut names = Vec::new();
        for (index, replacement) in self.group.options.types.iter().enumerate() {
            code.splice(
                &format!("type {prefix}Type{index} = "),
                &replacement.ty,
                ";\n",
            );
            names.push(format!("Type{index}"));
        }
        for (index, path) in self.group.derives.paths.iter().enumerate() {
            code.splice("use ", path, &format!(" as {prefix}Derive{index};\n"));
            names.push(format!("Derive{index}"));
        }
        names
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
        self.define_addresses(code);
        self.convert_between_forms(code);
        self.check_replacements(code);
    }

    fn wrap_shader(&self, code: &mut Code, shader: usize, module: &Given<String>, body: Code) {
        put!(
            code,
            "\n/// The Rust side of {}.",
            code_span(&self.shaders[shader].label)
        );
        code.splice("pub mod ", module, " ");
        code.braces(body);
    }

    fn emit_shader(&self, code: &mut Code, shader: usize) {
        let planned = &self.plan.shaders[shader];
        let fingerprint = module::fingerprint(self.shaders[shader]);
        let has_module = self.shaders[shader].header.is_none();
        if has_module {
            module::define_module(
                code,
                self.shaders[shader],
                &planned.specialization,
                fingerprint,
            );
        }
        let own = self.shaders[shader];
        if let (Some(recipe), true) = (
            &own.recipe,
            !has_module || own.constants.is_some() || !own.listed.is_empty(),
        ) {
            put!(code, "__inlay::exporter!({});", recipe.to_rust());
        }
        for named in &planned.types {
            self.name_type(code, named, self.scope_of(shader));
        }
        self.define_family(code, shader);
        self.define_specialization(code, shader);
        self.define_bindings(code, shader, fingerprint);
        self.define_constants(code, shader);
        if has_module {
            self.define_entries(code, shader);
        }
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
        self.group.options.generate_structs == Some(false)
    }

    /// Whether the struct is generated. If not, its layout still is.
    fn is_defined(&self, id: StructId) -> bool {
        !self.omits_structs() && self.plan[id].replacement.is_none()
    }
}
