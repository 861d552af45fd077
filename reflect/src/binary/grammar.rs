//! Which opcodes have a result id and a result type. The `spirv` crate does not say.

/// The ids that an instruction starts with.
#[derive(Clone, Copy)]
pub(crate) enum ResultKind {
    /// The opcode is newer than this table.
    Unknown,
    NoResult,
    Result,
    TypeAndResult,
}

impl ResultKind {
    /// How many ids those are.
    #[inline(always)]
    pub const fn ids(self) -> usize {
        match self {
            Self::Unknown | Self::NoResult => 0,
            Self::Result => 1,
            Self::TypeAndResult => 2,
        }
    }
}

/// One more than the highest opcode in [`RESULT_KINDS`].
pub(crate) const OPCODE_COUNT: usize = 6532;

/// By opcode. Unoptimized code would try the ranges of a `match` one after another.
static RESULT_KINDS: [ResultKind; OPCODE_COUNT] = {
    let mut kinds = [ResultKind::Unknown; OPCODE_COUNT];
    let mut opcode = 0;
    while opcode < OPCODE_COUNT {
        kinds[opcode] = classify(opcode);
        opcode += 1;
    }
    kinds
};

#[inline(always)]
pub(crate) const fn result_kind(opcode: u32) -> ResultKind {
    if opcode < OPCODE_COUNT as u32 {
        RESULT_KINDS[opcode as usize]
    } else {
        ResultKind::Unknown
    }
}

/// Follows the grammar of Vulkan SDK 1.4.341, which `tests/reflect/registry.rs` compares it with.
/// It lists the opcodes without a result too, so that those from a newer `spirv` crate stay
/// unknown.
#[rustfmt::skip]
const fn classify(opcode: usize) -> ResultKind {
    match opcode {
        0 | 2..=6 | 8 | 10 | 14..=17 | 39 | 56 | 62..=64 | 71..=72 | 74..=75 | 99
        | 218..=221 | 224..=225 | 228 | 246..=247 | 249..=257 | 260 | 280..=281
        | 287..=288 | 297..=298 | 301..=302 | 317 | 319 | 329..=332 | 4165 | 4182
        | 4185..=4186 | 4416 | 4426 | 4445..=4446 | 4448..=4449 | 4458 | 4473..=4476
        | 5075 | 5127 | 5249..=5251 | 5256 | 5259..=5264 | 5266 | 5279..=5280
        | 5290..=5291 | 5294..=5295 | 5299 | 5303..=5306 | 5309..=5312 | 5314..=5319
        | 5321 | 5335..=5339 | 5344 | 5360 | 5364..=5365 | 5368 | 5380 | 5397 | 5576
        | 5578 | 5581 | 5630 | 5632..=5633 | 5820 | 5887 | 6090..=6092 | 6142..=6143
        | 6164 | 6166 | 6221 | 6231..=6235 | 6248..=6250 | 6429 => ResultKind::NoResult,

        7 | 11 | 19..=38 | 73 | 248 | 322 | 327 | 4163 | 4190 | 4417 | 4456 | 4472
        | 5076 | 5103..=5104 | 5115 | 5281 | 5288 | 5313 | 5341 | 5358 | 5370..=5371
        | 5609 | 5700..=5712 | 5911..=5913 | 6086 | 6199 => ResultKind::Result,

        1 | 12 | 41..=46 | 48..=52 | 54..=55 | 57 | 59..=61 | 65..=70 | 77..=84
        | 86..=98 | 100..=107 | 109..=124 | 126..=152 | 154..=191 | 194..=205
        | 207..=215 | 227 | 229..=242 | 245 | 259 | 261..=271 | 274..=279 | 282..=286
        | 291..=296 | 299..=300 | 303..=316 | 318 | 320..=321 | 323..=326 | 328
        | 333..=366 | 400..=403 | 4160..=4162 | 4164 | 4166 | 4181 | 4183..=4184
        | 4418..=4425 | 4427..=4434 | 4447 | 4450..=4455 | 4457 | 4459..=4463 | 4477
        | 4479..=4483 | 4497 | 4500..=4503 | 4540..=4542 | 5000..=5007 | 5011..=5012
        | 5056 | 5074 | 5078 | 5090 | 5101 | 5110..=5111 | 5119 | 5126 | 5129
        | 5252..=5255 | 5257..=5258 | 5265 | 5267..=5278 | 5283 | 5289 | 5292..=5293
        | 5296 | 5300..=5302 | 5307..=5308 | 5320 | 5322..=5334 | 5340 | 5345..=5352
        | 5359 | 5361..=5362 | 5366..=5367 | 5369 | 5372..=5379 | 5381..=5382 | 5384
        | 5390..=5396 | 5398 | 5427..=5439 | 5571..=5575 | 5577 | 5580 | 5585..=5598
        | 5600..=5601 | 5610..=5611 | 5614..=5615 | 5631 | 5699 | 5713..=5816
        | 5818..=5819 | 5840..=5843 | 5846..=5882 | 5923..=5934 | 5938 | 5946..=5947
        | 5949 | 6016..=6032 | 6035 | 6096 | 6116..=6117 | 6145 | 6163 | 6165 | 6237
        | 6242 | 6244 | 6251..=6254 | 6401..=6408 | 6426 | 6428 | 6529..=6531 => ResultKind::TypeAndResult,

        _ => ResultKind::Unknown,
    }
}
