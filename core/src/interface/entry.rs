use super::{
    AnyBinding, ModuleInfo, PayloadInfo, PushConstants, PushInfo, StageVariable, VariableInfo,
    Variants,
};
use crate::types::const_fn::{Arg, Shallow};
use crate::types::layout::TypeLayout;
use crate::{SpecializationError, SpecializationInfo};
use alloc::vec::Vec;
use core::ffi::CStr;
use core::fmt;
use spirv_inlay_reflect::{Capability, Length, Stage};

/// An entry point, as generated code describes it.
#[derive(Debug)]
#[doc(hidden)]
pub struct EntryInfo {
    pub module: &'static ModuleInfo,
    pub name: &'static CStr,
    pub stage: Stage,
    /// By set and binding.
    pub bindings: &'static [AnyBinding<'static>],
    /// The module's other bindings, as runs of one list that all its entry points share.
    pub unused: &'static [Shallow<[AnyBinding<'static>]>],
    pub push: Option<PushInfo>,
    /// The module's push blocks, if the entry point has none.
    pub unused_pushes: &'static [TypeLayout],
    pub payloads: &'static [PayloadInfo],
    /// By location and component, like `outputs`.
    pub inputs: &'static [VariableInfo],
    pub outputs: &'static [VariableInfo],
    pub workgroup_size: Option<[Length; 3]>,
    pub can_discard: bool,
    pub variants: Option<Shallow<Variants>>,
}

impl EntryInfo {
    /// The defaults, which generated code leaves out to save compile time.
    pub const EMPTY: Self = Self {
        module: &ModuleInfo::EMPTY,
        name: c"main",
        stage: Stage::Other,
        bindings: &[],
        unused: &[],
        push: None,
        unused_pushes: &[],
        payloads: &[],
        inputs: &[],
        outputs: &[],
        workgroup_size: None,
        can_discard: false,
        variants: None,
    };

    /// Its file and Rust module, for messages.
    pub(crate) const fn label(&self) -> Arg<'static> {
        Arg::Shader(self.module.source, self.module.rust_module)
    }
}

/// For [`EntryInfo::unused`].
pub const fn run_of(
    all: &'static [AnyBinding<'static>],
    start: usize,
    end: usize,
) -> Shallow<[AnyBinding<'static>]> {
    Shallow::new(all.split_at(end).0.split_at(start).1)
}

/// Runs `$body` for each binding that the module of `$info` declares, first for those of `$info`.
macro_rules! each_declared {
    ($binding:ident in $info:expr => $body:expr) => {{
        let (mut list, mut runs) = ($info.bindings, $info.unused);
        loop {
            each!($binding in list => $body);
            let [run, later @ ..] = runs else { break };
            (list, runs) = (run.get(), later);
        }
    }};
}
pub(crate) use each_declared;

/// An entry point of a shader, with all that a pipeline needs to know about it.
///
/// ```
/// mod fill {
///     spirv_inlay::shader! { stage: "compute", src: "
///         #version 450
///         layout(local_size_x = 64) in;
///         layout(binding = 0) buffer Values { uint values[]; };
///         void main() { values[gl_GlobalInvocationID.x] = 1; }
///     " }
/// }
///
/// let main = fill::entry::MAIN;
/// assert_eq!((main.name(), main.stage()), ("main", spirv_inlay::Stage::Compute));
/// assert_eq!(main.bindings().len(), 1);
/// assert_eq!(main.group_counts([1000, 1, 1]), Some([16, 1, 1]));
/// ```
#[derive(Clone, Copy)]
pub struct EntryPoint<'a> {
    pub(crate) info: &'a EntryInfo,
    pub(crate) specialization: Option<SpecializationInfo<'a>>,
    /// The index of the chosen one.
    pub(crate) variant: Option<u16>,
    /// In place of what was built: one, or one for each variant. Else empty.
    #[cfg(feature = "reload")]
    pub(crate) reloaded: &'a [Reloaded<'a>],
}

/// An entry point as it was saved.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Reloaded<'a> {
    pub info: &'a EntryInfo,
    pub words: &'a [u32],
    /// As [`WgslInfo::text`](super::WgslInfo::text), or empty.
    pub text: &'a str,
}

impl<'a> EntryPoint<'a> {
    #[doc(hidden)]
    pub const fn new(info: &'a EntryInfo) -> Self {
        Self {
            info,
            specialization: None,
            variant: None,
            #[cfg(feature = "reload")]
            reloaded: &[],
        }
    }

    #[inline]
    pub(crate) const fn reloaded(&self) -> Option<&'a Reloaded<'a>> {
        #[cfg(feature = "reload")]
        match (self.reloaded, self.info.variants, self.variant) {
            ([_, ..], _, Some(index)) => return Some(&self.reloaded[index as usize]),
            ([only], None, _) => return Some(only),
            _ => {}
        }
        None
    }

