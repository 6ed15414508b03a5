//! Watches the mutex of libuv's job queue, which shows jobs being submitted, taken and done.

use std::{
    cell::Cell,
    ffi::{c_int, c_void},
    ptr,
    sync::atomic::{AtomicPtr, Ordering::Relaxed},
};

use crate::{
    callers,
    session::{self, Session},
    threads::{self, Role},
};

static QUEUE_MUTEX: AtomicPtr<c_void> = AtomicPtr::new(ptr::null_mut());

thread_local! {
    static BEFORE_FIRST_LOCK: Cell<bool> = const { Cell::new(false) };
}

/// For a new pool thread. The first mutex that it locks is the queue's.
pub fn expect_queue_mutex() {
    BEFORE_FIRST_LOCK.set(true);
}

hook! {
    fn pthread_mutex_lock(mutex: *mut c_void) -> c_int, |real| {
        // SAFETY: the caller's own argument.
        let result = unsafe { real(mutex) };
        if BEFORE_FIRST_LOCK.take() {
            QUEUE_MUTEX.store(mutex, Relaxed);
            session::while_steering(|session| session.pool.thread_ready());
        } else if mutex == QUEUE_MUTEX.load(Relaxed) && threads::role() == Role::Pool {
            session::while_steering(|session| session.pool.job_done());
        }
        result
    }
}

hook! {
    fn pthread_mutex_unlock(mutex: *mut c_void) -> c_int, |real| {
        let is_queue = mutex == QUEUE_MUTEX.load(Relaxed);
        if is_queue {
            session::while_steering(before_unlock);
        }
        // SAFETY: the caller's own argument.
        let result = unsafe { real(mutex) };
        if is_queue {
            session::while_steering(after_unlock);
        }
        result
    }
}

fn before_unlock(session: &Session) {
    match threads::role() {
        Role::Main => {
            let is_lookup = callers::is_submitting_lookup();
            session.pool.job_submitted(session.clock.now(), is_lookup);
        }
        Role::Pool => session.pool.job_taken(),
        Role::Other => session.end("another thread uses the pool"),
    }
}

fn after_unlock(session: &Session) {
    match threads::role() {
        // Otherwise it would be a race whether a later job overtakes a lookup.
        Role::Main => session.pool.settle(),
        Role::Pool => session.pool.wait_for_leave(),
        Role::Other => {}
    }
}
