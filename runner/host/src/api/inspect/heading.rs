//! What stands before an object's entries: its class, its size, a function's name.

use boa_engine::{
    Context, JsObject, JsResult, JsSymbol, JsValue,
    builtins::function::OrdinaryFunction,
    object::builtins::{JsDate, JsRegExp},
};

use super::{Options, primitives};
use crate::{
    api::{
        kind::{self, Kind},
        release::release,
    },
    engine::js,
};

#[derive(Default)]
pub struct Heading {
    /// All there is to show of an object without entries, such as `[Function: f]`.
    pub base: String,
    /// Stands right before the bracket, such as `Map(2) `.
    pub prefix: String,
    /// Replaces an object that lies too deep.
    pub abbreviation: String,
    pub is_list: bool,
    /// It has entries other than its properties.
    pub has_contents: bool,
}

impl Heading {
    pub fn brackets(&self) -> (char, char) {
        if self.is_list { ('[', ']') } else { ('{', '}') }
    }

    pub fn alone(self) -> String {
        let (open, close) = self.brackets();
        if self.base.is_empty() { format!("{}{open}{close}", self.prefix) } else { self.base }
    }
}

/// `None` where Node's text depends on what only V8 knows.
pub fn of(
    object: &JsObject,
    kind: Kind,
    options: &Options,
    indent: usize,
    context: &mut Context,
) -> JsResult<Option<Heading>> {
    let Some(tag) = tag_of(object, context)? else { return Ok(None) };
    let Some(class) = class_of(object, context)? else {
        let name = "[Object: null prototype]";
        let heading =
            Heading { prefix: format!("{name} "), abbreviation: name.into(), ..Heading::default() };
        return Ok((kind == Kind::Plain && tag.is_empty() && object.prototype().is_none())
            .then_some(heading));
    };
    let suffix =
        if shows_tag(&class, &tag, context)? { format!(" [{tag}]") } else { String::new() };
    let name = format!("{class}{suffix}");
    let prefix_unless =
        |usual: &str| if name == usual { String::new() } else { format!("{name} ") };
    let mut heading = Heading { abbreviation: format!("[{name}]"), ..Heading::default() };
    match kind {
        Kind::Array | Kind::TypedArray | Kind::Map | Kind::Set => {
            if !object.has_property(JsSymbol::iterator(), context)? {
                return Ok(None);
            }
            heading.is_list = matches!(kind, Kind::Array | Kind::TypedArray);
            let size =
                object.get(js::key(if heading.is_list { "length" } else { "size" }), context)?;
            heading.has_contents = size.to_boolean();
            if class != "Array" || !tag.is_empty() {
                heading.prefix = format!("{class}({}){suffix} ", js::text(&size, context)?);
            }
        }
        Kind::Function => {
            let Some(base) = function(object, &class, &tag, context)? else { return Ok(None) };
            heading.base = base;
        }
        Kind::Plain | Kind::Generator => heading.prefix = prefix_unless("Object"),
        // These are the prototypes of built-in classes, or objects that have been given one.
        _ if class == "Object" => return Ok(None),
        Kind::RegExp => {
            let pattern = JsRegExp::from_object(object.clone())?;
            // The engine escapes a slash even if it is escaped already.
            if pattern.source(context)?.contains(r"\\/") {
                return Ok(None);
            }
            heading.base = prefix_unless("RegExp") + &pattern.to_string(context)?;
            heading.abbreviation = heading.base.clone();
        }
        Kind::Date => heading.base = prefix_unless("Date") + &date(object, context)?,
        Kind::Boxed => {
            let inner = kind::unboxed(object).unwrap_or_default();
            if !class.eq_ignore_ascii_case(inner.type_of()) || !suffix.is_empty() {
                return Ok(None);
            }
            heading.base = format!("[{class}: {}]", primitives::show(&inner, options, indent));
        }
        _ => (heading.prefix, heading.has_contents) = (format!("{name} "), true),
    }
    Ok(Some(heading))
}

