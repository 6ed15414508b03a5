//! calloop: timer sources and idle callbacks.

use std::{
    cell::RefCell,
    time::{Duration, Instant},
};

use calloop::{
    EventLoop, LoopHandle, LoopSignal,
    timer::{TimeoutAction, Timer},
};

use crate::{
    Mapping,
    counted::{Cancel, Primitives},
};

pub const MAPPING: Mapping = &[
    ("the loop", "`EventLoop::run`"),
    ("`setTimeout`", "a `Timer` source"),
    (
        "`setInterval`",
        "a `Timer` source that returns `TimeoutAction::ToInstant`, one period after it fired",
    ),
    ("`setImmediate`", "`insert_idle`, and `LoopSignal::wakeup` so that the loop does not sleep"),
    ("clearing, `refresh`", "`LoopHandle::remove` or `Idle::cancel`, and a new source"),
    ("`unref`", "counted by the adapter, which stops the loop when nothing is left"),
    ("files", "unsupported: calloop has no thread pool"),
];

pub struct Calloop {
    event_loop: RefCell<EventLoop<'static, ()>>,
    handle: LoopHandle<'static, ()>,
    signal: LoopSignal,
}

impl Calloop {
    pub fn new() -> Self {
        let event_loop = EventLoop::try_new().expect("the system has a poller to spare");
        let (handle, signal) = (event_loop.handle(), event_loop.get_signal());
        Self { event_loop: RefCell::new(event_loop), handle, signal }
    }

    fn timer(&self, delay: Duration, fire: impl Fn() -> TimeoutAction + 'static) -> Cancel {
        let token = self.handle.insert_source(Timer::from_duration(delay), move |_, _, _| fire());
        let (token, handle) = (token.expect("a timer needs no descriptor"), self.handle.clone());
        Box::new(move || handle.remove(token))
    }
}

impl Primitives for Calloop {
    fn after(&self, delay: Duration, call: impl Fn() + 'static) -> Cancel {
        self.timer(delay, move || {
            call();
            TimeoutAction::Drop
        })
    }

    fn every(&self, period: Duration, call: impl Fn() + 'static) -> Cancel {
        self.timer(period, move || {
            let next = Instant::now() + period;
            call();
            TimeoutAction::ToInstant(next)
        })
    }

    fn soon(&self, call: impl Fn() + 'static) -> Cancel {
        let idle = self.handle.insert_idle(move |_| call());
        self.signal.wakeup();
        Box::new(move || idle.cancel())
    }

    fn run(&self) {
        self.event_loop.borrow_mut().run(None, &mut (), |_| {}).expect("polling works");
    }

    fn stop(&self) {
        self.signal.stop();
    }
}
