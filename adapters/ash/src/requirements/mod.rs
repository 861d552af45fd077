//! The features and extensions that shaders need from a device.

mod chain;
mod extensions;
mod features;
mod limits;
mod needs;
mod structs;
mod support;
mod vulkan12;

use self::chain::{ChainPtr, FeatureStruct};
use self::extensions::{Provider, SPIRV_EXTENSIONS};
use self::features::{Feature, MEMORY_MODEL};
use self::support::DeviceSupport;
use super::{Error, ErrorKind};
use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::{format, vec::Vec};
use ash::{Instance, vk};
use core::ffi::{CStr, c_char};
use spirv_inlay_core::adapter::{DEVICE_SCOPE, Needs, SHARED_SCALAR_LAYOUT};
use spirv_inlay_core::{EntryPoint, Stage, Stages};

/// The features and extensions that some shaders need, checked against one physical device.
///
/// It takes Vulkan 1.1 to 1.4, and knows the `KHR` and `EXT` extensions of 1.4.341.
///
/// | From | It finds |
/// |---|---|
/// | Declarations | The features and extensions of capabilities and SPIR-V extensions, and the stages' subgroup operations |
/// | The interface | Scalar and std430 uniform layouts, 8- and 16-bit storage, stores in graphics stages, an output that is longer than its input |
/// | The code | Subgroup operations on extended types, dynamic broadcasts, clustered rotations, initialized shared memory, device scope beside the Vulkan memory model, each float and 64-bit atomic, dynamic indexing of descriptors, dynamic texel offsets, bit operations on other widths than 32, `LocalSizeId` |
/// | Limits | Workgroup sizes, shared memory, task payloads, mesh outputs, push constants, set numbers, block sizes, and each stage's buffers, images and samplers |
///
/// A limit is an error only where no choice of the host's could meet it. So shared memory counts
/// without padding, a size that specialization constants decide counts only if the entry point
/// carries its values, a runtime array is one descriptor, and the limits for `update_after_bind`
/// apply where the device has that. Formats and float controls are not checked.
///
/// ash has no constant for Vulkan 1.4: write `vk::make_api_version(0, 1, 4, 0)`.
///
/// ```
/// use ash::vk;
/// use spirv_inlay::{EntryPoint, ash_0_38::Requirements};
///
/// unsafe fn open(
///     instance: &ash::Instance,
///     physical: vk::PhysicalDevice,
///     yours: vk::DeviceCreateInfo,
///     shaders: &[EntryPoint],
/// ) -> Result<ash::Device, Box<dyn std::error::Error>> {
///     unsafe {
///         let mut needs = Requirements::check(instance, physical, vk::API_VERSION_1_3, shaders)?;
///         Ok(instance.create_device(physical, &needs.enable(yours), None).unwrap())
///     }
/// }
/// ```
#[derive(Debug, Default)]
pub struct Requirements {
    features: Vec<&'static Feature>,
    extensions: BTreeSet<&'static CStr>,
    unknown: BTreeSet<String>,
    /// Enabled where the device has them, for what a pipeline may ask beyond its shaders.
    spare: Vec<&'static Feature>,
    /// `VK_KHR_portability_subset`, which a device that has it demands.
    portability: Vec<&'static CStr>,
    /// The memory model and its device scope, if the device has both.
    memory_model: Option<[&'static Feature; 2]>,
    // Storage for the pointers in the `DeviceCreateInfo` that `enable` returns.
    names: Vec<*const c_char>,
    structs: Vec<FeatureStruct>,
    core: vk::PhysicalDeviceFeatures,
}

impl Requirements {
    /// Finds what `shaders` need from `physical`. Where several features would do, such as the
    /// atomics on buffers and on shared memory, it enables all that the device has. A size that
    /// specialization constants decide is compared if the entry point carries its values.
    ///
    /// # Errors
    ///
    /// When the device lacks something. The message has a line for each missing version, extension
    /// or feature and each exceeded limit, with the shader and the reason. Also when the version is Vulkan 1.0.
    ///
    /// # Safety
    ///
    /// `physical` is from `instance`, and `api_version` is that of the instance's `ApplicationInfo`.
    pub unsafe fn check(
        instance: &Instance,
        physical: vk::PhysicalDevice,
        api_version: u32,
        shaders: &[EntryPoint<'_>],
    ) -> Result<Self, Error> {
        // SAFETY: the caller makes the same promise.
        let device = unsafe { DeviceSupport::query(instance, physical, api_version)? };
        let (mut all, mut lines, mut scoped) = (Self::default(), Vec::new(), Vec::new());
        for entry in shaders.iter().copied().flat_map(EntryPoint::variants) {
            let (version, needs) = (needs::spirv_version(entry), Needs::of(entry)?);
            let result = all.require_spirv(&device, version);
            lines.extend(lack(entry, &format!("SPIR-V 1.{version}"), result));
            for need in &needs.declared {
                lines.extend(lack(entry, need, all.require(&device, entry, need)));
            }
            for &(ref feature, reason) in &needs.implied {
                match &**feature {
                    DEVICE_SCOPE => scoped.push((entry, reason)),
                    SHARED_SCALAR_LAYOUT => _ = all.require_feature(&device, feature),
                    _ => lines.extend(lack(entry, reason, all.require_feature(&device, feature))),
                }
            }
            let is_optional = !matches!(entry.stage(), Stage::Fragment | Stage::Compute);
            if needs.has_quads && is_optional && !device.has_quads_in_all_stages {
                let missing = "the property `quad_operations_in_all_stages`".into();
                lines.extend(lack(entry, "a quad operation", Err(missing)));
            }
            lines.extend(limits::exceeded(&device, entry, &needs));
        }
        if all.features().any(|name| name == MEMORY_MODEL) {
            for (entry, reason) in scoped {
                let result = all.require_feature(&device, DEVICE_SCOPE);
                lines.extend(lack(entry, reason, result));
            }
        }
        if needs::has_longer_output(shaders) {
            // The two may never meet in a pipeline, so a device without it is no error.
            _ = all.require_feature(&device, "maintenance4");
        }
        if !lines.is_empty() {
            let mut seen = BTreeSet::new();
            lines.retain(|line| seen.insert(line.clone()));
            return Err(Error::new(ErrorKind::Device, lines.join("\n")));
        }
        let is_needed = |feature: &&Feature| all.features().any(|name| name == feature.name);
        all.features = features::all().filter(is_needed).collect();
        if shaders.iter().any(|entry| entry.stage() == Stage::Fragment) {
            // A target that is discarded has another write mask than the rest.
            all.spare.extend(device.feature("independent_blend"));
            // From SPIR-V 1.6, which takes Vulkan 1.3, a `discard` that is saved later may need it.
            if cfg!(feature = "reload") && device.minor >= 3 {
                all.spare
                    .extend(device.feature("shader_demote_to_helper_invocation"));
            }
        }
        let subset = Provider::Extension(vk::KHR_PORTABILITY_SUBSET_NAME);
        all.portability = device.extensions_for(subset).unwrap_or_default();
        all.memory_model = (device.feature(MEMORY_MODEL))
            .zip(device.feature(DEVICE_SCOPE))
            .map(Into::into);
        Ok(all)
    }

    /// The features, as ash spells their fields: `shader_float64` and so on.
    pub fn features(&self) -> impl Iterator<Item = &'static str> {
        self.features.iter().map(|feature| feature.name)
    }

