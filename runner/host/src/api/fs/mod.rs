//! `fs` and `fs/promises`. Each operation is written once, and offered in three forms.

mod operations;
mod values;

use boa_engine::{Context, JsArgs, JsError, JsResult, JsValue, object::builtins::JsPromise};
use tickorder_loop::{Work, costs};

use self::operations::{
    Done, Operation, make_temporary_folder, read_file, remove, stat, write_file,
};
use super::{
    errors,
    release::release,
    surface::{
        Member::{Function, Value},
        Surface,
    },
};
use crate::engine::{host, js::UNDEFINED, queue, refuse, time};

pub static FS: Surface = Surface {
    name: "fs",
    members: &[
        ("stat", Function(|_, args, context| with_callback(stat, args, context), 1)),
        ("readFile", Function(|_, args, context| with_callback(read_file, args, context), 3)),
        ("statSync", Function(|_, args, context| blocking(stat, args, context), 1)),
        ("readFileSync", Function(|_, args, context| blocking(read_file, args, context), 2)),
        ("writeFileSync", Function(|_, args, context| blocking(write_file, args, context), 3)),
        (
            "mkdtempSync",
            Function(|_, args, context| blocking(make_temporary_folder, args, context), 2),
        ),
        ("existsSync", Function(exists, 1)),
        ("rmSync", Function(|_, args, context| blocking(remove, args, context), 2)),
        ("promises", Value(|context| Ok(FS_PROMISES.object(context)?.into()))),
    ],
};

pub static FS_PROMISES: Surface = Surface {
    name: "fs/promises",
    members: &[
        ("stat", Function(|_, args, context| with_promise(stat, 0, args, context), 1)),
        ("readFile", Function(read_file_with_promise, 2)),
    ],
};

fn blocking(operation: Operation, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    time::spend(costs::SYNC_FILE_CALL, context);
    operation(args, context)?.result.map_err(JsError::from_opaque)
}

fn with_callback(
    operation: Operation,
    args: &[JsValue],
    context: &mut Context,
) -> JsResult<JsValue> {
    let has_options = !args.get_or_undefined(1).is_callable() && args.len() > 2;
    let (rest, last) = args.split_at(args.len().min(1 + usize::from(has_options)));
    let callback = errors::function("cb", last.get_or_undefined(0), context)?;
    let Done { result, trips } = operation(rest, context)?;
    let call = match result {
        Ok(value) => queue::calling(callback, &[JsValue::null(), value]),
        Err(error) => queue::calling(callback, &[error]),
    };
    submit(trips, call, context).map(|()| UNDEFINED)
}

fn read_file_with_promise(
    _: &JsValue,
    args: &[JsValue],
    context: &mut Context,
) -> JsResult<JsValue> {
    with_promise(read_file, release(context)?.read_file_rejects_late.into(), args, context)
}

fn exists(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let path = args.get_or_undefined(0);
    if !path.is_string() && !path.is_object() {
        return Err(refuse("fs.existsSync of something that is not a path", context));
    }
    let found = blocking(stat, &args[..1], context).map(|_| true);
    found.or_else(|error| error.into_opaque(context).map(|_| false)).map(JsValue::from)
}

/// pool.promise-api
fn with_promise(
    operation: Operation,
    hops_on_bad_arguments: u32,
    args: &[JsValue],
    context: &mut Context,
) -> JsResult<JsValue> {
    /// Node's own `then` and `await` stand between the completion and the script's promise.
    const HOPS: u32 = 2;
    let (promise, settle) = JsPromise::new_pending(context);
    match operation(args, context) {
        Ok(Done { result, trips }) => {
            let call = match result {
                Ok(value) => queue::calling(settle.resolve.clone().into(), &[value]),
                Err(error) => queue::calling(settle.reject.clone().into(), &[error]),
            };
            submit(trips, move |context| queue::after_hops(HOPS, context, call.clone()), context)?;
        }
        Err(error) => {
            let reject =
                queue::calling(settle.reject.clone().into(), &[error.into_opaque(context)?]);
            queue::after_hops(hops_on_bad_arguments, context, reject)?;
        }
    }
    Ok(promise.into())
}

fn submit(
    trips: u32,
    body: impl Fn(&mut Context) -> JsResult<()> + 'static,
    context: &Context,
) -> JsResult<()> {
    let changes = host(context).files.borrow().changes();
    let task = host(context).task(move |context| {
        // The result was worked out at the call, but a pool thread may have looked later.
        if host(context).files.borrow().changes() != changes {
            time::unpredictable("files that change while a request is under way", context);
        }
        body(context)
    });
    queue::ask(context, |event_loop| event_loop.submit(Work::Pool { trips }, task))
}
