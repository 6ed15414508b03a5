//! Values as `console.log` shows them.

use boa_engine::{Context, JsResult, JsValue};

use crate::engine::{js, refuse};

/// `util.inspect(value)`
pub fn inspect(value: &JsValue, context: &mut Context) -> JsResult<String> {
    if let Some(text) = value.as_string().map(|text| text.to_std_string_lossy()) {
        return if text.chars().all(|c| c == ' ' || c.is_ascii_graphic() && !"'\\".contains(c)) {
            Ok(format!("'{text}'"))
        } else {
            Err(refuse("inspecting a string that needs escapes", context))
        };
    }
    if let Some(symbol) = value.as_symbol() {
        return Ok(symbol.descriptive_string().to_std_string_lossy());
    }
    if value.is_object() {
        return Err(refuse("printing an object", context));
    }
    if value.as_number().is_some_and(|number| number == 0.0 && number.is_sign_negative()) {
        return Ok("-0".into());
    }
    Ok(js::text(value, context)? + if value.is_bigint() { "n" } else { "" })
}

/// `util.format(...args)`
pub fn format(args: &[JsValue], context: &mut Context) -> JsResult<String> {
    let mut parts = Vec::new();
    for value in args {
        parts.push(if value.is_string() {
            js::text(value, context)?
        } else {
            inspect(value, context)?
        });
    }
    if parts.len() > 1 && parts[0].contains('%') {
        return Err(refuse("a format string", context));
    }
    Ok(parts.join(" "))
}
