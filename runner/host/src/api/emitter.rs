//! The methods of `EventEmitter`.
//!
//! Listeners are kept in `_events`, a lone one bare and several in an array, because published
//! packages read that property.

use boa_engine::{
    Context, JsArgs, JsError, JsNativeError, JsObject, JsResult, JsValue, property::PropertyKey,
};

use super::{
    errors, events,
    inspect::inspect,
    surface::{
        Member::{Function, Value},
        Surface,
    },
    warnings,
};
use crate::engine::js::{self, UNDEFINED};

static EMITTER: Surface = Surface {
    name: "EventEmitter",
    members: &[
        ("_events", Value(|_| Ok(UNDEFINED))),
        ("_eventsCount", Value(|_| Ok(0.into()))),
        ("_maxListeners", Value(|_| Ok(UNDEFINED))),
        ("setMaxListeners", Function(set_max_listeners, 1)),
        ("getMaxListeners", Function(|this, _, context| max_listeners(this, context), 0)),
        ("emit", Function(emit, 1)),
        ("addListener", Function(|this, args, context| add(this, args, false, context), 2)),
        ("on", Function(|this, args, context| add(this, args, false, context), 2)),
        ("prependListener", Function(|this, args, context| add(this, args, true, context), 2)),
        ("once", Function(|this, args, context| add_once(this, args, "on", context), 2)),
        (
            "prependOnceListener",
            Function(|this, args, context| add_once(this, args, "prependListener", context), 2),
        ),
        ("removeListener", Function(remove, 2)),
        ("off", Function(remove, 2)),
        ("removeAllListeners", Function(remove_all, 1)),
        ("listeners", Function(unwrapped_listeners, 1)),
        ("rawListeners", Function(raw_listeners, 1)),
        ("listenerCount", Function(listener_count, 2)),
        (
            "eventNames",
            Function(|this, _, context| Ok(js::array(event_names(this, context)?, context)), 0),
        ),
    ],
};

pub fn prototype(context: &mut Context) -> JsResult<JsObject> {
    js::singleton(EMITTER.name, context, |context| {
        let prototype = JsObject::with_object_proto(context.intrinsics());
        EMITTER.fill(&prototype, true, context)?;
        events::attach_constructor(&prototype, context)?;
        Ok(prototype)
    })
}

/// What the constructor does to a new emitter.
pub fn initialise(emitter: &JsObject, context: &mut Context) -> JsResult<()> {
    if !emitter.has_own_property(js::key("_events"), context)? {
        emitter.set(js::key("_events"), JsObject::with_null_proto(), true, context)?;
        emitter.set(js::key("_eventsCount"), 0, true, context)?;
    }
    let most = emitter.get(js::key("_maxListeners"), context)?;
    emitter.set(js::key("_maxListeners"), most, true, context).map(drop)
}

fn listeners(this: &JsValue, event: &JsValue, context: &mut Context) -> JsResult<Vec<JsValue>> {
    let Some(table) = js::get(this, "_events", context)?.as_object() else { return Ok(Vec::new()) };
    match table.get(event.to_property_key(context)?, context)?.as_object() {
        Some(lone) if lone.is_callable() => Ok(vec![lone.into()]),
        Some(list) => js::items(&list, context),
        None => Ok(Vec::new()),
    }
}

fn table(this: &JsValue, context: &mut Context) -> JsResult<JsObject> {
    if js::get(this, "_events", context)?.is_undefined() {
        this.to_object(context)?.set(
            js::key("_events"),
            JsObject::with_null_proto(),
            true,
            context,
        )?;
    }
    js::get(this, "_events", context)?.to_object(context)
}

