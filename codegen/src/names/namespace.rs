//! Keeps the names of one namespace apart.

use std::collections::{HashMap, HashSet};

use super::Case;

/// The names that are taken.
pub(crate) struct Namespace {
    case: Case,
    taken: HashSet<String>,
    /// The last number given to each name, so that thousands of equal names stay linear.
    numbers: HashMap<String, u32>,
}

impl Namespace {
    pub fn new(case: Case) -> Self {
        Self {
            case,
            taken: HashSet::new(),
            numbers: HashMap::new(),
        }
    }

    /// Takes `name`, if it is free.
    pub fn try_claim(&mut self, name: &str) -> bool {
        self.taken.insert(name.to_owned())
    }

    /// Takes `name`, or else the first free one with a number after it.
    pub fn claim(&mut self, name: String) -> String {
        if self.try_claim(&name) {
            return name;
        }
        let is_joined =
            name.ends_with('_') || (self.case == Case::Camel && !name.ends_with(char::is_numeric));
        let separator = if is_joined { "" } else { "_" };
        let number = self.numbers.entry(name.clone()).or_insert(1);
        loop {
            *number += 1;
            let numbered = format!("{name}{separator}{number}");
            if self.taken.insert(numbered.clone()) {
                return numbered;
            }
        }
    }

    /// Converts and takes all of `names`, with `fallback` for each position that has none.
    ///
    /// A name that needs no conversion keeps its spelling, and no name gives way to a made-up one.
    pub fn claim_all(
        &mut self,
        names: &[Option<&str>],
        fallback: impl Fn(usize) -> String,
    ) -> Vec<String> {
        let wanted: Vec<Option<String>> =
            names.iter().map(|name| self.case.apply((*name)?)).collect();
        let mut claimed: Vec<Option<String>> = vec![None; names.len()];
        for unchanged_only in [true, false] {
            for (index, name) in wanted.iter().enumerate() {
                if let (Some(name), None) = (name, &claimed[index])
                    && (!unchanged_only || names[index] == Some(name))
                    && self.try_claim(name)
                {
                    claimed[index] = Some(name.clone());
                }
            }
        }
        (claimed.into_iter().zip(wanted).enumerate())
            .map(|(index, (claimed, wanted))| {
                claimed.unwrap_or_else(|| self.claim(wanted.unwrap_or_else(|| fallback(index))))
            })
            .collect()
    }
}
