//! Turns a template of the catalogue into GLSL, and the inputs that it reads.
//!
//! `@` and a letter of [`pool`] is a value, and `#` and a letter is that value's type. A digit after
//! it gives the vector's length. Without one, all have the length that is drawn for the case, which is
//! at least 2 if the template starts with `V `. `I` is either `i` or `u`, and `D` its divisor.
//! `@mXY` is a matrix, where each of `X` and `Y` is a digit or one of the drawn sizes `C`, `R` and `K`.

use crate::shader::LANES;
use fastrand::Rng;

#[derive(Clone)]
pub struct Case {
    /// Statements that `put` their results. `IN(n)` is a word of the row `n` of `inputs`.
    pub code: String,
    pub inputs: Vec<[u32; LANES]>,
}

const FINITE: [f32; 16] = [
    0.0, -0.0, 1.0, -1.0, 0.3, -0.7, 2.25, -3.75, 0.499, 7.9, -13.1, 100.01, 1e-3, -255.3, 0.6, 5.0,
];
const SPECIAL: [f32; 8] = [
    f32::NAN,
    f32::INFINITY,
    f32::NEG_INFINITY,
    0.0,
    -0.0,
    1.0,
    -2.5,
    3e38,
];
const INTEGERS: [i32; 16] = [
    0,
    1,
    -1,
    2,
    3,
    -7,
    10,
    255,
    -256,
    65_536,
    16_777_217,
    123_456_789,
    -987_654_321,
    0x5555_5555,
    i32::MAX,
    i32::MIN,
];

/// The GLSL type of a letter's values, and the bits of one.
fn pool(letter: char, random: &mut Rng) -> (&'static str, u32) {
    let integer = INTEGERS[random.usize(..INTEGERS.len())];
    let float = |value: f32| ("float", value.to_bits());
    match letter {
        'f' => float(FINITE[random.usize(..FINITE.len())]),
        'x' => float(SPECIAL[random.usize(..SPECIAL.len())]),
        'p' => float(0.05 + 9.0 * random.f32()),
        // Within -1 and 1.
        'n' => float(1.9 * random.f32() - 0.95),
        // A texture coordinate, and a layer or level that may be out of range.
        't' => float(1.4 * random.f32() - 0.2),
        'l' => float([-0.8, 0.0, 0.4, 0.6, 1.0, 1.45, 1.7, 2.2, 9.0][random.usize(..9)]),
        'i' => ("int", integer as u32),
        'u' => ("uint", integer as u32),
        // Vulkan leaves the remainder of a negative number undefined, and drivers differ.
        'a' => ("int", (integer as u32 & i32::MAX as u32).max(1)),
        // Divisors.
        'd' if matches!(integer, 0 | -1) => ("int", 7),
        'd' => ("int", integer as u32),
        'e' => ("uint", (integer as u32).max(1)),
        // A shift, half of one, and an index.
        's' => ("int", random.u32(..32)),
        'h' => ("int", random.u32(..=16)),
        'k' => ("int", random.u32(..2)),
        'b' => ("bool", random.u32(..2)),
        _ => panic!("no values are called `{letter}`"),
    }
}

fn vector(scalar: &str, len: u32) -> String {
    match (scalar, len) {
        (_, 1) => scalar.to_owned(),
        ("float", _) => format!("vec{len}"),
        _ => format!("{}vec{len}", &scalar[..1]),
    }
}

impl Case {
    pub fn new(template: &str, random: &mut Rng) -> Self {
        let (text, least) = template
            .strip_prefix("V ")
            .map_or((template, 1), |it| (it, 2));
        let (len, is_signed) = (random.u32(least..=4), random.bool());
        let sizes = [(); 3].map(|()| random.u32(2..=4));
        let size = |name: Option<char>| {
            let name = name.unwrap();
            "CRK"
                .find(name)
                .map_or(name.to_digit(10), |at| Some(sizes[at]))
        };
        let mut case = Self {
            code: String::new(),
            inputs: Vec::new(),
        };
        let mut chars = text.chars().peekable();
        while let Some(sign) = chars.next() {
            if !matches!(sign, '@' | '#') {
                case.code.push(sign);
                continue;
            }
            let letter = match (chars.next().unwrap(), is_signed) {
                ('I', true) => 'i',
                ('I', false) => 'u',
                ('D', true) => 'd',
                ('D', false) => 'e',
                (letter, _) => letter,
            };
            let (letter, ty, count) = if letter == 'm' {
                let [columns, rows] = [(); 2].map(|()| size(chars.next()).unwrap());
                ('n', format!("mat{columns}x{rows}"), columns * rows)
            } else {
                let given = chars.next_if(|next| size(Some(*next)).is_some());
                let len = given.map_or(len, |given| size(Some(given)).unwrap());
                (letter, vector(pool(letter, random).0, len), len)
            };
            case.code += &ty;
            if sign == '@' {
                let scalars = Vec::from_iter((0..count).map(|_| case.scalar(letter, random)));
                case.code += &format!("({})", scalars.join(", "));
            }
        }
        case
    }

    /// Most differ from lane to lane. Some are constants, which naga reads in another way.
    fn scalar(&mut self, letter: char, random: &mut Rng) -> String {
        let (ty, bits) = pool(letter, random);
        if random.u8(..8) == 0 {
            return match (ty, f32::from_bits(bits)) {
                ("float", value) if value.is_nan() => "(0.0 / 0.0)".to_owned(),
                ("float", value) if value.is_infinite() => format!("({:?} / 0.0)", value.signum()),
                ("float", value) => format!("{value:?}"),
                _ => format!("{ty}({bits}u)"),
            };
        }
        let read = if ty == "float" { "uintBitsToFloat" } else { ty };
        self.inputs
            .push(std::array::from_fn(|_| pool(letter, random).1));
        format!("{read}(IN({}))", self.inputs.len() - 1)
    }
}
