//! Merges the variants of a shader into one, from which the Rust side is planned as from any other.
//!
//! The merged shader has every binding, member and constant that any variant has. [`Merged`] keeps
//! what differs beyond that: the code, and each entry point's interface.

mod constants;
mod entries;
mod family;
mod resources;
mod specialization;
mod types;

pub(crate) use family::{Dimension, Family};

use std::collections::HashMap;
use std::hash::Hash;
use std::rc::Rc;

use spirv_inlay_reflect::EntryPoint;

use crate::probed::Constant;
use crate::shader::{Needs, Shader};

pub(crate) struct Merged {
    pub family: Rc<Family>,
    /// By index.
    pub each: Vec<Variant>,
    /// The constants that differ: each one's name, and what it is in each variant that has it.
    pub constants: Vec<(String, Vec<Option<Constant>>)>,
    /// The variants that have a member, where only some do. By the member's name and offset.
    pub partial_members: HashMap<(String, u64), String>,
}

pub(crate) struct Variant {
    pub words: Vec<u32>,
    /// For WGSL, as the runtime takes it. Else empty.
    pub text: String,
    /// In the order of the merged shader's, and with positions in its lists.
    pub entry_points: Vec<EntryPoint>,
    pub needs: Needs,
}

/// The error is a message for the user.
type Result<T> = std::result::Result<T, String>;

/// Something that some variants have: each one's index, and its own.
type Among<T> = Vec<(usize, T)>;

/// The variants that are being merged.
#[derive(Clone, Copy)]
struct Sources<'a> {
    family: &'a Family,
    shaders: &'a [Shader],
}

/// `shaders` has one for each variant. The error is a message for the user.
pub(crate) fn merge(family: &Rc<Family>, shaders: &[Shader]) -> Result<Shader> {
    let (sources, first) = (Sources { family, shaders }, &shaders[0]);
    let mut interface = first.interface.clone();
    let nodes = specialization::merge(sources, &mut interface)?;
    let mut types = types::Merger::new(sources, &nodes);
    let places = resources::merge(sources, &mut types, &mut interface)?;
    let listed = resources::merge_listed(sources, &mut types)?;
    let partial_members = types.finish(&mut interface)?;
    let entry_points = entries::merge(sources, &places, &nodes, &mut interface)?;
    let (same, constants) = constants::merge(sources)?;

    let each = shaders
        .iter()
        .zip(entry_points)
        .map(|(own, entry_points)| Variant {
            words: own.words.clone(),
            text: own
                .wgsl
                .as_ref()
                .map(crate::wgsl::marked_text)
                .unwrap_or_default(),
            entry_points,
            needs: own.needs(),
        });
    let each = Vec::from_iter(each);
    let needs = || each.iter().map(|own| &own.needs);
    interface.capabilities = distinct(needs().flat_map(|it| it.capabilities.clone())).0;
    interface.extensions = distinct(needs().flat_map(|it| it.extensions.clone())).0;
    interface.needs_scalar_layout = needs().any(|it| it.scalar_layout);
    interface.needs_uniform_standard_layout = needs().any(|it| it.uniform_standard_layout);
    let declared = shaders
        .iter()
        .flat_map(|own| own.header.iter().flatten().cloned());
    Ok(Shader {
        label: first.label.clone(),
        words: Vec::new(),
        interface,
        header: first.header.as_ref().map(|_| distinct(declared).0),
        constants: first.constants.as_ref().map(|_| same),
        listed,
        wgsl: specialization::merge_wgsl(sources),
        recipe: None,
        variants: Some(Merged {
            family: family.clone(),
            each,
            constants,
            partial_members,
        }),
        ..*first
    })
}

/// Each value once, in the order in which they first come, and the position of each of `values` there.
pub(crate) fn distinct<T: Clone + Eq + Hash>(
    values: impl IntoIterator<Item = T>,
) -> (Vec<T>, Vec<usize>) {
    let (mut list, mut known) = (Vec::new(), HashMap::new());
    let positions = values.into_iter().map(|value| {
        *known.entry(value).or_insert_with_key(|value| {
            list.push(value.clone());
            list.len() - 1
        })
    });
    let positions = positions.collect();
    (list, positions)
}

/// Puts together the items that have one key. An item that its variant has again goes with the next
/// such item of the others.
fn group<T, K: Eq + Hash + Clone>(
    items: impl IntoIterator<Item = (usize, T)>,
    key: impl Fn(usize, &T) -> K,
) -> Vec<Among<T>> {
    let (mut groups, mut places, mut counts) =
        (Vec::<Among<T>>::new(), HashMap::new(), HashMap::new());
    for (variant, item) in items {
        let key = key(variant, &item);
        let count: &mut usize = counts.entry((variant, key.clone())).or_default();
        *count += 1;
        let place = *places.entry((key, *count)).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push((variant, item));
    }
    groups
}

impl<'a> Sources<'a> {
    /// The items of one list of each variant.
    fn all<T: 'a, L: IntoIterator<Item = T>>(
        self,
        list: impl Fn(&'a Shader) -> L,
    ) -> impl Iterator<Item = (usize, T)> {
        let shaders = self.shaders.iter().enumerate();
        shaders.flat_map(move |(index, shader)| {
            list(shader).into_iter().map(move |item| (index, item))
        })
    }

    /// The first of these variants, and how many more there are.
    fn some<T>(self, among: &Among<T>) -> String {
        let indices = Vec::from_iter(among.iter().map(|(index, _)| *index));
        self.family.some(&self.shaders[0].label, &indices)
    }

    /// The one `fact` that all have. Otherwise the error names the rarest and the commonest, each as
    /// `describe` words it after `subject`.
    fn agree<T, F: Clone + Eq + Hash>(
        self,
        among: &Among<T>,
        fact: impl Fn(usize, &T) -> F,
        subject: &str,
        describe: impl Fn(&F) -> String,
        help: &str,
    ) -> Result<F> {
        let (mut facts, positions) = distinct(among.iter().map(|(index, own)| fact(*index, own)));
        if facts.len() == 1 {
            return Ok(facts.remove(0));
        }
        let mut sides: Vec<(F, Among<()>)> =
            facts.into_iter().map(|fact| (fact, Vec::new())).collect();
        for ((index, _), position) in among.iter().zip(positions) {
            sides[position].1.push((*index, ()));
        }
        sides.sort_by_key(|(_, having)| std::cmp::Reverse(having.len()));
        let (usual, odd) = (&sides[0], &sides[sides.len() - 1]);
        Err(format!(
            "{subject} {} in {}, but {} in {}\nhelp: {help}",
            describe(&odd.0),
            self.some(&odd.1),
            describe(&usual.0),
            self.family.label(&self.shaders[0].label, usual.1[0].0),
        ))
    }
}
