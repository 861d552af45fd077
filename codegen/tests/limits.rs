//! The manual states the limits that the code has.

use spirv_inlay_codegen::limits::{self, module, source};

#[test]
fn the_limits_page_is_true() {
    let page =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/compilers.md"))
            .unwrap();
    let (_, page) = page.split_once("\n## Limits").unwrap();
    let cells = page
        .split("\n## ")
        .next()
        .unwrap()
        .lines()
        .filter_map(|line| line.strip_suffix(" |")?.rsplit("| ").next());
    let stated: Vec<u64> = cells
        .filter_map(|cell| cell.split(' ').next()?.replace(',', "").parse().ok())
        .collect();
    let actual = [
        source::SOURCE_BYTES >> 20,
        source::MODULE_BYTES >> 20,
        source::INCLUDE_DEPTH as u64,
        source::INCLUSIONS as u64,
        source::TOKENS as u64,
        source::NESTING as u64,
        source::WGSL_NESTING as u64,
        source::WGSL_BRACES as u64,
        source::WESL_DECLARATIONS as u64,
        source::EXPRESSION_OPERATORS as u64,
        source::STRUCT_DEPTH as u64,
        source::STRUCT_MEMBERS as u64,
        source::COMPILE_TIME.as_secs(),
        module::MAX_ID_BOUND.into(),
        module::MAX_ANNOTATIONS as u64,
        module::MAX_STEPS as u64,
        module::MAX_TYPE_NESTING as u64,
        limits::STRUCT_BYTES >> 20,
        limits::STRUCTS as u64,
        limits::FIELDS as u64,
        limits::VARIANTS as u64,
        limits::CONSTANT_SCALARS as u64,
        module::MAX_STAGE_VARIABLES as u64,
        module::MAX_NODES as u64,
    ];
    assert_eq!(stated, actual);
}
