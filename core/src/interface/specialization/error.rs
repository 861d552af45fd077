use super::SizeRule;
use crate::interface::{ModuleInfo, OverrideInfo};
use crate::types::const_fn::Arg::{Integer, Number, Text};
use crate::types::const_fn::Message;
use alloc::string::{String, ToString};
use core::fmt;
use spirv_inlay_reflect::Fault;

/// Values of specialization constants that would break the shader.
#[derive(Clone)]
pub struct SpecializationError {
    module: &'static ModuleInfo,
    cause: Cause,
}

#[derive(Clone)]
enum Cause {
    BrokenRule(BrokenRule),
    BadOverride(BadOverride),
    OtherShader(&'static str),
    Bake(String),
    Unchosen,
}

/// A size that breaks its rule. Unlike the public error it has no destructor, so a `const fn` can
/// drop it.
#[derive(Clone, Copy)]
pub(super) struct BrokenRule {
    pub rule: &'static SizeRule,
    pub size: Result<i128, Fault>,
    /// The value of the rule's first constant.
    pub value: i128,
}

/// A WGSL override that lacks a value, or has one that Vulkan cannot give it.
#[derive(Clone, Copy)]
pub(super) struct BadOverride {
    pub info: &'static OverrideInfo,
    /// An entry point that uses it.
    pub user: &'static str,
    pub is_set: bool,
}

/// What is wrong, in a [`SpecializationError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SpecializationErrorKind {
    /// An array's length or a workgroup dimension would be 0 or negative.
    NotPositive,
    /// An array would grow into what follows it, or a size past 32 bits.
    TooLarge,
    /// A size would depend on a division by zero, or on another undefined result.
    Undefined,
    /// The entry point belongs to another shader.
    OtherShader,
    /// The module could not be rewritten.
    Bake,
    /// A WGSL override that has no default is not set.
    NotSet,
    /// A WGSL override is set that only wgpu can change, such as the length of an array.
    NotSpecializable,
}

impl SpecializationError {
    pub(super) const fn broken(module: &'static ModuleInfo, broken: BrokenRule) -> Self {
        Self {
            module,
            cause: Cause::BrokenRule(broken),
        }
    }

    pub(super) const fn bad_override(module: &'static ModuleInfo, bad: BadOverride) -> Self {
        Self {
            module,
            cause: Cause::BadOverride(bad),
        }
    }

    pub(super) const fn other_shader(module: &'static ModuleInfo, other: &'static str) -> Self {
        Self {
            module,
            cause: Cause::OtherShader(other),
        }
    }

    pub(super) const fn bake(module: &'static ModuleInfo, reason: String) -> Self {
        Self {
            module,
            cause: Cause::Bake(reason),
        }
    }

    pub(crate) const fn unchosen(module: &'static ModuleInfo) -> Self {
        Self {
            module,
            cause: Cause::Unchosen,
        }
    }

    /// What is wrong.
    pub const fn kind(&self) -> SpecializationErrorKind {
        match &self.cause {
            Cause::BrokenRule(BrokenRule { size: Err(_), .. }) => {
                SpecializationErrorKind::Undefined
            }
            Cause::BrokenRule(BrokenRule { size: Ok(..=0), .. }) => {
                SpecializationErrorKind::NotPositive
            }
            Cause::BrokenRule(_) => SpecializationErrorKind::TooLarge,
            Cause::BadOverride(BadOverride { is_set: false, .. }) => {
                SpecializationErrorKind::NotSet
            }
            Cause::BadOverride(_) => SpecializationErrorKind::NotSpecializable,
            Cause::OtherShader(_) => SpecializationErrorKind::OtherShader,
            Cause::Bake(_) | Cause::Unchosen => SpecializationErrorKind::Bake,
        }
    }

    /// The names of the constants that the broken size depends on, or that of the override.
    pub fn constants(&self) -> impl Iterator<Item = &'static str> + use<> {
        let constants = self.module.constants;
        let indices = match &self.cause {
            Cause::BrokenRule(broken) => broken.rule.constants,
            Cause::BadOverride(bad) => core::slice::from_ref(&bad.info.constant),
            _ => &[],
        };
        indices.iter().map(|&index| constants[index as usize].name)
    }
}

impl BadOverride {
    pub(super) const fn explain(&self, module: &ModuleInfo) -> Message {
        let (name, mut message) = (
            module.constants[self.info.constant as usize].name,
            Message::new(),
        );
        message.write(
            "the override `{}` in {} ",
            &[Text(name), Text(module.source)],
        );
        if self.is_set {
            message.write(
                "{}, so it cannot be specialized on Vulkan",
                &[Text(self.info.frozen_because)],
            );
            message.help(
                "make it a `const` of the value that you need, or use wgpu",
                &[],
            );
        } else {
            message.write(
                "has no default and is not set, but `{}` uses it",
                &[Text(self.user)],
            );
            message.help("set it in a `Specialization`, and use the entry point that its `specialize` returns", &[]);
        }
        message
    }
}

impl BrokenRule {
    pub(super) const fn explain(&self, module: &ModuleInfo) -> Message {
        let (rule, mut message) = (self.rule, Message::new());
        each!(position, index in rule.constants => {
            let name = Text(module.constants[*index as usize].name);
            match (position, rule.constants.len() - position) {
                (0, 1) => message.write("with `{}` = {}, ", &[name, Integer(self.value)]),
                (0, _) => message.write("with these values of `{}`", &[name]),
                (_, 1) => message.write(" and `{}`, ", &[name]),
                (..8, _) => message.write(", `{}`", &[name]),
                _ => {}
            }
        });
        message.write("{} in {} ", &[Text(rule.subject), Text(module.source)]);
        match (self.size, rule.limit) {
            (Err(fault), _) => message.write("is undefined: {}", &[Text(fault.name())]),
            (Ok(size @ ..=0), _) => {
                message.write("is {}, but it must be at least 1", &[Integer(size)])
            }
            (Ok(size), Some((most, next))) => {
                let args = [Integer(size), Number(most as usize), Text(next)];
                message.write("is {}, but only {} elements fit before {}", &args);
                message.help(
                    "offsets do not follow constants: make the array the block's last member",
                    &[],
                );
            }
            (Ok(size), None) => {
                message.write("is {}, which is more than 32 bits hold", &[Integer(size)])
            }
        }
        message
    }
}

impl fmt::Display for SpecializationError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let source = self.module.source;
        match &self.cause {
            Cause::BrokenRule(broken) => broken.explain(self.module).fmt(f),
            Cause::BadOverride(bad) => bad.explain(self.module).fmt(f),
            Cause::OtherShader(other) if *other == source => write!(
                f,
                "the specialization and the entry point are from different variants of {source}"
            ),
            Cause::OtherShader(other) => {
                write!(
                    f,
                    "the specialization is for {source}, but the entry point is from another shader ({other})"
                )
            }
            Cause::Bake(reason) => write!(f, "{source} cannot be baked: {reason}"),
            Cause::Unchosen => write!(
                f,
                "{source} has variants, and none is chosen\nhelp: call `.variant(…)` on the pipeline or the entry point"
            ),
        }
    }
}

impl fmt::Debug for SpecializationError {
    /// The sentence, since this is what `unwrap` shows.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl PartialEq for SpecializationError {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Eq for SpecializationError {}

impl core::error::Error for SpecializationError {}
