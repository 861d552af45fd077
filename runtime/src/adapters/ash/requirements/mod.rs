//! The features and extensions that shaders need from a device.

mod chain;
mod extensions;
mod features;
mod needs;
mod support;

use self::chain::{ChainPtr, FeatureStruct};
use self::extensions::{Provider, SPIRV_EXTENSIONS};
use self::features::Feature;
use self::support::DeviceSupport;
use super::{Error, ErrorKind};
use crate::{EntryPoint, Stages};
use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::{format, vec::Vec};
use ash_0_38::{Instance, vk};
use core::ffi::{CStr, c_char};

/// The features and extensions that some shaders need, checked against one physical device.
///
/// It covers core SPIR-V and the `KHR` and `EXT` extensions, as of Vulkan 1.3.281.
/// Limits, formats and float controls are not checked.
///
/// ```
/// # use ash_0_38 as ash;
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
    // Storage for the pointers in the `DeviceCreateInfo` that `enable` returns.
    names: Vec<*const c_char>,
    structs: Vec<FeatureStruct>,
    core: vk::PhysicalDeviceFeatures,
}

impl Requirements {
    /// Finds what `shaders` need from `physical`. Where several features would do, such as the
    /// atomics on buffers and on shared memory, it enables all that the device has.
    ///
    /// # Errors
    ///
    /// When the device lacks something. The message has a line for each missing version, extension
    /// or feature, with the shader that needs it and why. Also when the version is Vulkan 1.0.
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
        let (mut all, mut missing) = (Self::default(), Vec::new());
        for &entry in shaders {
            let version = needs::spirv_version(entry);
            let mut results = Vec::from([(
                format!("SPIR-V 1.{version}"),
                all.require_spirv(&device, version),
            )]);
            for need in needs::of(entry) {
                let result = all.require(&device, entry, &need);
                results.push((need, result));
            }
            for (need, result) in results {
                let Err(lack) = result else { continue };
                let line = format!(
                    "{} needs {lack} for {need}, which the device lacks",
                    entry.source_name()
                );
                if !missing.contains(&line) {
                    missing.push(line);
                }
            }
        }
        if !missing.is_empty() {
            return Err(Error::new(ErrorKind::Device, missing.join("\n")));
        }
        // In the table's order, which `enable` relies on.
        let is_needed =
            |feature: &&Feature| all.features.iter().any(|own| core::ptr::eq(*own, *feature));
        all.features = features::all().filter(is_needed).collect();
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

    /// The shaders' SPIR-V extensions that are not covered. Enable their requirements yourself.
    pub fn unknown_extensions(&self) -> impl Iterator<Item = &str> {
        self.unknown.iter().map(String::as_str)
    }

    /// Adds the features and extensions to those of `info`. Call it last: a feature is set in the
    /// struct that `info` has for it, and only without one is a struct added to the chain.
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
        unsafe {
            self.names = (0..count)
                .map(|index| *info.pp_enabled_extension_names.add(index))
                .collect();
            let theirs: Vec<&CStr> = self
                .names
                .iter()
                .map(|name| CStr::from_ptr(*name))
                .collect();
            self.names.extend(
                self.extensions
                    .iter()
                    .filter(|name| !theirs.contains(name))
                    .map(|name| name.as_ptr()),
            );
            self.core = info
                .p_enabled_features
                .as_ref()
                .copied()
                .unwrap_or_default();
        }
        self.structs.clear();
        let (mut first, mut has_core): (ChainPtr, _) = (info.p_next.cast_mut().cast(), false);
        for feature in &self.features {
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
        let allows = |feature: &&Feature| feature.allows.contains(&need);
        let before = self.features.len();
        for feature in device.features.iter().copied().filter(allows) {
            self.extensions
                .extend(device.extensions_for(feature.provider)?);
            self.features.push(feature);
        }
        let wanted: Vec<&str> = features::all()
            .filter(allows)
            .map(|feature| feature.name)
            .collect();
        if self.features.len() > before
            || wanted.is_empty()
            || needs::is_feature_optional(need, device.minor)
        {
            Ok(())
        } else {
            Err(format!("the feature `{}`", wanted.join("` or `")))
        }
    }
}
