//! `consts:`, and the literals of `define:`.
#![deny(warnings)]

use spirv_inlay::Matrix;

#[test]
fn a_pattern_passes_over_what_is_no_constant() {
    mod cs {
        spirv_inlay::shader! { stage: "compute", consts: ["X_*", "*_LAST"], src: "
            #version 450
            #define X_GUARD
            #define X_TYPE vec3
            #define X_FUNCTION(a) (a + 1)
            #define X_OPEN (1 +
            #define X_PAIR 1, 2
            #define X_TEXT \"text\"
            #define X_RUNTIME gl_GlobalInvocationID.x
            #define X_UNDONE 1
            #undef X_UNDONE
            #if 0
            #define X_DEAD 1
            const int X_DEAD_TOO = 2;
            #endif
            #define DECLARE(name, value) const uint name = value;
            DECLARE(X_BY_MACRO, 7u)
            layout(constant_id = 0) const int X_SPECIAL = 3;
            const int X_TWICE = X_SPECIAL * 2;
            struct X_Struct { int X_member; };
            const X_Struct X_RECORD = X_Struct(1);
            float X_variable = 1.0;
            const int X_first = X_FUNCTION(1), THE_LAST = 5;
            void main() { const int X_LOCAL = 1; }
        " }
    }
    // A name that `consts` has too would be ambiguous.
    mod others {
        pub const X_GUARD: () = ();
        pub use X_GUARD as X_TYPE;
        pub use X_GUARD as X_PAIR;
        pub use X_GUARD as X_RUNTIME;
        pub use X_GUARD as X_UNDONE;
        pub use X_GUARD as X_DEAD;
        pub use X_GUARD as X_TWICE;
        pub use X_GUARD as X_SPECIAL;
        pub use X_GUARD as X_VARIABLE;
        pub use X_GUARD as X_LOCAL;
    }
    use {cs::consts::*, others::*};
    let _: [(); 10] = [
        X_GUARD, X_TYPE, X_PAIR, X_RUNTIME, X_UNDONE, X_DEAD, X_TWICE, X_SPECIAL, X_VARIABLE,
        X_LOCAL,
    ];
    assert_eq!((X_BY_MACRO, X_FIRST, THE_LAST), (7_u32, 2_i32, 5_i32));
}

#[test]
fn values_are_usable_in_constants_and_keep_their_bits() {
    mod fs {
        spirv_inlay::shader! { stage: "fragment", consts: ["N", "TURN", "INF", "MIN", "N"], src: "
            #version 310 es
            precision mediump float;
            #line 700
            #define N 3
            #define INF (1.0 / 0.0)
            const int MIN = -2147483647 - 1;
            const mat3x2 TURN = mat3x2(1, 2, 3, 4, 5, 6);
            void main() {} // The last line has no end." }
    }
    const TURNS: [Matrix<f32, 2, 3>; fs::consts::N as usize] = [fs::consts::TURN; 3];
    assert_eq!(TURNS[2].to_cols(), [[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]]);
    assert_eq!(
        (fs::consts::INF, fs::consts::MIN),
        (f32::INFINITY, i32::MIN)
    );
}

#[test]
fn each_variant_has_its_own_values_and_the_same_words_as_without() {
    mod all {
        spirv_inlay::shader! { path: "shaders/blur.comp", shaders: {
            plain: { define: [("RADIUS", "4")] },
            wide: { define: [("RADIUS", 4)], consts: ["RADIUS"] },
            narrow: { define: [("RADIUS", 1)], consts: ["RADIUS"] },
        } }
    }
    assert_eq!(
        (all::wide::consts::RADIUS, all::narrow::consts::RADIUS),
        (4, 1)
    );
    assert_eq!(all::wide::WORDS, all::plain::WORDS);
}

#[test]
fn literals_keep_their_type_in_code_and_in_conditions() {
    macro_rules! shader_with {
        ($passed:expr) => {
            spirv_inlay::shader! { stage: "compute", consts: ["*"],
                define: [
                    ("INT", 1_000), ("NEGATIVE", -2), ("UINT", 3u32), ("LARGE", 0xFFFF_FFFF), ("FLOAT", 1e-3),
                    ("WHOLE", 2f32), ("ON", true), ("OFF", false), ("PASSED", $passed),
                ],
                src: "
                    #version 450
                    #if ON && !OFF && NEGATIVE < 0
                    const int DIFFERENCE = ON ? INT-NEGATIVE : 0;
                    #endif
                    void main() {}
                "
            }
        };
    }
    mod cs {
        shader_with!(-0.5);
    }
    use cs::consts::*;
    assert_eq!((DIFFERENCE, UINT, LARGE), (1002_i32, 3_u32, u32::MAX));
    assert_eq!(
        (FLOAT, WHOLE, PASSED, ON, OFF),
        (1e-3_f32, 2.0_f32, -0.5_f32, true, false)
    );
}
