//! What the promise forms of Node's API share.

use boa_engine::{
    Context, JsObject, JsResult, JsValue, builtins::promise::ResolvingFunctions,
    object::builtins::JsPromise,
};

use crate::engine::js::UNDEFINED;

/// `new Promise(executor)`: an error from the executor is a rejection.
pub fn new(
    context: &mut Context,
    executor: impl FnOnce(&ResolvingFunctions, &mut Context) -> JsResult<()>,
) -> JsResult<JsValue> {
    let (promise, settle) = JsPromise::new_pending(context);
    if let Err(error) = executor(&settle, context) {
        call(&settle.reject, error.into_opaque(context)?, context)?;
    }
    Ok(promise.into())
}

/// What an async function with this body, and no `await`, returns.
pub fn of(
    context: &mut Context,
    body: impl FnOnce(&mut Context) -> JsResult<JsValue>,
) -> JsResult<JsValue> {
    new(context, |settle, context| call(&settle.resolve, body(context)?, context).map(drop))
}

/// Calls a function that settles a promise.
pub fn call(settle: &JsObject, value: JsValue, context: &mut Context) -> JsResult<JsValue> {
    settle.call(&UNDEFINED, &[value], context)
}
