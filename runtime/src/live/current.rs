//! The shaders that one `Live` has taken.

use super::watcher::{Latest, Subscription};
use super::{device, refit};
use crate::__private::Host;
use crate::{EntryPoint, Error, ErrorKind, Program};
use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};

pub(super) struct Current {
    subscription: Subscription,
    /// Empty until the first reload. They borrow from `modules` and from what the built entry points
    /// borrow from, not for `'static`.
    entries: Vec<EntryPoint<'static>>,
    /// The words and the WGSL text of each.
    modules: Vec<(Vec<u32>, String)>,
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
            modules: Vec::new(),
        }
    }

    pub fn entries(&self) -> Option<&[EntryPoint<'_>]> {
        Some(&self.entries[..]).filter(|entries| !entries.is_empty())
    }

    /// `built` must be those of [`new`](Self::new), from a value that lives as long as `self`.
    pub fn poll(&mut self, built: Program<'_>, host: Option<&Host<'_>>) -> Result<bool, Error> {
        match self.subscription.receive() {
            Some(latest) => self
                .take(&latest, built, host)
                .map(|()| true)
                .map_err(|message| Error::new(ErrorKind::Reload, message)),
            None => Ok(false),
        }
    }

    fn take(
        &mut self,
        latest: &[Latest],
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

        let (built, mut infos, mut modules) = (program.__entries(), Vec::new(), Vec::new());
        for (entry, latest) in built.iter().zip(latest) {
            let (info, words, text) = match latest.as_deref() {
                Some(Ok(reloaded)) => (
                    refit::entry(entry, reloaded, built, host)?,
                    &*reloaded.words,
                    &*reloaded.wgsl_text,
                ),
                _ => (
                    entry.__info(),
                    entry.words(),
                    entry.__wgsl_template().unwrap_or_default(),
                ),
            };
            infos.push(info);
            modules.push((words.to_vec(), text.to_string()));
        }
        let entries: Vec<EntryPoint<'_>> = (built.iter().zip(infos).zip(&modules))
            .map(|((entry, info), (words, text))| entry.__reloaded(info, words, text))
            .collect();
        let fit = match host {
            Some(host) => host.check(&entries),
            None => Program::try_link(&entries).map(drop),
        };
        fit.map_err(|error| {
            format!("{error}\nnote: the old shaders stay until all stages fit; a change to the Rust needs a rebuild")
        })?;
        device::check(program, program.__with(&entries))?;
        // SAFETY: only lifetimes change. The modules are on the heap, and stay there unchanged until
        // these entries are replaced. The rest outlives `self`, as `poll` demands. `entries` lends
        // them out for no longer than a borrow of `self`.
        self.entries = unsafe {
            core::mem::transmute::<Vec<EntryPoint<'_>>, Vec<EntryPoint<'static>>>(entries)
        };
        self.modules = modules;
        Ok(())
    }
}
