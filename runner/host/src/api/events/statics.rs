//! The functions of `events` that take an `EventEmitter` or an `EventTarget`.

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsSymbol, JsValue};

use super::{emitter, set_default_max_listeners};
use crate::{
    api::{
        cancellation, errors,
        web::{abort, target},
    },
    engine::{
        js::{self, UNDEFINED},
        queue,
    },
};

/// Calls an emitter's `method`. `None` for an event target.
fn ask_emitter(
    name: &str,
    source: &JsValue,
    method: &str,
    args: &[JsValue],
    context: &mut Context,
) -> JsResult<Option<JsValue>> {
    match js::get(source, method, context)?.as_callable() {
        Some(method) => method.call(source, args, context).map(Some),
        None if target::is_target(source) => Ok(None),
        None => Err(errors::invalid_type(
            name,
            "an instance of EventEmitter or EventTarget",
            source,
            context,
        )),
    }
}

pub fn get_event_listeners(
    _: &JsValue,
    args: &[JsValue],
    context: &mut Context,
) -> JsResult<JsValue> {
    let [source, event] = js::arguments(args);
    match ask_emitter("emitter", &source, "listeners", std::slice::from_ref(&event), context)? {
        Some(listeners) => Ok(listeners),
        None => Ok(js::array(target::callbacks(&source, &event, context)?, context)),
    }
}

pub fn listener_count(
    this: &JsValue,
    args: &[JsValue],
    context: &mut Context,
) -> JsResult<JsValue> {
    js::get(&get_event_listeners(this, args, context)?, "length", context)
}

pub fn get_max_listeners(
    _: &JsValue,
    args: &[JsValue],
    context: &mut Context,
) -> JsResult<JsValue> {
    let source = args.get_or_undefined(0);
    match ask_emitter("emitter", source, "getMaxListeners", &[], context)? {
        Some(most) => Ok(most),
        None => target::with(source, context, |it| it.max_listeners.into()),
    }
}

pub fn set_max_listeners(
    this: &JsValue,
    args: &[JsValue],
    context: &mut Context,
) -> JsResult<JsValue> {
    let most = match args.get_or_undefined(0) {
        given if given.is_undefined() => super::default_max_listeners(context)?,
        given => emitter::limit("setMaxListeners", given, context)?,
    };
    if args.len() <= 1 {
        return set_default_max_listeners(this, &[most.into()], context);
    }
    for source in &args[1..] {
        if ask_emitter("eventTargets", source, "setMaxListeners", &[most.into()], context)?
            .is_none()
        {
            target::with(source, context, |it| (it.max_listeners, it.has_warned) = (most, false))?;
        }
    }
    Ok(UNDEFINED)
}

pub fn add_abort_listener(
    _: &JsValue,
    args: &[JsValue],
    context: &mut Context,
) -> JsResult<JsValue> {
    let signal = cancellation::checked("signal", args.get_or_undefined(0), context)?;
    let listener = errors::function("listener", args.get_or_undefined(1), context)?;
    if abort::reason(&signal, context)?.is_some() {
        queue::microtask(context, queue::calling(listener.clone(), &[]))?;
    } else {
        cancellation::listen(&signal, &listener, true, context)?;
    }
    let dispose = js::closure(
        (signal, listener),
        |_, _, (signal, listener), context| {
            cancellation::unlisten(signal, listener, context).map(|()| UNDEFINED)
        },
        context,
    );
    let disposable = JsObject::with_null_proto();
    js::put(&disposable, JsSymbol::dispose(), dispose);
    Ok(disposable.into())
}
