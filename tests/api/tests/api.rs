//! A snapshot of the public API, so that a change to it shows in review. `UPDATE_SNAPSHOTS=1` rewrites it.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

type Listing = BTreeSet<String>;

const FOLDER: &str = env!("CARGO_MANIFEST_DIR");

#[test]
fn the_public_api_is_as_listed() {
    let documentation = document();
    let update = env::var_os("UPDATE_SNAPSHOTS").is_some();
    let mut problems = Vec::new();
    for name in ["", "_core", "_ash", "_vulkano", "_wgpu", "_reflect"] {
        let name = &format!("spirv_inlay{name}");
        let found = list(&documentation.join(name).with_extension("json"));
        let file = Path::new(FOLDER).join(name).with_extension("txt");
        let listed = fs::read_to_string(&file).unwrap_or_default();
        let listed: Listing = listed.lines().map(String::from).collect();
        if update {
            fs::write(file, lines(&found)).unwrap();
        } else if listed != found {
            let (gone, new) = (lines(&(&listed - &found)), lines(&(&found - &listed)));
            problems.push(format!("{name} has lost:\n{gone}\nand gained:\n{new}"));
        }
    }
    assert!(problems.is_empty(), "{}", problems.join("\n"));
}

/// Has rustdoc write JSON, and returns the folder that holds it.
fn document() -> PathBuf {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    // The selection of `scripts/test`, whose checked dependencies are then used again.
    let status = Command::new(env!("CARGO"))
        .args(["doc", "--locked", "--workspace", "--no-deps"])
        .args([
            "--exclude=spirv-inlay-wgpu-30",
            "--exclude=spirv-inlay-bindgen",
            "--lib",
            "--bins",
            "--examples",
        ])
        .arg("--features=spirv-inlay-device-tests/wgpu,spirv-inlay-device-tests/vulkano")
        .args(runtime_features())
        .arg("--target-dir")
        .arg(target)
        .env("RUSTDOC", env!("CARGO_BIN_EXE_rustdoc-shim"))
        .env("RUSTDOCFLAGS", "-Zunstable-options --output-format=json")
        .status();
    assert!(status.unwrap().success(), "cargo doc failed");
    target.join("doc")
}

/// An option for each feature but `shaderc`, which only picks the compiler, and those for older
/// versions of a crate, which have the source of the newest.
fn runtime_features() -> Vec<String> {
    let manifest = fs::read_to_string(format!("{FOLDER}/../../runtime/Cargo.toml")).unwrap();
    let common = fs::read_to_string(format!("{FOLDER}/../../scripts/common")).unwrap();
    let older = common
        .lines()
        .find_map(|line| line.strip_prefix("older_features=\"")?.strip_suffix('"'));
    let table = manifest.lines().skip_while(|line| *line != "[features]");
    (table.skip(1).take_while(|line| !line.starts_with('[')))
        .filter_map(|line| Some(line.split_once(" = ")?.0))
        .filter(|name| !name.starts_with('#') && *name != "shaderc")
        .filter(|name| !older.unwrap().split(' ').any(|old| old == *name))
        .map(|name| format!("--features=spirv-inlay/{name}"))
        .collect()
}

fn list(json: &Path) -> Listing {
    let api = public_api::Builder::from_rustdoc_json(json)
        .omit_blanket_impls(true)
        .include_function_parameter_names(false)
        .build()
        .unwrap();
    let items = Vec::from_iter(api.items().map(|item| (item.id(), item.to_string())));
    let modules = items
        .iter()
        .filter_map(|(_, item)| item.strip_prefix("pub mod "));
    let modules = Vec::from_iter(modules);

    // A type may have several public paths, and the order of the source decides which one a
    // signature shows. Here it is always the shortest, and of those the first in the alphabet.
    let mut paths = HashMap::<_, Vec<_>>::new();
    for (id, item) in &items {
        paths.entry(id).or_default().extend(declared_type(item));
    }
    let mut preferred = HashMap::new();
    for paths in paths.values() {
        let best = paths
            .iter()
            .min_by_key(|path| (path.matches("::").count(), **path));
        preferred.extend(paths.iter().map(|path| (*path, *best.unwrap())));
    }

    let normalize = |item: &str| -> String {
        let own = declared_type(item);
        let pieces = item.split_inclusive(|c| !is_in_path(c));
        let normalize_piece = |piece: &str| {
            let path = public_path(piece, &modules);
            let mut types = preferred.iter().filter(|(ty, _)| Some(**ty) != own);
            let respelled = types.find_map(|(ty, best)| {
                let rest = path.strip_prefix(ty)?;
                (!rest.starts_with(char::is_alphanumeric)).then(|| format!("{best}{rest}"))
            });
            respelled.unwrap_or(path)
        };
        pieces.map(normalize_piece).collect()
    };
    // These two auto traits are unstable, so no user can rely on them.
    let is_unstable = |item: &str| item.contains("::Freeze for") || item.contains("::UnsafeUnpin");
    let stable = items.iter().filter(|(_, item)| !is_unstable(item));
    stable.map(|(_, item)| normalize(item)).collect()
}

fn is_in_path(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == ':'
}

/// The path of the struct, enum or trait that `item` declares.
fn declared_type(item: &str) -> Option<&str> {
    let mut keywords = [" struct ", " enum ", " trait "].into_iter();
    let (_, rest) = keywords.find_map(|keyword| item.split_once(keyword))?;
    Some(rest.split(|c| !is_in_path(c)).next()?.trim_end_matches(':'))
}

/// rustdoc spells hidden items, and those of other crates, with the modules that define them.
/// This takes out every module that is not among the crate's own public `modules`.
fn public_path(path: &str, modules: &[&str]) -> String {
    let segments = Vec::from_iter(path.split("::"));
    let mut kept = vec![segments[0]];
    let mut in_modules = segments[0].starts_with(char::is_lowercase);
    for (index, segment) in segments.iter().enumerate().skip(1) {
        in_modules &= segment.starts_with(char::is_lowercase) && index + 1 < segments.len();
        if !in_modules || modules.contains(&&*segments[..=index].join("::")) {
            kept.push(segment);
        }
    }
    kept.join("::")
}

fn lines(listing: &Listing) -> String {
    listing.iter().flat_map(|line| [line, "\n"]).collect()
}

#[test]
fn only_public_modules_are_listed() {
    let public = |path| public_path(path, &["ours", "ours::open"]);
    assert_eq!(public("ours::open::Type::get"), "ours::open::Type::get");
    assert_eq!(public("ours::open::function"), "ours::open::function");
    assert_eq!(public("ours::inner::Hidden"), "ours::Hidden");
    assert_eq!(public("other::a::b::Item"), "other::Item");
}

#[test]
fn the_adapters_use_nothing_that_is_hidden() {
    let mut folders = vec![Path::new(FOLDER).join("../../adapters")];
    let mut sources = 0;
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|it| it == "rs") {
                let text = fs::read_to_string(&path).unwrap();
                for hidden in ["__", "expansion", "::INFO", "::TYPES", "::SETS", "::RECORD"] {
                    assert!(!text.contains(hidden), "{path:?} uses `{hidden}`");
                }
                sources += 1;
            }
        }
    }
    assert!(sources > 40);
}
