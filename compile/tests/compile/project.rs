//! A crate's folder to put shaders in, and ways to look at what they compile to.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};

use spirv_inlay_compile::{Compiled, Environment, Outcome, Request, Source, compile};
use spirv_inlay_reflect::{Interface, Type, reflect};

pub const LINKED: &str = if cfg!(feature = "shaderc") {
    "shaderc"
} else {
    "glslang"
};

pub const EMPTY: &str = "#version 450\nvoid main() {}\n";

/// Compiles to other words for each `VALUE`, which `value.glsl` is to define.
pub const USES_VALUE: &str = "#version 450\n#include \"value.glsl\"\n\
    layout(binding = 0) buffer Data { uint result; };\nvoid main() { result = VALUE; }\n";

/// An empty project for each of the named compilers that this run has.
pub fn with_compilers(names: &[&str]) -> Vec<Project> {
    let is_at_hand = |name: &str| match name {
        "glslc" => cfg!(feature = "test-glslc"),
        "slangc" => cfg!(feature = "test-slangc"),
        name => name == LINKED,
    };
    let names = names.iter().filter(|name| is_at_hand(name));
    let projects: Vec<_> = names.map(|name| Project::with_compiler(name)).collect();
    assert!(!projects.is_empty());
    projects
}

pub fn with_glsl_compilers() -> Vec<Project> {
    with_compilers(&["glslang", "shaderc", "glslc"])
}

pub struct Project {
    pub dir: PathBuf,
    variables: BTreeMap<String, OsString>,
}

impl Project {
    pub fn new() -> Self {
        Self::with_compiler(LINKED)
    }

    /// The folder is named after the compiler, so a failed test says which one it was.
    fn with_compiler(compiler: &str) -> Self {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let count = COUNT.fetch_add(1, Ordering::Relaxed);
        let name = format!("{compiler}-{}-{count}", std::process::id());
        let mut project = Self::at(
            std::path::absolute(env!("CARGO_TARGET_TMPDIR"))
                .unwrap()
                .join(name),
        );
        project.set("INLAY_COMPILER", compiler);
        project
    }

    pub fn at(dir: PathBuf) -> Self {
        fs::create_dir_all(&dir).unwrap();
        let mut variables: BTreeMap<_, _> = [
            "PATH",
            "VULKAN_SDK",
            "INLAY_GLSLC",
            "INLAY_SLANGC",
            "TMPDIR",
            "TEMP",
        ]
        .into_iter()
        .filter_map(|name| Some((name.to_owned(), std::env::var_os(name)?)))
        .collect();
        variables.insert("CARGO_MANIFEST_DIR".to_owned(), dir.clone().into());
        Self { dir, variables }
    }

    /// A project with the same files and variables, in another folder.
    pub fn moved(&self) -> Self {
        let mut moved = Self::new();
        moved.variables = self.variables.clone();
        moved.set("CARGO_MANIFEST_DIR", moved.dir.clone());
        for (name, bytes) in self.snapshot() {
            moved.write(&name, bytes);
        }
        moved
    }

    /// An empty value counts as unset.
    pub fn set(&mut self, name: &str, value: impl Into<OsString>) -> &mut Self {
        self.variables.insert(name.to_owned(), value.into());
        self
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.dir.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn set_value(&self, value: u32) -> &Self {
        self.write("value.glsl", format!("#define VALUE {value}\n"))
    }

    #[cfg(unix)]
    pub fn link(&self, name: &str, target: impl AsRef<Path>) -> &Self {
        let path = self.dir.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        let _ = fs::remove_file(&path);
        std::os::unix::fs::symlink(target, path).unwrap();
        self
    }

    /// Puts a script in the place of glslc. It runs the commands in the file `glslc.sh`.
    #[cfg(unix)]
    pub fn mock_glslc(&mut self, commands: &str) -> &mut Self {
        // A script that was only just written can be "busy" while another thread starts a process.
        self.link("glslc", fixture("mock-compiler"))
            .write("glslc.sh", commands);
        self.set("INLAY_COMPILER", "glslc")
            .set("INLAY_GLSLC", "./glslc")
    }

    /// Every file, by its path in the project.
    pub fn snapshot(&self) -> BTreeMap<String, Vec<u8>> {
        files_below(&self.dir)
    }

    pub fn environment(&self) -> Environment {
        self.environment_with(&["--out-dir", "target/debug/deps"])
    }

    pub fn environment_with(&self, arguments: &[&str]) -> Environment {
        let lookup = |name: &str| self.variables.get(name).cloned();
        Environment::read(
            &lookup,
            self.dir.clone(),
            arguments.iter().map(OsString::from),
        )
    }

    /// `path:` in `src/lib.rs`.
    pub fn path(&self, path: &str) -> Shader<'_> {
        self.shader(Source::Path(path.to_owned()))
    }

    /// Writes a file, and names it with `path:`.
    pub fn file(&self, path: &str, content: impl AsRef<[u8]>) -> Shader<'_> {
        self.write(path, content).path(path)
    }

    pub fn inline(&self, text: &str) -> Shader<'_> {
        self.shader(Source::Inline {
            text: text.to_owned(),
            lines: Vec::new(),
        })
    }

    pub fn shader(&self, source: Source) -> Shader<'_> {
        let mut request = Request::new(source);
        request.invoking_file = Some(self.dir.join("src").join("lib.rs"));
        Shader {
            project: self,
            request,
        }
    }
}

impl Drop for Project {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("the files are in {}", self.dir.display());
        } else {
            let _ = fs::remove_dir_all(&self.dir);
        }
    }
}

