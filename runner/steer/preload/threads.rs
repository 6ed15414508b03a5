//! What each thread is, and whether it is inside this library.

use std::cell::Cell;

use crate::sys;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Main,
    Pool,
    Other,
}

thread_local! {
    static ROLE: Cell<Option<Role>> = const { Cell::new(None) };
    static INSIDE: Cell<bool> = const { Cell::new(false) };
}

pub fn role() -> Role {
    ROLE.get().unwrap_or_else(|| {
        let is_main = sys::thread_id() == sys::getpid().into();
        let role = if is_main { Role::Main } else { Role::Other };
        ROLE.set(Some(role));
        role
    })
}

pub fn join_pool() {
    ROLE.set(Some(Role::Pool));
}

/// Runs `work` with the hooks standing aside, so that it has real clocks and real locks.
/// Gives `None` if this thread is inside already.
pub fn inside<T>(work: impl FnOnce() -> Option<T>) -> Option<T> {
    if INSIDE.replace(true) {
        return None;
    }
    let errno = sys::errno();
    let result = work();
    sys::set_errno(errno);
    INSIDE.set(false);
    result
}
