//! The shaders that one `Live` has taken.

use super::watcher::{Latest, Subscription};
use super::{device, refit};
use crate::__private::{Host, Reloaded};
use crate::{EntryPoint, Error, ErrorKind, Program};
use alloc::collections::BTreeSet;
use alloc::string::{String, ToString};
use alloc::{format, vec, vec::Vec};
use core::mem::transmute;

pub(super) struct Current {
    subscription: Subscription,
    /// Empty until the first reload. They borrow from `saved` and from what the built entry points
    /// borrow from, not for `'static`.
    entries: Vec<EntryPoint<'static>>,
    /// For each entry point, its variants. They borrow from `latest`.
    saved: Vec<Vec<Reloaded<'static>>>,
    latest: Vec<Latest>,
}

impl Current {
    pub fn new(built: &[EntryPoint<'_>]) -> Self {
        Self {
            subscription: Subscription::new(
                built
                    .iter()
                    .map(|entry| entry.__info().module.recipe)
                    .collect(),
            ),
            entries: Vec::new(),
            saved: Vec::new(),
            latest: Vec::new(),
        }
    }

    pub fn entries(&self) -> Option<&[EntryPoint<'_>]> {
        Some(&self.entries[..]).filter(|entries| !entries.is_empty())
    }

    /// `built` must be those of [`new`](Self::new), from a value that lives as long as `self`.
    pub fn poll(&mut self, built: Program<'_>, host: Option<&Host<'_>>) -> Result<bool, Error> {
        match self.subscription.receive() {
            Some(latest) => self
                .take(latest, built, host)
                .map(|()| true)
                .map_err(|message| Error::new(ErrorKind::Reload, message)),
            None => Ok(false),
        }
    }

    fn take(
        &mut self,
        latest: Vec<Latest>,
        program: Program<'_>,
        host: Option<&Host<'_>>,
    ) -> Result<(), String> {
        let mut errors: Vec<&str> = Vec::new();
        for error in latest
            .iter()
            .flatten()
            .filter_map(|result| result.as_ref().as_ref().err())
        {
            // Stages that include one file share its errors.
            if !errors.contains(&error.as_str()) {
                errors.push(error);
            }
        }
        if !errors.is_empty() {
            return Err(errors.join("\n\n"));
        }

        let (built, mut saved) = (program.__entries(), Vec::new());
        for (entry, latest) in built.iter().zip(&latest) {
            let variants = latest
                .as_deref()
                .into_iter()
                .flatten()
                .flatten()
                .enumerate();
            let variants = variants.map(|(index, own)| {
                let entry = entry.__choose(index);
                let info = refit::entry(&entry, own, built, host)
                    .map_err(|error| about(error, &[entry]))?;
                Ok(Reloaded {
                    info,
                    words: &own.words,
                    text: &own.wgsl_text,
                })
            });
            saved.push(variants.collect::<Result<Vec<_>, String>>()?);
        }
        let entries = Vec::from_iter(
            built
                .iter()
                .zip(&saved)
                .map(|(entry, own)| entry.__reloaded(own)),
        );
        for chosen in combinations(&entries) {
            let fit = match host {
                Some(host) => host.check(&chosen),
                None => Program::try_link(&chosen).map(drop),
            };
            let note = "note: the old shaders stay until all stages fit; a change to the Rust needs a rebuild";
            fit.map_err(|error| about(format!("{error}\n{note}"), &chosen))?;
        }
        device::check(program, program.__with(&entries))?;
        // SAFETY: only lifetimes change. `saved` and `latest` are on the heap, and stay there unchanged
        // until these entries are replaced. The rest outlives `self`, as `poll` demands. `entries` lends
        // them out for no longer than a borrow of `self`.
        unsafe {
            self.entries = transmute::<Vec<EntryPoint<'_>>, Vec<EntryPoint<'static>>>(entries);
            self.saved = transmute::<Vec<Vec<Reloaded<'_>>>, Vec<Vec<Reloaded<'static>>>>(saved);
        }
        self.latest = latest;
        Ok(())
    }
}

/// `entries` in each combination of distinct interfaces. A save may set apart variants that were alike.
fn combinations<'a>(entries: &[EntryPoint<'a>]) -> Vec<Vec<EntryPoint<'a>>> {
    let mut all = vec![entries.to_vec()];
    while let Some(open) = all[0].iter().copied().find(EntryPoint::__is_open) {
        let family =
            |entry: &EntryPoint<'_>| entry.__info().variants.map(|it| it.get().family.path);
        let choose =
            |own: EntryPoint<'a>, index| match own.__is_open() && family(&own) == family(&open) {
                true => own.__choose(index),
                false => own,
            };
        let chosen = all.iter().flat_map(|entries| {
            (0..open.variants().len())
                .map(|index| Vec::from_iter(entries.iter().map(|own| choose(*own, index))))
        });
        let mut seen = BTreeSet::new();
        let is_new = |entries: &Vec<EntryPoint<'_>>| {
            seen.insert(Vec::from_iter(
                entries.iter().map(|it| &raw const *it.__info()),
            ))
        };
        all = chosen.filter(is_new).collect();
    }
    all
}

/// Adds a note that names the variants among `entries`.
pub(super) fn about(error: String, entries: &[EntryPoint<'_>]) -> String {
    let chosen = entries.iter().filter(|it| it.__info().variants.is_some());
    let mut labels = Vec::from_iter(chosen.map(|it| it.label().to_string()));
    labels.dedup();
    match labels.is_empty() {
        true => error,
        false => format!("{error}\nnote: this is about {}", labels.join(" with ")),
    }
}
