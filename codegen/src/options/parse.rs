//! From tokens to options.

use proc_macro2::{Ident, Span};
use spirv_inlay_compile::{Language, Optimize, SpirvVersion, Stage, VulkanVersion};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Error, Result, token};

use super::values::{self, choice, list, one_of, switch, table, text};
use super::{Given, Invocation, Options, Replacement, SourceKind};
use crate::names::{Style, did_you_mean, escape};
use crate::plan::Math;

#[rustfmt::skip]
const OPTIONS: [&str; 22] = [
    "path", "src", "bytes", "stage", "lang", "entry", "include", "define", "vulkan_version",
    "spirv_version", "optimize", "debug", "strip", "root_path_env", "shaders", "types", "math",
    "names", "derives", "warnings", "generate_structs", "dump",
];

const MATH: [(&str, Math); 4] = [
    ("glam", Math::Glam),
    ("nalgebra", Math::Nalgebra),
    ("mint", Math::Mint),
    ("std", Math::Std),
];
const STYLES: [(&str, Style); 2] = [("rust", Style::Rust), ("shader", Style::Shader)];

impl Parse for Invocation {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let mut shaders = None;
        let options = parse_options(input, Some(&mut shaders))?;
        let lacking = match &shaders {
            _ if options.words.source.is_some() => None,
            None => Some(Span::call_site()),
            Some(shaders) => shaders
                .iter()
                .find(|(_, own)| own.words.source.is_none())
                .map(|(name, _)| name.span()),
        };
        match lacking {
            Some(span) => Err(Error::new(
                span,
                "no shader is given\nhelp: add `path: \"blur.comp\"`, `src: \"…\"` or `bytes: \"blur.spv\"`",
            )),
            None => Ok(Self { options, shaders }),
        }
    }
}

/// `shaders` is where that option goes, if it is allowed here.
fn parse_options(
    input: ParseStream<'_>,
    mut shaders: Option<&mut Option<Vec<(Ident, Options)>>>,
) -> Result<Options> {
    let mut options = Options::default();
    let mut given: Vec<(String, Ident)> = Vec::new();
    values::separated(input, |input| {
        let key = values::key(input)?;
        let spelled = key.to_string();
        // vulkano-shaders' spellings.
        let name = match &*spelled {
            "ty" => "stage",
            "linalg_type" => "math",
            "custom_derives" => "derives",
            name => name,
        };
        let slot = if matches!(name, "src" | "bytes") {
            "path"
        } else {
            name
        };
        if let Some((_, earlier)) = given.iter().find(|(known, _)| known == slot) {
            let message = match *earlier == key {
                true => format!("`{key}` is given twice"),
                false => format!("`{earlier}` and `{key}` cannot both be given"),
            };
            return Err(Error::new(key.span(), message));
        }
        match (name, &mut shaders) {
            ("shaders", Some(shaders)) => **shaders = Some(parse_shaders(input, &key)?),
            ("shaders", None) => {
                return Err(Error::new(
                    key.span(),
                    "`shaders` cannot stand inside `shaders`",
                ));
            }
            _ => parse_value(input, name, &key, &mut options)?,
        }
        given.push((slot.to_owned(), key));
        Ok(())
    })?;
    Ok(options)
}

fn parse_shaders(input: ParseStream<'_>, key: &Ident) -> Result<Vec<(Ident, Options)>> {
    let shaders = table(
        input,
        key,
        "blur: { path: \"blur.comp\" }",
        |input, name| {
            if !input.peek(token::Brace) {
                return Err(input.error(format!(
                    "expected options in braces, as in `{name}: {{ path: \"blur.comp\" }}`"
                )));
            }
            let content;
            syn::braced!(content in input);
            parse_options(&content, None)
        },
    )?;
    if shaders.is_empty() {
        return Err(Error::new(key.span(), "`shaders` is empty"));
    }
    shaders
        .into_iter()
        .map(|(name, options)| Ok((module_name(&name)?, options)))
        .collect()
}

