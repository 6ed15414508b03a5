//! `process.env`: the variables given to the script, and no others.

use boa_engine::{Context, JsResult, JsValue, native_function::NativeFunctionPointer};

use super::surface;
use crate::engine::{host, js, refuse};

/// A real process nearly always has these, so `undefined` would be a wrong answer.
const USUAL: [&str; 10] =
    ["HOME", "HOSTNAME", "LANG", "LOGNAME", "PATH", "PWD", "SHELL", "SHLVL", "TERM", "USER"];

/// Node itself acts on these when they change.
const ACTED_ON: [&str; 3] = ["FORCE_COLOR", "TZ", "UV_THREADPOOL_SIZE"];

pub fn object(context: &mut Context) -> JsResult<JsValue> {
    let variables = js::object(&[], context);
    for name in USUAL {
        surface::forbid(&variables, name, format!("process.env.{name}"), context);
    }
    for (name, value) in host(context).script.env() {
        js::put(&variables, js::key(name), js::string(value));
    }
    let traps: [(&str, NativeFunctionPointer); 3] = [
        ("set", set),
        ("ownKeys", |_, _, context| Err(refuse("listing the members of process.env", context))),
        ("defineProperty", |_, _, context| {
            Err(refuse("defining a property of process.env", context))
        }),
    ];
    js::proxy(variables, surface::traps(&traps, context), context).map(JsValue::from)
}

fn set(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let [variables, name, value] = js::arguments(args);
    let name = js::text(&name, context)?;
    if ACTED_ON.contains(&&*name) {
        return Err(refuse(format!("setting process.env.{name}"), context));
    }
    js::put(&variables.to_object(context)?, js::key(&name), value.to_string(context)?);
    Ok(true.into())
}
