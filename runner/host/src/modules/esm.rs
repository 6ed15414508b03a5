//! ES modules: loading them for the engine, and linking their graphs.

use std::{
    cell::RefCell,
    path::{Path, PathBuf},
    pin::pin,
    rc::Rc,
    sync::Arc,
    task::{self, Poll, Waker},
};

use boa_engine::{
    Context, JsError, JsObject, JsResult, JsString, JsValue, Module,
    builtins::promise::PromiseState,
    module::{ModuleLoader, ModuleRequest, Referrer, SyntheticModuleInitializer},
    object::builtins::JsPromise,
};
use rustc_hash::FxHashSet;

use super::{
    commonjs,
    resolve::{self, Resolved},
    source::{Kind, SourceFile},
};
use crate::{
    api::{builtins, names, surface},
    engine::{
        host,
        js::{self, UNDEFINED},
        refuse,
    },
};

pub struct Loader;

impl ModuleLoader for Loader {
    async fn load_imported_module(
        self: Rc<Self>,
        referrer: Referrer,
        request: ModuleRequest,
        context: &RefCell<&mut Context>,
    ) -> JsResult<Module> {
        let context = &mut **context.borrow_mut();
        let Referrer::Module(importer) = referrer else {
            return Err(refuse("import() in evaluated code", context));
        };
        let specifier = request.specifier().to_std_string_lossy();
        let (host, path) = (host(context), importer.path().unwrap_or(Path::new("")));
        let source = host.modules.borrow().sources[&importer].clone();
        host.set_location(source.line_of(&specifier));
        if !request.attributes().is_empty() {
            return Err(refuse("import attributes", context));
        }
        let resolved = resolve::for_import(&specifier, path, context)?;
        refuse_missing_values(&source, &specifier, &resolved, context)?;
        let module = load(&resolved, context)?;
        host.modules.borrow_mut().imports.entry(importer).or_default().push(module.clone());
        Ok(module)
    }

    fn init_import_meta(self: Rc<Self>, meta: &JsObject, module: &Module, context: &mut Context) {
        let host = host(context);
        let modules = host.modules.borrow();
        if let Some(path) = module.path().filter(|path| path.is_absolute()) {
            for (name, path) in [("dirname", path.parent().unwrap_or(path)), ("filename", path)] {
                js::put(meta, js::key(name), js::string(&path.to_string_lossy()));
            }
        }
        js::put(meta, js::key("main"), module.path() == Some(host.script.path()));
        surface::forbid(meta, "resolve", "import.meta.resolve".into(), context);
        if let Some((url, _)) = modules.records.iter().find(|(_, record)| *record == module) {
            js::put(meta, js::key("url"), js::string(url));
        }
    }
}

/// A placeholder can stand for a missing function, but would be taken for a missing value.
fn refuse_missing_values(
    importer: &SourceFile,
    specifier: &str,
    resolved: &Resolved,
    context: &mut Context,
) -> JsResult<()> {
    let imports = &importer.prepare(Kind::Module, context)?.named_imports;
    let mut wanted = imports.iter().filter(|(from, name)| from == specifier && name != "default");
    let feature = match resolved {
        Resolved::Builtin(name) => {
            let surface = builtins::find(name, context)?.surface;
            let is_value = |wanted| {
                names::of(surface.name).any(|name| name.text == wanted && !name.is_function)
            };
            let missing = wanted.find(|(_, name)| surface.member(name).is_none() && is_value(name));
            missing.map(|(_, name)| surface.feature(name))
        }
        Resolved::File(path, _) if path.extension().is_some_and(|extension| extension == "cjs") => {
            wanted.next().map(|_| "a named import from a CommonJS module".into())
        }
        _ => None,
    };
    feature.map_or(Ok(()), |feature| Err(refuse(feature, context)))
}

pub fn load_main(file: &Arc<SourceFile>, context: &mut Context) -> JsResult<Module> {
    let module = parse(file.clone(), context)?;
    host(context)
        .modules
        .borrow_mut()
        .records
        .insert(resolve::file_url(&file.path), module.clone());
    Ok(module)
}

/// The one module for what was resolved. What it imports is loaded by [`link`].
pub fn load(resolved: &Resolved, context: &mut Context) -> JsResult<Module> {
    let url = match resolved {
        Resolved::Builtin(name) => format!("node:{name}"),
        Resolved::File(path, suffix) => resolve::file_url(path) + suffix,
        Resolved::Data(url) => url.clone(),
    };
    if let Some(module) = host(context).modules.borrow().records.get(&url) {
        return Ok(module.clone());
    }
    let module = match resolved {
        Resolved::Builtin(name) => builtin(name, context)?,
        Resolved::Data(url) => parse(data_source(url, context)?, context)?,
        Resolved::File(path, _) => {
            let file = resolve::read(path, context)?;
            match resolve::kind_of(&file, context)? {
                Kind::Module => parse(file, context)?,
                Kind::CommonJs => wrap_commonjs(path.clone(), context),
                Kind::Json => return Err(refuse("importing JSON", context)),
            }
        }
    };
    host(context).modules.borrow_mut().records.insert(url, module.clone());
    Ok(module)
}

