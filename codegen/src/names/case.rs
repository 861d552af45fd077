//! Turns any text into an identifier.

use crate::limits::NAME_CHARS;

/// The value of `names:`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Style {
    #[default]
    Rust,
    Shader,
}

/// How an identifier is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Case {
    Camel,
    Snake,
    Screaming,
    Unchanged,
}

impl Style {
    pub fn types(self) -> Case {
        if self == Self::Rust {
            Case::Camel
        } else {
            Case::Unchanged
        }
    }

    pub fn fields(self) -> Case {
        if self == Self::Rust {
            Case::Snake
        } else {
            Case::Unchanged
        }
    }
}

impl Case {
    /// An identifier without its `r#`, or `None` if `name` has no letter and no digit.
    pub fn apply(self, name: &str) -> Option<String> {
        let name = identifier_chars(name)?;
        let mut name = match self {
            Self::Camel => camel(&snake(&name)),
            Self::Snake => snake(&name),
            Self::Screaming => snake(&name).to_uppercase(),
            Self::Unchanged => name,
        };
        if !name.starts_with(|c| c == '_' || unicode_ident::is_xid_start(c)) {
            name.insert(0, '_');
        }
        // These have no raw form.
        if matches!(&*name, "self" | "Self" | "crate" | "super") {
            name.push('_');
        }
        // The expansion's own items start like this.
        if name
            .get(..7)
            .is_some_and(|start| start.eq_ignore_ascii_case("__inlay"))
        {
            name.remove(0);
        }
        Some(name)
    }
}

/// Keeps letters, digits and underscores. Whatever else stands between them becomes one underscore.
fn identifier_chars(name: &str) -> Option<String> {
    let mut kept = String::with_capacity(name.len());
    let (mut is_separated, mut says_something) = (false, false);
    for c in name.chars().take(NAME_CHARS) {
        let is_letter = c.is_alphanumeric() && unicode_ident::is_xid_continue(c);
        if !is_letter && c != '_' {
            is_separated = true;
            continue;
        }
        if is_separated && is_letter && !kept.is_empty() && !kept.ends_with('_') {
            kept.push('_');
        }
        kept.push(c);
        is_separated = false;
        says_something |= is_letter;
    }
    says_something.then_some(kept)
}

fn snake(name: &str) -> String {
    let chars: Vec<char> = name.chars().collect();
    let is_lower = |at: usize| chars.get(at).is_some_and(|c| c.is_lowercase());
    let mut snake = String::with_capacity(name.len() + 4);
    for (at, &c) in chars.iter().enumerate() {
        if !c.is_uppercase() {
            snake.push(c);
            continue;
        }
        // The `s` of `UVs` starts no word, and neither does the `D` of `tex2D`.
        let is_plural = chars.get(at + 1) == Some(&'s') && !is_lower(at + 2);
        let leads_word = is_lower(at + 1) && !is_plural;
        if at > 0 && chars[at - 1] != '_' && (is_lower(at - 1) || leads_word) {
            snake.push('_');
        }
        snake.extend(c.to_lowercase());
    }
    snake
}

fn camel(snake: &str) -> String {
    let mut camel = String::with_capacity(snake.len());
    for word in snake.split('_') {
        let mut chars = word.chars();
        let Some(first) = chars.next() else { continue };
        if first.is_numeric() && camel.ends_with(char::is_numeric) {
            camel.push('_');
        }
        camel.extend(first.to_uppercase());
        camel.push_str(chars.as_str());
    }
    camel
}

/// `name` as source text: raw if it is a keyword in any edition.
pub(crate) fn escape(name: &str) -> String {
    #[rustfmt::skip]
    let is_keyword = matches!(
        name,
        "abstract" | "as" | "async" | "await" | "become" | "box" | "break" | "const" | "continue"
            | "do" | "dyn" | "else" | "enum" | "extern" | "false" | "final" | "fn" | "for" | "gen"
            | "if" | "impl" | "in" | "let" | "loop" | "macro" | "match" | "mod" | "move" | "mut"
            | "override" | "priv" | "pub" | "ref" | "return" | "static" | "struct" | "trait"
            | "true" | "try" | "type" | "typeof" | "unsafe" | "unsized" | "use" | "virtual"
            | "where" | "while" | "yield"
    );
    if is_keyword {
        format!("r#{name}")
    } else {
        name.to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::Case;

    #[test]
    fn names_follow_rusts_conventions() {
        for (name, snake, camel) in [
            ("viewProj", "view_proj", "ViewProj"),
            ("UBO", "ubo", "Ubo"),
            ("SSBOData", "ssbo_data", "SsboData"),
            ("USE_GRAVITY", "use_gravity", "UseGravity"),
            ("tex2D", "tex2d", "Tex2d"),
            ("tex2DArray", "tex2d_array", "Tex2dArray"),
            ("vec3Pos", "vec3_pos", "Vec3Pos"),
            ("meshUVs", "mesh_uvs", "MeshUvs"),
            ("m_Color", "m_color", "MColor"),
            ("_hidden_", "_hidden_", "Hidden"),
            ("a_1_2", "a_1_2", "A1_2"),
            ("$x", "x", "X"),
            ("Buffer<float>", "buffer_float", "BufferFloat"),
            ("0", "_0", "_0"),
            ("Self", "self_", "Self_"),
            ("größe", "größe", "Größe"),
            ("__inlay", "_inlay", "Inlay"),
        ] {
            assert_eq!(Case::Snake.apply(name).unwrap(), snake);
            assert_eq!(Case::Camel.apply(name).unwrap(), camel);
        }
    }

    #[test]
    fn punctuation_alone_is_no_name() {
        for name in ["", "_", "$.", "\u{202e}"] {
            assert_eq!(Case::Unchanged.apply(name), None);
        }
    }
}
