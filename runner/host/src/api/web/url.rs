//! `URL` and the `url` module, as far as scripts need them to name files.

use boa_engine::{
    Context, JsArgs, JsData, JsObject, JsResult, JsValue,
    gc::{Finalize, Trace},
};
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use crate::{
    api::{
        class::{Class, Parent},
        errors, path,
        surface::{
            Member::{Accessor, Function, Value},
            Surface,
        },
    },
    engine::{js, refuse},
};

const SCHEME: &str = "file://";
const ESCAPED: &AsciiSet = &CONTROLS.add(b' ');

/// A `file:` URL with no host, query or fragment.
#[derive(Trace, Finalize, JsData)]
struct FileUrl {
    pathname: String,
}

pub static MODULE: Surface = Surface {
    name: "url",
    members: &[
        ("URL", Value(|context| URL.value(context))),
        ("fileURLToPath", Function(file_url_to_path, 1)),
        ("pathToFileURL", Function(path_to_file_url, 2)),
    ],
};

pub static URL: Class = Class {
    statics: Surface { name: "URL", members: &[] },
    methods: Surface {
        name: "URL.prototype",
        members: &[
            ("href", Accessor(href, Some(change))),
            (
                "pathname",
                Accessor(
                    |this, _, context| Ok(js::string(&pathname(this, context)?)),
                    Some(change),
                ),
            ),
            ("protocol", Accessor(|_, _, _| Ok(js::string("file:")), Some(change))),
            ("toString", Function(href, 0)),
            ("toJSON", Function(href, 0)),
        ],
    },
    parent: Parent::None,
    length: 1,
    construct: |prototype, args, context| {
        errors::require_arguments(&["url"], args, context)?;
        let input = js::text(&args[0], context)?;
        let base =
            args.get(1).filter(|base| !base.is_undefined()).map(|base| js::text(base, context));
        match parse(&input, base.transpose()?.as_deref()) {
            Some(pathname) => Ok(JsObject::from_proto_and_data(prototype, FileUrl { pathname })),
            None => Err(refuse("a URL that is not a plain file: URL", context)),
        }
    },
};

/// `None` wherever the URL standard has more to say than the rules for paths.
fn parse(input: &str, base: Option<&str>) -> Option<String> {
    let base = match base {
        Some(base) => Some(parse(base, None)?),
        None => None,
    };
    let joined = match input.strip_prefix(SCHEME) {
        Some(path) => path.to_owned(),
        None if input.is_empty() => base?,
        None if input.starts_with('/') => base.map(|_| input.to_owned())?,
        None => format!("{}/{input}", base?.rsplit_once('/')?.0),
    };
    let is_plain = |c: char| !c.is_ascii() || c.is_alphanumeric() || "/.-_%@+,=() ".contains(c);
    let is_special =
        joined.contains("//") || joined.to_lowercase().contains("%2e") || input.trim() != input;
    if is_special || !joined.starts_with('/') || !joined.chars().all(is_plain) {
        return None;
    }
    let slash = if joined.ends_with("/.") || joined.ends_with("/..") { "/" } else { "" };
    Some(utf8_percent_encode(&path::normalize(&(joined + slash)), ESCAPED).to_string())
}

fn pathname(this: &JsValue, context: &mut Context) -> JsResult<String> {
    URL.with(this, context, |it: &mut FileUrl| it.pathname.clone())
}

fn href(this: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    Ok(js::string(&format!("{SCHEME}{}", pathname(this, context)?)))
}

fn change(_: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    Err(refuse("changing a URL", context))
}

pub fn is_url(value: &JsValue) -> bool {
    value.as_object().is_some_and(|object| object.is::<FileUrl>())
}

/// The path that a `URL` names.
pub fn to_path(url: &JsValue, context: &mut Context) -> JsResult<String> {
    let encoded = pathname(url, context)?;
    let escapes_are_plain = encoded.split('%').skip(1).all(|rest| {
        let code = rest.get(..2).filter(|digits| digits.bytes().all(|it| it.is_ascii_hexdigit()));
        code.is_some_and(|code| code != "00" && !code.eq_ignore_ascii_case("2f"))
    });
    match percent_decode_str(&encoded).decode_utf8() {
        Ok(path) if escapes_are_plain => Ok(path.into_owned()),
        _ => Err(refuse("a file: URL with a malformed or forbidden escape", context)),
    }
}

fn file_url_to_path(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let [url, options] = js::arguments(args);
    errors::known_options("URL", &options, &[], context)?;
    if !url.is_string() && !is_url(&url) {
        return Err(errors::invalid_type(
            "path",
            "of type string or an instance of URL",
            &url,
            context,
        ));
    }
    Ok(js::string(&to_path(&URL.create(&[url], context)?.into(), context)?))
}

fn path_to_file_url(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    errors::known_options("URL", args.get_or_undefined(1), &[], context)?;
    let given = path::text("path", args.get_or_undefined(0), context)?;
    let slash = if given.ends_with('/') { "/" } else { "" };
    let absolute = path::normalize(&(path::absolute(&given, context)? + slash));
    let href = format!("{SCHEME}{}", absolute.replace('%', "%25"));
    URL.create(&[js::string(&href)], context).map(JsValue::from)
}
