//! Promises that were rejected with no handler.

use std::{collections::VecDeque, mem::take};

use boa_engine::{
    Context, JsNativeError, JsObject, JsResult, JsValue, builtins::promise::PromiseState,
    object::builtins::JsPromise,
};
use rustc_hash::FxHashMap;

use super::{
    errors,
    exit::{self, Origin},
    process, surface, warnings,
};
use crate::engine::{host, js};

#[derive(Default)]
pub struct Rejections {
    /// Not reported yet, each with its number in the order of rejection.
    waiting: FxHashMap<JsObject, u64>,
    reported: FxHashMap<JsObject, u64>,
    handled_late: VecDeque<(JsObject, u64)>,
    count: u64,
}

impl Rejections {
    pub fn rejected(&mut self, promise: JsObject) {
        self.count += 1;
        self.waiting.insert(promise, self.count);
    }

    pub fn handled(&mut self, promise: &JsObject) {
        self.waiting.remove(promise);
        self.handled_late.extend(self.reported.remove_entry(promise));
    }

    pub fn are_waiting(&self) -> bool {
        !self.waiting.is_empty() || !self.handled_late.is_empty()
    }
}

pub fn report(context: &mut Context) -> JsResult<()> {
    let host = host(context);
    let next_handled = || host.rejections.borrow_mut().handled_late.pop_front();
    // errors.rejection-handled
    while let Some((promise, number)) = next_handled() {
        if !process::emit("rejectionHandled", &[promise.into()], context)? {
            let message =
                format!("Promise rejection was handled asynchronously (rejection id: {number})");
            warnings::warn("PromiseRejectionHandledWarning", &message, context)?;
        }
    }
    // errors.rejection-batch, errors.rejection-listener-throws
    let mut batch = Vec::from_iter(take(&mut host.rejections.borrow_mut().waiting));
    batch.sort_by_key(|&(_, number)| number);
    for (promise, number) in batch {
        host.rejections.borrow_mut().reported.insert(promise.clone(), number);
        let PromiseState::Rejected(reason) = JsPromise::from_object(promise.clone())?.state()
        else {
            continue;
        };
        super::language::messages::vet(&reason, context);
        if !process::emit("unhandledRejection", &[reason.clone(), promise.into()], context)? {
            exit::uncaught(as_error(reason, context)?, Origin::Rejection, context)?;
        }
    }
    Ok(())
}

/// errors.rejection-default
fn as_error(reason: JsValue, context: &mut Context) -> JsResult<JsValue> {
    let shown = match reason.as_object() {
        Some(object)
            if object.is::<boa_engine::builtins::error::Error>()
                || object.has_own_property(js::key("stack"), context)? =>
        {
            return Ok(reason);
        }
        Some(_) => "#<Object>".to_owned(),
        None if !reason.is_symbol() => js::text(&reason, context)?,
        None => reason.display().to_string(),
    };
    let message = format!(
        "This error originated either by throwing inside of an async function without a catch \
         block, or by rejecting a promise which was not handled with .catch(). The promise \
         rejected with the reason \"{shown}\"."
    );
    let error = errors::coded(JsNativeError::error(), "ERR_UNHANDLED_REJECTION", &message, context);
    let plain = context.intrinsics().constructors().object().prototype();
    if reason.as_object().is_some_and(|object| object.prototype() != Some(plain)) {
        surface::forbid(
            &error,
            "message",
            "V8's description of the reason in error.message".into(),
            context,
        );
    }
    js::put(&error, js::key("name"), js::string("UnhandledPromiseRejection"));
    Ok(error.into())
}
