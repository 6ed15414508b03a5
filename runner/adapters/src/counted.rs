//! Liveness for crates that have no notion of it, and run until they are told to stop.
//!
//! This only counts what is outstanding. It has no queue, so every order is the crate's own.

use std::{
    cell::RefCell,
    collections::{HashMap, HashSet},
    rc::Rc,
    time::Duration,
};

use tickorder::event_loop::{
    Callback, EventLoop, Flow, Handle, Program, Queued, Timer, Unsupported, Work,
};

/// Takes back something that was scheduled, even while it runs.
pub type Cancel = Box<dyn FnOnce()>;

/// What a crate offers.
pub trait Primitives: 'static {
    fn after(&self, delay: Duration, call: impl Fn() + 'static) -> Cancel;

    fn every(&self, period: Duration, call: impl Fn() + 'static) -> Cancel;

    fn soon(&self, call: impl Fn() + 'static) -> Cancel;

    /// Sends an empty job to the pool, `trips` times in a row.
    fn after_pool(&self, _trips: u32, _call: impl Fn() + 'static) -> Queued {
        Err(Unsupported("a thread pool"))
    }

    /// Dispatches until [`stop`](Self::stop) is called.
    fn run(&self);

    fn stop(&self);
}

#[derive(Default)]
struct Outstanding {
    scheduled: HashMap<Handle, Cancel>,
    intervals: HashSet<Handle>,
    unreferenced: HashSet<Handle>,
    jobs: usize,
    has_exited: bool,
}

/// An [`EventLoop`] made of [`Primitives`].
pub struct Counted<P> {
    primitives: Rc<P>,
    outstanding: Rc<RefCell<Outstanding>>,
}

impl<P: Primitives> Counted<P> {
    pub fn new(primitives: P) -> Self {
        Self { primitives: Rc::new(primitives), outstanding: Rc::default() }
    }

    fn share(&self) -> Self {
        Self { primitives: self.primitives.clone(), outstanding: self.outstanding.clone() }
    }

    fn is_alive(&self) -> bool {
        let Outstanding { scheduled, unreferenced, jobs, has_exited, .. } =
            &*self.outstanding.borrow();
        !has_exited && (*jobs > 0 || scheduled.keys().any(|it| !unreferenced.contains(it)))
    }

    fn call(&self, callback: &Callback) {
        if !self.outstanding.borrow().has_exited && callback(&mut self.share()) == Flow::Exit {
            self.outstanding.borrow_mut().has_exited = true;
        }
    }

    /// What the crate is to call: `settle` strikes the work off, and then `callback` runs.
    fn entry<S: Fn(&mut Outstanding)>(
        &self,
        callback: Callback,
        settle: S,
    ) -> impl Fn() + use<P, S> {
        let this = self.share();
        move || {
            settle(&mut this.outstanding.borrow_mut());
            this.call(&callback);
            if !this.is_alive() {
                this.primitives.stop();
            }
        }
    }

    fn once(&self, handle: Handle, callback: Callback) -> impl Fn() + use<P> {
        self.entry(callback, move |outstanding| drop(outstanding.scheduled.remove(&handle)))
    }

    fn note(&self, handle: Handle, cancel: Cancel) -> Queued {
        self.outstanding.borrow_mut().scheduled.insert(handle, cancel);
        Ok(())
    }
}

impl<P: Primitives> EventLoop for Counted<P> {
    fn run(&mut self, program: Program) -> Result<(), Unsupported> {
        self.call(&program.main);
        loop {
            while self.is_alive() {
                self.primitives.run();
            }
            self.call(&program.before_exit);
            if !self.is_alive() {
                return Ok(());
            }
        }
    }

    fn set_timeout(&mut self, Timer { handle, delay, callback }: Timer) -> Queued {
        self.note(handle, self.primitives.after(delay, self.once(handle, callback)))
    }

    fn set_interval(&mut self, Timer { handle, delay, callback }: Timer) -> Queued {
        self.outstanding.borrow_mut().intervals.insert(handle);
        self.note(handle, self.primitives.every(delay, self.entry(callback, |_| {})))
    }

    fn set_immediate(&mut self, handle: Handle, callback: Callback) -> Queued {
        self.note(handle, self.primitives.soon(self.once(handle, callback)))
    }

    fn cancel(&mut self, handle: Handle) -> Queued {
        let cancel = self.outstanding.borrow_mut().scheduled.remove(&handle);
        cancel.into_iter().for_each(|cancel| cancel());
        Ok(())
    }

    fn refresh(&mut self, timer: Timer) -> Queued {
        self.cancel(timer.handle)?;
        let repeats = self.outstanding.borrow().intervals.contains(&timer.handle);
        if repeats { self.set_interval(timer) } else { self.set_timeout(timer) }
    }

    fn set_ref(&mut self, handle: Handle, keeps_alive: bool) -> Queued {
        let unreferenced = &mut self.outstanding.borrow_mut().unreferenced;
        if keeps_alive {
            unreferenced.remove(&handle);
        } else {
            unreferenced.insert(handle);
        }
        Ok(())
    }

    fn submit(&mut self, work: Work, callback: Callback) -> Queued {
        let Work::Pool { trips } = work else { return Err(Unsupported("I/O other than files")) };
        self.primitives.after_pool(trips, self.entry(callback, |it| it.jobs -= 1))?;
        self.outstanding.borrow_mut().jobs += 1;
        Ok(())
    }
}
