//! When native code catches an error that has passed through JavaScript, or runs a module, the
//! engine leaves values on its operand stack. A call whose arguments are being evaluated then takes
//! those for its own. Returning from a JavaScript function clears them.

use boa_engine::{Context, JsResult, JsValue, NativeFunction};

use super::evaluate;
use crate::engine::{
    js::{self, UNDEFINED},
    refuse,
};

/// Calls `body` from inside a JavaScript function.
pub fn isolated(body: NativeFunction, context: &mut Context) -> JsResult<JsValue> {
    let frame = js::singleton("isolating frame", context, |context| {
        evaluate("(body) => body()", context)?.to_object(context)
    })?;
    frame.call(&UNDEFINED, &[body.to_js_function(context.realm()).into()], context)
}

/// Makes the function that wraps `Promise` where it is used inside the arguments of a call.
pub fn isolate_promise(context: &mut Context) -> JsResult<JsValue> {
    evaluate(include_str!("isolate-promise.js"), context)
}

/// Stands where an error is caught while a `return` has its value on that stack.
pub fn refuse_catch(_: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    Err(refuse("catching an error in the `finally` of a `try` that returns a value", context))
}