fn store(
    this: &JsValue,
    event: &JsValue,
    list: Vec<JsValue>,
    context: &mut Context,
) -> JsResult<()> {
    let (table, key) = (table(this, context)?, event.to_property_key(context)?);
    let change =
        i32::from(!list.is_empty()) - i32::from(table.has_own_property(key.clone(), context)?);
    match list.as_slice() {
        [] => table.delete_property_or_throw(key, context)?,
        [lone] => table.set(key, lone.clone(), true, context)?,
        _ => table.set(key, js::array(list, context), true, context)?,
    };
    let count = js::get(this, "_eventsCount", context)?.to_i32(context)? + change;
    this.to_object(context)?.set(js::key("_eventsCount"), count, true, context).map(drop)
}

/// The function that was given to `once`, or else the listener itself.
fn unwrap(listener: &JsValue, context: &mut Context) -> JsResult<JsValue> {
    let inner = js::get(listener, "listener", context)?;
    Ok(if inner.is_null_or_undefined() { listener.clone() } else { inner })
}

/// Emits `newListener` or `removeListener`, if anything listens.
fn announce(
    this: &JsValue,
    change: &str,
    args: [JsValue; 2],
    context: &mut Context,
) -> JsResult<()> {
    let [event, listener] = args;
    if !listeners(this, &js::string(change), context)?.is_empty() {
        js::invoke(
            this,
            "emit",
            &[js::string(change), event, unwrap(&listener, context)?],
            context,
        )?;
    }
    Ok(())
}

fn event_and_listener(args: &[JsValue], context: &mut Context) -> JsResult<[JsValue; 2]> {
    let listener = errors::function("listener", args.get_or_undefined(1), context)?;
    Ok([args[0].clone(), listener.into()])
}

fn add(this: &JsValue, args: &[JsValue], first: bool, context: &mut Context) -> JsResult<JsValue> {
    let [event, listener] = event_and_listener(args, context)?;
    announce(this, "newListener", [event.clone(), listener.clone()], context)?;
    let entry = table(this, context)?.get(event.to_property_key(context)?, context)?;
    match entry.as_object().filter(JsObject::is_array) {
        Some(_) => {
            drop(js::invoke(&entry, if first { "unshift" } else { "push" }, &[listener], context)?)
        }
        None => {
            let mut list = listeners(this, &event, context)?;
            list.insert(if first { 0 } else { list.len() }, listener);
            store(this, &event, list, context)?;
        }
    }
    warn_of_leak(this, &event, context).map(|()| this.clone())
}

fn warn_of_leak(this: &JsValue, event: &JsValue, context: &mut Context) -> JsResult<()> {
    let list = table(this, context)?.get(event.to_property_key(context)?, context)?;
    let Some(array) = list.as_object().filter(JsObject::is_array) else { return Ok(()) };
    let count = js::get(&list, "length", context)?.to_number(context)?;
    let most = max_listeners(this, context)?.to_number(context)?;
    if most <= 0.0 || count <= most || js::get(&list, "warned", context)?.to_boolean() {
        return Ok(());
    }
    js::put(&array, js::key("warned"), true);
    warnings::warn_of_leak(this, event, count as usize, most, context)
}

fn add_once(
    this: &JsValue,
    args: &[JsValue],
    how: &str,
    context: &mut Context,
) -> JsResult<JsValue> {
    let [event, listener] = event_and_listener(args, context)?;
    // Holds the wrapper until it has fired.
    let slot = js::object(&[], context);
    let captures = (this.clone(), event.clone(), listener.to_object(context)?, slot.clone());
    let wrapper = js::closure(
        captures,
        |_, args, (emitter, event, listener, slot), context| {
            let wrapper = slot.get(0, context)?;
            if wrapper.is_undefined() {
                return Ok(UNDEFINED);
            }
            js::invoke(emitter, "removeListener", &[event.clone(), wrapper], context)?;
            slot.set(0, UNDEFINED, true, context)?;
            listener.call(emitter, args, context)
        },
        context,
    );
    slot.set(0, wrapper.clone(), true, context)?;
    js::put(&wrapper, js::key("listener"), listener);
    js::invoke(this, how, &[event, wrapper.into()], context).map(|_| this.clone())
}

