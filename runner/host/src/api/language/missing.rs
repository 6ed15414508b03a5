//! Members of built-ins that only V8 has, or only the engine.

use boa_engine::{Context, JsResult};

use super::object_at;
use crate::{
    api::surface,
    engine::{host, js},
};

/// What V8 has and the engine lacks or cannot answer for. `tests/language.rs` checks that no name
/// of real Node's is left out.
const FORBIDDEN: [(&str, &str); 4] = [
    ("ArrayBuffer.prototype", "detached transfer transferToFixedLength"),
    ("Atomics", "pause wait waitAsync"),
    ("Function.prototype", "arguments caller"),
    (
        "RegExp",
        "$1 $2 $3 $4 $5 $6 $7 $8 $9 $& $' $+ $_ $` input lastMatch lastParen leftContext rightContext",
    ),
];

/// What came with the V8 of Node 26, and the engine lacks.
const NEWER_FORBIDDEN: [(&str, &str); 2] = [
    ("Uint8Array", "fromBase64 fromHex"),
    ("Uint8Array.prototype", "setFromBase64 setFromHex toBase64 toHex"),
];

/// What came with the V8 of Node 26, and the engine has.
const NEWER: [(&str, &str); 3] = [
    ("Iterator", "concat"),
    ("Map.prototype", "getOrInsert getOrInsertComputed"),
    ("WeakMap.prototype", "getOrInsert getOrInsertComputed"),
];

fn members<'a>(table: &'a [(&'a str, &'a str)]) -> impl Iterator<Item = (&'a str, &'a str)> {
    table.iter().flat_map(|&(path, names)| names.split(' ').map(move |name| (path, name)))
}

pub fn forbid_members(context: &mut Context) -> JsResult<()> {
    let newer = members(&NEWER_FORBIDDEN).filter({
        let has_them = host(context).profile.newer_built_ins;
        move |_| has_them
    });
    for (path, name) in members(&FORBIDDEN).chain(newer) {
        surface::forbid(&object_at(path, context)?, name, format!("{path}.{name}"), context);
    }
    Ok(())
}

pub fn remove_extras(context: &mut Context) -> JsResult<()> {
    let too_new: &[_] = if host(context).profile.newer_built_ins { &[] } else { &NEWER };
    for (path, name) in members(too_new).chain([("Math", "sumPrecise")]) {
        object_at(path, context)?.delete_property_or_throw(js::key(name), context)?;
    }
    Ok(())
}
