//! `structuredClone`, for plain data.

use boa_engine::{
    Context, JsArgs, JsObject, JsResult, JsValue,
    object::builtins::{JsArray, JsMap, JsSet},
    property::PropertyKey,
};
use rustc_hash::FxHashMap;

use crate::{
    api::{
        errors,
        kind::{self, Kind},
    },
    engine::{js, refuse},
};

/// V8 runs out of stack at a depth that the host cannot know.
const DEEPEST: usize = 1000;

pub fn structured_clone(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let options = args.get_or_undefined(1);
    if args.is_empty() || !(options.is_object() || options.is_null_or_undefined()) {
        return Err(refuse("this form of structuredClone", context));
    }
    errors::known_options("structuredClone", options, &[], context)?;
    copy(&args[0], &mut FxHashMap::default(), 0, context)
}

fn copy(
    value: &JsValue,
    copies: &mut FxHashMap<JsObject, JsObject>,
    depth: usize,
    context: &mut Context,
) -> JsResult<JsValue> {
    let unsupported =
        |context: &Context| refuse("structuredClone of anything but plain data", context);
    let original = match value.as_object() {
        _ if value.is_symbol() || depth > DEEPEST => return Err(unsupported(context)),
        Some(object) => object,
        None => return Ok(value.clone()),
    };
    if let Some(made) = copies.get(&original) {
        return Ok(made.clone().into());
    }
    let kind = Kind::of(&original, context);
    let made = empty_copy(&original, kind, context)?.ok_or_else(|| unsupported(context))?;
    copies.insert(original.clone(), made.clone());
    let mut copy = |value: &JsValue, context: &mut Context| copy(value, copies, depth + 1, context);
    match kind {
        Kind::Map | Kind::Set => {
            for (key, value) in kind::entries(&original)? {
                let entry = [copy(&key, context)?, copy(&value, context)?];
                js::invoke(
                    &made.clone().into(),
                    if kind == Kind::Map { "set" } else { "add" },
                    &entry,
                    context,
                )?;
            }
        }
        Kind::Plain | Kind::Array => {
            for key in kind::enumerable_keys(&original, context)? {
                if !matches!(key, PropertyKey::Symbol(_)) && kind::own(&original, &key).is_some() {
                    let value = copy(&original.get(key.clone(), context)?, context)?;
                    made.create_data_property_or_throw(key, value, context)?;
                }
            }
        }
        _ => {}
    }
    Ok(made.into())
}

fn empty_copy(
    original: &JsObject,
    kind: Kind,
    context: &mut Context,
) -> JsResult<Option<JsObject>> {
    Ok(Some(match kind {
        Kind::Plain => js::object(&[], context),
        Kind::Map => JsMap::new(context).into(),
        Kind::Set => JsSet::new(context).into(),
        Kind::Array => {
            let array = JsObject::from(JsArray::new(context)?);
            array.set(
                js::key("length"),
                original.get(js::key("length"), context)?,
                true,
                context,
            )?;
            array
        }
        Kind::Date | Kind::RegExp => {
            let classes = context.intrinsics().constructors();
            let class =
                if kind == Kind::Date { classes.date() } else { classes.regexp() }.constructor();
            class.construct(&[original.clone().into()], None, context)?
        }
        _ => return Ok(None),
    }))
}
