use super::Rule;
use crate::interface::ModuleInfo;
use crate::message::Arg::{Integer, Number, Text};
use crate::message::Message;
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
    Broken(Broken),
    OtherShader(&'static str),
    Bake(String),
}

/// A rule that does not hold. Unlike the public error it has no destructor, so a `const fn` can
/// drop it.
#[derive(Clone, Copy)]
pub(super) struct Broken {
    pub rule: &'static Rule,
    pub size: Result<i128, Fault>,
    /// Of the rule's first constant.
    pub value: i128,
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
}

impl SpecializationError {
    pub(super) const fn broken(module: &'static ModuleInfo, broken: Broken) -> Self {
        Self {
            module,
            cause: Cause::Broken(broken),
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

    /// What is wrong.
    pub const fn kind(&self) -> SpecializationErrorKind {
        match &self.cause {
            Cause::Broken(Broken { size: Err(_), .. }) => SpecializationErrorKind::Undefined,
            Cause::Broken(Broken { size: Ok(..=0), .. }) => SpecializationErrorKind::NotPositive,
            Cause::Broken(_) => SpecializationErrorKind::TooLarge,
            Cause::OtherShader(_) => SpecializationErrorKind::OtherShader,
            Cause::Bake(_) => SpecializationErrorKind::Bake,
        }
    }

    /// The names of the constants that the broken size depends on.
    pub fn constants(&self) -> impl Iterator<Item = &'static str> + use<> {
        let constants = self.module.constants;
        let indices = if let Cause::Broken(broken) = &self.cause {
            broken.rule.constants
        } else {
            &[]
        };
        indices.iter().map(|&index| constants[index as usize].name)
    }
}

impl Broken {
    pub(super) const fn explain(&self, module: &ModuleInfo) -> Message {
        let (rule, mut message) = (self.rule, Message::new());
        each!(position, index in rule.constants => {
            let name = Text(module.constants[*index as usize].name);
            match (position, rule.constants.len() - position) {
                (0, 1) => message.say("with `{}` = {}, ", &[name, Integer(self.value)]),
                (0, _) => message.say("with these values of `{}`", &[name]),
                (_, 1) => message.say(" and `{}`, ", &[name]),
                (..8, _) => message.say(", `{}`", &[name]),
                _ => {}
            }
        });
        message.say("{} in {} ", &[Text(rule.subject), Text(module.source)]);
        match (self.size, rule.limit) {
            (Err(fault), _) => message.say("is undefined: {}", &[Text(fault.name())]),
            (Ok(size @ ..=0), _) => {
                message.say("is {}, but it must be at least 1", &[Integer(size)])
            }
            (Ok(size), Some((most, next))) => {
                let args = [Integer(size), Number(most as usize), Text(next)];
                message.say("is {}, but only {} elements fit before {}", &args);
                message.help(
                    "offsets do not follow constants: make the array the block's last member",
                    &[],
                );
            }
            (Ok(size), None) => {
                message.say("is {}, which is more than 32 bits hold", &[Integer(size)])
            }
        }
        message
    }
}

impl fmt::Display for SpecializationError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let source = self.module.source;
        match &self.cause {
            Cause::Broken(broken) => broken.explain(self.module).fmt(f),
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
