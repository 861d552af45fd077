//! Mistakes in `variants:` and `except:`.

macro_rules! with {
    ($name:ident, $($options:tt)*) => {
        mod $name {
            spirv_inlay::shader! { path: "../shaders/material.frag", $($options)* }
        }
    };
}

with!(a_list, variants: ["SHADOWS"]);
with!(empty, variants: {});
with!(a_number, variants: { QUALITY: u32 });
with!(unnamed_values, variants: { QUALITY: { 0, 1 } });
with!(twice, variants: { SHADOWS: bool, SHADOWS: bool });
with!(also_defined, variants: { SHADOWS: bool }, define: ["SHADOWS"]);
with!(except_alone, except: [{ SHADOWS: true }]);
with!(unknown_name, variants: { SHADOWS: bool }, except: [{ SHADOW: true }]);
with!(unknown_value, variants: { QUALITY: { Low: 0, High: 2 } }, except: [{ QUALITY: Hihg }]);
with!(none_left, variants: { SHADOWS: bool }, except: [{ SHADOWS: true }, { SHADOWS: false }]);
with!(too_many, variants: { A: bool, B: bool, C: bool, D: bool, E: bool, F: bool, G: bool, H: bool, I: bool, J: bool, K: bool });
with!(unmentioned, variants: { SHADOW: bool });
with!(words, variants: { SHADOWS: bool });
const WORDS: &[u32] = words::WORDS;

mod binary { spirv_inlay::shader! { bytes: "../shaders/light.spv", variants: { SHADOWS: bool } } }

// The correct twin.
with!(twin, variants: { SHADOWS: bool, QUALITY: { Low: 0, High: 2 } }, except: [{ SHADOWS: true, QUALITY: High }]);

fn main() {}
