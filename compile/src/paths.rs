//! Paths as users write them, and as they are shown and stored.

use std::fs;
use std::path::{Component, Path, PathBuf};

/// The same for all paths that lead to one file.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Identity(#[cfg(unix)] (u64, u64), #[cfg(not(unix))] PathBuf);

/// A file that exists.
pub(crate) struct Found {
    pub path: PathBuf,
    pub identity: Identity,
}

pub(crate) fn find(path: &Path) -> Option<Found> {
    let identity = identify(path)?;
    let tidied = tidy(path);
    // After a symlinked folder, `..` leads elsewhere than it seems to.
    let is_same =
        tidied.as_os_str() == path.as_os_str() || identify(&tidied).as_ref() == Some(&identity);
    let path = if is_same { tidied } else { path.to_owned() };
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

/// Takes out `.` and `..` without asking the file system.
pub(crate) fn tidy(path: &Path) -> PathBuf {
    let mut tidied = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if tidied.file_name().is_some() => _ = tidied.pop(),
            _ => tidied.push(component),
        }
    }
    tidied
}

/// The way from `folder` to `path`, spelled alike on every system.
pub(crate) fn relative(path: &Path, folder: &Path) -> String {
    let (path, folder) = (tidy(path), tidy(folder));
    let shared = (path.iter().zip(&folder))
        .take_while(|(a, b)| a == b)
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

/// The file beside a missing one whose name differs only in case or by a slip of the hand.
pub(crate) fn similar(missing: &Path) -> Option<PathBuf> {
    let wanted = file_name(missing).to_lowercase();
    (fs::read_dir(missing.parent()?).ok()?)
        .filter_map(|entry| Some(entry.ok()?.path()))
        .filter(|path| path.is_file())
        .map(|path| {
            let name = file_name(&path).to_lowercase();
            (crate::distance(wanted.as_bytes(), name.as_bytes()), path)
        })
        .filter(|(distance, _)| *distance <= (wanted.len() / 4).min(2))
        .min()
        .map(|(_, path)| path)
}
