//! A log that callbacks write to.

use std::{cell::RefCell, rc::Rc, time::Duration};

use tickorder_loop::{Callback, EventLoop, Flow, Handle, Timer, callback};

pub struct Log<T>(pub Rc<RefCell<Vec<T>>>);

impl<T: Clone + 'static> Log<T> {
    pub fn new() -> Self {
        Self(Rc::default())
    }

    /// A callback that notes `entry`, and then does `rest`.
    pub fn then(&self, entry: T, rest: impl Fn(&mut dyn EventLoop) -> Flow + 'static) -> Callback {
        let entries = self.0.clone();
        callback(move |event_loop| {
            entries.borrow_mut().push(entry.clone());
            rest(event_loop)
        })
    }
}

pub fn timer(handle: u64, delay_ms: u64, callback: Callback) -> Timer {
    Timer { handle: Handle(handle), delay: Duration::from_millis(delay_ms), callback }
}
