//! [`Code`] in the cache. Each piece is a part of the entry: a tag, a token's handle and the content.

use super::code::{Code, Piece};
use crate::tokens::{Given, Token};

impl Code {
    pub fn to_parts(&self) -> Vec<Vec<u8>> {
        let mut parts = Vec::new();
        self.write_parts(&mut parts);
        parts
    }

    pub fn from_parts(parts: &[Vec<u8>]) -> Option<Self> {
        Self::read_parts(&mut parts.iter())
    }

    fn write_parts(&self, parts: &mut Vec<Vec<u8>>) {
        let part = |tag: u8, token: Token, content: &[u8]| -> Vec<u8> {
            [&[tag], &token.to_bytes()[..], content].concat()
        };
        let none = Token::default();
        for piece in &self.0 {
            let own = match piece {
                Piece::Text(text) => part(b'T', none, text.as_bytes()),
                Piece::Located(text, token) => part(b'L', *token, text.as_bytes()),
                Piece::User(given) => part(b'U', given.token, given.value.as_bytes()),
                Piece::Words(words) => part(b'W', none, bytemuck::cast_slice(words)),
                Piece::Braces(body) => {
                    parts.push(part(b'{', none, &[]));
                    body.write_parts(parts);
                    part(b'}', none, &[])
                }
            };
            parts.push(own);
        }
    }

    /// Reads up to the closing brace, or else to the end.
    fn read_parts(parts: &mut std::slice::Iter<'_, Vec<u8>>) -> Option<Self> {
        let mut pieces = Vec::new();
        while let Some(part) = parts.next() {
            let (&[tag, token @ ..], content) = part.split_first_chunk::<5>()?;
            let token = Token::from_bytes(token);
            let text = || str::from_utf8(content).ok().map(String::from);
            pieces.push(match tag {
                b'T' => Piece::Text(text()?),
                b'L' => Piece::Located(text()?, token),
                b'U' => Piece::User(Given {
                    value: text()?,
                    token,
                }),
                b'W' => Piece::Words(bytemuck::pod_collect_to_vec(content)),
                b'{' => Piece::Braces(Self::read_parts(parts)?),
                b'}' => break,
                _ => return None,
            });
        }
        Some(Self(pieces))
    }
}
