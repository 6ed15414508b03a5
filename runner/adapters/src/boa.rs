//! boa_runtime: Boa's own timers and console, on its default job executor.

use std::{cell::RefCell, rc::Rc};

use boa_engine::{
    Context, JsError, JsNativeError, JsResult, Module, Source,
    builtins::promise::PromiseState,
    module::{ModuleLoader, ModuleRequest, Referrer},
};
use boa_gc::{Finalize, Trace};
use boa_runtime::{ConsoleState, Logger, extensions::ConsoleExtension};
use tickorder::{
    subject::{Attempt, Ending, Runtime, RuntimeError},
    suite::{Case, Feature},
};

use crate::Mapping;

pub const MAPPING: Mapping = &[
    ("the loop", "`Context::run_jobs`, on the default `SimpleJobExecutor`"),
    ("globals", "`boa_runtime::register`, without optional features; any other is unsupported"),
    ("methods of timers", "unsupported: a timer is a number"),
    ("a `.cjs` file", "`Context::eval`"),
    ("an `.mjs` file", "`Module::load_link_evaluate`; imports are unsupported"),
    ("an uncaught error", "exit code 1"),
];

/// Boa's timers are plain numbers, as on the web.
const TIMER_METHODS: [&str; 5] = [".close(", ".hasRef(", ".ref(", ".refresh(", ".unref("];

pub struct Boa;

impl Runtime for Boa {
    fn name(&self) -> String {
        "boa_runtime".into()
    }

    fn run(&self, case: &Case) -> Result<Attempt, RuntimeError> {
        let record = Record::default();
        let mut context = context(&record).map_err(|it| RuntimeError::Other(it.to_string()))?;
        if let Some(feature) = case.features().iter().find(|it| lacks(it, &mut context)) {
            return Ok(Attempt::unsupported(format!("needs {feature}")));
        }
        if TIMER_METHODS.iter().any(|call| case.source().contains(call)) {
            return Ok(Attempt::unsupported("needs timers with methods"));
        }
        let result = evaluate(case, &mut context);
        let mut attempt = record.0.borrow().clone();
        if let (Err(error), Ending::Exited(_)) = (result, &attempt.ending) {
            attempt.ending = Ending::Exited(1);
            attempt.stderr += &error.to_string();
        }
        Ok(attempt)
    }
}

fn context(record: &Record) -> JsResult<Context> {
    // The host turns on the engine's instruction counter, which starts at zero.
    let builder = Context::builder().instructions_remaining(usize::MAX);
    let mut context = builder.module_loader(Rc::new(record.clone())).build()?;
    boa_runtime::register(ConsoleExtension(record.clone()), None, &mut context)?;
    Ok(context)
}

fn lacks(feature: &Feature, context: &mut Context) -> bool {
    match feature {
        Feature::Global(path) => {
            context.eval(Source::from_bytes(path)).ok().is_none_or(|value| value.is_undefined())
        }
        Feature::Module(_) => true,
        Feature::EsModules => false,
    }
}

fn evaluate(case: &Case, context: &mut Context) -> JsResult<()> {
    let source = Source::from_bytes(case.source());
    if !case.features().contains(&Feature::EsModules) {
        context.eval(source)?;
        return context.run_jobs();
    }
    let evaluation = Module::parse(source, None, context)?.load_link_evaluate(context);
    context.run_jobs()?;
    match evaluation.state() {
        PromiseState::Rejected(error) => Err(JsError::from_opaque(error)),
        _ => Ok(()),
    }
}

/// The run so far.
#[derive(Clone, Debug, Trace, Finalize)]
struct Record(#[unsafe_ignore_trace] Rc<RefCell<Attempt>>);

impl Default for Record {
    fn default() -> Self {
        Self(Rc::new(RefCell::new(Attempt::exited("", 0))))
    }
}

impl Logger for Record {
    fn log(&self, line: String, _: &ConsoleState, _: &mut Context) -> JsResult<()> {
        self.0.borrow_mut().stdout += &(line + "\n");
        Ok(())
    }

    fn info(&self, line: String, state: &ConsoleState, context: &mut Context) -> JsResult<()> {
        self.log(line, state, context)
    }

    fn warn(&self, line: String, state: &ConsoleState, context: &mut Context) -> JsResult<()> {
        self.error(line, state, context)
    }

    fn error(&self, line: String, _: &ConsoleState, _: &mut Context) -> JsResult<()> {
        self.0.borrow_mut().stderr += &(line + "\n");
        Ok(())
    }
}

impl ModuleLoader for Record {
    async fn load_imported_module(
        self: Rc<Self>,
        _: Referrer,
        _: ModuleRequest,
        _: &RefCell<&mut Context>,
    ) -> JsResult<Module> {
        self.0.borrow_mut().ending = Ending::Unsupported("needs imports".into());
        Err(JsNativeError::typ().with_message("imports are unsupported").into())
    }
}
