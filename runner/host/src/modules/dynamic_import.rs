//! `import()`, with the microtask hops that Node's loader takes (entry.import-hops).

use boa_engine::{
    Context, JsArgs, JsObject, JsResult, JsValue, Module, builtins::promise::ResolvingFunctions,
    object::builtins::JsPromise,
};

use super::{esm, resolve};
use crate::engine::{
    host,
    js::{self, UNDEFINED},
    queue, refuse,
};

/// Until a new module is linked, or its import has failed.
const HOPS_TO_LINK: u32 = 4;
/// More, for each level of its static imports.
const HOPS_PER_LEVEL: u32 = 2;
/// From the reaction to a module's evaluation until the promise of `import()` settles.
const HOPS_TO_SETTLE: u32 = 4;

pub fn import(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    if !args.get_or_undefined(1).is_undefined() {
        return Err(refuse("import attributes", context));
    }
    let (promise, settle) = JsPromise::new_pending(context);
    match prepare(args.get_or_undefined(0), context) {
        Ok((module, linked)) => queue::microtask(context, move |context| {
            let evaluate = js::closure((module.clone(), settle.clone()), evaluate, context);
            linked.then(Some(evaluate), None, context).map(drop)
        })?,
        Err(error) => {
            let reject =
                queue::calling(settle.reject.clone().into(), &[error.into_opaque(context)?]);
            queue::after_hops(HOPS_TO_LINK, context, reject)?;
        }
    }
    Ok(promise.into())
}

/// Loads the module, and returns it with the promise that lets it be evaluated.
fn prepare(specifier: &JsValue, context: &mut Context) -> JsResult<(Module, JsPromise)> {
    let host = host(context);
    let referrer =
        host.location(context).map_or_else(|| host.script.path().to_owned(), |at| at.path);
    let resolved = resolve::for_import(&js::text(specifier, context)?, &referrer, context)?;
    let module = esm::load(&resolved, context)?;
    if let Some(linked) = host.modules.borrow().linked.get(&module) {
        return Ok((module, linked.clone()));
    }
    let levels = esm::link(&module, context)?;
    let (linked, settle) = JsPromise::new_pending(context);
    host.modules.borrow_mut().linked.insert(module.clone(), linked.clone());
    let announce = queue::calling(settle.resolve.clone().into(), &[]);
    queue::after_hops(HOPS_TO_LINK + HOPS_PER_LEVEL * levels, context, announce)?;
    Ok((module, linked))
}

fn evaluate(
    _: &JsValue,
    _: &[JsValue],
    (module, settle): &(Module, ResolvingFunctions),
    context: &mut Context,
) -> JsResult<JsValue> {
    let evaluated = module.evaluate(context)?;
    let namespace = Some(module.namespace(context).into());
    let resolve = js::closure((settle.resolve.clone().into(), namespace), settle_later, context);
    let reject = js::closure((settle.reject.clone().into(), None), settle_later, context);
    evaluated.then(Some(resolve), Some(reject), context).map(|_| UNDEFINED)
}

fn settle_later(
    _: &JsValue,
    args: &[JsValue],
    (settle, value): &(JsObject, Option<JsValue>),
    context: &mut Context,
) -> JsResult<JsValue> {
    let value = value.as_ref().unwrap_or(args.get_or_undefined(0));
    let call = queue::calling(settle.clone(), std::slice::from_ref(value));
    queue::after_hops(HOPS_TO_SETTLE, context, call).map(|()| UNDEFINED)
}
