//! Reading and writing whole files safely.

use std::ffi::c_void;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant, UNIX_EPOCH};

use crate::Error;

/// The extension of a file that is still being written.
pub(crate) const UNFINISHED: &str = "tmp";

/// Reads a regular file of at most `limit` bytes. A pipe or device might never end.
pub(crate) fn read(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    if metadata.len() > limit {
        let (size, mebibytes) = (metadata.len(), limit >> 20);
        let problem = format!("it has {size} bytes, and the limit is {mebibytes} MiB");
        return Err(io::Error::other(problem));
    }
    let mut bytes = Vec::new();
    File::open(path)?.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Source as compilers get it: UTF-8, with a line feed after each line.
pub(crate) struct Text {
    pub text: String,
    /// The file as it is, if it is not valid in its encoding. `text` has U+FFFD in those places.
    pub malformed: Option<Vec<u8>>,
}

impl Text {
    /// A file is UTF-8, unless its byte order mark says UTF-16.
    pub fn decode(bytes: Vec<u8>, name: &str) -> Result<Self, Error> {
        if let Some(error) = lfs_pointer(&bytes, name) {
            return Err(error);
        }
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        let text = Self::new(&text, name)
            .map_err(|error| {
                error.help("if it is UTF-32, or UTF-16 without a byte order mark, save it as UTF-8")
            })?
            .text;
        let malformed = is_malformed.then_some(bytes);
        Ok(Self { text, malformed })
    }

    pub fn new(text: &str, name: &str) -> Result<Self, Error> {
        if text.contains('\0') {
            return Err(Error::new(format!(
                "{name} is not text: it holds a NUL character"
            )));
        }
        let (text, malformed) = (normalize(text), None);
        Ok(Self { text, malformed })
    }
}

/// Ends each line with a line feed, and drops the marks that editors put around a text.
pub(crate) fn normalize(text: &str) -> String {
    let text = text.trim_start_matches('\u{FEFF}');
    // DOS ended files with Ctrl-Z.
    let mut text = text.strip_suffix('\x1A').unwrap_or(text).to_owned();
    if text.contains('\r') {
        // A file that was converted twice has CR CR LF.
        text = text
            .replace("\r\n", "\n")
            .replace("\r\n", "\n")
            .replace('\r', "\n");
    }
    if !text.ends_with('\n') {
        text.push('\n');
    }
    text
}

/// The error for a file that Git LFS has not fetched.
pub(crate) fn lfs_pointer(bytes: &[u8], name: &str) -> Option<Error> {
    bytes.starts_with(b"version https://git-lfs").then(|| {
        Error::new(format!("{name} is a Git LFS pointer, not the file itself"))
            .help("run `git lfs install` and `git lfs pull`")
    })
}

/// Replaces a file atomically: a reader sees either the old content or the new.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let unfinished = path.with_file_name(format!("{}.{UNFINISHED}", unique_name()));
    let result = fs::write(&unfinished, bytes).and_then(|()| fs::rename(&unfinished, path));
    if result.is_err() {
        let _ = fs::remove_file(&unfinished);
    }
    result.or_else(|error| match cfg!(windows) && path.is_file() {
        true => replace_held(path, bytes),
        false => Err(error),
    })
}

/// Windows renames nothing onto a file that a viewer or a virus scanner holds open. Most of those let
/// it be written, and the others soon close it.
fn replace_held(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let start = Instant::now();
    while !fs::read(path).is_ok_and(|old| old == bytes) {
        match fs::write(path, bytes) {
            Err(_) if start.elapsed() < Duration::from_secs(3) => {
                std::thread::sleep(Duration::from_millis(20))
            }
            result => return result,
        }
    }
    Ok(())
}

/// A name that no other thread or process has. Containers share process ids, hence the time.
pub(crate) fn unique_name() -> String {
    static COUNT: AtomicU64 = AtomicU64::new(0);
    let count = COUNT.fetch_add(1, Ordering::Relaxed);
    let time = UNIX_EPOCH.elapsed().unwrap_or_default().subsec_nanos();
    format!("inlay-{}-{count}-{time}", std::process::id())
}

/// A string that changes when a program or library is replaced: path, size, time and inode.
pub(crate) fn stamp(path: &Path) -> String {
    let details = fs::metadata(path).map(|metadata| {
        // Some package managers give every file the same time, and switch versions by a symlink.
        #[cfg(unix)]
        let file = std::os::unix::fs::MetadataExt::ino(&metadata);
        #[cfg(not(unix))]
        let file = 0;
        (metadata.len(), metadata.modified().ok(), file)
    });
    format!("{} {:?}", path.display(), details.ok())
}

/// The program or shared library that holds `function`.
#[cfg(any(target_os = "linux", target_os = "macos"))]
pub(crate) fn file_of_code(function: *const c_void) -> Option<PathBuf> {
    use std::ffi::{CStr, OsStr, c_char, c_int};
    use std::os::unix::ffi::OsStrExt;

    #[repr(C)]
    struct Info {
        file_name: *const c_char,
        others: [*const c_void; 3],
    }
    unsafe extern "C" {
        fn dladdr(address: *const c_void, info: *mut Info) -> c_int;
    }

    let mut info = Info {
        file_name: std::ptr::null(),
        others: [std::ptr::null(); 3],
    };
    // SAFETY: on both systems `Dl_info` is four pointers, the file's name first, so `info` can
    // take it. The address is only compared, never read.
    if unsafe { dladdr(function, &mut info) } == 0 || info.file_name.is_null() {
        return None;
    }
    // SAFETY: the name is not null. It is a C string that lives while its library is loaded, and
    // this code links to that library.
    let name = unsafe { CStr::from_ptr(info.file_name) };
    Some(OsStr::from_bytes(name.to_bytes()).into())
}

#[cfg(windows)]
pub(crate) fn file_of_code(function: *const c_void) -> Option<PathBuf> {
    use std::os::windows::ffi::OsStringExt;

    unsafe extern "system" {
        fn GetModuleHandleExW(flags: u32, address: *const c_void, module: *mut *mut c_void) -> i32;
        fn GetModuleFileNameW(module: *mut c_void, name: *mut u16, room: u32) -> u32;
    }
    const FROM_ADDRESS_WITHOUT_REFERENCE: u32 = 6;

    let (mut module, mut name) = (std::ptr::null_mut(), vec![0; 32_768]);
    // SAFETY: the address is only compared, and both outputs have the room that is stated.
    let len = unsafe {
        (GetModuleHandleExW(FROM_ADDRESS_WITHOUT_REFERENCE, function, &mut module) != 0)
            .then(|| GetModuleFileNameW(module, name.as_mut_ptr(), name.len() as u32))?
    };
    (len > 0).then(|| std::ffi::OsString::from_wide(&name[..len as usize]).into())
}

#[cfg(not(any(target_os = "linux", target_os = "macos", windows)))]
pub(crate) fn file_of_code(_function: *const c_void) -> Option<PathBuf> {
    None
}
