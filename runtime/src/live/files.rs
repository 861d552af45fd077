//! Notices which files have changed, by polling: that also works on network drives.

use alloc::collections::BTreeMap;
use spirv_inlay_codegen::reload::content_hash;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

/// Some file systems keep times to two seconds, so a second save may leave the stamp as it is.
const COARSEST_TIME: Duration = Duration::from_millis(2500);

/// A file's length and time of modification, and on Unix its inode and time of change.
type Stamp = (u64, Option<SystemTime>, [i64; 3]);

struct File {
    stamp: Option<Stamp>,
    hash: Option<u64>,
    /// Until then, the content is read even if the stamp is the same.
    is_recent_until: Option<Instant>,
    /// When it became empty or missing, as it does in the middle of a save or of a `git checkout`.
    unfinished_since: Option<Instant>,
}

#[derive(Default)]
pub(super) struct Files(BTreeMap<PathBuf, File>);

impl Files {
    /// Whether it was not watched before.
    pub fn watch(&mut self, path: &Path) -> bool {
        let is_new = !self.0.contains_key(path);
        if is_new {
            let stamp = stamp(path);
            let age = stamp.and_then(|(_, modified, _)| modified?.elapsed().ok());
            let is_recent = stamp.is_some() && age.is_none_or(|age| age < COARSEST_TIME);
            let is_recent_until = is_recent.then(|| Instant::now() + COARSEST_TIME);
            self.0.insert(
                path.into(),
                File {
                    stamp,
                    hash: content_hash(path),
                    is_recent_until,
                    unfinished_since: None,
                },
            );
        }
        is_new
    }

    pub fn retain(&mut self, is_needed: impl Fn(&Path) -> bool) {
        self.0.retain(|path, _| is_needed(path));
    }

    /// Of its content at the last look. `None` if it is missing.
    pub fn hash(&self, path: &Path) -> Option<u64> {
        self.0.get(path)?.hash
    }

    /// Whether a file has been empty or missing for less than `patience`.
    pub fn is_any_unfinished(&self, patience: Duration) -> bool {
        self.0
            .values()
            .filter_map(|file| file.unfinished_since)
            .any(|since| since.elapsed() < patience)
    }

    /// Whether any content has changed since the last look.
    pub fn look(&mut self) -> bool {
        let (now, mut has_changed) = (Instant::now(), false);
        for (path, file) in &mut self.0 {
            let stamp = stamp(path);
            if stamp != file.stamp {
                (file.stamp, file.is_recent_until) = (stamp, Some(now + COARSEST_TIME));
            }
            if let Some(end) = file.is_recent_until {
                let hash = content_hash(path);
                if hash != file.hash {
                    let is_whole = hash.is_some() && stamp.is_some_and(|(len, ..)| len > 0);
                    (has_changed, file.unfinished_since) = (true, (!is_whole).then_some(now));
                }
                (file.hash, file.is_recent_until) = (hash, Some(end).filter(|&end| now < end));
            }
        }
        has_changed
    }
}

fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = fs::metadata(path).ok()?;
    #[cfg(unix)]
    let identity = {
        use std::os::unix::fs::MetadataExt;
        [
            metadata.ino().cast_signed(),
            metadata.ctime(),
            metadata.ctime_nsec(),
        ]
    };
    #[cfg(not(unix))]
    let identity = [0; 3];
    Some((metadata.len(), metadata.modified().ok(), identity))
}