    /// Its name in the module.
    pub const fn name(&self) -> &'a str {
        match self.info.name.to_str() {
            Ok(name) => name,
            Err(_) => "",
        }
    }

    /// Its name, as Vulkan takes it.
    pub const fn c_name(&self) -> &'a CStr {
        self.info.name
    }

    /// The name of the shader's file, for labels and messages.
    pub const fn source_name(&self) -> &'a str {
        self.info.module.source
    }

    /// Its stage.
    pub const fn stage(&self) -> Stage {
        self.info.stage
    }

    /// The module that holds it. Empty while it stands for all [variants](Self::variant).
    #[inline]
    pub const fn words(&self) -> &'a [u32] {
        match (self.reloaded(), self.info.variants, self.variant) {
            (Some(reloaded), ..) => reloaded.words,
            (_, Some(variants), Some(index)) => variants.get().words(index as usize),
            _ => self.info.module.words,
        }
    }

    /// As [`WgslInfo::text`](super::WgslInfo::text).
    #[doc(hidden)]
    pub fn __wgsl_template(&self) -> Option<&'a str> {
        let built = self.info.module.wgsl?.text;
        Some(match (self.reloaded(), self.info.variants, self.variant) {
            (Some(reloaded), ..) => reloaded.text,
            (_, Some(variants), Some(index)) => variants.get().text(index.into()),
            _ => built,
        })
    }

    /// The values that it was given by `Specialization::specialize`.
    pub const fn specialization(&self) -> Option<SpecializationInfo<'a>> {
        self.specialization
    }

    /// The module with no specialization left in it: with its [values](Self::specialization), or
    /// else with the shader's defaults.
    ///
    /// # Errors
    ///
    /// When no variant is chosen, the module cannot be rewritten, or a WGSL override lacks a value or has one that
    /// SPIR-V cannot take.
    pub fn bake(&self) -> Result<Vec<u32>, SpecializationError> {
        self.values().require_for_vulkan(Some(self.name()))?;
        self.values().bake(self.words())
    }

    /// The bindings that a pipeline layout must have for it, by set and binding.
    pub fn bindings(&self) -> impl ExactSizeIterator<Item = AnyBinding<'a>> + Clone + use<'a> {
        let values = self.specialization;
        let own = self.listed().filter(|(_, has_it)| *has_it);
        let mut own = own.map(move |(binding, _)| {
            values.map_or(*binding, |values| binding.specialized(&values))
        });
        // A range knows its length, which a filter does not.
        (0..own.clone().count()).map(move |_| own.next().expect("they were counted"))
    }

    /// Its push-constant block, if it uses one.
    pub const fn push_constants(&self) -> Option<PushConstants<'a>> {
        match &self.info.push {
            Some(push) => Some(PushConstants(push)),
            None => None,
        }
    }

    /// Its inputs, by location.
    pub fn inputs(&self) -> impl ExactSizeIterator<Item = StageVariable<'a>> + Clone + use<'a> {
        self.info.inputs.iter().map(StageVariable)
    }

    /// Its outputs, by location.
    pub fn outputs(&self) -> impl ExactSizeIterator<Item = StageVariable<'a>> + Clone + use<'a> {
        self.info.outputs.iter().map(StageVariable)
    }

    /// Whether it can kill or demote a fragment.
    pub const fn can_discard(&self) -> bool {
        self.info.can_discard
    }

    /// Its workgroup size. `None` for a stage without workgroups, and where specialization
    /// constants decide and it has no [values](Self::specialization) for them, or variants differ and
    /// none is chosen.
    pub const fn workgroup_size(&self) -> Option<[u32; 3]> {
        match (self.info.workgroup_size, &self.specialization) {
            (Some([Length::Fixed(x), Length::Fixed(y), Length::Fixed(z)]), _) => Some([x, y, z]),
            (Some([x, y, z]), Some(values)) => {
                Some([values.length(x), values.length(y), values.length(z)])
            }
            _ => None,
        }
    }

    /// How many workgroups cover `invocations`, where the [size](Self::workgroup_size) is known.
    pub const fn group_counts(&self, invocations: [u32; 3]) -> Option<[u32; 3]> {
        match self.workgroup_size() {
            Some(size) => Some(group_counts(size, invocations)),
            None => None,
        }
    }

    /// The SPIR-V capabilities that its module declares.
    pub fn capabilities(&self) -> impl ExactSizeIterator<Item = Capability> + Clone + use<'a> {
        self.info.module.capabilities.iter().copied()
    }

    /// The SPIR-V extensions that its module declares.
    pub fn extensions(&self) -> impl ExactSizeIterator<Item = &'a str> + Clone + use<'a> {
        self.info.module.extensions.iter().copied()
    }

    /// Whether a block of its module needs the `scalarBlockLayout` feature.
    pub const fn needs_scalar_layout(&self) -> bool {
        self.info.module.needs_scalar_layout
    }

    /// Whether a uniform block of its module needs the `uniformBufferStandardLayout` feature.
    pub const fn needs_uniform_standard_layout(&self) -> bool {
        self.info.module.needs_uniform_standard_layout
    }

    /// With the values among `all` that are for its module, if any are.
    pub(crate) const fn with_values_among(
        mut self,
        all: &[Option<SpecializationInfo<'a>>],
    ) -> Self {
        each!(values in all => if let Some(own) = values && own.module.fingerprint == self.info.module.fingerprint {
            self.specialization = *values;
        });
        self
    }

    /// Its values, which are the shader's defaults if it was given none.
    pub const fn values(&self) -> SpecializationInfo<'a> {
        match self.specialization {
            Some(values) => values,
            None => SpecializationInfo::defaults(self.info.module),
        }
    }
}

/// A size of 0, which no valid module has, gives no groups.
pub(crate) const fn group_counts(size: [u32; 3], invocations: [u32; 3]) -> [u32; 3] {
    let mut counts = [0; 3];
    each!(axis, len in &size => if *len != 0 {
        counts[axis] = invocations[axis].div_ceil(*len);
    });
    counts
}

impl fmt::Debug for EntryPoint<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EntryPoint")
            .field("source", &format_args!("\"{}\"", self.label()))
            .field("name", &self.name())
            .field("stage", &self.stage())
            .finish_non_exhaustive()
    }
}
