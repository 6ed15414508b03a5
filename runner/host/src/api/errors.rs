//! The errors that Node's API throws, with their codes.

use boa_engine::{Context, JsError, JsNativeError, JsObject, JsResult, JsValue};

use super::inspect::inspect;
use crate::engine::js;

/// An error of the given kind with a `code` property.
pub fn coded(kind: JsNativeError, code: &str, message: &str, context: &mut Context) -> JsObject {
    let error = kind.with_message(message.to_owned()).into_opaque(context);
    js::put(&error, js::key("code"), js::string(code));
    error
}

pub fn throw(kind: JsNativeError, code: &str, message: &str, context: &mut Context) -> JsError {
    JsError::from_opaque(coded(kind, code, message, context).into())
}

/// `expected` continues the sentence "must be", as in "of type function".
pub fn invalid_type(name: &str, expected: &str, value: &JsValue, context: &mut Context) -> JsError {
    let noun = if name.contains('.') { "property" } else { "argument" };
    match received(value, context) {
        Ok(received) => {
            let message = format!("The \"{name}\" {noun} must be {expected}. Received {received}");
            throw(JsNativeError::typ(), "ERR_INVALID_ARG_TYPE", &message, context)
        }
        Err(error) => error,
    }
}

/// `range` continues the sentence "It must be".
pub fn out_of_range(name: &str, range: &str, value: &JsValue, context: &mut Context) -> JsError {
    match inspect(value, context) {
        Ok(received) => {
            let message = format!(
                "The value of \"{name}\" is out of range. It must be {range}. Received {received}"
            );
            throw(JsNativeError::range(), "ERR_OUT_OF_RANGE", &message, context)
        }
        Err(error) => error,
    }
}

/// The argument called `name`, which has to be a function.
pub fn function(name: &str, value: &JsValue, context: &mut Context) -> JsResult<JsObject> {
    value.as_callable().ok_or_else(|| invalid_type(name, "of type function", value, context))
}

fn received(value: &JsValue, context: &mut Context) -> JsResult<String> {
    if value.is_null_or_undefined() {
        return inspect(value, context);
    }
    if value.is_callable() {
        return Ok(format!("function {}", js::text(&js::get(value, "name", context)?, context)?));
    }
    if value.is_object() {
        let name = js::get(&js::get(value, "constructor", context)?, "name", context)?;
        return match name.as_string() {
            Some(name) => Ok(format!("an instance of {}", name.to_std_string_lossy())),
            None => inspect(value, context),
        };
    }
    let shown = match value.as_string().map(|text| text.to_std_string_lossy()) {
        Some(text) if text.chars().count() > 28 => {
            js::string(&(text.chars().take(25).collect::<String>() + "..."))
        }
        _ => value.clone(),
    };
    Ok(format!("type {} ({})", value.type_of(), inspect(&shown, context)?))
}
