//! From tokens to options.

use std::rc::Rc;

use proc_macro2::{Ident, Span, TokenStream};
use spirv_inlay_compile::{
    BlockLayout, CompilerName, Language, Optimize, RegisterClass, Request, Source, SpirvVersion,
    Stage, VulkanVersion,
};
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::{Error, Result, token};

use super::lines::line_starts;
use super::values::{self, Key, choice, list, one_of, switch, table, text};
use super::{Invocation, Math, Options, Replacement};
use super::{define, variants};
use crate::Host;
use crate::names::{Style, did_you_mean, escape};
use crate::tokens::{Given, Tokens};

#[rustfmt::skip]
const OPTIONS: [&str; 30] = [
    "path", "src", "bytes", "stage", "lang", "entry", "include", "define", "vulkan_version",
    "spirv_version", "optimize", "debug", "strip", "root_path_env", "shaders", "types", "math",
    "names", "derives", "warnings", "generate_structs", "dump", "header", "consts", "structs",
    "compiler", "register_shift", "variants", "except", "packages",
];

const MATH: [(&str, Math); 11] = [
    ("glam", Math::Glam("glam-0_34")),
    ("nalgebra", Math::Nalgebra("nalgebra-0_35")),
    ("mint", Math::Mint),
    ("std", Math::Std),
    ("glam-0_30", Math::Glam("glam-0_30")),
    ("glam-0_31", Math::Glam("glam-0_31")),
    ("glam-0_32", Math::Glam("glam-0_32")),
    ("glam-0_33", Math::Glam("glam-0_33")),
    ("glam-0_34", Math::Glam("glam-0_34")),
    ("nalgebra-0_34", Math::Nalgebra("nalgebra-0_34")),
    ("nalgebra-0_35", Math::Nalgebra("nalgebra-0_35")),
];
const STYLES: [(&str, Style); 2] = [("rust", Style::Rust), ("shader", Style::Shader)];

type Shaders = Vec<(Given<String>, Options)>;

pub(crate) fn parse(
    runtime: &TokenStream,
    input: TokenStream,
    tokens: &Tokens,
    host: &Host,
) -> Result<Invocation> {
    let (text, mut shaders) = (input.to_string(), Shaders::new());
    let parser = |input: ParseStream<'_>| parse_options(input, Some(&mut shaders), tokens, host);
    let options = parser.parse2(input)?;
    let lacking = shaders.iter().find(|(_, own)| own.compile.source.is_none());
    if options.compile.source.is_none() && (shaders.is_empty() || lacking.is_some()) {
        return Err(Error::new(
            lacking.map_or_else(Span::call_site, |(name, _)| tokens.get(name.token).span()),
            "no shader is given\nhelp: add `path: \"blur.comp\"`, `src: \"…\"` or `bytes: \"blur.spv\"`",
        ));
    }
    let invocation = Invocation {
        runtime: tokens.spelled(runtime),
        text,
        options,
        shaders,
    };
    check_variant_names(&invocation, tokens).map(|()| invocation)
}

fn check_variant_names(invocation: &Invocation, tokens: &Tokens) -> Result<()> {
    let refuse = |token, message: String| Err(Error::new(tokens.get(token).span(), message));
    for options in invocation.compile_options() {
        let mut dimensions = options.variants.iter().flat_map(|it| &it.dimensions);
        if let Some(both) =
            dimensions.find(|own| options.define.iter().any(|it| it.value.0 == own.name))
        {
            return refuse(
                both.token,
                format!(
                    "`{}` is in both `variants` and `define`\nhelp: take it out of one",
                    both.name
                ),
            );
        }
    }
    let outer = invocation.options.compile.variants.iter();
    let taken = Vec::from_iter(outer.flat_map(|it| it.type_names()));
    match invocation
        .shaders
        .iter()
        .find(|(name, _)| taken.contains(&name.value))
    {
        Some((name, _)) => refuse(
            name.token,
            format!(
                "a module cannot be called `{}`, which `variants` gives to a type",
                name.value
            ),
        ),
        None => Ok(()),
    }
}

