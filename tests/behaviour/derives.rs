//! `derives:`.

use std::collections::{BTreeSet, HashSet};

use spirv_inlay::prelude::*;

mod keys {
    spirv_inlay::shader! {
        custom_derives: [Debug, Clone, PartialEq, bytemuck::Pod, Eq, Hash, PartialOrd, Ord],
        ty: "compute",
        src: "
            #version 450
            layout(binding = 0) uniform Key { uint kind; uvec3 cell; uint levels[2]; };
            void main() {}
        ",
    }
}

macro_rules! saved {
    ($($module:ident: $math:literal),*) => {$(
        mod $module {
            spirv_inlay::shader! {
                derives: [serde::Serialize, serde::Deserialize],
                math: $math,
                stage: "compute",
                src: "
                    #version 450
                    struct Light { vec3 color; };
                    layout(binding = 0) uniform Small { float gain; mat2 turn; float weights[2]; Light light; };
                    layout(binding = 1) buffer Large { layout(offset = 64) vec2 samples[40]; vec3 padded[40]; };
                    void main() {}
                ",
                shaders: { first: {}, second: { names: "shader" } },
            }
        }
    )*};
}

saved!(plain: "std", with_glam: "glam", with_mint: "mint", with_nalgebra: "nalgebra");

#[test]
fn hash_and_order_ignore_padding_as_equality_does() {
    let key = pack!(keys::Key {
        kind: 1,
        cell: [2, 3, 4],
        levels: [5, 6]
    });
    let dirty = keys::Key {
        _pad0: [9; 12],
        ..key
    };
    let later = pack!(keys::Key {
        levels: [5, 7],
        ..key
    });
    assert_eq!(HashSet::from([key, dirty, later]).len(), 2);
    assert_eq!(
        Vec::from_iter(BTreeSet::from([later, dirty, key])),
        [key, later]
    );
    assert!(dirty < later);
}

#[test]
fn serde_sees_values_and_no_padding() {
    let turn = glam::Mat2::from_cols_array(&[1.0, 2.0, 3.0, 4.0]);
    let small = pack!(plain::Small {
        gain: 0.5,
        turn,
        weights: [5.0, 6.0],
        ..Default::default()
    });
    let json = serde_json::to_string(&small).unwrap();
    assert_eq!(
        json,
        r#"{"gain":0.5,"turn":[[1.0,2.0],[3.0,4.0]],"weights":[5.0,6.0],"light":{"color":[0.0,0.0,0.0]}}"#
    );
    assert_eq!(serde_json::from_str::<plain::Small>(&json).unwrap(), small);
    assert_eq!(
        serde_json::from_str::<plain::second::Small>(&json)
            .unwrap()
            .as_bytes(),
        small.as_bytes()
    );
}

#[test]
fn serde_takes_arrays_of_any_length_with_any_library() {
    let large = pack!(plain::Large {
        samples: std::array::from_fn(|i| [i as f32, 1.0]),
        padded: [[2.0; 3]; 40]
    });
    let json = serde_json::to_string(&large).unwrap();
    assert_eq!(
        serde_json::from_str::<with_glam::Large>(&json)
            .unwrap()
            .as_bytes(),
        large.as_bytes()
    );
    assert_eq!(
        serde_json::from_str::<with_mint::Large>(&json)
            .unwrap()
            .as_bytes(),
        large.as_bytes()
    );
    assert_eq!(
        serde_json::from_str::<with_nalgebra::Large>(&json)
            .unwrap()
            .as_bytes(),
        large.as_bytes()
    );
}
