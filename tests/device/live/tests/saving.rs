//! Every kind of source, saved in every way.

use std::fs;

use spirv_inlay::Live;
use spirv_inlay_device_tests::{Compute, Device};

use crate::{SHARED, copy, edit, refuses, takes, value};

#[test]
fn no_way_of_saving_loses_an_edit() {
    let _shared = SHARED.read();
    mod cs {
        spirv_inlay::shader! { root_path_env: "OUT_DIR", path: "saving/x.comp", include: ["saving/library"] }
    }
    let (main, header) = (copy("saving/x.comp"), copy("saving/value.glsl"));
    // Between the build and the start.
    edit("saving/value.glsl", "7001", "7002");
    let mut live = Live::new(cs::entry::MAIN);
    let taken = |live: &mut Live<spirv_inlay::EntryPoint<'_>>| {
        takes(live);
        value(live.get())
    };
    assert_eq!(taken(&mut live), 7002);

    // With the same length and time.
    let time = fs::metadata(&header).unwrap().modified().unwrap();
    fs::write(copy("saving/next"), "#define VALUE 7003\n").unwrap();
    fs::File::options()
        .write(true)
        .open(copy("saving/next"))
        .unwrap()
        .set_modified(time)
        .unwrap();
    fs::rename(copy("saving/next"), &header).unwrap();
    assert_eq!(taken(&mut live), 7003);

    edit("saving/x.comp", "= VALUE", "= missing");
    refuses(&mut live, &["`missing`", "x.comp:4:24", "^^^^^^^"]);
    assert_eq!(value(live.get()), 7003);
    edit("saving/x.comp", "= missing", "= VALUE");
    assert_eq!(taken(&mut live), 7003);

    fs::remove_file(&header).unwrap();
    refuses(&mut live, &["cannot find `value.glsl`"]);
    fs::create_dir(copy("saving/library")).unwrap();
    fs::write(
        copy("saving/library/value.glsl"),
        "\u{FEFF}#include \"new.glsl\"\r\n",
    )
    .unwrap();
    refuses(&mut live, &["cannot find `new.glsl`"]);
    fs::write(copy("saving/library/new.glsl"), "#define VALUE 7004\n").unwrap();
    assert_eq!(taken(&mut live), 7004);
    fs::write(&header, "#define VALUE 7005\n").unwrap();
    assert_eq!(taken(&mut live), 7005);

    let text = fs::read_to_string(&main).unwrap();
    fs::remove_file(&main).unwrap();
    refuses(&mut live, &["cannot find"]);
    fs::write(&main, text.replace("= VALUE", "= VALUE + 1")).unwrap();
    assert_eq!(taken(&mut live), 7006);

    let mut later = Live::new(cs::entry::MAIN);
    assert_eq!((taken(&mut later), value(cs::entry::MAIN)), (7006, 7001));
}

#[test]
fn every_kind_of_source_reloads() {
    let _shared = SHARED.read();
    mod all {
        spirv_inlay::shader! { root_path_env: "OUT_DIR", shaders: {
            inline: { stage: "compute", src: "#version 450\n#include \"inline/value.glsl\"\nshared uint x; void main() { x = VALUE; }" },
            hlsl: { path: "languages/x.hlsl", stage: "compute", entry: "fill", optimize: "size" },
            slang: { path: "languages/x.slang", strip: true },
            binary: { bytes: "languages/x.spv" },
        } }
    }
    for (entry, file) in [
        (all::inline::entry::MAIN, "inline/value.glsl"),
        (all::hlsl::entry::FILL, "languages/x.hlsl"),
        (all::slang::entry::FILL, "languages/x.slang"),
    ] {
        let mut live = Live::new(entry);
        edit(file, "7001", "7002");
        takes(&mut live);
        let expected = entry
            .words()
            .iter()
            .map(|&word| if word == 7001 { 7002 } else { word });
        assert_eq!(live.get().words(), Vec::from_iter(expected), "{file}");
    }

    let mut live = Live::new(all::binary::entry::MAIN);
    let words = Vec::from_iter(
        all::binary::WORDS
            .iter()
            .map(|&word| if word == 7001 { 7002 } else { word }),
    );
    let bytes: &[u8] = bytemuck::cast_slice(&words);
    fs::write(copy("languages/x.spv"), &bytes[..bytes.len() / 8 * 4]).unwrap();
    refuses(&mut live, &["x.spv"]);
    fs::write(copy("languages/x.spv"), bytes).unwrap();
    takes(&mut live);
    assert_eq!(live.get().words(), words);
}

#[test]
fn specialization_values_apply_to_the_reloaded_module() {
    let _shared = SHARED.read();
    mod cs {
        spirv_inlay::shader! { root_path_env: "OUT_DIR", path: "specialized/x.comp", define: [("OFFSET", 100)] }
    }
    let device = Device::open();
    let result = |entry: spirv_inlay::EntryPoint<'_>| {
        let output = Compute::new(&entry.bake().unwrap())
            .storage(0, 0, &[0; 4])
            .run(&device);
        bytemuck::pod_read_unaligned::<u32>(output.buffer(0, 0))
    };
    let values = cs::Specialization::new().with_step(10).with_local_size_x(2);
    let mut live = Live::new(values.specialize(cs::entry::MAIN).unwrap());
    edit("specialized/x.comp", "7001", "7002");
    takes(&mut live);
    assert_eq!(
        (result(live.get()), live.get().workgroup_size()),
        (7112, Some([2, 1, 1]))
    );
    assert_eq!(
        result(values.with_step(20).specialize(live.get()).unwrap()),
        7122
    );

    edit(
        "specialized/x.comp",
        "void main() {",
        "void main() { uint few[5 - int(STEP)]; few[0] = 1;",
    );
    refuses(&mut live, &["x.comp", "-5"]);
}