/// `shaders` receives that option, where it is allowed.
fn parse_options(
    input: ParseStream<'_>,
    mut shaders: Option<&mut Shaders>,
    tokens: &Tokens,
    host: &Host,
) -> Result<Options> {
    let mut options = Options::default();
    let mut given: Vec<(String, Ident)> = Vec::new();
    let (mut family, mut exceptions) = (None, None);
    values::separated(input, |input| {
        let key = values::key(input, "path: \"blur.comp\"")?;
        let spelled = key.to_string();
        // vulkano-shaders' spellings.
        let name = match &*spelled {
            "ty" => "stage",
            "linalg_type" => "math",
            "custom_derives" => "derives",
            name => name,
        };
        let slot = if matches!(name, "src" | "bytes" | "header") {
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
        let (span, key) = (key.span(), Key { name: key, tokens });
        match (name, &mut shaders) {
            ("shaders", Some(shaders)) => **shaders = parse_shaders(input, &key, host)?,
            ("shaders", None) => {
                return Err(Error::new(span, "`shaders` cannot stand inside `shaders`"));
            }
            ("path" | "src" | "bytes" | "header", _) => {
                options.compile.source = Some(source(input, &key, host)?)
            }
            ("variants", _) => family = Some((variants::parse(input, &key)?, span)),
            ("except", _) => exceptions = Some((variants::parse_exceptions(input, &key)?, span)),
            _ => parse_value(input, name, &key, &mut options)?,
        }
        given.push((slot.to_owned(), key.name));
        Ok(())
    })?;
    match (family, exceptions) {
        (Some((mut family, span)), exceptions) => {
            variants::enumerate(
                &mut family,
                &exceptions.map(|it| it.0).unwrap_or_default(),
                span,
            )?;
            options.compile.variants = Some(Rc::new(family));
        }
        (None, Some((_, span))) => {
            return Err(Error::new(span, "`except` needs `variants` beside it"));
        }
        (None, None) => {}
    }
    Ok(options)
}

fn parse_shaders(input: ParseStream<'_>, key: &Key<'_>, host: &Host) -> Result<Shaders> {
    let example = "blur: { path: \"blur.comp\" }";
    let shaders = table(input, key, example, |input, name| {
        if !input.peek(token::Brace) {
            return Err(input.error(format!(
                "expected options in braces, as in `{name}: {{ path: \"blur.comp\" }}`"
            )));
        }
        let content;
        syn::braced!(content in input);
        let options = parse_options(&content, None, key.tokens, host)?;
        Ok((module_name(name, key.tokens)?, options))
    })?;
    if shaders.is_empty() {
        return Err(Error::new(key.name.span(), "`shaders` is empty"));
    }
    Ok(shaders)
}

/// The value has no `r#`. The token has one if the name is a keyword.
fn module_name(name: &Ident, tokens: &Tokens) -> Result<Given<String>> {
    let plain = name.unraw().to_string();
    if matches!(&*plain, "self" | "Self" | "super" | "crate" | "_") || plain.starts_with("__") {
        let message = format!("a module cannot be called `{plain}`");
        return Err(Error::new(name.span(), message));
    }
    let ident = match escape(&plain) == plain {
        true => name.clone(),
        false => Ident::new_raw(&plain, name.span()),
    };
    Ok(tokens.given(plain, &ident))
}

fn parse_value(
    input: ParseStream<'_>,
    name: &str,
    key: &Key<'_>,
    options: &mut Options,
) -> Result<()> {
    let Options {
        compile,
        rust,
        dump,
    } = options;
    match name {
        "root_path_env" => compile.root_path_env = Some(text(input, key)?),
        "stage" => compile.stage = Some(one_of(input, key, Stage::NAMES)?),
        "lang" => compile.language = Some(one_of(input, key, Language::NAMES)?),
        "entry" => compile.entry = Some(text(input, key)?),
        "include" => {
            compile.include = list(input, key, "\"shaders/common\"", |input| text(input, key))?
        }
        "define" => {
            compile.define = list(input, key, "(\"RADIUS\", \"4\"), \"FAST\"", |input| {
                define::parse(input, key)
            })?
        }
        "vulkan_version" => {
            compile.vulkan_version = Some(one_of(input, key, VulkanVersion::NAMES)?)
        }
        "spirv_version" => compile.spirv_version = Some(one_of(input, key, SpirvVersion::NAMES)?),
        "optimize" => compile.optimize = Some(one_of(input, key, Optimize::NAMES)?),
        "compiler" => compile.compiler = Some(one_of(input, key, CompilerName::NAMES)?),
        "register_shift" => compile.register_shift = Some(register_shift(input, key)?),
        "consts" => {
            compile.consts = list(input, key, "\"MAX_LIGHTS\", \"FLAG_*\"", |input| {
                text(input, key)
            })?
        }
        "packages" => {
            compile.packages = table(input, key, "noise: \"../noise/shaders\"", |input, name| {
                let Given { value, token } = text(input, key)?;
                Ok(Given {
                    value: (name.unraw().to_string(), value),
                    token,
                })
            })?
        }
        "structs" => {
            compile.structs = table(input, key, "Light: \"std430\"", |input, name| {
                let layout = one_of(input, key, BlockLayout::NAMES)?.value;
                Ok(key.tokens.given((name.unraw().to_string(), layout), name))
            })?
        }
        "debug" => compile.debug = Some(switch(input, key)?),
        "strip" => compile.strip = Some(switch(input, key)?),
        "warnings" => compile.warnings = Some(switch(input, key)?),
        "math" => rust.math = Some(math(input, key)?),
        "names" => rust.style = Some(one_of(input, key, &STYLES)?.value),
        "generate_structs" => rust.generate_structs = Some(switch(input, key)?),
        "derives" => {
            let paths = list(input, key, "serde::Serialize", syn::Path::parse_mod_style)?;
            rust.derives = paths.iter().map(|path| key.tokens.spelled(path)).collect();
        }
        "types" => rust.types = replacements(input, key)?,
        "dump" => *dump = Some(switch(input, key)?),
        "types_meta" => {
            let message = "`types_meta` is not needed: structs are `Pod`, `Debug`, `PartialEq` and `Default`\n\
                           help: name further derives in `derives: […]`";
            return Err(Error::new(key.name.span(), message));
        }
        _ => {
            let help = did_you_mean(name, &OPTIONS, "options");
            return Err(Error::new(
                key.name.span(),
                format!("`shader!` has no option `{key}`\n{help}"),
            ));
        }
    }
    Ok(())
}

fn math(input: ParseStream<'_>, key: &Key<'_>) -> Result<Given<Math>> {
    let given = values::literal(input, key)?;
    if given.value() == "cgmath" {
        let message = format!(
            "cgmath's types are reached through mint\n\
             help: write `{key}: \"mint\"`, turn on the `mint` features of spirv-inlay and cgmath, and convert with `.into()`"
        );
        return Err(Error::new(given.span(), message));
    }
    choice(&given, key, &MATH)
}

fn register_shift(
    input: ParseStream<'_>,
    key: &Key<'_>,
) -> Result<Given<Vec<(RegisterClass, u32)>>> {
    let shifts = table(input, key, "t: 16, s: 32, u: 48", |input, name| {
        let Some(class) = RegisterClass::from_name(&name.to_string()) else {
            let message = format!(
                "HLSL has no register class `{name}`\nhelp: the classes are `b`, `t`, `s` and `u`"
            );
            return Err(Error::new(name.span(), message));
        };
        let shift = input
            .parse::<syn::LitInt>()
            .and_then(|it| it.base10_parse());
        shift.map(|shift| (class, shift)).map_err(|error| {
            Error::new(
                error.span(),
                format!("`{name}` takes a number that fits a `u32`, as in `{name}: 16`"),
            )
        })
    })?;
    Ok(key.tokens.given(shifts, &key.name))
}

fn replacements(input: ParseStream<'_>, key: &Key<'_>) -> Result<Vec<Replacement>> {
    table(input, key, "Camera: crate::Camera", |input, name| {
        Ok(Replacement {
            name: key.tokens.given(name.unraw().to_string(), name),
            ty: key.tokens.spelled(&input.parse::<syn::Type>()?),
        })
    })
}

fn source(input: ParseStream<'_>, key: &Key<'_>, host: &Host) -> Result<Given<Request>> {
    let literal = values::literal(input, key)?;
    // The literal, unlike the call, is in the user's file even when a macro of theirs makes the call.
    let location = (host.locate)(literal.span());
    let source = match &*key.to_string() {
        "path" => Source::Path(literal.value()),
        "bytes" => Source::Bytes(literal.value()),
        "header" => Source::Header(literal.value()),
        _ => Source::Inline {
            text: literal.value(),
            lines: (location.as_ref()).map_or_else(Vec::new, |at| {
                line_starts(&literal.token().to_string(), at.line, at.column)
            }),
        },
    };
    let request = Request {
        invoking_file: location.map(|location| location.file),
        ..Request::new(source)
    };
    Ok(key.tokens.given(request, &literal))
}
