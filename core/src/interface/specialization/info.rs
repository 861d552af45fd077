use super::error::{BadOverride, BrokenRule};
use super::{ConstantInfo, SpecializationError};
use crate::interface::{ModuleInfo, wgsl::among};
use alloc::string::ToString;
use alloc::vec::Vec;
use core::fmt;
use spirv_inlay_reflect::limits::MAX_NODES;
use spirv_inlay_reflect::{Fault, Length, Scalar, evaluate};

/// The position of one constant's value in [`SpecializationInfo::data`]. It has the layout of a
/// `VkSpecializationMapEntry`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C)]
#[non_exhaustive]
pub struct MapEntry {
    /// The `constant_id`.
    pub id: u32,
    /// Its first byte.
    pub offset: u32,
    /// How many bytes it has; 4 for a `bool`.
    pub size: usize,
}

/// The values that were set in a `Specialization`, known not to break the shader: a
/// `VkSpecializationInfo`.
///
/// ```
/// mod blur {
///     spirv_inlay::shader! { stage: "compute", src: "
///         #version 450
///         layout(constant_id = 7) const uint RADIUS = 2;
///         layout(constant_id = 9) const bool DITHER = false;
///         layout(binding = 0) buffer Result { uint value; };
///         void main() { value = DITHER ? RADIUS : 0; }
///     " }
/// }
///
/// let wide = blur::Specialization::new().with_radius(5);
/// let info = wide.info()?;
/// assert_eq!(info.entries().map(|entry| entry.id).collect::<Vec<_>>(), [7]);
/// assert_eq!(info.data(), 5_u32.to_ne_bytes());
/// # Ok::<(), spirv_inlay::SpecializationError>(())
/// ```
#[derive(Clone, Copy)]
pub struct SpecializationInfo<'a> {
    pub(crate) module: &'static ModuleInfo,
    pub(crate) entries: &'a [MapEntry],
    pub(super) data: &'a [u8],
    /// The bits of each of the module's constants; empty if none is set.
    pub(super) set: &'a [Option<u64>],
}

/// Most modules have at most so many nodes, and need not zero an array of `MAX_NODES`.
const FEW_NODES: usize = 32;

impl<'a> SpecializationInfo<'a> {
    pub(crate) const fn defaults(module: &'static ModuleInfo) -> Self {
        Self {
            module,
            entries: &[],
            data: &[],
            set: &[],
        }
    }

