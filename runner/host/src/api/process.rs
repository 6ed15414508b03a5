//! `process`.

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};

use super::{
    clocks, emitter, errors, exit, stdio,
    surface::{
        Member::{Absent, Accessor, Function, Value},
        Surface,
    },
    warnings,
};
use crate::engine::{
    host,
    js::{self, UNDEFINED},
    queue,
};

pub static PROCESS: Surface = Surface {
    name: "process",
    members: &[
        ("nextTick", Function(next_tick, 1)),
        ("exit", Function(exit::exit, 1)),
        ("exitCode", Accessor(exit::get_code, Some(exit::set_code))),
        (
            "_exiting",
            Accessor(|_, _, context| Ok(host(context).exit.borrow().is_exiting.into()), None),
        ),
        ("setUncaughtExceptionCaptureCallback", Function(exit::set_capture, 1)),
        ("hasUncaughtExceptionCaptureCallback", Function(exit::has_capture, 0)),
        ("emitWarning", Function(warnings::emit_warning, 4)),
        ("stdout", Value(|context| Ok(stdio::STDOUT.object(context)?.into()))),
        ("stderr", Value(|context| Ok(stdio::STDERR.object(context)?.into()))),
        ("hrtime", Value(clocks::hrtime_function)),
        ("uptime", Function(clocks::uptime, 0)),
        ("cpuUsage", Function(clocks::cpu_usage, 1)),
        ("env", Value(env)),
        ("argv", Value(argv)),
        ("platform", Value(|_| Ok(js::string("linux")))),
        ("domain", Absent),
    ],
};

pub fn object(context: &mut Context) -> JsResult<JsObject> {
    js::singleton(PROCESS.name, context, |context| {
        let target = js::inheriting(Some(emitter::prototype(context)?));
        js::put_hidden(&target, boa_engine::JsSymbol::to_string_tag(), js::string("process"));
        emitter::initialise(&target, context)?;
        let print = js::function("onWarning", 1, warnings::print, context);
        js::invoke(&target.clone().into(), "on", &[js::string("warning"), print.into()], context)?;
        PROCESS.guard(target, context)
    })
}

/// Emits an event on `process`. Returns whether it had a listener.
pub fn emit(event: &str, args: &[JsValue], context: &mut Context) -> JsResult<bool> {
    let Some(process) = js::existing(PROCESS.name, context) else { return Ok(false) };
    let args = [&[js::string(event)], args].concat();
    Ok(js::invoke(&process.into(), "emit", &args, context)?.to_boolean())
}

fn next_tick(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let callback = errors::function("callback", args.get_or_undefined(0), context)?;
    queue::tick(context, queue::calling(callback, &args[1..])).map(|()| UNDEFINED)
}

fn env(context: &mut Context) -> JsResult<JsValue> {
    let variables = host(context).script.env.clone();
    let fields = variables.iter().map(|(name, value)| (name.as_str(), js::string(value)));
    Ok(js::object(&Vec::from_iter(fields), context).into())
}

fn argv(context: &mut Context) -> JsResult<JsValue> {
    let script = js::string(&host(context).script.path().to_string_lossy());
    Ok(js::array([js::string("node"), script], context))
}
