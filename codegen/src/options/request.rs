//! From options to what the compiler is asked, and from its errors back to their tokens.

use proc_macro2::Span;
use spirv_inlay_compile::{Blame, Request, Source};

use super::lines::line_starts;
use super::{Given, SourceKind, WordOptions};
use crate::Host;
use crate::text::printable;

impl WordOptions {
    pub fn request(&self, host: &Host) -> Result<Request, (Span, String)> {
        let Some((kind, literal)) = &self.source else {
            return Err((Span::call_site(), "no shader is given".to_owned()));
        };
        // The literal, unlike the call, is in the user's file even behind a macro of theirs.
        let location = (host.locate)(literal.span());
        let source = match kind {
            SourceKind::Path => Source::Path(literal.value()),
            SourceKind::Bytes => Source::Bytes(literal.value()),
            SourceKind::Inline => {
                let lines = location
                    .as_ref()
                    .map(|at| line_starts(&literal.token().to_string(), at.line, at.column));
                Source::Inline {
                    text: literal.value(),
                    lines: lines.unwrap_or_default(),
                }
            }
        };
        let root = self.root_path_env.as_ref().map(|name| {
            let folder = is_variable_name(&name.value)
                .then(|| (host.variable)(&name.value))
                .flatten();
            folder
                .map(|folder| (name.value.clone(), folder.into()))
                .ok_or_else(|| (name.span, unset(&name.value)))
        });
        Ok(Request {
            invoking_file: location.map(|location| location.file),
            root: root.transpose()?,
            stage: value(&self.stage),
            language: value(&self.language),
            entry: value(&self.entry),
            include_dirs: self.include.iter().map(|dir| dir.value.clone()).collect(),
            defines: self
                .define
                .iter()
                .map(|define| define.value.clone())
                .collect(),
            vulkan_version: value(&self.vulkan_version),
            spirv_version: value(&self.spirv_version),
            optimize: value(&self.optimize),
            debug: self.debug == Some(true),
            ..Request::new(source)
        })
    }

    /// The token of that option, or of the source if the option was not given.
    pub fn span_of(&self, blame: Blame) -> Span {
        let own = match blame {
            Blame::Source => None,
            Blame::Stage => span(self.stage.as_ref()),
            Blame::Language => span(self.language.as_ref()),
            Blame::Entry => span(self.entry.as_ref()),
            Blame::IncludeDir(index) => span(self.include.get(index)),
            Blame::Define(index) => span(self.define.get(index)),
            Blame::VulkanVersion => span(self.vulkan_version.as_ref()),
            Blame::SpirvVersion => span(self.spirv_version.as_ref()),
            Blame::Optimize => span(self.optimize.as_ref()),
        };
        own.or_else(|| Some(self.source.as_ref()?.1.span()))
            .unwrap_or_else(Span::call_site)
    }
}

fn value<T: Clone>(given: &Option<Given<T>>) -> Option<T> {
    given.as_ref().map(|given| given.value.clone())
}

fn span<T>(given: Option<&Given<T>>) -> Option<Span> {
    given.map(|given| given.span)
}

fn is_variable_name(name: &str) -> bool {
    !name.is_empty() && !name.contains(['=', '\0'])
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
