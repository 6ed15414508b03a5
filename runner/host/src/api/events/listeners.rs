//! The listeners of an emitter.
//!
//! They are kept in `_events`, a lone one bare and several in an array, because published
//! packages read that property.

use boa_engine::{Context, JsObject, JsResult, JsValue};

use crate::engine::js;

pub fn listeners(this: &JsValue, event: &JsValue, context: &mut Context) -> JsResult<Vec<JsValue>> {
    let Some(table) = js::get(this, "_events", context)?.as_object() else { return Ok(Vec::new()) };
    match table.get(event.to_property_key(context)?, context)?.as_object() {
        Some(lone) if lone.is_callable() => Ok(vec![lone.into()]),
        Some(list) => js::items(&list, context),
        None => Ok(Vec::new()),
    }
}

pub fn table(this: &JsValue, context: &mut Context) -> JsResult<JsObject> {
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

pub fn store(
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
pub fn unwrap(listener: &JsValue, context: &mut Context) -> JsResult<JsValue> {
    let inner = js::get(listener, "listener", context)?;
    Ok(if inner.is_null_or_undefined() { listener.clone() } else { inner })
}