    /// One entry for each constant that was set, by id.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = MapEntry> + Clone + use<'a> {
        self.entries.iter().copied()
    }

    /// The values, in the host's byte order.
    pub const fn data(&self) -> &'a [u8] {
        self.data
    }

    /// Each constant that was set, with its bits.
    pub(crate) fn values(&self) -> impl Iterator<Item = (&'static ConstantInfo, u64)> + use<'a> {
        self.module
            .constants
            .iter()
            .zip(self.set)
            .filter_map(|(constant, bits)| Some((constant, (*bits)?)))
    }

    pub(crate) fn bake(&self, words: &[u32]) -> Result<Vec<u32>, SpecializationError> {
        if words.is_empty() {
            return Err(SpecializationError::unchosen(self.module));
        }
        let values: Vec<(u32, u64)> = self
            .values()
            .map(|(constant, bits)| (constant.id, bits))
            .collect();
        spirv_inlay_reflect::bake(words, &values)
            .map_err(|error| SpecializationError::bake(self.module, error.to_string()))
    }

    /// Fails unless each override that has no default is set, if `entry` uses it. Without an
    /// `entry`, all entry points count.
    pub(crate) const fn require_set(&self, entry: Option<&str>) -> Result<(), SpecializationError> {
        match self.first_bad_override(entry, false) {
            Some(bad) => Err(SpecializationError::bad_override(self.module, bad)),
            None => Ok(()),
        }
    }

    /// Fails where an override lacks a value, or has one that the SPIR-V would not follow.
    pub(crate) const fn require_for_vulkan(
        &self,
        entry: Option<&str>,
    ) -> Result<(), SpecializationError> {
        match self.first_bad_override(entry, true) {
            Some(bad) => Err(SpecializationError::bad_override(self.module, bad)),
            None => Ok(()),
        }
    }

    pub(super) const fn first_bad_override(
        &self,
        entry: Option<&str>,
        is_for_vulkan: bool,
    ) -> Option<BadOverride> {
        let Some(wgsl) = self.module.wgsl else {
            return None;
        };
        each!(info in wgsl.overrides => {
            let (index, mut users) = (info.constant as usize, info.required_by);
            let bits = self.bits_if_set(index);
            if let Some(bits) = bits {
                let is_changed = is_for_vulkan && bits != self.module.constants[index].default;
                users = if is_changed { info.frozen_for } else { &[] };
            }
            if let Some(user) = among(users, entry) {
                return Some(BadOverride { info, user, is_set: bits.is_some() });
            }
        });
        None
    }

    /// Evaluates `length` with these values. 0 if they make it invalid, and for a runtime array.
    pub(crate) const fn length(&self, length: Length) -> u32 {
        match length {
            Length::Fixed(len) => len,
            Length::Specialized { node, .. } if self.module.nodes.len() <= FEW_NODES => {
                self.length_of::<FEW_NODES>(node)
            }
            Length::Specialized { node, .. } => self.length_of::<MAX_NODES>(node),
            Length::Runtime => 0,
        }
    }

    pub(super) const fn first_broken(&self) -> Option<BrokenRule> {
        if self.module.nodes.len() <= FEW_NODES {
            self.first_broken_of::<FEW_NODES>()
        } else {
            self.first_broken_of::<MAX_NODES>()
        }
    }

    const fn evaluate<const NODES: usize>(&self) -> [Result<u64, Fault>; NODES] {
        let mut results = [Ok(0); NODES];
        evaluate(
            self.module.nodes,
            self.set,
            results.split_at_mut(self.module.nodes.len()).0,
        );
        results
    }

    const fn length_of<const NODES: usize>(&self, node: u32) -> u32 {
        let Ok(bits) = self.evaluate::<NODES>()[node as usize] else {
            return 0;
        };
        let mut size = bits as i128;
        each!(rule in self.module.rules => if rule.node == node {
            size = integer(bits, rule.scalar);
        });
        if size < 0 || size > u32::MAX as i128 {
            0
        } else {
            size as u32
        }
    }

    const fn first_broken_of<const NODES: usize>(&self) -> Option<BrokenRule> {
        let results = self.evaluate::<NODES>();
        each!(rule in self.module.rules => {
            let most = if let Some((most, _)) = rule.limit { most } else { u32::MAX };
            let size = match results[rule.node as usize] {
                Ok(bits) => Ok(integer(bits, rule.scalar)),
                Err(fault) => Err(fault),
            };
            if !matches!(size, Ok(size) if size >= 1 && size <= most as i128) {
                let value = match rule.constants {
                    [first, ..] => {
                        let index = *first as usize;
                        integer(self.bits(index), self.module.constants[index].scalar)
                    }
                    [] => 0,
                };
                return Some(BrokenRule { rule, size, value });
            }
        });
        None
    }

    pub(super) const fn bits(&self, index: usize) -> u64 {
        match self.bits_if_set(index) {
            Some(bits) => bits,
            None => self.module.constants[index].default,
        }
    }

    pub(super) const fn bits_if_set(&self, index: usize) -> Option<u64> {
        match self.set.split_at_checked(index) {
            Some((_, [bits, ..])) => *bits,
            _ => None,
        }
    }
}

pub(crate) const fn integer(bits: u64, scalar: Scalar) -> i128 {
    let unused = 64 - 8 * scalar.size();
    if scalar.is_signed() {
        ((bits << unused) as i64 >> unused) as i128
    } else {
        bits as i128
    }
}

impl fmt::Debug for SpecializationInfo<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Specialization");
        for (constant, bits) in self.values() {
            match constant.scalar {
                Scalar::Bool => fields.field(constant.name, &(bits != 0)),
                Scalar::F16 => fields.field(constant.name, &crate::F16::from_bits(bits as u16)),
                Scalar::F32 => fields.field(constant.name, &f32::from_bits(bits as u32)),
                Scalar::F64 => fields.field(constant.name, &f64::from_bits(bits)),
                scalar => fields.field(constant.name, &integer(bits, scalar)),
            };
        }
        fields.finish()
    }
}
