//! `shader!`, from options to tokens.

use proc_macro2::{Ident, TokenStream};
use syn::ext::IdentExt;
use syn::spanned::Spanned;

use crate::Host;
use crate::derives::Derives;
use crate::emit::{self, Code, Emitter};
use crate::names::did_you_mean;
use crate::options::{Invocation, Replacement, RustOptions, WordOptions};
use crate::plan::{self, Math, Meaning, Plan, PlanError, Ty, Wishes};
use crate::report::Report;
use crate::shader::{self, Dependencies, Shader};

/// Shaders that share their structs, and the options that shape those.
struct Group<'a> {
    shaders: Vec<&'a Shader>,
    place: Place,
    options: RustOptions,
    /// How many of the `types:` are the group's own. The others need only fit some group.
    own_types: usize,
}

enum Place {
    /// One shader, where the macro stands.
    Here,
    /// Each shader in its module, and shared structs beside them.
    Modules(Vec<Ident>),
    /// One shader and all its structs, in a module.
    Inside(Ident),
}

/// `runtime` is the path of the runtime crate.
pub(crate) fn expand(runtime: &TokenStream, invocation: &Invocation, host: &Host) -> TokenStream {
    let (mut report, mut dependencies) = (Report::default(), Dependencies::default());
    let outer = &invocation.options;
    let each = invocation.shaders.iter().flatten().map(|(_, own)| own);
    let words: Vec<WordOptions> = match invocation.shaders {
        Some(_) => each
            .clone()
            .map(|own| own.words.clone().or(&outer.words))
            .collect(),
        None => vec![outer.words.clone()],
    };
    let names: Vec<&Ident> = invocation
        .shaders
        .iter()
        .flatten()
        .map(|(name, _)| name)
        .collect();
    let shaders = shader::load_all(&words, &names, host, &mut dependencies, &mut report);

    let mut code = Code::default();
    if !report.has_errors() {
        code = generate(runtime, invocation, &shaders, host, &mut report);
    }
    if report.has_errors() {
        code = Code::default();
    } else if each
        .chain([outer])
        .any(|options| options.dump == Some(true))
    {
        (host.show)(&code.to_string());
    }
    code.append(emit::track(&dependencies));
    let mut tokens = code.into_tokens(host.lex);
    tokens.extend(report.into_tokens());
    tokens
}

fn generate(
    runtime: &TokenStream,
    invocation: &Invocation,
    shaders: &[Shader],
    host: &Host,
    report: &mut Report,
) -> Code {
    let mut code = emit::import_runtime(runtime);
    let mut planned = Vec::new();
    for group in groups(invocation, shaders) {
        let derives = Derives::sort(&group.options.derives);
        let Some(plan) = plan_group(&group, &derives, report) else {
            return code;
        };
        require_features(&group.options, &derives, &plan, host, report);
        for replacement in group.options.types[..group.own_types]
            .iter()
            .filter(|replacement| !is_used(replacement, &group, &plan))
        {
            report_unknown(replacement, &[&plan], report);
        }
        let emitter = Emitter::new(&plan, &group.shaders, &group.options, &derives);
        code.append(match &group.place {
            Place::Here => emitter.emit(&[]),
            Place::Modules(modules) => emitter.emit(modules),
            Place::Inside(module) => emitter.emit_inside(module),
        });
        planned.push((group, plan));
    }
    for replacement in &invocation.options.rust.types {
        if !planned
            .iter()
            .any(|(group, plan)| is_used(replacement, group, plan))
        {
            report_unknown(
                replacement,
                &planned.iter().map(|(_, plan)| plan).collect::<Vec<&Plan>>(),
                report,
            );
        }
    }
    code
}

