//! Strings, numbers, symbols and keys.

use std::fmt::Write;

use boa_engine::{JsString, JsValue, JsVariant, property::PropertyKey};

use super::{Options, layout};

/// A string of this length is never broken at its line ends.
const ALWAYS_ONE_LINE: usize = 16;

pub fn show(value: &JsValue, options: &Options, indent: usize) -> String {
    match value.variant() {
        JsVariant::String(text) => string(&text.to_vec(), options, indent),
        JsVariant::Symbol(symbol) => symbol.descriptive_string().to_std_string_lossy(),
        JsVariant::BigInt(number) => format!("{number}n"),
        JsVariant::Float64(number) if number == 0.0 && number.is_sign_negative() => "-0".into(),
        JsVariant::Float64(number) => JsString::from(number).to_std_string_lossy(),
        _ => value.display().to_string(),
    }
}

/// "1 more item", "2 more items"
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn key(key: &PropertyKey) -> String {
    match key {
        PropertyKey::Symbol(symbol) => escaped(&symbol.descriptive_string().to_vec(), '\''),
        PropertyKey::Index(index) => format!("'{}'", index.get()),
        PropertyKey::String(name) => {
            let text = name.to_std_string_lossy();
            let is_word = text.chars().all(|c| c == '_' || c.is_ascii_alphanumeric());
            match text.chars().next() {
                _ if text == "__proto__" => "['__proto__']".into(),
                Some(first) if is_word && !first.is_ascii_digit() => text,
                _ => quoted(&name.to_vec()),
            }
        }
    }
}

fn string(units: &[u16], options: &Options, indent: usize) -> String {
    let (shown, hidden) = units.split_at(units.len().min(options.max_string_length));
    let text = if shown.len() > ALWAYS_ONE_LINE && shown.len() + indent + 4 > options.break_length {
        let lines = shown.split_inclusive(|&unit| unit == u16::from(b'\n')).map(quoted);
        Vec::from_iter(lines).join(&format!(" +{}", layout::new_line(indent + 2)))
    } else {
        quoted(shown)
    };
    match hidden.len() {
        0 => text,
        count => format!("{text}... {}", counted(count, "more character")),
    }
}

/// Takes the first kind of quote that needs no escaping.
fn quoted(units: &[u16]) -> String {
    let text = String::from_utf16_lossy(units);
    let is_free = |&quote: &char| !(text.contains(quote) || quote == '`' && text.contains("${"));
    let quote = ['\'', '"', '`'].into_iter().find(is_free).unwrap_or('\'');
    format!("{quote}{}{quote}", escaped(units, quote))
}

fn escaped(units: &[u16], quote: char) -> String {
    let mut text = String::new();
    for decoded in char::decode_utf16(units.iter().copied()) {
        let _infallible = match decoded {
            Ok('\x08') => write!(text, "\\b"),
            Ok('\x0c') => write!(text, "\\f"),
            Ok(c @ ('\t' | '\n' | '\r' | '\\')) => write!(text, "{}", c.escape_default()),
            Ok(c) if c == quote => write!(text, "\\{c}"),
            Ok(c) if c.is_control() => write!(text, "\\x{:02X}", u32::from(c)),
            Ok(c) => write!(text, "{c}"),
            Err(lone) => write!(text, "\\u{:x}", lone.unpaired_surrogate()),
        };
    }
    text
}
