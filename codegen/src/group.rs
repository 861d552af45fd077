//! Which shaders of an invocation share their structs.

use std::rc::Rc;

use crate::derives::Derives;
use crate::options::{Invocation, RustOptions};
use crate::shader::Shader;
use crate::tokens::Given;
use crate::variants::Family;

/// Shaders that share their structs, and the options that shape those.
pub(crate) struct Group<'a> {
    pub shaders: Vec<&'a Shader>,
    pub modules: Modules,
    pub options: RustOptions,
    pub derives: Derives,
    /// How many of the `types:` are the group's own. The others need only fit some group.
    pub own_types: usize,
    /// The `variants:` outside the members of `shaders:`, whose types stand beside the modules.
    pub shared_family: Option<Rc<Family>>,
}

/// The Rust modules that a group's items go into.
pub(crate) enum Modules {
    /// One shader, where the macro stands.
    None,
    /// Each shader in its module, and shared structs beside them.
    Each(Vec<Given<String>>),
    /// One shader and all its structs, in a module.
    One(Given<String>),
}

impl<'a> Group<'a> {
    pub fn new(shaders: Vec<&'a Shader>, modules: Modules, options: RustOptions) -> Self {
        Self {
            shaders,
            modules,
            derives: Derives::sort(&options.derives),
            options,
            own_types: 0,
            shared_family: None,
        }
    }
}

/// A shader with Rust options of its own is a group by itself. The others form one group.
pub(crate) fn split<'a>(invocation: &Invocation, shaders: &'a [Shader]) -> Vec<Group<'a>> {
    let outer = &invocation.options.rust;
    if invocation.shaders.is_empty() {
        return vec![Group::new(
            shaders.iter().collect(),
            Modules::None,
            outer.clone(),
        )];
    }
    let (mut groups, mut names, mut together) = (Vec::new(), Vec::new(), Vec::new());
    for ((name, own), shader) in invocation.shaders.iter().zip(shaders) {
        if own.rust.is_empty() {
            names.push(name.clone());
            together.push(shader);
        } else {
            let (module, options) = (Modules::One(name.clone()), own.rust.clone().or(outer));
            groups.push(Group {
                own_types: own.rust.types.len(),
                ..Group::new(vec![shader], module, options)
            });
        }
    }
    if !together.is_empty() {
        groups.insert(0, Group::new(together, Modules::Each(names), outer.clone()));
    }
    for group in &mut groups {
        group
            .shared_family
            .clone_from(&invocation.options.compile.variants);
    }
    groups
}
