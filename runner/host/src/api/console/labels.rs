//! The counters and stopwatches of `console`.

use boa_engine::{Context, JsArgs, JsResult, JsValue};

use super::{call, with_state};
use crate::{
    api::warnings,
    engine::{
        js::{self, UNDEFINED},
        time::{self, Resolution},
    },
};

fn label(args: &[JsValue], context: &mut Context) -> JsResult<String> {
    match args.get_or_undefined(0) {
        given if given.is_undefined() => Ok("default".into()),
        given => js::text(given, context),
    }
}

fn warn(message: &str, context: &mut Context) -> JsResult<JsValue> {
    warnings::warn("Warning", message, context).map(|()| UNDEFINED)
}

pub fn count(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let label = label(args, context)?;
    let count = with_state(context, |it| {
        *it.counts.entry(label.clone()).and_modify(|n| *n += 1).or_insert(1)
    })?;
    call("log", &[js::string(&format!("{label}: {count}"))], context)
}

pub fn count_reset(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let label = label(args, context)?;
    // Node looks the label up before it makes a string of it.
    let is_text = args.first().is_none_or(|given| given.is_string() || given.is_undefined());
    if is_text && with_state(context, |it| it.counts.remove(&label))?.is_some() {
        return Ok(UNDEFINED);
    }
    warn(&format!("Count for '{label}' does not exist"), context)
}

pub fn time(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let label = label(args, context)?;
    if with_state(context, |it| it.starts.contains_key(&label))? {
        return warn(&format!("Label '{label}' already exists for console.time()"), context);
    }
    let now = time::read(Resolution::Fine, context);
    with_state(context, |it| it.starts.insert(label, now)).map(|_| UNDEFINED)
}

pub fn time_log(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    report("timeLog", &label(args, context)?, args.get(1..).unwrap_or_default(), context)
}

pub fn time_end(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let label = label(args, context)?;
    report("timeEnd", &label, &[], context)?;
    with_state(context, |it| it.starts.remove(&label)).map(|_| UNDEFINED)
}

fn report(method: &str, label: &str, data: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let Some(start) = with_state(context, |it| it.starts.get(label).copied())? else {
        return warn(&format!("No such label '{label}' for console.{method}()"), context);
    };
    let micros = time::read(Resolution::Fine, context).saturating_sub(start).as_micros();
    let line = ["%s: %s", label, &duration(micros)].map(js::string);
    call("log", &[&line, data].concat(), context)
}

fn duration(micros: u128) -> String {
    let millis = (micros + 500) / 1000;
    let (seconds, fraction) = (millis / 1000, millis % 1000);
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        _ if micros < 1_000_000 => format!("{}ms", micros as f64 / 1000.0),
        (0, 0, seconds) => format!("{seconds}.{fraction:03}s"),
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}.{fraction:03} (m:ss.mmm)"),
        (hours, minutes, seconds) => {
            format!("{hours}:{minutes:02}:{seconds:02}.{fraction:03} (h:mm:ss.mmm)")
        }
    }
}
