//! Notices when the engine has dropped an async function.
//!
//! After an `await`, the engine swallows its own recursion error and leaves no trace of it. But a
//! function that resumes and goes well ends by awaiting again, settling a promise or reaching its
//! last line, while reaching the limit takes thousands of instructions with none of these.

use boa_engine::{Context, JsResult, JsValue};

use super::{host, js::UNDEFINED, limit};
use crate::Limit;

/// Fewer calls under way than this are far from the limit.
const SHALLOW: usize = 100;

/// Records that JavaScript is going well, unless it is deep in calls.
pub fn note_progress(context: &Context) {
    if context.stack_trace().nth(SHALLOW).is_none() {
        host(context).last_seen_shallow.set(context.instructions_remaining());
    }
}

/// Stands at the end of each async function.
pub fn finished(_: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    note_progress(context);
    Ok(UNDEFINED)
}

/// Runs a job that may resume an async function.
pub fn watch(
    context: &mut Context,
    job: impl FnOnce(&mut Context) -> JsResult<JsValue>,
) -> JsResult<JsValue> {
    note_progress(context);
    let value = job(context)?;
    let remaining = context.instructions_remaining();
    if remaining > 0 && host(context).last_seen_shallow.get() - remaining > Limit::Recursion.value()
    {
        return Err(limit(Limit::Recursion, context));
    }
    Ok(value)
}
