//! `import()`, with the microtask hops that Node's loader takes (entry.import-hops).

use boa_engine::{
    Context, JsArgs, JsObject, JsResult, JsValue, Module, NativeFunction,
    builtins::promise::ResolvingFunctions, object::builtins::JsPromise,
};

use super::{esm, graph, packages, resolve};
use crate::api::language::operands;
use crate::engine::{
    host,
    js::{self, UNDEFINED},
    queue,
};

/// Until a new module is linked, or its import has failed.
const HOPS_TO_LINK: u32 = 4;
/// More, for each level of its static imports.
const HOPS_PER_LEVEL: u32 = 2;
/// From the reaction to a module's evaluation until the promise of `import()` settles.
const HOPS_TO_SETTLE: u32 = 4;

pub fn import(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let start = NativeFunction::from_copy_closure_with_captures(
        |_, _, args: &Vec<JsValue>, context| start(args, context),
        args.to_vec(),
    );
    operands::isolated(start, context)
}

fn start(args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (promise, settle) = JsPromise::new_pending(context);
    match prepare(args.get_or_undefined(0), args.get_or_undefined(1), context) {
        Ok((module, linked)) => queue::microtask(context, move |context| {
            let evaluate = js::closure((module.clone(), settle.clone()), evaluate, context);
            let reject = js::closure((settle.reject.clone().into(), None), settle_later, context);
            linked.then(Some(evaluate), Some(reject), context).map(drop)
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
fn prepare(
    specifier: &JsValue,
    options: &JsValue,
    context: &mut Context,
) -> JsResult<(Module, JsPromise)> {
    let host = host(context);
    let referrer =
        host.location(context).map_or_else(|| host.script.path().to_owned(), |at| at.path);
    let resolved = resolve::for_import(&js::text(specifier, context)?, &referrer, context)?;
    esm::check_attributes(&resolved, &attributes(options, context)?, context)?;
    let module = esm::load(&resolved, context)?;
    if let Some(linked) = host.modules.borrow().linked.get(&module) {
        return Ok((module, linked.clone()));
    }
    graph::load(&module, context)?;
    let failure = module.link(context).err().map(|error| error.into_opaque(context)).transpose()?;
    let (linked, settle) = JsPromise::new_pending(context);
    host.modules.borrow_mut().linked.insert(module.clone(), linked.clone());
    let depth = graph::levels(&module, context).len() as u32 - 1;
    let root = module.clone();
    queue::after_hops(
        HOPS_TO_LINK + HOPS_PER_LEVEL * depth,
        context,
        move |context| match &failure {
            Some(error) => {
                settle.reject.call(&UNDEFINED, std::slice::from_ref(error), context).map(drop)
            }
            None => {
                graph::mark_linked(&root, context)?;
                settle.resolve.call(&UNDEFINED, &[], context).map(drop)
            }
        },
    )?;
    Ok((module, linked))
}

fn attributes(options: &JsValue, context: &mut Context) -> JsResult<Vec<[String; 2]>> {
    let given = packages::entries(&js::get(options, "with", context)?, context)?;
    given.into_iter().map(|(key, value)| Ok([key, js::text(&value, context)?])).collect()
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