fn module_name(name: &Ident) -> Result<Ident> {
    let plain = name.unraw().to_string();
    if matches!(&*plain, "self" | "Self" | "super" | "crate" | "_") || plain.starts_with("__") {
        return Err(Error::new(
            name.span(),
            format!("a module cannot be called `{plain}`"),
        ));
    }
    Ok(if escape(&plain) == plain {
        name.clone()
    } else {
        Ident::new_raw(&plain, name.span())
    })
}

fn parse_value(
    input: ParseStream<'_>,
    name: &str,
    key: &Ident,
    options: &mut Options,
) -> Result<()> {
    let Options { words, rust, dump } = options;
    match name {
        "path" => words.source = Some((SourceKind::Path, values::literal(input, key)?)),
        "src" => words.source = Some((SourceKind::Inline, values::literal(input, key)?)),
        "bytes" => words.source = Some((SourceKind::Bytes, values::literal(input, key)?)),
        "root_path_env" => words.root_path_env = Some(text(input, key)?),
        "stage" => words.stage = Some(one_of(input, key, Stage::NAMES)?),
        "lang" => words.language = Some(one_of(input, key, Language::NAMES)?),
        "entry" => words.entry = Some(text(input, key)?),
        "include" => {
            words.include = list(input, key, "\"shaders/common\"", |input| text(input, key))?
        }
        "define" => {
            words.define = list(input, key, "(\"RADIUS\", \"4\"), \"FAST\"", |input| {
                values::define(input, key)
            })?
        }
        "vulkan_version" => words.vulkan_version = Some(one_of(input, key, VulkanVersion::NAMES)?),
        "spirv_version" => words.spirv_version = Some(one_of(input, key, SpirvVersion::NAMES)?),
        "optimize" => words.optimize = Some(one_of(input, key, Optimize::NAMES)?),
        "debug" => words.debug = Some(switch(input, key)?),
        "strip" => words.strip = Some(switch(input, key)?),
        "warnings" => words.warnings = Some(switch(input, key)?),
        "math" => rust.math = Some(math(input, key)?),
        "names" => rust.style = Some(one_of(input, key, &STYLES)?.value),
        "generate_structs" => rust.generate_structs = Some(switch(input, key)?),
        "derives" => {
            rust.derives = list(input, key, "serde::Serialize", syn::Path::parse_mod_style)?
        }
        "types" => rust.types = replacements(input, key)?,
        "dump" => *dump = Some(switch(input, key)?),
        "types_meta" => {
            let message = "`types_meta` is not needed: structs are `Pod`, `Debug`, `PartialEq` and `Default`\n\
                           help: name further derives in `derives: […]`";
            return Err(Error::new(key.span(), message));
        }
        _ => {
            let help = did_you_mean(name, &OPTIONS, "options");
            return Err(Error::new(
                key.span(),
                format!("`shader!` has no option `{key}`\n{help}"),
            ));
        }
    }
    Ok(())
}

fn math(input: ParseStream<'_>, key: &Ident) -> Result<Given<Math>> {
    let given = text(input, key)?;
    if given.value == "cgmath" {
        let message = format!(
            "cgmath's types are reached through mint\n\
             help: write `{key}: \"mint\"`, turn on the `mint` features of spirv-inlay and cgmath, and convert with `.into()`"
        );
        return Err(Error::new(given.span, message));
    }
    choice(&given, key, &MATH)
}

fn replacements(input: ParseStream<'_>, key: &Ident) -> Result<Vec<Replacement>> {
    let pairs = table(input, key, "Camera: crate::Camera", |input, _| {
        input.parse::<syn::Type>()
    })?;
    let replacement = |(name, ty): (Ident, syn::Type)| Replacement {
        name: Given {
            value: name.unraw().to_string(),
            span: name.span(),
        },
        ty,
    };
    Ok(pairs.into_iter().map(replacement).collect())
}
