//! The arguments, results and errors of file operations.

use boa_engine::{Context, JsNativeError, JsObject, JsResult, JsValue};
use tickorder_world::{FileError, Metadata};

use crate::{
    api::{
        errors,
        surface::{self, Member::Function, Surface},
    },
    engine::{js, refuse},
};

const DIRECTORY_MODE: i32 = 0o040_755;
const FILE_MODE: i32 = 0o100_644;

static STATS: Surface = Surface {
    name: "Stats",
    members: &[
        ("isFile", Function(|this, _, context| has_mode(this, FILE_MODE, context), 0)),
        ("isDirectory", Function(|this, _, context| has_mode(this, DIRECTORY_MODE, context), 0)),
        ("isSymbolicLink", Function(|_, _, _| Ok(false.into()), 0)),
    ],
};

pub fn path(value: &JsValue, context: &mut Context) -> JsResult<String> {
    match value.as_string().map(|path| path.to_std_string_lossy()) {
        Some(path) if !path.contains('\0') => Ok(path),
        None if !value.is_object() && !value.is_number() => {
            let expected = "of type string or an instance of Buffer or URL";
            Err(errors::invalid_type("path", expected, value, context))
        }
        _ => Err(refuse("a path that is not a plain string", context)),
    }
}

/// Refuses every option but the `known` ones.
pub fn allow_options(options: &JsValue, known: &[&str], context: &mut Context) -> JsResult<()> {
    let Some(options) = options.as_object() else { return Ok(()) };
    for key in options.own_property_keys(context)? {
        if !known.contains(&&*key.to_string()) && !options.get(key.clone(), context)?.is_undefined()
        {
            return Err(refuse(format!("the file option `{key}`"), context));
        }
    }
    Ok(())
}

/// Whether `options` name an encoding.
pub fn asks_for_text(options: &JsValue, context: &mut Context) -> JsResult<bool> {
    allow_options(options, &["encoding"], context)?;
    let encoding =
        if options.is_object() { js::get(options, "encoding", context)? } else { options.clone() };
    if encoding.is_null_or_undefined() {
        return Ok(false);
    }
    match &*js::text(&encoding, context)?.to_lowercase() {
        "utf8" | "utf-8" => Ok(true),
        other => Err(refuse(format!("the encoding `{other}`"), context)),
    }
}

pub fn content(bytes: &[u8], is_text: bool, context: &mut Context) -> JsResult<JsValue> {
    if is_text {
        return Ok(js::string(&String::from_utf8_lossy(bytes)));
    }
    static BUFFER: Surface = Surface { name: "Buffer.prototype", members: &[] };
    Ok(BUFFER.guard(js::object(&[], context), context)?.into())
}

pub fn stats(metadata: Metadata, context: &mut Context) -> JsResult<JsValue> {
    let prototype =
        js::singleton(STATS.name, context, |context| surface::class_prototype(&STATS, context))?;
    let (mode, size) = match metadata {
        Metadata::File { size } => (FILE_MODE, size),
        Metadata::Directory => (DIRECTORY_MODE, 4096),
    };
    let stats = JsObject::from_proto_and_data(prototype, mode);
    js::put(&stats, js::key("size"), size);
    Ok(stats.into())
}

fn has_mode(this: &JsValue, mode: i32, context: &mut Context) -> JsResult<JsValue> {
    Ok((this.to_object(context)?.downcast_ref::<i32>().as_deref() == Some(&mode)).into())
}

pub fn error(error: FileError, call: &str, path: &str, context: &mut Context) -> JsResult<JsValue> {
    let (number, code, cause) = match error {
        FileError::NotFound => (-2, "ENOENT", "no such file or directory"),
        FileError::Denied => (-13, "EACCES", "permission denied"),
        FileError::NotDirectory => (-20, "ENOTDIR", "not a directory"),
        FileError::IsDirectory => (-21, "EISDIR", "illegal operation on a directory"),
        FileError::NotSimulated => return Err(refuse(format!("the special file {path}"), context)),
    };
    let has_path = call != "read";
    let subject = if has_path { format!(" '{path}'") } else { String::new() };
    let message = format!("{code}: {cause}, {call}{subject}");
    let error = JsNativeError::error().with_message(message).into_opaque(context);
    js::put(&error, js::key("errno"), number);
    js::put(&error, js::key("code"), js::string(code));
    js::put(&error, js::key("syscall"), js::string(call));
    if has_path {
        js::put(&error, js::key("path"), js::string(path));
    }
    Ok(error.into())
}
