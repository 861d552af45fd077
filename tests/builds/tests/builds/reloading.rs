//! `Live` in a program without the feature, and in one without its sources.

use std::fs;

use crate::user::{USES_VALUE, User, dependency, target_dir};

#[test]
fn without_the_feature_it_adds_nothing_to_the_program() {
    let user = User::new("live-off");
    user.write("secret/x.comp", USES_VALUE)
        .set_value("secret/value.glsl", 7001);
    let program = |entry: &str| {
        user.main(&format!(
            "spirv_inlay::shader! {{ path: \"secret/x.comp\" }}
            fn main() {{ println!(\"{{:?}}\", std::hint::black_box({entry}.words())); }}"
        ));
        user.cargo(&[
            "build",
            "--config=profile.dev.opt-level=3",
            "--config=profile.dev.strip=true",
            "--config=profile.dev.codegen-units=1",
        ])
        .succeeds();
        fs::read(target_dir().join("debug/user-live-off")).unwrap()
    };
    let plain = program("entry::MAIN");
    let live = program(
        "{ let mut live = spirv_inlay::Live::new(entry::MAIN); if !matches!(live.poll(), Ok(false)) { return; } live }.get()",
    );
    assert_eq!(live.len(), plain.len());
    assert!(!String::from_utf8_lossy(&live).contains("secret"));
}

#[test]
fn a_program_whose_sources_are_gone_runs_and_says_nothing() {
    let user = User::with_dependencies("deployed", &dependency(&["reload"]));
    user.write("gone/x.comp", USES_VALUE)
        .set_value("gone/value.glsl", 7001);
    user.write("kept/x.comp", USES_VALUE)
        .set_value("kept/value.glsl", 7001);
    // Once the one has been reloaded, the thread has also looked at the other.
    user.main(
        "spirv_inlay::shader! { shaders: { gone: { path: \"gone/x.comp\" }, kept: { path: \"kept/x.comp\" } } }
        fn main() {
            let [mut gone, mut kept] = [gone::entry::MAIN, kept::entry::MAIN].map(spirv_inlay::Live::new);
            while !kept.poll().unwrap() { std::thread::yield_now(); }
            print!(\"{:?} {}\", gone.poll(), kept.get().words().contains(&7002));
        }",
    );
    user.cargo(&["build"]).succeeds();
    fs::remove_dir_all(user.dir.join("gone")).unwrap();
    let program = target_dir().join("debug/user-deployed");
    let ran = user
        .set_value("kept/value.glsl", 7002)
        .command(program.to_str().unwrap(), &[]);
    assert_eq!(ran.succeeds().stdout, "Ok(false) true");
}
