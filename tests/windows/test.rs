//! `Live` under Windows' rules for files and processes.
#![cfg(windows)]

use std::fs::{self, File};
use std::io::Write;
use std::os::windows::fs::OpenOptionsExt;
use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use spirv_inlay::{EntryPoint, Live};
use spirv_inlay_compile::{Environment, Request, Source, compile};

mod cs {
    spirv_inlay::shader! { root_path_env: "OUT_DIR", path: "my größe\\x.wesl" }
}

fn next(live: &mut Live<EntryPoint<'_>>) -> Result<u32, String> {
    let start = Instant::now();
    while !live.poll().map_err(|it| it.to_string())? {
        assert!(start.elapsed() < Duration::from_secs(60), "no reload came");
        sleep(Duration::from_millis(2));
    }
    Ok(*live.get().words()[5..]
        .iter()
        .find(|it| (7000..8000).contains(*it))
        .unwrap())
}

#[test]
fn every_way_of_saving_is_noticed() {
    let folder = Path::new(env!("OUT_DIR")).join("my größe");
    let (file, other) = (folder.join("value.wesl"), folder.join("next"));
    let text = |value: &str| format!("\u{FEFF}const VALUE = {value};\r\n");
    let mut live = Live::new(cs::entry::MAIN);
    fs::write(&file, text("7002u")).unwrap();
    assert_eq!(next(&mut live), Ok(7002));

    fs::write(&other, text("7003u")).unwrap();
    fs::rename(&other, &file).unwrap();
    assert_eq!(next(&mut live), Ok(7003));

    // An editor that lets nobody read while it writes.
    let mut locked = File::options()
        .write(true)
        .share_mode(0)
        .open(&file)
        .unwrap();
    locked.write_all(text("7004u").as_bytes()).unwrap();
    sleep(Duration::from_millis(200));
    drop(locked);
    assert_eq!(next(&mut live), Ok(7004));

    fs::write(&file, text("missing")).unwrap();
    let error = next(&mut live).unwrap_err();
    assert!(error.contains("my größe\\value.wesl:1:15"), "{error}");
    fs::write(&other, text("7005u")).unwrap();
    fs::remove_file(&file).unwrap();
    fs::rename(&other, folder.join("VALUE.wesl")).unwrap();
    let taken = next(&mut live);
    fs::rename(folder.join("VALUE.wesl"), &file).unwrap();
    assert_eq!(taken, Ok(7005));
}

#[test]
fn a_compiler_gets_a_console_of_its_own_without_a_window() {
    let variable = |name: &str| match name {
        "INLAY_COMPILER" => Some("glslc".into()),
        "INLAY_GLSLC" => Some(env!("CARGO_BIN_EXE_mock-compiler").into()),
        _ => std::env::var_os(name),
    };
    let text = "#version 450\n#pragma shader_stage(compute)\nvoid main() {}".to_owned();
    let environment = Environment::read(&variable, std::env::current_dir().unwrap(), []);
    let errors = compile(
        &Request::new(Source::Inline {
            text,
            lines: Vec::new(),
        }),
        &environment,
    )
    .result
    .unwrap_err();
    assert!(
        errors[0].to_string().contains("processes 1, window 0"),
        "{}",
        errors[0]
    );
}