fn groups<'a>(invocation: &Invocation, shaders: &'a [Shader]) -> Vec<Group<'a>> {
    let outer = &invocation.options.rust;
    let Some(named) = &invocation.shaders else {
        return vec![Group {
            shaders: shaders.iter().collect(),
            place: Place::Here,
            options: outer.clone(),
            own_types: 0,
        }];
    };
    let (alike, apart): (Vec<_>, Vec<_>) = named
        .iter()
        .zip(shaders)
        .partition(|((_, own), _)| own.rust.is_empty());
    let (modules, shaders) = alike
        .into_iter()
        .map(|((name, _), shader)| (name.clone(), shader))
        .unzip();
    let together = Group {
        shaders,
        place: Place::Modules(modules),
        options: outer.clone(),
        own_types: 0,
    };
    let apart = apart.into_iter().map(|((name, own), shader)| Group {
        shaders: vec![shader],
        place: Place::Inside(name.clone()),
        options: own.rust.clone().or(outer),
        own_types: own.rust.types.len(),
    });
    [together]
        .into_iter()
        .filter(|group| !group.shaders.is_empty())
        .chain(apart)
        .collect()
}

fn plan_group(group: &Group<'_>, derives: &Derives, report: &mut Report) -> Option<Plan> {
    let options = &group.options;
    let wishes = Wishes {
        math: options.math.map(|math| math.value).unwrap_or_default(),
        style: options.style.unwrap_or_default(),
        uses_serde: derives.serde.is_some(),
        omits_structs: options.generate_structs == Some(false),
        replaced: options
            .types
            .iter()
            .map(|replacement| replacement.name.value.clone())
            .collect(),
        modules: match &group.place {
            Place::Modules(modules) => Some(
                modules
                    .iter()
                    .map(|name| name.unraw().to_string())
                    .collect(),
            ),
            _ => None,
        },
    };
    let give_span = |error| match error {
        PlanError::Shader(index, message) => report.error(group.shaders[index].span, message),
        PlanError::Replacement(index, message) => {
            report.error(options.types[index].name.span, message)
        }
    };
    plan::plan(&group.shaders, &wishes)
        .map_err(|errors| errors.into_iter().for_each(give_span))
        .ok()
}

fn require_features(
    options: &RustOptions,
    derives: &Derives,
    plan: &Plan,
    host: &Host,
    report: &mut Report,
) {
    let mut require = |span, what: &str, name: &str, feature: &str| {
        if !host.features.contains(&name) {
            let help =
                format!("help: add `features = [\"{feature}\"]` to that dependency in Cargo.toml");
            report.error(
                span,
                format!("{what} needs the `{feature}` feature of spirv-inlay\n{help}"),
            );
        }
    };
    match options.math.map(|math| (math.value, math.span)) {
        Some((Math::Glam, span)) => require(span, "glam", "glam", "glam-0_34"),
        Some((Math::Nalgebra, span)) => require(span, "nalgebra", "nalgebra", "nalgebra-0_35"),
        Some((Math::Mint, span)) => require(span, "mint", "mint", "mint"),
        _ => {}
    }
    let mut types = plan
        .structs
        .iter()
        .flat_map(|planned| &planned.fields)
        .flat_map(|field| field.ty.layers());
    if let Some(path) = &derives.serde
        && !types.all(Ty::is_known_to_serde)
    {
        require(path.span(), "serializing these structs", "serde", "serde");
    }
}

fn is_used(replacement: &Replacement, group: &Group<'_>, plan: &Plan) -> bool {
    let index = group
        .options
        .types
        .iter()
        .position(|own| own.name.value == replacement.name.value);
    index.is_some()
        && plan
            .structs
            .iter()
            .any(|planned| planned.replacement == index)
}

fn report_unknown(replacement: &Replacement, plans: &[&Plan], report: &mut Report) {
    let types = plans
        .iter()
        .flat_map(|plan| &plan.shaders)
        .flat_map(|shader| &shader.types);
    let mut names: Vec<&str> = types
        .filter(|named| matches!(named.meaning, Meaning::Struct(_)))
        .map(|named| &*named.name)
        .collect();
    names.sort_unstable();
    names.dedup();
    let name = &replacement.name;
    let help = did_you_mean(&name.value, &names, "structs");
    report.error(
        name.span,
        format!(
            "the shader has no struct `{}` to replace\n{help}",
            name.value
        ),
    );
}
