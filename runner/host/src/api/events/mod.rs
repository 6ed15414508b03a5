//! `events`: the `EventEmitter` class and its static members.

mod on;
mod once;
mod subscription;

use boa_engine::{
    Context, JsArgs, JsObject, JsResult, JsString, JsSymbol, JsValue, NativeFunction,
    object::FunctionObjectBuilder,
};

use super::{
    emitter,
    surface::{
        Member::{Function, Value},
        Surface,
    },
};
use crate::engine::{
    host,
    js::{self, UNDEFINED},
    queue,
};

const REJECTION_METHOD: &str = "nodejs.rejection";

pub static EVENTS: Surface = Surface {
    name: "events",
    members: &[
        ("EventEmitter", Value(|context| Ok(class(context)?.into()))),
        ("once", Function(once::once, 2)),
        ("on", Function(on::on, 2)),
        ("defaultMaxListeners", Value(|_| Ok(10.into()))),
        ("errorMonitor", Value(error_monitor)),
        ("captureRejections", Value(|_| Ok(false.into()))),
        (
            "captureRejectionSymbol",
            Value(|context| Ok(js::registered_symbol(REJECTION_METHOD, context)?.into())),
        ),
    ],
};

pub fn class(context: &mut Context) -> JsResult<JsObject> {
    let prototype = emitter::prototype(context)?;
    js::singleton(EVENTS.name, context, |context| {
        prototype.get(js::key("constructor"), context)?.to_object(context)
    })
}

pub fn default_max_listeners(context: &mut Context) -> JsResult<JsValue> {
    class(context)?.get(js::key("defaultMaxListeners"), context)
}

pub fn attach_constructor(prototype: &JsObject, context: &mut Context) -> JsResult<()> {
    let function =
        FunctionObjectBuilder::new(context.realm(), NativeFunction::from_fn_ptr(construct))
            .name(JsString::from("EventEmitter"))
            .length(1)
            .constructor(true)
            .build();
    js::put_hidden(&function, js::key("prototype"), prototype.clone());
    let class = EVENTS.guard(function.into(), context)?;
    js::put_hidden(prototype, js::key("constructor"), class.clone());
    host(context).singletons.borrow_mut().insert(EVENTS.name, class);
    Ok(())
}

/// With `new`, the engine passes the class in place of `this`. Old-style subclasses call it plainly.
fn construct(this: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let emitter = if this.is_constructor() {
        js::inheriting(js::get(this, "prototype", context)?.as_object())
    } else {
        this.to_object(context)?
    };
    emitter::initialise(&emitter, context)?;
    let asked = js::get(args.get_or_undefined(0), "captureRejections", context)?.to_boolean();
    let captures =
        asked || class(context)?.get(js::key("captureRejections"), context)?.to_boolean();
    emitter.set(symbol("kCapture", context)?, captures, true, context)?;
    Ok(if this.is_constructor() { emitter.into() } else { UNDEFINED })
}

/// The one symbol with this description.
fn symbol(description: &'static str, context: &mut Context) -> JsResult<JsSymbol> {
    let holder = js::singleton(description, context, |context| {
        JsValue::from(JsSymbol::new(Some(description.into())).expect("symbols do not run out"))
            .to_object(context)
    })?;
    Ok(holder.downcast_ref::<JsSymbol>().expect("it was made from a symbol").clone())
}

pub fn error_monitor(context: &mut Context) -> JsResult<JsValue> {
    Ok(symbol("events.errorMonitor", context)?.into())
}

/// If the emitter captures rejections, turns that of a listener's `result` into an event, by tick.
pub fn capture_rejection(
    emitter: &JsValue,
    result: &JsValue,
    emitted: &[JsValue],
    context: &mut Context,
) -> JsResult<()> {
    let captures = emitter.to_object(context)?.get(symbol("kCapture", context)?, context)?;
    if !captures.to_boolean() {
        return Ok(());
    }
    let Some(then) = js::get(result, "then", context)?.as_callable() else { return Ok(()) };
    let on_rejected = js::closure(
        (emitter.clone(), emitted.to_vec()),
        |_, args, (emitter, emitted), context| {
            let (emitter, args) =
                (emitter.clone(), [&[args.get_or_undefined(0).clone()], &emitted[..]].concat());
            queue::tick(context, move |context| report_rejection(&emitter, &args, context))?;
            Ok(UNDEFINED)
        },
        context,
    );
    then.call(result, &[UNDEFINED, on_rejected.into()], context).map(drop)
}

fn report_rejection(emitter: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<()> {
    let object = emitter.to_object(context)?;
    if let Some(method) =
        object.get(js::registered_symbol(REJECTION_METHOD, context)?, context)?.as_callable()
    {
        return method.call(emitter, args, context).map(drop);
    }
    // Capturing is off meanwhile, or a rejecting `error` listener would go round for ever.
    let flag = symbol("kCapture", context)?;
    object.set(flag.clone(), false, true, context)?;
    let result = js::invoke(emitter, "emit", &[js::string("error"), args[0].clone()], context);
    object.set(flag, true, true, context)?;
    result.map(drop)
}
