//! Compiled SPIR-V and expansions, cached under the target folder. Any failure here costs only
//! doing the work again.
//!
//! An entry holds its key; its parts, each prefixed with its length; and a checksum.

use std::fs;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use crate::backend::Compiler;
use crate::hash::{Hasher, hash};
use crate::job::{Build, Job};
use crate::{Environment, Request, binary, disk, limits};

/// A process looks for entries to drop at its first write, and after this many more.
const WRITES_PER_SWEEP: usize = 256;

/// An unfinished file that is older than this was left by a process that died.
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);

/// The cache file of one result under one set of options. Editing the shader overwrites it.
pub struct CacheEntry {
    path: PathBuf,
    /// A hash of all that the result depends on.
    key: u128,
}

impl CacheEntry {
    /// For a compiler's output. `None` if there is no cache.
    pub(crate) fn of_build(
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
        key.add(compiler.backend.version().as_bytes());
        for (path, file) in job.sources.modules.iter().flat_map(|it| &it.files) {
            key.add(format!("{path:?} {:?}", file.as_ref().ok()).as_bytes());
        }
        for (name, text) in &job.bundle.0 {
            key.add(name.as_bytes());
            key.add(text.as_bytes());
        }
        Some(Self {
            path: folder.join(format!("{:032x}", identity.finish())),
            key: key.finish(),
        })
    }

    /// For a result that this very build of the macro computes from `identity` and `inputs` alone.
    /// Other `inputs` overwrite it. `None` if there is no cache, or if this build cannot be told
    /// from another.
    pub fn of_expansion(
        identity: &impl Hash,
        inputs: &impl Hash,
        environment: &Environment,
    ) -> Option<Self> {
        static MACRO: OnceLock<Option<String>> = OnceLock::new();
        let folder = environment.cache_dir.as_ref()?;
        let stamp = || disk::file_of_code(sweep as *const _).map(|file| disk::stamp(&file));
        let mut hasher = Hasher::new();
        identity.hash(&mut hasher);
        let path = folder.join(format!("{:032x}", hasher.finish()));
        (MACRO.get_or_init(stamp).as_ref()?, inputs).hash(&mut hasher);
        let key = hasher.finish();
        Some(Self { path, key })
    }

    pub(crate) fn load_build(&self) -> Option<Build> {
        let [words, reference, log] = self.load()?.try_into().ok()?;
        Some(Build {
            words: binary::to_words(&words),
            reference: (!reference.is_empty()).then(|| binary::to_words(&reference)),
            log: String::from_utf8(log).ok()?,
        })
    }

    pub(crate) fn save_build(&self, build: &Build) {
        let reference = build.reference.as_deref().unwrap_or_default();
        let words = bytemuck::cast_slice(&build.words);
        self.save(&[words, bytemuck::cast_slice(reference), build.log.as_bytes()]);
    }

    /// The parts that were saved under this key, if they are whole.
    pub fn load(&self) -> Option<Vec<Vec<u8>>> {
        let bytes = disk::read(&self.path, limits::CACHE_BYTES).ok()?;
        let (content, checksum) = bytes.split_last_chunk()?;
        let (key, mut rest) = content.split_first_chunk()?;
        if u128::from_le_bytes(*key) != self.key || u128::from_le_bytes(*checksum) != hash(content)
        {
            return None;
        }
        let mut parts = Vec::new();
        while let Some((length, after)) = rest.split_first_chunk() {
            let part;
            (part, rest) = after.split_at_checked(u32::from_le_bytes(*length) as usize)?;
            parts.push(part.to_vec());
        }
        Some(parts)
    }

    /// Replaces the entry.
    pub fn save(&self, parts: &[impl AsRef<[u8]>]) {
        static WRITES: AtomicUsize = AtomicUsize::new(0);
        let mut bytes = self.key.to_le_bytes().to_vec();
        for part in parts.iter().map(AsRef::as_ref) {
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