#[derive(Clone)]
pub struct Shader<'a> {
    project: &'a Project,
    pub request: Request,
}

impl Shader<'_> {
    pub fn with(&self, change: impl FnOnce(&mut Request)) -> Self {
        let mut changed = self.clone();
        change(&mut changed.request);
        changed
    }

    pub fn define(&self, name: &str, value: &str) -> Self {
        self.with(|it| it.defines.push((name.to_owned(), Some(value.to_owned()))))
    }

    pub fn include(&self, dir: &str) -> Self {
        self.with(|it| it.include_dirs.push(dir.to_owned()))
    }

    pub fn outcome(&self) -> Outcome {
        compile(&self.request, &self.project.environment())
    }

    #[track_caller]
    pub fn compiled(&self) -> Compiled {
        let compiled = match self.outcome().result {
            Ok(compiled) => compiled,
            Err(errors) => panic!("{}", errors[0]),
        };
        // A header's module is only read, and a binary is the test's own. The modules that try the
        // limits would take minutes.
        let is_header = matches!(self.request.source, Source::Header(_));
        let is_shipped = compiled.language.is_some() && !is_header;
        if cfg!(feature = "test-validity") && is_shipped && compiled.words.len() < 1 << 14 {
            assert_valid(&compiled.words, &compiled.label);
        }
        compiled
    }

    #[track_caller]
    pub fn words(&self) -> Vec<u32> {
        self.compiled().words
    }

    #[track_caller]
    pub fn interface(&self) -> Interface {
        reflect(&self.words()).unwrap()
    }

    /// The tracked files, by their paths in the project.
    pub fn files(&self) -> Vec<String> {
        let files = self.outcome().files;
        assert!(
            files
                .iter()
                .all(|file| file.is_absolute() && file.is_file()),
            "{files:?}"
        );
        files
            .iter()
            .map(|file| name_in(&self.project.dir, file))
            .collect()
    }

    /// The texts of the errors, with paths spelled as on Unix.
    #[track_caller]
    pub fn errors(&self) -> Vec<String> {
        let errors = self
            .outcome()
            .result
            .map(drop)
            .expect_err("the shader compiled");
        errors
            .iter()
            .map(|it| it.to_string().replace(std::path::MAIN_SEPARATOR, "/"))
            .collect()
    }

    /// Asserts that there is exactly one error, and that it has all these parts.
    #[track_caller]
    pub fn fails_with(&self, parts: &[&str]) {
        let errors = self.errors();
        assert_eq!(errors.len(), 1, "{}", errors.join("\n\n"));
        assert_has(&errors[0], parts);
    }
}

/// Validates for the oldest Vulkan that takes the module's version.
#[track_caller]
pub fn assert_valid(words: &[u32], label: &str) {
    let validator = std::env::var_os("INLAY_TEST_SPIRV_VAL").expect("see scripts/test-current-sdk");
    let minor = [0, 1, 1, 1, 2, 2, 3][(words[1] >> 8 & 0xFF) as usize];
    let mut child = Command::new(validator)
        .args(["--target-env", &format!("vulkan1.{minor}")])
        .args(["--scalar-block-layout", "--allow-localsizeid", "-"])
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(&bytes(words))
        .unwrap();
    let output = child.wait_with_output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    // naga's known fault, which tests/device/tests/current/naga.rs watches.
    let is_known = (label.ends_with(".wgsl") || label.ends_with(".wesl"))
        && said.contains("VUID-StandaloneSpirv-None-10684");
    assert!(output.status.success() || is_known, "{label}: {said}");
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is not in:\n{text}");
    }
}

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures")
        .join(name)
}

pub fn files_below(root: &Path) -> BTreeMap<String, Vec<u8>> {
    let (mut files, mut folders) = (BTreeMap::new(), vec![root.to_owned()]);
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            if path.is_dir() {
                folders.push(path);
            } else {
                files.insert(name_in(root, &path), fs::read(path).unwrap());
            }
        }
    }
    files
}

fn name_in(folder: &Path, path: &Path) -> String {
    let name = path.strip_prefix(folder).unwrap().to_str().unwrap();
    name.replace(std::path::MAIN_SEPARATOR, "/")
}

pub fn bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// The strings of a module, among much else.
pub fn text(words: &[u32]) -> String {
    String::from_utf8_lossy(&bytes(words)).into_owned()
}

/// The names and offsets in the first block.
pub fn members(interface: &Interface) -> Vec<(&str, u32)> {
    let Type::Struct(block) = &interface[interface.resources[0].block.unwrap()] else {
        panic!("the block is no struct");
    };
    (block.members.iter())
        .map(|it| (it.name.as_deref().unwrap_or(""), it.offset))
        .collect()
}

/// Runs a test again in a process that the system kills when a file that it writes gets to 512
/// bytes. There, [`doomed_project`] gives the project.
#[cfg(unix)]
pub fn die_while_writing(test: &str, project: &Project) {
    let output = Command::new("sh")
        .args(["-c", "ulimit -c 0; ulimit -f 1; exec \"$@\"", "sh"])
        .arg(std::env::current_exe().unwrap())
        .args(["--exact", test])
        .env("DOOMED_PROJECT", &project.dir)
        .output()
        .unwrap();
    assert_eq!(output.status.code(), None, "it was not killed: {output:?}");
}

#[cfg(unix)]
pub fn doomed_project() -> Option<Project> {
    std::env::var_os("DOOMED_PROJECT").map(|dir| Project::at(dir.into()))
}
