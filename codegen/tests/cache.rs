//! A cached expansion is the one that the macro would have made.

use std::fs::{self, File};
use std::path::PathBuf;
use std::time::SystemTime;

use spirv_inlay_codegen::Host;
use spirv_inlay_compile::Environment;

const SHADER: &str = "#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : enable
const uint LIMIT = 7;
struct Light { vec3 position; float radius; };
layout(binding = 0) buffer Lights { Light first; float scale; };
void main() { scale = first.radius; }
";

const PLAIN: &str = r#"path: "x.comp""#;

struct Project {
    dir: PathBuf,
    features: Vec<&'static str>,
}

impl Project {
    fn new(name: &str) -> Self {
        let dir = std::path::absolute(env!("CARGO_TARGET_TMPDIR"))
            .unwrap()
            .join(format!("expansions-{name}"));
        _ = fs::remove_dir_all(&dir);
        fs::create_dir_all(dir.join("debug")).unwrap();
        fs::write(dir.join("debug/.cargo-lock"), "").unwrap();
        let features = vec!["glam-0_34"];
        let project = Self { dir, features };
        project.write(SHADER);
        project
    }

    fn write(&self, shader: &str) {
        fs::write(self.dir.join("x.comp"), shader).unwrap();
    }

    fn entries(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.dir.join("debug/inlay-cache"));
        let entries = entries.into_iter().flatten();
        entries.map(|entry| entry.unwrap().path()).collect()
    }

    fn expand_with(&self, options: &str, cache: &str) -> String {
        let variable = |name: &str| match name {
            "CARGO_MANIFEST_DIR" => Some(self.dir.clone().into()),
            "INLAY_CACHE" => Some(cache.into()),
            _ => None,
        };
        let arguments = ["--out-dir".into(), "debug/deps".into()];
        let host = Host {
            environment: Environment::read(&variable, self.dir.clone(), arguments),
            features: self.features.clone(),
            variable: |_| None,
            locate: |_| None,
            lex: |text| text.parse().ok(),
            is_editor: false,
            show: |_| {},
        };
        let input = format!("spirv_inlay; {options}").parse().unwrap();
        spirv_inlay_codegen::shader(input, &host).to_string()
    }

    /// The expansion, which must be the one without a cache, and how many entries it wrote.
    #[track_caller]
    fn expand(&self, options: &str) -> (String, usize) {
        for entry in self.entries() {
            let file = File::options().write(true).open(entry).unwrap();
            file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
        }
        let expansion = self.expand_with(options, "on");
        assert_eq!(expansion, self.expand_with(options, "off"));
        let times = self.entries().into_iter();
        let times = times.map(|entry| entry.metadata().unwrap().modified().unwrap());
        let written = times.filter(|time| *time != SystemTime::UNIX_EPOCH);
        (expansion, written.count())
    }
}

#[test]
fn a_hit_has_every_kind_of_piece() {
    let project = Project::new("pieces");
    let options = r#"path: "x.comp", consts: ["LIMIT"], derives: [my::Trait],
        shaders: { a: {}, b: { types: { Light: crate::Light } } }"#;
    let (expansion, written) = project.expand(options);
    assert!(!expansion.contains("compile_error"), "{expansion}");
    assert_eq!(written, 3, "the module, its constants and the expansion");
    assert_eq!(project.expand(options), (expansion, 0));
}

#[test]
fn an_edit_replaces_the_entry() {
    let project = Project::new("edit");
    assert_eq!(project.expand(PLAIN).1, 2);
    project.write(&SHADER.replace("float scale", "vec4 tint; float scale"));
    let (expansion, written) = project.expand(PLAIN);
    assert!(expansion.contains("pub tint"), "{expansion}");
    assert_eq!((written, project.entries().len()), (2, 2));
}

#[test]
fn a_constant_that_the_module_lacks_is_in_the_key() {
    let project = Project::new("constant");
    let options = r#"path: "x.comp", consts: ["GAIN"]"#;
    project.write(&format!("{SHADER}#define GAIN 1234567\n"));
    assert!(project.expand(options).0.contains("1234567"));
    project.write(&format!("{SHADER}#define GAIN 7654321\n"));
    assert!(project.expand(options).0.contains("7654321"));
}

#[test]
fn options_and_features_are_in_the_key() {
    let mut project = Project::new("options");
    let with_glam = r#"path: "x.comp", math: "glam""#;
    assert!(!project.expand(PLAIN).0.contains("glam"));
    assert!(project.expand(with_glam).0.contains("glam_0_34 :: Vec3"));
    project.features.clear();
    assert!(project.expand(with_glam).0.contains("compile_error"));
}

#[test]
fn warnings_come_each_time() {
    let project = Project::new("warnings");
    project.write(&SHADER.replace("GL_EXT_shader", "GL_NO_such"));
    for _ in 0..2 {
        assert!(project.expand(PLAIN).0.contains("ShaderWarning"));
    }
}

#[test]
fn a_damaged_entry_is_written_anew() {
    let project = Project::new("damage");
    project.expand(PLAIN);
    for entry in project.entries() {
        let mut bytes = fs::read(&entry).unwrap();
        let middle = bytes.len() / 2;
        bytes[middle] ^= 1;
        fs::write(entry, bytes).unwrap();
    }
    assert_eq!(project.expand(PLAIN).1, 2);
}