    /// The device extensions, with those that they depend on.
    pub fn extensions(&self) -> impl Iterator<Item = &'static CStr> {
        self.extensions.iter().copied()
    }

    /// The shaders' SPIR-V extensions that are newer, or one vendor's and not known. Enable their
    /// requirements yourself.
    pub fn unknown_extensions(&self) -> impl Iterator<Item = &str> {
        self.unknown.iter().map(String::as_str)
    }

    /// Adds the features and extensions to those of `info`. Call it last: a feature is set in the
    /// struct that `info` has for it, and only without one is a struct added to the chain.
    ///
    /// It adds `VK_KHR_portability_subset` where the device has that, as MoltenVK does.
    /// For fragment shaders it also turns on `independent_blend` where the device has it, which a
    /// pipeline needs to discard one of its targets. With the feature `reload` it also turns on
    /// demotion, so that a saved shader may `discard`.
    ///
    /// Vulkan forbids `Vulkan12Features` beside the structs that it replaces, and a few features
    /// are in no other. Such structs are then taken out of the chain, and their features kept.
    /// So build a new chain for a second device.
    ///
    /// # Safety
    ///
    /// The pointers in `info` are valid, and the structs of its chain can be written, as they can
    /// after `push_next`.
    pub unsafe fn enable<'a>(
        &'a mut self,
        mut info: vk::DeviceCreateInfo<'a>,
    ) -> vk::DeviceCreateInfo<'a> {
        let count = info.enabled_extension_count as usize;
        // SAFETY: the caller vouches for `count` names, and for the features where they are given.
        let (mut names, core): (Vec<&CStr>, _) = unsafe {
            let name = |index| CStr::from_ptr(*info.pp_enabled_extension_names.add(index));
            (
                (0..count).map(name).collect(),
                info.p_enabled_features.as_ref(),
            )
        };
        for name in self.extensions.iter().chain(&self.portability) {
            if !names.contains(name) {
                names.push(name);
            }
        }
        self.names = names.iter().map(|name| name.as_ptr()).collect();
        self.core = core.copied().unwrap_or_default();
        self.structs.clear();
        let (mut first, mut has_core): (ChainPtr, _) = (info.p_next.cast_mut().cast(), false);
        for feature in self.features.iter().chain(&self.spare) {
            let field = feature.fields[0];
            // SAFETY: the caller's chain is valid and writable, and so are the structs prepended to
            // it, which `self` keeps for `'a`. The offset of a Vulkan 1.0 feature is relative to
            // `PhysicalDeviceFeatures2`, whose `features` field has the type of `core`.
            unsafe {
                let flag = if let Some(flag) = chain::find(first, feature.fields) {
                    flag
                } else if let Provider::Core(0) = feature.provider {
                    has_core = true;
                    let start = core::mem::offset_of!(vk::PhysicalDeviceFeatures2<'_>, features);
                    (&raw mut self.core).byte_add(field.offset - start).cast()
                } else {
                    let mut added = FeatureStruct::new(field);
                    (*added.as_mut_ptr()).p_next = first;
                    first = added.as_mut_ptr();
                    self.structs.push(added);
                    first.byte_add(field.offset).cast()
                };
                *flag = vk::TRUE;
            }
        }
        // SAFETY: the chain is still valid and writable.
        unsafe {
            vulkan12::merge(&mut first, &names);
            // The caller may be the one who turned the memory model on.
            let find = |feature: &Feature| chain::find(first, feature.fields);
            if let Some([Some(model), Some(scope)]) = self.memory_model.map(|both| both.map(find)) {
                *scope |= *model;
            }
        }
        info.p_next = first.cast();
        if has_core {
            info = info.enabled_features(&self.core);
        }
        info.enabled_extension_names(&self.names)
    }

    fn require_spirv(&mut self, device: &DeviceSupport, spirv: u32) -> Result<(), String> {
        self.extensions.extend(device.extensions_for(match spirv {
            ..=3 => Provider::Core(1),
            4 => Provider::Promoted(c"VK_KHR_spirv_1_4", 2),
            5 => Provider::Core(2),
            _ => Provider::Core(3),
        })?);
        Ok(())
    }

    fn require_feature(&mut self, device: &DeviceSupport, name: &str) -> Result<(), String> {
        let feature = (device.feature(name)).ok_or_else(|| format!("the feature `{name}`"))?;
        self.extensions
            .extend(device.extensions_for(feature.provider)?);
        self.features.push(feature);
        Ok(())
    }

    /// Adds the extensions and features for `need`, or names the one that the device lacks.
    fn require(
        &mut self,
        device: &DeviceSupport,
        entry: EntryPoint<'_>,
        need: &str,
    ) -> Result<(), String> {
        match SPIRV_EXTENSIONS.iter().find(|(name, _)| *name == need) {
            Some((_, provider)) => self.extensions.extend(device.extensions_for(*provider)?),
            None if need.starts_with("SPV_") => drop(self.unknown.insert(need.into())),
            None => {}
        }
        if let Some(operations) = needs::subgroup_operations(need) {
            let in_stage = device
                .subgroup_stages
                .contains(Stages::of(entry.stage()).into());
            if !in_stage || !device.subgroup_operations.contains(operations) {
                return Err(format!(
                    "{operations:?} subgroup operations in the {} stage",
                    entry.stage().name()
                ));
            }
        }
        let wanted: Vec<&str> = features::all()
            .filter(|feature| feature.allows.contains(&need))
            .map(|feature| feature.name)
            .collect();
        let mut is_met = false;
        for name in &wanted {
            is_met |= self.require_feature(device, name).is_ok();
        }
        if is_met || wanted.is_empty() || needs::is_feature_optional(need, device.minor) {
            Ok(())
        } else {
            Err(format!("the feature `{}`", wanted.join("` or `")))
        }
    }
}

/// The line of the error message, if `result` names something that the device lacks.
fn lack(entry: EntryPoint<'_>, reason: &str, result: Result<(), String>) -> Option<String> {
    let (source, missing) = (entry.source_name(), result.err()?);
    Some(format!(
        "{source} needs {missing} for {reason}, which the device lacks"
    ))
}
