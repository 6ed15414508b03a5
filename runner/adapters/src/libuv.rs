//! libuv: a handle for each timer and each immediate. Node has one handle for each kind and keeps
//! its queues in JavaScript, so this shows how much of Node's order is libuv's.

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    mem::ManuallyDrop,
    rc::Rc,
};

use libuv::{CheckHandle, HandleTrait, IdleHandle, Loop, RunMode, TimerHandle, ToHandle};
use tickorder::event_loop::{
    Callback, EventLoop, Flow, Handle, Program, Queued, Timer, Unsupported, Work,
};

use crate::Mapping;

pub const MAPPING: Mapping = &[
    ("the loop", "`uv_run`, with the libuv that `libuv-sys2` bundles"),
    ("`setTimeout`, `setInterval`", "`uv_update_time`, then `uv_timer_start` on a new handle"),
    ("`setImmediate`", "a new `uv_check_t`, and a `uv_idle_t` so that the loop does not sleep"),
    ("clearing, `refresh`", "`uv_timer_stop` or `uv_check_stop`, and a new handle"),
    ("`unref`", "`uv_unref`"),
    ("files", "`uv_queue_work`"),
];

const INFALLIBLE: &str = "libuv fails here only for want of memory";

#[derive(Clone, Copy)]
enum Armed {
    Timer(TimerHandle),
    Immediate(CheckHandle, IdleHandle),
}

/// Handles are never closed, as that takes a turn of the loop. They go with the process.
#[derive(Clone)]
pub struct Libuv {
    /// Never started. Unlike a `Loop` it can be copied, and it leads to the loop.
    anchor: TimerHandle,
    armed: Rc<RefCell<HashMap<Handle, Armed>>>,
    has_exited: Rc<Cell<bool>>,
}

impl Libuv {
    pub fn new() -> Self {
        let anchor = ManuallyDrop::new(Loop::new().expect(INFALLIBLE)).timer().expect(INFALLIBLE);
        Self { anchor, armed: Rc::default(), has_exited: Rc::default() }
    }

    fn uv(&self) -> Loop {
        self.anchor.get_loop()
    }

    fn call(&mut self, callback: &Callback) {
        if !self.has_exited.get() && callback(self) == Flow::Exit {
            self.has_exited.set(true);
            self.uv().stop();
        }
    }

    fn start_timer(&self, Timer { handle, delay, callback }: Timer, repeats: bool) -> Queued {
        let (mut this, delay) = (self.clone(), delay.as_millis() as u64);
        let mut timer = self.uv().timer().expect(INFALLIBLE);
        self.uv().update_time();
        let repeat = if repeats { delay } else { 0 };
        timer.start(delay, repeat, move |_| this.call(&callback)).expect(INFALLIBLE);
        self.armed.borrow_mut().insert(handle, Armed::Timer(timer));
        Ok(())
    }

    fn armed(&self, handle: Handle) -> Option<Armed> {
        self.armed.borrow().get(&handle).copied()
    }
}

impl EventLoop for Libuv {
    fn run(&mut self, program: Program) -> Result<(), Unsupported> {
        self.call(&program.main);
        loop {
            self.uv().run(RunMode::Default).expect(INFALLIBLE);
            self.call(&program.before_exit);
            if self.has_exited.get() || !self.uv().is_alive() {
                return Ok(());
            }
        }
    }

    fn set_timeout(&mut self, timer: Timer) -> Queued {
        self.start_timer(timer, false)
    }

    fn set_interval(&mut self, timer: Timer) -> Queued {
        self.start_timer(timer, true)
    }

    fn set_immediate(&mut self, handle: Handle, callback: Callback) -> Queued {
        let (uv, mut this) = (self.uv(), self.clone());
        let (mut check, mut idle) = (uv.check().expect(INFALLIBLE), uv.idle().expect(INFALLIBLE));
        let fire = move |_| {
            let _ = this.cancel(handle);
            this.call(&callback);
        };
        check.start(fire).and_then(|()| idle.start(|_| {})).expect(INFALLIBLE);
        self.armed.borrow_mut().insert(handle, Armed::Immediate(check, idle));
        Ok(())
    }

    fn cancel(&mut self, handle: Handle) -> Queued {
        match self.armed(handle) {
            Some(Armed::Timer(mut timer)) => timer.stop(),
            Some(Armed::Immediate(mut check, mut idle)) => check.stop().and(idle.stop()),
            None => Ok(()),
        }
        .expect(INFALLIBLE);
        Ok(())
    }

    /// Starting the old handle again would free its callback, which may be the one that is running.
    fn refresh(&mut self, timer: Timer) -> Queued {
        let handle = timer.handle;
        let Some(Armed::Timer(old)) = self.armed(handle) else { return self.set_timeout(timer) };
        self.cancel(handle)?;
        self.start_timer(timer, old.get_repeat() > 0)?;
        self.set_ref(handle, old.has_ref())
    }

    fn set_ref(&mut self, handle: Handle, keeps_alive: bool) -> Queued {
        let set = |mut it: libuv::Handle| if keeps_alive { it.r#ref() } else { it.unref() };
        match self.armed(handle) {
            Some(Armed::Timer(timer)) => set(timer.to_handle()),
            Some(Armed::Immediate(check, idle)) => {
                [check.to_handle(), idle.to_handle()].into_iter().for_each(set);
            }
            None => {}
        }
        Ok(())
    }

    fn submit(&mut self, work: Work, callback: Callback) -> Queued {
        let Work::Pool { trips } = work else { return Err(Unsupported("I/O other than files")) };
        let mut this = self.clone();
        let done = move |_, _| match trips {
            ..=1 => this.call(&callback),
            _ => drop(this.submit(Work::Pool { trips: trips - 1 }, callback.clone())),
        };
        self.uv().queue_work(|_| {}, done).expect(INFALLIBLE);
        Ok(())
    }
}