fn parse(file: Arc<SourceFile>, context: &mut Context) -> JsResult<Module> {
    let module = file
        .compile(Kind::Module, context, |source, context| Module::parse(source, None, context))?;
    host(context).modules.borrow_mut().sources.insert(module.clone(), file);
    Ok(module)
}

fn data_source(url: &str, context: &Context) -> JsResult<Arc<SourceFile>> {
    let parsed = data_url::DataUrl::process(url).ok();
    let script = parsed.filter(|parsed| parsed.mime_type().subtype == "javascript");
    match script.and_then(|script| script.decode_to_vec().ok()) {
        Some((bytes, _)) => Ok(Arc::new(SourceFile::new("data: URL".into(), bytes.into()))),
        None => Err(refuse("a data: URL that is not JavaScript", context)),
    }
}

fn builtin(name: &str, context: &mut Context) -> JsResult<Module> {
    let builtin = builtins::find(name, context)?;
    let (surface, object) = (builtin.surface, builtin.exports(context)?);
    let mut exports = vec![(JsString::from("default"), JsValue::from(object.clone()))];
    for name in names::of(surface.name) {
        let value = match surface.member(name.text) {
            Some(_) => object.get(js::key(name.text), context)?,
            None => surface::placeholder(&surface.feature(name.text), context)?.into(),
        };
        exports.push((name.text.into(), value));
    }
    let names = Vec::from_iter(exports.iter().map(|(name, _)| name.clone()));
    let set_exports = SyntheticModuleInitializer::from_copy_closure_with_captures(
        |module, exports, _| {
            exports.iter().try_for_each(|(name, value)| module.set_export(name, value.clone()))
        },
        exports,
    );
    Ok(Module::synthetic(&names, set_exports, None, None, context))
}

fn wrap_commonjs(path: PathBuf, context: &mut Context) -> Module {
    let run = SyntheticModuleInitializer::from_copy_closure_with_captures(
        |module, path: &PathBuf, context| {
            module.set_export(&"default".into(), commonjs::require_file(path, context)?)
        },
        path,
    );
    Module::synthetic(&["default".into()], run, None, None, context)
}

/// Loads and links all that `module` imports. Returns how many levels of imports were new.
pub fn link(module: &Module, context: &mut Context) -> JsResult<u32> {
    let host = host(context);
    host.modules.borrow_mut().is_loading = true;
    let loaded = module.load(context);
    let mut levels = 0;
    let finished = loop {
        let jobs = std::mem::take(&mut host.modules.borrow_mut().load_jobs);
        if jobs.is_empty() {
            break Ok(());
        }
        levels += 1;
        let context = RefCell::new(&mut *context);
        let outcome = jobs.into_iter().try_for_each(|job| {
            match pin!(job.call(&context)).poll(&mut task::Context::from_waker(Waker::noop())) {
                Poll::Ready(result) => result.map(drop),
                Poll::Pending => unreachable!("the loader never waits"),
            }
        });
        if outcome.is_err() {
            break outcome;
        }
    };
    host.modules.borrow_mut().is_loading = false;
    finished?;
    if let PromiseState::Rejected(error) = loaded.state() {
        host.rejections.borrow_mut().handled(&loaded.into());
        return Err(JsError::from_opaque(error));
    }
    module.link(context)?;
    let ready = JsPromise::resolve(UNDEFINED, context)?;
    for linked in graph(module, context) {
        host.modules.borrow_mut().linked.entry(linked).or_insert_with(|| ready.clone());
    }
    Ok(levels)
}

/// `module` and all that it imports, directly or not.
fn graph(module: &Module, context: &Context) -> FxHashSet<Module> {
    let (host, mut found, mut next) = (host(context), FxHashSet::default(), vec![module.clone()]);
    while let Some(module) = next.pop() {
        if found.insert(module.clone()) {
            next.extend(host.modules.borrow().imports.get(&module).into_iter().flatten().cloned());
        }
    }
    found
}

/// Whether any module of the graph has a top-level `await`.
pub fn graph_awaits(module: &Module, context: &Context) -> JsResult<bool> {
    for module in graph(module, context) {
        let source = host(context).modules.borrow().sources.get(&module).cloned();
        if let Some(source) = source
            && source.prepare(Kind::Module, context)?.awaits
        {
            return Ok(true);
        }
    }
    Ok(false)
}
