//! The shaders that the other crates' tests and the examples compile give valid modules.

use std::path::Path;

use spirv_inlay_compile::{Environment, Request, Source, compile_all};

use crate::project::{assert_valid, files_below};

#[test]
fn every_shader_of_the_repository_passes_a_current_spirv_val() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let is_source = |name: &String| {
        let extension = name.rsplit('.').next().unwrap();
        spirv_inlay_compile::Stage::from_name(extension).is_some()
            || matches!(extension, "hlsl" | "slang")
    };
    let mut paths = Vec::new();
    for folder in ["shaders", "tests"] {
        let names = files_below(&root.join(folder))
            .into_keys()
            .filter(is_source);
        paths.extend(names.map(|name| format!("{folder}/{name}")));
    }
    let requests = Vec::from_iter(
        paths
            .iter()
            .map(|it| Request::new(Source::Path(it.clone()))),
    );
    let variable = |name: &str| std::env::var_os(name).filter(|_| name != "CARGO_MANIFEST_DIR");
    let environment = Environment::read(&variable, root.to_owned(), []);

    // Some need options, and some are there to fail.
    let mut count = 0;
    for (path, outcome) in paths.iter().zip(compile_all(&requests, &environment)) {
        if let Ok(compiled) = outcome.result {
            assert_valid(&compiled.words, path);
            count += 1;
        }
    }
    assert!(
        count * 4 > paths.len() * 3,
        "only {count} of {} compiled",
        paths.len()
    );
}
