use alloc::{borrow::Cow, vec::Vec};

use spirv::MAGIC_NUMBER;

use crate::error::{Error, ErrorKind, Result};
use crate::limits::{MAX_ID_BOUND, MAX_MODULE_WORDS};

/// The length of the header.
pub const HEADER_WORDS: usize = 5;

/// The five-word header of a SPIR-V module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Header {
    /// The major and minor version of SPIR-V.
    pub version: (u8, u8),
    /// The generator's registered id in the high 16 bits, and its version in the low 16.
    pub generator: u32,
    /// A number above every id.
    pub bound: u32,
}

impl Header {
    pub(super) fn parse(words: &[u32]) -> Result<Self> {
        if words.first() == Some(&MAGIC_NUMBER.swap_bytes()) {
            return Err(Error::malformed(
                "its words are not in the host's byte order",
                0,
            ));
        }
        if words.first() != Some(&MAGIC_NUMBER) {
            return Err(ErrorKind::NotSpirv.at(0));
        }
        let [_, version, generator, bound, _, ..] = *words else {
            return Err(ErrorKind::Truncated {
                place: "inside the header",
            }
            .at(words.len()));
        };
        let [_, major, minor, _] = version.to_be_bytes();
        let version = (major, minor);
        if major != 1 {
            return Err(ErrorKind::UnsupportedVersion { version }.at(1));
        }
        if bound > MAX_ID_BOUND {
            let limit = MAX_ID_BOUND.into();
            return Err(ErrorKind::LimitExceeded { what: "ids", limit }.at(3));
        }
        check_length(words.len())?;
        Ok(Self {
            version,
            generator,
            bound,
        })
    }
}

fn check_length(words: usize) -> Result<()> {
    if words > MAX_MODULE_WORDS {
        return Err(Error::limit("words", MAX_MODULE_WORDS));
    }
    Ok(())
}

/// Turns the bytes of a `.spv` file, of either byte order, into words in the host's order.
///
/// # Errors
///
/// If the bytes do not start with the magic number, end inside a word, or are too many. The
/// instructions are not looked at.
///
/// ```
/// use spirv_inlay_reflect::words_from_bytes;
///
/// let little_endian = words_from_bytes(&[0x03, 0x02, 0x23, 0x07, 0, 5, 1, 0])?;
/// let big_endian = words_from_bytes(&[0x07, 0x23, 0x02, 0x03, 0, 1, 5, 0])?;
/// assert_eq!(little_endian, [0x0723_0203, 0x0001_0500]);
/// assert_eq!(big_endian, little_endian);
/// # Ok::<(), spirv_inlay_reflect::Error>(())
/// ```
pub fn words_from_bytes(bytes: &[u8]) -> Result<Vec<u32>> {
    let (chunks, rest) = bytes.as_chunks::<4>();
    let big_endian = chunks.first() == Some(&MAGIC_NUMBER.to_be_bytes());
    if !big_endian && chunks.first() != Some(&MAGIC_NUMBER.to_le_bytes()) {
        return Err(ErrorKind::NotSpirv.at(0));
    }
    if !rest.is_empty() {
        return Err(ErrorKind::Truncated {
            place: "inside a word",
        }
        .at(chunks.len()));
    }
    check_length(chunks.len())?;

    let decode = if big_endian {
        u32::from_be_bytes
    } else {
        u32::from_le_bytes
    };
    Ok(chunks.iter().copied().map(decode).collect())
}

pub(crate) fn in_host_order(words: &[u32]) -> Cow<'_, [u32]> {
    if words.first() == Some(&MAGIC_NUMBER.swap_bytes()) {
        words.iter().map(|word| word.swap_bytes()).collect()
    } else {
        Cow::Borrowed(words)
    }
}
