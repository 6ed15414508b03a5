//! The listeners that `events.once` and `events.on` add, so that they can be removed together.

use boa_engine::{
    Context, JsObject, JsResult, JsValue,
    gc::{Finalize, Gc, GcRefCell, Trace},
};

use crate::{
    api::{cancellation, errors, web::target},
    engine::js,
};

#[derive(Clone, Trace, Finalize)]
pub struct Subscription {
    /// An `EventEmitter` or an `EventTarget`.
    pub source: JsValue,
    listeners: Gc<GcRefCell<Vec<(JsValue, JsValue)>>>,
    abort: Gc<GcRefCell<Option<(JsValue, JsObject)>>>,
}

impl Subscription {
    pub fn new(source: JsValue) -> Self {
        Self { source, listeners: Gc::default(), abort: Gc::default() }
    }

    pub fn is_emitter(&self, context: &mut Context) -> JsResult<bool> {
        Ok(js::get(&self.source, "on", context)?.is_callable())
    }

    pub fn add(
        &self,
        event: JsValue,
        listener: JsValue,
        once: bool,
        context: &mut Context,
    ) -> JsResult<()> {
        let args = [event.clone(), listener.clone()];
        if self.is_emitter(context)? {
            js::invoke(&self.source, if once { "once" } else { "on" }, &args, context)?;
        } else if once && target::is_target(&self.source) {
            target::listen_once(&self.source, &event, &listener, context)?;
        } else if js::get(&self.source, "addEventListener", context)?.is_callable() {
            js::invoke(&self.source, "addEventListener", &args, context)?;
        } else {
            let expected = "an instance of EventEmitter";
            return Err(errors::invalid_type("emitter", expected, &self.source, context));
        }
        self.listeners.borrow_mut().push((event, listener));
        Ok(())
    }

    pub fn add_abort(
        &self,
        signal: JsValue,
        listener: JsObject,
        context: &mut Context,
    ) -> JsResult<()> {
        cancellation::listen(&signal, &listener, true, context)?;
        *self.abort.borrow_mut() = Some((signal, listener));
        Ok(())
    }

    /// Makes `end` remove the listeners from last to first.
    pub fn reverse(&self) {
        self.listeners.borrow_mut().reverse();
    }

    pub fn end(&self, context: &mut Context) -> JsResult<()> {
        let abort = self.abort.borrow_mut().take();
        if let Some((signal, listener)) = abort {
            cancellation::unlisten(&signal, &listener, context)?;
        }
        let is_emitter = js::get(&self.source, "removeListener", context)?.is_callable();
        let remove = if is_emitter { "removeListener" } else { "removeEventListener" };
        let listeners = std::mem::take(&mut *self.listeners.borrow_mut());
        listeners.into_iter().try_for_each(|(event, listener)| {
            js::invoke(&self.source, remove, &[event, listener], context).map(drop)
        })
    }
}
