//! When the editor compiles a shader, as `docs/compilers.md` describes it.

use std::thread;
use std::time::{Duration, Instant};

use crate::editor::{SOURCE, open};
use crate::server::PATIENCE;
use crate::user::{self, STEP};

fn add_member(name: &str) {
    let members = format!("float damping; float {name};");
    user::save(
        "shaders/step.comp",
        &STEP.replace("float damping;", &members),
    );
}

#[test]
fn a_space_in_the_call_brings_in_a_shader_edit() {
    let mut editor = open();
    let using = |member: &str| SOURCE.replace("sim.damping", &format!("sim.{member}"));
    assert_eq!(editor.errors(), [""; 0]);

    add_member("wind");
    let stale = editor.show(&using("wind")).errors();
    assert!(stale.len() == 1 && stale[0].contains("wind"), "{stale:?}");
    let with_space = using("wind").replace("shader! {", "shader! { ");
    assert_eq!(editor.show(&with_space).errors(), [""; 0]);

    // Taking the space out does it too.
    add_member("drag");
    assert_eq!(editor.show(&using("drag")).errors(), [""; 0]);
}

#[test]
fn a_crate_without_a_build_script_has_the_cache() {
    let mut editor = open();
    assert_eq!(editor.errors(), [""; 0]);
    let before = user::compilations();
    add_member("cached");
    let mut text = SOURCE.to_owned();
    let counts = ["first", "second"].map(|module| {
        let call = r#"spirv_inlay::shader! { path: "shaders/step.comp" }"#;
        text += &format!("mod {module} {{ {call} }}\n");
        editor.show(&format!(
            "{text}const _: f32 = {module}::Sim::ZERO.cac|hed;"
        ));
        assert!(editor.hover().contains(&format!("user::{module}::Sim")));
        user::compilations()
    });
    assert!(counts[0] > before);
    assert_eq!(counts[1], counts[0]);
}

#[test]
fn with_the_manuals_build_script_a_check_brings_in_a_shader_edit() {
    let manual = include_str!("../../../../docs/compilers.md");
    assert!(manual.contains(include_str!("../../user/watched/build.rs")));
    assert!(manual.contains(include_str!("../../user/watched/src/lib.rs")));

    let mut editor = open();
    editor.show(&format!("{SOURCE}pub use watched::blur::Bl|ur;"));
    assert!(editor.hover().contains("pub radius"));

    let shader = include_str!("../../user/watched/shaders/blur.comp");
    user::save(
        "watched/shaders/blur.comp",
        &shader.replace("radius", "sigma"),
    );
    user::check();
    // The server hears of the script's file from its watcher, in its own time.
    let start = Instant::now();
    while !editor.hover().contains("pub sigma") {
        assert!(start.elapsed() < PATIENCE, "the old type stays");
        thread::sleep(Duration::from_millis(100));
    }
}
