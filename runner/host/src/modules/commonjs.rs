//! CommonJS modules and `require`.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use boa_engine::{
    Context, JsArgs, JsNativeError, JsObject, JsResult, JsValue, Script,
    builtins::promise::PromiseState,
};

use super::{
    esm,
    resolve::{self, Resolved},
    source::{Kind, SourceFile},
};
use crate::{
    api::{
        builtins, errors,
        surface::{Member::Function, Surface},
    },
    engine::{host, js, refuse},
};

pub static MODULE: Surface =
    Surface { name: "module", members: &[("createRequire", Function(create_require, 1))] };

static MODULE_OBJECT: Surface = Surface { name: "Module", members: &[] };
static REQUIRE: Surface = Surface { name: "require", members: &[] };

pub fn run_main(file: &Arc<SourceFile>, context: &mut Context) -> JsResult<()> {
    run(&compile(file, context)?, &file.path, context).map(drop)
}

fn compile(file: &Arc<SourceFile>, context: &mut Context) -> JsResult<JsObject> {
    let script = file
        .compile(Kind::CommonJs, context, |source, context| Script::parse(source, None, context))?;
    script.evaluate(context)?.to_object(context)
}

fn register(path: &Path, exports: JsValue, context: &mut Context) -> JsResult<JsObject> {
    let host = host(context);
    let filename = js::string(&path.to_string_lossy());
    let id = if path == host.script.path() { js::string(".") } else { filename.clone() };
    let fields =
        [("id", id), ("exports", exports), ("filename", filename), ("loaded", false.into())];
    let module = MODULE_OBJECT.guard(js::object(&fields, context), context)?;
    host.modules.borrow_mut().commonjs.insert(path.to_owned(), module.clone());
    Ok(module)
}

fn run(wrapper: &JsObject, path: &Path, context: &mut Context) -> JsResult<JsObject> {
    let exports = JsValue::from(js::object(&[], context));
    let module = register(path, exports.clone(), context)?;
    let [filename, dirname] =
        [path, path.parent().unwrap_or(path)].map(|path| js::string(&path.to_string_lossy()));
    let args = [
        exports.clone(),
        require_function(path, context)?,
        module.clone().into(),
        filename,
        dirname,
    ];
    wrapper.call(&exports, &args, context).inspect_err(|_| {
        host(context).modules.borrow_mut().commonjs.remove(path);
    })?;
    module.set(js::key("loaded"), true, true, context)?;
    Ok(module)
}

fn create_require(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let name = js::text(args.get_or_undefined(0), context)?;
    let path = if name.starts_with("file://") { resolve::url_path(&name) } else { name.into() };
    require_function(&path, context)
}

fn require_function(referrer: &Path, context: &mut Context) -> JsResult<JsValue> {
    let require = js::closure(
        referrer.to_owned(),
        |_, args, referrer: &PathBuf, context| {
            let specifier = args.get_or_undefined(0);
            if !specifier.is_string() {
                return Err(errors::invalid_type("id", "of type string", specifier, context));
            }
            match resolve::for_require(&js::text(specifier, context)?, referrer, context)? {
                Resolved::Builtin(name) => {
                    Ok(builtins::find(&name, context)?.exports(context)?.into())
                }
                Resolved::File(path, _) => require_file(&path, context),
                Resolved::Data(_) => Err(refuse("requiring a data: URL", context)),
            }
        },
        context,
    );
    let host = host(context);
    let main = host.modules.borrow().commonjs.get(host.script.path()).cloned();
    js::put(&require, js::key("main"), main.map(JsValue::from).unwrap_or_default());
    Ok(REQUIRE.guard(require.into(), context)?.into())
}

pub fn require_file(path: &Path, context: &mut Context) -> JsResult<JsValue> {
    let cached = host(context).modules.borrow().commonjs.get(path).cloned();
    let module = match cached {
        Some(module) => module,
        None => {
            let file = resolve::read(path, context)?;
            match resolve::kind_of(&file, context)? {
                Kind::CommonJs => run(&compile(&file, context)?, path, context)?,
                Kind::Module => register(path, require_module(path, context)?, context)?,
                Kind::Json => {
                    let json = JsValue::from(context.intrinsics().objects().json());
                    register(
                        path,
                        js::invoke(&json, "parse", &[js::string(&file.text())], context)?,
                        context,
                    )?
                }
            }
        }
    };
    module.get(js::key("exports"), context)
}

/// entry.require-esm
fn require_module(path: &Path, context: &mut Context) -> JsResult<JsValue> {
    let module = esm::load(&Resolved::File(path.to_owned(), String::new()), context)?;
    esm::link(&module, context)?;
    if esm::graph_awaits(&module, context)? {
        let message =
            "require() cannot be used on an ESM graph with top-level await. Use import() instead.";
        return Err(errors::throw(
            JsNativeError::error(),
            "ERR_REQUIRE_ASYNC_MODULE",
            message,
            context,
        ));
    }
    let evaluated = module.evaluate(context)?;
    host(context).rejections.borrow_mut().handled(&evaluated.clone().into());
    match evaluated.state() {
        PromiseState::Fulfilled(_) => Ok(module.namespace(context).into()),
        PromiseState::Rejected(error) => Err(boa_engine::JsError::from_opaque(error)),
        PromiseState::Pending => Err(refuse("requiring an ES module in a cycle", context)),
    }
}
