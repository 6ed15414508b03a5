//! What sort of object a value is, for the parts of the API that look inside any value.

use boa_engine::{
    Context, JsBigInt, JsObject, JsResult, JsString, JsSymbol, JsValue,
    builtins::{
        array_buffer::ArrayBuffer, async_generator::AsyncGenerator, date::Date, error::Error,
        generator::Generator, promise::Promise, proxy::Proxy, regexp::RegExp,
        typed_array::TypedArray,
    },
    native_function::NativeFunctionObject,
    object::builtins::{JsDate, JsMap, JsSet, JsWeakMap, JsWeakSet},
    property::{PropertyDescriptor, PropertyKey},
};

use super::events;
use crate::engine::{host, js};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Plain,
    Array,
    TypedArray,
    ArrayBuffer,
    Function,
    Error,
    Date,
    RegExp,
    Map,
    Set,
    WeakCollection,
    Promise,
    Generator,
    Boxed,
    /// Its inside is hidden from the host, or is not the same as in Node.
    Opaque,
}

impl Kind {
    pub fn of(object: &JsObject, context: &Context) -> Self {
        match () {
            () if object.is::<Proxy>() => Self::Opaque,
            () if object.is_array() => Self::Array,
            () if object.is::<Error>() => Self::Error,
            () if object.is::<TypedArray>() => Self::TypedArray,
            () if object.is::<ArrayBuffer>() => Self::ArrayBuffer,
            () if object.is::<Date>() => Self::Date,
            () if object.is::<RegExp>() => Self::RegExp,
            () if object.is::<Promise>() => Self::Promise,
            () if object.is::<Generator>() || object.is::<AsyncGenerator>() => Self::Generator,
            () if JsMap::from_object(object.clone()).is_ok() => Self::Map,
            () if JsSet::from_object(object.clone()).is_ok() => Self::Set,
            () if JsWeakMap::from_object(object.clone()).is_ok() => Self::WeakCollection,
            () if JsWeakSet::from_object(object.clone()).is_ok() => Self::WeakCollection,
            () if is_the_hosts(object, context) => Self::Opaque,
            () if unboxed(object).is_some() => Self::Boxed,
            () if object.is_callable() => Self::Function,
            () if object.is_ordinary() => Self::Plain,
            () => Self::Opaque,
        }
    }

    pub fn of_value(value: &JsValue, context: &Context) -> Option<Self> {
        value.as_object().map(|object| Self::of(&object, context))
    }
}

/// The host's own objects lack members that Node's have, or hold refusals in their place.
fn is_the_hosts(object: &JsObject, context: &Context) -> bool {
    let gives_away = |key: &PropertyKey| {
        events::is_emitters_key(key) || own(object, key).is_some_and(|it| is_refusal(&it))
    };
    let keys = object.borrow().shape().keys();
    let class = own(object, &js::key("constructor")).filter(|it| !it.expect_enumerable());
    let class = class.and_then(|it| it.value()?.as_object());
    let is_singleton =
        |object: &JsObject| host(context).singletons.borrow().values().any(|it| it == object);
    *object == context.global_object()
        || is_singleton(object)
        || class.as_ref().is_some_and(is_singleton)
        || is_nameless_native(object)
        || keys.iter().any(gives_away)
}

/// Whether this stands for a property that only Node has.
pub fn is_refusal(property: &PropertyDescriptor) -> bool {
    property.get().and_then(JsValue::as_object).is_some_and(|getter| is_nameless_native(&getter))
}

fn is_nameless_native(object: &JsObject) -> bool {
    object.is::<NativeFunctionObject>()
        && own(object, &js::key("name")).is_none_or(|name| name.value() == Some(&js::string("")))
}

/// A property that is stored in the object, found without running any script.
pub fn own(object: &JsObject, key: &PropertyKey) -> Option<PropertyDescriptor> {
    object.borrow().properties().get(key)
}

/// The own enumerable keys, without the elements of a typed array or a boxed string.
pub fn enumerable_keys(object: &JsObject, context: &mut Context) -> JsResult<Vec<PropertyKey>> {
    let mut keys = if object.is::<TypedArray>() {
        object.borrow().shape().keys()
    } else {
        object.own_property_keys(context)?
    };
    keys.retain(|key| own(object, key).is_some_and(|it| it.expect_enumerable()));
    Ok(keys)
}

/// The primitive inside an object such as `new Number(1)`.
pub fn unboxed(object: &JsObject) -> Option<JsValue> {
    None.or_else(|| object.downcast_ref::<f64>().map(|it| (*it).into()))
        .or_else(|| object.downcast_ref::<bool>().map(|it| (*it).into()))
        .or_else(|| object.downcast_ref::<JsString>().map(|it| it.clone().into()))
        .or_else(|| object.downcast_ref::<JsBigInt>().map(|it| it.clone().into()))
        .or_else(|| object.downcast_ref::<JsSymbol>().map(|it| it.clone().into()))
}

pub fn time_of(date: &JsObject, context: &mut Context) -> JsResult<JsValue> {
    JsDate::from_object(date.clone())?.get_time(context)
}

/// The keys and values of a map. A set's members are keys with no value.
pub fn entries(collection: &JsObject) -> JsResult<Vec<(JsValue, JsValue)>> {
    let mut entries = Vec::new();
    let mut add = |key, value| {
        entries.push((key, value));
        Ok(())
    };
    match JsSet::from_object(collection.clone()) {
        Ok(set) => set.for_each_native(|key| add(key, js::UNDEFINED))?,
        Err(map) => JsMap::from_object(map)?.for_each_native(add)?,
    }
    Ok(entries)
}
