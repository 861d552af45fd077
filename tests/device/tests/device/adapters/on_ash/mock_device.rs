//! A physical device with every feature and extension of the registry, and no subgroup operations.

use super::registry::{elements, name, structure_type};
use ash::vk;
use spirv_inlay::__private::{EntryInfo, ModuleInfo};
use spirv_inlay::ash_0_38::{Error, Requirements};
use spirv_inlay::{Capability, EntryPoint, Stage};
use std::collections::HashMap;
use std::ffi::{CStr, CString, c_char, c_void};
use std::sync::LazyLock;

/// Checks a module that declares nothing but these, on Vulkan 1.`minor`.
pub fn check(
    minor: u32,
    capabilities: &[Capability],
    extensions: &[&'static str],
) -> Result<Requirements, Error> {
    let info = EntryInfo {
        module: Box::leak(Box::new(ModuleInfo {
            capabilities: capabilities.to_vec().leak(),
            extensions: extensions.to_vec().leak(),
            ..ModuleInfo::EMPTY
        })),
        stage: Stage::Compute,
        ..EntryInfo::EMPTY
    };
    let load = |name: &CStr| match name.to_bytes() {
        b"vkGetPhysicalDeviceProperties" => get_properties as *const c_void,
        b"vkGetPhysicalDeviceProperties2" => get_properties2 as *const c_void,
        b"vkGetPhysicalDeviceFeatures2" => get_features2 as *const c_void,
        b"vkEnumerateDeviceExtensionProperties" => enumerate_extensions as *const c_void,
        _ => std::ptr::null(),
    };
    let version = vk::make_api_version(0, 1, minor, 0);
    // SAFETY: each function has the signature that its name calls for, and ignores the handle.
    unsafe {
        let instance = ash::Instance::load_with(load, vk::Instance::null());
        Requirements::check(
            &instance,
            Default::default(),
            version,
            &[EntryPoint::new(&info)],
        )
    }
}

unsafe extern "system" fn get_properties(
    _: vk::PhysicalDevice,
    out: *mut vk::PhysicalDeviceProperties,
) {
    let properties =
        vk::PhysicalDeviceProperties::default().api_version(vk::make_api_version(0, 1, 4, 0));
    // SAFETY: Vulkan's callers pass a pointer that can be written.
    unsafe { out.write(properties) };
}

extern "system" fn get_properties2(_: vk::PhysicalDevice, _: *mut c_void) {}

unsafe extern "system" fn get_features2(
    _: vk::PhysicalDevice,
    mut next: *mut vk::BaseOutStructure<'_>,
) {
    /// How many `VkBool32` members each struct has, by its `sType`.
    static COUNTS: LazyLock<HashMap<vk::StructureType, usize>> = LazyLock::new(|| {
        let count = |node: roxmltree::Node<'static, '_>| {
            let s_type = node
                .children()
                .find_map(|member| member.attribute("values"))?;
            let flags = node
                .descendants()
                .filter(|node| node.is_text() && node.text() == Some("VkBool32"));
            Some((structure_type(s_type)?, flags.count()))
        };
        let mut counts = HashMap::from_iter(elements("types", "type").filter_map(count));
        let core = size_of::<vk::PhysicalDeviceFeatures>() / size_of::<vk::Bool32>();
        counts.insert(vk::StructureType::PHYSICAL_DEVICE_FEATURES_2, core);
        counts
    });
    while !next.is_null() {
        // SAFETY: the chain is valid, and a feature struct has only flags after its header.
        unsafe {
            let count = COUNTS[&(*next).s_type];
            std::slice::from_raw_parts_mut(next.add(1).cast(), count).fill(vk::TRUE);
            next = (*next).p_next;
        }
    }
}

unsafe extern "system" fn enumerate_extensions(
    _: vk::PhysicalDevice,
    _layer: *const c_char,
    count: *mut u32,
    out: *mut vk::ExtensionProperties,
) -> vk::Result {
    static ALL: LazyLock<Vec<vk::ExtensionProperties>> = LazyLock::new(|| {
        let names =
            elements("extensions", "extension").map(|node| CString::new(name(node)).unwrap());
        let properties = vk::ExtensionProperties::default();
        names
            .map(|name| properties.extension_name(&name).unwrap())
            .collect()
    });
    // SAFETY: ash asks for the count first, and then passes room for that many.
    unsafe {
        *count = ALL.len() as u32;
        if !out.is_null() {
            out.copy_from(ALL.as_ptr(), ALL.len());
        }
    }
    vk::Result::SUCCESS
}
