//! Paths as users write them, and as they are shown and stored.

use std::fs;
use std::path::{Component, Path, PathBuf};

/// Identifies a file, whichever path leads to it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Identity(#[cfg(unix)] (u64, u64), #[cfg(not(unix))] PathBuf);

/// A file that exists.
pub(crate) struct Found {
    pub path: PathBuf,
    pub identity: Identity,
}

pub(crate) fn find(path: &Path) -> Option<Found> {
    let identity = identify(path)?;
    let normalized = normalize(path);
    // After a symlinked folder, `..` is the parent of the link's target, so it must stay.
    let is_same = normalized.as_os_str() == path.as_os_str()
        || identify(&normalized).as_ref() == Some(&identity);
    let path = if is_same { normalized } else { path.to_owned() };
    Some(Found { path, identity })
}

#[cfg(unix)]
fn identify(path: &Path) -> Option<Identity> {
    use std::os::unix::fs::MetadataExt;
    let metadata = fs::metadata(path).ok()?;
    (!metadata.is_dir()).then(|| Identity((metadata.dev(), metadata.ino())))
}

#[cfg(not(unix))]
fn identify(path: &Path) -> Option<Identity> {
    fs::canonicalize(path)
        .ok()
        .filter(|path| !path.is_dir())
        .map(Identity)
}

/// Joins a path that may have been written on Windows.
pub(crate) fn join(folder: &Path, written: &str) -> PathBuf {
    if cfg!(windows) {
        folder.join(written)
    } else {
        folder.join(written.replace('\\', "/"))
    }
}

/// Resolves `.` and `..` lexically.
pub(crate) fn normalize(path: &Path) -> PathBuf {
    let mut normalized = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if normalized.file_name().is_some() => _ = normalized.pop(),
            _ => normalized.push(component),
        }
    }
    normalized
}

/// The relative path from `folder` to `path`, with `/` on every system.
pub(crate) fn relative(path: &Path, folder: &Path) -> String {
    let (path, folder) = (normalize(path), normalize(folder));
    let shared = (path.iter().zip(&folder))
        .take_while(|(a, b)| a == b || (cfg!(windows) && a.eq_ignore_ascii_case(b)))
        .count();
    let up = folder.iter().skip(shared).map(|_| "..".into());
    let down = path.iter().skip(shared).map(|part| part.to_string_lossy());
    up.chain(down).collect::<Vec<_>>().join("/")
}

pub(crate) fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

/// A file in the same folder as a missing one whose name differs only in case or by a typo.
pub(crate) fn similar(missing: &Path) -> Option<PathBuf> {
    let wanted = file_name(missing).to_lowercase();
    (fs::read_dir(missing.parent()?).ok()?)
        .filter_map(|entry| Some(entry.ok()?.path()))
        .filter(|path| path.is_file())
        .map(|path| {
            let name = file_name(&path).to_lowercase();
            (strsim::osa_distance(&wanted, &name), path)
        })
        .filter(|(distance, _)| *distance <= (wanted.len() / 4).min(2))
        .min()
        .map(|(_, path)| path)
}

/// `Path::with_added_extension`, which needs Rust 1.91.
pub(crate) fn with_added_extension(path: &Path, extension: &str) -> PathBuf {
    let mut path = path.as_os_str().to_owned();
    path.push(format!(".{extension}"));
    path.into()
}
