//! Maps and sorting.
//!
//! Every user compiles this crate, and each instance of `BTreeMap` or of a sort is as much work for
//! rustc as one of its modules. So keys are packed into one type, and all uses share one instance.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::ops::Index;

/// Up to four words, the most significant first.
pub(crate) fn key<const N: usize>(words: [u32; N]) -> u128 {
    const { assert!(N <= 4) };
    let (mut key, mut rest) = (0, words.as_slice());
    while let [word, later @ ..] = rest {
        (key, rest) = (key << 32 | *word as u128, later);
    }
    key
}

pub(crate) struct Table<V = ()> {
    positions: BTreeMap<u128, usize>,
    values: Vec<V>,
}

impl<V> Default for Table<V> {
    fn default() -> Self {
        Self {
            positions: BTreeMap::new(),
            values: Vec::new(),
        }
    }
}

impl<V> Table<V> {
    pub fn get(&self, key: impl Into<u128>) -> Option<&V> {
        Some(&self.values[*self.positions.get(&key.into())?])
    }

    pub fn get_mut(&mut self, key: impl Into<u128>) -> Option<&mut V> {
        Some(&mut self.values[*self.positions.get(&key.into())?])
    }

    pub fn contains(&self, key: impl Into<u128>) -> bool {
        self.positions.contains_key(&key.into())
    }

    /// Replaces any earlier value, and says whether the key is new.
    pub fn insert(&mut self, key: impl Into<u128>, value: V) -> bool {
        let position = *self
            .positions
            .entry(key.into())
            .or_insert(self.values.len());
        let is_new = position == self.values.len();
        match self.values.get_mut(position) {
            Some(earlier) => *earlier = value,
            None => self.values.push(value),
        }
        is_new
    }

    /// In the order in which their keys came.
    pub fn values(&self) -> &[V] {
        &self.values
    }
}

/// For a key that is known to be there.
impl<K: Into<u128>, V> Index<K> for Table<V> {
    type Output = V;

    fn index(&self, key: K) -> &V {
        &self.values[self.positions[&key.into()]]
    }
}

/// A stable sort.
pub(crate) fn sort_by_key<T>(items: &mut [T], key: impl Fn(&T) -> u128) {
    if items.is_sorted_by_key(&key) {
        return;
    }
    let mut order = Vec::with_capacity(items.len());
    for (index, item) in items.iter().enumerate() {
        order.push((key(item), index));
    }
    order.sort_unstable();
    for start in 0..items.len() {
        // Each swap puts one item of this cycle in its place, and marks the place as done.
        let mut place = start;
        loop {
            let source = core::mem::replace(&mut order[place].1, place);
            if source == start {
                break;
            }
            items.swap(place, source);
            place = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_short_list_sorts_as_the_standard_library_does() {
        for code in 0..6_usize.pow(6) {
            let digit = |index| (code / 6_usize.pow(index) % 6, index);
            let mut ours: Vec<_> = (0..6).map(digit).collect();
            let mut expected = ours.clone();
            sort_by_key(&mut ours, |item| item.0 as u128);
            expected.sort_by_key(|item| item.0);
            assert_eq!(ours, expected);
        }
    }
}
