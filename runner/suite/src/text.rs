//! Reading and showing text in the same way on every platform.

use std::borrow::Cow;

use serde::de::DeserializeOwned;

use crate::SyntaxError;

/// The text of a file, without a byte-order mark and with `\n` for `\r\n`.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, SyntaxError> {
    let text = str::from_utf8(bytes)
        .map_err(|error| SyntaxError::new(line_at(bytes, error.valid_up_to()), "not UTF-8"))?;
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").into() } else { text.into() })
}

/// Reads a TOML document, with a one-line error.
pub fn parse_toml<T: DeserializeOwned>(text: &str) -> Result<T, SyntaxError> {
    toml::from_str(text).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        SyntaxError::new(line_at(text.as_bytes(), offset), error.message())
    })
}

fn line_at(bytes: &[u8], offset: usize) -> usize {
    1 + bytes.iter().take(offset).filter(|&&byte| byte == b'\n').count()
}

/// One line of output, with `\u{…}` for whatever a reader could not see, an editor would trim or a
/// terminal would obey. Different lines stay different.
pub fn escape_line(line: &str) -> String {
    let trailing_space = line.trim_end().len();
    let mut escaped = String::with_capacity(line.len());
    for (offset, character) in line.char_indices() {
        if character == '\\' {
            escaped.push_str(r"\\");
        } else if offset >= trailing_space || is_invisible(character) {
            escaped.extend(character.escape_unicode());
        } else {
            escaped.push(character);
        }
    }
    escaped
}

fn is_invisible(character: char) -> bool {
    // Zero-width and direction marks, line separators, and what XML cannot hold.
    character.is_control()
        || matches!(character, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}')
        || matches!(character, '\u{2060}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// The inverse of [`escape_line`].
pub(crate) fn unescape_line(mut escaped: &str) -> Option<String> {
    let mut line = String::with_capacity(escaped.len());
    while let Some((plain, rest)) = escaped.split_once('\\') {
        line.push_str(plain);
        let (character, rest) = match rest.strip_prefix('\\') {
            Some(rest) => ('\\', rest),
            None => {
                let (digits, rest) = rest.strip_prefix("u{")?.split_once('}')?;
                (char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, rest)
            }
        };
        line.push(character);
        escaped = rest;
    }
    Some(line + escaped)
}
