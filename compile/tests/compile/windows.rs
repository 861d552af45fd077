//! What only Windows does with files.

use std::fs::File;
use std::os::windows::fs::OpenOptionsExt;
use std::time::Duration;

use crate::project::{Project, USES_VALUE};

const SHARE_READ: u32 = 1;
const SHARE_WRITE: u32 = 2;

#[test]
fn a_name_in_another_case_is_the_same_file() {
    let project = Project::new();
    project.write("value.glsl", "#pragma once\nconst uint VALUE = 1;");
    let twice = USES_VALUE.replace("layout", "#include \"VALUE.glsl\"\nlayout");
    project.write("x.comp", twice).path("X.COMP").words();
    assert_eq!(project.path("x.comp").files(), ["x.comp", "value.glsl"]);
}

/// An editor gives cargo `c:`, and a terminal `C:`.
#[test]
fn a_path_with_a_drive_letter_of_either_case_is_stored_alike() {
    let mut project = Project::new();
    project.set_value(1).write("x.comp", USES_VALUE);
    let words = project.set("INLAY_STORE", "write").path("x.comp").words();
    let whole = project.dir.join("x.comp").display().to_string();
    assert_eq!(&whole[1..3], ":\\");
    project.set("INLAY_STORE", "").set("INLAY_COMPILER", "none");
    for path in [whole.to_ascii_lowercase(), whole.replace('\\', "/")] {
        assert_eq!(project.path(&path).words(), words);
    }
}

#[test]
fn files_that_another_program_holds_open_are_replaced() {
    let mut project = Project::new();
    project
        .set("INLAY_STORE", "write")
        .set_value(1)
        .write("x.comp", USES_VALUE);
    let first = project.path("x.comp").words();
    let hold = |project: &Project, sharing| {
        let stored = project
            .snapshot()
            .into_keys()
            .filter(|it| it.starts_with("inlay-spirv/"));
        Vec::from_iter(stored.map(|it| {
            File::options()
                .read(true)
                .share_mode(sharing)
                .open(project.dir.join(it))
                .unwrap()
        }))
    };
    let held = hold(&project, SHARE_READ);
    assert_eq!(project.path("x.comp").words(), first);
    let closing =
        std::thread::spawn(|| (std::thread::sleep(Duration::from_millis(500)), drop(held)));
    assert_ne!(project.set_value(2).path("x.comp").words(), first);
    closing.join().unwrap();

    let _held = hold(&project, SHARE_READ | SHARE_WRITE);
    let third = project.set_value(3).path("x.comp").words();
    assert_eq!(
        project.set("INLAY_STORE", "check").path("x.comp").words(),
        third
    );
}
