//! What each file operation does, and how many trips through the pool it takes.

use std::path::Path;

use boa_engine::{Context, JsArgs, JsResult, JsValue};
use tickorder_world::{FileError, Metadata};

use super::values;
use crate::api::{buffer::encodings, errors};
use crate::engine::{
    host,
    js::{self, UNDEFINED},
    refuse,
};

/// How much `readFile` reads in one trip.
const CHUNK_BYTES: usize = 512 << 10;

pub struct Done {
    /// The value, or the error to report.
    pub result: Result<JsValue, JsValue>,
    pub trips: u32,
}

/// Fails only on bad arguments.
pub type Operation = fn(&[JsValue], &mut Context) -> JsResult<Done>;

fn done(
    result: Result<JsValue, FileError>,
    (call, path): (&str, &str),
    trips: u32,
    context: &mut Context,
) -> JsResult<Done> {
    let result = match result {
        Ok(value) => Ok(value),
        Err(error) => Err(values::error(error, call, path, context)?),
    };
    Ok(Done { result, trips })
}

pub fn stat(args: &[JsValue], context: &mut Context) -> JsResult<Done> {
    let path = values::path(args.get_or_undefined(0), context)?;
    errors::known_options("file", args.get_or_undefined(1), &[], context)?;
    let found = host(context).files.borrow().stat(Path::new(&path));
    let stats = match found {
        Ok(metadata) => Ok(values::stats(metadata, context)?),
        Err(error) => Err(error),
    };
    done(stats, ("stat", &path), 1, context)
}

/// pool.trips
pub fn read_file(args: &[JsValue], context: &mut Context) -> JsResult<Done> {
    let encoding = values::encoding(args.get_or_undefined(1), context)?;
    let path = values::path(args.get_or_undefined(0), context)?;
    let host = host(context);
    let in_one_trip = host.profile.one_trip_file_calls;
    let content = host.files.borrow().read(Path::new(&path));
    match content {
        Ok(bytes) => {
            let reads = bytes.len().div_ceil(CHUNK_BYTES).max(1) as u32;
            let trips = match (in_one_trip, reads) {
                (true, 1) => 1,
                (true, _) => reads + 2,
                (false, _) => reads + 3, // open, fstat, the reads, close
            };
            let value = values::content(&bytes, &encoding, context)?;
            Ok(Done { result: Ok(value), trips })
        }
        Err(error @ FileError::IsDirectory) => {
            done(Err(error), ("read", ""), if in_one_trip { 1 } else { 4 }, context)
        }
        Err(error) => done(Err(error), ("open", &path), 1, context),
    }
}

pub fn write_file(args: &[JsValue], context: &mut Context) -> JsResult<Done> {
    let path = values::path(args.get_or_undefined(0), context)?;
    let encoding = values::encoding(args.get_or_undefined(2), context)?;
    let bytes = encodings::data("data", args.get_or_undefined(1), &encoding, context)?;
    let host = host(context);
    let written = host.files.borrow_mut().write(Path::new(&path), bytes.into());
    let trips = if written.is_err() || host.profile.one_trip_file_calls { 1 } else { 3 };
    done(written.map(|()| UNDEFINED), ("open", &path), trips, context)
}

pub fn make_temporary_folder(args: &[JsValue], context: &mut Context) -> JsResult<Done> {
    let prefix = values::path(args.get_or_undefined(0), context)?;
    values::encoding(args.get_or_undefined(1), context)?;
    let made = host(context).files.borrow_mut().make_temporary_folder(&prefix);
    done(made.map(|name| js::string(&name)), ("mkdtemp", &(prefix + "XXXXXX")), 1, context)
}

pub fn remove(args: &[JsValue], context: &mut Context) -> JsResult<Done> {
    let (path, options) =
        (values::path(args.get_or_undefined(0), context)?, args.get_or_undefined(1));
    errors::known_options("file", options, &["recursive", "force"], context)?;
    let recursive = js::get(options, "recursive", context)?.to_boolean();
    let force = js::get(options, "force", context)?.to_boolean();
    let host = host(context);
    if !recursive && host.files.borrow().stat(Path::new(&path)) == Ok(Metadata::Directory) {
        return Err(refuse("removing a folder without `recursive`", context));
    }
    let removed = match host.files.borrow_mut().remove(Path::new(&path)) {
        Err(FileError::NotFound) if force => Ok(()),
        other => other,
    };
    done(removed.map(|()| UNDEFINED), ("lstat", &path), 1, context)
}