/// The name of the nearest named constructor of which the object is an instance.
fn class_of(object: &JsObject, context: &mut Context) -> JsResult<Option<String>> {
    for holder in std::iter::successors(Some(object.clone()), JsObject::prototype) {
        let property = kind::own(&holder, &js::key("constructor"));
        let class = property.and_then(|it| it.value().cloned()).filter(JsValue::is_callable);
        let Some(class) = class else { continue };
        let name = js::text(&js::get(&class, "name", context)?, context)?;
        let can_have_instances = js::get(&class, "prototype", context)?.is_object();
        if !name.is_empty()
            && can_have_instances
            && JsValue::from(object.clone()).instance_of(&class, context)?
        {
            return Ok(Some(name));
        }
    }
    Ok(None)
}

/// The object's `Symbol.toStringTag`, unless that is shown among its properties.
fn tag_of(object: &JsObject, context: &mut Context) -> JsResult<Option<String>> {
    let key = JsSymbol::to_string_tag().into();
    let is_listed = kind::own(object, &key).is_some_and(|it| it.expect_enumerable());
    let tag = match object.get(key, context) {
        Ok(tag) => tag.as_string().filter(|_| !is_listed),
        Err(error) => error.into_opaque(context).map(|_| None)?,
    };
    let tag = tag.map(|tag| tag.to_std_string_lossy()).unwrap_or_default();
    Ok((!tag.contains('.')).then_some(tag))
}

fn shows_tag(class: &str, tag: &str, context: &Context) -> JsResult<bool> {
    if tag.is_empty() || class == tag {
        return Ok(false);
    }
    let ends_word = |(_, rest): (&str, &str)| rest.chars().next().is_none_or(char::is_uppercase);
    Ok(!(class.split_once(tag).is_some_and(ends_word) && release(context)?.class_name_hides_tag))
}

fn date(object: &JsObject, context: &mut Context) -> JsResult<String> {
    if kind::time_of(object, context)?.as_number().is_some_and(f64::is_nan) {
        return Ok("Invalid Date".into());
    }
    js::text(&JsDate::from_object(object.clone())?.to_iso_string(context)?, context)
}

fn function(
    object: &JsObject,
    class: &str,
    tag: &str,
    context: &mut Context,
) -> JsResult<Option<String>> {
    let Some(name) = object.get(js::key("name"), context)?.as_string() else { return Ok(None) };
    let name = name.to_std_string_lossy();
    let is_written = object.is::<OrdinaryFunction>();
    if !(class.ends_with("Function") && (tag.is_empty() || tag == class)) {
        return Ok(None);
    }
    if is_written && is_class(object, context)? {
        let parent =
            js::get(&object.prototype().map(JsValue::from).unwrap_or_default(), "name", context)?;
        let extends = if parent.to_boolean() {
            format!(" extends {}", js::text(&parent, context)?)
        } else {
            String::new()
        };
        let name = if name.is_empty() { "(anonymous)" } else { &name };
        return Ok((class == "Function").then(|| format!("[class {name}{extends}]")));
    }
    let name = if name.is_empty() { " (anonymous)".into() } else { format!(": {name}") };
    Ok(match class {
        "Function" => Some(format!("[Function{name}]")),
        "AsyncFunction" | "GeneratorFunction" | "AsyncGeneratorFunction" if is_written => {
            Some(format!("[{class}{name}]"))
        }
        _ => Some(format!("[Function{name}] {class}")),
    })
}

/// A class's `prototype` is read-only, and so is that of a frozen function.
fn is_class(function: &JsObject, context: &mut Context) -> JsResult<bool> {
    let prototype = kind::own(function, &js::key("prototype"));
    if prototype.is_none_or(|it| it.writable() != Some(false)) {
        return Ok(false);
    }
    if function.is_extensible(context)? {
        return Ok(true);
    }
    let functions = context.intrinsics().constructors().function().prototype();
    let to_string = functions.get(js::key("toString"), context)?.to_object(context)?;
    let source = js::text(&to_string.call(&function.clone().into(), &[], context)?, context)?;
    // The engine keeps no source text for a class.
    Ok(!source.starts_with("function") || source.contains("[native code]"))
}
