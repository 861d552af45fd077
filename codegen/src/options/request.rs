//! Turns options into a compile request, and finds the option that a compile error is about.

use spirv_inlay_compile::{Blame, Request};

use super::CompileOptions;
use crate::Host;
use crate::report::Report;
use crate::text::printable;
use crate::tokens::{Given, Token};

impl CompileOptions {
    pub fn request(&self, host: &Host, report: &mut Report<Token>) -> Option<Request> {
        let mut root = None;
        if let Some(Given { value: name, token }) = &self.root_path_env {
            let is_name = !name.is_empty() && !name.contains(['=', '\0']);
            match is_name.then(|| (host.variable)(name)).flatten() {
                Some(folder) => root = Some((name.clone(), folder.into())),
                None => report.error(*token, unset(name)),
            }
        }
        Some(Request {
            root,
            stage: value(&self.stage),
            language: value(&self.language),
            entry: value(&self.entry),
            include_dirs: values(&self.include),
            packages: values(&self.packages),
            defines: values(&self.define),
            vulkan_version: value(&self.vulkan_version),
            spirv_version: value(&self.spirv_version),
            optimize: value(&self.optimize),
            debug: self.debug == Some(true),
            compiler: value(&self.compiler),
            register_shift: value(&self.register_shift).unwrap_or_default(),
            constants: values(&self.consts),
            structs: values(&self.structs),
            ..value(&self.source)?
        })
    }

    /// The token of that option, or of the source if the option was not given.
    pub fn token_of(&self, blame: Blame) -> Token {
        let own = match blame {
            Blame::Source => None,
            Blame::Stage => token(self.stage.as_ref()),
            Blame::Language => token(self.language.as_ref()),
            Blame::Entry => token(self.entry.as_ref()),
            Blame::IncludeDir(index) => token(self.include.get(index)),
            Blame::Package(index) => token(self.packages.get(index)),
            Blame::Define(index) => token(self.define.get(index)),
            Blame::VulkanVersion => token(self.vulkan_version.as_ref()),
            Blame::SpirvVersion => token(self.spirv_version.as_ref()),
            Blame::Optimize => token(self.optimize.as_ref()),
            Blame::Compiler => token(self.compiler.as_ref()),
            Blame::RegisterShift => token(self.register_shift.as_ref()),
            Blame::Constant(index) => token(self.consts.get(index)),
            Blame::Struct(index) => token(self.structs.get(index)),
        };
        own.or(token(self.source.as_ref())).unwrap_or_default()
    }
}

fn value<T: Clone>(given: &Option<Given<T>>) -> Option<T> {
    given.as_ref().map(|given| given.value.clone())
}

fn values<T: Clone>(list: &[Given<T>]) -> Vec<T> {
    list.iter().map(|given| given.value.clone()).collect()
}

fn token<T>(given: Option<&Given<T>>) -> Option<Token> {
    given.map(|given| given.token)
}

fn unset(name: &str) -> String {
    let help = match name {
        "OUT_DIR" => "cargo sets it only for a crate that has a build script",
        _ => "set it for cargo, or in the `[env]` table of `.cargo/config.toml`",
    };
    format!(
        "the environment variable `{}` is not set\nhelp: {help}",
        printable(name)
    )
}
