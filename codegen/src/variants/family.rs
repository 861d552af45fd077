//! The permutations that `variants:` and `except:` describe.

use crate::names::Case;
use crate::tokens::Token;

/// The values of one `Variant` type. A variant's *index* is its place in `numbers`.
#[derive(Clone)]
#[cfg_attr(feature = "reload", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Family {
    pub dimensions: Vec<Dimension>,
    /// Ascending. Each has a digit for each dimension, the first being the most significant.
    pub numbers: Vec<u32>,
    /// The key `variants`, which tells the families of an invocation apart.
    #[cfg_attr(feature = "reload", serde(skip))]
    pub token: Token,
}

#[derive(Clone)]
#[cfg_attr(feature = "reload", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Dimension {
    pub name: String,
    /// Each with the text that `name` is defined as. Empty for a `bool`.
    pub values: Vec<(String, String)>,
    #[cfg_attr(feature = "reload", serde(skip))]
    pub token: Token,
}

impl Dimension {
    pub fn len(&self) -> u32 {
        if self.values.is_empty() {
            2
        } else {
            self.values.len() as u32
        }
    }

    /// Its field of `Variant`, without `r#`.
    pub fn field(&self) -> String {
        Case::Snake.apply(&self.name).unwrap_or_default()
    }

    /// The enum of its values, unless it is a `bool`.
    pub fn enum_name(&self) -> Option<String> {
        Case::Camel
            .apply(&self.field())
            .filter(|_| !self.values.is_empty())
    }
}

impl Family {
    pub fn len(&self) -> usize {
        self.numbers.len()
    }

    /// The value of each dimension in `number`.
    pub fn digits(&self, mut number: u32) -> Vec<(&Dimension, usize)> {
        let mut digits = Vec::from_iter(self.dimensions.iter().rev().map(|dimension| {
            let digit = number % dimension.len();
            number /= dimension.len();
            (dimension, digit as usize)
        }));
        digits.reverse();
        digits
    }

    /// The dimensions that are defined in the variant at `index`, each with the name and the text of
    /// its value. That of a `bool` has no name.
    pub fn defined(&self, index: usize) -> impl Iterator<Item = (&Dimension, Option<&str>, &str)> {
        let digits = self.digits(self.numbers[index]).into_iter();
        digits.filter_map(|(dimension, digit)| match dimension.values.get(digit) {
            Some((name, text)) => Some((dimension, Some(&**name), &**text)),
            None => (digit == 1).then_some((dimension, None, "1")),
        })
    }

    /// `material.frag (SHADOWS, QUALITY = High)`, as the runtime writes it too.
    pub fn label(&self, source: &str, index: usize) -> String {
        let parts = self
            .defined(index)
            .map(|(dimension, value, _)| match value {
                Some(value) => format!("{} = {value}", dimension.name),
                None => dimension.name.clone(),
            });
        match &*Vec::from_iter(parts).join(", ") {
            "" => format!("{source} (no flags)"),
            parts => format!("{source} ({parts})"),
        }
    }

    /// The first of `indices`, and how many more there are.
    pub fn some(&self, source: &str, indices: &[usize]) -> String {
        let others = match indices.len() - 1 {
            0 => "no other variant".to_owned(),
            1 => "1 other variant".to_owned(),
            count => format!("{count} other variants"),
        };
        format!("{}, and {others}", self.label(source, indices[0]))
    }

    /// The names that it takes in its module's type namespace.
    pub fn type_names(&self) -> impl Iterator<Item = String> {
        let enums = self.dimensions.iter().filter_map(Dimension::enum_name);
        enums.chain(["Variant".to_owned()])
    }
}
