//! Runs a check on every combination of the stages' variants, and says which ones fail it.

use crate::EntryPoint;
use crate::interface::variants::{Choice, write_others};
use crate::interface::{BindingInfo, EntryInfo, Variants};
use crate::types::const_fn::Arg::Number;
use crate::types::const_fn::{Message, Shallow, same_text};

/// A `const fn` cannot allocate. No graphics pipeline has more shaders.
pub(crate) const MOST_FAMILIES: usize = 5;
const MOST_STAGES: usize = 64;

pub(crate) type Choices = [Option<Choice>; MOST_FAMILIES];

/// Evaluates `$check`, a `Result`, with `$chosen` as `$entries` in each combination of interfaces.
/// It writes into the `Report` `$report`, as this does for the first that fails.
macro_rules! in_each_variant {
    ($chosen:ident in $entries:expr, $report:ident, $error:expr => $check:expr) => {{
        use $crate::checks::variants::Combinations;
        let (mut all, mut result) = (Combinations::new($entries), Ok(()));
        while let Some($chosen) = all.next() {
            let mut own = $crate::checks::structs::Report::new();
            let outcome = {
                let $report = &mut own;
                $check
            };
            if outcome.is_err() && all.count_failure(&own.message, &$report.message) {
                (*$report, result) = (own, outcome);
            }
        }
        if all.finish(&mut $report.message) {
            result
        } else {
            Err($error)
        }
    }};
}
pub(crate) use in_each_variant;

/// Whether any of `entries` stands for several variants.
pub(crate) const fn is_any_open(entries: &[EntryPoint<'_>]) -> bool {
    each!(entry in entries => if let (Some(_), None) = (entry.info.variants, entry.variant) { return true; });
    false
}

/// Stages of one family pair by their variant. Families combine freely.
pub(crate) struct Combinations<'a, 'b> {
    entries: &'b [EntryPoint<'a>],
    chosen: [EntryPoint<'a>; MOST_STAGES],
    /// Each family's present variant, and the place of its class.
    choices: Choices,
    classes: [usize; MOST_FAMILIES],
    has_started: bool,
    is_too_large: bool,
    /// The first that failed. Then how many variants have that fault, and how many there are.
    failed: Option<Choices>,
    failures: usize,
    total: usize,
}

impl<'a, 'b> Combinations<'a, 'b> {
    pub(crate) const fn new(entries: &'b [EntryPoint<'a>]) -> Self {
        let (mut choices, mut is_too_large) = ([None; MOST_FAMILIES], entries.len() > MOST_STAGES);
        each!(entry in entries => if let Some(variants) = entry.open_variants() {
            is_too_large |= !put(&mut choices, Choice { family: Shallow::new(variants.family), index: 0 });
        });
        Self {
            entries,
            chosen: [entries[0]; MOST_STAGES],
            choices,
            classes: [0; MOST_FAMILIES],
            has_started: false,
            is_too_large,
            failed: None,
            failures: 0,
            total: 0,
        }
    }

    pub(crate) const fn next(&mut self) -> Option<&[EntryPoint<'a>]> {
        let (mut carries, mut at) = (self.has_started, 0);
        while at < MOST_FAMILIES
            && let Some(choice) = &mut self.choices[at]
        {
            let classes = choice.family.get().classes;
            self.classes[at] = (self.classes[at] + carries as usize) % classes.len();
            carries &= self.classes[at] == 0;
            choice.index = classes[self.classes[at]].0;
            at += 1;
        }
        if carries || self.is_too_large {
            return None;
        }
        (self.has_started, self.total) = (true, self.total.saturating_add(self.weight()));
        each!(at, entry in self.entries => self.chosen[at] = entry.with_choice_among(&self.choices));
        Some(self.chosen.split_at(self.entries.len()).0)
    }

    /// How many variants the present combination stands for.
    const fn weight(&self) -> usize {
        let mut weight = 1_usize;
        each!(at, choice in &self.choices => if let Some(choice) = choice {
            weight = weight.saturating_mul(choice.family.get().classes[self.classes[at]].1 as usize);
        });
        weight
    }

    /// Notes that the present combination fails with `message`, and gives whether it is the first.
    pub(crate) const fn count_failure(&mut self, message: &Message, first: &Message) -> bool {
        let is_first = self.failed.is_none();
        if is_first {
            self.failed = Some(self.choices);
        }
        if is_first || same_text(message.text(), first.text()) {
            self.failures = self.failures.saturating_add(self.weight());
        }
        is_first
    }

    /// Names the variant in `message`, unless all share the fault. False if nothing could be checked.
    pub(crate) const fn finish(&self, message: &mut Message) -> bool {
        if self.is_too_large {
            message.write(
                "a program with variants can have {} stages and {} `Variant` types",
                &[Number(MOST_STAGES), Number(MOST_FAMILIES)],
            );
            message.help("put its shaders into one `shaders:` with one `variants:`, or choose the variants before linking", &[]);
        } else if let Some(failed) = &self.failed
            && self.failures < self.total
        {
            message.note("this is about ", &[]);
            let mut last: Option<&Variants> = None;
            each!(entry in self.entries => if let (Some(variants), Some(index)) = (entry.open_variants(), entry.with_choice_among(failed).variant) {
                match last.replace(variants) {
                    // Two stages of one file.
                    Some(last) if last.family.is(variants.family) && same_text(last.union.module.source, entry.source_name()) => continue,
                    Some(_) => message.write(" with ", &[]),
                    None => {}
                }
                variants.write_label(index as usize, message);
            });
            write_others(self.failures - 1, message);
        }
        !self.is_too_large
    }
}

/// Puts `choice` in the place of its family's, or in a free one. False if there is neither.
pub(crate) const fn put(choices: &mut Choices, choice: Choice) -> bool {
    let mut at = 0;
    while at < MOST_FAMILIES {
        if !matches!(choices[at], Some(other) if !other.family.get().is(choice.family.get())) {
            choices[at] = Some(choice);
            return true;
        }
        at += 1;
    }
    false
}

/// Names a variant that uses `binding`, if only some of those of `entry` do. Gives whether it did.
pub(crate) const fn note_users(
    entry: &EntryInfo,
    binding: &BindingInfo,
    message: &mut Message,
) -> bool {
    let Some(variants) = entry.variants else {
        return false;
    };
    let (variants, mut first, mut count) = (variants.get(), 0, 0);
    each!(position, own in variants.union.bindings => if own.info.key() == binding.key() && own.info.hash.exact == binding.hash.exact {
        each!(index, _number in variants.family.numbers => if variants.uses(index, position) {
            (first, count) = (if count == 0 { index } else { first }, count + 1);
        });
    });
    let is_partial = count > 0 && count < variants.family.numbers.len();
    if is_partial {
        message.note("this is about ", &[]);
        variants.write_label(first, message);
        write_others(count - 1, message);
    }
    is_partial
}
