//! The version, extensions, features and limits that a physical device supports.

use super::chain::{self, FeatureStruct};
use super::extensions::{DEPENDENCIES, Provider};
use super::features::{self, Feature};
use alloc::string::String;
use alloc::{format, vec, vec::Vec};
use ash::{Instance, vk};
use core::ffi::CStr;
use spirv_inlay_core::{Error, adapter::refuse};

pub(super) struct DeviceSupport {
    /// Vulkan's minor version: the lower of the device's and the instance's.
    pub minor: u32,
    pub subgroup_operations: vk::SubgroupFeatureFlags,
    pub subgroup_stages: vk::ShaderStageFlags,
    pub has_quads_in_all_stages: bool,
    pub limits: vk::PhysicalDeviceLimits,
    /// All 0 without descriptor indexing.
    pub indexing: vk::PhysicalDeviceDescriptorIndexingProperties<'static>,
    pub mesh: Option<vk::PhysicalDeviceMeshShaderPropertiesEXT<'static>>,
    extensions: Vec<vk::ExtensionProperties>,
    pub features: Vec<&'static Feature>,
}

impl DeviceSupport {
    /// # Safety
    ///
    /// `physical` is from `instance`, which was made with `api_version`.
    pub unsafe fn query(
        instance: &Instance,
        physical: vk::PhysicalDevice,
        api_version: u32,
    ) -> Result<Self, Error> {
        // SAFETY: the caller vouches for the device.
        let (own, extensions) = unsafe {
            (
                instance.get_physical_device_properties(physical),
                instance.enumerate_device_extension_properties(physical),
            )
        };
        let minor = vk::api_version_minor(own.api_version.min(api_version));
        if minor == 0 {
            refuse!(
                Device,
                "asking for a device's features takes Vulkan 1.1, but the instance or the device has 1.0"
            );
        }
        let extensions = match extensions {
            Ok(extensions) => extensions,
            Err(error) => refuse!(Device, "the device's extensions cannot be listed: {error}"),
        };
        // SAFETY: Vulkan 1.1 has the struct.
        let subgroups: vk::PhysicalDeviceSubgroupProperties<'_> =
            unsafe { properties(instance, physical) };
        let mut device = Self {
            minor,
            subgroup_operations: subgroups.supported_operations,
            subgroup_stages: subgroups.supported_stages,
            has_quads_in_all_stages: subgroups.quad_operations_in_all_stages != vk::FALSE,
            limits: own.limits,
            indexing: Default::default(),
            mesh: None,
            extensions,
            features: Vec::new(),
        };
        let indexing = Provider::Promoted(vk::EXT_DESCRIPTOR_INDEXING_NAME, 2);
        if device.extensions_for(indexing).is_ok() {
            // SAFETY: the device has the struct's version or extension.
            device.indexing = unsafe { properties(instance, physical) };
        }
        let mesh = Provider::Extension(vk::EXT_MESH_SHADER_NAME);
        if device.extensions_for(mesh).is_ok() {
            // SAFETY: the device has the struct's extension.
            device.mesh = Some(unsafe { properties(instance, physical) });
        }
        let known =
            features::all().filter(|feature| device.extensions_for(feature.provider).is_ok());
        // SAFETY: the device has the version or the extension of each feature that is asked for.
        let supported = known.filter(|feature| unsafe { supports(instance, physical, feature) });
        device.features = supported.collect();
        Ok(device)
    }

    /// The feature that ash spells `name`, if the device has it.
    pub fn feature(&self, name: &str) -> Option<&'static Feature> {
        self.features.iter().copied().find(|own| own.name == name)
    }

    /// The extensions to enable for `provider`, or the version or extension that is missing.
    pub fn extensions_for(&self, provider: Provider) -> Result<Vec<&'static CStr>, String> {
        let name = match provider {
            Provider::Core(since) | Provider::Promoted(_, since) if self.minor >= since => {
                return Ok(Vec::new());
            }
            Provider::Core(since) => return Err(format!("Vulkan 1.{since}")),
            Provider::Extension(name) | Provider::Promoted(name, _) => name,
        };
        if !self
            .extensions
            .iter()
            .any(|own| own.extension_name_as_c_str() == Ok(name))
        {
            return Err(format!("the extension {}", name.to_string_lossy()));
        }
        let mut names = vec![name];
        for (_, dependency) in DEPENDENCIES.iter().filter(|(of, _)| *of == name) {
            names.extend(self.extensions_for(*dependency)?);
        }
        Ok(names)
    }
}

/// # Safety
///
/// `physical` is from `instance`, both have Vulkan 1.1, and the device knows `T`.
unsafe fn properties<T: vk::ExtendsPhysicalDeviceProperties2 + Default>(
    instance: &Instance,
    physical: vk::PhysicalDevice,
) -> T {
    let mut own = T::default();
    let mut all = vk::PhysicalDeviceProperties2::default().push_next(&mut own);
    // SAFETY: the caller makes the same promise.
    unsafe { instance.get_physical_device_properties2(physical, &mut all) };
    own
}

/// # Safety
///
/// `physical` is from `instance`, both have Vulkan 1.1, and the device knows the feature's struct.
unsafe fn supports(instance: &Instance, physical: vk::PhysicalDevice, feature: &Feature) -> bool {
    let (mut all, mut own) = (
        vk::PhysicalDeviceFeatures2::default(),
        FeatureStruct::new(feature.fields[0]),
    );
    if feature.fields[0].s_type != all.s_type {
        all.p_next = own.as_mut_ptr().cast();
    }
    // SAFETY: the chain is `all` and perhaps `own`, both alive and as large as their `sType`s say.
    unsafe {
        instance.get_physical_device_features2(physical, &mut all);
        chain::find((&raw mut all).cast(), feature.fields).is_some_and(|flag| *flag != vk::FALSE)
    }
}