fn remove(this: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let [event, listener] = event_and_listener(args, context)?;
    let mut list = listeners(this, &event, context)?;
    for index in (0..list.len()).rev() {
        if list[index] == listener || unwrap(&list[index], context)? == listener {
            list.remove(index);
            store(this, &event, list, context)?;
            announce(this, "removeListener", [event, listener], context)?;
            break;
        }
    }
    Ok(this.clone())
}

fn remove_all(this: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let announcement = js::string("removeListener");
    let mut events = if args.is_empty() { event_names(this, context)? } else { args[..1].to_vec() };
    events.sort_by_key(|event| *event == announcement);
    for event in events {
        if listeners(this, &announcement, context)?.is_empty() {
            store(this, &event, Vec::new(), context)?;
        }
        for listener in listeners(this, &event, context)?.into_iter().rev() {
            js::invoke(this, "removeListener", &[event.clone(), listener], context)?;
        }
    }
    Ok(this.clone())
}

/// events.sync-emit
fn emit(this: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (event, rest) = (args.get_or_undefined(0), args.get(1..).unwrap_or_default());
    let is_error = *event == js::string("error");
    if is_error {
        let monitor = events::error_monitor(context)?;
        if !listeners(this, &monitor, context)?.is_empty() {
            js::invoke(this, "emit", &[&[monitor], rest].concat(), context)?;
        }
    }
    let list = listeners(this, event, context)?;
    if is_error && list.is_empty() {
        return Err(unhandled_error(rest.get_or_undefined(0), context)?);
    }
    for listener in &list {
        let result = listener.to_object(context)?.call(this, rest, context)?;
        if result.is_object() {
            events::capture_rejection(this, &result, args, context)?;
        }
    }
    Ok((!list.is_empty()).into())
}

fn unhandled_error(value: &JsValue, context: &mut Context) -> JsResult<JsError> {
    if errors::is_error(value, context)? {
        return Ok(JsError::from_opaque(value.clone()));
    }
    let message = format!("Unhandled error. ({})", inspect(value, context)?);
    let error = errors::coded(JsNativeError::error(), "ERR_UNHANDLED_ERROR", &message, context);
    js::put(&error, js::key("context"), value.clone());
    Ok(JsError::from_opaque(error.into()))
}

fn raw_listeners(this: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    Ok(js::array(listeners(this, args.get_or_undefined(0), context)?, context))
}

fn unwrapped_listeners(
    this: &JsValue,
    args: &[JsValue],
    context: &mut Context,
) -> JsResult<JsValue> {
    let list = listeners(this, args.get_or_undefined(0), context)?;
    let list: Vec<_> =
        list.iter().map(|listener| unwrap(listener, context)).collect::<JsResult<_>>()?;
    Ok(js::array(list, context))
}

fn listener_count(this: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (wanted, mut count) = (args.get_or_undefined(1), 0);
    for listener in listeners(this, args.get_or_undefined(0), context)? {
        let matches = listener == *wanted || unwrap(&listener, context)? == *wanted;
        count += i32::from(matches || wanted.is_null_or_undefined());
    }
    Ok(count.into())
}

fn event_names(this: &JsValue, context: &mut Context) -> JsResult<Vec<JsValue>> {
    let keys = table(this, context)?.own_property_keys(context)?;
    Ok(keys.into_iter().map(<JsValue as From<PropertyKey>>::from).collect())
}

fn max_listeners(this: &JsValue, context: &mut Context) -> JsResult<JsValue> {
    match js::get(this, "_maxListeners", context)? {
        own if own.is_undefined() => events::default_max_listeners(context),
        own => Ok(own),
    }
}

fn set_max_listeners(this: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let most = args.get_or_undefined(0);
    match most.as_number() {
        Some(0.0..) => {
            this.to_object(context)?.set(js::key("_maxListeners"), most.clone(), true, context)?
        }
        Some(_) => return Err(errors::out_of_range("setMaxListeners", ">= 0", most, context)),
        None => {
            return Err(errors::invalid_type("setMaxListeners", "of type number", most, context));
        }
    };
    Ok(this.clone())
}
