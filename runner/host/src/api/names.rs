//! The names that real Node has, so that the lack of one is a refusal and never `undefined`.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// Written by `tools/list-names.cjs`: on each line an object, then its members. A member that is
/// not a function starts with `=`.
const NAMES: &str = include_str!("node-names.txt");

static MEMBERS: LazyLock<FxHashMap<&str, &str>> =
    LazyLock::new(|| NAMES.lines().filter_map(|line| line.split_once(' ')).collect());

#[derive(Clone, Copy)]
pub struct Name {
    pub text: &'static str,
    pub is_function: bool,
}

pub fn of(object: &str) -> impl Iterator<Item = Name> + use<> {
    MEMBERS.get(object).copied().unwrap_or_default().split_ascii_whitespace().map(|word| Name {
        text: word.trim_start_matches('='),
        is_function: !word.starts_with('='),
    })
}

pub fn has(object: &str, member: &str) -> bool {
    // Most misses end at the plain search, which is much quicker than splitting the line.
    MEMBERS.get(object).is_some_and(|line| line.contains(member))
        && of(object).any(|name| name.text == member)
}
