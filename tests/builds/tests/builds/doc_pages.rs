//! What rustdoc shows of this crate on the pages of a user's types.

use std::collections::BTreeSet;
use std::fs;

use crate::user::{User, checkout, dependency, files_below, target_dir};

const SHADER: &str = "#version 450
    layout(constant_id = 0) const float GAIN = 1;
    const uint LIMIT = 4;
    struct Light { vec3 color; float range; };
    layout(binding = 0) buffer Lights { uint count; Light items[]; } lights;
    layout(push_constant) uniform Push { float dt; };
    void main() { lights.items[0].range = dt * GAIN; }";

const LIBRARY: &str = r#"
    use spirv_inlay::{ShaderLayout, ShaderSet, ash_0_38::BufferRange, bytemuck};

    pub mod cs { spirv_inlay::shader! { path: "x.comp", consts: ["LIMIT"] } }

    #[derive(Clone, Copy, ShaderLayout)]
    #[inlay(matches = cs::Lights)]
    #[repr(C)]
    pub struct Own { pub count: u32, pub _pad: [u32; 3] }
    unsafe impl bytemuck::Zeroable for Own {}
    unsafe impl bytemuck::Pod for Own {}

    #[derive(ShaderSet)]
    #[inlay(matches = cs::entry::MAIN)]
    pub struct Frame { pub lights: BufferRange<cs::Lights> }
"#;

const PAGES: [&str; 17] = [
    "all",
    "cs/bindings/constant.LIGHTS",
    "cs/bindings/index",
    "cs/constant.WORDS",
    "cs/consts/constant.LIMIT",
    "cs/consts/index",
    "cs/entry/constant.MAIN",
    "cs/entry/index",
    "cs/index",
    "cs/struct.Light",
    "cs/struct.Lights",
    "cs/struct.Push",
    "cs/struct.Specialization",
    "cs/type.LightsElement",
    "index",
    "struct.Frame",
    "struct.Own",
];

const PUBLIC_TRAITS: [&str; 14] = [
    "Accepts",
    "AsBytes",
    "BufferContents",
    "Elements",
    "HasSet",
    "Header",
    "Pack",
    "PushBlock",
    "PushList",
    "SetContents",
    "SetList",
    "ShaderLayout",
    "ShaderSet",
    "ShaderStruct",
];

/// The identifier after each `start`.
fn names_after(text: &[u8], start: &str) -> BTreeSet<String> {
    let is_end = |c: char| !c.is_alphanumeric() && c != '_';
    (String::from_utf8_lossy(text).split(start).skip(1))
        .map(|rest| rest.split(is_end).next().unwrap().to_owned())
        .collect()
}

#[test]
fn only_the_public_api_shows() {
    // Without `std`, as another test has built it.
    let dependency = dependency(&[]).replace("\"std\"", "\"ash-0_38\"");
    let user = User::with_dependencies("pages", &dependency);
    user.write("x.comp", SHADER).write("src/lib.rs", LIBRARY);
    let folder = target_dir().join("doc/user_pages");
    let _ = fs::remove_dir_all(&folder);
    user.cargo(&["doc", "--no-deps"]).succeeds();

    let mut pages = files_below(&folder);
    pages.retain(|name, _| name.ends_with(".html"));
    assert_eq!(
        Vec::from_iter(pages.keys().cloned()),
        PAGES.map(|name| format!("{name}.html"))
    );

    // Both a type's own impls and blanket ones have such an anchor.
    let shown = BTreeSet::from_iter(
        pages
            .values()
            .flat_map(|page| names_after(page, "id=\"impl-")),
    );
    let sources = ["core/src", "runtime/src"].map(|it| files_below(&checkout().join(it)));
    let ours = BTreeSet::from_iter(
        sources
            .iter()
            .flat_map(|it| it.values())
            .flat_map(|text| names_after(text, "pub trait ")),
    );
    assert_eq!(Vec::from_iter(shown.intersection(&ours)), PUBLIC_TRAITS);

    for (name, page) in &pages {
        let page = String::from_utf8_lossy(page);
        for inside in ["__inlay", "__Inlay", "__INLAY", "__private", "StandIn"] {
            assert!(!page.contains(inside), "{name} shows `{inside}`");
        }
    }
}
