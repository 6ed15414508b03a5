//! The arguments, results and errors of file operations.

use boa_engine::{Context, JsNativeError, JsObject, JsResult, JsValue};
use tickorder_world::{FileError, Metadata};

use crate::{
    api::{
        buffer::{self, encodings::Encoding},
        errors,
        surface::{self, Member::Function, Surface},
        web::url,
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
        None if url::is_url(value) => url::to_path(value, context),
        None if !value.is_object() && !value.is_number() => {
            let expected = "of type string or an instance of Buffer or URL";
            Err(errors::invalid_type("path", expected, value, context))
        }
        _ => Err(refuse("a path that is neither a plain string nor a URL", context)),
    }
}

/// The name of the encoding that `options` ask for, or `undefined`.
pub fn encoding(options: &JsValue, context: &mut Context) -> JsResult<JsValue> {
    errors::known_options("file", options, &["encoding"], context)?;
    let name =
        if options.is_object() { js::get(options, "encoding", context)? } else { options.clone() };
    if name.is_null_or_undefined() {
        return Ok(js::UNDEFINED);
    }
    match js::text(&name, context)? {
        known if Encoding::named(&known).is_some() => Ok(name),
        other => Err(refuse(format!("the encoding `{other}`"), context)),
    }
}

pub fn content(bytes: &[u8], encoding: &JsValue, context: &mut Context) -> JsResult<JsValue> {
    if encoding.is_undefined() {
        return buffer::new(bytes, context);
    }
    Ok(Encoding::from_argument(encoding, context)?.decode(bytes))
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
