//! A user's crate, and cargo runs on it.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Its words hold the number that `value.glsl` defines.
pub const USES_VALUE: &str = "#version 450\n#include \"value.glsl\"\n\
    layout(binding = 0) buffer Data { uint result; };\nvoid main() { result = VALUE; }\n";

/// Prints the numbers from 7000 to 7999 in `WORDS`. No other word of a small shader is among them.
pub const PRINTS_VALUE: &str = "fn main() {
    WORDS.iter().filter(|word| (7000..8000).contains(*word)).for_each(|word| print!(\"{word}\"));
}";

pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .nth(2)
        .unwrap()
}

/// All crates build into the checkout's target folder, which has most of what they depend on.
pub fn target_dir() -> &'static Path {
    Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap()
}

/// The line of a manifest that names spirv-inlay, with `std` and these other features only.
pub fn dependency(features: &[&str]) -> String {
    let (path, features) = (checkout().join("runtime"), [&["std"], features].concat());
    format!(
        "spirv-inlay = {{ path = {path:?}, default-features = false, features = {features:?} }}"
    )
}

pub fn repeat(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

pub fn files_below(root: &Path) -> BTreeMap<String, Vec<u8>> {
    let (mut files, mut folders) = (BTreeMap::new(), vec![root.to_owned()]);
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else {
                let name = path.strip_prefix(root).unwrap().display().to_string();
                files.insert(name, fs::read(path).unwrap());
            }
        }
    }
    files
}

pub struct User {
    pub dir: PathBuf,
    variables: BTreeMap<&'static str, OsString>,
}

impl User {
    /// A crate without a built-in compiler, so glslc is what it uses.
    pub fn new(name: &str) -> Self {
        Self::with_dependencies(name, &dependency(&[]))
    }

    /// `name` must be unique among the tests. It keeps its folder from run to run, or cargo would
    /// keep a new build of it every time.
    pub fn with_dependencies(name: &str, dependencies: &str) -> Self {
        let dir = Path::new(env!("CARGO_TARGET_TMPDIR"))
            .join("users")
            .join(name);
        let _ = fs::remove_dir_all(&dir);
        let user = Self {
            dir,
            variables: BTreeMap::new(),
        };
        user.write(
            "Cargo.lock",
            fs::read(checkout().join("Cargo.lock")).unwrap(),
        );
        user.manifest(name, dependencies);
        user
    }

    /// The profile is the checkout's, so that glslang is not built again. As for a user, only the
    /// crate itself is built incrementally.
    pub fn manifest(&self, name: &str, dependencies: &str) -> &Self {
        let manifest = format!(
            "[package]\nname = \"user-{name}\"\nedition = \"2024\"\n[workspace]\n\
             [profile.dev]\ndebug = false\n[profile.dev.build-override]\ndebug = false\n\
             [profile.dev.package.'*']\nincremental = false\n\
             [dependencies]\n{dependencies}\n"
        );
        self.write("Cargo.toml", manifest)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.dir.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn main(&self, code: &str) -> &Self {
        self.write("src/main.rs", code)
    }

    /// A program of one shader with these options, which prints the shader's value.
    pub fn print_value_of(&self, options: &str) -> &Self {
        self.main(&format!(
            "spirv_inlay::shader! {{ {options} }}\n{PRINTS_VALUE}"
        ))
    }

    pub fn set_value(&self, file: &str, value: u32) -> &Self {
        self.write(file, format!("#define VALUE {value}\n"))
    }

    pub fn set(&mut self, name: &'static str, value: impl Into<OsString>) -> &mut Self {
        self.variables.insert(name, value.into());
        self
    }

    pub fn unset(&mut self, name: &str) -> &mut Self {
        self.variables.remove(name);
        self
    }

    /// Every file, by its path in the crate.
    pub fn snapshot(&self) -> BTreeMap<String, Vec<u8>> {
        files_below(&self.dir)
    }

    pub fn cargo(&self, arguments: &[&str]) -> Ran {
        self.command(env!("CARGO"), arguments)
    }

    /// Runs a program in the crate's folder, with the variables that cargo gets.
    pub fn command(&self, program: &str, arguments: &[&str]) -> Ran {
        let output = Command::new(program)
            .args(arguments)
            .current_dir(&self.dir)
            .env("CARGO_TARGET_DIR", target_dir())
            .env("CARGO_TERM_COLOR", "never")
            .env("CARGO_TERM_QUIET", "false")
            .env_remove("CARGO_INCREMENTAL")
            .env_remove("INLAY_COMPILER")
            .env_remove("INLAY_STORE")
            .envs(&self.variables)
            .output()
            .unwrap_or_else(|error| panic!("cannot run {program}: {error}"));
        Ran {
            code: output.status.code(),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }

    pub fn check(&self) -> Ran {
        self.cargo(&["check"])
    }

    /// What the program prints.
    #[track_caller]
    pub fn run(&self) -> String {
        self.cargo(&["run"]).succeeds().stdout
    }

    #[track_caller]
    pub fn assert_fresh(&self) {
        let said = self.cargo(&["build", "--verbose"]).succeeds().stderr;
        assert!(
            said.contains("Fresh user-") && !said.contains("Compiling"),
            "{said}"
        );
    }
}

pub struct Ran {
    code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    #[track_caller]
    pub fn succeeds(self) -> Self {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        self
    }

    /// Asserts that rustc lived to report this many errors.
    #[track_caller]
    pub fn has_errors(self, count: usize) -> Self {
        self.says(&[&format!("due to {count} previous error")])
    }

    #[track_caller]
    pub fn says(self, parts: &[&str]) -> Self {
        for part in parts {
            assert!(
                self.stderr.contains(part),
                "`{part}` is not in:\n{}",
                self.stderr
            );
        }
        self
    }
}
