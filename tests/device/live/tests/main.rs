//! Hot reloading. Each test edits the copies in a folder of its own.

mod device;
mod example;
mod fitting;
mod memory;
mod mutants;
mod saving;
mod variants;
mod wgsl;

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::RwLock;
use std::thread::sleep;
use std::time::{Duration, Instant};

use spirv_inlay::{EntryPoint, Live, Reloadable};

/// The test that counts threads runs alone.
static SHARED: RwLock<()> = RwLock::new(());

fn copy(name: &str) -> PathBuf {
    Path::new(env!("OUT_DIR")).join(name)
}

#[track_caller]
fn edit(name: &str, from: &str, to: &str) {
    let text = fs::read_to_string(copy(name)).unwrap();
    assert!(text.contains(from), "{name} lacks `{from}`");
    fs::write(copy(name), text.replace(from, to)).unwrap();
}

/// Polls until there is news. The limit only ends a test that would hang.
fn wait<E: Display>(mut poll: impl FnMut() -> Result<bool, E>) -> Result<(), String> {
    let start = Instant::now();
    while !poll().map_err(|error| error.to_string())? {
        assert!(start.elapsed() < Duration::from_secs(120), "no reload came");
        sleep(Duration::from_millis(2));
    }
    Ok(())
}

#[track_caller]
fn takes<T: Reloadable>(live: &mut Live<T>) {
    assert_eq!(wait(|| live.poll()), Ok(()));
}

#[track_caller]
fn refuses<T: Reloadable>(live: &mut Live<T>, parts: &[&str]) {
    let error = wait(|| live.poll()).unwrap_err();
    assert!(parts.iter().all(|part| error.contains(part)), "{error}");
    assert_eq!(live.poll(), Ok(false));
}

/// The number from 7000 to 7999 that the shaders of these tests hold.
fn value(entry: EntryPoint<'_>) -> u32 {
    let mut words = entry.words()[5..].iter().copied();
    words.find(|word| (7000..8000).contains(word)).unwrap()
}
