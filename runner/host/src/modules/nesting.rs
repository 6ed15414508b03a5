//! Bounds the depth of a syntax tree before anything recurses on it.

use crate::Limit;

/// A comma deepens a tree far less than an operator can, and long lists are common.
const COMMAS_PER_TOKEN: usize = 8;

/// Fails with the limit that `source` goes past, and the line. What is in strings and comments
/// counts too, which errs on the safe side.
pub fn check(source: &[u8]) -> Result<(), (Limit, u32)> {
    if source.len() > Limit::SourceSize.value() {
        return Err((Limit::SourceSize, 1));
    }
    // The weight of the open statements, and what it was at each open bracket.
    let (mut weight, mut outer) = (0, Vec::<(usize, usize)>::new());
    let (mut item_start, mut line, mut previous) = (0, 1, b' ');
    for (index, &byte) in source.iter().enumerate() {
        match byte {
            b'(' | b'[' | b'{' => {
                outer.push((weight, item_start));
                item_start = weight;
            }
            b')' | b']' | b'}' => {
                (weight, item_start) = outer.pop().unwrap_or((weight, item_start));
                weight += COMMAS_PER_TOKEN;
            }
            b',' => {
                item_start += 1;
                weight = item_start;
            }
            b';' if !source[index + 1..].trim_ascii_start().starts_with(b"else") => {
                item_start = outer.last().map_or(0, |&(weight, _)| weight);
                weight = item_start;
            }
            b'\n' => line += 1,
            _ if byte.is_ascii_punctuation()
                || byte.is_ascii_alphabetic() && !previous.is_ascii_alphabetic() =>
            {
                weight += COMMAS_PER_TOKEN
            }
            _ => {}
        }
        previous = byte;
        if outer.len() > Limit::Nesting.value() {
            return Err((Limit::Nesting, line));
        }
        if weight > Limit::Chain.value() * COMMAS_PER_TOKEN {
            return Err((Limit::Chain, line));
        }
    }
    Ok(())
}
