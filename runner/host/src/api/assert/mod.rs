//! `assert` and `assert/strict`.

mod comparisons;
mod exceptions;
mod failure;

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue, object::builtins::JsRegExp};

use self::{
    comparisons::compare,
    failure::{ASSERTION_ERROR, Failure, Message},
};
use super::{
    errors,
    inspect::inspect,
    release::release,
    surface::{
        Member::{Function, Value},
        Surface,
    },
};
use crate::engine::{
    js::{self, UNDEFINED},
    refuse,
};

/// The member for the comparison with this operator.
macro_rules! comparison {
    ($operator:literal) => {
        Function(|_, args, context| compare($operator, args, context), 2)
    };
}

pub static ASSERT: Surface = Surface {
    name: "assert",
    members: &[
        ("ok", Value(ok_function)),
        ("strict", Value(|context| strict_module(context).map(JsValue::from))),
        ("AssertionError", Value(|context| ASSERTION_ERROR.value(context))),
        ("equal", comparison!("==")),
        ("notEqual", comparison!("!=")),
        ("strictEqual", comparison!("strictEqual")),
        ("notStrictEqual", comparison!("notStrictEqual")),
        ("deepEqual", comparison!("deepEqual")),
        ("notDeepEqual", comparison!("notDeepEqual")),
        ("deepStrictEqual", comparison!("deepStrictEqual")),
        ("notDeepStrictEqual", comparison!("notDeepStrictEqual")),
        ("throws", Function(exceptions::throws, 1)),
        ("doesNotThrow", Function(exceptions::does_not_throw, 1)),
        ("rejects", Function(exceptions::rejects, 1)),
        ("doesNotReject", Function(exceptions::does_not_reject, 1)),
        ("match", Function(|_, args, context| matches("match", args, context), 2)),
        ("doesNotMatch", Function(|_, args, context| matches("doesNotMatch", args, context), 2)),
        ("fail", Function(fail, 1)),
        ("ifError", Function(if_error, 1)),
    ],
};

/// Members that are those of `assert`: under the same names, or under other ones.
macro_rules! from_assert {
    ($($same:literal)*; $($name:literal = $original:literal)*) => {
        &[
            $(($same, Value(|context| module(context)?.get(js::key($same), context))),)*
            $(($name, Value(|context| module(context)?.get(js::key($original), context))),)*
        ]
    };
}

pub static STRICT: Surface = Surface {
    name: "assert/strict",
    members: from_assert!(
        "ok" "strict" "AssertionError" "strictEqual" "notStrictEqual" "deepStrictEqual"
        "notDeepStrictEqual" "throws" "doesNotThrow" "rejects" "doesNotReject" "match"
        "doesNotMatch" "fail" "ifError";
        "equal" = "strictEqual"
        "notEqual" = "notStrictEqual"
        "deepEqual" = "deepStrictEqual"
        "notDeepEqual" = "notDeepStrictEqual"
    ),
};

pub fn module(context: &mut Context) -> JsResult<JsObject> {
    let name = if release(context)?.ok_is_assert { "ok" } else { "assert" };
    ASSERT.function(name, 0, ok, context)
}

pub fn strict_module(context: &mut Context) -> JsResult<JsObject> {
    module(context)?;
    STRICT.function("strict", 0, ok, context)
}

fn ok_function(context: &mut Context) -> JsResult<JsValue> {
    if release(context)?.ok_is_assert {
        return module(context).map(JsValue::from);
    }
    Ok(js::function("ok", 0, ok, context).into())
}

fn ok(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let message = match args {
        [holds, ..] if holds.to_boolean() => return Ok(UNDEFINED),
        [] => Message::generated("No value argument passed to `assert.ok()`"),
        // Node quotes the source text of the call.
        [_, rest @ ..] if rest.get_or_undefined(0).is_null_or_undefined() => Message::UNKNOWN,
        [_, rest @ ..] => Message::given(rest, context)?.unwrap_or(Message::UNKNOWN),
    };
    Err(Failure::new(args.get_or_undefined(0), "==", &true.into()).error(message, context)?)
}

fn fail(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let message = Message::given(args, context)?.unwrap_or(Message::generated("Failed"));
    Err(Failure::new(&UNDEFINED, "fail", &UNDEFINED).error(message, context)?)
}

fn if_error(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let value = args.get_or_undefined(0);
    let shown = match js::get(value, "message", context)?.as_string() {
        _ if value.is_null_or_undefined() => return Ok(UNDEFINED),
        Some(text) if text.is_empty() => {
            js::text(&js::get(&js::get(value, "constructor", context)?, "name", context)?, context)?
        }
        Some(text) => text.to_std_string_lossy(),
        None => inspect(value, context)?,
    };
    let message = Message::fixed(format!("ifError got unwanted exception: {shown}"));
    Err(Failure::new(value, "ifError", &JsValue::null()).error(message, context)?)
}

fn as_pattern(value: &JsValue) -> Option<JsRegExp> {
    JsRegExp::from_object(value.as_object()?).ok()
}

fn matches(operator: &'static str, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let [input, expected] = js::arguments(args);
    let Some(pattern) = as_pattern(&expected) else {
        return Err(errors::invalid_type("regexp", "an instance of RegExp", &expected, context));
    };
    if !input.is_string() {
        return Err(refuse(format!("assert.{operator} of anything but a string"), context));
    }
    if pattern.test(input.clone(), context)? == (operator == "match") {
        return Ok(UNDEFINED);
    }
    let message = match Message::given(&args[2..], context)? {
        Some(given) => given,
        None => mismatch(operator == "match", &expected, &input, context)?,
    };
    Err(Failure::new(&input, operator, &expected).error(message, context)?)
}

fn mismatch(
    should_match: bool,
    pattern: &JsValue,
    input: &JsValue,
    context: &mut Context,
) -> JsResult<Message> {
    let fault = if should_match { "did not match" } else { "was expected to not match" };
    let (pattern, input) = (inspect(pattern, context)?, inspect(input, context)?);
    Ok(Message::generated(format!(
        "The input {fault} the regular expression {pattern}. Input:\n\n{input}\n"
    )))
}
