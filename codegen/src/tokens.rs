//! Handles to the user's tokens. They keep spans out of every step between parsing and reporting.

use std::cell::RefCell;

use proc_macro2::TokenStream;
use quote::ToTokens;

/// An index into [`Tokens`]. The default stands for the macro call as a whole.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Token(Option<usize>);

impl Token {
    pub fn to_bytes(self) -> [u8; 4] {
        (self.0.map_or(0, |index| index as u32 + 1)).to_le_bytes()
    }

    pub fn from_bytes(bytes: [u8; 4]) -> Self {
        Self((u32::from_le_bytes(bytes) as usize).checked_sub(1))
    }
}

/// An option's value, and the token that errors about it point at.
#[derive(Clone, Copy)]
pub(crate) struct Given<T> {
    pub value: T,
    pub token: Token,
}

/// The tokens of one `shader!` that an error or the expansion may refer to.
#[derive(Default)]
pub(crate) struct Tokens(RefCell<Vec<TokenStream>>);

impl Tokens {
    pub fn given<T>(&self, value: T, tokens: &impl ToTokens) -> Given<T> {
        let mut all = self.0.borrow_mut();
        let token = Token(Some(all.len()));
        all.push(tokens.to_token_stream());
        Given { value, token }
    }

    /// A path or a type, with its source text as the value.
    pub fn spelled(&self, tokens: &impl ToTokens) -> Given<String> {
        self.given(tokens.to_token_stream().to_string(), tokens)
    }

    /// The first that was given.
    pub fn first(&self) -> Option<TokenStream> {
        self.0.borrow().first().cloned()
    }

    pub fn get(&self, token: Token) -> TokenStream {
        (token.0).map_or_else(TokenStream::new, |index| self.0.borrow()[index].clone())
    }
}
