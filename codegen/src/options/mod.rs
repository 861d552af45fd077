//! The options of a `shader!`.

mod define;
mod lines;
mod parse;
mod request;
mod values;
mod variants;

pub(crate) use parse::parse;

use std::rc::Rc;

use spirv_inlay_compile::{
    BlockLayout, CompilerName, Language, Optimize, RegisterClass, Request, Source, SpirvVersion,
    Stage, VulkanVersion,
};

use crate::names::Style;
use crate::tokens::Given;
use crate::variants::Family;

pub(crate) struct Invocation {
    /// The path of the runtime crate.
    pub runtime: Given<String>,
    /// The options as they are written.
    pub text: String,
    pub options: Options,
    /// The members of `shaders:`, each with only the options that it gives itself.
    pub shaders: Vec<(Given<String>, Options)>,
}

#[derive(Clone, Default)]
pub(crate) struct Options {
    pub compile: CompileOptions,
    pub rust: RustOptions,
    pub dump: Option<bool>,
}

/// The options that decide what a compiler is asked.
#[derive(Clone, Default)]
pub(crate) struct CompileOptions {
    /// A request with only the source, and the Rust file that names it.
    pub source: Option<Given<Request>>,
    pub root_path_env: Option<Given<String>>,
    pub stage: Option<Given<Stage>>,
    pub language: Option<Given<Language>>,
    pub entry: Option<Given<String>>,
    pub include: Vec<Given<String>>,
    pub packages: Vec<Given<(String, String)>>,
    pub define: Vec<Given<(String, Option<String>)>>,
    pub vulkan_version: Option<Given<VulkanVersion>>,
    pub spirv_version: Option<Given<SpirvVersion>>,
    pub optimize: Option<Given<Optimize>>,
    pub debug: Option<bool>,
    pub strip: Option<bool>,
    pub warnings: Option<bool>,
    pub compiler: Option<Given<CompilerName>>,
    pub register_shift: Option<Given<Vec<(RegisterClass, u32)>>>,
    pub consts: Vec<Given<String>>,
    pub structs: Vec<Given<(String, BlockLayout)>>,
    pub variants: Option<Rc<Family>>,
}

/// The value of `math:`.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Math {
    #[default]
    Std,
    /// With its feature.
    Glam(&'static str),
    Nalgebra(&'static str),
    Mint,
}

/// The options that shape the structs. Shaders share structs only if they share these.
#[derive(Clone, Default)]
pub(crate) struct RustOptions {
    pub math: Option<Given<Math>>,
    pub style: Option<Style>,
    pub generate_structs: Option<bool>,
    pub derives: Vec<Given<String>>,
    pub types: Vec<Replacement>,
}

/// One item of `types:`.
#[derive(Clone)]
pub(crate) struct Replacement {
    pub name: Given<String>,
    pub ty: Given<String>,
}

impl Invocation {
    /// For each shader, its own options over the outer ones.
    pub fn compile_options(&self) -> Vec<CompileOptions> {
        let outer = &self.options.compile;
        if self.shaders.is_empty() {
            return vec![outer.clone()];
        }
        self.shaders
            .iter()
            .map(|(_, own)| own.compile.clone().or(outer))
            .collect()
    }

    pub fn dumps(&self) -> bool {
        let inner = self.shaders.iter().map(|(_, own)| own);
        inner
            .chain([&self.options])
            .any(|own| own.dump == Some(true))
    }
}

impl CompileOptions {
    pub fn is_header(&self) -> bool {
        (self.source.as_ref()).is_some_and(|given| matches!(given.value.source, Source::Header(_)))
    }

    pub fn variant_count(&self) -> usize {
        self.variants.as_ref().map_or(1, |family| family.len())
    }

    /// With the defines of the variant at `index`.
    pub fn of_variant(&self, index: usize) -> Self {
        let mut own = self.clone();
        for (dimension, _, text) in self.variants.iter().flat_map(|it| it.defined(index)) {
            let value = (dimension.name.clone(), Some(text.to_owned()));
            own.define.push(Given {
                value,
                token: dimension.token,
            });
        }
        own
    }

    /// With `outer` for all that is not given. Lists are joined.
    pub fn or(mut self, outer: &Self) -> Self {
        let outer = outer.clone();
        let is_kept = |define: &Given<(String, Option<String>)>| {
            self.define.iter().all(|own| own.value.0 != define.value.0)
        };
        let mut define: Vec<_> = outer.define.into_iter().filter(is_kept).collect();
        define.append(&mut self.define);
        self.include.extend(outer.include);
        let mut packages = outer.packages;
        packages.retain(|it| self.packages.iter().all(|own| own.value.0 != it.value.0));
        packages.append(&mut self.packages);
        self.consts.extend(outer.consts);
        let is_new = |listed: &Given<(String, BlockLayout)>| {
            self.structs.iter().all(|own| own.value.0 != listed.value.0)
        };
        let mut structs: Vec<_> = outer.structs.into_iter().filter(is_new).collect();
        structs.append(&mut self.structs);
        Self {
            source: self.source.or(outer.source),
            root_path_env: self.root_path_env.or(outer.root_path_env),
            stage: self.stage.or(outer.stage),
            language: self.language.or(outer.language),
            entry: self.entry.or(outer.entry),
            include: self.include,
            packages,
            define,
            vulkan_version: self.vulkan_version.or(outer.vulkan_version),
            spirv_version: self.spirv_version.or(outer.spirv_version),
            optimize: self.optimize.or(outer.optimize),
            debug: self.debug.or(outer.debug),
            strip: self.strip.or(outer.strip),
            warnings: self.warnings.or(outer.warnings),
            compiler: self.compiler.or(outer.compiler),
            register_shift: self.register_shift.or(outer.register_shift),
            consts: self.consts,
            structs,
            variants: self.variants.or(outer.variants),
        }
    }
}

impl RustOptions {
    pub fn is_empty(&self) -> bool {
        let has_choice =
            self.math.is_some() || self.style.is_some() || self.generate_structs.is_some();
        !has_choice && self.derives.is_empty() && self.types.is_empty()
    }

    /// With `outer` for all that is not given. Lists are joined.
    pub fn or(mut self, outer: &Self) -> Self {
        let is_kept = |replacement: &&Replacement| {
            self.types
                .iter()
                .all(|own| own.name.value != replacement.name.value)
        };
        let inherited: Vec<Replacement> = outer.types.iter().filter(is_kept).cloned().collect();
        self.types.extend(inherited);
        self.derives.extend(outer.derives.iter().cloned());
        Self {
            math: self.math.or(outer.math),
            style: self.style.or(outer.style),
            generate_structs: self.generate_structs.or(outer.generate_structs),
            ..self
        }
    }
}
