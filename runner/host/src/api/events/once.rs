//! `events.once`.

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};

use super::subscription::Subscription;
use crate::{
    api::{cancellation, errors, promises},
    engine::js,
};

/// events.once-promise: an async function that returns a promise, so two microtasks stand between.
pub fn once(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let [source, event, options] = js::arguments(args);
    promises::of(context, |context| {
        errors::options(&options, context)?;
        let signal = cancellation::signal_option(&options, context)?;
        cancellation::check(signal.as_ref(), context)?;
        promises::new(context, |settle, context| {
            let subscription = Subscription::new(source);
            let resolving = (subscription.clone(), settle.resolve.clone().into());
            let rejecting = (subscription.clone(), settle.reject.clone().into());
            let error = js::string("error");
            subscription.add(
                event.clone(),
                js::closure(resolving, on_event, context).into(),
                true,
                context,
            )?;
            if event != error && subscription.is_emitter(context)? {
                let listener = js::closure(rejecting.clone(), on_error, context);
                subscription.add(error, listener.into(), true, context)?;
            }
            let Some(signal) = signal else { return Ok(()) };
            subscription.add_abort(
                signal,
                js::closure(rejecting, on_abort, context).into(),
                context,
            )
        })
    })
}

type Waiting = (Subscription, JsObject);

fn finish(
    (subscription, settle): &Waiting,
    value: JsValue,
    context: &mut Context,
) -> JsResult<JsValue> {
    subscription.end(context)?;
    promises::call(settle, value, context)
}

fn on_event(
    _: &JsValue,
    args: &[JsValue],
    waiting: &Waiting,
    context: &mut Context,
) -> JsResult<JsValue> {
    finish(waiting, js::array(args.to_vec(), context), context)
}

fn on_error(
    _: &JsValue,
    args: &[JsValue],
    waiting: &Waiting,
    context: &mut Context,
) -> JsResult<JsValue> {
    finish(waiting, args.get_or_undefined(0).clone(), context)
}

fn on_abort(
    signal: &JsValue,
    _: &[JsValue],
    waiting: &Waiting,
    context: &mut Context,
) -> JsResult<JsValue> {
    finish(waiting, cancellation::error(signal, context)?, context)
}
