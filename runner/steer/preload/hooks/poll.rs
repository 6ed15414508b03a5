//! The kernel wait of an event loop.

use std::ffi::{c_int, c_void};

use crate::{
    session, sys,
    threads::{self, Role},
};

/// V8's delayed tasks wait in a loop on another thread. Its housekeeping is due later than this;
/// a nearer deadline may be the script's, as with `Atomics.waitAsync`.
const HOUSEKEEPING_MS: c_int = 5000;

fn poll(timeout_ms: c_int, wait: impl Fn(c_int) -> c_int) -> c_int {
    let mut errno = sys::errno();
    let steered = session::while_steering(|session| {
        if threads::role() != Role::Main {
            if (1..HOUSEKEEPING_MS).contains(&timeout_ms) {
                session.end("another thread waits for a timer");
            }
            return None;
        }
        Some(session.director().poll(session, timeout_ms, |timeout_ms| {
            let events = wait(timeout_ms);
            errno = sys::errno();
            events
        }))
    });
    sys::set_errno(errno);
    steered.flatten().unwrap_or_else(|| wait(timeout_ms))
}

hook! {
    fn epoll_wait(fd: c_int, events: *mut c_void, room: c_int, timeout: c_int) -> c_int, |real| {
        // SAFETY: the caller's own arguments, and any timeout is valid.
        poll(timeout, |timeout| unsafe { real(fd, events, room, timeout) })
    }
}

hook! {
    fn epoll_pwait(
        fd: c_int,
        events: *mut c_void,
        room: c_int,
        timeout: c_int,
        mask: *const c_void,
    ) -> c_int, |real| {
        // SAFETY: the caller's own arguments, and any timeout is valid.
        poll(timeout, |timeout| unsafe { real(fd, events, room, timeout, mask) })
    }
}
