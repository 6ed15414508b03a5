//! `console`.

use boa_engine::{Context, JsResult, JsValue};

use super::{
    inspect::format,
    stdio::{self, Stream},
    surface::{Member::Function, Surface},
};
use crate::engine::js::UNDEFINED;

pub static CONSOLE: Surface = Surface {
    name: "console",
    members: &[
        ("log", Function(log, 0)),
        ("info", Function(log, 0)),
        ("debug", Function(log, 0)),
        ("warn", Function(error, 0)),
        ("error", Function(error, 0)),
    ],
};

fn log(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    print(Stream::Out, args, context)
}

fn error(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    print(Stream::Error, args, context)
}

fn print(stream: Stream, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let line = format(args, context)? + "\n";
    stdio::print(stream, &line, context).map(|()| UNDEFINED)
}
