//! Compiled SPIR-V, cached under the target folder. Any failure here costs only a recompile.
//!
//! An entry holds its key; the module, the reference build and the log, each prefixed with its
//! length; and a checksum.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use crate::compilers::Compiler;
use crate::hash::{Hasher, hash};
use crate::job::{Build, Job};
use crate::{Environment, Request, binary, disk, limits};

/// A process looks for entries to drop at its first write, and after this many more.
const WRITES_PER_SWEEP: usize = 256;

/// An unfinished file that is older than this was left by a process that died.
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);

/// The cache file of one shader under one set of options. Editing the shader overwrites it.
pub(crate) struct CacheEntry {
    path: PathBuf,
    /// A hash of the compiler's version and of all its input.
    key: u128,
}

impl CacheEntry {
    /// `None` if there is no cache.
    pub fn new(
        job: &Job,
        compiler: &Compiler,
        request: &Request,
        environment: &Environment,
    ) -> Option<Self> {
        let folder = environment.cache_dir.as_ref()?;
        let mut key = Hasher::new();
        key.add(format!("{} {:?}", compiler.name, job.settings).as_bytes());

        let mut identity = key;
        let main = job.sources.main();
        // An inline shader has no path and moves within its Rust file, so its text identifies it.
        identity.add(main.path.as_ref().map_or(main.text.as_bytes(), |path| {
            path.as_os_str().as_encoded_bytes()
        }));
        if main.path.is_none() || !request.include_dirs.is_empty() {
            let context = (
                environment.crate_dir(),
                &request.invoking_file,
                &request.include_dirs,
            );
            identity.add(format!("{context:?}").as_bytes());
        }

        // Another release may drive the same compiler differently.
        key.add(env!("CARGO_PKG_VERSION").as_bytes());
        key.add(compiler.version().as_bytes());
        for (name, text) in &job.bundle.0 {
            key.add(name.as_bytes());
            key.add(text.as_bytes());
        }
        Some(Self {
            path: folder.join(format!("{:032x}", identity.finish())),
            key: key.finish(),
        })
    }

    pub fn load(&self) -> Option<Build> {
        let bytes = disk::read(&self.path, limits::CACHE_BYTES).ok()?;
        let (content, checksum) = bytes.split_last_chunk()?;
        let (key, mut rest) = content.split_first_chunk()?;
        if u128::from_le_bytes(*key) != self.key || u128::from_le_bytes(*checksum) != hash(content)
        {
            return None;
        }
        let mut part = || {
            let (length, after) = rest.split_first_chunk()?;
            let part;
            (part, rest) = after.split_at_checked(u32::from_le_bytes(*length) as usize)?;
            Some(part)
        };
        let (words, reference, log) = (part()?, part()?, part()?);
        Some(Build {
            words: binary::to_words(words),
            reference: (!reference.is_empty()).then(|| binary::to_words(reference)),
            log: str::from_utf8(log).ok()?.to_owned(),
        })
    }

    pub fn save(&self, build: &Build) {
        static WRITES: AtomicUsize = AtomicUsize::new(0);
        let mut bytes = self.key.to_le_bytes().to_vec();
        let reference = build.reference.as_deref().unwrap_or_default();
        let words = bytemuck::cast_slice(&build.words);
        for part in [words, bytemuck::cast_slice(reference), build.log.as_bytes()] {
            bytes.extend_from_slice(&(part.len() as u32).to_le_bytes());
            bytes.extend_from_slice(part);
        }
        let checksum = hash(&bytes);
        bytes.extend_from_slice(&checksum.to_le_bytes());

        let Some(folder) = self.path.parent() else {
            return;
        };
        let _ = fs::create_dir(folder);
        if WRITES
            .fetch_add(1, Ordering::Relaxed)
            .is_multiple_of(WRITES_PER_SWEEP)
        {
            sweep(folder);
        }
        let _ = disk::replace(&self.path, &bytes);
    }
}

/// Drops abandoned files, and the oldest entries beyond the limits.
fn sweep(folder: &Path) {
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let Ok(metadata) = entry.metadata() else {
            continue;
        };
        let modified = metadata.modified().ok();
        let age = modified
            .and_then(|it| it.elapsed().ok())
            .unwrap_or_default();
        let path = entry.path();
        if path.extension() != Some(disk::UNFINISHED.as_ref()) {
            entries.push((age, metadata.len(), path));
        } else if age > ABANDONED_AFTER {
            let _ = fs::remove_file(path);
        }
    }
    let mut bytes: u64 = entries.iter().map(|(_, length, _)| length).sum();
    let is_over = |count, bytes| count >= limits::CACHE_ENTRIES || bytes > limits::CACHE_BYTES;
    entries.sort();
    while is_over(entries.len(), bytes)
        && let Some((_, length, path)) = entries.pop()
    {
        let _ = fs::remove_file(path);
        bytes -= length;
    }
}

#[cfg(test)]
mod tests {
    use std::fs::File;
    use std::time::SystemTime;

    use super::*;

    #[test]
    fn a_sweep_drops_abandoned_files_and_the_oldest_entries() {
        let folder = std::env::temp_dir().join(disk::unique_name());
        fs::create_dir(&folder).unwrap();
        let make = |name: &str, hours: u32, length| {
            let file = File::create(folder.join(name)).unwrap();
            file.set_len(length).unwrap();
            file.set_modified(SystemTime::now() - ABANDONED_AFTER * hours)
                .unwrap();
        };
        let exists = |name| folder.join(name).exists();

        make("abandoned.tmp", 2, 0);
        make("in-progress.tmp", 0, 0);
        make("old", 9, limits::CACHE_BYTES / 2 + 1);
        make("new", 8, limits::CACHE_BYTES / 2);
        sweep(&folder);
        assert_eq!(
            ["abandoned.tmp", "in-progress.tmp", "old", "new"].map(exists),
            [false, true, false, true]
        );

        (0..limits::CACHE_ENTRIES + 10).for_each(|index| make(&index.to_string(), 1, 0));
        sweep(&folder);
        assert!(!exists("new"));
        assert_eq!(
            fs::read_dir(&folder).unwrap().count(),
            limits::CACHE_ENTRIES
        );
        fs::remove_dir_all(folder).unwrap();
    }
}
